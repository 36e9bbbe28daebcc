"""All that one seat knows. There is no place in it for the deck or another hand."""

from typing import Literal

from msgspec import Struct

from ono99lan.errors import UserError
from ono99lan.model.commands import Order, Person, TurnId
from ono99lan.model.error_codes import RefusalCode
from ono99lan.model.permissions import check_order, is_open_to_all, namesake
from ono99lan.model.places import Exits, left_seats
from ono99lan.model.split import Rival
from ono99lan.model.table import Player, Table, Watcher
from ono99lan.rules.board import Board
from ono99lan.rules.cards import Card, Move
from ono99lan.rules.moves import why_barred
from ono99lan.rules.view import View

ClockKind = Literal["turn", "grace", "deal", "voters", "players"]
RoleName = Literal["host", "guest", "lost"]


class Waiting(Struct, frozen=True):
    """A clock of the table's, which runs out at `until`."""

    kind: ClockKind
    seat: int | None
    until: float


class CardOutcome(Struct, frozen=True):
    """What a held card would do if it were played now, and the total after it."""

    card: Card
    kind: Literal["makes", "keeps", "deflects", "loses", "not_first", "too_high", "stuck", "untold"]
    total: int

    @property
    def is_barred(self) -> bool:
        return self.kind in ("not_first", "too_high", "stuck")


