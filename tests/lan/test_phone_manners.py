"""The page under a clumsy thumb, on a slow network, and in browsers that are old or odd."""

import re

import pytest

from tests.lan.test_phones import alone_with_a_phone, is_on_turn, move, play_until
from tools.harness.browser import SMALL

# Notes the first pitch of each sound, and what is moved.
LISTEN = """
window.heard = []; window.moved = [];
const start = OscillatorNode.prototype.start, animate = Element.prototype.animate;
OscillatorNode.prototype.start = function (at) { heard.push(this.frequency.value); start.call(this, at); };
Element.prototype.animate = function (...how) {
    moved.push(this.id || this.parentElement?.id || this.className);
    return animate.apply(this, how);
};
"""
SLOW_ARRIVALS = """(seconds) => {
    const fetch = window.fetch;
    window.fetch = async (url, ...more) => {
        if (url.startsWith("/arrive")) await new Promise((done) => setTimeout(done, 1000 * seconds));
        return fetch(url, ...more);
    };
    dispatchEvent(new Event("online"));
}"""


def lifted(phone):
    return phone.page.locator("[data-card][aria-pressed=true]").count()


def test_slips_do_nothing_and_what_matters_is_seen(lan, browser):
    [ann] = lan.add("Ann")
    host = ann.play("host", "--phones", "--pace", 0, "--start-at", 2)
    phone = browser.phone().join(host.hear("phones")["url"], "Bo")
    page = phone.page
    host.until(lambda view: view["hand"])
    if not host.view["legal"]:
        phone.see("YOUR TURN")
        move(phone, host)
    phone.see("Ann's turn")
    phone.tap_twice(phone.safe_card())
    assert not lifted(phone)
    while host.view["legal"]:
        before = host.view["move"]
        host.type(f"play {min(host.view['legal'], key=lambda card: card == 'ono')}")
        host.until(lambda view, before=before: view["move"] > before)
    phone.until(lambda: is_on_turn(phone, host))
    phone.safe_card().tap()
    assert lifted(phone)
    page.locator("#gauge").tap()
    assert not lifted(phone)

    phone.tap("Hint")
    phone.tap("Chat")
    page.get_by_label("Your message").fill("half a thou")
    phone.tap("Good luck!")
    phone.see("Good luck!", ".player[data-seat='1'] .bubble")
    assert not page.locator(".unread").count()
    host.type("say hello")
    phone.see("hello", ".player[data-seat='0'] .bubble")
    assert page.locator(".unread").count() and "Hint: play" in page.inner_text("#news")
    phone.tap("Chat")
    assert page.get_by_label("Your message").input_value() == "half a thou"

    # An in-app browser makes the page shorter for its keyboard.
    page.get_by_label("Your message").focus()
    size = page.evaluate("getComputedStyle(document.documentElement).fontSize")
    phone.resize((SMALL[0], 250))
    page.wait_for_timeout(100)
    assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == size
    assert not page.locator("html.wide").count()
    phone.resize(SMALL)

    host.type("skip Bo")
    phone.see("A bot is playing for you", "#banner")
    page.go_back()
    phone.until(lambda: not page.locator("dialog[open]").count())
    page.touchscreen.tap(*phone.middle(page.locator("[data-card]").first))
    host.until(lambda view: view["players"][1]["status"] == "here")
    assert not lifted(phone) and page.locator("#table").is_visible()

    phone.tap("Menu")
    host.type("end")
    phone.see("with no winner", "#ending")


