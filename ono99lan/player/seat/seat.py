"""One person's place at a table: typed commands in; a view, the actions open now and typed notices out."""

import asyncio
from collections.abc import Callable
from typing import Literal, NamedTuple, Self, assert_never

from ono99lan.clean_text import folded
from ono99lan.errors import NotSeated, TurnedAway, UserError, WrongUsage
from ono99lan.model import commands as c
from ono99lan.model import notices as n
from ono99lan.model.choices import Choices, choices_of, options_of, rules_of
from ono99lan.model.error_codes import FINAL_GOODBYES
from ono99lan.model.fields import Signed
from ono99lan.model.played_match import JudgedMatch
from ono99lan.model.seat_view import SeatView
from ono99lan.model.table import Table
from ono99lan.peer.peer import Peer
from ono99lan.player.offers import options, people
from ono99lan.player.offers.actions import may_order, open_actions
from ono99lan.player.offers.commands import (
    Action,
    ChangeOptions,
    ChooseHeir,
    Confirmed,
    LaptopCommand,
    PlayAgain,
    QuickMatch,
    SeatCommand,
    SetBell,
    SetMute,
    SetOptions,
)
from ono99lan.player.offers.next_step import Blocker, NextStep, blocker, next_step
from ono99lan.player.offers.questions import Question, before_a_phone_leaves, question_before
from ono99lan.player.seat.mutes import Mutes
from ono99lan.player.seat.preferences import Preferences
from ono99lan.player.seat.result import Result, result_of
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.rules import events as game
from ono99lan.table.effects import Finish, Show
from ono99lan.table.guest.seat_bot import Autoplay
from ono99lan.text import actions as say
from ono99lan.text import split
from ono99lan.text.errors import error_text
from ono99lan.text.language import sentences
from ono99lan.text.words import SOMEBODY

# A handover or an election is usually over by then, and nobody need be asked to take over.
_ADVICE_SECONDS = 6
_POLL_SECONDS = 1
RETRY_SECONDS = 1
_MOST_NAMES = 1000


class SeatStyle(NamedTuple):
    """How a seat is played. `auto` is the level of a bot that plays it, and `once` leaves after one match.

    `asks` is what is asked about first. Whoever types a command has said what they mean, except by a card.
    A person at a terminal is asked about `endings` too: what stops the match for everyone.
    """

    asks: Literal["everything", "endings", "cards", "nothing"] = "everything"
    auto: str | None = None
    always_ready: bool = False
    once: bool = False

    @property
    def autoplay(self) -> Autoplay:
        return Autoplay(self.auto, self.always_ready)

    @property
    def can_be_shared(self) -> bool:
        """A program, which is asked nothing, has nobody to pass the keyboard to."""
        return self.asks != "nothing"

    def check_sharing(self) -> None:
        if not self.can_be_shared:
            raise WrongUsage("with_and_json")


class Ending(NamedTuple):
    """There is no `error` if the player chose to leave. A match that `is_kept` was closed unfinished."""

    error: UserError | None = None
    is_kept: bool = False

    @property
    def text(self) -> str:
        return sentences(error_text(self.error) if self.error else "", say.KEPT() if self.is_kept else "")

    @property
    def is_for_everyone(self) -> bool:
        if isinstance(self.error, TurnedAway):
            return self.error.reason == "closed"
        return self.error is not None and self.error.code in ("adjourned", "adjourned_unsaved")

    @property
    def failed(self) -> bool:
        is_by_choice = self.error is None or self.error.code in ("put_away", "left_unsaved")
        return not is_by_choice and not self.is_for_everyone

    @property
    def is_retryable(self) -> bool:
        """Whether a carried seat only missed its host, as when that changes, and should try again."""
        if isinstance(self.error, TurnedAway):
            return self.error.reason not in (*FINAL_GOODBYES, "no_room_to_watch")
        return isinstance(self.error, NotSeated)


def _calls_us(change: n.TableUpdate, view: SeatView) -> bool:
    if isinstance(change, n.Nudged):
        return change.seat in view.own_seats
    return isinstance(change, n.PauseAsked) and view.role == "host"


