"""Bugs on demand: an exception at the start of any one call in the game's own code."""

import contextlib
import inspect
import sys
from pathlib import Path

import ono99lan

SOURCE = str(Path(ono99lan.__file__).parent)


class Injected(Exception):
    pass


class Bug:
    """It strikes once, at call number `at` of those that are made while it is `armed`."""

    def __init__(self, at):
        self.calls_left, self.struck = at, None

    @contextlib.contextmanager
    def armed(self):
        sys.setprofile(None if self.struck else self._count)
        try:
            yield
        finally:
            sys.setprofile(None)

    def _count(self, frame, event, _):
        code = frame.f_code
        # A generator is also called to be closed, where Python only prints what is raised.
        if event != "call" or code.co_flags & inspect.CO_GENERATOR or not code.co_filename.startswith(SOURCE):
            return
        caller = frame.f_back
        while caller and caller.f_code.co_name != "_handle":
            caller = caller.f_back
        self.calls_left -= caller is not None
        if self.calls_left < 0:
            self.struck = code.co_qualname
            raise Injected(self.struck)
