import pytest

from ono99lan.model import commands as c
from ono99lan.model.choices import Choices
from ono99lan.player.commands import ChangeOptions
from ono99lan.ui.lines.parse_command import parse
from tests.support.errors import refused
from tests.support.world import World


def lobby():
    world = World()
    host = world.host("Ann", bots=1)
    return world, host, c.Person("Ann", host.key), c.Person("Ann 2", world.join("Ann").key)


@pytest.fixture(scope="module")
def host():
    return lobby()[1]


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
def test_natural_spellings(host, card, lines):
    assert {parse(line, host) for line in lines} == {c.PlayCard(card)}


def test_commands():
    world, host, ann, ann_2 = lobby()
    for line, command in [
        ("SAY Play 7, Ann!", c.SendChat("Play 7, Ann!")),
        ("take over", c.TakeOver()),
        ("add an expert bot", c.AddBot("expert")),
        ("give Ann 2", c.GiveTokens(ann_2)),
        ("give Ann 2 tokens", c.GiveTokens(ann, 2)),
        ("take Ann a token", c.GiveTokens(ann, -1)),
        ("Set Turn Time 5", ChangeOptions(Choices(turn_time=5))),
        ("?", "help"),
    ]:
        assert parse(line, host) == command
    host.command("start")
    world.join("Cy")
    assert parse("seat Cy for Bolt", host) == c.SeatWatcher(c.Person("Cy"), c.Person("Bolt"))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("play 11", "Say which card"),
        ("strat", "Did you mean start?"),
        ("xyzzy", "Type: help"),
        ("say", "Put your words after it"),
        ("add clever", "easy, normal, expert"),
        ("set tokens lots", "whole number"),
        ("set colour red", "The options are"),
        ("remove", "Say who you mean: Bolt, Ann 2."),
    ],
)
def test_nonsense_gets_advice(host, line, said):
    with refused(said):
        parse(line, host)