class SeatView(Struct, frozen=True):
    """`seat` is None for a watcher. `legal` is what may be done now: moves, and `draw`.

    `rivals` are the match's other branches. `heirs` are the keys of those who could be given the table.
    `missing` are the laptops that a lost peer has not found, or that a resumed host has not heard from.
    `shared` are the seats of several people at one keyboard. While their cards are covered there is no
    `hand`, and `pass_to` is the one who should uncover theirs, if it is time for that.
    `own_name` is the name that this person asked for, which the host may have put a number after.
    `waiting_since` is when the table last moved on. `is_arriving`: somebody is at a laptop's entrance.
    `sum_seats` are those of our own whose people work out the total themselves.
    """

    table: Table
    seat: int | None = None
    hand: tuple[Card, ...] = ()
    legal: tuple[Move | Literal["draw"], ...] = ()
    role: RoleName = "guest"
    waiting: Waiting | None = None
    watchers: tuple[Watcher, ...] = ()
    wants_seat: bool = False
    rivals: tuple[Rival, ...] = ()
    heirs: tuple[bytes, ...] = ()
    now: float = 0
    exits: Exits = ()
    missing: tuple[bytes, ...] = ()
    shared: tuple[int, ...] = ()
    pass_to: int | None = None
    key: bytes | None = None
    own_name: str = ""
    waiting_since: float = 0
    is_arriving: bool = False
    host_takes_orders: bool = True
    sum_seats: tuple[int, ...] = ()
    may_take_over: bool = False

    @property
    def board(self) -> Board:
        return self.table.board

    @property
    def game(self) -> View:
        """What the rules and the bots go by."""
        return View(self.table.board, self.seat, self.hand)

    @property
    def turn_id(self) -> TurnId:
        return self.table.match_number, self.board.hand_number, self.board.move, self.hand

    @property
    def own_seats(self) -> tuple[int, ...]:
        return self.shared or (() if self.seat is None else (self.seat,))

    @property
    def does_sums(self) -> bool:
        return self.seat in self.sum_seats

    @property
    def as_watcher(self) -> Watcher | None:
        return next((each for each in self.watchers if each.key == self.key), None)

    @property
    def queue(self) -> list[Watcher]:
        """Those who wait for a seat, with the one who has waited longest first."""
        return [each for each in self.watchers if each.wants_seat and not each.claims]

    @property
    def left(self) -> frozenset[int]:
        """The seats whose people left this match, and which a bot played on."""
        return left_seats(self.board, self.exits)

    @property
    def name(self) -> str:
        """What the table calls this person."""
        seat = self.table.seat_of(self.key)
        known = self.as_watcher if seat is None else self.table.players[seat]
        return known.name if known else self.own_name

    @property
    def ordering_key(self) -> bytes | None:
        """The key that gives orders from here, which at a shared keyboard may be a companion's."""
        if self.role == "host":
            return self.table.host
        organiser = self.table.organiser_seat if self.shared else None
        return (
            self.table.players[organiser].key
            if organiser is not None and organiser in self.shared
            else self.key
        )

    @property
    def runs_table(self) -> bool:
        """Whether every order may be given from here now."""
        can_send = self.role == "guest" and self.host_takes_orders
        return self.role == "host" or (can_send and self.table.is_run_by(self.ordering_key))

    @property
    def waited(self) -> float:
        return self.now - self.waiting_since

    @property
    def namesake(self) -> Person | None:
        """The away player whom this newcomer may be."""
        is_new = self.seat is None or (self.board.phase == "lobby" and self.name != self.own_name)
        return namesake(self.own_name, self.table) if is_new and self.may_claim else None

    @property
    def may_claim(self) -> bool:
        """Whether this person could ask for an away player's seat."""
        is_free = self.seat is None or self.board.phase == "lobby"
        is_asking = self.as_watcher is not None and bool(self.as_watcher.claims)
        return self.role == "guest" and self.host_takes_orders and is_free and not is_asking

    def may_order(self, order: Order) -> bool:
        # Every phone asks this of every order at each move, so the usual no has to be quick.
        if not is_open_to_all(type(order)) and not self.runs_table:
            return False
        try:
            self.check_order(order)
        except UserError:
            return False
        return True

    def check_order(self, order: Order) -> None:
        """Raise the UserError that the host would."""
        if self.role == "lost":
            raise UserError("not_connected")
        check_order(order, self.table, self.watchers, self.ordering_key, self.waited)
        if self.role == "guest" and not self.host_takes_orders:
            raise UserError("host_is_older")

    @property
    def idle_seats(self) -> list[int]:
        """Those of our own that the host has given to a bot, though we are connected."""
        players = self.table.players
        stood_in = [
            each for each in self.own_seats if players[each].status == "away" and players[each].stood_in
        ]
        return [] if self.role == "lost" else stood_in

    @property
    def is_idle(self) -> bool:
        """Whether a bot plays for everyone at this keyboard or phone, until somebody touches it."""
        return 0 < len(self.idle_seats) == len(self.own_seats)

    @property
    def you(self) -> int | None:
        """The seat that may be called "you". At a shared keyboard everyone goes by name."""
        return None if self.shared else self.seat

    @property
    def seat_on_show(self) -> int | None:
        """At a shared keyboard, whose cards are uncovered."""
        return self.seat if self.shared and self.hand else None

    @property
    def is_covered(self) -> bool:
        in_hand = self.board.phase == "playing" and self.seat in self.board.still_in
        return bool(self.shared) and in_hand and not self.hand

    @property
    def stalled(self) -> bool:
        """Whether the host is cut off from too many voters to go on."""
        return self.waiting is not None and self.waiting.kind == "voters"

    @property
    def awaits_players(self) -> bool:
        """Whether the table stands still, because all who are still in are away."""
        return self.waiting is not None and self.waiting.kind == "players"

    @property
    def others_here(self) -> list[Player]:
        players = enumerate(self.table.players)
        return [each for seat, each in players if each.status == "here" and seat not in self.own_seats]

    @property
    def main_branch(self) -> Rival | None:
        """If that is not this one."""
        return self.rivals[0] if self.rivals and self.rivals[0].main else None

    @property
    def seconds_left(self) -> int:
        return max(int(self.waiting.until - self.now + 0.95), 0) if self.waiting else 0

    def why_not(self, move: Move) -> RefusalCode | None:
        """The refusal that the host would give."""
        board = self.board
        if self.seat is None:
            return "no_seat"
        if board.phase != "playing":
            return "not_playing"
        if self.table.paused:
            return "paused"
        if board.turn != self.seat:
            return "not_your_turn"
        return why_barred(board.rules, move, self.hand, board.total, board.owed)


def hand_shown(table: Table, seat: int | None, received: tuple[Card, ...]) -> tuple[Card, ...]:
    board = table.board
    if seat is None or board.phase == "lobby" or not board.cards[seat]:
        return ()
    if board.result and seat < len(board.result.hands):
        return board.result.hands[seat] or ()
    return received
