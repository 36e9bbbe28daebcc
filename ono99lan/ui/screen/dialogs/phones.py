"""Inviting phones, and giving one its seat back."""

from functools import partial

from ono99lan.model.commands import Person
from ono99lan.player.laptop.laptop_seat import LaptopSeat
from ono99lan.player.laptop.phones import Phones
from ono99lan.player.offers.commands import AnswerClaim
from ono99lan.text.language import Text, _
from ono99lan.text.shared import NO_NETWORK, NO_PHONE_YET, NOT_ENCRYPTED, SEAT_CLAIMED
from ono99lan.text.words import all_of
from ono99lan.ui.qr_code import qr_modules, qr_rows
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.dialogs import ChoiceDialog, Dialog
from ono99lan.ui.screen.toolkit.page import Item, Screen

_WORDS_WIDTH = 37
_LEAST_ROWS = 21


class InviteDialog(Dialog):
    def __init__(self, screen: Screen, phones: Phones) -> None:
        super().__init__(screen)
        self._phones = phones

    def keys(self) -> list[Item]:
        return [Item(_("Done"), self.close, "Esc"), Item("", self.close, "Enter")]

    def on_click_elsewhere(self, x: int, y: int) -> None:
        """The second click of a double one would close it."""

    def draw(self, canvas: Canvas, room: Box) -> None:
        url = self._phones.link.url
        modules = qr_modules(url)
        # ASCII has no half blocks, so there a module is two whole cells.
        across, down = (
            (2 * len(modules), len(modules)) if canvas.ascii_for else (len(modules), len(qr_rows(url)))
        )
        fits = across + _WORDS_WIDTH + 5 <= room.width and down + 2 <= room.height
        columns, rows = (across + _WORDS_WIDTH + 5, max(down, _LEAST_ROWS) + 2) if fits else (60, _LEAST_ROWS)
        box = room.centred(columns, rows)
        inside = self.panel(canvas, box, _("Invite phones"))
        if fits:
            self._draw_code(canvas, inside._replace(width=across).centred(across, down), url)
            inside = Box(inside.right - _WORDS_WIDTH + 1, inside.y, _WORDS_WIDTH - 1, inside.height)
        self._draw_words(
            canvas,
            inside,
            _("With the phone on this Wi-Fi, scan this with its camera.")
            if fits
            else _(
                "In ASCII, the code to scan needs a window of 116 by 40. The phone has to be on this Wi-Fi."
            ),
        )
        self.buttons(canvas, box.row(-1), self.keys()[:1])

    def _draw_code(self, canvas: Canvas, box: Box, url: str) -> None:
        if not canvas.ascii_for:
            for y, row in enumerate(qr_rows(url), box.y):
                canvas.put(box.x, y, row, "qr")
            return
        for y, modules in enumerate(qr_modules(url), box.y):
            for x, is_dark in enumerate(modules):
                canvas.put(box.x + 2 * x, y, "  ", "qrdark" if is_dark else "qr")

    def _draw_words(self, canvas: Canvas, box: Box, first: Text) -> None:
        phones, link = self._phones, self._phones.link
        arrived = _("On phones: {names}.", names=all_of(phones.names)) if phones.names else ""
        trouble = NO_PHONE_YET(port=link.port) if phones.is_unreached else ""
        trouble = NO_NETWORK if link.is_loopback else trouble
        paragraphs = [
            (first, "panel strong", 1),
            (_("Or, in its browser, open"), "panel", 0),
            (link.place, "panel gold", 0),
            (_("and type the invitation"), "panel", 0),
            (f"{link.invitation[:4]} {link.invitation[4:]}", "panel gold", 1),
            (NOT_ENCRYPTED, "panel dim", 1),
            (trouble or arrived, "panel tense" if trouble else "panel calm", 0),
        ]
        top = 1
        for text, look, gap in paragraphs:
            top += canvas.paragraph(box.row(top, box.height - top), text, look) + gap


class ClaimDialog(ChoiceDialog):
    """It opens unasked, perhaps over somebody's typing, so no letter answers it. Esc is a no."""

    def __init__(self, screen: Screen, seat: LaptopSeat, person: Person) -> None:
        self._deny = partial(seat.do, AnswerClaim(person, False))
        answers = [
            Item(_("No"), self._deny),
            Item(
                _("Yes, give {name} the seat back", name=person.name),
                partial(seat.do, AnswerClaim(person, True)),
            ),
        ]
        title, text = _("Is that {name}?", name=person.name), SEAT_CLAIMED(name=person.name)
        super().__init__(screen, title, text, answers, lambda: person in seat.claims())

    def on_key(self, key: str) -> None:
        if key == "esc":
            self._deny()
        if key != "space":
            super().on_key(key)

    def on_click_elsewhere(self, x: int, y: int) -> None:
        """A click that was meant for the table is no answer."""
