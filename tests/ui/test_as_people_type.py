"""Addresses, numbers and names, as they are really typed and pasted."""

import os

import pytest

from ono99lan.addresses import read_place
from ono99lan.clean_text import clean_name
from ono99lan.peer import nearby
from ono99lan.player.menu import JoinQuestions
from ono99lan.text.language import ENGLISH
from ono99lan.ui import flags
from tests.support.errors import refused
from tools.harness.program import run
from tools.harness.simulated import hosting


@pytest.mark.parametrize(
    ("place", "spellings"),
    [
        (
            ("10.99.0.10", None),
            ["10.99.0.010", "010.099.000.010", "10,99,0,10", "10. 99. 0. 10", "10.99.0.10.", "10.99.0.10:"],
        ),
        (
            ("10.99.0.10", None),
            ["１０。９９。０。１０", "\u200e10.99.0.10\u00a0", "“10.99.0.10”", "<10.99.0.10>"],
        ),
        (("10.99.0.1", 29999), ["http://10.99.0.1:29999/", "HTTPS://10.99.0.1:29999", "10.99.0.1：29999"]),
        (("10.99.0.1", 4000), ["10.99.0.1 4000", "10.99.0.1 : 4000", "10.99.0.1;4000", "10.99.0.1:4000/"]),
        (("10.99.0.1", None), ["http://10.99.0.1:29998/#abcd2345", "http://10.99.0.1:29998"]),
        (("den.local", 4000), ["http://den.local:4000/", "den.local:4000"]),
        (("Room 12", None), ["Room 12"]),
        (("AC/DC", None), ["AC/DC"]),
    ],
)
def test_an_address(place, spellings):
    assert {read_place(each) for each in spellings} == {place}


@pytest.mark.parametrize("typed", ["10.99.1", "10.99.0.256", "0x0a.0x63.0.1", "10.99.0.1.5", "10.99.1:4000"])
def test_what_is_nearly_an_address_is_not_left_for_the_system_to_guess_at(simulated, monkeypatch, typed):
    monkeypatch.setattr(nearby, "_resolve", None)
    with refused("four numbers from 0 to 255"):
        simulated.wait_for(simulated.menu("Bo").find(typed, JoinQuestions()))


@pytest.mark.parametrize("typed", ["25.12.2026", "“25.12.2026”", "Ono99lan join http://10.0.0.002/"])
def test_a_table_is_joined_by_what_was_pasted(simulated, typed):
    hosting(simulated, start=False, table="25.12.2026")
    seat = simulated.sit(simulated.menu("Bo").join_typed(typed, JoinQuestions()))
    assert seat.view.table.name == "25.12.2026"


@pytest.mark.parametrize("typed", [".3", "0,3", "+0.3", "０．３", "0.3s", "00.30 seconds", "3e-1"])
def test_seconds(typed):
    assert flags.parse(["solo", "--pace", typed], ENGLISH).pace == 0.3


def test_whole_numbers_and_long_dashes():
    parsed = flags.parse(["solo", "—tokens", "02", "–bots=３", "--name", "—ann"], ENGLISH)
    assert (parsed.tokens, parsed.bots, parsed.name) == (2, 3, "—ann")
    with refused("number of seconds"):
        flags.parse(["solo", "--pace", "1,500"], ENGLISH)


@pytest.mark.parametrize(
    "alike", ["Ann\u200d", "A\u200cnn", "Ann\ufe0f", "Ann\u3164", "\u0410nn", "A\u034fnn"]
)
def test_a_name_that_looks_like_another_is_numbered(simulated, alike):
    host = simulated.host("Ann")
    simulated.join(alike)
    assert host.view.table.players[1].name.endswith(" 2")


def test_a_name_that_shows_nothing_is_none_and_joiners_stay_inside_words(simulated):
    simulated.host("Ann")
    assert simulated.join("\u3164").view.table.players[1].name == "Player"
    assert {
        clean_name(each, 24) for each in ("\u3164", "\u2800\u2800", "\ufe0f", "\u115f\u1160", "\u200d \uffa0")
    } == {""}
    assert clean_name("علی\u200cرضا", 24) == "علی\u200cرضا"


@pytest.mark.parametrize("command", ["resume", "replay"])
def test_a_journal_past_the_limit_is_named_and_kept(tmp_path, command):
    path = tmp_path / "long.journal"
    path.write_bytes(b'{"format":"ono99lan journal","version":1}\n')
    os.truncate(path, 100_000_001)
    ran = run(command, path)
    assert ran.returncode == 1 and f"{path} is larger than the limit of 100 MB" in ran.stderr
    assert path.stat().st_size == 100_000_001
