"""Keeps the page's connections within their limits, whatever is at the other end."""

import asyncio
from collections.abc import Callable
from typing import cast

from ono99lan.rate_limit import RateLimit

# With the table's own links, this stays under the 512 sockets that Python can wait on under Windows.
CONNECTIONS = 160
CONNECTIONS_PER_ADDRESS = 64
REQUEST_BURST = 400
REQUESTS_PER_SECOND = 100
REQUEST_BYTES = 8192
SILENCE_SECONDS = 8
_TOO_LARGE = b"HTTP/1.1 413 Content Too Large\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


class Connections:
    """It stands between the sockets and aiohttp, which limits neither their number nor their time."""

    def __init__(self, http: Callable[[], asyncio.Protocol]) -> None:
        self._http = http
        self._loop = asyncio.get_running_loop()
        self._open: dict[asyncio.BaseTransport, Connection] = {}
        self._rates: dict[str, RateLimit] = {}

    def protocol(self) -> "Connection":
        return Connection(self, self._http())

    def of(self, transport: asyncio.BaseTransport | None) -> "Connection | None":
        return self._open.get(transport) if transport else None

    def take_request(self, address: str) -> bool:
        now = self._loop.time()
        if address not in self._rates:
            self._rates = {at: each for at, each in self._rates.items() if each.level(now) < REQUEST_BURST}
            self._rates[address] = RateLimit(REQUEST_BURST, REQUESTS_PER_SECOND, now)
        return self._rates[address].take(now)

    def admit(self, transport: asyncio.BaseTransport, connection: "Connection") -> bool:
        """The oldest that has no phone behind it gives way, so that idle ones cannot keep a friend out."""
        if not self.take_request(connection.address):
            return False
        everyone = list(self._open.values())
        from_there = [each for each in everyone if each.address == connection.address]
        for crowd, most in ((from_there, CONNECTIONS_PER_ADDRESS), (everyone, CONNECTIONS)):
            if len(crowd) >= most:
                oldest = next((each for each in crowd if not each.is_stream), None)
                if oldest is None:
                    return False
                oldest.drop()
        self._open[transport] = connection
        return True

    def forget(self, transport: asyncio.BaseTransport) -> None:
        self._open.pop(transport, None)

    def drop_silent(self) -> None:
        late = self._loop.time() - SILENCE_SECONDS
        for each in list(self._open.values()):
            if not each.is_stream and each.heard < late:
                each.drop()

    def drop_all(self) -> None:
        for each in list(self._open.values()):
            each.drop()


class Connection(asyncio.Protocol):
    """It was last `heard` when it finished a request, so sending a byte now and then does not keep it."""

    _transport: asyncio.Transport

    def __init__(self, connections: Connections, http: asyncio.Protocol) -> None:
        self._connections, self._http = connections, http
        self.address = ""
        self.heard = asyncio.get_running_loop().time()
        self.is_stream = False
        self._is_admitted = False
        self._room = REQUEST_BYTES

    def finish_request(self) -> None:
        self.heard = asyncio.get_running_loop().time()
        self._room = REQUEST_BYTES

    def begin_stream(self) -> None:
        self.is_stream = True

    def drop(self) -> None:
        self._connections.forget(self._transport)
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.address = (transport.get_extra_info("peername") or ("",))[0]
        self._is_admitted = self._connections.admit(transport, self)
        if self._is_admitted:
            self._http.connection_made(transport)
        else:
            self._transport.abort()

    def data_received(self, data: bytes) -> None:
        self._room -= len(data)
        if self._room >= 0:
            self._http.data_received(data)
        else:
            if not self.is_stream:
                self._transport.write(_TOO_LARGE)
            self.drop()

    def pause_writing(self) -> None:
        # It has stopped reading, and nobody waits for the slowest. A phone comes back for the whole view.
        self.drop()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.forget(self._transport)
        if self._is_admitted:
            self._http.connection_lost(exc)
