"""A peer's sockets and what it advertises and looks for by mDNS."""

import asyncio
import socket
from collections.abc import Callable, Iterable
from itertools import count

from ono99lan.addresses import place_text
from ono99lan.errors import UserError
from ono99lan.model.fields import Contact
from ono99lan.model.table import listing_of
from ono99lan.net.interfaces import check_pinned, is_connected, is_loopback, is_on_ipv6_only
from ono99lan.net.mdns_supervisor import MdnsSupervisor
from ono99lan.net.stream import Stream, bind, serve
from ono99lan.net.tls import listener_context
from ono99lan.peer.wake_lock import WakeLock
from ono99lan.table import effects as fx
from ono99lan.table.node import Node
from ono99lan.wire.txt import lost_txt, to_txt

_LAST_WORDS_SECONDS = 1.2


class Network:
    """Guests listen too, since any of them may become the host."""

    _node: Node
    _mdns: MdnsSupervisor
    _server: asyncio.Server | None = None

    def __init__(self, pinned: str | None, port: int) -> None:
        check_pinned(pinned)
        self._pinned = pinned
        self._tls, self.certificate = listener_context()
        self._listener = bind(pinned, port)
        self.port: int = self._listener.getsockname()[1]
        self._streams: dict[int, Stream] = {}
        self._dialling: set[asyncio.Task[None]] = set()
        self._numbers = count(1)
        self._all_closed = asyncio.Event()
        self._wake_lock = WakeLock()
        self._warned = False
        self._mdns_state: object = None

    async def begin(self, node: Node, feed: Callable[..., None], warn: Callable[[UserError], None]) -> None:
        """`feed` gives the node one input, and carries out its effects."""
        self._node, self._take, self._warn = node, feed, warn
        self._mdns = MdnsSupervisor(self._pinned, self._mdns_changed)
        node.listens_at(self._mdns.addresses, self.port)
        self._server = await serve(self._listener, lambda: Stream(self, next(self._numbers), self._tls))

    def join_addresses(self) -> list[str]:
        return [place_text(each, self.port) for each in self._mdns.addresses]

    @property
    def addresses(self) -> tuple[str, ...]:
        """This laptop's, with the likeliest to reach a friend first."""
        return self._mdns.addresses

    @property
    def is_on_ipv6_only(self) -> bool:
        return not self._pinned and is_loopback(self.addresses[0]) and is_on_ipv6_only()

    def listen_for_phones(self, port: int) -> socket.socket:
        return bind(self._pinned, port)

    def is_cut_off_from(self, contacts: Iterable[Contact]) -> bool:
        is_on_a_lan = any(not is_loopback(each) for contact in contacts for each in contact.addresses[:1])
        return is_on_a_lan and not is_connected(self._mdns.addresses)

    def accepted(self, stream: Stream, address: str) -> None:
        self._streams[stream.number] = stream
        if self._node.finished:
            stream.close()
        self._take(self._node.accepted, stream.number, address)

    def connected(self, stream: Stream, certificate: bytes) -> None:
        self._take(self._node.connected, stream.number, certificate)

    def received(self, stream: Stream, data: bytes) -> None:
        self._take(self._node.received, stream.number, data)

    def closed(self, stream: Stream) -> None:
        if self._streams.pop(stream.number, None):
            self._take(self._node.closed, stream.number)
        if not self._streams and self._node.finished:
            self._all_closed.set()

    def apply_effects(self, effects: list[fx.Effect]) -> None:
        # One write to a link costs about as much as several messages in one.
        outgoing: dict[int, bytes] = {}
        closing = []
        for effect in effects:
            if isinstance(effect, fx.Send):
                outgoing[effect.link] = outgoing.get(effect.link, b"") + effect.data
            elif isinstance(effect, fx.Close):
                closing.append(effect.link)
            elif isinstance(effect, fx.Connect):
                stream = self._streams[effect.link] = Stream(self, effect.link)
                task = asyncio.create_task(self._dial(stream, effect.address, effect.port))
                self._dialling.add(task)
                task.add_done_callback(self._dialling.discard)
        for link, data in outgoing.items():
            if link in self._streams:
                self._streams[link].send(data)
        self.close_links(closing)
        self._update_mdns()
        self._wake_lock.hold(self._node.has_guests)

    def close_links(self, links: Iterable[int]) -> None:
        for link in links:
            if link in self._streams:
                self._streams[link].close()

    async def _dial(self, stream: Stream, address: str, port: int) -> None:
        try:
            await stream.dial(address, port, self._pinned)
        except (OSError, asyncio.CancelledError):
            self.closed(stream)

    def _update_mdns(self) -> None:
        node = self._node
        host, searching, stranded = node.host, node.is_searching, node.is_stranded
        table = node.context.table if node.is_listed else None
        listed = table and (table.players, table.board.rules, table.board.phase)
        state = (searching, stranded, host and host.live, listed)
        if state != self._mdns_state:
            self._mdns_state = state
            browsing = ("calm" if host and host.live else "eager") if searching else None
            lost = lost_txt(node.context.table.id) if stranded else None
            self._mdns.want(to_txt(listing_of(table)) if table else lost, self.port, browsing)
            asyncio.get_running_loop().call_soon(self._mdns_changed)

    def _mdns_changed(self) -> None:
        node, supervisor = self._node, self._mdns
        node.listens_at(supervisor.addresses, self.port)
        if supervisor.trouble and not self._warned:
            self._warned = True
            self._warn(supervisor.trouble)
        if supervisor.mdns and node.is_searching:
            for address, port in reversed(supervisor.mdns.places(node.context.durable.identity.table)):
                if port != self.port or address not in supervisor.addresses:
                    self._take(node.found, (address, port))

    async def close(self) -> None:
        self._wake_lock.hold(False)
        if self._server is None:
            self._listener.close()
            return
        # A connection that was accepted just now needs the server for one more turn of the loop.
        asyncio.get_running_loop().remove_reader(self._listener)
        await asyncio.sleep(0)
        # Never `wait_closed`, which waits for every client.
        self._server.close()
        for task in self._dialling:
            task.cancel()
        closing: list[asyncio.Task[object]] = [asyncio.create_task(self._mdns.close())]
        if self._streams:
            closing.append(asyncio.create_task(self._all_closed.wait()))
        for late in (await asyncio.wait(closing, timeout=_LAST_WORDS_SECONDS))[1]:
            late.cancel()
