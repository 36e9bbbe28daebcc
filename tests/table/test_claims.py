"""A seat goes to a new key when somebody else at the table agrees."""

import pytest

from ono99lan.model import commands as c
from ono99lan.rules.editions import make_rules
from ono99lan.wire import messages as m
from ono99lan.wire.frames import order_message


def gone(world, laptop):
    hand = laptop.view.hand
    laptop.kill()
    world.run(1)
    return hand


@pytest.mark.parametrize("device", ["laptop", "phone"])
def test_the_cards_stay_everyone_is_told_the_hand_verifies_and_the_old_key_is_shut_out(world, device):
    ann, bo, cy = world.table(3)
    hand = gone(world, bo)
    again = world.join("bo") if device == "laptop" else cy.carry("BO")
    assert again.view.namesake == c.Person("Bo", bo.key)
    again.command("claim")
    cy.command("allow Bo")
    assert again.view.hand == () and "runs the table" in cy.refusal.text
    ann.command("allow Bo")
    assert (again.seat, again.view.name, again.view.hand, ann.view.watchers) == (1, "Bo", hand, ())
    world.play_hand([ann, again, cy])
    world.run(1)
    assert all(each.notices("reseated") and each.notices("verified") for each in (ann, again, cy))
    bo.resume()
    world.run(10)
    assert "given to another device" in bo.finish_text and again.finish is None
    assert bo.key not in ann.view.table.voters and (again.key in ann.view.table.voters) == (
        device == "laptop"
    )


def test_a_no_shows_no_card_and_a_yes_is_for_the_one_who_was_asked_about(world):
    ann, bo = world.table(2)
    gone(world, bo)
    first, second = world.join("Eve"), world.join("Bo")
    first.command("claim Bo")
    second.command("claim Bo")
    assert second.refusal.change.code == "seat_not_free"
    ann.command("deny Bo")
    assert first.refusal.change.code == "claim_denied"
    second.command("claim Bo")
    ann.command(c.AnswerClaim(c.Person("Bo", bo.key), True, first.key))
    second.inject(order_message(c.AnswerClaim(c.Person("Bo", bo.key), True, second.key)))
    assert ann.view.table.players[1].key == bo.key
    assert not any(each.receipt for who in (first, second) for each in who.heard(m.Entry))


def test_only_an_away_seat_can_be_claimed_and_only_by_somebody_with_none(world):
    ann, bo, cy = world.table(3, bots=1)
    eve = world.join("Eve")
    for key in (ann.key, bo.key, eve.key):
        eve.inject(m.Claim(key))
    gone(world, bo)
    cy.inject(m.Claim(bo.key))
    assert [each.change.code for each in eve.notices("refused")] == ["seat_not_free"] * 3
    assert cy.refusal.change.code == "wrong_time" and not any(each.claims for each in ann.view.watchers)


@pytest.mark.parametrize("why", ["back", "claimant gone", "removed"])
def test_a_claim_lapses(world, why):
    ann, bo = world.table(2)
    gone(world, bo)
    eve = world.join("Eve")
    eve.command("claim Bo")
    {"back": bo.resume, "claimant gone": eve.kill, "removed": lambda: ann.command("remove Bo")}[why]()
    world.run(5)
    ann.command("allow Bo")
    assert "Nobody is asking" in ann.refusal.text and ann.view.table.players[1].key == bo.key


def test_the_organisers_own_seat_is_given_back_by_any_player_and_with_it_the_table(world):
    host = world.host(headless=True)
    bo, cy = host.carry("Bo"), host.carry("Cy")
    bo.command("start")
    host.do("disconnect", bo.key)
    again = host.carry("Bo")
    again.command("claim")
    cy.command("allow Bo")
    assert again.view.runs_table and host.carry("Bo", bo.secret).finish_code == "seat_given"


def test_a_host_whose_laptop_died_comes_back_on_a_phone(world):
    ann, bo, cy = world.table(3)
    hand = gone(world, ann)
    world.run(8)
    again = cy.carry("Ann")
    again.command("claim")
    bo.command("allow Ann")
    assert again.view.hand == hand and again.view.runs_table and not bo.view.table.is_on_loan
    ann.resume()
    world.run(10)
    assert ann.finish_code == "seat_given"


@pytest.mark.parametrize("bots", [0, 4], ids=["with room", "full"])
def test_in_the_lobby_it_leaves_no_second_seat_behind(world, bots):
    ann = world.host(rules=make_rules("modern"), bots=bots)
    bo = ann.carry("Bo")
    ann.do("disconnect", bo.key)
    again = ann.carry("Bo")
    again.command("claim")
    ann.command("allow Bo")
    assert [each.name for each in ann.view.table.players if each.key] == ["Ann", "Bo"]
    assert again.view.name == "Bo" and ann.view.watchers == ()


def test_a_device_that_is_still_connected_is_told_at_once(world):
    ann, bo, _ = world.table(3)
    ann.command("skip Bo")
    again = ann.carry("Bo")
    again.command("claim")
    ann.command("allow Bo")
    assert bo.finish_code == "seat_given" and ann.statuses() == ["here"] * 3


def test_a_namesake_is_not_dealt_in_as_somebody_new_until_they_say_that_they_are(world):
    world.host(headless=True, start_at=2)
    bo, cy = world.join("Bo", auto="easy"), world.join("Cy", auto="easy")
    gone(world, bo)
    other = world.join("Bo")
    assert world.run(300, until=lambda: cy.board.hand_number == 2) and other.seat is None
    other.command("name Bo 2")
    assert world.run(300, until=lambda: other.seat is not None) and other.view.namesake is None
