"""A guest: it follows its host's log, plays its part in each deal, checks each hand, and passes moves on."""

from typing import Literal

from msgspec.structs import replace

from ono99lan.errors import UserError
from ono99lan.model import limits
from ono99lan.model.clean_text import clean
from ono99lan.model.commands import Command
from ono99lan.model.events import Committed, Share, Table
from ono99lan.model.fields import Signed
from ono99lan.model.seat_view import PLUMBING, Happening, Notice, SeatView, Waiting, hand_shown
from ono99lan.rules.cards import Move
from ono99lan.rules.editions import KNOWN_RULES
from ono99lan.rules.events import Drew, HandEnded, Played
from ono99lan.table.context import Context
from ono99lan.table.deal.check import checks, unchecked
from ono99lan.table.deal.commitments import commitment, committed_digest
from ono99lan.table.durable import Contribution, read_receipt
from ono99lan.table.effects import Show, Think
from ono99lan.table.links.link import Link, LocalLink
from ono99lan.table.log import Log, Step, next_step
from ono99lan.wire import messages as m
from ono99lan.wire.error_codes import REFUSALS, ProtocolError


class Guest:
    """`auto` is the level of the bot that plays this seat, if one does."""

    def __init__(self, context: Context, auto: str | None, always_ready: bool) -> None:
        self._context = context
        self._memory = context.memory
        self._auto = auto
        self.always_ready = always_ready or auto is not None
        self._bot_seed = context.rng.getrandbits(64)
        self.link: Link | None = None
        self.seated = False
        # Until then our last host may be counting on us, so we vote for nobody else.
        self.loyal_until = context.now + limits.LOYALTY_SECONDS if context.memory.log else 0.0
        self._ever_seated = False
        self._arriving: tuple[m.Welcome, Log] | None = None
        self._shown_to = (context.log.term, context.log.n) if context.memory.log else None
        self._waiting: Waiting | None = None
        self._watchers: tuple[m.Watcher, ...] = ()
        self._sent: set[str] = set()
        self._moved_at = self._sat_at = context.now
        self._thinking = False

    def sit(self, link: Link) -> None:
        context, memory, log = self._context, self._memory, self._memory.log
        self.detach()
        self.link, self._sat_at = link, context.now
        branches = log.table.branches if log else ()
        link.send(
            m.Sit(
                memory.identity.name,
                KNOWN_RULES,
                memory.identity.watch or memory.identity.headless,
                context.contact.addresses,
                context.contact.port,
                branch=branches[-1] if branches else None,
                promised=memory.promised,
                term=log.term if log else 0,
                n=log.n if log else 0,
            )
        )

    @property
    def is_kept_waiting(self) -> bool:
        return not self.seated and self._context.now - self._sat_at >= limits.WELCOME_SECONDS

    def detach(self) -> None:
        self.link, self.seated, self._arriving = None, False, None
        self._waiting, self._watchers = None, ()
        self._sent.clear()

    def sight(self, table: Table | None = None, settled: bool = True) -> SeatView | None:
        """`settled` is False for a moment that has passed already, in which nobody can move."""
        if table is None and self._memory.log:
            table = self._memory.log.table
        if table is None:
            return None
        seat = table.seat_of(self._context.key)
        role: Literal["host", "guest", "lost"] = "lost"
        if self.seated:
            role = "host" if isinstance(self.link, LocalLink) else "guest"
        hand = hand_shown(table, seat, self._memory.hand)
        sight = SeatView(table, seat, hand, (), role, self._waiting, self._watchers)
        if seat is None or not settled or not self.seated or table.paused or sight.stalled:
            return sight
        legal: list[str] = [] if "play" in self._sent else [*sight.view.legal_moves()]
        if table.board.may_draw == seat and "draw" not in self._sent:
            legal.append("draw")
        return replace(sight, legal=tuple(legal)) if legal else sight

    def show(self, happening: Happening) -> None:
        self._context.effects.append(Show(happening, self.sight()))

    def hear(self, link: Link, message: m.Message) -> None:
        context = self._context
        match message:
            case m.Entry() if self._arriving:
                self._catch_up(link, Signed(message.body, message.signature), *self._arriving)
            case m.Entry() if self.seated:
                self._follow(link, message)
            case m.Welcome() if not self.seated and not self._arriving:
                self._arriving = message, Log(())
            case m.Ping(token):
                if self.seated:
                    self.loyal_until = context.now + limits.LOYALTY_SECONDS
                link.send(m.Pong(token, context.log.n if self.seated else 0))
            case m.Canvass() | m.Elected():
                pass  # left over from an election
            case _ if not self.seated:
                raise ProtocolError("unexpected", "a message before the welcome")
            case m.Contribute(deal):
                self._contribute(link, deal)
            case m.Refused(code, text):
                self._sent -= {"play", "draw"}
                self._moved_at = context.now + 0.2
                self.show(Notice("refused", text, code))
            case m.Said(name, text):
                self.show(Notice("said", text, name))
            case m.Watchers(watchers):
                self._watchers = watchers
                self.show(Notice("watchers"))
            case m.Clock(kind, seat, ms):
                if seat is not None and seat >= len(context.table.players):
                    raise ProtocolError("malformed", "a clock for a seat that does not exist")
                known = kind in ("deal", "voters") or (kind in ("turn", "grace") and seat is not None)
                was, self._waiting = (
                    self._waiting,
                    Waiting(kind, seat, context.now + ms / 1000) if known else None,
                )
                if was or self._waiting:
                    self.show(Notice("clock", about=was.kind if was else ""))
            case _:
                raise ProtocolError("unexpected", "a message that a host does not send")

    def _follow(self, link: Link, entry: m.Entry) -> None:
        """Its signature is not checked: the link is the host's own, and a successor checks what it adopts."""
        context, memory, log = self._context, self._memory, self._context.log
        before = log.table
        step = next_step(log.last, Signed(entry.body, entry.signature))
        if step.term != log.term:
            raise ProtocolError("unexpected", "a new term with no election")
        if step.is_snapshot:
            self._leave_hand(before)
        log.add(step)
        if entry.receipt:
            memory.keep_receipt(entry.receipt)
        # A host has written the entry itself, with the secret.
        context.write_steps([] if isinstance(link, LocalLink) else [step], entry.receipt)
        for event in step.events:
            if isinstance(event, Played | Drew | HandEnded):
                self._sent -= {"draw"} if isinstance(event, Drew) else {"play", "draw"}
                self._moved_at = context.now
            elif isinstance(event, Committed):
                self._open(link, event)
        if step.table.board.phase != before.board.phase:
            self._sent.clear()
            self._moved_at = context.now
        self._tell(before, step, settled=True)

    def _leave_hand(self, before: Table) -> None:
        self._memory.receipts = {}
        if before.dealing:
            self.show(Notice("unchecked", "The host abandoned a deal, so the next hand will be unchecked."))

    def _tell(self, before: Table | None, step: Step, settled: bool) -> None:
        self._shown_to = step.term, step.n
        if self._waiting and (self._waiting.seat or 0) >= len(step.table.players):
            self._waiting = None
        for event, table in zip(step.events, step.tables, strict=True):
            if not isinstance(event, PLUMBING):
                sight = self.sight(table, settled and table.board == step.table.board)
                self._context.effects.append(Show(event, sight))
        for notice in checks(self._memory, before, step, self._context.key):
            self._context.effects.append(Show(notice, self.sight(step.table, settled)))

    def _catch_up(self, link: Link, signed: Signed, welcome: m.Welcome, log: Log) -> None:
        step = next_step(log.last if log.steps else None, signed)
        if log.steps and step.is_snapshot:
            raise ProtocolError("unexpected", "a second snapshot in a welcome")
        log.add(step)
        if len(log.steps) == welcome.entries:
            self._arrive(link, log, welcome.receipt)

    def _arrive(self, link: Link, log: Log, receipt: Signed | None) -> None:
        """The old log is given up only now, so that a welcome cut short makes us forget nothing."""
        context, memory, old = self._context, self._memory, self._memory.log
        local = isinstance(link, LocalLink)
        same_branch = old is not None and old.table.branches == log.table.branches
        shared = log.shared_with(old) if old else 0
        if (log.table.id, log.table.host) != (memory.identity.table, link.key):
            raise ProtocolError("unexpected", "the log of another table")
        if same_branch and log.term < memory.promised:
            raise ProtocolError("unexpected", "the log of an older term")
        if not local and not all(step.is_genuine() for step in log.steps[shared:]):
            raise ProtocolError("bad_signature", "an entry with a wrong signature")
        if receipt:
            read_receipt(receipt)
        memory.log, memory.hand = log, ()
        memory.forget_receipts(log.steps[0].n + shared if shared else 0)
        if receipt:
            memory.keep_receipt(receipt)
        context.write_steps([] if local else log.steps[shared:], receipt)
        if memory.promise.left or memory.promise.term > log.term:
            context.promise(log.term)
        self._arriving, self.seated, self._moved_at = None, True, context.now
        self.loyal_until = context.now + limits.LOYALTY_SECONDS
        if old and self._shown_to:
            self._tell_missed(old, log, shared)
        self._shown_to = log.term, log.n
        self.show(Notice("back" if self._ever_seated else "joined"))
        self._ever_seated = True
        if log.table.dealing:
            for event in (event for step in log.steps for event in step.events):
                if isinstance(event, Committed):
                    self._open(link, event)

    def _tell_missed(self, old: Log, log: Log, shared: int) -> None:
        """Tell what happened meanwhile, with any entry that was adopted in an election."""
        if not shared and old.table.board.phase == "playing" and log.steps[0].table.board.phase != "playing":
            self._context.effects.append(
                Show(
                    unchecked(old.table, "it ended while you were away"),
                    self.sight(log.steps[0].table, False),
                )
            )
        shown = self._shown_to[1] + 1 - log.steps[0].n if self._shown_to else 0
        for index in range(max(min(shared, shown), 0), len(log.steps)):
            self._tell(log.steps[index - 1].table if index else None, log.steps[index], settled=False)

    def _contribute(self, link: Link, deal: int) -> None:
        context, last = self._context, self._memory.contribution
        seat = context.table.seat_of(context.key)
        if seat is None or deal != context.log.steps[0].n or context.table.dealing:
            return
        hand = (context.table.match_number, context.table.board.hand_number)
        # A host that has seen our contribution and asks again for the same hand may not have liked the deck.
        second_try = (
            last is not None and last.hand == hand and (last.second_try or last.opened_for is not None)
        )
        value = context.rng.randbytes(32)
        self._keep(Contribution(context.log.digest, hand, value, second_try))
        link.send(m.Commit(deal, commitment(context.table.id, deal, seat, value)))

    def _open(self, link: Link, committed: Committed) -> None:
        context = self._context
        mine, deal = self._memory.contribution_to(context.log), context.log.steps[0].n
        seat = context.table.seat_of(context.key)
        if seat is None or mine is None:
            return
        listed = Share(seat, commitment(context.table.id, deal, seat, mine.value)) in committed.commitments
        if listed and mine.opened_for in (None, committed_digest(committed)):
            self._keep(replace(mine, opened_for=committed_digest(committed)))
            link.send(m.Open(deal, mine.value))

    def _keep(self, contribution: Contribution) -> None:
        self._memory.contribution = contribution
        self._context.write(contribution)

    def command(self, command: Command) -> None:
        link, sight = self.link, self.sight()
        if link is None or sight is None or not self.seated:
            raise UserError("You are not connected to the table right now. Wait until you are back.")
        board, term = sight.table.board, self._context.log.term
        match command.verb:
            case "play" if command.move:
                if "play" in self._sent:
                    raise UserError("Your card is on its way. Wait for the table.")
                if sight.stalled:
                    raise UserError("The table is waiting for players who are away. Wait with it.")
                self._sent.add("play")
                link.send(m.Play(term, board.move, command.move))
            case "draw":
                self._sent.add("draw")
                link.send(m.Draw(term, board.move))
            case "ready":
                if board.phase in ("playing", "over"):
                    raise UserError("There is no deal to be ready for right now.")
                self._sent.add("ready")
                link.send(m.Ready(board.hand_number))
            case "say":
                link.send(m.Say(clean(command.text, limits.CHAT_CHARS)))
            case "rematch":
                link.send(m.AskRematch())
            case "sit":
                link.send(m.AskSeat())
            case _:
                if not sight.table.options.hints:
                    raise UserError("The host has turned hints off at this table.")
                if not sight.view.legal_moves():
                    raise UserError(REFUSALS["not_your_turn"])
                self._think("hint", "expert", sight)

    def act(self) -> None:
        """What this seat does with nobody at the keys."""
        if not self.seated or not self.always_ready:
            return
        table = self._context.table
        seat, board = table.seat_of(self._context.key), table.board
        if board.phase == "between" and seat in board.still_in and "ready" not in self._sent:
            self.command(Command("ready"))
        if (
            not self._auto
            or seat is None
            or seat not in (board.turn, board.may_draw)
            or not (sight := self.sight())
        ):
            return
        if "draw" in sight.legal:
            if self._context.due(self._moved_at):
                self.command(Command("draw"))
        elif (
            sight.legal
            and not self._thinking
            and self._context.due(self._moved_at + table.options.pace_ms / 1000)
        ):
            self._thinking = True
            self._think("auto", self._auto, sight)

    def _think(self, asker: Literal["auto", "hint"], level: str, sight: SeatView) -> None:
        self._context.effects.append(Think(asker, level, sight.view, self._bot_seed + sight.table.board.move))

    def thought(self, think: Think, move: Move, reason: str) -> None:
        self._thinking &= think.asker != "auto"
        sight = self.sight()
        if sight is None or sight.table.board.move != think.view.board.move or move not in sight.legal:
            return
        if think.asker == "auto":
            self.command(Command("play", move=move))
        else:
            self.show(Notice("hint", reason, move))
