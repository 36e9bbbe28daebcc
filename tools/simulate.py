"""Play matches through random network faults and crashes, on a fake clock. A seed repeats a schedule."""

import argparse
import sys
from multiprocessing import Pool

from environment import enter


def main() -> int:
    enter("tqdm")
    from tqdm import tqdm

    from tests.support.schedules import run_schedule

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--schedules", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0, help="the first schedule's seed")
    parser.add_argument("--jobs", type=int, help="processes to use; one a core by default")
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + args.schedules)
    failures = 0
    with Pool(args.jobs) as pool:
        for failure in tqdm(pool.imap_unordered(run_schedule, seeds, 10), total=len(seeds), disable=None):
            if failure:
                failures += 1
                tqdm.write(failure)
    print(f"{len(seeds)} schedules, {failures} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
