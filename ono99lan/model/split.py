"""A match that has split goes on along several branches. This is what peers and players know of each."""

from typing import Annotated

from msgspec import Meta, Struct

from ono99lan.model import limits
from ono99lan.model.fields import Contact, HasText, Id, Key, Name, Word
from ono99lan.model.table import Table
from ono99lan.rules.editions import MOST_SEATS
from ono99lan.rules.events import Count, Standing


class EntryId(Struct, frozen=True, order=True):
    """Along one branch, a later entry has the greater id."""

    term: Count
    n: Count


class Fork(Struct, frozen=True, omit_defaults=True):
    """`after` is the last entry that this branch shares with the one that it left, after so many `moves`."""

    branch: Id
    after: EntryId
    moves: Count = 0


class Mover(Struct, frozen=True):
    """A person, and the entry of their latest move."""

    key: Key
    moved: EntryId


Forks = Annotated[tuple[Fork, ...], Meta(max_length=limits.BRANCHES)]
Movers = Annotated[tuple[Mover, ...], Meta(max_length=limits.MOVERS)]


class History(Struct, frozen=True, omit_defaults=True):
    """What a snapshot keeps of the entries that it replaces, so that branches can be compared.

    `moved` is the last move by a person, and `moves` counts theirs since the table was opened.
    `parted` are the peers that were at the table when it changed hosts.
    """

    moved: EntryId
    forks: Forks = ()
    parted: Annotated[tuple[Contact, ...], Meta(max_length=limits.PARTED)] = ()
    moves: Count = 0
    movers: Movers = ()


class SeatSummary(Struct, HasText, frozen=True):
    """`here` is false for a bot."""

    name: Name
    here: bool
    standing: Standing | None


class Summary(Struct, frozen=True, omit_defaults=True):
    """How a branch stands. `winners` are those of the last match that it has finished, if it knows them."""

    match: Word
    phase: Word
    match_number: Count
    hand_number: Count
    move: Count
    seats: Annotated[tuple[SeatSummary, ...], Meta(max_length=MOST_SEATS)]
    winners: Annotated[tuple[SeatSummary, ...], Meta(max_length=MOST_SEATS)] = ()

    @property
    def matches_finished(self) -> int:
        return self.match_number if self.phase == "over" else self.match_number - 1


class Rival(Struct, HasText, frozen=True):
    """Another branch, in reach. A headless host has no `name`. One with no `summary` is passed over."""

    host: Contact
    branch: Id | None
    name: Name | None
    main: bool
    majority: bool
    summary: Summary | None


def summary_of(table: Table, finished: Table | None = None, left: frozenset[int] = frozenset()) -> Summary:
    """`finished` is the table at the end of its last finished match, and `left` are those who left that."""
    board, won = table.board, finished.board.winners if finished else ()
    winners = tuple(_seat(finished, seat) for seat in won if finished and seat not in left)
    seats = tuple(_seat(table, seat) for seat in range(len(table.players)))
    return Summary(
        board.rules.match, board.phase, table.match_number, board.hand_number, board.move, seats, winners
    )


def _seat(table: Table, seat: int) -> SeatSummary:
    player, standings = table.players[seat], table.board.standings
    return SeatSummary(player.name, player.status == "here", standings[seat] if standings else None)
