"""Orders of events that random schedules meet about once in a thousand."""

import pytest

from ono99lan.model.events import TookOver
from ono99lan.model.table import Options
from ono99lan.rules.events import Played
from ono99lan.table.durable import Durable
from ono99lan.table.records import Promise
from ono99lan.table.succession.recovery import proved_cards
from ono99lan.wire import messages as m
from ono99lan.wire.frames import read_message, read_receipt
from tools.harness.world import PORT, on_turn


def under_way(world, people, **choices):
    laptops = world.table(people, **choices)
    world.run(2)
    return laptops


def hold_back(laptop, kind):
    """Returns the list in which its frames of this kind gather, undelivered."""
    held = []
    laptop.rewrite = lambda data: (
        (held.append(data) or b"") if isinstance(read_message(data[4:]), kind) else data
    )
    return held


def forget_parts(laptop):
    """So that the cards have to be shuffled anew."""
    laptop.node.context.durable.parts = ()


def assert_one_table(world, laptops, seconds=15):
    world.run(seconds)
    assert sorted(each.view.role for each in laptops) == ["guest"] * (len(laptops) - 1) + ["host"]
    assert len({each.board for each in laptops}) == 1 and not laptops[0].view.table.branches
    world.play_hand(laptops)
    assert not any(each.notices("mismatch") for each in laptops)


def test_a_host_whose_leaving_reached_nobody_comes_back(world):
    host, bo = laptops = under_way(world, 2)
    host.rewrite = lambda _: b""
    host.command("quit")
    world.run(5)
    assert bo.view.role == "lost"
    host.rewrite = None
    host.resume()
    assert world.run(15, until=lambda: bo.hosts)
    assert_one_table(world, laptops)


def test_a_guest_and_its_host_leave_unheard_by_each_other(world):
    host, bo, _ = laptops = under_way(world, 3)
    host.rewrite = bo.rewrite = lambda _: b""
    bo.begin("quit")
    host.begin("quit")
    world.run(5)
    for each in (host, bo):
        each.rewrite = None
        each.resume()
    assert_one_table(world, laptops)


def test_a_candidate_that_missed_a_whole_hand_adopts_the_next_ones_snapshot(world):
    host, bo, cy = under_way(world, 3, options=Options(pace_ms=0, grace_ms=0))
    world.isolate(bo)
    world.run(6)
    world.play_hand([host, cy])
    for each in (host, cy):
        each.command("ready")
    host.kill()
    world.heal()
    # Cy's own bids never arrive, so that it is Bo who wins.
    hold_back(cy, m.Canvass)
    assert world.run(30, until=lambda: bo.hosts)
    assert bo.board.hand_number == 2
    cy.rewrite = None
    assert_one_table(world, [bo, cy])


def test_a_vote_that_comes_after_the_count_still_keeps_its_cards(world):
    host, bo, cy, di, ed = under_way(world, 5)
    hand, votes, cards = ed.view.hand, hold_back(ed, m.Vote), hold_back(di, m.Cards)
    forget_parts(bo)
    host.kill()
    assert world.run(10, until=lambda: cards)
    [link] = [end for number, end in ed.ends.items() if number < 0 and end.other and end.other.laptop is bo]
    world.send(link, votes[0])
    assert world.run(5, until=lambda: bo.hosts)
    assert bo.events(TookOver)[0].redealt == (0, di.seat)
    ed.rewrite = di.rewrite = None
    world.run(8)
    assert (ed.view.hand, ed.view.role, cy.view.role) == (hand, "guest", "guest")


def test_a_receipt_from_before_a_new_deal_to_that_seat_proves_nothing(world):
    host, bo, cy = under_way(world, 3)
    receipt = host.node.context.durable.receipt
    assert proved_cards(bo.node.context.log, 0, [receipt]) == list(host.view.hand)
    forget_parts(bo)
    host.kill()
    world.run(6)
    assert cy.events(TookOver)[0].redealt == (0,)
    assert proved_cards(cy.node.context.log, 0, [receipt]) == []


def test_a_host_that_loses_and_regains_the_table_in_one_step_tells_its_guests(world):
    host, bo = under_way(world, 2)
    watcher = world.join("Cy", watch=True)
    bo.command("quit")
    bo.records.append(Promise(5, left=True))
    bo.resume()
    assert world.run(1, until=lambda: host.events(TookOver))
    world.run(0.1)
    assert watcher.view.table == host.view.table and watcher.notices("back")


def test_one_listener_at_two_addresses_is_one_link(world):
    host, bo, cy, di = under_way(world, 4)
    host.kill()
    di.kill()
    bo.do("found", (cy.address, PORT + 1))
    world.run(2.2)
    assert sum(isinstance(message, m.Support) and to is cy for to, message in bo.sent) == 1


def test_a_watcher_that_is_ahead_of_a_resumed_host_cuts_its_log_short(world):
    host = world.host(bots=1)
    watcher = world.join("Cy", watch=True)
    host.command("start")
    assert world.run(5, until=lambda: host.view.legal)
    kept, table = len(host.records), host.view.table
    host.command("pause")
    host.kill()
    del host.records[kept:]
    host.resume()
    world.run(2)
    assert watcher.view.table == table == Durable(watcher.identity, watcher.records).log.table


def test_a_welcome_that_never_ends_is_given_up(world):
    host, bo = under_way(world, 2)
    bo.kill()
    hold_back(host, m.Entry | m.Clock)
    bo.resume()
    world.run(9)
    assert len(host.heard(m.Sit)) == 2
    world.run(3)
    assert (len(host.heard(m.Sit)), bo.finish) == (3, None)


def test_a_move_that_an_election_undid_is_undone_in_the_journal_with_its_receipt(world):
    host, bo, *rest = laptops = under_way(world, 5)
    world.play_until_turn_of(bo, laptops)
    board = bo.board
    world.isolate(host, bo)
    bo.play()
    undone = read_receipt(bo.node.context.durable.receipt)
    assert bo.events(Played)[-1].seat == bo.seat
    host.kill()
    world.run(10)
    world.heal()
    world.run(5)
    assert bo.board == rest[0].board == board
    assert undone not in bo.node.context.durable.receipts.values()


@pytest.mark.parametrize("seed", range(4))
def test_a_journal_gives_back_exactly_what_was_known(world, seed):
    world.rng.seed(seed)
    host, *_ = laptops = under_way(world, 3)
    for _ in range(seed):
        on_turn(laptops).play()
    host.kill()
    world.run(6)
    host.resume()
    world.run(4)
    world.play_hand(laptops)
    for laptop in laptops:
        live, read = vars(laptop.node.context.durable), vars(Durable(laptop.identity, laptop.records))
        assert read.pop("log").steps == live["log"].steps
        assert {key: live[key] for key in read} == {key: read[key] for key in read}


def test_a_contribution_to_another_deal_is_not_taken_for_cheating(world):
    host, bo, cy = laptops = under_way(world, 3, options=Options(pace_ms=0, grace_ms=0))
    mine = cy.node.context.durable.contribution
    world.isolate(cy)
    world.run(6)
    world.play_hand([host, bo])
    for each in (host, bo):
        each.command("ready")
    world.heal()
    world.run(3)
    assert cy.node.context.durable.contribution == mine
    world.play_hand(laptops)
    assert "your part of the shuffle was not in it" in cy.notices("unchecked")[-1].text
    assert not cy.notices("mismatch")
