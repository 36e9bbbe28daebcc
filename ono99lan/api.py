"""The rules for programmers: what a bot sees, and a hand to step through. See docs/own-bots.md.

This module is kept working from release to release. The rest of the package may change freely.
"""

from collections import Counter
from random import Random
from typing import Any, Literal, NamedTuple

from ono99lan.bots.arena import PLAYERS, opening_board
from ono99lan.errors import UserError
from ono99lan.rules import hand as dealt
from ono99lan.rules import view as seen
from ono99lan.rules.cards import LIMIT, Card, Move
from ono99lan.rules.editions import EditionName, Format, Rules, make_rules

__all__ = ["Card", "Hand", "Move", "Play", "Rules", "View", "built_in"]


class Play(NamedTuple):
    """A move that has been made in this hand, and the total before it."""

    seat: int
    card: Move
    total: int


class View:
    """All that the player on turn knows. Seats count from 0, and tuples by seat are in that order."""

    def __init__(self, view: seen.View) -> None:
        board = view.board
        self._view = view
        self.seat: int = view.seat or 0
        self.hand: tuple[Card, ...] = view.hand
        self.legal: tuple[Move, ...] = tuple(view.legal_moves())
        self.safe: tuple[Move, ...] = tuple(each for each in self.legal if view.total_after(each) < LIMIT)
        self.total: int = board.total
        self.owed: int = board.owed
        self.direction: int = board.direction
        self.rules: Rules = board.rules
        self.cards: tuple[int, ...] = board.cards
        self.tokens: tuple[int, ...] = tuple(each.tokens for each in board.standings)
        self.scores: tuple[int, ...] = tuple(each.score for each in board.standings)

    @property
    def plays(self) -> tuple[Play, ...]:
        return tuple(Play(each.seat, each.move, each.total) for each in self._view.board.plays)

    @property
    def unseen(self) -> Counter[Card]:
        """The cards that are in the other hands or in the draw pile."""
        return self._view.unseen()

    def total_after(self, card: Move) -> int:
        return self._view.total_after(card)


def built_in(
    player: Literal["easy", "normal", "expert", "greedy", "random"], view: View, seed: int = 0
) -> Move:
    """Ask one of the game's own players for its move. The same view and seed give the same one."""
    if player not in PLAYERS:
        raise ValueError(f"There is no player {player!r}. Choose from: {', '.join(PLAYERS)}.")
    return PLAYERS[player](view._view, Random(f"{seed} {view._view.board.move}"))


class Hand:
    """One hand, from its deal to its end. The same seed deals the same cards, and seat 0 leads.

    `house_rules` are named as the game's flags are, such as `ono_on_tens=True`. Cards are drawn for you.
    """

    def __init__(
        self,
        players: int = 2,
        seed: int = 0,
        rules: EditionName = "classic",
        match: Format | None = None,
        **house_rules: Any,
    ) -> None:
        try:
            chosen = make_rules(rules, match, **house_rules)
        except UserError as error:
            raise ValueError(f"Those rules cannot be played: {error.code}, {error.facts}.") from None
        if not 2 <= players <= chosen.variant.seats:
            raise ValueError(f"The {rules} edition takes 2 to {chosen.variant.seats} players.")
        self._hand = dealt.Hand.deal(opening_board(chosen, players), Random(f"hand {seed}").randbytes(32))[0]

    @property
    def is_over(self) -> bool:
        return self._hand.board.result is not None

    @property
    def losers(self) -> tuple[int, ...]:
        """The seats that lost, once it is over. In the modern edition that is all but one."""
        board = self._hand.board
        return tuple(
            seat for seat in range(len(board.cards)) if board.result and board.result.is_lost_by(seat)
        )

    @property
    def points(self) -> tuple[int, ...]:
        """What each seat scored, once a hand under `score` is over."""
        return self._hand.board.result.points if self._hand.board.result else ()

    def view(self) -> View:
        """Give the view of the seat on turn."""
        if self.is_over:
            raise ValueError("The hand is over.")
        return View(self._hand.view(self._hand.board.turn or 0))

    def play(self, card: Move) -> None:
        """Make a move for the seat on turn. Raises ValueError unless it is one of its view's `legal`."""
        view, hand = self.view(), self._hand
        if card not in view.legal:
            raise ValueError(f"{card!r} is not one of {view.legal}.")
        hand.play(view.seat, card)
        if hand.board.may_draw is not None and not self.is_over:
            hand.draw(hand.board.may_draw)

    def copy(self) -> "Hand":
        """Make one that goes on separately, to try a move out."""
        return self._around(self._hand.copy())

    @classmethod
    def _around(cls, hand: dealt.Hand) -> "Hand":
        self = cls.__new__(cls)
        self._hand = hand
        return self
