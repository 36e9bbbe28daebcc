"""Rules of thumb: how much a player likes each safe move, whatever else is in the hand."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from ono99lan.rules import moves
from ono99lan.rules.board import discarded
from ono99lan.rules.cards import LIMIT, MOVES, NUMBERS, Move
from ono99lan.rules.editions import Rules

# From here on a 10 no longer fits.
CROWDED = LIMIT - 10

_GREEDY_ORDER: tuple[Move, ...] = ("0", "hold", "reverse", "double", "-10", "redraw")


def greedy_liking(rules: Rules, total: int, move: Move) -> float:
    """The highest number first, and then the special cards in a fixed order."""
    card = moves.plays_as(rules, move, total) if move == "ono" else move
    return -_GREEDY_ORDER.index(card) if card in _GREEDY_ORDER else NUMBERS.get(card, -LIMIT)


def expert_liking(rules: Rules, duel: bool, total: int, owed: int, move: Move) -> float:
    """Greedy, with the exceptions that pay. Above 0 is a card to spend, and below 0 one to keep."""
    if move in ("ono", "redraw"):
        # No card is worse to hold, and the chance to shed it is rare.
        return 11
    scoring = rules.match == "score"
    number = NUMBERS.get(move, 0)
    after = total + number
    if number > 0:
        if owed == 2 and after >= 94:
            # The second card would hardly fit.
            return -6
        if scoring and number <= 3 and (total >= CROWDED or not duel):
            # It is cheap to be caught with, and a special card is dear.
            return -5.5
        if duel and owed == 1 and 86 <= after < CROWDED:
            # The other player could shed a 10 and leave no room at all.
            return max(number - 1.1 * (after - 85), 0.5)
        return number
    if move == "-10":
        if scoring and rules.minus_ten_points < 0:
            return -7
        if owed == 2:
            # It makes room for a big second card, but at a larger table it is better to pass the debt on.
            return 0 if duel or total < 97 else -1.5
        # Below these totals, the room that it makes is likely to come back round.
        return 0 if total <= (92 if duel else 78) else -7
    if owed == 2:
        return {"reverse": -1, "double": -2, "hold": -3, "0": -5}[move]
    if move == "double" and duel and total >= 97:
        # With so little room it would probably be sent straight back.
        return -5
    return {"0": -1, "double": -2, "hold": -3, "reverse": -4}[move]


# The total after a move, the cards owed next, and whether the turn passes.
MoveResult = tuple[int, int, bool]


class Habit(dict[int, dict[Move, MoveResult]]):
    """For each total, the safe moves from best liked to least. A total is worked out when first met."""

    def __init__(self, rules: Rules, owed: int, liking: Callable[[int, Move], float]) -> None:
        self.rules, self.owed, self.liking = rules, owed, liking

    def __missing__(self, total: int) -> dict[Move, MoveResult]:
        safe = [move for move in MOVES if self._is_safe(move, total)]
        safe.sort(key=partial(self.liking, total), reverse=True)
        effects = self[total] = {move: self._effect(move, total) for move in safe}
        return effects

    def _is_safe(self, move: Move, total: int) -> bool:
        held = discarded(move)
        barred = moves.why_barred(self.rules, move, held, total, self.owed)
        return not barred and moves.total_after(self.rules, move, total) < LIMIT

    def _effect(self, move: Move, total: int) -> MoveResult:
        after = moves.total_after(self.rules, move, total)
        if self.owed == 2:
            return (after, 2, True) if moves.deflects(self.rules, move, total) else (after, 1, False)
        return after, 2 if move == "double" else 1, True


class Habits(NamedTuple):
    """Greedy play, and the expert's with two players or more. Each is by the number of cards owed."""

    greedy: dict[int, Habit]
    duel: dict[int, Habit]
    crowd: dict[int, Habit]

    def expert(self, players: int) -> dict[int, Habit]:
        return self.duel if players == 2 else self.crowd


@lru_cache(maxsize=2)
def habits(rules: Rules) -> Habits:
    def expert(duel: bool, owed: int) -> Habit:
        return Habit(rules, owed, lambda total, move: expert_liking(rules, duel, total, owed, move))

    return Habits(
        greedy={owed: Habit(rules, owed, partial(greedy_liking, rules)) for owed in (1, 2)},
        duel={owed: expert(True, owed) for owed in (1, 2)},
        crowd={owed: expert(False, owed) for owed in (1, 2)},
    )
