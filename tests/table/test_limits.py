import pytest

from ono99lan.model import limits
from ono99lan.rules.editions import KNOWN_RULES
from ono99lan.wire import messages as m
from ono99lan.wire.frames import frame
from tools.harness.world import Stranger, on_turn

WATCH = m.Sit("W", KNOWN_RULES, watch=True)


@pytest.fixture
def host(world):
    """Whatever a test does to this host, its match must go on afterwards."""
    laptops = world.table(2)
    yield laptops[0]
    on_turn(laptops).play()
    assert [each.board.move for each in laptops] == [1, 1]
    assert not laptops[1].notices("lost")


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"GET / HTTP/1.1\r\n\r\n", "too_big"),
        (b"\0\0\0\x03abc", "malformed"),
        (b"\0\0\0\0", "malformed"),
        (frame(m.Ping(1)), "unexpected"),
        (frame(m.Hello((1,), bytes(32))) * 2, "unexpected"),
        (frame({"type": "bet", "required": True}), "unsupported"),
    ],
    ids=["http", "junk", "empty", "early", "twice", "required"],
)
def test_garbage_gets_a_code(host, data, code):
    assert Stranger(host).send(data).goodbye == code


def test_a_handshake_has_a_deadline_however_it_trickles(world, host):
    slow = Stranger(host)
    for byte in frame(m.Hello((1,), bytes(32)))[: 2 * limits.HANDSHAKE_SECONDS + 2]:
        slow.send(bytes([byte]))
        world.run(0.5)
    assert slow.goodbye == "too_slow"


def test_one_byte_at_a_time_is_still_a_message(host):
    slow = Stranger(host)
    for byte in frame(m.Hello((1,), bytes(32))):
        slow.send(bytes([byte]))
    assert slow.heard[0].table.name == "Kitchen"


def test_a_flood_is_dropped(host):
    flooder = Stranger(host).identify().send(WATCH)
    assert flooder.send(frame(m.Pong(0)) * (limits.MESSAGE_BURST - 10)).open
    assert flooder.send(frame(m.Pong(0)) * 20).goodbye == "too_fast"


def test_fast_chat_is_refused_and_the_link_stays(host):
    chatty = Stranger(host).identify().send(WATCH).send(frame(m.Say("hi")) * 30)
    assert len(host.notices("said")) == limits.CHAT_BURST
    assert (chatty.open, chatty.heard[-1].code) == (True, "chat_too_fast")


def test_a_guest_may_not_speak_as_the_host(host):
    assert Stranger(host).identify().send(WATCH).send(m.Said("Ann", "hi")).goodbye == "unexpected"


@pytest.mark.parametrize(
    ("addresses", "most"), [(1, limits.HANDSHAKES_PER_ADDRESS), (250, limits.HANDSHAKES)]
)
def test_idle_connections_are_bounded_and_keep_no_friend_out(world, host, addresses, most):
    idle = [Stranger(host, f"10.1.0.{number % addresses}") for number in range(500)]
    assert sum(each.open for each in idle) == most
    assert {each.goodbye for each in idle} == {None, "busy"}
    assert world.join("Cy").view.role == "guest"


@pytest.mark.parametrize(
    ("addresses", "most"), [(1, limits.CONNECTIONS_PER_ADDRESS), (250, limits.CONNECTIONS - 1)]
)
def test_finished_handshakes_are_bounded(host, addresses, most):
    callers = [Stranger(host, f"10.1.0.{number % addresses}").identify() for number in range(200)]
    assert sum(each.open for each in callers) == most


def test_one_key_has_few_connections(host):
    callers = [Stranger(host).identify(bytes(32)) for _ in range(9)]
    assert sum(each.open for each in callers) == limits.CONNECTIONS_PER_KEY


@pytest.mark.no_cover
def test_watchers_are_bounded(host):
    for number in range(limits.WATCHERS + 1):
        last = Stranger(host, f"10.1.0.{number}").identify().send(WATCH)
    assert (len(host.view.watchers), last.goodbye) == (limits.WATCHERS, "no_room_to_watch")


def test_a_long_log_is_cut_by_a_snapshot(world, host):
    for _ in range(900):
        host.command("pause")
        host.command("unpause")
    assert host.node.context.log.size < limits.SNAPSHOT_AFTER_BYTES
    assert host.node.context.log.steps[0].table.board.phase == "playing"
