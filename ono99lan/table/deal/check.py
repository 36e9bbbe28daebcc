"""Every guest's own check of a finished hand: rebuild the deck, and replay the hand through the rules."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeVar

from ono99lan.model.events import Committed, Opened, Revealed, Share, Table, TableEvent, TookOver
from ono99lan.model.seat_view import Notice
from ono99lan.rules.events import Dealt, Drew, HandEnded, HandEvent, MatchEnded, Played
from ono99lan.rules.hand import Hand
from ono99lan.rules.match import outcome
from ono99lan.rules.moves import IllegalMove
from ono99lan.table.deal.commitments import DEALER, commitment, committed_digest, deck_seed
from ono99lan.table.durable import Durable
from ono99lan.table.log import Log, Step

E = TypeVar("E")


class _Mismatch(Exception):
    pass


def checks(memory: Durable, before: Table | None, step: Step, key: bytes) -> list[Notice]:
    """What there is to say about honesty after one more entry. `before` is the table just before it."""
    notices = []
    if before and step.is_snapshot:
        was, now = before.board, step.table.board
        if (was.standings, was.rules, was.leader, was.phase) != (
            now.standings,
            now.rules,
            now.leader,
            now.phase,
        ):
            notices.append(_warning("the host changed the standings or the rules between two hands"))
    for event, table in zip(step.events, step.tables, strict=True):
        if isinstance(event, HandEnded) and memory.log:
            notices.append(check_hand(memory.log, memory, key))
        elif isinstance(event, MatchEnded) and before:
            if before.board.phase == "playing" and not table.board.result:
                notices.append(unchecked(table, "the host stopped it before its end"))
            if not event.early and event.winners != outcome(before.board):
                notices.append(_warning("the winner that the host named is not the one that the hands gave"))
    return notices


def unchecked(table: Table, why: str) -> Notice:
    return Notice("unchecked", f"Hand {table.board.hand_number} is unchecked: {why}.")


def _warning(what: str) -> Notice:
    return Notice("mismatch", f"Warning: {what}. The host's game is broken, or is cheating.")


def check_hand(log: Log, memory: Durable, key: bytes) -> Notice:
    table = log.table
    committed, opened, revealed = _first(log, Committed), _first(log, Opened), _first(log, Revealed)
    if any(isinstance(event, TookOver) and not event.whole for step in log.steps for event in step.events):
        return unchecked(table, "the unseen cards were shuffled anew when the host changed")
    if committed is None or opened is None:
        return unchecked(table, "its deal is not on record")
    if revealed is None:
        return unchecked(table, "the host did not reveal its part of the shuffle")
    try:
        doubt = _check_contributions(log, memory, key, committed, opened, revealed.contribution)
        _replay(log, memory, deck_seed(revealed.contribution, opened.contributions))
    except _Mismatch as mismatch:
        return _warning(f"in hand {table.board.hand_number}, {mismatch}")
    if doubt:
        return unchecked(table, doubt)
    return Notice("verified", f"Hand {table.board.hand_number} verified: a fair deal, played by the rules.")


def _first(log: Log, kind: type[E]) -> E | None:
    return next((event for step in log.steps for event in step.events if isinstance(event, kind)), None)


def _check_contributions(
    log: Log, memory: Durable, key: bytes, committed: Committed, opened: Opened, dealers: bytes
) -> str | None:
    """Returns the reason, if there is one, why the host might have had a say in the deck."""
    table, deal = log.table, log.steps[0].n
    mine = memory.contribution_to(log)
    if mine and mine.opened_for not in (None, committed_digest(committed)):
        raise _Mismatch("the host changed the commitments after it had seen your part of the shuffle")
    if commitment(table.id, deal, DEALER, dealers) != committed.dealer:
        raise _Mismatch("the host changed its part of the shuffle after committing to it")
    for shares in (committed.commitments, opened.contributions):
        if any(first.seat >= second.seat for first, second in pairwise(shares)):
            raise _Mismatch("the host listed the parts of the shuffle twice, or out of order")
    commitments = {share.seat: share.value for share in committed.commitments}
    for share in opened.contributions:
        if commitments.pop(share.seat, None) != commitment(table.id, deal, share.seat, share.value):
            raise _Mismatch("a contribution in the shuffle is not the one that was committed to")
    if commitments:
        return "somebody's part of the shuffle never arrived"
    if (seat := log.steps[0].table.seat_of(key)) is None:
        return None
    if not mine or Share(seat, mine.value) not in opened.contributions:
        return "your part of the shuffle was not in it"
    return "the host began its deal twice" if mine.second_try else None


def _replay(log: Log, memory: Durable, seed: bytes) -> None:
    hand = None
    before = log.steps[0].table
    for step in log.steps:
        told = [event for event in step.events if isinstance(event, HandEvent)]
        if told and isinstance(told[0], Dealt) and hand is None:
            hand, expected = Hand.deal(before.board, seed)
            _compare(told, expected, before)
        elif told and hand:
            # Tokens that the host gave in the open are no part of the hand, but show in its result.
            hand.board = before.board
            _compare(told, _follow(hand, told[0], before), before)
        elif told:
            raise _Mismatch("cards were played before the deal")
        receipt = memory.receipts.get((step.term, step.n))
        if receipt and hand:
            due = hand.held[receipt.seat] if receipt.seat < len(hand.held) else []
            if sorted(receipt.cards) != sorted(due):
                raise _Mismatch(f"you were given {_list(receipt.cards)}, but the deck gives you {_list(due)}")
        before = step.table


def _follow(hand: Hand, event: TableEvent, table: Table) -> list[HandEvent]:
    if not isinstance(event, Played | Drew):
        return []
    try:
        return hand.play(event.seat, event.move) if isinstance(event, Played) else hand.draw(event.seat)
    except IllegalMove as illegal:
        what = f"played {event.move}" if isinstance(event, Played) else "drew"
        why = (
            "the deck never gave them it" if illegal.reason == "not_in_hand" else "the rules do not allow it"
        )
        raise _Mismatch(f"{table.players[event.seat].name} {what}, but {why}") from None


def _compare(told: Sequence[HandEvent], expected: Sequence[HandEvent], table: Table) -> None:
    for said, true in zip(told, expected, strict=False):
        if isinstance(said, Played) and isinstance(true, Played) and said.total != true.total:
            name = table.players[said.seat].name
            raise _Mismatch(f"{name}'s {said.move} made {true.total}, but the host said {said.total}")
        if isinstance(said, HandEnded) and isinstance(true, HandEnded):
            for player, shown, due in zip(table.players, said.hands, true.hands, strict=False):
                if shown != due:
                    raise _Mismatch(f"{player.name} held {_list(shown)}, but the deck gives {_list(due)}")
            if said != true:
                raise _Mismatch("the loser, the tokens or the points are not what the rules give")
    if list(told) != list(expected):
        raise _Mismatch(f"what followed move {table.board.move + 1} is not what the rules give")


def _list(cards: Sequence[str] | None) -> str:
    return ", ".join(cards or ()) or "nothing"
