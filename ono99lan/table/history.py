"""What a log knows of its past: who has moved, where the match forked, and how earlier matches ended."""

import contextlib
from functools import lru_cache
from itertools import pairwise

from ono99lan.model import limits
from ono99lan.model.error_codes import ProtocolError
from ono99lan.model.events import Snapshot, TookOver
from ono99lan.model.fields import Signed
from ono99lan.model.split import EntryId, Fork, History, Mover
from ono99lan.rules.events import Played
from ono99lan.table.log import Log, Step, read_steps

BEGINNING = EntryId(0, 0)
_MOST_MOVES = 2**31 - 1


def id_of(step: Step) -> EntryId:
    return EntryId(step.term, step.n)


def is_a_persons_move(step: Step) -> bool:
    move = step.events[0] if step.events else None
    return isinstance(move, Played) and step.table.players[move.seat].status == "here"


@lru_cache(maxsize=4)
def history_of(log: Log) -> History:
    history = _before(log.steps[0])
    moved, moves, forks = history.moved, history.moves, [*history.forks]
    movers = {each.key: each for each in history.movers}
    parted = {each.key: each for each in history.parted}
    for before, step in pairwise(log.steps):
        first = step.events[0] if step.events else None
        if isinstance(first, TookOver):
            parted |= {each.key: each for each in before.table.contacts}
            if first.branch:
                forks.append(Fork(first.branch, id_of(before), moves))
        elif isinstance(first, Played) and is_a_persons_move(step):
            moved, moves = id_of(step), min(moves + 1, _MOST_MOVES)
            if key := step.table.players[first.seat].key:
                movers[key] = Mover(key, moved)
    latest = sorted(movers.values(), key=lambda each: each.moved)[-limits.MOVERS :]
    return History(
        moved,
        tuple(forks[-limits.BRANCHES :]),
        tuple(parted.values())[-limits.PARTED :],
        moves,
        tuple(latest),
    )


def _before(first: Step) -> History:
    snapshot, table = first.events[0], first.table
    if isinstance(snapshot, Snapshot) and snapshot.history:
        return snapshot.history
    # A table's first snapshot has no history, and nor do an old journal's. A person may have moved before.
    return History(id_of(first) if table.board.move or table.match_number > 1 else BEGINNING)


def results_of(log: Log) -> tuple[Signed, ...]:
    snapshot = log.first(Snapshot)
    return snapshot.results if snapshot else ()


def result_of(log: Log, match_number: int) -> Step | None:
    """The last snapshot of that earlier match, if the log has kept a genuine one."""
    for signed in results_of(log):
        with contextlib.suppress(ProtocolError):
            [step] = read_steps(None, [signed])
            table = step.table
            is_wanted = (table.id, table.match_number) == (log.table.id, match_number)
            if is_wanted and table.board.phase == "over" and step.is_genuine():
                return step
    return None
