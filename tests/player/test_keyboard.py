"""Several people at one keyboard."""

import shutil
from pathlib import Path
from random import Random

import pytest

from ono99lan.model import commands as c
from ono99lan.model import notices as n
from ono99lan.model.choices import Choices
from ono99lan.player.offers.commands import AddCompanion, Confirmed, RemoveCompanion, SetOwnSums, Uncover
from ono99lan.player.seat.seat import SeatStyle
from ono99lan.store.settings import read_remembered
from tests.player.test_phones import host, start
from tests.support.errors import refused
from tests.support.seats import crash, heard, join, labels, offers, statuses
from tools.harness.words import english

PLAYING = (c.PlayCard, c.DrawCard, c.BeReady, Uncover)


def dealt(world, seat):
    seat.do(c.BeReady())
    world.run(0.1)
    return seat


def solo(world, *companions, seed=1, **choices):
    menu = world.menu("Ann", companions=companions, **{"bots": 0, "pace": 0} | choices)
    return dealt(world, world.sit(menu.solo(seed=seed)))


def uncover(seat):
    seat.do(Uncover(seat.view.pass_to))
    return seat.view


def play(world, seat):
    seat.do(c.PlayCard(next(each for each in seat.view.game.safe_moves() if each != "double")))
    world.run(0.1)


@pytest.mark.parametrize("place", ["solo", "host", "guest"])
@pytest.mark.parametrize(
    "choices", [{"tokens": 1}, {"tokens": 0, "manual_draw": True}, {"rules": "modern"}], ids=str
)
def test_through_a_whole_match_cards_are_shown_only_to_whoever_uncovered_them(world, place, choices):
    if place == "solo":
        seats = [
            world.sit(world.menu("Ann", companions=["Bo", "Cy"], bots=1, pace=0, **choices).solo(seed=2))
        ]
    else:
        shares = {place: ["Bo", "Cy"]}
        host = world.menu("Ann", companions=shares.get("host", ()), table="Kitchen", pace=0, **choices)
        seats = [world.sit(host.host()), join(world, "Di", companions=shares.get("guest", ()))]
        seats[0].do(c.StartMatch())
    shared, rng = seats[-1] if place == "guest" else seats[0], Random(1)
    may_see, passes = None, 0
    while shared.next_step() != "rematch":
        for seat in seats:
            world.run(0.1)
            assert {told.view.seat for told in shared.told if told.view.shared and told.view.hand} <= {
                may_see
            }
            assert not heard(shared, n.Refusal | n.Declined | n.Mismatch | n.Unchecked)
            shared.told.clear()
            if commands := [each.command for each in offers(seat) if isinstance(each.command, PLAYING)]:
                command = rng.choice(commands)
                if isinstance(command, Uncover):
                    may_see, passes = command.seat, passes + 1
                    assert seat.view.hand == seat.view.legal == ()
                seat.do(Confirmed(command))
    assert len(shared.view.shared) == 3 and passes > 3


def test_covered_cards_cannot_be_played_or_asked_about_and_a_hint_is_for_those_on_show(world):
    ann = solo(world, "Bo")
    for command in (c.PlayCard("ono"), c.RequestHint(), c.DrawCard()):
        ann.do(command)
        assert ann.told[-1].text.startswith("The cards are covered")
    ann.do(Uncover(1))
    assert (ann.next_step(), ann.view.pass_to, ann.view.hand) == ("pass", 0, ())
    uncover(ann)
    play(world, ann)
    assert (ann.view.pass_to, [told.view.pass_to for told in ann.told if told.rings]) == (1, [0, 1])
    hand = uncover(ann).hand
    ann.do(c.RequestHint())
    world.run(0.1)
    assert [told.change.advice.best in hand for told in heard(ann, n.Hint)] == [True]


