"""Everyone's cards, face up, in a replay."""

from ono99lan.model.seat_view import SeatView
from ono99lan.rules.cards import HAND_SIZE, AllHands
from ono99lan.text.cells import fit_name
from ono99lan.ui.screen.drawing.cards import LITTLE_WIDTH, draw_little
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas

_WIDEST_NAME = 14


def draw_all_hands(canvas: Canvas, box: Box, view: SeatView, hands: AllHands) -> None:
    seats = [seat for seat in view.board.still_in if seat < len(hands)]
    across = 1 if len(seats) <= box.height < 3 * ((len(seats) + 1) // 2) else 2
    down = max(-(-len(seats) // across), 1)
    is_framed = 3 * down <= box.height and box.width >= 80
    step, rows = (LITTLE_WIDTH + 2, 3) if is_framed else (LITTLE_WIDTH + 1, 1)
    names = min(box.width // across - HAND_SIZE * step - 2, _WIDEST_NAME)
    each = names + 2 + HAND_SIZE * step
    room = box.centred(across * each, down * rows)
    for number, seat in enumerate(seats):
        x, y = room.x + number // down * each, room.y + number % down * rows + rows // 2
        look = "felt gold" if seat == view.board.turn else "felt"
        canvas.line(Box(x, y, names), fit_name(view.table.players[seat].name, names), look, "right")
        for slot, card in enumerate(hands[seat]):
            draw_little(canvas, x + names + 1 + is_framed + slot * step, y, card, is_framed)
