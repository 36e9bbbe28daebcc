"""How a phone gets to the table: the code to scan, and the same in words to type."""

from ono99lan.player.laptop.phones import Phones
from ono99lan.text.language import _
from ono99lan.text.shared import NO_PHONE_YET, SCAN_THE_CODE
from ono99lan.text.words import other_addresses
from ono99lan.ui.qr_code import qr_cells, qr_modules
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas


def code_size(canvas: Canvas, room: Box, url: str) -> tuple[int, int] | None:
    """Give the columns and rows of the largest code that fits. ASCII has no half cells for the small one."""
    for is_large in (True,) if canvas.ascii_for else (True, False):
        cells = qr_cells(url, is_large)
        if len(cells[0]) <= room.width and len(cells) <= room.height:
            return len(cells[0]), len(cells)
    return None


def draw_code(canvas: Canvas, box: Box, url: str) -> None:
    for y, row in enumerate(qr_cells(url, is_large=box.width > len(qr_modules(url))), box.y):
        for x, (char, is_dark) in enumerate(row, box.x):
            canvas.put(x, y, char, "qrdark" if is_dark else "qr")


def draw_directions(canvas: Canvas, box: Box, phones: Phones, has_code: bool, surface: str) -> Box:
    """Say how to get in, or what is in the way. Return the room that is left below."""
    link = phones.link
    no_code = _("In ASCII, the code to scan needs a window of 116 by 40. The phone has to be on this Wi-Fi.")
    trouble = phones.why_unreachable or (NO_PHONE_YET(port=link.port) if phones.is_unreached else "")
    paragraphs = [
        (SCAN_THE_CODE if has_code else no_code, "strong", 1),
        (_("Or, in its browser, open"), "", 0),
        (link.place, "gold", 0),
        (_("and type the invitation"), "", 0),
        (link.in_groups, "gold", 1),
        (other_addresses(phones.links[1:3]), "", 1),
        (trouble, "tense", 1),
    ]
    for text, look, gap in paragraphs:
        if text:
            rows = canvas.paragraph(box, text, f"{surface} {look}".strip()) + gap
            box = box.row(rows, box.height - rows)
    return box