@pytest.mark.parametrize("place", ["solo", "guest"])
def test_resume_brings_everyone_back_covered_with_the_same_cards(world, place):
    if place == "solo":
        ann = solo(world, "Bo")
    else:
        host = world.host("Di", auto="normal")
        ann = join(world, "Ann", companions=["Bo"])
        host.command("start")
        world.run(1)
    before = uncover(ann)
    crash(world, ann)
    ann = world.sit(world.menu("Ann").resume())
    world.run(5)
    assert (ann.view.hand, set(statuses(ann).values())) == ((), {"here"})
    assert (uncover(ann).seat, ann.view.hand) == (before.seat, before.hand)


def test_a_journal_with_carried_seats_resumes(world, tmp_path):
    path = Path(shutil.copy(Path(__file__).parents[1] / "store" / "v1" / "carried.journal", tmp_path))
    with refused("--json"):
        world.wait_for(world.menu("Ann", SeatStyle("nothing")).resume(path=path))
    ann = world.sit(world.menu("Ann").resume(path=path))
    assert statuses(ann) == {"Ann": "here", "Bo": "here", "Cy": "away"}
    assert ann.phones.link.port == 29998 and ann.view.table.away == ["Cy"]


def test_they_leave_together_and_joining_again_seats_nobody_twice(world):
    host = world.host("Di")
    ann = join(world, "Ann", companions=["Bo"])
    host.command("start")
    world.run(1)
    world.wait_for(ann.close())
    world.run(0.1)
    assert host.statuses() == ["here", "left", "left"]
    join(world, "Ann", companions=["Bo"])
    assert (host.statuses(), host.view.watchers) == (["here"] * 3, ())


def test_a_host_that_hands_over_takes_its_companion_along(world):
    ann = world.sit(world.menu("Ann", companions=["Bo"], table="Kitchen").host())
    di = join(world, "Di")
    world.run(2)
    world.wait_for(ann.close())
    world.run(2)
    assert (statuses(di), di.view.role) == ({"Di": "here"}, "host")


def test_the_lobby_adds_and_takes_out_and_queues_whoever_finds_no_room(world):
    ann = world.sit(world.menu("Ann").host(Choices(bots=6)))
    for name in ("Bo", "Cy", " \u200b"):
        ann.do(AddCompanion(name))
        world.run(0.1)
    assert [told.text[:24] for told in heard(ann, n.Declined)] == ["Whoever shares the keybo"]
    bo, cy = ann.situation().laptop.companions
    assert [each.name for each in ann.view.queue] == [cy.name]
    assert labels(ann.offers_about(bo)) == [
        "Let them do the sums",
        "Give an extra token",
        "Take them out of the game",
    ]
    assert ann.do(RemoveCompanion(bo)) is None and "Bo" not in statuses(ann)
    assert "Cy" in statuses(ann)
    ann.do(c.StartMatch())
    assert "cannot come back" in english(ann.do(RemoveCompanion(*ann.situation().laptop.companions)).text)


def test_a_companion_who_missed_the_host_tries_again(world):
    host = world.host("Di")
    ann = join(world, "Ann")
    host.firewalled = True
    ann.do(AddCompanion("Bo"))
    world.run(3)
    host.firewalled = False
    world.run(4)
    assert list(statuses(ann)) == ["Di", "Ann", "Bo"]


def test_under_auto_bots_play_every_seat_of_the_keyboard(world):
    menu = world.menu("Ann", SeatStyle(auto="easy"), ["Bo"], bots=0, pace=0, match="single")
    ann = world.sit(menu.solo())
    assert world.run(30, until=lambda: ann.next_step() == "rematch")


