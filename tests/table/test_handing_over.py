"""Heirs, the organiser, stopping for tonight, and a lobby whose guests have vanished."""

import pytest

from ono99lan.model import commands as c
from ono99lan.model.events import StatusChanged, TookOver
from ono99lan.model.notices import NoHeir
from ono99lan.model.table import Options
from ono99lan.rules.editions import make_rules
from tools.harness.world import on_turn


def under_way(world, people, **choices):
    options = Options(pace_ms=0, grace_ms=0)
    laptops = world.table(people, rules=make_rules(tokens=9), options=options, **choices)
    world.run(4)
    on_turn(laptops).play()
    return laptops


def known(laptops):
    return [(each.board, each.view.hand) for each in laptops]


def hosts(laptops):
    assert len({each.view.table for each in laptops}) == 1
    return [each.name for each in laptops if each.hosts]


def test_the_table_passes_over_a_guest_who_cannot_be_dialled(world):
    ann, *guests = under_way(world, 4, firewalled=["Bo"])
    assert ann.view.heirs == (guests[1].key, guests[2].key)
    ann.command("quit")
    world.run(1)
    assert hosts(guests) == ["Cy"]


@pytest.mark.parametrize("people", [3, 4])
def test_so_does_an_election(world, people):
    ann, *guests = under_way(world, people, firewalled=["Bo"])
    ann.kill()
    world.run(6)
    assert hosts(guests) == ["Cy"] and len(guests[0].events(TookOver)) == 1


def test_a_host_who_quits_at_once_waits_to_learn_who_can_be_dialled(world):
    ann = world.host()
    world.delay = 0.1
    bo = world.join("Bo")
    assert world.run(3, until=lambda: len(ann.view.table.voters) == 2)
    ann.begin("quit")
    assert ann.node
    world.run(3)
    assert ann.finish and bo.hosts


def test_with_no_heir_the_host_is_told_and_the_match_waits(world):
    ann, bo = laptops = under_way(world, 2, firewalled=["Bo"])
    before = known(laptops)
    assert ann.events(NoHeir) == [NoHeir()]
    ann.command("quit")
    world.run(30)
    assert (len(ann.events(NoHeir)), bo.view.role) == (2, "lost")
    ann.resume()
    world.run(2)
    assert hosts(laptops) == ["Ann"] and known(laptops) == before


@pytest.mark.parametrize("how", ["takeover", "new firewall"])
def test_a_host_that_cannot_be_dialled_calls_the_others_and_hands_over(world, how):
    ann, bo = laptops = under_way(world, 2)
    bo.firewalled = True
    ann.kill() if how == "takeover" else ann.command("quit")
    world.run(5)
    bo.command("takeover")
    world.run(2)
    world.play_hand([bo])
    board = bo.board
    ann.resume()
    world.run(20)
    assert hosts(laptops) == ["Ann"] and ann.board == board


@pytest.mark.parametrize("people", [2, 3, 5])
def test_promote_changes_the_host_and_nothing_else(world, people):
    ann, *_, last = laptops = under_way(world, people)
    before = known(laptops)
    ann.command(f"promote {last.name}")
    world.run(0.5)
    assert hosts(laptops) == [last.name] and known(laptops) == before
    assert not any(each.events(StatusChanged) for each in laptops)
    world.play_hand(laptops)
    world.run(60)
    assert hosts(laptops) == [last.name] and all(each.notices("verified") for each in laptops)


def test_what_is_typed_while_the_table_changes_hands_is_not_lost(world):
    ann, bo = under_way(world, 2)
    for line in ("promote Bo", "say bye", "quit"):
        ann.begin(line)
    world.run(1)
    assert ann.finish and bo.hosts and bo.statuses() == ["left", "here"] and bo.notices("said")
    assert not bo.view.stalled and not ann.notices("refused")


def test_if_the_new_host_fails_the_old_one_carries_on(world):
    ann, bo, cy = under_way(world, 3)
    before = known([ann, cy])
    ann.begin("promote Bo")
    bo.kill()
    world.run(3)
    assert hosts([ann, cy]) == ["Ann"] and [each.view.hand for each in (ann, cy)] == [
        hand for _, hand in before
    ]


def test_promote_is_refused_with_the_reason(world):
    ann, bo, cy, di = under_way(world, 4, bots=1, firewalled=["Bo"])
    for who, line, words in [
        (ann, "promote Bo", "firewall"),
        (ann, "promote Bolt", "Say who you mean: Bo, Cy, Di."),
        (cy, "promote Cy", "Only the host"),
        (cy, "adjourn", "Only the host"),
    ]:
        who.command(line)
        assert words in who.refusal.text
    bo.kill()
    di.kill()
    world.run(1)
    ann.command("promote Cy")
    assert "more than half" in ann.refusal.text and ann.hosts


