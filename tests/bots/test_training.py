"""The trainer's fast copies are held to the real thing. They run here as plain Python."""

from importlib.resources import files
from pathlib import Path
from random import Random

import msgspec
import numpy as np
import pytest

from ono99lan.bots.inputs import POINTS_UNIT, Position
from ono99lan.bots.network import NeuralNetwork, Weights
from ono99lan.bots.simple import greedy_move, random_move
from ono99lan.rules.board import Board, fold
from ono99lan.rules.cards import CARDS, MOVES
from ono99lan.rules.editions import make_rules
from ono99lan.rules.events import Standing, Started
from ono99lan.rules.hand import Hand
from ono99lan.rules.match import MISSED_POINTS
from tools.training import fast_inputs, fast_network, fast_rules, practice, run

pytestmark = pytest.mark.no_cover
TABLES = [
    (make_rules(), 2),
    (make_rules(hold_deflects=False, ono_on_tens=True), 8),
    (make_rules("computer", "score", minus_ten_points=15, manual_draw=True), 3),
    (make_rules("computer", ono_on_tens=True), 5),
    (make_rules("modern", ono_on_tens=True), 4),
]


class Twins:
    """One hand, on the real engine and on the fast copy."""

    def __init__(self, rules, tables, seats, rng, first_cards=()):
        self.rules, self.facings = tables
        self.real, _ = Hand.deal(fold(Board(rules), Started((Standing(),) * seats, 0)), rng.randbytes(32))
        for place, card in enumerate(first_cards):
            if card in self.real.pile:
                held, at = self.real.held[0], self.real.pile.index(card)
                held[place], self.real.pile[at] = card, held[place]
        self.work = practice.workspace()
        self.fast = self.work.hand
        fast_rules.deal(self.fast, self.rules, self.facings, seats)
        fast_inputs.begin_reading(self.work.readings, self.rules, seats)
        self.fast.held[:seats] = [counts(cards) for cards in self.real.held]
        self.stack_pile()
        self.real.judge()
        fast_rules.judge(self.fast, self.rules, self.facings)

    def stack_pile(self):
        """Each shuffles in its own way. The real pile shows what a reshuffle has just drawn, too."""
        self.fast.pile[: len(self.real.pile)] = [CARDS.index(card) for card in reversed(self.real.pile)]

    def both(self, on_real, on_fast):
        reshuffles = self.real.reshuffles
        on_real()
        on_fast(self.fast, self.rules, self.facings)
        if self.real.reshuffles > reshuffles:
            face_down = self.fast.held.sum(axis=0) + np.bincount(
                self.fast.pile[: self.fast.pile_size], minlength=16
            )
            assert list(face_down) == [self.real.board.face_down()[card] for card in CARDS]
            self.fast.held[: self.fast.seats] = [counts(cards) for cards in self.real.held]
            self.stack_pile()
            return False
        return True

    def facing(self):
        return fast_rules.facing_at(self.facings, self.fast.total, self.fast.owed)

    def play(self, move):
        index, seat = MOVES.index(move), self.real.board.turn
        fast_inputs.read_move(self.work.readings, self.rules, self.facing(), seat, index)
        return self.both(lambda: self.real.play(seat, move), lambda *on: fast_rules.play(*on, index))

    def draw(self):
        return self.both(lambda: self.real.draw(self.real.board.may_draw), fast_rules.draw)


def counts(cards):
    return [cards.count(card) for card in CARDS]


def named(inputs):
    pairs = zip(inputs.place[: inputs.count], inputs.value[: inputs.count], strict=True)
    return dict.fromkeys(fast_inputs.NAMES, 0) | {fast_inputs.NAMES[at]: float(value) for at, value in pairs}


