"""What a page is sent and what it sends back, with no browser, so that every edition can be played."""

import msgspec
import pytest

from ono99lan.model import commands as c
from ono99lan.player.laptop.phone import JoinRequest
from ono99lan.player.learning.review import Review
from ono99lan.player.offers.commands import Confirmed, InvitePhones
from ono99lan.player.seat.seat import SeatStyle
from ono99lan.ui.web.phone_display import PhoneDisplay
from ono99lan.ui.web.requests import Command


def table(world, watch=False, **choices):
    ann = world.sit(world.menu("Ann", SeatStyle(auto="easy"), pace=0, **choices).host())
    ann.do(InvitePhones())
    world.run(0.1)
    phone = ann.phones.admit(bytes(32), ann.phones.link.invitation, JoinRequest("Bo", watch))
    display = PhoneDisplay(ann.phones, phone)
    world.run(0.1)
    return ann, display


def state_of(display):
    return msgspec.json.decode(msgspec.json.encode(display.state()))


def send(display, command):
    return display.obey(msgspec.convert(command | {"secret": "00" * 32}, Command), "en")


def take_a_step(world, display):
    """Returns the command that the page offered, and was given."""
    world.run(0.1)
    state = state_of(display)
    offers = [each["command"] for each in state["buttons"] if each["command"]["do"] != "hint"]
    if state["tone"] == "turn":
        cards = sorted(state["hand"], key=lambda each: (each["kind"] == "barred", each["kind"] == "loses"))
        offers.append({"do": "play", "card": cards[0]["card"], "turn": state["turn"]})
    assert state["banner"] and not (offers and send(display, offers[0]))
    return offers[0] if offers else {}


@pytest.mark.parametrize(
    "choices",
    [{"tokens": 1, "manual_draw": True}, {"rules": "computer", "match": "score", "score_limit": 90}],
    ids=str,
)
def test_a_match_is_played_by_what_the_page_offers_alone(simulated, choices):
    ann, display = table(simulated, **choices)
    ann.do(c.StartMatch())
    assert any(take_a_step(simulated, display).get("do") == "rematch" for _ in range(2000))
    rows = state_of(display)["ending"]["rows"]
    assert [each["seat"] for each in rows if each["won"]] == [*ann.view.board.winners]


def test_four_stuck_cards_are_offered_a_redraw(simulated):
    ann, display = table(simulated, rules="modern")
    for _ in range(5000):
        if ann.view.board.phase == "over":
            ann.do(c.RequestRematch())
        if ann.view.board.phase == "lobby":
            ann.do(c.StartMatch())
        if take_a_step(simulated, display).get("card") == "redraw":
            break
    assert any(each["text"].startswith("Bo redraws") for each in state_of(display)["log"])


def test_a_watcher_asks_and_is_dealt_in(simulated):
    ann, display = table(simulated, watch=True)
    ann.do(c.AddBot())
    ann.do(c.StartMatch())
    assert send(display, state_of(display)["buttons"][0]["command"]) == {}
    assert "host has been asked" in state_of(display)["news"]["text"]
    ann.do(c.SeatWatcher(c.Person("Bo")))
    assert simulated.run(60, until=lambda: state_of(display)["seat"] == 2)


@pytest.mark.parametrize(
    ("order", "kind", "said"),
    [("remove", "over", "Try again"), (c.Adjourn(), "adjourned", "tonight"), (c.Quit(), "lost", "")],
)
def test_each_ending_tells_the_page_what_to_do_next(simulated, order, kind, said):
    ann, display = table(simulated)
    ann.do(c.StartMatch())
    simulated.run(1)
    ann.do(Confirmed(c.Remove(ann.people()[1].person) if order == "remove" else order))
    simulated.run(1)
    assert state_of(display)["kind"] == kind and said in state_of(display)["text"]


def test_a_phone_gets_the_review_of_its_own_play_until_the_next_match(simulated):
    ann, display = table(simulated, tokens=1)
    ann.do(c.StartMatch())
    while ann.view.board.phase != "over":
        assert state_of(display)["review"] is None
        take_a_step(simulated, display)
    simulated.run(0.1)
    shown, judged = state_of(display)["review"], simulated.wait_for(ann.judged())
    own = Review(judged, "Bo")
    assert own.tally != Review(judged, "Ann").tally
    assert (shown["verdict"], len(shown["moments"])) == (own.verdict, 3) and own.tally in shown["notes"]
    assert sorted(each["moment"] for each in shown["course"] if each["moment"]) == [1, 2, 3]
    assert shown["course"][-1]["ahead"] == round(own.account.ahead, 2)
    ann.do(c.RequestRematch())
    simulated.run(0.1)
    assert (state_of(display)["phase"], state_of(display)["review"]) == ("lobby", shown)
    ann.do(c.StartMatch())
    simulated.run(0.1)
    assert state_of(display)["review"] is None
