"""One hand as its dealer runs it: the only code that touches the face-down cards."""

from collections.abc import Iterable, Sequence

from ono99lan.rules import moves
from ono99lan.rules.board import Board, discarded, fold
from ono99lan.rules.cards import HAND_SIZE, LIMIT, Card, Move
from ono99lan.rules.events import Dealt, Drew, DroppedOut, HandEnding, HandEvent, Played
from ono99lan.rules.match import settle
from ono99lan.rules.moves import IllegalMove
from ono99lan.rules.shuffle import shuffled
from ono99lan.rules.view import View


class Hand:
    """`held` is each seat's cards, and `pile` the draw pile with its top card first."""

    def __init__(
        self,
        board: Board,
        held: Iterable[Iterable[Card]],
        pile: Iterable[Card],
        seed: bytes,
        reshuffles: int = 0,
    ) -> None:
        self.board = board
        self.held = [list(cards) for cards in held]
        self.pile = list(pile)
        self.seed = seed
        self.reshuffles = reshuffles

    @classmethod
    def deal(cls, board: Board, seed: bytes) -> tuple["Hand", list[HandEvent]]:
        """Deal the next hand of a match that stands between hands."""
        hand = cls(board, ([] for _ in board.standings), shuffled(board.rules.variant.deck, seed, 0), seed)
        for seat in board.still_in:
            hand._take(seat, HAND_SIZE, ())
        dealt = Dealt(board.next_leader() if hand._four_onos() is None else None)
        return hand, [hand._tell(dealt), *hand.judge()]

    def copy(self) -> "Hand":
        return Hand(self.board, self.held, self.pile, self.seed, self.reshuffles)

    def take_board(self, board: Board) -> None:
        """The table's board may have changed with no card moving, as when the host gives a token."""
        self.board = board

    def view(self, seat: int) -> View:
        return View(self.board, seat, tuple(self.held[seat]))

    def check(self, seat: int, move: Move) -> None:
        board = self.board
        if board.phase != "playing":
            raise IllegalMove("not_playing")
        if seat != board.turn:
            raise IllegalMove("not_your_turn")
        if reason := moves.why_barred(board.rules, move, self.held[seat], board.total, board.owed):
            raise IllegalMove(reason)

    def play(self, seat: int, move: Move) -> list[HandEvent]:
        """Make a move, or raise IllegalMove and change nothing."""
        self.check(seat, move)
        board, rules = self.board, self.board.rules
        cards = discarded(move)
        for card in cards:
            self.held[seat].remove(card)
        total = moves.total_after(rules, move, board.total)
        if total >= LIMIT:
            played = Played(seat, move, total, None, board.direction, 1, drew=False, reshuffled=False)
            return [self._tell(played), self._end("reached_99", seat)]
        drew = not rules.manual_draw
        reshuffled = drew and self._take(seat, len(cards), board.discards + cards)
        direction = board.direction_after(move)
        goes_again = moves.goes_again(rules, move, board.total, board.owed)
        owed = moves.owed_after(rules, move, board.total, board.owed)
        turn = seat if goes_again else board.next_in(seat, direction)
        four_onos = self._four_onos()
        next_turn = turn if four_onos is None else None
        played = Played(seat, move, total, next_turn, direction, owed, drew, reshuffled)
        return [self._tell(played), *self._judge(four_onos)]

    def draw(self, seat: int) -> list[HandEvent]:
        """Take the card that manual drawing left on the pile."""
        if self.board.may_draw != seat:
            raise IllegalMove("no_draw")
        return [self._tell(Drew(seat, self._take(seat, 1, self.board.discards))), *self.judge()]

    def judge(self) -> list[HandEvent]:
        """All that follows from the cards as they lie, with nobody moving."""
        return self._judge(self._four_onos())

    def _judge(self, four_onos: int | None) -> list[HandEvent]:
        if four_onos is not None:
            return [self._end("four_onos", four_onos)]
        events: list[HandEvent] = []
        while (seat := self.board.turn) is not None and self._stuck(seat):
            if not self.board.rules.variant.last_one_wins:
                return [self._end("no_move", seat)]
            if len(self.board.still_in) == 2:
                return [*events, self._tell(DroppedOut(seat, None)), self._end("last_one", None)]
            events.append(self._tell(DroppedOut(seat, self.board.next_in(seat, self.board.direction))))
        return events

    def _stuck(self, seat: int) -> bool:
        board, held = self.board, self.held[seat]
        for card in held:
            if not moves.why_barred(board.rules, card, held, board.total, board.owed):
                return False
        may_redraw = not moves.why_barred(board.rules, "redraw", held, board.total, board.owed)
        # Between the two cards of a Double Play, a card not yet drawn may be the way out.
        return not may_redraw and board.may_draw != seat

    def _four_onos(self) -> int | None:
        if self.board.rules.variant.four_onos != "lose":
            return None
        return next((seat for seat, held in enumerate(self.held) if moves.has_four_onos(held)), None)

    def _take(self, seat: int, count: int, discards: Sequence[Card]) -> bool:
        """Draw, and say whether the pile had to be rebuilt."""
        reshuffled = len(self.pile) < count
        if reshuffled:
            self.reshuffles += 1
            self.pile += shuffled(discards, self.seed, self.reshuffles)
        self.held[seat] += self.pile[:count]
        del self.pile[:count]
        return reshuffled

    def _end(self, ending: HandEnding, loser: int | None) -> HandEvent:
        return self._tell(settle(self.board, self.held, ending, loser))

    def _tell(self, event: HandEvent) -> HandEvent:
        self.board = fold(self.board, event)
        return event
