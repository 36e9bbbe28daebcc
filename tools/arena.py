"""Play bots against each other on all cores, and say how often each loses. See docs/bots.md."""

import argparse
import json
import sys
import time

from environment import enter
from workers import worker_pool

MOST_GAMES = 10**9
BATCH = 20


def count(text):
    if not (text.isascii() and text.isdigit() and len(text) < 12 and 1 <= int(text) <= MOST_GAMES):
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to {MOST_GAMES:,}, not {text!r}.")
    return int(text)


def arguments():
    from ono99lan.bots.arena import PLAYERS
    from ono99lan.rules.editions import EDITIONS

    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("names", nargs="+", metavar="PLAYER", help=f"2 to 8 of: {', '.join(PLAYERS)}")
    add("--rules", choices=EDITIONS, default="classic", help="the edition (default: classic)")
    add("--match", choices=EDITIONS["classic"].formats, help="the format (default: the edition's own)")
    length = parser.add_mutually_exclusive_group().add_argument
    length("--hands", type=count, metavar="N", help="play N separate hands (default: 1000)")
    length("--matches", type=count, metavar="N", help="play N whole matches instead")
    add("--seed", type=int, default=0, help="the same seed gives the same result (default: 0)")
    add("--jobs", type=count, metavar="N", help="use at most N cores (default: all)")
    add("--time", action="store_true", help="also report how long decisions take")
    add("--json", action="store_true", help="print the counts as one line of JSON")
    house = parser.add_argument_group("house rules, as in the game").add_argument
    house("--ono-on-tens", action="store_true")
    house("--manual-draw", action="store_true")
    house("--hold-deflects", action=argparse.BooleanOptionalAction)
    for flag in ("--minus-ten-points", "--tokens", "--score-limit"):
        house(flag, type=int, metavar="N")
    return parser.parse_intermixed_args()


def play(arena, games, jobs):
    from tqdm import tqdm

    from ono99lan.bots.arena import Tally

    size = 1 if arena.whole_matches else BATCH
    starts = range(0, games, size)
    batches = (range(start, min(start + size, games)) for start in starts)
    tally = Tally()
    pool = worker_pool(min(jobs or len(starts), len(starts)))
    with pool, tqdm(total=games, unit="match" if arena.whole_matches else "hand", leave=False) as bar:
        for part in pool.imap_unordered(arena.play, batches):
            tally.add(part)
            bar.update(part.matches or part.hands)
    return tally


def main() -> int:
    enter("tqdm")
    from ono99lan.bots.arena import Arena, report
    from ono99lan.errors import UserError
    from ono99lan.rules.editions import make_rules
    from ono99lan.text.errors import error_text
    from ono99lan.text.language import ENGLISH

    args = arguments()
    house = ("ono_on_tens", "manual_draw", "hold_deflects", "minus_ten_points", "tokens", "score_limit")
    try:
        rules = make_rules(args.rules, args.match, **{name: getattr(args, name) for name in house})
        clock = time.perf_counter if args.time else None
        arena = Arena(rules, args.names, args.seed, whole_matches=bool(args.matches), clock=clock)
        tally = play(arena, args.matches or args.hands or 1000, args.jobs)
    except UserError as error:
        print(ENGLISH.render(error_text(error)), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Stopped before the end, so there is no result.", file=sys.stderr)
        return 130
    players = range(len(args.names))
    counts = {"hands": tally.hands, "lost": [tally.lost[player] for player in players]}
    if args.matches:
        counts |= {"matches": tally.matches, "won": [tally.won[player] for player in players]}
    if args.time:
        counts["p99_ms"] = [tally.milliseconds(player, 0.99) for player in players]
    print(json.dumps(counts) if args.json else report(arena, tally))
    return 0


if __name__ == "__main__":
    sys.exit(main())
