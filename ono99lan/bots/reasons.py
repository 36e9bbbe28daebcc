"""Why a move is a good one. Each reason is a plain fact about the move and the hand."""

from typing import Literal

from ono99lan.bots.habits import CROWDED
from ono99lan.rules.cards import LIMIT, NUMBERS, Move
from ono99lan.rules.moves import deflects
from ono99lan.rules.view import View

HintReason = Literal[
    "sheds_points", "all_lose", "redraws", "only_safe", "sheds_ono", "deflects", "next_owes_two",
    "makes_room", "lowers", "turns_back", "keeps", "leaves_no_room", "leaves_little_room", "big_first",
    "leaves_room", "stays_low", "saves_rescue", "biggest",
]  # fmt: skip


def reason(view: View, move: Move) -> HintReason:
    board, safe, after = view.board, view.safe_moves(), view.total_after(move)
    if not safe:
        return "sheds_points" if board.rules.match == "score" else "all_lose"
    if move == "redraw":
        return "redraws"
    if len(safe) == 1:
        return "only_safe"
    if move == "ono":
        return "sheds_ono"
    if board.owed == 2 and deflects(board.rules, move, board.total):
        return "deflects"
    if move == "double":
        return "next_owes_two"
    if after < board.total:
        return "makes_room" if board.owed == 2 else "lowers"
    if after == board.total:
        return "turns_back" if move == "reverse" and len(board.still_in) > 2 else "keeps"
    return _for_a_number(view, move, after)


def _for_a_number(view: View, move: Move, after: int) -> HintReason:
    number, safe = NUMBERS[move], view.safe_moves()
    if view.board.owed == 1 and after >= CROWDED:
        return "leaves_no_room" if after >= LIMIT - 2 else "leaves_little_room"
    if number >= 6:
        return "big_first"
    if any(NUMBERS.get(other, 0) > number for other in safe):
        return "leaves_room" if view.board.owed == 2 else "stays_low"
    if any(NUMBERS.get(other, 0) <= 0 and other != "ono" for other in safe):
        return "saves_rescue"
    return "biggest"
