"""Who gives way at a rematch to those in the queue: first the bots, and then the last placed."""

from ono99lan.model.places import places
from ono99lan.table.context import Context
from ono99lan.table.host.watching import Visitor, Watching
from ono99lan.table.match_history import exits_of


class Rotation:
    """It lasts for as long as the lobby, so that a phone which wakes there still gets its turn."""

    def __init__(self, context: Context, watching: Watching) -> None:
        self._context, self._watching = context, watching
        self._waited: frozenset[bytes] = frozenset()
        self._last_placed: tuple[bytes | None, ...] = ()

    def plan(self) -> None:
        """Note who has waited through the match that is over, and how its players were placed."""
        table = self._context.table
        placed = places(table.board, exits_of(self._context.log))
        # Of two who tie, the one with more wins has probably been sitting longer.
        placed.sort(key=lambda each: (each.number, table.players[each.seat].wins), reverse=True)
        self._last_placed = tuple(table.players[each.seat].key for each in placed)
        self._waited = frozenset(each.key for each in self._watching.queue())

    def next_change(self) -> tuple[Visitor, int] | None:
        """Find who sits down next, and in which seat."""
        table, awake = self._context.table, self._watching.awake()
        visitor = next(
            (each for each in self._watching.queue() if each in awake and each.key in self._waited), None
        )
        bots = [seat for seat, each in enumerate(table.players) if each.key is None]
        people = [seat for key in self._last_placed if (seat := table.seat_of(key)) is not None]
        return (visitor, [*reversed(bots), *people][0]) if visitor and (bots or people) else None
