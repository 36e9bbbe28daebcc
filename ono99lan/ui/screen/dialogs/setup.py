"""The two forms that come before a table: a game against the computer, and a table for friends."""

from functools import partial

from ono99lan.model import limits
from ono99lan.model.choices import Choices, rules_of
from ono99lan.player.menu import Menu
from ono99lan.player.offers import options
from ono99lan.player.seat.preferences import player_name, table_name
from ono99lan.text.language import Text, _
from ono99lan.text.shared import ADD_COMPANION_HELP
from ono99lan.text.words import all_of, match_size, table_meant, table_title
from ono99lan.ui.screen.dialogs.options_form import draw_form
from ono99lan.ui.screen.dialogs.people import ask_for_companion
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas, Press, Spot
from ono99lan.ui.screen.toolkit.dialogs import ChoiceDialog, Dialog
from ono99lan.ui.screen.toolkit.page import MOVE, Item, Screen
from ono99lan.ui.screen.toolkit.text_dialog import TextDialog

_SOLO = (options.LEVEL, *options.RULES, options.SERIES, *options.RUNNING)


class _Setup(Dialog):
    label = _("Start")

    def __init__(self, screen: Screen, menu: Menu, start: Press) -> None:
        super().__init__(screen)
        self._menu = menu
        self._start = Item(self.label, self.closing(start), "S")
        self._back = Item(_("Back"), self.close, "Esc")
        self.focus = self._start.key

    def keys(self) -> list[Item]:
        moving = [
            Item(MOVE, None, "↑↓"),
            Item(_("Change"), None, "←→"),
            Item(_("Choose"), None, "Enter"),
        ]
        return [*moving, self._start, self._back]

    def _draw_row(self, canvas: Canvas, spot: Spot, label: Text, value: Text) -> None:
        row, look = spot.box, self.list_row(canvas, spot, "panel")
        x = canvas.put(row.x + 2, row.y, label, look) + 2
        canvas.line(Box(x, row.y, row.right - x - 1), value, f"{look} strong", "right")

    def _draw_foot(self, canvas: Canvas, inside: Box, help_: Text) -> None:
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
            Item(_("Take {name} out", name=each), partial(menu.remove_solo_companions, each))
            for each in menu.solo_companions
        ]
        items = [Item(_("Add somebody"), add), *out, Item(_("Back"), None)]
        ChoiceDialog(self.screen, _("At this keyboard"), "", items).open()

    def draw(self, canvas: Canvas, room: Box) -> None:
        choices, companions = self._menu.solo_choices, self._menu.solo_companions
        inside = self.panel(canvas, room.centred(60, 22), _("New Game against the computer"))
        people = all_of([player_name(choices), *companions]) if companions else _("only you")
        spot = Spot(inside.row(0), self._choose_companions, "people", ADD_COMPANION_HELP)
        self._draw_row(canvas, spot, _("At this keyboard"), people)
        among = (options.bots_beside(len(companions), choices), *_SOLO)
        draw_form(self, canvas, inside.row(1), among, choices, self._menu.preferences.choose, "panel")
        players = 1 + len(companions) + (choices.bots or 0)
        self._draw_foot(
            canvas,
            inside,
            _(
                "This match takes about {moves} moves, {minutes} min.",
                **match_size(rules_of(choices), players),
            ),
        )


class HostSetup(_Setup):
    label = _("Open the table")

    def _rename(self) -> None:
        def named(name: str) -> None:
            self._menu.preferences.choose(Choices(table=table_meant(name, self.screen.language())))

        old = self.screen.render(table_title(table_name(self._menu.host_choices)))
        TextDialog(
            self.screen,
            _("Table name"),
            _("What should friends see in their list?"),
            limits.TABLE_NAME_CHARS,
            named,
            old,
        ).open()

    def draw(self, canvas: Canvas, room: Box) -> None:
        choices = self._menu.host_choices
        inside = self.panel(canvas, room.centred(60, 9), _("Host a table"))
        spot = Spot(inside.row(0), self._rename, "table", _("The name that friends see."))
        self._draw_row(canvas, spot, _("Name"), table_title(table_name(choices)))
        draw_form(
            self, canvas, inside.row(1), (options.PRIVATE,), choices, self._menu.preferences.choose, "panel"
        )
        self._draw_foot(canvas, inside, _("You choose the rules and add bots next, while friends arrive."))
