"""The end of a match, on a screen of its own."""

from ono99lan.model.seat_view import SeatView
from ono99lan.player.learning.review_words import REVIEW_HELP
from ono99lan.player.seat.presentation import Presentation
from ono99lan.text.language import _
from ono99lan.ui.screen.drawing.banner import draw_footnote, news_row
from ono99lan.ui.screen.drawing.ending import CONFETTI_SECONDS, draw_ending
from ono99lan.ui.screen.drawing.results import draw_results
from ono99lan.ui.screen.drawing.side_panel import draw_title
from ono99lan.ui.screen.pages.seated import SeatedPage
from ono99lan.ui.screen.seat_display import SeatDisplay
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.dialogs import Dialog
from ono99lan.ui.screen.toolkit.page import Item, Screen


class EndingPage(SeatedPage):
    def __init__(self, display: SeatDisplay) -> None:
        super().__init__(display)
        self._shown_at = self.screen.now() - (0 if display.has_motion(display.view) else CONFETTI_SECONDS)

    def _with_own(self, offers: list[Item]) -> list[Item]:
        """Put this page's own items after the first of the offers."""
        view = self.shown.view
        has_played = view.seat is not None and view.board.move > 0
        review = [Item(_("Review"), self.display.open_review, "V", REVIEW_HELP)] if has_played else []
        last_hand = [Item(_("Last hand"), LastHand(self.screen, view).open, "H")] if view.board.result else []
        return [*offers[:1], *review, *last_hand, *offers[1:]]

    def keys(self) -> list[Item]:
        return self._with_own(self.shortcuts("button", "key"))

    def draw_seat(self, canvas: Canvas, room: Box, shown: Presentation, view: SeatView) -> None:
        draw_title(canvas, room.row(0), view, shown.verdict, self.display.join_command)
        age = self.screen.now() - self._shown_at
        draw_ending(canvas, room.row(1, room.height - 3), view, self.seat.result(view), age)
        text, look = news_row(shown)
        text, look = (shown.banner.text, "alarm") if shown.is_blocked else (text, f"felt {look or 'gold'}")
        draw_footnote(canvas, room.row(-2).inset(1), text, look)
        self.buttons(canvas, room.row(-1), self._with_own(self.items("button")))


class LastHand(Dialog):
    """Everyone's cards, as they were when the match ended."""

    def __init__(self, screen: Screen, view: SeatView) -> None:
        super().__init__(screen)
        self._view = view

    def keys(self) -> list[Item]:
        return [Item(_("Close"), self.close, "Esc"), *(Item("", self.close, key) for key in ("enter", "h"))]

    def draw(self, canvas: Canvas, room: Box) -> None:
        if result := self._view.board.result:
            draw_results(canvas, room, self._view, result)
