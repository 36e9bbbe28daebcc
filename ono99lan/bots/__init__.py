"""Players that are programs. Each sees only its own seat's view."""

from random import Random
from typing import Literal, get_args

from ono99lan.rules.cards import Move
from ono99lan.rules.view import View

Level = Literal["easy", "normal", "expert"]
LEVELS: tuple[Level, ...] = get_args(Level)


def choose(level: Level, view: View, rng: Random) -> Move:
    """A legal move for the seat on turn."""
    safe = view.safe_moves() or view.legal_moves()
    return rng.choice(safe) if level == "easy" else max(safe, key=view.total_after)


def hint(view: View, rng: Random) -> tuple[Move, str]:
    """The expert's move, and a short reason for it."""
    move = choose("expert", view, rng)
    return move, f"it makes {view.total_after(move)}"
