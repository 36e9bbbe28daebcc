"""Release 1.1 and this code at one table."""

import subprocess
import sys
from pathlib import Path

import pytest

from tools.harness.needs import need, need_programs
from tools.harness.program import GAME, make_a_move, statuses, wait_until

RELEASE = "f5106cb"
ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """The command that runs it, installed from this repository's history."""
    need_programs("git")
    folder = tmp_path_factory.mktemp("released")
    archive = ["git", "archive", "--prefix=ono99lan/", "-o", folder / "source.zip", RELEASE]
    found = subprocess.run(archive, cwd=ROOT, capture_output=True).returncode == 0
    need(found, f"commit {RELEASE} is not in this copy's history")
    install = ["pip", "install", "--quiet", "--no-deps", "--compile-bytecode", "--python", sys.executable]
    subprocess.run(
        [sys.executable, "-m", "uv", *install, "--target", folder, folder / "source.zip"], check=True
    )
    # It borrows this environment's libraries, and is found before this code is.
    python = ("env", f"PYTHONPATH={folder}", sys.executable, "-P")
    where = subprocess.check_output([*python, "-c", "import ono99lan as old; print(old.__file__)"], text=True)
    assert where.startswith(str(folder))
    return (*python, "-m", "ono99lan")


@pytest.mark.parametrize("fault", [pytest.param("quit", marks=pytest.mark.slow), "crash"])
@pytest.mark.parametrize("versions", ["old new old", "new old new"])
def test_they_share_a_table_through_a_change_of_host(lan, released, versions, fault):
    """The first guest succeeds the host, so each version hosts the other, before and after."""
    laptops = lan.add("Ann", "Bo", "Cy")
    commands = [released if version == "old" else GAME for version in versions.split()]

    def start(seat, *arguments):
        return laptops[seat].start(*arguments, "--name", laptops[seat].name, command=commands[seat])

    programs = [start(0, "host", "--start-at", 3, "--pace", 0, "--tokens", 0, "--code", "owl 7")]
    programs[0].hear("hosting")
    for seat in (1, 2):
        programs.append(start(seat, "join", "--code", "owl 7"))
        programs[-1].hear("joined")
    for _ in range(3):
        make_a_move(programs)
    ann, bo, cy = programs
    cy.type("say hello")
    assert [each.hear("said")["words"] for each in programs] == ["hello"] * 3
    hands = bo.view["hand"], cy.view["hand"]
    ann.type("quit") if fault == "quit" else ann.kill()
    ann.wait_for_exit()
    assert [each.hear("back")["view"]["role"] for each in (bo, cy)] == ["host", "guest"]
    assert (bo.view["hand"], cy.view["hand"]) == hands
    # The journal that one version wrote is resumed by the other.
    commands[0] = commands[1]
    programs[0] = start(0, "resume")
    # Until it has met the new host, it shows the cards in its journal, which may have been dealt anew.
    for program in programs:
        program.until(lambda view: statuses(view) == ["here"] * 3 and view["host"] == 1)
    programs[0].until(lambda view: view["role"] == "guest")
    while True:
        wait_until(lambda: bo.view["winners"] or any(each.view["legal"] for each in programs))
        if bo.view["winners"]:
            break
        make_a_move(programs)
    ends = [each.hear("match_ended")["view"] for each in programs]
    assert len({(*view["winners"], view["move"]) for view in ends}) == 1
    assert [len(each.events("verified")) for each in (bo, cy)] == [2, 2]
    assert not any(each.events("mismatch") for each in programs)


def test_a_released_host_seats_a_phone_which_moves_to_another_laptop(lan, released, browser):
    ann, bo, cy = lan.add("Ann", "Bo", "Cy")
    host = ann.start("host", "--start-at", 4, "--pace", 0, "--code", "owl 7", command=released)
    host.hear("hosting")
    guests = [each.play("join", "--code", "owl 7", *flags) for each, flags in ((bo, ["--phones"]), (cy, []))]
    phone = browser.phone().join(guests[0].hear("phones")["url"], "Di")
    hand = phone.hand()
    phone.hear_of_laptops(2)
    guests[0].kill()
    phone.until(lambda: bo.address not in phone.page.url)
    assert phone.hand() == hand
    # It passes over the receipts that the journal keeps for a phone.
    assert bo.start("resume", command=released).hear("joined")["view"]["hand"] == guests[0].view["hand"]


def mixed_table(lan, released, versions):
    laptops = lan.add(*["Ann", "Bo", "Cy"][: len(versions.split())])
    commands = [released if version == "old" else GAME for version in versions.split()]

    def start(seat, *arguments):
        return laptops[seat].start(*arguments, "--name", laptops[seat].name, command=commands[seat])

    programs = [start(0, "host", "--start-at", len(laptops), "--pace", 0, "--grace", 0)]
    programs[0].hear("hosting")
    for seat in range(1, len(laptops)):
        programs.append(start(seat, "join"))
        programs[-1].hear("joined")
    make_a_move(programs)
    return programs, start


def test_a_released_guest_is_adjourned_with_its_seat_and_can_be_promoted(lan, released):
    programs, start = mixed_table(lan, released, "new old old")
    before = [(each.view["hand"], each.view["move"]) for each in programs]
    programs[0].type("adjourn")
    for program in programs:
        assert program.wait_for_exit() == (0, "") and "stopped for tonight" in program.lines[-1]["text"]
    programs = [start(seat, "resume") for seat in range(3)]
    for program in programs:
        program.until(lambda view: view["role"] != "lost" and not view["paused"])
    programs[0].type("promote Cy")
    for program in programs:
        program.until(lambda view: view["host"] == 2 and view["role"] != "lost")
    assert [(each.view["hand"], each.view["move"]) for each in programs] == before
    make_a_move(programs)


@pytest.mark.parametrize("versions", ["old new", "new old"])
def test_an_old_host_joins_the_branch_that_its_guest_went_on_with(lan, released, versions):
    (ann, bo), start = mixed_table(lan, released, versions)
    ann.kill()
    bo.hear("lost")
    bo.type("takeover")
    bo.hear("back")
    make_a_move([bo])
    ann = start(0, "resume")
    ann.until(lambda view: view["role"] == "guest")
    make_a_move([ann, bo])


def test_a_released_guest_plays_at_a_table_that_a_phone_runs_and_through_a_claim(lan, released, browser):
    room, bo, cy, spare = lan.add("Room", "Bo", "Cy", "Spare")
    host = room.start("host", "--headless", "--phones", "--pace", 0, "--match", "single")
    ann = browser.phone().join(host.hear("phones")["url"], "Ann")
    old, new = bo.start("join", "--name", "Bo", "--auto", command=released), cy.play("join")
    host.until(lambda view: len(view["players"]) == 3 and view["organiser"] == 0)
    ann.tap("Start")
    new.until(lambda view: view["hand"])
    new.kill()
    host.until(lambda view: statuses(view)[[each["name"] for each in view["players"]].index("Cy")] == "away")
    again = spare.start("join", "--name", "Cy", "--auto")
    again.hear("namesake")
    again.type("claim Cy")
    ann.tap("Yes, give Cy the seat back")
    assert again.hear("reseated")["view"]["hand"] == new.view["hand"]
    for label in ("Menu", "Leave", "Leave"):
        ann.tap(label)
    for program in (old, again):
        program.hear("match_ended")
        assert program.events("verified") and not program.events("mismatch")
