"""How a hand ended: who lost and why, everyone's cards, and the standings."""

from ono99lan.model.seat_view import SeatView
from ono99lan.rules.events import HandEnded
from ono99lan.text.cells import fit_name, width, wrap
from ono99lan.text.language import _, pgettext
from ono99lan.text.narration import why_it_ended
from ono99lan.text.table_status import standing_briefly
from ono99lan.ui.screen.drawing.cards import LITTLE_WIDTH, draw_little
from ono99lan.ui.screen.drawing.plate import draw_emblem
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas

_CARDS_WIDTH = 4 * (LITTLE_WIDTH + 1)
_STANDING_WIDTH = 15


def draw_results(canvas: Canvas, room: Box, view: SeatView, result: HandEnded) -> None:
    table, board = view.table, view.board
    seats, why = len(table.players), canvas.render(why_it_ended(table, result, view.you))
    columns = min(room.width, 72)
    told = min(len(wrap(why, columns - 4)), 2)
    roomy = room.height >= seats + told + 4
    box = room.centred(columns, seats + told + 2 + 2 * roomy)
    canvas.frame(box, "side", double=True)
    canvas.caption(box, _("Hand {number}", number=board.hand_number), "side gold", "centre")
    inside = box.inset(1, 1)
    canvas.paragraph(inside.inset(1).row(0, told), why, "side strong", "centre")
    cards_x = inside.right - _STANDING_WIDTH - _CARDS_WIDTH
    if roomy:
        canvas.put(cards_x, inside.row(told + 1).y, _("cards held"), "side dim")
    for seat in range(seats):
        _draw_row(canvas, inside.row(told + 2 * roomy + seat), cards_x, view, seat)


def _draw_row(canvas: Canvas, row: Box, cards_x: int, view: SeatView, seat: int) -> None:
    board, player = view.board, view.table.players[seat]
    result = board.result if board.result and seat < len(board.result.hands) else None
    lost = result is not None and result.loser == seat
    look, mark = ("side danger", canvas.render(pgettext("lost the hand", "lost"))) if lost else ("side", "")
    name = fit_name(player.name, cards_x - row.x - 5 - width(mark) - bool(mark))
    if player.ready:
        canvas.put(row.x, row.y, "√", "side calm")
    draw_emblem(canvas, row.x + 2, row.y, seat)
    canvas.put(row.x + 4, row.y, f"{name} {mark}", f"{look} strong" if seat in view.own_seats else look)
    hand = result.hands[seat] if result else None
    for number, card in enumerate(hand or ()):
        draw_little(canvas, cards_x + number * (LITTLE_WIDTH + 1), row.y, card)
    change = ""
    if result and hand is not None and board.rules.match == "score":
        change = f"{result.points[seat]:+}"
    elif lost and board.rules.match == "tokens" and not board.standings[seat].out:
        change = f"{board.standings[seat].tokens + 1:3} →"
    stands = Box(row.right - _STANDING_WIDTH, row.y, _STANDING_WIDTH - 1)
    if board.rules.match != "single":
        out_on_points = board.rules.match == "score" and board.standings[seat].out
        text = (
            _("{points} out", points=board.standings[seat].score)
            if out_on_points
            else standing_briefly(board.rules, board.standings[seat])
        )
        canvas.line(stands, change, look)
        canvas.line(stands, text, look, "right")
