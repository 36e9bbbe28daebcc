"""Who sits where: arrivals, departures, names, and those who wait for a seat."""

from ono99lan.model import events as e
from ono99lan.model import limits
from ono99lan.model.clean_text import folded
from ono99lan.model.events import Player, Table
from ono99lan.model.fields import Contact
from ono99lan.rules.match import late_standing
from ono99lan.table.context import Context
from ono99lan.table.host.log_writer import LogWriter, Visitor
from ono99lan.table.links.link import Link
from ono99lan.wire import messages as m

_BOT_NAMES = ("Bolt", "Gizmo", "Pixel", "Widget", "Sprocket", "Dynamo", "Gadget", "Rivet")
# A lobby keeps the seat of someone who vanished for this long.
_LOBBY_SECONDS = 60


def has_room(table: Table) -> bool:
    return len(table.players) < table.board.rules.box.seats


def is_bots(player: Player) -> bool:
    """Whether a bot has this seat for good."""
    return player.status in ("bot", "left")


class Seating:
    def __init__(self, context: Context, scribe: LogWriter) -> None:
        self._context = context
        self._scribe = scribe
        self._away_since: dict[bytes, float] = {}
        self._watchers = m.Watchers(())

    @property
    def _table(self) -> Table:
        return self._scribe.log.table

    def watching(self) -> list[Visitor]:
        seated = {player.key for player in self._table.players} | {self._context.key}
        return [visitor for key, visitor in self._scribe.visitors.items() if key not in seated]

    def sit(self, link: Link, sit: m.Sit) -> Visitor | None:
        """Welcome a peer to its old seat, a new one or the gallery, or close its link with the reason."""
        table, visitors = self._table, self._scribe.visitors
        seat = table.seat_of(link.key)
        own = link.key == self._context.key
        takes_seat = seat is None and not sit.watch and table.board.phase == "lobby"
        if table.has_removed(link.key):
            link.close("removed")
        elif not table.board.rules.needs() <= set(sit.knows):
            link.close("unknown_rule")
        elif takes_seat and not has_room(table) and not own:
            link.close("full")
        elif seat is None and not takes_seat and not own and len(self.watching()) >= limits.WATCHERS:
            link.close("no_room_to_watch")
        if not link.open:
            return None
        if old := visitors.pop(link.key, None):
            old.link.close("replaced")
        name = self.free_name(sit.name) if seat is None else table.players[seat].name
        visitor = visitors[link.key] = Visitor(link, sit, name)
        if takes_seat and has_room(table):
            self._seat(visitor, len(table.players))
        elif seat is not None and table.players[seat].status != "here":
            self._scribe.append(e.StatusChanged(seat, "here"))
        self._scribe.welcome(visitor)
        if self._watchers.watchers:
            link.send(self._watchers)
        return visitor

    def leave(self, key: bytes, resigned: bool) -> None:
        """Somebody has gone for good, by their own choice or the host's."""
        table = self._table
        self._scribe.visitors.pop(key, None)
        events: list[e.TableEvent] = []
        if resigned and key in table.voters + table.former_voters:
            events.append(e.VoterDropped(key, resigned=True))
        if (seat := table.seat_of(key)) is not None:
            in_lobby = table.board.phase == "lobby"
            events.append(
                e.Unseated(seat, table.players[seat].name) if in_lobby else e.StatusChanged(seat, "left")
            )
        if events:
            self._scribe.append(*events)

    def add_bot(self, level: str) -> None:
        taken = self._names()
        name = next((name for name in _BOT_NAMES if folded(name) not in taken), "Bot")
        self._scribe.append(
            e.Seated(len(self._table.players), Player(self.free_name(name), None, "bot", level), None)
        )

    def free_name(self, wish: str) -> str:
        taken, wish = self._names(), wish or "Player"
        name, number = wish, 1
        while folded(name) in taken:
            number += 1
            name = f"{wish[: limits.NAME_CHARS - 4].strip()} {number}"
        return name

    def take_stock(self, expecting: bool) -> None:
        """Bring the log in line with who is connected. `expecting`: guests are on their way to a new host."""
        scribe, context = self._scribe, self._context
        for seat, player in enumerate(self._table.players):
            if player.status == "here" and player.key not in scribe.visitors and not expecting:
                scribe.append(e.StatusChanged(seat, "away"))
        for key, visitor in scribe.visitors.items():
            contact = context.contact if key == context.key else _contact(visitor)
            if contact.port and self._table.knows(key) and contact != self._table.contact_of(key):
                scribe.append(e.ContactChanged(contact))
        watchers = m.Watchers(
            tuple(
                m.Watcher(each.name, each.wants_seat, each.promised_seat is not None)
                for each in self.watching()
            )
        )
        if watchers != self._watchers:
            self._watchers = watchers
            scribe.tell_all(watchers)

    def tend_lobby(self) -> bool:
        """Clear one seat or fill one, and say whether there was any."""
        table, context = self._table, self._context
        away = {player.key for player in table.players if player.key and player.status == "away"}
        self._away_since = {key: self._away_since.get(key, context.now) for key in away}
        for seat, player in enumerate(table.players):
            since = self._away_since.get(player.key or b"")
            if player.status == "left" or (since is not None and context.due(since + _LOBBY_SECONDS)):
                self._scribe.append(e.Unseated(seat, player.name))
                return True
        for visitor in self._scribe.visitors.values():
            if visitor.wants_seat and has_room(table) and table.seat_of(visitor.link.key) is None:
                self._seat(visitor, len(table.players))
                return True
        return False

    def tend_between_hands(self) -> bool:
        """Seat one late arrival or retire one bot, and say whether there was any."""
        table = self._table
        for visitor in self._scribe.visitors.values():
            if visitor.promised_seat is not None:
                instead, visitor.promised_seat = visitor.promised_seat, None
                seats = [
                    seat for seat, each in enumerate(table.players) if each.name == instead and is_bots(each)
                ]
                if seats or has_room(table):
                    self._seat(visitor, seats[0] if seats else len(table.players))
                return True
        for seat in table.board.still_in:
            if table.players[seat].retiring:
                self._scribe.append(e.Retired(seat))
                return True
        return False

    def _seat(self, visitor: Visitor, seat: int) -> None:
        board = self._table.board
        standing = None
        if board.phase != "lobby":
            standing = board.standings[seat] if seat in board.still_in else late_standing(board)
        visitor.wants_seat = False
        self._scribe.append(e.Seated(seat, Player(visitor.name, visitor.link.key, "here"), standing))

    def _names(self) -> set[str]:
        people: list[Player | Visitor] = [*self._table.players, *self._scribe.visitors.values()]
        return {folded(each.name) for each in people}


def _contact(visitor: Visitor) -> Contact:
    addresses = tuple(dict.fromkeys((visitor.link.address, *visitor.sit.addresses)))
    return Contact(visitor.link.key, addresses[: limits.ADDRESSES], visitor.sit.port)
