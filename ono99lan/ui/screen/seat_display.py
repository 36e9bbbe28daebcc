"""One stay at one table: what this player has heard there, and all that its pages share."""

from collections.abc import Callable
from typing import NamedTuple

from ono99lan.model.commands import Command, Verb
from ono99lan.model.events import TookOver
from ono99lan.model.seat_view import Happening, Notice, SeatView
from ono99lan.peer.clock import now
from ono99lan.peer.peer import Peer
from ono99lan.player.preferences import Preferences
from ono99lan.rules import events as game
from ono99lan.text import words
from ono99lan.ui.screen.drawing.held_cards import HeldCards
from ono99lan.ui.screen.event_log import Story
from ono99lan.ui.screen.toolkit.app import Stage

_NEWS_SECONDS = 8
_NEWS_LOOKS = {"refused": "gold", "hint": "gold", "info": "strong", "said": "chat", "warning": "gold"}


class News(NamedTuple):
    text: str
    look: str
    until: float


class Sitting:
    def __init__(
        self, stage: Stage, peer: Peer, preferences: Preferences, new_game: Callable[[], None]
    ) -> None:
        self.stage, self.peer, self.preferences, self.new_game = stage, peer, preferences, new_game
        self.story = Story()
        self.hand = HeldCards()
        self.muted: set[str] = set()
        self.rival: str | None = None
        self.lost_at = 0.0
        self.playing_from: int | None = None
        self.wants_seat = not peer.identity.watch
        self._news: News | None = None
        self._rung_for: object = None

    @property
    def sight(self) -> SeatView:
        sight = self.peer.sight
        assert sight, "a table's pages are shown only once there is a table"
        return sight

    @property
    def hosts(self) -> bool:
        return self.sight.role == "host"

    @property
    def invitation(self) -> str:
        """The command that a friend types, if this peer is the one to type it at."""
        addresses = self.peer.join_addresses if self.hosts else []
        return words.join_command(addresses[0], self.peer.identity.code) if addresses else ""

    def order(self, verb: Verb, text: str = "", number: int = 1, instead: str = "") -> Callable[[], None]:
        return lambda: self.peer.command(Command(verb, text, number=number, instead=instead))

    def ask_for_seat(self) -> None:
        self.wants_seat = True
        self.order("sit")()
        self.announce("The host has been asked. A seat can be given between hands.")

    def announce(self, text: str, look: str = "gold") -> None:
        self._news = News(text, look, now() + _NEWS_SECONDS)

    def forget_news(self) -> None:
        self._news = None

    def news(self) -> News | None:
        if self._news is None or now() >= self._news.until:
            return None
        self.stage.repaint_in(self._news.until - now())
        return self._news

    def hear(self, happening: Happening, sight: SeatView | None) -> None:
        if isinstance(happening, Notice) and happening.kind == "said" and happening.about in self.muted:
            return
        text = self.story.hear(happening, sight)
        if isinstance(happening, Notice):
            self._notice(happening, text)
        elif isinstance(happening, TookOver):
            self.announce(text)
        elif isinstance(happening, game.Dealt):
            self.hand, self._news = HeldCards(), None
        elif isinstance(happening, game.Played) and sight and happening.seat == sight.seat:
            self._played(happening)
        if sight:
            self.hand.hold(sight.hand)
            self._ring_on_turn(sight)
        self.stage.repaint()

    def _notice(self, notice: Notice, text: str) -> None:
        if notice.kind in _NEWS_LOOKS:
            self.announce(text, _NEWS_LOOKS[notice.kind])
        if notice.kind == "hint" and notice.about in self.hand.slots:
            self.hand.chosen = [str(card) for card in self.hand.slots].index(notice.about)
        elif notice.kind == "mismatch":
            self.stage.tell(text, "This hand does not check out")
        elif notice.kind == "rival":
            self.rival = notice.about
        elif notice.kind == "lost":
            self.lost_at, self.rival = now(), None

    def _played(self, played: game.Played) -> None:
        slots, slot, self.playing_from = self.hand.slots, self.playing_from, None
        # Of two like cards, it is the one that was picked that goes.
        if slot is not None and slots[slot] == played.move:
            self.hand.give_up(slot)
        self.hand.chosen = None
        if self._news and self._news.look != "chat":
            self._news = None

    def _ring_on_turn(self, sight: SeatView) -> None:
        board = sight.table.board
        turn = (sight.table.match_number, board.hand_number, board.move)
        if sight.legal and board.turn == sight.seat and turn != self._rung_for:
            self._rung_for = turn
            goes_on = bool(board.plays) and board.plays[-1].seat == sight.seat
            if self.preferences.bell and not goes_on:
                self.stage.ring()
