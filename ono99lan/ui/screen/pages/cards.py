"""A page on which your cards are played: by a digit, by the arrows, by two clicks or by a drag."""

from collections.abc import Hashable
from functools import cached_property

from ono99lan.model.commands import TurnId
from ono99lan.model.seat_view import SeatView
from ono99lan.text.language import _, pgettext
from ono99lan.ui.screen.card_keys import CARD_KEYS, CardKeys
from ono99lan.ui.screen.drawing.layout import Layout, layout
from ono99lan.ui.screen.drawing.motion import draw_move
from ono99lan.ui.screen.drawing.players import draw_players, label_pile
from ono99lan.ui.screen.table_display import TableDisplay
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.page import Page


class CardsPage(Page):
    display: TableDisplay
    # A key or a click counts only for what was on the screen when it came.
    _layout: Layout | None = None
    _turn_shown: TurnId = (0, 0, 0, ())

    @cached_property
    def _card_keys(self) -> CardKeys:
        return CardKeys(self.display, self._play)

    @property
    def _has_cards(self) -> bool:
        view = self.display.view
        return view.board.phase == "playing" and bool(view.hand)

    def _slot_at(self, x: int, y: int) -> int | None:
        return self.display.cards.slot_at(self._layout, x, y) if self._layout and self._has_cards else None

    def key_target(self, key: str) -> Hashable:
        """A key that is still held from one move must not make the next."""
        if self._has_cards and key in (*CARD_KEYS, "enter", "up"):
            return self, self.display.view.turn_id
        return super().key_target(key)

    def focus_target(self) -> Hashable:
        cards = self.display.cards
        return cards.target(cards.chosen) if self._has_cards else super().focus_target()

    def click_target(self, x: int, y: int) -> Hashable:
        if (slot := self._slot_at(x, y)) is not None:
            return self.display.cards.target(slot)
        return super().click_target(x, y)

    def on_key(self, key: str) -> None:
        view, cards = self.display.view, self.display.cards
        if not self._has_cards:
            super().on_key(key)
        elif key in ("left", "right", "tab", "backtab"):
            cards.choose_next(-1 if key in ("left", "backtab") else 1)
        elif key in CARD_KEYS:
            self._card_keys.press(key, self._turn_shown)
        elif key in ("enter", "up") and cards.chosen is not None:
            self._play(cards.chosen, self._turn_shown)
        elif key == "enter" and view.game.legal_moves():
            self.display.feed.announce(_("Choose a card with the arrows first, or press 1 to 4."))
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
        if cards.chosen is not None and self._layout and self._layout.discard.holds(x, y):
            self._play(cards.chosen, self._turn_shown)
        else:
            cards.choose(None)

    def _play(self, slot: int, turn: TurnId, was_dropped: bool = False) -> None:
        if card := self.display.cards.play_from(slot, was_dropped):
            self.display.play(card, turn)

    def update(self, room: Box) -> None:
        self._layout, self._turn_shown = layout(room), self.display.view.turn_id
        self.focus = None

    def _draw_middle(self, canvas: Canvas, at: Layout, view: SeatView) -> None:
        display = self.display
        if display.move and display.move.played.seat < len(view.table.players):
            draw_move(canvas, at, view, display.move, self.screen.now())
        else:
            draw_players(canvas, at, view)
        if display.cards.carried:
            label = (
                pgettext("under a pile, in 9 cells", "let go!")
                if display.cards.is_over(at.discard)
                else pgettext("under a pile, in 9 cells", "drop here")
            )
            label_pile(canvas, at.discard, label, "turn")
