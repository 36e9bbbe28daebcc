"""The page in a real browser, by touch."""

import signal

import pytest

from tools.harness.browser import SIDEWAYS, SMALL, TELEVISION
from tools.harness.program import statuses, wait_until

HOSTILE = ["<img src=x onerror=a()>", "\"'></b>&amp;{x}\u202e%00#"]
AS_SHOWN = [HOSTILE[0], HOSTILE[1].replace("\u202e", "")]
TAP_AND_LOOK_AGAIN = """([x, y]) => new Promise((done) => {
    const card = document.elementFromPoint(x, y).closest("button");
    const look = () => done(document.elementFromPoint(x, y).tagName);
    new MutationObserver(look).observe(card.parentElement, {childList: true});
    card.click();
    card.click();
})"""
# Whether the button that replaces Mute could be pressed at the moment that it came.
WATCH_FOR_UNGUARDED_UNMUTE = """new MutationObserver(() => {
    const button = [...document.querySelectorAll("button")].find((each) => each.textContent === "Unmute");
    if (button) window.unmuteTookTaps ??= getComputedStyle(button).pointerEvents !== "none";
}).observe(document.body, {childList: true, subtree: true})"""
COUNT_FLIGHTS = "window.flights = 0; Element.prototype.animate = () => ++window.flights; 0"


def invite(program):
    program.type("phones")
    return program.hear("phones")["url"]


def looks_right(phone, *sizes, by_axe=True):
    for size in (*sizes, SIDEWAYS, SMALL):
        phone.resize(size)
        assert phone.overflowing() == []
    assert not by_axe or phone.violations() == []


def move(phone, program, by_drag=False):
    before, card = program.view["move"], phone.playable_card()
    phone.drag(card, "#discard") if by_drag else phone.tap_twice(card)
    program.until(lambda view: view["move"] > before)


def is_on_turn(phone, program):
    """And up to date."""
    return phone.page.locator(f"[data-tone=turn][data-move='{program.view['move']}']").count()


def play_until(phone, program, test):
    def step():
        if result := test():
            return result
        if is_on_turn(phone, program) and not test():
            move(phone, program)
        elif program.view["phase"] == "between":
            phone.tap("Ready")
            program.until(lambda view: view["phase"] == "playing")
        return False

    return phone.until(step)


def test_a_whole_match_by_touch_at_a_private_table_of_laptops_and_phones_with_hostile_names(lan, browser):
    ann, bo = lan.add("Ann", "Bo")
    host = ann.play("host", "--code", "owl 7", "--auto", "--pace", 0, "--match", "single", "--bots", 4)
    host.hear("hosting")
    guest = bo.play("join", "--code", "owl 7", "--auto")
    guest.hear("joined")
    links, phones = [invite(host), invite(guest)], [browser.phone(), browser.phone(color_scheme="dark")]
    phones[0].page.goto(links[0].partition("#")[0])
    phones[0].page.get_by_label("Type the invitation").fill(links[0].partition("#")[2].upper())
    phones[0].tap("OK")
    phones[0].see("not encrypted(.|\n)*call you")
    looks_right(phones[0])
    for phone, link, name in zip(phones, links, HOSTILE, strict=True):
        phone.join(link, name).see("Waiting for Ann")
    phones[0].tap("Ready")
    host.until(lambda view: view["players"][-2]["ready"])
    assert phones[0].page.locator("#players .name").all_inner_texts()[-2:] == AS_SHOWN
    host.type("start")
    television = browser.phone(TELEVISION).join(links[0], "Cy")
    television.see("You are number 1 in the queue")
    looks_right(television, TELEVISION)
    checked = set()

    def play_a_round():
        for number, phone in enumerate(phones):
            if is_on_turn(phone, host):
                if phone not in checked:
                    checked.add(phone)
                    looks_right(phone)
                move(phone, host, by_drag=number == 1)
        return host.view["phase"] == "over"

    television.until(play_a_round)
    for phone in phones:
        phone.see(r"win the match!(.|\n)*Place 1(.|\n)*Place 8")
        looks_right(phone)
        phone.tap("Review")
        phone.see(r"You (won|lost|did better)(.|\n)*Luck and play", "#dialog")
        looks_right(phone)
        phone.tap("Close")
        phone.tap("Rematch")
    host.until(lambda view: sum(each["ready"] for each in view["players"]) == 2)
    host.type("close")
    phones[0].see("win the match!(.|\n)*The host closed the table")
    assert checked and guest.events("verified")
    for phone in phones:
        assert {each.split("/")[2] for each in phone.requests} <= {link.split("/")[2] for link in links}
        assert phone.page.locator("img, bdi *").count() == 0


