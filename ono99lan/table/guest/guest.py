"""A guest: it follows its host's log, builds its seat's view, and passes its player's requests on."""

from typing import Literal, assert_never

from ono99lan.clean_text import clean, clean_name
from ono99lan.errors import UserError
from ono99lan.model import commands as c
from ono99lan.model import limits
from ono99lan.model import notices as n
from ono99lan.model.error_codes import ProtocolError
from ono99lan.model.events import Bookkeeping, Committed, Reseated
from ono99lan.model.fields import Signed
from ono99lan.model.permissions import claimable
from ono99lan.model.places import exits_after, left_seats
from ono99lan.model.seat_view import RoleName, SeatView, Waiting, hand_shown
from ono99lan.model.split import Rival
from ono99lan.model.table import Table, Watcher
from ono99lan.rules.cards import Move
from ono99lan.rules.editions import KNOWN_RULES
from ono99lan.rules.events import Drew, HandEnded, Played
from ono99lan.rules.moves import legal_moves
from ono99lan.table.context import Context
from ono99lan.table.deal.check import verdicts
from ono99lan.table.deal.contributor import contribute, open_contribution
from ono99lan.table.effects import Show
from ono99lan.table.guest.welcome import IncomingWelcome
from ono99lan.table.links.link import Link
from ono99lan.table.log import Log, Step
from ono99lan.table.match_history import exits_in, exits_of
from ono99lan.table.records import Logged
from ono99lan.wire import messages as m
from ono99lan.wire.fallback_text import pause_request
from ono99lan.wire.frames import order_message

# A bot that was refused waits this long, so that it does not flood the host.
_RETRY_SECONDS = 0.2


