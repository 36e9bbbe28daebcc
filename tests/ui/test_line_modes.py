import json
import re

import pytest

from tools.harness.program import Program, run, wait_until

AUTO = ("solo", "--auto", "--once", "--pace", 0, "--tokens", 1)
VIEW = {
    "phase", "hand_number", "move", "seat", "host", "hand", "legal", "total", "turn", "direction", "owed",
    "winners", "players", "table", "rules", "role", "paused", "clock", "watchers",
}  # fmt: skip
PLAYER = {"name", "status", "cards", "tokens", "score", "out", "ready", "wins"}


@pytest.fixture
def start():
    programs = []
    yield lambda *arguments: programs.append(Program(*arguments)) or programs[-1]
    for program in programs:
        program.kill()


def test_every_json_line_has_its_keys():
    lines = [
        json.loads(line) for line in run(*AUTO, "--json", "--name", "Ann", "--seed", 1).stdout.splitlines()
    ]
    for line in lines:
        assert line["text"] and set(line["view"]) >= VIEW
        assert all(set(player) >= PLAYER for player in line["view"]["players"])
        assert not line["view"]["legal"] or line["view"]["turn"] == 0
    plays = [line for line in lines if line["event"] == "played"]
    assert [line["view"]["move"] for line in plays] == list(range(1, len(plays) + 1))
    assert re.fullmatch(rf"Ann plays .+\. Total {plays[0]['view']['total']}\.", plays[0]["text"])


def test_a_seed_repeats_a_match_and_replay_tells_it_again():
    def plays(*arguments):
        said = run(*arguments).stdout
        assert "\x1b" not in said
        return re.findall(r".* plays .*", said)

    first = plays(*AUTO, "--seed", 7)
    assert first == plays("replay") == plays(*AUTO, "--seed", 7) != plays(*AUTO, "--seed", 8)


def test_plain_says_what_to_type_and_forgives_a_mistake():
    said = run("solo", "--pace", 0, "--seed", 1, typed="frobnicate\nhand\nhelp\n").stdout
    assert re.search(r"Your turn\. The total is 0\. You hold: .* type its name", said)
    assert "no command called frobnicate" in said and "type: help all" in said


def test_the_end_of_a_very_long_line_is_not_taken_for_a_command():
    said = run("--plain", typed="x" * 8192 + "name Bo\nname Cy").stdout
    assert "Your name is Cy." in said and "Your name is Bo." not in said


def test_plain_asks_before_a_needless_loss_and_json_does_not():
    game = ("solo", "--pace", 0, "--seed", 0, "--bots", 1)  # deals an O'NO 99
    asked = run(*game, typed="o'no\nno\n").stdout
    assert "Type yes" in asked and "loses the hand by" not in asked
    assert "loses the hand by" in run(*game, typed="o'no\nyes\n").stdout
    assert '"hand_ended"' in run(*game, "--json", typed="o'no\n").stdout


def test_the_plain_menu_sets_options_and_starts_a_game():
    said = run("--plain", typed="name Zoë\nset rules modern\nnew\n").stdout
    assert "modern edition" in said and "as Zoë" in said
    assert "Your name is Zoë" in run("--plain", typed="name\n").stdout


def test_a_private_table_with_a_watcher_chat_and_mute(start):
    host = start("host", "--port", 0, "--code", "--name", "Ann", "--bots", 1)
    invitation = host.hear("hosting")
    place = f"127.0.0.1:{invitation['port']}"
    wrong = run("join", place, "--code", "wrong", "--name", "Cy")
    assert wrong.returncode == 1 and "not the table's code" in wrong.stderr
    watcher = start("join", place, "--watch", "--name", "Bo", "--code", *invitation["code"].upper().split())
    watcher.hear("joined")
    watcher.type("say hello <b>")
    assert host.hear("said")["words"] == "hello <b>"
    host.type("mute bo")
    host.hear("info")
    watcher.type("say again")
    watcher.type("sit")
    host.hear("seated")
    assert len(host.events("said")) == 1
    host.type("close")
    assert [each.wait_for_exit() for each in (host, watcher)] == [(0, "")] * 2


def test_a_headless_host_outlives_its_input(start):
    host = start("host", "--port", 0, "--headless", "--start-at", 1, "--bots", 1, "--pace", 0, "--once")
    host.process.stdin.close()
    guest = run("join", f"127.0.0.1:{host.hear('hosting')['port']}", "--auto", "easy", "--once")
    assert (guest.returncode, host.wait_for_exit()) == (0, (0, ""))
    assert (host.view["seat"], host.view["host"], host.view["phase"]) == (None, None, "over")


def test_the_menus_solo_bots_leave_room_for_friends(start, home):
    home.mkdir()
    (home / "settings.toml").write_text("port = 0")
    host = start("--name", "Ann")
    host.type("set bots 7")
    host.type("host")
    guest = start("join", f"127.0.0.1:{host.hear('hosting')['port']}", "--name", "Bo")
    assert guest.hear("joined")["view"]["seat"] == 1


@pytest.mark.parametrize("flags", [[], ["--watch"]])
def test_a_watcher_who_was_seated_gets_that_seat_back_after_a_crash(start, flags):
    host = start("host", "--port", 0, "--name", "Ann")
    join = ("join", f"127.0.0.1:{host.hear('hosting')['port']}", "--name", "Cy")
    cy = start(*join, "--watch")
    cy.hear("joined")
    cy.type("sit")
    cy.hear("seated")
    host.type("start")
    hand = cy.until(lambda view: view["hand"])["hand"]
    cy.kill()
    view = start(*join, *flags).hear("joined")["view"]
    assert (view["seat"], view["hand"], view["watchers"]) == (1, hand, [])


def test_a_seat_is_taken_back_although_its_player_has_watched_since(start):
    host = start("host", "--port", 0, "--name", "Ann", "--start-at", 2)
    join = ("join", f"127.0.0.1:{host.hear('hosting')['port']}", "--name", "Cy")
    for flags, seat in (([], 1), (["--watch"], None), ([], 1)):
        cy = start(*join, *flags)
        assert cy.hear("joined")["view"]["seat"] == seat
        cy.until(lambda view: view["phase"] == "playing")
        cy.kill()


def test_a_watcher_who_was_promised_a_seat_is_the_same_person_after_a_plain_join(start):
    host = start("host", "--port", 0, "--name", "Ann", "--start-at", 1, "--bots", 1)
    join = ("join", f"127.0.0.1:{host.hear('hosting')['port']}", "--name", "Cy")
    watcher = start(*join, "--watch")
    watcher.hear("joined")
    watcher.type("sit")
    wait_until(lambda: any("wants a seat" in line["text"] for line in host.events("watchers")))
    host.type("seat Cy")
    host.hear("info")
    watcher.kill()
    cy = start(*join)
    wait_until(lambda: any("Cy (plays from the next hand)" in line["text"] for line in cy.events("watchers")))
