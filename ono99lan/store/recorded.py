"""A whole match, read back from its journal."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from ono99lan.errors import UserError
from ono99lan.model.error_codes import ProtocolError
from ono99lan.model.match_history import MatchHistory
from ono99lan.model.match_summary import MatchState, MatchSummary, players_of
from ono99lan.model.places import left_seats
from ono99lan.model.played_match import PlayedMatch
from ono99lan.model.series import series_at
from ono99lan.model.table import Table
from ono99lan.store.journal import damaged, journals_of, read_journal
from ono99lan.store.journal_files import JournalFile, journal_files, times_by_name
from ono99lan.table.durable import Durable
from ono99lan.table.keys import keys_of
from ono99lan.table.live_hands import LiveHands
from ono99lan.table.log import Log
from ono99lan.table.match_history import match_history_of
from ono99lan.table.played_match import played_match
from ono99lan.table.records import Chapter, Identity, Record


def chapters(path: Path) -> Iterator[Durable]:
    """What was known at the end of each, beginning with those of a solo game that it went on from."""
    own = _chapters_in(path)
    first = next(own, None)
    if first is None:
        return
    if earlier := earlier_journal(path, first):
        # If that one is gone or damaged, the rest of the match can still be read.
        with contextlib.suppress(UserError):
            yield from _chapters_in(earlier)
    yield first
    yield from own


def read_match_history(path: Path) -> tuple[MatchHistory, Table | None]:
    return match_history_of(each.log for each in chapters(path) if each.log)


def read_played_match(path: Path) -> PlayedMatch:
    if match := played_match([*chapters(path)], live_hands(path)):
        return match
    raise UserError("nothing_recorded_in", path=path)


def live_hands(path: Path) -> LiveHands:
    """By this journal, and by those that the same seat has of the match's other branches."""
    (identity, own), others = _last_log(path), list[Log]()
    for file in journals_of(own.table.id):
        with contextlib.suppress(UserError):
            if file.path != path and next(read_journal(file.path), None) == identity:
                others.append(_last_log(file.path)[1])
    same_match = [each for each in others if each.table.match_number == own.table.match_number]
    return LiveHands(own, tuple(each for each in same_match if each.table.branch != own.table.branch))


def _last_log(path: Path) -> tuple[Identity, Log]:
    """Only the last chapter is folded."""
    records: list[Record] = []
    for record in read_journal(path):
        if isinstance(record, Chapter):
            del records[1:]
        records.append(record)
    for durable in _chapters_of(path, iter(records)):
        assert durable.log, "every chapter has one"
        return durable.identity, durable.log
    raise UserError("nothing_recorded_in", path=path)


def summarise(file: JournalFile) -> MatchSummary | None:
    """None if its peer never got as far as a table."""
    last: Durable | None = None
    earlier: Path | None = None
    was_set_aside = False

    def logs() -> Iterator[Log]:
        nonlocal last, earlier, was_set_aside
        for last in chapters(file.path):
            earlier = earlier or earlier_journal(file.path, last)
            was_set_aside |= last.was_set_aside
            if last.log:
                yield last.log

    match_history, table = match_history_of(logs())
    if last is None or last.log is None:
        return None
    table, key = table or last.log.table, keys_of(last.identity).public
    left, series = left_seats(table.board, match_history.exits), series_at(table)
    return MatchSummary(
        file.name,
        file.started,
        table.id,
        table.match_number,
        table.name,
        table.board.rules.edition,
        last.identity.solo,
        next((each.name for each in table.players if each.key == key), last.identity.name),
        _state(last, table),
        table.board.hand_number,
        table.board.move,
        players_of(table, match_history, key, last.identity.name),
        (last.identity.origin.started or times_by_name(earlier)[0])
        if earlier and last.identity.origin
        else None,
        branch=table.branch,
        own_key=key,
        was_set_aside=was_set_aside,
        has_times=file.stamp is not None,
        series=None if table.board.phase == "over" and series and not series.played else series,
        awaits_next_match=table.board.phase == "over" and last.can_go_on,
        is_closed=last.ended is not None,
        won_without=tuple(table.players[seat].name for seat in table.board.winners if seat in left),
    )


def _state(last: Durable, table: Table) -> MatchState:
    if table.board.phase == "over":
        return "finished"
    if last.ended is None:
        return "unfinished"
    if last.ended.set_aside:
        return "set_aside"
    return "put_away" if last.ended.put_away else "stopped"


def earlier_journal(path: Path, durable: Durable) -> Path | None:
    """A rematch's journal begins with the same identity, and goes on from nothing."""
    origin, log = durable.identity.origin, durable.log
    if not origin or not log or log.steps[0].table.match_number != origin.match_number:
        return None
    found = (each.path for each in journal_files() if each.stamp == origin.started)
    return next(found, path.parent / Path(origin.file).name)


def _chapters_in(path: Path) -> Iterator[Durable]:
    return _chapters_of(path, read_journal(path))


def _chapters_of(path: Path, records: Iterator[Record]) -> Iterator[Durable]:
    identity = next(records, None)
    if identity is None:
        return
    if not isinstance(identity, Identity):
        raise damaged(path)
    durable = Durable(identity)
    try:
        for record in records:
            if isinstance(record, Chapter) and durable.log:
                yield durable
                durable = Durable(identity)
            durable.apply(record)
    except ProtocolError:
        raise damaged(path) from None
    if durable.log:
        yield durable
