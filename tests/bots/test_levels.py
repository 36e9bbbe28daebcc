from random import Random

import pytest

from ono99lan.bots import LEVELS, choose
from ono99lan.bots.arena import PLAYERS, Arena
from ono99lan.bots.expert import risks
from ono99lan.bots.simple import greedy_move
from ono99lan.rules.editions import make_rules

MODERN = make_rules("modern")
SCORE = make_rules(match="score")


@pytest.mark.no_cover
def test_every_player_makes_a_safe_move_if_there_is_one_and_else_a_legal_one(positions):
    rng = Random(1)
    for hand in positions(2):
        view = hand.view(hand.board.turn)
        for player in PLAYERS.values():
            assert player(view, rng) in (view.safe_moves() or view.legal_moves())


@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_repeats_a_move(level, view_of):
    view = view_of("3 -10 double hold", 90, plays=[("10", 60), ("4", 80)])
    first, second = Random(5), Random(5)
    assert choose(level, view, first) == choose(level, view, second)
    assert first.getstate() == second.getstate()


@pytest.mark.parametrize(
    ("cards", "total", "options", "move"),
    [
        ("2 10 9 hold", 0, {}, "10"),
        ("2 10 9 hold", 89, {}, "9"),
        ("-10 double reverse hold", 0, {}, "hold"),
        ("-10 double reverse 2", 97, {}, "reverse"),
        ("-10 double ono 2", 97, {}, "double"),
        ("-10 double ono 2", 97, {"owed": 2}, "-10"),
        ("reverse 0 ono 2", 97, {"rules": MODERN}, "0"),
        ("ono ono ono ono", 97, {"rules": MODERN}, "redraw"),
        ("reverse ono 10 9", 90, {"rules": make_rules(ono_on_tens=True)}, "ono"),
    ],
)
def test_greedy_is_the_yardstick(view_of, cards, total, options, move):
    assert greedy_move(view_of(cards, total, **options), Random(0)) == move


def test_the_levels_differ_in_how_often_they_waste_a_special_card(view_of):
    view, rng = view_of("10 8 hold -10", 20), Random(2)
    wasted = [sum(choose(level, view, rng) in ("hold", "-10") for _ in range(200)) for level in LEVELS]
    assert wasted[0] > 100
    assert 0 < wasted[1] < 25
    assert wasted[2] == 0


@pytest.mark.parametrize(
    ("names", "hands", "least", "most"),
    [(["random", "greedy"], 600, 0.70, 0.78), (["normal", "easy"], 200, 0.1, 0.35)],
)
@pytest.mark.no_cover
def test_the_share_of_hands_that_the_first_player_loses(names, hands, least, most):
    assert least < Arena(make_rules(), names).play(range(hands)).lost[0] / hands < most


@pytest.mark.parametrize(("rules", "seats"), [(make_rules(), 2), (make_rules("computer"), 3), (MODERN, 2)])
@pytest.mark.no_cover
def test_the_expert_beats_beginners(rules, seats):
    lost = Arena(rules, ["expert", *["easy"] * (seats - 1)]).play(range(60)).lost
    assert lost[0] < 0.6 * lost[1]


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.no_cover
def test_under_score_it_takes_fewer_points_than_beginners(seats):
    points = Arena(SCORE, ["expert", *["easy"] * (seats - 1)]).play(range(60)).points
    assert points[0] < points[1]


@pytest.mark.parametrize(
    ("cards", "total", "options", "move"),
    [
        pytest.param("2 -10 10 9", 96, {"owed": 2}, "-10", id="makes room for the second card"),
        pytest.param("-10 hold 10 10", 98, {}, "hold", id="gives no room away"),
        pytest.param("ono 10 9 8", 40, {"rules": make_rules(ono_on_tens=True)}, "ono", id="sheds an ono"),
        pytest.param("-10 hold ono ono", 60, {}, "-10", id="spends Minus Ten"),
        pytest.param("-10 hold ono ono", 60, {"rules": SCORE}, "hold", id="keeps it under score"),
        pytest.param("5 ono 10 9", 98, {"rules": SCORE}, "ono", id="loses with its dearest card"),
    ],
)
def test_the_expert(view_of, cards, total, options, move):
    assert choose("expert", view_of(cards, total, **options), Random(3)) == move


def test_the_expert_counts_the_cards(view_of):
    assert risks(view_of("hold -10 10 10", 90))["hold"] > 25
    # With these gone, no card can follow 90.
    gone = ("hold",) * 3 + ("reverse",) * 6 + ("-10",) * 3 + ("double",) * 2 + tuple("2345678") * 3
    risk = risks(view_of("hold -10 10 10", 90, discards=gone))
    assert 0 == risk["hold"] < risk["-10"] < 25
