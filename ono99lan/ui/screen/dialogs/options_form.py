"""Table options as rows that the arrows or a click step through."""

from collections.abc import Callable
from functools import partial

from ono99lan.model.choices import Choices
from ono99lan.player.offers import options
from ono99lan.text.language import _
from ono99lan.ui.screen.option_draft import OptionDraft
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas, Spot
from ono99lan.ui.screen.toolkit.dialogs import Dialog
from ono99lan.ui.screen.toolkit.page import MOVE, Item, Page, Screen

_VALUE_WIDTH = 14


def draw_form(
    page: Page,
    canvas: Canvas,
    box: Box,
    among: tuple[options.Option, ...],
    choices: Choices,
    change: Callable[[Choices], object] | None,
    surface: str,
) -> None:
    """Draw a row for each option that suits the rules. With no `change`, they only explain themselves."""

    def step(option: options.Option, by: int) -> None:
        if change:
            change(options.stepped(option, choices, by))

    for number, option in enumerate(options.suited(among, choices)):
        row, adjust = box.row(number), partial(step, option)
        spot = Spot(row, partial(adjust, 1), option.key, option.help, adjust if change else None)
        look = page.list_row(canvas, spot, surface)
        value = Box(row.right - _VALUE_WIDTH - 1, row.y, _VALUE_WIDTH)
        canvas.line(row.inset(2), option.label, look)
        canvas.line(value, option.in_words(options.value_of(option, choices)), f"{look} strong", "centre")
        if change:
            canvas.line(value, "◄", look)
            canvas.line(value, "►", look, "right")
            canvas.add_spot(Spot(Box(value.x - 1, row.y, 4), partial(adjust, -1), label=option.label))


class OptionsDialog(Dialog):
    """The options that can be changed now, where the page has no form for them."""

    def __init__(self, screen: Screen, draft: OptionDraft, among: tuple[options.Option, ...]) -> None:
        super().__init__(screen)
        self._draft = draft
        self._options = among
        self.focus = self._options[0].key

    def keys(self) -> list[Item]:
        return [
            Item(MOVE, None, "↑↓"),
            Item(_("Change"), None, "←→"),
            Item(_("Done"), self.close, "Esc"),
        ]

    def draw(self, canvas: Canvas, room: Box) -> None:
        draft = self._draft
        inside = self.panel(canvas, room.centred(52, len(self._options) + 7), _("Table options"))
        draw_form(self, canvas, inside, self._options, draft.choices, draft.change, "panel")
        self.buttons(canvas, inside.row(-1), [Item(_("Done"), self.close)])
        canvas.paragraph(inside.row(-4, 3), self.focused_help(canvas), "panel dim")
