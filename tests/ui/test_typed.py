import pytest

from ono99lan.errors import UserError
from ono99lan.model.commands import Command
from ono99lan.ui.lines import parse_command as typed
from tests.support.world import World


@pytest.fixture(scope="module")
def table():
    world = World()
    host = world.host("Ann")
    world.join("Ann")
    return host.sight.table


@pytest.mark.parametrize(
    ("card", "lines"),
    [
        ("hold", ["Hold", "  PLAY   hold ", "play the Hold!"]),
        ("-10", ["minus ten", "play -10", "Minus 10", "play −10"]),
        ("ono", ["o'no", "play O’NO 99", "oh no"]),
        ("double", ["Double Play", "play double-play", "play play 2"]),
        ("10", ["ten", "10", "play +10", "１０"]),
        ("2", ["play 2", "play a two"]),
        ("redraw", ["Redraw"]),
    ],
)
def test_natural_spellings(table, card, lines):
    assert {typed.parse(line, table) for line in lines} == {Command("play", move=card)}


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("SAY Play 7, Ann!", Command("say", "Play 7, Ann!")),
        ("take over", Command("takeover")),
        ("add an expert bot", Command("add_bot", "expert")),
        ("give Ann 2", Command("give", "Ann 2")),
        ("give Ann 2 tokens", Command("give", "Ann", number=2)),
        ("take Ann a token", Command("give", "Ann", number=-1)),
        ("seat Cy for Bolt", Command("seat", "Cy", instead="Bolt")),
        ("?", typed.Ask("help")),
    ],
)
def test_commands(table, line, command):
    assert typed.parse(line, table) == command


def test_set_changes_one_option(table):
    command = typed.parse("Set Turn Time 5", table)
    assert (command.options.turn_ms, command.rules) == (5000, table.board.rules)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("play 11", "Say which card"),
        ("strat", "Did you mean start?"),
        ("add clever", "easy, normal, expert"),
        ("set tokens lots", "whole number"),
        ("set colour red", "The options are"),
        ("set score limit 50", "score match"),
    ],
)
def test_nonsense_gets_advice(table, line, said):
    with pytest.raises(UserError) as trouble:
        typed.parse(line, table)
    assert said in str(trouble.value)
