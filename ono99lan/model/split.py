"""A match that has split goes on along more than one line. This is what players are shown of each."""

from typing import Annotated

from msgspec import Meta, Struct

from ono99lan.model import limits
from ono99lan.model.fields import Contact, Id, Name, Word, scrub
from ono99lan.model.table import Table
from ono99lan.rules.editions import MOST_SEATS
from ono99lan.rules.events import Count, Standing


class EntryId(Struct, frozen=True, order=True):
    """Along one line, a later entry has the greater id."""

    term: Count
    n: Count


class Fork(Struct, frozen=True):
    """`after` is the last entry that this branch shares with the line that it left."""

    branch: Id
    after: EntryId


Forks = Annotated[tuple[Fork, ...], Meta(max_length=limits.BRANCHES)]


class History(Struct, frozen=True):
    """What a snapshot keeps of the entries that it replaces, so that lines can be compared.

    `moved` is the last move by a person, and `parted` are the peers that a fork left behind.
    """

    moved: EntryId
    forks: Forks = ()
    parted: Annotated[tuple[Contact, ...], Meta(max_length=limits.PARTED)] = ()


class SeatSummary(Struct, frozen=True):
    """`here` is false for a bot."""

    name: Name
    here: bool
    standing: Standing | None

    def __post_init__(self) -> None:
        scrub(self, "name")


class Summary(Struct, frozen=True):
    match: Word
    phase: Word
    match_number: Count
    hand_number: Count
    move: Count
    seats: Annotated[tuple[SeatSummary, ...], Meta(max_length=MOST_SEATS)]

    @property
    def people_here(self) -> int:
        return sum(seat.here for seat in self.seats)


class Rival(Struct, frozen=True):
    """Another line, in reach. A headless host has no `name`, and one of the first release no `summary`."""

    host: Contact
    branch: Id | None
    name: Name | None
    main: bool
    majority: bool
    summary: Summary | None

    def __post_init__(self) -> None:
        if self.name is not None:
            scrub(self, "name")


def summary_of(table: Table) -> Summary:
    board = table.board
    seats = tuple(
        SeatSummary(player.name, player.status == "here", board.standings[seat] if board.standings else None)
        for seat, player in enumerate(table.players)
    )
    return Summary(board.rules.match, board.phase, table.match_number, board.hand_number, board.move, seats)
