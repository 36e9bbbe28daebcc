"""What the page keeps about one phone, for all its tabs: the log, the latest news, and what it is sent."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, assert_never

from ono99lan.errors import TurnedAway, UserError
from ono99lan.model import commands as c
from ono99lan.model import notices as n
from ono99lan.model.events import TookOver
from ono99lan.model.seat_view import SeatView
from ono99lan.player.laptop.phone import Phone
from ono99lan.player.laptop.phones import Phones
from ono99lan.player.learning.review import Review
from ono99lan.player.offers.commands import Confirmed, SeatCommand, SetMute
from ono99lan.player.seat.seat import Ending, Seat
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.rate_limit import RateLimit
from ono99lan.rules import events as game
from ono99lan.text import phone as say
from ono99lan.text.language import speaking
from ono99lan.text.narration import forgotten_draw
from ono99lan.text.screen_table import SEAT_ASKED
from ono99lan.ui.web import requests as r
from ono99lan.ui.web.review_state import review_state
from ono99lan.ui.web.table_state import State, table_state, turn_name

TABS = 4
# Less than a host allows a link, so that no phone can have its own dropped.
COMMAND_BURST = 100
COMMANDS_PER_SECOND = 10
_LOG_LINES = 30
_NEWS = (
    n.Refusal,
    n.Declined,
    n.Hint,
    n.ChatHeard,
    n.Mismatch,
    n.MuteChanged,
    n.PauseAsked,
    n.Nudged,
    TookOver,
)
# The page shows these in its own way, or they are the laptop's business.
_UNLOGGED = (
    n.Joined, n.Rejoined, n.HostLost, n.StillLost, n.Refusal, n.Declined, n.Hint, n.ClockChanged,
    n.MuteChanged, n.Verified, n.Unchecked,
)  # fmt: skip


class _News(NamedTuple):
    id: int
    text: Callable[[], str]
    hinted: str | None


class Tab:
    """One open stream. `sent` counts what has gone down it."""

    def __init__(self) -> None:
        self.changed = asyncio.Event()
        self.changed.set()
        self.heard = asyncio.get_running_loop().time()
        self.sent = 0
        self.last_words: Callable[[], State] | None = None

    def hear(self) -> None:
        self.heard = asyncio.get_running_loop().time()

    def close(self, last_words: Callable[[], State]) -> None:
        self.last_words = last_words
        self.changed.set()

    def count_event(self) -> int:
        self.sent += 1
        return self.sent


class PhoneDisplay:
    """It keeps facts, and puts them into words only when they are asked for, in the language of that tab."""

    def __init__(self, phones: Phones, phone: Phone) -> None:
        self._phones, self.phone = phones, phone
        self.tabs: dict[str, Tab] = {}
        self._log: deque[tuple[int, SeatUpdate]] = deque(maxlen=_LOG_LINES)
        self._news: _News | None = None
        self._review: Review | None = None
        self._reviewing: asyncio.Task[None] | None = None
        self._count = self._rings = 0
        self._is_leaving = False
        self._seen = asyncio.get_running_loop().time()
        self._commands = RateLimit(COMMAND_BURST, COMMANDS_PER_SECOND, self._seen)
        phone.listen(self._hear)

    def take_command(self) -> bool:
        return self._commands.take(asyncio.get_running_loop().time())

    def expect_tab(self) -> None:
        self._seen, self._is_leaving = asyncio.get_running_loop().time(), False

    def open_tab(self, name: str) -> Tab:
        """All show the same seat, so they have nothing to fight over."""
        if old := self.tabs.pop(name, None):
            old.close(_lost)
        if len(self.tabs) >= TABS:
            self.tabs.pop(next(iter(self.tabs))).close(lambda: _message("elsewhere", say.OPEN_ELSEWHERE()))
        self.tabs[name] = Tab()
        return self.tabs[name]

    def close_tab(self, name: str, tab: Tab) -> None:
        if self.tabs.get(name) is tab:
            del self.tabs[name]
            self._seen = tab.heard if tab.last_words else asyncio.get_running_loop().time()

    def drop_silent(self, silent_since: float, closed_since: float) -> None:
        """A locked phone leaves its stream open, and only its heartbeat stops."""
        for tab in self.tabs.values():
            if tab.heard < silent_since:
                tab.close(_lost)
        if not self.tabs and self._seen < closed_since:
            self.phone.sleep()

    def _hear(self, told: SeatUpdate | None) -> None:
        if told:
            self._note(told)
            self._follow_ending(told.view)
        for tab in self.tabs.values():
            tab.changed.set()

    def _follow_ending(self, view: SeatView | None) -> None:
        """The review is made at once, for the laptop may have gone by the time that it is asked for."""
        seat = self.phone.seat
        if view is None or view.board.phase == "lobby":
            return  # it can still be read while a rematch gathers
        if view.table.in_match:
            self._review = self._reviewing = None
        elif seat and view.seat is not None and not self._reviewing:
            name = view.table.players[view.seat].name
            self._reviewing = asyncio.create_task(self._make_review(seat, name))

    async def _make_review(self, seat: Seat, name: str) -> None:
        # Then there is nothing of theirs to review, and none is offered.
        with contextlib.suppress(UserError):
            review = Review(await seat.judged(), name)
            if self._reviewing is asyncio.current_task():
                self._review = review
                self._hear(None)

    def _note(self, told: SeatUpdate) -> None:
        change, view = told.change, told.view
        self._rings += told.rings
        is_own_move = isinstance(change, game.Played) and view is not None and change.seat == view.seat
        if is_own_move or isinstance(change, game.Dealt):
            self._news = None
        if isinstance(change, _NEWS):
            self._announce(lambda: told.text, change.advice.best if isinstance(change, n.Hint) else None)
        if isinstance(change, game.Played) and told.before and forgotten_draw(told.before):
            self._announce(partial(forgotten_draw, told.before))
        if not told.is_quiet and not isinstance(change, _UNLOGGED):
            self._count += 1
            self._log.append((self._count, told))

    def _announce(self, text: Callable[[], str], hinted: str | None = None) -> None:
        self._count += 1
        self._news = _News(self._count, text, hinted)

    def state(self) -> State:
        """All of it every time, so that nothing depends on what was missed."""
        phone = self.phone
        seat, ending = phone.seat, phone.ending
        if (
            ending
            and ending.is_for_everyone
            and phone.last_seat
            and phone.last_seat.view.board.phase == "over"
        ):
            # The result stays on show.
            return self._table(phone.last_seat) | {"advice": ending.text, "news": None, "isLast": True}
        if ending:
            return self._ended(ending)
        if not phone.is_awake:
            return _lost()
        if seat is None:
            return _message("waiting", say.NO_HOST() if self._phones.own.blocker() else say.SITTING_DOWN())
        return self._table(seat)

    def _table(self, seat: Seat) -> State:
        news = self._news
        return table_state(seat) | {
            "log": [
                {"id": number, "text": told.text, "chat": isinstance(told.change, n.ChatHeard)}
                for number, told in self._log
            ],
            "news": news and {"id": news.id, "text": news.text(), "hinted": news.hinted},
            "rings": self._rings,
            "receipt": seat.receipt,
            "review": self._review and review_state(self._review),
        }

    def _ended(self, ending: Ending) -> State:
        error = ending.error
        if self._is_leaving:
            return _message("left", say.YOU_LEFT())
        if error and error.code == "adjourned":
            return _message("adjourned", say.ADJOURNED())
        match error:
            case None:
                return _lost()
            case TurnedAway(reason="replaced"):
                return _message("replaced", say.OPEN_ELSEWHERE())
            case TurnedAway(reason="removed"):
                return _message("over", say.REMOVED())
            case TurnedAway(reason="full"):
                return _message("full", say.FULL())
        return _message("over", ending.text)

    def obey(self, request: r.Command, language: str) -> State:
        """Returns the question, if the seat asks one."""
        seat = self.phone.seat
        if seat is None or (command := _command(request, seat)) is None:
            return {}
        is_sure = isinstance(request, r.Play | r.Leave) and request.sure
        self._is_leaving = is_sure and isinstance(request, r.Leave)
        if isinstance(request, r.Sit):
            self._announce(SEAT_ASKED)
        with speaking(language):
            question = None if is_sure else seat.question(command)
        if question is None:
            seat.do(Confirmed(command))
            return {}
        yes = question.answers[0].label
        return {
            "question": {"title": question.title, "text": question.text, "yes": yes, "no": question.decline}
        }


def _message(kind: str, text: str = "") -> State:
    return {"kind": kind, "text": text}


def _lost() -> State:
    return _message("lost")


def _command(request: r.Command, seat: Seat) -> SeatCommand | None:
    match request:
        case r.Play(card=card, turn=turn):
            return c.PlayCard(card, seat.view.turn_id) if turn == turn_name(seat.view) else None
        case r.Draw():
            return c.DrawCard()
        case r.Ready():
            return c.BeReady()
        case r.Hint():
            return c.RequestHint()
        case r.Rematch():
            return c.RequestRematch()
        case r.Sit():
            return c.RequestSeat()
        case r.AskPause():
            return c.RequestPause()
        case r.Back():
            return c.ComeBack()
        case r.Say(text=text):
            return c.SendChat(text)
        case r.Mute(name=name, muted=muted):
            is_here = any(each.person.name == name for each in seat.people())
            return SetMute(name, muted) if is_here else None
        case r.Leave():
            return c.Quit()
        case _:
            assert_never(request)
