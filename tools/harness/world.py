"""Real nodes on a fake clock and a fake network, which can be cut, slowed and crashed."""

import contextlib
import heapq
from collections import Counter, deque
from itertools import count
from random import Random

from ono99lan import bots
from ono99lan.errors import TurnedAway, UserError
from ono99lan.model import commands as c
from ono99lan.model.events import OrganiserNamed
from ono99lan.model.notices import Declined
from ono99lan.model.table import Options
from ono99lan.player.seat.seat import Ending
from ono99lan.rules.editions import make_rules
from ono99lan.rules.events import Played
from ono99lan.table import effects as fx
from ono99lan.table.durable import Durable
from ono99lan.table.guest.seat_bot import Autoplay
from ono99lan.table.keys import Keys
from ono99lan.table.node import Node
from ono99lan.table.records import Chapter, Identity
from ono99lan.text.errors import error_text
from ono99lan.wire import messages as m
from ono99lan.wire.frames import frame, read_entry, read_message, read_receipt
from tools.harness.entries import DROPPED_MOVES, EntryTree
from tools.harness.faults import Injected
from tools.harness.words import Heard, english, parse

TABLE = bytes(range(16))
PORT = 29999
# The longest from `follow` to the seat that it leads to.
ASKED_SECONDS = 30


class End:
    """One end of a TCP connection. What cannot be delivered waits, as TCP would keep sending it."""

    def __init__(self, laptop, number):
        self.laptop, self.number = laptop, number
        self.node, self.address = laptop.node, laptop.address
        self.other = self.key = None
        self.opened_at, self.has_supported = laptop.world.now, False
        self.outbox = deque()
        self.busy = False

    @property
    def alive(self):
        return self.laptop.node is self.node and self.laptop.ends.get(self.number) is self


class Person:
    """Whoever has one seat. `shown` is all that they were told, and `finish` how their stay ended."""

    def begin(self, command):
        """Give a command, or type a line, and let no time pass."""
        try:
            command = parse(command, self) if isinstance(command, str) else command
        except UserError as error:
            self.shown.append(Heard(Declined(error), self.view))
        else:
            if isinstance(command, c.FollowRival):
                self.laptop.asked_until = self.world.now + ASKED_SECONDS
            self.laptop.do("command", self.key, command)

    def command(self, command):
        self.begin(command)
        self.world.run(0.05)

    def set(self, rules=None, options=None):
        self.command(c.SetRules(rules or self.board.rules, options or self.view.table.options))

    def play(self):
        game = self.view.game
        self.command(c.PlayCard((game.safe_moves() or game.legal_moves())[0]))

    @property
    def view(self):
        return self.node.view(self.world.now, self.key) if self.node else None

    @property
    def board(self):
        return self.view.board

    @property
    def seat(self):
        return self.view.seat

    def statuses(self):
        return [player.status for player in self.view.table.players]

    def notices(self, *events):
        """By their names in the JSON lines."""
        return [told for told in self.shown if told.event in events]

    def events(self, kind):
        return [told.change for told in self.shown if isinstance(told.change, kind)]

    @property
    def refusal(self):
        return self.notices("refused")[-1]

    @property
    def failed(self):
        return self.finish is not None and Ending(self.finish.error).failed

    @property
    def finish_code(self):
        error = self.finish.error
        return error.reason if isinstance(error, TurnedAway) else error.facts.get("reason", error.code)

    @property
    def finish_text(self):
        return english(error_text(self.finish.error))


class Carried(Person):
    def __init__(self, laptop, key, secret):
        self.laptop, self.world, self.key, self.secret = laptop, laptop.world, key, secret
        self.shown, self.finish = [], None

    @property
    def node(self):
        return None if self.finish else self.laptop.node


