"""A recorded match, told as its seat was."""

from collections.abc import Iterator
from pathlib import Path

from ono99lan.peer import replay
from ono99lan.player.told import Told


class Recording:
    """With no `path`, the latest match."""

    def __init__(self, path: Path | None) -> None:
        self.path = path or replay.latest_match()

    def retell(self, verify: bool) -> Iterator[Told]:
        return (Told(*each) for each in replay.retell(self.path, verify))
