"""The host: it hears its guests, keeps its lease, and moves the match on."""

from msgspec import UNSET

from ono99lan.errors import UserError
from ono99lan.model import commands as c
from ono99lan.model import events as e
from ono99lan.model import limits
from ono99lan.model.error_codes import ProtocolError, RefusalCode
from ono99lan.model.seat_view import Waiting
from ono99lan.model.split import Rival
from ono99lan.model.table import Player, Table
from ono99lan.rules.cards import Move
from ono99lan.rules.hand import Hand
from ono99lan.rules.match import outcome
from ono99lan.rules.moves import IllegalMove
from ono99lan.table.context import Context
from ono99lan.table.effects import Think
from ono99lan.table.history import is_a_persons_move
from ono99lan.table.host.arrivals import Arrivals
from ono99lan.table.host.attendees import Attendee, Attendees
from ono99lan.table.host.dealer import Dealer
from ono99lan.table.host.deck_sharing import DeckSharing
from ono99lan.table.host.inheriting import begin_term, take_saved_cards, take_solo_game
from ono99lan.table.host.log_writer import LogWriter
from ono99lan.table.host.orders import Orders
from ono99lan.table.host.organising import Organising
from ono99lan.table.host.seating import Seating
from ono99lan.table.links.link import Link, LocalLink
from ono99lan.table.succession.election import Won
from ono99lan.table.succession.lease import Lease, next_voter_change
from ono99lan.wire import messages as m
from ono99lan.wire.fallback_text import refused

# A lobby that has lost most of its voters goes on without them after this long.
_LOBBY_STALL_SECONDS = 10
_STALLED = Waiting("voters", None, 0)
_SIGNS_OF_LIFE = (m.Back, m.Play, m.Draw, m.Ready, m.AskRematch, m.Say)


