"""The journals on this computer, in the order in which they were played.

Each ends with its own times, so renaming or copying one changes nothing.
"""

import contextlib
import os
import re
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ono99lan.store.folders import home

NAME_TIME = "%Y%m%d-%H%M%S"
_NAME_TIME_CHARS = len("20261231-235959")
_STAMP = re.compile(rb',"at":\[(\d{1,17}),(\d{1,17})\]\}\]\n')
# Enough to see past a line that a crash has torn.
_TAIL_BYTES = 16384
_READING = os.O_RDONLY | getattr(os, "O_BINARY", 0)


class JournalFile(NamedTuple):
    """The times are in microseconds since 1970. One of release 1.1 has none, and no `stamp` of its start."""

    played: int
    stamp: int | None
    name: str
    size: int
    changed_ns: int

    @property
    def path(self) -> Path:
        return journal_folder() / self.name

    @property
    def started(self) -> int:
        return self.stamp or times_by_name(self.path)[0]


def journal_folder() -> Path:
    return home() / "journals"


def stamped(record: bytes, started: int, played: int) -> bytes:
    """Add the journal's times to the JSON of a record."""
    return b'%b,"at":[%d,%d]}' % (record[:-1], started, played)


def times_in(tail: bytes) -> tuple[int, int] | None:
    """Find when a journal started and when it was last played, from the end of it."""
    found = _STAMP.match(tail, max(tail.rfind(b',"at":[', 0, tail.rfind(b"\n")), 0))
    return (int(found[1]), int(found[2])) if found else None


def times_by_name(path: Path) -> tuple[int, int]:
    """Guess those of a journal of release 1.1, whose name and date are all that there is to go by."""
    played = 0
    with contextlib.suppress(OSError, ValueError, OverflowError):
        played = path.stat().st_mtime_ns // 1000
        named = datetime.strptime(path.name[:_NAME_TIME_CHARS], NAME_TIME)
        # An hour comes twice when the clocks go back, and no match ends before it starts.
        first, second = (round(named.replace(fold=fold).timestamp() * 1e6) for fold in (0, 1))
        return second if second <= played else first, played
    return played, played


def _names() -> list[str]:
    with contextlib.suppress(OSError):
        # macOS puts a hidden file of its own beside each one that is copied to a stick.
        return [each for each in os.listdir(journal_folder()) if each.endswith(".journal") and each[0] != "."]
    return []


def has_journals() -> bool:
    return bool(_names())


def _times_of(path: str, size: int) -> tuple[int, int] | None:
    with contextlib.suppress(OSError):
        descriptor = os.open(path, _READING)
        try:
            os.lseek(descriptor, max(size - _TAIL_BYTES, 0), os.SEEK_SET)
            return times_in(os.read(descriptor, _TAIL_BYTES))
        finally:
            os.close(descriptor)
    return None


def journal_files() -> list[JournalFile]:
    """List them with the latest first."""
    files, folder = [], f"{journal_folder()}{os.sep}"
    for name in _names():
        with contextlib.suppress(OSError):
            if (stat := os.stat(folder + name)).st_size:
                stamp, played = _times_of(folder + name, stat.st_size) or (None, stat.st_mtime_ns // 1000)
                files.append(JournalFile(played, stamp, name, stat.st_size, stat.st_mtime_ns))
    return sorted(files, key=lambda each: (each.played, each.name), reverse=True)
