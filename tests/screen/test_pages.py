"""The real pages, in this process, at tables on the simulated network."""

import errno
import os

import pytest

from ono99lan.model.commands import RequestRematch, StartMatch
from ono99lan.model.notices import ChatHeard
from ono99lan.model.table import Options
from ono99lan.rules.editions import make_rules
from tools.harness.scenes import Room
from tools.harness.simulated import hosting, visiting
from tools.harness.world import watchers


@pytest.fixture
def world(simulated):
    return simulated


def test_chat_is_typed_with_a_cursor_or_clicked(world):
    ann, bo = hosting(world, "Bo")
    ann.press("t")
    ann.type("good lck")
    ann.press("left", "left", "u", "home", "delete", "G", "end", "!", "?", "backspace", "enter")
    ann.click("Chat", "Well played")
    assert bo.events(ChatHeard) == [ChatHeard("Ann", "Good luck!"), ChatHeard("Ann", "Well played")]
    assert bo.board.move == 0


def test_a_full_text_field_takes_nothing_more_and_loses_nothing(world):
    ann = world.screen("Ann")
    ann.press("y")
    ann.type("W" * 23 + "Z x")
    ann.press("enter", "y")
    ann.see("> W{23}Z ")


def test_mute_hides_one_persons_chat_until_it_is_undone(world):
    ann, bo, cy = hosting(world, "Bo", "Cy")
    ann.click("Players", "Bo, 3 tokens", "Mute")
    bo.command("say first")
    cy.command("say second")
    assert "Cy says: second" in ann.text and "first" not in ann.text
    ann.click("Players", "Bo, 3 tokens, muted", "Unmute")
    bo.command("say third")
    ann.see("Bo says: third")


def test_handing_over_asks_first_and_leaves_the_match_going(world):
    ann, bo, cy = hosting(world, "Bo", "Cy")
    hands = bo.view.hand, cy.view.hand
    ann.click("Menu", "Leave the table", "Stay")
    assert bo.statuses() == ["here"] * 3
    ann.click("Menu", "Leave the table", "Hand over and leave")
    ann.see("Tables nearby")
    world.run(2)
    assert (bo.hosts, cy.statuses()[0], (bo.view.hand, cy.view.hand)) == (True, "left", hands)


def test_closing_the_table_and_quitting(world):
    ann, bo = hosting(world, "Bo")
    ann.press("esc", "q", "c", "y")
    assert bo.finish_code == "closed" and ann.running.done()


def test_table_options_change_in_mid_match(world):
    ann, bo = hosting(world, "Bo")
    ann.click("Menu", "Table options")
    ann.press("left", "down", "right", "down", "enter", "down", "down", "right")
    ann.see(r"Turn clock +◄ +5 s")
    ann.click("Done")
    assert bo.view.table.options == Options(pace_ms=600, turn_ms=5000, hints=False, grace_ms=60_000)
    assert "Table options" not in ann.text


def test_the_lobby_changes_the_rules_and_the_next_table_starts_from_them(world):
    ann, bo = hosting(world, "Bo", start=False)
    ann.click("Edition", "Quick match", "Add a bot", "Bolt  ", "Make it expert")
    assert bo.board.rules == make_rules("computer", tokens=1)
    assert bo.view.table.players[2].level == "expert"
    ann.press("q", "c")
    ann.click("New Game")
    ann.see(r"Edition +◄ +computer")


def test_join_by_address_takes_the_hosts_whole_command(world):
    world.advertises = False
    host = world.host(code="owl lamp 12")
    bo = world.screen("Bo")
    bo.see("phone's hotspot", seconds=6)
    bo.click("Join by address")
    bo.type("10.0.0.77")
    bo.press("enter")
    bo.see("No table is open at 10.0.0.77")
    bo.press("enter", "a")
    bo.type(f"ono99lan join {host.address} --code owl-lamp-12")
    bo.press("enter")
    bo.see("Waiting for Ann to start")
    bo.click("Ready")
    assert [(each.name, each.ready) for each in host.view.table.players] == [("Ann", False), ("Bo", True)]


def test_looking_for_a_table_can_be_stopped(world):
    bo = world.screen("Bo")
    bo.press("a", "K", "i", "t", "c", "h", "e", "n", "enter")
    bo.click("Stop")
    host = world.host()
    world.run(20)
    assert "Tables nearby" in bo.text and "No table called" not in bo.text
    assert host.statuses() == ["here"]


def test_a_wrong_code_is_asked_for_again_and_a_full_table_can_be_watched(world):
    host = world.host(code="owl 7", bots=7)
    bo = world.screen("Bo")
    bo.click("Kitchen")
    bo.see("Kitchen is private")
    bo.press("esc")
    assert "Going to" not in bo.text and "private. Ask" not in bo.text
    bo.click("Kitchen")
    bo.type("owl 8")
    bo.press("enter")
    bo.see("not the table's code")
    bo.type("OWL7")
    bo.press("enter")
    bo.see("The table is full")
    bo.press("w")
    bo.see("1 watching")
    assert [each.name for each in host.view.watchers] == ["Bo"]


