"""The dialogs about other people: chat, the list of who is here, and what can be done about each."""

from collections.abc import Callable
from functools import partial

from ono99lan.model import limits
from ono99lan.model.commands import Person, SendChat
from ono99lan.text.language import _
from ono99lan.text.shared import PHRASES
from ono99lan.ui.screen.drawing.layout import layout
from ono99lan.ui.screen.seat_display import SeatDisplay
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.dialogs import ChoiceDialog
from ono99lan.ui.screen.toolkit.page import Item, Screen
from ono99lan.ui.screen.toolkit.text_dialog import TextDialog


class ChatDialog(TextDialog):
    """The chat. It lies over your hand, so that the table and whose turn it is stay in view."""

    def __init__(self, display: SeatDisplay) -> None:
        self._display = display
        self._send = lambda text: display.do(SendChat(text))
        super().__init__(display.screen, _("Chat"), "", limits.CHAT_CHARS, self._send)
        self.on_paste(display.swap_unsent_chat(""))

    def _put_away(self) -> None:
        """Close it and keep the text, so that whoever plays a card can go on with their sentence."""
        self._display.swap_unsent_chat(self.text)
        self.close()

    def keys(self) -> list[Item]:
        return [Item(_("Send"), self.finish, "Enter"), Item(_("Back to the table"), self._put_away, "Esc")]

    def draw(self, canvas: Canvas, room: Box) -> None:
        at, rows = layout(room), 8 if self.screen.has_mouse else 3
        box = Box(at.banner.x, at.news.bottom - rows, at.banner.width, rows)
        inside = self.panel(canvas, box, _("Chat"))
        self.draw_field(canvas, inside.row(0))
        if self.screen.has_mouse:
            phrases = [Item(each(), self.closing(partial(self._send, each.english))) for each in PHRASES]
            self.buttons(canvas, inside.row(1), phrases[:3])
            self.buttons(canvas, inside.row(2), phrases[3:])
            self.draw_letters(canvas, inside.row(4).centred(52, 1))
            ending = [Item(_("Send"), self.finish, "Enter"), Item(_("Back"), self._put_away, "Esc")]
            self.buttons(canvas, box.row(-1), ending)


def ask_for_companion(screen: Screen, add: Callable[[str], object]) -> None:
    TextDialog(
        screen, _("Share this keyboard"), _("Who else plays at this keyboard?"), limits.NAME_CHARS, add
    ).open()


def open_people(display: SeatDisplay) -> None:
    def items() -> list[Item]:
        people = display.seat.people().items()
        rows = [Item(text, partial(open_person, display, person), name=person) for person, text in people]
        return [*rows, *map(display.item, display.seat.presentation.at("people"))]

    ChoiceDialog(display.screen, _("Who is here"), "", items).open()


def open_person(display: SeatDisplay, person: Person) -> None:
    def items() -> list[Item]:
        return [*map(display.item, display.seat.offers_about(person)), Item(_("Back"), None, name="back")]

    ChoiceDialog(display.screen, person.name, "", items, lambda: person in display.seat.people()).open()
