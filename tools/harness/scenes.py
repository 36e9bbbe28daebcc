"""Every state of the phones' page, as its laptop would send it, from full tables of long names."""

import contextlib
import tempfile
from typing import NamedTuple

import pytest

from ono99lan.model import commands as c
from ono99lan.model.patience import unready
from ono99lan.player.laptop.phone import JoinRequest
from ono99lan.player.laptop.phone_practice import Practise
from ono99lan.player.offers.commands import Confirmed, GiveTotal
from ono99lan.text.advice import REASONS
from ono99lan.text.cells import width
from ono99lan.text.language import LazyText, _, sentences
from ono99lan.text.rulebook import rulebook
from ono99lan.text.table_status import OUTCOMES
from ono99lan.ui.web.phone_state import phone_state
from ono99lan.ui.web.review_state import choice_state
from ono99lan.ui.web.table_state import invitation_state, options_state, people_state, question_state
from ono99lan.wire.fallback_text import REFUSALS
from tools.harness.simulated import SimulatedWorld

NAMES = (
    "Maximiliana Featherstone", "Maximiliana Featherstock", "דנה", "王小明和他最好的朋友们", "W" * 24, "Ann",
    "Christopher", "Christophine",
)  # fmt: skip


class Scene(NamedTuple):
    """The page is sent the `states`. Then it is pressed, at selectors or at buttons with those labels.

    `answers` are its laptop's, by path.
    """

    name: str
    states: list
    answers: dict
    presses: tuple


class Room:
    """The room's screen, and a phone for each name. The first runs the table, and is the one looked at."""

    def __init__(self, world, names=NAMES, **choices):
        self.world = world
        self.laptop = world.sit(world.menu(NAMES[0], pace=0, **choices).display())
        self.phones = [self.admit(name) for name in names]
        self.phone = self.phones[0]
        world.run(0.5)

    def admit(self, name, watch=False):
        phones = self.laptop.phones
        phone = phones.admit(self.world.rng.randbytes(32), phones.link.invitation, JoinRequest(name, watch))
        self.world.run(0.1)
        return phone

    @property
    def view(self):
        return self.phone.seat.view

    def do(self, command, phone=None):
        (phone or self.phone).do(
            command
            if isinstance(command, Practise) or (self.phone.practice and isinstance(command, c.PlayCard))
            else Confirmed(command)
        )
        self.world.run(0.1)

    def person(self, seat):
        return [*self.phone.seat.people()][seat]

    def play_until(self, test):
        """Everyone plays their highest safe card, so that hands are short."""
        give_up_at = self.world.now + 300
        while not test(self.view):
            assert self.world.now < give_up_at, "the match never came to that"
            for phone in filter(lambda each: each.seat, self.phones):
                view = phone.seat.view
                if view.legal:
                    card = max(view.game.safe_moves() or view.legal, key=view.game.total_after)
                    total = GiveTotal(card, view.turn_id, view.game.total_after(card))
                    self.do(total if view.does_sums else c.PlayCard(card), phone)
                    break
                if view.board.phase == "between" and view.seat in unready(view.table):
                    self.do(c.BeReady(), phone)
                    break
            else:
                self.world.run(0.1)

    def state(self, phone=None):
        return phone_state(phone or self.phone, self.laptop)

    def scene(self, name, *presses, phone=None, before=(), **answers):
        seat, table = (phone or self.phone).last_seat, self.laptop.view.table
        usual = {
            "people": people_state(seat),
            "options": options_state(seat),
            "invitation": invitation_state(self.laptop.phones.links),
            "choice": None,
            "rules": [each._asdict() for each in rulebook(table.board.rules, table.options)],
        }
        return Scene(name, [*before, self.state(phone)], usual | answers, presses)


def tokens_match(world):
    room = Room(world, tokens=3, turn_time=900)
    television = room.admit("Television", watch=True)
    room.do(c.BeReady(), room.phones[1])
    yield room.scene("lobby")
    yield room.scene("a guest's lobby", phone=room.phones[2])
    yield room.scene("a television's lobby", phone=television)
    yield room.scene("options", _("Table options"))
    yield room.scene("invitation", _("Invite phones"))
    yield room.scene("players", _("Players"))
    yield room.scene("one player", _("Players"), "dialog .person:nth-child(2)")
    for step in (0, 1, 7):
        room.do(Practise("lesson", step))
        yield room.scene(f"lesson {step + 1}")
        view = room.phone.practice.practice.view
        room.do(c.PlayCard(("7", "6", "ono")[min(step, 2)], view.turn_id))
        world.run(3)
        yield room.scene(f"lesson {step + 1}, done")
    room.do(c.StartMatch())
    room.play_until(lambda view: view.legal)
    yield room.scene("first turn")
    room.play_until(lambda view: view.legal and view.board.total > 88 and len({*view.game.safe_moves()}) > 1)
    room.do(c.RequestHint())
    yield room.scene("hint")
    yield _with_the_longest_words(room.scene("longest"))
    yield room.scene("television", phone=television)
    yield room.scene("menu", "#open-menu")
    yield room.scene("players in a match", "#open-menu", _("Players"))
    yield room.scene("rules", "#open-menu", _("Rules"))
    yield room.scene("log", "#open-menu", _("What has happened"))
    leaving = {"question": question_state(room.phone.do(c.Quit()))}
    yield room.scene("leaving", "#open-menu", _("Leave"), command=leaving)
    quiet = room.state()
    for phone, words in zip(
        room.phones[1:], ("Good luck!", "Well played", "שלום, מה נשמע?", "long " * 39), strict=False
    ):
        room.do(c.SendChat(words), phone)
    yield room.scene("chatter", before=[quiet])
    yield room.scene("chat", "#open-chat")
    world.run(16)
    room.do(c.Nudge(room.person(0)), room.phones[1])
    yield room.scene("nudged in the menu", "#open-menu")
    room.play_until(lambda view: view.board.result)
    room.do(c.BeReady(), room.phones[1])
    yield room.scene("results")
    yield room.scene("a television's results", phone=television)
    room.play_until(lambda view: view.board.turn == 1)
    room.phones[1].sleep()
    world.run(9)
    yield room.scene("a sleeping phone")
    room.do(c.Pause())
    yield room.scene("paused")
    room.do(c.Adjourn())
    yield room.scene("adjourned")


