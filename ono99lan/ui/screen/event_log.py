"""What has been told at a table so far: the log, the last verdict and the card that is in the air."""

from collections import deque
from typing import NamedTuple

from ono99lan.model.seat_view import Happening, Notice, SeatView
from ono99lan.peer.clock import now
from ono99lan.rules import events as game
from ono99lan.text.narration import narrate

_LOG_LINES = 300
_LOOKS = {
    "said": "chat",
    "mismatch": "danger",
    "warning": "tense",
    "lost": "tense",
    "hand_ended": "gold",
    "match_ended": "gold",
    "played": "",
    "dropped_out": "",
}
# These are shown on the table itself.
_UNLOGGED = ("verified", "refused", "hint", "clock", "ready")


class Told(NamedTuple):
    text: str
    look: str


class Story:
    def __init__(self) -> None:
        self.log: deque[Told] = deque(maxlen=_LOG_LINES)
        self.verdict = ""
        self.played_at = self.ended_at = float("-inf")

    def hear(self, happening: Happening, sight: SeatView | None) -> str:
        """Returns its sentence."""
        line = narrate(happening, sight)
        if not line.quiet and line.event not in _UNLOGGED:
            self.log.append(Told(line.text, _LOOKS.get(line.event, "dim")))
        match happening:
            case Notice("verified" | "unchecked" | "mismatch" as kind):
                self.verdict = kind
            case game.Dealt() | game.Started():
                self.verdict = ""
            case game.Played():
                self.played_at = now()
            case game.HandEnded():
                self.ended_at = now()
        return line.text
