"""From one peer's command to the last of the others' views, by the clock that all processes share."""

import sys
from pathlib import Path
from statistics import median

from measures import BARE, Figure
from measures.memory import mebibytes

PLAYERS = (sys.executable, str(Path(__file__).with_name("players.py")))
ROUNDS = 3


def milliseconds(programs):
    timed = [program.hear("timed") for program in programs]
    made = {move: (at, index) for index, each in enumerate(timed) for move, at in each["made"].items()}
    return median(
        1000 * (max(seen[move] for each in timed if each is not timed[mover] for seen in each["seen"]) - at)
        for move, (at, mover) in made.items()
    )


def table(laptop, parts, moves, pause):
    programs = []
    for role, count in parts:
        programs.append(laptop.start(role, count, moves, pause, command=PLAYERS, json_flag=()))
        programs[-1].hear("seated")
    return stopped(programs, milliseconds(programs), mebibytes(programs[0].process.pid))


def relay(laptop, moves, pause):
    programs = [laptop.start("relay", 0, moves, pause, command=BARE, json_flag=())]
    programs[0].hear("seated")
    programs += [laptop.start("relay", seat, moves, pause, command=BARE, json_flag=()) for seat in (1, 2, 3)]
    return stopped(programs, milliseconds(programs))[0]


def stopped(programs, *results):
    for program in programs:
        program.kill()
    return results


def move(lan):
    [laptop] = lan.add("Ann")
    parts = [("host", 4), *[("guest", 1)] * 3]
    rounds = [(table(laptop, parts, 500, 0.005)[0], relay(laptop, 500, 0.005)) for _ in range(ROUNDS)]
    ours, bare = map(median, zip(*rounds, strict=True))
    yield Figure(
        "A move to the other three views, p50", ours / bare, "x", 3.5, f"{ours:.3f} ms, and {bare:.3f} bare"
    )


def watchers(lan):
    [laptop] = lan.add("Ann")
    few = table(laptop, [("host", 8), ("guest", 7)], 200, 0.05)
    many = table(laptop, [("host", 8), ("watcher", 80), ("guest", 7)], 200, 0.05)
    for what, unit, small, large in zip(
        ("A move", "The host's memory"), ("ms", "MiB"), few, many, strict=True
    ):
        yield Figure(
            f"{what} with 88 peers, against 8", large / small, "x", 11, f"{large:.1f} {unit}, and {small:.1f}"
        )
