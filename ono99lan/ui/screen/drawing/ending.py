"""The end of a match: the winner, the places beside their chart, and the highlights."""

import unicodedata
from random import Random

from ono99lan.model.seat_view import SeatView
from ono99lan.model.series import champions
from ono99lan.player.seat.presentation import banner
from ono99lan.player.seat.result import Result, Row
from ono99lan.text.cells import fit_name, width
from ono99lan.text.language import sentences
from ono99lan.ui.screen.drawing.big_digits import can_draw, largest
from ono99lan.ui.screen.drawing.chart import draw_hand_numbers, draw_standings_chart, draw_totals_chart
from ono99lan.ui.screen.drawing.plate import draw_emblem
from ono99lan.ui.screen.drawing.series import draw_series
from ono99lan.ui.screen.drawing.symbols import trophy
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas

CONFETTI_SECONDS = 2.5
_CONFETTI_FRAME_SECONDS = 1 / 12
_CONFETTI_LOOKS = ("gold", "chat", "pink", "calm", "tense")
_WIDEST_NAME = 18


def draw_ending(
    canvas: Canvas, room: Box, view: SeatView, result: Result, age: float = CONFETTI_SECONDS
) -> None:
    """`age` is the seconds for which it has been on show."""
    page, players, series = room.centred(150, 46).inset(1), len(result.rows), view.table.series
    # The standings of a series matter more than the highlights, and stand in place of the chart.
    result = result._replace(highlights=result.sums) if series else result
    # The headline and the panel's two edges take a row each.
    spare = page.height - 3 - len(result.highlights)
    gap = 1 if spare >= 2 * players + 9 else 0
    spare -= 3 * gap
    head = 10 if spare >= 3 * players + 12 else 3 if 3 <= spare - 2 * players < 5 else 5
    each = min(max((spare - head) // players, 1), 5)
    inner = max(each * players, min(spare - head, 12) if result.totals or series else 0)
    page = page.centred(page.width, head + inner + 3 + len(result.highlights) + 3 * gap)
    if view.board.winners:
        _draw_confetti(canvas, room._replace(height=page.y + head - room.y), age)
        _draw_winner(canvas, page.row(0, head), view)
    headline = page.row(head + gap)
    won = banner(view, "rematch", "keys").text
    # With no room between them, a bar would run into the large letters.
    look = "turn" if gap else "felt gold"
    canvas.fill(headline, look)
    canvas.line(headline, won, look, "centre")
    panel = page.row(head + 1 + 2 * gap, inner + 2)
    if series:
        panel, beside = panel._replace(width=panel.width * 6 // 11), panel.width * 5 // 11
        draw_series(canvas, Box(panel.right, panel.y, beside, panel.height), series)
        result = result._replace(
            rows=[row._replace(points=[]) for row in result.rows], hands=range(0), totals=[]
        )
    _draw_places(canvas, panel, view, result, each)
    for number, text in enumerate(result.highlights, panel.height + gap):
        canvas.line(panel.row(number), sentences("*", text), "felt strong", "centre")


def _draw_confetti(canvas: Canvas, box: Box, age: float) -> None:
    """It falls for a moment, and then lies where it is."""
    if age < CONFETTI_SECONDS:
        canvas.expires_in(_CONFETTI_FRAME_SECONDS)
    rng, fallen = Random(99), min(age, CONFETTI_SECONDS)
    for _ in range(box.width * box.height // 12):
        x, y = rng.randrange(box.width), round(rng.random() * box.height + fallen * rng.uniform(3, 8))
        canvas.put(
            box.x + x, box.y + y % box.height, rng.choice("*●■·+"), f"felt {rng.choice(_CONFETTI_LOOKS)}"
        )


def _draw_winner(canvas: Canvas, box: Box, view: SeatView) -> None:
    winners, is_ascii = view.board.winners, canvas.ascii_for is not None
    seat = winners[0] if len(winners) == 1 else view.you if view.you in winners else None
    name = "" if seat is None or seat in view.left else view.table.players[seat].name
    if view.table.series and (best := champions(view.table.series)):
        name = best[0] if len(best) == 1 else ""
    name = unicodedata.normalize("NFKD", name.upper())
    # The large letters have no accents. The headline has the name as it is spelt.
    name = "".join(char for char in name if not unicodedata.combining(char))
    cup = trophy(box.height, is_ascii) if box.height > 3 or not is_ascii else ("",)
    letters = largest(f" {name}", box.width - len(cup[0]) - 2, box.height, is_ascii) if can_draw(name) else ()
    if not name or len(letters) < 2:
        letters = ("",)
    place = box.centred(len(cup[0]) + len(letters[0]), box.height)
    canvas.fill(place.inset(-1), "felt")
    for x, lines, look in ((place.x, cup, "felt gold"), (place.x + len(cup[0]), letters, "felt strong")):
        for y, line in enumerate(lines, place.y + (place.height - len(lines)) // 2):
            canvas.put(x, y, line, look)


def _draw_places(canvas: Canvas, panel: Box, view: SeatView, result: Result, each: int) -> None:
    canvas.frame(panel, "side")
    inside = panel.inset(2, 1)
    names = min(max(width(row.name) for row in result.rows), _WIDEST_NAME)
    notes = max(canvas.width_of(row.note) for row in result.rows)
    names = names if each > 1 else min(names, max(inside.width - 9 - notes, 4))
    words = 9 + (max(names, notes) if each > 1 else names + 2 + notes)
    chart = Box(inside.x + words, inside.y, inside.width - words, inside.height)
    for number, row in enumerate(result.rows):
        box, has_won = (
            inside.row(number * each, each),
            row.place.seat in view.board.winners and not row.place.has_left,
        )
        _draw_place(canvas, box._replace(width=words), view, row, names)
        draw_standings_chart(canvas, chart.row(number * each, each), result, row, has_won)
    if result.totals:
        draw_totals_chart(canvas, chart, result)
    if result.hands or result.totals:
        canvas.caption(Box(chart.x - 1, panel.y, chart.width + 1), result.chart_title, "side gold")
        draw_hand_numbers(canvas, chart.row(chart.height), result)


def _draw_place(canvas: Canvas, box: Box, view: SeatView, row: Row, names: int) -> None:
    seat, foot = row.place.seat, box.row(-1)
    top, look = (
        box.row(-min(box.height, 2)),
        "side gold" if seat in {*view.board.winners} - view.left else "side strong",
    )
    if view.table.players[seat].ready:
        canvas.put(top.x, top.y, "√", "side calm")
    if view.board.winners:
        canvas.put(top.x + 2, top.y, f"{row.place.number}.", look)
    draw_emblem(canvas, top.x + 5, top.y, seat)
    canvas.put(top.x + 7, top.y, fit_name(row.name, names), look)
    canvas.put(foot.x + 7 + (names + 2 if box.height == 1 else 0), foot.y, row.note, "side dim")
