"""The dialog that invites phones."""

from ono99lan.player.laptop.phones import Phones
from ono99lan.text.language import _
from ono99lan.text.shared import NOT_ENCRYPTED
from ono99lan.text.words import all_of
from ono99lan.ui.screen.drawing.invitation import code_size, draw_code, draw_directions
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.dialogs import Dialog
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
        phones, url = self._phones, self._phones.link.url
        size = code_size(canvas, Box(0, 0, room.width - _WORDS_WIDTH - 5, room.height - 2), url)
        columns, rows = (
            (size[0] + _WORDS_WIDTH + 5, max(size[1], _LEAST_ROWS) + 2) if size else (60, _LEAST_ROWS)
        )
        box = room.centred(columns, rows)
        inside = self.panel(canvas, box, _("Invite phones"))
        if size:
            draw_code(canvas, inside._replace(width=size[0]).centred(*size), url)
            inside = Box(inside.right - _WORDS_WIDTH + 1, inside.y, _WORDS_WIDTH - 1, inside.height)
        rest = draw_directions(canvas, inside.row(1, inside.height - 1), phones, bool(size), "panel")
        used = canvas.paragraph(rest, NOT_ENCRYPTED, "panel dim") + 1
        if phones.names:
            arrived = _("On phones: {names}.", names=all_of(phones.names))
            canvas.paragraph(rest.row(used, rest.height - used), arrived, "panel calm")
        self.buttons(canvas, box.row(-1), self.keys()[:1])