def test_whoever_is_away_can_take_their_seat_to_a_shared_keyboard(world):
    ann, bo = host(world), join(world, "Bo")
    start(world, ann)
    hand = bo.view.hand
    crash(world, bo)
    world.run(5)
    [offer] = [each for each in ann.offers_about([*ann.people()][1]) if "keyboard" in english(each.label)]
    assert ann.do(offer.command) is None
    world.run(1)
    ann.do(ann.presentation.question.answers[0].command)
    world.run(1)
    assert statuses(ann) == {"Ann": "here", "Bo": "here"} and not ann.view.watchers
    while ann.view.pass_to != 1:
        uncover(ann)
        play(world, ann)
    assert uncover(ann).hand == hand


@pytest.mark.parametrize("in_the_lobby", [False, True])
@pytest.mark.parametrize("why", ["denied", "back"])
def test_a_claim_from_the_keyboard_that_fails_leaves_no_double_behind(world, why, in_the_lobby):
    ann, bo = host(world), join(world, "Bo")
    if not in_the_lobby:
        start(world, ann)
    crash(world, bo)
    world.run(5)
    for _ in range(2):
        ann.do(AddCompanion("bo"))
    world.run(1)
    assert len(ann.view.watchers) == 1
    ann.do(ann.presentation.question.on_decline) if why == "denied" else join(world, "Bo")
    world.run(5)
    assert [*statuses(ann)] == ["Ann", "Bo"] and not ann.view.watchers and not ann._peer.carried.companions


def test_a_companion_who_is_still_waiting_can_be_taken_out(world):
    ann = host(world, companions=["Bo"])
    start(world, ann)
    ann.do(Confirmed(AddCompanion("Cy")))
    world.run(1)
    assert [each.name for each in ann.view.queue] == ["Cy"]
    assert ann.do(RemoveCompanion(c.Person("Cy"))) is None and not ann.view.watchers


def test_a_companion_keeps_their_seat_when_the_laptops_player_moves_to_another_device(world):
    ann, bo = host(world), join(world, "Bo", companions=["Kid", "Tot"])
    start(world, ann)
    crash(world, bo)
    world.run(5)
    ann.do(AddCompanion("Bo"))
    world.run(1)
    ann.do(ann.presentation.question.answers[0].command)
    bo = join(world, "Bo")
    world.run(5)
    assert "If Kid still plays" in english(bo.ending.text)
    world.wait_for(bo.close())
    kid = join(world, "Bo")
    world.run(5)
    assert statuses(ann) == dict.fromkeys(["Ann", "Bo", "Kid", "Tot"], "here") and not ann.view.watchers
    assert (kid.view.name, len(kid.view.shared)) == ("Kid", 2)
    crash(world, kid)
    assert world.sit(world.menu("Bo").resume("Kid")).view.name == "Kid"


def test_a_host_who_has_joined_the_queue_still_calls_the_next_match(world):
    ann = host(world, companions=[*"BCDEF"], rules="modern")
    for name in "GHIJKL":
        ann.do(AddCompanion(name))
    world.run(1)
    for number in (2, 3):
        start(world, ann)
        ann.do(Confirmed(c.EndMatch()))
        ann.do(c.RequestRematch())
        world.run(1)
        table = ann.view.table
        assert (table.match_number, bool(table.queued(table.host))) == (number, number == 2)


def test_a_new_name_is_for_whoever_has_their_cards_up(world):
    ann = host(world, companions=["Kid"])
    start(world, ann)
    while uncover(ann).seat != 1:
        play(world, ann)
    assert ann.view.own_name == "Kid"
    ann.do(c.Rename("Kim"))
    assert [*statuses(ann)] == ["Ann", "Kim"] and read_remembered().name is None
    crash(world, ann)
    assert [each.name for each in world.sit(world.menu("Ann").resume())._peer.carried.companions] == ["Kim"]


def test_a_companions_choice_of_sums_lasts_to_the_next_day(world):
    ann = host(world, companions=["Kid"])
    ann.do(SetOwnSums(ann.view.table.players[1].key, True))
    crash(world, ann)
    ann = world.sit(world.menu("Ann").resume())
    world.run(5)
    assert ann.view.sum_seats == (1,)
