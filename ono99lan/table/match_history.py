"""The history of a match, from the logs that a peer has held one after another."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ono99lan.model.events import Snapshot
from ono99lan.model.match_history import MatchHistory, past_hand
from ono99lan.model.places import Exits, exits_after
from ono99lan.model.split import EntryId, Fork
from ono99lan.model.table import Table
from ono99lan.rules.board import put
from ono99lan.rules.events import HandEnded
from ono99lan.table.history import history_of, id_of
from ono99lan.table.log import Log, Step


def exits_of(log: Log, known: Exits = ()) -> Exits:
    """`known` are those from before its snapshot."""
    return exits_in(log.steps, known)


def exits_in(steps: Iterable[Step], known: Exits = ()) -> Exits:
    for step in steps:
        for event, table in zip(step.events, step.tables, strict=True):
            known = exits_after(known, event, table)
    return known


class FinalBranch(NamedTuple):
    """The branch of the match that a peer ended on. `ends` has the table at the end of each hand.

    `renames` has the seat, the old name and the new one, for each time that somebody changed theirs.
    """

    last: Table
    forks: tuple[Fork, ...]
    exits: Exits
    ends: dict[int, Table]
    renames: Sequence[tuple[int, str, str]] = ()

    def with_last_names(self, table: Table) -> Table:
        """Give an earlier table with everyone called as they were last, since the record goes by name."""
        for seat, old, new in self.renames:
            if seat < len(table.players) and table.players[seat].name == old:
                table = replace(
                    table, players=put(table.players, seat, replace(table.players[seat], name=new))
                )
        return table

    def leads_here(self, table: Table, entry: EntryId) -> bool:
        """Not if that entry was on a branch that this peer has left."""
        path = [None, *self.last.branches]
        if table.branch not in path:
            return False
        later = path[path.index(table.branch) + 1 :]
        return all(entry <= fork.after for fork in self.forks if fork.branch in later[:1])


def match_history_of(logs: Iterable[Log]) -> tuple[MatchHistory, Table | None]:
    """With the match's last table, which is None if it never left the lobby."""
    if branch := final_branch(logs):
        return MatchHistory(tuple(map(past_hand, branch.ends.values())), branch.exits), branch.last
    return MatchHistory(), None


def final_branch(logs: Iterable[Log]) -> FinalBranch | None:
    ends: list[tuple[EntryId, Table]] = []
    exits: Exits = ()
    renames: list[tuple[int, str, str]] = []
    last: Table | None = None
    forks: tuple[Fork, ...] = ()
    for log in logs:
        for step in log.steps:
            for event, table in zip(step.events, step.tables, strict=True):
                if table.board.phase != "lobby":
                    renames += _renames(last, table) if last else []
                    exits, last = exits_after(exits, event, table), table
                # The next deal's snapshot still shows how a hand ended that this peer missed.
                if isinstance(event, HandEnded | Snapshot) and table.board.result:
                    ends.append((id_of(step), table))
        forks = history_of(log).forks if log.table.branches else ()
    if last is None:
        return None
    branch, hands = FinalBranch(last, forks, exits, {}, renames), dict[int, Table]()
    # The end of a later hand than this was undone.
    ended = last.board.hand_number - (last.board.result is None)
    for entry, table in ends:
        board, seen = table.board, hands.get(table.board.hand_number)
        is_news = seen is None or (seen.board.result, seen.board.move) != (board.result, board.move)
        if is_news and board.hand_number <= ended and branch.leads_here(table, entry):
            hands[board.hand_number] = branch.with_last_names(table)
    return branch._replace(ends=dict(sorted(hands.items())))


def _renames(before: Table, after: Table) -> list[tuple[int, str, str]]:
    """Compare two tables, and do not go by the event, which a peer may have missed."""
    pairs = enumerate(zip(before.players, after.players, strict=False))
    return [(seat, a.name, b.name) for seat, (a, b) in pairs if a.name != b.name and a.key and a.key == b.key]
