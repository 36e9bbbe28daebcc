"""Messages and typed lines, for a test that reads and writes plain strings."""

from typing import NamedTuple

from ono99lan.player.offers.next_step import blocker, next_step
from ono99lan.player.offers.situation import LaptopState, Situation
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.text.language import ENGLISH
from ono99lan.ui.lines.table_verbs import read_line

english = ENGLISH.render


class Heard(NamedTuple):
    """An update, whose words are made only if they are asked for."""

    change: object
    view: object
    before: object = None
    rings: bool = False
    skipped: bool = False

    @property
    def text(self):
        return english(SeatUpdate(*self).text)

    @property
    def event(self):
        return SeatUpdate(*self).spec.event

    @property
    def is_quiet(self):
        return SeatUpdate(*self).is_quiet


def heard(update):
    return Heard(update.change, update.view, update.before, update.rings, update.skipped)


def situation_at(view):
    """For a laptop's player who has a view and no `Seat`."""
    return Situation(view, next_step(view), blocker(view, None), laptop=LaptopState(True, False, [], []))


def parse(line, seat):
    return read_line(line, seat.situation() if hasattr(seat, "situation") else situation_at(seat.view))
