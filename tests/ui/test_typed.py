import json

import pytest

from ono99lan.model import commands as c
from ono99lan.model.choices import Choices
from ono99lan.player.offers.commands import ChangeOptions
from tests.support.errors import refused
from tools.harness.program import run
from tools.harness.words import parse
from tools.harness.world import World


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
        ("Close!", c.CloseTable()),
        ("ｅｎｄ", c.EndMatch()),
    ]:
        assert parse(line, host) == command
    assert parse("?", host).verb == "help"
    host.command("start")
    world.join("Cy")
    assert parse("seat Cy for Bolt", host) == c.SeatWatcher(c.Person("Cy"), c.Person("Bolt"))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("play 11", "Say which card"),
        ("strat", "Did you mean start?"),
        ("xyzzy", "type: help"),
        ("say", "Put your words after it"),
        ("add clever", "easy, normal, expert"),
        ("set tokens lots", "whole number"),
        ("set colour red", "The options are"),
        ("end turn", "To chat, type: say end turn"),
        ("Close one!", "say Close one!"),
        ("quit stalling", "say quit stalling"),
        ("no way", "say no way"),
        ("open your eyes", "say open your eyes"),
        ("well played", "To chat, begin with say"),
        ("bell rang", "type on or off"),
        ("remove", "Say who you mean: Bolt, Ann 2."),
    ],
)
def test_nonsense_gets_advice(host, line, said):
    with refused(said):
        parse(line, host)


BARE = """draw ready hint sit rematch takeover follow quit start pause unpause end close adjourn quick phones
open back putaway hand table total repeat chart rules yes no q exit leave deal y n cards look who standings
resume continue phone invite"""


@pytest.mark.parametrize("verb", BARE.split())
def test_no_bare_command_is_obeyed_in_a_sentence(host, verb):
    with refused(f"say {verb} it is"):
        parse(f"{verb} it is", host)


def test_the_name_of_somebody_who_has_gone_is_not_the_start_of_another(simulated):
    ann = simulated.sit(simulated.menu("Ann").host())
    dan, daniela = (simulated.join(name, host=simulated.networks[0]) for name in ("Dan", "Daniela"))
    dan.command("quit")
    with refused("no longer applies to Dan,"):
        parse("remove dan", ann)
    assert parse("remove dani", ann) == c.Remove(c.Person("Daniela", daniela.key))


def test_talk_in_the_line_modes_ends_nothing():
    typed = "quit it\nnew game\nend turn\nClose one!\ntable\nend\n"
    lines = [json.loads(each) for each in run("--json", typed=typed).stdout.splitlines()]
    events = [each["event"] for each in lines if each["event"] in ("refused", "info", "match_ended")]
    assert events == ["refused", "refused", "refused", "info", "match_ended"]


def test_a_sentence_that_begins_with_with_seats_nobody():
    said = run("solo", "--plain", typed="with pleasure\ntable\nwith Bo\nyes\ntable\n").stdout
    assert said.count("pleasure") == 1 and "Watching: Bo" in said
