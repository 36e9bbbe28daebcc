"""The ending's charts: a row of bars for each player, or the running total of a single hand."""

from collections.abc import Sequence
from typing import TypeVar

from ono99lan.player.seat.result import ChartPoint, Result, Row
from ono99lan.text.language import _
from ono99lan.text.table_status import mood_of
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas

T = TypeVar("T")
_WIDEST_COLUMN = 7
_FEW_VALUES = 9
_SHADES = "░▒▓█"


def _columns(box: Box, values: Sequence[T], least_width: int = 1) -> list[tuple[Box, T]]:
    """If there are more values than columns, some are left out, evenly. The last is always there."""
    count = min(len(values), box.width // least_width)
    step = min(box.width // max(count, 1), _WIDEST_COLUMN)
    picked = [values[(number + 1) * len(values) // count - 1] for number in range(count)]
    return [
        (Box(box.x + at * step, box.y, max(step - 1, 1), box.height), each) for at, each in enumerate(picked)
    ]


def _least_width(result: Result) -> int:
    """Tokens always have room for their figures, for one more or less is hard to see in a bar or a shade."""
    return 2 if result.span[1] <= _FEW_VALUES else 1


def _draw_bar(canvas: Canvas, box: Box, share: float, colour: str) -> int:
    """Returns its height in half rows. The top half is left free, so that it never touches the bar above."""
    halves = round(share * (2 * box.height - 1))
    canvas.fill(box.row(box.height - halves // 2, halves // 2), f"side {colour}", "█")
    if halves % 2 or not halves:
        top = "_" if not halves else "." if canvas.ascii_for else "▄"
        canvas.fill(box.row(box.height - halves // 2 - 1), f"side {colour}", top)
    return halves


def draw_standings_chart(canvas: Canvas, box: Box, result: Result, row: Row, has_won: bool) -> None:
    low, high = result.span
    digits = max(len(str(low)), len(str(high)))
    # Figures with no gap between them would read as one long number.
    columns = _columns(box, row.points, _least_width(result))
    has_room = (digits + 1) * len(columns) <= box.width
    # A low bar has too few heights to tell two tokens from three.
    is_too_low = 2 * box.height - 1 < high - low <= _FEW_VALUES
    for column, point in columns:
        if point:
            colour = "danger" if point.lost or point.out else "gold" if has_won else "chat"
            share = (point.value - low) / (high - low)
            _draw_point(canvas, column.row(-1) if is_too_low else column, point, share, colour, has_room)


def _draw_point(
    canvas: Canvas, column: Box, point: ChartPoint, share: float, colour: str, has_room: bool
) -> None:
    foot = column.row(-1)
    if point.out and not point.value:
        canvas.line(
            foot, _("out") if canvas.width_of(_("out")) <= foot.width else "X", "side danger strong", "centre"
        )
    elif column.height == 1 and has_room:
        # One row has no height for a bar.
        canvas.line(foot, str(point.value), f"side {colour}", "centre")
    elif column.height == 1:
        canvas.fill(foot, f"side {colour}", _SHADES[round(share * (len(_SHADES) - 1))])
    else:
        is_filled = _draw_bar(canvas, column, share, colour) >= 2
        if has_room:
            look = f"{colour}bar" if is_filled else f"side {colour}"
            canvas.fill(foot, look)
            canvas.line(foot, str(point.value), look, "centre")


def draw_hand_numbers(canvas: Canvas, row: Box, result: Result) -> None:
    free = row.x
    for column, number in _columns(row, result.hands, _least_width(result)):
        label = str(number)
        x = column.x + max(column.width - len(label), 0) // 2
        if x >= free and x + len(label) <= row.right:
            free = canvas.put(x, row.y, label, "side dim") + 1


def draw_totals_chart(canvas: Canvas, box: Box, result: Result) -> None:
    low, high = result.span
    labels = max(len(str(low)), len(str(high))) + 1
    canvas.put(box.x, box.y, str(high), "side dim")
    canvas.put(box.x, box.bottom - 1, str(low), "side dim")
    for column, total in _columns(Box(box.x + labels, box.y, box.width - labels, box.height), result.totals):
        _draw_bar(canvas, column, (total - low) / (high - low), mood_of(total))


def draw_ratings_chart(canvas: Canvas, box: Box, ratings: Sequence[int]) -> None:
    low, high = min(ratings), max(*ratings, min(ratings) + 1)
    canvas.put(box.x, box.y, f"{high:4}", "side dim")
    canvas.put(box.x, box.bottom - 1, f"{low:4}", "side dim")
    for column, rating in _columns(Box(box.x + 5, box.y, box.width - 5, box.height), ratings):
        _draw_bar(canvas, column, (rating - low) / (high - low), "gold")
