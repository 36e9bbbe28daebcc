"""What the screen keeps about one practice hand."""

from collections.abc import Callable

from ono99lan.model.commands import TurnId
from ono99lan.model.seat_view import SeatView
from ono99lan.player.learning.practice import PacedPractice, Practice
from ono99lan.player.seat.feed import Feed
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.rules.cards import Move
from ono99lan.rules.events import Played
from ono99lan.ui.screen.table_display import LAST_CARD_SECONDS, TableDisplay
from ono99lan.ui.screen.toolkit.page import Screen


class PracticeDisplay(TableDisplay):
    """A practice hand on the screen. The bots play on for as long as `is_on_show` says."""

    def __init__(self, screen: Screen, practice: Practice, is_on_show: Callable[[], bool]) -> None:
        super().__init__(screen, Feed())
        self.practice, self._is_on_show = practice, is_on_show
        self._paced = PacedPractice(practice, self._hear, is_on_show)
        self._moved_at = self.screen.now()
        self.cards.hold(practice.view.hand)

    @property
    def view(self) -> SeatView:
        return self.practice.view

    @property
    def takes_cards(self) -> bool:
        return self._is_on_show() and self.screen.pages[-1].covers_all

    @property
    def last_card_lasts(self) -> float:
        """The seconds until the results may cover it."""
        return self._moved_at + LAST_CARD_SECONDS * min(self._paced.pace, 1) - self.screen.now()

    def play(self, move: Move, turn: TurnId) -> None:
        self._paced.play(move, turn)

    def hint(self) -> None:
        self._paced.hint()

    def _hear(self, update: SeatUpdate) -> None:
        self.feed.hear(update)
        self.hear(update)
        if isinstance(update.change, Played):
            self._moved_at = self.screen.now()
