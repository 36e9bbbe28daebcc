"""What each move costs beside the expert's, for hints and the review.

Only differences are shown. They hold against most opponents, and the chances themselves do not.
"""

from collections.abc import Collection

from msgspec import Struct

from ono99lan.bots.expert import risks
from ono99lan.bots.inputs import Position
from ono99lan.bots.reasons import Reason, reason
from ono99lan.bots.simple import losing_move
from ono99lan.rules.cards import Move
from ono99lan.rules.editions import Rules
from ono99lan.rules.match import LOSER_POINTS, card_points
from ono99lan.rules.view import View

# Among easy bots alone, the odds of losing a hand are this share of what the network expects.
ODDS_AMONG_EASY_BOTS = 0.3


class Comparison(Struct, frozen=True):
    """`cost` is in percentage points of the chance of losing the hand, or under `score` in points."""

    better: Move
    worse: Move
    cost: float
    reason: Reason


class Advice(Struct, frozen=True):
    """`as_good` tie with the `best`. `margin` is over the nearest safe move that is clearly worse."""

    best: Move
    risk: float
    costs: dict[Move, float]
    as_good: tuple[Move, ...]
    margin: Comparison | None


def least_mistake(rules: Rules) -> float:
    """A cost below this is within the network's own error, and is called a tie."""
    return 1 if rules.match == "score" else 2


def advise(view: View, easy_bots: Collection[int] = ()) -> Advice:
    """Advise the seat on turn. Every legal move has a cost, and `risk` is the best one's, as in `risks`.

    `easy_bots` are seats. One of them is likely to lose first whatever is played, so every risk is less.
    """
    safe, others = risks(view), [seat for seat in view.board.still_in if seat != view.seat]
    if view.board.rules.match != "score" and (easy := sum(seat in easy_bots for seat in others)):
        odds = ODDS_AMONG_EASY_BOTS ** (easy / len(others))
        safe = {move: 100 * odds * each / (odds * each + 100 - each) for move, each in safe.items()}
    losing = {move: _risk_of_losing_with(view, move) for move in view.legal_moves() if move not in safe}
    best = min(safe, key=safe.__getitem__) if safe else losing_move(view)
    risk = safe | losing
    costs = {move: round(max(risk[move] - risk[best], 0), 1) for move in risk}
    rest = sorted((move for move in safe or losing if move != best), key=costs.__getitem__)
    as_good = tuple(move for move in rest if costs[move] < least_mistake(view.board.rules))
    worse = [move for move in rest if move not in as_good]
    margin = compare(view, best, worse[0], costs[worse[0]]) if worse else None
    return Advice(best, risk[best], costs, as_good, margin)


def compare(view: View, better: Move, worse: Move, cost: float) -> Comparison:
    return Comparison(better, worse, cost, reason(view, better, worse))


def _risk_of_losing_with(view: View, move: Move) -> float:
    rules = view.board.rules
    if rules.match != "score":
        return 100
    kept = sum(card_points(rules, card) for card in view.hand) - card_points(rules, move)
    return kept + LOSER_POINTS - Position(view, view.seat or 0).others_points()
