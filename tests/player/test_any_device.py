"""What people are asked when a phone runs the table, and when they come back on another device."""

import pytest

from ono99lan.model import commands as c
from ono99lan.model import notices as n
from ono99lan.model.choices import Choices
from ono99lan.player.laptop.phone import JoinRequest
from ono99lan.player.offers.commands import Confirmed, SetMute, SetOwnSums
from ono99lan.player.seat.seat import SeatStyle
from ono99lan.store.settings import read_remembered
from ono99lan.ui.web.table_state import people_state
from tests.player.test_phones import host, invited, scan, secret, start
from tests.support.seats import crash, heard, join, labels, my_matches, offers, statuses
from tools.harness.words import english


def display(world):
    return world.sit(world.menu("Ann", table="Kitchen", pace=0).display())


def test_the_organisers_phone_has_the_hosts_offers_and_questions_but_cannot_close_the_table(world):
    room = display(world)
    ann, bo = scan(world, room, "Ann").seat, scan(world, room, "Bo").seat
    assert statuses(room) == {"Ann": "here", "Bo": "here"}
    assert labels(ann.presentation.at("button")) == [
        "Start",
        "Add a bot",
        "Quick match",
        "Table options",
        "Invite phones",
    ]
    assert labels(bo.presentation.at("button")) == ["Ready", "Invite phones"]
    start(world, ann)
    assert labels(ann.presentation.at("menu"))[:4] == labels(room.presentation.at("menu"))[:4]
    person = [*ann.people()][1]
    assert labels(ann.offers_about(person)) == labels(room.offers_about(person))
    for order in (c.EndMatch(), c.Adjourn(), c.Remove(person), c.Promote(person)):
        assert ann.question(order) == room.question(order) is not None
    ann.do(Confirmed(c.CloseTable()))
    world.run(1)
    assert room.ending is None


def test_start_asks_while_somebody_types_a_name_and_an_open_form_does_not_hold_it_for_ever(world):
    room = display(world)
    ann = scan(world, room, "Ann").seat
    ann.do(c.AddBot())
    asked = []
    for _ in range(45):
        room.phones.admit(secret("Bo"), room.phones.link.invitation, JoinRequest(""))
        world.run(3)
        asked.append(ann.question(c.StartMatch()) is not None)
    assert asked[:39] == [True] * 39 and not asked[-1]


def test_a_phone_that_has_just_woken_may_nudge_too(world):
    ann = invited(world, host(world))
    phone = scan(world, ann, "Bo")
    start(world, ann)
    while not ann.view.legal:
        phone.seat.do(c.PlayCard(phone.seat.view.game.safe_moves()[0]))
    assert "Nudge Ann" not in labels(offers(phone.seat))
    world.run(16)
    assert {"Nudge Ann", "Let a bot play"} & {*labels(offers(phone.seat))} == {"Nudge Ann"}
    phone.sleep()
    world.run(45)
    assert "Let a bot play" in labels(offers(scan(world, ann, "Bo").seat))


def test_the_question_comes_when_the_namesake_goes_and_a_no_is_not_asked_again_or_remembered(world):
    ann = invited(world, host(world))
    old = scan(world, ann, "Bo")
    start(world, ann)
    bo = join(world, "Bo")
    assert bo.presentation.question is None
    old.sleep()
    world.run(1)
    question = bo.presentation.question
    assert english(question.title) == "Are you Bo?" and len(heard(bo, n.NamesakeAway)) == 1
    bo.do(question.on_decline)
    world.run(1)
    assert bo.presentation.question is None and "I am Bo" in labels(offers(bo))
    assert read_remembered().name is None
    bo.do(c.Rename("Bob"))
    assert read_remembered().name == "Bob"


def test_a_phone_whose_laptop_went_while_it_was_closed_gets_its_seat_through_another(world):
    ann, bo = host(world), invited(world, join(world, "Bo"))
    old = scan(world, bo, "Cy")
    start(world, ann)
    hand = old.seat.view.hand
    old.sleep()
    crash(world, bo)
    world.run(5)
    phone = ann.phones.admit(secret("new"), ann.phones.link.invitation, JoinRequest("cy"))
    world.run(1)
    phone.do(phone.seat.presentation.question.answers[0].command)
    world.run(1)
    assert (
        "has to say yes" in english(phone.seat.presentation.reminder) and len(heard(ann, n.SeatClaimed)) == 1
    )
    ann.do(ann.presentation.question.answers[0].command)
    world.run(1)
    assert phone.seat.view.hand == hand and "moved to another device" in english(ann.presentation.news.text)


