"""Players that are programs. Each sees only its own seat's view."""

from collections.abc import Callable
from hashlib import sha256
from random import Random
from typing import Literal, get_args

from ono99lan.bots.expert import expert_move
from ono99lan.bots.simple import easy_move, normal_move
from ono99lan.rules.cards import Move
from ono99lan.rules.hand import Hand
from ono99lan.rules.view import View

Level = Literal["easy", "normal", "expert"]
LEVELS: tuple[Level, ...] = get_args(Level)

Bot = Callable[[View, Random], Move]
BOTS: dict[str, Bot] = {"easy": easy_move, "normal": normal_move, "expert": expert_move}


def is_own_bot(name: str) -> bool:
    """Say whether it names a function in a file, and not one of the game's own players."""
    return ":" in name or name.lower().endswith(".py")


def choose(level: str, view: View, rng: Random) -> Move:
    """A legal move for the seat on turn, which must have one. A later release's level plays as `normal`."""
    return BOTS.get(level, normal_move)(view, rng)


def move_seed(hand: Hand) -> int:
    """For a dealer's bot. It is from the deck and the move alone, so a hand repeats whatever its timing."""
    return int.from_bytes(sha256(b"bot %d " % hand.board.move + hand.seed).digest()[:8], "big")
