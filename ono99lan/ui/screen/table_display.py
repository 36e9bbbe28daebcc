"""What the screen keeps about any table at which cards are played: the log, the cards' places, the news."""

from typing import NamedTuple

from ono99lan.model.commands import TurnId
from ono99lan.model.seat_view import SeatView
from ono99lan.rules.cards import Move
from ono99lan.rules.events import Played
from ono99lan.ui.screen.drawing.motion import CardOrigin, MoveInMotion
from ono99lan.ui.screen.event_log import EventLog, now
from ono99lan.ui.screen.held_cards import HeldCards
from ono99lan.ui.screen.toolkit.canvas import Canvas
from ono99lan.ui.screen.toolkit.page import Screen

_NEWS_SECONDS = 8
# The card that ends a hand stays on show this long, before the results cover it.
LAST_CARD_SECONDS = 1.2


class News(NamedTuple):
    text: str
    look: str
    until: float


class TableDisplay:
    def __init__(self, screen: Screen, wants_motion: bool) -> None:
        self.screen, self.wants_motion = screen, wants_motion
        self.move: MoveInMotion | None = None
        self.log = EventLog()
        self.cards = HeldCards()
        self._news: News | None = None

    @property
    def view(self) -> SeatView:
        raise NotImplementedError

    @property
    def takes_cards(self) -> bool:
        """Not while a dialog is over the table."""
        raise NotImplementedError

    def play(self, move: Move, turn: TurnId) -> None:
        raise NotImplementedError

    def announce(self, text: str, look: str = "gold") -> None:
        self._news = News(text, look, now() + _NEWS_SECONDS)

    def forget_news(self) -> None:
        self._news = None

    def news(self, canvas: Canvas) -> News | None:
        if self._news is None or now() >= self._news.until:
            return None
        canvas.expires_in(self._news.until - now())
        return self._news

    def has_motion(self, view: SeatView) -> bool:
        return self.wants_motion and view.table.options.pace_ms > 0

    def _show_move(self, played: Played, view: SeatView) -> None:
        origin: CardOrigin = "seat"
        if played.seat == view.seat:
            origin = self.cards.played(played.move)
            if self._news and self._news.look != "chat":
                self._news = None
        self.move = MoveInMotion(played, origin, now()) if self.has_motion(view) else None
