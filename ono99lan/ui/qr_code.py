"""A QR code for a terminal, black on white with its border, whatever the terminal's own colours."""

from functools import lru_cache
from itertools import zip_longest

# A cell's character, and whether its background is dark.
QrCell = tuple[str, bool]


@lru_cache(maxsize=2)
def qr_modules(text: str) -> list[tuple[int, ...]]:
    """List its rows, in which 1 is dark."""
    import segno

    return [tuple(row) for row in segno.make_qr(text).matrix_iter(border=4)]


@lru_cache(maxsize=4)
def qr_cells(text: str, is_large: bool) -> list[list[QrCell]]:
    """Lay it out with two cells to a module if it `is_large`, and else two modules to a cell.

    The upper module is the background, for some terminals leave a gap above each row's block characters.
    """
    rows = qr_modules(text)
    if is_large:
        return [[(" ", bool(module)) for module in row for _ in range(2)] for row in rows]
    return [
        [(" " if upper == lower else "▄", bool(upper)) for upper, lower in zip_longest(*pair, fillvalue=0)]
        for pair in zip_longest(rows[::2], rows[1::2], fillvalue=())
    ]


def qr_lines(text: str, is_large: bool) -> str:
    """Give it as lines to print, with their colours."""
    colours = {False: "\x1b[38;5;16;48;5;231m", True: "\x1b[38;5;231;48;5;16m"}
    rows = ("".join(colours[is_dark] + char for char, is_dark in row) for row in qr_cells(text, is_large))
    return "".join(f"{row}\x1b[0m\n" for row in rows)
