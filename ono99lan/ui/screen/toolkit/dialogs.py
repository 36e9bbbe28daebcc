"""Dialogs: one to choose in, and one to read."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from ono99lan.text.cells import fit, width, wrap
from ono99lan.text.language import Text, _
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas, Press, Spot, do_nothing
from ono99lan.ui.screen.toolkit.page import MOVE, Item, Page, Screen


class Dialog(Page):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._on_close: Press = do_nothing

    def open(self, on_close: Press = do_nothing) -> None:
        self._on_close = on_close
        self.screen.open(self)

    def close(self) -> None:
        self.screen.close(self)
        self._on_close()

    def closing(self, action: Press) -> Press:
        def press() -> None:
            self.close()
            action()

        return press

    def on_click_elsewhere(self, x: int, y: int) -> None:
        self.close()

    def panel(self, canvas: Canvas, box: Box, title: Text) -> Box:
        """Returns the room inside."""
        # A click on the panel is not one elsewhere.
        canvas.add_spot(Spot(box, do_nothing))
        canvas.frame(box, "panel", double=True)
        if title:
            canvas.line(
                box.inset(2).row(0), f" {fit(canvas.render(title), box.width - 6)} ", "panel gold", "centre"
            )
        return box.inset(2, 1)


class ChoiceDialog(Dialog):
    """`items` may be a function, for a list that changes while it is open. The first has the focus.

    An item that has gone keeps its row. It closes by itself once `matters` says that it does not.
    """

    def __init__(
        self,
        screen: Screen,
        title: Text,
        text: Text,
        items: Sequence[Item] | Callable[[], list[Item]] = (),
        matters: Callable[[], object] = lambda: True,
    ) -> None:
        super().__init__(screen)
        self._title, self._text, self._source, self._matters = title, text, items, matters
        self._first = self._rows_at_first = 0
        self._items: list[Item] = []

    def open(self, on_close: Press = do_nothing) -> None:
        self._items = self._open_items()
        self._rows_at_first = len(self._items)
        super().open(on_close)

    def _open_items(self) -> list[Item]:
        items = (self._source() if callable(self._source) else self._source) or [Item(_("OK"), None)]
        return [item._replace(press=self.closing(item.press) if item.press else self.close) for item in items]

    def keys(self) -> list[Item]:
        items = self._items
        moving = [Item(MOVE, None, "↑↓")] if len(items) > 1 else []
        own = [item._replace(label="") for item in items if item.key]
        return [*moving, Item(_("Choose"), None, "Enter"), Item(_("Back"), self.go_back, "Esc"), *own]

    def go_back(self) -> None:
        self.close()

    def _lay_out(self, room: Box) -> tuple[Box, int, int, list[Item]]:
        """Its box, the rows of text above the items and of help below, and the items that fit."""
        items, render = self._items, self.screen.render
        widest = max(width(render(self._title)), *(width(render(item.label)) for item in items))
        columns = min(max(widest + 11, 60 if self._text else 46), room.width)
        lines = len(wrap(render(self._text), columns - 4)[: room.height - 8])
        help_rows = max(len(wrap(render(item.help), columns - 4)) for item in items)
        above, below = lines + 1 if lines else 0, 1 + max(help_rows, 2) if help_rows else 0
        most = room.height - above - below - 2
        if len(items) > most:
            first = self._first if self._first < len(items) else 0
            more = Item(_("More…"), partial(self._turn_to, first + most - 1), name="more")
            items = [*items[first : first + most - 1], more]
        # It grows downwards, so that a new item moves no other.
        rows = above + len(items) + below + 2
        box = room.centred(columns, above + self._rows_at_first + below + 2)
        return box._replace(y=min(box.y, room.bottom - rows), height=rows), above, below, items

    def _turn_to(self, first: int) -> None:
        self._first = first

    def update(self, room: Box) -> None:
        if not self._matters():
            self.close()
            return
        if callable(self._source):
            self._items = _in_their_places(self._items, self._open_items())
        names = [item.spot(room, place).name for place, item in enumerate(self._lay_out(room)[3])]
        if self.focus not in names:
            self.focus = names[0]

    def draw(self, canvas: Canvas, room: Box) -> None:
        box, above, below, items = self._lay_out(room)
        inside = self.panel(canvas, box, self._title)
        canvas.paragraph(inside.row(0, max(above - 1, 0)), self._text, "panel")
        for place, item in enumerate(items):
            row = inside.row(above + place)
            look = self.list_row(canvas, item.spot(row, place), "panel")
            if item.is_off:
                canvas.line(
                    row.inset(2), f"({canvas.render(item.label)})", "panel dim" if look == "panel" else look
                )
                continue
            canvas.line(row.inset(2), item.label, look)
            canvas.line(row.inset(1), item.key, "panel dim" if look == "panel" else look, "right")
        if below:
            canvas.paragraph(inside.row(1 - below, below - 1), self.focused_help(canvas), "panel dim")


def _in_their_places(was: list[Item], items: list[Item]) -> list[Item]:
    fresh = {item.name or item.label: item for item in items}
    kept = [fresh.pop(item.name or item.label, item.turned_off()) for item in was]
    return [*kept, *fresh.values()]


class WaitingDialog(Dialog):
    """Closing it stops what it waits for, so a second Enter or click must not close it."""

    def __init__(self, screen: Screen, text: Text) -> None:
        super().__init__(screen)
        self._text = text

    def keys(self) -> list[Item]:
        return [Item(_("Stop"), self.close, "Esc")]

    def on_click_elsewhere(self, x: int, y: int) -> None:
        pass

    def draw(self, canvas: Canvas, room: Box) -> None:
        # It steps aside while a question is asked over it.
        if self.screen.pages[-1] is self:
            inside = self.panel(canvas, room.centred(60, 5), "")
            canvas.line(inside, self._text, "panel", "centre")
            self.buttons(canvas, inside.row(-1), self.keys())


def tell(screen: Screen, text: Text, title: Text = "") -> None:
    ChoiceDialog(screen, title, text).open()


class Reader(Dialog):
    """Paragraphs, each with whether it is a heading."""

    def __init__(
        self, screen: Screen, title: Text, paragraphs: Sequence[tuple[Text, bool]], at_end: bool = False
    ) -> None:
        super().__init__(screen)
        self._title, self._paragraphs = title, paragraphs
        self._top = 10_000 if at_end else 0
        self._lines: list[tuple[str, str]] = []
        self._last_top, self._rows = 0, 1

    def keys(self) -> list[Item]:
        scrolling = [
            Item(_("Scroll"), None, "↑↓"),
            Item("", partial(self._turn, -1), "PageUp"),
            Item("", partial(self._turn, 1), "PageDown"),
            Item(_("More"), partial(self._turn, 1), "Space"),
        ]
        closing = [
            Item(_("Close"), self.close, "Esc"),
            *(Item("", self.close, key) for key in ("enter", "q", "?")),
        ]
        return [*scrolling, *closing] if self._last_top else closing

    def key_target(self, key: str) -> Hashable:
        return None if key in ("pageup", "pagedown", "space") else super().key_target(key)

    def on_key(self, key: str) -> None:
        if rows := {"up": -1, "down": 1}.get(key):
            self._top = max(self._top + rows, 0)
        else:
            super().on_key(key)

    def _turn(self, pages: int) -> None:
        self._top = max(self._top + pages * (self._rows - 1), 0)

    def update(self, room: Box) -> None:
        self._lines = [
            (f"  {line}" if number else line, "panel gold" if is_heading else "panel")
            for paragraph, is_heading in self._paragraphs
            for number, line in enumerate(wrap(self.screen.render(paragraph), min(room.width, 100) - 6))
        ]
        self._rows = min(len(self._lines), room.height - 2)
        self._last_top = len(self._lines) - self._rows
        self._top = min(self._top, self._last_top)

    def draw(self, canvas: Canvas, room: Box) -> None:
        box = room.centred(100, self._rows + 2)
        inside = self.panel(canvas, box, self._title)
        for number, (line, look) in enumerate(self._lines[self._top : self._top + self._rows]):
            canvas.line(inside.row(number), line, look)
        items = []
        if self._top > 0:
            items.append(Item(_("▲ Up"), partial(self._turn, -1), "PageUp"))
        if self._top < self._last_top:
            items.append(Item(_("▼ More"), partial(self._turn, 1), "PageDown"))
        self.buttons(canvas, box.row(-1), [*items, Item(_("Close"), self.close, "Esc")])
