import pytest

from ono99lan.model import commands as c
from ono99lan.model.events import StoodIn, TimedOut
from ono99lan.model.table import Options
from ono99lan.rules.editions import make_rules
from ono99lan.rules.events import Played
from tools.harness.world import on_turn


def test_a_guest_who_drops_is_away_within_six_seconds_and_back_within_three(world):
    host, bo, cy = world.table(3)
    cards = bo.view.hand
    world.isolate(bo)
    world.run(6)
    assert host.statuses() == cy.statuses() == ["here", "away", "here"]
    bo.command("say hello?")
    assert "not connected" in bo.refusal.text
    world.run(20)
    world.heal()
    world.run(3)
    assert (cy.statuses(), bo.seat, bo.view.hand) == (["here"] * 3, 1, cards)


@pytest.mark.parametrize("mover", [0, 1])
def test_the_table_is_found_again_after_either_address_changes(world, mover):
    host, bo = laptops = world.table(2)
    cards = bo.view.hand
    laptops[mover].move_house()
    world.run(8)
    assert (host.hosts, bo.view.role, bo.view.hand) == (True, "guest", cards)


def test_the_grace_counts_down_and_a_bot_stands_in_until_they_are_back(world):
    host, bo, cy = laptops = world.table(3)
    world.play_until_turn_of(bo, laptops)
    move = host.board.move
    bo.kill()
    world.run(29)
    assert cy.view.waiting.kind == "grace"
    assert cy.view.waiting.until - world.now == pytest.approx(1, abs=0.1)
    assert host.board.move == move
    world.run(1.5)
    assert cy.events(StoodIn) and cy.events(Played)[move].seat == 1
    bo.resume()
    world.run(1)
    assert len(bo.events(Played)) == host.board.move
    world.play_until_turn_of(bo, laptops)
    world.run(60)
    assert host.board.turn == 1


def test_somebody_who_quits_gets_no_grace(world):
    host, bo = laptops = world.table(2)
    world.play_until_turn_of(bo, laptops)
    bo.command("quit")
    world.run(0.5)
    assert (host.statuses(), host.board.turn) == (["here", "left"], 0)


def test_the_host_can_skip_the_grace(world):
    host, bo = laptops = world.table(2)
    world.play_until_turn_of(bo, laptops)
    bo.kill()
    world.run(1)
    host.command("skip")
    world.run(1)
    assert host.board.turn == 0


def test_a_bot_moves_when_the_turn_clock_runs_out(world):
    laptops = world.table(2, options=Options(turn_ms=10_000))
    slow = on_turn(laptops).seat
    assert {(each.view.waiting.kind, each.view.waiting.seat) for each in laptops} == {("turn", slow)}
    world.run(9.8)
    assert laptops[1].board.move == 0
    world.run(0.4)
    assert (laptops[1].events(TimedOut), laptops[1].board.move) == ([TimedOut(slow)], 1)


def test_that_bot_draws_too_where_players_draw_for_themselves(world):
    laptops = world.table(2, rules=make_rules(manual_draw=True), options=Options(turn_ms=10_000))
    world.run(45)
    assert (laptops[1].board.move, laptops[1].board.cards) == (4, (4, 4))


def test_a_pause_stops_every_clock(world):
    host, bo, cy = laptops = world.table(3, options=Options(pace_ms=0, turn_ms=40_000))
    world.play_until_turn_of(bo, laptops)
    board = host.board
    bo.kill()
    world.run(20)
    host.command("pause")
    host.command(c.Pause())
    assert "unpause" in host.refusal.text
    cy.command(c.PlayCard(cy.view.hand[0]))
    assert cy.refusal.change.code == "paused"
    world.run(100)
    host.command("unpause")
    world.run(9)
    assert (host.board, host.events(StoodIn)) == (board, [])
    world.run(2)
    assert host.events(StoodIn)


def test_the_countdown_to_the_deal_starts_once_most_are_ready(world):
    host, bo, cy = laptops = world.table(3)
    bo.command("ready")
    assert "no deal" in bo.refusal.text
    world.play_hand(laptops)
    host.command("ready")
    world.run(100)
    assert (cy.board.phase, cy.view.waiting) == ("between", None)
    bo.command("ready")
    world.run(14)
    assert (cy.board.phase, cy.view.waiting.kind) == ("between", "deal")
    world.run(2)
    assert cy.board.hand_number == 2


def test_a_solo_game_waits_for_its_player_and_sends_nothing(world):
    player = world.host(bots=2, solo=True)
    player.command("start")
    world.run(100)
    assert player.board.hand_number == 0
    player.command("ready")
    world.play_hand([player])
    assert (len(player.notices("verified")), player.sent) == (1, [])
