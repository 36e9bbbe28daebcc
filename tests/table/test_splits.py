"""A match that goes on along more than one branch, and comes together again."""

import re
from itertools import permutations

import pytest
from msgspec.structs import replace

from ono99lan.model.events import TookOver
from ono99lan.model.notices import GivingWay
from ono99lan.model.split import EntryId, Fork, Mover, Summary
from ono99lan.model.table import Options
from ono99lan.player.offers.split import split_of
from ono99lan.player.offers.split_words import in_sentences
from ono99lan.rules.editions import make_rules
from ono99lan.table.durable import Durable
from ono99lan.table.succession.branches import ranked
from ono99lan.wire import messages as m
from ono99lan.wire.frames import frame, read_message
from tools.harness.words import english


def table(world, people, **choices):
    laptops = world.table(
        people, rules=make_rules(tokens=9), options=Options(pace_ms=0, grace_ms=0), **choices
    )
    world.run(1)
    return laptops


def play(world, laptops, moves=1):
    for _ in range(moves):
        while not (movers := [each for each in laptops if each.view.legal]):
            for each in laptops if laptops[0].board.phase == "between" else ():
                each.begin("ready")
            world.run(0.2)
        movers[0].play()


def play_to_hand(world, laptops, number):
    while laptops[0].board.hand_number < number:
        play(world, laptops)


def branch_off(world, *laptops, moves=1):
    """They lose the others, and the first of them takes over."""
    world.isolate(*laptops)
    world.run(6)
    laptops[0].command("takeover")
    world.run(3)
    play(world, laptops, moves)


def are_together(laptops):
    return len({each.view.table for each in laptops}) == 1 and laptops[0].statuses() == ["here"] * len(
        laptops
    )


@pytest.fixture
def split(world):
    """Di has played a card alone, and the other three have reached hand 4."""
    *main, di = laptops = table(world, 4)
    branch_off(world, di)
    world.heal()
    play_to_hand(world, main, 4)
    world.run(6)
    return laptops


def test_a_blip_of_the_host_moves_nobody_to_a_lone_branch(world, split):
    ann, *_, di = split
    board = ann.board
    world.isolate(ann)
    world.run(6)
    world.heal()
    world.run(10)
    assert [each.board for each in split[:3]] == [board] * 3 and di.board.hand_number == 1


def test_everyone_on_both_lines_is_told_and_they_agree_on_the_main_one(split):
    told = [each.notices("rival")[-1].change.rival for each in split]
    assert [(each.name, each.main) for each in told] == [("Di", False)] * 3 + [("Ann", True)]
    summary = split[3].view.main_branch.summary
    assert (summary.hand_number, [each.here for each in summary.seats]) == (4, [True, True, True, False])
    assert [each.standing for each in summary.seats] == list(split[0].board.standings)
    assert (split[0].node.is_listed, split[3].node.is_listed) == (True, False)


@pytest.mark.parametrize("way", ["follow", "resume", "join"])
def test_the_lone_guest_gets_back_to_their_own_seat(world, split, way):
    ann, *_, di = split
    if way != "follow":
        di.command("quit")
        di.resume() if way == "resume" else di.rejoin(ann)
        world.run(20)
        assert di.board.hand_number == 1 and di.view.main_branch, "coming back was taken for an answer"
    di.command("follow")
    world.run(4)
    assert are_together(split) and (di.seat, di.board.hand_number) == (3, 4)
    assert not any(each.events(TookOver) for each in split[:3]), "the main table was disturbed"
    assert not any(each.view.rivals for each in split) and not di.notices("mismatch")
    assert Durable(di.identity, di.records).log.steps == ann.node.context.log.steps


@pytest.mark.parametrize("lines", [["close"], ["end", "quit"], ["adjourn"], ["remove Bo", "close"]])
def test_nothing_that_the_lone_guest_does_costs_anyone_their_seat(world, split, lines):
    ann, *_, di = split
    world.isolate(ann)
    world.run(6)
    for line in lines:
        di.command(line)
        world.run(2)
    world.heal()
    di.rejoin(ann)
    world.run(8)
    di.command("follow")
    assert are_together(split) and di.board.hand_number == 4


def test_a_guest_can_go_to_the_other_line_and_back(world, split):
    ann, bo, _, di = split
    bo.command("follow")
    world.run(4)
    assert (bo.view.table.host, bo.seat, ann.statuses()[1]) == (di.key, 1, "left")
    bo.command("follow")
    world.run(4)
    assert (bo.view.table, ann.statuses()[1]) == (ann.view.table, "here")


