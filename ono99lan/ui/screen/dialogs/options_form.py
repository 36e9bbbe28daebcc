"""Table options as rows that the arrows or a click step through."""

from collections.abc import Callable, Sequence
from functools import partial

from ono99lan.model.choices import Choices
from ono99lan.player.offers import options
from ono99lan.text.options import value_words
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas, Spot
from ono99lan.ui.screen.toolkit.page import Page

_VALUE_WIDTH = 14


def draw_form(
    page: Page,
    canvas: Canvas,
    box: Box,
    among: Sequence[options.Option],
    choices: Choices,
    change: Callable[[Choices], object] | None,
    surface: str,
) -> None:
    """With no `change`, the rows only explain themselves."""

    def step(option: options.Option, by: int) -> None:
        if change:
            change(options.stepped(option, choices, by))

    for number, option in enumerate(each for each in among if options.applies(each, choices)):
        row, adjust = box.row(number), partial(step, option)
        spot = Spot(row, partial(adjust, 1), option.key, option.help, adjust if change else None)
        look = page.list_row(canvas, spot, surface)
        value = Box(row.right - _VALUE_WIDTH - 1, row.y, _VALUE_WIDTH)
        canvas.line(row.inset(2), option.label, look)
        canvas.line(
            value, value_words(option.key, options.value_of(option, choices)), f"{look} strong", "centre"
        )
        if change:
            canvas.line(value, "◄", look)
            canvas.line(value, "►", look, "right")
            canvas.add_spot(Spot(Box(value.x - 1, row.y, 4), partial(adjust, -1), label=option.label))
