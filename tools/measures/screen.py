"""How quickly the screen answers, and how little it does when nothing happens."""

import contextlib
import time
from functools import partial
from pathlib import Path
from statistics import quantiles

import pexpect

from measures import BARE, Figure

IDLE_SECONDS = 30


def p95(terminal, inputs):
    """Milliseconds from each input to the last byte of its frame."""
    times = []
    for send in inputs:
        began, patience = time.monotonic(), 5
        send()
        ended = began + patience
        with contextlib.suppress(pexpect.TIMEOUT):
            while terminal.child.read_nonblocking(1 << 16, patience):
                ended, patience = time.monotonic(), 0.02
        times.append(1000 * (ended - began))
    return quantiles(times, n=20)[-1]


def repaint(lan):
    [ann] = lan.add("Ann")
    for size in ((80, 24), (160, 48)):
        bare = ann.open("screen", program=BARE[1:], size=size)
        bare.see("bare")
        beside = f"{p95(bare, [partial(bare.press, 'right')] * 200):.1f} bare"
        game = ann.open("solo", "--bots", 7, size=size)
        game.see("to deal")
        game.press("enter")
        x, y = game.find("[1]")
        at = "at {}x{}".format(*size)
        yield Figure(
            f"A key to its frame {at}, p95", p95(game, [partial(game.press, "right")] * 200), "ms", 16, beside
        )
        game.mouse("down", x, y - 2)
        time.sleep(0.1)
        game.read()
        drags = [partial(game.mouse, "drag", x + step % 30, y - 5 - step % 7) for step in range(200)]
        yield Figure(f"A drag to its frame {at}, p95", p95(game, drags), "ms", 16, beside)


def busy_seconds(pid):
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(path.read_text().split()[0]) for path in threads) / 1e9


def idle(lan):
    ann, bo, cy, di, ed = lan.add("Ann", "Bo", "Cy", "Di", "Ed")
    host = ann.open("host", "--start-at", 4)
    guests = [laptop.open("join") for laptop in (bo, cy, di)]
    menu, bare = ed.open("--name", "Ed"), ed.open("screen", program=BARE[1:])
    for terminal in (host, *guests):
        terminal.see(r"\[1\]")
    menu.see("in play")
    time.sleep(15)
    watched = {"in the menu": menu, "hosting three guests": host, "as a guest": guests[0], "": bare}
    before = {name: busy_seconds(terminal.child.pid) for name, terminal in watched.items()}
    time.sleep(IDLE_SECONDS)
    shares = {
        name: 100 * (busy_seconds(each.child.pid) - before[name]) / IDLE_SECONDS
        for name, each in watched.items()
    }
    beside = f"{shares.pop(''):.2f} bare"
    for name, share in shares.items():
        yield Figure(f"Idle {name}", share, "% core", 1, beside)
