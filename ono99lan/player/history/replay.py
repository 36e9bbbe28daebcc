"""A recorded match, told as its seat was."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ono99lan.errors import UserError
from ono99lan.model.match_history import MatchHistory
from ono99lan.model.played_match import JudgedMatch
from ono99lan.model.seat_view import SeatView
from ono99lan.model.table import Table
from ono99lan.peer import replay
from ono99lan.player.seat.result import Result, result_of
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.rules.cards import AllHands
from ono99lan.store.recorded import read_match_history


class ReplayStep(NamedTuple):
    """`hands` is None for a hand that may still be in play, or whose deck was never revealed."""

    told: SeatUpdate
    view: SeatView
    hands: AllHands | None


class Recording:
    """With no `path`, the latest match. It has a `warning` if a later journal could not be read."""

    def __init__(self, path: Path | None) -> None:
        self.path, troubles = (path, []) if path else replay.latest_match()
        self.warning = UserError("earlier_match", trouble=troubles[0]) if troubles else None

    async def judged(self) -> JudgedMatch:
        return await replay.judge(self.path)

    def result(self, view: SeatView) -> Result:
        return result_of(view, self._history_and_table[0])

    @cached_property
    def _history_and_table(self) -> tuple[MatchHistory, Table | None]:
        return read_match_history(self.path)

    @property
    def losers(self) -> dict[int, list[str]]:
        """For each hand that was seen, by its number."""
        history, last = self._history_and_table
        losers = {
            hand.number: [name for name, each in hand.players.items() if each.lost] for hand in history.hands
        }
        if last and last.board.hand_number:
            losers.setdefault(last.board.hand_number, [])
        return losers

    def check_hand(self, number: int) -> int:
        if not (most := max(self.losers, default=0)):
            raise UserError("nothing_recorded_in", path=self.path)
        if not 1 <= number <= most:
            raise UserError("no_such_hand", hand=number, most=most)
        return number

    def steps(self, verify: bool) -> Iterator[ReplayStep]:
        for change, view, before, hands in replay.retell(self.path, verify):
            yield ReplayStep(SeatUpdate(change, view, before), view, hands)
