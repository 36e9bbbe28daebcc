import pytest
from msgspec.structs import replace

from ono99lan.model.events import TookOver
from ono99lan.model.fields import Signed
from ono99lan.rules.events import Played
from ono99lan.table.succession.recovery import proved_cards
from ono99lan.wire.frames import pack, read_receipt
from tools.harness.world import on_turn


def under_way(world, people, **choices):
    laptops = world.table(people, **choices)
    for _ in range(3):
        on_turn(laptops).play()
    world.run(2)
    return laptops


def known(laptops):
    return [(each.board, each.view.hand, each.view.table.name) for each in laptops]


def play_resumes(world, laptops, seconds):
    def resumed():
        hosts = [each for each in laptops if each.hosts and each.node.host.live]
        return hosts and all(each.view.role != "lost" and each.events(TookOver) for each in laptops)

    return world.run(seconds, until=resumed)


def the_host(laptops):
    [host] = [each for each in laptops if each.hosts]
    return host


@pytest.mark.parametrize("people", [2, 3, 5])
def test_a_host_who_quits_hands_over_whole(world, people):
    host, *guests = under_way(world, people)
    before, pile = known(guests), list(host.node.host.writer.hand.pile)
    host.begin("quit")
    assert play_resumes(world, guests, 2)
    assert known(guests) == before
    assert the_host(guests).node.host.writer.hand.pile == pile
    world.play_hand(guests)
    world.run(0.1)
    assert all(each.notices("verified") for each in guests)


@pytest.mark.parametrize(("fault", "seconds"), [("kill", 5), ("lid", 12)])
def test_when_the_host_dies_no_card_changes(world, fault, seconds):
    host, *guests = under_way(world, 3, code="owl 1")
    before, hand = known(guests), host.node.host.writer.hand
    host.kill() if fault == "kill" else setattr(host, "asleep", True)
    assert play_resumes(world, guests, seconds)
    assert known(guests) == before
    assert vars(the_host(guests).node.host.writer.hand) == vars(hand)
    assert world.join("Di", host=the_host(guests)).finish_code == "code_needed"
    assert world.join("Ed", host=the_host(guests), code="owl 1").view.role == "guest"
    world.play_hand(guests)
    world.run(0.1)
    assert all(each.notices("verified") for each in guests)


@pytest.mark.parametrize("fault", ["kill", "lid"])
def test_the_old_host_comes_back_as_a_guest(world, fault):
    host, *guests = under_way(world, 3)
    host.kill() if fault == "kill" else setattr(host, "asleep", True)
    assert play_resumes(world, guests, 12)
    host.resume() if fault == "kill" else setattr(host, "asleep", False)
    world.run(4)
    assert (host.view.role, host.seat, guests[1].statuses()) == ("guest", 0, ["here"] * 3)
    assert list(host.view.hand) == the_host(guests).node.host.writer.hand.held[0]


@pytest.mark.parametrize("reached", [1, 2])
def test_a_move_that_reached_only_one_guest_stands(world, reached):
    host, *guests = laptops = under_way(world, 3)
    world.play_until_turn_of(host, laptops)
    world.cut.add(frozenset((host, laptops[3 - reached])))
    host.play()
    board = host.board
    host.asleep = True
    assert play_resumes(world, guests, 12)
    assert [each.board for each in guests] == [board, board]
    assert [len(each.events(Played)) for each in guests] == [board.move] * 2


def test_the_successor_dies_in_turn(world):
    host, *guests = under_way(world, 5)
    host.kill()
    assert play_resumes(world, guests, 5)
    world.run(2)
    successor = the_host(guests)
    guests.remove(successor)
    before = known(guests)
    successor.kill()
    world.run(5)
    assert the_host(guests) and known(guests) == before


def test_nobody_can_claim_better_cards(world):
    _, bo, cy = under_way(world, 3)
    log, receipt = cy.node.context.log, bo.node.context.durable.receipt
    assert proved_cards(log, 1, [receipt]) == list(bo.view.hand)
    better = pack(replace(read_receipt(receipt), cards=("-10",) * 4))
    assert proved_cards(log, 1, [Signed(better, receipt.signature)]) == []
    assert proved_cards(log, 1, [bo.node.context.keys.sign("receipt", better)]) == []
    assert proved_cards(log, 1, [Signed(b"junk", receipt.signature)]) == []
    assert proved_cards(log, 2, [receipt]) == []


def test_an_old_receipt_does_not_bring_a_played_card_back(world):
    _, bo, cy = laptops = world.table(3)
    receipt, dealt = bo.node.context.durable.receipt, list(bo.view.hand)
    world.play_until_turn_of(bo, laptops)
    bo.play()
    dealt.remove(cy.events(Played)[-1].move)
    assert proved_cards(cy.node.context.log, 1, [receipt]) == dealt


def test_a_guest_whose_own_wifi_failed_never_crowns_itself(world):
    host, bo, _ = laptops = under_way(world, 3)
    world.isolate(bo)
    world.run(25)
    world.heal()
    world.run(3)
    assert (the_host(laptops), bo.view.role, bo.node.context.log.term) == (host, "guest", 1)


def test_a_host_cut_off_with_too_few_pauses_and_then_follows(world):
    host, bo, *rest = laptops = under_way(world, 5)
    world.isolate(host, bo)
    world.run(12)
    assert host.view.stalled and bo.view.stalled and not bo.view.legal
    for who, verb, words in ((host, "end", "takeover"), (bo, "play 7", "waiting for players")):
        who.command(verb)
        assert words in who.refusal.text
    world.heal()
    world.run(8)
    assert the_host(laptops) in rest and host.statuses() == ["here"] * 5


def test_at_a_table_of_two_going_on_is_a_persons_choice(world):
    host, bo = under_way(world, 2)
    watcher = world.join("Cy", watch=True)
    before = known([bo])
    host.kill()
    world.run(60)
    watcher.command("takeover")
    assert (bo.view.role, watcher.refusal.change.error.code) == ("lost", "cannot_take_over")
    bo.command("takeover")
    world.run(4)
    assert bo.hosts and known([bo]) == before and len(bo.view.table.branches) == 1
    bo.command("skip Ann")
    assert world.run(5, until=lambda: bo.view.legal)
    bo.play()
    host.resume()
    world.run(6)
    assert (host.view.role, watcher.view.role) == ("guest", "guest")


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0)])
def test_after_everything_stops_the_same_hand_goes_on(world, order):
    laptops = under_way(world, 3)
    before = known(laptops)
    for laptop in laptops:
        laptop.kill()
    for index in order:
        world.run(20)
        laptops[index].resume()
    world.run(4)
    assert known(laptops) == before
    world.play_hand(laptops)
    assert all(each.notices("verified") for each in laptops)


def test_a_host_whose_journal_is_behind_a_guests_recovers(world):
    host, bo = laptops = under_way(world, 2)
    world.play_until_turn_of(bo, laptops)
    kept = len(host.records)
    bo.play()
    before = known([bo])
    host.kill()
    del host.records[kept:]
    host.resume()
    world.run(8)
    assert known([bo]) == before and host.board == bo.board
    assert {host.view.role, bo.view.role} == {"host", "guest"}