@pytest.mark.parametrize("how", ["crash", "quit"])
def test_the_table_goes_back_to_its_organiser_between_hands(world, how):
    ann, bo, _ = laptops = under_way(world, 3)
    ann.kill() if how == "crash" else ann.command("quit")
    assert world.run(6, until=lambda: bo.hosts)
    ann.resume()
    world.run(30)
    assert hosts(laptops) == ["Bo"]
    bo.command("remove Ann")
    assert "only until Ann is back" in bo.refusal.text
    world.play_hand(laptops)
    for each in laptops:
        each.command("ready")
    world.run(1)
    assert hosts(laptops) == ["Ann"] and ann.board.hand_number == 2
    world.play_hand(laptops)
    assert [len(each.notices("verified")) for each in laptops[1:]] == [2, 2]


def test_but_not_while_their_link_comes_and_goes(world):
    ann, *guests = laptops = under_way(world, 3)
    ann.command("quit")
    world.run(1)
    world.play_hand(guests)
    for _ in range(4):
        ann.resume()
        world.run(8)
        assert hosts(laptops) == ["Bo"]
        ann.kill()


@pytest.mark.parametrize(("giver", "keeps"), [("organiser", "Cy"), ("stand-in", "Ann")])
def test_only_the_organiser_can_give_it_away_for_good(world, giver, keeps):
    ann, bo, cy = laptops = under_way(world, 3)
    ann.command(c.Quit(c.Person("Cy", cy.key)) if giver == "organiser" else "quit")
    world.run(1)
    if giver == "stand-in":
        bo.command("promote Cy")
    ann.resume()
    world.run(30)
    assert hosts(laptops) == ["Cy"]
    world.play_hand(laptops)
    world.run(1)
    assert hosts(laptops) == [keeps]


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0)])
def test_an_adjourned_match_goes_on_from_the_same_move(world, order):
    laptops = under_way(world, 3)
    watcher, before = world.join("Di", watch=True), known(laptops)
    laptops[0].command("adjourn")
    for each in (*laptops, watcher):
        assert not each.failed and "stopped for tonight" in each.finish_text
    world.run(3600)
    for index in order:
        laptops[index].resume()
        world.run(0.2 if index == 1 else 10)
    assert hosts(laptops) == ["Ann"] and known(laptops) == before
    world.play_hand(laptops)
    assert all(each.notices("verified") for each in laptops)


def test_it_waits_for_everyone_who_was_playing_unless_the_host_goes_on(world):
    ann, bo, _ = under_way(world, 3)
    move = ann.board.move
    ann.command("adjourn")
    ann.resume()
    world.run(5)
    bo.resume()
    world.run(100)
    assert "still paused" in bo.notices("clock")[-1].text
    assert (bo.view.table.paused, bo.view.table.away, bo.board.move) == (True, ["Cy"], move)
    ann.command("unpause")
    world.play_hand([ann, bo])


def test_a_takeover_by_a_majority_ends_the_wait_for_everyone(world):
    ann, bo, cy = under_way(world, 3)
    ann.command("adjourn")
    bo.resume()
    cy.resume()
    world.run(6)
    bo.command("takeover")
    world.run(3)
    assert bo.hosts and not cy.view.table.paused and not cy.view.table.branches


def test_adjourning_a_lobby_closes_it(world):
    ann, bo = world.table(2, start=False)
    ann.command("adjourn")
    assert bo.finish_code == "closed"


@pytest.mark.parametrize("steps", ["remove seat", "seat remove", "seat", "wait seat"])
def test_a_lobby_starts_without_guests_who_have_vanished(world, steps):
    ann, *vanished = world.table(3, start=False)
    world.isolate(*vanished)
    for each in vanished:
        each.kill()
    world.run(6)
    for step in steps.split():
        if step == "remove":
            ann.command("remove Bo")
            ann.command("remove Cy")
        elif step == "seat":
            di = world.join("Di")
        else:
            world.run(90)
    ann.command("start")
    world.run(2)
    assert not ann.notices("refused") and di.board.phase == "playing"
    assert len(di.statuses()) == (4 if steps == "seat" else 2)
    ann.command(c.SetRules(ann.board.rules, Options(pace_ms=0, grace_ms=0)))
    world.play_hand([ann, di])
    assert di.notices("verified")


def test_a_host_whose_own_wifi_failed_in_the_lobby_goes_back_to_the_others(world):
    ann, *_ = laptops = world.table(3, start=False)
    world.isolate(ann)
    world.run(30)
    assert ann.view.table.branches
    world.heal()
    world.run(20)
    assert hosts(laptops) == ["Ann"] and not ann.view.table.branches and ann.statuses() == ["here"] * 3


def test_removing_those_who_hold_a_match_up_lets_it_go_on(world):
    ann, bo, cy = under_way(world, 3)
    hand = ann.view.hand
    bo.kill()
    cy.kill()
    world.run(6)
    assert ann.view.stalled
    ann.command("remove Bo")
    ann.command("remove Cy")
    assert world.run(3, until=lambda: ann.view.legal) and ann.view.hand == hand


def test_a_match_that_starts_just_after_most_guests_vanish_does_not_stall(world):
    ann, *vanished = world.table(3, start=False)
    for each in vanished:
        each.kill()
    world.run(0.5)
    ann.command("start")
    world.run(10)
    assert ann.board.phase == "playing" and not ann.view.stalled
