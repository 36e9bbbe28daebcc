"""What is known of each journal, so that it need not be read again. It is only a cache."""

import contextlib
from zlib import crc32

import msgspec

from ono99lan.model.match_summary import MatchSummary
from ono99lan.store.folders import home, replace_file
from ono99lan.store.journal_files import JournalFile

VERSION = 2
_FORMAT = "ono99lan index"
_FILE_NAME = "index.json"


class _Entry(msgspec.Struct, array_like=True):
    """`summary` is left undecoded, which `resume` has no time for. It is null if none has been made."""

    size: int
    changed_ns: int
    can_resume: bool
    summary: msgspec.Raw


class _Index(msgspec.Struct):
    format: str
    version: int
    crc: int
    journals: msgspec.Raw


def _read_entries() -> dict[str, _Entry]:
    with contextlib.suppress(OSError, ValueError, msgspec.DecodeError):
        index = msgspec.json.decode((home() / _FILE_NAME).read_bytes(), type=_Index)
        if (index.format, index.version, index.crc) == (_FORMAT, VERSION, crc32(index.journals)):
            return msgspec.json.decode(index.journals, type=dict[str, _Entry])
    return {}


class Index:
    """An entry counts only while its journal has the size and the date that it had before it was read."""

    def __init__(self, files: list[JournalFile]) -> None:
        saved = _read_entries()
        self._entries = {
            file.name: entry
            for file in files
            if (entry := saved.get(file.name))
            and (entry.size, entry.changed_ns) == (file.size, file.changed_ns)
        }
        self._has_changed = False

    def may_resume(self, file: JournalFile) -> bool:
        """Unless it is known not to."""
        entry = self._entries.get(file.name)
        return entry is None or entry.can_resume

    def summary(self, file: JournalFile) -> MatchSummary | None:
        entry = self._entries.get(file.name)
        with contextlib.suppress(msgspec.DecodeError):
            return msgspec.json.decode(entry.summary, type=MatchSummary) if entry else None
        return None

    def note(self, file: JournalFile, summary: MatchSummary | None = None) -> None:
        """With no `summary`, all that is known is that there is nothing in it to resume."""
        can_resume = summary is not None and summary.is_open
        encoded = msgspec.Raw(msgspec.json.encode(summary))
        self._entries[file.name] = _Entry(file.size, file.changed_ns, can_resume, encoded)
        self._has_changed = True

    def forget(self, name: str) -> None:
        self._has_changed |= self._entries.pop(name, None) is not None

    def save(self) -> None:
        """If two games save at once, the last one's stands, and what it lacks is read again."""
        if self._has_changed:
            journals = msgspec.json.encode(self._entries)
            index = _Index(_FORMAT, VERSION, crc32(journals), msgspec.Raw(journals))
            replace_file(home() / _FILE_NAME, msgspec.json.encode(index))
            self._has_changed = False
