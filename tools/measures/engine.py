"""Random legal moves through the real engine, deals and events included."""

import time
from importlib.util import find_spec
from random import Random

from measures import Figure
from ono99lan.rules.board import Board, fold
from ono99lan.rules.editions import make_rules
from ono99lan.rules.events import Standing, Started
from ono99lan.rules.hand import Hand

SECONDS = 3


def rate(play_a_hand):
    began, moves = time.perf_counter(), 0
    while (spent := time.perf_counter() - began) < SECONDS:
        moves += play_a_hand()
    return moves / spent


def playouts(_):
    rng, board = Random(0), fold(Board(make_rules()), Started((Standing(3),) * 4, 0))

    def ours():
        hand = Hand.deal(board, rng.randbytes(32))[0]
        while (seat := hand.board.turn) is not None:
            hand.play(seat, rng.choice(hand.view(seat).legal_moves()))
        return hand.board.move

    beside = "install rlcard for a baseline"
    if find_spec("rlcard"):
        from rlcard.games.uno.game import UnoGame

        def uno():
            game, moves = UnoGame(), 0
            game.init_game()
            while not game.is_over():
                game.round.proceed_round(game.players, rng.choice(game.get_legal_actions()))
                moves += 1
            return moves

        beside = f"{rate(uno):,.0f} in rlcard's bare UNO engine"
    yield Figure("Random playouts", rate(ours), "moves/s", None, beside)
