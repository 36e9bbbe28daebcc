"""A match as it was played, move by move, and the real choices in it."""

from collections.abc import Iterable
from typing import NamedTuple

from ono99lan.bots.advice import Advice, Comparison, advise, compare, least_mistake
from ono99lan.model.seat_view import SeatView
from ono99lan.model.table import Table
from ono99lan.rules.cards import Card, Move
from ono99lan.rules.hand import Hand
from ono99lan.rules.match import card_points


class Turn(NamedTuple):
    """A move, with the table and its player's `cards` just before it. Those are empty if they are not known.

    `dealt` has every face-down card, if the hand's deck was revealed. A stand-in's move is not `by_person`.
    """

    table: Table
    seat: int
    move: Move
    cards: tuple[Card, ...]
    dealt: Hand | None
    by_person: bool
    is_hinted: bool = False

    @property
    def name(self) -> str:
        return self.table.players[self.seat].name

    @property
    def number(self) -> int:
        return self.table.board.move + 1

    @property
    def view(self) -> SeatView:
        return SeatView(self.table, self.seat, self.cards)

    @property
    def is_a_real_choice(self) -> bool:
        view, rules = self.view.game, self.table.board.rules
        if safe := view.safe_moves():
            return safe != [self.move]
        return rules.match == "score" and len({card_points(rules, each) for each in view.legal_moves()}) > 1


class PlayedMatch(NamedTuple):
    """`table` is the last one, and `ends` has the table at the end of each hand that was seen to end."""

    table: Table
    turns: list[Turn]
    ends: dict[int, Table]
    own_name: str | None
    left: frozenset[int] = frozenset()


class Decision(NamedTuple):
    turn: Turn
    advice: Advice

    @property
    def cost(self) -> float:
        return self.advice.costs[self.turn.move]

    @property
    def is_mistake(self) -> bool:
        return self.cost >= least_mistake(self.turn.table.board.rules)

    @property
    def comparison(self) -> Comparison | None:
        """A mistake is set against the best card, and any other against the nearest mistake."""
        view, move, margin = self.turn.view.game, self.turn.move, self.advice.margin
        if self.is_mistake:
            return compare(view, self.advice.best, move, self.cost)
        return margin and compare(view, move, margin.worse, margin.cost)


def decisions(turns: Iterable[Turn], allows_for_easy_bots: bool = True) -> list[Decision]:
    return [
        Decision(turn, advise(turn.view.game, turn.table.easy_bots if allows_for_easy_bots else ()))
        for turn in turns
        if turn.is_a_real_choice
    ]


class JudgedMatch(NamedTuple):
    """With the `decisions` of everyone whose cards are known."""

    match: PlayedMatch
    decisions: list[Decision]
