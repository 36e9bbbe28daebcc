"""One thing that a seat is told: the typed change, the view just after it, and how it is told."""

from ono99lan.model.notices import Notice, TableUpdate, Verified
from ono99lan.model.seat_view import SeatView
from ono99lan.model.table import Table
from ono99lan.player.seat.notices import event_spec, notice_spec
from ono99lan.rules.events import Dealt, Drew, DroppedOut, HandEnded, Played


class SeatUpdate:
    """An event or a notice for one seat. There is no `view` for a problem that came before the table did.

    An event has the table `before` it too. `rings`: sound the bell.
    `skipped`: it came on the way to a result that was skipped to.
    """

    def __init__(
        self,
        change: TableUpdate,
        view: SeatView | None,
        before: Table | None = None,
        rings: bool = False,
        skipped: bool = False,
    ) -> None:
        self.change, self.view, self.before, self.rings, self.skipped = change, view, before, rings, skipped
        if isinstance(change, Notice):
            self.spec = notice_spec(change, view)
        else:
            assert view and before, "an event has its tables"
            self.spec = event_spec(change, before, view)
        self.text = self.spec.text
        is_skipped = skipped and isinstance(change, Dealt | Played | Drew | DroppedOut | HandEnded | Verified)
        # Whether it is for programs alone.
        self.is_quiet = is_skipped or self.spec.shown == "nowhere"