def alone_with_a_phone(lan, browser, *flags, **more):
    [ann] = lan.add("Ann")
    host = ann.play("host", "--phones", "--auto", "--pace", 0, "--start-at", 2, *flags)
    link = host.hear("phones")["url"]
    phone = browser.phone(**more).join(link, "Bo")
    phone.see("YOUR TURN")
    return ann, host, link, phone


def test_it_does_all_that_a_guest_can(lan, browser):
    _, host, _, phone = alone_with_a_phone(
        lan, browser, "--turn-time", 900, "--tokens", 99, reduced_motion="no-preference"
    )
    page = phone.page
    page.evaluate("window.buzzes = 0; navigator.vibrate = () => ++window.buzzes; 0")
    page.evaluate(COUNT_FLIGHTS)
    phone.see(r"^(900|8\d\d)$", "#clock")
    phone.tap("Hint")
    phone.see("Hint: play", "#news")
    hinted, before = page.locator(".hinted").first, host.view["move"]
    hinted.focus()
    page.keyboard.down("Enter")
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    assert hinted.get_attribute("aria-pressed") == "true" and host.view["move"] == before
    page.keyboard.press("Enter")
    phone.see("You play", "#spoken")
    assert page.evaluate("flights")
    play_until(phone, host, lambda: page.evaluate("window.buzzes"))

    phone.tap("Chat")
    page.get_by_label("Your message").fill(HOSTILE[0])
    phone.tap("Send")
    assert host.hear("said")["words"] == HOSTILE[0]
    phone.see(r"Bo\s+<img src=x onerror=a\(\)>", "dialog")
    assert phone.violations() == []
    for label in ("Close", "Menu", "Players"):
        phone.tap(label)
    page.evaluate(WATCH_FOR_UNGUARDED_UNMUTE)
    phone.tap("Mute")
    phone.see("Unmute")
    assert page.evaluate("unmuteTookTaps") is False
    host.type("say unheard")
    host.hear("said")
    for label in ("Close", "Menu"):
        phone.tap(label)
    page.get_by_role("switch").tap()
    assert phone.violations() == []
    phone.tap("Rules")
    phone.see("Keep the total under 99")
    looks_right(phone)
    phone.tap("Close")
    buzzes = page.evaluate("window.buzzes")

    play_until(
        phone,
        host,
        lambda: is_on_turn(phone, host) and phone.card("loses").count() and phone.safe_card().count(),
    )
    before = host.view["move"]
    for answer in ("Keep it", "Play it anyway"):
        phone.tap_twice(phone.card("loses"))
        phone.see("loses the hand. You hold a safe card")
        assert host.view["move"] == before
        phone.tap(answer)
    phone.see("You lose the hand", "#results")
    assert page.evaluate("window.buzzes") == buzzes and "unheard" not in page.text_content("body")
    phone.tap("Ready")
    host.until(lambda view: view["phase"] == "playing")
    phone.tap("Menu")
    leave = phone.middle(page.get_by_role("button", name="Leave"))
    phone.tap("Leave")
    phone.see("A bot plays for you")
    # A second tap in the same place is on Stay.
    assert leave[0] > page.get_by_role("button", name="Stay").bounding_box()["x"] > SMALL[0] / 3
    phone.tap("Leave")
    phone.see("You have left")
    page.reload()
    phone.see("You have left")
    assert statuses(host.view) == ["here", "left"]
    tab = phone.another_tab()
    tab.page.goto(page.url)
    tab.tap("Come back")
    assert phone.hand() == tab.hand()
    host.until(lambda view: statuses(view) == ["here", "here"])


def test_a_digit_plays_its_place_unless_it_could_mean_another_card(lan, browser):
    _, host, _, phone = alone_with_a_phone(lan, browser, "--tokens", 99)

    def digit_that_is(ambiguous):
        """The key for the place of a safe card."""
        if not is_on_turn(phone, host) or len(cards := phone.cards) < 4:
            return None
        kinds = phone.page.eval_on_selector_all("[data-card]", "all => all.map((each) => each.dataset.kind)")
        for digit, card, kind in zip("1234", cards, kinds, strict=True):
            if kind == "makes" and (digit in cards and digit != card) == ambiguous:
                return digit
        return None

    digit = play_until(phone, host, lambda: digit_that_is(ambiguous=True))
    card, before = phone.page.locator("[data-card]").nth(int(digit) - 1), host.view["move"]
    phone.middle(card)
    for _ in range(2):
        phone.page.keyboard.press(digit)
    assert card.get_attribute("aria-pressed") == "true" and host.view["move"] == before
    phone.page.keyboard.press("Enter")
    host.until(lambda view: view["move"] > before)

    digit = play_until(phone, host, lambda: digit_that_is(ambiguous=False))
    before = host.view["move"]
    phone.middle(phone.page.locator("[data-card]").nth(int(digit) - 1))
    for _ in range(2):
        phone.page.keyboard.press(digit)
    host.until(lambda view: view["move"] > before)