class Host:
    """It is `live` while it may deal, apply a move and run a clock."""

    def __init__(self, context: Context, term: int, unsafe_entry: int) -> None:
        self._context = context
        self.attendees = Attendees()
        self.writer = LogWriter(context, self.attendees, term)
        self._seating = Seating(context, self.writer, self.attendees)
        self._dealer = Dealer(context, self.writer, self.attendees)
        self._sharing = DeckSharing(context, self.attendees)
        self._orders = Orders(context, self.writer, self.attendees, self._seating, self._dealer)
        self._organising = Organising(context, self.writer, self.attendees)
        self._lease = Lease(context, unsafe_entry)
        self.arrivals = Arrivals(context, self.attendees)
        self._then = context.now
        self._running = False
        self._told_clock: Waiting | None = None
        self._told_rivals: tuple[Rival, ...] = ()
        self._told_arriving = False
        self._stalled_since: float | None = None
        self._presence_logged: object = None
        self._last_noted: dict[type, tuple[int, int]] = {}
        self._deciding_entry: int | None = None
        self._asked_at = 0
        self.live = True
        self._gives_way = False

    @classmethod
    def open(cls, context: Context, table: Table) -> "Host":
        host = cls(context, 1, 0)
        host.writer.append(e.Snapshot(table))
        return host

    @classmethod
    def after_solo(cls, context: Context, solo: "Host") -> "Host":
        host = cls(context, 1, 0)
        take_solo_game(context, host.writer, solo._context.log, solo.writer.hand)
        return host

    @classmethod
    def resume(cls, context: Context) -> "Host | None":
        """None if the journal does not have the cards as they last lay."""
        # What the voters had confirmed is forgotten, so the former ones count until they confirm it again.
        host = cls(context, context.log.term, context.log.n)
        if context.table.board.phase == "playing" and not take_saved_cards(context, host.writer):
            return None
        host.look_around()
        return host

    @classmethod
    def succeed(cls, context: Context, won: Won) -> "Host":
        # As in Raft, the voters stay as they are until an entry of the new term is safe.
        host = cls(context, won.term, context.log.n + 1)
        begin_term(context, host.writer, won)
        host.arrivals.expect(won.cards)
        return host

    @property
    def absent_voters(self) -> set[bytes]:
        return self._context.table.voters - self.attendees.present

    @property
    def is_short_of_voters(self) -> bool:
        """Whether it has no lease, or has one that is bound to run out."""
        return not self.live or not self._lease.are_enough(self.attendees.present)

    @property
    def state_owners(self) -> tuple[object, ...]:
        helpers = (
            self._lease,
            self._seating,
            self._seating.watching,
            self._seating.rotation,
            self._organising,
            self._sharing,
            self._dealer,
        )
        return self, self.attendees, self.arrivals, self.writer, *helpers

    def roll_back(self, source: Link | None) -> None:
        """After a checkpoint of `state_owners`. The input that was undone came over `source`."""
        table = self._context.table
        self._dealer.roll_back()
        on_turn = None if table.board.turn is None else table.players[table.board.turn].key
        for attendee in self.attendees:
            if attendee.link is source or attendee.link.key == on_turn:
                attendee.link.send(refused("fault"))

    @property
    def must_go_on(self) -> bool:
        """Whether it starts a branch unasked: those who hold it up were removed, or no match is at stake."""
        context = self._context
        if self._stalled_since is None or not self.absent_voters:
            return False
        if all(map(context.table.has_removed, self.absent_voters)):
            return True
        in_lobby = context.table.board.phase == "lobby"
        return in_lobby and context.reached_or_wake(self._stalled_since + _LOBBY_STALL_SECONDS)

    @property
    def expects_guests(self) -> bool:
        """Whether some are still on their way to a new host."""
        here = (each.key for each in self._context.table.players if each.status == "here")
        return not all(map(self.attendees.get, here))

    @property
    def may_hand_over_and_stay(self) -> bool:
        """The heir needs more than half of the voters, where a host makes do with half."""
        voters = len(self._context.table.voters)
        return self.live and self._lease.settle() and 2 * len(self.absent_voters) < voters

    @property
    def is_at_rest(self) -> bool:
        """Whether no hand is being played or dealt, and no winner is about to be named."""
        table = self._context.table
        if table.board.phase != "between":
            return table.board.phase != "playing"
        return not (self._dealer.deal or table.dealing or outcome(table.board) is not None)

    def tell_rivals(self, rivals: tuple[Rival, ...]) -> None:
        if rivals != self._told_rivals:
            self._told_rivals = rivals
            self.attendees.tell_all(m.Rivals(rivals))

    def look_around(self) -> None:
        self.arrivals.look_around()
        self._running = self.live = False

    def is_outdated_by(self, link: Link, sit: m.Sit) -> bool:
        """Whether this guest shows that there has been, or has to be, an election."""
        table, log = self._context.table, self._context.log
        if not table.knows(link.key) or sit.branch != table.branch:
            return False
        # A later term outranks ours, and an entry beyond our log means that our journal lost it.
        return sit.promised > log.term or (sit.term == log.term and sit.n > log.n)

    def step_down(self) -> None:
        """Guests on the network are told by `role`, which those on this laptop do not get."""
        for attendee in self.attendees:
            if isinstance(attendee.link, LocalLink):
                attendee.link.close()

    def sit(self, link: Link, sit: m.Sit) -> None:
        if self._seating.sit(link, sit):
            self._sharing.give_part(link)
            if self._told_clock:
                link.send(self._clock(self._told_clock))
            if self._told_rivals:
                link.send(m.Rivals(self._told_rivals))
            if self._told_arriving:
                link.send(m.AtEntrance(True))
            link.send(self.ping())

    def ping(self) -> m.Ping:
        return self._lease.ping()

    def attendee(self, link: Link) -> Attendee | None:
        attendee = self.attendees.get(link.key)
        return attendee if attendee and attendee.link is link else None

    def hear(self, attendee: Attendee, message: m.Message) -> None:
        link = attendee.link
        seat = self._context.table.seat_of(link.key)
        refusal: RefusalCode | None = None
        if seat is not None and isinstance(message, _SIGNS_OF_LIFE):
            self._seating.come_back(seat)
        match message:
            case m.Play() | m.Draw():
                refusal = self._move(link, seat, message)
            case m.Pong():
                self._lease.answered(link.key, message)
                self.attendees.note_pong(attendee, message)
            case m.Commit() | m.Open():
                if seat is not None:
                    self._dealer.hear(seat, message)
            case m.Ready() | m.AskRematch():
                refusal = self._ready(link, seat, message)
            case m.TookHint() | m.DidSum():
                self._note_about_the_turn(seat, message)
            case m.Back():
                pass
            case m.Say() | m.Claim() | m.AskName() if not link.chat_credit.take(self._context.now):
                refusal = "chat_too_fast"
            case m.Say(text, asks):
                if text:
                    name = self._seating.name_of(link.key)
                    self.attendees.tell_all(m.Said(name, text, asks if asks == "pause" else UNSET))
            case m.AskSeat() | m.Claim() | m.AskName():
                refusal, self._presence_logged = self._hear_about_a_seat(attendee, message), None
            case m.AtEntrance(arriving):
                self.attendees.note_entrance(attendee, arriving)
            case m.Leave():
                link.close()
                self._seating.leave(link.key, resigned=True)
            case m.Support() | m.Vote() | m.Entry() | m.Cards() | m.GoOn() | m.TurnAround():
                pass  # sent before the caller heard that the election was over
            case _:
                raise ProtocolError("unexpected")
        if refusal:
            link.send(refused(refusal))

    def _note_about_the_turn(self, seat: int | None, note: m.TookHint | m.DidSum) -> None:
        """Log a hint or a sum, each at most once for a move."""
        table, kind = self._context.table, type(note)
        move = table.match_number, note.move
        is_on_turn = (seat, note.move) == (table.board.turn, table.board.move)
        if seat is not None and is_on_turn and self.live and self._last_noted.get(kind) != move:
            self._last_noted[kind] = move
            self.writer.append(e.Summed(seat, note.right) if isinstance(note, m.DidSum) else e.Hinted(seat))

    def _hear_about_a_seat(
        self, attendee: Attendee, message: m.AskSeat | m.Claim | m.AskName
    ) -> RefusalCode | None:
        if isinstance(message, m.Claim):
            return self._orders.claims.hear(attendee, message.key)
        if isinstance(message, m.AskName):
            self._seating.rename(attendee.link.key, message.name)
            return None
        return None if self._seating.want_seat(attendee.link.key) else "wrong_time"

    def _move(self, link: Link, seat: int | None, move: m.Play | m.Draw) -> RefusalCode | None:
        hand = self.writer.hand
        if seat is None:
            return "no_seat"
        if hand is None:
            return "not_playing"
        if self._context.table.paused:
            return "paused"
        if (move.term, move.move) != (self.writer.term, hand.board.move):
            return "stale"
        try:
            if isinstance(move, m.Play):
                hand.check(seat, move.card)
                self._lease.note_has_moves(link.key)
                return None if self._dealer.hold(move.card) else "stale"
            # A draw is applied at once, so the lease is checked here.
            if not self.live or not self._lease.holds():
                return "paused"
            self._dealer.draw(hand, seat)
        except IllegalMove as illegal:
            return illegal.reason
        return None

    def _ready(self, link: Link, seat: int | None, ready: m.Ready | m.AskRematch) -> RefusalCode | None:
        table = self._context.table
        if isinstance(ready, m.AskRematch):
            if table.board.phase != "over":
                return "wrong_time"
            if table.is_run_by(link.key):
                self._rematch()
                return None
        elif table.board.phase in ("playing", "over") or ready.hand_number != table.board.hand_number:
            # It crossed with the deal, and no harm is done.
            return None
        if seat is None:
            return "no_seat"
        if not table.players[seat].ready:
            self.writer.append(e.Readied(seat))
        return None

    def check(self, order: c.Order, by: bytes) -> None:
        self._orders.check(order, by)

    def order(self, order: c.Order, by: bytes) -> None:
        if isinstance(order, c.StartMatch | c.EndMatch) and not self.live:
            raise UserError("too_many_away")
        self._orders.carry_out(order, by)
        if isinstance(order, c.AnswerClaim) and order.is_granted:
            self._organising.follow_seat(order.person.key, order.claimant)
        self._presence_logged = None
        if self._context.table.board.phase == "over":
            self._dealer.abandon_deal()

    def thought(self, think: Think, move: Move) -> None:
        self._dealer.thought(think, move)

    def hand_over(self, heir: bytes, stays: bool) -> m.Handover:
        """Its last words as the host. One that `stays` votes for its heir like anybody else."""
        context = self._context
        # Only a host that is sure that no later term exists can lend its vote to the heir.
        backed = not stays and self.live and self._lease.settle()
        if not stays:
            self._seating.leave(context.key, resigned=True)
            context.promise(self.writer.term, left=True)
        for link in (attendee.link for attendee in self.attendees):
            if link.key != context.key:
                link.send(m.Handover(heir, backed, self.writer.secret() if link.key == heir else None, stays))
        return m.Handover(heir, backed, None, stays)

    def keep_time(self) -> None:
        """Called before each input, so that a clock counts only the time in which the table was running."""
        now = self._context.now
        if self._running:
            self._dealer.pass_time(now - self._then)
        self._then = now

    def advance(self, gives_way: bool) -> None:
        """Do all that can be done now. `gives_way`: begin no deal, for the table is about to change hands."""
        self._gives_way = gives_way
        while self._step():
            pass
        waiting = self._dealer.waiting if self._running else None
        if self.live or self._lease.holds() or self.arrivals.is_early():
            self._stalled_since = None
        else:
            self._stalled_since = self._stalled_since or self._context.now
            # A lobby waits for nobody: see `must_go_on`.
            waiting = None if self._context.table.board.phase == "lobby" else _STALLED
        if waiting != self._told_clock:
            self._told_clock = waiting
            self.attendees.tell_all(self._clock(waiting))
        if self._told_arriving != self.attendees.is_anyone_arriving(self._context.table):
            self._told_arriving = not self._told_arriving
            self.attendees.tell_all(m.AtEntrance(self._told_arriving))

    def _step(self) -> bool:
        context = self._context
        self.live = self._lease.holds()
        if self.live and self.arrivals.is_looking_around:
            self.arrivals.stop_looking_if_done()
        if self.arrivals.is_looking_around:
            # Nothing is written meanwhile: a guest that is ahead of our journal must still be seen to be.
            self.live = False
            return False
        self._log_presence()
        if self._organising.step():
            return True
        self._sharing.share(self._dealer.contribution)
        if context.table.paused and self.live and self._are_the_awaited_back():
            self.writer.append(e.Paused(False))
        table = context.table
        self._running = self.live and not table.paused and not self.arrivals.holds_play()
        self._dealer.hide_clock()
        if not self._running:
            return False
        if self.writer.hand:
            return self._in_hand(self.writer.hand)
        if table.board.phase == "between":
            return self._between_hands()
        return self._in_lobby() if table.board.phase == "lobby" else self._after_match()

    def _in_hand(self, hand: Hand) -> bool:
        context, before = self._context, self._context.log
        if self._dealer.holds_a_move and not self._lease.has_room_for_a_move():
            self._ask_how_far_voters_are()
            return False
        has_stepped = self._dealer.in_hand(hand)
        for step in context.log.after(before.n):
            if is_a_persons_move(step):
                self._lease.note_move(step.n)
                self.arrivals.note_move()
        return has_stepped

    def _ask_how_far_voters_are(self) -> None:
        """Ping them at once, and once for each entry, so that nobody has to wait for the next heartbeat."""
        if self._asked_at != self._context.log.n:
            self._asked_at, ping = self._context.log.n, self.ping()
            for attendee in self.attendees.remote():
                if attendee.sit.port and self._context.table.knows(attendee.link.key):
                    attendee.link.send(ping)

    def _are_the_awaited_back(self) -> bool:
        table = self._context.table
        if not isinstance(table.awaited, tuple):
            return False
        return (
            not any(each.key in table.awaited and each.status == "away" for each in table.players)
            and not self.expects_guests
        )

    def _log_presence(self) -> None:
        """Log who is here and who votes, if anything that they depend on has changed."""
        context, table = self._context, self._context.table
        expecting = self.writer.term > 1 and self.arrivals.is_early()
        settled = self.live and self._lease.settle()
        presence = (table.players, table.voters, context.contact, expecting, settled, self.attendees.changes)
        if presence == self._presence_logged:
            return
        self._presence_logged = presence
        self._seating.log_presence(expecting)
        listening = [attendee.link.key for attendee in self.attendees if attendee.sit.port]
        # One voter at a time, and only once the last change is safe, so that any two majorities overlap.
        if settled and (change := next_voter_change(context.table, listening)):
            self.writer.append(change)
            self._lease.voters_changed()
            self._ask_how_far_voters_are()

    def _between_hands(self) -> bool:
        context = self._context
        if self._dealer.deal or context.table.dealing:
            return self._dealer.between_hands()
        winners = outcome(context.table.board)
        if winners is None:
            self._deciding_entry = None
            if self._seating.step_between_hands():
                self._presence_logged = None
                return True
            return not self._gives_way and not self.expects_guests and self._dealer.between_hands()
        if self._deciding_entry is None:
            self._deciding_entry = context.log.n
            self._ask_how_far_voters_are()
        # The deciding entry is committed first, so that no successor could name another winner.
        if not self._lease.is_safe(self._deciding_entry):
            return False
        self._deciding_entry = None
        self.writer.end_match(winners, early=False)
        return True

    def _in_lobby(self) -> bool:
        if self._seating.step_in_lobby():
            self._presence_logged = None
            return True
        table, identity = self._context.table, self._context.durable.identity
        people = [player for player in table.players if player.status == "here"]
        if identity.start_at is not None and (identity.headless or table.match_number == 1):
            wanted = len(people) >= identity.start_at
        else:
            wanted = identity.headless and self._is_everyone_ready(people)
        if wanted and len(table.players) >= 2:
            self._orders.carry_out(c.StartMatch(), table.host)
            return True
        return False

    def _is_everyone_ready(self, people: list[Player]) -> bool:
        """An organiser whose phone has fallen asleep is not, and nor is somebody on their way to a seat."""
        table = self._context.table
        if self.attendees.is_anyone_arriving(table) or any(each.claims for each in self._seating.watching):
            return False
        if table.organiser_seat is not None and not table.players[table.organiser_seat].ready:
            return False
        return bool(people) and all(each.ready for each in people)

    def _after_match(self) -> bool:
        players = self._context.table.players
        people = [player for player in players if player.status == "here"]
        deserted = all(player.is_bot_for_good for player in players) and any(each.key for each in players)
        ready = sum(each.ready for each in people)
        overdue_at = self._context.runtime.waiting_since + limits.PATIENCE_SECONDS
        # Half are enough once the others seem to have wandered off.
        is_half_enough = 0 < 2 * ready == len(people) and self._context.reached_or_wake(overdue_at)
        if 2 * ready > len(people) or is_half_enough or deserted:
            self._rematch()
            return True
        return False

    def _rematch(self) -> None:
        self._deciding_entry = None
        self._seating.rotation.plan()
        self.writer.rematch()

    def _clock(self, waiting: Waiting | None) -> m.Clock:
        if waiting is None:
            return m.Clock("none")
        return m.Clock(waiting.kind, waiting.seat, max(round((waiting.until - self._dealer.time) * 1000), 0))