def test_a_host_that_goes_over_takes_its_own_seats_along_and_other_laptops_are_asked(world):
    *laptops, di, ed = table(world, 5, start=False)
    carried = [di.carry("Flo"), ed.carry("Gus")]
    laptops[0].command("start")
    branch_off(world, di, ed, moves=0)
    play(world, [di, ed, *carried], 3)
    play(world, laptops, 3)
    world.heal()
    world.run(8)
    assert di.hosts and ed.view.main_branch.name == "Ann"
    board = ed.board
    di.command("follow")
    world.run(20)
    assert laptops[0].statuses() == ["here"] * 4 + ["away", "here", "away"]
    assert ed.board == board and ed.view.main_branch.name == "Ann"
    ed.command("follow")
    world.run(3)
    assert are_together([*laptops, di, ed, *carried])


def test_a_host_with_no_seat_that_handed_over_is_still_heard_when_it_goes_on_alone(world):
    ann = world.host(headless=True, rules=make_rules(tokens=9), options=Options(pace_ms=0, grace_ms=0))
    bo, phone = world.join("Bo"), ann.carry("Cy")
    ann.command("start")
    world.run(2)
    ann.command("quit")
    world.run(2)
    # Any change of a contact drops those of the laptops that have no seat.
    bo.move_house()
    play_to_hand(world, [bo], 2)
    assert bo.hosts and [each.key for each in bo.view.table.contacts] == [bo.key]
    world.isolate(ann)
    ann.resume()
    world.run(6)
    ann.command("takeover")
    world.run(3)
    play(world, [ann.carry("Cy", phone.secret)], 5)
    world.heal()
    world.run(15)
    assert [[rival.host.key for rival in each.view.rivals] for each in (ann, bo)] == [[bo.key], [ann.key]]


def test_three_lines_come_together(world):
    *main, di, ed = laptops = table(world, 5)
    branch_off(world, di)
    play(world, [*main, ed], 4)
    branch_off(world, ed)
    play(world, main, 4)
    world.heal()
    world.run(8)
    assert [[each.name for each in who.view.rivals] for who in (di, ed)] == [["Ann", "Ed"], ["Ann", "Di"]]
    for each in (di, ed):
        each.command("follow")
    world.run(3)
    assert are_together(laptops)


@pytest.mark.parametrize("people", [2, 3])
def test_a_branch_on_which_nobody_moved_goes_back_by_itself(world, people):
    host, *_, last = laptops = table(world, people)
    branch_off(world, last, moves=0)
    play(world, laptops[:-1], 3)
    world.heal()
    world.run(8)
    assert are_together(laptops) and host.hosts and not host.notices("lost")


def test_a_table_with_most_of_its_laptops_is_not_moved_by_a_branch_that_claims_more(world):
    ann, _, cy = table(world, 3)
    strangers = tuple(bytes([each]) * 32 for each in range(9))

    def boast(data):
        message = read_message(data[4:])
        is_line = isinstance(message, m.Line)
        return frame(replace(message, voters=strangers, present=strangers)) if is_line else data

    cy.rewrite = boast
    branch_off(world, cy, moves=0)
    world.heal()
    cy.node.own.roles._go_to = lambda _: None
    world.run(20)
    assert ann.hosts and ann.view.main_branch.name == "Cy"


def test_a_host_that_was_cut_off_and_took_over_comes_back_to_the_majority(world):
    ann, *rest = laptops = table(world, 3)
    branch_off(world, ann, moves=3)
    play(world, rest, 3)
    world.heal()
    world.run(8)
    ann.command("follow")
    world.run(3)
    assert are_together(laptops) and not ann.view.table.branches


def test_resuming_first_does_not_lead_to_a_line_that_is_fuller_only_so_far(world):
    *main, di, ed = table(world, 5)
    branch_off(world, di, ed)
    play_to_hand(world, main, 3)
    main[0].command("adjourn")
    world.heal()
    main[1].resume()
    world.run(20)
    assert (main[1].view.role, main[1].board.hand_number) == ("lost", 3)


