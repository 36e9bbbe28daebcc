"""A bug of ours is reported, and whatever was next in line still happens."""

import asyncio
from collections.abc import Callable

_REPEAT_SECONDS = 30


class Faults:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._last: tuple[str, float] = ("", 0)

    def report(self, error: Exception) -> None:
        """One that comes at every input is not reported every time."""
        last, at = self._last
        if repr(error) != last or self._loop.time() - at >= _REPEAT_SECONDS:
            self._last = repr(error), self._loop.time()
            self._loop.call_exception_handler({"message": "fault", "exception": error})

    def survive(self, work: Callable[..., object], *arguments: object) -> bool:
        """Says whether the work was done."""
        try:
            work(*arguments)
        except Exception as error:
            self.report(error)
            return False
        return True
