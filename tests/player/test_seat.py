"""These tests are a front end of their own: they act through `player` alone."""

from random import Random

import pytest

from ono99lan.model import commands as c
from ono99lan.model import notices as n
from ono99lan.model.choices import Choices
from ono99lan.model.table import Options
from ono99lan.player.history.replay import Recording
from ono99lan.player.offers.card_outcomes import outcomes
from ono99lan.player.offers.commands import ChangeOptions, Confirmed, PlayAgain, SetBell, SetMute, SetOptions
from ono99lan.player.seat.seat import SeatStyle
from ono99lan.rules.editions import make_rules
from ono99lan.store.settings import read_remembered
from tests.support.errors import refused
from tests.support.seats import heard, join, labels, offers
from tools.harness.words import english

PLAYING = (c.PlayCard, c.DrawCard, c.BeReady)


@pytest.mark.parametrize(
    "choices",
    [
        {"tokens": 1},
        {"rules": "computer", "match": "score", "score_limit": 90, "manual_draw": True, "turn_time": 9},
        {"rules": "modern"},
        {"match": "single", "ono_on_tens": True},
    ],
    ids=str,
)
def test_a_match_is_played_by_the_open_actions_alone_and_none_is_refused(world, choices):
    ann = world.sit(world.menu("Ann", table="Kitchen", pace=0, **choices).host())
    seats, rng = (
        [ann, join(world, "Bo"), world.sit(ann.carry("Cy", bytes(range(32)), SeatStyle()))],
        Random(1),
    )
    ann.do(c.AddBot())
    ann.do(c.StartMatch())
    while ann.next_step() != "rematch":
        for seat in seats:
            world.run(0.1)
            if open_ := [each for each in offers(seat) if isinstance(each.command, PLAYING)]:
                question = seat.do(rng.choice(open_).command)
                assert question is None or seat.do(question.answers[0].command) is None
    world.run(1)
    for seat in seats:
        assert not heard(seat, n.Refusal | n.Declined | n.Mismatch | n.Unchecked)
        assert all(told.text for told in seat.told)
        assert any(told.text.endswith("the match!") for told in seat.told[-2:])
        assert "Rematch" in labels(offers(seat))
    retold = [english(step.told.text) for step in Recording(None).steps(verify=True)]
    replayed = [text for text in retold if " plays " in text]
    assert replayed == [told.text for told in ann.told if " plays " in told.text]


def with_an_ono(world, asks):
    seat = world.sit(world.menu("Ann", SeatStyle(asks), bots=1, pace=0).solo(seed=0))
    seat.do(c.BeReady())
    assert "ono" in seat.view.legal
    return seat


@pytest.mark.parametrize(("asks", "asked"), [("everything", 2), ("cards", 1), ("nothing", 0)])
def test_what_is_asked_first(world, asks, asked):
    seat = with_an_ono(world, asks)
    questions = [
        seat.question(command) for command in (c.PlayCard("ono"), c.EndMatch(), PlayAgain(), c.Pause())
    ]
    assert [each is not None for each in questions] == [asked > 0, asked > 1, asked > 1, False]
    assert (seat.do(c.PlayCard("ono")) is None) == (seat.view.board.move == 1) == (asks == "nothing")


def test_an_answer_that_comes_a_turn_late_plays_nothing(world):
    seat = with_an_ono(world, "cards")
    [anyway] = seat.do(c.PlayCard("ono")).answers
    seat.do(c.PlayCard(seat.view.game.safe_moves()[0]))
    assert world.run(5, until=lambda: seat.view.legal)
    before = seat.view.board
    seat.do(anyway.command)
    assert "ono" in seat.view.legal and seat.view.board == before


def test_each_card_says_what_it_would_do(world):
    seat = with_an_ono(world, "cards")
    assert {(each.card, each.kind, each.total) for each in outcomes(seat.view)} >= {("ono", "loses", 99)}
    assert [each.card for each in outcomes(seat.view)] == list(seat.view.hand)


