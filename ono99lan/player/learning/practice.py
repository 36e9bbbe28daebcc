"""A hand that is played for practice, on the real engine. It has no host, no clock and no journal."""

import asyncio
from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from ono99lan import bots
from ono99lan.bots.advice import advise
from ono99lan.model import notices as n
from ono99lan.model.commands import TurnId
from ono99lan.model.played_match import Decision, Turn
from ono99lan.model.seat_view import SeatView
from ono99lan.model.table import Player, Table
from ono99lan.player.learning import review_words
from ono99lan.player.learning.review import Review
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.rules.board import fold
from ono99lan.rules.cards import Move, in_order
from ono99lan.rules.events import HandEvent, Played
from ono99lan.rules.hand import Hand
from ono99lan.text.language import Text, _, sentences
from ono99lan.text.words import card_name

_SLOWEST_PACE = 2


class Practice:
    """A hand of practice. Each method that moves returns what the player is told."""

    title: Text = ""
    # What the player is asked to do, if anything in particular.
    task: Text = ""

    def __init__(self, table: Table, hand: Hand, seat: int) -> None:
        self._table, self._hand, self._seat = table, hand, seat

    @property
    def view(self) -> SeatView:
        game = self._hand.view(self._seat)
        legal = () if self.is_over else tuple(game.legal_moves())
        return SeatView(self._table, self._seat, game.hand, legal)

    @property
    def is_over(self) -> bool:
        return self._hand.board.result is not None

    @property
    def awaits_a_bot(self) -> bool:
        return not self.is_over and self._hand.board.turn != self._seat

    @property
    def note(self) -> Text:
        """What there is to know now."""
        raise NotImplementedError

    def _bot_move(self) -> Move:
        raise NotImplementedError

    def play(self, move: Move) -> list[SeatUpdate]:
        if code := "not_playing" if self.is_over else self.view.why_not(move):
            return [SeatUpdate(n.Refusal(code), self.view)]
        return self._move(self._seat, move)

    def move_bot(self) -> list[SeatUpdate]:
        return self._move(self._hand.board.turn or 0, self._bot_move())

    def hint(self) -> list[SeatUpdate]:
        view = self.view
        if not view.legal:
            return [SeatUpdate(n.Refusal("not_your_turn"), view)]
        return [SeatUpdate(n.Hint(advise(view.game, view.table.easy_bots)), view)]

    def _move(self, seat: int, move: Move) -> list[SeatUpdate]:
        events = self._hand.play(seat, move)
        # Nobody misses a manual draw in practice.
        if self._hand.board.may_draw == seat:
            events += self._hand.draw(seat)
        return [self._tell(event) for event in events]

    def _tell(self, event: HandEvent) -> SeatUpdate:
        before, self._table = self._table, replace(self._table, board=fold(self._table.board, event))
        return SeatUpdate(event, self.view, before)


class PacedPractice:
    """Plays a practice hand in real time. The bots play on while it `is_on_show`, and `hear` is told all."""

    def __init__(
        self, practice: Practice, hear: Callable[[SeatUpdate], None], is_on_show: Callable[[], bool]
    ) -> None:
        self._practice, self._hear, self._is_on_show = practice, hear, is_on_show
        self.pace = min(practice.view.table.options.pace_ms / 1000, _SLOWEST_PACE)
        self._wake_bot()

    def play(self, move: Move, turn: TurnId | None) -> None:
        if turn == self._practice.view.turn_id:
            self._tell(self._practice.play(move))

    def hint(self) -> None:
        self._tell(self._practice.hint())

    def _wake_bot(self) -> None:
        if self._practice.awaits_a_bot:
            asyncio.get_running_loop().call_later(self.pace, self._move_bot)

    def _move_bot(self) -> None:
        if self._is_on_show():
            self._tell(self._practice.move_bot())

    def _tell(self, updates: list[SeatUpdate]) -> None:
        for update in updates:
            self._hear(update)
            if isinstance(update.change, Played):
                self._wake_bot()


class Retry(Practice):
    """A moment of a match, with bots in the other seats."""

    def __init__(self, review: Review, decision: Decision) -> None:
        turn = self._turn = decision.turn
        table = turn.table
        self._then = review.ending_of(table.board.hand_number)
        players = [
            each if seat == turn.seat else Player(each.name, None, "bot", each.level or table.options.level)
            for seat, each in enumerate(table.players)
        ]
        hand = turn.dealt.copy() if turn.dealt else _dealt_afresh(turn)
        hand.take_board(table.board)
        super().__init__(
            replace(table, players=tuple(players), options=replace(table.options, turn_ms=0)), hand, turn.seat
        )
        self.title = _("Hand {hand} again", hand=table.board.hand_number)

    def _bot_move(self) -> Move:
        seat = self._hand.board.turn or 0
        level = self._table.players[seat].level or ""
        return bots.choose(level, self._hand.view(seat), Random(bots.move_seed(self._hand)))

    @property
    def note(self) -> Text:
        turn = self._turn
        if now := self._hand.board.result:
            return review_words.tried_again(turn.table.board.rules, self._seat, now, self._then)
        if self._hand.board.move > turn.table.board.move:
            return ""
        cards = (
            _("The cards lie as they did, and bots play the other seats.")
            if turn.dealt
            else _("The face-down cards of this hand were never shown, so they are dealt afresh.")
        )
        return sentences(
            cards, _("Last time you played {card}.", card=card_name(turn.move, turn.table.board.rules))
        )


def _dealt_afresh(turn: Turn) -> Hand:
    """In the same way at every try."""
    rng, board = Random(turn.number), turn.table.board
    pile = in_order(turn.view.game.unseen().elements())
    rng.shuffle(pile)
    held = [
        turn.cards if seat == turn.seat else [pile.pop() for _ in range(min(count, len(pile)))]
        for seat, count in enumerate(board.cards)
    ]
    return Hand(board, held, pile, rng.randbytes(32))
