"""`--plain` says the least that answers, asks for sums, and reads typing as each language has it."""

import re

import pytest

from ono99lan.model import commands as c
from ono99lan.text.language_choice import language_for
from ono99lan.text.typed_numbers import read_number
from ono99lan.ui.lines.table_verbs import read_line
from tools.harness.program import run
from tools.harness.words import situation_at
from tools.harness.world import World

SOLO = ("solo", "--plain", "--seed", 2, "--pace", 0, "--name", "Ann")


def said_to(command, *more, before=""):
    """The lines that one typed command adds."""
    without = run(*SOLO, *more, typed=before).stdout.splitlines()
    return run(*SOLO, *more, typed=f"{before}{command}\n").stdout.splitlines()[len(without) :]


def test_help_lists_what_can_be_typed_now_and_explains_one():
    brief = said_to("help")
    assert len(brief) == 3 and "play, hand, total" in brief[0] and "start" not in brief[0]
    assert said_to("help hint")[0] == "hint: ask which card the expert would play."
    assert "take NAME" in said_to("help take")[0]
    assert len(said_to("help all")) > 40


def test_total_log_and_repeat():
    assert said_to("total") == ["The total is 0.", "Your turn."]
    assert said_to("repeat\nrepeat", before="total\n") == ["The total is 0.", "Your turn."] * 2
    assert len(said_to("log 1")) == 2


def test_options_are_told_briefly():
    assert len(said_to("set")) == 3 and said_to("set hints")[0].startswith("hints is on. Whether")
    menu = run("--plain", typed="set tokens 2\n").stdout.splitlines()
    assert menu[-1] == "tokens is 2." and not any("edition is" in each for each in menu)


def test_a_number_answers_a_sum_and_the_question_outlasts_asking():
    card = re.search(r"You hold: .*?(\d+)[;.]", run(*SOLO, "--sums").stdout)[1]
    said = said_to(f"{card}\nhand\nhuh\n５０\n{card}", "--sums")
    assert "makes" not in " ".join(said[:8]).replace("It makes", "")
    assert said[0] == f"The total is 0, and you play {card}. What is the new total?"
    assert [each for each in said if "once more" in each or "as a number" in each or "Right" in each] == [
        "Type the new total as a number, or type no to choose another card.",
        f"Not quite. Try once more. {said[0]}",
        f"Right: {card}!",
    ]


@pytest.mark.parametrize(
    ("code", "typed", "number"),
    [
        ("en", "76.", 76), ("en", "= 76", 76), ("en", "minus ten", -10), ("en", "−3", -3),
        ("en", "7 6", None),
        ("es", "¡dos!", 2), ("zh", "７６。", 76), ("zh", "七十六", 76), ("zh", "十", 10),
        ("zh", "一百零三", 103),
        ("zh", "负三", -3), ("zh", "两", 2), ("en", "٧٦", 76), ("en", "", None), ("en", "9" * 5000, None),
    ],
)  # fmt: skip
def test_numbers(code, typed, number):
    assert read_number(typed, language_for(code)) == number


@pytest.fixture(scope="module")
def host():
    world = World()
    host = world.host("Ann")
    for name in ("Inés", "阿梅", "张三", "Jürgen"):
        world.join(name)
    return host


@pytest.mark.parametrize(
    ("code", "line", "name", "tokens"),
    [
        ("es", "dar Ines", "Inés", 1), ("es", "¡dar 2 fichas a Ines!", "Inés", 2),
        ("es", "dar a Inés dos fichas", "Inés", 2), ("es", "dar una ficha a in", "Inés", 1),
        ("fr", "donner 2 jetons à « Ines »", "Inés", 2), ("de", "gib jurgen zwei Chips.", "Jürgen", 2),
        ("zh", "给阿梅2个筹码", "阿梅", 2), ("zh", "给阿梅２个筹码。", "阿梅", 2),
        ("zh", "给阿梅两个筹码", "阿梅", 2),
        ("zh", "给张三", "张三", 1), ("zh", "给张三三个筹码", "张三", 3), ("zh", "给张三一个筹码", "张三", 1),
        ("en", "give 3 tokens to ines", "Inés", 3), ("en", "give Ines ２", "Inés", 2),
        ("en", "give, Ann a token", "Ann", 1),
    ],
)  # fmt: skip
def test_names_and_numbers(host, code, line, name, tokens):
    given = read_line(line, situation_at(host.view)._replace(language=language_for(code)))
    assert (type(given), given.person.name, given.tokens) == (c.GiveTokens, name, tokens)


def test_too_many_bots_always_names_the_same_limit():
    refusals = {run("solo", "--bots", count).stderr.strip() for count in (8, 11, 500)}
    assert refusals == {"The classic edition seats 2 to 8, so choose 1 to 7 bots."}
    assert refusals.pop() in run("--plain", typed="set bots 11\n").stdout


def test_a_new_game_after_a_resume_is_for_the_same_person():
    run(*SOLO)
    assert run("--plain", typed="resume\nquit\nnew\n").stdout.count("as Ann.") == 2
