"""A peer from a later version is this one, saying more."""

import msgpack

from ono99lan.rules.editions import make_rules
from ono99lan.table.host import log_writer
from ono99lan.wire.frames import frame, pack
from tools.harness.world import PORT, Laptop


def with_more_keys(value):
    if isinstance(value, dict):
        return {key: with_more_keys(inner) for key, inner in value.items()} | {"later": [1, {"a": None}]}
    return [with_more_keys(inner) for inner in value] if isinstance(value, list) else value


def say_more(data):
    message = with_more_keys(msgpack.unpackb(data[4:]))
    for key, later in (("versions", 7), ("knows", "jokers")):
        if key in message:
            message[key].append(later)
    return frame({"type": "wave", "hand": "left"}) + frame(message)


def assert_match_is_played(world, host, guest):
    assert world.run(100, until=lambda: guest.board.phase == "over")
    assert guest.board.winners == host.board.winners
    assert guest.notices("verified") and not guest.notices("lost", "mismatch")


def test_a_later_guest_plays(world):
    host = world.host(auto="easy", rules=make_rules(tokens=0), start_at=2)
    guest = Laptop(world, "Bo", auto="easy").boot()
    guest.rewrite = say_more
    guest.do("join", (host.address, PORT))
    world.run(0.1)
    assert_match_is_played(world, host, guest)


def test_a_later_host_deals(world, monkeypatch):
    def pack_entry(term, n, events):
        body = with_more_keys(msgpack.unpackb(pack({"term": term, "n": n, "events": events})))
        return pack(body | {"events": [*body["events"], {"type": "confetti"}]})

    monkeypatch.setattr(log_writer, "pack_entry", pack_entry)
    host = world.host(auto="easy", rules=make_rules(tokens=0), start_at=2)
    host.rewrite = say_more
    guest = world.join("Bo", auto="easy")
    # An entry with no event that this version knows still has its number.
    host.do("_input", host.node.host.writer.append)
    assert_match_is_played(world, host, guest)


def test_what_must_be_understood_is_a_sentence_about_upgrading(world):
    _, guest = world.table(2)
    guest.inject({"type": "bet", "required": True}, from_host=True)
    assert guest.finish_code == "newer_host" and "newer ono99lan" in guest.finish_text
