"""One TCP connection with TLS inside.

asyncio's own TLS hides a connection until its handshake is done, so that it cannot be counted against a
limit, and holds a 256 KiB buffer for each. This drives the standard `ssl` directly.
"""

import asyncio
import contextlib
import hashlib
import socket
import ssl
import sys
from collections.abc import Callable
from typing import Protocol, cast

from ono99lan.errors import UserError
from ono99lan.model import limits
from ono99lan.net.tls import caller_context

CONNECT_SECONDS = 2
_LINGER_SECONDS = 1
# One for all streams, since each empties it at once. Otherwise asyncio maps 256 KiB anew for every read.
_READ_BUFFER = memoryview(bytearray(65536))


class Owner(Protocol):
    def accepted(self, stream: "Stream", address: str) -> None: ...
    def connected(self, stream: "Stream", certificate: bytes) -> None: ...
    def received(self, stream: "Stream", data: bytes) -> None: ...
    def closed(self, stream: "Stream") -> None: ...


class Stream(asyncio.BufferedProtocol):
    """A stream with no TLS context of its own is a caller's."""

    def __init__(self, owner: Owner, number: int, context: ssl.SSLContext | None = None) -> None:
        self.number = number
        self._owner = owner
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = (context or caller_context()).wrap_bio(
            self._incoming, self._outgoing, context is not None
        )
        self._transport: asyncio.Transport | None = None
        self._secure = self._closing = False

    async def dial(
        self, address: str, port: int, pinned: str | None, seconds: float = CONNECT_SECONDS
    ) -> None:
        async with asyncio.timeout(seconds):
            await asyncio.get_running_loop().create_connection(
                lambda: self, address, port, family=socket.AF_INET, local_addr=(pinned, 0) if pinned else None
            )

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        if self._closing or not (peer := transport.get_extra_info("peername")):
            self._transport.abort()
        elif self._tls.server_side:
            self._owner.accepted(self, peer[0])
        else:
            self.buffer_updated(0)

    def get_buffer(self, sizehint: int) -> memoryview:
        return _READ_BUFFER

    def buffer_updated(self, nbytes: int) -> None:
        if self._closing:
            return
        self._incoming.write(_READ_BUFFER[:nbytes])
        chunks, ended = [], False
        try:
            if not self._secure:
                self._shake_hands()
            while not ended and (self._incoming.pending or self._tls.pending()):
                chunks.append(self._tls.read(16384))
                ended = not chunks[-1]
        except ssl.SSLWantReadError:
            pass
        except ssl.SSLError:
            ended = True
        self._flush()
        if chunks:
            self._owner.received(self, b"".join(chunks))
        if ended and self._transport:
            self._transport.abort()

    def _shake_hands(self) -> None:
        self._tls.do_handshake()
        self._secure = True
        if not self._tls.server_side:
            self._owner.connected(self, hashlib.sha256(self._tls.getpeercert(True) or b"").digest())

    def connection_lost(self, exc: Exception | None) -> None:
        self._closing, self._transport = True, None
        self._owner.closed(self)

    def send(self, data: bytes) -> None:
        if self._secure and not self._closing:
            with contextlib.suppress(ssl.SSLError):
                self._tls.write(data)
            self._flush()

    def _flush(self) -> None:
        transport = self._transport
        if transport and self._outgoing.pending and not self._closing and not transport.is_closing():
            transport.write(self._outgoing.read())
            # Nobody waits for the slowest: it is dropped, and can come back.
            if transport.get_write_buffer_size() > limits.SEND_QUEUE_BYTES:
                transport.abort()

    def close(self) -> None:
        """Closing outright with unread data would reset the connection, and lose our last words."""
        was_closing, self._closing = self._closing, True
        if was_closing or not (transport := self._transport):
            return
        with contextlib.suppress(OSError):
            transport.write_eof()
        asyncio.get_running_loop().call_later(_LINGER_SECONDS if self._secure else 0, transport.abort)


def bind(pinned: str | None, port: int) -> socket.socket:
    """A listening socket on `port` if it can be had, else on any."""
    for wanted in (port, 0):
        # Named as TCP, or asyncio leaves Nagle's delay on.
        listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        # On Windows, this option would share a port that is in use, and its opposite would refuse our own
        # port while old connections linger.
        if sys.platform != "win32":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind((pinned or "0.0.0.0", wanted))
            listener.listen()
        except OSError as error:
            listener.close()
            cause = error.strerror
        else:
            return listener
    raise UserError("no_port", cause=cause)


async def serve(listener: socket.socket, stream: Callable[[], Stream]) -> asyncio.Server:
    if sys.platform != "win32":
        import resource

        # macOS starts with 256 open files, which is less than the limits on connections allow.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < 1024:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (1024, hard))
    return await asyncio.get_running_loop().create_server(stream, sock=listener, backlog=128)
