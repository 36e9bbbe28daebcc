"""The hands of a recorded match that may still be in play somewhere, whose face-down cards are not shown."""

from typing import NamedTuple

from msgspec.structs import replace

from ono99lan.model.events import TookOver
from ono99lan.model.table import Table
from ono99lan.rules.events import HandEnded
from ono99lan.table.log import Log


class LiveHands(NamedTuple):
    """`own` is the last log of a journal, and `others` are the same seat's on other branches."""

    own: Log
    others: tuple[Log, ...]

    def has(self, log: Log) -> bool:
        """Whether the hand that this log of the journal records is one of them."""
        table, last = log.table, self.own.table
        if last.board.phase == "playing" and table.board.hand_number == last.board.hand_number:
            return True
        if any(each.table.board.phase == "playing" and each.digest == log.digest for each in self.others):
            return True
        # Where a branch began in mid-hand, this computer cannot know how far the other side has come.
        # If the deck was lost there, only cards that were held here are at stake, until the match is over.
        return any(
            isinstance(event, TookOver) and event.branch and (event.whole or last.board.phase != "over")
            for step in log.steps
            if step.base and step.base.board.phase == "playing"
            for event in step.events
        )


def face_down(result: HandEnded) -> HandEnded:
    """The end of a hand, without the cards that were left."""
    return replace(result, hands=tuple(None if hand is None else () for hand in result.hands))


def with_result_face_down(table: Table) -> Table:
    result = table.board.result
    return replace(table, board=replace(table.board, result=face_down(result))) if result else table
