"""The end of a match, on a screen of its own."""

from ono99lan.model import commands as c
from ono99lan.model.seat_view import SeatView
from ono99lan.player.offers.commands import Action
from ono99lan.text import screen as say
from ono99lan.text.actions import REMATCH
from ono99lan.text.result import LAST_HAND
from ono99lan.text.review import REVIEW, REVIEW_HELP
from ono99lan.ui.screen.drawing.banner import advice, draw_footnote
from ono99lan.ui.screen.drawing.ending import CONFETTI_SECONDS, draw_ending
from ono99lan.ui.screen.drawing.results import draw_results
from ono99lan.ui.screen.drawing.side_panel import draw_title
from ono99lan.ui.screen.event_log import now
from ono99lan.ui.screen.pages.seated import SeatedPage
from ono99lan.ui.screen.seat_display import SeatDisplay
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.dialogs import Dialog
from ono99lan.ui.screen.toolkit.page import Item, Screen


class EndingPage(SeatedPage):
    def __init__(self, display: SeatDisplay) -> None:
        super().__init__(display)
        self._shown_at = now() if display.has_motion(self.seat.view) else now() - CONFETTI_SECONDS

    def _offers(self) -> list[Item]:
        display, view = self.display, self.seat.view
        rematch = display.item_or_off(Action(c.RequestRematch(), REMATCH()))
        last_hand = [Item(LAST_HAND(), LastHand(self.screen, view).open, "H")] if view.board.result else []
        has_played = view.seat is not None and view.board.move > 0
        review = [Item(REVIEW(), display.open_review, "V", REVIEW_HELP())] if has_played else []
        return [rematch, *review, *last_hand, *display.items(c.RequestSeat), *display.items(c.Quit)]

    def keys(self) -> list[Item]:
        return [*self._offers(), *self.ways_on()]

    def draw(self, canvas: Canvas, room: Box) -> None:
        display, view = self.display, self.seat.view
        draw_title(canvas, room.row(0), view, display.log.verdict, display.join_command)
        draw_ending(
            canvas, room.row(1, room.height - 3), view, self.seat.result(view), now() - self._shown_at
        )
        blocker, way_on = self.blocker()
        news = display.news(canvas)
        if blocker:
            text, look = blocker, "alarm"
        elif news:
            text, look = news.text, f"felt {news.look}"
        else:
            text, look = self.seat.reminder() or advice(view, self.screen.has_mouse), "felt gold"
        draw_footnote(canvas, room.row(-2).inset(1), text, look)
        self.buttons(canvas, room.row(-1), way_on or self._offers())


class LastHand(Dialog):
    """Everyone's cards, as they were when the match ended."""

    def __init__(self, screen: Screen, view: SeatView) -> None:
        super().__init__(screen)
        self._view = view

    def keys(self) -> list[Item]:
        return [Item(say.CLOSE(), self.close, "Esc"), *(Item("", self.close, key) for key in ("enter", "h"))]

    def draw(self, canvas: Canvas, room: Box) -> None:
        if result := self._view.board.result:
            draw_results(canvas, room, self._view, result)
