"""A bug of ours, at every call that a move or a deal makes."""

import sys
from collections.abc import Mapping
from itertools import count

import pytest

from ono99lan.model.events import TimedOut
from ono99lan.model.table import Options
from ono99lan.rules.hand import Hand
from ono99lan.table import seat_router
from ono99lan.table.checkpoint import Checkpoint
from ono99lan.table.context import Context
from ono99lan.table.durable import Durable
from ono99lan.table.guest.welcome import IncomingWelcome
from ono99lan.table.host.orders import Orders
from ono99lan.table.links.link import Link
from ono99lan.table.log import Log
from tools.harness.faults import Bug, Injected
from tools.harness.world import World, on_turn


def contents(value, owners):
    """A deep copy to compare. A link and whatever else no checkpoint covers stand for themselves."""
    if isinstance(value, Mapping):
        return {key: contents(each, owners) for key, each in value.items()}
    if isinstance(value, set | frozenset):
        return set(value)
    if isinstance(value, tuple | list):
        return [contents(each, owners) for each in value]
    if isinstance(value, Log):
        return [step.signed for step in value.steps]
    if isinstance(value, Link | Context | IncomingWelcome | Orders) or any(value is each for each in owners):
        return id(value)
    return contents(vars(value), owners) if hasattr(value, "__dict__") else value


@pytest.fixture(autouse=True)
def every_undoing_is_whole(monkeypatch):
    """After each bug of each story below, all that was checkpointed is deeply equal to what it was."""

    class Compared(Checkpoint):
        def __init__(self, owners):
            super().__init__(owners)
            self.owners = owners
            # Only an input that is armed with a bug can be undone.
            self.before = self.look() if sys.getprofile() else None

        def look(self):
            profile = sys.getprofile()
            sys.setprofile(None)
            found = [contents(vars(each), self.owners) for each in self.owners]
            sys.setprofile(profile)
            return found

        def restore(self):
            super().restore()
            assert self.before in (None, self.look())

    monkeypatch.setattr(seat_router, "Checkpoint", Compared)


def until_no_bug_strikes(story, step=1):
    """Tell the story with a bug at the first call, then at a later one, and so on past the last."""
    struck = set()
    for at in count(0, step):
        bug = Bug(at)
        story(bug)
        if not bug.struck:
            return struck
        struck.add(bug.struck)
    raise AssertionError


def assert_unharmed(world, laptops, carried=()):
    seats = [*laptops, *carried]
    for each in laptops:
        each.bug = None
    world.run(1.5)
    for _ in range(2):
        on_turn(seats).play()
    assert len({each.view.table for each in seats}) == 1
    assert [list(each.view.hand) for each in seats] == laptops[0].node.host.writer.hand.held
    for each in laptops:
        assert Durable(each.identity, each.records).log.steps == each.node.context.log.steps


@pytest.mark.no_cover
@pytest.mark.parametrize("mover", [pytest.param(0, marks=pytest.mark.slow), 1])
def test_a_bug_in_the_host_costs_at_most_that_move(mover):
    def story(bug):
        world = World(1, mdns=False)
        host, *_ = laptops = world.table(3)
        world.play_until_turn_of(laptops[mover], laptops)
        host.bug = bug
        laptops[mover].play()
        assert len(host.faults) == bool(bug.struck)
        assert_unharmed(world, laptops)
        assert not any(each.notices("lost") for each in laptops), bug.struck

    assert {"Hand._take", "Log.plus", "Link.send", "Guest._follow"} <= until_no_bug_strikes(story)


@pytest.mark.no_cover
def test_a_bug_in_a_guest_costs_at_most_a_reconnection():
    def story(bug):
        world = World(1, mdns=False)
        host, bo, cy = laptops = world.table(3)
        world.play_until_turn_of(bo, laptops)
        bo.bug = bug
        bo.play()
        assert_unharmed(world, laptops)
        assert not host.notices("lost") and not cy.notices("lost")

    assert {"Guest._play", "Log.plus"} <= until_no_bug_strikes(story)


@pytest.mark.parametrize("where", [0, 1])
def test_the_seats_that_a_laptop_carries_outlive_its_bug(where):
    def story(bug):
        world = World(1, mdns=False)
        laptops = world.table(2, start=False)
        seats = [*laptops, laptops[where].carry("Cy")]
        laptops[0].command("start")
        world.play_until_turn_of(seats[2], seats)
        laptops[where].bug = bug
        seats[2].play()
        assert_unharmed(world, laptops, seats[2:])

    assert len(until_no_bug_strikes(story, 3)) > 20


@pytest.mark.no_cover
@pytest.mark.slow
def test_a_bug_in_an_election_only_delays_it():
    def story(bug):
        world = World(1, mdns=False)
        host, bo, cy = laptops = world.table(3)
        world.run(1)
        hands = [each.view.hand for each in laptops]
        host.begin("promote Bo")
        bo.bug = bug
        world.run(0.1)
        bo.bug = None
        world.run(12)
        assert sorted(each.view.role for each in laptops) == ["guest", "guest", "host"], bug.struck
        assert [each.view.hand for each in laptops] == hands and not cy.view.table.branches

    assert len(until_no_bug_strikes(story, 41)) > 20


@pytest.mark.no_cover
def test_a_bug_in_the_deal_leaves_a_fair_hand():
    def story(bug):
        world = World(1, mdns=False)
        host, *_ = laptops = world.table(2, start=False, options=Options(pace_ms=0))
        host.bug = bug
        host.command("start")
        if host.board.phase == "lobby":
            host.command("start")
        world.run(3)
        assert_unharmed(world, laptops)
        assert not any(each.notices("mismatch", "lost") for each in laptops)

    assert len(until_no_bug_strikes(story, 13)) > 30


@pytest.mark.no_cover
@pytest.mark.slow
def test_a_bug_as_the_clock_runs_out_never_passes_the_bots_card_off_as_the_players():
    def story(bug):
        world = World(1, mdns=False)
        host, _ = world.table(2, options=Options(turn_ms=1000))
        world.run(0.9)
        host.bug = bug
        assert world.run(3, until=lambda: host.board.move)
        assert len(host.events(TimedOut)) == 1, bug.struck

    assert "LogWriter.append" in until_no_bug_strikes(story)


def test_the_player_whose_card_was_lost_is_told_to_play_it_again(world, monkeypatch):
    host, bo = laptops = world.table(2)
    world.play_until_turn_of(bo, laptops)
    before = bo.view.hand, bo.board

    def broken(*_):
        raise Injected

    monkeypatch.setattr(Hand, "_take", broken)
    bo.play()
    world.run(5)
    assert (bo.view.hand, bo.board) == before and bo.view.legal and len(host.faults) == 1
    assert "do it again" in bo.refusal.text
