"""The events of a table's log. Those about the cards are in `rules/events.py`."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from ono99lan.model import limits
from ono99lan.model.fields import (
    Bytes32,
    Contact,
    HasText,
    Id,
    Key,
    Name,
    Signed,
)
from ono99lan.model.split import History
from ono99lan.model.table import Options, Player, Pledges, Queue, Removal, Series, Table, Tokens
from ono99lan.rules.editions import MOST_SEATS, Rules
from ono99lan.rules.events import Count, Event, GameEvent, Number, SeatNumber, Standing


class Share(Struct, frozen=True):
    """One seat's commitment, or the contribution that opens it."""

    seat: SeatNumber
    value: Bytes32


class Exit(Struct, frozen=True):
    """A seat that is out, and the number of the hand in which, or after which, it went."""

    seat: SeatNumber
    hand: Count


class Absence(Struct, frozen=True):
    """A seat whose person went, `since` that many moves, while still in. One who `quit` went by choice."""

    seat: SeatNumber
    since: Count
    quit: bool


class Snapshot(Event, frozen=True, tag="snapshot", omit_defaults=True):
    """`results` are entries for those who missed the end of an earlier match: each is its last snapshot."""

    table: Table
    history: History | None = None
    exits: Annotated[tuple[Exit, ...], Meta(max_length=MOST_SEATS)] = ()
    results: Annotated[tuple[Signed, ...], Meta(max_length=limits.RESULTS)] = ()
    absences: Annotated[tuple[Absence, ...], Meta(max_length=MOST_SEATS)] | UnsetType = UNSET


class Seated(Event, frozen=True, tag="seated"):
    """A new seat at the end, or a new player in an old seat. `standing` is None in the lobby.

    With a `head_start` it is the same player, whose score has come down by that much.
    """

    seat: SeatNumber
    player: Player
    standing: Standing | None
    head_start: Number | UnsetType = UNSET


class Reseated(Event, frozen=True, tag="reseated"):
    """The same player goes on with a new key, and the old one is shut out."""

    seat: SeatNumber
    key: Key


class Renamed(Event, HasText, frozen=True, tag="renamed"):
    seat: SeatNumber
    name: Name


class Unseated(Event, HasText, frozen=True, tag="unseated"):
    seat: SeatNumber
    name: Name


class StatusChanged(Event, frozen=True, tag="status"):
    seat: SeatNumber
    status: Literal["here", "away", "left"]
    new_rules: bool | UnsetType = UNSET
    idle: bool | UnsetType = UNSET


class StoodIn(Event, frozen=True, tag="stood_in"):
    seat: SeatNumber


class TimedOut(Event, frozen=True, tag="timed_out"):
    seat: SeatNumber


class Readied(Event, frozen=True, tag="ready"):
    seat: SeatNumber


class RulesChanged(Event, frozen=True, tag="rules_changed"):
    rules: Rules
    options: Options


class Paused(Event, frozen=True, tag="paused", omit_defaults=True):
    """A pause with anybody `awaited` ends by itself when they are all back."""

    paused: bool
    awaited: tuple[Key, ...] = ()


class TokensGiven(Event, frozen=True, tag="tokens_given"):
    seat: SeatNumber
    tokens: Tokens


class Retiring(Event, frozen=True, tag="retiring"):
    seat: SeatNumber
    retiring: bool


class Retired(Event, frozen=True, tag="retired"):
    seat: SeatNumber


class Removed(Event, frozen=True, tag="removed"):
    removal: Removal


class Readmitted(Event, frozen=True, tag="readmitted"):
    removal: Removal


class Pledged(Event, frozen=True, tag="pledged"):
    """All the pledges that stand now."""

    pledges: Pledges


class Queued(Event, frozen=True, tag="queued"):
    """All who wait for a seat now, with the one who has waited longest first."""

    queue: Queue


class SeriesChanged(Event, frozen=True, tag="series"):
    series: Series | None


class Hinted(Event, frozen=True, tag="hinted"):
    """That seat has been given a hint for its next move."""

    seat: SeatNumber


class Summed(Event, frozen=True, tag="summed"):
    """That seat has worked out the total for its next move."""

    seat: SeatNumber
    right: bool


class Rematch(Event, frozen=True, tag="rematch"):
    pass


class Committed(Event, frozen=True, tag="committed"):
    dealer: Bytes32
    commitments: tuple[Share, ...]


class Opened(Event, frozen=True, tag="opened"):
    contributions: tuple[Share, ...]


class Revealed(Event, frozen=True, tag="revealed"):
    contribution: Bytes32


class ContactChanged(Event, frozen=True, tag="contact"):
    contact: Contact


class VoterAdded(Event, frozen=True, tag="voter_added"):
    key: Key


class VoterDropped(Event, frozen=True, tag="voter_dropped"):
    """`resigned`: the voter left by choice, and so has promised not to vote."""

    key: Key
    resigned: bool


class OrganiserNamed(Event, frozen=True, tag="organiser"):
    key: Key


class TookOver(Event, frozen=True, tag="took_over"):
    """`whole`: no card changed place. Otherwise the seats in `redealt` could not prove all their cards."""

    host: Key
    branch: Id | None
    whole: bool
    redealt: tuple[SeatNumber, ...]


# Events that keep the table working, and that no player needs to hear of.
Bookkeeping = (
    Snapshot | Committed | Opened | Revealed | ContactChanged | VoterAdded | VoterDropped | Pledged | Queued
    | SeriesChanged | Hinted | Summed
)  # fmt: skip
SeatEvent = (
    Seated | Unseated | StatusChanged | StoodIn | TimedOut | Readied | TokensGiven | Retiring | Retired
    | Removed | Readmitted | Reseated | Renamed
)  # fmt: skip
ShownEvent = GameEvent | SeatEvent | RulesChanged | Paused | Rematch | TookOver | OrganiserNamed
TableEvent = ShownEvent | Bookkeeping
