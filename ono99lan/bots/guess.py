"""Guesses at where the unseen cards lie."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from ono99lan.bots.reading import SLIP, Odds, read
from ono99lan.rules.cards import MOVES, Card, Move, in_order
from ono99lan.rules.view import View

# How many of each card a seat holds. Every move is a key, in the order of MOVES.
Counts = dict[Move, int]


class Guess(NamedTuple):
    hands: list[Counts]
    pile: list[Card]


def guesses(view: View, rng: Random) -> Iterator[Guess]:
    """Endless deals of the unseen cards, each about as often as the others' plays make it likely."""
    random = rng.random
    unseen = in_order(view.unseen().elements())
    known = [dict.fromkeys(MOVES, 0) for _ in view.board.standings]
    readings = []
    for seat, hand in enumerate(known):
        if seat == view.seat:
            hand.update((card, view.hand.count(card)) for card in view.hand)
        elif view.board.cards[seat]:
            trust, places = read(view, seat)
            readings.append((seat, trust, [_acceptance(odds, unseen) for odds in places]))
    while True:
        hands = [hand.copy() for hand in known]
        pile = unseen.copy()
        for seat, trust, places in readings:
            trusted = random() < trust
            for accept in places[: len(pile)]:
                index = int(random() * len(pile))
                while trusted and random() > accept[pile[index]]:
                    index = int(random() * len(pile))
                hands[seat][pile.pop(index)] += 1
        # Faster than Random.shuffle, which would take most of the expert's time.
        pile.sort(key=lambda _: random())
        yield Guess(hands, pile)


def _acceptance(odds: Odds, unseen: list[Card]) -> Odds:
    """The chance of keeping each card when it is tried for this place. The floor bounds the tries."""
    best = max((odds[card] for card in unseen), default=1.0)
    return {card: max(weight / best, SLIP / 4) for card, weight in odds.items()}
