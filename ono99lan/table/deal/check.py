"""Every guest's own check of a finished hand: rebuild the deck, and replay the hand through the rules."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeVar

from ono99lan.model.events import Committed, Opened, Revealed, Share, TableEvent, TookOver
from ono99lan.model.notices import Discrepancy, Doubt, Mismatch, Unchecked, Verdict, Verified
from ono99lan.model.table import Table
from ono99lan.rules.board import Board
from ono99lan.rules.events import Dealt, Drew, HandEnded, HandEvent, MatchEnded, Played
from ono99lan.rules.hand import Hand
from ono99lan.rules.match import outcome
from ono99lan.rules.moves import IllegalMove
from ono99lan.table.deal.commitments import DEALER, commitment, committed_digest, deck_seed
from ono99lan.table.durable import Durable
from ono99lan.table.log import Log, Step

E = TypeVar("E")


class _Differs(Exception):
    def __init__(self, discrepancy: Discrepancy, **facts: object) -> None:
        self.discrepancy: Discrepancy = discrepancy
        self.facts = facts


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
    committed, opened, revealed = _first(log, Committed), _first(log, Opened), _first(log, Revealed)
    if any(isinstance(event, TookOver) and not event.whole for step in log.steps for event in step.events):
        return Unchecked(number, "reshuffled")
    if committed is None or opened is None:
        return Unchecked(number, "no_deal")
    if revealed is None:
        return Unchecked(number, "not_revealed")
    try:
        doubt = _check_contributions(log, durable, key, committed, opened, revealed.contribution)
        _replay(log, durable, deck_seed(revealed.contribution, opened.contributions))
    except _Differs as differs:
        return Mismatch(number, differs.discrepancy, differs.facts)
    return Unchecked(number, doubt) if doubt else Verified(number)


def _first(log: Log, kind: type[E]) -> E | None:
    return next((event for step in log.steps for event in step.events if isinstance(event, kind)), None)


def _check_contributions(
    log: Log, durable: Durable, key: bytes, committed: Committed, opened: Opened, dealers: bytes
) -> Doubt | None:
    """Returns the reason, if there is one, why the host might have had a say in the deck."""
    table, deal = log.table, log.steps[0].n
    mine = durable.contribution_to(log)
    if mine and mine.opened_for not in (None, committed_digest(committed)):
        raise _Differs("commitments_changed")
    if commitment(table.id, deal, DEALER, dealers) != committed.dealer:
        raise _Differs("dealer_changed")
    for shares in (committed.commitments, opened.contributions):
        if any(first.seat >= second.seat for first, second in pairwise(shares)):
            raise _Differs("parts_out_of_order")
    commitments = {share.seat: share.value for share in committed.commitments}
    for share in opened.contributions:
        if commitments.pop(share.seat, None) != commitment(table.id, deal, share.seat, share.value):
            raise _Differs("part_changed")
    if commitments:
        return "part_missing"
    if (seat := log.steps[0].table.seat_of(key)) is None:
        return None
    if not mine or Share(seat, mine.value) not in opened.contributions:
        return "own_part_missing"
    return "dealt_twice" if mine.second_try else None


def _replay(log: Log, durable: Durable, seed: bytes) -> None:
    hand = None
    before = log.steps[0].table
    for step in log.steps:
        told = [event for event in step.events if isinstance(event, HandEvent)]
        if told and isinstance(told[0], Dealt) and hand is None:
            hand, expected = Hand.deal(before.board, seed)
            _compare(told, expected, before)
        elif told and hand:
            hand.take_board(before.board)
            _compare(told, _follow(hand, told[0], before), before)
        elif told:
            raise _Differs("played_before_deal")
        receipt = durable.receipts.get((step.term, step.n))
        if receipt and hand:
            due = hand.held[receipt.seat] if receipt.seat < len(hand.held) else []
            if sorted(receipt.cards) != sorted(due):
                raise _Differs("own_cards", told=receipt.cards, due=tuple(due))
        before = step.table


def _follow(hand: Hand, event: TableEvent, table: Table) -> list[HandEvent]:
    if not isinstance(event, Played | Drew):
        return []
    try:
        return hand.play(event.seat, event.move) if isinstance(event, Played) else hand.draw(event.seat)
    except IllegalMove as illegal:
        name = table.players[event.seat].name
        if isinstance(event, Drew):
            raise _Differs("draw_not_allowed", name=name) from None
        if illegal.reason == "not_in_hand":
            raise _Differs("card_not_dealt", name=name, card=event.move) from None
        raise _Differs("card_not_allowed", name=name, card=event.move) from None


def _compare(told: Sequence[HandEvent], expected: Sequence[HandEvent], table: Table) -> None:
    for said, true in zip(told, expected, strict=False):
        if isinstance(said, Played) and isinstance(true, Played) and said.total != true.total:
            name = table.players[said.seat].name
            raise _Differs("total", name=name, card=said.move, told=said.total, due=true.total)
        if isinstance(said, HandEnded) and isinstance(true, HandEnded):
            for player, shown, due in zip(table.players, said.hands, true.hands, strict=False):
                if shown != due:
                    raise _Differs("cards_shown", name=player.name, told=shown or (), due=due or ())
            if said != true:
                raise _Differs("result")
    if list(told) != list(expected):
        raise _Differs("sequel", move=table.board.move + 1)
