"""Options that the host is still stepping through. The table hears only of the value that they stop at."""

import asyncio
from collections.abc import Callable

from ono99lan.model.choices import Choices, options_of, rules_of
from ono99lan.player.offers import options
from ono99lan.player.offers.commands import SetOptions
from ono99lan.player.seat.seat import Seat

# Longer than the gap between two unhurried presses of an arrow.
_SETTLING_SECONDS = 0.8


class OptionDraft:
    def __init__(self, seat: Seat, repaint: Callable[[], None]) -> None:
        self._seat, self._repaint = seat, repaint
        self._draft: Choices | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def choices(self) -> Choices:
        return self._draft or self._seat.choices

    def change(self, change: Choices) -> None:
        self._draft = options.changed(self.choices, change)
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_SETTLING_SECONDS, self.send)

    def send(self) -> None:
        """Also before any other command, so that Start plays by the rules on show."""
        draft, self._draft = self._draft, None
        if draft is None or self._seat.ending:
            return
        table = self._seat.view.table
        if (rules_of(draft), options_of(draft)) != (table.board.rules, table.options):
            self._seat.do(SetOptions(draft, remember=table.board.phase == "lobby"))
        self._repaint()
