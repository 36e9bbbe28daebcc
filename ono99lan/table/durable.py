"""What a peer must not forget, and the records that its journal keeps it in."""

from collections.abc import Iterable

from msgspec import Struct

from ono99lan.model.fields import Bytes32, Id, Signed
from ono99lan.rules.cards import Card
from ono99lan.table.log import Log, next_step
from ono99lan.wire.frames import read_entry, typed, unpack
from ono99lan.wire.messages import ReceiptBody, Secret


class _Record(Struct, frozen=True, tag_field="kind", omit_defaults=True):
    pass


class Identity(_Record, frozen=True, tag="identity"):
    table: Id
    secret_key: Bytes32
    name: str
    code: str | None = None
    watch: bool = False
    headless: bool = False
    solo: bool = False
    port: int = 0
    start_at: int | None = None


class Promise(_Record, frozen=True, tag="promise"):
    """No host of a term before this one will be followed. Whoever has `left` does not vote."""

    term: int = 0
    left: bool = False


class Contribution(_Record, frozen=True, tag="contribution"):
    """This peer's part in a deal. `opened_for` is a digest of the commitments that it was opened against."""

    snapshot: Bytes32  # a digest of the entry that began the deal, whose number another branch may share
    hand: tuple[int, int]  # the match's number, and the hands played in it
    value: Bytes32
    second_try: bool = False
    opened_for: Bytes32 | None = None


class Logged(_Record, frozen=True, tag="logged"):
    """Entries that replace any of the same number or later."""

    entries: tuple[Signed, ...] = ()
    receipt: Signed | None = None
    secret: Secret | None = None


class Chapter(_Record, frozen=True, tag="chapter"):
    """Entries from a snapshot on. Nothing before it is needed to go on playing."""

    match_number: int
    promise: Promise
    entries: tuple[Signed, ...]
    receipt: Signed | None = None
    secret: Secret | None = None


class Ended(_Record, frozen=True, tag="ended"):
    """There is no going back to this journal's table through it."""


Record = Identity | Promise | Contribution | Logged | Chapter | Ended


def read_receipt(receipt: Signed) -> ReceiptBody:
    return typed(unpack(receipt.body), ReceiptBody)


class Durable:
    def __init__(self, identity: Identity, records: Iterable[Record] = ()) -> None:
        self.identity = identity
        self.promise = Promise()
        self.log: Log | None = None
        self.receipt: Signed | None = None
        self.hand: tuple[Card, ...] = ()
        # By term and entry, to be compared with the deck when the hand ends.
        self.receipts: dict[tuple[int, int], ReceiptBody] = {}
        self.secret: Secret | None = None
        self.contribution: Contribution | None = None
        self.ended = False
        for record in records:
            self.recall(record)

    @property
    def promised(self) -> int:
        return max(self.promise.term, self.log.term if self.log else 0)

    def contribution_to(self, log: Log) -> Contribution | None:
        mine = self.contribution
        return mine if mine and mine.snapshot == log.digest else None

    def forget_receipts(self, from_n: int) -> None:
        """Those entries were undone, and others will have their numbers."""
        self.receipts = {at: body for at, body in self.receipts.items() if body.n < from_n}

    def keep_receipt(self, receipt: Signed) -> None:
        body = read_receipt(receipt)
        self.receipt, self.hand = receipt, body.cards
        if self.log and self.log.at(body.term, body.n):
            self.receipts[body.term, body.n] = body

    def recall(self, record: Record) -> None:
        match record:
            case Promise():
                self.promise = record
            case Contribution():
                self.contribution = record
            case Ended():
                self.ended = True
            case Chapter():
                self.promise, self.log, self.receipts = record.promise, Log.read(record.entries), {}
            case Logged(entries) if entries and self.log:
                first = read_entry(entries[0].body)[1]
                if first <= self.log.n:
                    self.forget_receipts(first)
                    self.log = Log(self.log.steps[: max(first - self.log.steps[0].n, 1)])
                for signed in entries:
                    self.log.add(next_step(self.log.last, signed))
        if isinstance(record, Chapter | Logged):
            self.secret = record.secret or self.secret
            if record.receipt:
                self.keep_receipt(record.receipt)
