"""The terminal: it shows a page and the dialogs over it, and gives the topmost every key and click."""

import asyncio
import contextlib
import signal
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, TextIO, cast

from prompt_toolkit.application import Application, run_in_terminal
from prompt_toolkit.data_structures import Point
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen as Cells
from prompt_toolkit.layout.screen import WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth, create_output

from ono99lan.errors import UserError
from ono99lan.player.seat.preferences import Preferences
from ono99lan.text.errors import error_text
from ono99lan.text.language import Text, _
from ono99lan.ui import terminal
from ono99lan.ui.output import Output
from ono99lan.ui.screen.toolkit import styles
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.dialogs import tell
from ono99lan.ui.screen.toolkit.key_names import KeyNames
from ono99lan.ui.screen.toolkit.keyboard_layouts import Shortcuts
from ono99lan.ui.screen.toolkit.page import Page, Screen
from ono99lan.ui.screen.toolkit.slip_guard import SlipGuard
from ono99lan.ui.terminal import LEAST_COLUMNS, LEAST_ROWS

_NOT_KEYS = (
    Keys.Any, Keys.Vt100MouseEvent, Keys.WindowsMouseEvent, Keys.CPRResponse, Keys.BracketedPaste,
    Keys.SIGINT,
)  # fmt: skip
# On Windows, prompt_toolkit keeps the last column to itself.
_HIDDEN_COLUMNS = 1 if sys.platform == "win32" else 0


class _Surface(Window):
    """The one window. It covers the terminal, so a drag never leaves it."""

    def __init__(self, paint: Callable[[int, int], Canvas], on_mouse: Callable[[MouseEvent], object]) -> None:
        super().__init__()
        self._paint, self._on_mouse = paint, on_mouse

    def write_to_screen(
        self, screen: Cells, mouse_handlers: MouseHandlers, write_position: WritePosition, *_: Any, **__: Any
    ) -> None:
        columns, rows = write_position.width, write_position.height
        canvas = self._paint(columns, rows)
        for y, row in enumerate(canvas.rows):
            screen.data_buffer[y].update(enumerate(row))
        screen.height = rows
        screen.visible_windows_to_write_positions[self] = write_position
        if canvas.cursor:
            screen.show_cursor = True
            screen.set_cursor_position(self, Point(*canvas.cursor))
        mouse_handlers.set_mouse_handler_for_range(0, columns, 0, rows, self._on_mouse)