def test_two_tables_of_one_name_are_told_apart(world):
    _, second = world.host("Ann"), world.host("Cy", table=bytes(16))
    bo = world.screen("Bo")
    bo.press("a", *"kitchen", "enter")
    bo.click(f"Kitchen at {second.address}")
    bo.see("Waiting for Cy to start")


def test_taking_over_is_advised_late_asked_about_and_dropped_if_the_host_is_back(world):
    host = world.host()
    bo = visiting(world)
    host.command("start")
    world.isolate(host)
    bo.see("The host is gone for now", seconds=5)
    assert "Take over" not in bo.text
    bo.see("Still no host", seconds=7)
    bo.press("o")
    bo.see("Go on without the others")
    world.heal()
    bo.unsee("Go on without the others")
    host.kill()
    bo.see("Still no host", seconds=7)
    bo.press("o", "y")
    bo.see("Bo is the host now")


def test_a_solo_game_is_not_called_saved_before_its_first_deal(world):
    ann = world.screen("Ann")
    ann.click("New Game", "Start")
    ann.see("to deal")
    ann.press("q")
    ann.see("No card has been dealt yet")
    assert "saved" not in ann.text and "Resume" not in ann.text
    ann.press("n", "enter", "q")
    ann.see("The match is saved")
    ann.press("y")
    ann.click("Resume")
    ann.see("YOUR TURN")


def test_nor_is_a_match_that_the_disk_would_not_take(world, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    ann = world.screen("Ann")
    with monkeypatch.context() as patch:
        patch.setattr(os, "write", full)
        ann.click("New Game", "Start", "to deal")
        ann.press("q")
        ann.see("could not be saved")
        assert "The match is saved" not in ann.text
    ann.unsee("could not be saved")
    ann.press("q")
    ann.see("The match is saved")


def test_a_dialog_about_somebody_who_has_gone_touches_nobody_else(world):
    ann, dan, daniela = hosting(world, "Dan", "Daniela", start=False)
    ann.click("Dan  ")
    ann.see("Remove from the table")
    remove = next(spot for spot in ann.app.screen.pages[-1].spots if "Remove" in repr(spot.name))
    dan.command("quit")
    remove.press()
    ann.see("no longer applies to Dan")
    assert daniela.finish is None


def test_a_late_arrival_is_seated_from_the_table(world):
    ann, bo = hosting(world, "Bo", pace=0)
    cy = world.join("Cy", host=world.networks[-1])
    while bo.board.phase == "playing":
        bo.play() if bo.view.legal else ann.press("h", "enter")
    ann.click("Seat a friend", "Give them a new seat")
    assert cy.seat == 2


def test_pause_end_and_play_again(world):
    ann, bo = hosting(world, "Bo")
    ann.press("m", "s")
    ann.see("PAUSED")
    ann.click("Go on")
    assert not bo.view.table.paused
    ann.press("m", "e", "enter")
    assert bo.board.phase == "playing"
    ann.press("m", "n", "p", "y")
    ann.see("Lobby")
    assert bo.view.table.match_number == 2
    ann.press("m", "w")
    ann.see("The host ended the match early")


def test_a_new_game_leaves_the_table_only_once_it_is_started(world):
    host = world.host()
    bo = visiting(world)
    bo.press("m", "n", "c", "esc")
    assert host.statuses() == ["here", "here"]
    bo.press("m", "n", "c", "s")
    bo.see("to deal")
    world.run(2)
    assert host.statuses() == ["here"] and "to deal" in bo.text


def test_a_second_enter_or_click_does_not_stop_the_way_to_a_table(world):
    world.host()
    bo = world.screen("Bo")
    bo.see("Kitchen")
    world.delay = 0.3
    bo.click("Kitchen")
    bo.see("Going to the table")
    bo.press("enter", "space")
    bo.click("Kitchen")
    bo.see("Waiting for Ann to start", seconds=5)


def test_a_watcher_who_asked_is_still_asking_after_a_blip_and_can_ask_again_after_a_restart(world):
    host = world.host(bots=1)
    host.command("start")
    bo = world.screen("Bo")
    bo.click("[Watch]", "Ask for a seat")
    world.isolate(world.networks[-1])
    bo.see("The host is gone for now", seconds=6)
    world.heal()
    bo.unsee("The host is gone")
    assert watchers(host.view) == [("Bo", True, False)] and "Ask for a seat" not in bo.text
    bo.press("q", "y")
    bo.click("Resume", "Ask for a seat")
    assert watchers(host.view) == [("Bo", True, False)]


def test_the_rooms_screen_has_the_standings_once_and_keeps_the_invitation_to_type(simulated):
    room = Room(simulated, ("Ann", "Bo"), series=3, tokens=0)
    room.do(StartMatch())
    room.play_until(lambda view: view.board.phase == "over")
    room.do(RequestRematch())
    screen = simulated.screen("Room")
    screen.navigator.sit(room.laptop)
    screen.see(room.laptop.phones.link.in_groups)
    assert screen.text.count("Series: 1 of 3 played") == 1
