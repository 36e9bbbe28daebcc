"""Our own bugs and a terminal that stops reading, with real processes on the loopback address."""

import io
import json
import signal
import subprocess
import sys
import threading

import pytest

from ono99lan.model.choices import Choices
from ono99lan.player.seat.preferences import Preferences
from ono99lan.ui import output
from ono99lan.ui.lines.console import Console
from tools.harness.program import GAME, PATIENCE, Program, make_a_move, run, wait_until

# It fails once, at the given call, and only in this process.
WITH_A_BUG = """
import importlib, sys
from ono99lan.cli import main
module, owner, name, at = sys.argv[1].split()
owner = importlib.import_module(module) if owner == "-" else getattr(importlib.import_module(module), owner)
real, calls = getattr(owner, name), iter(range(10**9))
def broken(*arguments, **more):
    if next(calls) == int(at):
        raise ZeroDivisionError
    return real(*arguments, **more)
setattr(owner, name, broken)
sys.exit(main(sys.argv[2:]))
"""


def with_bug(where):
    return sys.executable, "-c", WITH_A_BUG, where


@pytest.mark.parametrize(
    "where",
    [
        "ono99lan.table.host.log_writer LogWriter _announce 20",
        "ono99lan.rules.hand Hand _judge 5",
        "ono99lan.store.journal Journal _append 20",
        "ono99lan.net.stream Stream send 40",
        "ono99lan.ui.lines.table LineTable _hear 20",
        "ono99lan.bots - choose 2",
    ],
    ids=lambda where: where.split()[2],
)
def test_a_match_outlives_a_bug_in_its_host_and_its_record_loads(home, where):
    flags = ("--auto", "easy", "--once")
    table = ("--port", 0, "--start-at", 3, "--pace", 0, "--tokens", 1)
    host = Program("host", "--name", "Ann", *table, *flags, command=with_bug(where))
    place = f"127.0.0.1:{host.hear('hosting')['port']}"
    guests = [Program("join", place, "--name", name, *flags) for name in ("Bo", "Cy")]
    assert [each.wait_for_exit() for each in guests] == [(0, "")] * 2
    status, errors = host.wait_for_exit()
    assert status == 0 and errors.count("a fault of its own (ZeroDivisionError)") == 1
    assert all(each.view["winners"] and not each.events("mismatch") for each in (host, *guests))
    for path in home.glob("journals/*"):
        assert run("replay", path, "--verify").returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")
def test_a_host_that_nobody_reads_plays_on_and_ends_at_a_signal():
    command = [
        *GAME,
        "host",
        "--json",
        "--headless",
        "--port",
        "0",
        "--pace",
        "0",
        "--tokens",
        "99",
        "--start-at",
        "2",
    ]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, bufsize=0) as host:
        try:
            port = next(line["port"] for line in map(json.loads, host.stdout) if line["event"] == "hosting")
            guests = [Program("join", f"127.0.0.1:{port}", "--name", name, "--auto", "easy") for name in "AB"]
            # Far more lines than a pipe holds.
            guests[0].until(lambda view: view["move"] > 500)
            assert not guests[0].events("lost")
            host.send_signal(signal.SIGTERM)
            assert host.wait(PATIENCE) == 0
            assert "anew" not in guests[0].hear("took_over")["text"]
        finally:
            host.kill()
    for guest in guests:
        guest.kill()


class Stuck(io.StringIO):
    def __init__(self):
        super().__init__()
        self.reads = threading.Event()

    def write(self, text):
        self.reads.wait()
        return super().write(text)


@pytest.mark.parametrize("patient", [True, False])
def test_a_reader_far_behind_is_waited_for_only_where_nobody_else_would_wait(monkeypatch, patient):
    monkeypatch.setattr(output, "_MOST_CHARS", 5)
    stream = Stuck()
    out = output.Output(stream, threading.Event())
    console = Console(False, out, Preferences(Choices()))
    console.be_patient(patient)
    if patient:
        threading.Timer(0.05, stream.reads.set).start()
    for number in range(6):
        console.tell("info", str(number))
    stream.reads.set()
    wait_until(lambda: not out.is_full)
    console.tell("info", "end")
    out.close()
    middle = "3\n4\n5" if patient else "3 lines were left out, because nothing was reading."
    assert stream.getvalue() == f"0\n1\n2\n{middle}\nend\n"


# It stands in for the system, and says when the game asks it to stay awake.
WATCHING_WAKEPY = """
import contextlib, os, sys, wakepy
from ono99lan.cli import main
@contextlib.contextmanager
def presenting(on_fail):
    os.write(1, b'{"event": "awake"}\\n')
    yield
    os.write(1, b'{"event": "may sleep"}\\n')
wakepy.keep.presenting = presenting
sys.exit(main(sys.argv[1:]))
"""


def test_whoever_hosts_for_others_keeps_their_laptop_awake():
    command = (sys.executable, "-c", WATCHING_WAKEPY)
    ann = Program("host", "--name", "Ann", "--port", 0, "--start-at", 2, command=command)
    port = ann.hear("hosting")["port"]
    assert not ann.events("awake")
    bo = Program("join", f"127.0.0.1:{port}", "--name", "Bo", command=command)
    ann.hear("awake")
    make_a_move([ann, bo])
    assert not bo.events("awake")
    ann.type("promote Bo")
    ann.hear("may sleep")
    bo.hear("awake")
    ann.kill()
    bo.hear("may sleep")
    bo.kill()
