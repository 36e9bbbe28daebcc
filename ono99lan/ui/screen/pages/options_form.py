"""Table options as rows that the arrows or a click step through."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ono99lan.peer.choices import rules_of
from ono99lan.player import options
from ono99lan.player.options import Option
from ono99lan.store.settings import Choices
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.page import Page, Spot

_VALUE_WIDTH = 14


def draw_form(
    page: Page,
    canvas: Canvas,
    box: Box,
    among: Sequence[Option],
    choices: Choices,
    change: Callable[[Choices], object] | None,
    surface: str,
) -> int:
    """With no `change`, the rows only explain themselves. Returns how many there are."""
    shown = [option for option in among if options.applies(option, choices)]
    for number, option in enumerate(shown):
        row = box.row(number)
        step = partial(_step, option, choices, change)
        look = page.list_row(
            canvas, Spot(row, partial(step, 1), option.key, option.help, step if change else None), surface
        )
        value = Box(row.right - _VALUE_WIDTH - 1, row.y, _VALUE_WIDTH)
        canvas.line(row.inset(2), option.label, look)
        canvas.line(
            value, options.value_words(option, options.value_of(option, choices)), f"{look} strong", "centre"
        )
        if change:
            canvas.line(value, "◄", look)
            canvas.line(value, "►", look, "right")
            page.spots.append(Spot(Box(value.x - 1, row.y, 4), partial(step, -1)))
    return len(shown)


def _step(option: Option, choices: Choices, change: Callable[[Choices], object] | None, by: int) -> None:
    value = options.value_of(option, choices)
    steps: Sequence[Any] = range(1, rules_of(choices).box.seats) if option is options.BOTS else option.steps
    if value not in steps:
        steps = sorted([*steps, value])
    if change:
        change(Choices(**{option.key: steps[(steps.index(value) + by) % len(steps)]}))
