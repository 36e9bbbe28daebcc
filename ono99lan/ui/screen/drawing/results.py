"""How a hand or a match ended: who lost and why, everyone's cards, and the standings."""

from ono99lan.model.seat_view import SeatView
from ono99lan.text import words
from ono99lan.ui.screen.drawing.cards import CHIP_WIDTH, draw_chip
from ono99lan.ui.screen.drawing.players import standing_briefly
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.cells import fit_name, wrap

_CARDS_WIDTH = 4 * (CHIP_WIDTH + 1)
_STANDING_WIDTH = 15


def draw_results(canvas: Canvas, room: Box, sight: SeatView) -> None:
    table, board = sight.table, sight.table.board
    over, seats = board.phase == "over", len(table.players)
    why = words.why_it_ended(table, board.result) if board.result else "The match was ended early."
    columns = min(room.width, 72)
    told = min(len(wrap(why, columns - 4)), 2)
    roomy = room.height >= seats + told + 4
    box = room.centred(columns, seats + told + 2 + 2 * roomy)
    canvas.frame(box, "side", double=True)
    title = "Final standings" if over else f"Hand {board.hand_number}"
    canvas.line(box, f" {title} ", "side gold", "centre")
    inside = box.inset(1, 1)
    canvas.paragraph(inside.inset(1).row(0, told), why, "side strong", "centre")
    cards_x = inside.right - _STANDING_WIDTH - _CARDS_WIDTH
    if roomy:
        heads = inside.row(told + 1)
        canvas.put(cards_x, heads.y, "cards held" * bool(board.result), "side dim")
    for number, seat in enumerate(words.ranking(table) if over else range(seats), told + 2 * roomy):
        _draw_row(canvas, inside.row(number), cards_x, sight, seat)


def _draw_row(canvas: Canvas, row: Box, cards_x: int, sight: SeatView, seat: int) -> None:
    board, player = sight.table.board, sight.table.players[seat]
    result = board.result if board.result and seat < len(board.result.hands) else None
    lost, won = result is not None and result.loser == seat, seat in board.winners
    look = "side gold" if won else "side danger" if lost else "side"
    mark = "WINS" if won else "lost" if lost and board.phase != "over" else ""
    name = fit_name(player.name, cards_x - row.x - 3 - len(mark) - bool(mark))
    canvas.put(row.x, row.y, "√" * player.ready, "side calm")
    canvas.put(row.x + 2, row.y, f"{name} {mark}", look + " strong" * (seat == sight.seat))
    hand = result.hands[seat] if result else None
    for number, card in enumerate(hand or ()):
        draw_chip(canvas, cards_x + number * (CHIP_WIDTH + 1), row.y, card)
    change = ""
    if result and hand is not None and board.rules.match == "score":
        change = f"{result.points[seat]:+}"
    elif lost and board.rules.match == "tokens" and not board.standings[seat].out:
        change = f"{board.standings[seat].tokens + 1:3} →"
    stands = Box(row.right - _STANDING_WIDTH, row.y, _STANDING_WIDTH - 1)
    if board.rules.match != "single":
        out_on_points = board.rules.match == "score" and board.standings[seat].out
        text = f"{board.standings[seat].score} out" if out_on_points else standing_briefly(sight, seat)
        canvas.line(stands, change, look)
        canvas.line(stands, text, look, "right")
