"""Orders from a seat other than the host's, and what anybody may do when the table is stuck."""

import pytest

from ono99lan.model import commands as c
from ono99lan.model import limits
from ono99lan.model.table import Options
from ono99lan.rules.editions import Rules, make_rules
from ono99lan.wire import messages as m
from ono99lan.wire.frames import ORDERS, order_message
from tools.harness.spec import vectors
from tools.harness.world import on_turn, watchers


def person(seat):
    return c.Person(seat.view.name, seat.key)


def room(world, *names, **more):
    """A host with no seat, and its own phones."""
    host = world.host(headless=True, **more)
    return host, *(host.carry(name) for name in names)


def test_the_first_phone_of_a_host_with_no_seat_runs_the_table_and_a_laptop_does_not(world):
    host = world.host(headless=True)
    bo = world.join("Bo")
    bo.carry("Cy")
    host.carry("TV", watch=True)
    assert host.view.table.organiser_seat is None
    di, ed = host.carry("Di"), host.carry("Ed")
    assert [each.view.runs_table for each in (host, bo, di, ed)] == [True, False, True, False]
    for line in ("add", "add easy", "remove Bolt", "give Ed 2", "start", "pause"):
        di.command(line)
    table = bo.view.table
    assert [each.name for each in table.players] == ["Bo", "Cy", "Di", "Ed", "Gizmo"]
    assert table.paused and table.board.standings[3].tokens == 5
    di.command("end")
    di.command("rematch")
    assert bo.board.phase == "lobby"


def test_the_host_refuses_every_order_from_anybody_else(world):
    ann, bo, _ = world.table(3)
    cy = world.join("Cy", watch=True)
    before, orders = ann.node.context.log.n, [each for each in vectors("messages") if "order" in each["json"]]
    for sender in (bo, cy):
        for each in orders:
            sender.inject(bytes.fromhex(each["frame"]))
        sender.inject(m.GiveOrder({"type": "from_a_later_release"}))
        assert [each.change.code for each in sender.notices("refused")] == ["not_allowed"] * (len(ORDERS) + 1)
    assert ann.node.context.log.n == before


def test_an_organiser_cannot_close_the_table_or_set_rules_that_make_no_sense(world):
    ann, bo = world.table(2, start=False)
    ann.name_organiser(bo)
    for order in (c.Adjourn(), c.SetRules(Rules("modern", "tokens"), Options()), c.Remove(person(ann))):
        bo.inject(order_message(order))
    assert [each.change.code for each in bo.notices("refused")] == ["wrong_time"] * 3
    assert ann.hosts and ann.board.rules == make_rules()


def test_it_comes_back_to_an_organiser_who_returns_on_another_phone(world):
    host, bo, cy = room(world, "Bo", "Cy")
    bo.command("start")
    host.do("disconnect", bo.key)
    world.run(limits.PATIENCE_SECONDS + 1)
    bo = host.carry("Bo")
    bo.command("claim Bo")
    assert cy.view.runs_table
    cy.command("allow Bo")
    assert bo.view.runs_table and not cy.view.runs_table


def test_it_passes_on_when_the_organiser_stays_away_or_leaves_and_comes_back_with_them(world):
    host, bo, cy, di = room(world, "Bo", "Cy", "Di")
    host.do("disconnect", bo.key)
    world.run(limits.PATIENCE_SECONDS - 1)
    assert not cy.view.runs_table
    world.run(2)
    assert cy.view.runs_table
    bo = host.carry("Bo", bo.secret)
    assert bo.view.runs_table and not cy.view.runs_table
    bo.command("promote Di")
    di.command("quit")
    assert bo.view.runs_table


@pytest.mark.parametrize("way", ["kill", "quit", "heir"])
def test_the_right_survives_a_change_of_host(world, way):
    ann, bo, cy = world.table(3, start=False)
    di = cy.carry("Di")
    ann.command("promote Di")
    ann.command("start")
    assert ann.hosts and ann.view.runs_table
    ann.kill() if way == "kill" else ann.command(c.Quit(person(bo) if way == "heir" else None))
    world.run(20)
    di.command("pause")
    assert bo.view.table.paused and bo.view.table.organiser == di.key


def test_the_organiser_stops_for_tonight_and_runs_the_table_tomorrow(world):
    host, bo, cy = room(world, "Bo", "Cy")
    bo.command("start")
    hand = bo.view.hand
    bo.command("adjourn")
    assert {each.finish_code for each in (host, bo, cy)} == {"adjourned"}
    host.resume()
    cy, bo = host.carry("Cy", cy.secret), host.carry("Bo", bo.secret)
    assert bo.view.runs_table and bo.view.hand == hand and not bo.view.table.paused


