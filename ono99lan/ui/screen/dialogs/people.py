"""The dialogs about other people: chat, the list of who is here, and what can be done about each."""

from collections.abc import Callable
from functools import partial

from ono99lan.model import limits
from ono99lan.model.commands import Person, Readmit, SendChat
from ono99lan.text import screen as say
from ono99lan.text.actions import ADD_COMPANION
from ono99lan.ui.screen.drawing.layout import layout
from ono99lan.ui.screen.seat_display import SeatDisplay
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.dialogs import ChoiceDialog
from ono99lan.ui.screen.toolkit.page import Item, Screen
from ono99lan.ui.screen.toolkit.text_dialog import TextDialog


class ChatDialog(TextDialog):
    """It lies over your hand, so that the table and whose turn it is stay in view."""

    def __init__(self, display: SeatDisplay) -> None:
        self._display = display
        self._send = lambda text: display.do(SendChat(text))
        super().__init__(display.screen, say.CHAT(), "", limits.CHAT_CHARS, self._send)
        self.on_paste(display.take_unsent_chat())

    def _put_away(self) -> None:
        """Whoever closes it to play a card goes on with their sentence afterwards."""
        self._display.keep_unsent_chat(self.text)
        self.close()

    def keys(self) -> list[Item]:
        return [Item(say.SEND(), self.finish, "Enter"), Item(say.BACK_TO_TABLE(), self._put_away, "Esc")]

    def draw(self, canvas: Canvas, room: Box) -> None:
        at, rows = layout(room), 8 if self.screen.has_mouse else 3
        box = Box(at.banner.x, at.news.bottom - rows, at.banner.width, rows)
        inside = self.panel(canvas, box, say.CHAT())
        self.draw_field(canvas, inside.row(0))
        if self.screen.has_mouse:
            phrases = [Item(each(), self.closing(partial(self._send, each.english))) for each in say.PHRASES]
            self.buttons(canvas, inside.row(2), phrases)
            self.draw_letters(canvas, inside.row(4).centred(52, 1))
            ending = [Item(say.SEND(), self.finish, "Enter"), Item(say.BACK(), self._put_away, "Esc")]
            self.buttons(canvas, box.row(-1), ending)


def ask_for_companion(screen: Screen, add: Callable[[str], object]) -> None:
    TextDialog(screen, ADD_COMPANION(), say.ASK_COMPANION(), limits.NAME_CHARS, add).open()


def open_people(display: SeatDisplay) -> None:
    def items() -> list[Item]:
        people = display.seat.people()
        rows = [Item(text, partial(open_person, display, person), name=person) for person, text in people]
        return [*rows, *display.items(Readmit)]

    ChoiceDialog(display.screen, say.WHO_IS_HERE(), "", items).open()


def open_person(display: SeatDisplay, person: Person) -> None:
    def items() -> list[Item]:
        return [*map(display.item, display.seat.actions_about(person)), Item(say.BACK(), None, name="back")]

    def is_here() -> bool:
        return any(each.person == person for each in display.seat.people())

    ChoiceDialog(display.screen, person.name, "", items, is_here).open()
