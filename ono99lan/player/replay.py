"""A recorded match, told as its seat was."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from ono99lan.model.course import Course
from ono99lan.model.seat_view import SeatView
from ono99lan.peer import replay
from ono99lan.player.result import Result, result_of
from ono99lan.player.told import Told
from ono99lan.store.recorded import read_course


class Recording:
    """With no `path`, the latest match."""

    def __init__(self, path: Path | None) -> None:
        self.path = path or replay.latest_match()

    def result(self, view: SeatView) -> Result:
        return result_of(view, self._course)

    @cached_property
    def _course(self) -> Course:
        return read_course(self.path)[0]

    def retell(self, verify: bool) -> Iterator[Told]:
        return (Told(*each) for each in replay.retell(self.path, verify))
