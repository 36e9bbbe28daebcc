"""A page that is one long list, of which some rows are in view."""

from collections.abc import Hashable, Sequence
from functools import partial

from ono99lan.ui.screen.toolkit.canvas import Box, Canvas, Spot
from ono99lan.ui.screen.toolkit.page import Page, Screen

_FAR = 1_000_000


class ListPage(Page):
    """Its `focus` is the name of a row, so a row that is added or taken away moves it to no other."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self.in_view = range(0)
        self._names: Sequence[Hashable] = ()
        self._at = 0
        self._rows = 1

    def show_rows(self, names: Sequence[Hashable], rows: int) -> None:
        """At each `update`."""
        self._names, self._rows = names, rows
        self._go_to(names.index(self.focus) if self.focus in names else self._at)

    def _go_to(self, at: int) -> None:
        count, rows = len(self._names), self._rows
        self._at = max(min(at, count - 1), 0)
        self.focus = self._names[self._at] if count else None
        top = max(min(self.in_view.start, self._at, count - rows), self._at - rows + 1, 0)
        self.in_view = range(top, min(top + rows, count))

    def _move(self, rows: int) -> None:
        self._go_to(self._at + rows)

    def on_key(self, key: str) -> None:
        ways = {"up": -1, "backtab": -1, "down": 1, "tab": 1, "left": 0, "right": 0}
        ways |= {"pageup": -self._rows, "pagedown": self._rows, "home": -_FAR, "end": _FAR}
        if key in ways:
            self._move(ways[key])
        else:
            super().on_key(key)

    def draw_scroll_marks(self, canvas: Canvas, frame: Box) -> None:
        """On the frame's right edge. A click on one turns a page."""
        for y, mark, has_more, rows in (
            (frame.y, "▲", self.in_view.start > 0, self.in_view.start - self._rows),
            (frame.bottom - 1, "▼", self.in_view.stop < len(self._names), self.in_view.stop + self._rows - 1),
        ):
            if has_more:
                box = Box(frame.right - 7, y, 5)
                canvas.line(box, f"[ {mark} ]", "button")
                canvas.add_spot(Spot(box, partial(self._go_to, rows)))
