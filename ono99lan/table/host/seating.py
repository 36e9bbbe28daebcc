"""Who sits where: arrivals, departures, names, and those who wait for a seat."""

from collections.abc import Mapping

from msgspec.structs import replace

from ono99lan.clean_text import clean_name, folded
from ono99lan.errors import UserError
from ono99lan.model import events as e
from ono99lan.model import limits
from ono99lan.model.commands import Person
from ono99lan.model.fields import Contact
from ono99lan.model.permissions import namesake
from ono99lan.model.table import BOT_NAMES, Player, Pledge, Status, Table
from ono99lan.rules.match import head_start_points, late_standing
from ono99lan.table.context import Context
from ono99lan.table.host.attendees import Attendee, Attendees
from ono99lan.table.host.log_writer import LogWriter
from ono99lan.table.host.rotation import Rotation
from ono99lan.table.host.watching import PHONE_SECONDS, Visitor, Watching
from ono99lan.table.links.link import Link
from ono99lan.wire import messages as m
from ono99lan.wire.fallback_text import seat_given

# A lobby keeps the seat of someone who vanished for this long.
_LOBBY_SECONDS = 60
_MOST_UNSEATED = 32


class Seating:
    def __init__(self, context: Context, writer: LogWriter, attendees: Attendees) -> None:
        self._context = context
        self._writer = writer
        self._attendees = attendees
        self._away_since: Mapping[bytes, float] = {}
        # Those who lost a seat in a lobby get their wins and their head start back with the next one.
        self._unseated: tuple[Player, ...] = ()
        self._told_watchers = m.Watchers(())
        self.watching = Watching(context, attendees)
        self.rotation = Rotation(context, self.watching)

    @property
    def _table(self) -> Table:
        return self._context.table

    @property
    def _pledges(self) -> tuple[Pledge, ...]:
        """They are in the log, so that they outlast a link, a crash and a change of host."""
        return self._table.pledges or ()

    def _has_seat_pledged(self, key: bytes) -> bool:
        return any(each.is_of_a_seat and each.key == key for each in self._pledges)

    def name_of(self, key: bytes) -> str:
        seat, visitor = self._table.seat_of(key), self.watching.get(key)
        return self._table.players[seat].name if seat is not None else visitor.name if visitor else ""

    def sit(self, link: Link, sit: m.Sit) -> bool:
        """Welcome a peer to its old seat, a new one or the watchers, or close its link with the reason."""
        table = self._table
        seat = table.seat_of(link.key)
        takes_seat = seat is None and not sit.watch and table.board.phase == "lobby"
        # Somebody in the queue, or who may be a player that is away, can wait at a full table.
        may_wait = link.key == self._context.key or self.watching.get(link.key) is not None
        has_been_here = sit.n > 0 and not self._is_crowded
        if table.has_removed(link.key):
            link.close("removed")
        elif link.key in (table.former_keys or ()):
            self.shut_out(link)
        elif not table.board.rules.needs() <= set(sit.knows):
            link.close("unknown_rule")
        elif takes_seat and not (table.has_room or may_wait or has_been_here or namesake(sit.name, table)):
            link.close("full")
        elif seat is None and not takes_seat and not may_wait and self._is_crowded:
            link.close("no_room_to_watch")
        if not link.open:
            return False
        if old := self._attendees.remove(link.key):
            old.link.close("replaced")
        if seat is None:
            visitor, known = self._visitor(link, sit, sit.name), self.watching.get(link.key)
            if known:
                visitor = visitor._replace(wins=known.wins, extra_tokens=known.extra_tokens)
            is_queued = self._has_seat_pledged(link.key) or (known is not None and known.wants_seat)
            self.watching.put(visitor._replace(wants_seat=is_queued or not sit.watch))
            if takes_seat and table.has_room:
                self._seat(visitor, len(table.players))
        elif table.players[seat].status != "here":
            self._writer.append(e.StatusChanged(seat, "here"))
        # Only now, so that it is sent no entry before its welcome.
        self._attendees.add(Attendee(link, sit, self._context.now))
        self._writer.welcome(link)
        if self._told_watchers.watchers:
            link.send(self._told_watchers)
        return True

    @property
    def _is_crowded(self) -> bool:
        return sum(each.key in self._attendees.present for each in self.watching.guests()) >= limits.WATCHERS

    def _visitor(self, link: Link, sit: m.Sit, wish: str) -> Visitor:
        # A phone does not listen, and its address is only that of the laptop which carries it.
        address = link.address if sit.port else None
        return Visitor(link.key, self._free_name(wish, link.key), wish, True, address, is_phone=not sit.port)

    def shut_out(self, link: Link) -> None:
        """Tell a device that its seat has been given to another."""
        link.send(seat_given(self._table.branch))
        link.close()

    def stand_up(self, attendee: Attendee) -> Visitor:
        """Make a watcher of somebody who is seated in the lobby."""
        key, name = attendee.link.key, self.name_of(attendee.link.key)
        if (seat := self._table.seat_of(key)) is not None:
            self._writer.append(self._unseat(seat))
        return self._visitor(attendee.link, attendee.sit, name)

    def want_seat(self, key: bytes) -> bool:
        """Put a watcher in the queue, and say whether that key is a watcher's."""
        if (visitor := self.watching.get(key)) and not visitor.wants_seat:
            # At the end, however long they have been watching.
            self.watching.remove(key)
            self.watching.put(visitor._replace(wants_seat=True))
        return visitor is not None

    def rename(self, key: bytes, wish: str) -> None:
        name, seat = self._free_name(wish, key), self._table.seat_of(key)
        if visitor := self.watching.get(key):
            self.watching.put(visitor._replace(name=name, wish=wish))
        elif seat is not None and name != self.name_of(key):
            self._writer.append(e.Renamed(seat, name))

    def leave(self, key: bytes, resigned: bool) -> None:
        """Somebody has gone for good, by their own choice or the host's."""
        table = self._table
        self._attendees.remove(key)
        self.watching.remove(key)
        self._keep_pledges([each for each in self._pledges if not (each.is_of_a_seat and each.key == key)])
        events: list[e.TableEvent] = []
        # Whoever resigns has promised not to vote, so this change need not wait for the last to be safe.
        if resigned and key in table.voters + table.former_voters:
            events.append(e.VoterDropped(key, resigned=True))
        if (seat := table.seat_of(key)) is not None:
            in_lobby = table.board.phase == "lobby"
            events.append(self._unseat(seat) if in_lobby else e.StatusChanged(seat, "left"))
        if events:
            self._writer.append(*events)

    def _unseat(self, seat: int) -> e.Unseated:
        player = self._table.players[seat]
        self._unseated = (*self._unseated, player)[-_MOST_UNSEATED:]
        return e.Unseated(seat, player.name)

    def come_back(self, seat: int) -> None:
        """For somebody who is connected, and may have been taken for idle."""
        if self._table.players[seat].status == "away":
            self._writer.append(e.StatusChanged(seat, "here"))

    def promise_head_start(self, person: Person, tokens: int) -> None:
        """A score can change only between hands."""
        self._keep_pledges([*self._pledges, Pledge(person.name, person.key, tokens=tokens)])

    def _give_head_start(self, pledge: Pledge) -> None:
        table, board, tokens = self._table, self._table.board, pledge.tokens
        named = (seat for seat, each in enumerate(table.players) if each.name == pledge.name)
        # A bot has no key, and a person may have taken another name.
        seat = table.seat_of(pledge.key) if pledge.key and table.knows(pledge.key) else next(named, None)
        if seat is not None and seat in board.still_in:
            player, standing = table.players[seat], board.standings[seat]
            tokens = max(tokens, -player.extra_tokens)
            points = head_start_points(board.rules, tokens)
            player = replace(player, extra_tokens=player.extra_tokens + tokens)
            if points:
                self._writer.append(
                    e.Seated(seat, player, replace(standing, score=standing.score - points), points)
                )

    def add_bot(self, level: str) -> None:
        taken = self._names()
        name = self._free_name(next((name for name in BOT_NAMES if folded(name) not in taken), "Bot"))
        self._writer.append(e.Seated(len(self._table.players), Player(name, None, "bot", level), None))

    def promise_seat(self, visitor: Visitor, instead: Person | None) -> None:
        key = visitor.key
        others = [each for each in self._pledges if not (each.is_of_a_seat and each.key == key)]
        self._keep_pledges([*others, Pledge(visitor.name, key, instead.name if instead else None)])

    def _keep_pledges(self, pledges: list[Pledge]) -> None:
        if len(pledges) > limits.PLEDGES:
            raise UserError("too_many_pledges")
        if tuple(pledges) != self._pledges:
            self._writer.append(e.Pledged(tuple(pledges)))

    def log_presence(self, expecting: bool) -> None:
        """Bring the log in line with who is connected. `expecting`: guests are on their way to a new host."""
        context = self._context
        for seat, player in enumerate(self._table.players):
            if player.status == "here" and not self._attendees.get(player.key) and not expecting:
                self._writer.append(e.StatusChanged(seat, "away"))
        for attendee in self._attendees:
            key = attendee.link.key
            contact = context.contact if key == context.key else _contact(attendee)
            if contact.port and self._table.knows(key) and contact != self._table.contact_of(key):
                self._writer.append(e.ContactChanged(contact))
        self.watching.follow_links()
        queue = tuple(each.as_player for each in self.watching.queue())[: limits.QUEUE]
        if queue != (self._table.queue or ()):
            self._writer.append(e.Queued(queue))
        watchers = m.Watchers(self.watching.watchers())
        if watchers != self._told_watchers:
            self._told_watchers = watchers
            self._attendees.tell_all(watchers)

    def step_in_lobby(self) -> bool:
        """Clear one seat or fill one, and say whether there was any."""
        table, context = self._table, self._context
        # A promise is for one match. Here, whoever wants a seat gets one.
        self._keep_pledges([])
        away = {player.key for player in table.players if player.key and player.status == "away"}
        self._away_since = {key: self._away_since.get(key, context.now) for key in away}
        for seat, player in enumerate(table.players):
            if player.status == "away" and self._attendees.get(player.key):
                self.come_back(seat)
                return True
            since = self._away_since.get(player.key or b"")
            kept = _LOBBY_SECONDS if table.contact_of(player.key or b"") else PHONE_SECONDS
            if player.status == "left" or (since is not None and context.reached_or_wake(since + kept)):
                self._writer.append(self._unseat(seat))
                return True
        waiting = [each for each in self.watching.awake() if each.wants_seat and not each.claims]
        if waiting and table.has_room:
            self._seat(waiting[0], len(table.players))
            return True
        if change := self.rotation.next_change():
            self.watching.queue_up(table.players[change[1]])
            self._seat(*change)
        return change is not None

    def step_between_hands(self) -> bool:
        """Seat one late arrival, give one head start or retire one bot, and say whether there was any."""
        table = self._table
        for at, pledge in enumerate(self._pledges):
            visitor = self.watching.get(pledge.key)
            # A late arrival whose Wi-Fi has dropped keeps the promise until they are back.
            if visitor or not pledge.is_of_a_seat or table.seat_of(pledge.key) is not None:
                self._keep_pledges([*self._pledges[:at], *self._pledges[at + 1 :]])
                if not pledge.is_of_a_seat:
                    self._give_head_start(pledge)
                elif visitor:
                    self._seat_late(visitor, pledge.instead)
                return True
        for seat in table.board.still_in:
            if table.players[seat].retiring:
                self._writer.append(e.Retired(seat))
                return True
        return table.organiser_name is None and table.board.rules.match != "single" and self._seat_unasked()

    def _seat_unasked(self) -> bool:
        """Deal a late arrival in where nobody runs the table, unless they may be a player who is away."""
        table = self._table
        bot = (
            None if table.has_room else next((each.name for each in table.players if each.key is None), None)
        )
        for visitor in self.watching.awake() if bot or table.has_room else ():
            if visitor.wants_seat and not visitor.claims and not namesake(visitor.wish, table):
                self._seat_late(visitor, bot)
                return True
        return False

    def _seat_late(self, visitor: Visitor, instead: str | None) -> None:
        table = self._table
        bots = {each.name: seat for seat, each in enumerate(table.players) if each.is_bot_for_good}
        if instead in bots:
            self._seat(visitor, bots[instead])
        elif table.has_room:
            self._seat(visitor, len(table.players))

    def _seat(self, visitor: Visitor, seat: int) -> None:
        board = self._table.board
        standing = None
        if board.phase != "lobby":
            standing = board.standings[seat] if seat in board.still_in else late_standing(board)
        self.watching.remove(visitor.key)
        # By name, since a laptop that left may come back with another key.
        for earlier in [each for each in self._unseated if folded(each.name) == folded(visitor.name)]:
            visitor = visitor._replace(wins=earlier.wins, extra_tokens=earlier.extra_tokens)
            self._unseated = tuple(each for each in self._unseated if each is not earlier)
        status: Status = "here" if visitor.asleep_since is None else "away"
        self._writer.append(e.Seated(seat, replace(visitor.as_player, status=status), standing))

    def _free_name(self, wish: str, key: bytes | None = None) -> str:
        taken, wish = self._names(key), clean_name(wish, limits.NAME_CHARS) or "Player"
        name, number = wish, 1
        while folded(name) in taken:
            number += 1
            name = f"{wish[: limits.NAME_CHARS - 4].strip()} {number}"
        return name

    def _names(self, but: bytes | None = None) -> set[str]:
        """List the names that are taken. That of a host with no seat is left for its player's phone."""
        people: list[Player | Visitor] = [*self._table.players, *self.watching.guests()]
        return {folded(each.name) for each in people if but is None or each.key != but}


def _contact(attendee: Attendee) -> Contact:
    addresses = tuple(dict.fromkeys((attendee.link.address, *attendee.sit.addresses)))
    return Contact(attendee.link.key, addresses[: limits.ADDRESSES], attendee.sit.port)
