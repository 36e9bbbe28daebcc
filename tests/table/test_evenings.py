"""What is kept from one evening to the next, at laptops with real journals."""

import re
import shutil
from pathlib import Path

import pytest

from ono99lan.model import notices as n
from ono99lan.model.events import TookOver
from ono99lan.model.table import Options
from ono99lan.peer.replay import retell
from ono99lan.rules.editions import make_rules
from ono99lan.rules.events import HandEnded, Played
from ono99lan.store.recorded import read_played_match
from tests.table.test_splits import are_together, branch_off, play, play_to_hand
from tools.harness.household import HomeLaptop, Household


@pytest.fixture
def world(tmp_path):
    world = Household(1, tmp_path)
    yield world
    for laptop in world.laptops:
        laptop.journal.close()


def table(world, laptops, carried=(), tokens=9, bots=0, match=None):
    """`carried` are the numbers of the laptops that each carry one more seat."""
    rules = make_rules(match=match) if match else make_rules(tokens=tokens)
    seats = world.table(laptops, start=False, rules=rules, bots=bots, options=Options(pace_ms=0, grace_ms=0))
    seats += [seats[at].carry(name) for at, name in zip(carried, ("Gus", "Hal", "Ida"), strict=False)]
    seats[0].command("start")
    world.run(1)
    return seats


def take_over(world, laptop):
    world.run(6)
    laptop.command("takeover")
    world.run(3)


def play_out(world, seats, until):
    """With the highest cards, so that they lose soon."""
    while not until():
        for each in seats:
            if each.view.legal:
                each.command(f"play {max(each.view.legal, key=each.view.game.total_after)}")
            elif each.board.phase == "between" and each.seat in each.board.still_in:
                each.command("ready")
        world.run(0.2)


def finish(world, laptop):
    play_out(world, [laptop], lambda: laptop.board.phase == "over")


def listed(laptop):
    return [(each.summary.state, each.summary.hand_number) for each in laptop.my_matches()]


def winners_at(table):
    return [table.players[seat].name for seat in table.board.winners]


def results(laptop):
    return [(each.summary.state, each.summary.winning_seats) for each in laptop.my_matches()]


def stale_host(world, cards_played):
    """Ann and her phone have played on from hand 1, not knowing that Bo has reached hand 4."""
    ann, bo, gus = table(world, 2, carried=[0])
    ann.kill()
    take_over(world, bo)
    play_to_hand(world, [bo], 4)
    bo.command("adjourn")
    ann.resume_latest()
    assert ann.shown[-1].text.startswith("Bo's laptop is missing. The match may have gone on")
    gus = ann.carry("Gus", gus.secret)
    world.run(3)
    play(world, [ann, gus], cards_played)
    bo.resume_latest()
    world.run(20)
    return ann, bo, gus


def test_one_card_at_a_stale_table_gives_way_to_three_hands_and_is_set_aside(world):
    ann, bo, gus = stale_host(world, 1)
    assert are_together([ann, bo, gus]) and ann.board.hand_number == 4
    assert (listed(ann), listed(bo)) == ([("unfinished", 4), ("set_aside", 1)], [("unfinished", 4)])
    ann.command("quit")
    assert ann.resume_latest() and ann.board.hand_number == 4
    ann.kill()
    assert ann.resume_listed("set_aside") and ann.board.hand_number == 1


def test_with_more_at_stake_nobody_moves_until_they_choose(world):
    ann, bo, gus = stale_host(world, 6)
    assert (ann.board.hand_number, bo.board.hand_number, bo.view.main_branch.name) == (1, 4, "Ann")
    bo.command("follow")
    assert are_together([ann, bo, gus]) and listed(bo) == [("unfinished", 1), ("set_aside", 4)]


def test_a_branch_that_was_gone_back_to_is_resumed_from_one_journal(world):
    ann, bo, cy = table(world, 3)
    branch_off(world, cy, moves=3)
    world.heal()
    world.run(5)
    play(world, [ann, bo], 3)
    for _ in range(2):
        bo.command("follow")
        world.run(5)
    play(world, [ann, bo], 1)
    resumable = [each.summary.branch for each in bo.my_matches() if "resume" in each.actions]
    assert resumable == [None, cy.view.table.branch] and len(bo.my_matches()) == 3


