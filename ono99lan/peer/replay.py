"""A recorded match, told again from its journal and checked again."""

from collections.abc import Iterator
from pathlib import Path

from ono99lan.errors import UserError
from ono99lan.model.seat_view import PLUMBING, Happening, Notice, SeatView, hand_shown
from ono99lan.rules.cards import Card
from ono99lan.store.journal import damaged, journals, read_journal
from ono99lan.table.deal.check import checks
from ono99lan.table.durable import Chapter, Durable, Identity
from ono99lan.table.keys import Keys
from ono99lan.table.log import Step
from ono99lan.wire.error_codes import ProtocolError


def latest_match() -> Path:
    """The latest journal in which a card was dealt."""
    for path in journals():
        if any(memory.log and memory.log.table.board.hand_number for memory in _chapters(path)):
            return path
    raise UserError("No match has been recorded yet. Play one first: ono99lan solo")


def _chapters(path: Path) -> Iterator[Durable]:
    """What was known at the end of each chapter."""
    records = read_journal(path)
    identity = next(records, None)
    if identity is None:
        return
    if not isinstance(identity, Identity):
        raise damaged(path)
    memory = Durable(identity)
    try:
        for record in records:
            if isinstance(record, Chapter) and memory.log:
                yield memory
                memory = Durable(identity)
            memory.recall(record)
    except ProtocolError:
        raise damaged(path) from None
    if memory.log:
        yield memory


def retell(path: Path, verify: bool) -> Iterator[tuple[Happening, SeatView]]:
    last: Step | None = None
    for memory in _chapters(path):
        identity = memory.identity
        key = Keys(identity.secret_key, identity.table, identity.solo).public
        cards: tuple[Card, ...] = ()
        for step in memory.log.steps if memory.log else ():
            if receipt := memory.receipts.get((step.term, step.n)):
                cards = receipt.cards
            told: list[Happening] = []
            if verify and not identity.solo and not step.is_genuine():
                told.append(
                    Notice("mismatch", f"Warning: entry {step.n} was not signed by the host as it stands.")
                )
            if verify:
                told += checks(memory, last.table if last and last.n + 1 == step.n else None, step, key)
            for happening, table in [
                *zip(step.events, step.tables, strict=True),
                *((each, step.table) for each in told),
            ]:
                if not isinstance(happening, PLUMBING):
                    seat = table.seat_of(key)
                    yield happening, SeatView(table, seat, hand_shown(table, seat, cards))
            last = step
    if last is None:
        raise UserError(f"No match is recorded in {path}. Choose another journal.")
