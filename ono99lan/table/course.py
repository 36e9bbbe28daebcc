"""The course of a match, from the logs that a peer has held one after another."""

from collections.abc import Iterable

from ono99lan.model.course import Course, past_hand
from ono99lan.model.events import Snapshot
from ono99lan.model.places import Exits, exits_after
from ono99lan.model.split import EntryId, Fork
from ono99lan.model.table import Table
from ono99lan.rules.events import HandEnded
from ono99lan.table.history import history_of, id_of
from ono99lan.table.log import Log


def exits_of(log: Log, known: Exits = ()) -> Exits:
    """`known` are those from before its snapshot."""
    for step in log.steps:
        for event, table in zip(step.events, step.tables, strict=True):
            known = exits_after(known, event, table)
    return known


def course_of(logs: Iterable[Log]) -> tuple[Course, Table | None]:
    """With the match's last table, which is None if it never left the lobby."""
    ends: list[tuple[EntryId, Table]] = []
    exits: Exits = ()
    last, forks = None, tuple[Fork, ...]()
    for log in logs:
        for step in log.steps:
            for event, table in zip(step.events, step.tables, strict=True):
                if table.board.phase != "lobby":
                    exits, last = exits_after(exits, event, table), table
                # The next deal's snapshot still shows how a hand ended that this peer missed.
                if isinstance(event, HandEnded | Snapshot) and table.board.result:
                    ends.append((id_of(step), table))
        forks = history_of(log).forks if log.table.branches else ()
    if last is None:
        return Course(), None
    hands: dict[int, Table] = {}
    for entry, table in ends:
        board, seen = table.board, hands.get(table.board.hand_number)
        is_news = seen is None or (seen.board.result, seen.board.move) != (board.result, board.move)
        if is_news and _leads_to(last, forks, table, entry):
            hands[board.hand_number] = table
    return Course(tuple(past_hand(hands[number]) for number in sorted(hands)), exits), last


def _leads_to(last: Table, forks: tuple[Fork, ...], table: Table, entry: EntryId) -> bool:
    """Not if it was undone, or was played on a line of the match that this peer has left."""
    line, ended = [None, *last.branches], last.board.hand_number - (last.board.result is None)
    if table.board.hand_number > ended or table.branch not in line:
        return False
    later = line[line.index(table.branch) + 1 :]
    return all(entry <= fork.after for fork in forks if fork.branch in later[:1])
