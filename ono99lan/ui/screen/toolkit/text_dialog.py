"""A dialog with a line to type, and letters to click for those who play by mouse alone."""

from collections.abc import Callable, Hashable
from functools import partial

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from ono99lan.clean_text import clean
from ono99lan.text.cells import fit, tail, wrap
from ono99lan.text.language import Text, _
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas, Press, Spot
from ono99lan.ui.screen.toolkit.dialogs import Dialog
from ono99lan.ui.screen.toolkit.page import Item, Screen

_LETTERS = ("abcdefghijklmnopqrstuvwxyz", "1234567890.:-'!?")


def _word_before(buffer: Buffer) -> int:
    return -(buffer.document.find_previous_word_beginning(WORD=True) or -buffer.cursor_position)


def _word_after(buffer: Buffer) -> int:
    return buffer.document.find_next_word_ending(include_current_position=True, WORD=True) or len(buffer.text)


_EDITS: dict[str, Callable[[Buffer], object]] = {
    "backspace": Buffer.delete_before_cursor,
    "delete": Buffer.delete,
    "word-backspace": lambda buffer: buffer.delete_before_cursor(_word_before(buffer)),
    "word-delete": lambda buffer: buffer.delete(_word_after(buffer)),
    "start-backspace": lambda buffer: buffer.delete_before_cursor(buffer.cursor_position),
    "end-delete": lambda buffer: buffer.delete(len(buffer.text)),
}
_MOVES: dict[str, Callable[[Buffer], object]] = {
    "left": Buffer.cursor_left,
    "right": Buffer.cursor_right,
    "word-left": lambda buffer: buffer.cursor_left(_word_before(buffer)),
    "word-right": lambda buffer: buffer.cursor_right(_word_after(buffer)),
    "home": lambda buffer: buffer.cursor_left(buffer.cursor_position),
    "end": lambda buffer: buffer.cursor_right(len(buffer.text)),
}


class TextDialog(Dialog):
    """`most` is the longest answer. An `offer` gives way to the first key typed, as selected text does."""

    takes_text = True

    def __init__(
        self,
        screen: Screen,
        title: Text,
        ask: Text,
        most: int,
        done: Callable[[str], object],
        offer: str = "",
        has_letters: bool = True,
    ) -> None:
        super().__init__(screen)
        self._title, self._ask, self._most, self._done = title, ask, most, done
        self._buffer = Buffer(document=Document(offer), multiline=False)
        self._selected = bool(offer)
        self._capitals = self._was_empty = False
        self._has_letters = has_letters and screen.has_mouse

    def keys(self) -> list[Item]:
        return [Item(_("Done"), self.finish, "Enter"), Item(_("Back"), self.close, "Esc")]

    @property
    def text(self) -> str:
        return self._buffer.text

    def key_target(self, key: str) -> Hashable:
        """Whoever has typed in it has seen it."""
        return None if key == "enter" and self.text and not self._selected else super().key_target(key)

    def finish(self) -> None:
        text = clean(self._buffer.text, self._most)
        # An empty chat line is only a way out.
        self._was_empty = not text
        if text or not self._ask:
            self.close()
        if text:
            self._done(text)

    def on_key(self, key: str) -> None:
        if key == "space":
            # No answer begins with one, so it adds to the offer.
            self._selected = False
            self.on_paste(" ")
        elif len(key) == 1:
            self.on_paste(key)
        elif key in _EDITS:
            (Buffer.reset if self._selected else _EDITS[key])(self._buffer)
        elif key in _MOVES:
            _MOVES[key](self._buffer)
        elif key in ("enter", "esc"):
            super().on_key(key)
        self._selected = False

    def on_paste(self, text: str) -> None:
        if self._selected:
            self._buffer.reset()
        # The marks at the ends keep a space, which cleaning would trim.
        cleaned = clean(f"|{text}|", len(text) + 2)[1:-1]
        self._buffer.insert_text(cleaned[: max(self._most - len(self._buffer.text), 0)])
        self._selected = self._capitals = False

    def on_click_elsewhere(self, x: int, y: int) -> None:
        """A stray click does not throw typing away."""

    def draw(self, canvas: Canvas, room: Box) -> None:
        asked = len(wrap(canvas.render(self._ask), 52))
        inside = self.panel(canvas, room.centred(56, asked + (9 if self._has_letters else 6)), self._title)
        canvas.paragraph(inside, self._ask, "panel")
        self.draw_field(canvas, inside.row(asked + 1))
        if self._was_empty and not self.text:
            canvas.line(inside.row(asked + 2), _("Type something first, or go back."), "panel tense")
        if self._has_letters:
            self.draw_letters(canvas, inside.row(asked + 3))
        self.buttons(
            canvas,
            inside.row(-1),
            [Item(_("OK"), self.finish, "Enter"), Item(_("Back"), self.close, "Esc")],
        )

    def draw_field(self, canvas: Canvas, row: Box) -> None:
        document, look = self._buffer.document, "focus" if self._selected else "card"
        canvas.fill(row, "card")
        x = canvas.put(row.x, row.y, "> ", "card")
        x = canvas.put(x, row.y, tail(document.text_before_cursor, row.width - 3), look)
        canvas.put_cursor(x, row.y)
        canvas.put(x, row.y, fit(document.text_after_cursor, row.right - x), look)

    def draw_letters(self, canvas: Canvas, row: Box) -> None:
        for y, letters in enumerate(_LETTERS, row.y):
            shown = letters.upper() if self._capitals else letters
            keys: list[tuple[Text, Press]] = [(letter, partial(self.on_key, letter)) for letter in shown]
            if y > row.y:
                keys += [("Aa", self._shift), (_("space"), partial(self.on_key, "space"))]
                keys += [(_("rub out"), partial(self.on_key, "backspace"))]
            x = row.x
            for label, press in keys:
                canvas.add_spot(Spot(Box(x, y, canvas.width_of(label) + 1), press))
                x = canvas.put(x, y, label, "button") + 1

    def _shift(self) -> None:
        self._capitals = not self._capitals