class Guest:
    """`link` leads to the host, and `seated` says that its welcome has arrived, for a watcher too."""

    def __init__(self, context: Context) -> None:
        identity, log = context.durable.identity, context.durable.log
        self._context = context
        self.link: Link | None = None
        self.seated = False
        # The other half of the host's lease: until then it may be counting on us, so we vote for nobody
        # else. After a restart we cannot know when it last pinged us, so the wait begins again.
        self.loyal_until = context.now + limits.LOYALTY_SECONDS if log else 0.0
        self.moved_at = self._sat_at = context.now
        # The requests `play`, `draw` and `ready` that are on their way to the host.
        self.unanswered: frozenset[str] = frozenset()
        seat = log.table.seat_of(context.key) if log else None
        self._name = context.table.players[seat].name if seat is not None else identity.name
        self._wants_seat = seat is not None or not (identity.watch or identity.headless)
        self._sat_to_watch = False
        self._ever_seated = False
        self._welcome: IncomingWelcome | None = None
        self._told: Step | None = log.last if log else None
        self._hand = context.durable.hand
        self._exits = exits_of(log) if log else ()
        self._waiting: Waiting | None = None
        self._watchers: tuple[Watcher, ...] = ()
        self._claim: bytes | None = None
        self.rivals: tuple[Rival, ...] = ()
        self._heirs: tuple[bytes, ...] = ()
        self.missing: tuple[bytes, ...] = ()
        self._host_takes_orders = self._is_anyone_arriving = self._has_arrival = False

    def sit(self, link: Link) -> None:
        context, durable, log = self._context, self._context.durable, self._context.durable.log
        self.detach()
        self.link, self._sat_at = link, context.now
        # Whoever was waiting comes back as a watcher and asks again, or a full lobby would refuse them.
        was_watching = self._ever_seated and context.table.seat_of(context.key) is None
        self._sat_to_watch = was_watching or not self._wants_seat
        link.send(
            m.Sit(
                self._name,
                KNOWN_RULES,
                self._sat_to_watch,
                context.contact.addresses,
                context.contact.port,
                branch=log.table.branch if log else None,
                promised=durable.promised,
                term=log.term if log else 0,
                n=log.n if log else 0,
            )
        )

    @property
    def is_kept_waiting(self) -> bool:
        return not self.seated and self._context.now - self._sat_at >= limits.WELCOME_SECONDS

    def detach(self) -> None:
        self.link, self.seated, self._welcome = None, False, None
        self._waiting, self._watchers, self.rivals, self._heirs = None, (), (), ()
        self.missing, self._is_anyone_arriving = (), False
        self.unanswered = frozenset()

    def resign(self) -> None:
        if self.link and self.seated:
            # The promise not to vote is what lets the host drop us from the voters at once.
            self._context.promise(self._context.durable.promised, left=True)
            self.link.send(m.Leave())
            self.link.close()

    def want_seat(self) -> None:
        self._wants_seat = True

    def note_entrance(self, arriving: bool) -> None:
        self._has_arrival = arriving
        if self.link and self.seated:
            self.link.send(m.AtEntrance(arriving))

    def end_loyalty(self) -> None:
        """The host has given up its lease."""
        self.loyal_until = 0

    def note_rivals(self, rivals: tuple[Rival, ...]) -> None:
        def gist(among: tuple[Rival, ...]) -> object:
            return [(each.host.key, each.main) for each in among[:1]]

        was, self.rivals = self.rivals, rivals
        if gist(rivals) != gist(was):
            self.show(n.RivalFound(rivals[0]) if rivals else n.RivalGone())

    def note_heirs(self, heirs: tuple[bytes, ...]) -> None:
        self._heirs = heirs

    def note_missing(self, laptops: tuple[bytes, ...]) -> None:
        self.missing = laptops

    @property
    def has_heirs(self) -> bool:
        return bool(self._heirs)

    def view(self, now: float) -> SeatView | None:
        log = self._context.durable.log
        return self._view_of(log.table, now, current=True) if log else None

    def _view_of(self, table: Table, now: float, current: bool) -> SeatView:
        """Nobody can move in a moment that is not `current`, because it has passed already."""
        key, board, waiting = self._context.key, table.board, self._waiting
        seat = table.seat_of(key)
        role: RoleName = "lost"
        if self.link and self.seated:
            role = "host" if self.link.key == key else "guest"
        hand = hand_shown(table, seat, self._hand)
        legal: list[Move | Literal["draw"]] = []
        stands_still = table.paused or (waiting is not None and waiting.kind == "voters")
        if seat is not None and current and self.seated and not stands_still:
            if board.turn == seat and "play" not in self.unanswered:
                legal += legal_moves(board.rules, hand, board.total, board.owed)
            if board.may_draw == seat and "draw" not in self.unanswered:
                legal.append("draw")
        return SeatView(
            table, seat, hand, tuple(legal), role, waiting, self._watchers, self._wants_seat, self.rivals,
            self._heirs, now, self._exits, self.missing, key=key, own_name=self._name,
            waiting_since=self._context.runtime.waiting_since, is_arriving=self._is_anyone_arriving,
            host_takes_orders=self._host_takes_orders,
            may_take_over=role == "lost" and self._context.may_take_over,
        )  # fmt: skip

    def show(self, change: n.TableUpdate) -> None:
        context = self._context
        context.emit(Show(context.key, change, self.view(context.now)))

    def _show_at(
        self, change: n.TableUpdate, table: Table, current: bool, before: Table | None = None
    ) -> None:
        context = self._context
        context.emit(Show(context.key, change, self._view_of(table, context.now, current), before))

    def hear(self, link: Link, message: m.Message) -> None:
        context = self._context
        match message:
            case m.Entry() if self.seated:
                self._follow(link, message)
            case m.Entry() if self._welcome:
                if self._welcome.add(message):
                    self._arrive(link, self._welcome)
            case m.Welcome() if not self.seated and not self._welcome:
                self._welcome = IncomingWelcome(context, message)
                self._host_takes_orders = bool(message.takes_orders)
            case m.Ping(token):
                if self.seated:
                    self.loyal_until = context.now + limits.LOYALTY_SECONDS
                link.send(m.Pong(token, context.log.n if self.seated else 0))
            case m.Canvass() | m.Elected():
                pass  # left over from an election
            case _ if not self.seated:
                raise ProtocolError("unexpected", "a message before the welcome")
            case m.Contribute(deal):
                contribute(context, link, deal)
            case m.Part(part):
                if part.snapshot == context.log.digest and part not in context.durable.parts:
                    context.record(Logged(part=part))
            case m.Refused(code, text):
                self.unanswered -= {"play", "draw", "ready"} if code == "fault" else {"play", "draw"}
                self.moved_at = context.now + _RETRY_SECONDS
                self.show(n.Refusal(code, text))
            case m.Said(name, asks="pause"):
                self.show(n.PauseAsked(name))
            case m.Said(name, asks="nudge", seat=int(seat)):
                self.show(n.Nudged(name, seat))
            case m.Said(name, text):
                self.show(n.ChatHeard(name, text))
            case m.Watchers(watchers):
                self._watchers = watchers
                self._claim = next(
                    (each.claims or None for each in watchers if each.key == context.key), None
                )
                self.show(n.WatchersChanged())
            case m.AtEntrance(arriving):
                self._is_anyone_arriving = arriving
                self.show(n.EntranceChanged())
            case m.Rivals(rivals):
                self.note_rivals(tuple(each for each in rivals if each.summary))
            case m.Clock():
                self._hear_clock(message)
            case _:
                raise ProtocolError("unexpected", "a message that a host does not send")

    def _hear_clock(self, clock: m.Clock) -> None:
        context, was = self._context, self._waiting
        if clock.seat is not None and clock.seat >= len(context.table.players):
            raise ProtocolError("malformed", "a clock for a seat that does not exist")
        until = context.now + clock.ms / 1000
        match clock.kind:
            case ("deal" | "voters" | "players") as kind:
                self._waiting = Waiting(kind, clock.seat, until)
            case ("turn" | "grace") as kind if clock.seat is not None:
                self._waiting = Waiting(kind, clock.seat, until)
            case _:
                self._waiting = None
        if was or self._waiting:
            self.show(n.ClockChanged(was_stalled=was is not None and was.kind == "voters"))

    def _follow(self, link: Link, entry: m.Entry) -> None:
        """Its signature is not checked: the link is the host's own, and a successor checks what it adopts."""
        context, last = self._context, self._told
        assert last, "a welcome has told us at least a snapshot"
        step = context.next_step(last, Signed(entry.body, entry.signature))
        if step.term != last.term:
            raise ProtocolError("unexpected", "a new term with no election")
        if step.is_snapshot and last.table.dealing:
            self._show_at(n.Unchecked(last.table.board.hand_number + 1, "deal_abandoned"), last.table, False)
        # The host's own player shares its log, which has the entry already.
        context.record_steps([] if context.log.n == step.n else [step], entry.receipt)
        if entry.receipt:
            self._hand = context.durable.hand
        for event in step.events:
            if isinstance(event, (Played, HandEnded, Drew)):
                self.unanswered -= {"draw"} if isinstance(event, Drew) else {"play", "draw"}
                self.moved_at = context.now
            elif isinstance(event, Committed):
                open_contribution(context, link, event)
        if step.table.board.phase != last.table.board.phase:
            self.unanswered = frozenset()
            self.moved_at = context.now
        self._tell(last.table, step, current=True)

    def _tell(self, before: Table | None, step: Step, current: bool) -> None:
        self._told = step
        if self._waiting and (self._waiting.seat or 0) >= len(step.table.players):
            self._waiting = None
        for event, was, table in step.changes():
            self._exits = exits_after(self._exits, event, table)
            if isinstance(event, Reseated) and event.key == self._context.key:
                self._name, self._wants_seat = table.players[event.seat].name, True
            if not isinstance(event, Bookkeeping):
                is_last = table is step.table or table.board == step.table.board
                self._show_at(event, table, current and is_last, was)
        for verdict in verdicts(self._context.durable, before, step, self._context.key):
            self._show_at(verdict, step.table, current)

    def _arrive(self, link: Link, welcome: IncomingWelcome) -> None:
        context, old = self._context, self._context.durable.log
        old_table = old.table if old else None
        shared = welcome.adopt(link)
        self._hand = context.durable.hand if welcome.receipt else ()
        self._welcome, self.seated, self.moved_at = None, True, context.now
        self.loyal_until = context.now + limits.LOYALTY_SECONDS
        log = context.log
        if old_table and self._told:
            self._tell_missed(old_table, self._told.n, log, shared)
        self._told, self._exits = log.last, exits_of(log, self._exits)
        self.show(n.Rejoined() if self._ever_seated else n.Joined())
        is_late = log.table.board.phase == "over" and old_table is not None and not self._ever_seated
        if missed := welcome.missed_result:
            self.show(n.AlreadyEnded(missed.table, left_seats(missed.table.board, exits_in([missed]))))
        elif is_late:
            self.show(n.AlreadyEnded(log.table, left_seats(log.table.board, self._exits)))
        self._ever_seated = True
        # A host forgets a claim with the link that it came over.
        if self._claim and self._host_takes_orders and log.table.seat_of(context.key) is None:
            link.send(m.Claim(self._claim))
        if self._wants_seat and self._sat_to_watch and log.table.seat_of(context.key) is None:
            link.send(m.AskSeat())
        if self._has_arrival:
            link.send(m.AtEntrance(True))
        if log.table.dealing and (committed := log.first(Committed)):
            open_contribution(context, link, committed)

    def _tell_missed(self, old: Table, told: int, log: Log, shared: int) -> None:
        """Tell what happened meanwhile, with any entry that was adopted in an election."""
        first = log.steps[0]
        if not shared and old.board.phase == "playing" and first.table.board.phase != "playing":
            self._show_at(n.Unchecked(old.board.hand_number, "missed"), first.table, False)
        for index in range(max(min(shared, told + 1 - first.n), 0), len(log.steps)):
            self._tell(log.steps[index - 1].table if index else None, log.steps[index], current=False)

    def seated_view(self) -> SeatView:
        """Raises UserError while there is no host."""
        if not self.seated:
            raise UserError("not_connected")
        return self._view_of(self._context.table, self._context.now, current=True)

    def request(self, request: c.Request) -> None:
        view, link = self.seated_view(), self.link
        assert link, "a seated guest has a link"
        match request:
            case c.PlayCard():
                self._play(link, view, request)
            case c.DrawCard():
                self.unanswered |= {"draw"}
                link.send(m.Draw(self._context.log.term, view.board.move))
            case c.BeReady():
                if view.board.phase in ("playing", "over"):
                    raise UserError("no_deal_to_be_ready_for")
                self.unanswered |= {"ready"}
                link.send(m.Ready(view.board.hand_number))
            case c.SendChat(text):
                link.send(m.Say(clean(text, limits.CHAT_CHARS)))
            case c.RequestPause():
                link.send(pause_request())
            case c.ComeBack():
                link.send(m.Back())
            case c.RequestRematch():
                link.send(m.AskRematch())
            case c.RequestSeat():
                self.want_seat()
                link.send(m.AskSeat())
            case c.ClaimSeat() | c.Rename() if not self._host_takes_orders:
                raise UserError("host_is_older")
            case c.ClaimSeat(person):
                if person.key is None or person not in claimable(view.table):
                    raise UserError("person_gone", name=person.name)
                # Whatever the answer is, they have been asked whether they are their namesake.
                self._name = view.name
                link.send(m.Claim(person.key))
            case c.Rename(typed):
                if not (name := clean_name(typed, limits.NAME_CHARS)):
                    raise UserError("name_needed")
                self._name = name
                link.send(m.AskName(name))
            case _:
                assert_never(request)

    def send_order(self, order: c.Order) -> None:
        """Pass an order on to the host. It is checked here first, where the reason can be told in full."""
        self.seated_view().check_order(order)
        assert self.link, "a seated guest has a link"
        self.link.send(order_message(order))

    def _play(self, link: Link, view: SeatView, play: c.PlayCard) -> None:
        if play.turn is not None and play.turn != view.turn_id:
            return
        if "play" in self.unanswered:
            raise UserError("card_on_its_way")
        if view.stalled:
            raise UserError("waiting_for_players")
        # Refused here, so that a key held down cannot use up the link's credit.
        if code := view.why_not(play.move):
            self.show(n.Refusal(code))
            return
        self.unanswered |= {"play"}
        if play.sum_was_right is not None:
            link.send(m.DidSum(view.board.move, play.sum_was_right))
        link.send(m.Play(self._context.log.term, view.board.move, play.move))
