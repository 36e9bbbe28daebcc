"""What the screen keeps about any table at which cards are played: the cards' places, and their motion."""

from ono99lan.model.commands import TurnId
from ono99lan.model.notices import Hint
from ono99lan.model.seat_view import SeatView
from ono99lan.player.seat.feed import Feed
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.rules.cards import Move
from ono99lan.rules.events import Dealt, Played
from ono99lan.ui.screen.drawing.motion import MoveInMotion
from ono99lan.ui.screen.held_cards import HeldCards
from ono99lan.ui.screen.toolkit.page import Screen

# The card that ends a hand stays on show this long, before the results cover it.
LAST_CARD_SECONDS = 1.2


class TableDisplay:
    def __init__(self, screen: Screen, feed: Feed) -> None:
        self.screen, self.feed = screen, feed
        self.move: MoveInMotion | None = None
        self.cards = HeldCards()

    @property
    def view(self) -> SeatView:
        raise NotImplementedError

    @property
    def takes_cards(self) -> bool:
        """Whether a card can be played, which it cannot while a dialog is over the table."""
        raise NotImplementedError

    def play(self, move: Move, turn: TurnId) -> None:
        raise NotImplementedError

    def has_motion(self, view: SeatView) -> bool:
        return self.screen.has_motion and view.table.options.pace_ms > 0

    def hear(self, told: SeatUpdate) -> None:
        match told.change:
            case Hint(advice):
                self.cards.choose_card(advice.best)
            case Dealt():
                self.cards, self.move = HeldCards(), None
            case Played(seat, move) if told.view:
                origin = self.cards.played(move) if seat == told.view.seat else "seat"
                has_motion = self.has_motion(told.view)
                self.move = MoveInMotion(told.change, origin, self.screen.now()) if has_motion else None
        if told.view:
            self.cards.hold(told.view.hand)
        if told.rings:
            self.screen.ring()
        self.screen.repaint()
