"""How a match went, hand by hand, as far as one computer saw it."""

from typing import NamedTuple

from ono99lan.model.places import Exits
from ono99lan.model.table import Table
from ono99lan.rules.events import Standing
from ono99lan.rules.moves import deflects

# A safe card played at this total, or above it, is a close call.
CLOSE_CALL = 95


class HandStats(NamedTuple):
    """How one player did in a hand. `passes` are the Double Plays that they passed on."""

    standing: Standing
    lost: bool
    passes: int
    close_calls: int
    is_here: bool = True


class PastHand(NamedTuple):
    """`players` are those who were dealt in, by name. `moves` are those that were seen."""

    number: int
    players: dict[str, HandStats]
    moves: int


class MatchHistory(NamedTuple):
    hands: tuple[PastHand, ...] = ()
    exits: Exits = ()

    def is_whole(self, table: Table) -> bool:
        """Whether every move up to this table was seen, so that a count of them is true."""
        has_every_hand = len(self.hands) == table.board.hand_number
        return has_every_hand and sum(hand.moves for hand in self.hands) == table.board.move


def past_hand(table: Table) -> PastHand:
    board, result = table.board, table.board.result
    assert result, "only for a hand that has ended"
    safe = board.plays[:-1] if result.ending == "reached_99" else board.plays
    players = {}
    for seat in range(len(table.players)):
        if board.played_last_hand(seat):
            standing, own = board.standings[seat], [each for each in safe if each.seat == seat]
            players[table.players[seat].name] = HandStats(
                standing,
                lost=result.is_lost_by(seat),
                passes=sum(each.owed == 2 and deflects(board.rules, each.move, each.total) for each in own),
                close_calls=sum(each.total >= CLOSE_CALL for each in own),
                is_here=table.players[seat].status == "here",
            )
    return PastHand(board.hand_number, players, len(board.plays))