@pytest.mark.parametrize("laptops", [2, 3])
@pytest.mark.parametrize("goes_on", [False, True], ids=["over", "in the rematch's lobby"])
def test_whoever_joins_a_stale_table_tells_it_how_the_match_ended(world, laptops, goes_on):
    ann, *others = table(world, laptops, match="single")
    ann.kill()
    take_over(world, others[0])
    play_out(world, others, lambda: others[0].board.phase == "over")
    winners = winners_at(others[0].view.table)
    if goes_on:
        others[0].command("rematch")
    for each in reversed(others):
        each.command("quit")
    ann.resume_latest()
    world.run(90)
    assert others[-1].join_again(ann)
    world.run(20)
    assert results(ann) == results(others[-1]) == [("finished", winners)]
    assert any(re.search(f"{winners[-1]}('s bot)? (won it|wins? the match)", told.text) for told in ann.shown)


def test_of_two_results_the_one_that_was_gone_over_to_counts(world):
    ann, bo, cy = table(world, 3, tokens=0)
    branch_off(world, cy)
    cy.command("end")
    alone = winners_at(cy.view.table)
    world.heal()
    world.run(20)
    assert cy.board.phase == "over"
    cy.command("follow")
    assert results(cy) == [("unfinished", []), ("finished", alone)]
    play_out(world, [ann, bo, cy], lambda: ann.board.phase == "over")
    assert results(cy) == [("finished", winners_at(ann.view.table)), ("set_aside", alone)]


def test_whoever_left_early_gets_the_result_even_two_matches_later(world):
    ann, bo = table(world, 2, bots=1, match="single")
    bo.command("quit")
    finish(world, ann)
    winners = winners_at(ann.view.table)
    for line in ("rematch", "start", "end", "rematch"):
        ann.command(line)
    bo.resume_latest()
    world.run(2)
    [told] = bo.events(n.AlreadyEnded)
    assert (winners_at(told.table), told.left) == (winners, {bo.view.seat})
    assert results(bo) == [("finished", winners)]


def test_a_closed_match_goes_on_from_my_matches(world):
    ann, bo = laptops = table(world, 2)
    play(world, laptops, 3)
    before = [(each.board, each.view.hand) for each in laptops]
    ann.command("close")
    assert listed(ann) == listed(bo) == [("stopped", 1)] and not ann.resume_latest()
    for each in laptops:
        assert each.resume_listed("stopped")
        world.run(10)
    assert [(each.board, each.view.hand) for each in laptops] == before and not ann.view.table.paused


def test_the_table_waits_for_those_still_in_until_one_is_back_or_the_host_skips(world):
    ann, gus, hal = table(world, 1, carried=[0, 0], bots=1)
    ann.command("take Ann 9")
    for each in (gus, hal):
        ann.do("disconnect", each.key)
    play_out(world, [ann], lambda: ann.board.standings[ann.seat].out)
    board = ann.board
    world.run(600)
    assert ann.board == board and ann.notices("clock")[-1].text.endswith("Waiting for Gus and Hal.")
    gus = ann.carry("Gus", gus.secret)
    play(world, [gus], 2)
    ann.do("disconnect", gus.key)
    board = ann.board
    world.run(600)
    assert ann.board == board and board.phase == "playing"
    ann.command("skip")
    assert world.run(5, until=lambda: ann.board.phase == "over")


@pytest.mark.parametrize("was_reshuffled", [False, True])
def test_a_host_who_left_behind_a_shut_lid_gives_up_the_deck(world, was_reshuffled):
    ann, bo = laptops = table(world, 2)
    if was_reshuffled:
        ann.kill()
        take_over(world, bo)
        ann.resume_latest()
        world.run(5)
    host, guest = laptops if ann.hosts else laptops[::-1]
    before = [each.view.hand for each in laptops]
    guest.asleep = True
    world.run(2)
    host.command("quit")
    guest.move_house()
    world.run(30)
    guest.asleep = False
    host.resume_latest()
    world.run(10)
    assert guest.hosts and guest.events(TookOver)[-1].whole and [each.view.hand for each in laptops] == before


