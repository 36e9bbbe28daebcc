"""A host on the full screen, through a very long match."""

import re
import threading
from pathlib import Path
from statistics import median

from measures import BARE, Figure

HANDS = 1000


def mebibytes(pid):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def drain(terminal):
    def read():
        with open(terminal.child.child_fd, "rb", buffering=0, closefd=False) as output:
            try:
                while output.read(1 << 16):
                    pass
            except OSError:
                pass  # the program has ended

    threading.Thread(target=read, daemon=True).start()


def long_match(lan):
    ann, bo = lan.add("Ann", "Bo")
    bare = ann.open("screen", program=BARE[1:])
    bare.see("bare")
    host = ann.open("host", "--auto", "--pace", 0, "--tokens", 9999, "--start-at", 2, "--name", "Ann")
    host.see("Lobby")
    drain(host)

    def after(hands, command):
        guest = bo.start(command, "--auto")
        for hand in range(0, hands + 1, min(hands, 50)):
            guest.until(lambda view, hand=hand: view["hand_number"] > hand)
        guest.kill()
        size, seconds = mebibytes(host.child.pid), []
        for _ in range(7):
            guest = bo.start("resume")
            seconds.append(guest.hear("joined")["at"] - guest.began)
            guest.kill()
        return size, median(seconds)

    (_, soon), (early, _), (late, later) = after(1, "join"), after(100, "resume"), after(HANDS, "resume")
    beside = f"{early:.1f} after 100, and {mebibytes(bare.child.pid):.1f} bare"
    yield Figure(f"A host's memory after {HANDS:,} hands", late, "MiB", 60, beside)
    yield Figure(
        "Rejoining then, against after one hand", later / soon, "x", 1.1, f"{later:.3f} s, and {soon:.3f}"
    )
