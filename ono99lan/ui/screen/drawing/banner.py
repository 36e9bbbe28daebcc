"""The words over and under your hand: the seat's next step, as the screen puts it."""

from ono99lan.model.seat_view import SeatView
from ono99lan.player.offers.next_step import NextStep
from ono99lan.player.seat.banner import banner
from ono99lan.text import screen_table as say
from ono99lan.text import table_status, words
from ono99lan.ui.cells import fit_name, wrap
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas

_NAME_WIDTH = 18


def _fit(name: str) -> str:
    return fit_name(name, _NAME_WIDTH)


def last_card_banner(view: SeatView) -> str:
    """While the card that ended a hand is still on show."""
    loser = view.board.result.loser if view.board.result else None
    if loser is None:
        return say.HAND_OVER()
    return say.YOU_LOSE() if loser == view.you else say.THEY_LOSE(name=_fit(words.name_of(view.table, loser)))


def banner_row(view: SeatView, step: NextStep, has_mouse: bool) -> tuple[str, str]:
    """Its text and its look."""
    text, tone = banner(view, step, _fit)
    if step == "deal":
        text = say.CLICK_TO_DEAL() if has_mouse else say.PRESS_TO_DEAL()
    elif step == "ready":
        text = say.CLICK_WHEN_READY() if has_mouse else say.PRESS_WHEN_READY()
    if view.waiting and step != "draw":
        text = f"{text} {say.CLOCK(seconds=view.seconds_left)}"
    if tone == "turn":
        return f"►►  {text}  ◄◄", "turn"
    return text, "turn" if step in ("pass", "deal", "ready", "rematch") else "felt"


def advice(view: SeatView, has_mouse: bool) -> str:
    if has_mouse:
        return table_status.advice(view, say.CLICK_TO_DRAW(), say.DRAG_TO_PLAY())
    return table_status.advice(view, say.PRESS_TO_DRAW(), say.PRESS_TO_PLAY())


def draw_banner(canvas: Canvas, row: Box, text: str, look: str) -> None:
    """A long one takes the free row below it too."""
    box = row._replace(height=min(max(len(wrap(text, row.width)), 1), 2))
    canvas.fill(box, look)
    if box.height == 1:
        canvas.line(box, text, look, "centre")
    else:
        canvas.paragraph(box, text, look, "centre")


def draw_news(canvas: Canvas, rows: Box, beside: Box, text: str, look: str = "") -> None:
    """In the `rows` under the hand. What is too long for them goes `beside` the table, and covers no card."""
    if len(wrap(text, rows.width)) <= rows.height:
        canvas.paragraph(rows, text, f"felt {look}".strip(), "centre")
        return
    canvas.fill(beside, "side")
    canvas.paragraph(beside, text, f"side {look or 'strong'}")


def draw_footnote(canvas: Canvas, box: Box, text: str, look: str) -> None:
    """One that is too long for its box grows upwards."""
    rows = max(len(wrap(text, box.width)), box.height)
    canvas.fill(box := box.row(-rows, rows), look)
    canvas.paragraph(box, text, look, "centre")
