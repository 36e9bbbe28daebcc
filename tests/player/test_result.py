"""The ending's places, chart and highlights, held against what the seat was told."""

import re
from itertools import groupby

import pytest
from msgspec.structs import replace

from ono99lan.model import commands as c
from ono99lan.model.choices import Choices
from ono99lan.model.events import Exit
from ono99lan.model.places import places
from ono99lan.player.offers.commands import Confirmed
from ono99lan.player.seat.result import chart_sentences, result_sentences
from ono99lan.player.seat.seat import SeatStyle
from ono99lan.rules.board import Board
from ono99lan.rules.editions import make_rules
from ono99lan.rules.events import DroppedOut, HandEnded, Played, Standing
from tests.support.seats import crash, heard, join, play_out
from tools.harness.words import english

FORMATS = [
    {"tokens": 1}, {"match": "score", "score_limit": 150}, {"match": "single"}, {"rules": "modern"},
    {"rules": "computer", "match": "tokens", "tokens": 1},
]  # fmt: skip
OUT = Standing(out=True)


def test_whoever_lasted_longer_is_placed_higher():
    board = Board(make_rules(), "over", 14, standings=(OUT, OUT, Standing(), OUT), winners=(2,))
    assert [each[:3] for each in places(board, (Exit(0, 9), Exit(1, 12), Exit(3, 14)))] == [
        (1, 2, None),
        (2, 3, 14),
        (3, 1, 12),
        (4, 0, 9),
    ]


def test_those_who_pass_the_limit_together_go_by_score_and_can_tie():
    standings = tuple(Standing(score=each, out=each > 500) for each in (501, 560, 530, 530, 400))
    board = Board(make_rules(match="score"), "over", 9, standings=standings, winners=(4,))
    exits = (Exit(0, 7), Exit(1, 9), Exit(2, 9), Exit(3, 9))
    assert [each[:2] for each in places(board, exits)] == [(1, 4), (2, 2), (2, 3), (4, 1), (5, 0)]
    assert [each.number for each in places(replace(board, standings=(OUT,) * 2, winners=()), ())] == [1, 1]


def is_true(highlight, seat):
    table = seat.view.table
    names, ends = [each.name for each in table.players], [told.change for told in heard(seat, HandEnded)]
    plays = [(told.before.board, told.change) for told in heard(seat, Played)]
    who = next((at for at, name in enumerate(names) if f"{name} " in highlight), None)
    numbers = [int(each) for each in re.findall(r"\d+", highlight.replace("Play 2", ""))]
    own = [(before, played) for before, played in plays if played.seat == who and played.total < 99]
    if "never lost" in highlight or "without losing" in highlight:
        kept = [end.hands[who] is not None and end.loser != who for end in ends]
        return max(len([*run]) for is_kept, run in groupby(kept) if is_kept) == [*numbers, len(ends)][0]
    if "ran out of tokens" in highlight:
        end = ends[numbers[0] - 1]
        return table.board.winners == (who,) and (end.loser, end.standings[who].tokens) == (who, 0)
    if "worst score" in highlight:
        end = ends[numbers[0] - 1]
        scores = [each.score for each, hand in zip(end.standings, end.hands, strict=True) if hand is not None]
        return table.board.winners == (who,) and end.standings[who].score == max(scores)
    if "safe card" in highlight:
        return sum(before.total >= numbers[-1] for before, _ in own) == [1, *numbers][-2]
    if "dodged" in highlight:
        return sum(before.owed == 2 == played.owed for before, played in own) == [*numbers, 1][0]
    if "went on for" in highlight:
        return sum(before.hand_number == numbers[0] for before, _ in plays) == numbers[1]
    if "stood at" in highlight:
        hot = groupby(before.total >= numbers[0] for before, _ in plays)
        return max(len([*run]) for is_hot, run in hot if is_hot) == numbers[1]
    if "last card was" in highlight:
        return f"{names[plays[-1][1].seat]}'s" in highlight and numbers[-1] == plays[-1][1].total
    if "last card" in highlight:
        return [plays[-1][0].total, plays[-1][1].total] == numbers
    return highlight == f"The match took {len(plays)} moves."


@pytest.mark.parametrize("choices", FORMATS, ids=str)
def test_the_places_the_chart_and_every_highlight_are_true(world, choices):
    for seed in range(6):
        seat = play_out(world, seed=seed, bots=1 + seed % 4, **choices)
        result, board = seat.result(seat.view), seat.view.board
        assert 2 <= len(result.highlights) <= 3
        assert [each for each in result.highlights if not is_true(english(each), seat)] == []
        assert {row.place.seat for row in result.rows if row.place.number == 1} == set(board.winners)
        ends, order = (
            [told.change for told in heard(seat, HandEnded)],
            [row.place.seat for row in result.rows],
        )
        lasted = [sum(end.hands[each] is not None for end in ends) for each in order]
        assert lasted == sorted(lasted, reverse=True)
        if dropped := [told.change.seat for told in heard(seat, DroppedOut)]:
            assert order[1:] == dropped[::-1]
        for row in result.rows if result.hands else ():
            standings = [
                end.standings[row.place.seat] for end in ends if end.hands[row.place.seat] is not None
            ]
            assert [each.value for each in row.points if each] == [
                each.tokens + each.score for each in standings
            ]
        assert len(chart_sentences(result, board.rules.match)) == len(ends)


def test_whoever_missed_hands_gets_the_same_places_and_no_count_that_may_be_wrong(world):
    style = SeatStyle(auto="normal")
    ann = world.sit(world.menu("Ann", style, table="Kitchen", pace=0.05, tokens=1).host())
    world.join("Cy", host=world.networks[0], auto="normal", ready=True)
    for _ in range(4):
        ann.do(c.AddBot())
    ann.do(c.StartMatch())
    assert world.run(600, until=lambda: len(ann.view.board.still_in) == 3)
    late = join(world, "Bo", watch=True)
    assert world.run(600, until=lambda: late.view.board.phase == "over")
    world.run(0.1)
    theirs, whole = late.result(late.view), ann.result(ann.view)
    assert [row[:3] for row in theirs.rows] == [row[:3] for row in whole.rows]
    assert theirs.hands.start > 1 and not re.search(
        "safe card|dodged|went on", " ".join(map(english, theirs.highlights))
    )


def test_a_match_that_was_resumed_and_ended_early_has_all_its_hands(world):
    ann = world.sit(world.menu("Ann", SeatStyle(auto="normal"), pace=0.1).solo(seed=2))
    assert world.run(600, until=lambda: ann.view.board.hand_number == 4)
    crash(world, ann)
    ann = world.sit(world.menu("Ann").resume())
    ann.do(Confirmed(c.EndMatch()))
    world.run(0.1)
    assert ann.result(ann.view).hands == range(1, 4)


def test_nobody_is_given_a_place_where_nobody_has_won(world):
    ann = world.sit(world.menu("Ann", pace=0).solo(Choices(bots=1), seed=2))
    ann.do(Confirmed(c.EndMatch()))
    world.run(1)
    said = [*map(english, result_sentences(ann.result(ann.view)))]
    assert said[:2] == ["Ann, 3 tokens left.", "Bolt, 3 tokens left."]
