"""The table during a match: what is drawn where, and what a key or the mouse does there."""

from collections.abc import Hashable
from functools import partial

from ono99lan.model import commands as c
from ono99lan.model.seat_view import SeatView
from ono99lan.player.commands import Uncover
from ono99lan.player.next_step import holding_up
from ono99lan.player.people import waiting_for_a_seat
from ono99lan.text import screen_table as say
from ono99lan.ui.screen.card_keys import CARD_KEYS, CardKeys
from ono99lan.ui.screen.drawing.banner import advice, banner_row, last_card_banner
from ono99lan.ui.screen.drawing.hand import draw_carried, draw_covered_hand, draw_hand
from ono99lan.ui.screen.drawing.layout import Layout, layout
from ono99lan.ui.screen.drawing.motion import draw_move
from ono99lan.ui.screen.drawing.players import draw_players, label_pile
from ono99lan.ui.screen.drawing.results import draw_results
from ono99lan.ui.screen.drawing.side_panel import draw_side, draw_title
from ono99lan.ui.screen.event_log import now
from ono99lan.ui.screen.pages.people_dialogs import open_person
from ono99lan.ui.screen.pages.table_menu import SeatedPage
from ono99lan.ui.screen.seat_display import SeatDisplay
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas, Spot
from ono99lan.ui.screen.toolkit.cells import fit_name
from ono99lan.ui.screen.toolkit.page import Item

_NO_TURN: c.TurnId = (0, 0, 0, ())


