"""Why one move is better than another. A reason is a fact of the position that holds for the one alone."""

from typing import Literal

from ono99lan.bots.inputs import RESCUES
from ono99lan.rules.cards import LIMIT, NUMBERS, Card, Move
from ono99lan.rules.match import card_points
from ono99lan.rules.moves import deflects, goes_again, owed_after, safe_cards
from ono99lan.rules.view import View

Reason = Literal[
    "other_loses", "redraws", "sheds_ono", "deflects", "room_for_second", "keeps_debt", "next_owes_two",
    "sheds_points", "keeps_minus_ten", "few_can_follow", "turns_back", "keeps_direction", "stops_fitting",
    "lowers", "still_fits", "stays_lower", "only_rescue", "only_number", "saves_rescues", "saves_double",
    "saves_deflector", "gives_no_room", "saves_other",
]  # fmt: skip
# From here on a 10 no longer fits.
CROWDED = LIMIT - 10


def rescues(view: View) -> list[Card]:
    return [card for card in view.hand if card in RESCUES]


def can_follow(view: View, move: Move) -> int:
    """How many of the unseen cards could be played safely after this move."""
    board, unseen = view.board, view.unseen()
    owed = owed_after(board.rules, move, board.total, board.owed)
    return sum(unseen[card] for card in safe_cards(board.rules, view.total_after(move), owed))


def reason(view: View, better: Move, worse: Move) -> Reason:
    rules = view.board.rules
    if view.total_after(better) < LIMIT <= view.total_after(worse):
        return "other_loses"
    if view.total_after(better) >= LIMIT:
        return "sheds_points"
    if better == "redraw":
        return "redraws"
    if better == "ono":
        return "sheds_ono"
    if found := _about_two_cards(view, better, worse):
        return found
    if rules.match == "score":
        if card_points(rules, worse) < 0:
            return "keeps_minus_ten"
        if card_points(rules, better) >= card_points(rules, worse) + 5:
            return "sheds_points"
    return _about_the_total(view, better, worse)


def _about_two_cards(view: View, better: Move, worse: Move) -> Reason | None:
    board = view.board
    if board.owed == 1:
        return "next_owes_two" if better == "double" else None
    if deflects(board.rules, better, board.total):
        return None if deflects(board.rules, worse, board.total) else "deflects"
    if deflects(board.rules, worse, board.total):
        return "keeps_debt"
    return "room_for_second" if view.total_after(better) < view.total_after(worse) else None


def _about_the_total(view: View, better: Move, worse: Move) -> Reason:
    board, after, other = view.board, view.total_after(better), view.total_after(worse)
    is_next_on_turn = not goes_again(board.rules, better, board.total, board.owed)
    if is_next_on_turn and after > other and can_follow(view, better) < can_follow(view, worse):
        return "few_can_follow"
    if after == other and board.direction_after(better) != board.direction_after(worse):
        return "turns_back" if better == "reverse" else "keeps_direction"
    if NUMBERS.get(worse, 0) <= 0:
        return _for_keeping(view, better, worse)
    if after > other:
        return "stops_fitting"
    if after < board.total:
        return "lowers"
    return "still_fits" if after + NUMBERS[worse] < LIMIT and after >= LIMIT - 15 else "stays_lower"


def _for_keeping(view: View, better: Move, worse: Move) -> Reason:
    """The worse move spends a card that does not raise the total."""
    board = view.board
    if NUMBERS.get(better, 0) > 0 and worse in RESCUES:
        if len(rescues(view)) == 1:
            return "only_rescue"
        numbers = [move for move in view.safe_moves() if NUMBERS.get(move, 0) > 0]
        return "only_number" if numbers == [better] else "saves_rescues"
    if worse == "double":
        return "saves_double"
    if view.total_after(worse) < board.total:
        return "gives_no_room"
    if view.total_after(better) < board.total and board.total >= CROWDED:
        return "lowers"
    is_deflector = worse in RESCUES and deflects(board.rules, worse, board.total)
    return "saves_deflector" if is_deflector else "saves_other"