def test_the_bell_rings_once_a_turn_and_its_switch_is_remembered(world):
    seat = world.sit(world.menu("Ann", bots=1, pace=0).solo(seed=1))
    seat.do(c.BeReady())
    seat.do(c.RequestHint())
    world.run(1)
    assert sum(told.rings for told in seat.told) == 1
    for on, rung in ((True, 2), (False, 2)):
        seat.do(SetBell(on))
        seat.do(c.PlayCard(seat.view.game.safe_moves()[0]))
        world.run(1)
        assert seat.view.legal and sum(told.rings for told in seat.told) == rung
    assert read_remembered().bell is False and "Turn the bell on" in labels(offers(seat))


def test_a_mute_is_one_seats_own(world):
    host = world.host()
    bo = join(world, "Bo")
    cy = world.sit(bo.carry("Cy", bytes(32), SeatStyle()))
    bo.do(SetMute("Ann", True))
    cy.do(SetBell(False))
    host.command("say hello")
    assert (len(heard(bo, n.ChatHeard)), len(heard(cy, n.ChatHeard))) == (0, 1)
    assert (bo.situation().bell, cy.situation().bell, read_remembered()) == (True, False, Choices())


def test_who_may_do_what_to_whom(world):
    ann = world.sit(world.menu("Ann", table="Kitchen").host())
    bo, cy, di = join(world, "Bo"), world.join("Cy"), world.join("Di")
    ann.do(c.AddBot())

    def about(seat, name):
        world.run(0.1)
        [person] = [each for each in seat.people() if each.name == name]
        return labels(seat.offers_about(person))

    assert about(ann, "Bolt") == [
        "Make it easy",
        "Make it expert",
        "Give an extra token",
        "Remove from the table",
    ]
    assert (about(bo, "Ann"), about(bo, "Bo"), about(bo, "Bolt")) == (["Mute"], [], [])
    ann.do(c.StartMatch())
    world.join("Ed")
    cy.kill()
    di.command("quit")
    tokens, anyone = ["Give an extra token", "Take a token back"], ["Mute", "Remove from the table"]
    assert about(ann, "Ann") == about(ann, "Bolt") == tokens
    gone = [*tokens, "Let them play at this keyboard", *anyone]
    assert about(ann, "Cy") == ["Let a bot stand in now", *gone]
    assert about(ann, "Di") == ["Retire the bot in this seat", *gone]
    assert about(ann, "Ed") == [
        "Give them a new seat",
        "Seat them in Di's place",
        "Seat them in Bolt's place",
        *anyone,
    ]
    retire = c.RetireBot(c.Person("Di", di.key))
    for command in (retire, c.SeatWatcher(c.Person("Ed"), retire.person)):
        assert english(ann.do(command).title) == "Give up Di's seat?"
    ann.do(Confirmed(retire))
    assert about(ann, "Di")[0] == "Keep the bot in this seat"
    ann.do(ann.do(c.Remove(c.Person("Cy", cy.key))).answers[0].command)
    assert "Let Cy back in" in labels(offers(ann)) and "Let Cy back in" not in labels(offers(bo))


def test_the_next_step_follows_the_table(world):
    host = world.host(options=Options(pace_ms=0), rules=make_rules(manual_draw=True))
    bo = join(world, "Bo")
    assert (bo.next_step(), labels(offers(bo))[0]) == ("await_start", "Ready")
    host.command("start")
    if host.view.legal:
        assert bo.next_step() == "await_turn"
        host.command(c.PlayCard(next(card for card in host.view.hand if card.isdigit())))
        host.command("draw")
    assert bo.next_step() == "play"
    bo.do(c.PlayCard(next(card for card in bo.view.hand if card.isdigit())))
    world.run(0.1)
    assert (bo.next_step(), labels(offers(bo))[0]) == ("draw", "Draw")
    host.command("pause")
    assert english(bo.presentation.banner.text) == "PAUSED by the host" and "Draw" not in labels(offers(bo))


