"""A family with only phones, and a laptop that nobody touches."""

import io
import re

import zxingcpp
from PIL import Image

from tools.harness.browser import TELEVISION
from tools.harness.picture import render


def scanned(picture):
    [code] = zxingcpp.read_barcodes(Image.open(picture).convert("L"), try_invert=False)
    return code.text


def link_on(terminal, folder):
    terminal.see("type the invitation|the invitation is")
    render(terminal.screen, folder / "screen.png", None)
    return scanned(folder / "screen.png")


def taps(phone, *labels):
    for label in labels:
        phone.tap(label)


def about(phone, name):
    phone.page.locator("dialog").get_by_role("button", name=re.compile(rf"^{name}\b")).tap()


def fits(phone):
    return phone.page.locator("#table").evaluate("each => each.scrollHeight <= innerHeight")


def play_one_card(phones):
    def on_turn():
        return next((each for each in phones if each.page.locator("#table[data-tone=turn]").count()), None)

    phone = phones[0].until(on_turn)
    before = phone.page.get_attribute("#table", "data-move")
    phone.tap_twice(phone.playable_card())
    for each in phones:
        each.until(lambda each=each: each.page.get_attribute("#table", "data-move") != before)


def test_a_whole_evening_with_no_key_pressed_on_the_laptop(lan, browser, tmp_path):
    [laptop] = lan.add("Room")
    room = laptop.open("host", "--display", "--pace", 0)
    link = link_on(room, tmp_path)
    ann = browser.phone().join(link, "Anm")
    ann.see("You run this table")
    taps(ann, "Menu", "Your name")
    ann.page.get_by_label("What should the other players call you?").last.fill("Ann")
    taps(ann, "OK", "Invite phones")
    ann.see("type the invitation", "dialog")
    assert scanned(io.BytesIO(ann.page.screenshot())) == link == ann.page.url
    ann.tap("Close")

    television = browser.phone(TELEVISION).join(link, "", "Watch")
    television.see("type the invitation")
    assert scanned(io.BytesIO(television.page.screenshot())) == link
    assert television.page.get_by_role("button").count() == 0

    # Somebody who is sent a seated phone's address arrives as themselves.
    bo = browser.phone()
    bo.page.goto(ann.page.url)
    taps(ann, "Add a bot", "Add a bot", "Table options", "Tokens each: Next value")
    ann.see(r"Tokens each\s+4", "dialog")
    assert ann.violations() == []
    taps(ann, "Close", "Start")
    ann.see("still typing their name", "dialog")
    ann.tap("Keep waiting")
    bo.join(link, "Bo").see("Waiting for Ann to start")
    for name, labels in (("Gizmo", ["Remove from the table"]), ("Bo", ["Give an extra token"])):
        ann.tap("Players")
        about(ann, name)
        taps(ann, *labels)
    room.see(r"Bo +1 extra token")
    assert fits(ann) and ann.overflowing() == [] == ann.violations()
    ann.tap("Start")
    play_one_card([ann, bo])
    room.see("TOTAL")

    # The television is picked up, and wants to play.
    television.page.mouse.move(300, 300)
    television.tap("Ask for a seat")
    television.page.get_by_label("What should the other players call you?").last.fill("Cy")
    television.tap("OK")
    taps(ann, "Menu", "Players")
    about(ann, "Cy")
    ann.tap("Give them a new seat")
    television.see("You will be dealt in")

    # Bo's battery goes flat, and he borrows another phone.
    hand = bo.hand()
    bo.page.goto("about:blank")
    borrowed = browser.phone().join(link, "Bo")
    borrowed.tap("I am Bo")
    ann.tap("Yes, give Bo the seat back")
    assert borrowed.hand() == hand
    bo.page.goto(link)
    bo.see("given to another device")

    taps(ann, "Menu", "Pause")
    borrowed.see("PAUSED")
    taps(ann, "Go on", "Menu", "Stop for tonight", "Stop for tonight")
    for each in (room, borrowed):
        each.see("stopped for tonight")
    room.kill()

    # Another table at the same address does not make the page give its match up.
    other = laptop.play("host", "--phones")
    tonight = other.hear("phones")["url"]
    bo.page.reload()
    bo.see("has ended")
    bo.tap("OK")
    bo.see("Type the invitation first")
    bo.page.get_by_label("Type the invitation").fill(f" {tonight}.")
    bo.tap("OK")
    bo.see("call you")
    borrowed.see("stopped for tonight(.|\n)*Type the invitation")
    other.type("close")
    other.wait_for_exit()

    room = laptop.open("resume")
    assert borrowed.hand() == hand
    taps(ann, "Menu", "End the match now", "End the match")
    room.see("Rematch")
    ann.tap("Rematch")
    room.see("Players: 4 of 8")
    secrets = re.compile("[0-9a-f]{64}")
    assert not any(secrets.search(url) for each in browser.phones for url in (*each.requests, each.page.url))


def test_a_headless_host_prints_the_code_at_a_terminal(lan, tmp_path):
    [laptop] = lan.add("Room")
    assert re.fullmatch(
        r"http://10.99.0.1:29998/#\w{8}",
        link_on(laptop.open("host", "--headless", "--phones", size=(100, 40)), tmp_path),
    )
