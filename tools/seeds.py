"""Runs one seeded trial after another on all cores, and prints each that fails.

A trial returns a sentence if it failed, and may otherwise return counts, which are added up.
"""

import argparse
from collections import Counter

MOST = 10**9


def count(text):
    if not (text.isdecimal() and len(text) < 12 and 1 <= int(text) <= MOST):
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to {MOST:,}, not {text!r}.")
    return int(text)


def run_seeds(trial, description: str, noun: str, default: int) -> int:
    from tqdm import tqdm

    from ono99lan.workers import worker_pool

    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(f"--{noun}", dest="count", type=int, default=default, metavar="N")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, help="processes to use; one a core by default")
    args = parser.parse_args()
    if args.count < 1 or (args.jobs is not None and args.jobs < 1):
        parser.error(f"--{noun} and --jobs must be 1 or more.")
    seeds = range(args.seed, args.seed + args.count)
    failures, counts = 0, Counter()
    with worker_pool(args.jobs or args.count) as pool:
        for outcome in tqdm(pool.imap_unordered(trial, seeds, 10), total=len(seeds), disable=None):
            if isinstance(outcome, str):
                failures += 1
                tqdm.write(outcome)
            else:
                counts.update(outcome)
    print(f"{len(seeds)} {noun}, {failures} failed")
    for what, count in counts.items():
        print(f"{count} {what}")
    return 1 if failures else 0
