"""Which tables each network practises at, and the steps that improve it."""

import inspect
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from ono99lan.rules.editions import make_rules

from . import fast_inputs, fast_network, fast_rules, practice

# Each choice with its weight. The usual tables come up most often.
DUEL, TABLE = {2: 1}, {3: 2, 4: 6, 5: 1.5, 6: 1, 7: 0.5, 8: 1}
HOUSE = {"ono_on_tens": {False: 9, True: 1}}
OLD_DECK = HOUSE | {
    "edition": {"classic": 3, "computer": 1},
    "hold_deflects": {None: 18, True: 1, False: 1},
    "manual_draw": {False: 15, True: 1},
}
SCORE = OLD_DECK | {"match": {"score": 1}, "minus_ten_points": {-10: 85, 0: 5, 15: 6, 40: 3, 100: 1}}


class Plan(NamedTuple):
    rules: dict
    seats: dict
    hands: int = 20_000_000
    greedy_share: float = 0.6


PLANS = {
    # A duel turns most on reading the other player, which takes longer to learn.
    "duel": Plan(OLD_DECK, DUEL, 30_000_000, 0.8),
    "modern": Plan(HOUSE | {"edition": {"modern": 1}}, {2: 3, 3: 1.5, 4: 3, 5: 1, 6: 1.5}),
    "table": Plan(OLD_DECK, TABLE),
    "duel-score": Plan(SCORE, DUEL),
    "table-score": Plan(SCORE, TABLE),
}

HANDS_A_STEP = 64
FIRST_RATE = 0.0015


def compile_practice():
    """Return `practise` and `seed_hands` as machine code, which is some hundred times faster."""
    from numba import njit
    from numba.extending import register_jitable

    options = {"fastmath": True, "error_model": "numpy"}
    for module in (fast_rules, fast_inputs, fast_network, practice):
        for function in vars(module).values():
            if inspect.isfunction(function) and function.__module__ == module.__name__:
                register_jitable(**options)(function)
    return njit(**options)(practice.practise), njit(practice.seed_hands)


class Adam:
    def __init__(self, weights):
        self.weights, self.steps = weights, 0
        self.mean, self.square = np.zeros_like(weights), np.zeros_like(weights)

    def step(self, gradient, rate):
        self.steps += 1
        # Without this, the means of an unused weight shrink to subnormal floats, which are very slow.
        gradient += 1e-12
        self.mean += 0.1 * (gradient - self.mean)
        self.square += 0.001 * (gradient * gradient - self.square)
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        self.weights -= rate * self.mean / (np.sqrt(self.square) + 1e-4)


def train(plan, seed, advance, practise=practice.practise, seed_hands=practice.seed_hands):
    """Return the trained network. `advance` is told of each batch of hands."""
    options, seats, hands, greedy_share = plan
    rng = np.random.default_rng(seed)
    seed_hands(seed)
    choices = list(product(*(values.items() for values in options.values())))
    rules = [
        make_rules(**{key: value for key, (value, _) in zip(options, each, strict=True)}) for each in choices
    ]
    all_rules, all_facings = map(np.array, zip(*map(fast_rules.tabulate, rules), strict=True))
    tables = np.array(list(product(range(len(rules)), seats)))
    odds = np.outer([prod(weight for _, weight in each) for each in choices], list(seats.values())).ravel()
    network, weights = fast_network.untrained(rng)
    gradient, flat_gradient = fast_network.untrained(rng)
    work, adam = practice.workspace(), Adam(weights)
    for done in range(0, hands, HANDS_A_STEP):
        batch = rng.choice(tables, min(HANDS_A_STEP, hands - done), p=odds / odds.sum())
        flat_gradient[:] = 0
        practise(gradient, network, work, all_rules, all_facings, batch, greedy_share)
        adam.step(flat_gradient, FIRST_RATE * (1 - done / hands) ** 2)
        advance(len(batch))
    return network
