"""The network plays hands, and each value that it gave is moved towards what followed: TD(λ)."""

from typing import NamedTuple

import numpy as np

from ono99lan.bots.simple import NORMAL_CARE, NORMAL_LAPSE
from ono99lan.rules.cards import HAND_SIZE, LIMIT
from ono99lan.rules.editions import MOST_SEATS

from .fast_inputs import INPUTS, NUMBER, READINGS, begin_reading, look, move_inputs, read_move, table_inputs
from .fast_network import UNITS, backward, backward_to_inputs, forward, sum_inputs
from .fast_rules import (
    CARD_COUNT,
    HAND,
    MOVE_COUNT,
    NOBODY,
    ONO,
    deal,
    direction_after,
    draw,
    facing_at,
    is_legal,
    loss,
    play,
    record,
)

LEARNER, GREEDY, NORMAL, RANDOM = range(4)
# Of the hands that are not against greedy alone, this share is against itself, and the rest a mixture.
SELF_PLAY = 0.25
MIXTURE = np.array([GREEDY, NORMAL, NORMAL, NORMAL, NORMAL, LEARNER, LEARNER, RANDOM])
EXPLORATION = 0.06
LAMBDA = 0.4
# People miss manual draws, though bots do not.
MISSED_DRAWS = 0.03

# Far more than a hand has.
MOST_TURNS = 1024
# Each turn has a slot for each direction and for each move.
SLOTS = 2 + HAND_SIZE
TURN = record(
    seat=np.int32,
    table_slot=np.int32,
    move_slot=np.int32,
    value=np.float32,
    best=np.float32,
    explored=np.bool_,
)
SEATS = record(player=(np.int32, MOST_SEATS), ahead=(np.float32, MOST_SEATS), safe=(np.int32, HAND_SIZE))


class Workspace(NamedTuple):
    """Memory that every hand uses again."""

    hand: np.record
    readings: np.record
    seats: np.record
    turns: np.ndarray
    inputs: np.ndarray
    units: np.ndarray


def workspace():
    one = [np.zeros(1, kind)[0] for kind in (HAND, READINGS, SEATS)]
    slots = [np.zeros(MOST_TURNS * SLOTS, kind) for kind in (INPUTS, UNITS)]
    return Workspace(*one, np.zeros(MOST_TURNS, TURN), *slots)


def seed_hands(seed):
    # Compiled code has a generator of its own, which only compiled code can seed.
    np.random.seed(seed)


def practise(gradient, network, work, all_rules, all_facings, tables, greedy_share):
    """Play a hand at each table, which is an index of rules and a number of seats."""
    for table in range(len(tables)):
        rules, facings = all_rules[tables[table, 0]], all_facings[tables[table, 0]]
        seat_players(work.seats, tables[table, 1], greedy_share)
        deal(work.hand, rules, facings, tables[table, 1])
        learn(gradient, network, work, rules, play_hand(network, work, rules, facings))


def any_below(count):
    return int(np.random.random() * count)


def seat_players(seats, count, greedy_share):
    kind = np.random.random()
    for seat in range(count):
        if kind < greedy_share:
            seats.player[seat] = GREEDY
        elif kind < greedy_share + SELF_PLAY * (1 - greedy_share):
            seats.player[seat] = LEARNER
        else:
            seats.player[seat] = MIXTURE[any_below(len(MIXTURE))]
    seats.player[any_below(count)] = LEARNER


def play_hand(network, work, rules, facings):
    """Return how many turns the learners had."""
    hand, seats, turns = work.hand, work.seats, 0
    begin_reading(work.readings, rules, hand.seats)
    while not hand.over:
        if hand.may_draw != NOBODY and (hand.may_draw == hand.turn or np.random.random() > MISSED_DRAWS):
            draw(hand, rules, facings)
            continue
        hand.may_draw = NOBODY
        facing = facing_at(facings, hand.total, hand.owed)
        count = list_safe_moves(seats, hand, facing)
        if count == 0:
            move = losing_move(hand, rules, facing)
        elif seats.player[hand.turn] == LEARNER and turns < MOST_TURNS:
            move = learner_move(network, work, rules, facings, count, turns)
            turns += 1
        else:
            move = simple_move(seats, facing, count, seats.player[hand.turn])
        read_move(work.readings, rules, facing, hand.turn, move)
        play(hand, rules, facings, move)
    return turns


