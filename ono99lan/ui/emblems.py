"""Each seat's emblem and colour, which are the same on a terminal and on a phone."""

from typing import NamedTuple


class Emblem(NamedTuple):
    """The page draws the `shape`, and a terminal shows the `sign`, which Windows' consoles have too."""

    shape: str
    sign: str
    colour: str


# The colours are among a terminal's 256, and black can be read on each.
EMBLEMS = (
    Emblem("heart", "♥", "#ff8787"),
    Emblem("spade", "♠", "#87d7ff"),
    Emblem("sun", "☼", "#ffff87"),
    Emblem("club", "♣", "#87ff87"),
    Emblem("diamond", "♦", "#ffaf5f"),
    Emblem("note", "♪", "#d7afff"),
    Emblem("house", "⌂", "#5fd7d7"),
    Emblem("square", "■", "#eeeeee"),
)
