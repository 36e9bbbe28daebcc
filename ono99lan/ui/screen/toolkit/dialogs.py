"""Dialogs: one to choose in, one to read, and one to type in."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ono99lan.model.clean_text import clean
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.cells import fit, tail, width, wrap
from ono99lan.ui.screen.toolkit.page import Action, Item, Page, Spot

if TYPE_CHECKING:
    from ono99lan.ui.screen.toolkit.app import Stage


class Dialog(Page):
    box = Box(0, 0, 0)

    def panel(self, canvas: Canvas, box: Box, title: str) -> Box:
        """Returns the room inside."""
        self.box = box
        canvas.frame(box, "panel", double=True)
        if title:
            canvas.line(box.inset(2).row(0), f" {fit(title, box.width - 6)} ", "panel gold", "centre")
        return box.inset(2, 1)

    def close(self) -> None:
        self.stage.close(self)

    def closing(self, action: Action) -> Action:
        def press() -> None:
            self.close()
            action()

        return press

    def on_click_elsewhere(self, x: int, y: int) -> None:
        if not self.box.holds(x, y):
            self.close()


class ChoiceDialog(Dialog):
    """`items` may be a function, for a list that changes while it is open. The first has the focus."""

    def __init__(
        self, stage: "Stage", title: str, text: str, items: Sequence[Item] | Callable[[], list[Item]] = ()
    ) -> None:
        super().__init__(stage)
        self._title, self._text, self._source = title, text, items
        self._first = 0

    def _items(self) -> list[Item]:
        items = (self._source() if callable(self._source) else self._source) or [Item("OK", None)]
        return [item._replace(press=self.closing(item.press) if item.press else self.close) for item in items]

    def keys(self) -> list[Item]:
        items = self._items()
        choosing = [Item("Move", None, "↑↓")] * (len(items) > 1)
        own = [item._replace(label="") for item in items if item.key]
        return [*choosing, Item("Choose", None, "Enter"), Item("Back", self.close, "Esc"), *own]

    def draw(self, canvas: Canvas, room: Box) -> None:
        items = self._items()
        columns = min(
            max(max(width(item.label) for item in items) + 11, 60 if self._text else 46), room.width
        )
        text = wrap(self._text, columns - 4)[: room.height - 8]
        above, below = len(text) + bool(text), 3 * any(item.help for item in items)
        most = room.height - above - below - 2
        if len(items) > most:
            self._first = self._first if self._first < len(items) else 0
            items = [*items[self._first : self._first + most - 1], Item("More…", partial(self._on, most - 1))]
        inside = self.panel(canvas, room.centred(columns, above + len(items) + below + 2), self._title)
        canvas.paragraph(inside.row(0, len(text)), self._text, "panel")
        if self.focus not in [item.label for item in items]:
            self.focus = items[0].label
        for number, item in enumerate(items):
            row = inside.row(above + number)
            look = self.list_row(canvas, Spot(row, item.press or self.close, item.label, item.help), "panel")
            canvas.line(row.inset(2), item.label, look)
            canvas.line(row.inset(1), item.key, "panel dim" if look == "panel" else look, "right")
        if below and self.focused:
            canvas.paragraph(inside.row(-2, 2), self.focused.help, "panel dim")

    def _on(self, rows: int) -> None:
        self._first += rows


class Reader(Dialog):
    """Paragraphs, of which those in `headings` stand out."""

    def __init__(
        self, stage: "Stage", title: str, paragraphs: Sequence[str], headings: Sequence[str] = ()
    ) -> None:
        super().__init__(stage)
        self._title, self._paragraphs, self._headings = title, paragraphs, headings
        self.top = 0
        self._last_top, self._rows = 0, 1

    def keys(self) -> list[Item]:
        scrolling = [
            Item("Scroll", None, "↑↓"),
            Item("", lambda: self._scroll(-self._rows), "PageUp"),
            Item("", lambda: self._scroll(self._rows), "PageDown"),
            Item("More", lambda: self._scroll(self._rows), "Space"),
        ]
        also = [Item("", self.close, key) for key in ("enter", "q", "?")]
        return [*scrolling * bool(self._last_top), Item("Close", self.close, "Esc"), *also]

    def on_key(self, key: str) -> None:
        if rows := {"up": -1, "down": 1}.get(key):
            self._scroll(rows)
        else:
            super().on_key(key)

    def _scroll(self, rows: int) -> None:
        self.top = max(self.top + rows, 0)

    def draw(self, canvas: Canvas, room: Box) -> None:
        columns = min(room.width, 100)
        lines = [
            ("  " * bool(number) + line, "panel gold" if paragraph in self._headings else "panel")
            for paragraph in self._paragraphs
            for number, line in enumerate(wrap(paragraph, columns - 6))
        ]
        inside = self.panel(canvas, room.centred(columns, len(lines) + 2), self._title)
        self._rows, self._last_top = inside.height - 1, len(lines) - inside.height
        self.top = min(self.top, self._last_top)
        for number, (line, look) in enumerate(lines[self.top : self.top + inside.height]):
            canvas.line(inside.row(number), line, look)
        items = [Item("▲ Up", lambda: self._scroll(-self._rows))] * (self.top > 0)
        items += [Item("▼ More", lambda: self._scroll(self._rows))] * (self.top < self._last_top)
        self.buttons(canvas, self.box.row(-1), [*items, Item("Close", self.close)])


class TextDialog(Dialog):
    """A line to type, with letters to click for those who play by mouse alone."""

    _LETTERS = ("abcdefghijklmnopqrstuvwxyz", "1234567890.:-'!?")

    def __init__(
        self, stage: "Stage", title: str, ask: str, most: int, done: Callable[[str], object], text: str = ""
    ) -> None:
        super().__init__(stage)
        self._title, self._ask, self._most, self._done = title, ask, most, done
        self.text = text
        # What is offered gives way to the first key typed, as selected text does.
        self._offered = bool(text)
        self._capitals = False

    def keys(self) -> list[Item]:
        return [Item("Done", self.finish, "Enter"), Item("Back", self.close, "Esc")]

    def finish(self) -> None:
        self.close()
        if text := clean(self.text, self._most):
            self._done(text)

    def on_key(self, key: str) -> None:
        if len(key) == 1 or key == "space":
            self.on_paste(" " if key == "space" else key)
        elif key in ("backspace", "delete", "clear"):
            self.text, self._offered = "" if self._offered or key == "clear" else self.text[:-1], False
        elif key in ("enter", "esc"):
            super().on_key(key)
        else:
            self._offered = False

    def on_paste(self, text: str) -> None:
        # The mark at the end keeps a space that was just typed.
        self.text = clean(f"{'' if self._offered else self.text}{text}|", self._most + 1)[:-1]
        self._offered = self._capitals = False

    def on_click_elsewhere(self, x: int, y: int) -> None:
        """A stray click does not throw typing away."""

    def draw(self, canvas: Canvas, room: Box) -> None:
        asked = len(wrap(self._ask, 52))
        inside = self.panel(canvas, room.centred(56, asked + 6 + 3 * self.stage.has_mouse), self._title)
        canvas.paragraph(inside, self._ask, "panel")
        self.field(canvas, inside.row(asked + 1))
        self.letters(canvas, inside.row(asked + 3))
        self.buttons(canvas, inside.row(-1), [Item("OK", self.finish), Item("Back", self.close)])

    def field(self, canvas: Canvas, row: Box) -> None:
        canvas.fill(row, "card")
        x = canvas.put(row.x, row.y, "> ", "card")
        canvas.cursor = (
            canvas.put(x, row.y, tail(self.text, row.width - 3), "focus" if self._offered else "card"),
            row.y,
        )

    def letters(self, canvas: Canvas, row: Box) -> None:
        if not self.stage.has_mouse:
            return
        for y, letters in enumerate(self._LETTERS, row.y):
            keys: list[tuple[str, Action]] = [
                (letter, partial(self.on_key, letter))
                for letter in (letters.upper() if self._capitals else letters)
            ]
            if y > row.y:
                keys += [("Aa", self._shift), ("space", partial(self.on_key, " "))]
                keys += [("rub out", partial(self.on_key, "backspace"))]
            x = row.x
            for label, press in keys:
                self.spots.append(Spot(Box(x, y, len(label) + 1), press))
                x = canvas.put(x, y, label, "button") + 1

    def _shift(self) -> None:
        self._capitals = not self._capitals
