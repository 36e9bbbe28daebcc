"""The two forms that come before a table: a game against the computer, and a table for friends."""

from functools import partial

from ono99lan.model import limits
from ono99lan.model.choices import Choices, rules_of
from ono99lan.player.menu import Menu
from ono99lan.player.offers import options
from ono99lan.player.seat.preferences import player_name, table_name
from ono99lan.text import screen as say
from ono99lan.text.actions import ADD_COMPANION_HELP
from ono99lan.text.words import all_of, match_size, table_meant, table_title
from ono99lan.ui.screen.dialogs.options_form import draw_form
from ono99lan.ui.screen.dialogs.people import ask_for_companion
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas, Press, Spot
from ono99lan.ui.screen.toolkit.dialogs import ChoiceDialog, Dialog
from ono99lan.ui.screen.toolkit.page import Item, Screen
from ono99lan.ui.screen.toolkit.text_dialog import TextDialog

_SOLO = (options.LEVEL, *options.RULES, *options.RUNNING)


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

    def _draw_row(self, canvas: Canvas, spot: Spot, label: str, value: str) -> None:
        row, look = spot.box, self.list_row(canvas, spot, "panel")
        x = canvas.put(row.x + 2, row.y, label, look) + 2
        canvas.line(Box(x, row.y, row.right - x - 1), value, f"{look} strong", "right")

    def _draw_foot(self, canvas: Canvas, inside: Box, help_: str) -> None:
        self.buttons(canvas, inside.row(-1), [self._start._replace(help=help_), self._back])
        canvas.paragraph(inside.row(-4, 3), self.focused_help(canvas), "panel dim")


class SoloSetup(_Setup):
    def _choose_companions(self) -> None:
        menu = self._menu
        add = partial(ask_for_companion, self.screen, menu.add_solo_companion)
        if not menu.solo_companions:
            add()
            return
        out = [
            Item(say.TAKE_OUT(name=each), partial(menu.solo_companions.remove, each))
            for each in menu.solo_companions
        ]
        items = [Item(say.ADD_SOMEBODY(), add), *out, Item(say.BACK(), None)]
        ChoiceDialog(self.screen, say.AT_THIS_KEYBOARD(), "", items).open()

    def draw(self, canvas: Canvas, room: Box) -> None:
        choices, companions = self._menu.solo_choices, self._menu.solo_companions
        inside = self.panel(canvas, room.centred(60, 20), say.SOLO_TITLE())
        people = all_of([player_name(choices), *companions]) if companions else say.ONLY_YOU()
        spot = Spot(inside.row(0), self._choose_companions, "people", ADD_COMPANION_HELP())
        self._draw_row(canvas, spot, say.AT_THIS_KEYBOARD(), people)
        among = (options.bots_beside(len(companions), choices), *_SOLO)
        draw_form(self, canvas, inside.row(1), among, choices, self._menu.preferences.choose, "panel")
        players = 1 + len(companions) + (choices.bots or 0)
        self._draw_foot(canvas, inside, say.SOLO_LENGTH(**match_size(rules_of(choices), players)))


class HostSetup(_Setup):
    label = say.OPEN_TABLE

    def _rename(self) -> None:
        def named(name: str) -> None:
            self._menu.preferences.choose(Choices(table=table_meant(name)))

        old = table_title(table_name(self._menu.host_choices))
        TextDialog(
            self.screen, say.TABLE_NAME(), say.ASK_TABLE_NAME(), limits.TABLE_NAME_CHARS, named, old
        ).open()

    def draw(self, canvas: Canvas, room: Box) -> None:
        choices = self._menu.host_choices
        inside = self.panel(canvas, room.centred(60, 9), say.HOST_TITLE())
        spot = Spot(inside.row(0), self._rename, "table", say.NAME_HELP())
        self._draw_row(canvas, spot, say.NAME(), table_title(table_name(choices)))
        draw_form(
            self, canvas, inside.row(1), [options.PRIVATE], choices, self._menu.preferences.choose, "panel"
        )
        self._draw_foot(canvas, inside, say.OPEN_TABLE_HELP())
