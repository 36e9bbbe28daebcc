"""What the screen keeps about one practice hand. It sets the pace of the bots."""

import asyncio
from collections.abc import Callable

from ono99lan.model.commands import TurnId
from ono99lan.model.seat_view import SeatView
from ono99lan.player.learning.practice import Practice
from ono99lan.player.seat.feed import Feed
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.rules.cards import Move
from ono99lan.rules.events import Played
from ono99lan.ui.screen.table_display import LAST_CARD_SECONDS, TableDisplay
from ono99lan.ui.screen.toolkit.page import Screen

_SLOWEST_PACE = 2


class PracticeDisplay(TableDisplay):
    """A practice hand on the screen. The bots play on for as long as `is_on_show` says."""

    def __init__(self, screen: Screen, practice: Practice, is_on_show: Callable[[], bool]) -> None:
        super().__init__(screen, Feed())
        self.practice, self._is_on_show = practice, is_on_show
        self._pace = min(practice.view.table.options.pace_ms / 1000, _SLOWEST_PACE)
        self._moved_at = self.screen.now()
        self.cards.hold(practice.view.hand)
        self._wake_bot()

    @property
    def view(self) -> SeatView:
        return self.practice.view

    @property
    def takes_cards(self) -> bool:
        return self._is_on_show() and self.screen.pages[-1].covers_all

    @property
    def last_card_lasts(self) -> float:
        """The seconds until the results may cover it."""
        return self._moved_at + LAST_CARD_SECONDS * min(self._pace, 1) - self.screen.now()

    def play(self, move: Move, turn: TurnId) -> None:
        if turn == self.view.turn_id:
            self._hear(self.practice.play(move))

    def hint(self) -> None:
        self._hear(self.practice.hint())

    def _wake_bot(self) -> None:
        if self.practice.awaits_a_bot:
            asyncio.get_running_loop().call_later(self._pace, self._move_bot)

    def _move_bot(self) -> None:
        if self._is_on_show():
            self._hear(self.practice.move_bot())

    def _hear(self, news: list[SeatUpdate]) -> None:
        for told in news:
            self.feed.hear(told)
            self.hear(told)
            if isinstance(told.change, Played):
                self._moved_at = self.screen.now()
                self._wake_bot()
