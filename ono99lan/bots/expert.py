"""The expert plays by habit, unless trying each move on the same guessed deals shows a better one."""

from itertools import islice
from math import sqrt
from random import Random

from ono99lan.bots.guess import guesses
from ono99lan.bots.habits import CROWDED, habits
from ono99lan.bots.playout import Playouts
from ono99lan.bots.simple import losing_move
from ono99lan.rules.cards import NUMBERS, Move
from ono99lan.rules.view import View

# Below this total the end is too far off for playouts to improve on habit.
THINK_FROM = 72
# Guesses between one look at the results and the next.
ROUND = 32
# The most work for one move.
BUDGET = 48_000
# In standard errors against the habit: when a rival is dropped, preferred at the end, or taken at once.
DROP = 1.5
PREFER = 0.5
CERTAIN = 2.5


class Rival:
    """A move, and what it has saved so far against the habitual one."""

    def __init__(self, move: Move) -> None:
        self.move = move
        self.saved = 0.0
        self.squares = 0.0

    def add(self, saved: float) -> None:
        self.saved += saved
        self.squares += saved * saved

    def lead(self, errors: float) -> float:
        """The saving, less this many standard errors."""
        return self.saved - errors * sqrt(self.squares)


def expert_move(view: View, rng: Random) -> Move:
    if not view.safe_moves():
        return losing_move(view)
    habit, *others = candidates(view)
    if not others or view.board.total < THINK_FROM:
        return habit
    playouts, deals = Playouts(view, rng), guesses(view, rng)
    rivals = [Rival(move) for move in others]
    while playouts.work < BUDGET:
        # Dealing a guess is about half a unit of work a card.
        playouts.work += ROUND * view.unseen().total() // 2
        for guess in islice(deals, ROUND):
            usual = playouts.cost(guess, habit)
            for rival in rivals:
                rival.add(usual - playouts.cost(guess, rival.move))
        rivals = [rival for rival in rivals if rival.lead(-DROP) > 0]
        if not rivals:
            return habit
        if len(rivals) == 1 and rivals[0].lead(CERTAIN) > 0:
            break
    best = max(rivals, key=lambda rival: rival.lead(PREFER))
    return best.move if best.lead(PREFER) > 0 else habit


def candidates(view: View) -> list[Move]:
    """The safe moves that are worth a thought, the habitual one first."""
    board, safe = view.board, view.safe_moves()
    order = habits(board.rules).expert(len(board.still_in))[board.owed][board.total]
    moves = [move for move in order if move in safe]
    if (
        board.total < CROWDED
        and board.owed == 1
        and NUMBERS.get(moves[0], 0) > 0
        and board.rules.match != "score"
    ):
        # While every number fits, a card that only passes the turn is wasted.
        return [move for move in moves if move not in ("0", "hold", "reverse")]
    return moves
