"""All that lies face up, and the one function that moves it on by an event."""

from collections import Counter
from typing import Annotated, Literal, TypeVar, assert_never

from msgspec import Meta, Struct
from msgspec.structs import replace

from ono99lan.rules.cards import HAND_SIZE, Card, Move
from ono99lan.rules.editions import Rules
from ono99lan.rules.events import (
    Count,
    Dealt,
    Drew,
    DroppedOut,
    GameEvent,
    HandEnded,
    MatchEnded,
    Number,
    Played,
    SeatNumber,
    Standing,
    Started,
)

Phase = Literal["lobby", "playing", "between", "over"]
CardCounts = tuple[Annotated[int, Meta(ge=0, le=HAND_SIZE)], ...]
T = TypeVar("T")
_FOUR_ONOS: tuple[Card, ...] = ("ono", "ono", "ono", "ono")


class PastPlay(Struct, frozen=True):
    """A move of this hand, with the total and the debt that its player faced."""

    seat: SeatNumber
    move: Move
    total: Number
    owed: Literal[1, 2]


class Board(Struct, frozen=True):
    rules: Rules
    phase: Phase = "lobby"
    hand_number: Count = 0
    move: Count = 0
    standings: tuple[Standing, ...] = ()
    leader: SeatNumber = 0
    cards: CardCounts = ()
    missed: CardCounts = ()
    total: Number = 0
    turn: SeatNumber | None = None
    direction: Literal[1, -1] = 1
    owed: Literal[1, 2] = 1
    may_draw: SeatNumber | None = None
    plays: tuple[PastPlay, ...] = ()
    discards: tuple[Card, ...] = ()
    result: HandEnded | None = None
    winners: tuple[SeatNumber, ...] = ()

    @property
    def still_in(self) -> list[int]:
        return [seat for seat, standing in enumerate(self.standings) if not standing.out]

    @property
    def draw_pile(self) -> int:
        return len(self.rules.variant.deck) - sum(self.cards) - len(self.discards)

    @property
    def has_ended_a_hand(self) -> bool:
        return self.hand_number > 1 or self.result is not None

    def played_last_hand(self, seat: int) -> bool:
        """Say whether the `result` is that of whoever has the seat now. A newcomer has no cards yet."""
        hand = self.result.hands[seat] if self.result and seat < len(self.result.hands) else None
        return hand is not None and bool(self.cards[seat] or not hand)

    @property
    def newcomers(self) -> list[int]:
        """The seats that were taken after the last hand.

        Under `score` a head start looks the same, so there only a seat that was added counts.
        """
        if self.result is None:
            return []
        old_seats = len(self.result.hands) if self.rules.match == "score" else 0
        return [seat for seat in self.still_in if seat >= old_seats and not self.played_last_hand(seat)]

    def next_in(self, seat: int, direction: int) -> int:
        """The next seat that is still in, which is `seat` itself if there is no other."""
        seats = len(self.standings)
        for step in range(1, seats):
            after = (seat + step * direction) % seats
            if not self.standings[after].out:
                return after
        return seat

    def direction_after(self, move: Move) -> Literal[1, -1]:
        if move == "reverse" and len(self.still_in) > 2:
            return -1 if self.direction == 1 else 1
        return self.direction

    def next_leader(self) -> int:
        return self.next_in(self.leader, 1) if self.standings[self.leader].out else self.leader

    def face_down(self) -> Counter[Card]:
        """The cards that are in somebody's hand or in the draw pile."""
        return Counter(self.rules.variant.deck) - Counter(self.discards)


def put(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    """A copy with `value` at `index`, which may be one past the end."""
    return (*values[:index], value, *values[index + 1 :])


def discarded(move: Move) -> tuple[Card, ...]:
    return _FOUR_ONOS if move == "redraw" else (move,)


def fold(board: Board, event: GameEvent) -> Board:
    match event:
        case Played():
            return _played(board, event)
        case Drew(seat, reshuffled):
            cards = put(board.cards, seat, board.cards[seat] + 1)
            return replace(board, cards=cards, may_draw=None, discards=() if reshuffled else board.discards)
        case DroppedOut(seat, turn):
            standings = put(board.standings, seat, replace(board.standings[seat], out=True))
            return replace(board, standings=standings, turn=turn, owed=1)
        case Dealt(turn):
            return Board(
                board.rules,
                phase="playing",
                hand_number=board.hand_number + 1,
                move=board.move,
                standings=board.standings,
                leader=board.next_leader(),
                cards=tuple(0 if standing.out else HAND_SIZE for standing in board.standings),
                missed=(0,) * len(board.standings),
                turn=turn,
            )
        case HandEnded(loser=loser, standings=standings):
            leader = board.leader if loser is None else loser
            return replace(_at_rest(board, "between"), standings=standings, leader=leader, result=event)
        case Started(standings, leader):
            none = (0,) * len(standings)
            return Board(board.rules, "between", standings=standings, leader=leader, cards=none, missed=none)
        case MatchEnded(winners):
            return replace(_at_rest(board, "over"), winners=winners)
        case _:
            assert_never(event)


def _at_rest(board: Board, phase: Phase) -> Board:
    return replace(board, phase=phase, turn=None, owed=1, may_draw=None)


def _played(board: Board, event: Played) -> Board:
    seat, missed = event.seat, board.missed
    if board.may_draw is not None:
        missed = put(missed, board.may_draw, missed[board.may_draw] + 1)
    return replace(
        board,
        move=board.move + 1,
        cards=board.cards if event.drew else put(board.cards, seat, board.cards[seat] - 1),
        missed=missed,
        total=event.total,
        turn=event.turn,
        direction=event.direction,
        owed=event.owed,
        may_draw=None if event.drew or event.turn is None else seat,
        plays=(*board.plays, PastPlay(seat, event.move, board.total, board.owed)),
        discards=() if event.reshuffled else board.discards + discarded(event.move),
    )