class Laptop(Person):
    def __init__(self, world, name, auto=None, ready=False, table=TABLE, **identity):
        self.world, self.name, self.auto, self.ready = world, name, auto, ready
        self.identity = Identity(table, world.rng.randbytes(32), name, **identity)
        self.address = world.new_address()
        self.certificate = world.rng.randbytes(32)
        self.records, self.shown, self.sent = [], [], []
        self.node = self.finish = self.wake_at = None
        # Behind a firewall, it can dial and cannot be dialled.
        self.asleep = self.crash_soon = self.firewalled = False
        self.bug, self.faults = None, []
        # Until then, its player is taken to want another line of the match, whatever that undoes.
        self.asked_until = 0
        self.ends, self.strangers = {}, {}
        # A dishonest or newer peer is an honest one whose frames are rewritten.
        self.rewrite = None
        self.laptop, self.traced = self, []
        world.laptops.append(self)

    def boot(self, durable=None):
        starts = [index for index, record in enumerate(self.records) if isinstance(record, Chapter)]
        durable = durable or Durable(self.identity, self.records[starts[-1] if starts else 0 :])
        rng = Random(self.world.rng.random())
        self.node = Node(
            durable,
            rng,
            self.world.now,
            Autoplay(self.auto, self.ready),
            self.certificate,
            self.world.tracing,
        )
        self.key = self.node.key
        self.seats = {self.key: self}
        self.node.listens_at((self.address,), PORT)
        self.finish = self.wake_at = self.bug = None
        self.world.entries.booted(self)
        return self

    def resume(self):
        self.boot().do("resume")

    def rejoin(self, host):
        self.boot().do("join", (host.address, PORT))

    def kill(self):
        ends, self.ends, self.node, self.asleep = self.ends, {}, None, False
        for end in ends.values():
            self.world.send(end, None)

    def move_house(self):
        self.address = self.world.new_address()
        if self.node:
            self.node.listens_at((self.address,), PORT)

    def do(self, name, *arguments):
        node, world = self.node, self.world
        if node is None:
            return
        if self.asleep:
            world.later(0.5, lambda: self.node is node and self.do(name, *arguments))
            return
        before = world.entries.last.get(self)
        with self.bug.armed() if self.bug else contextlib.nullcontext():
            effects = getattr(node, name)(world.now, *arguments)
        dies = self.crash_soon and any(isinstance(effect, fx.Write) for effect in effects)
        for effect in effects[: world.rng.randrange(len(effects) + 1)] if dies else effects:
            self.carry_out(effect)
        if dies:
            self.crash_soon = False
            self.kill()
        elif self.node and (self.wake_at is None or node.wake_at < self.wake_at):
            self.wake_at = at = node.wake_at
            world.later(at - world.now, lambda: self.wake(node, at))
        world.check_cards(node)
        world.check_no_rewind(self, before)

    def wake(self, node, at):
        if self.node is node and self.wake_at == at:
            self.wake_at = None
            self.do("tick")

    def carry_out(self, effect):
        world = self.world
        match effect:
            case fx.Write(record):
                self.records.append(record)
                world.note_entries(self, record)
                world.check_one_place(self, record)
            case fx.Send(link, data) if link in self.strangers:
                self.strangers[link].heard.append(read_message(data[4:]))
            case fx.Close(link) if link in self.strangers:
                self.strangers.pop(link).open = False
            case fx.Send(link, data) if link in self.ends:
                world.check_secrecy(self, self.ends[link], data)
                world.send(self.ends[link], self.rewrite(data) if self.rewrite else data)
            case fx.Close(link) if link in self.ends:
                world.send(self.ends.pop(link), None)
            case fx.Connect(link, address, _):
                self.ends[link] = End(self, link)
                world.later(world.latency(), lambda end=self.ends[link]: world.connect(end, address, 2))
            case fx.Think():
                move = bots.choose(effect.level, effect.view, Random(effect.seed))
                node = self.node
                world.later(0.001, lambda: self.node is node and self.do("thought", effect, move))
            case fx.Fault(error):
                assert isinstance(error, Injected), error
                self.faults.append(error)
            case fx.Trace(text):
                self.traced.append(text)
            case fx.Show(key, change, view, before):
                self.seats[key].shown.append(Heard(change, view, before))
            case fx.Finish(key):
                self.seats[key].finish = effect
                if key == self.key:
                    self.kill()

    @property
    def hosts(self):
        return bool(self.node and self.node.host)

    def begin_to_carry(self, name, secret, auto=None, watch=False, receipt=None):
        seat = Carried(self, self.node.carry(name, secret, Autoplay(auto), watch, receipt), secret)
        self.seats[seat.key] = seat
        return seat

    def carry(self, name, secret=None, auto=None, watch=False):
        seat = self.begin_to_carry(name, secret or self.world.rng.randbytes(32), auto, watch)
        self.do("tick")
        self.world.run(0.1)
        return seat

    def name_organiser(self, guest):
        """Let a guest's laptop run the table, without the handover that `promote` would make."""
        self.do("_input", self.node.host.writer.append, OrganiserNamed(guest.key))
        self.world.run(0.05)

    def heard(self, kind):
        sent = [pair for laptop in self.world.laptops for pair in laptop.sent]
        return [message for to, message in sent if to is self and isinstance(message, kind)]

    def inject(self, message, from_host=False):
        """Put a message, or any bytes, on this guest's link to its host."""
        end = self.ends[self.node.own.guest.link.number]
        self.world.send(end.other if from_host else end, as_bytes(message))
        self.world.run(0.05)


