"""Which of the table's words apply now. The full screen and the phones' page show the same."""

from ono99lan.model.seat_view import CardOutcome, SeatView
from ono99lan.rules.cards import LIMIT
from ono99lan.rules.editions import Rules
from ono99lan.rules.events import Standing
from ono99lan.text import words
from ono99lan.text.language import P_, Text, _, ngettext, pgettext


def mood_of(total: int) -> str:
    room = LIMIT - 1 - total
    return "danger" if room < 10 else "tense" if room < 30 else "calm"


OUTCOMES = {
    "makes": P_("under a card, in 10 cells", "makes {total}"),
    "keeps": P_("under a card, in 10 cells", "keeps {total}"),
    "deflects": P_("under a card, in 10 cells", "passes on"),
    "loses": P_("under a card, in 11 cells", "{total} LOSES"),
    "not_first": P_("under a card, in 10 cells", "not first"),
    "too_high": P_("under a card, in 10 cells", "too high"),
    "stuck": P_("under a card, in 10 cells", "stuck"),
}


def outcome_label(outcome: CardOutcome) -> Text:
    return "" if outcome.kind == "untold" else OUTCOMES[outcome.kind](total=outcome.total)


def tension(view: SeatView) -> Text:
    """Say how much room is left, unless that would do somebody's sum for them."""
    board = view.board
    room = LIMIT - 1 - board.total
    if room >= 0 and (view.sum_seats or (view.seat is None and view.table.options.sums)):
        return _("Stay under 99")
    if room <= 0:
        return _("O'NO!") if room else _("DANGER! No room left")
    if mood_of(board.total) == "danger":
        return _("DANGER! Room for {room}", room=room)
    if mood_of(board.total) == "tense":
        return _("Careful! Room for {room}", room=room)
    return _("Room for {room} more", room=room)


def cards_left(cards: int) -> Text:
    # Translators: cards in the draw pile, in 9 cells.
    return ngettext("{count} left", "{count} left", cards)


def standing_briefly(rules: Rules, standing: Standing) -> Text:
    if rules.match == "single" and not standing.out:
        return ""
    if rules.match == "score":
        points = standing.score
        return _("{points} pts, out", points=points) if standing.out else _("{points} pts", points=points)
    return words.standing_words(rules, standing)


def seat_note(view: SeatView, seat: int) -> Text:
    """The one thing most worth knowing about a player."""
    board, player = view.board, view.table.players[seat]
    if player.status == "away":
        return _("away: bot") if player.stood_in else _("asleep") if view.table.is_asleep(seat) else _("away")
    if player.status == "left":
        return _("left: bot") if seat in board.still_in else pgettext("has left the table", "left")
    if board.turn == seat and board.owed == 2:
        return _("owes 2")
    if player.status == "bot":
        return words.bot_words(player.level)
    if seat in (view.you, view.seat_on_show):
        return _("you")
    if player.key == view.table.host:
        return _("host")
    return _("organiser") if seat == view.table.organiser_seat else ""
