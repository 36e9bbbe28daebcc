"""The numbered, signed entries since the last snapshot, and the table that they lead to."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from hashlib import sha256
from typing import TypeVar

from msgspec import Struct

from ono99lan.model import limits
from ono99lan.model.error_codes import ProtocolError
from ono99lan.model.events import Snapshot, TableEvent, TookOver
from ono99lan.model.fields import Signed
from ono99lan.model.fold import fold
from ono99lan.model.table import Table
from ono99lan.rules.events import Dealt, Drew, Played
from ono99lan.table.keys import is_signed
from ono99lan.wire.frames import read_entry

E = TypeVar("E")
_ENTRY_OVERHEAD = 128
_MOVES_CARDS = frozenset((Played, Drew, Dealt, TookOver, Snapshot))


class Step(Struct, frozen=True):
    """One entry, with the table after each of its events and after all of them.

    `base` is the table that it was folded from. A snapshot needs none.
    """

    term: int
    n: int
    events: tuple[TableEvent, ...]
    tables: tuple[Table, ...]
    table: Table
    signed: Signed
    base: Table | None

    @property
    def is_snapshot(self) -> bool:
        return self.base is None

    @property
    def moves_cards(self) -> bool:
        return not _MOVES_CARDS.isdisjoint(map(type, self.events))

    def changes(self) -> Iterator[tuple[TableEvent, Table | None, Table]]:
        """Each event, with the table before it and after it."""
        return zip(self.events, (self.base, *self.tables), self.tables, strict=False)

    def is_genuine(self) -> bool:
        return is_signed(self.table.host, "entry", self.table.id, self.signed)


class StepCache:
    """Reads and folds each entry once, for the host and every seat of one laptop."""

    def __init__(self) -> None:
        self._steps: dict[Signed, Step] = {}
        self._size = 0

    def next_step(self, last: Step | None, signed: Signed) -> Step:
        """The entry that follows `last`, or starts a log."""
        table = last.table if last else None
        step = self._steps.get(signed)
        if step is None or not (step.base is table or step.base is None):
            step = _read_step(table, signed)
            # It keeps one log's worth. A seat that is further behind than that folds for itself.
            self._size += _size_of(step)
            if step.base is None or self._size > limits.LOG_BYTES:
                self._steps, self._size = {}, 0
            self._steps[signed] = step
        if last:
            _check_order(last, step)
        return step


def _read_step(base: Table | None, signed: Signed) -> Step:
    term, n, events = read_entry(signed.body)
    if events and isinstance(events[0], Snapshot):
        base = None
    table, tables = base, []
    for index, event in enumerate(events):
        if index and isinstance(event, Snapshot | TookOver):
            raise ProtocolError("unexpected", "an event that must come first in its entry")
        tables.append(table := fold(table, event))
    if table is None:
        raise ProtocolError("unexpected", "a log that does not start with a snapshot")
    if table.board.phase == "playing" and table.board.turn is None:
        raise ProtocolError("malformed", "a hand in which it is nobody's turn")
    return Step(term, n, events, tuple(tables), table, signed, base)


def _check_order(last: Step, step: Step) -> None:
    """A term has one host, and only `took_over` begins a new one."""
    if step.events and isinstance(step.events[0], TookOver):
        in_term = step.term > last.term
    else:
        in_term = step.term == last.term and step.table.host == last.table.host
    if step.n != last.n + 1 or step.table.id != last.table.id or not in_term:
        raise ProtocolError("unexpected", "an entry out of order")


def read_steps(last: Step | None, entries: Iterable[Signed]) -> list[Step]:
    cache, steps = StepCache(), []
    for signed in entries:
        steps.append(last := cache.next_step(last, signed))
    return steps


def _size_of(step: Step) -> int:
    return len(step.signed.body) + _ENTRY_OVERHEAD


class Log(Struct, frozen=True, eq=False):
    """A snapshot and the entries since. `term`, `n` and `table` are those of the `last`."""

    steps: tuple[Step, ...]
    size: int
    last: Step
    term: int
    n: int
    table: Table

    @classmethod
    def of(cls, steps: Sequence[Step]) -> "Log":
        return reduce(cls.plus, steps[1:], cls._ending_in(steps[0], (), 0))

    def plus(self, step: Step) -> "Log":
        """A snapshot begins it afresh."""
        return Log.of([step]) if step.is_snapshot else self._ending_in(step, self.steps, self.size)

    @classmethod
    def _ending_in(cls, step: Step, earlier: tuple[Step, ...], size: int) -> "Log":
        size += _size_of(step)
        if size > limits.LOG_BYTES:
            raise ProtocolError("too_big", "a log over the size limit")
        return cls((*earlier, step), size, step, step.term, step.n, step.table)

    @property
    def digest(self) -> bytes:
        """Of the snapshot that it starts from."""
        return sha256(self.steps[0].signed.body).digest()

    @property
    def was_reshuffled(self) -> bool:
        """By a successor, so that the cards no longer follow from the deal."""
        events = (event for step in self.steps for event in step.events)
        return any(isinstance(event, TookOver) and not event.whole for event in events)

    def at(self, term: int, n: int) -> Step | None:
        index = n - self.steps[0].n
        return self.steps[index] if 0 <= index < len(self.steps) and self.steps[index].term == term else None

    def after(self, n: int) -> tuple[Step, ...]:
        return self.steps[max(n + 1 - self.steps[0].n, 0) :]

    def first(self, kind: type[E]) -> E | None:
        return next((event for step in self.steps for event in step.events if isinstance(event, kind)), None)

    def shared_with(self, other: "Log") -> int:
        """How many entries, from the snapshot on, are the same in both."""
        pairs = list(zip(self.steps, other.steps, strict=False))
        return next((index for index, (a, b) in enumerate(pairs) if a.signed != b.signed), len(pairs))

    def cards_moved(self) -> Step:
        """The last entry after which any face-down card lay elsewhere."""
        return next(step for step in reversed(self.steps) if step.moves_cards)
