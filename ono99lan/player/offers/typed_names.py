"""Whom a typed name means."""

from collections.abc import Mapping, Sequence

from ono99lan.clean_text import folded
from ono99lan.errors import ErrorCode, UserError
from ono99lan.model import commands as c
from ono99lan.model.commands import Person
from ono99lan.model.permissions import bots_for_good, seat_of, targets
from ono99lan.model.seat_view import SeatView
from ono99lan.player.offers.next_step import holding_up
from ono99lan.player.offers.people import chatters

_NOBODY: dict[type[c.PersonOrder], ErrorCode] = {
    c.SetBotLevel: "no_bot",
    c.Remove: "nobody_else",
    c.Readmit: "nobody_removed",
    c.GiveTokens: "no_person",
    c.SeatWatcher: "nobody_wants_a_seat",
    c.RetireBot: "nobody_left",
    c.KeepBot: "nobody_left",
    c.StandIn: "nobody_away",
    c.Nudge: "nobody_to_nudge",
    c.Promote: "nobody_to_promote",
}
_MOST_NAMES = 12


class TypedNames:
    """Each method raises UserError if it is not clear. `seen` has every name that has been at the table."""

    def __init__(self, view: SeatView, seen: Mapping[str, str]) -> None:
        self._view, self._seen = view, seen

    def target(self, kind: type[c.PersonOrder], name: str) -> Person:
        view = self._view
        if view.role != "host":
            raise UserError("only_host")
        among = targets(kind, view.table, view.watchers)
        if kind is c.Readmit and not name:
            among = among[-1:]
        if kind is c.StandIn:
            # Somebody who is here has to be named, and is meant only if nobody who is away could be.
            wanted, away = folded(name), [each for each in among if each.name in view.table.away]
            is_whole = any(folded(each.name) == wanted for each in among)
            if not is_whole and (not name or any(folded(each.name).startswith(wanted) for each in away)):
                among = away
        if kind is c.Nudge and not name:
            among = [each for each in among if seat_of(each, view.table) in holding_up(view)] or among
        return self.among(among, name, _NOBODY[kind])

    def bot_making_room(self, name: str) -> Person | None:
        if not name and self._view.table.has_room:
            return None
        return self.among(bots_for_good(self._view.table), name, "no_bot")

    def chatter(self, name: str) -> Person:
        return self.among(chatters(self._view), name, "nobody_else")

    def among(self, people: Sequence[Person], name: str, if_none: ErrorCode) -> Person:
        """By a name or the start of one. With no name, the only one there is."""
        wanted = folded(name)
        if whole := [each for each in people if folded(each.name) == wanted]:
            return whole[-1]
        if not people:
            raise UserError(if_none)
        begun = [each for each in people if folded(each.name).startswith(wanted)]
        # Once Dan has gone, "Dan" is still his name, and not the start of Daniela's.
        if begun and wanted in self._seen:
            raise UserError("person_gone", name=self._seen[wanted])
        if len(begun) == 1:
            return begun[0]
        names = [each.name for each in people[:_MOST_NAMES]]
        raise UserError("which_bot" if if_none == "no_bot" else "which_person", names=names)
