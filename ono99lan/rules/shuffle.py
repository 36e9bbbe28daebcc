"""The shuffle that every peer can repeat, as `protocol/v1/deal.md` defines it."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import chain, count

from ono99lan.rules.cards import Card, in_order


def _stream(seed: bytes, number: int) -> Iterator[int]:
    prefix = seed + number.to_bytes(4, "big")
    return chain.from_iterable(sha256(prefix + block.to_bytes(4, "big")).digest() for block in count())


def shuffled(cards: Iterable[Card], seed: bytes, number: int) -> list[Card]:
    """Shuffle `number` of a hand: 0 for the deal, then one for each reshuffle. The top card is first."""
    pile = in_order(cards)
    last = len(pile) - 1
    for byte in _stream(seed, number):
        if last < 1:
            break
        choices = last + 1
        # Bytes from the incomplete last round would favour the low positions.
        if byte < 256 - 256 % choices:
            other = byte % choices
            pile[last], pile[other] = pile[other], pile[last]
            last -= 1
    return pile
