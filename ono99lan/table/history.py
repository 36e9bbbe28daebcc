"""Where people last moved, and where the match forked: from a snapshot's account and the entries since."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from ono99lan.model import limits
from ono99lan.model.events import Snapshot, TookOver
from ono99lan.model.split import EntryId, Fork, History
from ono99lan.rules.events import Played
from ono99lan.table.log import Log, Step

BEGINNING = EntryId(0, 0)


def id_of(step: Step) -> EntryId:
    return EntryId(step.term, step.n)


def is_a_persons_move(step: Step) -> bool:
    move = step.events[0] if step.events else None
    return isinstance(move, Played) and step.table.players[move.seat].status == "here"


def history_of(log: Log) -> History:
    history = _before(log.steps[0])
    if len(log.table.branches) > len(history.forks) or log.table.branch != log.steps[0].table.branch:
        history = _with_forks(history, log.steps)
    moved = next(filter(is_a_persons_move, reversed(log.steps)), None)
    return replace(history, moved=id_of(moved)) if moved else history


def _before(first: Step) -> History:
    snapshot, table = first.events[0], first.table
    if isinstance(snapshot, Snapshot) and snapshot.history:
        return snapshot.history
    # A table's first snapshot has no history, and nor do an old journal's. A person may have moved before.
    return History(id_of(first) if table.board.move or table.match_number > 1 else BEGINNING)


def _with_forks(history: History, steps: Sequence[Step]) -> History:
    forks, parted = [*history.forks], {each.key: each for each in history.parted}
    for before, step in pairwise(steps):
        if step.events and isinstance(took_over := step.events[0], TookOver) and took_over.branch:
            forks.append(Fork(took_over.branch, id_of(before)))
            parted |= {each.key: each for each in before.table.contacts}
    return History(history.moved, tuple(forks[-limits.BRANCHES :]), tuple(parted.values())[-limits.PARTED :])
