"""What a scenario cannot express."""

from collections import Counter
from itertools import permutations

import pytest

from ono99lan.errors import WrongUsage
from ono99lan.rules.board import Board
from ono99lan.rules.editions import EDITIONS, make_rules
from ono99lan.rules.events import Standing
from ono99lan.rules.hand import Hand
from ono99lan.rules.match import late_standing, leaders, outcome
from ono99lan.rules.moves import IllegalMove
from ono99lan.rules.shuffle import shuffled
from tests.support.errors import refused

MANUAL = make_rules("classic", "score", manual_draw=True)
IN, OUT = Standing(tokens=1), Standing(out=True)


def lay(rules, hands, pile="2 3 4 5", standings=None, **board):
    held = [hand.split() for hand in hands]
    board = Board(
        rules,
        "playing",
        standings=standings or (IN,) * len(held),
        cards=tuple(map(len, held)),
        missed=(0,) * len(held),
        **{"turn": 0} | board,
    )
    return Hand(board, held, pile.split(), b"seed")


def test_the_decks_are_those_in_the_boxes():
    classic = dict.fromkeys("23456789", 3) | {
        "10": 10,
        "hold": 4,
        "reverse": 6,
        "-10": 4,
        "double": 2,
        "ono": 4,
    }
    modern = dict.fromkeys("123456789", 6) | dict.fromkeys(["10", "reverse", "-10", "double", "ono"], 10)
    assert Counter(EDITIONS["classic"].deck) == Counter(EDITIONS["computer"].deck) == classic
    assert Counter(EDITIONS["modern"].deck) == modern | {"0": 8}


def test_an_empty_pile_is_rebuilt_from_all_the_discards_and_the_total_stays():
    hand = lay(make_rules(), ["7 2 2 2", "3 3 3 4"], "", discards=("9", "8"), total=17)
    [played] = hand.play(0, "7")
    assert played.reshuffled
    assert sorted([*hand.pile, hand.held[0][-1]]) == ["7", "8", "9"]
    assert (hand.board.total, hand.board.discards) == (24, ())


def test_a_dropped_players_cards_are_not_reshuffled():
    hand = lay(make_rules("modern"), ["0 0 0 0", "9 9 9 9", "0 0 0 0"], "1", total=95)
    hand.play(0, "0")
    hand.play(2, "0")
    assert (hand.pile, hand.held[1]) == (["0"], ["9"] * 4)


def test_a_redraw_takes_the_rest_of_the_pile_before_reshuffling():
    hand = lay(make_rules("modern"), ["ono ono ono ono", "1 1 1 1"], "7 8", discards=("2",))
    hand.play(0, "redraw")
    assert hand.held[0][:2] == ["7", "8"]
    assert sorted(hand.held[0][2:] + hand.pile) == ["2", "ono", "ono", "ono", "ono"]


def test_a_manual_draw_can_be_taken_once_until_the_next_card():
    hand = lay(MANUAL, ["7 8 9 10", "4 5 6 7"])
    hand.play(0, "7")
    assert hand.board.cards == (3, 4)
    hand.draw(0)
    assert hand.held[0] == ["8", "9", "10", "2"]
    with pytest.raises(IllegalMove):
        hand.draw(0)


def test_a_missed_draw_leaves_a_card_short_and_scores_15():
    hand = lay(MANUAL, ["7 8 9 10", "4 5 6 7"], total=80)
    hand.play(0, "7")
    hand.play(1, "4")
    with pytest.raises(IllegalMove):
        hand.draw(0)
    hand.draw(1)
    ended = hand.play(0, "10")[-1]
    assert ended.points == (8 + 9 + 15 + 25, 5 + 6 + 7 + 2)


def test_an_open_draw_can_save_the_second_card_of_a_double_play():
    hand = lay(make_rules("computer", manual_draw=True), ["2 ono ono ono", "4 5 6 7"], "3", owed=2)
    hand.play(0, "2")
    assert hand.board.result is None
    hand.draw(0)
    assert hand.view(0).legal_moves() == ["3"]


def test_drawing_the_fourth_ono_by_hand_loses():
    hand = lay(make_rules("computer", manual_draw=True), ["2 ono ono ono", "4 5 6 7"], "ono")
    hand.play(0, "2")
    ended = hand.draw(0)[-1]
    assert (ended.ending, ended.loser) == ("four_onos", 0)


def test_in_a_single_hand_everyone_but_the_loser_wins():
    hand = lay(make_rules(match="single"), ["2", "ono", "3"], turn=1)
    hand.play(1, "ono")
    assert outcome(hand.board) == (0, 2)


@pytest.mark.parametrize(("tokens", "leader"), [(1, 1), (0, 3)])
def test_the_loser_leads_or_the_next_player_still_in(tokens, leader):
    standings = (IN, Standing(tokens), OUT, IN)
    hand = lay(make_rules(), ["2", "ono", "", "3"], standings=standings, turn=1, direction=-1, total=40)
    hand.play(1, "ono")
    board = Hand.deal(hand.board, b"next")[0].board
    assert (board.turn, board.direction, board.total, board.owed) == (leader, 1, 0, 1)
    assert board.cards == (4, 4 * tokens, 0, 4)


def test_a_seat_that_is_out_is_skipped_and_neither_scores_nor_wins():
    standings = (Standing(score=495), Standing(score=501, out=True), Standing(score=499))
    hand = lay(make_rules(match="score"), ["reverse 10", "", "ono 10"], standings=standings)
    hand.play(0, "reverse")
    assert (hand.board.turn, hand.board.direction) == (2, 1)
    ended = hand.play(2, "ono")[-1]
    assert [standing.score for standing in ended.standings] == [507, 501, 534]
    assert ended.hands[1] is None
    assert outcome(hand.board) == (0,)


def test_a_late_player_is_level_with_the_last_one_still_in():
    board = Board(make_rules(), standings=(Standing(3, 10), OUT, Standing(1, 70)))
    assert late_standing(board) == Standing(1, 70)
    assert leaders(board) == (0,)


def test_every_order_is_as_likely_as_any_other():
    counts = Counter(tuple(shuffled("2345", b"%d" % seed, 0)) for seed in range(12_000))
    chi_squared = sum((counts[order] - 500) ** 2 / 500 for order in permutations("2345"))
    assert chi_squared < 49.7  # the 99.9th percentile with 23 degrees of freedom


@pytest.mark.parametrize(
    ("choices", "why"),
    [
        ({"edition": "poker"}, "no edition"),
        ({"edition": "modern", "match": "score"}, "played as single"),
        ({"edition": "modern", "manual_draw": True}, "Manual drawing"),
        ({"edition": "modern", "hold_deflects": False}, "no Hold"),
        ({"match": "score", "tokens": 2}, "only counts in a tokens match"),
        ({"minus_ten_points": 15}, "only counts in a score match"),
        ({"tokens": -1}, "from 0 to"),
    ],
)
def test_rules_that_make_no_sense_are_refused_with_the_reason(choices, why):
    with refused(why, kind=WrongUsage):
        make_rules(**choices)
