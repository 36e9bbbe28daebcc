"""One laptop at one table, with its own player's seat and any others that it carries.

Every input takes the time and returns the effects to carry out, in order. `wake_at` says when to `tick`.
An input that meets a bug is undone: nothing of it is written, sent or shown.
"""

from collections.abc import Callable
from random import Random

from msgspec import UNSET
from msgspec.structs import replace

from ono99lan.errors import UserError
from ono99lan.model import commands as c
from ono99lan.model.error_codes import ProtocolError
from ono99lan.model.fields import Signed
from ono99lan.model.seat_view import SeatView
from ono99lan.model.table import Options, Table
from ono99lan.rules.board import Board
from ono99lan.rules.cards import Move
from ono99lan.rules.editions import Rules
from ono99lan.table.context import NEVER, Context, Runtime
from ono99lan.table.durable import Durable
from ono99lan.table.effects import Close, Effect, Fault, Think
from ono99lan.table.guest.seat_bot import Autoplay
from ono99lan.table.host.host import Host
from ono99lan.table.links.link import Link
from ono99lan.table.links.outbound import Endpoint, OutboundLink
from ono99lan.table.records import Carried, Identity, Logged
from ono99lan.table.roles import Electing, Hosting, Starting
from ono99lan.table.seat_router import SeatRouter
from ono99lan.table.succession.recovery import is_hosts_receipt

# A gap between two inputs that only a sleeping computer makes.
_SLEEP_SECONDS = 3
_STRANDED_SECONDS = 5
_AFTER_A_FAULT_SECONDS = 0.3


