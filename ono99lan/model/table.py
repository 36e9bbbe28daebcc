"""The state of a table: all that is public about it."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from ono99lan.model import limits
from ono99lan.model.fields import (
    Address,
    Branches,
    Contact,
    HasText,
    Id,
    Key,
    Milliseconds,
    Name,
    TableName,
    Word,
)
from ono99lan.rules.board import Board
from ono99lan.rules.editions import MOST_SEATS
from ono99lan.rules.events import Count, Standing
from ono99lan.rules.match import opening_standing

Tokens = Annotated[int, Meta(ge=-99, le=99)]
Status = Literal["here", "away", "left", "bot"]
# Names in the log are the same for everyone, so they are not translated.
BOT_NAMES = ("Bolt", "Gizmo", "Pixel", "Widget", "Sprocket", "Dynamo", "Gadget", "Rivet")


class Options(Struct, frozen=True):
    """How a table is run. A `turn_ms` of 0 is no turn clock. `series` is the number of matches in one."""

    level: Word = "normal"
    pace_ms: Milliseconds = 1000
    grace_ms: Milliseconds = 30_000
    turn_ms: Milliseconds = 0
    hints: bool = True
    series: Count | UnsetType = UNSET
    sums: bool | UnsetType = UNSET


class Sums(Struct, frozen=True):
    """How many sums somebody has been asked in this match, and how many of them they got right."""

    right: Count = 0
    asked: Count = 0


class Player(Struct, HasText, frozen=True):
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
    sums: Sums | UnsetType = UNSET

    @property
    def is_bot_for_good(self) -> bool:
        return self.status in ("bot", "left")


class Removal(Struct, HasText, frozen=True):
    name: Name
    key: Key
    address: Address | None


class Pledge(Struct, HasText, frozen=True):
    """What the host has promised somebody for when this hand is over: a seat, or `tokens` of head start.

    `instead` is the name of the bot that makes room, if one has to.
    """

    name: Name
    key: Key | None
    instead: Name | None = None
    tokens: Tokens = 0

    @property
    def is_of_a_seat(self) -> bool:
        return not self.tokens


Pledges = Annotated[tuple[Pledge, ...], Meta(max_length=limits.PLEDGES)]


class SeriesScore(Struct, HasText, frozen=True):
    """One player's points in a series, and the number of its matches that they have played."""

    name: Name
    key: Key | None
    points: Count = 0
    matches: Count = 0


class Series(Struct, frozen=True):
    """Several `matches` with one table of points."""

    id: Id
    matches: Count
    played: Count = 0
    scores: Annotated[tuple[SeriesScore, ...], Meta(max_length=limits.SERIES_SCORES)] = ()

    @property
    def is_decided(self) -> bool:
        return self.played >= self.matches


Queue = Annotated[tuple[Player, ...], Meta(max_length=limits.QUEUE)]


