"""What another player's moves give away about the cards that they still hold.

Most people shed their highest number first, so whoever plays a 4 probably holds no 9. That says nothing
about the card drawn afterwards, so each place in a hand has its own odds, oldest card first.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import log, prod, tanh
from operator import mul
from typing import NamedTuple

from ono99lan.bots.simple import greedy_liking
from ono99lan.rules.cards import CARDS, HAND_SIZE, Move
from ono99lan.rules.editions import EDITIONS, EditionName, Rules
from ono99lan.rules.moves import safe_cards
from ono99lan.rules.view import View

# The chance that a greedy player passes over a better card. Never 0, so that no history is impossible.
SLIP = 0.02
# Evidence of greedy play, as a log of odds, that is about as telling as any more would be.
AMPLE_EVIDENCE = 5

# A number for each of CARDS, in their order.
ByCard = tuple[float, ...]


class Reading(NamedTuple):
    """`places` holds if the player is greedy. `greed` is from -1, surely not, to 1, surely so."""

    greed: float
    places: list[ByCard]
    last: Move | None

    def expected(self) -> ByCard:
        """How many of each card the player holds on average."""
        return tuple(map(sum, zip(*self.places, strict=True))) or (0.0,) * len(CARDS)

    def lacks(self, kind: ByCard) -> float:
        """The chance of holding no card of a kind, which is 1 for each of its cards and else 0."""
        return prod(1 - sum(map(mul, place, kind)) for place in self.places)


def read(view: View, seat: int, unseen: ByCard) -> Reading:
    board = view.board
    fresh = deck_shares(board.rules.edition)
    places, evidence, last = [fresh] * HAND_SIZE, 0.0, None
    for play in board.plays:
        if play.seat != seat:
            continue
        last = play.move
        fit, careless = fit_of(board.rules, play.move, play.total, play.owed)
        if careless:
            kept, chance = _after(CARDS.index(play.move), places, fit)
            places, evidence = [*kept, fresh], evidence + log(chance / careless)
        else:
            places = [fresh] * HAND_SIZE
    # The odds above are for a whole deck. Cards that have been seen since can be in no hand.
    left = [count / share if share else 0.0 for count, share in zip(unseen, fresh, strict=True)]
    # The host waits for a draw that is still open, so count it as made.
    cards = board.cards[seat] + (board.may_draw == seat)
    places = [shares(map(mul, place, left)) for place in places[:cards]]
    return Reading(tanh(evidence / AMPLE_EVIDENCE), places, last)


def shares(amounts: Iterable[float]) -> ByCard:
    each = tuple(amounts)
    whole = sum(each) or 1
    return tuple([amount / whole for amount in each])


@lru_cache
def deck_shares(edition: EditionName) -> ByCard:
    return shares(map(EDITIONS[edition].deck.count, CARDS))


@lru_cache(maxsize=512)
def fit_of(rules: Rules, move: Move, total: int, owed: int) -> tuple[ByCard, float]:
    """How well holding each card fits this move by a greedy player, and the move's chance by a careless one.

    That chance is 0 for a move that tells nothing, such as a redraw.
    """
    safe = safe_cards(rules, total, owed)
    if move not in safe:
        return (1.0,) * len(CARDS), 0.0
    liking = greedy_liking(rules, total, move)
    fit = {
        card: SLIP if card in safe and greedy_liking(rules, total, card) > liking else 1.0 for card in CARDS
    }
    # Of two equal cards, either may be the one that was played.
    fit[move] = 0.5
    deck = rules.variant.deck
    return tuple(fit.values()), deck.count(move) / sum(map(deck.count, safe))


def _after(played: int, places: list[ByCard], fit: ByCard) -> tuple[list[ByCard], float]:
    """The places that are left after a play, and how likely a greedy player was to make that play."""
    fitted = [tuple(map(mul, place, fit)) for place in places]
    fits = [sum(place) for place in fitted]
    sources = [place[played] / whole for place, whole in zip(places, fits, strict=True)]
    # Nobody saw which place the card came from. Each place moves up if it was that one or an older one.
    kept, moved = [], 0.0
    for place, source in enumerate(shares(sources)[:-1]):
        moved += source
        stays, comes = (1 - moved) / fits[place], moved / fits[place + 1]
        pairs = zip(fitted[place], fitted[place + 1], strict=True)
        kept.append(tuple([stays * older + comes * newer for older, newer in pairs]))
    return kept, prod(fits) * sum(sources)
