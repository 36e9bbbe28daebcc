import re
from pathlib import Path

from ono99lan.store import logs
from ono99lan.wire.frames import MESSAGES
from tools.harness.program import Program, run
from tools.harness.world import World

LINE = r"trace/1 \d{4}-\d\d-\d\d \d\d:\d\d:\d\d,\d{3} \[\d+\] (.*)"
ADDRESS = r"[\d.]+"
# All that a line may say. Nothing that a player holds or types has a place in it.
GRAMMAR = "|".join(
    [
        r"(role|election) [A-Z][A-Za-z]+ -> [A-Z][A-Za-z]+",
        rf"link -?\d+ (accepted from {ADDRESS}|(dials|probes) {ADDRESS} \d+|closed)",
        rf"link -?\d+ (sent|got) ({'|'.join(MESSAGES)})",
        r"link -?\d+ (sent|got) (goodbye|refused) [a-z_]+",
    ]
)


def said(path):
    return [re.fullmatch(LINE, line)[1] for line in path.read_text("utf-8").splitlines()]


def test_an_election_is_traced_with_no_cards_keys_or_chat():
    world = World(tracing=True)
    host, bo, cy = laptops = world.table(3, code="owl 7")
    bo.command("say my hand is awful")
    world.play_hand(laptops)
    host.kill()
    world.run(6)
    changes = [line.split(" ", 1)[1] for line in bo.traced if "->" in line]
    assert changes == [
        *("Starting -> Joining", "Joining -> Following", "Following -> Electing", "PreVote -> Ballot"),
        *("Ballot -> Collecting", "Collecting -> Won", "Electing -> Hosting"),
    ]
    assert "link -1 sent say" in bo.traced and any(line.endswith("sent vote") for line in cy.traced)
    assert [line for each in laptops for line in each.traced if not re.fullmatch(GRAMMAR, line)] == []


def test_the_flag_writes_the_file_and_only_the_flag(home):
    host = Program("host", "--port", 0, "--trace")
    place = f"127.0.0.1:{host.hear('hosting')['port']}"
    assert run("join", place).returncode == 0
    host.type("quit")
    assert host.wait_for_exit() == (0, "")
    lines = said(home / "trace.log")
    version_1 = said(Path(__file__).parent / "v1" / "trace.log")
    assert (lines[:2], lines[-1]) == (version_1[:2], version_1[-1])
    assert any(line.endswith("got sit") for line in lines) and "role Starting -> Joining" not in lines


def test_it_is_bounded_and_keeps_the_latest(home, monkeypatch):
    monkeypatch.setattr(logs, "MOST_BYTES", 5000)
    file = logs.open_trace()
    for number in range(1000):
        file.write(f"link {number} closed")
    file.close()
    assert {path.name: path.stat().st_size <= 5000 for path in home.iterdir()} == {
        "trace.log": True,
        "trace.log.1": True,
    }
    assert said(home / "trace.log")[-1] == "link 999 closed"


def test_a_folder_that_cannot_be_written_is_a_sentence(home):
    home.write_text("a file where the folder should be")
    ran = run("solo", "--trace")
    assert ran.returncode == 1 and ran.stderr.endswith("or leave out --trace.\n")
