"""For tests that are a front end of their own, on the simulated world."""

import os

from ono99lan.model.commands import BeReady, PlayCard
from ono99lan.player.history.matches import MyMatches
from ono99lan.player.menu import JoinQuestions
from ono99lan.player.offers.commands import Confirmed
from ono99lan.player.seat.seat import SeatStyle
from tools.harness.words import english


def join(world, name, watch=False, **more):
    menu = world.menu(name, **more)
    return world.sit(menu.join_typed("Kitchen", JoinQuestions(), watch))


def heard(seat, kind):
    return [told for told in seat.told if isinstance(told.change, kind)]


def offers(seat):
    """Those that can be taken now."""
    return [each for each in seat.presentation.offers if not each.is_off]


def labels(offered):
    return [english(each.label) for each in offered]


def muted(seat):
    return seat.muted_at(seat.view)


def statuses(seat):
    return {each.name: each.status for each in seat.view.table.players}


def crash(world, seat):
    """Its laptop dies with no goodbye, and leaves its journal."""
    world.seats.remove(seat)
    peer = seat._peer
    if peer.network:
        peer.network.kill()
    peer.feed = lambda *_: None
    peer._journal.close()


def play_badly_until_out(world, seat):
    while not seat.view.board.standings[seat.view.seat].out:
        view = seat.view
        if view.legal:
            seat.do(Confirmed(PlayCard(max(view.legal, key=view.game.total_after))))
        elif seat.next_step() in ("deal", "ready"):
            seat.do(BeReady())
        world.run(0.5)


def _close_in_order(world, seat):
    """A file system's clock is too coarse to tell apart matches that are played this fast."""
    world.wait_for(seat.close())
    os.utime(seat._peer._journal.path, (1_700_000_000 + len(world.seats),) * 2)


def play_out(world, name="Ann", seed=1, auto="normal", **choices):
    """A whole solo match, played by a bot. Returns its closed seat."""
    menu = world.menu(name, SeatStyle(auto=auto, once=True), **{"pace": 0} | choices)
    seat = world.sit(menu.solo(seed=seed))
    assert world.run(600, until=lambda: seat.ending)
    _close_in_order(world, seat)
    return seat


def leave_unfinished(world, name="Ann", **choices):
    """A solo match, left once its cards are dealt. Returns its last view."""
    seat = world.sit(world.menu(name, **choices).solo())
    seat.do(BeReady())
    view = seat.view
    _close_in_order(world, seat)
    return view


def my_matches(world):
    matches = MyMatches()
    world.wait_for(matches.read())
    return matches
