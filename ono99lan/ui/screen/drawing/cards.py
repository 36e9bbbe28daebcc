"""How cards look."""

from ono99lan.rules.editions import Rules
from ono99lan.text import screen_table as say
from ono99lan.ui.screen.drawing.big_digits import largest
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas

_INKS = {"-10": "green", "hold": "blue", "reverse": "blue", "double": "purple", "ono": "red"}
CHIP_WIDTH = 4


def _look(card: str) -> str:
    return f"card {_INKS.get(card, 'strong')}"


def draw_face(
    canvas: Canvas, box: Box, card: str, rules: Rules, chosen: bool = False, barred: bool = False
) -> None:
    look, inside = "barred" if barred else _look(card), box.inset(1, 1)
    canvas.frame(box, look, double=chosen)
    if face := (say.MODERN_FACES if rules.edition == "modern" else say.FACES).get(card):
        picture = tuple(face().split("\n"))
    else:
        room = inside.width, min(inside.height, 5), canvas.ascii_for is not None
        # A thin 1 lets the 10 be as tall as the other numbers.
        picture = max(largest(card, *room), largest(card.replace("10", "I0"), *room), key=len)
        canvas.put(inside.x, box.y, card, look)
    for y, line in enumerate(picture, inside.y + (inside.height - len(picture) + 1) // 2):
        canvas.line(Box(inside.x, y, inside.width), line, look, "centre")


def draw_back(canvas: Canvas, box: Box) -> None:
    canvas.frame(box, "back")
    canvas.fill(box.inset(1, 1), "back", "▒")
    canvas.line(box.centred(box.width, 1), "O'NO 99", "back strong", "centre")


def draw_gap(canvas: Canvas, box: Box, label: str = "") -> None:
    canvas.frame(box, "felt track")
    canvas.line(box.centred(box.width - 2, 1), label, "felt", "centre")


def draw_chip(canvas: Canvas, x: int, y: int, card: str) -> None:
    """A card in one row."""
    name = say.CHIPS[card]() if card in say.CHIPS else card
    canvas.put(x, y, name.center(CHIP_WIDTH), f"{_look(card)} chip")
