"""Compares the branches of a split match: which is the main one, and what going to another would undo."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ono99lan.model import limits
from ono99lan.model.split import EntryId, summary_of
from ono99lan.table.history import BEGINNING, history_of, id_of, is_a_persons_move, result_of
from ono99lan.table.log import Log
from ono99lan.wire.messages import Line


class _Split(NamedTuple):
    """The last entry that two branches share, and the moves by people up to it."""

    entry: EntryId
    moves: int


def line_of(log: Log, present: Collection[bytes]) -> Line:
    table, history, laptops = log.table, history_of(log), log.table.laptops
    people = [each.key for each in table.players if each.key and each.status != "left"]
    here = tuple(key for key in dict.fromkeys([*laptops, *people]) if key in present)
    last_result = result_of(log, table.match_number - 1)
    summary = summary_of(table, last_result.table if last_result else None)
    return Line(
        table.branches, history.forks, id_of(log.last), history.moved, laptops, here, summary,
        history.moves, history.movers,
    )  # fmt: skip


def _parting(line: Line, other: Line) -> _Split:
    """Where `line` leaves the branch that both come from, or ends on it."""
    own = next((branch for branch in line.branches if branch not in other.branches), None)
    if own is None:
        return _Split(line.last, line.moves)
    forks = (_Split(fork.after, fork.moves) for fork in line.forks if fork.branch == own)
    return next(forks, _Split(BEGINNING, 0))


def _split(line: Line, other: Line) -> _Split:
    return min(_parting(line, other), _parting(other, line))


def has_branched_from(line: Line, other: Line) -> bool:
    return not set(line.branches) <= set(other.branches)


def has_majority(line: Line, lines: Sequence[Line]) -> bool:
    voters = {key for each in lines for key in each.voters}
    return 2 * len(voters.intersection(line.present)) > len(voters)


def matches_finished(line: Line) -> int:
    return line.summary.matches_finished if line.summary else 0


def _play_since(split: _Split, line: Line) -> tuple[int, int]:
    """How many people have moved, and how many moves they made. A host need not keep count of either."""
    if line.moved <= split.entry:
        return 0, 0
    return max(sum(each.moved > split.entry for each in line.movers), 1), max(line.moves - split.moves, 1)


def ranked(lines: Sequence[Line]) -> list[Line]:
    """The main branch first. Every peer that knows of the same ones gets the same order."""

    def claim(line: Line) -> tuple[int, ...]:
        others = [each for each in lines if each is not line]
        # Its host was voted out before the other one forked, and has not heard.
        is_deposed = any(
            not has_branched_from(line, other) and line.last.term < _parting(other, line).entry.term
            for other in others
        )
        play = _play_since(min(_split(line, other) for other in others), line)
        tie_breaks = matches_finished(line), len(line.present), line.summary.move if line.summary else 0
        return not is_deposed, has_majority(line, lines), *play, *tie_breaks

    return sorted(sorted(lines, key=lambda line: line.branches[-1:]), key=claim, reverse=True)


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
