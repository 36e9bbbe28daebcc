"""Compares the lines of a split match: which is the main one, and what going to another would undo."""

from collections.abc import Collection, Sequence

from ono99lan.model.split import EntryId, Fork, summary_of
from ono99lan.table.history import BEGINNING, history_of, id_of, is_a_persons_move
from ono99lan.table.log import Log
from ono99lan.wire.messages import Line, Role

# As many moves by people as an ordinary election may drop.
_DROPPED_MOVES = 2
_LAST_N = 2**31 - 1


def line_of(log: Log, present: Collection[bytes]) -> Line:
    table, history = log.table, history_of(log)
    people = [each.key for each in table.players if each.key and each.status != "left"]
    # A branch starts its list of voters afresh, so those who would vote if they came are counted too.
    voters = dict.fromkeys([*table.voters, *filter(table.contact_of, people)])
    here = [key for key in dict.fromkeys([*voters, *people]) if key in present]
    return Line(
        table.branches, history.forks, id_of(log.last), history.moved, (*voters,), (*here,), summary_of(table)
    )


def guessed_line(log: Log, ours: Line, host: bytes, role: Role) -> Line:
    """For a host of the first release, which tells only its branches and its term."""
    last, forks, present = EntryId(role.term, _LAST_N), ours.forks, [host]
    if set(role.branches) <= set(ours.branches):
        # It is the line that we left, so the others will have stayed there.
        present += [key for key in ours.voters if key not in ours.present and key != host]
    elif role.branches[:-1] == ours.branches:
        forks = (Fork(role.branches[-1], _last_seen_by(log, host)),)
    return Line(role.branches, forks, last, last, (), tuple(present), None)


def _last_seen_by(log: Log, key: bytes) -> EntryId:
    """The last entry that this player is sure to have had: their own last move, or this hand's deal."""
    for step in reversed(log.steps):
        seat = step.table.seat_of(key)
        is_here = seat is not None and step.table.players[seat].status == "here"
        if is_here and (
            step.is_snapshot or (is_a_persons_move(step) and step.table.board.plays[-1].seat == seat)
        ):
            return id_of(step)
    return BEGINNING


def _parting(line: Line, other: Line) -> EntryId:
    """The last entry that `line` has on the branch that both come from."""
    own = next((branch for branch in line.branches if branch not in other.branches), None)
    if own is None:
        return line.last
    return next((fork.after for fork in line.forks if fork.branch == own), BEGINNING)


def _split(line: Line, other: Line) -> EntryId:
    return min(_parting(line, other), _parting(other, line))


def has_branched_from(line: Line, other: Line) -> bool:
    return not set(line.branches) <= set(other.branches)


def has_majority(line: Line, lines: Sequence[Line]) -> bool:
    voters = {key for each in lines for key in each.voters}
    return 2 * len(voters.intersection(line.present)) > len(voters)


def ranked(lines: Sequence[Line]) -> list[Line]:
    """The main line first. Every peer that knows of the same lines gets the same order."""

    def rank(line: Line) -> tuple[object, ...]:
        others = [each for each in lines if each is not line]
        # Its host was voted out before the other line forked, and has not heard.
        is_deposed = any(
            not has_branched_from(line, other) and line.last.term < _parting(other, line).term
            for other in others
        )
        has_moved = any(line.moved > _split(line, other) for other in others)
        summary = line.summary
        match_number, moves = (summary.match_number, summary.move) if summary else (_LAST_N, 0)
        people = len(line.present)
        return (
            is_deposed, not has_majority(line, lines), not has_moved, -people, -match_number, -moves,
            line.branches[-1:],
        )  # fmt: skip

    return sorted(lines, key=rank)


def undoes_nothing(ours: Line, theirs: Line) -> bool:
    return ours.moved <= _split(ours, theirs)


def undoes_little(log: Log, ours: Line, theirs: Line) -> bool:
    """At most the last moves of a host that was cut off, which nobody else can have seen."""
    split = _split(ours, theirs)
    if ours.moved.term == split.term and split.n >= log.steps[0].n:
        return sum(map(is_a_persons_move, log.after(split.n))) <= _DROPPED_MOVES
    return undoes_nothing(ours, theirs)
