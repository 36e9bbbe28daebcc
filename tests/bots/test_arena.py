import json
import os
import subprocess
import sys
from collections import Counter
from itertools import count
from pathlib import Path

import pytest

from ono99lan.bots.arena import Arena, Tally, interval, report
from ono99lan.errors import WrongUsage
from ono99lan.rules.editions import make_rules
from tests.support.errors import refused

TOOL = Path(__file__).parents[2] / "tools" / "arena.py"


def run(words, tool=TOOL):
    environment = os.environ | {"PYTHONHASHSEED": "7", "PYTHONIOENCODING": "utf-8"}
    return subprocess.run(
        [sys.executable, tool, *words.split()], capture_output=True, encoding="utf-8", env=environment
    )


def test_games_may_be_shared_out_in_any_way():
    arena = Arena(make_rules(match="score", manual_draw=True), ["easy", "normal", "random"], seed=3)
    tally = arena.play(range(7, 12))
    tally.add(arena.play(range(7)))
    assert tally == arena.play(range(12))
    assert tally.hands == tally.lost.total() == 12


def test_each_player_gets_each_seat_of_a_deal():
    assert Arena(make_rules(), ["greedy"] * 3).play(range(30)).lost == {0: 10, 1: 10, 2: 10}


def test_in_modern_all_but_the_last_one_lose():
    assert Arena(make_rules("modern"), ["greedy", "easy", "normal"]).play(range(5)).lost.total() == 10


def test_a_match_runs_until_one_player_is_left():
    tally = Arena(make_rules(tokens=1), ["greedy", "easy", "normal"], whole_matches=True).play(range(6))
    assert tally.matches == tally.won.total() == 6
    assert 6 * 4 <= tally.hands <= 6 * 5
    assert tally.dealt.total() < 3 * tally.hands


def test_the_interval_is_wilsons():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_percentiles_are_by_player():
    tally = Tally(times=Counter({(0, 1): 98, (0, 50): 1, (0, 900): 1, (1, 7): 5}))
    assert [tally.milliseconds(0, share) for share in (0.5, 0.99, 1)] == [0.1, 5, 90]
    assert tally.milliseconds(1, 0.99) == 0.7
    assert tally.milliseconds(2, 0.99) == 0


def test_the_report_has_the_columns_that_apply():
    arena = Arena(make_rules(), ["greedy", "greedy"])
    assert report(arena, arena.play(range(10))).splitlines()[1:3] == [
        "player   hands lost",
        "greedy   50.0% (23.7% to 76.3%)",
    ]
    clock = count(step=0.002).__next__
    arena = Arena(make_rules(match="score", score_limit=99), ["easy", "greedy"], 0, True, clock)
    _, headings, easy, _ = report(arena, arena.play(range(2))).splitlines()
    assert all(heading in headings for heading in ("points a hand", "matches won", "p99 ms"))
    assert easy.split()[-2:] == ["2.0", "2.0"]


@pytest.mark.parametrize(
    ("names", "sentence"),
    [(["easy", "wizard"], "no player called 'wizard'"), (["easy"], "2 to 6"), (["easy"] * 7, "2 to 6")],
)
def test_a_table_that_makes_no_sense_is_refused(names, sentence):
    with refused(sentence, kind=WrongUsage):
        Arena(make_rules("modern"), names)


def test_the_tool_gets_the_same_counts_from_its_worker_processes():
    tally = Arena(make_rules(), ["expert", "greedy"], seed=4).play(range(22))
    done = run("expert greedy --rules classic --hands 22 --seed 4 --json")
    assert done.stdout == json.dumps({"hands": 22, "lost": [tally.lost[0], tally.lost[1]]}) + "\n"
    assert "0/22" in done.stderr


@pytest.mark.parametrize(
    ("words", "sentence"),
    [
        ("easy easy --hands 0", "a whole number from 1"),
        ("easy easy --rules modern --match score", "no score"),
    ],
)
def test_the_tool_answers_bad_input_with_a_sentence(words, sentence):
    done = run(words)
    assert (done.returncode, done.stdout) == (2, "")
    assert sentence in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.no_cover
def test_a_card_that_is_shown_as_dear_does_lose_more():
    done = run("easy --seats 2 --hands 25", TOOL.with_name("calibrate.py"))
    bands = [[float(each) for each in line.split()[:4]] for line in done.stdout.splitlines()[1:]]
    (_, _, tie_shown, tie_measured), (_, _, dear_shown, dear_measured) = bands[0], bands[-1]
    assert tie_shown < 2 and dear_shown >= 10 and dear_measured > tie_measured