class App:
    """The full screen. `report_fault` logs a fault of ours, and returns what to say about it."""

    def __init__(
        self,
        preferences: Preferences,
        stopped: asyncio.Event,
        report_fault: Callable[[BaseException], Text],
        output: Output | None,
    ) -> None:
        self._report_fault = report_fault
        self._stopped = stopped
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._fits = True
        self._output = output
        self._guard, self._shortcuts = SlipGuard(self._loop.time), Shortcuts()
        choices, has_mouse = preferences.choices, preferences.controls == "mouse"
        in_ascii = terminal.needs_ascii() if choices.ascii is None else choices.ascii
        self._ascii_for = (sys.stdout.encoding or "ascii") if in_ascii else None
        self._app: Application[None] = Application(
            Layout(_Surface(self.paint, self.on_mouse)),
            style=styles.style(terminal.wants_colour()),
            # With no colour wanted only a QR code has any, and the toolkit would take even that away.
            color_depth=None if terminal.wants_colour() else ColorDepth.DEPTH_8_BIT,
            include_default_pygments_style=False,
            key_bindings=self._bindings(),
            # Windows' console is drawn on by calls of its own, which cannot be handed to a thread.
            output=create_output(cast(TextIO, output)) if output and sys.platform != "win32" else None,
            full_screen=True,
            erase_when_done=True,
            mouse_support=has_mouse,
            max_render_postpone_time=None,
            # Elsewhere a signal tells of a resize, and polling would cost battery.
            terminal_size_polling_interval=0.5 if sys.platform == "win32" else None,
        )
        self._app.ttimeoutlen = 0.05
        self.screen = Screen(
            has_mouse,
            choices.motion is not False,
            lambda: preferences.language,
            self._loop.time,
            self._app.invalidate,
            self._app.output.bell,
            stopped.set,
        )

    async def run(self) -> None:
        """Run until stopped. However that comes about, the terminal is left as it was found."""

        async def exit_when_stopped() -> None:
            await self._stopped.wait()
            if not self._app.is_done:
                self._app.exit()

        watching = asyncio.create_task(exit_when_stopped())
        # A terminal that was closed can be neither read nor restored.
        with contextlib.suppress(EOFError, OSError):
            await self._app.run_async(
                self._allow_suspending, set_exception_handler=False, handle_sigint=False
            )
        watching.cancel()
        if sys.platform != "win32":
            self._loop.remove_signal_handler(signal.SIGTSTP)

    def _allow_suspending(self) -> None:
        if sys.platform != "win32":
            self._loop.add_signal_handler(signal.SIGTSTP, lambda: run_in_terminal(self._suspend))

    def _suspend(self) -> None:
        """The terminal is as it was found, and this returns at `fg`."""
        if sys.platform != "win32":
            if self._output:
                self._output.wait_until_read()
            signal.raise_signal(signal.SIGSTOP)

    def paint(self, columns: int, rows: int) -> Canvas:
        canvas = Canvas(columns, rows, self._ascii_for, self.screen.language())
        if self._timer:
            self._timer.cancel()
        self._fits = columns + _HIDDEN_COLUMNS >= LEAST_COLUMNS and rows >= LEAST_ROWS
        if not self._fits:
            least = {"least_columns": LEAST_COLUMNS, "least_rows": LEAST_ROWS}
            return _apologise(
                canvas,
                _(
                    "This window is too small, at {columns} by {rows}. Make it at least "
                    "{least_columns} by {least_rows}, "
                    "or press Ctrl-C and start again with --plain.",
                    columns=columns + _HIDDEN_COLUMNS,
                    rows=rows,
                    **least,
                ),
            )
        try:
            self._paint_pages(canvas, Box(0, 0, columns, rows - 1))
        except Exception as error:
            # Reported in the usual way, it would ask for this very frame again.
            return _apologise(canvas, self._report_fault(error))
        if canvas.lasts < float("inf"):
            self._timer = self._loop.call_later(canvas.lasts, self.screen.repaint)
        return canvas

    def _paint_pages(self, canvas: Canvas, room: Box) -> None:
        for page in self.screen.pages:
            page.update(room)
        pages = self.screen.pages
        pages = pages[max((at for at, page in enumerate(pages) if page.covers_all), default=0) :]
        for page in pages:
            canvas.begin_layer()
            page.draw(canvas, room)
            if page is pages[-1]:
                page.status_line(canvas, canvas.box.row(-1))
            page.drawn(canvas.spots)
        if len(self.screen.pages) > 1:
            self.screen.pages[0].draw_over_dialogs(canvas, room)
        self._guard.note_focus(pages[-1].focus_target(), len(pages) > 1)
        self._note_under_pointer()

    def _note_under_pointer(self) -> None:
        if pointer := self._guard.pointer:
            self._guard.note_under_pointer(self.screen.pages[-1].click_target(*pointer))

    def _bindings(self) -> KeyBindings:
        bindings, names = KeyBindings(), KeyNames()

        def pressed(event: KeyPressEvent) -> None:
            waiting = event.key_processor.input_queue
            is_followed = bool(waiting) and waiting[0].key not in _NOT_KEYS
            if name := names.name(event.key_sequence[0].key, is_followed, self._loop.time()):
                self.on_key(name)

        # Each by itself, or prompt_toolkit's own binding for it would come first.
        for key in Keys:
            if key not in _NOT_KEYS:
                bindings.add(key, eager=True)(pressed)
        bindings.add(Keys.Any)(pressed)
        bindings.add(Keys.BracketedPaste)(lambda event: self._give(lambda page: page.on_paste(event.data)))
        return bindings

    def on_key(self, key: str) -> None:
        if key == "interrupt":
            self._stopped.set()
        elif key == "repaint":
            self._wipe()
        else:
            self._give(partial(self._press, key))

    def _press(self, key: str, page: Page) -> None:
        key = key if page.takes_text else self._shortcuts.of(key)
        if self._guard.lets_key(key, page):
            self._guard.note_action()
            page.on_key(key)

    def _wipe(self) -> None:
        """So that the next frame is drawn whole, over whatever another program has written."""
        self._app.renderer.erase(leave_alternate_screen=False)
        self._app.output.erase_screen()
        self._app.output.cursor_goto(0, 0)

    def on_mouse(self, event: MouseEvent) -> object:
        if not self._fits:
            return NotImplemented
        (x, y), kind, guard, top = event.position, event.event_type, self._guard, self.screen.pages[-1]
        # Two clicks can come between two frames.
        self._note_under_pointer()
        guard.note_pointer(x, y, top.click_target(x, y))
        if kind == MouseEventType.MOUSE_MOVE:
            if not top.on_move(x, y, event.button == MouseButton.LEFT):
                return NotImplemented
        elif kind == MouseEventType.MOUSE_UP:
            self._give(lambda page: page.on_up(x, y))
        elif kind != MouseEventType.MOUSE_DOWN:
            self._give(lambda page: page.on_scroll(1 if kind == MouseEventType.SCROLL_DOWN else -1))
        elif event.button == MouseButton.LEFT and guard.lets_click():
            self._give(lambda page: page.on_down(x, y))
        guard.note_action()
        return None

    def _give(self, handle: Callable[[Page], None]) -> None:
        if not self._fits:
            return
        try:
            handle(self.screen.pages[-1])
        except UserError as error:
            tell(self.screen, error_text(error))
        self.screen.pages[0].touched()


def _apologise(canvas: Canvas, text: Text) -> Canvas:
    canvas.fill(canvas.box, "side")
    canvas.paragraph(canvas.box.centred(50, 8), text, "side", "centre")
    return canvas
