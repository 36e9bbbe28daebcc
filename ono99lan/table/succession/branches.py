"""Compares the branches of a split match: which is the main one, and what going to another would undo."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ono99lan.model import limits
from ono99lan.model.places import left_seats
from ono99lan.model.split import EntryId, summary_of
from ono99lan.table.history import BEGINNING, history_of, id_of, is_a_persons_move, result_of
from ono99lan.table.log import Log
from ono99lan.table.match_history import exits_in, exits_of
from ono99lan.wire.messages import Line


class _Split(NamedTuple):
    """The last entry that two branches share, and the moves by people up to it."""

    entry: EntryId
    moves: int


def report_branch(log: Log, present: Collection[bytes]) -> Line:
    table, history, laptops = log.table, history_of(log), log.table.laptops
    people = [each.key for each in table.players if each.key and each.status != "left"]
    here = tuple(key for key in dict.fromkeys([*laptops, *people]) if key in present)
    if table.board.phase == "over":
        summary = summary_of(table, table, left_seats(table.board, exits_of(log)))
    elif last := result_of(log, table.match_number - 1):
        summary = summary_of(table, last.table, left_seats(last.table.board, exits_in([last])))
    else:
        summary = summary_of(table)
    return Line(
        table.branches, history.forks, id_of(log.last), history.moved, laptops, here, summary,
        history.moves, history.movers,
    )  # fmt: skip


def _parting(branch: Line, other: Line) -> _Split:
    """Where `branch` leaves the branch that both come from, or ends on it."""
    own = next((branch_id for branch_id in branch.branches if branch_id not in other.branches), None)
    if own is None:
        return _Split(branch.last, branch.moves)
    forks = (_Split(fork.after, fork.moves) for fork in branch.forks if fork.branch == own)
    return next(forks, _Split(BEGINNING, 0))


def _split(branch: Line, other: Line) -> _Split:
    return min(_parting(branch, other), _parting(other, branch))


def has_branched_from(branch: Line, other: Line) -> bool:
    return not set(branch.branches) <= set(other.branches)


def has_majority(branch: Line, branches: Sequence[Line]) -> bool:
    voters = {key for each in branches for key in each.voters}
    return 2 * len(voters.intersection(branch.present)) > len(voters)


def matches_finished(branch: Line) -> int:
    return branch.summary.matches_finished if branch.summary else 0


def _play_since(split: _Split, branch: Line) -> tuple[int, int]:
    """How many people have moved, and how many moves they made. A host need not keep count of either."""
    if branch.moved <= split.entry:
        return 0, 0
    return max(sum(each.moved > split.entry for each in branch.movers), 1), max(branch.moves - split.moves, 1)


def ranked(branches: Sequence[Line]) -> list[Line]:
    """The main branch first. Every peer that knows of the same ones gets the same order."""

    def claim(branch: Line) -> tuple[int, ...]:
        others = [each for each in branches if each is not branch]
        # Its host was voted out before the other one forked, and has not heard.
        is_deposed = any(
            not has_branched_from(branch, other) and branch.last.term < _parting(other, branch).entry.term
            for other in others
        )
        play = _play_since(min(_split(branch, other) for other in others), branch)
        tie_breaks = (
            matches_finished(branch),
            len(branch.present),
            branch.summary.move if branch.summary else 0,
        )
        return not is_deposed, has_majority(branch, branches), *play, *tie_breaks

    return sorted(sorted(branches, key=lambda branch: branch.branches[-1:]), key=claim, reverse=True)


def undoes_nothing(ours: Line, theirs: Line) -> bool:
    """Whether `theirs` has every move that a person made on `ours`, and no fewer results."""
    return ours.moved <= _split(ours, theirs).entry and matches_finished(ours) <= matches_finished(theirs)


def may_go_unasked(log: Log, ours: Line, theirs: Line) -> bool:
    """Whether going undoes no result, and no more than the moves that an election may drop."""
    split = _split(ours, theirs).entry
    if ours.moved.term != split.term or split.n < log.steps[0].n:
        return undoes_nothing(ours, theirs)
    undone = sum(map(is_a_persons_move, log.after(split.n)))
    return undone <= limits.UNSAFE_MOVES and matches_finished(ours) <= matches_finished(theirs)
