"""The peers that have sat down at a host, to play or to watch."""

from collections.abc import Iterator, KeysView, Mapping
from dataclasses import dataclass

from ono99lan.model.table import Table
from ono99lan.table.links.link import Link
from ono99lan.wire import messages as m
from ono99lan.wire.frames import frame


@dataclass(frozen=True, eq=False)
class Attendee:
    """One sitting of one peer. The same peer is another attendee when it sits again."""

    link: Link
    sit: m.Sit
    sat_at: float


class Attendees:
    """`with_log` are those who have read their welcome, and `changes` counts arrivals and departures."""

    def __init__(self) -> None:
        self._by_key: Mapping[bytes, Attendee] = {}
        self.with_log: frozenset[Attendee] = frozenset()
        self._with_arrivals: frozenset[Attendee] = frozenset()
        self.changes = 0

    def _replace(self, by_key: Mapping[bytes, Attendee]) -> None:
        self._by_key, self.changes = by_key, self.changes + 1
        self.with_log = self.with_log.intersection(by_key.values())
        self._with_arrivals = self._with_arrivals.intersection(by_key.values())

    def note_pong(self, attendee: Attendee, pong: m.Pong) -> None:
        if pong.n and attendee not in self.with_log:
            self.with_log |= {attendee}

    def note_entrance(self, attendee: Attendee, arriving: bool) -> None:
        self._with_arrivals = (
            self._with_arrivals | {attendee} if arriving else self._with_arrivals - {attendee}
        )

    def is_anyone_arriving(self, table: Table) -> bool:
        """Say whether somebody is at the entrance of a laptop that belongs to the table."""
        return any(table.knows(each.link.key) for each in self._with_arrivals)

    def __iter__(self) -> Iterator[Attendee]:
        return iter(self._by_key.values())

    @property
    def present(self) -> KeysView[bytes]:
        return self._by_key.keys()

    def remote(self) -> list[Attendee]:
        """Those who are not on this laptop."""
        return [each for each in self if each.link.address]

    def get(self, key: bytes | None) -> Attendee | None:
        return self._by_key.get(key or b"")

    def add(self, attendee: Attendee) -> None:
        self._replace({**self._by_key, attendee.link.key: attendee})

    def remove(self, key: bytes) -> Attendee | None:
        removed = self._by_key.get(key)
        self._replace({other: each for other, each in self._by_key.items() if other != key})
        return removed

    def forget_closed(self) -> None:
        self._replace({key: each for key, each in self._by_key.items() if each.link.open})

    def tell_all(self, message: m.Message) -> None:
        framed = frame(message)
        for attendee in self:
            attendee.link.send(message, framed)
