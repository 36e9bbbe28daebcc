"""A recorded match, told again from its journal and checked again."""

from collections.abc import Iterator
from pathlib import Path

from ono99lan.errors import UserError
from ono99lan.model.error_codes import ProtocolError
from ono99lan.model.events import Bookkeeping
from ono99lan.model.notices import Happening, Mismatch, Verdict
from ono99lan.model.seat_view import SeatView, hand_shown
from ono99lan.model.table import Table
from ono99lan.rules.cards import Card
from ono99lan.store.journal import damaged, journals, read_journal
from ono99lan.table.deal.check import verdicts
from ono99lan.table.durable import Durable
from ono99lan.table.keys import Keys
from ono99lan.table.log import Step
from ono99lan.table.records import Chapter, Identity


def latest_match() -> Path:
    """The latest journal in which a card was dealt."""
    for path in journals():
        if any(durable.log and durable.log.table.board.hand_number for durable in _chapters(path)):
            return path
    raise UserError("nothing_recorded")


def _chapters(path: Path) -> Iterator[Durable]:
    """What was known at the end of each chapter."""
    records = read_journal(path)
    identity = next(records, None)
    if identity is None:
        return
    if not isinstance(identity, Identity):
        raise damaged(path)
    durable = Durable(identity)
    try:
        for record in records:
            if isinstance(record, Chapter) and durable.log:
                yield durable
                durable = Durable(identity)
            durable.apply(record)
    except ProtocolError:
        raise damaged(path) from None
    if durable.log:
        yield durable


def _follows(step: Step, last: Step) -> bool:
    """A peer may have missed entries, or gone over to another line, where the same numbers are used."""
    return last.n + 1 == step.n and (last.table.branch == step.table.branch or not step.is_snapshot)


def retell(path: Path, verify: bool) -> Iterator[tuple[Happening, SeatView, Table | None]]:
    last: Step | None = None
    for durable in _chapters(path):
        identity = durable.identity
        key = Keys(identity.secret_key, identity.table, identity.solo).public
        cards: tuple[Card, ...] = ()
        for step in durable.log.steps if durable.log else ():
            if receipt := durable.receipts.get((step.term, step.n)):
                cards = receipt.cards
            found: list[Verdict] = []
            if verify and not identity.solo and not step.is_genuine():
                found.append(Mismatch(step.table.board.hand_number, "signature", {"entry": step.n}))
            if verify:
                found += verdicts(durable, last.table if last and _follows(step, last) else None, step, key)
            for happening, before, table in [*step.changes(), *((each, None, step.table) for each in found)]:
                if not isinstance(happening, Bookkeeping):
                    seat = table.seat_of(key)
                    yield happening, SeatView(table, seat, hand_shown(table, seat, cards)), before
            last = step
    if last is None:
        raise UserError("nothing_recorded_in", path=path)
