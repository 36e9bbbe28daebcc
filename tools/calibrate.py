"""Check the costs that hints and the review show against the losses that follow. See docs/bots.md."""

import argparse
import sys
from bisect import bisect
from collections import defaultdict
from functools import partial
from math import sqrt
from random import Random

from environment import enter
from seeds import count

# In least mistakes. The first band is the ties.
BANDS = (1, 2.5, 5, 10)


def play_out(hand, seat, opponent, at_choice=lambda hand: None):
    """Returns what the expert in this seat loses, in the units of a cost."""
    from ono99lan import bots
    from ono99lan.bots.arena import PLAYERS

    while not (result := hand.board.result) and not hand.board.standings[seat].out:
        turn = hand.board.turn
        if turn == seat:
            at_choice(hand)
        player = PLAYERS["expert" if turn == seat else opponent]
        hand.play(turn, player(hand.view(turn), Random(bots.move_seed(hand))))
    if hand.board.rules.match == "score":
        return result.points_over_others(seat)
    return 100 * (hand.board.standings[seat].out or result.loser == seat)


def one_hand(rules, seats, opponent, seed, number):
    """For each card that the expert passed over: its cost, and how much more was lost with it."""
    from ono99lan.bots.advice import advise
    from ono99lan.bots.arena import opening_board
    from ono99lan.rules.hand import Hand

    seat, tried = number % seats, []

    def try_the_others(hand):
        advice = advise(view := hand.view(seat), range(seats) if opponent == "easy" else ())
        for move in view.safe_moves():
            if move != advice.best:
                other = hand.copy()
                other.play(seat, move)
                tried.append((advice.costs[move], play_out(other, seat, opponent)))

    hand, _ = Hand.deal(opening_board(rules, seats), Random(f"calibrate {seed} {number}").randbytes(32))
    with_best = play_out(hand, seat, opponent, try_the_others)
    return [(cost, loss - with_best) for cost, loss in tried]


def report(hands, least_mistake):
    edges = [each * least_mistake for each in BANDS]
    bands = defaultdict(lambda: defaultdict(list))
    for number, pairs in enumerate(hands):
        for pair in pairs:
            bands[bisect(edges, pair[0])][number].append(pair)
    lines = ["cost from   cards   shown   measured"]
    for band, by_hand in sorted(bands.items()):
        costs, losses = zip(*(pair for pairs in by_hand.values() for pair in pairs), strict=True)
        shown, measured = sum(costs) / len(costs), sum(losses) / len(costs)
        # The cards of one hand share its luck, so the error is taken over hands.
        spread = sqrt(sum(sum(loss - measured for _, loss in pairs) ** 2 for pairs in by_hand.values()))
        error = 1.96 * spread / len(costs)
        lines.append(f"{[0, *edges][band]:9g} {len(costs):7} {shown:7.1f} {measured:10.1f} ± {error:.1f}")
    return "\n".join(lines)


def main() -> int:
    enter("tqdm")
    from tqdm import tqdm

    from ono99lan.bots.advice import least_mistake
    from ono99lan.bots.arena import PLAYERS
    from ono99lan.rules.editions import EDITIONS, make_rules
    from ono99lan.workers import worker_pool

    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("opponent", choices=PLAYERS, help="who plays every other seat")
    add("--seats", type=int, choices=range(2, 7), default=4, help="default: 4")
    table = parser.add_mutually_exclusive_group().add_argument
    table("--rules", choices=EDITIONS, default="classic", help="the edition (default: classic)")
    table("--score", action="store_true", help="play classic for points")
    add("--hands", type=count, default=4000, metavar="N", help="default: 4000")
    add("--seed", type=int, default=0, help="the same seed gives the same result (default: 0)")
    args = parser.parse_args()
    rules = make_rules(args.rules, "score" if args.score else None)
    play = partial(one_hand, rules, args.seats, args.opponent, args.seed)
    try:
        with worker_pool(args.hands) as pool:
            hands = list(
                tqdm(pool.imap(play, range(args.hands), 10), total=args.hands, unit="hand", leave=False)
            )
    except KeyboardInterrupt:
        print("Stopped before the end, so there is no result.", file=sys.stderr)
        return 130
    print(report(hands, least_mistake(rules)))
    return 0


if __name__ == "__main__":
    sys.exit(main())
