"""What one seat knows: the board and its own cards. There is no place in it for any other card."""

from collections import Counter

from msgspec import Struct

from ono99lan.rules import moves
from ono99lan.rules.board import Board
from ono99lan.rules.cards import LIMIT, Card, Move


class View(Struct, frozen=True):
    board: Board
    seat: int | None = None
    hand: tuple[Card, ...] = ()

    def legal_moves(self) -> list[Move]:
        """Empty unless it is this seat's turn."""
        board = self.board
        if self.seat is None or board.turn != self.seat:
            return []
        return moves.legal_moves(board.rules, self.hand, board.total, board.owed)

    def safe_moves(self) -> list[Move]:
        return [move for move in self.legal_moves() if self.total_after(move) < LIMIT]

    def total_after(self, move: Move) -> int:
        return moves.total_after(self.board.rules, move, self.board.total)

    def unseen(self) -> Counter[Card]:
        """The cards that are in the other hands or in the draw pile."""
        return self.board.face_down() - Counter(self.hand)
