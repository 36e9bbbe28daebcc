"""Skipping to the result, asking for a pause, a nudge, a bot for a wanderer, and a head start in points."""

import pytest

from ono99lan.model import commands as c
from ono99lan.model import notices as n
from ono99lan.model.choices import Choices
from ono99lan.player.offers.commands import ChangeOptions, Confirmed, SetMute
from ono99lan.player.seat.seat import SeatStyle
from ono99lan.rules.events import Dealt, Played
from ono99lan.wire import messages as m
from tests.support.seats import heard, join, labels, offers, play_badly_until_out, statuses
from tools.harness.words import english


def table(world, bo_style=None, **choices):
    ann = world.sit(world.menu("Ann", table="Kitchen", pace=0.2, **choices).host())
    bo = join(world, "Bo", style=bo_style)
    ann.do(c.StartMatch())
    world.run(0.5)
    return ann, bo


def person(seat, name):
    return next(each for each in seat.people() if each.name == name)


def test_skipping_gives_the_same_result_at_once_and_quietly(world):
    ends = []
    for skips in (True, False):
        ann = world.sit(world.menu("Ann", tokens=1).solo(seed=5))
        ann.do(c.SkipToResult())
        assert "only bots and absent players" in ann.told[-1].text
        assert "Skip to the result" not in labels(offers(ann))
        play_badly_until_out(world, ann)
        assert "Skip to the result" in labels(offers(ann))
        since, began = len(ann.told), world.now
        if skips:
            ann.do(c.SkipToResult())
        assert world.run(3000, until=lambda ann=ann: ann.view.board.phase == "over")
        world.run(0.1)
        said = [told for told in ann.told[since:] if not told.is_quiet]
        assert (world.now - began < 1, len(said) == 1) == (skips, skips)
        ends.append((ann.view.board, ann.view.table.options))
    assert ends[0] == ends[1]


def test_a_guest_asks_for_a_pause_and_only_the_host_is_rung(world):
    ann, bo = table(world)
    watcher = world.join("Cy", host=world.networks[0], watch=True)
    bo.do(next(each.command for each in offers(bo) if english(each.label) == "Ask for a pause"))
    world.run(0.1)
    assert [(each.text, each.rings) for seat in (ann, bo) for each in heard(seat, n.PauseAsked)] == [
        ("Bo asks for a pause.", True),
        ("Bo asks for a pause.", False),
    ]
    assert watcher.heard(m.Said)[0].text == "Can we pause, please?" and not ann.view.table.paused
    ann.do(SetMute("Bo", True))
    bo.do(c.Pause())
    world.run(0.1)
    assert "have been asked" in heard(bo, n.Declined)[-1].text
    assert (len(heard(bo, n.PauseAsked)), len(heard(ann, n.PauseAsked))) == (2, 1)


def test_a_guest_cannot_pass_its_chat_off_as_a_nudge(world):
    ann, _ = table(world)
    world.join("Cy", host=world.networks[0], watch=True).inject(m.Say("boo", "nudge"))
    assert [told.text for told in heard(ann, n.ChatHeard | n.Nudged)] == ["Cy says: boo"]


def test_a_nudge_rings_for_that_person_alone(world):
    ann, bo = table(world)
    ann.do(c.Nudge(person(ann, "Bo")))
    world.run(0.1)
    assert [(each.text, each.rings) for seat in (ann, bo) for each in heard(seat, n.Nudged)] == [
        ("Ann nudges Bo.", False),
        ("Bo, are you there? Ann is waiting for you.", True),
    ]


@pytest.mark.parametrize("style", [SeatStyle(), SeatStyle("nothing", always_ready=True)])
def test_a_bot_plays_for_a_wanderer_through_a_deal_until_they_touch_a_key(world, style):
    ann, bo = table(world, style, tokens=9)
    ann.do(c.StandIn(person(ann, "Bo")))
    while len(heard(ann, Dealt)) < 3:
        world.run(0.1)
        if view := ann.view.legal and ann.view:
            ann.do(Confirmed(c.PlayCard(view.legal[0])))
        elif ann.next_step() in ("deal", "ready"):
            ann.do(c.BeReady())
    assert bo.view.is_idle and "A bot is playing for you" in english(bo.presentation.banner.text)
    assert any(told.change.seat == 1 for told in heard(bo, Played))
    bo.touch()
    world.run(0.1)
    assert statuses(ann)["Bo"] == "here" and not bo.presentation.is_blocked
    moves = len([told for told in heard(bo, Played) if told.change.seat == 1])
    world.run(60)
    assert len([told for told in heard(bo, Played) if told.change.seat == 1]) == moves


def test_a_wanderer_keeps_their_seat_for_the_rematch(world):
    ann, _ = table(world)
    ann.do(c.StandIn(person(ann, "Bo")))
    ann.do(Confirmed(c.EndMatch()))
    ann.do(c.RequestRematch())
    world.run(120)
    assert statuses(ann) == {"Ann": "here", "Bo": "here"}


def test_at_a_shared_keyboard_the_others_keys_do_not_bring_a_wanderer_back(world):
    ann = world.sit(world.menu("Ann", companions=["Bo"], bots=0, pace=0.2).solo(seed=1))
    ann.do(c.StandIn(person(ann, "Bo")))
    assert "no longer applies" not in ann.told[-1].text
    ann.do(c.BeReady())
    ann.touch()
    world.run(0.1)
    assert ann.view.board.phase == "playing" and ann.view.idle_seats == [1]
    ann.do(next(each.command for each in offers(ann) if english(each.label) == "Back now: Bo"))
    assert statuses(ann) == {"Ann": "here", "Bo": "here"}


def test_a_head_start_follows_the_match_format(world):
    ann = world.sit(world.menu("Ann", table="Kitchen").host())
    bo = join(world, "Bo")
    ann.do(c.GiveTokens(person(ann, "Bo"), 2))
    ann.do(ChangeOptions(Choices(match="single")))
    assert "no head start, so Bo will get none" in ann.told[-1].text
    ann.do(ChangeOptions(Choices(match="score", score_limit=300)))
    assert english(ann.people()[person(ann, "Bo")]) == "Bo, 60 points ahead"
    ann.do(c.StartMatch())
    world.run(0.5)
    assert [each.score for each in bo.view.board.standings] == [0, -60]


def test_a_head_start_in_mid_hand_comes_off_the_score_after_it(world):
    ann, bo = table(world, SeatStyle(auto="easy"), match="score")
    assert "Give a head start of 50 points" in labels(ann.offers_about(person(ann, "Bo")))
    ann.do(c.GiveTokens(person(ann, "Bo")))
    assert ann.told[-1].text == "Bo's head start changes when this hand is over."
    while ann.view.board.hand_number < 2:
        world.run(0.3)
        ann.do(Confirmed(c.PlayCard(ann.view.legal[0])) if ann.view.legal else c.BeReady())
    world.run(0.1)
    [ended] = [told.view.board.result for told in heard(bo, n.Verified)]
    assert bo.view.board.standings[1].score == ended.points[1] - 50 and not heard(bo, n.Mismatch)
    assert "The host gives Bo a head start: 50 points off their score." in [told.text for told in bo.told]
