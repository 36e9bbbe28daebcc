import asyncio

from ono99lan.model import limits
from ono99lan.net.stream import Stream, bind, serve
from ono99lan.net.tls import listener_context


class Owner:
    def __init__(self):
        self.heard = asyncio.Queue()

    def __getattr__(self, name):
        return lambda stream, *more: self.heard.put_nowait((name, stream, *more))


def test_a_peer_that_never_reads_is_dropped_and_its_queue_is_bounded():
    async def flood():
        listener, caller, (context, certificate) = Owner(), Owner(), listener_context()
        socket = bind("127.0.0.1", 0)
        server = await serve(socket, lambda: Stream(listener, 1, context))
        deaf = Stream(caller, -1)
        await deaf.dial(*socket.getsockname(), "127.0.0.1")
        assert await caller.heard.get() == ("connected", deaf, certificate)
        deaf.send(b"hello")
        deaf._transport.pause_reading()
        _, stream, _ = await listener.heard.get()
        assert await listener.heard.get() == ("received", stream, b"hello")
        transport = stream._transport
        for _ in range(10_000):
            stream.send(bytes(10_000))
            assert transport.get_write_buffer_size() <= limits.SEND_QUEUE_BYTES
        assert await listener.heard.get() == ("closed", stream)
        deaf.close()
        server.close()

    asyncio.run(asyncio.wait_for(flood(), 60))
