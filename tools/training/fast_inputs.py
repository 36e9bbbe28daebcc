"""A fast copy of `ono99lan.bots.reading` and `inputs`. An input is its place in NAMES."""

import math

import numpy as np

from ono99lan.bots.inputs import RESCUES, Kinds, pile_band, rule_inputs, total_band
from ono99lan.bots.reading import AMPLE_EVIDENCE
from ono99lan.rules.cards import CARDS, HAND_SIZE, LIMIT, MOVES, NUMBERS
from ono99lan.rules.editions import MOST_SEATS, Rules

from .fast_rules import (
    CARD_COUNT,
    LOWEST_TOTAL,
    MOST_CARDS,
    NOBODY,
    ONO,
    REDRAW,
    TOTALS,
    direction_after,
    facing_at,
    next_in,
    record,
)

NAMES = []


def _places(*names):
    """The places of these inputs, which are added if they are new."""
    NAMES.extend(name for name in dict.fromkeys(names) if name not in NAMES)
    return np.array([NAMES.index(name) for name in names])


def _each(pattern, values):
    return _places(*map(pattern.format, values))


def _by_neighbour(pattern, values):
    return np.array([_each(f"{who} {pattern}", values) for who in ("next", "previous", "second")])


RULE = _places(*rule_inputs(Rules()))
PLAYERS = _each("players {}", range(MOST_SEATS + 1))
PILE = _each("pile {}", map(pile_band, range(MOST_CARDS)))
UNSEEN = _each("unseen {}", CARDS)
HOLDS, LAST = _by_neighbour("holds {}", CARDS), _by_neighbour("played {}", MOVES)
ABOUT = _by_neighbour("{}", ("points", "greed", "missed"))
LACKS = _by_neighbour("lacks {}", Kinds._fields)
PLAYED, OWES = _each("played {}", MOVES), _each("owes {}", ("again", 1, 2))
BAND = _each("total {}", map(total_band, TOTALS))
TOTAL, CROWDING, ONO_IS_SAFE, DRAW_IS_SAFE, KEPT_POINTS = _places(
    "total", "crowding", "ono is safe", "draw is safe", "kept points"
)
KEPT = np.array([_each(f"kept {card} x{{}}", range(1, HAND_SIZE)) for card in CARDS])
KEPT_CARDS, KEPT_RESCUES, KEPT_FITTING = (
    _each(f"kept {name} {{}}", range(HAND_SIZE)) for name in ("cards", "rescues", "fitting")
)
KEPT_LOWEST, KEPT_HIGHEST = _each("kept lowest {}", range(11)), _each("kept highest {}", range(11))

NUMBER = np.array([max(NUMBERS.get(card, 0), 0) for card in CARDS])
IS_RESCUE = np.array([int(card in RESCUES) for card in CARDS])
KIND_COUNT = len(Kinds._fields)

INPUTS = record(count=np.int32, place=(np.int32, 96), value=(np.float32, 96))
READINGS = record(
    last=(np.int32, MOST_SEATS),
    evidence=(np.float32, MOST_SEATS),
    places=(np.float32, (MOST_SEATS, HAND_SIZE, CARD_COUNT)),
    # The rest is as the seat on turn sees it.
    unseen=(np.float32, CARD_COUNT),
    seen_places=(np.float32, (MOST_SEATS, HAND_SIZE, CARD_COUNT)),
    # Room to work in.
    fits=(np.float32, HAND_SIZE),
    sources=(np.float32, HAND_SIZE),
    left=(np.float32, CARD_COUNT),
)


def begin_reading(readings, rules, seats):
    for seat in range(seats):
        readings.last[seat], readings.evidence[seat] = NOBODY, 0
        forget(readings, rules, seat, 0)


def forget(readings, rules, seat, first_place):
    for place in range(first_place, HAND_SIZE):
        for card in range(CARD_COUNT):
            readings.places[seat, place, card] = rules.shares[card]


def read_move(readings, rules, facing, seat, move):
    readings.last[seat] = move
    if facing.careless[move] == 0:
        forget(readings, rules, seat, 0)
        return
    places, chance, sources = readings.places, 1.0, 0.0
    for place in range(HAND_SIZE):
        source, fit = places[seat, place, move], np.float32(0)
        for card in range(CARD_COUNT):
            places[seat, place, card] *= facing.fit[move, card]
            fit += places[seat, place, card]
        readings.fits[place], readings.sources[place] = fit, source / fit
        chance *= fit
        sources += source / fit
    moved = 0.0
    for place in range(HAND_SIZE - 1):
        moved += readings.sources[place] / sources
        stays = np.float32(max(1 - moved, 0) / readings.fits[place])
        comes = np.float32(moved / readings.fits[place + 1])
        for card in range(CARD_COUNT):
            places[seat, place, card] = (
                stays * places[seat, place, card] + comes * places[seat, place + 1, card]
            )
    forget(readings, rules, seat, HAND_SIZE - 1)
    readings.evidence[seat] += math.log(chance * sources / facing.careless[move])


