"""The terminal: it shows a page and the dialogs over it, and gives the topmost every key and click."""

import asyncio
import contextlib
import sys
from collections.abc import Callable
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from ono99lan.errors import UserError
from ono99lan.store.faults import log_fault
from ono99lan.store.settings import Choices
from ono99lan.ui import terminal
from ono99lan.ui.screen.toolkit import styles as looks
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.dialogs import ChoiceDialog
from ono99lan.ui.screen.toolkit.page import Page

LEAST_COLUMNS, LEAST_ROWS = 80, 24
_KEY_NAMES = {
    **{key: key for key in ("left", "right", "up", "down", "pageup", "pagedown", "home", "end", "delete")},
    "enter": "enter",
    "c-j": "enter",
    "tab": "tab",
    "s-tab": "backtab",
    "backspace": "backspace",
    "escape": "esc",
    " ": "space",
    "c-u": "clear",
    "f1": "?",
}


class _Surface(Window):
    """The one window. It covers the terminal, so a drag never leaves it."""

    def __init__(self, stage: "Stage") -> None:
        super().__init__()
        self._stage = stage

    def write_to_screen(
        self, screen: Screen, mouse_handlers: MouseHandlers, write_position: WritePosition, *_: Any, **__: Any
    ) -> None:
        columns, rows = write_position.width, write_position.height
        canvas = self._stage.paint(columns, rows)
        for y, row in enumerate(canvas.rows):
            screen.data_buffer[y].update(enumerate(row))
        screen.height = rows
        screen.visible_windows_to_write_positions[self] = write_position
        if canvas.cursor:
            screen.show_cursor = True
            screen.set_cursor_position(self, Point(*canvas.cursor))
        mouse_handlers.set_mouse_handler_for_range(0, columns, 0, rows, self._stage.on_mouse)


class Stage:
    def __init__(self, choices: Choices, stopped: asyncio.Event) -> None:
        self.pages: list[Page] = []
        self.has_mouse = choices.mouse is not False
        self._stopped = stopped
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._fits = True
        in_ascii = terminal.needs_ascii() if choices.ascii is None else choices.ascii
        self._ascii_for = (sys.stdout.encoding or "ascii") if in_ascii else None
        self._app: Application[None] = Application(
            Layout(_Surface(self)),
            style=looks.style(terminal.wants_colour()),
            include_default_pygments_style=False,
            key_bindings=self._bindings(),
            full_screen=True,
            erase_when_done=True,
            mouse_support=self.has_mouse,
            max_render_postpone_time=None,
            # Elsewhere a signal tells of a resize, and polling would cost battery.
            terminal_size_polling_interval=0.5 if sys.platform == "win32" else None,
        )
        self._app.ttimeoutlen = 0.05

    async def run(self) -> None:
        """Until stopped. However that comes about, the terminal is left as it was found."""

        async def exit_when_stopped() -> None:
            await self._stopped.wait()
            if not self._app.is_done:
                self._app.exit()

        watching = asyncio.create_task(exit_when_stopped())
        # A terminal that was closed can be neither read nor restored.
        with contextlib.suppress(EOFError, OSError):
            await self._app.run_async(set_exception_handler=False, handle_sigint=False)
        watching.cancel()

    def stop(self) -> None:
        self._stopped.set()

    def show(self, page: Page, keep_dialogs: bool = False) -> None:
        self.pages = [page, *(self.pages[1:] if keep_dialogs else ())]
        self.repaint()

    def open(self, dialog: Page) -> None:
        self.pages.append(dialog)
        self.repaint()

    def close(self, dialog: Page) -> None:
        self.pages = [page for page in self.pages if page is not dialog]
        self.repaint()

    def tell(self, text: str, title: str = "") -> None:
        self.open(ChoiceDialog(self, title, text))

    def ring(self) -> None:
        self._app.output.bell()

    def repaint(self) -> None:
        self._app.invalidate()

    def repaint_in(self, seconds: float) -> None:
        """For what moves or counts down. A still screen has no timer."""
        if self._timer is None or self._loop.time() + seconds < self._timer.when():
            if self._timer:
                self._timer.cancel()
            self._timer = self._loop.call_later(seconds, self.repaint)

    def paint(self, columns: int, rows: int) -> Canvas:
        canvas = Canvas(columns, rows, self._ascii_for)
        if self._timer:
            self._timer.cancel()
            self._timer = None
        self._fits = columns >= LEAST_COLUMNS and rows >= LEAST_ROWS
        apology = (
            f"This window is too small, at {columns} by {rows}. Make it at least {LEAST_COLUMNS} by "
            f"{LEAST_ROWS}, or press Ctrl-C and start again with --plain."
        )
        try:
            if self._fits:
                for page in self.pages:
                    page.spots = []
                    canvas.cursor = None
                    page.draw(canvas, Box(0, 0, columns, rows - 1))
                self.pages[-1].status_line(canvas, canvas.box.row(-1))
                return canvas
        except Exception as error:
            # Reported in the usual way, it would ask for this very frame again.
            apology = log_fault(error)
        canvas.fill(canvas.box, "side")
        canvas.paragraph(canvas.box.centred(50, 8), apology, "side", "centre")
        return canvas

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()

        def typed(event: KeyPressEvent) -> None:
            if len(event.data) == 1 and event.data.isprintable():
                self._give(lambda page: page.on_key(event.data))

        def named(name: str) -> Callable[[KeyPressEvent], None]:
            return lambda _: self._give(lambda page: page.on_key(name))

        for key, name in _KEY_NAMES.items():
            bindings.add(key, eager=True)(named(name))
        bindings.add(Keys.Any)(typed)
        bindings.add(Keys.BracketedPaste)(lambda event: self._give(lambda page: page.on_paste(event.data)))
        bindings.add("c-c", eager=True)(lambda _: self.stop())
        return bindings

    def on_mouse(self, event: MouseEvent) -> object:
        (x, y), kind = event.position, event.event_type
        if kind == MouseEventType.MOUSE_MOVE:
            moved = self._fits and self.pages[-1].on_move(x, y, event.button == MouseButton.LEFT)
            return None if moved else NotImplemented
        if kind == MouseEventType.MOUSE_UP:
            self._give(lambda page: page.on_up(x, y))
        elif kind != MouseEventType.MOUSE_DOWN:
            self._give(lambda page: page.on_scroll(1 if kind == MouseEventType.SCROLL_DOWN else -1))
        elif event.button == MouseButton.LEFT:
            self._give(lambda page: page.on_down(x, y))
        return None

    def _give(self, handle: Callable[[Page], None]) -> None:
        if not self._fits:
            return
        try:
            handle(self.pages[-1])
        except UserError as trouble:
            self.tell(str(trouble))
