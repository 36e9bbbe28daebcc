"""Compare two cards at each total, which is how the expert's habits are set. See docs/bots.md."""

import argparse
import sys
from random import Random

from arena import count
from environment import enter

LOWEST_TOTAL = 70
PLAYOUTS = 8


def positions(rules, seats, hands, rng):
    """Yield the dealer's hand at each turn of seat 0, which plays by habit against greedy."""
    from tqdm import trange

    from ono99lan.bots.expert import candidates
    from ono99lan.bots.simple import greedy_move
    from ono99lan.rules.board import Board, fold
    from ono99lan.rules.events import Standing, Started
    from ono99lan.rules.hand import Hand

    for number in trange(hands, unit="hand", leave=False):
        board = fold(Board(rules), Started((Standing(),) * seats, number % seats))
        hand, _ = Hand.deal(board, rng.randbytes(32))
        while not hand.board.result:
            view = hand.view(hand.board.turn)
            if view.seat == 0 and view.safe_moves():
                yield hand
                hand.play(0, candidates(view)[0])
            else:
                hand.play(view.seat, greedy_move(view, rng))


def compare(rules, args):
    """For each total, what the first card saved against the second in each position that offered both."""
    from ono99lan.bots.guess import Guess
    from ono99lan.bots.playout import Playouts
    from ono99lan.rules.cards import MOVES

    rng, savings = Random(args.seed), {}
    for hand in positions(rules, args.seats, args.hands, rng):
        view = hand.view(0)
        total = view.board.total
        if total >= LOWEST_TOTAL and view.board.owed == args.owed and {*args.cards} <= {*view.safe_moves()}:
            playouts, saved = Playouts(view, rng), 0
            held = [{move: cards.count(move) for move in MOVES} for cards in hand.held]
            for _ in range(PLAYOUTS):
                deal = Guess(held, rng.sample(hand.pile, len(hand.pile)))
                saved += playouts.cost(deal, args.cards[1]) - playouts.cost(deal, args.cards[0])
            savings.setdefault(total, []).append(saved / PLAYOUTS)
    return savings


def main() -> int:
    enter("tqdm")
    from statistics import fmean, stdev

    from ono99lan.bots.arena import Arena
    from ono99lan.errors import UserError
    from ono99lan.rules.cards import CARDS
    from ono99lan.rules.editions import EDITIONS, MOST_SEATS, make_rules
    from ono99lan.text.errors import error_text

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cards", nargs=2, choices=CARDS, metavar="CARD")
    parser.add_argument("--rules", choices=EDITIONS, default="classic")
    parser.add_argument("--match", choices=EDITIONS["classic"].formats)
    parser.add_argument("--seats", type=int, choices=range(2, MOST_SEATS + 1), default=2)
    parser.add_argument("--owed", type=int, choices=(1, 2), default=1)
    parser.add_argument("--hands", type=count, default=50_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    try:
        rules = Arena(make_rules(args.rules, args.match), ["greedy"] * args.seats).rules
        savings = compare(rules, args)
    except UserError as error:
        print(error_text(error), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    unit = "points" if rules.match == "score" else "lost hands"
    print(f"By total, the {unit} saved by playing {' rather than '.join(args.cards)}, with 95% intervals:")
    for total, saved in sorted(savings.items()):
        if len(saved) > 1:
            print(f"{total}  {fmean(saved):+.3f} +/- {1.96 * stdev(saved) / len(saved) ** 0.5:.3f}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