def neighbour(hand, who, direction):
    seat = next_in(hand, hand.turn, -direction if who == 1 else direction)
    return next_in(hand, seat, direction) if who == 2 else seat


def cards_of(hand, seat):
    return hand.cards[seat] + (hand.may_draw == seat)


def look(readings, hand, rules):
    """Fit the readings to what the seat on turn has seen."""
    unseen = 0
    for card in range(CARD_COUNT):
        count = rules.deck[card] - hand.discards[card] - hand.held[hand.turn, card]
        readings.unseen[card] = count
        readings.left[card] = count / max(rules.shares[card], 1e-6)
        unseen += count
    for card in range(CARD_COUNT):
        readings.unseen[card] /= np.float32(unseen)
    for seat in range(hand.seats):
        if seat == hand.turn or hand.out[seat]:
            continue
        for place in range(HAND_SIZE):
            whole = np.float32(0)
            for card in range(CARD_COUNT):
                whole += readings.places[seat, place, card] * readings.left[card]
            scale = np.float32(1 / whole if place < cards_of(hand, seat) else 0)
            for card in range(CARD_COUNT):
                share = readings.places[seat, place, card] * readings.left[card] * scale
                readings.seen_places[seat, place, card] = share


def put(inputs, place, value):
    if value != 0:
        inputs.place[inputs.count], inputs.value[inputs.count] = place, value
        inputs.count += 1


def table_inputs(inputs, readings, hand, rules, direction):
    inputs.count = 0
    for rule in range(len(RULE)):
        put(inputs, RULE[rule], rules.inputs[rule])
    put(inputs, PLAYERS[hand.players], 1.0)
    put(inputs, PILE[hand.pile_size], 1.0)
    for card in range(CARD_COUNT):
        put(inputs, UNSEEN[card], readings.unseen[card] * HAND_SIZE)
    for who in range(min(hand.players - 1, 3)):
        seat, points = neighbour(hand, who, direction), 0.0
        for card in range(CARD_COUNT):
            expected = np.float32(0)
            for place in range(HAND_SIZE):
                expected += readings.seen_places[seat, place, card]
            put(inputs, HOLDS[who, card], expected)
            points += expected * rules.points[card]
        put(inputs, ABOUT[who, 0], points)
        put(inputs, ABOUT[who, 1], math.tanh(readings.evidence[seat] / AMPLE_EVIDENCE))
        put(inputs, ABOUT[who, 2], HAND_SIZE - cards_of(hand, seat))
        if readings.last[seat] != NOBODY:
            put(inputs, LAST[who, readings.last[seat]], 1.0)


def move_inputs(inputs, readings, hand, rules, facings, move):
    facing = facing_at(facings, hand.total, hand.owed)
    total, owed = facing.total[move], facing.owed[move]
    after = facing_at(facings, total, owed)
    inputs.count = 0
    put(inputs, PLAYED[move], 1.0)
    put(inputs, OWES[0 if facing.again[move] else owed], 1.0)
    put(inputs, BAND[total - LOWEST_TOTAL], 1.0)
    put(inputs, TOTAL, total / LIMIT)
    put(inputs, CROWDING, max(total - 80, 0) / 10)
    put(inputs, ONO_IS_SAFE, after.kinds[0, ONO])
    safe = np.float32(0)
    for card in range(CARD_COUNT):
        safe += readings.unseen[card] * after.kinds[0, card]
    put(inputs, DRAW_IS_SAFE, safe)
    kept_inputs(inputs, hand, rules, move, total)
    for who in range(min(hand.players - 1, 3)):
        seat = neighbour(hand, who, direction_after(hand, move))
        for kind in range(KIND_COUNT if who == 0 else 2):
            lacks = np.float32(1)
            for place in range(HAND_SIZE):
                other = np.float32(1)
                for card in range(CARD_COUNT):
                    other -= readings.seen_places[seat, place, card] * after.kinds[kind, card]
                lacks *= other
            put(inputs, LACKS[who, kind], lacks)


def kept_inputs(inputs, hand, rules, move, total):
    cards = rescues = fitting = lowest = highest = 0
    points = 0.0
    for card in range(CARD_COUNT):
        for copy in range(0 if move == REDRAW else hand.held[hand.turn, card] - (card == move)):
            put(inputs, KEPT[card, copy], 1.0)
            cards += 1
            rescues += IS_RESCUE[card]
            points += rules.points[card]
            if NUMBER[card]:
                fitting += int(total + NUMBER[card] < LIMIT)
                lowest, highest = lowest if lowest else NUMBER[card], NUMBER[card]
    put(inputs, KEPT_CARDS[cards], 1.0)
    put(inputs, KEPT_RESCUES[rescues], 1.0)
    put(inputs, KEPT_FITTING[fitting], 1.0)
    put(inputs, KEPT_LOWEST[lowest], 1.0)
    put(inputs, KEPT_HIGHEST[highest], 1.0)
    put(inputs, KEPT_POINTS, points)
