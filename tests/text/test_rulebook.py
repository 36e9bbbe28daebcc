import pytest

from ono99lan.model.table import Options
from ono99lan.rules.editions import make_rules
from ono99lan.text.rulebook import plain_rulebook
from tools.harness.words import english


@pytest.mark.parametrize(
    ("rules", "said", "unsaid"),
    [
        (
            make_rules(tokens=1),
            ["2 to 10", "a Hold or Reverse,", "starts with 1 token.", "so playing it loses"],
            "redraw",
        ),
        (
            make_rules("computer", "single"),
            ["first is a Reverse,", "all four loses", "everyone but its loser"],
            "token",
        ),
        (
            make_rules("modern", ono_on_tens=True),
            ["0 to 10", "a Reverse or Play 2,", "safely as a 0", "redraw"],
            "Hold",
        ),
        (
            make_rules(match="score", score_limit=200, minus_ten_points=15, manual_draw=True),
            ["Minus Ten 15,", "forgot to draw scores 15", "Over 200, you are out", "draw a card yourself"],
            "token",
        ),
    ],
)
def test_it_tells_the_rules_in_force_and_no_others(rules, said, unsaid):
    book = english(plain_rulebook(rules))
    assert [each for each in said if each not in book] == [] and unsaid not in book


def test_the_tables_clocks():
    book = english(plain_rulebook(make_rules(), Options(turn_ms=1000, grace_ms=2500, hints=False)))
    assert "1 second for a move" in book and "waits 2.5 seconds" in book and "Hints are off." in book
