"""Each dishonest host is the real one, with one thing changed behind its guests' backs."""

import pytest
from msgspec.structs import replace

from ono99lan.model.events import Committed, Opened, Revealed, Share, Snapshot
from ono99lan.model.notices import Unchecked
from ono99lan.rules.events import HandEnded, MatchEnded, Played, Standing
from ono99lan.wire import messages as m
from ono99lan.wire.frames import read_message
from tools.harness.world import on_turn


def tamper(host, change):
    """`change` sees each event before the host signs it, and returns those to sign instead."""
    writer = host.node.host.writer
    append = writer.append
    writer.append = lambda *events: append(*(new for event in events for new in change(event)))


def withhold(laptop, kind):
    laptop.rewrite = lambda data: b"" if isinstance(read_message(data[4:]), kind) else data


def verdict(laptop):
    [notice] = laptop.notices("verified", "unchecked", "mismatch")
    return notice.event, notice.text


def assert_caught(guests, words):
    for guest in guests:
        kind, text = verdict(guest)
        assert kind == "mismatch" and words in text, text


def test_a_host_that_swaps_a_card(world):
    host, *guests = laptops = world.table(3)
    hand = host.node.host.writer.hand
    index = max(at for at, card in enumerate(hand.pile) if card not in hand.held[0])
    hand.held[0][0], hand.pile[index] = hand.pile[index], hand.held[0][0]
    host.node.own.guest._hand = tuple(hand.held[0])
    world.play_hand(laptops)
    assert_caught(guests, "the deck")
    assert "Ann" in verdict(guests[0])[1]


def test_a_host_that_stacks_a_guests_draw(world):
    host, bo = laptops = world.table(2)
    world.play_until_turn_of(bo, laptops)
    pile = host.node.host.writer.hand.pile
    index = next(at for at, card in enumerate(pile) if card != pile[0])
    pile[0], pile[index] = pile[index], pile[0]
    world.play_hand(laptops)
    assert_caught([bo], "you were given")


def test_a_host_that_picks_its_contribution_after_seeing_the_others(world):
    host, *guests = laptops = world.table(3, start=False)

    def pick_late(event):
        if isinstance(event, Committed):
            dealer = host.node.host._dealer
            dealer.deal = dealer.deal._replace(contribution=b"a deck that suits the host......")
        return [event]

    tamper(host, pick_late)
    host.command("start")
    world.play_hand(laptops)
    assert_caught(guests, "changed its part of the shuffle")


def test_a_host_that_replaces_a_players_contribution(world):
    host, bo = laptops = world.table(2, start=False)
    forged = Share(0, bytes(32))
    tamper(host, lambda e: [Opened((forged, e.contributions[1])) if isinstance(e, Opened) else e])
    host.command("start")
    world.play_hand(laptops)
    assert_caught([bo], "not the one that was committed to")


def test_a_host_that_commits_twice_to_have_a_choice(world):
    host, bo = laptops = world.table(2, start=False)
    spare = Share(0, bytes(32))
    tamper(
        host, lambda e: [replace(e, commitments=(spare, *e.commitments)) if isinstance(e, Committed) else e]
    )
    host.command("start")
    world.play_hand(laptops)
    assert_caught([bo], "twice")


def test_a_host_that_allows_an_illegal_move(world):
    host, *guests = laptops = world.table(3)
    hand = host.node.host.writer.hand
    cheat = next(each for each in guests if each.seat != host.board.turn)
    hand.board = replace(hand.board, turn=cheat.seat)
    cheat.inject(m.Play(1, 0, next(card for card in cheat.view.hand if card.isdigit())))
    world.play_hand(laptops)
    assert_caught(guests, "the rules do not allow it")


def test_a_host_that_misreports_a_total(world):
    host, *guests = laptops = world.table(3)
    tamper(host, lambda e: [replace(e, total=e.total + 1) if isinstance(e, Played) and e.total < 20 else e])
    world.play_hand(laptops)
    assert_caught(guests, "but the host said")


def test_a_host_that_turns_the_play_round(world):
    host, bo = laptops = world.table(2)
    tamper(host, lambda e: [replace(e, direction=-e.direction) if isinstance(e, Played) else e])
    world.play_hand(laptops)
    assert_caught([bo], "what followed move 1")


def test_a_host_that_pockets_tokens(world):
    host, bo = laptops = world.table(2)
    rich = (Standing(9), Standing(1))
    tamper(host, lambda e: [replace(e, standings=rich) if isinstance(e, HandEnded) else e])
    world.play_hand(laptops)
    assert_caught([bo], "the tokens or the points")


def test_a_host_that_changes_the_standings_between_hands_or_names_itself_the_winner(world):
    host, bo = laptops = world.table(2)
    world.play_hand(laptops)

    def cheat(event):
        if isinstance(event, Snapshot):
            board = replace(event.table.board, standings=(Standing(9), Standing(0)))
            return [Snapshot(replace(event.table, board=board))]
        return [MatchEnded((0,), early=False) if isinstance(event, MatchEnded) else event]

    tamper(host, cheat)
    for laptop in laptops:
        laptop.command("ready")
    world.run(1)
    host.command("end")
    first, second = bo.notices("mismatch")
    assert "changed the standings" in first.text and "winner" in second.text


def test_a_hand_that_is_never_revealed_is_unchecked(world):
    host, bo = laptops = world.table(2)
    tamper(host, lambda event: [] if isinstance(event, Revealed) else [event])
    world.play_hand(laptops)
    kind, text = verdict(bo)
    assert kind == "unchecked" and "did not reveal" in text


@pytest.mark.parametrize(("withheld", "others_say"), [(m.Commit, "verified"), (m.Open, "unchecked")])
def test_a_silent_guest_cannot_hold_up_the_deal(world, withheld, others_say):
    host, bo, cy = laptops = world.table(3, start=False)
    withhold(cy, withheld)
    host.command("start")
    world.run(2.1)
    assert on_turn(laptops)
    world.play_hand(laptops)
    assert (verdict(bo)[0], verdict(cy)[0]) == (others_say, "unchecked")


def test_a_host_that_deals_again_after_seeing_the_contributions(world):
    host, bo = laptops = world.table(2, start=False)
    withhold(bo, m.Open)
    host.command("start")
    host.node.host._dealer.deal = bo.rewrite = None
    world.run(1)
    world.play_hand(laptops)
    assert [each.doubt for each in bo.events(Unchecked)] == ["deal_abandoned", "dealt_twice"]
    assert not bo.notices("verified")
    assert "began its deal twice" in bo.notices("unchecked")[1].text


def test_nobody_opens_before_every_commitment_is_out(world):
    host, _, cy = world.table(3, start=False)
    withhold(cy, m.Commit)
    host.command("start")
    world.run(1)
    assert host.heard(m.Commit) and not host.heard(m.Open)
