"""Every guest's own check of a finished hand: rebuild the deck, and replay the hand through the rules."""

from itertools import pairwise

from ono99lan.model.events import Committed, Opened, Revealed, Share
from ono99lan.model.notices import Doubt, Mismatch, Unchecked, Verdict, Verified
from ono99lan.model.table import Table
from ono99lan.rules.board import Board
from ono99lan.rules.events import HandEnded, MatchEnded
from ono99lan.rules.match import outcome
from ono99lan.table.deal.commitments import DEALER, commitment, committed_digest, deck_seed
from ono99lan.table.deal.replay import Differs, replay
from ono99lan.table.durable import Durable
from ono99lan.table.log import Log, Step


def verdicts(durable: Durable, before: Table | None, step: Step, key: bytes) -> list[Verdict]:
    """What there is to say about honesty after one more entry. `before` is the table just before it."""
    found: list[Verdict] = []
    number = step.table.board.hand_number
    if before and step.is_snapshot and _stakes(before.board) != _stakes(step.table.board):
        found.append(Mismatch(number, "standings"))
    for event, table in zip(step.events, step.tables, strict=True):
        if isinstance(event, HandEnded) and durable.log:
            found.append(_check_hand(durable.log, durable, key))
        elif isinstance(event, MatchEnded) and before:
            if before.board.phase == "playing" and not table.board.result:
                found.append(Unchecked(number, "stopped"))
            if not event.early and event.winners != outcome(before.board):
                found.append(Mismatch(number, "winner"))
    return found


def _stakes(board: Board) -> object:
    """What a snapshot has to leave as it was."""
    return board.standings, board.rules, board.leader, board.phase


def _check_hand(log: Log, durable: Durable, key: bytes) -> Verdict:
    number = log.table.board.hand_number
    committed, opened, revealed = log.first(Committed), log.first(Opened), log.first(Revealed)
    if log.was_reshuffled:
        return Unchecked(number, "reshuffled")
    if committed is None or opened is None:
        return Unchecked(number, "no_deal")
    if revealed is None:
        return Unchecked(number, "not_revealed")
    try:
        doubt = _check_contributions(log, durable, key, committed, opened, revealed.contribution)
        replay(log, deck_seed(revealed.contribution, opened.contributions), durable.receipts)
    except Differs as differs:
        return Mismatch(number, differs.discrepancy, differs.facts)
    return Unchecked(number, doubt) if doubt else Verified(number)


def _check_contributions(
    log: Log, durable: Durable, key: bytes, committed: Committed, opened: Opened, dealers: bytes
) -> Doubt | None:
    """Returns the reason, if there is one, why the host might have had a say in the deck."""
    table, deal = log.table, log.steps[0].n
    mine = durable.contribution_to(log)
    if mine and mine.opened_for not in (None, committed_digest(committed)):
        raise Differs("commitments_changed")
    if commitment(table.id, deal, DEALER, dealers) != committed.dealer:
        raise Differs("dealer_changed")
    for shares in (committed.commitments, opened.contributions):
        if any(first.seat >= second.seat for first, second in pairwise(shares)):
            raise Differs("parts_out_of_order")
    commitments = {share.seat: share.value for share in committed.commitments}
    for share in opened.contributions:
        if commitments.pop(share.seat, None) != commitment(table.id, deal, share.seat, share.value):
            raise Differs("part_changed")
    if commitments:
        return "part_missing"
    if (seat := log.steps[0].table.seat_of(key)) is None:
        return None
    if not mine or Share(seat, mine.value) not in opened.contributions:
        return "own_part_missing"
    return "dealt_twice" if mine.second_try else None
