"""A peer's sockets and its voice on mDNS."""

import asyncio
from itertools import count
from typing import TYPE_CHECKING

from ono99lan.net.interfaces import check_pinned
from ono99lan.net.mdns_supervisor import MdnsSupervisor
from ono99lan.net.stream import Stream, bind, serve
from ono99lan.net.tls import listener_context
from ono99lan.table import effects as fx
from ono99lan.table.links.inbound import listing
from ono99lan.wire.txt import DEFAULT_PORT, lost_txt, to_txt

if TYPE_CHECKING:
    from ono99lan.peer.peer import Peer

_LAST_WORDS_SECONDS = 1.2


class Network:
    """Guests listen too, since any of them may become the host."""

    _peer: "Peer"
    _radio: MdnsSupervisor
    _server: asyncio.Server | None = None

    def __init__(self, pinned: str | None, port: int) -> None:
        check_pinned(pinned)
        self._pinned = pinned
        self._listener = bind(pinned, port)
        self.port: int = self._listener.getsockname()[1]
        self._tls, self.certificate = listener_context()
        self._streams: dict[int, Stream] = {}
        self._dialling: set[asyncio.Task[None]] = set()
        self._numbers = count(1)
        self._all_closed = asyncio.Event()
        self._trouble: str | None = None
        self._tuned: object = None

    async def begin(self, peer: "Peer") -> None:
        self._peer = peer
        self._radio = MdnsSupervisor(self._pinned, self._on_air)
        peer.member.listens_at(self._radio.addresses, self.port)
        self._server = await serve(self._listener, lambda: Stream(self, next(self._numbers), self._tls))

    def join_addresses(self) -> list[str]:
        return [
            each if self.port == DEFAULT_PORT else f"{each}:{self.port}" for each in self._radio.addresses
        ]

    def accepted(self, stream: Stream, address: str) -> None:
        self._streams[stream.number] = stream
        if self._peer.member.finished:
            stream.close()
        self._peer.take(self._peer.member.accepted, stream.number, address)

    def connected(self, stream: Stream, certificate: bytes) -> None:
        self._peer.take(self._peer.member.connected, stream.number, certificate)

    def received(self, stream: Stream, data: bytes) -> None:
        self._peer.take(self._peer.member.received, stream.number, data)

    def closed(self, stream: Stream) -> None:
        if self._streams.pop(stream.number, None):
            self._peer.take(self._peer.member.closed, stream.number)
        if not self._streams and self._peer.member.finished:
            self._all_closed.set()

    def carry_out(self, effects: list[fx.Effect]) -> None:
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
        for link in closing:
            if link in self._streams:
                self._streams[link].close()
        self._tune()

    async def _dial(self, stream: Stream, address: str, port: int) -> None:
        try:
            await stream.dial(address, port, self._pinned)
        except (OSError, asyncio.CancelledError):
            self.closed(stream)

    def _tune(self) -> None:
        member = self._peer.member
        host, searching = member.host, member.is_searching
        table = host.table if host else None
        tuned = (
            searching,
            member.is_stranded,
            host and host.live,
            table and (table.players, table.board.rules, table.board.phase),
        )
        if tuned != self._tuned:
            self._tuned = tuned
            browsing = ("calm" if host and host.live else "eager") if searching else None
            lost = lost_txt(self._peer.identity.table) if member.is_stranded else None
            self._radio.want(to_txt(listing(table)) if table else lost, self.port, browsing)
            asyncio.get_running_loop().call_soon(self._on_air)

    def _on_air(self) -> None:
        peer, radio = self._peer, self._radio
        peer.member.listens_at(radio.addresses, self.port)
        if radio.trouble and not self._trouble:
            self._trouble = radio.trouble
            peer.warn(radio.trouble)
        places = radio.mdns.places(peer.identity.table) if radio.mdns and peer.member.is_searching else []
        for address, port in reversed(places):
            if port != self.port or address not in radio.addresses:
                peer.take(peer.member.found, (address, port))

    async def close(self) -> None:
        if self._server is None:
            self._listener.close()
            return
        # Never `wait_closed`, which waits for every client.
        self._server.close()
        for task in self._dialling:
            task.cancel()
        closing: list[asyncio.Task[object]] = [asyncio.create_task(self._radio.close())]
        if self._streams:
            closing.append(asyncio.create_task(self._all_closed.wait()))
        for late in (await asyncio.wait(closing, timeout=_LAST_WORDS_SECONDS))[1]:
            late.cancel()
