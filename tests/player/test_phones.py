"""Phones, with these tests in the place of the page."""

import pytest

from ono99lan.model import commands as c
from ono99lan.model import notices as n
from ono99lan.model.choices import Choices
from ono99lan.model.fields import Signed
from ono99lan.player.laptop.phone import JoinRequest
from ono99lan.player.laptop.phones import MOST_PHONES
from ono99lan.player.offers.commands import Confirmed, InvitePhones, SetMute
from ono99lan.player.seat.seat import Ending
from tests.support.errors import refused
from tests.support.seats import crash, heard, join, labels, muted, offers, statuses
from tools.harness.words import english


def host(world, **choices):
    return world.sit(world.menu("Ann", table="Kitchen", pace=0, **choices).host())


def invited(world, seat):
    seat.do(InvitePhones())
    world.run(0.1)
    return seat


def secret(name):
    return name.encode().ljust(32)


def scan(world, seat, name, **wish):
    phone = seat.phones.admit(secret(name), seat.phones.link.invitation, JoinRequest(name, **wish))
    world.run(0.2)
    return phone


def come_back(world, seat, name, **wish):
    """With nothing but its secret."""
    phone = seat.phones.admit(secret(name), "", JoinRequest("", **wish))
    world.run(0.2)
    return phone


def start(world, seat):
    seat.do(c.StartMatch())
    world.run(1)


def test_no_laptop_serves_until_a_phone_is_at_the_table_and_then_all_that_may(world):
    ann = host(world)
    bo, cy = join(world, "Bo", companions=["Ed"]), join(world, "Cy", phones=False)
    world.run(10)
    assert world.serving == [] and "Invite phones" not in labels(offers(cy))
    cy.do(InvitePhones())
    assert "turned off" in cy.told[-1].text
    invited(world, bo)
    world.run(10)
    assert world.serving == [bo.phones]
    scan(world, bo, "Di")
    world.run(1)
    assert (world.serving, bo.phones.links_elsewhere) == ([bo.phones, ann.phones], [ann.phones.link])
    late = join(world, "Flo")
    world.run(130)
    assert bo.phones.links_elsewhere == [ann.phones.link, late.phones.link]
    assert [len(heard(each, n.PhonesAtTable)) for each in (ann, bo, cy)] == [1, 0, 0]


def test_the_invitation_stands_in_for_the_code_and_nothing_else_gets_in(world):
    ann = world.sit(world.menu("Ann", table="Kitchen").host(code="owl 7"))
    bo = world.sit(world.menu("Bo").join_typed("Kitchen --code owl 7", None))
    phones = invited(world, bo).phones
    for wrong in ("", "owl 7", "é" * 8, phones.link.invitation[:-1]):
        with refused("not the invitation"):
            phones.admit(secret("Cy"), wrong, JoinRequest("Cy"))
    typed = " ".join(phones.link.invitation.upper())
    assert phones.admit(secret("Cy"), typed, JoinRequest(" \u202e")) is None
    phone = phones.admit(secret("Cy"), typed, JoinRequest("Cy\x1b", receipt=Signed(b"junk", bytes(64))))
    world.run(1)
    assert list(statuses(ann)) == ["Ann", "Bo", "Cy"] and len(ann.view.table.voters) == 2
    phone.seat.do(InvitePhones())
    phone.seat.do(c.StartMatch())
    world.run(1)
    assert ann.view.board.phase == "lobby"


def test_asleep_it_is_away_and_keeps_its_seat_and_its_mutes_in_the_lobby_too(world):
    ann = invited(world, host(world))
    phone = scan(world, ann, "Bo")
    phone.seat.do(SetMute("Ann", True))
    phone.sleep()
    world.run(1800)
    assert statuses(ann)["Bo"] == "away"
    start(world, ann)
    assert len(come_back(world, ann, "Bo").seat.view.hand) == 4 and muted(phone.seat) == {"Ann"}


def test_chat_waits_for_a_phone_that_is_asleep(world):
    ann = invited(world, host(world))
    phone = scan(world, ann, "Bo")
    phone.sleep()
    world.run(1)
    ann.do(c.SendChat("wake up"))
    chat = come_back(world, ann, "Bo").seat.presentation.chat
    assert [(each.name, each.words, each.own) for each in chat] == [("Ann", "wake up", False)]


def test_a_phone_that_waits_at_a_laptop_with_no_host_goes_on_when_that_leaves(world):
    ann, bo = host(world), invited(world, join(world, "Bo"))
    crash(world, ann)
    phone = scan(world, bo, "Cy")
    world.wait_for(bo.close())
    world.run(2)
    assert phone.ending == Ending()


