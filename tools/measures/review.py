"""How long a player waits for the review."""

import statistics
import time

from measures import Figure

MATCHES = 7


def default_matches(lan):
    [ann] = lan.add("Ann")
    seconds = []
    for seed in range(MATCHES):
        ann.run("solo", "--seed", seed, "--pace", 0, "--auto", "--once", "--name", "Ann")
        began = time.monotonic()
        assert "The moments that mattered" in ann.run("review").stdout
        seconds.append(time.monotonic() - began)
    median = f"the median is {statistics.median(seconds):.2f} s"
    yield Figure(
        f"Launch to the review, the slowest of {MATCHES} default matches", max(seconds), "s", 2, median
    )
