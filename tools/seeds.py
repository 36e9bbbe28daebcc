"""Runs one seeded trial after another on all cores, and prints each that fails."""

import argparse
from multiprocessing import Pool


def run_seeds(trial, description: str, noun: str, default: int) -> int:
    from tqdm import tqdm

    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(f"--{noun}", dest="count", type=int, default=default, metavar="N")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, help="processes to use; one a core by default")
    args = parser.parse_args()
    if args.count < 1 or (args.jobs is not None and args.jobs < 1):
        parser.error(f"--{noun} and --jobs must be 1 or more.")
    seeds = range(args.seed, args.seed + args.count)
    failures = 0
    with Pool(args.jobs) as pool:
        for failure in tqdm(pool.imap_unordered(trial, seeds, 10), total=len(seeds), disable=None):
            if failure:
                failures += 1
                tqdm.write(failure)
    print(f"{len(seeds)} {noun}, {failures} failed")
    return 1 if failures else 0
