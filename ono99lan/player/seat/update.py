"""One thing that a seat is told: the typed fact, the view just after it, and its sentence."""

from typing import NamedTuple

from ono99lan.model.events import Readied
from ono99lan.model.notices import CardsChanged, ClockChanged, Notice, Rejoined, TableUpdate, Verified
from ono99lan.model.seat_view import SeatView
from ono99lan.model.table import Table
from ono99lan.rules.events import Dealt, Drew, DroppedOut, HandEnded, Played
from ono99lan.text.narration import event_text
from ono99lan.text.notices import notice_text


class SeatUpdate(NamedTuple):
    """`view` is None for a problem that came before the table did. `rings`: sound the bell.

    An event has the table `before` it too. `skipped`: it came on the way to a result that was skipped to.
    """

    change: TableUpdate
    view: SeatView | None
    before: Table | None = None
    rings: bool = False
    skipped: bool = False

    @property
    def text(self) -> str:
        if isinstance(self.change, Notice):
            return notice_text(self.change, self.view)
        assert self.view and self.before, "an event has its tables"
        return event_text(self.change, self.before, self.view.table)

    @property
    def is_quiet(self) -> bool:
        """Whether it is for programs alone: people can see it on the table, or need not know."""
        view = self.view
        match self.change:
            case Dealt() | Played() | Drew() | DroppedOut() | HandEnded() | Verified() if self.skipped:
                return True
            case Readied() | CardsChanged():
                return True
            case Rejoined() if view:
                return view.role == "host"
            case ClockChanged() if (
                view and view.shared and not view.others_here and view.board.phase == "between"
            ):
                return True  # all at the keyboard get ready together, so nobody is waited for
            case ClockChanged(was_stalled) if view:
                return view.waiting.kind == "turn" if view.waiting else not was_stalled
        return False