@pytest.mark.parametrize("idle", [0, 1], ids=["the host", "a guest"])
def test_anybody_seated_may_nudge_and_then_let_a_bot_play(world, idle):
    laptops = world.table(3)
    watcher, idle, cy = world.join("Di", watch=True), laptops[idle], laptops[2]
    world.play_until_turn_of(idle, laptops)
    move = cy.board.move
    for order, seconds in ((c.Nudge(person(idle)), 14), (c.StandIn(person(idle)), 43)):
        world.run(seconds)
        cy.inject(order_message(order))
        assert cy.refusal.change.code == "too_soon"
        world.run(2)
        watcher.inject(order_message(order))
        assert watcher.refusal.change.code == "not_allowed" and not idle.view.is_idle
        cy.command(order)
    assert "Cy is waiting for you" in idle.notices("nudged")[0].text
    world.run(1)
    assert idle.view.is_idle and cy.board.move > move
    idle.command("back")
    assert cy.statuses() == ["here"] * 3


def test_only_whoever_is_waited_for_can_be_replaced(world):
    laptops = world.table(3)
    world.play_until_turn_of(laptops[0], laptops)
    world.run(100)
    laptops[1].inject(order_message(c.StandIn(person(laptops[2]))))
    assert laptops[1].refusal.change.code == "not_allowed"


def test_somebody_who_is_out_can_have_a_bot_finish_for_the_last_person_in(world):
    ann, bo = world.table(2, bots=1, rules=make_rules(tokens=0), start=False)
    ann.command("give Ann 5")
    ann.command("give Bolt 5")
    ann.command("start")
    while not bo.board.standings[bo.seat].out:
        world.run(1)
        if bo.view.legal:
            bo.command(c.PlayCard(max(bo.view.legal, key=bo.view.game.total_after)))
        elif ann.view.legal:
            ann.play()
        elif bo.board.phase == "between":
            ann.command("ready")
            bo.command("ready")
    world.run(61)
    bo.command("skip Ann")
    assert world.run(900, until=lambda: bo.board.phase == "over")


def test_whoever_is_ready_may_start_when_the_organiser_does_nothing_for_a_minute(world):
    ann, bo, cy = world.table(3, start=False)
    bo.command("ready")
    world.run(61)
    assert not bo.view.may_order(c.StartMatch())
    ann.command("add")
    cy.command("ready")
    world.run(59)
    bo.inject(order_message(c.StartMatch()))
    assert bo.refusal.change.code == "too_soon"
    world.run(2)
    cy.command("start")
    assert ann.view.table.in_match


def test_a_rematch_does_not_wait_for_ever_for_a_host_who_has_wandered_off(world):
    ann, bo = world.table(2)
    ann.command("end")
    bo.command("rematch")
    world.run(59)
    assert bo.board.phase == "over"
    world.run(2)
    assert bo.board.phase == "lobby"


def test_a_headless_table_waits_for_whoever_is_at_an_entrance(world):
    world.host(headless=True, bots=1)
    bo, stranger = world.join("Bo"), world.join("Cy", watch=True)
    stranger.do("note_entrance", True)
    bo.do("note_entrance", True)
    bo.command("ready")
    world.run(30)
    assert bo.board.phase == "lobby" and bo.view.is_arriving
    bo.do("note_entrance", False)
    world.run(1)
    assert bo.view.table.in_match


@pytest.mark.parametrize("bots", [1, 7])
def test_where_nobody_runs_the_table_a_late_arrival_is_dealt_in_at_the_next_hand(world, bots):
    world.host(headless=True, bots=bots)
    bo = world.join("Bo", auto="easy")
    bo.command("ready")
    cy, watcher = world.join("Cy"), world.join("Di", watch=True)
    assert world.run(300, until=lambda: cy.view.hand)
    assert cy.board.hand_number == 2 and watcher.seat is None


def test_a_phone_stays_in_the_queue_while_it_sleeps_and_can_be_given_a_seat(world):
    ann, bo = world.table(2, auto="easy")
    ann.command("pause")
    cy, _ = bo.carry("Cy"), bo.carry("Di")
    bo.do("disconnect", cy.key)
    world.run(600)
    assert watchers(ann.view) == [("Cy", True, False), ("Di", True, False)]
    ann.command("seat Cy")
    ann.command("unpause")
    assert world.run(300, until=lambda: ann.board.hand_number == 2)
    assert len(bo.carry("Cy", cy.secret).view.hand) == 4


def test_a_name_can_be_corrected_at_any_time_and_stays_unique(world):
    ann, bo = world.table(2)
    cy = world.join("Cy")
    bo.command("name Bob")
    cy.command("name ann")
    bo.command("say hi")
    assert (bo.view.name, cy.view.name) == ("Bob", "ann 2")
    assert [each.text for each in ann.notices("renamed", "said")] == ["Bo is now called Bob.", "Bob says: hi"]
    on_turn([ann, bo]).play()
