"""Ask an address which table is there. mDNS remembers dead tables, and cannot know about firewalls."""

import asyncio
import errno
import os
from collections.abc import Sequence
from typing import NamedTuple

from ono99lan.errors import UserError
from ono99lan.net.interfaces import nearest_first
from ono99lan.net.stream import CONNECT_SECONDS, Stream
from ono99lan.wire import messages as m
from ono99lan.wire.error_codes import GOODBYES, ProtocolError
from ono99lan.wire.frames import Deframer, frame, read_message

_STAGGER_SECONDS = 0.15


class Unreachable(UserError):
    """Nothing answered there."""


class Answer(NamedTuple):
    address: str
    listing: m.Listing


class _Probe:
    def __init__(self, where: str) -> None:
        self.outcome: asyncio.Future[m.Listing | UserError] = asyncio.get_running_loop().create_future()
        self._deframer = Deframer()
        self._stranger = UserError(
            f"Whatever is at {where} is not an ono99lan table. Check the address with the host."
        )

    def accepted(self, stream: Stream, address: str) -> None:
        stream.close()

    def connected(self, stream: Stream, certificate: bytes) -> None:
        stream.send(frame(m.Hello(m.VERSIONS, os.urandom(32))))

    def received(self, stream: Stream, data: bytes) -> None:
        try:
            for payload in self._deframer.feed(data):
                match read_message(payload):
                    case m.Greeting(table=table, hosting=hosting):
                        self._end(table if hosting else UserError(GOODBYES["not_hosting"]))
                    case m.Goodbye(text=text):
                        self._end(UserError(text))
        except ProtocolError:
            self._end(self._stranger)

    def closed(self, stream: Stream) -> None:
        self._end(self._stranger)

    def _end(self, outcome: m.Listing | UserError) -> None:
        if not self.outcome.done():
            self.outcome.set_result(outcome)


async def probe(address: str, port: int, pinned: str | None) -> m.Listing:
    where = f"{address}:{port}"
    owner = _Probe(where)
    stream = Stream(owner, 0)
    try:
        await stream.dial(address, port, pinned)
        outcome = await asyncio.wait_for(owner.outcome, CONNECT_SECONDS)
    except OSError as error:
        raise Unreachable(_why(where, error)) from None
    finally:
        stream.close()
    if isinstance(outcome, UserError):
        raise outcome
    return outcome


def _why(where: str, error: OSError) -> str:
    if isinstance(error, ConnectionRefusedError):
        return f"No table is open at {where}. Check the address and port on the host's screen."
    if error.errno in (errno.ENETUNREACH, errno.EINVAL):
        return f"This computer has no way to reach {where}. Join the same Wi-Fi as the host."
    return (
        f"Nothing answered at {where}. A firewall may be in the way, or the Wi-Fi may keep laptops apart. "
        "For the fix, run on both computers: ono99lan doctor"
    )


async def probe_any(addresses: Sequence[str], port: int, pinned: str | None, table: bytes | None) -> Answer:
    """The first of a host's addresses at which this table answers."""

    async def one(index: int, address: str) -> Answer | UserError:
        await asyncio.sleep(index * _STAGGER_SECONDS)
        try:
            listing = await probe(address, port, pinned)
        except UserError as trouble:
            return trouble
        if table in (None, listing.id):
            return Answer(address, listing)
        return Unreachable(f"Another table is at {address}:{port} now. Look again with: ono99lan list")

    tries = [asyncio.create_task(one(*each)) for each in enumerate(nearest_first(addresses))]
    try:
        for attempt in asyncio.as_completed(tries):
            if isinstance(answer := await attempt, Answer):
                return answer
    finally:
        for task in tries:
            task.cancel()
    first = tries[0].result()
    assert isinstance(first, UserError)
    raise first
