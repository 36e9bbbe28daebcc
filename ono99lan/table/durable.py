"""What a peer must not forget. It changes in one way alone, live or read from a journal: by `apply`."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from typing import assert_never

from ono99lan.model import limits
from ono99lan.model.error_codes import ProtocolError
from ono99lan.model.fields import Signed
from ono99lan.rules.cards import Card
from ono99lan.table.log import Log, Step, read_steps
from ono99lan.table.records import Carried, Chapter, Contribution, Ended, Identity, Logged, Promise, Record
from ono99lan.wire.frames import read_entry, read_receipt
from ono99lan.wire.messages import DeckPart, ReceiptBody, Secret


class Durable:
    def __init__(self, identity: Identity, records: Iterable[Record] = ()) -> None:
        self.identity = identity
        self.promise = Promise()
        self.log: Log | None = None
        self.receipt: Signed | None = None
        self.hand: tuple[Card, ...] = ()
        # By term and entry, to be compared with the deck when the hand ends.
        self.receipts: Mapping[tuple[int, int], ReceiptBody] = {}
        self.carried_receipts: Mapping[Signed, ReceiptBody] = {}
        self.secret: Secret | None = None
        self.contribution: Contribution | None = None
        # Older ones are kept: a voter who was away for a while has none but those.
        self.parts: tuple[DeckPart, ...] = ()
        self.carried = Carried()
        self.ended: Ended | None = None
        self.was_set_aside = False
        for record in records:
            self.apply(record)

    @property
    def promised(self) -> int:
        """A promise binds on the branch where it was made, and again if we come back to that."""
        if self.log is None:
            return self.promise.term
        earlier = [each.promised for each in self.promise.visits if each.branch == self.log.table.branch]
        return max(self.promise.term, self.log.term, *earlier)

    @property
    def can_go_on(self) -> bool:
        """Whether there is a match or a series to resume, however it stopped, or an interrupted lobby."""
        if self.log is None:
            return False
        table, has_moved_on = self.log.table, self.ended is not None and not self.ended.closed
        is_series_open = table.is_in_mid_series and not has_moved_on
        return table.in_match or is_series_open or (table.board.phase == "lobby" and not self.ended)

    def followed_on(self, branch: bytes | None) -> int:
        return next((each.followed for each in self.promise.visits if each.branch == branch), 0)

    def contribution_to(self, log: Log) -> Contribution | None:
        mine = self.contribution
        return mine if mine and mine.snapshot == log.digest else None

    def apply(self, record: Record, steps: Sequence[Step] = ()) -> None:
        """`steps` are the record's entries, if they have been folded already.

        Raises ProtocolError for entries or a receipt that make no sense.
        """
        match record:
            case Logged() | Chapter():
                self._apply_entries(record, steps)
            case Promise():
                self.promise = record
            case Contribution():
                self.contribution = record
            case Ended():
                self.ended = record
                self.was_set_aside |= record.set_aside
            case Identity():
                self.identity = record
            case _:
                assert_never(record)

    def _keep_carried(self, receipt: Signed) -> None:
        """Keep two for each seat, since the latest may be for an entry that an election drops."""
        if receipt not in self.carried_receipts:
            body, kept = read_receipt(receipt), self.carried_receipts
            older = [each for each in kept if kept[each].seat == body.seat][:-1]
            self.carried_receipts = {each: kept[each] for each in kept if each not in older} | {receipt: body}

    def _apply_entries(self, record: Logged | Chapter, steps: Sequence[Step]) -> None:
        body = read_receipt(record.receipt) if record.receipt else None
        branch = self.log and self.log.table.branch
        if isinstance(record, Chapter):
            if not record.entries:
                raise ProtocolError("malformed", "a chapter with no snapshot")
            self.log = Log.of(steps or read_steps(None, record.entries))
            self.promise, self.receipts, self.carried_receipts, self.parts = record.promise, {}, {}, ()
        elif record.entries and self.log:
            first = steps[0].n if steps else read_entry(record.entries[0].body)[1]
            if first <= self.log.n:
                # Log matching: an election undid those entries, and these take their numbers.
                self.receipts = {at: each for at, each in self.receipts.items() if each.n < first}
                self.log = Log.of(self.log.steps[: max(first - self.log.steps[0].n, 1)])
            self.log = reduce(Log.plus, steps or read_steps(self.log.last, record.entries), self.log)
        if record.entries:
            self.ended = None
        if self.log and self.log.table.branch != branch:
            # Terms and numbers repeat on another branch, where it could pass for the cards as they lie.
            self.secret = None
        self.secret = record.secret or self.secret
        self.carried = record.carried or self.carried
        if isinstance(record, Logged) and record.part:
            self.parts = (*self.parts, record.part)[-limits.PARTS :]
        for receipt in record.receipts:
            self._keep_carried(receipt)
        if body:
            self.receipt, self.hand = record.receipt, body.cards
            if self.log and self.log.at(body.term, body.n):
                self.receipts = {**self.receipts, (body.term, body.n): body}
