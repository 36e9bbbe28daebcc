"""The two log files: our own faults, so that a player sees no traceback, and what `--trace` writes."""

import contextlib
import logging
from logging.handlers import RotatingFileHandler
from pathlib import Path

from ono99lan import __version__
from ono99lan.errors import UserError
from ono99lan.store.folders import home, make_private

TRACE_VERSION = 1
MOST_BYTES = 2_000_000


class LogFile(RotatingFileHandler):
    """A log in the game's folder. When it is full it gets `.1` after its name, in place of the one before."""

    def __init__(self, name: str, form: str) -> None:
        make_private(home())
        super().__init__(
            home() / name, maxBytes=MOST_BYTES, backupCount=1, encoding="utf-8", errors="replace"
        )
        self.setFormatter(logging.Formatter(form))
        self.has_failed = False

    def write(self, text: str, error: BaseException | None = None) -> None:
        details = error and (type(error), error, error.__traceback__)
        self.emit(logging.makeLogRecord({"msg": text, "exc_info": details}))

    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk costs the log a line, and puts no traceback on the screen."""
        self.has_failed = True


def open_trace() -> LogFile:
    try:
        # Each line stands alone, for a file may begin anywhere, and several games may share it.
        return LogFile("trace.log", f"trace/{TRACE_VERSION} %(asctime)s [%(process)d] %(message)s")
    except OSError as error:
        raise UserError("cannot_trace", path=home() / "trace.log", cause=error.strerror) from None


def log_fault(error: BaseException) -> Path | None:
    """Write a fault of ours down, and return the file if that could be done."""
    try:
        with contextlib.closing(LogFile("faults.log", "%(asctime)s %(message)s")) as log:
            log.write(f"ono99lan {__version__}", error)
    except OSError:
        return None
    return None if log.has_failed else Path(log.baseFilename)
