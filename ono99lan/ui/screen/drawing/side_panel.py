"""The title bar, and the left of the table: the total, its gauge, the direction and the log."""

from collections.abc import Reversible

from ono99lan.model.events import Table
from ono99lan.model.seat_view import SeatView
from ono99lan.rules.board import Board
from ono99lan.rules.cards import LIMIT
from ono99lan.text import words
from ono99lan.ui.screen.drawing.big_digits import largest
from ono99lan.ui.screen.event_log import Told
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.cells import fit_name, width, wrap

_VERDICTS = {"verified": "√ verified", "unchecked": "unchecked", "mismatch": "MISMATCH!"}


def draw_title(canvas: Canvas, row: Box, sight: SeatView, verdict: str, corner: str) -> None:
    board = sight.table.board
    canvas.fill(row, "bar")
    x = canvas.put(row.x + 1, row.y, "O'NO 99", "bar gold") + 2
    facts = [f"Hand {board.hand_number}"] * bool(board.hand_number)
    facts += [_VERDICTS[verdict]] if verdict and board.phase != "lobby" else []
    facts += [f"{len(sight.watchers)} watching"] * bool(sight.watchers)
    after = "".join(f" · {fact}" for fact in facts)
    room = row.right - x - width(corner) - 3
    # A private table's invitation is long, and the name is the first to make room for it.
    spare = room - width(after)
    title = fit_name(sight.table.name, spare) + after if spare >= 6 else " · ".join(facts)
    canvas.line(Box(x, row.y, room), title, "bar")
    canvas.line(row.inset(1), corner, "bar", "right")


def draw_side(canvas: Canvas, box: Box, table: Table, log: Reversible[Told]) -> None:
    board, inside = table.board, box.inset(1)
    canvas.fill(box, "side")
    mood, room = _tension(board)
    rows = (
        10 if box.height >= 38 and inside.width >= 44 else 8 if box.height >= 30 and inside.width >= 33 else 5
    )
    canvas.line(inside, f"TOTAL {board.total}", "side strong", "centre")
    total = largest(str(board.total), inside.width, rows, canvas.ascii_for is not None)
    for number, line in enumerate(total, 1 + (rows - len(total)) // 2):
        canvas.line(inside.row(number), line, f"side {mood}", "centre")
    gauge = inside.row(rows + 2)
    columns = gauge.width - 3
    filled = min(max(board.total, 0) * columns // LIMIT, columns)
    x = canvas.put(gauge.x, gauge.y, "█" * filled, f"side {mood}")
    canvas.put(x, gauge.y, "░" * (columns - filled) + f" {LIMIT}", "side dim")
    canvas.line(inside.row(rows + 3), room, f"side {mood} strong", "centre")
    way = "► Clockwise ►" if board.direction == 1 else "◄ Anticlockwise ◄"
    canvas.line(inside.row(rows + 4), way, "side", "centre")
    rule = box.row(rows + 5)
    if board.owed == 2:
        canvas.fill(rule, "alarm")
        canvas.line(rule, f"{words.card_name('double', board.rules).upper()}: 2 cards", "alarm", "centre")
    else:
        canvas.fill(rule, "side dim", "─")
    draw_log(canvas, inside.row(rows + 6, inside.height - rows - 6), log)


def _tension(board: Board) -> tuple[str, str]:
    room = LIMIT - 1 - board.total
    if room < 0:
        return "danger", "O'NO!"
    if room < 10:
        return "danger", f"DANGER! Room for {room}" if room else "DANGER! No room left"
    return ("tense", f"Careful! Room for {room}") if room < 30 else ("calm", f"Room for {room} more")


def draw_log(canvas: Canvas, box: Box, log: Reversible[Told]) -> None:
    """The newest is last, and stands out."""
    lines: list[tuple[str, str]] = []
    for told in reversed(log):
        first, *rest = wrap(told.text, box.width - 1) or ("",)
        look = f"side {told.look} {'' if lines else 'strong'}"
        if lines and len(lines) + 1 + len(rest) > box.height:
            break
        lines[:0] = [(first, look), *((f" {line}", look) for line in rest)]
    for number, (line, look) in enumerate(lines[: box.height]):
        canvas.line(box.row(number), line, " ".join(look.split()))
