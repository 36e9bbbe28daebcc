"""Phones, as touch screens in Chromium, which runs in a namespace of its own on the LAN."""

import re
import shlex
import shutil
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

AXE = Path(__file__).parents[2] / "tools" / "page-check" / "node_modules" / "axe-core" / "axe.min.js"
SMALL, SIDEWAYS, TABLET, TELEVISION = (320, 568), (568, 320), (768, 1024), (1920, 1080)
PATIENCE_MS = 40_000
# Whatever can be seen, and is cut off by the screen's edge or makes the page scroll.
_OVERFLOWING = """() => [...document.querySelectorAll("main *, dialog[open], html")].filter((each) => {
    const box = each.getBoundingClientRect(), root = document.documentElement;
    const isOut = box.left < -1 || box.top < -1 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1;
    const scrolls = root.scrollHeight > innerHeight || root.scrollWidth > innerWidth;
    return each.checkVisibility({visibilityProperty: true}) && (isOut || (each === root && scrolls));
}).map((each) => each.id || each.getAttribute("class") || each.tagName)"""
PLAY_BY_ITSELF = """() => { window.playing = setInterval(() => {
    const safe = "[data-kind=makes],[data-kind=keeps],[data-kind=deflects]";
    const card = document.querySelector(safe) ?? document.querySelector("[data-kind=loses]");
    if (document.querySelector("[data-tone=turn]")) { card.click(); card.click(); }
    else document.querySelector("#offers .main")?.click();
}, 100); }"""


class Phone:
    """`errors` are the page's own, and `requests` every address that it asked for."""

    def __init__(self, context):
        self.context, self.page = context, context.new_page()
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        self.page.on(
            "console", lambda line: "Content Security" in line.text and self.errors.append(line.text)
        )
        self.page.on("request", lambda request: self.requests.append(request.url))

    def join(self, url, name, way="Join"):
        self.page.goto(url)
        self.page.get_by_label("What should the other players call you?").fill(name)
        self.tap(way)
        return self

    def tap(self, label):
        self.page.get_by_role("button", name=label, exact=True).tap()

    def see(self, pattern, where="body"):
        expect(self.page.locator(where)).to_contain_text(
            re.compile(pattern), use_inner_text=True, timeout=PATIENCE_MS
        )

    def until(self, test):
        """By polling from here, for the page allows no script but its own."""
        for _ in range(PATIENCE_MS // 25):
            if result := test():
                return result
            self.page.wait_for_timeout(25)
        raise AssertionError(f"It never happened:\n{self.page.inner_text('body')}")

    @property
    def cards(self):
        return self.page.eval_on_selector_all("[data-card]", "all => all.map((each) => each.dataset.card)")

    def hand(self):
        """Once the table is on show, and is not stale."""
        self.page.wait_for_selector("#table:not(.stale) [data-card]")
        return sorted(self.cards)

    def card(self, *kinds):
        return self.page.locator(",".join(f"[data-card][data-kind={kind}]" for kind in kinds)).first

    def safe_card(self):
        return self.card("makes", "keeps", "deflects")

    def playable_card(self):
        """A safe one, if there is any."""
        return self.safe_card() if self.safe_card().count() else self.card("loses")

    def middle(self, locator):
        """Once it takes taps, which a card that has just been drawn does not."""
        self.until(lambda: locator.evaluate("each => getComputedStyle(each).pointerEvents") != "none")
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap_twice(self, card):
        place = self.middle(card)
        for _ in range(2):
            self.page.touchscreen.tap(*place)

    def drag(self, card, to):
        session = self.context.new_cdp_session(self.page)
        (x, y), (to_x, to_y) = self.middle(card), self.middle(self.page.locator(to))
        for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            point = {"x": x + (to_x - x) * share, "y": y + (to_y - y) * share}
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        session.detach()

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def overflowing(self):
        return self.page.evaluate(_OVERFLOWING)

    def violations(self):
        if self.page.evaluate("typeof axe") == "undefined":
            self.page.evaluate(AXE.read_text("utf-8"))
        found = self.page.evaluate("axe.run({preload: false})")["violations"]
        return [(each["id"], [node["target"] for node in each["nodes"]]) for each in found]

    def hear_of_laptops(self, count):
        """Wait until it has been told of that many others."""

        def tells(answer):
            return answer.url.endswith("/heartbeat") and answer.ok and len(answer.json()["laptops"]) == count

        self.page.wait_for_event("response", tells)
        # By now the page has read that answer too.
        self.page.wait_for_timeout(100)

    def another_tab(self):
        return Phone(self.context)


class Browser:
    """`wifi` is the one link that all its phones share."""

    def __init__(self, lan):
        [self.wifi] = lan.add("phones")
        self.phones = []
        launcher = lan.folder / "chromium"
        launcher.write_text(
            f'#!/bin/sh\nexec {shlex.join([*self.wifi.prefix, shutil.which("chromium")])} "$@"\n'
        )
        launcher.chmod(0o700)
        self._playwright = sync_playwright().start()
        try:
            self._browser = self._playwright.chromium.launch(
                executable_path=launcher, args=["--disable-gpu", "--no-proxy-server"]
            )
        except BaseException:
            self._playwright.stop()
            raise

    def phone(self, size=SMALL, reduced_motion="reduce", **more):
        viewport = {"width": size[0], "height": size[1]}
        context = self._browser.new_context(
            viewport=viewport, has_touch=True, is_mobile=True, reduced_motion=reduced_motion, **more
        )
        context.set_default_timeout(PATIENCE_MS)
        self.phones.append(Phone(context))
        return self.phones[-1]

    def close(self):
        self._browser.close()
        self._playwright.stop()
