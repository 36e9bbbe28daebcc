"""The phones that have come with the invitation and not yet sat down, for whom a table waits to start."""

import asyncio
from collections.abc import Callable

# A page that asks for a name keeps saying so. Nobody holds the table up by leaving one open.
_SILENCE_SECONDS = 8
_LONGEST_SECONDS = 120
_MOST_VISITORS = 24


class Entrance:
    """`tell` is given whether anybody is there, each time that changes."""

    def __init__(self, tell: Callable[[bool], None]) -> None:
        self._tell = tell
        self._loop = asyncio.get_running_loop()
        # When each was first and last heard of.
        self._visitors: dict[bytes, tuple[float, float]] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._is_occupied = False

    def note(self, secret: bytes) -> None:
        now = self._loop.time()
        if secret in self._visitors or len(self._visitors) < _MOST_VISITORS:
            self._visitors[secret] = self._visitors.get(secret, (now, now))[0], now
            self._update()

    def forget(self, secret: bytes) -> None:
        if self._visitors.pop(secret, None):
            self._update()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _update(self) -> None:
        now = self._loop.time()
        self._visitors = {who: at for who, at in self._visitors.items() if now - at[1] < _SILENCE_SECONDS}
        self.close()
        self._timer = self._loop.call_later(1, self._update) if self._visitors else None
        is_occupied = any(now - first < _LONGEST_SECONDS for first, _last in self._visitors.values())
        if is_occupied != self._is_occupied:
            self._is_occupied = is_occupied
            self._tell(is_occupied)
