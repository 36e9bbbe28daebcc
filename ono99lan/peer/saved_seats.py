"""Finding the journal that holds a player's place at a table."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ono99lan.clean_text import folded
from ono99lan.errors import UserError
from ono99lan.store.index import Index
from ono99lan.store.journal import Journal, check_not_in_use, journals_of
from ono99lan.store.journal_files import JournalFile, journal_files
from ono99lan.table.durable import Durable
from ono99lan.table.keys import keys_of
from ono99lan.table.records import PUT_AWAY, Identity, Logged


class SavedSeat(NamedTuple):
    """Its journal is locked until it is closed."""

    journal: Journal
    durable: Durable


def seat_at(
    table: bytes, name: str | None, watch: bool, has_code: bool, or_companions: bool = False
) -> SavedSeat | None:
    """The place that joining this table takes back. With no `name`, it may be anyone's on this computer.

    With `or_companions`, it is a companion's if that player's own has gone to another device.
    """

    def fits(durable: Durable) -> bool:
        # A journal with no log may hold a wrong code, so one that is typed now wins.
        is_usable = durable.identity.table == table and not (has_code and not durable.log)
        # The table is there, so what was closed was only one branch of it.
        is_usable = is_usable and (
            durable.ended is None or (durable.ended.closed and not durable.ended.seat_given)
        )
        # Whoever came to watch may have a seat by now, or a promise of one, so that place suits any join.
        return is_usable and _is_named(durable, name) and (durable.identity.watch or not watch)

    files, troubles = journals_of(table), list[UserError]()
    saved = _latest(files, lambda durable: fits(durable) and _holds_seat(durable), troubles)
    if saved := saved or _latest(files, fits, []):
        return saved
    if troubles:
        raise troubles[0]
    return _companions_seat(files, name) if or_companions else None


def _companions_seat(files: list[JournalFile], name: str | None) -> SavedSeat | None:
    """Make a companion the laptop's own player, once, if that player's seat has gone to another device."""

    def is_given_away(durable: Durable) -> bool:
        is_given = durable.ended is not None and durable.ended.seat_given
        return is_given and bool(durable.carried.companions) and _is_named(durable, name)

    if not (given := _latest(files, is_given_away, [])):
        return None
    given.journal.close()
    untried = [each for each in given.durable.carried.companions if not _has_journal(files, each.secret_key)]
    if not untried:
        return None
    first, *others = untried
    old = given.durable.identity
    identity = Identity(old.table, first.secret_key, first.name, old.code, port=old.port)
    carried = replace(given.durable.carried, companions=tuple(others))
    return SavedSeat(Journal(identity), Durable(identity, [Logged(carried=carried)]))


def _has_journal(files: list[JournalFile], secret_key: bytes) -> bool:
    if saved := _latest(files, lambda durable: durable.identity.secret_key == secret_key, []):
        saved.journal.close()
    return saved is not None


def _holds_seat(durable: Durable) -> bool:
    key = keys_of(durable.identity).public
    is_left = durable.ended is not None and durable.ended.set_aside
    return durable.log is not None and durable.log.table.seat_of(key) is not None and not is_left


def unfinished(name: str | None) -> tuple[SavedSeat | None, list[UserError]]:
    """The latest match that can be resumed, and what is wrong with any later journals."""
    files, troubles = journal_files(), list[UserError]()
    index = Index(files)
    try:
        for file in filter(index.may_resume, _without_stale_copies(files)):
            if saved := _reclaim(file, troubles):
                if not _is_unfinished(saved.durable):
                    index.note(file)
                elif _is_named(saved.durable, name):
                    return saved, troubles
                saved.journal.close()
        return None, troubles
    finally:
        index.save()


def _without_stale_copies(files: list[JournalFile]) -> list[JournalFile]:
    """Leave out each copy of a journal that has been played on since."""
    last_played = {each.stamp: each.played for each in reversed(files)}
    return [each for each in files if each.stamp is None or each.played == last_played[each.stamp]]


def unfinished_in(path: Path, name: str | None) -> SavedSeat:
    """Even if it was closed, put away or set aside."""
    if reclaimed := Journal.reclaim(path):
        if reclaimed[1].can_go_on and _is_named(reclaimed[1], name):
            return SavedSeat(*reclaimed)
        reclaimed[0].close()
    check_not_in_use(path)
    raise UserError("nothing_to_resume_in", path=path)


def was_interrupted() -> bool:
    """Whether the latest journal of all can be resumed."""
    saved = _latest(journal_files()[:1], _is_unfinished, [])
    if saved:
        saved.journal.close()
    return saved is not None


def put_away(path: Path) -> None:
    reclaimed = Journal.reclaim(path)
    if reclaimed is None:
        check_not_in_use(path)
        raise UserError("nothing_to_resume_in", path=path)
    journal, durable = reclaimed
    problem = journal.write([PUT_AWAY]) if _is_unfinished(durable) else None
    journal.close()
    if problem:
        raise UserError("cannot_change", path=path, cause=problem.facts["cause"])


def _is_unfinished(durable: Durable) -> bool:
    return durable.can_go_on and not durable.ended


def _is_named(durable: Durable, name: str | None) -> bool:
    """Say whether its player came under that name, or has taken it since."""
    if name is None or folded(durable.identity.name) == folded(name):
        return True
    players = durable.log.table.players if durable.log else ()
    return any(
        folded(each.name) == folded(name) and each.key == keys_of(durable.identity).public for each in players
    )


def _reclaim(file: JournalFile, troubles: list[UserError]) -> SavedSeat | None:
    try:
        reclaimed = Journal.reclaim(file.path)
    except UserError as error:
        troubles.append(error)
        return None
    return SavedSeat(*reclaimed) if reclaimed else None


def _latest(
    files: list[JournalFile], fits: Callable[[Durable], bool], troubles: list[UserError]
) -> SavedSeat | None:
    for file in files:
        if saved := _reclaim(file, troubles):
            if fits(saved.durable):
                return saved
            saved.journal.close()
    return None
