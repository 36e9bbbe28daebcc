"""Why a move is a good one, in words for a child. Each is a plain fact about the move and the hand."""

from ono99lan.bots.habits import CROWDED
from ono99lan.rules.cards import LIMIT, NUMBERS, Move
from ono99lan.rules.moves import deflects
from ono99lan.rules.view import View


def reason(view: View, move: Move) -> str:
    board, safe, after = view.board, view.safe_moves(), view.total_after(move)
    if not safe:
        if board.rules.match == "score":
            return "nothing is safe, so get rid of the most points"
        return "nothing is safe, so any card loses this hand"
    if move == "redraw":
        return "it swaps your four stuck cards for new ones"
    if len(safe) == 1:
        return "it is your only safe move"
    if move == "ono":
        return "this is a rare chance to get rid of it safely"
    if board.owed == 2 and deflects(board.rules, move, board.total):
        return "it passes the two cards on to someone else"
    if move == "double":
        return "the next player then owes two cards"
    if after < board.total:
        if board.owed == 2:
            return "it makes room for your second card"
        return f"it brings the total down to {after}"
    if after == board.total:
        if move == "reverse" and len(board.still_in) > 2:
            return f"it sends play back the other way, still at {after}"
        return f"it keeps the total at {after}"
    return _for_a_number(view, move, after)


def _for_a_number(view: View, move: Move, after: int) -> str:
    number, safe = NUMBERS[move], view.safe_moves()
    if view.board.owed == 1 and after >= CROWDED:
        if after >= LIMIT - 2:
            return f"it makes {after} and leaves almost no room"
        return f"it makes {after}, so no number above {LIMIT - 1 - after} fits next"
    if number >= 6:
        return "big cards are best used while they still fit"
    if any(NUMBERS.get(other, 0) > number for other in safe):
        if view.board.owed == 2:
            return "it leaves more room for your second card"
        return f"it keeps the total down to {after} for now"
    if any(NUMBERS.get(other, 0) <= 0 and other != "ono" for other in safe):
        return "it saves your rescue cards for when you need them"
    return "it is your biggest number that fits"