def test_with_a_change_of_host_it_keeps_its_cards_by_its_receipt_where_no_deck_survives(world):
    ann, bo = invited(world, host(world)), join(world, "Bo")
    phone = scan(world, ann, "Cy")
    start(world, ann)
    hand, receipt = phone.seat.view.hand, phone.seat.receipt
    crash(world, ann)
    phone.sleep()
    world.run(5)
    moved = come_back(world, bo, "Cy", receipt=receipt)
    assert moved.seat is None and moved.is_awake
    bo.do(Confirmed(c.TakeOver()))
    world.run(5)
    assert moved.seat.view.hand == hand
    assert "New cards went to Ann." in next(each.text for each in bo.told if "host now" in each.text)


def test_it_waits_out_a_change_of_host_that_it_arrives_in(world):
    ann, bo, _ = host(world), invited(world, join(world, "Bo")), join(world, "Cy")
    start(world, ann)
    world.isolate(world.networks[0])
    phone = scan(world, bo, "Di")
    world.run(10)
    assert phone.seat.view.wants_seat and phone.ending is None


def test_removing_it_shuts_out_that_seat_and_neither_its_laptop_nor_other_phones(world):
    ann, bo = host(world), invited(world, join(world, "Bo"))
    phone = scan(world, bo, "Cy")
    ann.do(Confirmed(c.Remove([*ann.people()][2])))
    world.run(1)
    assert "removed you" in english(phone.ending.text) and "removed you" in english(
        scan(world, bo, "Cy").ending.text
    )
    scan(world, bo, "Di")
    assert statuses(ann) == {"Ann": "here", "Bo": "here", "Di": "here"}


@pytest.mark.parametrize("carrier", [0, 1])
@pytest.mark.parametrize(("order", "said"), [(c.CloseTable(), "closed"), (c.Adjourn(), "tonight")])
def test_it_hears_why_the_table_ended(world, carrier, order, said):
    seats = [host(world), join(world, "Bo")]
    phone = scan(world, invited(world, seats[carrier]), "Cy")
    start(world, seats[0])
    seats[0].do(Confirmed(order))
    world.run(0.1)
    world.wait_for(seats[carrier].close())
    assert said in english(phone.ending.text) and seats[carrier].phones not in world.serving
    with refused("not connected"):
        scan(world, seats[carrier], "Di")


def test_a_match_that_was_stopped_for_tonight_waits_for_its_phones_even_those_asleep(world):
    ann = invited(world, host(world))
    link = ann.phones.link
    scan(world, ann, "Bo")
    scan(world, ann, "Cy").sleep()
    start(world, ann)
    ann.do(Confirmed(c.Adjourn()))
    world.wait_for(ann.close())
    ann = world.sit(world.menu("Ann").resume())
    assert ann.phones.link[1:] == link[1:] and world.serving == [ann.phones]
    come_back(world, ann, "Bo")
    world.run(100)
    assert ann.view.table.paused
    come_back(world, ann, "Cy")
    assert not ann.view.table.paused


def test_watchers_fill_a_laptop_and_still_keep_no_player_out(world):
    ann, bo = invited(world, host(world)), invited(world, join(world, "Bo"))
    scan(world, bo, "Cy").sleep()
    watchers = [scan(world, ann, f"w{number}", watch=True) for number in range(MOST_PHONES)]
    with refused("takes 24 phones"):
        scan(world, ann, "Di")
    assert come_back(world, ann, "Cy").seat.view.seat == 2
    for each in watchers[:2]:
        each.sleep()
    world.run(0.1)
    assert scan(world, ann, "Di").seat and not ann.phones.knows(watchers[0])


def test_a_phone_at_a_full_table_joins_the_queue(world):
    ann = invited(world, world.sit(world.menu("Ann").host(Choices(bots=7))))
    assert "number 1 in the queue" in english(scan(world, ann, "Bo").seat.presentation.advice)
    assert not scan(world, ann, "Cy", watch=True).seat.view.wants_seat


@pytest.mark.parametrize("comes", [False, True])
def test_if_no_phone_comes_the_laptop_says_what_to_check(world, comes):
    ann = invited(world, host(world))
    if comes:
        ann.phones.admit(secret("Bo"), ann.phones.link.invitation, JoinRequest(""))
    world.run(61)
    assert [
        all(each in told.text for each in ("29998", "Nearby devices", "Safari"))
        for told in heard(ann, n.NoPhoneYet)
    ] == ([] if comes else [True])


@pytest.mark.parametrize("phones", [False, None])
def test_leaving_asks_first_if_no_laptop_could_take_the_phones(world, phones):
    host(world, phones=phones)
    bo = invited(world, join(world, "Bo"))
    scan(world, bo, "Cy")
    world.run(1)
    question = bo.question(c.Quit())
    assert ("Cy cannot play" in english(question.text)) == (phones is False)
