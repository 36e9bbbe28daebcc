"""Who left a match before its end, so that what a bot did in their seat is not counted as theirs.

That is whoever quit while they were still in, and whoever was away from before half of the moves until
their seat was out or the match was over.
"""

from msgspec import UNSET

from ono99lan.model.events import Absence, Seated, Snapshot, StatusChanged, TableEvent
from ono99lan.model.table import Table
from ono99lan.rules.events import DroppedOut, HandEnded, MatchEnded, Started
from ono99lan.rules.match import outcome


def absences_after(absences: list[Absence], event: TableEvent, table: Table) -> list[Absence]:
    """Follow them through an event. `table` is as the event left it."""
    board, by_seat = table.board, {each.seat: each for each in absences}
    in_play = board.still_in if table.in_match and outcome(board) is None else []
    match event:
        case Started():
            return []
        case Seated(seat) if not event.head_start:
            by_seat.pop(seat, None)
        case Snapshot():
            # This peer may have missed somebody's return. But release 1.1 wrote no list to go by.
            known = absences if event.absences is UNSET else event.absences
            by_seat = {each.seat: each for each in known if each.seat < len(board.standings)}
        case HandEnded() | DroppedOut() | MatchEnded():
            return [each for each in absences if each.seat in in_play or _is_lasting(each, table)]
    for seat in in_play if isinstance(event, StatusChanged | Snapshot) else ():
        status, since = table.players[seat].status, by_seat[seat].since if seat in by_seat else board.move
        if status in ("away", "left"):
            by_seat[seat] = Absence(seat, since, quit=status == "left")
        else:
            by_seat.pop(seat, None)
    return [*by_seat.values()]


def _is_lasting(absence: Absence, table: Table) -> bool:
    """Say whether it counts, now that its seat has no more to play. More moves never make it shorter."""
    return absence.quit or 2 * absence.since < table.board.move
