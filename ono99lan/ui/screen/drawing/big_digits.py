"""Large figures, for the total, the cards, the game's name and the winner's."""

from functools import lru_cache

_DOTS = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "I": "# # # # #",
    "2": "### ..# ### #.. ###",
    "3": "### ..# ### ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "-": ".. .. ## .. ..",
    "A": "### #.# ### #.# #.#",
    "B": "##. #.# ##. #.# ##.",
    "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.",
    "E": "### #.. ##. #.. ###",
    "F": "### #.. ##. #.. #..",
    "G": ".### #... #.## #..# .###",
    "H": "#.# #.# ### #.# #.#",
    "J": "..# ..# ..# #.# ###",
    "K": "#.# #.# ##. #.# #.#",
    "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#...# ##..# #.#.# #..## #...#",
    "O": "#### #..# #..# #..# ####",
    "P": "### #.# ### #.. #..",
    "Q": "#### #..# #..# #.#. ##.#",
    "R": "##. #.# ##. #.# #.#",
    "S": ".## #.. .#. ..# ##.",
    "T": "### .#. .#. .#. .#.",
    "U": "#.# #.# #.# #.# ###",
    "V": "#.# #.# #.# #.# .#.",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#.# #.# .#. #.# #.#",
    "Y": "#.# #.# .#. .#. .#.",
    "Z": "#### ...# .##. #... ####",
    "'": "# # . . .",
    " ": ". . . . .",
}
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


@lru_cache(maxsize=32)
def figures(text: str, size: int) -> tuple[str, ...]:
    """Rows of text, in which a dot is `size` columns wide and `size` half rows high."""
    dotted = [".".join(_DOTS[char].split()[row] for char in text) for row in range(5)]
    return in_half_cells(dotted, size)


def in_half_cells(dots: list[str], size: int = 1) -> tuple[str, ...]:
    """Two rows of dots to a row of text, once each dot is `size` wide and high."""
    halves = ["".join(dot * size for dot in row) for row in dots for _ in range(size)]
    if len(halves) % 2:
        halves.append("." * len(halves[0]))
    return tuple(
        "".join(_HALVES[upper + lower] for upper, lower in zip(top, bottom, strict=True))
        for top, bottom in zip(halves[::2], halves[1::2], strict=True)
    )


def can_draw(text: str) -> bool:
    return all(char in _DOTS for char in text)


def largest(text: str, columns: int, rows: int, whole_cells: bool) -> tuple[str, ...]:
    """The largest figures that fit, or the bare text. ASCII has no half cells."""
    for size in (4, 2) if whole_cells else (4, 3, 2, 1):
        drawn = figures(text, size)
        if len(drawn) <= rows and len(drawn[0]) <= columns:
            return drawn
    return (text,)
