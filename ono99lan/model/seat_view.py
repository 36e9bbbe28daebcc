"""What a screen, or any other player, is shown."""

from typing import Literal

from msgspec import Struct

from ono99lan.model import events as e
from ono99lan.model.events import Table, TableEvent
from ono99lan.rules.cards import Card
from ono99lan.rules.view import View
from ono99lan.wire.messages import Watcher

# Events that keep the table working, and that no player needs to hear of.
PLUMBING = (e.Snapshot, e.Committed, e.Opened, e.Revealed, e.ContactChanged, e.VoterAdded, e.VoterDropped)

NoticeKind = Literal[
    "joined",
    "back",
    "lost",
    "rival",
    "refused",
    "said",
    "clock",
    "watchers",
    "hint",
    "verified",
    "unchecked",
    "mismatch",
    "warning",
    "info",
]


class Notice(Struct, frozen=True):
    """Something that this peer has to say, and that is not in the log.

    `about` is a refusal's code, a hint's move, or the name of who spoke or hosts elsewhere.
    """

    kind: NoticeKind
    text: str = ""
    about: str = ""


Happening = TableEvent | Notice


class Waiting(Struct, frozen=True):
    """A clock of the table's, which runs out at `until` on this peer's own."""

    kind: str
    seat: int | None
    until: float


class SeatView(Struct, frozen=True):
    table: Table
    seat: int | None = None
    hand: tuple[Card, ...] = ()
    legal: tuple[str, ...] = ()
    role: Literal["host", "guest", "lost"] = "guest"
    waiting: Waiting | None = None
    watchers: tuple[Watcher, ...] = ()

    @property
    def view(self) -> View:
        return View(self.table.board, self.seat, self.hand)

    @property
    def stalled(self) -> bool:
        """Whether the host is cut off from too many voters to go on."""
        return self.waiting is not None and self.waiting.kind == "voters"


def hand_shown(table: Table, seat: int | None, received: tuple[Card, ...]) -> tuple[Card, ...]:
    board = table.board
    if seat is None or board.phase == "lobby" or not board.cards[seat]:
        return ()
    if board.result and seat < len(board.result.hands):
        return board.result.hands[seat] or ()
    return received