class Node:
    def __init__(
        self,
        durable: Durable,
        rng: Random,
        now: float,
        autoplay: Autoplay,
        certificate: bytes = b"",
        tracing: bool = False,
    ) -> None:
        self._runtime = Runtime(rng, now, tracing)
        self.context = Context(self._runtime, durable)
        self.own = SeatRouter(self.context, autoplay, certificate)
        self.key = self.context.key
        self._routers = {self.key: self.own}
        # Receipts that phones have brought from other laptops, until the next input records them.
        self._brought: list[Signed] = []

    @property
    def host(self) -> Host | None:
        return self.own.roles.host

    @property
    def finished(self) -> bool:
        return self.own.roles.finished

    @property
    def wake_at(self) -> float:
        return NEVER if self.finished else self._runtime.wake_at

    @property
    def is_searching(self) -> bool:
        """Whether to look for this table by mDNS, and hand each place to `found`."""
        role = self.own.roles.role
        return role.scout.is_looking if isinstance(role, Hosting) else isinstance(role, Electing)

    @property
    def is_listed(self) -> bool:
        """Whether to advertise the table. Newcomers to a split match are to find its main branch."""
        rivals = self.own.guest.rivals
        return self.host is not None and not (rivals and rivals[0].main)

    @property
    def has_guests(self) -> bool:
        """Whether other laptops, or phones, depend on this one."""
        hosts_others = self.host is not None and bool(self.host.attendees.remote())
        return hosts_others or self.context.durable.carried.has_phones

    @property
    def is_stranded(self) -> bool:
        """Whether to advertise as lost: with no host and new addresses all round, nothing else finds us."""
        election, context = self.own.roles.election, self.context
        long_lost = election is not None and context.now - election.began >= _STRANDED_SECONDS
        is_sidelined = self.host is not None and not self.is_listed
        return is_sidelined or (long_lost and context.table.knows(context.key))

    def view(self, now: float, key: bytes) -> SeatView | None:
        router = self._routers.get(key)
        return router.guest.view(now) if router else None

    def carry(
        self,
        name: str,
        secret_key: bytes,
        autoplay: Autoplay,
        watch: bool = False,
        receipt: Signed | None = None,
    ) -> bytes:
        """Give somebody else a seat through this laptop, from the next input on, and return its key.

        To the host it is a guest that does not listen, so the laptop keeps its one vote. The same
        `secret_key` gets the same seat back, through any laptop. Its last `receipt` keeps its cards in
        their place, should this laptop have to take over with no deck.
        """
        own = self.context.durable
        identity = Identity(own.identity.table, secret_key, name, own.identity.code, watch)
        durable = Durable(identity)
        if receipt and own.log and is_hosts_receipt(own.log, receipt):
            durable.apply(Logged(receipt=receipt))
            self._brought.append(receipt)
        context = Context(self._runtime, durable, self.context)
        assert context.key not in self._routers, "that seat is carried already"
        self._routers[context.key] = SeatRouter(context, autoplay)
        return context.key

    def receipt(self, key: bytes) -> Signed | None:
        router = self._routers.get(key)
        return router.context.durable.receipt if router else None

    def disconnect(self, now: float, key: bytes) -> list[Effect]:
        """Stop carrying a seat. It is only away, and can come back through any laptop."""
        router = self._routers.get(key)
        return self._input(now, router.roles.finish) if router else []

    def remember(self, now: float, carried: Carried) -> list[Effect]:
        return self._input(now, self.context.record, Logged(carried=carried))

    def note_entrance(self, now: float, arriving: bool) -> list[Effect]:
        """Say whether somebody is on their way in through this laptop, so that no match starts unasked."""
        return self._input(now, self.own.guest.note_entrance, arriving)

    def listens_at(self, addresses: tuple[str, ...], port: int) -> None:
        """Where this laptop listens. It takes effect with the next input."""
        self.context.listen_at(addresses, port)

    def open(self, now: float, name: str, rules: Rules, options: Options, bots: int) -> list[Effect]:
        def open_table() -> None:
            identity, key = self.context.durable.identity, self.key
            table = Table(identity.table, name, identity.code is not None, key, options, Board(rules))
            organiser = UNSET if identity.solo or identity.headless else key
            table = replace(table, voters=(key,), former_voters=(key,), organiser=organiser)
            self.own.roles.host_at(Host.open(self.context, table))
            for router in self._routers.values():
                router.keep_with(self.own)
            for _ in range(bots):
                self.own.commands.obey(c.AddBot())

        return self._input(now, open_table)

    def open_solo(self, now: float, solo: Host) -> list[Effect]:
        """Host a game that began with no network, from where it stands."""
        return self._input(now, lambda: self.own.roles.host_at(Host.after_solo(self.context, solo)))

    def join(self, now: float, place: Endpoint) -> list[Effect]:
        """Go to a table for the first time, or back to it if there is a log."""
        self.own.outbound.add_lead(place)
        return self.resume(now) if self.context.durable.log else self._input(now, self.own.roles.join)

    def resume(self, now: float) -> list[Effect]:
        return self._input(now, self.own.roles.resume)

    def found(self, now: float, place: Endpoint) -> list[Effect]:
        return self._input(now, self.own.outbound.add_lead, place)

    def accepted(self, now: float, number: int, address: str) -> list[Effect]:
        return self._input(now, self.own.inbound.accept, number, address, source=number)

    def connected(self, now: float, number: int, certificate: bytes) -> list[Effect]:
        link = self._find(number)[1]
        return (
            self._input(now, link.connected, certificate, source=number)
            if isinstance(link, OutboundLink)
            else []
        )

    def received(self, now: float, number: int, data: bytes) -> list[Effect]:
        return self._input(now, self._read, number, data, source=number)

    def closed(self, now: float, number: int) -> list[Effect]:
        link = self._find(number)[1]
        return self._input(now, link.close, source=number) if link else []

    def command(self, now: float, key: bytes, command: c.TableCommand) -> list[Effect]:
        router = self._routers.get(key)
        return self._input(now, self._obey, router, command) if router else []

    def _obey(self, router: SeatRouter, command: c.TableCommand) -> None:
        # Where the table goes on without this laptop, all who share its keyboard leave together.
        if router is self.own and isinstance(command, c.Quit) and (not self.host or router.guest.has_heirs):
            companions = [each.secret_key for each in self.context.durable.carried.companions]
            for other in self._routers.values():
                if other.context.durable.identity.secret_key in companions:
                    other.commands.obey(c.Quit())
        router.commands.obey(command)

    def thought(self, now: float, think: Think, move: Move) -> list[Effect]:
        if think.asker == "host":
            return self._input(now, self.host.thought, think, move) if self.host else []
        router = self._routers.get(think.key)
        return self._input(now, router.bot.thought, think, move) if router else []

    def tick(self, now: float) -> list[Effect]:
        return self._input(now, lambda: None)

    def _find(self, number: int) -> tuple[SeatRouter, Link | None]:
        for router in self._routers.values():
            if link := router.link(number):
                return router, link
        return self.own, None

    def _read(self, number: int, data: bytes) -> None:
        router, link = self._find(number)
        if link and link.open:
            router.read(link, data)
            if (turned := router.link(number)) and turned is not link:
                router.read(turned, b"")

    def _input(
        self, now: float, handle: Callable[..., object], *arguments: object, source: int | None = None
    ) -> list[Effect]:
        """`source` is the number of the link that it came over."""
        if self.finished:
            return []
        runtime, roles = self._runtime, self.own.roles
        slept = not self.context.solo and now - runtime.now > _SLEEP_SECONDS
        is_first = isinstance(roles.role, Starting) and not roles.is_restarting
        runtime.begin_input(now)
        for router in self._routers.values():
            router.checkpoint()
        try:
            self._handle(slept, handle, arguments)
        except Exception as error:
            if is_first:
                raise
            self._roll_back(error, source, slept)
        if len(self._routers) > 1:
            self._release_seats()
        return runtime.effects

    def _roll_back(self, error: Exception, source: int | None, slept: bool) -> None:
        runtime = self._runtime
        runtime.cancel_effects()
        runtime.emit(Fault(error))
        owner, link = (None, None) if source is None else self._find(source)
        if source is not None and link is None:
            runtime.emit(Close(source))
        # The host goes last, for it tells the seats on this laptop to try again.
        for router in reversed(self._routers.values()):
            router.roll_back(link if router is owner else None)
        if slept and self.host:
            self.host.look_around()
        runtime.note_closed_link()
        runtime.wake(runtime.now + _AFTER_A_FAULT_SECONDS)

    def _handle(self, slept: bool, handle: Callable[..., object], arguments: tuple[object, ...]) -> None:
        runtime, networked = self._runtime, not self.context.solo
        while self._brought:
            self.context.record(Logged(receipts=(self._brought.pop(),)))
        if host := self.host:
            if slept:
                host.look_around()
            host.keep_time()
        if networked and runtime.now >= self.own.sweep_at:
            for router in self._routers.values():
                router.sweep()
        try:
            handle(*arguments)
            self._settle()
        except ProtocolError as error:
            # No link is to blame: a broken host has left us a table that our own next entry overflows.
            self.context.trace("own entry broke the protocol:", error)
            self.own.roles.finish(UserError("broken_match"))
        if networked:
            runtime.wake(self.own.sweep_at)

    def _settle(self) -> None:
        """Do all that follows from an input, until neither the host nor any seat has more to do."""
        own = self.own
        while not own.roles.finished:
            if self._runtime.take_closed_links():
                for router in self._routers.values():
                    router.forget_closed_links()
            # All sit down first, so that a new host finds its own laptop's seats there.
            for router in self._routers.values():
                if router.guest.link is None or router is not own:
                    router.keep_with(own)
            for router in self._routers.values():
                if router.settle():
                    break
            else:
                return

    def _release_seats(self) -> None:
        """A carried seat whose laptop leaves is only away, and can come back through another."""
        for key, router in list(self._routers.items()):
            if self.finished:
                router.roles.finish()
            if router.roles.finished and router is not self.own:
                del self._routers[key]
