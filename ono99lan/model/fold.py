"""The one function that moves a table on by an event. Playing, rejoining, checking and replaying use it."""

from typing import assert_never

from msgspec import UNSET
from msgspec.structs import replace

from ono99lan.model import events as e
from ono99lan.model import limits
from ono99lan.model.error_codes import ProtocolError
from ono99lan.model.events import TableEvent
from ono99lan.model.table import Player, Sums, Table
from ono99lan.rules import board as boards
from ono99lan.rules.board import Board, put
from ono99lan.rules.cards import HAND_SIZE
from ono99lan.rules.events import Dealt, Drew, DroppedOut, HandEnded, MatchEnded, Played, Started

# When an event may come. Any other may come at any time.
_MOMENTS: dict[type, tuple[str, ...]] = {
    **dict.fromkeys((Played, Drew, DroppedOut, HandEnded), ("playing",)),
    **dict.fromkeys((Started, e.Unseated), ("lobby",)),
    **dict.fromkeys((e.Committed, e.Retired), ("between",)),
    **dict.fromkeys((e.Opened, Dealt), ("dealing",)),
    MatchEnded: ("between", "dealing", "playing"),
    e.Seated: ("lobby", "between"),
    e.Rematch: ("over",),
}


def moment(table: Table) -> str:
    """The phase, with `dealing` for the part of `between` in which the deck is being fixed."""
    return "dealing" if table.dealing else table.board.phase


def fold(table: Table | None, event: TableEvent) -> Table:
    """Raises ProtocolError for an event that cannot happen here, so that no screen meets a broken table."""
    if isinstance(event, e.Snapshot):
        after = event.table
        # Any other event adds one play at most, whose seat is checked then.
        if any(play.seat >= len(after.players) for play in after.board.plays):
            raise ProtocolError("malformed", "a play by a seat that does not exist")
    elif table is None or (type(event) in _MOMENTS and moment(table) not in _MOMENTS[type(event)]):
        raise ProtocolError("unexpected", "an event out of place")
    else:
        try:
            after = _fold(table, event)
        except IndexError:
            raise ProtocolError("malformed", "an event about a seat that does not exist") from None
    if not _sound(after):
        raise ProtocolError("malformed", "a table that does not add up")
    return after


def _fold(table: Table, event: TableEvent) -> Table:
    board = table.board
    match event:
        case Played(seat) | Drew(seat) | DroppedOut(seat):
            if seat >= len(table.players):
                raise IndexError(seat)
            return replace(table, board=boards.fold(board, event))
        case Started() | Dealt() | HandEnded():
            return _unready(replace(table, board=boards.fold(board, event), dealing=False))
        case MatchEnded(winners):
            for seat in winners:
                table = _with(table, seat, wins=table.players[seat].wins + 1)
            return _unready(replace(table, board=boards.fold(board, event), dealing=False, paused=False))
        case e.Rematch():
            players = tuple(replace(player, retiring=False, sums=UNSET) for player in table.players)
            number = table.match_number + 1
            return _unready(replace(table, board=Board(board.rules), players=players, match_number=number))
        case e.Committed():
            return replace(table, dealing=True)
        case e.RulesChanged(rules, options):
            if rules != board.rules and board.phase != "lobby":
                raise ProtocolError("unexpected", "new rules in the middle of a match")
            return replace(table, board=replace(board, rules=rules), options=options)
        case e.Paused(paused, awaited):
            return replace(table, paused=paused, awaited=awaited if paused and awaited else UNSET)
        case e.ContactChanged() | e.VoterAdded() | e.VoterDropped() | e.TookOver():
            return _fold_succession(table, event)
        case e.OrganiserNamed(key):
            return replace(table, organiser=key)
        case e.Pledged(pledges):
            return replace(table, pledges=pledges or UNSET)
        case e.Queued(queue):
            return replace(table, queue=queue or UNSET)
        case e.SeriesChanged(series):
            return replace(table, series=series or UNSET)
        case e.Summed(seat, right):
            sums = table.players[seat].sums or Sums()
            return _with(table, seat, sums=Sums(sums.right + right, sums.asked + 1))
        case e.Snapshot():
            return event.table
        case e.Opened() | e.Revealed() | e.Hinted():
            return table
        case _:
            return _fold_seats(table, event)


