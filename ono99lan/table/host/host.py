"""The host: it hears its guests, keeps its hold on the voters, and moves the match on."""

from ono99lan.errors import UserError
from ono99lan.model import events as e
from ono99lan.model.commands import Command
from ono99lan.model.seat_view import Waiting
from ono99lan.rules.cards import Move
from ono99lan.rules.events import MatchEnded
from ono99lan.rules.hand import Hand
from ono99lan.rules.match import outcome
from ono99lan.rules.moves import IllegalMove
from ono99lan.table.context import Context
from ono99lan.table.effects import Think
from ono99lan.table.host.dealer import Dealer
from ono99lan.table.host.log_writer import LogWriter, Visitor
from ono99lan.table.host.orders import Orders
from ono99lan.table.host.seating import Seating
from ono99lan.table.links.link import Link
from ono99lan.table.log import Log
from ono99lan.table.succession.election import Lease, Won
from ono99lan.table.succession.recovery import rebuilt_hand, whole_hand
from ono99lan.wire import messages as m
from ono99lan.wire.error_codes import ProtocolError, RefusalCode, refused

# How long a new host expects its guests, and a woken or resumed one looks for a successor before going on.
_ARRIVAL_SECONDS = 1.5
_LOOK_SECONDS = 2.5
# Wi-Fi is slow to come back after a lid opens, so a branch found this late is still joined unasked.
_RESUMING_SECONDS = 60
_STALLED = Waiting("voters", None, 0)


