"""Who is placed where: those who are still in by their standing, and the rest by how long they lasted."""

from typing import NamedTuple

from ono99lan.model.absences import absences_after
from ono99lan.model.events import Absence, Exit, Retired, Seated, Snapshot, StatusChanged, TableEvent
from ono99lan.model.table import Table
from ono99lan.rules.board import Board
from ono99lan.rules.events import DroppedOut, HandEnded, MatchEnded, Started

# The seats that are out, and those whose people have gone.
Exits = tuple[Exit | Absence, ...]
_CHANGE_EXITS = (DroppedOut, Retired, HandEnded, MatchEnded, Seated, Started, Snapshot, StatusChanged)


class Place(NamedTuple):
    """Seats that tie share a `number`. `out_in` is the hand in which it went out, if that is known."""

    number: int
    seat: int
    out_in: int | None
    has_left: bool = False


def out_among(exits: Exits) -> tuple[Exit, ...]:
    return tuple(each for each in exits if isinstance(each, Exit))


def absent_among(exits: Exits) -> list[Absence]:
    return [each for each in exits if isinstance(each, Absence)]


def left_seats(board: Board, exits: Exits) -> frozenset[int]:
    """List the seats whose people left the match. Whoever is only away may yet come back."""
    may_return = board.still_in if board.phase != "over" else []
    return frozenset(each.seat for each in absent_among(exits) if each.quit or each.seat not in may_return)


def exits_after(exits: Exits, event: TableEvent, table: Table) -> Exits:
    """Follow them through an event. `table` is as the event left it."""
    if not isinstance(event, _CHANGE_EXITS):
        return exits
    return (
        *_out_after(out_among(exits), event, table.board),
        *absences_after(absent_among(exits), event, table),
    )


def _out_after(exits: tuple[Exit, ...], event: TableEvent, board: Board) -> tuple[Exit, ...]:
    match event:
        case DroppedOut(seat) | Retired(seat):
            return (*(each for each in exits if each.seat != seat), Exit(seat, board.hand_number))
        case HandEnded(hands=hands) if not board.rules.variant.last_one_wins:
            out = [seat for seat, hand in enumerate(hands) if hand is not None and board.standings[seat].out]
            earlier = (each for each in exits if each.seat not in out)
            return (*earlier, *(Exit(seat, board.hand_number) for seat in out))
        case Seated(seat) if not event.head_start:
            return tuple(each for each in exits if each.seat != seat)
        case Started():
            return ()
        case Snapshot():
            # The snapshots of an old journal have none, so what was seen before may be more.
            return max(_still_out(event.exits, board), _still_out(exits, board), key=len)
    return exits


def _still_out(exits: tuple[Exit, ...], board: Board) -> tuple[Exit, ...]:
    out = {seat for seat, standing in enumerate(board.standings) if standing.out}
    return tuple({each.seat: each for each in exits if each.seat in out}.values())


def places(board: Board, gone: Exits) -> list[Place]:
    """List them with the best first. Those who left are last, and whoever never held a card has none."""
    exits, left = _still_out(out_among(gone), board), left_seats(board, gone)
    left_at = {each.seat: each.since for each in absent_among(gone) if each.seat in left}
    last_hands = board.result.hands if board.result else ()
    out_in = {seat: board.hand_number for seat, hand in enumerate(last_hands) if hand is not None}
    out_in |= {each.seat: each.hand for each in exits}
    # Those who pass the score limit in one hand go out together, and their scores decide.
    order = {} if board.rules.match == "score" else {each.seat: at for at, each in enumerate(exits, 1)}

    def rank(seat: int) -> tuple[int, ...]:
        if seat in left:
            return 1, -left_at[seat]
        standing = board.standings[seat]
        lasted = (-out_in.get(seat, 0), -order.get(seat, 0)) if standing.out else (0, 0)
        return 0, seat not in board.winners, standing.out, *lasted, standing.score, -standing.tokens

    too_late = {*board.newcomers} - {*board.winners} if board.phase == "over" else ()
    seats = sorted((seat for seat in range(len(board.standings)) if seat not in too_late), key=rank)
    ranks = [rank(seat) for seat in seats]
    return [
        Place(
            ranks.index(rank(seat)) + 1,
            seat,
            out_in.get(seat) if board.standings[seat].out else None,
            seat in left,
        )
        for seat in seats
    ]
