"""One laptop with several seats."""

import pytest

from ono99lan.model.events import TookOver
from ono99lan.rules.editions import make_rules
from ono99lan.table import log
from ono99lan.wire import messages as m
from tools.harness.world import on_turn


def mixed_table(world, **choices):
    """Three laptops, of which the host and the first guest each carry one more seat."""
    laptops = world.table(3, start=False, **choices)
    carried = [laptops[0].carry("Di"), laptops[1].carry("Ed")]
    laptops[0].command("start")
    for _ in range(5):
        on_turn(laptops + carried).play()
    world.run(2)
    return laptops, carried


@pytest.mark.parametrize("code", [None, "owl 7"])
def test_each_seat_has_its_own_cards_and_check_and_its_laptop_one_vote(world, code):
    laptops, carried = mixed_table(world, code=code)
    everyone, host = laptops + carried, laptops[0]
    assert [list(each.view.hand) for each in everyone] == host.node.host.writer.hand.held
    assert [each.view.role for each in everyone] == ["host"] + ["guest"] * 4
    assert host.view.table.voters == tuple(each.key for each in laptops)
    world.play_hand(everyone)
    assert [len(each.notices("verified")) for each in everyone] == [1] * 5
    assert all(told.view.seat == each.seat for each in carried for told in each.shown)


def test_a_laptop_folds_each_entry_once_for_its_host_and_all_its_seats(world, monkeypatch):
    world.stop_checking()
    laptops, carried = mixed_table(world)
    read, reads = log.read_entry, []
    monkeypatch.setattr(log, "read_entry", lambda body: reads.append(body) or read(body))
    before = laptops[0].node.context.log.n
    world.play_hand(laptops + carried)
    assert len(reads) == len(laptops) * (laptops[0].node.context.log.n - before) > 0


def test_a_solo_game_carries_a_seat_with_no_network(world):
    ann = world.host(bots=1, solo=True, rules=make_rules(match="single"))
    bo = ann.carry("Bo")
    ann.command("start")
    for each in (ann, bo):
        each.command("ready")
    world.play_hand([ann, bo])
    assert bo.notices("verified") and bo.board.winners == ann.board.winners != ()
    assert not ann.ends


def test_a_carried_seat_gives_no_orders_and_takes_nothing_over(world):
    (host, bo, _), (di, ed) = mixed_table(world)
    for command in ("end", "close"):
        di.command(command)
        assert "Only the host" in di.refusal.text
    world.isolate(bo)
    world.run(6)
    ed.command("takeover")
    assert "at their own computer" in ed.refusal.text and host.board.phase == "playing"


@pytest.mark.parametrize("carrier", [1, 2])
@pytest.mark.parametrize("fault", ["kill", "quit"])
def test_it_keeps_its_cards_through_a_change_of_host_to_its_own_laptop_or_another(world, carrier, fault):
    host, *guests = laptops = world.table(3, start=False)
    di = laptops[carrier].carry("Di")
    host.command("start")
    world.run(2)
    hand = di.view.hand
    host.kill() if fault == "kill" else host.command("quit")
    world.run(8)
    assert guests[0].hosts and di.events(TookOver)
    assert (di.view.role, di.view.hand, guests[1].statuses()[3]) == ("guest", hand, "here")
    world.play_hand([*guests, di])


def test_it_goes_with_a_host_that_steps_down(world):
    (host, *guests), (di, _) = mixed_table(world)
    world.isolate(host)
    world.run(12)
    world.heal()
    world.run(8)
    assert (host.view.role, di.view.role, guests[0].statuses()) == ("guest", "guest", ["here"] * 5)
    assert di.view.table == host.view.table


def test_its_secret_gets_the_seat_back_through_another_laptop(world):
    (host, bo, cy), (_, ed) = mixed_table(world)
    hand = ed.view.hand
    bo.command("quit")
    assert ed.finish and host.statuses() == ["here", "left", "here", "here", "away"]
    again = cy.carry("Anything", ed.secret)
    assert (again.seat, again.view.hand) == (4, hand)
    last = host.carry("Anything", ed.secret)
    assert (last.view.hand, again.finish_code, cy.finish) == (hand, "replaced", None)


def test_leaving_or_being_removed_takes_that_seat_alone(world):
    laptops, (di, ed) = mixed_table(world)
    laptops[0].command("remove Di")
    ed.command("quit")
    assert (di.finish_code, ed.failed) == ("removed", False)
    assert laptops[2].statuses() == ["here", "here", "here", "left", "left"]
    assert laptops[0].carry("Di", di.secret).finish_code == "removed"


def test_its_cards_and_key_stay_out_of_the_laptops_journal(world):
    (_, bo, _), _ = mixed_table(world)
    hand = bo.view.hand
    theirs = [each.receipt for each in bo.heard(m.Entry) if each.receipt and b"seat\x04" in each.receipt.body]
    assert theirs and not {getattr(record, "receipt", None) for record in bo.records} & set(theirs)
    bo.kill()
    bo.resume()
    assert bo.view.hand == hand