@pytest.mark.parametrize("taker", [1, 2], ids=["its own laptop", "another"])
def test_a_sleeping_seat_keeps_its_cards_in_the_next_days_takeover(world, taker):
    *laptops, gus = seats = table(world, 5, carried=[1])
    play(world, seats, 7)
    hand = gus.view.hand
    laptops[0].command("adjourn")
    for each in laptops[1:3]:
        each.resume_latest()
    laptops[taker].command("takeover")
    world.run(8)
    assert laptops[taker].events(TookOver)[0].redealt == (0, 3, 4)
    told = " ".join(each.text for each in laptops[taker].shown).partition("is the host now")[2]
    assert "goes on" in told and not laptops[taker].view.table.paused
    assert sorted(laptops[1].carry("Gus", gus.secret).view.hand) == sorted(hand)


def test_a_host_that_is_cut_off_takes_no_third_move_that_nobody_else_has(world):
    ann, _, _, *phones = seats = table(world, 3, carried=[0, 0, 0])
    world.play_until_turn_of(phones[0], seats)
    world.run(1.5)
    world.isolate(ann)
    move = ann.board.move
    for _ in range(3):
        play(world, [ann, *phones])
    assert ann.board.move == move + 2 and ann.node.host.live


@pytest.mark.parametrize("how", ["crash", "promote"])
def test_a_promised_seat_and_head_start_outlast_their_host(world, how):
    ann, bo = laptops = table(world, 2, match="score")
    cy = world.join("Cy")
    ann.command("seat Cy")
    ann.command("give Bo")
    if how == "crash":
        ann.kill()
        ann.resume_latest()
    else:
        ann.command("promote Bo")
    world.run(5)
    play_to_hand(world, laptops, 2)
    assert (cy.seat, bo.view.table.players[1].extra_tokens) == (2, 1)


def cards_shown(laptop, hand_number):
    """Of that hand, face down at the time, by any replay or review."""
    shown = []
    with laptop.at_home():
        for match in laptop.my_matches():
            for change, view, _, hands in retell(match.path, verify=True):
                assert not isinstance(change, n.Mismatch)
                if view.board.hand_number == hand_number:
                    left = change.hands if isinstance(change, HandEnded) else ()
                    on_the_table = view.board.result.hands if view.board.result else ()
                    shown += [view.hand, *(hands or ()), *left, *on_the_table]
            turns = read_played_match(match.path).turns
            of_that_hand = [each for each in turns if each.table.board.hand_number == hand_number]
            shown += [each.cards or each.dealt for each in of_that_hand]
    return [*filter(None, shown)]


def test_no_card_of_the_hand_in_play_is_shown_and_those_of_earlier_hands_are(world):
    ann, _ = seats = table(world, 1, carried=[0])
    play_to_hand(world, seats, 2)
    play(world, seats, 3)
    ann.command("adjourn")
    assert cards_shown(ann, 1) and not cards_shown(ann, 2)


@pytest.mark.parametrize("laptops", [2, 3], ids=["it stayed on the first branch", "it took over"])
def test_nor_of_a_hand_that_was_played_out_alone_and_goes_on_elsewhere(world, laptops):
    ann, bo, *_ = table(world, laptops)
    world.isolate(ann)
    take_over(world, ann if laptops == 3 else bo)
    play_to_hand(world, [ann], 3)
    if laptops == 2:
        play(world, [bo])
    assert laptops == 2 or not cards_shown(ann, 1)
    world.heal()
    world.run(8)
    ann.command("follow")
    assert ann.board.hand_number == 1 and not cards_shown(ann, 1) and cards_shown(ann, 2)
    with ann.at_home():
        moves = [each for each in retell(ann.journal.path, False) if isinstance(each.change, Played)]
    assert len(moves) == ann.board.move


def test_the_stored_journals_of_a_split_match_still_open(world):
    laptop = HomeLaptop(world, "Ann")
    shutil.copytree(Path(__file__).parents[1] / "store" / "v1" / "set_aside", laptop.home / "journals")
    assert listed(laptop) == [("unfinished", 4), ("set_aside", 1)]
    assert laptop.resume_listed("set_aside") and laptop.node.context.durable.carried_receipts
