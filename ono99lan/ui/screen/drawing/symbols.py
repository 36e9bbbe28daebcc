"""Pictures at any size: the trophy, and each special card's, for a child who cannot read its name."""

from collections.abc import Callable
from functools import lru_cache

from ono99lan.ui.screen.drawing.big_digits import in_half_cells


def _arrow(along: float, across: float, head: float, shaft: float) -> bool:
    """It points to where `along` is 1, and its head is that long."""
    return abs(across) <= (shaft if along < 1 - head else (1 - along) * 1.1)


def _two_arrows(x: float, y: float) -> bool:
    return _arrow(x, y + 0.5, 0.52, 0.14) or _arrow(-x, y - 0.5, 0.52, 0.14)


def _two_cards(x: float, y: float) -> bool:
    """One lies over the other, with a gap between them."""
    return (x > -0.25 and y > -0.45) or (x < 0.25 and y < 0.45 and (x < -0.45 or y < -0.65))


# Whether a point is inked. Both x and y run from -1 to 1, and y grows downwards.
_SHAPES: dict[str, Callable[[float, float], bool]] = {
    "-10": lambda x, y: _arrow(y, x, 1, 0.35),
    "hold": lambda x, y: 0.2 < abs(y) < 0.7,
    "reverse": _two_arrows,
    "double": _two_cards,
    "ono": lambda x, y: abs(abs(x) - abs(y)) < 0.3,
}
# The smallest cards have too few dots for a shape, and in ASCII they have no half cells either.
_SMALL = {
    "-10": "..###.. ..###.. ####### .#####. ..###.. ...#...",
    "hold": "....... .#####. ....... ....... .#####. .......",
    "double": "####... ##..... ##.#### ##.#### ...#### ...####",
    "ono": "##...## .##.##. ..###.. ..###.. .##.##. ##...##",
}
_SMALL_ARROWS = ("■■■■►", "", "◄■■■■")
_SMALL_IN_ASCII = {
    "-10": (" | ", "\\|/", " V "),
    "hold": ("=====", "", "====="),
    "reverse": ("---->", "", "<----"),
    "double": ("[#]  ", " x 2 ", "  [#]"),
    "ono": ("\\ /", " X ", "/ \\"),
}
_TROPHY = """
...#########...
###############
#..#########..#
#..#########..#
.#############.
....#######....
......###......
......###......
.....#####.....
...#########...
"""
_COARSE_TROPHY = "######### #.#####.# ..#####.. ....#.... ..#####.."


@lru_cache(maxsize=32)
def symbol(card: str, columns: int, rows: int, whole_cells: bool) -> tuple[str, ...]:
    if rows <= 3:
        if whole_cells:
            return _SMALL_IN_ASCII[card]
        return _SMALL_ARROWS if card == "reverse" else in_half_cells(_SMALL[card].split())
    if rows > 5:
        columns, rows = columns - 2, rows - 2
    across = [(2 * column + 1) / columns - 1 for column in range(columns)]
    down = [(2 * half + 1) / (2 * rows) - 1 for half in range(2 * rows)]
    if whole_cells:
        down = [(2 * (half // 2) + 1) / rows - 1 for half in range(2 * rows)]
    return in_half_cells(["".join("#" if _SHAPES[card](x, y) else "." for x in across) for y in down])


def trophy(rows: int, whole_cells: bool) -> tuple[str, ...]:
    dots = (_TROPHY if rows > 3 and not whole_cells else _COARSE_TROPHY).split()
    return in_half_cells(dots, 2 * rows // len(dots))
