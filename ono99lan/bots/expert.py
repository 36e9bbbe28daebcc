"""The expert asks a trained network what each safe move is worth, and makes the best."""

from math import tanh
from random import Random

from ono99lan.bots.inputs import POINTS_UNIT, Position
from ono99lan.bots.network import NetworkName, trained
from ono99lan.bots.reasons import CROWDED, can_follow
from ono99lan.bots.simple import losing_move
from ono99lan.rules.cards import HAND_SIZE, Move
from ono99lan.rules.editions import Rules
from ono99lan.rules.moves import goes_again
from ono99lan.rules.view import View


def expert_move(view: View, rng: Random) -> Move:
    safe = view.safe_moves()
    if len(safe) < 2:
        return safe[0] if safe else losing_move(view)
    risk = risks(view)
    return min(risk, key=risk.__getitem__)


def risks(view: View) -> dict[Move, float]:
    """What each safe move risks: the percent chance of losing the hand.

    Under `score` it is the points that the hand will bring this seat, beyond the others' average.
    """
    board = view.board
    network = trained(network_for(board.rules, len(board.still_in)))
    position = Position(view, view.seat or 0)
    directions = {move: board.direction_after(move) for move in view.safe_moves()}
    table = {way: network.sums(position.table_inputs(way)) for way in set(directions.values())}
    risk = {}
    for move, direction in directions.items():
        output = network.output(table[direction], network.sums(position.move_inputs(move)))
        # This is the logistic function, in a form that cannot overflow.
        risk[move] = output * POINTS_UNIT if board.rules.match == "score" else 50 + 50 * tanh(output / 2)
        if _is_a_sure_win(view, move):
            risk[move] = 0
    return risk


def _is_a_sure_win(view: View, move: Move) -> bool:
    """The next player can hold no safe card. That is too rare for a network to have learned it well."""
    board, rules = view.board, view.board.rules
    if rules.match == "score" or rules.variant.last_one_wins or view.total_after(move) < CROWDED:
        return False
    may_draw_a_fourth_ono = rules.variant.four_onos == "lose" and view.hand.count("ono") == HAND_SIZE - 1
    passes_the_turn = not goes_again(rules, move, board.total, board.owed)
    return passes_the_turn and not may_draw_a_fourth_ono and not can_follow(view, move)


def network_for(rules: Rules, players: int) -> NetworkName:
    if rules.variant.last_one_wins:
        return "modern"
    if rules.match == "score":
        return "duel-score" if players == 2 else "table-score"
    return "duel" if players == 2 else "table"
