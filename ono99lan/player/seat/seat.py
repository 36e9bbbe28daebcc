"""One person's place at a table: commands go in, and updates and a presentation come out."""

import asyncio
from collections.abc import Callable
from math import inf
from typing import NamedTuple, Self, assert_never

from msgspec.structs import replace

from ono99lan.clean_text import clean_name, folded
from ono99lan.errors import NotSeated, TurnedAway, UserError, WrongUsage
from ono99lan.model import commands as c
from ono99lan.model import limits
from ono99lan.model import notices as n
from ono99lan.model.choices import Choices, choices_of, options_of, rules_of
from ono99lan.model.error_codes import FINAL_GOODBYES
from ono99lan.model.events import Paused, Rematch, Reseated, Seated
from ono99lan.model.fields import Signed
from ono99lan.model.played_match import JudgedMatch
from ono99lan.model.seat_view import SeatView
from ono99lan.model.table import Table
from ono99lan.peer import clock
from ono99lan.peer.peer import Peer
from ono99lan.player.offers import commands as own
from ono99lan.player.offers import options, specs, split_words
from ono99lan.player.offers.claiming import claims_to_answer
from ono99lan.player.offers.commands import Confirmed, SeatCommand
from ono99lan.player.offers.next_step import NextStep, blocker, next_step
from ono99lan.player.offers.situation import Asks, LaptopState, Situation
from ono99lan.player.offers.spec import Offer, Question
from ono99lan.player.seat.feed import Feed
from ono99lan.player.seat.lost_host import LostHostAdviser
from ono99lan.player.seat.mutes import Mutes
from ono99lan.player.seat.preferences import Preferences
from ono99lan.player.seat.presentation import Presentation, present
from ono99lan.player.seat.result import Result, result_of
from ono99lan.player.seat.sums import with_sum_seats
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.rules import events as game
from ono99lan.table.effects import Finish, Show
from ono99lan.table.guest.seat_bot import Autoplay
from ono99lan.text import status
from ono99lan.text.errors import error_text
from ono99lan.text.language import ENGLISH, Text, _, sentences, with_commas
from ono99lan.text.series import place_in_queue
from ono99lan.text.shared import KEPT
from ono99lan.text.words import seat_wish

RETRY_SECONDS = 1
_MOST_NAMES = 1000
_MOST_SUM_CHOICES = 64
_PAUSE_OFFER_SECONDS = 30


class SeatStyle(NamedTuple):
    """How a seat is played. `auto` is the level of a bot that plays it, and `once` leaves after one match.

    `asks` is what is asked about first. Whoever types a command has said what they mean, except by a card.
    A person at a terminal is asked about `endings` too: what stops the match for everyone.
    `deals_at_once`: there are no face-down cards to look at, so a solo game's first deal does not wait.
    With `sums`, its people work out the total whatever the table does.
    """

    asks: Asks = "everything"
    auto: str | None = None
    always_ready: bool = False
    once: bool = False
    deals_at_once: bool = False
    sums: bool = False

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
    """Why a seat is done. It has no `error` if it chose to leave. A match that `is_kept` is unfinished."""

    error: UserError | None = None
    is_kept: bool = False

    @property
    def text(self) -> Text:
        return sentences(error_text(self.error) if self.error else "", KEPT if self.is_kept else "")

    @property
    def is_closed(self) -> bool:
        return isinstance(self.error, TurnedAway) and self.error.reason == "closed"

    @property
    def is_for_everyone(self) -> bool:
        is_adjourned = self.error is not None and self.error.code in ("adjourned", "adjourned_unsaved")
        return self.is_closed or is_adjourned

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
    if isinstance(change, Seated | Reseated):
        return change.seat in view.own_seats and view.table.in_match and not getattr(change, "head_start", 0)
    return isinstance(change, n.SeatClaimed) or (isinstance(change, n.PauseAsked) and view.runs_table)


