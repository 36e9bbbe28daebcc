"""Your own cards: they keep their places, show what they would make, and can be chosen or dragged."""

from collections import Counter
from typing import NamedTuple

from ono99lan.model.seat_view import SeatView
from ono99lan.rules.cards import HAND_SIZE, LIMIT, Card
from ono99lan.rules.moves import deflects
from ono99lan.text import words
from ono99lan.ui.screen.drawing.cards import draw_face, draw_gap
from ono99lan.ui.screen.drawing.layout import Layout
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas

_BARRED = {"double_first": "not first", "too_high": "too high"}


class Drag(NamedTuple):
    """`box` is where the card is now, and `grip` where on it the pointer holds it."""

    slot: int
    grip: tuple[int, int]
    box: Box
    moved: bool = False


class HeldCards:
    def __init__(self) -> None:
        self.slots: list[Card | None] = [None] * HAND_SIZE
        self.chosen: int | None = None
        self.drag: Drag | None = None

    def hold(self, cards: tuple[Card, ...]) -> None:
        """Cards that stay do not move, and a new one takes the empty place."""
        new = Counter(cards)
        for slot, card in enumerate(self.slots):
            if card and new[card]:
                new[card] -= 1
            else:
                self.give_up(slot)
        for card in new.elements():
            self.slots[self.slots.index(None)] = card

    def give_up(self, slot: int) -> None:
        self.slots[slot] = None
        self.chosen = None if self.chosen == slot else self.chosen
        self.drag = None if self.drag and self.drag.slot == slot else self.drag

    def choose_next(self, step: int) -> None:
        held = [slot for slot, card in enumerate(self.slots) if card]
        if self.chosen in held:
            self.chosen = held[(held.index(self.chosen) + step) % len(held)]
        elif held:
            self.chosen = held[0 if step > 0 else -1]

    def _box(self, layout: Layout, slot: int) -> Box:
        return layout.hand[slot]._replace(y=layout.hand[slot].y - (slot == self.chosen))

    def pick_up(self, layout: Layout, x: int, y: int) -> bool:
        self.drag = None
        for slot, card in enumerate(self.slots):
            box = self._box(layout, slot)
            # The row that a lifted card has left still counts, or a second click there would miss.
            if card and (box.holds(x, y) or layout.hand[slot].holds(x, y)):
                self.drag = Drag(slot, (x - box.x, y - box.y), box)
        return self.drag is not None

    def carry(self, x: int, y: int) -> None:
        if drag := self.drag:
            box = drag.box._replace(x=x - drag.grip[0], y=y - drag.grip[1])
            # A hand that shakes by one cell is still clicking.
            if drag.moved or abs(box.x - drag.box.x) > 1 or abs(box.y - drag.box.y) > 1:
                self.drag = drag._replace(box=box, moved=True)

    def is_over(self, pile: Box) -> bool:
        """Whether the pointer, or the middle of the card, is on the pile."""
        if not self.drag or not self.drag.moved:
            return False
        box, (across, down) = self.drag.box, self.drag.grip
        middle = box.x + box.width // 2, box.y + box.height // 2
        return pile.holds(box.x + across, box.y + down) or pile.inset(-1, -1).holds(*middle)

    def draw(self, canvas: Canvas, layout: Layout, sight: SeatView) -> None:
        rules, carried = sight.table.board.rules, self.drag if self.drag and self.drag.moved else None
        for slot, card in enumerate(self.slots):
            if card is None or (carried and carried.slot == slot):
                draw_gap(canvas, layout.hand[slot])
            else:
                box, barred = self._box(layout, slot), words.why_barred_now(sight, card) is not None
                draw_face(canvas, box, card, rules, slot == self.chosen, barred)
                canvas.line(box.row(-1), f"[{slot + 1}]", "barred" if barred else "card", "centre")
            if card:
                under = Box(layout.hand[slot].x - 1, layout.outcomes.y, layout.hand[slot].width + 2)
                canvas.line(under, *_outcome(sight, card), "centre")

    def draw_carried(self, canvas: Canvas, sight: SeatView) -> None:
        if self.drag and self.drag.moved and (card := self.slots[self.drag.slot]):
            draw_face(canvas, self.drag.box, card, sight.table.board.rules, chosen=True)


def _outcome(sight: SeatView, card: Card) -> tuple[str, str]:
    board, after = sight.table.board, sight.view.total_after(card)
    if barred := words.why_barred_now(sight, card):
        return _BARRED.get(barred, "stuck"), "felt dim"
    if after >= LIMIT:
        return f" {after} LOSES ", "alarm"
    if board.turn == sight.seat and board.owed == 2 and deflects(board.rules, card, board.total):
        return f"{after} deflects", "felt gold"
    look = "felt strong" if board.turn == sight.seat else "felt dim"
    return f"{'keeps' if after == board.total else 'makes'} {after}", look
