"""What is said of the cards, to be read aloud."""

import pytest

from ono99lan.model.events import RulesChanged
from ono99lan.model.fold import fold
from ono99lan.model.table import Options, Player, Table
from ono99lan.rules.board import Board
from ono99lan.rules.editions import make_rules
from ono99lan.rules.events import Standing
from ono99lan.rules.hand import Hand
from ono99lan.text.narration import event_text
from tools.harness.words import english

PLAYERS = tuple(Player(name, None, "bot") for name in ("Zoë", "Bolt", "Cy"))


def table_of(rules, total=0, standing=None):
    standings = (standing or Standing(tokens=1),) * 3
    board = Board(
        rules, "playing", 1, standings=standings, cards=(4,) * 3, missed=(0,) * 3, total=total, turn=0
    )
    return Table(bytes(16), "Den", False, bytes(32), Options(), board, players=PLAYERS)


def said(table, hands, *moves):
    hand, lines = Hand(table.board, [each.split() for each in hands], ["2"] * 9, bytes(32)), []
    for move in moves:
        for event in hand.play(hand.board.turn, move):
            before, table = table, fold(table, event)
            lines.append(english(event_text(event, before, table)))
    return lines


def test_a_card_its_total_and_what_it_does_to_the_next_player():
    hands = ["10 2 2 2", "double reverse 2 2", "reverse 3 4 2"]
    assert said(table_of(make_rules()), hands, "10", "double", "reverse", "2", "2") == [
        "Zoë plays 10. Total 10.",
        "Bolt plays Double Play. Total 10. Cy must play two cards.",
        "Cy plays Reverse. Total 10. Play changes direction. That passes the two cards on to Bolt.",
        "Bolt plays 2. Total 12.",
        "Bolt then plays 2. Total 14.",
    ]


@pytest.mark.parametrize(("match", "cost"), [("tokens", ""), ("score", " That will cost 15 points.")])
def test_a_forgotten_draw_is_announced(match, cost):
    lines = said(table_of(make_rules(match=match, manual_draw=True)), ["2 2 2 2"] * 3, "2", "2")
    assert lines[1] == f"Zoë forgot to draw, and is a card short.{cost} Bolt plays 2. Total 4."


@pytest.mark.parametrize(
    ("match", "standing", "why"),
    [
        ("score", Standing(score=480), "Zoë has 511 points, which is over 500, and is out."),
        ("tokens", Standing(), "Zoë has no token to pay, and is out."),
        ("tokens", Standing(tokens=1), "Zoë pays their last token, and is out at the next loss."),
    ],
)
def test_going_out_has_its_cause(match, standing, why):
    lines = said(table_of(make_rules(match=match), 95, standing), ["9 2 2 2", "2 2 2 2", "2 2 2 2"], "9")
    assert lines[-1] == f"Zoë loses the hand by taking the total to 104. {why}"


@pytest.mark.parametrize(
    ("options", "text"),
    [
        (Options(pace_ms=1500), "Bots now wait 1.5 seconds before they play."),
        (Options(turn_ms=5000, hints=False), "A move may now take 5 seconds. Hints are now off."),
        (Options(grace_ms=1000), "If somebody's Wi-Fi drops, the table now waits 1 second for them."),
        (Options(level="easy"), "The bots' level is now easy."),
        (Options(), "The rules and the options stay as they were."),
    ],
)
def test_a_change_of_options_says_what_changed(options, text):
    before, event = table_of(make_rules()), RulesChanged(make_rules(), options)
    assert english(event_text(event, before, fold(before, event))) == text
