"""The two forms that come before a table: a game against the computer, and a table for friends."""

from collections.abc import Callable

from ono99lan.model import limits
from ono99lan.peer.choices import SOLO_BOTS, rules_of, table_name
from ono99lan.player import options
from ono99lan.player.preferences import Preferences
from ono99lan.store.settings import Choices
from ono99lan.text import words
from ono99lan.ui.screen.pages.options_form import draw_form
from ono99lan.ui.screen.toolkit.app import Stage
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.dialogs import Dialog, TextDialog
from ono99lan.ui.screen.toolkit.page import Item, Spot

_SOLO = (options.BOTS, *options.RUNNING[:1], *options.RULES, *options.RUNNING[1:])


class _Setup(Dialog):
    label = "Start"

    def __init__(self, stage: Stage, preferences: Preferences, start: Callable[[Choices], None]) -> None:
        super().__init__(stage)
        self._preferences = preferences
        self._start = start
        self.focus = self.label

    @property
    def choices(self) -> Choices:
        raise NotImplementedError

    def _go(self) -> None:
        self.close()
        self._start(self.choices)

    def keys(self) -> list[Item]:
        moving = [Item("Move", None, "↑↓"), Item("Change", None, "←→"), Item("Choose", None, "Enter")]
        return [*moving, Item(self.label, self._go, "S"), Item("Back", self.close, "Esc")]

    def _draw_foot(self, canvas: Canvas, inside: Box, help_: str) -> None:
        self.buttons(
            canvas, inside.row(-1), [Item(self.label, self._go, help=help_), Item("Back", self.close)]
        )
        canvas.paragraph(inside.row(-4, 2), self.focused.help if self.focused else "", "panel dim")


class SoloSetup(_Setup):
    @property
    def choices(self) -> Choices:
        choices = self._preferences.choices
        return Choices(bots=choices.bots or SOLO_BOTS).over(choices)

    def draw(self, canvas: Canvas, room: Box) -> None:
        choices = self.choices
        inside = self.panel(canvas, room.centred(60, 19), "New Game against the computer")
        draw_form(self, canvas, inside, _SOLO, choices, self._preferences.choose, "panel")
        length = words.length_words(rules_of(choices), (choices.bots or 0) + 1)
        self._draw_foot(canvas, inside, f"This match takes {length}.")


class HostSetup(_Setup):
    label = "Open the table"

    @property
    def choices(self) -> Choices:
        """The bots of a solo game would take friends' seats."""
        return Choices(bots=0).over(self._preferences.choices)

    def _rename(self) -> None:
        def named(name: str) -> None:
            self._preferences.choose(Choices(table=name))

        ask = "What should friends see in their list?"
        self.stage.open(
            TextDialog(
                self.stage, "Table name", ask, limits.TABLE_NAME_CHARS, named, table_name(self.choices)
            )
        )

    def draw(self, canvas: Canvas, room: Box) -> None:
        inside = self.panel(canvas, room.centred(60, 9), "Host a table")
        row = inside.row(0)
        look = self.list_row(canvas, Spot(row, self._rename, "table", "The name that friends see."), "panel")
        canvas.line(row.inset(2), "Name", look)
        canvas.line(
            row.inset(1)._replace(x=row.x + 8, width=row.width - 9),
            table_name(self.choices),
            f"{look} strong",
            "right",
        )
        draw_form(
            self, canvas, inside.row(1), [options.PRIVATE], self.choices, self._preferences.choose, "panel"
        )
        self._draw_foot(canvas, inside, "You choose the rules and add bots next, while friends arrive.")
