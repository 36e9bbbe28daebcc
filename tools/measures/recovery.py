"""How long each fault keeps a table of three waiting: the slowest of a few tries."""

import signal
import time

from measures import Figure
from tools.harness.lan import Lan
from tools.harness.program import make_a_move, statuses

TRIES = 3


def timed(fault, *waits):
    began = time.monotonic()
    fault()
    for wait in waits:
        wait()
    return time.monotonic() - began


def cut_link(laptops, ann, bo, cy):
    away = timed(laptops[1].unplug, lambda: cy.until(lambda view: "away" in statuses(view)))
    yield Figure("A guest's cut link to away", away, "s", 6)
    time.sleep(3 + time.monotonic() % 2)
    yield Figure("Its network's return to seated", timed(laptops[1].plug_in, lambda: bo.hear("back")), "s", 3)


def succeeded(fault, *guests):
    return timed(fault, *(lambda guest=guest: guest.hear("back") for guest in guests))


def host_quits(_, ann, *guests):
    yield Figure("A host's quitting to play", succeeded(lambda: ann.type("quit"), *guests), "s", 2)


def host_killed(_, ann, *guests):
    yield Figure("A killed host to play", succeeded(ann.kill, *guests), "s", 5)


def lid_closed(laptops, ann, *guests):
    def close():
        laptops[0].unplug()
        ann.process.send_signal(signal.SIGSTOP)

    yield Figure("A host's closed lid to play", succeeded(close, *guests), "s", 12)


def table_dies(laptops, *programs):
    menu = laptops[0].lan.add("Di")[0].open("--name", "Di")
    menu.see("Ann's table")
    for guest in programs[1:]:
        guest.kill()
    yield Figure(
        "A dead table to unlisted", timed(laptops[0].unplug, lambda: menu.unsee("Ann's table")), "s", 10
    )


def once(folder, fault):
    lan = Lan(folder)
    try:
        programs = lan.table()
        make_a_move(programs)
        time.sleep(1 + time.monotonic() % 1)
        return list(fault(lan.laptops, *programs))
    finally:
        lan.close()


def faults(lan):
    for fault in (cut_link, host_quits, host_killed, lid_closed, table_dies):
        for tries in zip(*(once(lan.folder, fault) for _ in range(TRIES)), strict=True):
            yield max(tries)
