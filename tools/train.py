"""Train the expert's networks from a seed, and write them into the package. See docs/bots.md."""

import argparse
import sys
from pathlib import Path

from environment import ROOT, enter
from seeds import count

NETWORKS = ("duel", "modern", "table", "duel-score", "table-score")
SEED = 1
FOLDER = Path(ROOT, "ono99lan", "bots", "weights")


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=NETWORKS, default=NETWORKS, help="the networks to train (default: all)")
    add("--seed", type=count, default=SEED, help=f"the same seed gives the same weights (default: {SEED})")
    add("--hands", type=count, metavar="N", help="for each network (default: 20 or 30 million)")
    add("--jobs", type=count, metavar="N", help="use at most N cores (default: all)")
    add("--into", type=Path, default=FOLDER, metavar="FOLDER", help="default: ono99lan/bots/weights")
    return parser.parse_args()


def train_one(job):
    import msgspec
    from tqdm import tqdm
    from training import fast_network, run

    line, name, args = job
    plan = run.PLANS[name]
    plan = plan._replace(hands=args.hands or plan.hands)
    with tqdm(total=plan.hands, desc=f"{name:11}", unit="hand", unit_scale=True, position=line) as bar:
        network = run.train(plan, args.seed, bar.update, *run.compile_practice())
    made_by = f"tools/train.py --only {name} --seed {args.seed} --hands {plan.hands}"
    return name, msgspec.msgpack.encode(fast_network.weights_of(network, made_by))


def main() -> int:
    args = arguments()
    enter("tqdm", "numba", extra="train")
    from ono99lan.workers import worker_pool

    jobs = [(line, name, args) for line, name in enumerate(dict.fromkeys(args.only))]
    try:
        args.into.mkdir(parents=True, exist_ok=True)
        with worker_pool(min(args.jobs or len(jobs), len(jobs))) as pool:
            for name, packed in pool.imap_unordered(train_one, jobs):
                (args.into / f"{name}.msgpack").write_bytes(packed)
    except OSError as error:
        print(f"Cannot write to {args.into}: {error.strerror}. Choose another with --into.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nStopped. Only the networks that had finished were written.", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