def _longest(language, *texts):
    return max(map(language.render, texts), key=width)


def _with_the_longest_words(scene):
    """Put the longest that each language has in the banner, the news and under the cards."""
    card, [state] = _("Minus Ten"), scene.states
    facts = dict.fromkeys(
        ("total", "other_total", "room", "last_fit", "points", "other_points", "rescues"), 88
    )
    facts |= {"card": card, "other": card, "follow": 12, "other_follow": 12}
    hint, cost = (
        _("Hint: play {cards}.", cards=card),
        _("Playing {card} adds {cost}% risk.", card=card, cost=12),
    )
    news = [*(sentences(hint, each(**facts), cost) for each in REASONS.values()), *map(_, REFUSALS.values())]
    banners = [
        _("The host is gone for now. Looking for the table…"),
        _("Too many players are away. Waiting for them."),
    ]
    outcome = LazyText(_longest, *(each(total=100) for each in OUTCOMES.values()))
    longest = {
        "news": {"id": 0, "text": LazyText(_longest, *news), "tone": "important"},
        "banner": LazyText(_longest, *banners),
        "hand": [each | {"outcome": outcome} for each in state["hand"]],
        "owed": _("{card}: 2 cards", card=_("Double Play")),
        "hinted": None,
    }
    return scene._replace(states=[state | longest])


def score_match(world):
    room = Room(world, match="score", score_limit=150)
    room.do(c.StartMatch())
    room.play_until(lambda view: view.board.phase == "playing" and len(view.board.still_in) < 8)
    out = next(each for each in room.phones if each.seat.view.seat not in room.view.board.still_in)
    yield room.scene("out", phone=out)
    room.play_until(lambda view: view.board.result)
    yield room.scene("scores")
    room.play_until(lambda view: view.board.phase == "over")
    room.do(c.RequestRematch(), room.phones[1])
    world.run(9)
    yield room.scene("ending under score")
    yield room.scene("last hand", "#open-menu", _("Last hand"))
    yield room.scene("review", _("Review"))
    yield room.scene("luck and play", _("Review"), _("Luck and play"))
    review = room.phone.review
    index = review.decisions.index(review.moments[0])
    yield room.scene("a choice", _("Review"), "dialog .moment", choice=choice_state(review, index))
    room.do(Practise("choice", index))
    yield room.scene("trying again")
    practice = room.phone.practice.practice
    while not practice.is_over:
        room.do(
            c.PlayCard(
                (practice.view.game.safe_moves() or practice.view.legal or ["0"])[0], practice.view.turn_id
            )
        )
    yield room.scene("tried again")


def single_hand(world):
    room = Room(world, match="single")
    room.do(c.StartMatch())
    room.play_until(lambda view: view.board.phase == "over")
    world.run(9)
    yield room.scene("seven winners")
    room.do(c.RequestRematch())
    yield room.scene("lobby with wins")


def doing_sums(world):
    room = Room(world, match="single", sums=True)
    room.do(c.StartMatch())
    room.play_until(lambda view: view.legal and view.board.move > 7)
    yield room.scene("cards with no outcomes")
    room.do(GiveTotal(room.view.legal[0], room.view.turn_id, -50))
    asking = {"question": question_state(room.phone.do(c.PlayCard(room.view.legal[0])))}
    yield room.scene("number pad", ".held-card", ".held-card", "7", "8", command=asking)
    room.play_until(lambda view: view.board.phase == "over")
    world.run(9)
    yield room.scene("everyone's sums")


def series_of_twelve(world):
    room = Room(world, (*NAMES, "Ivy", "Johanna Maria Magdalena", "Kim", "Lu"), tokens=0, series=2)
    television = room.admit("Television", watch=True)
    yield room.scene("in the queue", phone=room.phones[-1])
    for moment in ("between matches", "champion"):
        room.do(c.StartMatch())
        room.play_until(lambda view: view.board.phase == "over")
        world.run(9)
        yield room.scene(moment)
        yield room.scene(f"{moment} on a television", phone=television)
        room.do(c.RequestRematch())
        if moment != "champion":
            yield room.scene("a series' lobby")
            yield room.scene("a series' lobby on a television", phone=television)


def record(*evenings):
    """Play the evenings, or all of them, and list their scenes."""
    scenes = []
    for evening in evenings or (tokens_match, score_match, single_hand, doing_sums, series_of_twelve):
        with pytest.MonkeyPatch.context() as patch, tempfile.TemporaryDirectory() as home:
            patch.setenv("ONO99LAN_HOME", home)
            with contextlib.closing(SimulatedWorld(patch)) as world:
                scenes += evening(world)
    return scenes