def test_the_lesson_a_match_with_its_sounds_the_review_and_a_second_try(lan, browser):
    [ann] = lan.add("Ann")
    host = ann.play("host", "--phones", "--auto", "--pace", 0.1, "--tokens", 0)
    phone = browser.phone(reduced_motion="no-preference")
    phone.page.add_init_script(LISTEN)
    page = phone.join(host.hear("phones")["url"], "Bo").page
    phone.tap("Learn to play")
    phone.see("Lesson 1 of 8")
    phone.tap_twice(phone.safe_card())
    phone.tap("Next")
    phone.see("Lesson 2 of 8")
    host.type("start")
    phone.see("Hand 1", "#subtitle")
    play_until(phone, host, lambda: host.view["phase"] in ("between", "over") and host.view["move"])
    phone.tap("Review")
    assert {420, 280, 311, 523} <= {*page.evaluate("heard")}, "a deal, a card, going over and the win"
    assert {"backs", "discard", "stamp", "felt", "trophy"} <= {*page.evaluate("moved")}
    phone.tap("Every choice")
    phone.see("Choice 1 of")
    phone.tap("The next choice")
    phone.see("Choice 2 of")
    held = sorted(page.eval_on_selector_all("dialog .card", "all => all.map((each) => each.dataset.face)"))
    phone.tap("Try it again")
    phone.see("again", "#title")
    assert phone.hand() == held
    phone.tap_twice(phone.playable_card())
    phone.see("You play", "#spoken")
    page.go_back()
    phone.see("Choice 2 of", "dialog")
    phone.tap("Close")
    host.type("rematch")
    phone.see("1", ".wins")
    assert "Learn to play" not in page.inner_text("#offers")


def test_an_old_browser_is_told_so_and_a_page_that_half_loaded_loads_again(lan, browser):
    [ann] = lan.add("Ann")
    host = ann.play("host", "--phones", "--start-at", 2)
    link = host.hear("phones")["url"]
    old = browser.phone(locale="de")
    old.page.add_init_script("delete window.HTMLDialogElement")
    old.page.goto(link)
    old.see("zu alt")
    old.page.add_init_script("window.HTMLDialogElement = class {}")
    old.page.route("**/hand.js", lambda route: route.fulfill(body="a ?! b", content_type="text/javascript"))
    old.page.reload()
    old.see("zu alt")
    assert "Unexpected" in old.errors.pop()
    assert not any("arrive" in each for each in old.requests)
    phone = browser.phone()
    phone.page.add_init_script("delete Array.prototype.at")
    for lost in ("table.js", "words"):
        phone.page.route(f"**/{lost}", lambda route: route.abort(), times=1)
    assert len(phone.join(link, "Bo").hand()) == 4


@pytest.mark.slow
def test_a_slow_answer_keeps_a_phone_on_its_laptop_and_a_move_keeps_its_settings(lan, browser):
    ann, host, link, phone = alone_with_a_phone(lan, browser)
    [cy] = lan.add("Cy")
    guest = cy.play("join")
    guest.hear("joined")
    host.type("seat Cy")
    play_until(phone, host, lambda: len(host.view["players"]) == 3)
    for label in ("Menu", "Players"):
        phone.tap(label)
    phone.page.locator(".person", has_text="Cy").get_by_role("button", name="Mute").tap()
    for label in ("Close", "Menu"):
        phone.tap(label)
    phone.page.get_by_role("switch").tap()
    phone.tap("Close")
    phone.hear_of_laptops(1)
    with phone.page.expect_request(re.compile("/events")):
        phone.page.evaluate(SLOW_ARRIVALS, 2.2)
    assert phone.page.url == link
    host.type("quit")
    phone.until(lambda: ann.address + ":" not in phone.page.url)
    phone.hand()
    phone.tap("Menu")
    assert not phone.page.get_by_role("switch").is_checked()
    phone.tap("Players")
    phone.see("Unmute")


def test_on_its_side_the_page_keeps_clear_of_a_notch(lan, browser):
    _, _, _, phone = alone_with_a_phone(lan, browser)
    insets = {"left": 59, "right": 59, "bottom": 21}
    phone.context.new_cdp_session(phone.page).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    phone.resize((667, 330))
    for part in ("#players", "#hand", "#news", "#offers"):
        box = phone.page.locator(part).bounding_box()
        assert box["x"] >= 59 and box["x"] + box["width"] <= 667 - 59 and box["y"] + box["height"] <= 330 - 21
    assert phone.page.evaluate("news.scrollHeight <= news.clientHeight + 2")