def test_nor_to_one_that_a_lone_player_has_taken_further(world):
    ann, bo, cy, di = table(world, 4)
    branch_off(world, di, moves=9)
    play(world, [ann, bo, cy], 4)
    ann.command("adjourn")
    world.heal()
    for each in (ann, bo, cy):
        each.resume()
        world.run(20)
    assert ann.hosts and ann.statuses() == ["here", "here", "here", "away"] and di.view.main_branch


@pytest.mark.parametrize("later_term", [False, True])
def test_a_takeover_starts_from_the_furthest_log_in_reach(world, later_term):
    ann, bo, cy, di, ed = table(world, 5)
    world.isolate(ed)
    if later_term:
        ann.kill()
        world.run(8)
    play_to_hand(world, [di, bo, cy, *([] if later_term else [ann])], 3)
    board = di.board
    for each in (ann, bo, cy):
        each.kill()
    world.heal()
    world.run(6)
    ed.command("takeover")
    world.run(4)
    assert di.board == ed.board and di.board.move >= board.move
    assert {di.view.role, ed.view.role} == {"host", "guest"}
    assert ed.events(GivingWay) == ([GivingWay("Di")] if later_term else [])


def test_a_line_that_cannot_be_reached_after_all_is_given_up(world, split):
    ann, bo, _, di = split
    di.kill()
    bo.begin("follow")
    world.run(14)
    assert "did not answer" in bo.refusal.text and bo.view.table == ann.view.table


def test_a_vote_on_the_first_line_binds_again_on_coming_back_to_it(world):
    ann, bo, cy = laptops = table(world, 3)
    world.isolate(cy)
    world.run(6)
    cy.node.context.promise(7)
    branch_off(world, cy)
    world.heal()
    world.run(6)
    cy.command("follow")
    world.run(8)
    assert are_together(laptops) and ann.node.context.log.term > 7 and not bo.view.table.branches


def test_nobody_goes_back_to_a_host_that_they_voted_out(world):
    ann, bo, cy, di, ed = table(world, 5)
    world.isolate(ann)
    world.run(8)
    play(world, [bo, cy, di, ed], 4)
    bo.kill()
    ed.kill()
    world.run(5)
    cy.command("takeover")
    world.run(3)
    world.heal()
    world.run(8)
    assert not cy.notices("rival") and ann.view.table == cy.view.table


def line(branch, present, people=1, moves=9, phase="playing"):
    """One of five voters' branches, which all parted at entry 5, after 3 moves."""
    branches = (bytes([branch]) * 16,) if branch else ()
    keys = tuple(bytes([key]) * 32 for key in range(5))
    forks, last = tuple(Fork(each, EntryId(1, 5), 3) for each in branches), EntryId(1 + bool(branch), 20)
    movers = tuple(Mover(key, last if at < people else EntryId(1, 4)) for at, key in enumerate(keys))
    summary, moved = Summary("tokens", phase, 1, 1, 30, ()), movers[0].moved
    return m.Line(branches, forks, last, moved, keys, keys[:present], summary, 3 + moves, movers)


@pytest.mark.parametrize(
    "lines",
    [
        [line(2, 3, people=0, moves=0), line(0, 1), line(1, 1)],
        [line(2, 1, people=2, moves=2), line(0, 2), line(1, 2)],
        [line(2, 1, moves=10), line(0, 2, phase="over"), line(1, 2)],
        [line(2, 2, moves=1), line(0, 1, moves=1), line(1, 1, moves=1)],
        [line(0, 1), line(1, 1), line(2, 1)],
        [replace(line(1, 1), forks=(Fork(bytes([1]) * 16, EntryId(2, 5)),)), line(0, 2)],
        [replace(line(1, 1), moves=0, movers=()), line(0, 2, people=0, moves=0)],
    ],
    ids=["majority", "people", "moves, then a result", "present", "id", "deposed", "uncounted moves"],
)
def test_every_peer_ranks_the_lines_alike(lines):
    assert all(ranked(order) == lines for order in permutations(lines))


def test_the_line_modes_hear_both_lines_in_sentences(split):
    lines = split_of(split[3].view)
    ours, theirs = (english(in_sentences(each.title, each.summary)) for each in (lines.ours, lines.theirs))
    assert re.match(
        r"This table: Hand 1, after \d+ moves?\. Playing there: Di\. Standings: Ann, 9 tokens; ", ours
    )
    assert re.match(
        r"At Ann's: Hand 4, after \d+ moves\. Playing there: Ann, Bo and Cy\. Standings: ", theirs
    )
