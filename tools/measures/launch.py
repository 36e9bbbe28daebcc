"""From starting a process to the thing that its player waits for."""

import time
from statistics import median

from measures import BARE, Figure


def seconds_until(text, start, watched=None):
    began = time.monotonic()
    started = start()
    terminal = watched or started
    seen = len(terminal.raw)
    while text not in terminal.raw[seen:]:
        # Not through pyte, whose time is not the game's.
        terminal.raw += terminal.child.read_nonblocking(1 << 16, 30)
    seconds = time.monotonic() - began
    return seconds, started


def medians(runs, *trials):
    """The trials take turns, so that a busy spell slows them alike."""
    return [median(each) for each in zip(*([trial() for trial in trials] for _ in range(runs)), strict=True)]


def opened(laptop, text, *arguments, **more):
    seconds, terminal = seconds_until(text, lambda: laptop.open(*arguments, **more))
    terminal.child.kill(9)
    return seconds


def solo(lan):
    [ann] = lan.add("Ann")
    ours, bare = medians(
        21, lambda: opened(ann, b"deal", "solo"), lambda: opened(ann, b"bare", "screen", program=BARE[1:])
    )
    yield Figure("Launch of solo to its table", ours / bare, "x", 2, f"{ours:.3f} s, and {bare:.3f} bare")


def join(lan):
    ann, bo = lan.add("Ann", "Bo")
    ann.play("host").hear("hosting")
    ann.start("advertise", ann.address, command=BARE, json_flag=())
    time.sleep(3)

    def browse():
        time.sleep(1.5)
        browser = bo.start("browse", bo.address, command=BARE, json_flag=())
        seconds = browser.hear("found")["at"] - browser.began
        browser.kill()
        return seconds

    ours, bare = medians(7, lambda: opened(bo, b"Lobby", "join", "--name", time.monotonic_ns()), browse)
    yield Figure("Launch of join to seated", ours, "s", 1, f"{bare:.3f} to find a name with bare zeroconf")


def host(lan):
    ann, bo = lan.add("Ann", "Bo")
    menu = bo.open("--name", "Bo")
    menu.see("Tables nearby")
    names = iter("BCDEFGH")

    def listed():
        name = next(names) * 6
        seconds, program = seconds_until(name.encode(), lambda: ann.play("host", "--table", name), menu)
        program.type("quit")
        program.wait_for_exit()
        return seconds

    def advertised():
        browser = bo.start("browse", bo.address, command=BARE, json_flag=())
        time.sleep(1)
        program = ann.start("advertise", ann.address, command=BARE, json_flag=())
        seconds = browser.hear("found")["at"] - program.began
        browser.kill()
        program.kill()
        return seconds

    ours, bare = medians(7, listed, advertised)
    yield Figure("Launch of host to listed in a menu", ours, "s", 2, f"{bare:.3f} with bare zeroconf")
