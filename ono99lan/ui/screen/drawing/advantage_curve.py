"""The review's chart: how far ahead or behind a player stood, choice by choice."""

from collections.abc import Sequence

from ono99lan.player.learning.review import AdvantagePoint
from ono99lan.text.language import _
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas


def draw_advantage_curve(canvas: Canvas, room: Box, curve: Sequence[AdvantagePoint]) -> None:
    """The top row marks the moments, and the bottom one numbers the hands."""
    labels = max(canvas.width_of(each) for each in (_("ahead"), _("behind"), _("hand"), _("moment"))) + 1
    plot = Box(room.x + labels, room.y + 1, room.width - labels, room.height - 2)
    high, low = max(0.01, *(each.ahead for each in curve)), max(0.01, *(-each.ahead for each in curve))
    # The line between ahead and behind goes where the bars can be tallest.
    half_rows_a_unit, above = max(
        (2 * min(rows / high, (plot.height - rows) / low), rows) for rows in range(1, plot.height)
    )
    for y, label, look in (
        (plot.y + above - 1, _("ahead"), "side calm"),
        (plot.y + above, _("behind"), "side danger"),
        (plot.bottom, _("hand"), "side dim"),
    ):
        canvas.put(room.x, y, label, look)
    for column in range(plot.width):
        # The last point of each stretch, so that the chart ends where the match did.
        ahead = curve[((column + 1) * len(curve) - 1) // plot.width].ahead
        _draw_column(canvas, plot.x + column, plot.y + above, round(ahead * half_rows_a_unit))
    _draw_marks(canvas, plot, curve)
    if any(each.moment for each in curve):
        canvas.put(room.x, room.y, _("moment"), "side dim")


def _draw_column(canvas: Canvas, x: int, first_below: int, halves: int) -> None:
    rows, has_half = divmod(abs(halves), 2)
    if halves < 0:
        canvas.fill(Box(x, first_below, 1, rows), "side danger", "█")
        if has_half:
            canvas.put(x, first_below + rows, "'" if canvas.ascii_for else "▀", "side danger")
        canvas.put(x, first_below - 1, "_", "side dim")
        return
    canvas.fill(Box(x, first_below - rows, 1, rows), "side calm", "█")
    if has_half:
        canvas.put(x, first_below - rows - 1, "." if canvas.ascii_for else "▄", "side calm")
    elif not rows:
        canvas.put(x, first_below - 1, "_", "side dim")


def _draw_marks(canvas: Canvas, plot: Box, curve: Sequence[AdvantagePoint]) -> None:
    free_for_hand = free_for_moment = plot.x
    for place, point in enumerate(curve):
        x, label = plot.x + place * plot.width // len(curve), str(point.hand)
        begins_a_hand = place == 0 or curve[place - 1].hand != point.hand
        if begins_a_hand and free_for_hand <= x <= plot.right - len(label):
            free_for_hand = canvas.put(x, plot.bottom, label, "side dim") + 1
        if point.moment:
            free_for_moment = canvas.put(max(x, free_for_moment), plot.y - 1, str(point.moment), "turn") + 1
