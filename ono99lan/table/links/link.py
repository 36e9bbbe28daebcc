"""One end of a connection, as the table logic sees it."""

from collections import deque

from ono99lan.model import limits
from ono99lan.table.context import Context
from ono99lan.table.effects import Close, Send
from ono99lan.wire.error_codes import GoodbyeCode, goodbye
from ono99lan.wire.frames import Deframer, frame
from ono99lan.wire.messages import Message


class RateLimit:
    """Allows a burst, and then a steady rate."""

    def __init__(self, burst: float, per_second: float, now: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._level, self._then = burst, now

    def level(self, now: float) -> float:
        self._level += max(min((now - self._then) * self._per_second, self._burst - self._level), 0)
        self._then = now
        return self._level

    def take(self, now: float, cost: float = 1) -> bool:
        if self.level(now) < cost:
            return False
        self._level -= cost
        return True

    def give(self, amount: float, beyond_burst: bool = False) -> None:
        level = self._level + amount
        self._level = level if beyond_burst else max(min(level, self._burst), self._level)


class Link:
    """`key` is the other peer's, once it has proved it."""

    def __init__(self, context: Context, number: int, address: str) -> None:
        self.context = context
        self.number = number
        self.address = address
        self.key = b""
        self.open = True
        self.opened = self.heard = context.now
        self.deframer = Deframer()
        self.credit = RateLimit(limits.MESSAGE_BURST, limits.MESSAGES_PER_SECOND, context.now)

    def send(self, message: Message, framed: bytes | None = None) -> None:
        """`framed` spares encoding one message again for each of many links."""
        if self.open:
            self.context.effects.append(Send(self.number, framed or frame(message)))

    def close(self, code: GoodbyeCode | None = None, more: str = "") -> None:
        if code:
            self.send(goodbye(code, more))
        if self.open:
            self.open = False
            self.context.effects.append(Close(self.number))

    def admit(self, key: bytes) -> None:
        self.key = key
        self.deframer.most = limits.FRAME_BYTES

    def is_overdue(self) -> bool:
        if self.key:
            return self.context.now - self.heard >= limits.SILENCE_SECONDS
        return self.context.now - self.opened >= limits.HANDSHAKE_SECONDS


class LocalLink(Link):
    """Between a host and its own player."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, 0, "")
        self.key = context.key
        self.sent: deque[Message] = deque()

    def send(self, message: Message, framed: bytes | None = None) -> None:
        self.sent.append(message)

    def close(self, code: GoodbyeCode | None = None, more: str = "") -> None:
        self.open = False
