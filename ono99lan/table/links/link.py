"""One end of a connection: over the network, or between a host and a seat on the same laptop."""

from collections.abc import Callable, Iterator

from ono99lan.model import limits
from ono99lan.model.error_codes import GoodbyeCode, ProtocolError
from ono99lan.rate_limit import RateLimit
from ono99lan.table.context import Context
from ono99lan.table.effects import Close, Send
from ono99lan.wire.fallback_text import goodbye
from ono99lan.wire.frames import Deframer, frame, read_message
from ono99lan.wire.messages import Goodbye, Message, Refused


class Link:
    """`key` is the other peer's, once it has proved it."""

    is_rate_limited = False
    is_turned = False

    def __init__(self, context: Context, number: int, address: str) -> None:
        self._context = context
        self.number = number
        self.address = address
        self.key = b""
        self.open = True
        self._opened = self.heard = context.now
        self._deframer = Deframer()
        self.credit = RateLimit(limits.MESSAGE_BURST, limits.MESSAGES_PER_SECOND, context.now)
        self.chat_credit = RateLimit(limits.CHAT_BURST, limits.CHATS_PER_SECOND, context.now)

    def read(self, data: bytes) -> Iterator[Message]:
        """The messages that these bytes complete, for as long as the link stays open."""
        now = self._context.now
        for payload in self._deframer.feed(data):
            self.heard = now
            if self.is_rate_limited and not self.credit.take(now, 1 + len(payload) // 1024):
                raise ProtocolError("too_fast")
            if message := read_message(payload):
                self._trace("got", message)
                yield message
            if not self.open:
                return

    def send(self, message: Message, framed: bytes | None = None) -> None:
        """`framed` spares encoding one message again for each of many links."""
        if self.open:
            self._trace("sent", message)
            self._context.emit(Send(self.number, framed or frame(message)))

    def close(self, code: GoodbyeCode | None = None, text: str = "") -> None:
        if code:
            log = self._context.durable.log
            self.send(goodbye(code, text, log.table.branch if log else None))
        if self.open:
            self.open = False
            self._context.runtime.note_closed_link()
            self._hang_up()

    def admit(self, key: bytes) -> None:
        self.key = key
        self._deframer.allow(limits.FRAME_BYTES)

    def carry_on_from(self, other: "Link") -> None:
        """The same connection, with the caller and the listener changed round."""
        self.is_turned = True
        self._deframer = other.give_way()
        self.admit(other.key)

    def give_way(self) -> Deframer:
        self.open = False
        return self._deframer

    @property
    def age(self) -> float:
        return self._context.now - self._opened

    def is_overdue(self) -> bool:
        if self.key:
            return self._context.now - self.heard >= limits.SILENCE_SECONDS
        return self.age >= limits.HANDSHAKE_SECONDS

    def _hang_up(self) -> None:
        self._context.trace("link", self.number, "closed")
        self._context.emit(Close(self.number))

    def _trace(self, verb: str, message: Message) -> None:
        if self._context.runtime.tracing:
            code = [message.code] if isinstance(message, Goodbye | Refused) else []
            self._context.trace("link", self.number, verb, message.__struct_config__.tag, *code)


Hearer = Callable[[Link, Message], None]


class LocalLink(Link):
    """A message is heard as it is sent, so a seat is never behind the host on its own laptop.

    That is safe because a guest answers its host only with what the host just notes, such as a pong.
    """

    def __init__(self, context: Context, key: bytes, hear: Hearer) -> None:
        super().__init__(context, 0, "")
        self.key = key
        self._hear = hear
        self._other = self

    def join(self, other: "LocalLink") -> None:
        self._other = other

    def receive(self, message: Message) -> None:
        self._hear(self, message)

    def send(self, message: Message, framed: bytes | None = None) -> None:
        if self.open:
            self._other.receive(message)

    def _hang_up(self) -> None:
        self._other.close()
