from random import Random

import pytest

from ono99lan.model import limits
from ono99lan.table.links.passcode import make_code
from ono99lan.wire import messages as m
from ono99lan.wire.frames import frame, read_message
from tools.harness.world import PORT, Laptop, Stranger

CODE = "tiger lemon 42"


def test_a_made_code_is_two_words_and_a_number():
    codes = {make_code(Random(seed)) for seed in range(50)}
    assert len(codes) == 50
    assert {tuple(part.isalpha() for part in code.split()) for code in codes} == {(True, True, False)}


def test_the_code_forgives_case_and_spacing_and_never_travels(world):
    host = world.host(code=CODE)
    guest = world.join("Bo", code=" TIGER-Lemon42 ")
    assert guest.seat == 1
    assert b"tiger" not in b"".join(frame(message) for _, message in host.sent + guest.sent).lower()


@pytest.mark.parametrize("code", [None, "tiger lemon 43"])
@pytest.mark.parametrize("watch", [False, True])
def test_without_the_code_a_peer_learns_only_the_listing(world, code, watch):
    host = world.host(code=CODE)
    guest = world.join("Bo", code=code, watch=watch)
    assert guest.finish_code == ("wrong_code" if code else "code_needed")
    assert {type(each) for each in guest.heard(m.Message)} <= {m.Greeting, m.CodeAsked, m.Goodbye}
    assert Stranger(host).identify().send(m.Sit("Cy", ())).goodbye == "unexpected"


def test_a_host_without_the_code_is_not_joined(world):
    fake = world.host(code="some other 11")
    accept_anything = frame(m.CodeAccepted(bytes(32))) + frame(m.Role("host", 1, (), None))
    fake.rewrite = lambda data: accept_anything if isinstance(read_message(data[4:]), m.Goodbye) else data
    assert "does not know the code" in world.join("Bo", code=CODE).finish_text
    assert not fake.heard(m.Sit)


def test_an_open_table_is_not_mistaken_for_the_private_one(world):
    world.host()
    assert "has no code" in world.join("Bo", code=CODE).finish_text


def test_somebody_in_between_has_another_certificate(world):
    host = world.host(code=CODE)
    assert Stranger(host).identify(certificate=b"x" * 32).goodbye == "bad_signature"
    host.certificate = b"x" * 32
    assert world.join("Bo", code=CODE).finish_code == "bad_signature"


def test_a_bad_spake2_message_is_refused(world):
    stranger = Stranger(world.host(code=CODE)).identify()
    assert stranger.send(m.CodeGiven(bytes(33), bytes(32))).goodbye == "malformed"


def test_guesses_are_slowed_by_address_and_overall_but_not_for_the_seated(world):
    host, bo = world.table(2, code=CODE)

    def may_guess(address):
        return Stranger(host, address).identify().goodbye != "slow_down"

    assert sum(may_guess("10.1.0.1") for _ in range(9)) == limits.GUESS_BURST_PER_ADDRESS
    left = limits.GUESS_BURST - limits.GUESS_BURST_PER_ADDRESS
    assert sum(may_guess(f"10.2.0.{number}") for number in range(30)) == left
    bo.kill()
    bo.resume()
    world.run(0.2)
    assert bo.view.role == "guest"
    world.run(limits.GUESS_SECONDS_PER_ADDRESS)
    assert [may_guess("10.1.0.1") for _ in range(2)] == [True, False]


def test_a_name_does_not_take_a_seat_back(world):
    _, bo = world.table(2)
    bo.kill()
    thief = world.join("Bo")
    assert (thief.seat, thief.view.hand) == (None, ())


def test_the_key_does_and_the_old_window_is_told(world):
    host, bo = world.table(2)
    twin = Laptop(world, "Bo")
    twin.identity, twin.records, cards = bo.identity, list(bo.records), bo.view.hand
    twin.resume()
    world.run(1)
    assert (twin.view.hand, bo.finish_code, host.statuses()) == (cards, "replaced", ["here", "here"])


def test_a_guest_does_not_go_back_to_an_impostor(world):
    host, bo = world.table(2)
    host.kill()
    impostor = world.host("Ann")
    impostor.address, host.address = host.address, "10.9.9.9"
    world.run(10)
    [warning] = bo.notices("warning")
    assert "nobody from the table" in warning.text
    assert (bo.view.role, impostor.heard(m.Identify)) == ("lost", [])


def test_the_removed_stay_out_by_key_and_address_under_later_hosts_until_it_is_undone(world):
    host, bo, cy, di = world.table(4)
    host.command("remove Di")
    assert (di.finish_code, bo.statuses()[3]) == ("removed", "left")
    host.command("quit")
    world.run(2)
    assert bo.hosts
    address, di.address = di.address, world.new_address()
    assert world.join("Disguise", host=bo, address=address).finish_code == "removed"
    di.boot().do("join", (bo.address, PORT))
    world.run(1)
    assert di.finish_code == "removed"
    bo.command("undo")
    di.resume()
    world.run(2)
    assert (di.seat, len(di.view.hand), cy.statuses()[3]) == (3, 4, "here")


def test_a_watcher_and_an_absent_player_can_be_removed(world):
    host, bo, _ = world.table(3)
    watcher = world.join("Di", watch=True)
    bo.kill()
    world.run(1)
    host.command("remove Di")
    host.command("remove Bo")
    assert [each.address for each in host.view.table.removed] == [watcher.address, bo.address]
    assert (watcher.finish_code, host.view.watchers) == ("removed", ())
