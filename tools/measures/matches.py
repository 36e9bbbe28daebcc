"""The menu and `resume` on a laptop that has kept very many matches, against one that has kept one."""

import os
import time

from measures import Figure
from measures.launch import medians, opened
from tools.harness.journals import played_at

JOURNALS = 2000
_NAME = ("--name", "Ann")


def play_one_card(laptop):
    """Returns the journal of that unfinished match."""
    game = laptop.start("solo", "--seed", 1, "--pace", 0, *_NAME)
    game.until(lambda view: view["legal"])
    game.kill()
    return max(laptop.home.glob("journals/*"), key=os.path.getmtime)


def fill(laptop):
    """With copies of one default match, a minute apart."""
    laptop.run("solo", "--seed", 2, "--pace", 0, "--auto", "--once", *_NAME)
    [journal] = laptop.home.glob("journals/*")
    for number in range(1, JOURNALS - 1):
        played_at(journal, journal.with_stem(f"{number}-{journal.stem}"), time.time() - 60 * number)


def many_journals(lan):
    one, many = lan.add("One", "Many")
    play_one_card(one)
    fill(many)
    unfinished, index = play_one_card(many), many.home / "index.json"

    def compare(what, text, *command, before=lambda: None):
        def with_many():
            before()
            return opened(many, text, *command)

        ours, base = medians(21, with_many, lambda: opened(one, text, *command))
        return Figure(
            f"{what}, {JOURNALS:,} journals", ours / base, "x", 1.2, f"{ours:.3f} s, and {base:.3f}"
        )

    def no_index():
        index.unlink(missing_ok=True)

    def make_it_the_oldest():
        played_at(unfinished, unfinished, 1)

    yield compare("The menu with no index", b"Tables nearby", before=no_index)
    yield compare("Resuming the latest with no index", b"TOTAL", "resume", before=no_index)
    no_index()
    make_it_the_oldest()
    yield Figure("Resuming the oldest with no index, once", opened(many, b"TOTAL", "resume"), "s")
    no_index()
    began = time.monotonic()
    assert many.run("matches", timeout=600).stdout.count("\n") == JOURNALS + 1
    yield Figure("The first indexing", time.monotonic() - began, "s")
    many.run("stats", timeout=600)
    began = time.monotonic()
    assert f"of {JOURNALS - 1}" in many.run("stats").stdout
    yield Figure("The stats, with their ratings", time.monotonic() - began, "s")
    yield compare("The menu", b"Tables nearby")
    yield compare("Resuming the oldest", b"TOTAL", "resume", before=make_it_the_oldest)
