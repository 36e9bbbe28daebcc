import os
import re
import signal

import pytest

from tools.harness.needs import need_linux
from tools.harness.program import wait_until

termios = pytest.importorskip("termios", reason="Windows has no pseudo-terminal that pexpect can hold")
HOSTILE = [
    "\x1b[2J\x1b]0;x\x07<b>&",
    "\u202eevil\u2066",
    "日本語の長い名前" * 3,
    "🎲🃏👍" * 8,
    "Z" + "\u0336" * 20 + "oë",
]


@pytest.mark.parametrize("how", ["ctrl-c", signal.SIGTERM, signal.SIGHUP])
def test_the_terminal_is_left_clean(solo, how):
    terminal = solo()
    assert not termios.tcgetattr(terminal.child.child_fd)[3] & termios.ECHO
    terminal.press("\x03") if how == "ctrl-c" else terminal.child.kill(how)
    assert terminal.wait_for_exit() == 0
    modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", terminal.raw))
    assert [modes[mode] for mode in (b"1000", b"1003", b"1006", b"1049", b"2004")] == [b"l"] * 5
    assert modes[b"25"] == b"h"
    assert termios.tcgetattr(terminal.child.child_fd)[3] & termios.ECHO


def test_any_resize_is_survived(solo):
    terminal = solo("--bots", 7)
    small = terminal.find("[4]")
    terminal.resize(160, 50)
    terminal.until(lambda: terminal.find("[4]")[1] > small[1] + 15)
    terminal.resize(60, 20)
    terminal.see("too small, at 60 by 20")
    terminal.press("2")
    terminal.resize(3, 2)
    terminal.unsee("too small")
    terminal.resize(80, 24)
    assert terminal.find("[4]") == small and "TOTAL 0" in terminal.text


def test_hostile_names_and_chat_stay_text_and_keep_the_layout(start):
    host = start("host", "--port", 0, "--name", "Ann", "--table", HOSTILE[0], "--start-at", 6, "--no-bell")
    place = host.see(r"127\.0\.0\.1:\d+")[0]
    for name in HOSTILE:
        guest = start("join", place, "--name", name, json=True)
        guest.hear("joined")
    host.see(r"\[4\]")
    guest.type("say \x1b[31m<i>red</i> {0} %s")
    host.see(re.escape("[31m<i>red</i> {0} %s"))
    assert "日本語" in host.text and "evil" in host.text and "<b>&" in host.text
    assert not any(each in host.raw for each in (b"\x1b]0;", b"\a", "\u202e".encode()))
    # Every seat's plate has its right side under its top right corner.
    rows = host.rows
    corners = [(x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char in "┐╗╮"]
    assert len(corners) >= 12 and all(rows[y + 1][x] in "│║" for x, y in corners)


@pytest.mark.parametrize(("flags", "env"), [(["--ascii"], {}), ([], {"PYTHONIOENCODING": "ascii"})])
def test_ascii(solo, flags, env):
    terminal = solo(*flags, env=env)
    assert terminal.raw.isascii() and "?????" not in terminal.text


def test_no_colour_no_mouse_and_no_bell(solo):
    colour = rb"\x1b\[[\d;]*(?:38|48);5;"
    usual, bare = solo(), solo("--no-mouse", "--no-bell", env={"NO_COLOR": "1"})
    for wanted in (colour, rb"\x1b\[\?1000h", rb"\a"):
        assert re.search(wanted, usual.raw) and not re.search(wanted, bare.raw)


def test_a_terminal_that_cannot_draw_gets_sentences(start):
    terminal = start("solo", env={"TERM": "dumb"})
    terminal.see("cannot draw[^$]*Your turn")


@pytest.mark.parametrize("mode", ["--plain", "--ascii"])
def test_a_terminal_that_is_stopped_holds_up_no_guest_and_no_signal(start, mode):
    need_linux("/proc, which names the terminal")
    table = ("--port", 0, "--start-at", 2, "--pace", 0, "--tokens", 99)
    ann = start("host", "--name", "Ann", "--auto", "easy", *table, mode)
    place = ann.see(r"join (127\.0\.0\.1:\d+)")[1]
    # As Ctrl-S does, though the full screen would take that key for itself.
    terminal = os.open(os.readlink(f"/proc/{ann.child.pid}/fd/1"), os.O_RDWR | os.O_NOCTTY)
    termios.tcflow(terminal, termios.TCOOFF)
    bo = start("join", place, "--name", "Bo", "--auto", "easy", json=True)
    bo.until(lambda view: view["move"] > 100)
    assert not bo.events("lost")
    ann.child.kill(signal.SIGTERM)
    bo.hear("took_over")
    wait_until(lambda: not ann.child.isalive())
    os.close(terminal)
    assert ann.child.exitstatus == 0
