"""How cards look."""

from ono99lan.rules.editions import Rules
from ono99lan.text.cells import padded, width
from ono99lan.text.language import Text, pgettext
from ono99lan.text.words import SHORT_NAMES, card_name
from ono99lan.ui.screen.drawing.big_digits import largest
from ono99lan.ui.screen.drawing.symbols import symbol
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas

LITTLE_WIDTH = 4
_LOOKS = {"-10": "minus", "hold": "hold", "reverse": "turnround", "double": "double", "ono": "ono"}
_LITTLE_NAMES = {
    "hold": pgettext("card, in 4 cells", "Hold"),
    "reverse": pgettext("card, in 4 cells", "Rev"),
    "double": pgettext("card, in 4 cells", "x2"),
    "ono": pgettext("card, in 4 cells", "O'NO"),
}


def _look(card: str) -> str:
    return _LOOKS.get(card, "card strong")


def draw_face(
    canvas: Canvas,
    box: Box,
    card: str,
    rules: Rules,
    chosen: bool = False,
    barred: bool = False,
    key: str = "",
) -> None:
    look, inside = "barred" if barred else _look(card), box.inset(1, 1)
    canvas.frame(box, look, double=chosen)
    canvas.line(box.row(-1), key, look, "centre")
    room = inside.width, inside.height, canvas.ascii_for is not None
    if card in _LOOKS:
        picture, name = symbol(card, *room), canvas.render(card_name(card, rules))
        name = name if width(name) <= inside.width else canvas.render(SHORT_NAMES[card])
        canvas.line(box.inset(1), f" {name} " if width(name) + 2 <= inside.width else name, look, "centre")
    else:
        # A thin 1 lets the 10 be as tall as the other numbers.
        picture = max(largest(card, *room), largest(card.replace("10", "I0"), *room), key=len)
        canvas.put(inside.x, box.y, card, look)
    for y, line in enumerate(picture, inside.y + (inside.height - len(picture) + 1) // 2):
        canvas.line(Box(inside.x, y, inside.width), line, look, "centre")


def draw_back(canvas: Canvas, box: Box) -> None:
    canvas.frame(box, "back")
    canvas.fill(box.inset(1, 1), "back", "▒")
    canvas.line(box.centred(box.width, 1), "O'NO 99", "back strong", "centre")


def draw_gap(canvas: Canvas, box: Box, label: Text = "") -> None:
    canvas.frame(box, "felt track")
    canvas.line(box.centred(box.width - 2, 1), label, "felt", "centre")


def draw_little(canvas: Canvas, x: int, y: int, card: str, is_framed: bool = False) -> None:
    """A card in one row. Its frame takes one more cell all round."""
    name = canvas.render(_LITTLE_NAMES.get(card, card))
    if is_framed:
        canvas.frame(Box(x, y, LITTLE_WIDTH).inset(-1, -1), _look(card))
    canvas.put(
        x,
        y,
        padded(" " * ((LITTLE_WIDTH - width(name)) // 2) + name, LITTLE_WIDTH),
        _look(card) if is_framed else f"{_look(card)} little",
    )
