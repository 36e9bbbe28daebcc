"""The standings of a series."""

import re

from ono99lan.model.series import standings
from ono99lan.model.table import Series
from ono99lan.text.cells import fit_name
from ono99lan.text.series import series_points, series_title
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas

_WIDEST_COLUMN = 36
_NARROWEST_COLUMN = 17


def draw_series(canvas: Canvas, frame: Box, series: Series) -> None:
    """Draw as many as fit in the frame, in as few columns as that takes."""
    inside, places = canvas.titled_frame(frame, series_title(series)), standings(series)
    columns = max(min(-(-len(places) // max(inside.height, 1)), inside.width // _NARROWEST_COLUMN), 1)
    across = min(inside.width // columns, _WIDEST_COLUMN)
    left = inside.x + (inside.width - columns * across) // 2
    for at, place in enumerate(places[: columns * inside.height]):
        row = Box(left + at // inside.height * across, inside.y + at % inside.height, across - 1)
        look, points = (
            "side gold" if place.number == 1 else "side",
            canvas.render(series_points(series, place)),
        )
        # In a narrow column the average stands alone, without what it was worked out from.
        points = points if row.width > _NARROWEST_COLUMN + len(points) else re.split(" ?[(（]", points)[0]
        x = canvas.put(row.x, row.y, f"{place.number:2}. ", look)
        canvas.put(x, row.y, fit_name(place.score.name, row.right - x - canvas.width_of(points) - 1), look)
        canvas.line(row, points, look, "right")
