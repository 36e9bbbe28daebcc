"""The dialog in which a player gives the new total, by keys or on a number pad."""

from collections.abc import Callable, Hashable
from functools import partial

from ono99lan.player.offers.spec import Question
from ono99lan.text.language import _
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas, Spot
from ono99lan.ui.screen.toolkit.dialogs import Dialog
from ono99lan.ui.screen.toolkit.page import Item, Screen

_PAD = ("123", "456", "789", "-0←")
_MOST_DIGITS = 3
_KEY_WIDTH = 7


class TotalDialog(Dialog):
    """It closes by itself once `matters` says that it does not, as when the clock has played a card."""

    takes_text = True

    def __init__(
        self, screen: Screen, question: Question, done: Callable[[int], None], matters: Callable[[], bool]
    ) -> None:
        super().__init__(screen)
        self._question, self._done, self._matters = question, done, matters
        self._digits, self._sign = "", ""

    def keys(self) -> list[Item]:
        return [Item(_("OK"), self._finish, "Enter"), Item(self._question.decline, self.close, "Esc")]

    def key_target(self, key: str) -> Hashable:
        """Whoever has typed in it has seen it. Until then, a digit may be the key that chose the card."""
        return None if self._digits else self

    def _finish(self) -> None:
        if self._digits:
            self.close()
            self._done(int(self._sign + self._digits))

    def on_key(self, key: str) -> None:
        if key in ("-", "－"):
            self._sign = "" if self._sign else "-"
        elif key.isdecimal():
            self._digits = f"{self._digits}{int(key)}"[:_MOST_DIGITS]
        elif key in ("backspace", "←"):
            self._digits, self._sign = self._digits[:-1], self._sign if self._digits else ""
        elif key in ("enter", "esc"):
            super().on_key(key)

    def on_paste(self, text: str) -> None:
        for char in text[: _MOST_DIGITS + 1]:
            self.on_key(char)

    def on_click_elsewhere(self, x: int, y: int) -> None:
        """A third click on the card is no answer."""

    def update(self, room: Box) -> None:
        if not self._matters():
            self.close()

    def draw(self, canvas: Canvas, room: Box) -> None:
        pad = _PAD if self.screen.has_mouse else ()
        inside = self.panel(canvas, room.centred(46, 10 + len(pad)), self._question.title)
        canvas.paragraph(inside.row(0, 3), self._question.text, "panel strong", "centre")
        field = inside.row(4).centred(3 * _KEY_WIDTH, 1)
        canvas.fill(field, "card")
        x = canvas.put(field.x + _KEY_WIDTH, field.y, f"= {self._sign}{self._digits}", "card")
        canvas.put_cursor(x, field.y)
        for y, keys in enumerate(pad, field.y + 2):
            for column, key in enumerate(keys):
                box = Box(field.x + column * _KEY_WIDTH, y, _KEY_WIDTH)
                canvas.line(box, f"[ {key} ]", "panel strong", "centre")
                canvas.add_spot(Spot(box, partial(self.on_key, key)))
        self.buttons(canvas, inside.row(-1), self.keys(), can_have_focus=False)
