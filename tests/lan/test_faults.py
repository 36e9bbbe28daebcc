"""That each fault is survived. `tools/bench.py` measures how quickly."""

import re
import signal
import sys

import pytest

from tools.harness.program import make_a_move, statuses, wait_until

ALL_HERE = ["here"] * 3


def known(programs):
    return [{key: each.view[key] for key in ("hand", "total", "turn", "move", "table")} for each in programs]


@pytest.fixture
def programs(lan):
    programs = lan.table()
    for _ in range(3):
        make_a_move(programs)
    return programs


def all_here(programs):
    for program in programs:
        program.until(
            lambda view: statuses(view) == ALL_HERE and view["role"] != "lost" and not view["paused"]
        )


def test_a_guests_link_is_cut(lan, programs):
    ann, bo, cy = programs
    before = known(programs)
    lan.laptops[1].unplug()
    for program in (ann, cy):
        program.until(lambda view: statuses(view) == ["here", "away", "here"])
    lan.laptops[1].plug_in()
    bo.hear("back")
    all_here(programs)
    assert known(programs) == before
    make_a_move(programs)


def test_a_killed_host_is_succeeded_and_resumes_as_a_guest(lan, programs):
    ann, *guests = programs
    before = known(guests)
    ann.kill()
    for guest in guests:
        guest.hear("back")
    assert known(guests) == before
    ann = lan.laptops[0].start("resume")
    ann.until(lambda view: view["role"] == "guest")
    all_here([ann, *guests])
    assert (ann.view["seat"], len(ann.view["hand"])) == (0, 4)
    make_a_move([ann, *guests])


def test_the_hosts_lid_is_closed(lan, programs):
    ann, *guests = programs
    before = known(guests)
    lan.laptops[0].unplug()
    ann.process.send_signal(signal.SIGSTOP)
    for guest in guests:
        guest.hear("back")
    assert known(guests) == before
    ann.process.send_signal(signal.SIGCONT)
    lan.laptops[0].plug_in()
    ann.until(lambda view: view["role"] == "guest")
    all_here(programs)
    make_a_move(programs)


def test_a_host_who_quits_hands_over(lan, programs):
    ann, *guests = programs
    before = known(guests)
    ann.type("quit")
    assert ann.wait_for_exit() == (0, "")
    for guest in guests:
        assert "anew" not in guest.hear("took_over")["text"]
        guest.hear("back")
    assert statuses(guests[0].view)[0] == "left"
    assert [each["hand"] for each in known(guests)] == [each["hand"] for each in before]


def test_every_address_changes(lan, programs):
    before = known(programs)
    for number, laptop in enumerate(lan.laptops):
        laptop.move_to(f"10.99.0.{100 + number}")
    for guest in programs[1:]:
        guest.hear("back")
    all_here(programs)
    assert known(programs)[1:] == before[1:]
    make_a_move(programs)


def test_everything_is_killed_and_resumed(lan, programs):
    before = known(programs)
    for program in programs:
        program.process.kill()
    for program in programs:
        program.kill()
    ann, bo, cy = lan.laptops
    programs = [ann.start("resume"), bo.start("resume"), cy.play("join")]
    all_here(programs)
    assert known(programs) == before
    make_a_move(programs)


def join_patiently(laptop, flags):
    """A first try gives up if the wrong few packets are lost, and a person then tries again."""
    for _ in range(3):
        program = laptop.play("join", *flags)
        wait_until(lambda program=program: program.view or program.process.poll())
        if program.view:
            break
    return program


def test_a_match_through_ten_percent_loss(lan):
    ann, bo, cy = laptops = lan.add("Ann", "Bo", "Cy")
    for laptop in laptops:
        laptop.drop("numgen random mod 10 0")
    flags = ("--auto", "--once")
    programs = [ann.play("host", "--start-at", 3, "--pace", 0, "--tokens", 0, *flags)]
    programs[0].hear("hosting")
    programs += [join_patiently(laptop, flags) for laptop in (bo, cy)]
    ends = [each.until(lambda view: view["phase"] == "over") for each in programs]
    assert len({tuple(view["winners"]) for view in ends}) == 1
    assert int(re.search(r"packets (\d+)", ann.run("list", "ruleset", command=["nft"]).stdout)[1]) > 0


PESTER = """
import os, socket, ssl, sys
from ono99lan.net.tls import caller_context
place = sys.argv[1], 29999
idle = [socket.create_connection(place) for _ in range(500)]
socket.create_connection(place).sendall(os.urandom(5000))
caller_context().wrap_socket(socket.create_connection(place)).sendall(b"\\0\\0\\0\\x20truncated")
garbage = caller_context().wrap_socket(socket.create_connection(place))
garbage.sendall(b"\\xff" * 100)
assert b"too_big" in garbage.recv(1000)
old = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
old.check_hostname, old.verify_mode, old.maximum_version = False, ssl.CERT_NONE, ssl.TLSVersion.TLSv1_2
try:
    old.wrap_socket(socket.create_connection(place))
except OSError:
    print('{"event": "refused"}', flush=True)
sys.stdin.read()
"""


def test_idle_connections_garbage_and_old_tls_disturb_nobody(lan, programs):
    [di] = lan.add("Di")
    di.start("-c", PESTER, lan.laptops[0].address, command=[sys.executable], json_flag=()).hear("refused")
    make_a_move(programs)
    assert di.play("join").hear("joined")["view"]["move"] == 4
    assert not any(each.events("lost") for each in programs)


def test_the_survivors_of_a_dead_host_find_each_other_at_new_addresses(lan, programs):
    ann, *guests = programs
    before = known(guests)
    for laptop in lan.laptops:
        laptop.unplug()
    ann.kill()
    for number, laptop in enumerate(lan.laptops):
        laptop.move_to(f"10.99.0.{100 + number}")
        laptop.plug_in()
    for guest in guests:
        guest.hear("back")
    assert known(guests) == before
    wait_until(lambda: "3/8 players" in lan.laptops[0].run("list").stdout)
