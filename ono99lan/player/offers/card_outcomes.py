"""What a card would do if it were played now."""

from ono99lan.model.seat_view import CardOutcome, SeatView
from ono99lan.rules.cards import LIMIT, Card, Move
from ono99lan.rules.moves import deflects, why_barred


def outcome_of(view: SeatView, card: Card) -> CardOutcome:
    board, total = view.board, view.game.total_after(card)
    # A Double Play that somebody else owes bars nothing of ours.
    owed = board.owed if board.turn == view.seat else 1
    barred = why_barred(board.rules, card, view.hand, board.total, owed)
    if barred == "double_first":
        return CardOutcome(card, "not_first", total)
    if view.does_sums and barred in (None, "too_high"):
        return CardOutcome(card, "untold", total)
    if barred:
        return CardOutcome(card, "too_high" if barred == "too_high" else "stuck", total)
    if total >= LIMIT:
        return CardOutcome(card, "loses", total)
    if owed == 2 and deflects(board.rules, card, board.total):
        return CardOutcome(card, "deflects", total)
    return CardOutcome(card, "keeps" if total == board.total else "makes", total)


def outcomes(view: SeatView) -> list[CardOutcome]:
    return [outcome_of(view, card) for card in view.hand]


def is_needless_loss(view: SeatView, move: Move) -> bool:
    return move in view.legal and view.game.total_after(move) >= LIMIT and bool(view.game.safe_moves())
