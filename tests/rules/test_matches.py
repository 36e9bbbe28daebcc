"""Properties of whole matches."""

from collections import Counter
from copy import deepcopy
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ono99lan.rules.board import Board, fold
from ono99lan.rules.cards import MOVES
from ono99lan.rules.editions import EDITIONS, make_rules
from ono99lan.rules.events import Started
from ono99lan.rules.hand import Hand
from ono99lan.rules.match import opening_standing, outcome
from ono99lan.rules.moves import IllegalMove


@st.composite
def tables(draw):
    edition = draw(st.sampled_from(list(EDITIONS)))
    match = draw(st.sampled_from(EDITIONS[edition].formats))
    house = {"ono_on_tens": draw(st.booleans())}
    if edition != "modern":
        house |= {"manual_draw": draw(st.booleans()), "hold_deflects": draw(st.booleans())}
    house |= {"tokens": {"tokens": 1}, "score": {"score_limit": 150}, "single": {}}[match]
    return make_rules(edition, match, **house), draw(st.integers(2, EDITIONS[edition].seats))


def steps(rules, seats, rng):
    """Play at random, yielding the hand and the board that the events alone lead to."""
    board = fold(Board(rules), Started((opening_standing(rules),) * seats, 0))
    while outcome(board) is None:
        hand, events = Hand.deal(board, rng.randbytes(32))
        while True:
            for event in events:
                board = fold(board, event)
            yield hand, board
            if board.result:
                break
            view = hand.view(board.turn)
            if board.may_draw is not None and (rng.random() < 0.9 or not view.legal_moves()):
                events = hand.draw(board.may_draw)
            else:
                events = hand.play(board.turn, rng.choice(view.safe_moves() or view.legal_moves()))


@settings(max_examples=80)
@given(tables(), st.integers())
def test_every_match_ends_and_no_card_is_made_or_lost(table, seed):
    rules, seats = table
    for count, (hand, board) in enumerate(steps(rules, seats, Random(seed))):
        assert count < 5000
        assert board == hand.board
        assert Counter(sum(hand.held, [*hand.pile, *board.discards])) == Counter(rules.variant.deck)
        assert board.cards == tuple(map(len, hand.held))
        assert board.draw_pile == len(hand.pile)
    assert outcome(board)


@settings(max_examples=25)
@given(tables(), st.integers())
def test_a_refused_move_changes_nothing(table, seed):
    rules, seats = table
    rng = Random(seed)
    for hand, board in steps(rules, seats, rng):
        before = deepcopy({**vars(hand), "board": None})
        seat, move = rng.choice([board.turn or 0, rng.randrange(seats)]), rng.choice(MOVES)
        if move not in hand.view(seat).legal_moves():
            with pytest.raises(IllegalMove):
                hand.play(seat, move)
        if seat != board.may_draw:
            with pytest.raises(IllegalMove):
                hand.draw(seat)
        assert vars(hand) == before | {"board": board}
