"""Wandering off, asking for a pause and stepping through options, on the real pages."""

import pytest

from ono99lan.model import commands as c
from ono99lan.model.events import RulesChanged
from ono99lan.model.notices import Nudged
from ono99lan.model.table import Options
from tools.harness.simulated import hosting, visiting
from tools.harness.world import on_turn


@pytest.fixture
def world(simulated):
    return simulated


def test_stepping_through_an_option_tells_the_table_once(world):
    ann, bo = hosting(world, "Bo")
    ann.press("esc", "o")
    ann.hit("right", 3, gap=0.3)
    ann.see(r"Bot pause +◄ +3 s")
    ann.press("down", "right", "left", "esc")
    world.run(2)
    assert [each.text for each in bo.notices("rules_changed")] == [
        "Bots now wait 3 seconds before they play."
    ]


def test_start_plays_by_the_rules_on_show(world):
    ann, bo = hosting(world, "Bo", start=False)
    ann.click("Tokens each")
    ann.hit("s")
    assert bo.board.phase == "playing" and bo.board.rules.tokens == 4 and len(bo.events(RulesChanged)) == 1


def test_the_host_is_offered_the_pause_that_a_guest_asks_for(world):
    ann, bo = hosting(world, "Bo")
    bo.command("pause")
    ann.see("Bo asks for a pause")
    ann.click("[ Pause ]")
    assert bo.view.table.paused


def test_the_host_is_offered_a_nudge_and_a_bot_once_somebody_has_been_slow(world):
    ann, bo = hosting(world, "Bo")
    if not bo.view.legal:
        ann.press("h")
        ann.see("Hint:")
        ann.press("enter")
    ann.see("Bo's turn")
    assert "Nudge" not in ann.text
    ann.see("Nudge Bo", seconds=16)
    ann.click("Nudge Bo")
    assert len(bo.events(Nudged)) == 1
    ann.click("Let a bot play")
    ann.see("YOUR TURN")
    assert bo.view.is_idle


def test_the_key_that_takes_a_seat_back_plays_no_card_even_if_it_is_held(world):
    ann = world.host(options=Options(pace_ms=60_000))
    bo = visiting(world)
    ann.command("start")
    if ann.view.legal:
        on_turn([ann]).play()
    ann.command(c.StandIn(c.Person("Bo", ann.view.table.players[1].key)))
    bo.see("A bot is playing for you")
    move = ann.board.move
    bo.hold("2", 1.5)
    bo.see("YOUR TURN")
    assert ann.statuses() == ["here", "here"] and ann.board.move == move