def test_mutes_and_the_choice_of_sums_follow_a_seat_to_its_new_device(world):
    ann = invited(world, host(world))
    phones = {name: scan(world, ann, name) for name in ("Bo", "Cy")}
    start(world, ann)
    phones["Cy"].do(SetMute("Bo", True))
    phones["Cy"].do(SetOwnSums(ann.view.table.players[2].key, True))
    for name, old in phones.items():
        old.sleep()
        world.run(1)
        phones[name] = ann.phones.admit(secret(f"new {name}"), ann.phones.link.invitation, JoinRequest(name))
        world.run(1)
        phones[name].do(phones[name].seat.presentation.question.answers[0].command)
        ann.do(ann.presentation.question.answers[0].command)
        world.run(1)
    phones["Bo"].do(c.SendChat("hello"))
    world.run(1)
    assert [len(each.presentation.chat) for each in (ann, phones["Cy"].seat)] == [1, 0]
    assert [each.seat.view.sum_seats for each in phones.values()] == [(), (2,)]


def test_a_laptop_whose_seat_was_given_away_joins_again_as_somebody_new(world):
    ann, bo = invited(world, host(world)), join(world, "Bo")
    start(world, ann)
    crash(world, bo)
    world.run(1)
    scan(world, ann, "Bo").do(c.ClaimSeat([*ann.people()][1]))
    ann.do(ann.presentation.question.answers[0].command)
    bo = join(world, "Bo")
    world.run(5)
    assert "given to another device" in english(bo.ending.text)
    world.wait_for(bo.close())
    assert join(world, "Bo").view.name == "Bo 2"


def test_a_laptop_gets_its_seat_back_under_a_corrected_name(world):
    ann, bo = host(world), join(world, "Bp")
    start(world, ann)
    bo.do(c.Rename("Bo"))
    world.run(1)
    crash(world, bo)
    assert sorted(each.summary.own_name for each in my_matches(world).unfinished) == ["Ann", "Bo"]
    bo = join(world, "Bo")
    world.run(5)
    assert bo.view.seat == 1


def test_a_late_arrival_is_told_of_its_seat_even_if_it_was_asleep(world):
    ann = invited(world, world.sit(world.menu("Ann", SeatStyle(auto="easy"), bots=1).host(Choices(bots=1))))
    start(world, ann)
    phone = scan(world, ann, "Bo")
    ann.do(c.SeatWatcher(c.Person("Bo")))
    assert "will be dealt in" in english(phone.seat.presentation.advice)
    phone.sleep()
    assert world.run(300, until=lambda: ann.view.board.hand_number == 2)
    assert english(scan(world, ann, "Bo").seat.presentation.news.text) == "You have a seat now, as Bo."


def test_whoever_comes_through_a_laptop_that_resumed_before_the_host_is_asked_once_the_host_is_back(world):
    ann, bo = host(world), invited(world, join(world, "Bo"))
    scan(world, bo, "Cy")
    start(world, ann)
    ann.do(Confirmed(c.Adjourn()))
    world.run(1)
    for each in (ann, bo):
        world.wait_for(each.close())
    bo = world.sit(world.menu("Bo").resume("Bo"))
    phone = bo.phones.admit(secret("new"), bo.phones.link.invitation, JoinRequest("Cy"))
    world.run(10)
    world.sit(world.menu("Ann").resume("Ann"))
    world.run(10)
    assert english(phone.seat.presentation.question.title) == "Are you Cy?"


def test_the_sentence_for_phones_says_which_part_is_the_invitation(world):
    ann = invited(world, host(world))
    assert f"the invitation is {ann.phones.link.in_groups}." in heard(ann, n.PhonesInvited)[0].text


def test_a_phone_undoes_a_removal_in_its_list_of_players(world):
    room = display(world)
    ann, _ = scan(world, room, "Ann").seat, scan(world, room, "Bo")
    ann.do(Confirmed(c.Remove([*ann.people()][1])))
    world.run(1)
    assert [english(each["label"]) for each in people_state(ann)[-1]["buttons"]] == ["Let Bo back in"]


@pytest.mark.parametrize("leaves", [True, False], ids=["leaves", "is gone for a minute"])
def test_whoever_loses_their_seat_in_a_lobby_gets_their_wins_and_head_start_back(world, leaves):
    ann = world.sit(
        world.menu("Ann", SeatStyle(auto="easy"), pace=0, table="Kitchen").host(Choices(tokens=1))
    )
    bo = join(world, "Bo", style=SeatStyle(auto="expert", always_ready=True))
    ann.do(c.GiveTokens([*ann.people()][1], 9))
    start(world, ann)
    assert world.run(900, until=lambda: ann.view.board.phase == "over")
    ann.do(Confirmed(c.RequestRematch()))
    world.run(1)
    before = ann.view.table.players[1]
    world.wait_for(bo.close()) if leaves else crash(world, bo)
    assert world.run(90, until=lambda: statuses(ann) == {"Ann": "here"})
    join(world, "Bo")
    after = ann.view.table.players[1]
    assert (after.wins, after.extra_tokens) == (before.wins, before.extra_tokens) == (1, 9)
