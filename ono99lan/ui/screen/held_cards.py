"""Your own cards on the screen: they keep their places, and can be chosen or dragged."""

from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

from ono99lan.rules.cards import HAND_SIZE, Card, Move
from ono99lan.ui.screen.drawing.layout import Layout
from ono99lan.ui.screen.drawing.motion import CardOrigin
from ono99lan.ui.screen.toolkit.canvas import Box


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
        self._playing_from: int | None = None
        self._was_dropped = False
        self._arrivals = [0] * HAND_SIZE

    @property
    def carried(self) -> Drag | None:
        """The drag, once it is more than a click."""
        return self.drag if self.drag and self.drag.moved else None

    def hold(self, cards: tuple[Card, ...]) -> None:
        """Cards that stay do not move, and a new one takes the empty place."""
        new = Counter(cards)
        for slot, card in enumerate(self.slots):
            if card and new[card]:
                new[card] -= 1
            else:
                self._give_up(slot)
        for card in new.elements():
            slot = self.slots.index(None)
            self.slots[slot] = card
            self._arrivals[slot] += 1

    def target(self, slot: int | None) -> Hashable:
        """It differs for each card that comes to this place, even for two that are alike."""
        return None if slot is None else (self, slot, self._arrivals[slot])

    def _give_up(self, slot: int) -> None:
        self.slots[slot] = None
        self.chosen = None if self.chosen == slot else self.chosen
        self.drag = None if self.drag and self.drag.slot == slot else self.drag

    def play_from(self, slot: int, was_dropped: bool = False) -> Card | None:
        self._playing_from, self._was_dropped = slot, was_dropped
        return self.slots[slot]

    def played(self, move: Move) -> CardOrigin:
        """Returns where the card came from."""
        slot, self._playing_from, self.chosen = self._playing_from, None, None
        # Of two like cards, it is the one that was picked that goes.
        if slot is None or self.slots[slot] != move:
            return "seat"
        self._give_up(slot)
        return "pile" if self._was_dropped else slot

    def choose(self, slot: int | None) -> None:
        self.chosen = slot

    def choose_card(self, move: Move) -> None:
        self.chosen = next((slot for slot, card in enumerate(self.slots) if card == move), self.chosen)

    def choose_next(self, step: int) -> None:
        held = [slot for slot, card in enumerate(self.slots) if card]
        if self.chosen in held:
            self.chosen = held[(held.index(self.chosen) + step) % len(held)]
        elif held:
            self.chosen = held[0 if step > 0 else -1]

    def box(self, layout: Layout, slot: int) -> Box:
        return layout.hand[slot]._replace(y=layout.hand[slot].y - (slot == self.chosen))

    def slot_at(self, layout: Layout, x: int, y: int) -> int | None:
        for slot, card in enumerate(self.slots):
            # The row that a lifted card has left still counts, or a second click there would miss.
            if card and (self.box(layout, slot).holds(x, y) or layout.hand[slot].holds(x, y)):
                return slot
        return None

    def pick_up(self, layout: Layout, slot: int, x: int, y: int) -> None:
        box = self.box(layout, slot)
        self.drag = Drag(slot, (x - box.x, y - box.y), box)

    def carry(self, x: int, y: int) -> None:
        if drag := self.drag:
            box = drag.box._replace(x=x - drag.grip[0], y=y - drag.grip[1])
            # A hand that shakes by one cell is still clicking.
            if drag.moved or abs(box.x - drag.box.x) > 1 or abs(box.y - drag.box.y) > 1:
                self.drag = drag._replace(box=box, moved=True)

    def let_go(self) -> None:
        self.drag = None

    def is_over(self, pile: Box) -> bool:
        """Whether the pointer, or the middle of the card, is on the pile."""
        if not self.drag or not self.drag.moved:
            return False
        box, (across, down) = self.drag.box, self.drag.grip
        middle = box.x + box.width // 2, box.y + box.height // 2
        return pile.holds(box.x + across, box.y + down) or pile.inset(-1, -1).holds(*middle)
