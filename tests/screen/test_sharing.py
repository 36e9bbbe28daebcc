"""Two at one keyboard, and inviting phones, on the screen."""

import re
import time

from ono99lan.player.laptop.keyboard import REPEAT_SECONDS
from ono99lan.player.laptop.phone import JoinRequest
from tools.harness.simulated import hosting


def two_at_the_keyboard(world):
    ann = world.screen("Ann", pace=0)
    ann.click("New Game", "At this keyboard")
    ann.type("Bo")
    ann.press("enter", "down", "left", "left", "left")
    ann.see(r"Ann and Bo.*\n.*Bots +◄ +0")
    ann.press("s")
    ann.see("to deal")
    ann.press("enter")
    ann.see("Pass to Ann")
    world.run(1)
    return ann


def shows_cards(screen):
    return "[1]" in screen.text


def test_a_held_enter_or_a_double_click_does_not_uncover_the_next_players_cards(simulated):
    ann = two_at_the_keyboard(simulated)
    ann.press("1", "h", "right")
    assert not shows_cards(ann) and "Hint" not in ann.text
    ann.press("enter", "h")
    ann.see("Ann: YOUR TURN(.|\n)*Hint: play")
    on_a_card = ann.find("[1]")
    simulated.run(1)
    ann.hold("enter", 3)
    assert "Pass to Bo" in ann.text and not shows_cards(ann) and "Hint" not in ann.text
    simulated.run(1)
    ann.click_at(*on_a_card, times=3)
    assert "Bo: YOUR TURN" in ann.text and shows_cards(ann) and "╔═══════╗" not in ann.text


def test_the_lobby_shares_the_keyboard(simulated):
    [ann] = hosting(simulated, start=False)
    ann.click("Share this keyboard")
    ann.type("Bo")
    ann.press("enter")
    ann.see(r"Bo +this keyboard")
    ann.click("Bo  ", "Take them out")
    ann.unsee("Bo  ")


def test_a_solo_game_invites_phones_from_its_menu_and_goes_on(simulated):
    ann = two_at_the_keyboard(simulated)
    ann.press("esc", "i")
    ann.see(r"10\.0\.0\.\d+:29998(.|\n)*not encrypted")
    ann.press("esc")
    ann.see("ono99lan join(.|\n)*Pass to Ann")


def test_a_claim_is_answered_by_no_key_that_was_meant_for_something_else(simulated):
    [ann] = hosting(simulated, start=False)
    ann.click("Invite phones")
    [phones] = simulated.serving
    phone = phones.admit(bytes(32), phones.link.invitation, JoinRequest("Bo"))
    ann.see("On phones: Bo")
    phone.sleep()
    simulated.run(1)
    other = phones.admit(bytes([1]) * 32, phones.link.invitation, JoinRequest("bo"))
    simulated.run(1)
    claim = other.seat.presentation.question.answers[0].command
    for answer in ("enter", "esc"):
        other.do(claim)
        ann.type("yes y")
        ann.see(r"Is that Bo\?")
        ann.press(answer)
        ann.unsee("Is that Bo")
        assert other.seat.view.seat == 2
    other.do(claim)
    ann.click("Yes, give Bo")
    assert other.seat.view.seat == 1 and len(other.seat.view.table.players) == 2


def test_in_plain_the_terminal_is_wiped_before_the_keyboard_is_passed(start):
    terminal = start("solo", "--plain", "--name", "Ann", "--with", "Bo", "--bots", 0, "--seed", 1)
    terminal.see("Pass to Ann")
    terminal.press("enter")
    card = terminal.see(r"(\d+) makes")[1]
    terminal.press(f"{card}\r\rhand\r")
    terminal.see("Ann plays(.|\n)*Pass to Bo(.|\n)*cards are covered")
    assert not re.search("makes|hold", terminal.text) and b"\x1b[3J" in terminal.raw
    time.sleep(REPEAT_SECONDS)
    terminal.press("enter")
    terminal.see("These are Bo's cards")
