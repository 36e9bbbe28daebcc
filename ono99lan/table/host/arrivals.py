"""Whom a host waits for just after it has won, resumed or woken, and for how long."""

from collections.abc import Iterable

from ono99lan.table.context import Context
from ono99lan.table.host.attendees import Attendees

# How long a new host expects its guests, and a woken or resumed one looks for a successor before going on.
_ARRIVAL_SECONDS = 1.5
_LOOK_SECONDS = 2.5


class Arrivals:
    def __init__(self, context: Context, attendees: Attendees) -> None:
        self._context = context
        self._attendees = attendees
        self._began = context.now
        self._on_their_way: tuple[bytes, ...] = ()
        self._may_be_stale = False
        self.is_looking_around = False

    def expect(self, keys: Iterable[bytes]) -> None:
        self._on_their_way = tuple(keys)

    def look_around(self) -> None:
        """After a restart or a sleep, somebody else may be the host by now."""
        self._began = self._context.now
        self.is_looking_around = self._may_be_stale = True

    def stop_looking_if_done(self) -> None:
        table = self._context.table
        laptops = (*table.voters, *(each.key for each in table.contacts))
        self.is_looking_around = self._waits_for(laptops, _LOOK_SECONDS)

    def note_move(self) -> None:
        self._may_be_stale = False

    @property
    def missing_laptops(self) -> tuple[bytes, ...]:
        """Those that may have gone on without this host, from its resuming or waking until a person moves."""
        laptops = self._context.table.laptops if self._may_be_stale else ()
        return tuple(key for key in laptops if key not in self._attendees.present)

    def is_early(self) -> bool:
        """Whether it is too soon to take anybody for away."""
        return not self._context.reached_or_wake(self._began + _ARRIVAL_SECONDS)

    def holds_play(self) -> bool:
        """Whether somebody who took part in the election has still to sit, even if they had left."""
        return self._waits_for(self._on_their_way, _ARRIVAL_SECONDS)

    def _waits_for(self, keys: Iterable[bytes], seconds: float) -> bool:
        is_anyone_absent = any(key not in self._attendees.present for key in keys)
        return is_anyone_absent and not self._context.reached_or_wake(self._began + seconds)
