import pytest
from msgspec.structs import replace

from ono99lan.model.events import Snapshot
from ono99lan.rules.board import PastPlay
from ono99lan.rules.events import HandEnded, Standing
from ono99lan.wire import messages as m
from ono99lan.wire.frames import pack_entry
from tools.harness.fuzz import run_fuzz


@pytest.mark.parametrize("seeds", [range(40), pytest.param(range(40, 120), marks=pytest.mark.slow)], ids=str)
@pytest.mark.no_cover
def test_no_sequence_of_messages_breaks_a_host_or_a_guest(seeds):
    assert [failure for failure in map(run_fuzz, seeds) if failure] == []


@pytest.mark.parametrize(
    "broken",
    [
        {"turn": None},
        {"turn": 0, "standings": (Standing(), Standing(out=True))},
        {"turn": 5},
        {"cards": (4,)},
        {"discards": ("10",) * 60},
        {"plays": (PastPlay(2, "10", 0, 1),)},
        {"phase": "over", "turn": None, "result": HandEnded("last_one", None, ((), ()), (0, 0), ())},
    ],
    ids=str,
)
def test_a_guest_leaves_a_table_that_no_successor_could_play_on(world, broken):
    host, guest = world.table(2)
    log = guest.node.context.log
    snapshot = Snapshot(replace(log.table, board=replace(log.table.board, **broken)))
    entry = host.node.context.keys.sign("entry", pack_entry(log.term, log.n + 1, [snapshot]))
    guest.inject(m.Entry(entry.body, entry.signature), from_host=True)
    assert guest.finish_code == "malformed"


def test_a_successor_left_a_counter_at_the_end_of_its_range_stops_with_a_sentence(world):
    host, guest = world.table(2)
    log = guest.node.context.log
    world.stop_checking()
    players = tuple(replace(each, wins=2**31 - 1) for each in log.table.players)
    snapshot = Snapshot(replace(log.table, players=players, board=replace(log.table.board, hand_number=2)))
    entry = host.node.context.keys.sign("entry", pack_entry(log.term, log.n + 1, [snapshot]))
    guest.inject(m.Entry(entry.body, entry.signature), from_host=True)
    host.kill()
    world.run(1)
    guest.command("takeover")
    world.run(2)
    guest.command("end")
    guest.command("rematch")
    assert "does not add up" in guest.finish_text
