import pytest

from ono99lan.model.table import Options
from ono99lan.rules.editions import make_rules
from ono99lan.wire import messages as m
from tools.harness.world import Laptop, Stranger


def names(laptop):
    return [player.name for player in laptop.view.table.players]


def test_namesakes_are_told_apart(world):
    host = world.host("Ann")
    guests = [world.join(name) for name in ("ann", "Ann", "", "W" * 24, "W" * 24)]
    assert names(host) == ["Ann", "ann 2", "Ann 3", "Player", "W" * 24, "W" * 20 + " 2"]
    assert [guest.seat for guest in guests] == [1, 2, 3, 4, 5]


def test_a_full_table_says_so_and_may_be_watched(world):
    host = world.host(bots=7)
    late = world.join("Bo")
    assert (late.finish_code, late.failed) == ("full", True)
    assert "full" in late.finish_text
    host.command("add")
    assert "full" in host.refusal.text
    watcher = world.join("Cy", watch=True)
    watcher.command("sit")
    assert watcher.seat is None
    host.command("remove bolt")
    assert watcher.seat == 7


def test_the_host_adds_changes_and_removes_bots(world):
    host, guest = world.table(2, start=False)
    host.command("add")
    host.command("add expert")
    host.command("add easy")
    host.command("add normal for pix")
    host.command("remove Bolt")
    assert [(each.name, each.level) for each in guest.view.table.players[2:]] == [
        ("Gizmo", "expert"),
        ("Pixel", "normal"),
    ]
    host.set(options=Options("easy"))
    assert [each.level for each in guest.view.table.players[2:]] == ["expert", "easy"]


def test_rules_change_in_the_lobby_only_and_must_seat_everyone(world):
    host, guest = world.table(2, start=False, bots=5)
    host.set(rules=make_rules("modern"))
    assert "seats 6" in host.refusal.text
    host.set(rules=make_rules("computer"))
    host.command("start")
    host.set(rules=make_rules())
    assert "lobby" in host.refusal.text
    assert guest.board.rules.edition == "computer"


def test_a_match_needs_two_and_its_host(world):
    host = world.host()
    host.command("start")
    assert "two players" in host.refusal.text
    guest = world.join("Bo")
    for verb in ("start", "close"):
        guest.command(verb)
        assert "Only the host" in guest.refusal.text
    assert host.board.phase == "lobby"


def test_start_at_counts_people(world):
    host = world.host(bots=2, start_at=3)
    world.join("Bo")
    assert host.board.phase == "lobby"
    world.join("Cy")
    assert host.board.phase == "playing"


def test_a_headless_table_starts_when_all_are_ready(world):
    host, bo, cy = world.table(3, start=False, headless=True)
    bo.command("ready")
    assert (host.seat, names(host), host.board.phase) == (None, ["Bo", "Cy"], "lobby")
    cy.command("ready")
    assert (host.board.phase, host.view.hand) == ("playing", ())


def test_a_lobby_frees_the_seats_of_those_who_went(world):
    host, bo, cy = world.table(3, start=False)
    bo.command("quit")
    cy.kill()
    world.run(50)
    assert (names(host), host.statuses()) == (["Ann", "Cy"], ["here", "away"])
    world.run(11)
    assert names(host) == ["Ann"]


def test_a_closed_table_is_no_failure(world):
    host, guest = world.table(2)
    host.command("close")
    assert (guest.finish_code, guest.failed) == ("closed", False)


def test_a_guest_that_does_not_know_a_rule_is_told_to_upgrade(world):
    host = world.host()
    old = Stranger(host).identify().send(m.Sit("Old", ("classic", "tokens")))
    assert names(host) == ["Ann", "Old"]
    host.set(rules=make_rules(manual_draw=True))
    older = Stranger(host).identify().send(m.Sit("Older", ("classic", "tokens")))
    assert old.goodbye == older.goodbye == "unknown_rule"
    assert "You have to upgrade" in older.heard[-1].text


@pytest.mark.parametrize(("versions", "who"), [((2, 3), "The host has"), ((0,), "You have")])
def test_with_no_common_version_it_says_who_upgrades(world, versions, who):
    stranger = Stranger(world.host()).send(m.Hello(versions, bytes(32)))
    assert stranger.goodbye == "version"
    assert f"{who} to upgrade" in stranger.heard[-1].text


def test_joining_the_wrong_place_is_a_sentence(world):
    _, guest = world.table(2, start=False)
    assert "not hosting" in world.join("Cy", host=guest).finish_text
    assert "Another table" in world.join("Di", table=bytes(16)).finish_text
    assert "did not answer" in world.join("Ed", host=Laptop(world, "Off")).finish_text
