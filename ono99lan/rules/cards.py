"""The cards, under the names that they have in commands, in files and on the wire."""

from collections.abc import Iterable
from typing import Literal, get_args

Card = Literal[
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "-10", "hold", "reverse", "double", "ono"
]  # fmt: skip
Move = Literal[Card, "redraw"]

CARDS: tuple[Card, ...] = get_args(Card)
MOVES: tuple[Move, ...] = (*CARDS, "redraw")
NUMBERS: dict[Move, int] = {card: int(card) for card in CARDS if card.lstrip("-").isdigit()}

HAND_SIZE = 4
LIMIT = 99

_RANK = {card: rank for rank, card in enumerate(CARDS)}


def in_order(cards: Iterable[Card]) -> list[Card]:
    """The cards in the one order that every shuffle starts from."""
    return sorted(cards, key=_RANK.__getitem__)


# What each seat holds.
AllHands = tuple[tuple[Card, ...], ...]
