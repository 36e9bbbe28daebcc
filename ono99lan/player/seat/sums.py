"""Who works out the total at one keyboard or phone, and how their tries on this turn have gone."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from ono99lan.model.commands import PlayCard, TurnId
from ono99lan.model.notices import SumChecked
from ono99lan.model.seat_view import SeatView
from ono99lan.player.offers.card_outcomes import is_needless_loss
from ono99lan.player.offers.commands import GiveTotal
from ono99lan.rules.cards import Move

_TRIES = 2


def with_sum_seats(view: SeatView, chosen: Mapping[bytes, bool], by_default: bool) -> SeatView:
    """Give the view with its `sum_seats`. `chosen` has the choice of each key that has made one."""
    table, seats = view.table, []
    for seat in view.own_seats:
        player = table.players[seat]
        # Whoever has done sums in this match goes on with them through another laptop too.
        if table.options.sums or chosen.get(player.key or b"", by_default or bool(player.sums)):
            seats.append(seat)
    return replace(view, sum_seats=tuple(seats)) if seats or view.sum_seats else view


class OwnSums:
    """Counts the misses of whoever is on turn."""

    def __init__(self) -> None:
        self._turn: TurnId | None = None
        self._misses = Counter[Move]()

    def misses(self, view: SeatView) -> Counter[Move]:
        return self._misses if self._turn == view.turn_id else Counter()

    def check(self, given: GiveTotal, view: SeatView) -> SumChecked | None:
        """Judge a total. With None, there is another try."""
        self._turn, self._misses = view.turn_id, self.misses(view)
        total = view.game.total_after(given.move)
        if given.total != total:
            self._misses[given.move] += 1
            if self._misses[given.move] < _TRIES:
                return None
        # The card may have been chosen because of the wrong sum, which must not cost the hand.
        is_kept = self._misses[given.move] > 0 and is_needless_loss(view, given.move)
        if is_kept:
            self._misses[given.move] = _TRIES
        return SumChecked(total, given.total == total, is_kept)

    def counted(self, play: PlayCard, view: SeatView) -> PlayCard:
        """Mark the play of a card whose total had to be told."""
        return replace(play, sum_was_right=False) if self.misses(view)[play.move] >= _TRIES else play
