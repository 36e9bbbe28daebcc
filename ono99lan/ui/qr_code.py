"""A QR code, painted black on white with its border, whatever the terminal's own colours."""

from functools import lru_cache
from itertools import zip_longest

_HALVES = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


@lru_cache(maxsize=2)
def qr_modules(text: str) -> list[tuple[int, ...]]:
    """1 is dark."""
    import segno

    return [tuple(row) for row in segno.make_qr(text).matrix_iter(border=4)]


@lru_cache(maxsize=2)
def qr_rows(text: str) -> list[str]:
    """Two modules to a cell, one over the other, which makes each about square."""
    rows = qr_modules(text)
    return [
        "".join(_HALVES[pair] for pair in zip_longest(upper, lower, fillvalue=0))
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=())
    ]
