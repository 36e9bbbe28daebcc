from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from ono99lan.model.events import Committed, TookOver
from ono99lan.model.table import Options
from ono99lan.rules.editions import make_rules
from ono99lan.table.deal import shamir
from ono99lan.wire import messages as m
from ono99lan.wire.frames import read_entry
from tools.harness.world import on_turn


@given(st.integers(0, 2**256 - 1), st.integers(2, 5), st.integers(0, 99))
def test_any_needed_points_give_the_secret_and_fewer_do_not(secret, needed, seed):
    points = shamir.split(secret, needed, 6, Random(seed))
    assert {shamir.combine(each) for each in combinations(points, needed)} == {secret}
    assert secret not in {shamir.combine(each) for each in combinations(points, needed - 1)}


def under_way(world, people, **choices):
    laptops = world.table(people, options=Options(pace_ms=0), **choices)
    for _ in range(3):
        assert world.run(9, until=lambda: any(each.view.legal for each in laptops))
        on_turn(laptops).play()
    world.run(2)
    return laptops


def succeed(world, host, guests):
    """Kills the host, and says whether its successor has the same cards in the same places."""
    hand = host.node.host.writer.hand
    host.kill()
    assert world.run(10, until=lambda: any(each.hosts for each in guests))
    [successor] = [each for each in guests if each.hosts]
    is_same = vars(successor.node.host.writer.hand) == vars(hand)
    world.run(0.2)
    assert successor.events(TookOver)[-1].whole == is_same
    return is_same


@pytest.mark.parametrize("rules", [make_rules(), make_rules("modern"), make_rules(manual_draw=True)])
def test_bots_and_the_absent_keep_their_cards_and_the_hand_is_verified(world, rules):
    host, *guests, ed = under_way(world, 5, bots=1, rules=rules)
    ed.kill()
    assert succeed(world, host, guests)
    host.resume()
    ed.resume()
    world.run(4)
    world.play_hand([host, *guests, ed])
    assert all(each.notices("verified") for each in (host, *guests, ed))


def test_a_successor_shares_the_deck_in_its_turn(world):
    host, bo, cy, di = under_way(world, 4)
    assert succeed(world, host, [bo, cy, di])
    for each in (cy, di):
        each.node.context.durable.parts = each.node.context.durable.parts[-1:]
    host.records = [each for each in host.records if not getattr(each, "part", None)]
    host.resume()
    world.run(4)
    assert succeed(world, bo, [host, cy, di])


def test_parts_outlast_a_restart(world):
    host, *guests = under_way(world, 3)
    world.isolate(host)
    for each in guests:
        each.kill()
        each.resume()
    world.run(5)
    guests[0].command("takeover")
    assert succeed(world, host, guests) and not guests[0].view.table.branches


def test_older_parts_serve_a_voter_who_missed_the_newer_ones(world):
    host, bo, cy, di, ed = under_way(world, 5)
    world.isolate(di)
    ed.command("quit")
    world.run(1)
    assert len(bo.node.context.durable.parts) == 2
    world.cut = {frozenset((host, di))}
    assert succeed(world, host, [bo, cy, di])


@pytest.mark.parametrize(("people", "is_whole"), [(5, True), (3, False)])
def test_a_bad_part_is_passed_over_or_else_the_cards_are_shuffled_anew(world, people, is_whole):
    host, *guests = under_way(world, people)
    durable, hands = guests[-1].node.context.durable, [each.view.hand for each in guests]
    durable.parts = tuple(replace(each, y=bytes(33)) for each in durable.parts)
    assert succeed(world, host, guests) == is_whole
    assert [each.view.hand for each in guests] == hands


def test_an_old_host_whose_journal_is_behind_gives_the_deck_to_its_successor(world):
    host, bo = laptops = under_way(world, 2)
    world.play_until_turn_of(bo, laptops)
    kept = len(host.records)
    bo.play()
    hand = host.view.hand
    host.kill()
    del host.records[kept:]
    host.resume()
    world.run(8)
    assert bo.events(TookOver)[-1].whole and host.view.hand == hand


def test_a_part_comes_before_the_commitments_and_to_voters_alone(world):
    host, bo, _ = world.table(3, start=False)
    watcher = world.join("Di", watch=True)
    host.command("start")

    def is_committed(message):
        return isinstance(message, m.Entry) and Committed in map(type, read_entry(message.body)[2])

    first = next(
        each for each in bo.heard(m.Part | m.Entry) if isinstance(each, m.Part) or is_committed(each)
    )
    assert first.part.needed == 2 and not watcher.heard(m.Part)


def test_the_guest_at_a_table_of_two_holds_no_part(world):
    _, bo = under_way(world, 2)
    assert not bo.heard(m.Part)
