"""For tests that are a front end of their own, on the simulated world."""

from ono99lan.model.commands import BeReady, PlayCard
from ono99lan.player.commands import Confirmed
from ono99lan.player.menu import JoinQuestions


def join(world, name, watch=False, **more):
    menu = world.menu(name, **more)
    return world.sit(menu.join_typed("Kitchen", JoinQuestions(), watch))


def heard(seat, kind):
    return [told for told in seat.told if isinstance(told.happening, kind)]


def labels(actions):
    return [action.label for action in actions]


def statuses(seat):
    return {each.name: each.status for each in seat.view.table.players}


def crash(world, seat):
    """Its laptop dies with no goodbye, and leaves its journal."""
    world.seats.remove(seat)
    peer = seat._peer
    if peer.network:
        peer.network.kill()
    peer.take = lambda *_: None
    peer._journal.close()


def play_badly_until_out(world, seat):
    while not seat.view.board.standings[seat.view.seat].out:
        view = seat.view
        if view.legal:
            seat.do(Confirmed(PlayCard(max(view.legal, key=view.game.total_after))))
        elif seat.next_step() in ("deal", "ready"):
            seat.do(BeReady())
        world.run(0.5)
