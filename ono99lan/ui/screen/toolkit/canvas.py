"""One frame, as a grid of cells. Text is only ever text here: there is no markup to parse."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Literal, NamedTuple

from prompt_toolkit.layout.screen import Char

from ono99lan.text.cells import cells, fit, width, wrap
from ono99lan.text.language import Language, Text
from ono99lan.ui.screen.toolkit.styles import TO_ASCII

Align = Literal["left", "centre", "right"]
Press = Callable[[], object]


def do_nothing() -> None:
    """For a place that takes a click, and for a callback that is not wanted."""


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int = 1

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, across: int, down: int = 0) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def row(self, number: int, height: int = 1) -> "Box":
        """Counted from the bottom if negative."""
        return Box(self.x, (self.bottom if number < 0 else self.y) + number, self.width, height)

    def centred(self, width: int, height: int) -> "Box":
        width, height = min(width, self.width), min(height, self.height)
        return Box(self.x + (self.width - width) // 2, self.y + (self.height - height) // 2, width, height)


class Spot(NamedTuple):
    """A place to click. With a `name` it can have the focus too. `adjust` takes the left and right arrows."""

    box: Box
    press: Press
    name: Hashable = None
    help: Text = ""
    adjust: Callable[[int], object] | None = None
    label: Text = ""

    @property
    def target(self) -> Hashable:
        """It differs whenever pressing would do something else."""
        return self.name or self.box, self.label


@lru_cache(maxsize=4096)
def _char(cell: str, look: str) -> Char:
    char = Char(cell, "class:" + look.replace(" ", ","))
    char.width = width(cell)
    return char


@lru_cache(maxsize=384)
def _chars(text: str, look: str, ascii_for: str | None) -> list[Char]:
    if ascii_for:
        text = text.translate(TO_ASCII).encode(ascii_for, "replace").decode(ascii_for)
    return [_char(cell, look) for cell in cells(text)]


class Canvas:
    """A frame in one language. `ascii_for` is the terminal's encoding, if it has to be drawn in ASCII."""

    def __init__(self, columns: int, rows: int, ascii_for: str | None, language: Language) -> None:
        self.render = language.render
        self.box = Box(0, 0, columns, rows)
        self.ascii_for = ascii_for
        self.rows = [[_char(" ", "felt")] * columns for _ in range(rows)]
        self.spots: list[Spot] = []
        self.cursor: tuple[int, int] | None = None
        self.lasts = float("inf")

    def begin_layer(self) -> None:
        """Begin a page or a dialog. What lies under it cannot be clicked or typed in."""
        self.spots, self.cursor = [], None

    def add_spot(self, spot: Spot) -> None:
        self.spots.append(spot)

    def put_cursor(self, x: int, y: int) -> None:
        self.cursor = x, y

    def expires_in(self, seconds: float | None) -> None:
        """Ask for another frame, for what moves or counts down. A still screen has no timer."""
        if seconds is not None:
            self.lasts = min(self.lasts, seconds)

    def width_of(self, text: Text) -> int:
        return width(self.render(text))

    def put(self, x: int, y: int, text: Text, look: str) -> int:
        """Write text, and return the column after it."""
        chars = _chars(self.render(text), look, self.ascii_for)
        start, end = max(x, 0), min(x + len(chars), self.box.width)
        if 0 <= y < self.box.height and start < end:
            row = self.rows[y]
            row[start:end] = chars[start - x : end - x]
            # Half of a wide character would push the rest of the row along.
            for edge in (start, end):
                has_second_half = edge < len(row) and not row[edge].char
                if edge and (row[edge - 1].width == 2) != has_second_half:
                    at = edge if has_second_half else edge - 1
                    row[at] = Char(" ", row[at].style)
        return x + len(chars)

    def line(self, box: Box, text: Text, look: str, align: Align = "left") -> None:
        text = fit(self.render(text), box.width)
        spare = box.width - width(text)
        self.put(box.x + {"left": 0, "centre": spare // 2, "right": spare}[align], box.y, text, look)

    def caption(self, box: Box, text: Text, look: str, align: Align = "left") -> None:
        """Draw a line with a space at either end, as on the edge of a frame."""
        self.line(box, f" {self.render(text)} ", look, align)

    def paragraph(self, box: Box, text: Text, look: str, align: Align = "left") -> int:
        """Write wrapped text, and return the number of rows that it took."""
        lines = wrap(self.render(text), box.width)
        for number, line in enumerate(lines[: box.height]):
            cut = number == box.height - 1 and len(lines) > box.height
            self.line(box.row(number), f"{line} {lines[number + 1]}" if cut else line, look, align)
        return min(len(lines), box.height)

    def fill(self, box: Box, look: str, glyph: str = " ") -> None:
        for y in range(box.y, box.bottom):
            self.put(box.x, y, glyph * box.width, look)

    def frame(self, box: Box, look: str, double: bool = False) -> None:
        """Draw a border, with a blank inside."""
        across, down, *corners = list("═║╔╗╚╝" if double else "─│┌┐└┘")
        inside = box.width - 2
        self.put(box.x, box.y, corners[0] + across * inside + corners[1], look)
        for y in range(box.y + 1, box.bottom - 1):
            self.put(box.x, y, down + " " * inside + down, look)
        self.put(box.x, box.bottom - 1, corners[2] + across * inside + corners[3], look)

    def titled_frame(self, box: Box, title: Text) -> Box:
        """Draw a frame with a title on its edge, and return the room inside."""
        self.frame(box, "side")
        self.caption(box, title, "side gold", "centre")
        return box.inset(1, 1)
