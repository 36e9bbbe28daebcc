"""A host's lease: its proof that nobody else can have been elected, and of how far the voters have its log.

A voter that answers a ping stays loyal for longer than the lease lasts, and a successor needs more than half
of the voters. So while half of them have answered lately, there is no successor.
"""

from collections.abc import Collection, Mapping

from ono99lan.model import limits
from ono99lan.model.events import VoterAdded, VoterDropped
from ono99lan.model.table import Table
from ono99lan.table.context import Context
from ono99lan.wire import messages as m

_PING_MEMORY_SECONDS = 5
_MOST_PINGS = 256


class Lease:
    def __init__(self, context: Context, unsafe_entry: int) -> None:
        self._context = context
        self._token = 0
        self._pinged_at: Mapping[int, float] = {}
        self._answered: Mapping[bytes, float] = {}
        self._has: Mapping[bytes, int] = {}
        # The entries of the latest moves by people.
        self._moves: tuple[int, ...] = ()
        # Joint consensus: until this entry is safe, the voters of before the last change count as well.
        self._unsafe_entry: int | None = unsafe_entry

    def ping(self) -> m.Ping:
        now = self._context.now
        self._token += 1
        self._pinged_at = {
            token: at
            for token, at in self._pinged_at.items()
            if now - at < _PING_MEMORY_SECONDS and self._token - token < _MOST_PINGS
        } | {self._token: now}
        return m.Ping(self._token)

    def answered(self, key: bytes, pong: m.Pong) -> None:
        # The lease runs from the ping, not the pong: the voter's loyalty began at some time between them.
        if (at := self._pinged_at.get(pong.token)) is not None and self._context.table.knows(key):
            self._answered = {**self._answered, key: max(at, self._answered.get(key, at))}
            self._has = {**self._has, key: pong.n}

    def note_move(self, n: int) -> None:
        self._moves = (*self._moves, n)[-limits.UNSAFE_MOVES :]

    def note_has_moves(self, key: bytes) -> None:
        """A guest whose own move is not stale has all before it, which saves asking."""
        if self._moves and self._has.get(key, 0) < self._moves[-1]:
            self._has = {**self._has, key: self._moves[-1]}

    def has_room_for_a_move(self) -> bool:
        """Whether an election could drop no more than UNSAFE_MOVES, even after one more."""
        return len(self._moves) < limits.UNSAFE_MOVES or self.is_safe(self._moves[0])

    def voters_changed(self) -> None:
        self._unsafe_entry = self._context.log.n

    def settle(self) -> bool:
        """End the joint consensus if the last change is safe, and say whether it has ended."""
        if self._unsafe_entry is not None and self.is_safe(self._unsafe_entry):
            self._unsafe_entry = None
        return self._unsafe_entry is None

    def is_safe(self, n: int) -> bool:
        """Whether entry `n` is committed: any successor is bound to have it."""
        return self.are_enough([key for key, has in self._has.items() if has >= n])

    def holds(self) -> bool:
        since = self._context.now - limits.LEASE_SECONDS
        return self.are_enough([key for key, at in self._answered.items() if at > since])

    def are_enough(self, keys: Collection[bytes]) -> bool:
        """Whether these and the host are enough for a lease, or to make an entry safe."""
        table, present = self._context.table, {self._context.key, *keys}
        if 2 * len(present.intersection(table.voters)) < len(table.voters):
            return False
        former = table.former_voters
        return self._unsafe_entry is None or 2 * len(present.intersection(former)) >= len(former)


def next_voter_change(table: Table, listening: Collection[bytes]) -> VoterAdded | VoterDropped | None:
    """One step toward the voters being the host, and the players who listen."""
    people = [each.key for each in table.players if each.key and each.status != "left"]
    # A laptop whose player sits a match out may be the only one left to take over.
    people += [each.key for each in table.queue or () if each.key and table.contact_of(each.key)]
    for key in table.voters:
        if key != table.host and key not in people:
            return VoterDropped(key, resigned=False)
    return next((VoterAdded(key) for key in people if key not in table.voters and key in listening), None)
