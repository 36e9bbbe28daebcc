"""The players that look no further than their own cards."""

from functools import partial
from random import Random

from ono99lan.rules.cards import LIMIT, NUMBERS, Move
from ono99lan.rules.editions import Rules
from ono99lan.rules.match import card_points
from ono99lan.rules.moves import plays_as
from ono99lan.rules.view import View

# Shares of moves, picked to space the levels out.
EASY_FRIGHT = 0.2
NORMAL_CARE = 0.5
NORMAL_LAPSE = 0.1

_GREEDY_ORDER: tuple[Move, ...] = ("0", "hold", "reverse", "double", "-10", "redraw")


def easy_move(view: View, rng: Random) -> Move:
    """A beginner fears the total, and so wastes small and special cards while the big ones still fit."""
    moves = view.safe_moves() or view.legal_moves()
    return min(moves, key=view.total_after) if rng.random() < EASY_FRIGHT else rng.choice(moves)


def normal_move(view: View, rng: Random) -> Move:
    """Mostly saves the special cards for the end, but is casual about the order, and counts nothing."""
    safe = view.safe_moves()
    if not safe:
        return losing_move(view)
    if "ono" in safe:
        return "ono"
    if rng.random() < NORMAL_LAPSE:
        return rng.choice(safe)
    numbers = [move for move in safe if NUMBERS.get(move, 0) > 0]
    if numbers and rng.random() < NORMAL_CARE:
        return max(numbers, key=view.total_after)
    return rng.choice(numbers or safe)


def greedy_move(view: View, rng: Random) -> Move:
    """The yardstick."""
    liking = partial(greedy_liking, view.board.rules, view.board.total)
    safe = view.safe_moves()
    return max(safe, key=liking) if safe else losing_move(view)


def greedy_liking(rules: Rules, total: int, move: Move) -> int:
    """The highest number first, and then the special cards in a fixed order."""
    card = plays_as(rules, move, total) if move == "ono" else move
    return -_GREEDY_ORDER.index(card) if card in _GREEDY_ORDER else NUMBERS.get(card, -LIMIT)


def random_move(view: View, rng: Random) -> Move:
    return rng.choice(view.safe_moves() or view.legal_moves())


def losing_move(view: View) -> Move:
    """With no safe move left, shed the card that would score the most."""
    legal = view.legal_moves()
    return max((card for card in view.hand if card in legal), key=partial(card_points, view.board.rules))
