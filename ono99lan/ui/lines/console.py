"""Standard input and output, a line at a time."""

import asyncio
import contextlib
import json
import os
import re
import shutil
import sys
import threading
from collections import deque
from collections.abc import Iterator
from typing import Any

from ono99lan.errors import UserError
from ono99lan.model.seat_view import SeatView
from ono99lan.player.seat.preferences import Preferences
from ono99lan.text.errors import error_text
from ono99lan.text.language import Language, Text, in_lines, ngettext
from ono99lan.ui import terminal
from ono99lan.ui.lines.json_lines import view_of
from ono99lan.ui.output import Output
from ono99lan.ui.qr_code import qr_lines

_LONGEST_LINE = 8192
# What an arrow or a function key leaves in a line where the terminal does the editing.
_KEY_SEQUENCE = re.compile(r"\x1b+(\[[0-?]*[ -/]*[@-~]|O.)")
_ERASE_ALL = "\x1b[H\x1b[2J\x1b[3J"


class Console:
    def __init__(self, as_json: bool, output: Output, preferences: Preferences) -> None:
        self._preferences = preferences
        self.as_json = as_json
        self._output = output
        self._is_patient = True
        self._left_out = 0
        # The last thing said is often only the prompt, so the one before it is kept too.
        self._last_said: deque[Text] = deque(maxlen=2)
        self.at_end = False
        self._lines: asyncio.Queue[str | None] | None = None
        # Keeps a flood of input in its pipe, and out of our memory.
        self._room = threading.Semaphore(64)

    @property
    def language(self) -> Language:
        return self._preferences.language

    def render(self, text: Text) -> str:
        return self.language.render(text)

    def tell(
        self, event: str, text: Text, view: SeatView | None = None, details: dict[str, Any] | None = None
    ) -> None:
        self._last_said.append(text)
        if self._is_patient:
            self._output.wait_for_room()
        if self._output.is_full:
            self._left_out += 1
            return
        gap = (
            self._line(
                "warning",
                ngettext(
                    "{count} line was left out, because nothing was reading.",
                    "{count} lines were left out, because nothing was reading.",
                    self._left_out,
                ),
                view,
                None,
            )
            if self._left_out
            else ""
        )
        self._left_out = 0
        self._output.write(gap + self._line(event, text, view, details))

    def repeat(self, view: SeatView | None = None) -> None:
        said = self._last_said.copy()
        self.tell("info", in_lines(*said), view)
        self._last_said = said

    def _line(self, event: str, text: Text, view: SeatView | None, details: dict[str, Any] | None) -> str:
        if not self.as_json:
            return self.render(text) + "\n"
        line = {"event": event, "text": text, **(details or {}), "view": view and view_of(view)}
        return json.dumps(line, default=self.render) + "\n"

    def print(self, text: Text, value: object) -> None:
        """Print all that a command has to report: the text, or with `--json` the value."""
        print(json.dumps(value) if self.as_json else self.render(text))

    def be_patient(self, patient: bool) -> None:
        """Choose between waiting for a reader who is far behind, and leaving lines out so others can play."""
        self._is_patient = patient

    @property
    def is_abandoned(self) -> bool:
        return self._output.is_abandoned

    @property
    def has_keyboard(self) -> bool:
        return terminal.has_keyboard()

    def refuse(self, error: UserError, view: SeatView | None = None) -> None:
        self.tell("refused", error_text(error), view, {"code": "command"})

    def clear(self) -> None:
        """Erase the terminal, so that whoever takes the keyboard next cannot scroll back to any cards."""
        self._last_said.clear()
        if self._output.isatty():
            can_erase = terminal.why_no_screen() is None
            self._output.write(_ERASE_ALL if can_erase else "\n" * shutil.get_terminal_size().lines)

    def draw_code(self, url: str) -> None:
        """Print a QR code, if this is a terminal that can show one."""
        if not self.as_json and self._output.isatty() and os.environ.get("TERM") != "dumb":
            self._output.write(qr_lines(url, terminal.needs_ascii() or bool(self._preferences.choices.ascii)))

    def ring(self) -> None:
        if not self.as_json and self._output.isatty():
            self._output.write("\a")

    async def read(self) -> str | None:
        """Wait for the next line. It is None at the end of input."""
        if self._lines is None:
            self._lines = asyncio.Queue()
            # A thread, since Windows cannot wait on a console or a pipe in the event loop.
            threading.Thread(target=self._pump, args=(asyncio.get_running_loop(),), daemon=True).start()
        line = None if self.at_end else await self._lines.get()
        self._room.release()
        self.at_end = line is None
        return line

    def _pump(self, loop: asyncio.AbstractEventLoop) -> None:
        assert self._lines is not None
        with contextlib.suppress(RuntimeError):  # the loop has closed
            with contextlib.suppress(OSError, ValueError):
                for line in _input_lines() if sys.stdin else ():
                    self._room.acquire()
                    typed = _KEY_SEQUENCE.sub("", line) if self.has_keyboard else line
                    loop.call_soon_threadsafe(self._lines.put_nowait, typed)
            loop.call_soon_threadsafe(self._lines.put_nowait, None)


def _input_lines() -> Iterator[str]:
    """Read lines, but not through `sys.stdin`, whose lock this thread would hold while Python shuts down."""
    encoding = sys.stdin.encoding if sys.stdin.isatty() and sys.platform != "win32" else "utf-8-sig"
    with open(os.dup(sys.stdin.fileno()), encoding=encoding, errors="replace", newline="\n") as file:
        while line := file.readline(_LONGEST_LINE):
            yield line.removesuffix("\n")
            # The rest of a line that is too long must not be taken for another command.
            while line and not line.endswith("\n"):
                line = file.readline(_LONGEST_LINE)
