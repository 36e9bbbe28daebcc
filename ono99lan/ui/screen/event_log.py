"""What has been told at a table so far: the log, and the last verdict."""

import asyncio
from collections import deque

from ono99lan.model import notices as n
from ono99lan.player.told import Told
from ono99lan.rules import events as game
from ono99lan.text.language import spoken

_LOG_LINES = 300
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


class LogLine:
    def __init__(self, told: Told) -> None:
        self._told = told
        self._texts: dict[str, str] = {}
        self.look = _LOOKS.get(type(told.happening), "dim")

    @property
    def text(self) -> str:
        """It follows a change of language."""
        if spoken() not in self._texts:
            self._texts[spoken()] = self._told.text
        return self._texts[spoken()]


class EventLog:
    def __init__(self) -> None:
        self.lines: deque[LogLine] = deque(maxlen=_LOG_LINES)
        self.verdict: n.Verdict | None = None

    def hear(self, told: Told) -> None:
        happening = told.happening
        if not told.is_quiet and not isinstance(happening, _UNLOGGED):
            self.lines.append(LogLine(told))
        if isinstance(happening, n.Verdict):
            self.verdict = happening
        elif isinstance(happening, game.Dealt | game.Started) or happening == n.HostLost("following"):
            self.verdict = None


def now() -> float:
    """The clock that the screen's timers run on."""
    return asyncio.get_running_loop().time()
