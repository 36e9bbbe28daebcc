import pytest

from ono99lan.model import commands as c
from ono99lan.model.notices import ChatHeard
from ono99lan.rules.editions import make_rules
from ono99lan.rules.events import MatchEnded
from tools.harness.world import watchers


def next_hand(world, laptops):
    world.play_hand(laptops)
    for laptop in laptops:
        laptop.command("ready")
    world.run(1)


def test_chat_reaches_everyone(world):
    host, bo = world.table(2)
    watcher = world.join("Cy", watch=True)
    watcher.command(c.SendChat(" good\x1b luck "))
    bo.command(c.SendChat(""))
    for laptop in (host, bo, watcher):
        assert laptop.events(ChatHeard) == [ChatHeard("Cy", "good luck")]


def test_a_late_arrival_watches_and_is_seated_level_with_the_last(world):
    host, _ = laptops = world.table(2)
    late = world.join("Cy")
    assert (late.seat, late.view.hand, watchers(host.view)) == (None, (), [("Cy", True, False)])
    host.command("seat")
    assert (late.seat, late.view.watchers[0].promised) == (None, True)
    world.play_hand(laptops)
    assert (late.seat, late.board.standings[2].tokens, host.view.watchers) == (2, 2, ())
    next_hand(world, [*laptops, late])
    assert len(late.view.hand) == 4


def test_a_late_arrival_can_take_a_bots_place_and_its_tokens(world):
    host = world.host(bots=7)
    host.command("give gizmo 5")
    host.command("start")
    late = world.join("Cy")
    host.command("seat cy")
    assert "which bot" in host.refusal.text
    host.command("seat cy for Gizmo")
    world.play_hand([host])
    world.run(0.1)
    assert late.seat == 2 and late.board.standings[2].tokens >= 7


def test_extra_tokens_before_and_during_a_match(world):
    host, bo = laptops = world.table(2, start=False)
    host.command("give BO 2")
    host.command("start")
    host.command("give Ann -1")
    assert [each.tokens for each in bo.board.standings] == [2, 5]
    world.play_hand(laptops)
    assert bo.notices("verified")


def test_ending_early_names_the_leaders_and_a_rematch_keeps_seats_rules_and_wins(world):
    host, bo, cy = world.table(3, rules=make_rules("computer"))
    host.command("give Bo 2")
    world.play_hand([host, bo, cy])
    for each in (host, bo, cy):
        each.command("ready")
    world.run(3)
    host.command("end")
    assert cy.events(MatchEnded) == [MatchEnded((1,), early=True)]
    assert "stopped it" in cy.notices("unchecked")[0].text
    bo.command("rematch")
    assert host.board.phase == "over"
    cy.command("rematch")
    table = bo.view.table
    assert (table.board.phase, table.board.rules.edition, table.match_number) == ("lobby", "computer", 2)
    assert [(each.name, each.wins) for each in table.players] == [("Ann", 0), ("Bo", 1), ("Cy", 0)]


def test_the_hosts_rematch_needs_nobody_else(world):
    host, bo, _ = world.table(3)
    host.command("end")
    host.command("rematch")
    assert bo.board.phase == "lobby"


@pytest.mark.parametrize(("orders", "out"), [([], False), (["retire"], True), (["retire", "keep"], False)])
def test_the_bot_of_somebody_who_left_is_kept_or_retired(world, orders, out):
    host, bo, cy = world.table(3)
    cy.command("quit")
    for order in orders:
        host.command(order)
    next_hand(world, [host, bo])
    assert (bo.board.hand_number, bo.board.standings[2].out, bo.board.cards[2]) == (2, out, 0 if out else 4)
    assert not bo.notices("mismatch")


def test_a_player_who_is_out_stays_to_watch(world):
    laptops = world.table(3, rules=make_rules(tokens=0))
    next_hand(world, laptops)
    [out] = [each for each in laptops if each.board.standings[each.seat].out]
    assert (out.board.hand_number, out.board.phase, out.view.hand) == (2, "playing", ())


@pytest.mark.parametrize(
    ("rules", "start", "command", "said"),
    [
        (make_rules(), False, "pause", "match in progress"),
        (make_rules(), True, "unpause", "not paused"),
        (make_rules(), True, "add", "in the lobby"),
        (make_rules(), True, "give Zed", "Ann, Bo"),
        (make_rules(), True, "give Bo 100", "1 to 99"),
        (make_rules(), True, "undo", "no removed player"),
        (make_rules(), True, "takeover", "nothing to take over"),
        (make_rules(), True, "follow", "nobody to follow"),
        (make_rules("modern"), True, "give Bo", "score match only"),
        (make_rules(), True, c.Remove(c.Person("Bo", bytes(32))), "no longer applies to Bo"),
        (make_rules("modern"), True, "seat", "single hand"),
    ],
)
def test_an_order_that_cannot_be_carried_out_says_why(world, rules, start, command, said):
    host, _ = world.table(2, start=start, rules=rules)
    table = host.view.table
    host.command(command)
    assert said in host.refusal.text
    assert host.view.table == table


def blip(world, laptop):
    world.isolate(laptop)
    world.run(6)
    assert laptop.view.role == "lost"
    world.heal()
    world.run(3)


@pytest.mark.parametrize("promised", [False, True])
def test_a_request_for_a_seat_and_its_promise_outlast_a_blip(world, promised):
    host, _ = laptops = world.table(2)
    cy = world.join("Cy", watch=True)
    cy.command("sit")
    if promised:
        host.command("seat")
    blip(world, cy)
    assert watchers(host.view) == watchers(cy.view) == [("Cy", True, promised)]
    world.play_hand(laptops)
    assert cy.seat == (2 if promised else None)


def test_a_promise_is_kept_to_somebody_who_crashed_and_missed_the_end_of_the_hand(world):
    host, _ = laptops = world.table(2)
    cy = world.join("Cy", watch=True)
    cy.command("sit")
    host.command("seat")
    cy.kill()
    next_hand(world, laptops)
    cy.resume()
    world.run(1)
    assert watchers(host.view) == [("Cy", True, True)]
    world.play_hand(laptops)
    assert cy.seat == 2


def test_a_new_host_hears_the_request_too(world):
    host, bo = world.table(2)
    cy = world.join("Cy", watch=True)
    cy.command("sit")
    host.command("quit")
    world.run(3)
    assert watchers(bo.view) == [("Cy", True, False)]


@pytest.mark.parametrize("watch", [False, True])
def test_somebody_who_waits_at_a_full_lobby_is_not_turned_away_after_a_blip(world, watch):
    host = world.host(bots=7)
    host.command("start")
    cy = world.join("Cy", watch=watch)
    cy.command("sit")
    host.command("end")
    blip(world, cy)
    host.command("rematch")
    di = world.join("Di", watch=True)
    di.command("sit")
    blip(world, di)
    assert (cy.seat, di.seat) == (7, None)
    host.command("remove Bolt")
    assert di.seat == 7
