"""The public API, and a bot of somebody's own in the arena and at a table."""

import asyncio
import json

import pytest

from ono99lan import api
from ono99lan.peer import bot_process
from ono99lan.table.effects import Think
from tools.harness.program import run

SOLO = ("solo", "--json", "--once", "--pace", 0, "--match", "single", "--seed", 1)
FAILING = {
    "return 1 / 0": "ZeroDivisionError",
    "raise SystemExit": "SystemExit",
    "return 'joker'": "answered 'joker'",
    "return 7": "answered 7",
}


@pytest.fixture
def bot(tmp_path):
    def write(body):
        (path := tmp_path / "my bot.py").write_text(f"import random\ndef choose(view):\n    {body}\n")
        return f"{path}:choose"

    return write


def played_out(hand, player="normal"):
    moves = []
    while not hand.is_over:
        moves.append(api.built_in(player, hand.view()))
        hand.play(moves[-1])
    return moves


@pytest.mark.parametrize("rules", [{}, {"manual_draw": True}, {"rules": "modern"}, {"match": "score"}])
def test_a_seed_repeats_a_hand_and_a_copy_goes_on_alone(rules):
    hand = api.Hand(3, seed=5, **rules)
    copy, first = hand.copy(), hand.view()
    assert played_out(hand) == played_out(api.Hand(3, seed=5, **rules)) != played_out(api.Hand(3, 6, **rules))
    assert len(hand.losers) == (2 if rules.get("rules") else 1)
    assert (copy.is_over, copy.losers, copy.view().hand, copy.view().plays) == (False, (), first.hand, ())
    assert first.unseen.total() == len(first.rules.variant.deck) - 4


def test_mistakes_are_value_errors():
    over = api.Hand()
    played_out(over)
    for mistake in (
        over.view,
        lambda: api.Hand().play("joker"),
        lambda: api.Hand(9),
        lambda: api.Hand(rules="modern", manual_draw=True),
        lambda: api.built_in("best", api.Hand().view()),
    ):
        with pytest.raises(ValueError, match=r"\.$"):
            mistake()


def test_the_arena_repeats_with_its_seed_keeps_prints_apart_and_records_nothing(bot, home):
    player = bot("print('thinking'); return random.choice(view.legal)")
    one, two = (run("arena", player, "--hands", 60, "easy", "--json", "--jobs", jobs) for jobs in (1, 2))
    assert one.stdout == two.stdout and sum(json.loads(one.stdout)["lost"]) == 60
    assert "thinking" in one.stderr and "/60" in one.stderr and not list(home.glob("**/*.journal"))


@pytest.mark.parametrize("body", FAILING)
def test_a_failure_ends_the_arena_and_costs_a_table_nothing(bot, body):
    arena = run("arena", bot(body), "easy", "--jobs", 1)
    assert (arena.returncode, arena.stdout) == (1, "") and FAILING[body] in arena.stderr
    assert "own_bot.py" not in arena.stderr and ("line 3" in arena.stderr) != ("answered" in FAILING[body])
    table = run(*SOLO, "--auto", bot(body))
    lines = [json.loads(each) for each in table.stdout.splitlines()]
    [warning] = [each["text"] for each in lines if each["event"] == "warning"]
    assert FAILING[body] in warning and table.returncode == 0 and lines[-1]["view"]["phase"] == "over"


def test_it_makes_the_moves_at_a_table(bot):
    lines = [
        json.loads(each) for each in run(*SOLO, "--auto", bot("return view.legal[-1]")).stdout.splitlines()
    ]
    offered = {each["view"]["move"]: each["view"]["legal"][-1] for each in lines if each["view"]["legal"]}
    played = [each for each in lines if each["event"] == "played" and each["seat"] == 0]
    assert len(played) > 1 and all(each["card"] == offered[each["view"]["move"] - 1] for each in played)


def test_one_that_cannot_be_loaded_takes_no_seat(bot, home):
    good = bot("return view.legal[0]")
    for name, words in (("nowhere.py:choose", "no file"), (good + "r", "no function called chooser")):
        ran = run(*SOLO, "--auto", name)
        assert (ran.returncode, ran.stdout) == (2, "") and words in ran.stderr
    assert "SyntaxError" in run(*SOLO, "--auto", bot("return (")).stderr
    assert not list(home.glob("**/*.journal"))


def test_one_that_never_answers_is_stopped(bot, monkeypatch):
    monkeypatch.setattr(bot_process, "ANSWER_SECONDS", 0.5)
    warnings, view = [], api.Hand().view()
    process = bot_process.BotProcess(bot("while True: pass"), warnings.append)
    for _ in range(2):
        assert asyncio.run(process.move(Think(b"", "auto", "", view._view, 1))) in view.legal
    assert [each.facts["failure"].code for each in warnings] == ["bot_too_slow"]