class Table(Struct, HasText, frozen=True):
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
    organiser: Key | UnsetType = UNSET
    awaited: tuple[Key, ...] | UnsetType = UNSET
    pledges: Pledges | UnsetType = UNSET
    former_keys: Annotated[tuple[Key, ...], Meta(max_length=limits.FORMER_KEYS)] | UnsetType = UNSET
    series: Series | UnsetType = UNSET
    queue: Queue | UnsetType = UNSET

    def __post_init__(self) -> None:
        # Every move makes a new table, and most names need no cleaning.
        if not self.name.isascii() or not self.name.isprintable():
            HasText.__post_init__(self)

    @property
    def branch(self) -> bytes | None:
        """None on the branch that the table was opened on."""
        return self.branches[-1] if self.branches else None

    @property
    def is_on_loan(self) -> bool:
        """Whether a player hosts it only until the organiser's laptop is back."""
        has_laptop = isinstance(self.organiser, bytes) and self.contact_of(self.organiser) is not None
        return has_laptop and self.organiser != self.host and self.name_of(self.host) is not None

    @property
    def organiser_seat(self) -> int | None:
        """The seat that runs the table: the organiser's, or else the host's if it has one."""
        seat = self.seat_of(self.organiser or None)
        if seat is None and self.queued(self.organiser or None):
            return None
        return self.seat_of(self.host) if seat is None or self.players[seat].status == "left" else seat

    @property
    def organiser_name(self) -> str | None:
        """The name of whoever runs the table, from a seat or from the queue."""
        seat = self.organiser_seat
        player = (
            self.queued(self.organiser or None) or self.queued(self.host)
            if seat is None
            else self.players[seat]
        )
        return player.name if player else None

    def queued(self, key: bytes | None) -> Player | None:
        return next((each for each in self.queue or () if each.key == key), None)

    def name_of(self, key: bytes) -> str | None:
        """Name whoever has that key, in a seat or in the queue."""
        return next((each.name for each in (*self.players, *(self.queue or ())) if each.key == key), None)

    def is_run_by(self, key: bytes | None) -> bool:
        """Whether that key may give every order."""
        if key == self.host or key != self.organiser:
            return key == self.host
        seat = self.seat_of(key)
        return self.queued(key) is not None if seat is None else self.players[seat].status != "left"

    @property
    def easy_bots(self) -> list[int]:
        return [
            seat
            for seat, each in enumerate(self.players)
            if each.is_bot_for_good and (each.level or self.options.level) == "easy"
        ]

    @property
    def away(self) -> list[str]:
        return [each.name for each in self.players if each.status == "away"]

    @property
    def laptops(self) -> tuple[bytes, ...]:
        """The voters, and those who would vote if they came, for a branch starts its voters afresh."""
        listening = {each.key for each in self.contacts}
        seated = (each.key for each in self.players if each.key in listening and each.status != "left")
        return tuple(dict.fromkeys([*self.voters, *filter(None, seated)]))

    @property
    def has_room(self) -> bool:
        return len(self.players) < self.board.rules.variant.seats

    @property
    def in_match(self) -> bool:
        return self.board.phase in ("playing", "between")

    @property
    def is_in_mid_series(self) -> bool:
        """Whether a series has had some of its matches, and has more to come."""
        return bool(self.options.series and self.series and self.series.played and not self.series.is_decided)

    @property
    def has_match_at_stake(self) -> bool:
        """Whether there is anything to resume: a match in which a card was dealt, or the rest of a series."""
        return (self.in_match and self.board.hand_number > 0) or self.is_in_mid_series

    @property
    def is_unattended(self) -> bool:
        """Whether no person who is still in is here."""
        return all(self.players[seat].status != "here" for seat in self.board.still_in)

    @property
    def still_in_and_away(self) -> list[str]:
        return [
            self.players[seat].name for seat in self.board.still_in if self.players[seat].status == "away"
        ]

    def seat_of(self, key: bytes | None) -> int | None:
        for seat, player in enumerate(self.players):
            if key and player.key == key:
                return seat
        return None

    def standing_of(self, seat: int) -> Standing:
        """In the lobby, what that seat would begin with."""
        if self.board.phase == "lobby":
            return opening_standing(self.board.rules, self.players[seat].extra_tokens)
        return self.board.standings[seat]

    def contact_of(self, key: bytes) -> Contact | None:
        return next((contact for contact in self.contacts if contact.key == key), None)

    def is_asleep(self, seat: int) -> bool:
        """Say whether it is a phone's seat that has gone quiet: it is away, and no laptop is."""
        away = [each for each in self.players if each.status == "away"]
        return self.players[seat] in away and not any(self.contact_of(each.key or b"") for each in away)

    def has_removed(self, key: bytes) -> bool:
        return any(removal.key == key for removal in self.removed)

    def knows(self, key: bytes) -> bool:
        belongs = key == self.host or key in self.voters or self.seat_of(key) is not None
        return belongs and not self.has_removed(key) and key not in (self.former_keys or ())


class Listing(Struct, HasText, frozen=True):
    """All that a stranger may learn about a table."""

    id: Id
    name: TableName
    players: Count
    seats: Count
    edition: Word
    locked: bool
    playing: bool


class Watcher(Struct, HasText, frozen=True):
    """One who is `away` is a sleeping phone in the queue. `claims` is the key of a seat that it wants."""

    name: Name
    wants_seat: bool
    promised: bool = False
    key: Key | UnsetType = UNSET
    address: Address | UnsetType = UNSET
    away: bool | UnsetType = UNSET
    claims: Key | UnsetType = UNSET


def listing_of(table: Table) -> Listing:
    rules, playing = table.board.rules, table.board.phase != "lobby"
    return Listing(
        table.id, table.name, len(table.players), rules.variant.seats, rules.edition, table.locked, playing
    )
