"""A seat's view as the numbers that the expert's network is given, each under a name.

The trainer has a fast copy of this file. A change here needs the same change there, and new weights.
"""

from collections.abc import Collection
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from ono99lan.bots.reading import ByCard, Reading, read, shares
from ono99lan.rules import moves
from ono99lan.rules.board import discarded
from ono99lan.rules.cards import CARDS, HAND_SIZE, LIMIT, NUMBERS, Card, Move
from ono99lan.rules.editions import Rules
from ono99lan.rules.match import card_points
from ono99lan.rules.view import View

# An input that is left out is 0.
Inputs = dict[str, float]

# Cards that never raise the total.
RESCUES: tuple[Card, ...] = ("0", "-10", "hold", "reverse", "double")
# Points are divided by this, to be of a size with the other inputs.
POINTS_UNIT = 50


class Kinds(NamedTuple):
    """Kinds of card for whoever faces a total: 1 for each card of the kind, and else 0."""

    safe: ByCard
    rescue: ByCard
    deflector: ByCard
    number: ByCard
    # Numbers that make 94 or more, and 97 or more.
    tight: ByCard
    tightest: ByCard


@lru_cache(maxsize=128)
def kinds_at(rules: Rules, total: int, owed: int) -> Kinds:
    def kind(cards: Collection[Card]) -> ByCard:
        return tuple(float(card in cards) for card in CARDS)

    safe = moves.safe_cards(rules, total, owed)
    numbers = [card for card in safe if NUMBERS.get(card, 0) > 0]
    return Kinds(
        safe=kind(safe),
        rescue=kind([card for card in safe if card not in numbers]),
        deflector=kind([card for card in safe if owed == 2 and moves.deflects(rules, card, total)]),
        number=kind(numbers),
        tight=kind([card for card in numbers if total + NUMBERS[card] >= LIMIT - 5]),
        tightest=kind([card for card in numbers if total + NUMBERS[card] >= LIMIT - 2]),
    )


def total_band(total: int) -> int:
    """Far from the limit, five totals are much alike."""
    return total if total >= 60 else max(total, -5) // 5 * 5


def pile_band(cards: int) -> int:
    return max(cards, 0) if cards < 16 else min(cards // 4 * 4, 48)


def rule_inputs(rules: Rules) -> Inputs:
    return {
        "always": 1,
        "hold deflects": float(rules.hold_deflects),
        "ono on tens": float(rules.ono_on_tens),
        "manual draw": float(rules.manual_draw),
        "four onos lose": float(rules.variant.four_onos == "lose"),
        "minus ten points": (rules.minus_ten_points + 10) / POINTS_UNIT,
    }


class Position:
    """What the seat on turn knows. The inputs for a move are those of the table and those of the move."""

    def __init__(self, view: View, seat: int) -> None:
        self._view, self._seat = view, seat
        unseen = view.unseen()
        self._unseen = shares(unseen[card] for card in CARDS)
        self._points = [card_points(view.board.rules, card) / POINTS_UNIT for card in CARDS]
        self._readings: dict[int, Reading] = {}

    def table_inputs(self, direction: int) -> Inputs:
        """What is the same after every move that leaves play going in this direction."""
        board = self._view.board
        inputs = rule_inputs(board.rules)
        inputs[f"players {len(board.still_in)}"] = 1
        inputs[f"pile {pile_band(board.draw_pile)}"] = 1
        for card, share in zip(CARDS, self._unseen, strict=True):
            inputs[f"unseen {card}"] = share * HAND_SIZE
        for who, reading in self._neighbours(direction).items():
            expected = reading.expected()
            for card, count in zip(CARDS, expected, strict=True):
                inputs[f"{who} holds {card}"] = count
            inputs[f"{who} points"] = sum(map(mul, expected, self._points))
            inputs[f"{who} greed"] = reading.greed
            inputs[f"{who} missed"] = HAND_SIZE - len(reading.places)
            if reading.last:
                inputs[f"{who} played {reading.last}"] = 1
        return {name: value for name, value in inputs.items() if value}

    def move_inputs(self, move: Move) -> Inputs:
        view, board, rules = self._view, self._view.board, self._view.board.rules
        total, owed = view.total_after(move), moves.owed_after(rules, move, board.total, board.owed)
        again = moves.goes_again(rules, move, board.total, board.owed)
        kinds = kinds_at(rules, total, owed)
        inputs: Inputs = {
            f"played {move}": 1,
            "owes again" if again else f"owes {owed}": 1,
            f"total {total_band(total)}": 1,
            "total": total / LIMIT,
            "crowding": max(total - 80, 0) / 10,
            "ono is safe": kinds.safe[CARDS.index("ono")],
            "draw is safe": sum(map(mul, self._unseen, kinds.safe)),
            **self._kept_inputs(move, total),
        }
        for who, reading in self._neighbours(board.direction_after(move)).items():
            # The later players will face another total, so less is asked about them.
            for name in Kinds._fields if who == "next" else ("safe", "rescue"):
                inputs[f"{who} lacks {name}"] = reading.lacks(getattr(kinds, name))
        return {name: value for name, value in inputs.items() if value}

    def others_points(self) -> float:
        """What the other players' cards would score now, on average."""
        others = [seat for seat in self._view.board.still_in if seat != self._seat]
        held = (read(self._view, seat, self._unseen).expected() for seat in others)
        return sum(sum(map(mul, cards, self._points)) for cards in held) * POINTS_UNIT / len(others)

    def _kept_inputs(self, move: Move, total: int) -> Inputs:
        kept = list(self._view.hand)
        for card in discarded(move):
            kept.remove(card)
        numbers = [NUMBERS[card] for card in kept if NUMBERS.get(card, 0) > 0]
        return {
            **{f"kept {card} x{kept[: place + 1].count(card)}": 1 for place, card in enumerate(kept)},
            f"kept cards {len(kept)}": 1,
            f"kept rescues {sum(card in RESCUES for card in kept)}": 1,
            f"kept fitting {sum(total + number < LIMIT for number in numbers)}": 1,
            f"kept lowest {min(numbers, default=0)}": 1,
            f"kept highest {max(numbers, default=0)}": 1,
            "kept points": sum(self._points[CARDS.index(card)] for card in kept),
        }

    def _neighbours(self, direction: int) -> dict[str, Reading]:
        """Up to three others. Players further off change little."""
        board = self._view.board
        seats = {"next": board.next_in(self._seat, direction)}
        if len(board.still_in) > 2:
            seats["previous"] = board.next_in(self._seat, -direction)
        if len(board.still_in) > 3:
            seats["second"] = board.next_in(seats["next"], direction)
        for seat in set(seats.values()) - self._readings.keys():
            self._readings[seat] = read(self._view, seat, self._unseen)
        return {who: self._readings[seat] for who, seat in seats.items()}
