"""The table during a match: what is drawn where, and what a key or the mouse does there."""

from collections.abc import Hashable
from functools import partial

from ono99lan.model import commands as c
from ono99lan.model.seat_view import SeatView
from ono99lan.player.offers.commands import Uncover
from ono99lan.player.offers.next_step import holding_up
from ono99lan.player.offers.people import waiting_for_a_seat
from ono99lan.text import screen_table as say
from ono99lan.ui.cells import fit_name
from ono99lan.ui.screen.dialogs.people import open_person
from ono99lan.ui.screen.drawing.banner import advice, banner_row, draw_banner, draw_news, last_card_banner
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
        items = self._offers()
        if self.display.is_lingering:
            items += [Item("", self.display.stop_lingering, key) for key in ("Enter", "Space")]
        for ready in self._ready():
            items += [ready._replace(key="Enter"), Item("", ready.press, "Space")]
        for uncover in self.display.items(Uncover):
            items.append(uncover._replace(key="Enter"))
        for draw in self.display.items(c.DrawCard):
            items += [draw, Item("", draw.press, "Space")]
        if self.display.items(c.PlayCard):
            ways = ["1-4"] if items else ["1-4", "←→ Enter"]
            items += [Item(say.PLAY(), None, way) for way in ways]
        ways_on = [each for each in self.ways_on() if all(each.name != item.name for item in items)]
        return [*items, *self.display.items(c.RequestHint), *ways_on]

    def _offers(self) -> list[Item]:
        """What there is to do at the moment besides playing, each with a button and a key."""
        display, view = self.display, self.seat.view
        if "redraw" in view.legal:
            return [
                each
                for each in display.items(c.PlayCard)
                if each.name == c.PlayCard("redraw", self._turn_shown)
            ]
        if view.board.phase == "between" and (waiting := waiting_for_a_seat(view)):
            return [Item(say.SEAT_A_FRIEND(), partial(open_person, display, waiting[0]), "S")]
        if display.pause_offer_lasts > 0 and (pause := display.items(c.Pause)):
            return pause
        if self.seat.is_skipping(view):
            return []
        return display.items(c.RequestSeat, c.ComeBack, c.SkipToResult) or self._nudges(view)

    def _nudges(self, view: SeatView) -> list[Item]:
        """For the host, about somebody whom the table has waited for long enough."""
        if view.role != "host" or self.display.patience_lasts > 0 or not (late := holding_up(view)):
            return []
        player = view.table.players[late[0]]
        person, do = c.Person(player.name, player.key), self.display.do
        nudge, stand_in = c.Nudge(person), c.StandIn(person)
        return [
            Item(say.NUDGE(name=fit_name(player.name, 12)), partial(do, nudge), "N", name=nudge),
            Item(say.LET_A_BOT_PLAY(), partial(do, stand_in), "B", name=stand_in),
        ]

    def _ready(self) -> list[Item]:
        return self.display.items(c.BeReady) if self._rest_shown else []

    @property
    def _is_idle(self) -> bool:
        view = self.seat.view
        return view.is_idle and view.table.in_match

    def key_target(self, key: str) -> Hashable:
        return (self, c.ComeBack()) if self._is_idle else super().key_target(key)

    def click_target(self, x: int, y: int) -> Hashable:
        target = super().click_target(x, y)
        return (target, self._rest_shown, self.seat.view.pass_to) if self._slot_at(x, y) is None else target

    def on_key(self, key: str) -> None:
        # While a bot has the seat, a key only takes it back.
        if not self._is_idle:
            super().on_key(key)

    def on_click_elsewhere(self, x: int, y: int) -> None:
        if self.display.is_lingering:
            self.display.stop_lingering()
        elif self._ready():
            self.display.do(c.BeReady())
        elif (pass_to := self.seat.view.pass_to) is not None:
            self.display.do(Uncover(pass_to))
        else:
            super().on_click_elsewhere(x, y)

    def update(self, room: Box) -> None:
        super().update(room)
        self._rest_shown = self.seat.view.board.phase != "playing" and not self.display.is_lingering

    def draw(self, canvas: Canvas, room: Box) -> None:
        display, view, at = self.display, self.seat.view, layout(room)
        for seconds in (display.pause_offer_lasts, display.patience_lasts) if view.role == "host" else ():
            if seconds > 0:
                canvas.expires_in(seconds)
        if view.waiting and view.seconds_left:
            canvas.expires_in((view.waiting.until - view.now) % 1 + 0.01)
        draw_title(canvas, room.row(0), view, display.log.verdict, display.join_command)
        self._draw_below(canvas, at, view, draw_side(canvas, at.side, view.table, display.log.lines))
        if self._rest_shown and view.board.result:
            draw_results(canvas, at.ring, view, view.board.result)
        else:
            self._draw_middle(canvas, at, view)
        draw_carried(canvas, view, display.cards)

    def _draw_middle(self, canvas: Canvas, at: Layout, view: SeatView) -> None:
        super()._draw_middle(canvas, at, view)
        if "draw" in view.legal:
            label_pile(canvas, at.pile, say.DRAW_NOW(), "turn")
            canvas.add_spot(
                Spot(at.pile._replace(height=at.pile.height + 1), partial(self.display.do, c.DrawCard()))
            )

    def _draw_below(self, canvas: Canvas, at: Layout, view: SeatView, beside: Box) -> None:
        board, has_mouse = view.board, self.screen.has_mouse
        blocker, way_on = self.blocker()
        if self.seat.is_skipping(view):
            text, look = say.SKIPPING(), "felt strong"
        elif blocker or (board.phase != "playing" and not self._rest_shown):
            text, look = blocker or last_card_banner(view), "alarm"
        else:
            text, look = banner_row(view, self.seat.next_step(view), has_mouse)
        draw_banner(canvas, at.banner, text, look)
        if board.phase == "playing" and view.hand:
            draw_hand(canvas, at, view, self.display.cards)
        elif view.pass_to is not None:
            draw_covered_hand(canvas, at, say.CLICK_TO_UNCOVER() if has_mouse else say.PRESS_TO_UNCOVER())
        elif view.is_covered or (board.phase == "between" and view.seat in board.still_in):
            draw_covered_hand(canvas, at)
        offers = way_on or self._offers()
        # Never where the cards lie, for the next click may have been meant for one.
        self.buttons(canvas, at.news.row(1), offers)
        tell = partial(draw_news, canvas, at.news.row(0, 1 if offers else 2), beside)
        if news := self.display.news(canvas):
            tell(news.text, news.look)
        elif self._is_idle:
            tell(say.TOUCH_A_KEY(), "gold")
        elif not blocker and (reminder := self.seat.reminder()):
            tell(reminder, "gold")
        elif not blocker:
            tell(advice(view, has_mouse))
