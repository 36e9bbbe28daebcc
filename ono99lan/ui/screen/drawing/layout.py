"""Where everything lies on the table, for a window of any size."""

from functools import lru_cache
from typing import NamedTuple

from ono99lan.rules.cards import HAND_SIZE
from ono99lan.ui.screen.toolkit.canvas import Box

# Eight places run clockwise from yours, as (column, row). Fewer players spread out over them.
_RING = ((1, 2), (0, 2), (0, 1), (0, 0), (1, 0), (2, 0), (2, 1), (2, 2))
_TAKEN = {
    1: (0,),
    2: (0, 4),
    3: (0, 3, 5),
    4: (0, 2, 4, 6),
    5: (0, 2, 3, 5, 6),
    6: (0, 1, 3, 4, 5, 7),
    7: (0, 1, 2, 3, 5, 6, 7),
    8: tuple(range(8)),
}
# The size of a card, and the columns and rows that the felt needs for it.
_CARDS = ((17, 11, 100, 38), (13, 7, 76, 28), (9, 5, 0, 0))


class Layout(NamedTuple):
    side: Box
    ring: Box
    discard: Box
    pile: Box
    banner: Box
    hand: tuple[Box, ...]
    # Under the hand: first what each card would make, and then two rows of news.
    outcomes: Box
    news: Box
    plate_width: int
    plate_height: int

    @property
    def hand_room(self) -> Box:
        return Box(self.banner.x, self.hand[0].y, self.banner.width, self.hand[0].height)

    @property
    def track(self) -> Box:
        """The line that joins the players."""
        return self.ring.inset(self.plate_width // 2, (self.plate_height - 1) // 2)

    def plate(self, seat: int, seats: int, viewer: int) -> Box:
        column, row = _RING[_TAKEN[seats][(seat - viewer) % seats]]
        ring, width, height = self.ring, self.plate_width, self.plate_height
        x = ring.x + (ring.width - width) * column // 2
        return Box(x, ring.y + (ring.height - height) * row // 2, width, height)


@lru_cache(maxsize=4)
def layout(room: Box, has_hand: bool = True) -> Layout:
    """Lay the table out. With no hand to show, the players and the piles take all of the felt."""
    side = Box(0, 1, min(24 + (room.width - 80) * 2 // 5, 52), room.height - 1)
    felt = Box(side.right, 1, room.width - side.right, side.height)
    across, down = next(
        card[:2]
        for card in _CARDS
        if felt.width >= card[2] and felt.height + (0 if has_hand else card[1] + 2) >= card[3]
    )
    below = down + 5 if has_hand else 3
    felt = felt.centred(7 * across + 12, below + 2 * down + 11) if has_hand else felt
    spare = felt.height - below - (down + 7)
    ring = Box(felt.x + 1, felt.y + (spare > 2), felt.width - 2, down + 7 + spare - 2 * (spare > 2))
    piles = ring.centred(2 * across + 2, down + 1)
    above_piles = piles.y - ring.y
    step = across + 3
    left = felt.x + (felt.width - HAND_SIZE * step + 3) // 2
    return Layout(
        side,
        ring,
        discard=Box(piles.x, piles.y, across, down),
        pile=Box(piles.right - across, piles.y, across, down),
        banner=felt.row(-below),
        hand=tuple(
            Box(left + slot * step, felt.bottom - below + 2, across, down) for slot in range(HAND_SIZE)
        ),
        outcomes=felt.row(-3),
        news=felt.row(-2, 2).inset(1),
        plate_width=min((ring.width - piles.width) // 2 - 1, 26),
        plate_height=6 if above_piles >= 6 else 4 if above_piles >= 4 else 3,
    )
