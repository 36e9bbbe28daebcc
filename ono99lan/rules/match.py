"""From hand to hand: tokens, scores, who is out and who has won."""

from collections.abc import Sequence

from msgspec.structs import replace

from ono99lan.rules.board import Board
from ono99lan.rules.cards import NUMBERS, Card, Move
from ono99lan.rules.editions import Rules
from ono99lan.rules.events import HandEnded, HandEnding, Standing

LOSER_POINTS = 25
ONO_POINTS = 20
ACTION_POINTS = 15
MISSED_POINTS = 15


def card_points(rules: Rules, card: Move) -> int:
    if card == "-10":
        return rules.minus_ten_points
    return NUMBERS.get(card, ONO_POINTS if card == "ono" else ACTION_POINTS)


def head_start_points(rules: Rules, extra_tokens: int) -> int:
    """What extra tokens are worth in a score match: each is a tenth of the limit."""
    return extra_tokens * max(rules.score_limit // 10, 1)


def opening_standing(rules: Rules, extra_tokens: int = 0) -> Standing:
    if rules.match == "score":
        return Standing(score=-head_start_points(rules, extra_tokens))
    return Standing(tokens=rules.tokens + extra_tokens if rules.match == "tokens" else 0)


def late_standing(board: Board) -> Standing:
    """Level with the last player still in."""
    standings = [board.standings[seat] for seat in board.still_in]
    return Standing(min(each.tokens for each in standings), max(each.score for each in standings))


def settle(board: Board, held: Sequence[Sequence[Card]], ending: HandEnding, loser: int | None) -> HandEnded:
    rules = board.rules
    hands = tuple(
        None if standing.out and not cards else tuple(cards)
        for standing, cards in zip(board.standings, held, strict=True)
    )
    points = [0] * len(hands)
    standings = list(board.standings)
    for seat in board.still_in:
        standing = standings[seat]
        if rules.match == "score":
            points[seat] = sum(card_points(rules, card) for card in held[seat])
            points[seat] += MISSED_POINTS * board.missed[seat] + (LOSER_POINTS if seat == loser else 0)
            score = standing.score + points[seat]
            standings[seat] = replace(standing, score=score, out=score > rules.score_limit)
        elif rules.match == "tokens" and seat == loser:
            standings[seat] = replace(standing, tokens=max(standing.tokens - 1, 0), out=not standing.tokens)
    return HandEnded(ending, loser, hands, tuple(points), tuple(standings))


def outcome(board: Board) -> tuple[int, ...] | None:
    """The winners, once the match is decided."""
    if board.phase != "between":
        return None
    result = board.result
    if result and board.rules.match == "single":
        return tuple(seat for seat in board.still_in if seat != result.loser)
    return leaders(board) if len(board.still_in) < 2 else None


def leaders(board: Board) -> tuple[int, ...]:
    """Who would win if the match stopped now."""
    seats = [seat for seat in board.still_in if seat not in board.newcomers] or board.still_in
    if not seats and board.result:
        seats = [seat for seat, hand in enumerate(board.result.hands) if hand is not None]
    marks = {seat: (board.standings[seat].score, -board.standings[seat].tokens) for seat in seats}
    return tuple(seat for seat in seats if marks[seat] == min(marks.values()))
