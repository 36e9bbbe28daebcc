"""The numbered, signed entries since the last snapshot, and the table that they lead to."""

from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from ono99lan.model import limits
from ono99lan.model.events import Snapshot, Table, TableEvent, TookOver
from ono99lan.model.fields import Signed
from ono99lan.model.fold import fold
from ono99lan.rules.events import Dealt, Drew, Played
from ono99lan.table.keys import is_signed
from ono99lan.wire.error_codes import ProtocolError
from ono99lan.wire.frames import read_entry

_ENTRY_OVERHEAD = 128


class Step(NamedTuple):
    """One entry, with the table after each of its events and after all of them."""

    term: int
    n: int
    events: tuple[TableEvent, ...]
    tables: tuple[Table, ...]
    table: Table
    signed: Signed

    @property
    def is_snapshot(self) -> bool:
        return bool(self.events) and isinstance(self.events[0], Snapshot)

    @property
    def moves_cards(self) -> bool:
        return any(isinstance(event, Played | Drew | Dealt | TookOver | Snapshot) for event in self.events)

    def is_genuine(self) -> bool:
        return is_signed(self.table.host, "entry", self.table.id, self.signed)


def next_step(
    last: Step | None, signed: Signed, read: tuple[int, int, tuple[TableEvent, ...]] | None = None
) -> Step:
    """The entry that follows `last`, or starts a log. `read` spares its author reading it again."""
    term, n, events = read or read_entry(signed.body)
    table = last.table if last else None
    tables = []
    for index, event in enumerate(events):
        if index and isinstance(event, Snapshot | TookOver):
            raise ProtocolError("unexpected", "an event that must come first in its entry")
        tables.append(table := fold(table, event))
    if table is None:
        raise ProtocolError("unexpected", "a log that does not start with a snapshot")
    if table.board.phase == "playing" and table.board.turn is None:
        raise ProtocolError("malformed", "a hand in which it is nobody's turn")
    if last:
        took_over = bool(events) and isinstance(events[0], TookOver)
        same_host = term == last.term and table.host == last.table.host
        if n != last.n + 1 or table.id != last.table.id or not (term > last.term if took_over else same_host):
            raise ProtocolError("unexpected", "an entry out of order")
    return Step(term, n, events, tuple(tables), table, signed)


class Log:
    def __init__(self, steps: Iterable[Step]) -> None:
        self.steps: list[Step] = []
        self.size = 0
        for step in steps:
            self.add(step)

    @classmethod
    def read(cls, entries: Iterable[Signed]) -> "Log":
        log = cls(())
        for signed in entries:
            log.add(next_step(log.steps[-1] if log.steps else None, signed))
        return log

    def add(self, step: Step) -> None:
        if step.is_snapshot:
            self.steps, self.size = [], 0
        self.size += len(step.signed.body) + _ENTRY_OVERHEAD
        if self.size > limits.LOG_BYTES:
            raise ProtocolError("too_big", "a log over the size limit")
        self.steps.append(step)
        self.last = step
        self.term, self.n, self.table = step.term, step.n, step.table

    @property
    def digest(self) -> bytes:
        """Of the snapshot that it starts from."""
        return sha256(self.steps[0].signed.body).digest()

    def at(self, term: int, n: int) -> Step | None:
        index = n - self.steps[0].n
        return self.steps[index] if 0 <= index < len(self.steps) and self.steps[index].term == term else None

    def after(self, n: int) -> list[Step]:
        return self.steps[max(n + 1 - self.steps[0].n, 0) :]

    def shared_with(self, other: "Log") -> int:
        """How many entries, from the snapshot on, are the same in both."""
        pairs = list(zip(self.steps, other.steps, strict=False))
        return next((index for index, (a, b) in enumerate(pairs) if a.signed != b.signed), len(pairs))

    def cards_moved(self) -> Step:
        """The last entry after which any face-down card lay elsewhere."""
        return next(step for step in reversed(self.steps) if step.moves_cards)
