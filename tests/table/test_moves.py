import pytest

from ono99lan.model import commands as c
from ono99lan.model.table import Options
from ono99lan.rules.cards import CARDS
from ono99lan.rules.editions import make_rules
from ono99lan.rules.events import Played
from ono99lan.wire import messages as m
from ono99lan.wire.frames import read_entry
from tools.harness.world import World, on_turn


def test_a_wrong_move_is_refused_with_its_reason_and_changes_nothing(world):
    host, bo, cy = laptops = world.table(3)
    watcher = world.join("Di", watch=True)
    world.play_until_turn_of(bo, laptops)
    board, card = host.board, bo.view.hand[0]
    absent = next(each for each in CARDS if each not in bo.view.hand)
    for who, move, code in [
        (cy, m.Play(1, board.move, cy.view.hand[0]), "not_your_turn"),
        (bo, m.Play(1, board.move, absent), "not_in_hand"),
        (bo, m.Play(1, board.move + 1, card), "stale"),
        (bo, m.Play(2, board.move, card), "stale"),
        (bo, m.Draw(1, board.move), "no_draw"),
        (bo, m.AskRematch(), "wrong_time"),
        (bo, m.AskSeat(), "wrong_time"),
        (watcher, m.Play(1, board.move, card), "no_seat"),
    ]:
        before = len(who.notices("refused"))
        who.inject(move)
        assert [each.change.code for each in who.notices("refused")[before:]] == [code]
        assert (host.board, who.view.role) == (board, "guest")
    bo.play()
    assert host.board.move == board.move + 1


def test_a_repeated_move_is_made_once(world):
    host, bo = laptops = world.table(2)
    world.play_until_turn_of(bo, laptops)
    move = m.Play(1, host.board.move, bo.view.game.safe_moves()[0])
    bo.inject(move)
    bo.inject(move)
    assert (host.board.move, bo.refusal.change.code) == (move.move + 1, "stale")


def test_no_move_is_made_in_the_lobby(world):
    _, bo = world.table(2, start=False)
    bo.command(c.PlayCard("7"))
    assert bo.refusal.change.code == "not_playing"


def received(change_hidden_cards, watch):
    """All that reaches one peer in the first moves of a hand, and as it comes back after a crash."""
    world = World(3)
    host, bo, cy = laptops = world.table(3)
    spy = world.join("Di", watch=True) if watch else bo
    hand = host.node.host.writer.hand
    if change_hidden_cards:
        # Cards that will not be played in this test, and the part of the pile that will not be drawn.
        for seat in (0, 2):
            index = max(at for at, card in enumerate(hand.pile) if card != hand.held[seat][3])
            hand.held[seat][3], hand.pile[index] = hand.pile[index], hand.held[seat][3]
        hand.pile[10:] = reversed(hand.pile[10:])
    for _ in range(4):
        on_turn(laptops).play()
    spy.kill()
    spy.resume()
    world.run(2)
    assert (spy.board.move, spy.view.role, cy.board.phase) == (4, "guest", "playing")
    return spy.heard(m.Message), cy.heard(m.Message)


@pytest.mark.parametrize("watch", [False, True])
def test_what_a_peer_receives_does_not_depend_on_the_hidden_cards(watch):
    (spy, owner), (spy_again, owner_again) = received(False, watch), received(True, watch)
    assert spy == spy_again
    assert owner != owner_again


def test_the_deck_is_in_no_message_until_the_hand_ends(world):
    host, bo = world.table(2)
    secret = host.node.host.writer.secret()
    bodies = b"".join(entry.body for entry in bo.heard(m.Entry))
    assert secret.seed not in bodies and secret.contribution not in bodies
    world.play_hand([host, bo])
    assert secret.contribution in bo.heard(m.Entry)[-1].body


def test_a_move_is_written_before_it_is_announced(world):
    host, bo = laptops = world.table(2)
    world.play_until_turn_of(host, laptops)

    def look_at_the_journal(data):
        last = [entry for record in host.records for entry in getattr(record, "entries", ())][-1]
        written.append(read_entry(last.body)[2][0])
        return data

    written, host.rewrite = [], look_at_the_journal
    host.play()
    assert written[0] == bo.events(Played)[-1]


def test_a_forgotten_draw_waits_three_seconds_and_is_then_missed(world):
    laptops = world.table(3, rules=make_rules(manual_draw=True))
    first = on_turn(laptops)
    first.command(c.PlayCard(next(card for card in first.view.hand if card.isdigit())))
    assert (first.view.legal, len(first.view.hand)) == (("draw",), 3)
    first.command("draw")
    assert len(first.view.hand) == 4
    second = on_turn(laptops)
    second.command(c.PlayCard(next(card for card in second.view.hand if card.isdigit())))
    third = on_turn(laptops)
    third.play()
    third.command(c.PlayCard("7"))
    assert "on its way" in third.refusal.text
    world.run(2.5)
    assert first.board.move == 2
    world.run(0.6)
    assert (first.board.move, first.board.missed[second.seat], len(second.view.hand)) == (3, 1, 3)


def test_a_hint_is_a_legal_move_on_your_turn_if_the_host_allows(world):
    host, bo = laptops = world.table(2)
    world.play_until_turn_of(bo, laptops)
    bo.command("hint")
    assert bo.notices("hint")[0].change.advice.best in bo.view.legal
    host.command("hint")
    assert "not your turn" in host.refusal.text
    host.set(options=Options(hints=False))
    bo.command("hint")
    assert "hints off" in bo.refusal.text


@pytest.mark.parametrize(
    "rules",
    [
        make_rules(tokens=1),
        make_rules("computer", "score", score_limit=90, manual_draw=True, ono_on_tens=True),
        make_rules("classic", "single"),
        make_rules("modern"),
    ],
)
def test_everyone_verifies_every_hand_and_agrees_on_the_winner(world, rules):
    laptops = world.table(3, auto="normal", rules=rules, bots=1)
    assert world.run(600, until=lambda: all(each.board.phase == "over" for each in laptops))
    assert len({each.board for each in laptops}) == 1 and laptops[0].board.winners
    for laptop in laptops:
        assert len(laptop.notices("verified")) == laptop.board.hand_number
        assert not laptop.notices("mismatch", "unchecked", "refused")