class Host:
    def __init__(self, context: Context, log: Log, term: int) -> None:
        self._context = context
        self.scribe = LogWriter(context, log, term)
        self._seats = Seating(context, self.scribe)
        self._dealer = Dealer(context, self.scribe)
        self._orders = Orders(context, self.scribe, self._seats)
        self._quorum = Lease(context.key, log.n + 1 if log.steps and term > log.term else 0)
        self._began = self._then = context.now
        self._pings: dict[int, float] = {}
        self._token = 0
        self._looking_until: float | None = None
        self._resuming_until = 0.0
        self._running = False
        self._told: Waiting | None = None
        self._stock_taken: object = None
        self._deciding: int | None = None
        self.live = True

    @classmethod
    def open(cls, context: Context, table: e.Table) -> "Host":
        host = cls(context, Log(()), 1)
        host.scribe.append(e.Snapshot(table))
        return host

    @classmethod
    def resume(cls, context: Context) -> "Host | None":
        """None if the journal does not have the cards as they last lay."""
        host = cls(context, Log(context.log.steps), context.log.term)
        if context.table.board.phase == "playing" and not host._take_secret():
            return None
        host._quorum.changed_at(context.log.n)
        host.look_around()
        return host

    @classmethod
    def succeed(cls, context: Context, won: Won) -> "Host":
        table = context.table
        host = cls(context, Log(context.log.steps), won.term)
        redealt: tuple[int, ...] = ()
        whole = table.board.phase != "playing" or host._take_secret()
        if not whole:
            host.scribe.hand, redealt = rebuilt_hand(context.log, won.receipts, context.rng.randbytes(32))
        events: list[e.TableEvent] = [e.TookOver(context.key, won.branch, whole, redealt)]
        old = table.seat_of(table.host)
        if old is not None and table.players[old].status == "here" and table.host != context.key:
            events.append(e.StatusChanged(old, "away"))
        # New cards can leave the seat on turn with no move.
        host.scribe.append(*events, *(host.scribe.hand.judge() if host.scribe.hand else ()))
        return host

    def _take_secret(self) -> bool:
        secret = self._context.memory.secret
        self.scribe.hand = whole_hand(self.scribe.log, secret)
        if secret and self.scribe.hand:
            self.scribe.contribution = secret.contribution
        return self.scribe.hand is not None

    @property
    def table(self) -> e.Table:
        return self.scribe.log.table

    @property
    def absent_voters(self) -> set[bytes]:
        return set(self.table.voters) - self.scribe.visitors.keys()

    @property
    def may_yield(self) -> bool:
        """Whether it joins a branch by itself. A healthy host never does, or anyone could take its table."""
        alone = self.absent_voters == set(self.table.voters) - {self._context.key}
        return not self.live or (alone and self._context.now < self._resuming_until)

    def look_around(self) -> None:
        """After a restart or a sleep, somebody else may be the host by now."""
        now = self._began = self._context.now
        self._looking_until, self._resuming_until = now + _LOOK_SECONDS, now + _RESUMING_SECONDS
        self._running = self.live = False

    def is_outdated_by(self, link: Link, sit: m.Sit) -> bool:
        """Whether this guest shows that there has been, or has to be, an election."""
        table, log = self.table, self.scribe.log
        if not table.knows(link.key) or (sit.branch,) != (table.branches[-1:] or (None,)):
            return False
        return sit.promised > log.term or (sit.term == log.term and sit.n > log.n)

    def sit(self, link: Link, sit: m.Sit) -> None:
        if self._seats.sit(link, sit):
            if self._told:
                link.send(self._clock(self._told))
            link.send(self.ping())

    def ping(self) -> m.Ping:
        now = self._context.now
        self._token += 1
        self._pings = {
            token: at for token, at in self._pings.items() if now - at < 5 and self._token - token < 256
        }
        self._pings[self._token] = now
        return m.Ping(self._token)

    def visitor(self, link: Link) -> Visitor | None:
        visitor = self.scribe.visitors.get(link.key)
        return visitor if visitor and visitor.link is link else None

    def hear(self, visitor: Visitor, message: m.Message) -> None:
        link, deal = visitor.link, self._dealer.deal
        seat = self.table.seat_of(link.key)
        refusal: RefusalCode | None = None
        match message:
            case m.Play() | m.Draw():
                refusal = self._move(seat, message)
            case m.Pong(token, n):
                if token in self._pings and self.table.knows(link.key):
                    self._quorum.answered(link.key, self._pings[token], n)
            case m.Commit(number, value) | m.Open(number, value):
                if deal and deal.number == number and seat is not None:
                    (deal.commit if isinstance(message, m.Commit) else deal.open)(seat, value)
            case m.Ready() | m.AskRematch():
                refusal = self._ready(link, seat, message)
            case m.Say(text):
                if not visitor.chat.take(self._context.now):
                    refusal = "chat_too_fast"
                elif text:
                    self.scribe.tell_all(m.Said(visitor.name, text))
            case m.AskSeat():
                visitor.wants_seat, self._stock_taken = seat is None, None
                refusal = None if seat is None else "wrong_time"
            case m.Leave():
                link.close()
                self._seats.leave(link.key, resigned=True)
            case m.Support() | m.Vote() | m.Entry() | m.Cards():
                pass  # sent before the caller heard that the election was over
            case _:
                raise ProtocolError("unexpected")
        if refusal:
            link.send(refused(refusal))

    def _move(self, seat: int | None, move: m.Play | m.Draw) -> RefusalCode | None:
        hand = self.scribe.hand
        if seat is None:
            return "no_seat"
        if hand is None:
            return "not_playing"
        if self.table.paused:
            return "paused"
        if (move.term, move.move) != (self.scribe.term, hand.board.move):
            return "stale"
        try:
            return self._try_move(hand, seat, move)
        except IllegalMove as illegal:
            return illegal.reason

    def _try_move(self, hand: Hand, seat: int, move: m.Play | m.Draw) -> RefusalCode | None:
        if isinstance(move, m.Play):
            hand.check(seat, move.card)
            return None if self._dealer.hold(move.card) else "stale"
        if not self.live or not self._quorum.holds(self.table, self._context.now):
            return "paused"
        self._dealer.draw(hand, seat)
        return None

    def _ready(self, link: Link, seat: int | None, ready: m.Ready | m.AskRematch) -> RefusalCode | None:
        board = self.table.board
        if isinstance(ready, m.AskRematch):
            if board.phase != "over":
                return "wrong_time"
            if link.key == self._context.key:
                self._rematch()
                return None
        elif board.phase in ("playing", "over") or ready.hand_number != board.hand_number:
            # It crossed with the deal, and no harm is done.
            return None
        if seat is None:
            return "no_seat"
        if not self.table.players[seat].ready:
            self.scribe.append(e.Readied(seat))
        return None

    def order(self, order: Command) -> str | None:
        if order.verb in ("start", "end") and not self.live:
            raise UserError(
                "Too many players are away for that. Wait for them, or go on without them: takeover"
            )
        said, self._stock_taken = self._orders.carry_out(order), None
        if self.table.board.phase == "over":
            self._dealer.deal = None
        return said

    def thought(self, think: Think, move: Move) -> None:
        self._dealer.thought(think, move)

    def hand_over(self) -> bool:
        """Leave the table to a guest, if any voter is there to take it."""
        table, key = self.table, self._context.key
        heir = next((voter for voter in table.voters if voter != key and voter in self.scribe.visitors), None)
        if heir is None:
            return False
        backed = self.live and self._quorum.is_settled(table)
        self._seats.leave(key, resigned=True)
        self._context.promise(self.scribe.term, left=True)
        for each, visitor in self.scribe.visitors.items():
            visitor.link.send(m.Handover(heir, backed, self.scribe.secret() if each == heir else None))
        return True

    def keep_time(self) -> None:
        """Called before each input, so that a clock counts only the time in which the table was running."""
        now = self._context.now
        if self._running:
            self._dealer.time += now - self._then
        self._then = now

    def advance(self) -> None:
        """Do all that can be done now."""
        context, visitors = self._context, self.scribe.visitors
        for key in [key for key, visitor in visitors.items() if not visitor.link.open]:
            del visitors[key]
        while self._step():
            pass
        waiting = self._dealer.waiting if self._running else None
        if not self.live and context.due(self._began + _ARRIVAL_SECONDS):
            waiting = _STALLED
        if waiting != self._told:
            self._told = waiting
            self.scribe.tell_all(self._clock(waiting))

    def _step(self) -> bool:
        context, table, dealer = self._context, self.table, self._dealer
        self.live = self._quorum.holds(table, context.now)
        if self._looking_until is not None:
            # Nothing is written meanwhile, so that a guest who is ahead of the journal can still be told.
            if not self.live or (self.absent_voters and not context.due(self._looking_until)):
                self.live = False
                return False
            self._looking_until = None
        self._take_stock()
        self._running = self.live and not table.paused
        dealer.waiting = None
        if not self._running:
            return False
        if self.scribe.hand:
            return dealer.in_hand(self.scribe.hand)
        if table.board.phase == "between":
            return self._between_hands()
        return self._tend_lobby() if table.board.phase == "lobby" else self._after_match()

    def _take_stock(self) -> None:
        context, table, visitors = self._context, self.table, self.scribe.visitors
        expecting = self.scribe.term > 1 and not context.due(self._began + _ARRIVAL_SECONDS)
        settled = self.live and self._quorum.is_settled(table)
        stock = (table.players, table.voters, context.contact, expecting, settled, tuple(visitors.values()))
        if stock == self._stock_taken:
            return
        self._stock_taken = stock
        self._seats.take_stock(expecting)
        if settled and (change := self._voter_change()):
            self.scribe.append(change)
            self._quorum.changed_at(self.scribe.log.n)
            self.scribe.tell_all(self.ping())

    def _voter_change(self) -> e.VoterAdded | e.VoterDropped | None:
        table = self.table
        people = [each.key for each in table.players if each.key and each.status != "left"]
        for key in table.voters:
            if key != self._context.key and key not in people:
                return e.VoterDropped(key, resigned=False)
        for key in people:
            visitor = self.scribe.visitors.get(key)
            if key not in table.voters and visitor and visitor.sit.port:
                return e.VoterAdded(key)
        return None

    def _between_hands(self) -> bool:
        if self._dealer.deal or self.table.dealing:
            return self._dealer.between_hands()
        winners = outcome(self.table.board)
        if winners is None:
            self._deciding = None
            return self._seats.tend_between_hands() or self._dealer.between_hands()
        if self._deciding is None:
            self._deciding = self.scribe.log.n
            self.scribe.tell_all(self.ping())
        # A winner is named only once no successor could name another.
        if not self._quorum.is_safe(self.table, self._deciding):
            return False
        self._deciding = None
        self.scribe.append(MatchEnded(winners, early=False))
        return True

    def _tend_lobby(self) -> bool:
        if self._seats.tend_lobby():
            return True
        table, identity = self.table, self._context.memory.identity
        people = [player for player in table.players if player.status == "here"]
        if identity.start_at is not None and (identity.headless or table.match_number == 1):
            wanted = len(people) >= identity.start_at
        else:
            wanted = identity.headless and bool(people) and all(person.ready for person in people)
        if wanted and len(table.players) >= 2:
            self._orders.start()
            return True
        return False

    def _after_match(self) -> bool:
        table = self.table
        people = [player for player in table.players if player.status == "here"]
        deserted = all(player.status != "away" for player in table.players) and not people
        anyone = any(player.key for player in table.players)
        if 2 * sum(person.ready for person in people) > len(people) or (deserted and anyone):
            self._rematch()
            return True
        return False

    def _rematch(self) -> None:
        self._deciding = None
        self.scribe.append(e.Rematch())
        self.scribe.snapshot()

    def _clock(self, waiting: Waiting | None) -> m.Clock:
        if waiting is None:
            return m.Clock("none")
        return m.Clock(waiting.kind, waiting.seat, max(round((waiting.until - self._dealer.time) * 1000), 0))
