"""Finding the journal that holds a player's place at a table."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ono99lan.model.clean_text import folded
from ono99lan.store.journal import Journal, journals
from ono99lan.table.durable import Durable
from ono99lan.table.keys import Keys


class SavedSeat(NamedTuple):
    """Its journal is locked until it is closed."""

    journal: Journal
    durable: Durable


def seat_at(table: bytes, name: str | None, watch: bool, has_code: bool) -> SavedSeat | None:
    """The place that joining this table takes back. With no `name`, it may be anyone's on this computer."""

    def fits(durable: Durable) -> bool:
        # A journal with no log may hold a wrong code, so one that is typed now wins.
        is_usable = durable.identity.table == table and not (has_code and not durable.log)
        # The table is there, so what was closed was only one line of it.
        is_usable = is_usable and (durable.ended is None or durable.ended.closed)
        # Whoever came to watch may have a seat by now, or a promise of one, so that place suits any join.
        return is_usable and _is_named(durable, name) and (durable.identity.watch or not watch)

    paths = journals(table)
    return _latest(paths, lambda durable: fits(durable) and _holds_seat(durable)) or _latest(paths, fits)


def _holds_seat(durable: Durable) -> bool:
    identity = durable.identity
    key = Keys(identity.secret_key, identity.table, identity.solo).public
    return durable.log is not None and durable.log.table.seat_of(key) is not None


def unfinished(name: str | None, path: Path | None) -> SavedSeat | None:
    """The latest match that can be resumed."""

    def fits(durable: Durable) -> bool:
        goes_on = durable.log is not None and durable.log.table.board.phase != "over" and not durable.ended
        return goes_on and _is_named(durable, name)

    return _latest([path] if path else journals(), fits)


def _is_named(durable: Durable, name: str | None) -> bool:
    return name is None or folded(durable.identity.name) == folded(name)


def _latest(paths: list[Path], fits: Callable[[Durable], bool]) -> SavedSeat | None:
    for path in paths:
        if reclaimed := Journal.reclaim(path):
            if fits(reclaimed[1]):
                return SavedSeat(*reclaimed)
            reclaimed[0].close()
    return None
