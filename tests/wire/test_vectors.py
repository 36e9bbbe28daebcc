import re
from types import SimpleNamespace

import msgpack
import msgspec
import pytest

from ono99lan.model import limits
from ono99lan.model.error_codes import ProtocolError
from ono99lan.model.events import Share
from ono99lan.model.fields import Signed
from ono99lan.rules.board import Board, fold
from ono99lan.rules.editions import EDITIONS, Rules
from ono99lan.rules.events import Standing, Started
from ono99lan.rules.hand import Hand
from ono99lan.rules.shuffle import shuffled
from ono99lan.table.deal.commitments import DEALER, commitment, deck_seed
from ono99lan.table.deal.parts import contributions_from, parts_for
from ono99lan.table.keys import Keys, is_signed, signed_bytes
from ono99lan.table.links.passcode import CodeProof, plain_code
from ono99lan.table.log import Log, read_steps
from ono99lan.wire import messages as m
from ono99lan.wire.frames import (
    EVENTS,
    MESSAGES,
    ORDERS,
    Deframer,
    frame,
    order_message,
    pack,
    read_message,
    read_order,
    typed,
    unpack,
)
from tools.harness.spec import V1, vectors

unhex = bytes.fromhex


def read(data):
    deframer = Deframer()
    deframer.most = limits.FRAME_BYTES
    return [read_message(payload) for payload in deframer.feed(data)]


def test_every_message_has_its_bytes():
    assert {each["json"]["type"] for each in vectors("messages")} == set(MESSAGES)
    for vector in vectors("messages"):
        [message] = read(unhex(vector["frame"]))
        assert msgspec.json.decode(msgspec.json.encode(message)) == vector["json"]
        assert frame(message).hex() == vector["frame"]


def test_every_order_has_its_bytes():
    messages = [
        read(unhex(each["frame"]))[0] for each in vectors("messages") if each["json"]["type"] == "order"
    ]
    assert {type(read_order(each)) for each in messages} == set(ORDERS.values())
    assert [order_message(read_order(each)) for each in messages] == messages


def test_every_event_has_its_bytes():
    assert {each["json"]["type"] for each in vectors("events")} == set(EVENTS)
    for vector in vectors("events"):
        event = typed(unpack(unhex(vector["msgpack"])), EVENTS[vector["json"]["type"]])
        assert msgspec.json.decode(msgspec.json.encode(event)) == vector["json"]
        # The width of a map's length is free, and msgspec keeps room for a key that it leaves out.
        assert msgpack.packb(msgpack.unpackb(pack(event))).hex() == vector["msgpack"]


@pytest.mark.parametrize("vector", vectors("refused"), ids=lambda each: each["why"])
def test_frames_that_must_be_refused(vector):
    with pytest.raises(ProtocolError) as refusal:
        read(unhex(vector["frame"]))
    assert refusal.value.code == vector["code"]


def test_the_transcript_is_the_recorded_hand():
    frames = [(each["from"], *read(unhex(each["frame"]))) for each in vectors("hand")]
    told = re.findall(r"^([<>]) (\w+)", (V1 / "transcript.md").read_text("utf-8"), re.M)
    assert told == [(">" if who == "guest" else "<", each.__struct_config__.tag) for who, each in frames]
    entries = [Signed(each.body, each.signature) for _, each in frames if isinstance(each, m.Entry)]
    log = Log.of(read_steps(None, entries))
    assert all(step.is_genuine() for step in log.steps)
    assert log.table.board.winners == (1,)


def test_the_shuffle():
    vector = vectors("shuffle")
    table, dealer = unhex(vector["table"]), vector["dealer"]
    for part in ({"seat": DEALER} | dealer, *vector["seats"]):
        made = commitment(table, vector["deal"], part["seat"], unhex(part["contribution"]))
        assert made.hex() == part["commitment"]
    shares = [Share(each["seat"], unhex(each["contribution"])) for each in reversed(vector["seats"])]
    seed = deck_seed(unhex(dealer["contribution"]), shares)
    assert seed.hex() == vector["seed"]
    for edition in ("classic", "modern"):
        assert shuffled(EDITIONS[edition].deck, seed, 0) == vector[edition].split()
    again = vector["reshuffle"]
    assert shuffled(again["discards"].split(), seed, again["number"]) == again["pile"].split()


@pytest.mark.parametrize("vector", vectors("rules"), ids=lambda each: each["shows"])
def test_the_rules(vector):
    standings = msgspec.convert(vector["standings"], tuple[Standing, ...])
    board = fold(Board(typed(vector["rules"], Rules)), Started(standings, vector["leader"]))
    hand, events = Hand.deal(board, unhex(vector["seed"]))
    for event in vector["events"]:
        if event["type"] == "played":
            events += hand.play(event["seat"], event["move"])
        elif event["type"] == "drew":
            events += hand.draw(event["seat"])
    assert msgspec.json.decode(msgspec.json.encode(events)) == vector["events"]


def test_the_parts():
    vector = vectors("parts")
    coefficients = iter(int(each, 16) for each in vector["coefficients"])
    rng = SimpleNamespace(randbytes=bytes, randrange=lambda _: next(coefficients))
    voters, contribution = [bytes([key]) for key in range(vector["voters"])], unhex(vector["contribution"])
    _, *parts = parts_for(voters, voters[0], contribution, bytes(32), rng).values()
    assert [{"x": each.x, "y": each.y.hex()} for each in parts] == vector["parts"]
    assert (
        commitment(unhex(vector["table"]), vector["deal"], DEALER, contribution).hex() == vector["commitment"]
    )
    parts[1] = msgspec.structs.replace(parts[1], y=unhex(vector["bad_part"]["y"]))
    assert [*contributions_from([[each] for each in parts], bytes(32))].count(contribution) == 1


def test_the_seat_proof():
    vector = vectors("seat_proof")
    table = unhex(vector["table"])
    transcript = unhex(vector["caller_nonce"] + vector["listener_nonce"] + vector["certificate_hash"])
    for role, other in (("listener", "caller"), ("caller", "listener")):
        keys = Keys(unhex(vector[role]["secret_key"]), table)
        signed = keys.sign(role, transcript)
        assert keys.public.hex() == vector[role]["key"]
        assert signed_bytes(role, table, transcript).hex() == vector[role]["signed"]
        assert signed.signature.hex() == vector[role]["signature"]
        assert not is_signed(keys.public, other, table, signed)
        assert not is_signed(keys.public, role, bytes(16), signed)
    for purpose in ("entry", "receipt"):
        signed = Signed(unhex(vector[purpose]["body"]), unhex(vector[purpose]["signature"]))
        assert is_signed(unhex(vector["listener"]["key"]), purpose, table, signed)


def test_the_code_proof():
    vector = vectors("code")
    assert plain_code(vector["code"]).decode() == vector["password"]

    def side(name, scalar):
        rng = SimpleNamespace(randbytes=lambda count: int(vector[scalar], 16).to_bytes(count, "big"))
        return CodeProof(name, vector["code"], unhex(vector["binding"]), rng)

    caller, listener = side("caller", "x"), side("listener", "y")
    assert (caller.message.hex(), listener.message.hex()) == (vector["caller_pake"], vector["listener_pake"])
    proofs = unhex(vector["caller_proof"]), unhex(vector["listener_proof"])
    assert caller.proofs(listener.message) == listener.proofs(caller.message) == proofs