def list_safe_moves(seats, hand, facing):
    count = 0
    for move in range(MOVE_COUNT):
        if is_legal(hand, facing, move) and facing.total[move] < LIMIT:
            seats.safe[count] = move
            count += 1
    return count


def losing_move(hand, rules, facing):
    dearest = NOBODY
    for card in range(CARD_COUNT):
        if is_legal(hand, facing, card) and (dearest == NOBODY or rules.points[card] > rules.points[dearest]):
            dearest = card
    return dearest


def simple_move(seats, facing, count, player):
    """As `ono99lan.bots.simple` plays. The safe moves are in the order of MOVES."""
    liked, numbers = seats.safe[0], 0
    for each in range(count):
        move = seats.safe[each]
        numbers += int(facing.liking[move] > 0)
        if facing.liking[move] > facing.liking[liked]:
            liked = move
    if player == GREEDY:
        return liked
    if player == NORMAL and seats.safe[count - 1] == ONO:
        return seats.safe[count - 1]
    if player == RANDOM or numbers == 0 or np.random.random() < NORMAL_LAPSE:
        return seats.safe[any_below(count)]
    if np.random.random() < NORMAL_CARE:
        return liked
    # Only the 0 comes before the other numbers.
    return seats.safe[int(NUMBER[seats.safe[0]] == 0) + any_below(numbers)]


def learner_move(network, work, rules, facings, count, turn_number):
    hand, turn, first_slot = work.hand, work.turns[turn_number], turn_number * SLOTS
    look(work.readings, hand, rules)
    work.inputs[first_slot].count = work.inputs[first_slot + 1].count = 0
    explored = any_below(count) if np.random.random() < EXPLORATION else NOBODY
    turn.seat, turn.best, chosen = hand.turn, 1e9, NOBODY
    for each in range(count):
        move = work.seats.safe[each]
        direction = direction_after(hand, move)
        table_slot, move_slot = first_slot + int(direction == 1), first_slot + 2 + each
        if work.inputs[table_slot].count == 0:
            table_inputs(work.inputs[table_slot], work.readings, hand, rules, direction)
            sum_inputs(work.units[table_slot], network, work.inputs[table_slot])
        move_inputs(work.inputs[move_slot], work.readings, hand, rules, facings, move)
        sum_inputs(work.units[move_slot], network, work.inputs[move_slot])
        value = np.float32(forward(work.units[move_slot], work.units[table_slot], network, rules.scoring))
        if each == explored or (explored == NOBODY and value < turn.best):
            chosen, turn.table_slot, turn.move_slot, turn.value = move, table_slot, move_slot, value
        turn.best = min(turn.best, value)
    turn.explored = turn.value > turn.best
    return chosen


def learn(gradient, network, work, rules, turns):
    ahead = work.seats.ahead
    for seat in range(work.hand.seats):
        ahead[seat] = loss(work.hand, rules, seat)
    for turn_number in range(turns - 1, -1, -1):
        turn = work.turns[turn_number]
        units = work.units[turn.move_slot]
        backward(gradient, units, network, turn.value - ahead[turn.seat])
        backward_to_inputs(gradient, units, work.inputs[turn.move_slot])
        backward_to_inputs(gradient, units, work.inputs[turn.table_slot])
        # What follows a move that was made only to try it says nothing of the moves before it.
        weight = 0.0 if turn.explored else LAMBDA
        ahead[turn.seat] = weight * ahead[turn.seat] + (1 - weight) * turn.best
