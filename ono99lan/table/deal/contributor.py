"""A guest's part in a deal: it commits to a random value, and opens it once everyone else is bound too."""

from msgspec.structs import replace

from ono99lan.model.events import Committed, Share
from ono99lan.table.context import Context
from ono99lan.table.deal.commitments import commitment, committed_digest
from ono99lan.table.links.link import Link
from ono99lan.table.records import Contribution
from ono99lan.wire import messages as m


def contribute(context: Context, link: Link, deal: int) -> None:
    table, last = context.table, context.durable.contribution
    seat = table.seat_of(context.key)
    if seat is None or deal != context.log.steps[0].n or table.dealing:
        return
    hand = (table.match_number, table.board.hand_number)
    # A host that has seen our contribution and asks again for the same hand may not have liked the deck.
    second_try = last is not None and last.hand == hand and (last.second_try or last.opened_for is not None)
    value = context.rng.randbytes(32)
    context.record(Contribution(context.log.digest, hand, value, second_try))
    link.send(m.Commit(deal, commitment(table.id, deal, seat, value)))


def open_contribution(context: Context, link: Link, committed: Committed) -> None:
    mine, deal = context.durable.contribution_to(context.log), context.log.steps[0].n
    seat = context.table.seat_of(context.key)
    if seat is None or mine is None:
        return
    listed = Share(seat, commitment(context.table.id, deal, seat, mine.value)) in committed.commitments
    # Opened against one set of commitments only, or the host could change its own after seeing ours.
    if listed and mine.opened_for in (None, committed_digest(committed)):
        context.record(replace(mine, opened_for=committed_digest(committed)))
        link.send(m.Open(deal, mine.value))
