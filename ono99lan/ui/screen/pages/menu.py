"""The menu: the tables nearby, live, and the other ways to a game."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from ono99lan.peer.nearby import EMPTY_ADVICE, HINT_SECONDS, Found, Nearby
from ono99lan.text import words
from ono99lan.ui.screen.drawing.big_digits import figures
from ono99lan.ui.screen.toolkit.app import Stage
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.cells import fit_name, width
from ono99lan.ui.screen.toolkit.page import Item, Page, Spot

_ACTIONS_WIDTH = 24
_WATCH = "[Watch]"


class Menu(Page):
    def __init__(
        self,
        stage: Stage,
        nearby: Nearby,
        actions: Callable[[], list[Item]],
        join: Callable[[Found, bool], object],
        unfinished: bytes | None,
    ) -> None:
        """`unfinished` is the id of the table that Resume would go back to."""
        super().__init__(stage)
        self._nearby, self._actions, self._join = nearby, actions, join
        self._unfinished = unfinished
        self._first = 0
        self._steered = False

    def keys(self) -> list[Item]:
        table = next((each for each in self._nearby.tables if _name_of(each) == self.focus), None)
        watch = [Item("Watch", partial(self._join, table, True), "W")] if table else []
        actions = [item._replace(label=item.label if item.key in "?Q" else "") for item in self._actions()]
        return [
            Item("Move", None, "←↑↓→"),
            Item("Join" if table else "Choose", None, "Enter"),
            *watch,
            *actions,
        ]

    def on_key(self, key: str) -> None:
        self._steered |= key in ("up", "down", "left", "right", "tab", "backtab")
        spot, first = self.focused, next((each for each in self.spots if each.name), None)
        if key in ("left", "right") and spot and first:
            others = [each for each in self.spots if each.name and each.box.x != spot.box.x]
            self.focus = others[0].name if others else self.focus
        else:
            super().on_key({"up": "backtab", "down": "tab"}.get(key, key))

    def on_move(self, x: int, y: int, held: bool) -> bool:
        moved = super().on_move(x, y, held)
        self._steered |= moved
        return moved

    def draw(self, canvas: Canvas, room: Box) -> None:
        tables, actions = self._nearby.tables, self._actions()
        if not self._steered or self.focus not in [
            *map(_name_of, tables),
            *(each.key for each in actions),
            "more",
        ]:
            self.focus = _name_of(tables[0]) if tables else actions[0].key
        page = room.centred(110, 34).inset(1)
        for number, line in enumerate(figures("O'NO 99", 2), 1):
            canvas.line(page.row(number), line, "felt gold", "centre")
        body = page.row(7, page.height - 9)
        left = body._replace(width=body.width - _ACTIONS_WIDTH - 1)
        self._draw_tables(canvas, left, tables)
        right = Box(left.right + 1, body.y, _ACTIONS_WIDTH, body.height)
        canvas.frame(right, "side")
        apart = 2 if 2 * len(actions) < right.height else 1
        for number, item in enumerate(actions):
            row = right.inset(1, 1).row(number * apart + (apart == 1))
            look = self.list_row(canvas, Spot(row, item.press or bool, item.key, item.help), "side")
            canvas.line(row.inset(2), item.label, f"{look} strong")
            canvas.line(row.inset(1), item.key, "side gold" if look == "side" else look, "right")
        if focused := self.focused:
            canvas.paragraph(page.row(-2, 2), focused.help, "felt", "centre")

    def _draw_tables(self, canvas: Canvas, box: Box, tables: Sequence[Found]) -> None:
        canvas.frame(box, "side")
        canvas.line(box, " Tables nearby ", "side gold", "centre")
        inside = box.inset(1, 1)
        if not tables:
            self._draw_no_tables(canvas, inside.inset(2, 1))
            return
        most = inside.height // 2
        self._first = self._first if self._first < len(tables) and len(tables) > most else 0
        for number, table in enumerate(tables[self._first : self._first + most]):
            self._draw_table(canvas, inside.row(2 * number, 2), table)
        if len(tables) > most:
            more = Spot(box.row(-1).centred(24, 1), partial(self._turn_over, most), "more")
            canvas.line(
                more.box, f"More of the {len(tables)}…", self.list_row(canvas, more, "button"), "centre"
            )

    def _turn_over(self, tables: int) -> None:
        self._first += tables

    def _draw_table(self, canvas: Canvas, box: Box, table: Found) -> None:
        listing = table.listing
        does = "Watch, until the host gives you a seat." if listing.playing else "Take a seat at this table."
        does = "Go back to your match at this table." if listing.id == self._unfinished else does
        spot = Spot(box, partial(self._join, table, False), _name_of(table), table.trouble or does)
        look = self.list_row(canvas, spot, "side")
        dim, top, facts = "side dim" if look == "side" else look, box.row(0).inset(2), box.row(1).inset(2)
        canvas.line(top, fit_name(listing.name, top.width - width(table.where) - 1), f"{look} strong")
        canvas.line(top, table.where, dim, "right")
        if table.trouble:
            canvas.line(facts, "found but not reachable", "side tense" if look == "side" else look)
            return
        canvas.line(facts, words.listing_words(listing, True), dim)
        canvas.line(facts, _WATCH, dim, "right")
        watch = Box(facts.right - len(_WATCH), facts.y, len(_WATCH))
        self.spots.append(Spot(watch, partial(self._join, table, True)))

    def _draw_no_tables(self, canvas: Canvas, box: Box) -> None:
        waiting = self._nearby.began + HINT_SECONDS - asyncio.get_running_loop().time()
        rows = canvas.paragraph(
            box, "Looking for tables… One shows up here as soon as a friend hosts it.", "side"
        )
        if trouble := self._nearby.radio.trouble:
            canvas.paragraph(box.row(rows + 1, box.height - rows), trouble, "side tense")
        elif waiting > 0:
            self.stage.repaint_in(waiting)
        else:
            canvas.paragraph(box.row(rows + 1, box.height - rows), EMPTY_ADVICE, "side dim")


def _name_of(table: Found) -> str:
    return table.listing.id.hex()
