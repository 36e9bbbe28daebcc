"""The pages for a split match and for a host who leaves, on the simulated network."""

import pytest

from ono99lan.model.table import Options
from tests.support.seats import play_badly_until_out
from tools.harness.simulated import hosting, visiting


@pytest.fixture
def world(simulated):
    return simulated


def until_your_turn(world, screen, *others):
    while "YOUR TURN" not in screen.text:
        next((each.play for each in others if each.view.legal), lambda: world.run(1))()


def on_a_side_line(world):
    """Bo, on the screen, has taken over alone and played a card. Ann and Cy are back in reach."""
    ann = world.host(options=Options(pace_ms=0, grace_ms=0))
    bo, cy = visiting(world), world.join("Cy")
    ann.command("start")
    world.isolate(world.networks[-1])
    bo.see("Still no host", seconds=12)
    bo.press("o", "y")
    until_your_turn(world, bo)
    bo.press("2", "3")
    world.heal()
    bo.see("The match has split in two", seconds=10)
    return ann, bo, cy


def test_the_two_lines_stand_side_by_side_and_one_key_goes_to_the_main_one(world):
    ann, bo, _ = on_a_side_line(world)
    bo.see(r"This table.*At Ann's")
    bo.see(r"Ann +3 tokens.*Ann \(here\) +3 tokens")
    bo.press("enter", "space", "1")
    assert ann.statuses()[1] == "away"
    bo.press("f")
    bo.see("You are back")
    assert ann.statuses() == ["here"] * 3 and "split" not in bo.text


def test_whoever_stays_can_play_on_and_is_reminded(world):
    _, bo, _ = on_a_side_line(world)
    bo.press("esc")
    bo.see("The match has split, and Ann hosts the main table", seconds=10)
    bo.see("YOUR TURN")
    bo.click("Other table", "Follow to the main table")
    bo.see("You are back")


def on_the_main_line(world):
    ann, bo, cy = hosting(world, "Bo", "Cy", grace=0)
    world.isolate(cy)
    world.run(6)
    cy.command("takeover")
    assert world.run(9, until=lambda: cy.view.legal)
    cy.play()
    world.heal()
    ann.see("F Other table", seconds=10)
    return ann, bo, cy


def test_the_main_line_is_told_and_leaves_only_after_a_question(world):
    ann, bo, cy = on_the_main_line(world)
    assert "split in two" not in ann.text
    until_your_turn(world, ann, bo)
    ann.press("f", "f", "f", "g")
    ann.see("The other laptops here are asked")
    ann.press("enter")
    assert not bo.view.table.branches
    ann.press("f", "g", "y")
    world.run(3)
    bo.command("follow")
    assert cy.hosts and cy.statuses() == ["here"] * 3


@pytest.mark.parametrize("how", ["close", "crash", "out of reach"])
def test_the_comparison_goes_with_the_rival(world, how):
    ann, _, cy = on_the_main_line(world)
    ann.press("f")
    ann.see("split in two")
    {"close": lambda: cy.command("close"), "crash": cy.kill, "out of reach": lambda: world.isolate(cy)}[how]()
    ann.unsee("split in two|F Other table", seconds=5)


def test_a_laptop_that_is_off_the_network_says_so_and_does_not_offer_to_take_over(world):
    host = world.host()
    bo, network = visiting(world), world.networks[-1]
    host.command("start")
    network.offline = True
    world.isolate(network)
    bo.see("This computer is off the network", seconds=6)
    world.run(20)
    assert "Take over" not in bo.text
    bo.click("Menu", "Take over")
    bo.see("probably playing on")
    bo.press("enter")
    network.offline = False
    bo.see("wait, or take over", seconds=8)


def test_stopping_for_tonight_is_the_first_offer_and_everyone_can_resume(world):
    ann, bo = hosting(world, "Bo")
    hand = bo.view.hand
    ann.press("q")
    ann.see("► Stop for tonight")
    ann.press("enter")
    ann.see("stopped for tonight")
    assert not bo.failed and bo.finish
    ann.press("enter")
    ann.click("Resume  ")
    ann.see("TOTAL 0")
    world.networks[-1].address = world.networks[-2].address
    world.networks[-2].address = None
    bo.resume()
    world.run(3)
    assert (bo.view.role, bo.view.hand) == ("guest", hand)


def test_closing_in_mid_match_says_that_it_is_kept_and_asks(world):
    ann, bo = hosting(world, "Bo")
    ann.press("q", "c", "c")
    ann.see("stays in My")
    ann.press("enter")
    assert bo.finish is None and "TOTAL 0" in ann.text


def test_a_leaving_host_chooses_among_those_who_can_be_reached(world):
    ann, bo = hosting(world, "Bo", start=False)
    cy = world.join("Cy", host=world.networks[-1], firewalled=True)
    di = world.join("Di", host=world.networks[-1])
    ann.click("Start")
    ann.press("q", "h")
    ann.see(r"Who hosts from now on[^$]*Bo [^$]*Di ")
    ann.press("down", "down", "enter")
    world.run(2)
    assert (di.hosts, bo.view.role, cy.view.role) == (True, "guest", "guest")


def test_with_no_heir_the_screen_says_so_before_the_host_leaves(world):
    [ann] = hosting(world, start=False)
    world.join("Bo", host=world.networks[-1], firewalled=True)
    ann.click("Start")
    world.run(15)
    ann.press("q")
    ann.see("No other player's computer can be")
    assert "Hand over" not in ann.text and "Stop for tonight" in ann.text


def test_a_player_is_made_the_host_from_the_list_after_a_question(world):
    ann, bo = hosting(world, "Bo")
    ann.press("p")
    ann.click("Bo, 3 tokens", "Make them the host")
    assert not bo.hosts
    ann.click("Hand the table over")
    ann.see("Bo is the host now")


def test_guests_who_resume_first_see_who_is_here_and_who_is_awaited(world):
    ann = world.host()
    bo, cy = visiting(world), world.join("Cy")
    for line in ("start", "adjourn"):
        ann.command(line)
    bo.press("enter")
    bo.click("Resume")
    bo.see(r"Nobody nearby has this match open. Waiting for Ann and", seconds=10)
    cy.resume()
    bo.see("Bo and Cy are here. Waiting for Ann to resume.")


def test_skipping_for_people_who_are_away_asks_first(world):
    ann, bo, cy = hosting(world, "Bo", "Cy", tokens=0, grace=0, pace=0)
    bo.command("quit")
    cy.kill()
    seat = ann.app.screen.pages[0].seat
    play_badly_until_out(world, seat)
    ann.see("Everyone who is still in is away. Waiting for Cy.")
    ann.press("k")
    ann.see("Bots play the rest of the match for Cy.")
    ann.press("enter")
    assert seat.view.awaits_players
    ann.press("k", "y")
    ann.see("wins the match")
