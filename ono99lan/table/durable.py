"""What a peer must not forget. It changes in one way alone, live or read from a journal: by `apply`."""

from collections.abc import Iterable
from typing import assert_never

from ono99lan.model.fields import Signed
from ono99lan.rules.cards import Card
from ono99lan.table.log import Log, StepCache
from ono99lan.table.records import Chapter, Contribution, Ended, Identity, Logged, Promise, Record
from ono99lan.wire.frames import typed, unpack
from ono99lan.wire.messages import ReceiptBody, Secret


def read_receipt(receipt: Signed) -> ReceiptBody:
    return typed(unpack(receipt.body), ReceiptBody)


class Durable:
    def __init__(
        self, identity: Identity, records: Iterable[Record] = (), cache: StepCache | None = None
    ) -> None:
        self.identity = identity
        self.cache = cache or StepCache()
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
            self.apply(record)

    @property
    def promised(self) -> int:
        return max(self.promise.term, self.log.term if self.log else 0)

    def contribution_to(self, log: Log) -> Contribution | None:
        mine = self.contribution
        return mine if mine and mine.snapshot == log.digest else None

    def apply(self, record: Record) -> None:
        """Raises ProtocolError for entries or a receipt that make no sense."""
        match record:
            case Logged() | Chapter():
                self._apply_entries(record)
            case Promise():
                self.promise = record
            case Contribution():
                self.contribution = record
            case Ended():
                self.ended = True
            case Identity():
                self.identity = record
            case _:
                assert_never(record)

    def _apply_entries(self, record: Logged | Chapter) -> None:
        body = read_receipt(record.receipt) if record.receipt else None
        if isinstance(record, Chapter):
            log = Log()
            log.extend(record.entries, self.cache)
            self.promise, self.log, self.receipts = record.promise, log, {}
        elif record.entries and self.log:
            first = self.cache.number_of(record.entries[0])
            if first <= self.log.n:
                # Log matching: an election undid those entries, and these take their numbers.
                self.receipts = {at: each for at, each in self.receipts.items() if each.n < first}
                self.log = Log(self.log.steps[: max(first - self.log.steps[0].n, 1)])
            self.log.extend(record.entries, self.cache)
        self.secret = record.secret or self.secret
        if body:
            self.receipt, self.hand = record.receipt, body.cards
            if self.log and self.log.at(body.term, body.n):
                self.receipts[body.term, body.n] = body
