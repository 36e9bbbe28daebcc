"""One peer at one table, whether it hosts, follows a host or has lost its host.

Every input takes the time and returns the effects to carry out, in order. `wake_at` says when to `tick`.
"""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from ono99lan.errors import UserError
from ono99lan.model import limits
from ono99lan.model.commands import ORDERS, Command
from ono99lan.model.events import Options, Table
from ono99lan.model.fields import Contact
from ono99lan.model.seat_view import Notice
from ono99lan.rules.board import Board
from ono99lan.rules.cards import Move
from ono99lan.rules.editions import Rules
from ono99lan.table.context import NEVER, Context
from ono99lan.table.durable import Durable, Ended, Logged
from ono99lan.table.effects import Effect, Finish, Think
from ono99lan.table.guest.guest import Guest
from ono99lan.table.host.host import Host
from ono99lan.table.links.inbound import Inbound, InboundLink
from ono99lan.table.links.link import Link
from ono99lan.table.links.outbound import Outbound, OutboundLink, Place, Unwelcome
from ono99lan.table.roles import Roles
from ono99lan.table.succession.recovery import whole_hand
from ono99lan.wire import messages as m
from ono99lan.wire.error_codes import FINAL_GOODBYES, GOODBYES, ProtocolError
from ono99lan.wire.frames import frame, read_message

_SWEEP_SECONDS = 0.5
# A gap between two inputs that only a sleeping computer makes.
_SLEEP_SECONDS = 3
_STRANDED_SECONDS = 5