class Seat:
    """What it is told before anybody listens is kept for the first listener.

    `Menu` gives the laptop's own, which is a `LaptopSeat`, and that can `carry` others.
    """

    def __init__(self, peer: Peer, key: bytes, preferences: Preferences, style: SeatStyle) -> None:
        self._preferences = preferences
        self._loop = asyncio.get_running_loop()
        self.style = style
        self._is_own = key == peer.node.key
        self.start_at = peer.identity.start_at
        self.ending: Ending | None = None
        self._ended = asyncio.Event()
        self._arrived = asyncio.Event()
        self._last_view: SeatView | None = None
        self._backlog: list[SeatUpdate] = []
        self._listener: Callable[[SeatUpdate], None] = self._backlog.append
        # Each by its folded form.
        self.names_seen: dict[str, str] = {}
        self._rung_for: object = None
        self._skipped_match: int | None = None
        self._advice_timer: asyncio.TimerHandle | None = None
        self._advice: n.LostAdvice | None = None
        self._is_resuming = False
        self._told_missing: tuple[bytes, ...] = ()
        self._sit_at(peer, key)

    def _sit_at(self, peer: Peer, key: bytes) -> None:
        self._peer, self._key = peer, key
        self.is_solo = peer.identity.solo
        self._mutes = Mutes(peer, key)
        peer.listen(key, self._hear)

    async def _begin(self) -> None:
        self._peer.feed(self._peer.node.tick)

    async def arrive(self) -> Self:
        """Wait until there is a table to show. Raises UserError if there never will be."""
        try:
            await self._begin()
            await self._arrived.wait()
            if self._last_view is None:
                raise (await self.ended()).error or UserError("not_connected")
        except BaseException:
            await self.close()
            raise
        return self

    async def carry(
        self,
        name: str,
        secret_key: bytes,
        style: SeatStyle,
        watch: bool = False,
        receipt: Signed | None = None,
    ) -> "Seat":
        """A seat for somebody else, through this laptop. The same `secret_key` gets the same seat back."""
        if self.ending:
            raise UserError("not_connected")
        key = self._peer.node.carry(name, secret_key, style.autoplay, watch, receipt)
        return await Seat(self._peer, key, Preferences(Choices(name=name), kept=False), style).arrive()

    async def ended(self) -> Ending:
        """Wait until this seat is done with the table. It has to be closed even then."""
        await self._ended.wait()
        assert self.ending
        return self.ending

    async def close(self) -> None:
        """Unless it has left, the table sees it as away."""
        if not self.ending:
            self._peer.disconnect(self._key)

    def listen(self, listener: Callable[[SeatUpdate], None]) -> None:
        # The listener may answer with a command, and what follows from that joins the backlog.
        while self._backlog:
            self._peer.faults.survive(listener, self._backlog.pop(0))
        self._listener = listener

    @property
    def view(self) -> SeatView:
        view = self._peer.view(self._key) or self._last_view
        assert view, "a seat is handed out only once it has arrived"
        return view

    @property
    def receipt(self) -> Signed | None:
        """The host's signed word on which cards it holds."""
        return self._peer.node.receipt(self._key)

    @property
    def muted(self) -> frozenset[str]:
        return self.muted_at(self.view)

    def muted_at(self, view: SeatView) -> frozenset[str]:
        return self._mutes.names(view)

    @property
    def choices(self) -> Choices:
        """The table's rules and options, as a form shows them."""
        return choices_of(self.view.board.rules, self.view.table.options)

    @property
    def bell(self) -> bool:
        return self._preferences.bell

    def next_step(self, view: SeatView | None = None) -> NextStep:
        return next_step(view or self.view, self.is_solo, self.start_at)

    def blocker(self, view: SeatView | None = None) -> Blocker | None:
        return blocker(view or self.view, self._advice)

    def reminder(self) -> str:
        """What to bear in mind while play goes on: the match has split, or may have."""
        view, laptop = self.view, self._peer.view(self._peer.node.key)
        if view.rivals and (ended := split.ended_there(view.rivals[0], view.table)):
            return ended
        if view.main_branch:
            return split.SIDE_REMINDER(name=view.main_branch.name or SOMEBODY())
        return split.may_have_gone_on(laptop) if laptop and laptop.missing and laptop.role == "host" else ""

    def result(self, view: SeatView) -> Result:
        """For a match that is over, or so far."""
        return result_of(view, self._peer.match_history(view.table))

    async def judged(self) -> JudgedMatch:
        """For the review. Raises UserError unless the match is over."""
        return await self._peer.judged(self.view.table)

    def actions(self) -> list[Action]:
        if self.ending:
            return []
        view = self.view
        held_up = self.blocker(view)
        actions = [*open_actions(view, self.next_step(view))]
        if held_up and held_up.action and held_up.action not in actions:
            actions.append(held_up.action)
        if self._advice == "offline" and self._is_own and (view.role == "host" or view.seat is not None):
            # Not advised, but whoever has gone home may want to finish against the bots.
            actions.append(Action(c.TakeOver(), say.TAKE_OVER()))
        bell = Action(SetBell(not self.bell), say.BELL_OFF() if self.bell else say.BELL_ON())
        return [*actions, *people.readmissions(view), bell, Action(c.Quit(), say.LEAVE())]

    def people(self) -> list[people.Listed]:
        return people.everyone(self.view, self.muted)

    def actions_about(self, person: c.Person) -> list[Action]:
        return people.actions_about(self.view, person, self.muted)

    def question(self, command: SeatCommand) -> Question | None:
        """What `do` would ask now. A question on show has lapsed when this gives none."""
        if not self.ending and self._asks_about(command):
            if isinstance(command, c.Quit) and not self._is_own:
                return before_a_phone_leaves(self.view)
            return question_before(command, self.view, self._peer.is_saved, self._advice == "offline")
        return None

    def _asks_about(self, command: SeatCommand) -> bool:
        asks = self.style.asks
        if asks == "endings" and isinstance(command, c.CloseTable | c.EndMatch):
            return self.view.role == "host"
        if asks == "endings" and isinstance(command, c.Adjourn):
            return not self._peer.is_saved
        return asks == "everything" or (asks != "nothing" and isinstance(command, c.PlayCard))

    def do(self, command: SeatCommand | Confirmed) -> Question | None:
        """Carry it out, or return a question and do nothing. A refusal comes as a notice."""
        if isinstance(command, Confirmed):
            command = command.command
        elif question := self.question(command):
            return question
        try:
            self._carry_out(command)
        except UserError as error:
            self._tell(n.Declined(error), self.view)
        return None

    def touch(self) -> None:
        """For any key, click or tap, which takes the seat back from a bot that the host has put in it."""
        if not self.ending and self.view.is_idle:
            self._send(c.ComeBack())

    def is_skipping(self, view: SeatView) -> bool:
        table = view.table
        return self._skipped_match == table.match_number and table.in_match and table.is_unattended

    def _send(self, command: c.TableCommand) -> None:
        self._peer.command(self._key, command)

    def _carry_out_on_laptop(self, command: LaptopCommand) -> None:
        raise UserError("only_at_the_laptop")

    def _carry_out(self, command: SeatCommand) -> None:
        if isinstance(command, c.SkipToResult) and may_order(self.view, command):
            self._skipped_match = self.view.table.match_number
        if isinstance(command, c.TableCommand):
            self._send(command)
            return
        if isinstance(command, LaptopCommand):
            self._carry_out_on_laptop(command)
            return
        match command:
            case SetMute(name, muted):
                self._mutes.change(self.view, name, muted)
                self._tell(n.MuteChanged(name, muted), self.view)
            case SetBell(on):
                self._preferences.choose(Choices(bell=on))
                self._tell(n.BellChanged(on), self.view)
            case ChangeOptions(change):
                self._carry_out(SetOptions(options.changed(self.choices, change)))
            case SetOptions(choices, remember):
                rules = rules_of(choices)
                self._carry_out(c.SetRules(rules, options_of(choices)))
                if remember and self.view.role == "host" and self.view.board.rules == rules:
                    self._preferences.follow(self.choices)
            case QuickMatch():
                self._carry_out(ChangeOptions(options.quick(self.choices)))
            case PlayAgain():
                if self.view.table.in_match:
                    self._carry_out(c.EndMatch())
                self._carry_out(c.RequestRematch())
            case ChooseHeir():
                raise UserError("nobody_to_promote")
            case _:
                assert_never(command)

    def _hear(self, effect: Show | Finish) -> None:
        if isinstance(effect, Finish):
            self._stop_advising()
            self.ending = self._ending_for(effect.error)
            self._ended.set()
            self._arrived.set()
            return
        change, view = effect.change, effect.view
        if view and not view.table.is_unattended:
            self._skipped_match = None
        if view and not isinstance(change, game.Played):
            self._note_people(view)
        if view and isinstance(change, (n.ChatHeard, n.PauseAsked)) and change.name in self.muted_at(view):
            return
        if isinstance(change, (n.Joined, n.Rejoined, n.HostLost)):
            self._stop_advising()
            self._arrived.set()
            self._is_resuming = change == n.HostLost("resumed")
            if isinstance(change, n.HostLost):
                self._advise_later(_ADVICE_SECONDS)
        elif isinstance(change, n.ClockChanged) and view:
            self._stop_advising()
            if view.stalled:
                self._advise_later(_ADVICE_SECONDS)
        if self._arrived.is_set():
            self._last_view = view or self._last_view
        if view and view.board.phase == "over" and self.style.once:
            # Once all that has happened has been told.
            self._loop.call_soon(self._peer.command, self._key, c.Quit())
        self._tell(change, view, effect.before)

    def _ending_for(self, error: UserError | None) -> Ending:
        """Nobody is told that a match is saved, or left to think so, unless it is."""
        peer, is_adjourned = self._peer, error is not None and error.code == "adjourned"
        if (is_adjourned or (self._is_own and error is None)) and peer.has_dealt and not peer.is_saved:
            return Ending(UserError("adjourned_unsaved" if is_adjourned else "left_unsaved"))
        if self._is_own and isinstance(error, TurnedAway) and error.reason == "closed":
            return Ending(error, is_kept=peer.is_saved and self.view.table.in_match)
        return Ending(UserError("put_away") if self._is_own and peer.is_put_away else error)

    def _note_people(self, view: SeatView) -> None:
        self._mutes.follow(view)
        if len(self.names_seen) < _MOST_NAMES:
            names = [*(each.name for each in view.table.players), *(each.name for each in view.watchers)]
            self.names_seen |= {folded(name): name for name in set(names) - set(self.names_seen.values())}

    def _tell(self, change: n.TableUpdate, view: SeatView | None, before: Table | None = None) -> None:
        rings = view is not None and (self._rings(view) or (self.bell and _calls_us(change, view)))
        self._listener(SeatUpdate(change, view, before, rings, view is not None and self.is_skipping(view)))

    def _rings(self, view: SeatView) -> bool:
        """Once when the turn comes round, and not for the second card of two."""
        board = view.board
        turn = (view.table.match_number, board.hand_number, board.move)
        can_move = bool(view.legal) or view.pass_to is not None
        if not can_move or board.turn != view.seat or turn == self._rung_for:
            return False
        self._rung_for = turn
        goes_on = bool(board.plays) and board.plays[-1].seat == view.seat
        return self.bell and not goes_on and not self.style.auto

    def _advise_later(self, seconds: int) -> None:
        self._advice_timer = self._loop.call_later(_POLL_SECONDS, self._advise, seconds - _POLL_SECONDS)

    def _advise(self, seconds_left: int) -> None:
        """That this laptop is off the network is said at once. Once it is back, the wait begins again."""
        view, was, is_offline = self.view, self._advice, self._peer.is_offline
        self._advise_later(_ADVICE_SECONDS if is_offline else seconds_left)
        advice: n.LostAdvice | None = None
        if is_offline:
            advice = "offline"
        elif seconds_left <= 0 and view.role == "lost" and not view.main_branch:
            advice = "take_over" if self._is_own and view.seat is not None else "wait"
            if self._is_own and self._is_resuming:
                advice = "not_found"
        self._advice = advice
        if advice and (advice != was or (advice == "not_found" and view.missing != self._told_missing)):
            self._told_missing = view.missing
            self._tell(n.StillLost(advice), view)

    def _stop_advising(self) -> None:
        if self._advice_timer:
            self._advice_timer.cancel()
        self._advice_timer = self._advice = None
