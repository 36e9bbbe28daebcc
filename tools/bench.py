"""Measure speed, memory and recovery, each beside its baseline. Needs Linux. See docs/performance.md."""

import argparse
import compileall
import sys
import tempfile
from pathlib import Path

from environment import ROOT, enter


def main() -> int:
    enter("pexpect", "pyte", "pytest", "playwright")
    from measures import engine, launch, matches, memory, moves, phones, recovery, review, screen

    from tools.harness.lan import Lan
    from tools.harness.terminal import Terminal

    Terminal.is_as_played = True
    every = {
        "solo": launch.solo,
        "join": launch.join,
        "host": launch.host,
        "matches": matches.many_journals,
        "review": review.default_matches,
        "move": moves.move,
        "repaint": screen.repaint,
        "idle": screen.idle,
        "memory": memory.long_match,
        "watchers": moves.watchers,
        "page": phones.page,
        "phones": phones.seven,
        "crowd": phones.most_phones,
        "moving": phones.moving,
        "engine": engine.playouts,
        "recovery": recovery.faults,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="MEASURE", help=f"any of: {', '.join(every)} (all)")
    names = parser.parse_args().names or every
    if unknown := set(names) - set(every):
        parser.error(f"there is no measure called {min(unknown)}. Choose from: {', '.join(every)}.")
    # An installed copy is compiled, as the baselines are, even under PYTHONDONTWRITEBYTECODE.
    compileall.compile_dir(Path(ROOT, "ono99lan"), quiet=1)
    missed = 0
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            try:
                lan = Lan(Path(folder))
            except OSError:
                sys.exit("The benchmarks run in network namespaces. Use Linux, with iproute2 installed.")
            try:
                for figure in every[name](lan):
                    print(figure, flush=True)
                    missed += figure.missed
            finally:
                lan.close()
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
