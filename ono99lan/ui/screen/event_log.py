"""What has been told at a table so far: the log, and the last verdict."""

import asyncio
from collections import deque
from typing import NamedTuple

from ono99lan.model import notices as n
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.rules import events as game

_LOG_LINES = 300
# After a change of language. Each keeps a whole view in memory.
_LINES_RETOLD = 12
_LOOKS: dict[type, str] = {
    n.ChatHeard: "chat",
    n.Mismatch: "danger",
    n.Problem: "tense",
    n.HostLost: "tense",
    game.HandEnded: "gold",
    game.MatchEnded: "gold",
    game.Played: "",
    game.DroppedOut: "",
}
# These are shown on the table itself.
_UNLOGGED = (
    n.Verified,
    n.Refusal,
    n.Declined,
    n.Hint,
    n.ClockChanged,
    n.StillLost,
    n.MuteChanged,
    n.BellChanged,
    n.LanguageChanged,
    n.PhonesInvited,
    n.SeatClaimed,
)


class LogLine(NamedTuple):
    text: str
    look: str


class EventLog:
    def __init__(self) -> None:
        self.lines: deque[LogLine] = deque(maxlen=_LOG_LINES)
        self.verdict: n.Verdict | None = None
        self._latest: deque[SeatUpdate] = deque(maxlen=_LINES_RETOLD)

    def hear(self, told: SeatUpdate) -> None:
        change = told.change
        if not told.is_quiet and not isinstance(change, _UNLOGGED):
            self.lines.append(_line(told))
            self._latest.append(told)
        if isinstance(change, n.LanguageChanged):
            for at, each in enumerate(self._latest, -len(self._latest)):
                self.lines[at] = _line(each)
        elif isinstance(change, n.Verdict):
            self.verdict = change
        elif isinstance(change, game.Dealt | game.Started) or change == n.HostLost("following"):
            self.verdict = None


def _line(told: SeatUpdate) -> LogLine:
    return LogLine(told.text, _LOOKS.get(type(told.change), "dim"))


def now() -> float:
    """The clock that the screen's timers run on."""
    return asyncio.get_running_loop().time()
