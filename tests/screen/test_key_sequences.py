"""The bytes that real terminals send."""

import os
import signal
import sys
from pathlib import Path

import pytest
from prompt_toolkit.input.vt100_parser import Vt100Parser

from ono99lan.ui.screen.toolkit.key_names import KeyNames


def names_of(*reads, gap=0.1):
    """Each read is followed by a pause."""
    names, found = KeyNames(), []
    for number, data in enumerate(reads):
        presses = []
        Vt100Parser(presses.append).feed_and_flush(data)
        found += [names.name(each.key, each is not presses[-1], number * gap) for each in presses]
    return [name for name in found if name]


@pytest.mark.parametrize(
    "unused",
    [
        *(
            "\x1b1",
            "\x1bq",
            "\x1b\r",
            "\x1b[1;3A",
            "\x1b[1;9Z",
            "\x1b[13;2u",
            "\x1b[27;2;49~",
            "\x1b[I",
            "\x1b[O",
        ),
        *("\x1b[?1;2c", "\x1bOq", "\x1b[2$", "\x1b[24~", "\x1b\x1b[99z", "\x1b]11;rgb:11/22/33\x07"),
        *("\x1bP>|xterm(1)\x1b\\", "\x1bO", "\x1bP"),
    ],
    ids=repr,
)
def test_a_sequence_that_is_not_used_does_nothing_and_eats_nothing(unused):
    assert names_of(unused, "a") == ["a"]
    if unused not in ("\x1bO", "\x1bP"):
        assert names_of(f"x{unused}a") == ["x", "a"]


def test_nor_does_one_that_a_slow_link_has_cut():
    assert names_of("\x1b[1;", "9Z", "a") == ["a"]
    assert names_of("\x1b", "[1;9Z", "a") == ["esc", "a"]
    assert names_of("\x1b[", "a", gap=1) == ["a"]


def test_esc_and_the_word_keys():
    assert names_of("\x1b", "q", "\x1b", "O") == ["esc", "q", "esc", "O"]
    assert names_of("\x1b\x7f\x17\x1bb\x1b[1;5C\x1b[1;3D\x1b\x1b[C") == [
        *("word-backspace", "word-backspace", "word-left", "word-right", "word-left", "word-right")
    ]


def test_windows_halves_of_a_character_are_joined():
    assert names_of("\ud83d\ude00", "\ud83d", "a", "\ude00", "\u3000") == ["😀", "a", "space"]


def test_alt_backspace_in_the_chat_rubs_out_a_word(start):
    terminal = start("host", "--name", "Ann", "--port", 0, "--bots", 1, "--pace", 0)
    terminal.see("Lobby")
    terminal.press("s")
    terminal.see("YOUR TURN")
    terminal.press("t", "back soon\x1b\x7fin 2\x1b[1;9Z", "enter")
    terminal.see("You say: back in 2 ")
    assert "Ann plays" not in terminal.text


def test_ctrl_l_draws_everything_again(solo):
    terminal = solo()
    before = terminal.text
    terminal.screen.reset()
    terminal.press("\x0c")
    terminal.until(lambda: terminal.text == before)
    assert b"\x1b[?1049l" not in terminal.raw


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the process's state from /proc")
def test_suspending_gives_the_terminal_back_until_fg(solo):
    import termios

    terminal = solo()
    child, before = terminal.child, terminal.text

    def echoes():
        return bool(termios.tcgetattr(child.child_fd)[3] & termios.ECHO)

    terminal.raw = b""
    os.kill(child.pid, signal.SIGTSTP)
    terminal.until(lambda: ") T " in Path(f"/proc/{child.pid}/stat").read_text())
    terminal.read()
    assert echoes() and all(off in terminal.raw for off in (b"[?1049l", b"[?1000l", b"[?25h", b"[?2004l"))
    terminal.screen.reset()
    os.kill(child.pid, signal.SIGCONT)
    terminal.until(lambda: terminal.text == before)
    assert not echoes() and b"[?1000h" in terminal.raw
    terminal.press("h")
    terminal.see("Hint:")


def test_in_plain_an_arrow_leaves_no_letters_in_the_line(start):
    terminal = start("solo", "--plain", "--name", "Ann", "--seed", 1)
    terminal.press("say o\x1b[Dn\x1bOPe\r")
    terminal.see("Ann says: one")