def check_position(twins, network, real_network):
    real, fast, work = twins.real, twins.fast, twins.work
    board, view = real.board, real.view(real.board.turn)
    assert (fast.total, fast.turn, fast.direction) == (board.total, board.turn, board.direction)
    assert (fast.owed, fast.pile_size, fast.over) == (board.owed, board.draw_pile, False)
    assert fast.held[: fast.seats].tolist() == [counts(cards) for cards in real.held]
    legal = [move for at, move in enumerate(MOVES) if fast_rules.is_legal(fast, twins.facing(), at)]
    assert set(legal) == set(view.legal_moves())
    if not view.safe_moves() or board.move % 4:
        return
    safe = practice.list_safe_moves(work.seats, fast, twins.facing())
    greedy = practice.simple_move(work.seats, twins.facing(), safe, practice.GREEDY)
    assert view.total_after(MOVES[greedy]) == view.total_after(greedy_move(view, None))
    position, move = Position(view, view.seat), view.safe_moves()[-1]
    direction = board.direction_after(move)
    fast_inputs.look(work.readings, fast, twins.rules)
    fast_inputs.table_inputs(work.inputs[0], work.readings, fast, twins.rules, direction)
    fast_inputs.move_inputs(
        work.inputs[1], work.readings, fast, twins.rules, twins.facings, MOVES.index(move)
    )
    inputs = position.table_inputs(direction), position.move_inputs(move)
    for slot, each in enumerate(inputs):
        assert named(work.inputs[slot]) == pytest.approx(dict.fromkeys(fast_inputs.NAMES, 0) | each, abs=1e-4)
    if board.move == 4:
        for slot in (0, 1):
            fast_network.sum_inputs(work.units[slot], network, work.inputs[slot])
        output = fast_network.forward(work.units[1], work.units[0], network, True)
        assert real_network.output(*map(real_network.sums, inputs)) == pytest.approx(output, abs=0.005)


def check_losses(twins):
    board, result = twins.real.board, twins.real.board.result
    points = [each - MISSED_POINTS * missed for each, missed in zip(result.points, board.missed, strict=True)]
    assert twins.fast.over
    for seat, standing in enumerate(result.standings):
        loss = seat == result.loser or standing.out
        if board.rules.match == "score":
            loss = (points[seat] - (sum(points) - points[seat]) / (len(points) - 1)) / POINTS_UNIT
        assert fast_rules.loss(twins.fast, twins.rules, seat) == pytest.approx(float(loss), abs=1e-4)


@pytest.mark.parametrize(("rules", "seats"), TABLES)
def test_the_fast_rules_inputs_and_network_are_the_real_ones(rules, seats):
    rng, tables, ended = Random(seats), fast_rules.tabulate(rules), 0
    network = fast_network.untrained(np.random.default_rng(1))[0]
    real_network = NeuralNetwork(fast_network.weights_of(network, ""))
    for number in range(8):
        twins, is_in_step = Twins(rules, tables, seats, rng, ["ono"] * 4 * (number == 0)), True
        while not twins.real.board.result and (is_in_step or not twins.fast.over):
            view = twins.real.view(twins.real.board.turn)
            if view.board.may_draw is not None and (rng.random() < 0.9 or not view.legal_moves()):
                is_in_step = twins.draw()
            else:
                check_position(twins, network, real_network)
                is_in_step = twins.play(random_move(view, rng))
        if is_in_step:
            check_losses(twins)
            ended += 1
    assert ended >= 6


def test_the_gradient_is_the_slope_of_the_output():
    (network, weights), rng = fast_network.untrained(np.random.default_rng(2)), np.random.default_rng(3)
    gradient, slopes = fast_network.untrained(rng)
    work, slopes[:] = practice.workspace(), 0
    for place in range(0, 60, 3):
        fast_inputs.put(work.inputs[0], place, rng.normal())

    def output():
        fast_network.sum_inputs(work.units[0], network, work.inputs[0])
        return fast_network.forward(work.units[0], work.units[1], network, True)

    before, step = output(), rng.normal(0, 3e-4, len(weights)).astype(np.float32)
    fast_network.backward(gradient, work.units[0], network, 1)
    fast_network.backward_to_inputs(gradient, work.units[0], work.inputs[0])
    weights += step
    assert output() - before == pytest.approx(slopes @ step, rel=0.05)


@pytest.mark.slow
def test_a_seed_repeats_the_training():
    def trained(seed):
        network = run.train(run.Plan({"edition": {"classic": 1}}, {3: 1}, hands=1), seed, lambda _: None)
        return fast_network.weights_of(network, "")

    first = trained(1)
    assert first == trained(1) != trained(2)
    assert first != fast_network.weights_of(fast_network.untrained(np.random.default_rng(1))[0], "")


def test_the_weights_that_ship_are_the_trainers_and_are_small():
    shipped = {
        Path(each.name).stem: each.read_bytes()
        for each in files("ono99lan.bots").joinpath("weights").iterdir()
    }
    assert set(shipped) == set(run.PLANS)
    assert sum(map(len, shipped.values())) < 1_000_000
    for name, packed in shipped.items():
        weights = msgspec.msgpack.decode(packed, type=Weights)
        assert list(weights.first) == fast_inputs.NAMES
        assert weights.made_by.startswith(f"tools/train.py --only {name} --seed ")
