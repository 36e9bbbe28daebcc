"""One player's place at the table: their name, the cards they hold, their last card and their tokens."""

from ono99lan.model.seat_view import SeatView
from ono99lan.rules.board import discarded
from ono99lan.rules.cards import HAND_SIZE
from ono99lan.text import table_status
from ono99lan.text.cells import fit_name, width
from ono99lan.text.language import Text, _, sentences
from ono99lan.ui.emblems import EMBLEMS
from ono99lan.ui.screen.drawing.cards import LITTLE_WIDTH, draw_little
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas

_MOST_CHIPS = 5
_HELD_WIDTH = 8


def draw_plate(canvas: Canvas, box: Box, view: SeatView, seat: int) -> None:
    board, player = view.board, view.table.players[seat]
    is_out, on_turn = board.standings[seat].out, board.turn == seat
    look = "turn" if on_turn else "felt track" if is_out else "side"
    ink = "felt" if is_out else look
    canvas.frame(box, look, double=on_turn)
    name, inside = fit_name(player.name, box.width - 5), box.inset(1, 1)
    title = f"►{name}◄" if on_turn else f" {name} "
    x = draw_emblem(canvas, box.x + (box.width - width(title) - 1) // 2, box.y, seat)
    canvas.put(x, box.y, title, f"{ink} strong")
    if not is_out:
        _draw_cards(canvas, inside.row(0, 3 if inside.height > 3 else 1), view, seat, look)
    clock = _("{seconds}s", seconds=view.seconds_left) if view.waiting and view.waiting.seat == seat else ""
    note, foot = canvas.render(sentences(table_status.seat_note(view, seat), clock)), box.inset(1).row(-1)
    chips, words = map(canvas.render, _standing(view, seat))
    note_look = "alarm" if player.status == "away" else ink
    if inside.height > 1 or is_out:
        _draw_in_a_row(canvas, inside.row(-1), (chips, _chip_look(look)), (words, ink))
        _draw_in_a_row(canvas, foot, (note, note_look))
        return
    # A small plate has only its lower edge for both.
    stands = (chips, _chip_look(look)) if chips else (words, ink)
    is_urgent = player.status in ("away", "left") or (on_turn and (board.owed == 2 or bool(clock)))
    if player.status == "bot" and not is_urgent:
        note = canvas.render(_("bot"))
    after = f"· {note}" if note and words and not chips else note
    if width(f" {stands[0]} {after} ") <= foot.width:
        _draw_in_a_row(canvas, foot, stands, (after, note_look))
    else:
        _draw_in_a_row(canvas, foot, (note, note_look) if is_urgent else stands)


def draw_emblem(canvas: Canvas, x: int, y: int, seat: int) -> int:
    """Draw it in one cell, and return the next."""
    return canvas.put(x, y, EMBLEMS[seat].sign, EMBLEMS[seat].shape)


def _chip_look(surface: str) -> str:
    return "turn" if surface == "turn" else f"{surface} gold"


def _standing(view: SeatView, seat: int) -> tuple[str, Text]:
    """A chip for each token, and the same in words."""
    rules, standing = view.board.rules, view.board.standings[seat]
    if rules.match != "tokens" or standing.out:
        return "", table_status.standing_briefly(rules, standing)
    if standing.tokens > _MOST_CHIPS:
        return f"● x{standing.tokens}", ""
    if not standing.tokens:
        return "", _("no tokens")
    return "●" * standing.tokens, table_status.standing_briefly(rules, standing)


def _draw_in_a_row(canvas: Canvas, row: Box, *pieces: tuple[str, str]) -> None:
    """Each is a text and its look. Together they are centred, with a space at either end."""
    shown = [(text, look) for text, look in pieces if text]
    x = row.x + max(row.width - sum(width(text) + 1 for text, _ in shown) - 1, 0) // 2
    for text, look in shown:
        canvas.caption(Box(x, row.y, row.right - x), text, look)
        x += width(text) + 1


def _draw_cards(canvas: Canvas, box: Box, view: SeatView, seat: int, surface: str) -> None:
    board, is_tall = view.board, box.height > 1
    held = board.cards[seat] if board.hand_number else HAND_SIZE
    room = box.centred(_HELD_WIDTH + LITTLE_WIDTH + (5 if is_tall else 2), box.height)
    if is_tall:
        for number in range(held):
            card = Box(room.x + number, room.y, 5, 3)
            canvas.frame(card, "back")
            canvas.fill(card.inset(1, 1), "back", "▒")
    else:
        canvas.put(room.x, room.y, "▐▌" * held, f"{surface} red")
    if last := next((each.move for each in reversed(board.plays) if each.seat == seat), None):
        draw_little(canvas, room.right - LITTLE_WIDTH - 1, room.y + is_tall, discarded(last)[0], is_tall)
