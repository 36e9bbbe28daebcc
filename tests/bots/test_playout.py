"""The playouts repeat a little of the engine for speed, so they are checked against it."""

from random import Random

import pytest
from msgspec.structs import replace

from ono99lan.bots.guess import Guess
from ono99lan.bots.habits import habits
from ono99lan.bots.playout import Playouts
from ono99lan.bots.simple import greedy_move, losing_move
from ono99lan.rules.board import discarded
from ono99lan.rules.cards import MOVES
from ono99lan.rules.editions import make_rules
from ono99lan.rules.hand import Hand


def counts(cards):
    return {move: cards.count(move) for move in MOVES}


def by_habit(view):
    board, safe = view.board, view.safe_moves()
    order = habits(board.rules).expert(len(board.still_in))[board.owed][board.total]
    return next(move for move in order if move in safe) if safe else losing_move(view)


def cost_in_the_engine(board, held, pile, move):
    me, seats = board.turn, len(held)
    piles = [pile[seat::seats] for seat in range(seats)]
    rules = replace(board.rules, manual_draw=False)
    hand = Hand(replace(board, rules=rules, may_draw=None, missed=(0,) * seats), held, [], b"")
    while True:
        seat = hand.board.turn
        hand.pile = [piles[seat].pop() for _ in discarded(move)]
        hand.play(seat, move)
        if hand.board.result:
            break
        view = hand.view(hand.board.turn)
        move = by_habit(view) if view.seat == me else greedy_move(view, None)
    result = hand.board.result
    if rules.match == "score":
        return result.points[me] - (sum(result.points) - result.points[me]) / (seats - 1)
    return result.loser == me or (result.loser is None and result.standings[me].out)


def test_a_playout_ends_as_the_engine_does(positions):
    rng, checked = Random(0), 0
    for hand in positions(6):
        view = hand.view(hand.board.turn)
        if view.board.total < 80 or not view.safe_moves() or checked == 25:
            continue
        # Long enough that nobody's pile runs out, where the two are meant to differ.
        pile = rng.choices(view.board.rules.box.deck, k=80 * len(hand.held))
        move = rng.choice(view.safe_moves())
        cost = Playouts(view, rng).cost(Guess([counts(cards) for cards in hand.held], pile), move)
        assert cost == pytest.approx(cost_in_the_engine(view.board, hand.held, pile, move))
        checked += 1
    assert checked >= 10


@pytest.mark.parametrize(("edition", "lost"), [("classic", False), ("computer", True)])
def test_drawing_a_fourth_ono_loses_only_in_the_computer_edition(view_of, edition, lost):
    view = view_of("ono ono ono hold", 98, rules=make_rules(edition))
    guess = Guess([counts(view.hand), counts(["10"] * 4)], ["ono", "10"])
    assert Playouts(view, Random(0)).cost(guess, "hold") == lost


@pytest.mark.parametrize(("fourth", "lost"), [("0", False), ("9", True)])
def test_a_redraw_takes_four_cards(view_of, fourth, lost):
    view = view_of("ono ono ono ono", 98, rules=make_rules("modern"))
    guess = Guess([counts(view.hand), counts(["0", "9", "9", "9"])], ["9", "9", fourth] + ["9"] * 7)
    assert Playouts(view, Random(0)).cost(guess, "redraw") == lost
