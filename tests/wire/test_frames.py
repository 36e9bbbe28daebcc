import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ono99lan.model import limits
from ono99lan.model.error_codes import ProtocolError
from ono99lan.model.events import Paused
from ono99lan.model.fields import Signed
from ono99lan.rules.events import Played
from ono99lan.wire import frames
from ono99lan.wire import messages as m
from ono99lan.wire.frames import Deframer, frame, pack, pack_entry, read_entry, read_message, read_receipt
from tools.harness.spec import vectors

PAYLOADS = [bytes.fromhex(each["frame"])[4:] for each in vectors("messages")]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text() | st.binary(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner, max_size=4),
    max_leaves=8,
)


def read_or_refuse(payload):
    """Whatever is accepted must be fit to send on."""
    try:
        message = read_message(payload)
    except ProtocolError as error:
        assert error.code in ("malformed", "unsupported")
    else:
        assert message is None or read_message(frame(message)[4:]) == message


@given(st.binary(max_size=200))
def test_any_bytes_are_read_or_refused(payload):
    read_or_refuse(payload)


@given(st.sampled_from(PAYLOADS), st.data())
def test_a_damaged_message_is_read_or_refused(payload, data):
    at = data.draw(st.integers(0, len(payload)))
    read_or_refuse(payload[:at] + data.draw(st.binary(max_size=2)) + payload[at + 1 :])


@given(st.sampled_from(PAYLOADS), st.data())
def test_any_value_under_any_key_is_read_or_refused(payload, data):
    fields = msgpack.unpackb(payload)
    fields[data.draw(st.sampled_from(sorted(fields)))] = data.draw(VALUES)
    read_or_refuse(msgpack.packb(fields))


@given(st.lists(st.sampled_from(PAYLOADS), max_size=6), st.integers(1, 40))
def test_a_stream_may_be_cut_anywhere(payloads, size):
    stream = b"".join(len(each).to_bytes(4, "big") + each for each in payloads)
    deframer = Deframer()
    pieces = [stream[at : at + size] for at in range(0, len(stream), size)]
    assert [payload for piece in pieces for payload in deframer.feed(piece)] == payloads


def test_a_length_is_refused_before_its_bytes_come():
    assert list(Deframer().feed(limits.HANDSHAKE_FRAME_BYTES.to_bytes(4, "big"))) == []
    with pytest.raises(ProtocolError) as refusal:
        list(Deframer().feed((limits.HANDSHAKE_FRAME_BYTES + 1).to_bytes(4, "big")))
    assert refusal.value.code == "too_big"


def nested(depth):
    return [nested(depth - 1)] if depth else 0


@pytest.mark.parametrize(
    ("limit", "make"),
    [
        (limits.NESTING, lambda size: {"type": "leave", "more": nested(size - 1)}),
        (limits.ARRAY_ITEMS, lambda size: {"type": "leave", "more": [0] * size}),
        (limits.MAP_ITEMS, lambda size: {"type": "leave"} | {str(key): 0 for key in range(size - 1)}),
        (limits.CHAT_CHARS, lambda size: {"type": "say", "text": "語" * size}),
        (limits.NAME_CHARS, lambda size: {"type": "sit", "name": "é" * size, "knows": []}),
    ],
)
def test_a_limit_may_be_reached_and_not_passed(limit, make):
    assert read_message(msgpack.packb(make(limit))) is not None
    with pytest.raises(ProtocolError):
        read_message(msgpack.packb(make(limit + 1)))


def test_what_a_later_version_adds_is_passed_over():
    assert read_message(msgpack.packb({"type": "ping", "token": 3, "colour": "red"})) == m.Ping(3)
    assert read_message(msgpack.packb({"type": "wave"})) is None
    events = [{"type": "confetti"}, {"type": "paused", "paused": True, "why": "tea"}]
    assert read_entry(msgpack.packb({"term": 1, "n": 9, "events": events})) == (1, 9, (Paused(True),))


def outcome(read, payload):
    try:
        return read(payload)
    except ProtocolError as error:
        return error.code


MOVES = [
    (read_message, frame(m.Play(1, 7, "hold"))[4:]),
    (read_message, frame(m.Entry(b"body", bytes(64), Signed(b"cards", bytes(64))))[4:]),
    (read_entry, pack_entry(1, 9, [Played(0, "7", 50, 1, 1, 1, True, False)])),
    (lambda body: read_receipt(Signed(body, bytes(64))), pack(m.ReceiptBody(1, 9, 0, ("7", "ono")))),
]


@pytest.mark.parametrize(("read", "payload"), MOVES, ids=["play", "entry", "played", "receipt"])
def test_a_moves_quick_way_in_agrees_with_the_full_one(monkeypatch, read, payload):
    fields = msgpack.unpackb(payload)
    payloads = [payload, *(msgpack.packb(fields | {"more": more}) for more in (0, nested(17), [0] * 257))]
    for at in range(len(payload)):
        payloads += [payload[:at] + bytes([byte]) + payload[at + 1 :] for byte in range(0, 256, 3)]
    quick = [outcome(read, each) for each in payloads]
    monkeypatch.setattr(frames, "_read_own_form", lambda *_: None)
    assert quick == [outcome(read, each) for each in payloads]
    assert quick[0] == quick[1] and quick[2:4] == ["malformed"] * 2
