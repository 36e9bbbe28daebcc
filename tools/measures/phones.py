"""Phones in Chromium, on the other side of a virtual link from their laptop."""

import contextlib
import shutil
import signal
import sys
import time
from pathlib import Path
from statistics import median, quantiles

from measures import Figure
from measures.memory import drain, mebibytes
from measures.screen import IDLE_SECONDS, busy_seconds
from tools.harness.browser import PLAY_BY_ITSELF, Browser
from tools.harness.program import statuses

PAGES = (sys.executable, str(Path(__file__).with_name("pages.py")))
MOVES = 300
HANDS = 30
# A message that is posted from a frame's callback is read once that frame has been painted.
NOTE_PAINTS = """() => {
    window.painted = {};
    const table = document.getElementById("table");
    new MutationObserver(() => {
        const {move} = table.dataset, channel = new MessageChannel();
        channel.port1.onmessage = () => { painted[move] ??= Date.now(); };
        requestAnimationFrame(() => channel.port2.postMessage(0));
    }).observe(table, {attributeFilter: ["data-move"]});
}"""
NOTE_PROMPT = """new MutationObserver(() => {
    if (!document.getElementById("entrance-form")?.checkVisibility()) return;
    requestAnimationFrame(() => setTimeout(() => { window.prompted ??= performance.now(); }));
}).observe(document, {subtree: true, attributeFilter: ["hidden"]})"""


@contextlib.contextmanager
def chromium(lan):
    if not shutil.which("chromium"):
        sys.exit("The measures of phones need Chromium. Install it, or name the other measures.")
    with contextlib.closing(Browser(lan)) as browser:
        yield browser


def opening(browser, link):
    phone = browser.phone()
    # A new browser profile is busy for a moment, on the cores that the page needs.
    time.sleep(1)
    phone.context.new_cdp_session(phone.page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    phone.page.add_init_script(NOTE_PROMPT)
    answers = []
    phone.page.on("response", lambda answer: answers.append(answer))
    phone.page.goto(link)
    seconds = phone.until(lambda: phone.page.evaluate("window.prompted")) / 1000
    size = sum(len(each.body()) for each in answers)
    outside = [each for each in phone.requests if not each.startswith(link.partition("#")[0])]
    phone.context.close()
    return seconds, size, len(outside)


def page(lan):
    ann, bo, cy = lan.add("Ann", "Bo", "Cy")
    host = ann.play("host", "--phones", "--pace", 0, "--tokens", 999)
    link = host.hear("phones")["url"]
    with chromium(lan) as browser:
        seconds, sizes, outside = zip(*(opening(browser, link) for _ in range(7)), strict=True)
        yield Figure(
            "The link to the name prompt, CPU slowed fourfold",
            median(seconds),
            "s",
            1,
            f"{max(seconds):.2f} at worst",
        )
        yield Figure("The page", max(sizes) / 1000, "KB", 150)
        yield Figure("Its requests to anywhere else", sum(outside), "", 0)

        guests = [each.play("join") for each in (bo, cy)]
        phone = browser.phone((390, 750), reduced_motion="no-preference").join(link, "Di")
        host.until(lambda view: len(view["players"]) == 4)
        host.type("start")
        phone.hand()
        phone.page.evaluate(NOTE_PAINTS)
        made = {}
        while len(made) < MOVES:
            time.sleep(0.15)
            move, mover = (
                host.view["move"] + 1,
                next((each for each in (host, *guests) if each.view["legal"]), None),
            )
            if mover:
                made[str(move)] = time.time()
                mover.type(f"play {min(mover.view['legal'], key=lambda card: card == 'ono')}")
            elif host.view["turn"] is not None:
                phone.tap_twice(phone.playable_card())
            else:
                phone.tap("Ready")
                host.until(lambda view: view["turn"] is not None)
                continue
            host.until(lambda view, move=move: view["move"] >= move)
        time.sleep(0.2)
        painted = phone.page.evaluate("painted")
        taken = [painted[move] - 1000 * at for move, at in made.items()]
        yield Figure(
            "A laptop's move to a phone's painted page, p95",
            quantiles(taken, n=20)[-1],
            "ms",
            50,
            f"{median(taken):.1f} at p50",
        )


def seven(lan):
    [ann] = lan.add("Ann")
    host = ann.open(
        "host", "--phones", "--auto", "--pace", 0, "--tokens", 999, "--start-at", 8, "--name", "Ann"
    )
    invitation = host.see(r"type the invitation.*\n.* (\w{4}) (\w{4}) ")
    drain(host)
    with chromium(lan) as browser:
        link = f"http://{ann.address}:29998/#{invitation[1]}{invitation[2]}"
        phones = [browser.phone().join(link, f"Phone {number}") for number in range(7)]
        for phone in phones:
            phone.page.evaluate(PLAY_BY_ITSELF)
        for hand in range(2, HANDS + 2):
            phones[0].until(lambda hand=hand: int(phones[0].page.inner_text("#subtitle")[5:] or 0) >= hand)
        for phone in phones:
            phone.page.evaluate("clearInterval(playing)")
        yield Figure(f"A host with seven phones, after {HANDS} hands", mebibytes(host.child.pid), "MiB", 80)
        time.sleep(20)
        before = busy_seconds(host.child.pid)
        time.sleep(IDLE_SECONDS)
        share = 100 * (busy_seconds(host.child.pid) - before) / IDLE_SECONDS
        assert not any("away" in phone.page.inner_text("#players") for phone in phones)
        yield Figure("Idle with seven phones", share, "% core", 1)


def most_phones(lan):
    ann, phones = lan.add("Ann", "Phones")
    host = ann.play("host", "--phones", "--auto", "--pace", 0.2, "--tokens", 999, "--start-at", 8)
    phones.start(host.hear("phones")["url"], 7, 17, command=PAGES, json_flag=())
    first = host.until(lambda view: view["move"] >= 10)["move"]
    before = busy_seconds(host.process.pid)
    last = host.until(lambda view: view["move"] >= first + 150)
    spent = (busy_seconds(host.process.pid) - before) / (last["move"] - first)
    assert (statuses(last), len(last["watchers"])) == (["here"] * 8, 17)
    yield Figure("A laptop with 24 phones, for each move", 1000 * spent, "ms CPU", 20)


def moving(lan):
    def cut(laptop, program):
        laptop.unplug()
        program.process.send_signal(signal.SIGSTOP)

    faults = {
        "quits": lambda _, program: program.type("quit"),
        "is killed": lambda _, program: program.kill(),
        "is cut off and stopped": cut,
    }
    with chromium(lan) as browser:
        for name, fault in faults.items():
            seconds = []
            for attempt in range(3):
                laptops = lan.add(*(f"{each}{len(lan.laptops)}" for each in ("Ann", "Bo", "Cy")))
                programs = [laptops[0].play("host", "--phones", "--start-at", 4)]
                link = programs[0].hear("phones")["url"]
                programs += [each.play("join", laptops[0].address) for each in laptops[1:]]
                phone = browser.phone().join(link, "Di")
                hand = phone.hand()
                # At another point between two heartbeats each time.
                time.sleep(6.1 + attempt)
                began, place = time.monotonic(), link.partition("#")[0]
                fault(laptops[0], programs[0])
                phone.until(lambda phone=phone, place=place: not phone.page.url.startswith(place))
                assert phone.hand() == hand
                seconds.append(time.monotonic() - began)
                phone.context.close()
                for program in programs:
                    program.kill()
            yield Figure(f"A phone moves: its laptop, the host, {name}", max(seconds), "s", 10)