def test_it_draws_by_the_pile_and_with_reduced_motion_nothing_flies(lan, browser):
    _, host, _, phone = alone_with_a_phone(lan, browser, "--manual-draw")
    host.type("set pace 600")
    host.hear("rules_changed")
    phone.page.evaluate(COUNT_FLIGHTS)
    move(phone, host)
    phone.see("TAKE A CARD")
    assert phone.page.evaluate("flights") == 0
    assert len(phone.cards) == 3
    phone.page.locator("#pile").tap()
    phone.until(lambda: len(phone.cards) == 4)


@pytest.mark.slow
def test_it_comes_back_after_a_reload_a_lock_dropped_wifi_and_its_laptops_crash(lan, browser):
    ann, host, link, phone = alone_with_a_phone(lan, browser)
    # Whatever is under the finger once the next card has been drawn must not be that card.
    assert phone.page.evaluate(TAP_AND_LOOK_AGAIN, phone.middle(phone.safe_card())) == "LI"
    phone.until(lambda: is_on_turn(phone, host))
    hand = phone.hand()
    phone.page.reload()
    assert phone.hand() == hand
    tab = phone.another_tab()
    tab.page.goto(link)
    assert tab.hand() == hand
    move(tab, host)
    phone.until(lambda: is_on_turn(phone, host) and phone.hand() == tab.hand())
    tab.page.close()
    hand = phone.hand()

    lifecycle = phone.context.new_cdp_session(phone.page)
    lifecycle.send("Debugger.enable")
    lifecycle.send("Debugger.pause")
    host.until(lambda view: statuses(view) == ["here", "away"])
    lifecycle.send("Debugger.disable")
    host.until(lambda view: statuses(view) == ["here", "here"])
    assert phone.hand() == hand

    browser.wifi.unplug()
    phone.see("Reconnecting")
    browser.wifi.plug_in()
    assert phone.hand() == hand

    host.kill()
    phone.see("Reconnecting")
    host = ann.play("resume", "--auto")
    assert phone.hand() == hand

    # A scanner's own browser keeps nothing.
    phone.page.close()
    host.until(lambda view: statuses(view) == ["here", "away"])
    forgetful = browser.phone()
    forgetful.join(link, "bo").see("Are you Bo")
    looks_right(forgetful)
    forgetful.tap("I am Bo")
    assert host.hear("claim")["name"] == "Bo"
    host.type("allow bo")
    assert forgetful.hand() == hand
    move(forgetful, host)


def test_it_moves_to_another_laptop_when_its_own_dies_as_the_host_and_when_the_next_leaves(lan, browser):
    laptops = lan.add("Ann", "Bo", "Cy")
    programs = [laptops[0].play("host", "--phones", "--start-at", 4, "--pace", 0)]
    link = programs[0].hear("phones")["url"]
    for laptop in laptops[1:]:
        programs.append(laptop.play("join"))
        programs[-1].hear("joined")
    phone, watcher = browser.phone().join(link, "Di"), browser.phone().join(link, "", "Watch")
    hand, at = phone.hand(), dict(zip((each.address for each in laptops), programs, strict=True))

    def carrier(page=phone):
        return page.page.url.split("/")[2].partition(":")[0]

    for each in (phone, watcher):
        each.hear_of_laptops(2)
    laptops[0].unplug()
    programs[0].process.send_signal(signal.SIGSTOP)
    phone.until(lambda: carrier() != laptops[0].address)
    assert phone.hand() == hand and programs[1].hear("took_over")
    programs[1].until(lambda view: statuses(view) == ["away", "here", "here", "here"])
    watcher.until(lambda: carrier(watcher) != laptops[0].address)
    wait_until(lambda: programs[1].view["watchers"] == ["Watcher"])

    # The old host wakes, and still thinks that it carries the phone.
    laptops[0].plug_in()
    programs[0].process.send_signal(signal.SIGCONT)
    programs[0].until(lambda view: statuses(view) == ["here"] * 4 and view["role"] == "guest")
    assert phone.hand() == hand
    second = carrier()
    at[second].type("quit")
    phone.until(lambda: carrier() != second)
    assert phone.hand() == hand
