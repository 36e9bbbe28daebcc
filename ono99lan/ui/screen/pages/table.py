"""The table during a match: what is drawn where, and what a key or the mouse does there."""

from collections.abc import Hashable
from functools import partial

from ono99lan.model import commands as c
from ono99lan.model.seat_view import SeatView
from ono99lan.player.seat.presentation import Presentation
from ono99lan.text.language import _, pgettext
from ono99lan.ui.screen.drawing.banner import banner_row, draw_banner, draw_news, last_card_banner, news_row
from ono99lan.ui.screen.drawing.hand import draw_carried, draw_covered_hand, draw_hand
from ono99lan.ui.screen.drawing.layout import Layout, layout
from ono99lan.ui.screen.drawing.players import label_pile
from ono99lan.ui.screen.drawing.results import draw_results
from ono99lan.ui.screen.drawing.side_panel import draw_side, draw_title
from ono99lan.ui.screen.pages.cards import CardsPage
from ono99lan.ui.screen.pages.seated import SeatedPage
from ono99lan.ui.screen.seat_display import SeatDisplay
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas, Spot
from ono99lan.ui.screen.toolkit.page import Item


class TablePage(SeatedPage, CardsPage):
    display: SeatDisplay

    def __init__(self, display: SeatDisplay) -> None:
        super().__init__(display)
        self._rest_shown = False

    def keys(self) -> list[Item]:
        items = [*self.shortcuts("button"), *self._steps()]
        if self.display.is_lingering:
            items += [Item("", self.display.stop_lingering, key) for key in ("Enter", "Space")]
        if self.shown.at("hand"):
            items += [Item(_("Play"), None, way) for way in (["1-4"] if items else ["1-4", "←→ Enter"])]
        return [*items, *self.shortcuts("key")]

    def _steps(self) -> list[Item]:
        """List the keys for what the table waits for. Nobody gets ready before they have seen the results."""
        return self.shortcuts("step") if self._rest_shown or self.shown.view.board.phase == "playing" else []

    @property
    def _is_idle(self) -> bool:
        return self.shown.view.is_idle and self.shown.view.table.in_match

    def key_target(self, key: str) -> Hashable:
        return (self, c.ComeBack()) if self._is_idle else super().key_target(key)

    def click_target(self, x: int, y: int) -> Hashable:
        target = super().click_target(x, y)
        return (target, self._rest_shown, self.shown.view.pass_to) if self._slot_at(x, y) is None else target

    def on_key(self, key: str) -> None:
        # While a bot has the seat, a key only takes it back.
        if not self._is_idle:
            super().on_key(key)

    def on_click_elsewhere(self, x: int, y: int) -> None:
        if self.display.is_lingering:
            self.display.stop_lingering()
        elif press := next((each.press for each in self._steps() if each.key == "Enter"), None):
            press()
        else:
            super().on_click_elsewhere(x, y)

    def update(self, room: Box) -> None:
        super().update(room)
        self._rest_shown = self.shown.view.board.phase != "playing" and not self.display.is_lingering

    def draw_seat(self, canvas: Canvas, room: Box, shown: Presentation, view: SeatView) -> None:
        at = layout(room, has_hand=not self.seat.is_headless)
        draw_title(canvas, room.row(0), view, shown.verdict, self.display.join_command)
        self._draw_below(canvas, at, shown, draw_side(canvas, at.side, view, shown.log))
        if self._rest_shown and view.board.result:
            draw_results(canvas, at.ring, view, view.board.result)
        else:
            self._draw_middle(canvas, at, view)
            if "draw" in view.legal:
                label_pile(canvas, at.pile, pgettext("under a pile, in 9 cells", "DRAW!"), "turn")
                pile = at.pile._replace(height=at.pile.height + 1)
                canvas.add_spot(Spot(pile, partial(self.display.do, c.DrawCard())))
        draw_carried(canvas, view, self.display.cards)

    def _draw_below(self, canvas: Canvas, at: Layout, shown: Presentation, beside: Box) -> None:
        view, board = shown.view, shown.view.board
        if board.phase != "playing" and not self._rest_shown and not shown.is_blocked:
            draw_banner(canvas, at.banner, last_card_banner(view), "alarm")
        else:
            draw_banner(canvas, at.banner, *banner_row(view, shown.step, shown.banner))
        if board.phase == "playing" and view.hand:
            draw_hand(canvas, at, view, self.display.cards)
        elif view.pass_to is not None:
            by_mouse, by_keys = (
                _("Press Enter or click to see your cards"),
                _("Press Enter to see your cards"),
            )
            draw_covered_hand(canvas, at, by_mouse if self.screen.has_mouse else by_keys)
        elif view.is_covered or (board.phase == "between" and view.seat in board.still_in):
            draw_covered_hand(canvas, at)
        buttons = self.items("button")
        # Never where the cards lie, for the next click may have been meant for one.
        self.buttons(canvas, at.news.row(1), buttons)
        draw_news(canvas, at.news.row(0, 1 if buttons else 2), beside, *news_row(shown))
