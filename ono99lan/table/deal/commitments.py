"""A deck that nobody picks: everyone commits to a random contribution before any is opened."""

from collections.abc import Iterable
from hashlib import sha256

from ono99lan.model.events import Committed, Opened, Share
from ono99lan.wire.frames import pack

DEALER = 255


def commitment(table: bytes, deal: int, seat: int, contribution: bytes) -> bytes:
    return sha256(
        b"ono99lan/1 commit\0" + table + deal.to_bytes(4, "big") + bytes([seat]) + contribution
    ).digest()


def deck_seed(dealer: bytes, contributions: Iterable[Share]) -> bytes:
    in_order = sorted(contributions, key=lambda share: share.seat)
    return sha256(b"ono99lan/1 seed\0" + dealer + b"".join(share.value for share in in_order)).digest()


def committed_digest(committed: Committed) -> bytes:
    return sha256(pack(committed)).digest()


class Deal:
    """The host's side of one deal. `number` is that of the snapshot which began it."""

    def __init__(
        self, table: bytes, number: int, contribution: bytes, seats: Iterable[int], until: float
    ) -> None:
        self._table = table
        self.number = number
        self.contribution = contribution
        self.awaited = set(seats)
        self.until = until
        self.published = False
        self._commitments: dict[int, bytes] = {}
        self._contributions: dict[int, bytes] = {}

    def commit(self, seat: int, value: bytes) -> None:
        if not self.published and seat in self.awaited:
            self._commitments[seat] = value
            self.awaited.discard(seat)

    def publish(self, until: float) -> Committed:
        self.published, self.until, self.awaited = True, until, set(self._commitments)
        own = commitment(self._table, self.number, DEALER, self.contribution)
        return Committed(own, _shares(self._commitments))

    def open(self, seat: int, value: bytes) -> None:
        if self.published and self._commitments.get(seat) == commitment(
            self._table, self.number, seat, value
        ):
            self._contributions[seat] = value
            self.awaited.discard(seat)

    def finish(self) -> tuple[Opened, bytes]:
        shares = _shares(self._contributions)
        return Opened(shares), deck_seed(self.contribution, shares)


def _shares(by_seat: dict[int, bytes]) -> tuple[Share, ...]:
    return tuple(Share(seat, by_seat[seat]) for seat in sorted(by_seat))
