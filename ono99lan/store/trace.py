"""The file that `--trace` writes, for finding out what happened on a real network."""

import logging
from logging.handlers import RotatingFileHandler

from ono99lan.errors import UserError
from ono99lan.store.folders import home, make_private

VERSION = 1
MOST_BYTES = 2_000_000


class TraceFile(RotatingFileHandler):
    """When it is full it becomes `trace.log.1`, in place of the one before."""

    def __init__(self) -> None:
        path = home() / "trace.log"
        try:
            make_private(home())
            super().__init__(path, maxBytes=MOST_BYTES, backupCount=1, encoding="utf-8")
        except OSError as error:
            raise UserError("cannot_trace", path=path, cause=error.strerror) from None
        # Each line stands alone, for a file may begin anywhere, and several games may share it.
        self.setFormatter(logging.Formatter(f"trace/{VERSION} %(asctime)s [%(process)d] %(message)s"))

    def write(self, text: str) -> None:
        self.emit(logging.makeLogRecord({"msg": text}))

    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk costs the trace a line, and puts no traceback on the screen."""
