"""The review's charts: luck beside play, and the course of the match."""

from functools import partial

from ono99lan.player.learning.review import Review
from ono99lan.text.language import _
from ono99lan.ui.screen.drawing.advantage_curve import draw_advantage_curve
from ono99lan.ui.screen.drawing.side_panel import draw_page_title
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.page import Item, Page, Screen

_BAR_WIDTH = 7


class LuckPage(Page):
    covers_all = True

    def __init__(self, screen: Screen, review: Review) -> None:
        super().__init__(screen)
        self._review = review
        self._back = Item(_("Back"), partial(screen.close, self), "Esc")
        self.focus = "Esc"

    def keys(self) -> list[Item]:
        return [self._back, *(Item("", self._back.press, key) for key in ("L", "Q"))]

    def draw(self, canvas: Canvas, room: Box) -> None:
        review, page = self._review, room.row(1, room.height - 1).inset(1).centred(110, 36)
        draw_page_title(canvas, room.row(0), _("Luck and play"), "")
        canvas.line(page, review.verdict, "felt gold", "centre")
        frame = page.row(1, page.height - 2)
        canvas.frame(frame, "side")
        inside = frame.inset(2, 1)
        canvas.line(inside, review.outcome, "side strong")
        most = max(0.01, *(abs(amount) for _text, amount in review.parts))
        for number, (text, amount) in enumerate(review.parts, 1):
            row, cells = inside.row(number), round(abs(amount) / most * _BAR_WIDTH)
            middle = row.right - _BAR_WIDTH - 1
            canvas.line(row._replace(width=row.width - 2 * _BAR_WIDTH - 2), text, "side")
            canvas.put(middle, row.y, "│", "side dim")
            bar = Box(middle - cells if amount < 0 else middle + 1, row.y, cells)
            canvas.fill(bar, "side danger" if amount < 0 else "side calm", "■")
        draw_advantage_curve(canvas, inside.row(4, inside.height - 4), review.advantage_curve)
        canvas.caption(frame.row(-1).inset(2), review.tally, "side dim", "right")
        self.buttons(canvas, page.row(-1), [self._back])
