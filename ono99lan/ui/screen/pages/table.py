"""The table during a match: what is drawn where, and what a key or the mouse does there."""

from functools import partial

from ono99lan.model.commands import Command
from ono99lan.model.seat_view import SeatView
from ono99lan.peer.clock import now
from ono99lan.rules.cards import HAND_SIZE, Move
from ono99lan.rules.moves import REASONS
from ono99lan.text import words
from ono99lan.text.narration import seconds_left
from ono99lan.ui.screen.drawing.banner import advice, banner
from ono99lan.ui.screen.drawing.cards import draw_back
from ono99lan.ui.screen.drawing.layout import Layout, layout
from ono99lan.ui.screen.drawing.players import draw_ring, label_pile
from ono99lan.ui.screen.drawing.results import draw_results
from ono99lan.ui.screen.drawing.side_panel import draw_side, draw_title
from ono99lan.ui.screen.pages.people_dialogs import can_seat, open_person
from ono99lan.ui.screen.pages.table_menu import SeatedPage
from ono99lan.ui.screen.seat_display import Sitting
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.dialogs import ChoiceDialog
from ono99lan.ui.screen.toolkit.page import Item, Spot

_FLIGHT_SECONDS = 0.2
_FRAME_SECONDS = 1 / 40
# The card that ended a hand is seen for this long before the results cover it.
_LAST_CARD_SECONDS = 1.2


def _turn(sight: SeatView) -> object:
    return sight.table.match_number, sight.table.board.hand_number, sight.table.board.move, sight.hand


