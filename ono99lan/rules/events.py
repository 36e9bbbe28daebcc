"""What happens in a match, as everyone at the table sees it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ono99lan.rules.cards import HAND_SIZE, Card, Move
from ono99lan.rules.editions import MOST_SEATS

SeatNumber = Annotated[int, Meta(ge=0, lt=MOST_SEATS)]
Number = Annotated[int, Meta(ge=-(2**31), lt=2**31)]
Count = Annotated[int, Meta(ge=0, lt=2**31)]
Held = Annotated[tuple[Card, ...], Meta(max_length=HAND_SIZE)]
HandEnding = Literal["reached_99", "no_move", "four_onos", "last_one"]


class Standing(Struct, frozen=True):
    tokens: Count = 0
    score: Number = 0
    out: bool = False


class Event(Struct, frozen=True, tag_field="type"):
    """Anything in a table's log."""


class Started(Event, frozen=True, tag="started"):
    standings: tuple[Standing, ...]
    leader: SeatNumber


class Dealt(Event, frozen=True, tag="dealt"):
    turn: SeatNumber | None


class Played(Event, frozen=True, tag="played"):
    """A move and its draw. `turn` is None if the hand ends with it."""

    seat: SeatNumber
    move: Move
    total: Number
    turn: SeatNumber | None
    direction: Literal[1, -1]
    owed: Literal[1, 2]
    drew: bool
    reshuffled: bool


class Drew(Event, frozen=True, tag="drew"):
    seat: SeatNumber
    reshuffled: bool


class DroppedOut(Event, frozen=True, tag="dropped_out"):
    seat: SeatNumber
    turn: SeatNumber | None


class HandEnded(Event, frozen=True, tag="hand_ended"):
    """`hands` has None for a seat that was not dealt in."""

    ending: HandEnding
    loser: SeatNumber | None
    hands: tuple[Held | None, ...]
    points: tuple[Number, ...]
    standings: tuple[Standing, ...]

    def points_over_others(self, seat: int) -> float:
        """Over the average of the others who were dealt in."""
        others = sum(cards is not None for cards in self.hands) - 1
        return self.points[seat] - (sum(self.points) - self.points[seat]) / others

    def is_lost_by(self, seat: int) -> bool:
        """Where the last one left wins, everyone who dropped out has lost."""
        return self.standings[seat].out if self.loser is None else seat == self.loser


class MatchEnded(Event, frozen=True, tag="match_ended"):
    winners: tuple[SeatNumber, ...]
    early: bool


HandEvent = Dealt | Played | Drew | DroppedOut | HandEnded
GameEvent = Started | HandEvent | MatchEnded
