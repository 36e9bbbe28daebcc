"""What a page is sent and what it sends back, with no browser, so that every edition can be played."""

import msgspec
import pytest

from ono99lan.model import commands as c
from ono99lan.player.laptop.phone import JoinRequest
from ono99lan.player.learning.review import Review
from ono99lan.player.offers.commands import Confirmed, InvitePhones
from ono99lan.player.seat.seat import SeatStyle
from ono99lan.text.language import ENGLISH
from ono99lan.ui.web.phone_state import phone_state
from ono99lan.ui.web.requests import Command
from tools.harness.words import english


def table(world, watch=False, **choices):
    ann = world.sit(world.menu("Ann", SeatStyle(auto="easy"), pace=0, **choices).host())
    ann.do(InvitePhones())
    world.run(0.1)
    phone = ann.phones.admit(bytes(32), ann.phones.link.invitation, JoinRequest("Bo", watch))
    world.run(0.1)
    return ann, (phone, ann)


def state_of(page, language=ENGLISH):
    """`page` is a phone, with its laptop's seat."""
    return msgspec.json.decode(msgspec.json.encode(phone_state(*page), enc_hook=language.render))


def send(page, command):
    return page[0].do(msgspec.convert(command | {"secret": "00" * 32}, Command).read())


def take_a_step(world, page):
    """Returns the command that the page offered, and was given."""
    world.run(0.1)
    state = state_of(page)
    offers = [each["command"] for each in state["buttons"] if each["command"]["do"] != "RequestHint"]
    if state["tone"] == "turn":
        cards = sorted(state["hand"], key=lambda each: (each["kind"] == "barred", each["kind"] == "loses"))
        offers.append({"do": "PlayCard", "arguments": {"move": cards[0]["card"], "turn": state["turn"]}})
    assert state["banner"] and not (offers and send(page, offers[0]))
    return offers[0] if offers else {}


@pytest.mark.parametrize(
    "choices",
    [{"tokens": 1, "manual_draw": True}, {"rules": "computer", "match": "score", "score_limit": 90}],
    ids=str,
)
def test_a_match_is_played_by_what_the_page_offers_alone(simulated, choices):
    ann, page = table(simulated, **choices)
    ann.do(c.StartMatch())
    assert any(take_a_step(simulated, page).get("do") == "RequestRematch" for _ in range(2000))
    rows = state_of(page)["ending"]["rows"]
    assert [each["seat"] for each in rows if each["won"]] == [*ann.view.board.winners]


def test_four_stuck_cards_are_offered_a_redraw(simulated):
    ann, page = table(simulated, rules="modern")
    for _ in range(5000):
        if ann.view.board.phase == "over":
            ann.do(c.RequestRematch())
        if ann.view.board.phase == "lobby":
            ann.do(c.StartMatch())
        if take_a_step(simulated, page).get("arguments", {}).get("move") == "redraw":
            break
    assert any(each["text"].startswith("You redraw") for each in state_of(page)["log"])


def test_a_watcher_asks_and_is_dealt_in(simulated):
    ann, page = table(simulated, watch=True)
    ann.do(c.AddBot())
    ann.do(c.StartMatch())
    assert send(page, state_of(page)["buttons"][0]["command"]) is None
    assert "host has been asked" in state_of(page)["news"]["text"]
    ann.do(c.SeatWatcher(c.Person("Bo")))
    assert simulated.run(60, until=lambda: state_of(page)["seat"] == 2)


@pytest.mark.parametrize(
    ("order", "kind", "said"),
    [("remove", "over", "Try again"), (c.Adjourn(), "adjourned", "tonight"), (c.Quit(), "lost", "")],
)
def test_each_ending_tells_the_page_what_to_do_next(simulated, order, kind, said):
    ann, page = table(simulated)
    ann.do(c.StartMatch())
    simulated.run(1)
    ann.do(Confirmed(c.Remove([*ann.people()][1]) if order == "remove" else order))
    simulated.run(1)
    assert state_of(page)["kind"] == kind and said in state_of(page)["text"]


def test_a_phone_gets_the_review_of_its_own_play_until_the_next_match(simulated):
    ann, page = table(simulated, tokens=1)
    ann.do(c.StartMatch())
    for _ in range(2000):
        if ann.view.board.phase == "over":
            break
        assert state_of(page)["review"] is None
        take_a_step(simulated, page)
    simulated.run(0.1)
    shown, judged = state_of(page)["review"], simulated.wait_for(ann.judged())
    own = Review(judged, "Bo")
    assert own.tally != Review(judged, "Ann").tally
    assert (shown["verdict"], len(shown["moments"])) == (english(own.verdict), 3) and english(
        own.tally
    ) in shown["notes"]
    assert sorted(each["moment"] for each in shown["course"] if each["moment"]) == [1, 2, 3]
    assert shown["course"][-1]["ahead"] == round(own.account.ahead, 2)
    ann.do(c.RequestRematch())
    simulated.run(0.1)
    assert (state_of(page)["phase"], state_of(page)["review"]) == ("lobby", shown)
    ann.do(c.StartMatch())
    simulated.run(0.1)
    assert state_of(page)["review"] is None
