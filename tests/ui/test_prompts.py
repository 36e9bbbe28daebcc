"""In `--plain`, the prompt is the last thing said."""

import asyncio
from types import SimpleNamespace

import pytest

from ono99lan.model import commands as c
from ono99lan.player.seat.seat import SeatStyle
from ono99lan.text.language import ENGLISH
from ono99lan.ui.lines.table import LineTable
from tests.support.seats import join, play_badly_until_out
from tools.harness.words import english


class Plain:
    """A seat in the line modes, on the simulated world."""

    def __init__(self, world, way):
        self.world, self.lines, self._typed = world, [], asyncio.Queue()
        self.seat = world.wait_for(way)
        console = SimpleNamespace(
            as_json=False, language=ENGLISH, has_keyboard=False, read=self._typed.get,
            be_patient=bool, ring=bool, clear=bool,
            tell=lambda event, text, *_: self.lines.extend(english(text).splitlines()),
            refuse=lambda error, *_: self.lines.append(error.code),
        )  # fmt: skip
        self.playing = world.loop.create_task(LineTable(self.seat, console).play())
        world.run(0.1)

    def type(self, line):
        self._typed.put_nowait(line)
        self.world.run(0.2)
        return self.lines[-1]


@pytest.fixture
def plain(simulated):
    opened = []
    yield lambda way: opened.append(Plain(simulated, way)) or opened[-1]
    for each in opened:
        each.type(None)
        assert simulated.run(10, until=each.playing.done)


def menu(world, name, **choices):
    return world.menu(name, SeatStyle("cards", deals_at_once=True), table="Kitchen", **choices)


def test_whatever_is_said_in_your_turn_the_prompt_follows_it(simulated, plain):
    ann = plain(menu(simulated, "Ann").solo(seed=1))
    assert ann.lines[-1].startswith("Your turn. The total is 0. You hold:")
    for line in ("hint", "table", "help", "play ono", "no", "nonsense", "say hello", "set pace 2"):
        said = len(ann.lines)
        assert ann.type(line).endswith(("Your turn.", "or play another.")) and len(ann.lines) > said


def test_the_lobby_and_the_pause_between_hands_end_on_what_to_type(simulated, plain):
    ann = plain(menu(simulated, "Ann", pace=0).host())
    bo = join(simulated, "Bo", style=SeatStyle(auto="easy"))
    assert ann.lines[-2:] == ["Bo sits down.", "Type start when everyone is here, add for a bot, or help."]
    ann.type("start")
    while ann.seat.view.board.phase == "playing":
        ann.type(ann.seat.view.legal[0] if ann.seat.view.legal else "")
    assert "dealt in 15 seconds" in ann.lines[-2] and ann.lines[-1] == "Type ready for the next hand."
    bo.do(c.RequestPause())
    simulated.run(0.1)
    assert ann.lines[-3:] == [
        "Bo asks for a pause.",
        "To agree, type: pause",
        "Type ready for the next hand.",
    ]


def test_out_of_a_solo_game_skip_is_offered_and_says_only_the_result(simulated, plain):
    ann = plain(menu(simulated, "Ann", tokens=0).solo(seed=5))
    play_badly_until_out(simulated, ann.seat)
    assert ann.lines[-1].endswith("type: skip")
    said = len(ann.lines)
    assert ann.type("skip").startswith("Type rematch")
    assert "wins the match" in ann.lines[said]
