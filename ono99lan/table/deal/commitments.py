"""A deck that nobody picks: everyone commits to a random contribution before any is opened."""

from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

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


class Deal(NamedTuple):
    """The host's side of one deal. `number` is that of the snapshot which began it.

    It waits for the `awaited` seats to commit, and once it is `published`, for them to open.
    """

    table: bytes
    number: int
    contribution: bytes
    awaited: frozenset[int]
    until: float
    published: bool = False
    commitments: tuple[Share, ...] = ()
    contributions: tuple[Share, ...] = ()

    def with_commitment(self, seat: int, value: bytes) -> "Deal":
        if self.published or seat not in self.awaited:
            return self
        return self._replace(awaited=self.awaited - {seat}, commitments=_with(self.commitments, seat, value))

    def publish(self, until: float) -> tuple["Deal", Committed]:
        own = commitment(self.table, self.number, DEALER, self.contribution)
        awaited = frozenset(share.seat for share in self.commitments)
        return self._replace(published=True, until=until, awaited=awaited), Committed(own, self.commitments)

    def with_contribution(self, seat: int, value: bytes) -> "Deal":
        opens = Share(seat, commitment(self.table, self.number, seat, value))
        if not self.published or seat not in self.awaited or opens not in self.commitments:
            return self
        return self._replace(
            awaited=self.awaited - {seat}, contributions=_with(self.contributions, seat, value)
        )

    def finish(self) -> tuple[Opened, bytes]:
        return Opened(self.contributions), deck_seed(self.contribution, self.contributions)


def _with(shares: tuple[Share, ...], seat: int, value: bytes) -> tuple[Share, ...]:
    return tuple(sorted((*shares, Share(seat, value)), key=lambda share: share.seat))
