"""Deals a hand again from its seed, and makes each logged move by the rules."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence

from ono99lan.model.events import Opened, Revealed, TableEvent
from ono99lan.model.notices import Discrepancy
from ono99lan.model.table import Table
from ono99lan.rules.events import Dealt, Drew, HandEnded, HandEvent, Played
from ono99lan.rules.hand import Hand
from ono99lan.rules.moves import IllegalMove
from ono99lan.table.deal.commitments import deck_seed
from ono99lan.table.log import Log
from ono99lan.wire.messages import ReceiptBody


class Differs(Exception):
    """The log is not what the deck and the rules give."""

    def __init__(self, discrepancy: Discrepancy, **facts: object) -> None:
        self.discrepancy: Discrepancy = discrepancy
        self.facts = facts


def replay(log: Log, seed: bytes, receipts: Mapping[tuple[int, int], ReceiptBody]) -> Hand | None:
    """The hand at the end of the log, if one was dealt. `receipts` are compared too, by term and entry."""
    *_, hand = _hand_after_each(log, seed, receipts)
    if hand:
        hand.take_board(log.table.board)
    return hand


def revealed_hands(log: Log) -> Sequence[Hand | None]:
    """Every card, after each entry. They are known only for a hand whose deck was revealed at its end."""
    opened, revealed = log.first(Opened), log.first(Revealed)
    if opened and revealed and not log.was_reshuffled:
        seed = deck_seed(revealed.contribution, opened.contributions)
        with contextlib.suppress(Differs):
            return [hand and hand.copy() for hand in _hand_after_each(log, seed, {})]
    return [None] * len(log.steps)


def _hand_after_each(
    log: Log, seed: bytes, receipts: Mapping[tuple[int, int], ReceiptBody]
) -> Iterator[Hand | None]:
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
            raise Differs("played_before_deal")
        receipt = receipts.get((step.term, step.n))
        if receipt and hand:
            due = hand.held[receipt.seat] if receipt.seat < len(hand.held) else []
            if sorted(receipt.cards) != sorted(due):
                raise Differs("own_cards", told=receipt.cards, due=tuple(due))
        before = step.table
        yield hand


def _follow(hand: Hand, event: TableEvent, table: Table) -> list[HandEvent]:
    if not isinstance(event, Played | Drew):
        return []
    try:
        return hand.play(event.seat, event.move) if isinstance(event, Played) else hand.draw(event.seat)
    except IllegalMove as illegal:
        name = table.players[event.seat].name
        if isinstance(event, Drew):
            raise Differs("draw_not_allowed", name=name) from None
        if illegal.reason == "not_in_hand":
            raise Differs("card_not_dealt", name=name, card=event.move) from None
        raise Differs("card_not_allowed", name=name, card=event.move) from None


def _compare(told: Sequence[HandEvent], expected: Sequence[HandEvent], table: Table) -> None:
    for said, true in zip(told, expected, strict=False):
        if isinstance(said, Played) and isinstance(true, Played) and said.total != true.total:
            name = table.players[said.seat].name
            raise Differs("total", name=name, card=said.move, told=said.total, due=true.total)
        if isinstance(said, HandEnded) and isinstance(true, HandEnded):
            for player, shown, due in zip(table.players, said.hands, true.hands, strict=False):
                if shown != due:
                    raise Differs("cards_shown", name=player.name, told=shown or (), due=due or ())
            if said != true:
                raise Differs("result")
    if list(told) != list(expected):
        raise Differs("sequel", move=table.board.move + 1)
