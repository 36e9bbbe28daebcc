"""From bytes to typed messages and back, within the limits."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar, get_args

import msgpack
import msgspec

from ono99lan.model import limits
from ono99lan.model.commands import Order
from ono99lan.model.error_codes import ProtocolError
from ono99lan.model.events import TableEvent
from ono99lan.model.fields import Signed
from ono99lan.rules.events import Count, Played
from ono99lan.wire.messages import Entry, EntryBody, GiveOrder, Message, Play, ReceiptBody

T = TypeVar("T")

MESSAGES: dict[object, type[Message]] = {
    kind.__struct_config__.tag: kind for kind in Message.__subclasses__()
}
EVENTS: dict[object, type[TableEvent]] = {kind.__struct_config__.tag: kind for kind in get_args(TableEvent)}

ORDERS: dict[object, type[Order]] = {kind.__struct_config__.tag: kind for kind in get_args(Order)}
pack = msgspec.msgpack.Encoder().encode


class _MoveEntry(msgspec.Struct):
    term: Count
    n: Count
    events: tuple[Played]


_MOVE_ENTRY = msgspec.msgpack.Decoder(_MoveEntry)
_RECEIPT = msgspec.msgpack.Decoder(ReceiptBody)
_MOVE_MESSAGE: msgspec.msgpack.Decoder[Message] = msgspec.msgpack.Decoder(Play | Entry)


def frame(message: Message) -> bytes:
    payload = pack(message)
    return len(payload).to_bytes(4, "big") + payload


def unpack(payload: bytes) -> dict[str, Any]:
    try:
        value = msgpack.unpackb(
            payload,
            max_str_len=limits.FRAME_BYTES,
            max_bin_len=limits.FRAME_BYTES,
            max_array_len=limits.ARRAY_ITEMS,
            max_map_len=limits.MAP_ITEMS,
            max_ext_len=0,
        )
    except (ValueError, TypeError, RecursionError, msgpack.UnpackException):
        raise ProtocolError("malformed", "not msgpack within the limits") from None
    if type(value) is not dict:
        raise ProtocolError("malformed", "not a map")
    _check_nesting(value, 1)
    return value


def _check_nesting(value: dict[str, Any] | list[Any], depth: int) -> None:
    if depth > limits.NESTING:
        raise ProtocolError("malformed", "nested too deeply")
    for inner in value.values() if isinstance(value, dict) else value:
        if type(inner) is dict or type(inner) is list:
            _check_nesting(inner, depth + 1)


def typed(value: dict[str, Any], kind: type[T]) -> T:
    try:
        return msgspec.convert(value, kind, builtin_types=(bytes,))
    except msgspec.ValidationError:
        # msgspec's own message can quote the peer's text.
        raise ProtocolError("malformed", f"a bad {kind.__name__}") from None


def _tagged(value: dict[str, Any], kinds: dict[object, type[T]]) -> T | None:
    """None for a type from a later release that may be passed over."""
    tag = value.get("type")
    if type(tag) is not str:
        raise ProtocolError("malformed", "no type")
    if tag in kinds:
        return typed(value, kinds[tag])
    if value.get("required") is True:
        raise ProtocolError("unsupported", "something that only a newer ono99lan knows")
    return None


def _read_own_form(payload: bytes, decoder: msgspec.msgpack.Decoder[T]) -> T | None:
    """A move's way in, which takes one call: for a payload that is just what we would have written.

    That has no unknown key, and these types have no long array, so `unpack` would find nothing wrong with it.
    """
    try:
        value = decoder.decode(payload)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None
    return value if pack(value) == payload else None


def read_message(payload: bytes) -> Message | None:
    return _read_own_form(payload, _MOVE_MESSAGE) or _tagged(unpack(payload), MESSAGES)


def order_message(order: Order) -> GiveOrder:
    return GiveOrder(unpack(pack(order)))


def read_order(message: GiveOrder) -> Order | None:
    """None for an order from a later release."""
    return _tagged(message.order, ORDERS)


def pack_entry(term: int, n: int, events: Sequence[TableEvent]) -> bytes:
    return pack({"term": term, "n": n, "events": events})


def read_entry(body: bytes) -> tuple[int, int, tuple[TableEvent, ...]]:
    if move := _read_own_form(body, _MOVE_ENTRY):
        return move.term, move.n, move.events
    entry = typed(unpack(body), EntryBody)
    events = [_tagged(event, EVENTS) for event in entry.events]
    return entry.term, entry.n, tuple(event for event in events if event is not None)


def read_receipt(receipt: Signed) -> ReceiptBody:
    return _read_own_form(receipt.body, _RECEIPT) or typed(unpack(receipt.body), ReceiptBody)


class Deframer:
    """Cuts a stream into payloads. The limit may be raised between two of them."""

    def __init__(self) -> None:
        self._most = limits.HANDSHAKE_FRAME_BYTES
        self._buffer = bytearray()

    def allow(self, most: int) -> None:
        self._most = most

    def feed(self, data: bytes) -> Iterator[bytes]:
        buffer = self._buffer
        buffer += data
        while len(buffer) >= 4:
            length = int.from_bytes(buffer[:4], "big")
            if length > self._most:
                raise ProtocolError("too_big", "a message over the size limit")
            if len(buffer) < 4 + length:
                return
            payload = bytes(buffer[4 : 4 + length])
            del buffer[: 4 + length]
            yield payload
