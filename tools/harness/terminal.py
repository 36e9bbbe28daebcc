"""The game in a real terminal: pexpect holds the pty, and pyte shows what a player would see."""

import os
import re
import sys
import time

import pexpect
import pyte

from tools.harness.needs import need_a_terminal

KEYS = {"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D", "enter": "\r", "esc": "\x1b"}
PATIENCE = 40
# The game, with a slip guard whose clock goes on by a second at each reading. So no key comes too soon.
UNHURRIED = """
import itertools, sys
from ono99lan import cli
from ono99lan.ui.screen.toolkit import app, slip_guard
app.SlipGuard = lambda clock: slip_guard.SlipGuard(itertools.count().__next__)
sys.exit(cli.main())
"""


class Terminal:
    # Otherwise the game has no motion, and takes every key at once.
    is_as_played = False

    def __init__(self, *arguments, size=(80, 24), env=None, prefix=(), program=("-m", "ono99lan")):
        need_a_terminal()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""
        inherited = {key: value for key, value in os.environ.items() if key not in ("NO_COLOR", "LC_ALL")}
        environment = inherited | {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | (env or {})
        if not self.is_as_played and program == ("-m", "ono99lan"):
            program = "-c", UNHURRIED
            arguments = arguments if "--motion" in arguments else (*arguments, "--no-motion")
        command = [*prefix, sys.executable, *program, *map(str, arguments)]
        self.child = pexpect.spawn(command[0], command[1:], env=environment, dimensions=size[::-1])
        self.child.delaybeforesend = None

    def read(self, seconds=0.05):
        """Says whether anything came."""
        try:
            data = self.child.read_nonblocking(1 << 16, seconds)
        except (pexpect.TIMEOUT, pexpect.EOF):
            return False
        self.raw += data
        self._stream.feed(data)
        return True

    @property
    def rows(self):
        """One character a cell, so that an index is a column."""
        buffer = self.screen.buffer
        return [
            "".join(buffer[y][x].data[:1] or "\0" for x in range(self.screen.columns))
            for y in range(self.screen.lines)
        ]

    @property
    def text(self):
        return "\n".join(self.rows).replace("\0", "")

    def until(self, test):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            if not self.read(0.02) and (result := test()):
                return result
        raise AssertionError(f"The screen never came to that:\n{self.text}")

    def see(self, pattern):
        return self.until(lambda: re.search(pattern, self.text))

    def unsee(self, pattern):
        self.until(lambda: not re.search(pattern, self.text))

    def find(self, text):
        """The column and row where it starts."""
        return self.until(
            lambda: next(((row.index(text), y) for y, row in enumerate(self.rows) if text in row), None)
        )

    def press(self, *keys):
        for key in keys:
            self.child.send(KEYS.get(key, key))
            # A lone Esc is known for one only once nothing has followed it.
            if key == "esc":
                time.sleep(0.15)

    def mouse(self, what, x, y):
        code = {"down": 0, "up": 0, "drag": 32, "hover": 35}[what]
        self.child.send(f"\x1b[<{code};{x + 1};{y + 1}{'m' if what == 'up' else 'M'}")

    def click(self, where):
        x, y = self.find(where) if isinstance(where, str) else where
        if isinstance(where, str):
            # As a hand would, it comes from elsewhere. What has just come under it would take no click.
            self.mouse("hover", (x + 40) % 80, y)
        self.mouse("down", x, y)
        self.mouse("up", x, y)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def wait_for_exit(self):
        self.until(lambda: not self.child.isalive())
        while self.read(0):
            pass
        return self.child.exitstatus

    def kill(self):
        self.child.close(force=True)
