from random import Random

import pytest
from msgspec.structs import replace

from ono99lan.bots.simple import normal_move
from ono99lan.rules.board import Board, PastPlay, discarded, fold
from ono99lan.rules.editions import make_rules
from ono99lan.rules.events import Standing, Started
from ono99lan.rules.hand import Hand
from ono99lan.rules.view import View

TABLES = {
    "classic": (make_rules(), 2),
    "classic-eight": (make_rules(hold_deflects=False, ono_on_tens=True), 8),
    "classic-score": (make_rules(match="score", manual_draw=True), 3),
    "computer": (make_rules("computer", ono_on_tens=True), 2),
    "computer-score": (make_rules("computer", "score", minus_ten_points=15), 4),
    "modern": (make_rules("modern"), 2),
    "modern-six": (make_rules("modern", ono_on_tens=True), 6),
}


@pytest.fixture
def view_of():
    """Seat 0 on turn. `plays` are seat 1's, each a move and the total that it faced."""

    def view_of(held, total, *, owed=1, seats=2, plays=(), rules=None, **changes):
        board = Board(
            rules or make_rules(),
            "playing",
            standings=(Standing(),) * seats,
            cards=(len(held.split()), *(4,) * (seats - 1)),
            missed=(0,) * seats,
            total=total,
            turn=0,
            owed=owed,
            plays=tuple(PastPlay(1, move, faced, 1) for move, faced in plays),
            discards=tuple(card for move, _ in plays for card in discarded(move)),
        )
        return View(replace(board, **changes), 0, tuple(held.split()))

    return view_of


@pytest.fixture(params=TABLES)
def positions(request):
    """Yields the dealer's hand at each turn of so many hands. Some manual draws are missed."""
    rules, seats = TABLES[request.param]

    def positions(hands):
        rng = Random(request.param)
        for _ in range(hands):
            hand, _ = Hand.deal(fold(Board(rules), Started((Standing(),) * seats, 0)), rng.randbytes(32))
            while not hand.board.result:
                view = hand.view(hand.board.turn)
                if hand.board.may_draw is not None and (rng.random() < 0.9 or not view.legal_moves()):
                    hand.draw(hand.board.may_draw)
                else:
                    yield hand
                    hand.play(view.seat, normal_move(view, rng))

    return positions