def _fold_seats(table: Table, event: e.SeatEvent) -> Table:
    board = table.board
    match event:
        case e.Seated(seat, player, standing):
            if seat > len(table.players):
                raise IndexError(seat)
            if standing:
                cards, missed = put(board.cards, seat, 0), put(board.missed, seat, 0)
                board = replace(
                    board, standings=put(board.standings, seat, standing), cards=cards, missed=missed
                )
            return replace(table, players=put(table.players, seat, player), board=board)
        case e.Unseated(seat):
            return replace(table, players=table.players[:seat] + table.players[seat + 1 :])
        case e.Reseated(seat, key):
            return _reseated(table, seat, key)
        case e.Renamed(seat, name):
            return _with_identity(table, seat, name=name)
        case e.StatusChanged(seat, status):
            return _with(table, seat, status=status, stood_in=False, retiring=False, ready=False)
        case e.StoodIn(seat):
            return _with(table, seat, stood_in=True)
        case e.TimedOut(seat):
            return _with(table, seat)
        case e.Readied(seat):
            return _with(table, seat, ready=True)
        case e.Retiring(seat, retiring):
            return _with(table, seat, retiring=retiring)
        case e.Retired(seat):
            return _with_standing(table, seat, out=True)
        case e.TokensGiven(seat, tokens) if board.phase == "lobby":
            return _with(table, seat, extra_tokens=max(table.players[seat].extra_tokens + tokens, 0))
        case e.TokensGiven(seat, tokens):
            return _with_standing(table, seat, tokens=max(board.standings[seat].tokens + tokens, 0))
        case e.Removed(removal):
            return replace(table, removed=(*table.removed, removal)[-limits.REMOVALS :])
        case e.Readmitted(removal):
            return replace(table, removed=tuple(each for each in table.removed if each.key != removal.key))
        case _:
            assert_never(event)


def _reseated(table: Table, seat: int, key: bytes) -> Table:
    old = table.players[seat].key
    if old is None or old == table.host or table.seat_of(key) is not None:
        raise ProtocolError("unexpected", "a seat that cannot change hands")
    return replace(
        _with_identity(table, seat, key=key),
        organiser=key if table.organiser == old else table.organiser,
        former_keys=(*(table.former_keys or ()), old)[-limits.FORMER_KEYS :],
    )


def _fold_succession(
    table: Table, event: e.ContactChanged | e.VoterAdded | e.VoterDropped | e.TookOver
) -> Table:
    match event:
        case e.ContactChanged(contact):
            others = (each for each in table.contacts if each.key != contact.key and table.knows(each.key))
            return replace(table, contacts=(*others, contact))
        case e.VoterAdded(key):
            # Joint consensus: the old list is kept, and counts too until this change is safe.
            return replace(table, voters=(*_without(table.voters, key), key), former_voters=table.voters)
        case e.VoterDropped(key, resigned):
            former = _without(table.former_voters, key) if resigned else table.voters
            return replace(table, voters=_without(table.voters, key), former_voters=former)
        case e.TookOver(host, branch):
            voters = (host,) if branch else table.voters
            branches = (*table.branches, branch)[-limits.BRANCHES :] if branch else table.branches
            return replace(
                table, host=host, voters=voters, former_voters=voters, branches=branches, dealing=False
            )
        case _:
            assert_never(event)


def _without(keys: tuple[bytes, ...], key: bytes) -> tuple[bytes, ...]:
    return tuple(each for each in keys if each != key)


def _with(table: Table, seat: int, **changes: object) -> Table:
    return replace(table, players=put(table.players, seat, replace(table.players[seat], **changes)))


def _with_identity(table: Table, seat: int, **changes: object) -> Table:
    """Change a player's name or key, and that of their score in the series."""
    if (key := table.players[seat].key) and (series := table.series):
        scores = tuple(replace(each, **changes) if each.key == key else each for each in series.scores)
        table = replace(table, series=replace(series, scores=scores))
    return _with(table, seat, **changes)


def _with_standing(table: Table, seat: int, **changes: object) -> Table:
    standings = put(table.board.standings, seat, replace(table.board.standings[seat], **changes))
    return replace(table, board=replace(table.board, standings=standings))


def _unready(table: Table) -> Table:
    players: tuple[Player, ...] = tuple(
        replace(each, ready=False) if each.ready else each for each in table.players
    )
    return replace(table, players=players)


def _sound(table: Table) -> bool:
    board = table.board
    seats = 0 if board.phase == "lobby" else len(table.players)
    if not len(board.standings) == len(board.cards) == len(board.missed) == seats:
        return False
    if board.phase == "playing":
        if board.result:
            return False
    elif board.turn is not None or board.may_draw is not None:
        return False
    if board.turn is not None and (board.turn not in (still_in := board.still_in) or len(still_in) < 2):
        return False
    if (result := board.result) and not (
        len(result.hands) == len(result.points) == len(result.standings) <= seats
        and (result.loser is None) == (result.ending == "last_one")
        and (result.loser is None or result.loser < seats)
    ):
        return False
    return (
        (board.phase == "lobby" or (seats >= 2 and board.leader < seats))
        and (board.phase == "between" or not table.dealing)
        and (board.may_draw is None or board.may_draw < seats)
        and (not board.winners or max(board.winners) < seats)
        and (not seats or 0 <= min(board.cards) <= max(board.cards) <= HAND_SIZE)
        and board.draw_pile >= 0
    )
