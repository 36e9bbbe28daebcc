"""The two forms that come before a table: a game against the computer, and a table for friends."""

from ono99lan.model import limits
from ono99lan.model.choices import Choices, rules_of
from ono99lan.player import options
from ono99lan.player.menu import Menu
from ono99lan.player.preferences import table_name
from ono99lan.text import screen as say
from ono99lan.text.words import match_size
from ono99lan.ui.screen.pages.options_form import draw_form
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas, Press, Spot
from ono99lan.ui.screen.toolkit.dialogs import Dialog
from ono99lan.ui.screen.toolkit.page import Item, Screen
from ono99lan.ui.screen.toolkit.text_dialog import TextDialog

_SOLO = (options.BOTS, options.LEVEL, *options.RULES, *options.RUNNING)


class _Setup(Dialog):
    label = say.START

    def __init__(self, screen: Screen, menu: Menu, start: Press) -> None:
        super().__init__(screen)
        self._menu = menu
        self._start = Item(self.label(), self.closing(start), "S")
        self._back = Item(say.BACK(), self.close, "Esc")
        self.focus = self._start.key

    def keys(self) -> list[Item]:
        moving = [
            Item(say.MOVE(), None, "↑↓"),
            Item(say.CHANGE(), None, "←→"),
            Item(say.CHOOSE(), None, "Enter"),
        ]
        return [*moving, self._start, self._back]

    def _draw_foot(self, canvas: Canvas, inside: Box, help_: str) -> None:
        self.buttons(canvas, inside.row(-1), [self._start._replace(help=help_), self._back])
        canvas.paragraph(inside.row(-4, 2), self.focused_help(canvas), "panel dim")


class SoloSetup(_Setup):
    def draw(self, canvas: Canvas, room: Box) -> None:
        choices = self._menu.solo_choices
        inside = self.panel(canvas, room.centred(60, 19), say.SOLO_TITLE())
        draw_form(self, canvas, inside, _SOLO, choices, self._menu.preferences.choose, "panel")
        self._draw_foot(
            canvas, inside, say.SOLO_LENGTH(**match_size(rules_of(choices), (choices.bots or 0) + 1))
        )


class HostSetup(_Setup):
    label = say.OPEN_TABLE

    def _rename(self) -> None:
        def named(name: str) -> None:
            self._menu.preferences.choose(Choices(table=name))

        old = table_name(self._menu.host_choices)
        TextDialog(
            self.screen, say.TABLE_NAME(), say.ASK_TABLE_NAME(), limits.TABLE_NAME_CHARS, named, old
        ).open()

    def draw(self, canvas: Canvas, room: Box) -> None:
        choices = self._menu.host_choices
        inside = self.panel(canvas, room.centred(60, 9), say.HOST_TITLE())
        row = inside.row(0)
        look = self.list_row(canvas, Spot(row, self._rename, "table", say.NAME_HELP()), "panel")
        canvas.line(row.inset(2), say.NAME(), look)
        canvas.line(Box(row.x + 8, row.y, row.width - 9), table_name(choices), f"{look} strong", "right")
        draw_form(
            self, canvas, inside.row(1), [options.PRIVATE], choices, self._menu.preferences.choose, "panel"
        )
        self._draw_foot(canvas, inside, say.OPEN_TABLE_HELP())