class Stranger:
    """A bare connection to a laptop, with no node behind it."""

    def __init__(self, laptop, address="10.9.9.9"):
        self.laptop, self.heard, self.open = laptop, [], True
        self.number = next(laptop.world.numbers)
        laptop.strangers[self.number] = self
        laptop.do("accepted", self.number, address)

    def send(self, message):
        self.laptop.do("received", self.number, as_bytes(message))
        return self

    def identify(self, secret=None, certificate=None):
        self.send(m.Hello((1,), bytes(32)))
        keys = Keys(secret or self.laptop.world.rng.randbytes(32), TABLE)
        transcript = bytes(32) + self.heard[0].nonce + (certificate or self.laptop.certificate)
        return self.send(m.Identify(keys.public, keys.sign("caller", transcript).signature))

    @property
    def goodbye(self):
        return None if self.open else self.heard[-1].code


def as_bytes(message):
    """A frame from a message or a plain map. Bytes go as they are."""
    return message if isinstance(message, bytes) else frame(message)


def on_turn(laptops):
    return next(each for each in laptops if each.node and each.view.game.legal_moves())


class World:
    laptop_class = Laptop

    def __init__(self, seed=0, mdns=True, tracing=False):
        self.tracing = tracing
        self.rng = Random(seed)
        self.now = 1000.0
        self.laptops = []
        self.cut = set()
        self.delay = 0.002
        self._queue, self._order, self.numbers, self._addresses = [], count(), count(1), count(1)
        self._latest_term = {}
        self.entries = EntryTree()
        self.note_entries = self.entries.wrote
        if mdns:
            self._browse()

    def new_address(self):
        number = next(self._addresses)
        return f"10.0.{number // 250}.{number % 250 + 1}"

    def host(self, name="Ann", rules=None, bots=0, options=None, **identity):
        laptop = self.laptop_class(self, name, **identity).boot()
        laptop.do("open", "Kitchen", rules or make_rules(), options or Options(pace_ms=100), bots)
        return laptop

    def join(self, name, host=None, address=None, firewalled=False, **identity):
        host = host or self.laptops[0]
        identity.setdefault("table", host.node.context.durable.identity.table if host.node else TABLE)
        laptop = self.laptop_class(self, name, **identity)
        laptop.address, laptop.firewalled = address or laptop.address, firewalled
        laptop.boot().do("join", (host.address, PORT))
        self.run(0.1)
        return laptop

    def table(self, people, start=True, auto=None, firewalled=(), **choices):
        """A host and its guests, with the first hand dealt."""
        names = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"][:people]
        code = choices.get("code")
        laptops = [self.host(names[0], auto=auto, **choices)]
        laptops += [
            self.join(name, auto=auto, code=code, firewalled=name in firewalled) for name in names[1:]
        ]
        if start:
            laptops[0].command("start")
        return laptops

    def play_hand(self, laptops):
        while laptops[0].board.phase == "playing":
            assert self.run(60, until=lambda: laptops[0].board.turn is None or self._can_move(laptops))
            if self._can_move(laptops):
                on_turn(laptops).play()

    def play_until_turn_of(self, laptop, laptops):
        while on_turn(laptops) is not laptop:
            on_turn(laptops).play()

    def _can_move(self, laptops):
        return any(each.node and each.view.game.legal_moves() for each in laptops)

    def later(self, seconds, action):
        if seconds < float("inf"):
            heapq.heappush(self._queue, (self.now + max(seconds, 0), next(self._order), action))

    def run(self, seconds, until=None):
        """Returns whether `until` came true."""
        end = self.now + seconds
        while self._queue and self._queue[0][0] <= end:
            if until and until():
                return True
            self.now, _, action = heapq.heappop(self._queue)
            action()
        if until and until():
            return True
        self.now = end
        return False

    def isolate(self, *laptops):
        self.cut |= {frozenset((a, b)) for a in laptops for b in self.laptops if b not in laptops}

    def heal(self):
        self.cut.clear()

    def reaches(self, a, b):
        return frozenset((a, b)) not in self.cut and not a.asleep and not b.asleep

    def latency(self):
        return self.rng.uniform(0.2, 1) * self.delay

    def _browse(self):
        for seeker in self.laptops:
            for host in self.laptops if seeker.node and seeker.node.is_searching else ():
                advertises = host.hosts or (host.node and host.node.is_stranded)
                if advertises and host is not seeker and self.reaches(seeker, host):
                    seeker.do("found", (host.address, PORT))
        self.later(1, self._browse)

    def connect(self, end, address, tries):
        there = [each for each in self.laptops if each.address == address and not each.firewalled]
        target = there[0] if there and self.reaches(end.laptop, there[0]) else None
        if not end.alive:
            return
        if target is None and tries:
            self.later(1, lambda: self.connect(end, address, tries - 1))
        elif target is None or target.node is None:
            end.laptop.do("closed", end.number)
        else:
            end.other = other = End(target, next(self.numbers))
            other.other = end
            target.ends[other.number] = other
            target.do("accepted", other.number, end.address)
            end.laptop.do("connected", end.number, target.certificate)

    def send(self, end, data):
        """None closes the connection."""
        if end.other:
            end.outbox.append(data)
            if not end.busy:
                end.busy = True
                self.later(self.latency(), lambda: self._deliver(end))

    def _deliver(self, end):
        other = end.other
        if not other.alive or end.address != end.laptop.address or other.address != other.laptop.address:
            end.outbox.clear()
        elif not self.reaches(end.laptop, other.laptop):
            self.later(0.4, lambda: self._deliver(end))
            return
        waiting, end.outbox, end.busy = end.outbox, deque(), False
        for data in waiting:
            if not other.alive:
                break
            if data is None:
                other.laptop.do("closed", other.number)
            else:
                other.laptop.do("received", other.number, data)

    def stop_checking(self):
        """No invariant survives a host that makes things up."""
        self.check_cards = self.check_secrecy = self.check_one_place = lambda *_: None
        self.check_no_rewind = self.note_entries = lambda *_: None

    def check_no_rewind(self, laptop, before):
        after = self.entries.last.get(laptop)
        if before and after is not before and after.parent is not before and self.now > laptop.asked_until:
            undone = self.entries.moves_undone(before, after)
            assert undone <= DROPPED_MOVES, f"{laptop.name} was moved, unasked, to before {undone} moves"

    def check_cards(self, node):
        if node.host and (hand := node.host.writer.hand):
            board = node.context.table.board
            cards = sum(hand.held, [*hand.pile, *board.discards])
            assert Counter(cards) == Counter(board.rules.variant.deck), "a card was made or lost"
            assert tuple(map(len, hand.held)) == board.cards

    def check_secrecy(self, sender, end, data):
        if end.other is None:
            return
        message = read_message(data[4:])
        if isinstance(message, m.Identify | m.Greeting):
            end.key = message.key
        end.has_supported |= isinstance(message, m.Support)
        if not isinstance(message, m.Ping | m.Pong):
            sender.sent.append((end.other.laptop, message))
        if isinstance(message, m.Entry | m.Welcome) and message.receipt:
            seat = read_receipt(message.receipt).seat
            assert sender.node.context.table.players[seat].key == end.other.key, "another's hand"
        if isinstance(message, m.Handover) and message.secret:
            log = sender.node.context.log
            self.entries.handed_over.add((log.table.branch, log.term))
            assert message.heir == end.other.key, "the deck went to somebody but the heir"
        if isinstance(message, m.Cards):
            told = (sender, m.Elected(message.new_term)) in end.other.laptop.sent
            assert told, "cards were shown to somebody who was not elected"

    def check_one_place(self, laptop, record):
        """Somebody may learn late that they won an old election. They must never get to apply a move."""
        host = laptop.node.host
        for entry in getattr(record, "entries", ()) if host else ():
            term, _, events = read_entry(entry.body)
            if term == host.writer.term:
                branch = laptop.node.context.table.branches
                latest = self._latest_term[branch] = max(term, self._latest_term.get(branch, 0))
                moved = any(isinstance(event, Played) for event in events)
                assert term == latest or not moved, "the match went on in two places"


def watchers(view):
    return [(each.name, each.wants_seat, each.promised) for each in view.watchers]
