"""A fast copy of `ono99lan.rules.hand`. What a card does is looked up in tables that the real rules fill."""

import numpy as np

from ono99lan.bots.inputs import POINTS_UNIT, Kinds, kinds_at, rule_inputs
from ono99lan.bots.reading import deck_shares, fit_of
from ono99lan.bots.simple import greedy_liking
from ono99lan.rules import moves
from ono99lan.rules.board import discarded
from ono99lan.rules.cards import CARDS, HAND_SIZE, LIMIT, MOVES
from ono99lan.rules.editions import MOST_SEATS, Rules
from ono99lan.rules.match import LOSER_POINTS, card_points

CARD_COUNT, MOVE_COUNT = len(CARDS), len(MOVES)
REVERSE, ONO, REDRAW = map(MOVES.index, ("reverse", "ono", "redraw"))
NOBODY = -1
# Four Minus Tens from the start.
LOWEST_TOTAL = -40
TOTALS = range(LOWEST_TOTAL, LIMIT)
MOST_CARDS = 112


def record(**fields):
    """A record type. Numba passes a record as one pointer, and knows the sizes of its arrays."""
    return np.dtype((np.record, list(fields.items())), align=True)


# What each move does for a player who faces one total and one debt.
FACING = record(
    legal=(np.int8, MOVE_COUNT),
    again=(np.int8, MOVE_COUNT),
    total=(np.int32, MOVE_COUNT),
    owed=(np.int32, MOVE_COUNT),
    liking=(np.int32, MOVE_COUNT),
    careless=(np.float32, MOVE_COUNT),
    fit=(np.float32, (MOVE_COUNT, CARD_COUNT)),
    kinds=(np.float32, (len(Kinds._fields), CARD_COUNT)),
)
RULES = record(
    last_one_wins=np.bool_,
    four_onos_lose=np.bool_,
    manual_draw=np.bool_,
    scoring=np.bool_,
    deck=(np.int32, CARD_COUNT),
    shares=(np.float32, CARD_COUNT),
    points=(np.float32, CARD_COUNT),
    inputs=(np.float32, len(rule_inputs(Rules()))),
)
HAND = record(
    seats=np.int32,
    players=np.int32,
    total=np.int32,
    turn=np.int32,
    direction=np.int32,
    owed=np.int32,
    may_draw=np.int32,
    loser=np.int32,
    over=np.bool_,
    out=(np.int8, MOST_SEATS),
    cards=(np.int32, MOST_SEATS),
    held=(np.int32, (MOST_SEATS, CARD_COUNT)),
    discards=(np.int32, CARD_COUNT),
    # The top card is at `pile_size - 1`.
    pile=(np.int32, MOST_CARDS),
    pile_size=np.int32,
)


def tabulate(rules):
    """The record of these rules, and their FACING records by total and debt."""
    variant = rules.variant
    fast = np.zeros(1, RULES)[0]
    fast.last_one_wins, fast.four_onos_lose = variant.last_one_wins, variant.four_onos == "lose"
    fast.manual_draw, fast.scoring = rules.manual_draw, rules.match == "score"
    fast.deck[:] = [variant.deck.count(card) for card in CARDS]
    fast.shares[:] = deck_shares(rules.edition)
    fast.points[:] = [card_points(rules, card) / POINTS_UNIT for card in CARDS]
    fast.inputs[:] = list(rule_inputs(rules).values())
    facings = [[_facing(rules, total, owed) for owed in (1, 2)] for total in TOTALS]
    return fast, np.array(facings, FACING)


def _facing(rules, total, owed):
    fits = [fit_of(rules, move, total, owed) for move in MOVES]
    return (
        [not moves.why_barred(rules, move, discarded(move), total, owed) for move in MOVES],
        [moves.goes_again(rules, move, total, owed) for move in MOVES],
        [moves.total_after(rules, move, total) for move in MOVES],
        [moves.owed_after(rules, move, total, owed) for move in MOVES],
        [greedy_liking(rules, total, move) for move in MOVES],
        [careless for _, careless in fits],
        [fit for fit, _ in fits],
        kinds_at(rules, total, owed),
    )


