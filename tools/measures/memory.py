"""A host on the full screen, through a very long match."""

import re
import threading
from pathlib import Path
from statistics import median

from measures import BARE, Figure

HANDS = 1000
REJOINS = 21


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


def hosted_for(laptop, table):
    flags = ("--auto", "--pace", 0, "--tokens", 9999, "--start-at", 2, "--table", table)
    host = laptop.open("host", *flags, "--name", laptop.name)
    host.see("Lobby")
    drain(host)
    return host


def play_until(hands, laptop, *command):
    guest = laptop.start(*command, "--auto")
    for hand in range(0, hands + 1, min(hands, 50)):
        guest.until(lambda view, hand=hand: view["hand_number"] > hand)
    guest.kill()


def rejoining(laptop):
    guest = laptop.start("resume")
    seconds = guest.hear("joined")["at"] - guest.began
    guest.kill()
    return seconds


def long_match(lan):
    ann, bo, cy, di = lan.add("Ann", "Bo", "Cy", "Di")
    bare = ann.open("screen", program=BARE[1:])
    bare.see("bare")
    host = hosted_for(ann, "Long")
    play_until(100, bo, "join", "Long")
    early = mebibytes(host.child.pid)
    play_until(HANDS, bo, "resume")
    beside = f"{early:.1f} after 100, and {mebibytes(bare.child.pid):.1f} bare"
    yield Figure(f"A host's memory after {HANDS:,} hands", mebibytes(host.child.pid), "MiB", 56, beside)
    hosted_for(cy, "Short")
    play_until(1, di, "join", "Short")
    # The two take turns, so that a change in the machine's speed slows both alike.
    later, soon = map(median, zip(*((rejoining(bo), rejoining(di)) for _ in range(REJOINS)), strict=True))
    yield Figure(
        "Rejoining then, against after one hand", later / soon, "x", 1.1, f"{later:.3f} s, and {soon:.3f}"
    )
