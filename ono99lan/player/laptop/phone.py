"""One phone's stay at the table, which outlasts its sleeps. It has a `seat` only while it is awake."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from ono99lan.errors import TurnedAway, UserError
from ono99lan.model.commands import PlayCard, Quit, RequestHint, RequestSeat
from ono99lan.model.fields import Signed
from ono99lan.model.notices import ChatHeard
from ono99lan.model.seat_view import SeatView
from ono99lan.player.laptop.phone_practice import PhonePractice, Practise, practice_for
from ono99lan.player.learning.review import Review
from ono99lan.player.offers.commands import Confirmed, SeatCommand
from ono99lan.player.offers.spec import Question
from ono99lan.player.seat.feed import Feed
from ono99lan.player.seat.seat import RETRY_SECONDS, Ending, Seat
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.text.language import _

_ADVICE_SECONDS = 30


class JoinRequest(NamedTuple):
    """What a phone comes with. `receipt` is the host's last word on its cards."""

    name: str
    watch: bool = False
    receipt: Signed | None = None


class Phone:
    """One phone, with all that it has been told. `own` is the seat of its laptop's player.

    Its listener is called after any change.
    """

    def __init__(self, own: Seat, sit: Callable[[JoinRequest, Feed], Awaitable[Seat]]) -> None:
        self._own, self._sit = own, sit
        self._stay: asyncio.Task[None] | None = None
        self._listener: Callable[[], None] = lambda: None
        self._feed = Feed()
        self._reviewing: asyncio.Task[None] | None = None
        self.review: Review | None = None
        self.seat: Seat | None = None
        self.last_seat: Seat | None = None
        self.ending: Ending | None = None
        self.has_left = False
        self.practice: PhonePractice | None = None
        self._knows_auto_lock = False

    @property
    def is_awake(self) -> bool:
        return self._stay is not None and not self._stay.done()

    def listen(self, listener: Callable[[], None]) -> None:
        self._listener = listener

    def wake(self, request: JoinRequest) -> None:
        if not self.is_awake:
            self._advise_on_auto_lock()
            self.ending, self.has_left = None, False
            self._stay = asyncio.create_task(self._sit_and_stay(request))
            self._stay.add_done_callback(lambda _: self._listener())

    def _advise_on_auto_lock(self) -> None:
        """Say how to keep the screen on, after its first sleep in a match. A page cannot do that itself."""
        view = self.last_seat.view if self.last_seat and not self.ending else None
        if view and view.seat is not None and view.table.in_match and not self._knows_auto_lock:
            self._knows_auto_lock = True
            advice = _(
                "To keep your screen on, lengthen Auto-Lock or Screen timeout in your phone's Settings."
            )
            self._feed.announce(advice, seconds=_ADVICE_SECONDS)

    def do(self, command: SeatCommand | Confirmed | Practise) -> Question | None:
        """Give the seat a command, if the phone has one now. In practice, cards and hints are for that."""
        if isinstance(command, Practise):
            self._practise(command)
            return None
        if self.practice and isinstance(command, PlayCard | RequestHint):
            self.practice.do(command)
            return None
        self.has_left |= self.seat is not None and command == Confirmed(Quit())
        return self.seat.do(command) if self.seat else None

    def _practise(self, command: Practise) -> None:
        view = self.seat.view if self.seat else None
        if self.practice:
            self.practice.stop()
        self.practice = None
        if view and not view.table.in_match:
            self.practice = practice_for(command, view, self.review, self._listener)
        self._listener()

    def sleep(self) -> None:
        """Disconnect, so that the table sees it as away and keeps its seat."""
        if self._stay:
            self._stay.cancel()

    def keep_chat(self, chat: ChatHeard, view: SeatView) -> None:
        """Keep what its laptop heard, for when it wakes."""
        is_asleep = not self.is_awake and not self.ending
        if is_asleep and self.last_seat and chat.name not in self.last_seat.muted_at(view):
            self._feed.hear(SeatUpdate(chat, self.last_seat.view))

    def _hear(self, seat: Seat, update: SeatUpdate) -> None:
        """Make the review as soon as a match ends, for the laptop may be gone when it is asked for."""
        view = update.view
        # It can still be read while a rematch gathers in the lobby.
        if view and view.table.in_match:
            self.review = self._reviewing = None
            if self.practice:
                self._practise(Practise("nothing"))
        elif view and view.board.phase == "over" and view.seat is not None and not self._reviewing:
            self._reviewing = asyncio.create_task(self._make_review(seat, view.table.players[view.seat].name))
        self._listener()

    async def _make_review(self, seat: Seat, name: str) -> None:
        # With an error there is nothing of theirs to review, and none is offered.
        with contextlib.suppress(UserError):
            review = Review(await seat.judged(), name)
            if self._reviewing is asyncio.current_task():
                self.review = review
                self._listener()

    async def _sit_and_stay(self, request: JoinRequest) -> None:
        while (ending := await self._stay_once(request)).is_retryable and not self._own.ending:
            await asyncio.sleep(RETRY_SECONDS)
        if self._own.ending:
            # Unless the table has ended for everyone, there is no error: the phone goes to another laptop.
            ending = next((each for each in (ending, self._own.ending) if each.is_for_everyone), Ending())
        self.ending = ending

    async def _stay_once(self, request: JoinRequest, queues: bool = False) -> Ending:
        try:
            seat = await self._sit(request, self._feed)
        except UserError as error:
            if isinstance(error, TurnedAway) and error.reason == "full" and not request.watch:
                return await self._stay_once(request._replace(watch=True), queues=True)
            return Ending(error)
        self.seat = self.last_seat = seat
        try:
            seat.listen(partial(self._hear, seat))
            if queues:
                seat.do(RequestSeat())
            return await seat.ended()
        finally:
            self.seat = None
            await seat.close()