def facing_at(facings, total, owed):
    return facings[max(total, LOWEST_TOTAL) - LOWEST_TOTAL, owed - 1]


def deal(hand, rules, facings, seats):
    hand.seats = hand.players = seats
    hand.total = hand.turn = hand.pile_size = 0
    hand.direction = hand.owed = 1
    hand.may_draw = hand.loser = NOBODY
    hand.over = False
    for card in range(CARD_COUNT):
        hand.discards[card] = rules.deck[card]
        for seat in range(seats):
            hand.held[seat, card] = 0
    for seat in range(seats):
        hand.out[seat], hand.cards[seat] = False, 0
        take(hand, seat, HAND_SIZE)
    judge(hand, rules, facings)


def take(hand, seat, count):
    for _ in range(count):
        if hand.pile_size == 0:
            reshuffle(hand)
        hand.pile_size -= 1
        hand.held[seat, hand.pile[hand.pile_size]] += 1
        hand.cards[seat] += 1


def reshuffle(hand):
    for card in range(CARD_COUNT):
        for _ in range(hand.discards[card]):
            place = int(np.random.random() * (hand.pile_size + 1))
            hand.pile[hand.pile_size] = hand.pile[place]
            hand.pile[place] = card
            hand.pile_size += 1
        hand.discards[card] = 0


def next_in(hand, seat, direction):
    seat = (seat + direction) % hand.seats
    while hand.out[seat]:
        seat = (seat + direction) % hand.seats
    return seat


def direction_after(hand, move):
    return -hand.direction if move == REVERSE and hand.players > 2 else hand.direction


def is_legal(hand, facing, move):
    held = hand.held[hand.turn, ONO] == HAND_SIZE if move == REDRAW else hand.held[hand.turn, move] > 0
    return held and facing.legal[move]


def play(hand, rules, facings, move):
    seat, facing = hand.turn, facing_at(facings, hand.total, hand.owed)
    card, count = (ONO, HAND_SIZE) if move == REDRAW else (move, 1)
    hand.held[seat, card] -= count
    hand.cards[seat] -= count
    hand.discards[card] += count
    hand.total = facing.total[move]
    if hand.total >= LIMIT:
        hand.over, hand.loser = True, seat
        return
    if rules.manual_draw:
        hand.may_draw = seat
    else:
        take(hand, seat, count)
    hand.direction, hand.owed = direction_after(hand, move), facing.owed[move]
    if not facing.again[move]:
        hand.turn = next_in(hand, seat, hand.direction)
    judge(hand, rules, facings)


def draw(hand, rules, facings):
    take(hand, hand.may_draw, 1)
    hand.may_draw = NOBODY
    judge(hand, rules, facings)


def judge(hand, rules, facings):
    for seat in range(hand.seats):
        if rules.four_onos_lose and hand.held[seat, ONO] == HAND_SIZE:
            hand.over, hand.loser = True, seat
    while not hand.over and is_stuck(hand, facing_at(facings, hand.total, hand.owed)):
        if rules.last_one_wins:
            hand.out[hand.turn] = True
            hand.players -= 1
            hand.turn, hand.owed = next_in(hand, hand.turn, hand.direction), 1
            hand.over = hand.players == 1
        else:
            hand.over, hand.loser = True, hand.turn


def is_stuck(hand, facing):
    for move in range(MOVE_COUNT):
        if is_legal(hand, facing, move):
            return False
    return hand.may_draw != hand.turn


def loss(hand, rules, seat):
    """What the network learns to foresee. Points for missed draws are left out, as no card changes them."""
    if not rules.scoring:
        return 1.0 if seat == hand.loser or hand.out[seat] else 0.0
    beyond_average = 0.0
    for other in range(hand.seats):
        points = LOSER_POINTS / POINTS_UNIT if other == hand.loser else 0.0
        for card in range(CARD_COUNT):
            points += hand.held[other, card] * rules.points[card]
        beyond_average += points if other == seat else -points / (hand.seats - 1)
    return beyond_average
