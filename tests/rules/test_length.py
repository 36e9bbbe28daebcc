from random import Random

import pytest

from ono99lan.bots import choose
from ono99lan.rules.board import Board, fold
from ono99lan.rules.editions import make_rules
from ono99lan.rules.events import Started
from ono99lan.rules.hand import Hand
from ono99lan.rules.length import rough_moves
from ono99lan.rules.match import opening_standing, outcome


def moves_in_a_match(rules, players, rng):
    board = fold(Board(rules), Started((opening_standing(rules),) * players, 0))
    while outcome(board) is None:
        hand = Hand.deal(board, rng.randbytes(32))[0]
        while (seat := hand.board.turn) is not None:
            hand.play(seat, choose("normal", hand.view(seat), rng))
        board = hand.board
    return board.move


@pytest.mark.parametrize("players", [2, 5])
@pytest.mark.parametrize(
    "rules", [make_rules(), make_rules(tokens=0), make_rules(match="score"), make_rules("modern")]
)
def test_the_length_that_the_lobby_shows_is_about_right(rules, players):
    rng = Random(1)
    mean = sum(moves_in_a_match(rules, players, rng) for _ in range(12)) / 12
    assert rough_moves(rules, players) == pytest.approx(mean, rel=0.25)