class Seat:
    """One person's place at a table: it takes commands, and reports what they see.

    Updates are queued until a listener is set. `Menu` gives the laptop's own, which can `carry` others.
    """

    def __init__(
        self, peer: Peer, key: bytes, preferences: Preferences, style: SeatStyle, feed: Feed | None = None
    ) -> None:
        self._preferences = preferences
        self.style = style
        self.feed = feed or Feed()
        self._is_own = key == peer.node.key
        self.start_at = peer.identity.start_at
        self.ending: Ending | None = None
        self._ended = asyncio.Event()
        self._arrived = asyncio.Event()
        self._last_view: SeatView | None = None
        self._backlog: list[SeatUpdate] = []
        self._listener: Callable[[SeatUpdate], None] = self._backlog.append
        self._names_seen: dict[str, str] = {}
        self._rung_for: object = None
        self._skipped_match: int | None = None
        self._asked: list[object] = []
        self._pause_wanted_until = 0.0
        self._shown: tuple[object, Presentation] | None = None
        self._updates = 0
        self._shown_until = 0.0
        self._sit_at(peer, key)

    def _sit_at(self, peer: Peer, key: bytes) -> None:
        self._peer, self._key = peer, key
        self.is_solo = peer.identity.solo
        self._mutes = Mutes(peer, key)
        self._adviser = LostHostAdviser(peer, self._is_own, lambda: self.view, self._notify)
        peer.listen(key, self._hear)
        if self.style.once:
            peer.leave_after_the_match()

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
        feed: Feed | None = None,
    ) -> "Seat":
        """Seat somebody else through this laptop. The same `secret_key` gets the same seat back."""
        if self.ending:
            raise UserError("not_connected")
        key = self._peer.node.carry(name, secret_key, style.autoplay, watch, receipt)
        preferences = Preferences(Choices(name=name, language=ENGLISH.code), kept=False)
        return await Seat(self._peer, key, preferences, style, feed).arrive()

    async def ended(self) -> Ending:
        """Wait until this seat is done with the table. It has to be closed even then."""
        await self._ended.wait()
        assert self.ending
        return self.ending

    async def close(self) -> None:
        """Disconnect. Unless this seat has left, the table sees it as away."""
        if not self.ending:
            self._peer.disconnect(self._key)

    def listen(self, listener: Callable[[SeatUpdate], None]) -> None:
        # The listener may answer with a command, and what follows from that joins the backlog.
        while self._backlog:
            self._peer.faults.survive(listener, self._backlog.pop(0))
        self._listener = listener

    @property
    def view(self) -> SeatView:
        # A match is not seen to be over before its end has been told.
        view = (None if self._peer.is_reading else self._peer.view(self._key)) or self._last_view
        assert view, "a seat is handed out only once it has arrived"
        return self._shown_as(view)

    def _shown_as(self, view: SeatView) -> SeatView:
        """Give a view as this seat's people see it. No program is asked for sums."""
        is_a_program = self.style.auto or self.style.asks == "nothing"
        return view if is_a_program else with_sum_seats(view, dict(self._peer.carried.sums), self.style.sums)

    @property
    def receipt(self) -> Signed | None:
        """The host's signed word on which cards it holds."""
        return self._peer.node.receipt(self._key)

    def muted_at(self, view: SeatView) -> frozenset[str]:
        return self._mutes.names(view)

    @property
    def choices(self) -> Choices:
        """The table's rules and options, as a form shows them."""
        return choices_of(self.view.board.rules, self.view.table.options)

    def next_step(self, view: SeatView | None = None) -> NextStep:
        return next_step(view or self.view, self.is_solo, self.start_at)

    def situation(self, view: SeatView | None = None) -> Situation:
        view, preferences, time = view or self.view, self._preferences, clock.now()
        laptop = self._laptop_state(view)
        return Situation(
            view,
            self.next_step(view),
            blocker(view, self._adviser.advice),
            self._adviser.advice,
            laptop,
            preferences.language,
            preferences.controls if laptop else "touch",
            self.style.asks,
            preferences.bell,
            self.muted_at(view),
            self._names_seen,
            self.is_solo,
            is_saved=self._peer.is_saved,
            is_skipping=self.is_skipping(view),
            is_pause_wanted=time < self._pause_wanted_until,
            missed_sums=self.feed.sums.misses(view),
        )

    def _laptop_state(self, view: SeatView) -> LaptopState | None:
        return None

    @property
    def presentation(self) -> Presentation:
        """What to show now. It is built again only when something has changed, so any frame may ask."""
        version, time = (
            (self._peer, self._peer.inputs, self._updates, self.feed.news, self.ending),
            clock.now(),
        )
        if self._shown is None or self._shown[0] != version or time >= self._shown_until:
            view = self.view
            shown = present(self.situation(view), self.feed, self._reminder(view))
            self._shown = version, shown._replace(offers=[]) if self.ending else shown
            changes = [self.feed.news_until, self._pause_wanted_until]
            changes += [
                view.waiting_since + each + 0.01 for each in (limits.NUDGE_SECONDS, limits.PATIENCE_SECONDS)
            ]
            if view.waiting and view.seconds_left:
                changes.append(time + (view.waiting.until - time) % 1 + 0.01)
            self._shown_until = min((each for each in changes if each > time), default=inf)
        return self._shown[1]

    @property
    def presentation_lasts(self) -> float | None:
        """The seconds until the last presentation changes with no update, as when its news goes."""
        return None if self._shown_until == inf else self._shown_until - clock.now()

    def _reminder(self, view: SeatView) -> Text:
        """Say what to bear in mind while play goes on: that the match has split, or may have."""
        if view.rivals and (ended := split_words.ended_there(view.rivals[0], view.table)):
            return ended
        if view.main_branch:
            return split_words.side_reminder(view.main_branch)
        laptop = view if self._is_own else self._peer.view(self._peer.node.key)
        return (
            split_words.may_have_gone_on(laptop)
            if laptop and laptop.missing and laptop.role == "host"
            else ""
        )

    def result(self, view: SeatView) -> Result:
        """Tell how the match has gone. For one that is not over, `read_history` has to come first."""
        return result_of(view, self._peer.match_history(view.table))

    async def read_history(self, view: SeatView) -> None:
        await self._peer.read_history(view.table)

    async def caught_up(self) -> None:
        await self._peer.caught_up()

    async def judged(self) -> JudgedMatch:
        """Judge the match for its review. Raises UserError unless it is over."""
        return await self._peer.judged(self.view.table)

    def people(self) -> dict[c.Person, Text]:
        """Describe the players in the order of their seats, and then the watchers."""
        view = self.view
        muted, players = self.muted_at(view), enumerate(view.table.players)
        about = {c.Person(each.name, each.key): status.who(view, seat) for seat, each in players}
        for each in view.watchers:
            place = None if each.promised else place_in_queue(view, each.name)
            wish = _("number {place} in the queue", place=place) if place else seat_wish(each)
            about[c.Person(each.name)] = with_commas([each.name, wish])
        return {
            who: with_commas([text, _("muted") if who.name in muted else ""]) for who, text in about.items()
        }

    def offers_about(self, person: c.Person) -> list[Offer]:
        return specs.offers_about(self.situation(), person)

    def question(self, command: SeatCommand) -> Question | None:
        """Give what `do` would ask now. A question on show has lapsed when this gives none."""
        if self.ending or self.style.asks == "nothing":
            return None
        return specs.question_before(command, self.situation())

    def do(self, command: SeatCommand | Confirmed) -> Question | None:
        """Carry it out, or return a question and do nothing. A refusal comes as a notice."""
        if isinstance(command, Confirmed):
            command = command.command
        elif question := self.question(command):
            return question
        try:
            return self._carry_out(command)
        except UserError as error:
            self._notify(n.Declined(error))
        return None

    def _check_total(self, given: own.GiveTotal) -> Question | None:
        """Play the card, unless there is another try to ask for, or the player should choose again."""
        view, play = self.view, c.PlayCard(given.move, given.turn)
        if not (self.question(play) and view.does_sums):
            return None
        if (checked := self.feed.sums.check(given, view)) is None:
            return self.question(play)
        self._notify(checked)
        if not checked.is_kept:
            self._send(c.PlayCard(given.move, given.turn, checked.was_right))
        return None

    def touch(self) -> None:
        """Note a key, a click or a tap, which takes the seat back from a bot that the host has put in it."""
        if not self.ending and self.view.is_idle:
            self._send(c.ComeBack())

    def is_skipping(self, view: SeatView) -> bool:
        table = view.table
        return self._skipped_match == table.match_number and table.in_match and table.is_unattended

    def _send(self, command: c.TableCommand) -> None:
        self._peer.command(self._key, command)

    def _carry_out_on_laptop(self, command: own.LaptopCommand) -> None:
        raise UserError("only_at_the_laptop")

    def _carry_out(self, command: SeatCommand) -> Question | None:
        if isinstance(command, c.SkipToResult) and self.situation().may_order(command):
            self._skipped_match = self.view.table.match_number
        if isinstance(command, c.RequestSeat) and self.view.table.has_room:
            self.feed.announce(_("The host has been asked. A seat can be given between hands."))
        if isinstance(command, c.Rename):
            self._remember_name(clean_name(command.name, limits.NAME_CHARS))
        if isinstance(command, c.PlayCard):
            command = self.feed.sums.counted(command, self.view)
        if isinstance(command, c.TableCommand):
            self._send(command)
            return None
        if isinstance(command, own.LaptopCommand):
            self._carry_out_on_laptop(command)
            return None
        match command:
            case own.SetMute(name, muted):
                if all(each.name != name for each in self.people()):
                    raise UserError("person_gone", name=name)
                self._mutes.change(self.view, name, muted)
                self._notify(n.MuteChanged(name, muted))
            case own.SetBell(on):
                self._preferences.choose(Choices(bell=on))
                self._notify(n.BellChanged(on))
            case own.ChangeOptions(change):
                self._carry_out(own.SetOptions(options.changed(self.choices, change)))
            case own.SetOptions(choices, remember):
                rules = rules_of(choices)
                self._carry_out(c.SetRules(rules, options_of(choices)))
                if remember and self.view.role == "host" and self.view.board.rules == rules:
                    self._preferences.follow(self.choices)
            case own.SetOwnSums(key, on):
                others = [each for each in self._peer.carried.sums if each[0] != key]
                self._peer.remember(
                    replace(self._peer.carried, sums=(*others, (key, on))[-_MOST_SUM_CHOICES:])
                )
                self._notify(n.OwnSumsChanged(on))
            case own.GiveTotal():
                return self._check_total(command)
            case own.PlayByTheBook():
                self._carry_out(own.ChangeOptions(options.BY_THE_BOOK))
            case own.QuickMatch():
                self._carry_out(own.ChangeOptions(options.quick(self.choices)))
            case own.PlayAgain():
                if self.view.table.in_match:
                    self._carry_out(c.EndMatch())
                self._carry_out(c.RequestRematch())
            case own.ChooseHeir():
                raise UserError("nobody_to_promote")
            case _:
                assert_never(command)
        return None

    def _remember_name(self, name: str) -> None:
        """Keep a name to come with tomorrow, unless it is a companion's, or the host's numbering of ours."""
        view = self.view
        if name and name != view.name and view.seat_on_show in (None, view.table.seat_of(view.key)):
            self._preferences.choose(Choices(name=name))

    def _hear(self, effect: Show | Finish) -> None:
        if isinstance(effect, Finish):
            self._adviser.stop()
            self.ending = self._ending_for(effect.error)
            self._ended.set()
            self._arrived.set()
            return
        change, view = effect.change, effect.view
        if view and not view.table.is_unattended:
            self._skipped_match = None
        if isinstance(change, Reseated) and effect.before and (old := effect.before.players[change.seat].key):
            # Any of a laptop's seats may do it, for the one that it concerns may be a sleeping phone.
            self._peer.remember(self._peer.carried.with_new_key(old, change.key))
        if view and not isinstance(change, game.Played):
            self._note_people(view)
        if view and isinstance(change, (n.ChatHeard, n.PauseAsked)) and change.name in self.muted_at(view):
            return
        if view:
            self._adviser.hear(change, view)
        if isinstance(change, n.PauseAsked | Paused):
            self._pause_wanted_until = 0 if isinstance(change, Paused) else clock.now() + _PAUSE_OFFER_SECONDS
        if isinstance(change, n.Joined | n.Rejoined | n.HostLost):
            self._arrived.set()
        if self._arrived.is_set():
            self._last_view = view or self._last_view
        self._tell(change, view, effect.before)
        if view and not isinstance(change, game.Played) and self._arrived.is_set():
            self._tell_questions(view)
        is_first_deal = view and isinstance(change, n.Joined | game.Started) and not view.board.hand_number
        if is_first_deal and self.style.deals_at_once and self.next_step() == "deal":
            self._send(c.BeReady())
        if view and self.style.once and (self.style.autoplay.gets_ready or self._peer.identity.headless):
            self._go_on_with_the_series(change, view)

    def _go_on_with_the_series(self, change: n.TableUpdate, view: SeatView) -> None:
        """Have a program that leaves after one match play a whole series, with nobody to press Next."""
        if view.table.is_in_mid_series and isinstance(change, game.MatchEnded | Rematch | n.Joined):
            if view.board.phase == "over" and (view.seat is not None or view.runs_table):
                self._send(c.RequestRematch())
            elif view.board.phase == "lobby" and view.role == "host":
                self._send(c.StartMatch())

    def _tell_questions(self, view: SeatView) -> None:
        """Tell once of each claim that this seat could answer, and of an away player of its own name."""
        asks: dict[object, n.Notice] = {each: n.SeatClaimed(each.person) for each in claims_to_answer(view)}
        if view.namesake:
            asks[view.namesake] = n.NamesakeAway(view.namesake)
        asked, self._asked = self._asked, [*asks]
        for question, notice in asks.items():
            if question not in asked:
                self._tell(notice, view)

    def _ending_for(self, error: UserError | None) -> Ending:
        """Explain the ending. Nobody is told that a match is saved, or left to think so, unless it is."""
        peer, is_adjourned = self._peer, error is not None and error.code == "adjourned"
        if (is_adjourned or (self._is_own and error is None)) and peer.has_dealt and not peer.is_saved:
            return Ending(UserError("adjourned_unsaved" if is_adjourned else "left_unsaved"))
        if self._is_own and Ending(error).is_closed:
            return Ending(error, is_kept=peer.is_saved and self.view.table.has_match_at_stake)
        if self._is_own and error and error.code == "seat_given" and peer.carried.companions:
            return Ending(UserError("own_seat_given", name=peer.carried.companions[0].name))
        return Ending(UserError("put_away") if self._is_own and peer.is_put_away else error)

    def _note_people(self, view: SeatView) -> None:
        self._mutes.follow(view)
        if len(self._names_seen) < _MOST_NAMES:
            names = [*(each.name for each in view.table.players), *(each.name for each in view.watchers)]
            self._names_seen |= {folded(name): name for name in set(names) - set(self._names_seen.values())}

    def _notify(self, notice: n.Notice) -> None:
        self._tell(notice, self.view)

    def _tell(self, change: n.TableUpdate, view: SeatView | None, before: Table | None = None) -> None:
        view = view and self._shown_as(view)
        rings = view is not None and (
            self._rings(view) or (self._preferences.bell and _calls_us(change, view))
        )
        update = SeatUpdate(change, view, before, rings, view is not None and self.is_skipping(view))
        self._updates += 1
        self.feed.hear(update)
        self._listener(update)

    def _rings(self, view: SeatView) -> bool:
        """Say whether to ring: once when the turn comes round, and not for the second card of two."""
        board = view.board
        turn = (view.table.match_number, board.hand_number, board.move)
        can_move = bool(view.legal) or view.pass_to is not None
        if not can_move or board.turn != view.seat or turn == self._rung_for:
            return False
        self._rung_for = turn
        goes_on = bool(board.plays) and board.plays[-1].seat == view.seat
        return self._preferences.bell and not goes_on and not self.style.auto
