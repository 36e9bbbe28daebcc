"""A peer's append-only record of one match. `docs/journal.md` has the format."""

import contextlib
import errno
import mmap
import os
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from zlib import crc32

import msgspec

from ono99lan.errors import UserError
from ono99lan.model.error_codes import ProtocolError
from ono99lan.store.folders import home, make_private
from ono99lan.store.journal_files import (
    NAME_TIME,
    JournalFile,
    journal_files,
    journal_folder,
    stamped,
    times_by_name,
    times_in,
)
from ono99lan.table.durable import Durable
from ono99lan.table.records import SET_ASIDE, Chapter, Ended, Identity, Record

VERSION = 1
_FORMAT = "ono99lan journal"
_HEADER = msgspec.json.encode({"format": _FORMAT, "version": VERSION}) + b"\n"
_CHAPTER = b'",{"kind":"chapter"'
_PREFIX = len(b'["00000000",')
_MOST_MEGABYTES = 100
_BINARY = getattr(os, "O_BINARY", 0)

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Record).decode


class Header(msgspec.Struct):
    format: str
    version: int


def is_in_use(path: Path) -> bool:
    with contextlib.suppress(OSError), path.open("rb") as file:
        if not _lock(file.fileno()):
            return True
        _lock(file.fileno(), on=False)
    return False


def check_not_in_use(path: Path) -> None:
    if is_in_use(path):
        raise UserError("match_in_use")


def delete_journals(paths: list[Path]) -> None:
    """None of them, if a running game has one."""
    for path in paths:
        check_not_in_use(path)
    try:
        for path in paths:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise UserError("cannot_change", path=error.filename, cause=error.strerror) from None


def damaged(path: Path) -> UserError:
    return UserError("journal_damaged", path=path)


def _check_size(path: Path, descriptor: int) -> None:
    if os.fstat(descriptor).st_size > _MOST_MEGABYTES * 1_000_000:
        raise UserError("file_too_large", path=path, megabytes=_MOST_MEGABYTES)


def _check_header(path: Path, line: bytes) -> None:
    try:
        header = msgspec.json.decode(line, type=Header)
    except (msgspec.DecodeError, UnicodeDecodeError):
        header = None
    if header is None or header.format != _FORMAT:
        raise UserError("not_a_journal", path=path)
    if header.version != VERSION:
        raise UserError("journal_newer", path=path)


def _records(path: Path, lines: Iterable[bytes], crc: int) -> Iterator[Record]:
    """`crc` is that of all the file before these lines. A last line with no end is torn, and is dropped."""
    for line in lines:
        if not line.endswith(b"\n"):
            return
        text = line[_PREFIX:-2]
        if line != _line(text, crc):
            raise damaged(path)
        crc = crc32(line, crc)
        try:
            yield _decode(text)
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise damaged(path) from None


def _line(text: bytes, crc: int) -> bytes:
    return b'["%08x",%b]\n' % (crc32(text, crc), text)


def read_journal(path: Path) -> Iterator[Record]:
    """Every record, even of a journal that a running peer is writing."""
    try:
        with path.open("rb") as file:
            _check_size(path, file.fileno())
            _check_header(path, header := file.readline(1000))
            yield from _records(path, file, crc32(header))
    except OSError as error:
        raise UserError("journal_unreadable", path=path, cause=error.strerror) from None


def _read_identity(path: Path, data: mmap.mmap) -> Identity | None:
    _check_header(path, header := data.readline())
    first = next(_records(path, [data.readline()], crc32(header)), None)
    if first is not None and not isinstance(first, Identity):
        raise damaged(path)
    return first


def _lock(descriptor: int, on: bool = True) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            # Far past the end, since Windows keeps even readers from a locked byte.
            os.lseek(descriptor, 2**31 - 2, os.SEEK_SET)
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK if on else msvcrt.LK_UNLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, (fcntl.LOCK_EX | fcntl.LOCK_NB) if on else fcntl.LOCK_UN)
    except (BlockingIOError, PermissionError):
        return False
    except OSError as error:
        # A file system with no locks, which is EINVAL on Windows. For a taken lock, Wine gives any error.
        return sys.platform != "win32" or error.errno == errno.EINVAL
    return True