class Node:
    def __init__(
        self,
        memory: Durable,
        rng: Random,
        now: float,
        certificate: bytes = b"",
        auto: str | None = None,
        always_ready: bool = False,
    ) -> None:
        self.context = context = Context(memory, rng, now)
        self.guest = Guest(context, auto, always_ready)
        self.finished = False
        self._door = Inbound(context, certificate)
        self._dialler = Outbound(context)
        self._roles = Roles(context, self.guest, self._door, self._dialler)
        self._sweep_at = self._ping_at = now
        self._warned: set[str] = set()

    @property
    def host(self) -> Host | None:
        return self._roles.host

    @property
    def wake_at(self) -> float:
        return NEVER if self.finished else self.context.wake_at

    @property
    def is_searching(self) -> bool:
        """Whether to look for this table by mDNS, and hand each place to `found`."""
        return self._roles.election is not None or bool(self.host and self.host.absent_voters)

    @property
    def is_stranded(self) -> bool:
        """Whether to advertise as lost: with no host and new addresses all round, nothing else finds us."""
        election, context = self._roles.election, self.context
        long_lost = election is not None and context.now - election.began >= _STRANDED_SECONDS
        return long_lost and context.table.knows(context.key)

    def open(self, now: float, name: str, rules: Rules, options: Options, bots: int) -> list[Effect]:
        def open_table() -> None:
            context, identity = self.context, self.context.memory.identity
            table = Table(identity.table, name, identity.code is not None, context.key, options, Board(rules))
            self._roles.become_host(
                Host.open(context, replace(table, voters=(context.key,), former_voters=(context.key,)))
            )
            self._roles.pass_local_messages()
            assert self.host
            for _ in range(bots):
                self.host.order(Command("add_bot"))

        return self._input(now, open_table)

    def join(self, now: float, place: Place) -> list[Effect]:
        """Go to a table for the first time, or back to it if there is a log."""
        self._dialler.add_lead(place)
        return self.resume(now) if self.context.memory.log else self._input(now, self._dialler.dial, 0, set())

    def resume(self, now: float) -> list[Effect]:
        return self._input(now, self._roles.go_back)

    def listens_at(self, addresses: tuple[str, ...], port: int) -> None:
        """Where this peer listens. It takes effect with the next input."""
        self.context.contact = Contact(self.context.key, addresses[: limits.ADDRESSES], port)

    def found(self, now: float, place: Place) -> list[Effect]:
        return self._input(now, self._dialler.add_lead, place)

    def accepted(self, now: float, link: int, address: str) -> list[Effect]:
        return self._input(now, self._door.accept, link, address)

    def connected(self, now: float, link: int, certificate: bytes) -> list[Effect]:
        call = self._dialler.calls.get(link)
        return self._input(now, self._dialler.connected, call, certificate) if call else []

    def received(self, now: float, link: int, data: bytes) -> list[Effect]:
        return self._input(now, self._read, link, data)

    def closed(self, now: float, link: int) -> list[Effect]:
        end = self._link(link)
        return self._input(now, end.close) if end else []

    def command(self, now: float, command: Command) -> list[Effect]:
        return self._input(now, self._obey, command)

    def thought(self, now: float, think: Think, move: Move, reason: str = "") -> list[Effect]:
        if think.asker != "host":
            return self._input(now, self.guest.thought, think, move, reason)
        return self._input(now, self.host.thought, think, move) if self.host else []

    def tick(self, now: float) -> list[Effect]:
        return self._input(now, lambda: None)

    def _input(self, now: float, handle: Callable[..., object], *arguments: object) -> list[Effect]:
        if self.finished:
            return []
        context = self.context
        slept = now - context.now > _SLEEP_SECONDS and not context.solo
        context.now, context.wake_at, context.effects = now, NEVER, []
        if self.host:
            if slept:
                self.host.look_around()
            self.host.keep_time()
        if not context.solo and now >= self._sweep_at:
            self._sweep()
        try:
            handle(*arguments)
            while not self.finished and self._settle():
                pass
        except ProtocolError as error:
            # No link is to blame: a broken host has left us a table that our own next entry overflows.
            self._finish(
                "The last host left a match that does not add up. Start a new one.", True, error.code
            )
        if not context.solo:
            context.due(self._sweep_at)
        return context.effects

    def _link(self, number: int) -> Link | None:
        return self._door.callers.get(number) or self._dialler.calls.get(number)

    def _sweep(self) -> None:
        now = self.context.now
        self._sweep_at = now + _SWEEP_SECONDS
        for link in (*self._door.callers.values(), *self._dialler.calls.values()):
            if link.is_overdue() or (link is self.guest.link and self.guest.is_kept_waiting):
                link.close("too_slow")
        if now >= self._ping_at:
            self._ping_at = now + limits.PING_SECONDS - _SWEEP_SECONDS / 2
            ping = self.host.ping() if self.host else m.Ping(0)
            framed = frame(ping)
            for caller in self._door.admitted():
                caller.send(ping, framed)

    def _settle(self) -> bool:
        """Do what follows from the last change, and say whether anything more may follow."""
        context, guest, roles = self.context, self.guest, self._roles
        roles.pass_local_messages()
        if guest.link and not guest.link.open and context.memory.log:
            self._roles.lose_host()
        for links in (self._door.callers, self._dialler.calls):
            for number in [number for number, link in links.items() if not link.open]:
                del links[number]
        if context.memory.log is None:
            if not self._dialler.calls:
                self._finish("The table did not answer. Check that it is still open, and try again.", True)
            return False
        return roles.advance()

    def _read(self, number: int, data: bytes) -> None:
        link, now = self._link(number), self.context.now
        if link is None or not link.open:
            return
        try:
            for payload in link.deframer.feed(data):
                link.heard = now
                if isinstance(link, InboundLink) and not link.credit.take(now, 1 + len(payload) // 1024):
                    raise ProtocolError("too_fast")
                if (message := read_message(payload)) is None:
                    continue
                if isinstance(link, InboundLink):
                    self._hear_caller(link, message)
                elif isinstance(link, OutboundLink):
                    self._hear_listener(link, message)
                if not link.open:
                    return
        except ProtocolError as error:
            link.close(error.code)
            if link is self.guest.link or (
                isinstance(link, OutboundLink) and self.context.memory.log is None
            ):
                self._finish(
                    f"The host sent {error}, so this game left the table. "
                    "Install the newest ono99lan on both computers, and join again.",
                    True,
                    error.code,
                )
        except Unwelcome as unwelcome:
            link.close()
            if self.context.memory.log is None:
                self._finish(str(unwelcome), True, unwelcome.code)
            elif unwelcome.code == "impostor" and self._roles.election and "impostor" not in self._warned:
                self._warned.add("impostor")
                self.guest.show(Notice("warning", str(unwelcome)))

    def _hear_caller(self, caller: InboundLink, message: m.Message) -> None:
        host = self.host
        if isinstance(message, m.Goodbye):
            caller.close()
        elif not caller.key:
            self._door.answer(caller, message, hosting=host is not None)
            if caller.key and self._roles.told:
                caller.send(self._roles.told)
                # Whoever can reach us from there may be found there, whatever mDNS can do.
                if contact := self.context.table.contact_of(caller.key):
                    self._dialler.add_lead((caller.address, contact.port))
        elif host and (visitor := host.visitor(caller)):
            host.hear(visitor, message)
        elif host and isinstance(message, m.Sit):
            if not host.is_outdated_by(caller, message):
                host.sit(caller, message)
            elif message.promised > host.scribe.term + limits.TERM_JUMP:
                raise ProtocolError("malformed")
            else:
                self._roles.lose_host()
        elif self._roles.election:
            self._roles.election.hear(caller, message)

    def _hear_listener(self, call: OutboundLink, message: m.Message) -> None:
        context, ours = self.context, call is self.guest.link
        if isinstance(message, m.Goodbye):
            self._hear_goodbye(call, message)
            return
        if not call.key:
            self._dialler.answer(call, message)
            if not call.key:
                return
        match message:
            case m.Role():
                self._hear_role(call, message)
            case m.Handover() if ours and self.guest.seated:
                call.close()
                if message.secret and whole_hand(context.log, message.secret):
                    context.memory.secret = message.secret
                    context.write(Logged(secret=message.secret))
                self._roles.lose_host(handover=message)
            case _ if ours:
                self.guest.hear(call, message)
            case m.Ping(token):
                call.send(m.Pong(token))
            case m.Canvass():
                call.canvass = message
            case m.Elected(term) if self._roles.election:
                self._roles.election.show_cards(call, term)

    def _hear_role(self, call: OutboundLink, role: m.Role) -> None:
        if call.role is None or call.role.role != role.role:
            call.role_at = self.context.now
            call.supported &= role.role != "lost"
        call.role = role
        if role.host:
            self._dialler.vouch(call.key, role.host)
        if self.context.memory.log is None:
            if role.role != "host":
                raise Unwelcome(GOODBYES["not_hosting"])
            if self.guest.link is None:
                self._roles.sit(call)
        elif call is self.guest.link and role.role != "host":
            self._roles.lose_host()

    def _hear_goodbye(self, call: OutboundLink, goodbye: m.Goodbye) -> None:
        call.close()
        from_host = call is self.guest.link or bool(
            call.greeting and call.greeting.hosting and self._roles.election
        )
        if self.context.memory.log is None or (from_host and goodbye.code in FINAL_GOODBYES):
            if goodbye.code == "closed":
                self.context.write(Ended())
            self._finish(goodbye.text, goodbye.code != "closed", goodbye.code)

    def _obey(self, command: Command) -> None:
        try:
            if command.verb in ("quit", "close"):
                self._quit(close=command.verb == "close")
            elif command.verb == "takeover":
                self._roles.take_over()
            elif command.verb == "follow":
                self._roles.follow_rival()
            elif command.verb not in ORDERS:
                self.guest.command(command)
            elif self.host is None:
                raise UserError("Only the host can do that. Ask them in the chat.")
            elif said := self.host.order(command):
                self.guest.show(Notice("info", said))
        except UserError as trouble:
            self.guest.show(Notice("refused", str(trouble), "command"))

    def _quit(self, close: bool) -> None:
        context, host = self.context, self.host
        if close and host is None:
            raise UserError("Only the host can close the table. To leave it: quit")
        if host and (close or not host.hand_over()):
            # A match that nobody can take over stays ours to resume, and its guests wait for that.
            if close or host.table.board.phase in ("lobby", "over"):
                context.write(Ended())
                for caller in self._door.admitted():
                    caller.close("closed")
        elif self.guest.link and self.guest.seated and not host:
            context.promise(context.memory.promised, left=True)
            self.guest.link.send(m.Leave())
        self._finish()

    def _finish(self, text: str = "", failed: bool = False, code: str = "") -> None:
        if not self.finished:
            self.finished = True
            for link in (*self._door.callers.values(), *self._dialler.calls.values()):
                link.close()
            self.context.effects.append(Finish(text, failed, code))