class TablePage(SeatedPage):
    def __init__(self, display: SeatDisplay) -> None:
        super().__init__(display)
        # A key or a click counts only for what was on the screen when it came.
        self._layout: Layout | None = None
        self._turn_shown = _NO_TURN
        self._rest_shown = False
        self._card_keys = CardKeys(display, self._play)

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
        return [*items, *self.display.items(c.RequestHint), *self.ways_on()]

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
    def _has_cards(self) -> bool:
        view = self.seat.view
        return view.board.phase == "playing" and bool(view.hand)

    @property
    def _is_idle(self) -> bool:
        view = self.seat.view
        return view.is_idle and view.table.in_match

    def _slot_at(self, x: int, y: int) -> int | None:
        return self.display.cards.slot_at(self._layout, x, y) if self._layout and self._has_cards else None

    def key_target(self, key: str) -> Hashable:
        """A key that is still held from one move must not make the next."""
        if self._is_idle:
            return self, c.ComeBack()
        if self._has_cards and key in (*CARD_KEYS, "enter", "up"):
            return self, self.seat.view.turn_id
        return super().key_target(key)

    def focus_target(self) -> Hashable:
        cards = self.display.cards
        return cards.target(cards.chosen) if self._has_cards else super().focus_target()

    def click_target(self, x: int, y: int) -> Hashable:
        if (slot := self._slot_at(x, y)) is not None:
            return self.display.cards.target(slot)
        return super().click_target(x, y), self._rest_shown, self.seat.view.pass_to

    def on_key(self, key: str) -> None:
        view, cards = self.seat.view, self.display.cards
        if self._is_idle:
            return  # this key only takes the seat back
        if not self._has_cards:
            super().on_key(key)
        elif key in ("left", "right", "tab", "backtab"):
            cards.choose_next(-1 if key in ("left", "backtab") else 1)
        elif key in CARD_KEYS:
            self._card_keys.press(key, self._turn_shown)
        elif key in ("enter", "up") and cards.chosen is not None:
            self._play_from(cards.chosen)
        elif key == "enter" and view.game.legal_moves():
            self.display.announce(say.CHOOSE_FIRST())
        elif key not in ("up", "down"):
            super().on_key(key)

    def on_scroll(self, rows: int) -> None:
        """A wheel must never play a card."""

    def on_down(self, x: int, y: int) -> None:
        self.display.cards.let_go()
        if self._layout and (slot := self._slot_at(x, y)) is not None:
            self.display.cards.pick_up(self._layout, slot, x, y)
        else:
            super().on_down(x, y)

    def on_move(self, x: int, y: int, held: bool) -> bool:
        cards = self.display.cards
        if cards.drag is None:
            return super().on_move(x, y, held)
        if held:
            cards.carry(x, y)
        else:
            cards.let_go()  # the button was let go outside the window
        return True

    def on_up(self, x: int, y: int) -> None:
        cards = self.display.cards
        cards.carry(x, y)
        drag, dropped = cards.drag, self._layout is not None and cards.is_over(self._layout.discard)
        cards.let_go()
        if drag is None:
            super().on_up(x, y)
        elif dropped or (not drag.moved and cards.chosen == drag.slot):
            self._play(drag.slot, self._turn_shown, dropped)
        elif not drag.moved:
            cards.choose(drag.slot)

    def on_click_elsewhere(self, x: int, y: int) -> None:
        cards = self.display.cards
        if self.display.is_lingering:
            self.display.stop_lingering()
        elif self._ready():
            self.display.do(c.BeReady())
        elif (pass_to := self.seat.view.pass_to) is not None:
            self.display.do(Uncover(pass_to))
        elif cards.chosen is not None and self._layout and self._layout.discard.holds(x, y):
            self._play_from(cards.chosen)
        else:
            cards.choose(None)

    def _play_from(self, slot: int) -> None:
        self._play(slot, self._turn_shown)

    def _play(self, slot: int, turn: c.TurnId, was_dropped: bool = False) -> None:
        if card := self.display.cards.play_from(slot, was_dropped):
            self.display.do(c.PlayCard(card, turn))

    def update(self, room: Box) -> None:
        view = self.seat.view
        self._layout, self._turn_shown = layout(room), view.turn_id
        self._rest_shown = view.board.phase != "playing" and not self.display.is_lingering
        self.focus = None

    def draw(self, canvas: Canvas, room: Box) -> None:
        display, view, at = self.display, self.seat.view, layout(room)
        for seconds in (display.pause_offer_lasts, display.patience_lasts) if view.role == "host" else ():
            if seconds > 0:
                canvas.expires_in(seconds)
        if view.waiting and view.seconds_left:
            canvas.expires_in((view.waiting.until - view.now) % 1 + 0.01)
        draw_title(canvas, room.row(0), view, display.log.verdict, display.join_command)
        draw_side(canvas, at.side, view.table, display.log.lines)
        self._draw_below(canvas, at, view)
        if self._rest_shown and view.board.result:
            draw_results(canvas, at.ring, view, view.board.result)
        else:
            self._draw_middle(canvas, at, view)
        draw_carried(canvas, view, display.cards)

    def _draw_middle(self, canvas: Canvas, at: Layout, view: SeatView) -> None:
        display = self.display
        if display.move and display.move.played.seat < len(view.table.players):
            draw_move(canvas, at, view, display.move, now())
        else:
            draw_players(canvas, at, view)
        if display.cards.carried:
            label_pile(
                canvas,
                at.discard,
                say.LET_GO() if display.cards.is_over(at.discard) else say.DROP_HERE(),
                "turn",
            )
        if "draw" in view.legal:
            label_pile(canvas, at.pile, say.DRAW_NOW(), "turn")
            canvas.add_spot(
                Spot(at.pile._replace(height=at.pile.height + 1), partial(display.do, c.DrawCard()))
            )

    def _draw_below(self, canvas: Canvas, at: Layout, view: SeatView) -> None:
        board, has_mouse = view.board, self.screen.has_mouse
        blocker, way_on = self.blocker()
        if self.seat.is_skipping(view):
            text, look = say.SKIPPING(), "felt strong"
        elif blocker or (board.phase != "playing" and not self._rest_shown):
            text, look = blocker or last_card_banner(view), "alarm"
        else:
            text, look = banner_row(view, self.seat.next_step(view), has_mouse)
        canvas.fill(at.banner, look)
        canvas.line(at.banner, text, look, "centre")
        if board.phase == "playing" and view.hand:
            draw_hand(canvas, at, view, self.display.cards)
        elif view.pass_to is not None:
            draw_covered_hand(canvas, at, say.CLICK_TO_UNCOVER() if has_mouse else say.PRESS_TO_UNCOVER())
        elif view.is_covered or (board.phase == "between" and view.seat in board.still_in):
            draw_covered_hand(canvas, at)
        offers = way_on or self._offers()
        # Never where the cards lie, for the next click may have been meant for one.
        self.buttons(canvas, at.news.row(1), offers)
        rows = at.news.row(0, 1 if offers else 2)
        if news := self.display.news(canvas):
            canvas.paragraph(rows, news.text, f"felt {news.look}", "centre")
        elif self._is_idle:
            canvas.paragraph(rows, say.TOUCH_A_KEY(), "felt gold", "centre")
        elif not blocker and (reminder := self.split_reminder()):
            canvas.paragraph(rows, reminder, "felt gold", "centre")
        elif not blocker:
            canvas.paragraph(rows, advice(view, has_mouse), "felt", "centre")