class Journal:
    """Locked while it is open, so that two players on one computer never take each other's seat."""

    def __init__(self, identity: Identity) -> None:
        self.identity = identity
        self.path: Path | None = None
        self._descriptor: int | None = None
        self._crc = self._size = 0
        self._torn = False
        self._unsaved: list[Record] = []
        self._match: int | None = None
        self.started = self._played = 0

    @classmethod
    def reclaim(cls, path: Path) -> "tuple[Journal, Durable] | None":
        """None if a running peer has it, or it holds nothing. Nothing is changed until the next write."""
        try:
            try:
                descriptor = os.open(path, os.O_RDWR | os.O_APPEND | _BINARY)
            except OSError:
                descriptor = os.open(path, os.O_RDONLY | _BINARY)
        except OSError:
            return None
        with contextlib.ExitStack() as cleanup:
            cleanup.callback(os.close, descriptor)
            if not _lock(descriptor) or not os.fstat(descriptor).st_size:
                return None
            _check_size(path, descriptor)
            with mmap.mmap(descriptor, 0, access=mmap.ACCESS_READ) as data:
                identity = _read_identity(path, data)
                if identity is None:
                    return None
                journal = cls(identity)
                durable = journal._load(path, descriptor, data)
            cleanup.pop_all()
            return journal, durable

    def _load(self, path: Path, descriptor: int, data: mmap.mmap) -> Durable:
        """Only the last chapter is parsed, however long the match. Its checksums cover all before it."""
        end = data.rfind(b"\n", 0) + 1
        start = max(data.rfind(_CHAPTER, 0, end) - _PREFIX + 2, data.tell())
        with memoryview(data) as view:
            crc = crc32(view[:start])
        tail = data[start:end]
        try:
            durable = Durable(
                self.identity, _records(path, (line + b"\n" for line in tail.split(b"\n")[:-1]), crc)
            )
        except ProtocolError:
            raise damaged(path) from None
        self.path, self._descriptor = path, descriptor
        self._crc, self._size, self._torn = crc32(tail, crc), end, end < len(data)
        self._match = durable.log.steps[0].table.match_number if durable.log else None
        self.started, self._played = times_in(tail) or times_by_name(path)
        return durable

    @property
    def is_behind(self) -> bool:
        """Whether some records have still to be written."""
        return bool(self._unsaved)

    def write(self, records: Iterable[Record] = ()) -> UserError | None:
        """Hand the records to the system at once. Any that fail are kept, and go first in the next call.

        Returns a warning when writing begins to fail.
        """
        was_behind = self.is_behind
        self._unsaved += records
        try:
            while self._unsaved:
                del self._unsaved[: self._write_first(self._unsaved)]
        except OSError as error:
            return None if was_behind else UserError("cannot_save", folder=home(), cause=error.strerror)
        return None

    def _write_first(self, records: list[Record]) -> int:
        """Write as many as can go in one piece, and return that number."""
        first = records[0]
        if first == SET_ASIDE:
            self._set_a_copy_aside()
            return 1
        if isinstance(first, Chapter):
            if self._match not in (None, first.match_number):
                self._append([Ended()])
                self._close_file()
            self._match = first.match_number
        breaks = (at for at, each in enumerate(records) if isinstance(each, Chapter) or each == SET_ASIDE)
        count = next(filter(None, breaks), len(records))
        self._append(records[:count])
        if isinstance(first, Chapter) and self._descriptor is not None:
            threading.Thread(target=_sync, args=(os.dup(self._descriptor),), daemon=True).start()
        return count

    def _set_a_copy_aside(self) -> None:
        """This journal goes on with another branch, and the copy keeps the one that is left."""
        assert self.path and self._descriptor is not None, "a branch has been written"
        with open(self._descriptor, "rb", closefd=False) as file:
            file.seek(0)
            data = file.read(self._size) + _line(
                stamped(_encode(SET_ASIDE), self.started, self._played), self._crc
            )
        path = self._new_path()
        draft = path.with_suffix(".draft")
        try:
            with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL | _BINARY, 0o600), "wb") as copy:
                copy.write(data)
                copy.flush()
                os.fsync(copy.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    def _append(self, records: list[Record]) -> None:
        descriptor = self._descriptor = self._create() if self._descriptor is None else self._descriptor
        if self._torn:
            os.ftruncate(descriptor, self._size)
        self._torn = True
        data = b"" if self._size else _HEADER
        crc = crc32(data, self._crc)
        texts = [_encode(each) for each in (records if self._size else [self.identity, *records])]
        # Putting a match away is not playing it. The time never goes back, even if the clock does.
        if not isinstance(records[-1], Ended):
            self._played = max(time.time_ns() // 1000, self._played + 1)
        for text in (*texts[:-1], stamped(texts[-1], self.started, self._played)):
            line = _line(text, crc)
            data, crc = data + line, crc32(line, crc)
        written = 0
        while written < len(data):
            written += os.write(descriptor, data[written:])
        self._crc, self._size, self._torn = crc, self._size + written, False

    def _new_path(self) -> Path:
        make_private(folder := journal_folder())
        started = time.strftime(NAME_TIME, time.localtime(self.started / 1e6))
        return folder / f"{started}-{self.identity.table.hex()[:8]}-{os.urandom(3).hex()}.journal"

    def _create(self) -> int:
        self.started = self._played = max(time.time_ns() // 1000, self._played + 1)
        path = self._new_path()
        descriptor = os.open(path, os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_EXCL | _BINARY, 0o600)
        _lock(descriptor)
        self.path, self._crc, self._size, self._torn = path, 0, 0, False
        return descriptor

    def close(self, discard: bool = False) -> None:
        """`discard`: no card was dealt and no seat is held, so there is nothing to keep."""
        self.write()
        self._unsaved = []
        self._close_file()
        if discard and self.path:
            with contextlib.suppress(OSError):
                self.path.unlink()

    def _close_file(self) -> None:
        if self._descriptor is not None:
            # A sync that is still under way has a copy of the descriptor, which would keep the lock.
            _lock(self._descriptor, on=False)
            os.close(self._descriptor)
            self._descriptor = None


def _sync(descriptor: int) -> None:
    with contextlib.suppress(OSError):
        os.fsync(descriptor)
    os.close(descriptor)


def journals_of(table: bytes) -> list[JournalFile]:
    """List the journals of one table, with the latest first. A damaged one is known by its name."""

    def is_of_it(file: JournalFile) -> bool:
        try:
            identity = next(read_journal(file.path), None)
        except UserError:
            return f"-{table.hex()[:8]}-" in file.name
        return isinstance(identity, Identity) and identity.table == table

    return [*filter(is_of_it, journal_files())]
