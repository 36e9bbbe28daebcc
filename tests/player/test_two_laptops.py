"""Two laptops and some phones, where one laptop goes during a series, a queue or a claim to a seat."""

import pytest

from ono99lan.errors import UserError
from ono99lan.model import commands as c
from ono99lan.model import notices as n
from ono99lan.model.choices import Choices
from ono99lan.player.laptop.phone import JoinRequest
from ono99lan.player.offers.commands import AddCompanion, Confirmed
from ono99lan.player.seat.result import result_sentences
from tests.player.test_phones import invited, scan, secret
from tests.support.seats import crash, heard, join, labels, offers, statuses
from tools.harness.words import english

SEVEN = ("Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")


def do(world, who, command, seconds=1):
    who.do(Confirmed(command))
    world.run(seconds)


def allow(world, seat):
    seat.do(seat.presentation.question.answers[0].command)
    world.run(1)


def two_laptops(world, *names, companions=(), **choices):
    menu = world.menu("Ann", table="Kitchen", companions=companions, **{"pace": 0, "tokens": 0} | choices)
    ann, bo = invited(world, world.sit(menu.host(Choices(bots=0)))), join(world, "Bo")
    phones = [scan(world, ann, name) for name in names]
    do(world, ann, c.StartMatch())
    return ann, bo, phones


def play(world, seats, until=lambda view: view.board.phase == "over"):
    """Bo goes for the highest total, safe or not, and everybody else for the highest that is safe."""
    deadline = world.now + 900
    while not until(seats[0].view):
        assert world.now < deadline
        for seat in seats:
            if (view := seat.view).legal:
                cards = view.legal if view.name == "Bo" else view.game.safe_moves() or view.legal
                seat.do(Confirmed(c.PlayCard(max(cards, key=view.game.total_after))))
            elif seat.next_step() in ("deal", "ready"):
                seat.do(c.BeReady())
        world.run(0.1)
    world.run(1)


def resume(world, name):
    seat = world.sit(world.menu(name).resume(name))
    world.run(15)
    return seat


@pytest.fixture
def queued(world):
    """Nine people, in the lobby after a match in which Bo came last."""
    ann, bo, phones = two_laptops(world, *SEVEN, series=3)
    play(world, [ann, bo, *(each.seat for each in phones)])
    do(world, ann, c.RequestRematch())
    assert [each.name for each in ann.view.queue] == ["Bo"]
    return ann, bo, phones


@pytest.mark.parametrize("overnight", [False, True])
def test_a_laptop_whose_player_is_in_the_queue_can_take_over_and_gives_the_table_back(
    world, queued, overnight
):
    ann, bo, _ = queued
    do(world, ann, c.StartMatch())
    assert ann.view.heirs == (bo.view.key,)
    if overnight:
        do(world, ann, c.Adjourn())
        world.wait_for(ann.close())
        world.wait_for(bo.close())
        bo = resume(world, "Bo")
    else:
        crash(world, ann)
        world.run(15)
    assert "Take over" in labels(offers(bo))
    do(world, bo, c.TakeOver(), 5)
    cy = scan(world, invited(world, bo), "Cy")
    assert (bo.view.role, bo.view.seat, len(cy.seat.view.hand)) == ("host", None, 4)
    do(world, bo, c.EndMatch())
    ann = resume(world, "Ann")
    assert world.run(60, until=lambda: ann.view.role == "host" and bo.view.role == "guest")
    assert [each.name for each in ann.view.queue] == ["Bo"]


def test_a_newcomer_in_the_queue_has_no_vote(world):
    ann, bo, _ = two_laptops(world)
    join(world, "Zoe")
    world.run(5)
    assert [each.name for each in ann.view.queue] == ["Zoe"]
    assert ann.view.table.voters == (ann.view.key, bo.view.key)


def test_start_asks_if_somebody_is_away_while_another_waits_for_a_seat(world, queued):
    ann, _, phones = queued
    assert ann.question(c.StartMatch()) is None
    phones[0].sleep()
    world.run(1)
    assert english(ann.question(c.StartMatch()).text).startswith("Away: Cy. Waiting for a seat: Bo.")