class TablePage(SeatedPage):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self._places: Layout | None = None
        # A key counts only for what was on the screen when it was typed.
        self._turn_shown: object = None
        self._rest_shown = False
        self._confirming: tuple[ChoiceDialog, object] | None = None

    def keys(self) -> list[Item]:
        sitting, sight = self.sitting, self.sitting.sight
        items = self._offers(sight)
        if self._may_deal(sight):
            label = "Deal" if sitting.peer.identity.solo else "Ready"
            items += [Item(label, sitting.order("ready"), "Enter"), Item("", sitting.order("ready"), "Space")]
        if "draw" in sight.legal:
            items += [Item("Draw", sitting.order("draw"), "D"), Item("", sitting.order("draw"), "Space")]
        if sight.legal and sight.view.legal_moves():
            items += [Item("Play", None, "1-4"), Item("Play", None, "←→ Enter")][: 2 - bool(items)]
            items += [Item("Hint", sitting.order("hint"), "H")] * sight.table.options.hints
        return items + self.common_keys()

    def _offers(self, sight: SeatView) -> list[Item]:
        """What there is to do at the moment besides playing, each with a button and a key."""
        sitting, board = self.sitting, sight.table.board
        if board.phase == "over":
            asked = sight.seat is None or sight.table.players[sight.seat].ready
            rematch = [Item("Rematch", sitting.order("rematch"), "R")] * (sitting.hosts or not asked)
            return [*rematch, Item("Leave", self.leave, "L")] if self._rest_shown else []
        if "redraw" in sight.legal:
            return [Item("Redraw", partial(self._play, "redraw"), "R")]
        if sight.seat is None and not sitting.wants_seat:
            return [Item("Ask for a seat", sitting.ask_for_seat, "S")]
        waiting = [each.name for each in sight.watchers if each.wants_seat]
        if waiting and can_seat(sitting) and board.phase == "between":
            return [Item("Seat a friend", partial(open_person, sitting, waiting[0]), "S")]
        return []

    def _may_deal(self, sight: SeatView) -> bool:
        table, seat = sight.table, sight.seat
        waits_for_us = seat in table.board.still_in and seat is not None and not table.players[seat].ready
        return table.board.phase == "between" and waits_for_us and self._rest_shown and sight.role != "lost"

    def on_key(self, key: str) -> None:
        sight, hand = self.sitting.sight, self.sitting.hand
        if sight.table.board.phase != "playing" or not sight.hand:
            super().on_key(key)
        elif key in ("left", "right", "tab", "backtab"):
            hand.choose_next(-1 if key in ("left", "backtab") else 1)
        elif key in [str(slot + 1) for slot in range(HAND_SIZE)]:
            self._play_from(int(key) - 1)
        elif key in ("enter", "up") and hand.chosen is not None:
            self._play_from(hand.chosen)
        elif key == "enter" and sight.view.legal_moves():
            self.sitting.announce("Choose a card with the arrows first, or press 1 to 4.")
        elif key not in ("up", "down"):
            super().on_key(key)

    def on_scroll(self, rows: int) -> None:
        """A wheel must never play a card."""

    def on_down(self, x: int, y: int) -> None:
        playing = self.sitting.sight.table.board.phase == "playing"
        if not (playing and self._places and self.sitting.hand.pick_up(self._places, x, y)):
            super().on_down(x, y)

    def on_move(self, x: int, y: int, held: bool) -> bool:
        hand = self.sitting.hand
        if hand.drag is None:
            return super().on_move(x, y, held)
        if held:
            hand.carry(x, y)
        else:
            hand.drag = None  # the button was let go outside the window
        return True

    def on_up(self, x: int, y: int) -> None:
        hand = self.sitting.hand
        hand.carry(x, y)
        drag, dropped = hand.drag, self._places is not None and hand.is_over(self._places.discard)
        hand.drag = None
        if drag is None:
            super().on_up(x, y)
        elif dropped or (not drag.moved and hand.chosen == drag.slot):
            self._play_from(drag.slot)
        elif not drag.moved:
            hand.chosen = drag.slot

    def on_click_elsewhere(self, x: int, y: int) -> None:
        hand = self.sitting.hand
        if self._may_deal(self.sitting.sight):
            self.sitting.order("ready")()
        elif hand.chosen is not None and self._places and self._places.discard.holds(x, y):
            self._play_from(hand.chosen)
        else:
            hand.chosen = None

    def _play_from(self, slot: int) -> None:
        if card := self.sitting.hand.slots[slot]:
            self._play(card, slot)

    def _play(self, move: Move, slot: int | None = None) -> None:
        sitting, sight = self.sitting, self.sitting.sight
        if sight.table.board.turn != sight.seat:
            sitting.announce(REASONS["not_your_turn"])
        elif barred := words.why_barred_now(sight, move):
            sitting.announce(REASONS[barred])
        elif move in sight.legal and self._turn_shown == _turn(sight):
            if words.is_needless_loss(sight, move):
                self._confirm(sight, move, slot)
            else:
                self._send(move, slot)

    def _send(self, move: Move, slot: int | None) -> None:
        self.sitting.playing_from = slot
        self.sitting.peer.command(Command("play", move=move))

    def _confirm(self, sight: SeatView, move: Move, slot: int | None) -> None:
        text = f"That card makes {sight.view.total_after(move)} and loses the hand. You hold a safe card."
        items = [Item("Keep it", None, "N"), Item("Play it anyway", partial(self._send, move, slot), "Y")]
        self._confirming = ChoiceDialog(self.stage, "Are you sure?", text, items), _turn(sight)
        self.stage.open(self._confirming[0])

    def draw(self, canvas: Canvas, room: Box) -> None:
        sitting, sight = self.sitting, self.sitting.sight
        at = self._places = layout(room)
        board, story = sight.table.board, sitting.story
        if self._confirming and self._confirming[1] != _turn(sight):
            self.stage.close(self._confirming[0])
            self._confirming = None
        self._turn_shown = _turn(sight) if sight.legal else None
        lingering = story.ended_at + min(_LAST_CARD_SECONDS, sight.table.options.pace_ms / 500) - now()
        self._rest_shown = board.phase != "playing" and lingering <= 0
        if lingering > 0:
            self.stage.repaint_in(lingering)
        if sight.waiting and seconds_left(sight):
            self.stage.repaint_in((sight.waiting.until - now()) % 1 + 0.01)
        draw_title(canvas, room.row(0), sight, story.verdict, sitting.invitation)
        draw_side(canvas, at.side, sight.table, story.log)
        if self._rest_shown and (board.result or board.phase == "over"):
            draw_results(canvas, at.ring, sight)
        else:
            self._draw_ring(canvas, at, sight)
        self._draw_below(canvas, at, sight)
        sitting.hand.draw_carried(canvas, sight)

    def _draw_ring(self, canvas: Canvas, at: Layout, sight: SeatView) -> None:
        sitting, board = self.sitting, sight.table.board
        flies = sight.table.options.pace_ms and board.plays and board.plays[-1].seat != sight.seat
        flown = min((now() - sitting.story.played_at) / _FLIGHT_SECONDS, 1) if flies else 1
        if flown < 1:
            self.stage.repaint_in(_FRAME_SECONDS)
        draw_ring(canvas, at, sight, flown)
        if sitting.hand.drag and sitting.hand.drag.moved:
            label_pile(
                canvas, at.discard, "let go!" if sitting.hand.is_over(at.discard) else "drop here", "turn"
            )
        if "draw" in sight.legal:
            label_pile(canvas, at.pile, "DRAW!", "turn")
            self.spots.append(Spot(at.pile._replace(height=at.pile.height + 1), sitting.order("draw")))

    def _draw_below(self, canvas: Canvas, at: Layout, sight: SeatView) -> None:
        sitting, board = self.sitting, sight.table.board
        hitch, way_on = self.hitch()
        text, look = (hitch, "alarm") if hitch else banner(sight, self._rest_shown, self.stage.has_mouse)
        canvas.fill(at.banner, look)
        canvas.line(at.banner, text, look, "centre")
        if board.phase == "playing" and sight.hand:
            sitting.hand.draw(canvas, at, sight)
        elif board.phase == "between" and sight.seat in board.still_in:
            for box in at.hand:
                draw_back(canvas, box)
        offers = [way_on] if way_on else self._offers(sight)
        news = sitting.news()
        if board.phase == "over" and not way_on:
            self.buttons(canvas, at.hand_room.centred(at.hand_room.width, 1), offers)
        else:
            self.focus = None
            self.buttons(canvas, at.news.row(1), offers)
        rows = at.news.row(0, 1 if offers and board.phase != "over" else 2)
        if news:
            canvas.paragraph(rows, news.text, f"felt {news.look}", "centre")
        elif not hitch:
            canvas.paragraph(rows, advice(sight, self.stage.has_mouse, sitting.wants_seat), "felt", "centre")
