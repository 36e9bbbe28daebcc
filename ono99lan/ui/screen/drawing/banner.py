"""The words over and under your hand: the banner, and the news or the advice."""

from ono99lan.model.seat_view import SeatView
from ono99lan.player.offers.next_step import NextStep
from ono99lan.player.seat.feed import LogLine
from ono99lan.player.seat.presentation import Banner, Presentation
from ono99lan.text.cells import wrap
from ono99lan.text.language import Text, _, joined, sentences
from ono99lan.text.words import name_of
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas

_NEWS_LOOKS = {"aside": "strong", "alarm": "alarm", "chat": "chat"}


def last_card_banner(view: SeatView) -> Text:
    """Say how the hand ended, while the card that ended it is still on show."""
    loser = view.board.result.loser if view.board.result else None
    if loser is None:
        return _("The hand is over!")
    if loser == view.you:
        return _("O'NO! You lose the hand.")
    return _("O'NO! {name} loses the hand.", name=name_of(view.table, loser))


def banner_row(view: SeatView, step: NextStep, banner: Banner) -> tuple[Text, str]:
    """Give the banner's text, with any clock, and its look."""
    text, tone = banner
    if tone == "alarm":
        return text, "alarm"
    if view.waiting and step != "draw":
        text = sentences(text, _("({seconds} s)", seconds=view.seconds_left))
    if tone == "turn":
        return pointed_at(text), "turn"
    return text, "turn" if step in ("pass", "deal", "ready", "rematch") else "felt"


def pointed_at(text: Text) -> Text:
    return joined("  ", ["►►", text, "◄◄"])


def news_look(news: LogLine) -> str:
    return _NEWS_LOOKS.get(news.tone, "gold")


def news_row(shown: Presentation) -> tuple[Text, str]:
    """Give the text that stands under the hand, and its look."""
    if shown.news:
        return shown.news.text, news_look(shown.news)
    return (shown.reminder, "gold") if shown.reminder else (shown.advice, "")


def draw_banner(canvas: Canvas, row: Box, text: Text, look: str) -> None:
    """Draw the banner. A long one takes the free row below it too."""
    box = row._replace(height=min(max(len(wrap(canvas.render(text), row.width)), 1), 2))
    canvas.fill(box, look)
    if box.height == 1:
        canvas.line(box, text, look, "centre")
    else:
        canvas.paragraph(box, text, look, "centre")


def draw_news(canvas: Canvas, rows: Box, beside: Box, text: Text, look: str = "") -> None:
    """Draw text in the `rows` under the hand. If it is too long it goes `beside` the table, over no card."""
    if len(wrap(canvas.render(text), rows.width)) <= rows.height:
        canvas.paragraph(rows, text, f"felt {look}".strip(), "centre")
        return
    canvas.fill(beside, "side")
    canvas.paragraph(beside, text, f"side {look or 'strong'}")


def draw_footnote(canvas: Canvas, box: Box, text: Text, look: str) -> None:
    """Draw text at the foot of a page. If it is too long for its box, it grows upwards."""
    rows = max(len(wrap(canvas.render(text), box.width)), box.height)
    canvas.fill(box := box.row(-rows, rows), look)
    canvas.paragraph(box, text, look, "centre")
