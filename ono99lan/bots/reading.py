"""What the other players' moves give away about the cards that they still hold.

Most people shed their highest number first, so whoever plays a 4 probably holds no 9. That says nothing
about the card drawn afterwards, so each place in a hand has its own odds, oldest card first.
"""

from collections import Counter
from typing import NamedTuple

from ono99lan.bots.habits import habits
from ono99lan.rules.cards import CARDS, HAND_SIZE, Card
from ono99lan.rules.view import View

# The chance that a greedy player passes over a better card. Never 0, so that no history is impossible.
SLIP = 0.02
# How likely a stranger is to play greedily, before any move has been seen.
FIRST_TRUST = 0.9
# A card has seldom been held for longer than this many of its holder's moves.
MEMORY = 10

# How well each card fits the moves made while it was held. Only the ratios matter.
Odds = dict[Card, float]


class Reading(NamedTuple):
    """`places` holds if the player is greedy, and `trust` is the chance of that."""

    trust: float
    places: list[Odds]


def read(view: View, seat: int) -> Reading:
    board = view.board
    plays = [play for play in board.plays if play.seat == seat][-MEMORY:]
    # The cards that this seat could have held before those plays.
    pool = view.unseen() + Counter(play.move for play in plays if play.move != "redraw")
    places = [_unknown()] * HAND_SIZE
    greedy, careless = FIRST_TRUST, 1 - FIRST_TRUST
    for play in plays:
        order = list(habits(board.rules).greedy[play.owed][play.total])
        if play.move == "redraw" or play.move not in order:
            places = [_unknown()] * HAND_SIZE
            continue
        fit = {card: SLIP if card in order[: order.index(play.move)] else 1.0 for card in CARDS}
        # Of two equal cards, either may be the one that was played.
        fit[play.move] = 0.5
        places, chance = _after(play.move, places, fit, pool)
        greedy *= chance
        careless *= pool[play.move] / sum(pool[card] for card in CARDS if card in order)
        pool[play.move] -= 1
    # The host waits for a draw that is still open, so count it as made.
    cards = board.cards[seat] + (board.may_draw == seat)
    return Reading(greedy / (greedy + careless), places[:cards])


def _unknown() -> Odds:
    return dict.fromkeys(CARDS, 1.0)


def _after(played: Card, places: list[Odds], fit: Odds, pool: Counter[Card]) -> tuple[list[Odds], float]:
    """The places after a play and its draw, and how likely a greedy player was to make that play."""
    kept: list[Odds] = []
    sources = []
    chance = 1.0
    for odds in places:
        before = sum(count * odds[card] for card, count in pool.items())
        after = sum(count * odds[card] * fit[card] for card, count in pool.items())
        kept.append({card: odds[card] * fit[card] / after for card in CARDS})
        sources.append(pool[played] * odds[played] / after)
        chance *= after / before
    # Nobody saw which place the card came from. Each place moves up if it was that one or an older one.
    moved = 0.0
    places = []
    for source, older, newer in zip(sources, kept, kept[1:], strict=False):
        moved += source / sum(sources)
        places.append({card: (1 - moved) * older[card] + moved * newer[card] for card in CARDS})
    return [*places, _unknown()], chance * sum(sources)
