"""One phone's stay at the table, which outlasts its sleeps. It has a `seat` only while it is awake."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from ono99lan.errors import UserError
from ono99lan.model.fields import Signed
from ono99lan.player.seat.seat import RETRY_SECONDS, Ending, Seat
from ono99lan.player.seat.update import SeatUpdate


class JoinRequest(NamedTuple):
    """What a phone comes with. `receipt` is the host's last word on its cards."""

    name: str
    watch: bool = False
    receipt: Signed | None = None


class Phone:
    """`own` is the seat of its laptop's player.

    Its listener is called with whatever the seat is told, and with None when a stay has ended.
    """

    def __init__(self, own: Seat, sit: Callable[[JoinRequest], Awaitable[Seat]]) -> None:
        self._own, self._sit = own, sit
        self._stay: asyncio.Task[None] | None = None
        self._listener: Callable[[SeatUpdate | None], None] = lambda _: None
        self.seat: Seat | None = None
        self.last_seat: Seat | None = None
        self.ending: Ending | None = None

    @property
    def is_awake(self) -> bool:
        return self._stay is not None and not self._stay.done()

    def listen(self, listener: Callable[[SeatUpdate | None], None]) -> None:
        self._listener = listener

    def wake(self, request: JoinRequest) -> None:
        if not self.is_awake:
            self.ending = None
            self._stay = asyncio.create_task(self._sit_and_stay(request))
            self._stay.add_done_callback(lambda _: self._listener(None))

    def sleep(self) -> None:
        """The table sees it as away, and keeps its seat."""
        if self._stay:
            self._stay.cancel()

    def keep_chat(self, told: SeatUpdate, speaker: str) -> None:
        """What its laptop heard, for when it wakes."""
        is_asleep = not self.is_awake and not self.ending
        if is_asleep and self.last_seat and told.view and speaker not in self.last_seat.muted_at(told.view):
            self._listener(told)

    async def _sit_and_stay(self, request: JoinRequest) -> None:
        while (ending := await self._stay_once(request)).is_retryable and not self._own.ending:
            await asyncio.sleep(RETRY_SECONDS)
        if self._own.ending:
            # Unless the table has ended for everyone, there is no error: the phone goes to another laptop.
            ending = next((each for each in (ending, self._own.ending) if each.is_for_everyone), Ending())
        self.ending = ending

    async def _stay_once(self, request: JoinRequest) -> Ending:
        try:
            seat = await self._sit(request)
        except UserError as error:
            return Ending(error)
        self.seat = self.last_seat = seat
        try:
            seat.listen(self._listener)
            return await seat.ended()
        finally:
            self.seat = None
            await seat.close()
