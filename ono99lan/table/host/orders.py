"""What only the host's own player may do. Each order is carried out, or refused with a sentence."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from ono99lan.errors import UserError
from ono99lan.model import events as e
from ono99lan.model.clean_text import folded
from ono99lan.model.commands import Command
from ono99lan.model.events import Player, Removal, Table
from ono99lan.rules.events import MatchEnded, Started
from ono99lan.rules.match import leaders, opening_standing
from ono99lan.table.context import Context
from ono99lan.table.host.log_writer import LogWriter, Visitor
from ono99lan.table.host.seating import Seating, has_room, is_bots
from ono99lan.wire.messages import Watcher

Named = TypeVar("Named", bound=Player | Visitor | Removal | Watcher)


def named(name: str, among: Sequence[Named], who: str) -> Named:
    """Find somebody by their name or the start of it. With no name, the only one there is."""
    wanted = folded(name)
    found = [each for each in among if folded(each.name) == wanted]
    found = found[-1:] or [each for each in among if folded(each.name).startswith(wanted)]
    if len(found) == 1:
        return found[0]
    if not among:
        raise UserError(f"There is no {who}.")
    raise UserError(f"Say which {who} you mean: {', '.join(each.name for each in among[:12])}.")


class Orders:
    def __init__(self, context: Context, scribe: LogWriter, seats: Seating) -> None:
        self._context = context
        self._scribe = scribe
        self._seats = seats

    @property
    def _table(self) -> Table:
        return self._scribe.log.table

    def carry_out(self, order: Command) -> str | None:
        """Returns a sentence where the log will not show at once what was done."""
        table, append = self._table, self._scribe.append
        match order.verb:
            case "start":
                self.start()
            case "add_bot" if order.instead:
                self._only_in_lobby("Bots are changed")
                bots = [seat for seat, each in enumerate(table.players) if each.status == "bot"]
                self._set_level(self._seat_of(order.instead, bots, "bot"), order.text or table.options.level)
            case "add_bot":
                self._only_in_lobby("Bots are added")
                if not has_room(table):
                    raise UserError("The table is full. Remove somebody first.")
                self._seats.add_bot(order.text or table.options.level)
            case "remove":
                self._remove(order.text)
            case "undo":
                among = table.removed if order.text else table.removed[-1:]
                append(e.Readmitted(named(order.text, among, "removed player")))
            case "set":
                self._set(order)
            case "pause" | "unpause":
                self._only_in_match()
                if table.paused == (order.verb == "pause"):
                    raise UserError(
                        "The game is paused. To go on: unpause" if table.paused else "The game is not paused."
                    )
                append(e.Paused(not table.paused))
            case "end":
                self._only_in_match()
                append(MatchEnded(leaders(table.board) if table.board.hand_number else (), early=True))
            case "give":
                self._give(order)
            case "seat":
                return self._promise_seat(order)
            case "retire" | "keep":
                self._only_in_match()
                seats = [seat for seat in table.board.still_in if table.players[seat].status == "left"]
                append(
                    e.Retiring(self._seat_of(order.text, seats, "player who left"), order.verb == "retire")
                )
            case _:
                seats = [seat for seat, each in enumerate(table.players) if each.status == "away"]
                append(e.StoodIn(self._seat_of(order.text, seats, "player who is away")))
        return None

    def start(self) -> None:
        table, context = self._table, self._context
        self._only_in_lobby("A match is started")
        if len(table.players) < 2:
            raise UserError("A match needs two players. Wait for a friend, or add a bot.")
        standings = tuple(opening_standing(table.board.rules, each.extra_tokens) for each in table.players)
        self._scribe.append(Started(standings, 0 if context.solo else context.rng.randrange(len(standings))))

    def _set(self, order: Command) -> None:
        table = self._table
        rules = order.rules or table.board.rules
        if rules != table.board.rules:
            self._only_in_lobby("The rules are changed")
        if len(table.players) > rules.box.seats:
            raise UserError(
                f"The {rules.edition} edition seats {rules.box.seats} at most. Remove somebody first."
            )
        for visitor in self._scribe.visitors.values():
            if not rules.needs() <= set(visitor.sit.knows):
                visitor.link.close("unknown_rule")
        options = order.options or table.options
        self._scribe.append(e.RulesChanged(rules, options))
        # Bots that were at the table's level stay at it.
        for seat, player in enumerate(table.players if table.board.phase == "lobby" else ()):
            if player.level == table.options.level != options.level:
                self._set_level(seat, options.level)

    def _set_level(self, seat: int, level: str) -> None:
        self._scribe.append(e.Seated(seat, replace(self._table.players[seat], level=level), None))

    def _give(self, order: Command) -> None:
        board = self._table.board
        if board.rules.match != "tokens" or board.phase == "over":
            raise UserError("Tokens can be given before or during a tokens match only.")
        if not 0 < abs(order.number) < 100:
            raise UserError("Give from 1 to 99 tokens at a time.")
        seats = range(len(self._table.players)) if board.phase == "lobby" else board.still_in
        self._scribe.append(e.TokensGiven(self._seat_of(order.text, seats, "player"), order.number))

    def _remove(self, name: str) -> None:
        table, scribe = self._table, self._scribe
        in_lobby = table.board.phase == "lobby"
        people: list[Player | Visitor] = [
            each
            for each in table.players
            if each.key != self._context.key and (not table.has_removed(each.key) if each.key else in_lobby)
        ]
        person = named(name, [*people, *self._seats.watching()], "other player or watcher")
        key = person.link.key if isinstance(person, Visitor) else person.key
        if key is None:
            scribe.append(e.Unseated([each.name for each in table.players].index(person.name), person.name))
            return
        visitor, contact = scribe.visitors.get(key), table.contact_of(key)
        address = (
            visitor.link.address
            if visitor
            else contact.addresses[0]
            if contact and contact.addresses
            else None
        )
        if visitor:
            visitor.link.close("removed")
        scribe.append(e.Removed(Removal(person.name, key, address)))
        self._seats.leave(key, resigned=False)

    def _promise_seat(self, order: Command) -> str:
        table = self._table
        self._only_in_match()
        if table.board.rules.match == "single":
            raise UserError("This match is a single hand. Whoever is waiting gets a seat at the rematch.")
        waiting = [each for each in self._seats.watching() if each.wants_seat]
        visitor = named(order.text, waiting, "watcher who wants a seat")
        bots = [each for each in table.players if is_bots(each)]
        if order.instead or not has_room(table):
            visitor.promised_seat = named(order.instead, bots, "bot to make room").name
        else:
            visitor.promised_seat = ""
        return f"{visitor.name} will be dealt in at the next hand."

    def _seat_of(self, name: str, seats: Sequence[int], who: str) -> int:
        players = self._table.players
        return players.index(named(name, [players[seat] for seat in seats], who))

    def _only_in_lobby(self, what: str) -> None:
        if self._table.board.phase != "lobby":
            raise UserError(f"{what} in the lobby, which a rematch goes back to.")

    def _only_in_match(self) -> None:
        if self._table.board.phase in ("lobby", "over"):
            raise UserError("That is for a match in progress, and there is none.")