def test_whoever_resumes_at_a_table_that_has_filled_up_joins_its_queue(world):
    ann, bo, phones = two_laptops(world, *SEVEN, series=3)
    play(world, [ann, bo, *(each.seat for each in phones)])
    world.wait_for(bo.close())
    do(world, ann, c.RequestRematch())
    bo = resume(world, "Bo")
    assert bo.ending is None and [each.name for each in ann.view.queue] == ["Bo"]


def test_a_rooms_screen_that_was_replaced_is_offered_to_take_over(world):
    room = world.sit(world.menu("TV", table="Kitchen", pace=0).display())
    bo, cy = join(world, "Bo"), scan(world, room, "Cy")
    do(world, cy, c.StartMatch())
    crash(world, room)
    world.run(15)
    do(world, bo, c.TakeOver(), 5)
    play(world, [bo, scan(world, invited(world, bo), "Cy").seat], until=lambda view: view.board.move > 4)
    room = resume(world, "TV")
    assert room.view.role == "guest"
    crash(world, bo)
    world.run(15)
    assert "Take over" in labels(offers(room))


def test_a_laptop_that_missed_somebodys_return_does_not_say_that_they_left(world):
    ann, bo, (cy, di) = two_laptops(world, "Cy", "Di", tokens=1)
    cy.sleep()
    world.run(1)
    crash(world, bo)
    cy.wake(JoinRequest("Cy"))
    world.run(5)
    play(world, [ann, cy.seat, di.seat], until=lambda view: view.board.hand_number > 1)
    for person in [each for each in ann.people() if each.name in ("Ann", "Di")]:
        do(world, ann, c.GiveTokens(person, 9))
    play(world, [ann, cy.seat, di.seat], until=lambda view: view.board.standings[2].out)
    play(world, [ann, di.seat], until=lambda view: view.board.phase == "playing")
    do(world, ann, c.EndMatch())
    bo = resume(world, "Bo")
    there, here = ([*map(english, result_sentences(each.result(each.view)))][:4] for each in (ann, bo))
    assert here == there and 2 not in bo.view.left


@pytest.mark.parametrize("at_the_keyboard", [False, True])
def test_a_claim_to_a_seat_outlasts_a_change_of_host(world, at_the_keyboard):
    ann, bo, (old,) = two_laptops(world, "Cy")
    old.sleep()
    world.run(1)
    if at_the_keyboard:
        do(world, bo, AddCompanion("Cy"))
    else:
        new = invited(world, bo).phones.admit(secret("new"), bo.phones.link.invitation, JoinRequest("Cy"))
        world.run(1)
        do(world, new, c.ClaimSeat(new.seat.view.namesake))
    crash(world, ann)
    world.run(15)
    do(world, bo, c.TakeOver(), 5)
    allow(world, bo)
    assert statuses(bo)["Cy"] == "here" and not bo.view.watchers


@pytest.mark.parametrize("in_the_lobby", [False, True])
def test_a_host_who_resumes_a_series_between_matches_is_told_of_a_missing_laptop(world, in_the_lobby):
    ann, bo, _ = two_laptops(world, series=3)
    play(world, [ann, bo])
    if in_the_lobby:
        do(world, ann, c.RequestRematch())
    do(world, ann, c.Adjourn())
    world.wait_for(ann.close())
    world.wait_for(bo.close())
    assert "Bo's laptop is missing" in heard(resume(world, "Ann"), n.LaptopsMissing)[0].text


def test_a_laptop_gets_in_again_when_all_who_shared_it_have_moved_to_phones(world):
    ann, bo, _ = two_laptops(world, companions=["Kid"])
    crash(world, ann)
    world.run(15)
    do(world, bo, c.TakeOver(), 5)
    for name in ("Ann", "Kid"):
        phone = scan(world, invited(world, bo), name)
        do(world, phone, c.ClaimSeat(phone.seat.view.namesake))
        allow(world, bo)
    world.wait_for(resume(world, "Ann").close())
    with pytest.raises(UserError, match="seat_given"):
        join(world, "Ann")
    assert join(world, "Ann").view.role == "guest"


def test_the_lobby_waits_for_the_host_when_the_tables_owner_is_away(world):
    ann, bo, _ = two_laptops(world)
    cy = scan(world, invited(world, bo), "Cy")
    do(world, ann, c.EndMatch())
    crash(world, ann)
    world.run(15)
    do(world, bo, c.TakeOver(), 5)
    do(world, bo, c.RequestRematch())
    assert english(cy.seat.presentation.banner.text) == "Waiting for Bo to start."
