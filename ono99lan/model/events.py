"""The state of a table, and the events of its log that are about the table rather than the cards."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ono99lan.model import limits
from ono99lan.model.fields import (
    Address,
    Branches,
    Bytes32,
    Contact,
    Id,
    Key,
    Milliseconds,
    Name,
    TableName,
    Word,
    scrub,
)
from ono99lan.rules.board import Board
from ono99lan.rules.editions import MOST_SEATS, Rules
from ono99lan.rules.events import Count, Event, GameEvent, SeatNumber, Standing

Status = Literal["here", "away", "left", "bot"]


class Options(Struct, frozen=True):
    """How a table is run. A `turn_ms` of 0 is no turn clock."""

    level: Word = "normal"
    pace_ms: Milliseconds = 1000
    grace_ms: Milliseconds = 30_000
    turn_ms: Milliseconds = 0
    hints: bool = True


class Player(Struct, frozen=True):
    """Whoever holds a seat. A bot has a level and no key."""

    name: Name
    key: Key | None
    status: Status
    level: Word | None = None
    wins: Count = 0
    extra_tokens: Count = 0
    ready: bool = False
    stood_in: bool = False
    retiring: bool = False

    def __post_init__(self) -> None:
        scrub(self, "name")


class Removal(Struct, frozen=True):
    name: Name
    key: Key
    address: Address | None

    def __post_init__(self) -> None:
        scrub(self, "name")


class Table(Struct, frozen=True):
    """Everything public. A snapshot of it and the events since are the whole truth."""

    id: Id
    name: TableName
    locked: bool
    host: Key
    options: Options
    board: Board
    match_number: Count = 1
    players: Annotated[tuple[Player, ...], Meta(max_length=MOST_SEATS)] = ()
    paused: bool = False
    dealing: bool = False
    voters: tuple[Key, ...] = ()
    former_voters: tuple[Key, ...] = ()
    contacts: tuple[Contact, ...] = ()
    removed: Annotated[tuple[Removal, ...], Meta(max_length=limits.REMOVALS)] = ()
    branches: Branches = ()

    def __post_init__(self) -> None:
        if not self.name.isascii() or not self.name.isprintable():
            scrub(self, "name")

    def seat_of(self, key: bytes | None) -> int | None:
        for seat, player in enumerate(self.players):
            if key and player.key == key:
                return seat
        return None

    def contact_of(self, key: bytes) -> Contact | None:
        return next((contact for contact in self.contacts if contact.key == key), None)

    def has_removed(self, key: bytes) -> bool:
        return any(removal.key == key for removal in self.removed)

    def knows(self, key: bytes) -> bool:
        belongs = key == self.host or key in self.voters or self.seat_of(key) is not None
        return belongs and not self.has_removed(key)


class Share(Struct, frozen=True):
    """One seat's commitment, or the contribution that opens it."""

    seat: SeatNumber
    value: Bytes32


class Snapshot(Event, frozen=True, tag="snapshot"):
    table: Table


class Seated(Event, frozen=True, tag="seated"):
    """A new seat at the end, or a new player in an old seat. `standing` is None in the lobby."""

    seat: SeatNumber
    player: Player
    standing: Standing | None


class Unseated(Event, frozen=True, tag="unseated"):
    seat: SeatNumber
    name: Name

    def __post_init__(self) -> None:
        scrub(self, "name")


class StatusChanged(Event, frozen=True, tag="status"):
    seat: SeatNumber
    status: Literal["here", "away", "left"]


class StoodIn(Event, frozen=True, tag="stood_in"):
    seat: SeatNumber


class TimedOut(Event, frozen=True, tag="timed_out"):
    seat: SeatNumber


class Readied(Event, frozen=True, tag="ready"):
    seat: SeatNumber


class RulesChanged(Event, frozen=True, tag="rules_changed"):
    rules: Rules
    options: Options


class Paused(Event, frozen=True, tag="paused"):
    paused: bool


class TokensGiven(Event, frozen=True, tag="tokens_given"):
    seat: SeatNumber
    tokens: Annotated[int, Meta(ge=-99, le=99)]


class Retiring(Event, frozen=True, tag="retiring"):
    seat: SeatNumber
    retiring: bool


class Retired(Event, frozen=True, tag="retired"):
    seat: SeatNumber


class Removed(Event, frozen=True, tag="removed"):
    removal: Removal


class Readmitted(Event, frozen=True, tag="readmitted"):
    removal: Removal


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


class TookOver(Event, frozen=True, tag="took_over"):
    """`whole`: no card changed place. Otherwise the seats in `redealt` could not prove all their cards."""

    host: Key
    branch: Id | None
    whole: bool
    redealt: tuple[SeatNumber, ...]


TableEvent = (
    GameEvent
    | Snapshot
    | Seated
    | Unseated
    | StatusChanged
    | StoodIn
    | TimedOut
    | Readied
    | RulesChanged
    | Paused
    | TokensGiven
    | Retiring
    | Retired
    | Removed
    | Readmitted
    | Rematch
    | Committed
    | Opened
    | Revealed
    | ContactChanged
    | VoterAdded
    | VoterDropped
    | TookOver
)