@pytest.mark.parametrize(("watch", "advised"), [(False, True), (True, False)])
def test_a_takeover_is_advised_after_a_while_and_not_to_a_watcher(world, watch, advised):
    host = world.host(bots=1)
    bo = join(world, "Bo", watch)
    host.command("start")
    host.kill()
    world.run(5)
    assert "Take over" not in labels(offers(bo)) and not heard(bo, n.StillLost)
    world.run(2)
    [advice] = heard(bo, n.StillLost)
    assert ("Take over" in labels(offers(bo))) == ("takeover" in advice.text) == advised


def test_rules_that_make_no_sense_come_back_as_a_notice(world):
    ann = world.sit(world.menu("Ann").host())
    assert ann.do(ChangeOptions(Choices(score_limit=50))) is None
    assert "score match" in ann.told[-1].text and ann.view.board.rules == make_rules()


def test_rules_that_were_refused_are_not_remembered(world):
    ann = world.sit(world.menu("Ann").host(Choices(bots=7)))
    ann.do(SetOptions(Choices(rules="modern"), remember=True))
    assert "seats 6" in ann.told[-1].text and read_remembered() == Choices()


def test_a_wait_that_was_given_up_does_not_keep_a_seat_open(world):
    menu = world.menu("Ann", SeatStyle(always_ready=True))
    seat = world.sit(menu.solo())
    waiting = world.loop.create_task(seat.ended())
    world.run(0.1)
    waiting.cancel()
    world.wait_for(seat.close())
    assert seat.ending.text == "" and menu.was_interrupted()


def test_once_leaves_when_the_match_is_over(world):
    seat = world.sit(world.menu("Ann", SeatStyle(auto="easy", once=True), pace=0, match="single").solo())
    assert world.run(5, until=lambda: seat.ending) and not seat.ending.failed
    assert seat.view.board.phase == "over" and not any(told.rings for told in seat.told)


def test_the_bots_of_a_solo_game_take_no_seats_at_a_hosted_table(world):
    menu = world.menu("Ann")
    menu.preferences.choose(Choices(bots=7))
    assert len(world.sit(menu.solo()).view.table.players) == 8
    world.sit(menu.host())
    assert world.join("Bo").seat == 1


def test_resume_goes_back_to_the_match_of_that_name(world):
    seats = [world.sit(world.menu(name).solo()) for name in ("Ann", "Bo")]
    for seat in seats:
        seat.do(c.BeReady())
        seat.do(Confirmed(c.Quit()))
        world.wait_for(seat.close())
    menu = world.menu(None)
    assert world.sit(menu.resume("ANN")).view.hand == seats[0].view.hand
    with refused("no unfinished match of Ann's"):
        world.wait_for(menu.resume("Ann"))


@pytest.mark.parametrize(
    ("tables", "said"),
    [
        ([{"code": "owl 7"}], "That table is private"),
        ([{"bots": 7}], "The table is full"),
        ([{}, {"table": bytes(16)}], "There are several tables"),
        ([], "No table called Kitchen"),
    ],
)
def test_joining_with_nobody_to_ask_fails_with_the_reason(world, home, tables, said):
    for table in tables:
        world.host(**table)
    with refused(said):
        join(world, "Bo")
    assert not list(home.glob("journals/*"))


def test_a_carried_seat_needs_room_and_a_laptop_that_is_still_there(world):
    ann = world.sit(world.menu("Ann").host(Choices(bots=7)))
    with refused("The table is full"):
        world.wait_for(ann.carry("Cy", bytes(32), SeatStyle()))
    watcher = world.sit(ann.carry("Cy", bytes(32), SeatStyle(), watch=True))
    world.wait_for(ann.close())
    assert watcher.ending and offers(watcher) == [] and watcher.do(c.Quit()) is None
    with refused("not connected"):
        world.wait_for(ann.carry("Di", bytes(32), SeatStyle()))
