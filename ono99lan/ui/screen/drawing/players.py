"""The middle of the table: the players in their order of play, and the two piles between them."""

from ono99lan.model.seat_view import SeatView
from ono99lan.text.language import Text, pgettext
from ono99lan.text.shared import DRAW_PILE
from ono99lan.text.table_status import cards_left
from ono99lan.ui.screen.drawing.cards import draw_back, draw_face, draw_gap
from ono99lan.ui.screen.drawing.layout import Layout
from ono99lan.ui.screen.drawing.plate import draw_plate
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas

_ARROW_GAP = 6


def draw_players(
    canvas: Canvas, layout: Layout, view: SeatView, is_card_in_the_air: bool = False, spin: int | None = None
) -> None:
    """With a `spin`, arrows run all round the table, and have come that far."""
    board = view.board
    _draw_track(canvas, layout, board.direction, spin)
    for seat in range(len(view.table.players)):
        draw_plate(canvas, plate_of(layout, view, seat), view, seat)
    if landed := board.discards[:-1] if is_card_in_the_air else board.discards:
        draw_face(canvas, layout.discard, landed[-1], board.rules)
    else:
        draw_gap(canvas, layout.discard)
    draw_back(canvas, layout.pile)
    label_pile(canvas, layout.discard, pgettext("under a pile, in 9 cells", "discard"))
    label_pile(canvas, layout.pile, DRAW_PILE)
    if board.phase == "playing":
        canvas.line(layout.pile.row(-1), cards_left(board.draw_pile), "back", "centre")


def plate_of(layout: Layout, view: SeatView, seat: int) -> Box:
    """Your own is at the bottom. The table does not turn as a keyboard is passed round."""
    return layout.plate(seat, len(view.table.players), view.own_seats[0] if view.own_seats else 0)


def label_pile(canvas: Canvas, pile: Box, text: Text, look: str = "felt") -> None:
    row = pile.row(pile.height)
    canvas.fill(row, look)
    canvas.line(row, text, look, "centre")


def _draw_track(canvas: Canvas, layout: Layout, direction: int, spin: int | None) -> None:
    track, ring = layout.track, layout.ring
    canvas.frame(track, "felt track" if spin is None else "felt chat", double=spin is not None)
    top, right, bottom, left = "►▼◄▲" if direction == 1 else "◄▲►▼"
    across = layout.plate_width + (ring.width - 3 * layout.plate_width) // 4
    down = layout.plate_height + max((ring.height - 3 * layout.plate_height) // 4, 0)
    columns, rows = [ring.x + across, ring.right - across - 1], [ring.y + down, ring.bottom - down - 1]
    if spin is not None:
        columns = [*range(track.x + 1 + spin * direction % _ARROW_GAP, track.right - 1, _ARROW_GAP)]
        rows = [*range(track.y + 1 + spin * direction // 2 % 3, track.bottom - 1, 3)]
    for x in columns:
        canvas.put(x, track.y, top, "felt gold")
        canvas.put(track.x + track.right - 1 - x, track.bottom - 1, bottom, "felt gold")
    for y in rows:
        canvas.put(track.right - 1, y, right, "felt gold")
        canvas.put(track.x, track.y + track.bottom - 1 - y, left, "felt gold")
