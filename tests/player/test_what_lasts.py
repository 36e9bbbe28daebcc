"""A mute and a saved match last, and being ready does not outlast the rules."""

import errno
import os
import shutil
from pathlib import Path

import pytest

from ono99lan.model import commands as c
from ono99lan.model import notices as n
from ono99lan.model.choices import Choices
from ono99lan.player.offers.commands import ChangeOptions, Confirmed, SetMute
from ono99lan.player.seat.seat import SeatStyle
from tests.support.seats import crash, heard, join, labels, muted, my_matches, offers
from tools.harness.words import english


def hosts(world):
    return world.sit(world.menu("Ann", table="Kitchen", pace=0).host())


def guest(world, name, at=None, **more):
    """`at` is a laptop whose address it has."""
    return world.join(name, host=world.networks[0], address=at and at.address, **more)


def hears(seat, speaker):
    before = len(heard(seat, n.ChatHeard))
    speaker.command("say hello")
    return len(heard(seat, n.ChatHeard)) > before


@pytest.mark.parametrize(
    ("change", "stays_ready"),
    [(Choices(rules="modern"), False), (Choices(tokens=9), False), (Choices(pace=2), True)],
)
def test_new_rules_need_a_new_ready(world, change, stays_ready):
    ann, bo = hosts(world), join(world, "Bo")
    bo.do(c.BeReady())
    world.run(1)
    ann.do(ChangeOptions(change))
    world.run(1)
    assert [each.view.table.players[1].ready for each in (ann, bo)] == [stays_ready] * 2
    assert ("Ready" in labels(offers(bo))) == ("get ready again" in bo.told[-1].text) == (not stays_ready)


def test_a_mute_outlasts_a_crash_and_a_new_hand(world):
    ann, bo = hosts(world), guest(world, "Bo")
    ann.do(SetMute("Bo", True))
    ann.do(c.StartMatch())
    world.run(1)
    crash(world, ann)
    ann = world.sit(world.menu("Ann").resume())
    world.run(20)
    assert muted(ann) == {"Bo"} and bo.view.role == "guest" and not hears(ann, bo)
    ann.do(SetMute("Bo", False))
    assert hears(ann, bo)


@pytest.mark.parametrize("watch", [False, True])
def test_a_new_name_does_not_escape_it_and_a_namesake_does_not_inherit_it(world, watch):
    ann, bo = hosts(world), guest(world, "Bo", watch=watch)
    neighbour = guest(world, "Cy", at=bo)
    ann.do(SetMute("Bo", True))
    assert hears(ann, neighbour)
    bo.command("quit")
    renamed, namesake = guest(world, "Bob", at=bo, watch=watch), guest(world, "Bo")
    assert [hears(ann, each) for each in (renamed, namesake)] == [False, True]
    ann.do(SetMute("Bob", False))
    assert hears(ann, renamed)


def test_a_journal_with_a_mute_resumes(world, tmp_path):
    path = Path(shutil.copy(Path(__file__).parents[1] / "store" / "v1" / "muted.journal", tmp_path))
    assert muted(world.sit(world.menu("Ann").resume(path=path))) == {"Bo"}


@pytest.mark.parametrize("makes_room", [True, False])
def test_a_match_is_said_to_be_saved_only_if_it_is(world, makes_room):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    ann = world.sit(world.menu("Ann", SeatStyle("endings", auto="easy")).host(Choices(bots=1)))
    ann.do(c.StartMatch())
    world.run(2.5)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "write", full)
        world.run(4)
        if makes_room:
            patch.undo()
        move, question = ann.view.board.move, ann.do(c.Adjourn())
        assert (question is None) == makes_room
        ann.do(Confirmed(c.Adjourn()))
        world.wait_for(ann.close())
    assert ("is saved" in english(ann.ending.text)) == makes_room and not ann.ending.failed
    assert (my_matches(world).matches[0].summary.move == move) == makes_room


@pytest.mark.parametrize(("asks", "is_asked"), [("endings", True), ("cards", False), ("nothing", False)])
@pytest.mark.parametrize("command", [c.CloseTable(), c.EndMatch()], ids=repr)
def test_only_a_person_at_a_terminal_is_asked_before_stopping_the_match(world, command, asks, is_asked):
    ann = world.sit(world.menu("Ann", SeatStyle(asks)).host(Choices(bots=1)))
    ann.do(c.StartMatch())
    question = ann.do(command)
    world.run(0.1)
    assert bool(question) == is_asked == (ann.view.table.in_match and not ann.ending)
