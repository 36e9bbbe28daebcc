"""The shuffle that every peer can repeat, as `protocol/v1/deal.md` defines it."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import count

from ono99lan.rules.cards import Card, in_order


def _stream(seed: bytes, number: int) -> Iterator[int]:
    for block in count():
        yield from sha256(seed + number.to_bytes(4, "big") + block.to_bytes(4, "big")).digest()


def shuffled(cards: Iterable[Card], seed: bytes, number: int) -> list[Card]:
    """Shuffle `number` of a hand: 0 for the deal, then one for each reshuffle. The top card is first."""
    pile = in_order(cards)
    stream = _stream(seed, number)
    for last in range(len(pile) - 1, 0, -1):
        choices = last + 1
        # Bytes from the incomplete last round would favour the low positions.
        fair = 256 - 256 % choices
        while (byte := next(stream)) >= fair:
            pass
        other = byte % choices
        pile[last], pile[other] = pile[other], pile[last]
    return pile
