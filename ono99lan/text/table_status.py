"""Which of the table's words apply now. The full screen and the phones' page show the same."""

from ono99lan.model.seat_view import SeatView
from ono99lan.rules.board import Board
from ono99lan.rules.cards import LIMIT
from ono99lan.rules.editions import Rules
from ono99lan.rules.events import Standing
from ono99lan.rules.moves import deflects
from ono99lan.text import screen_table as say
from ono99lan.text import words
from ono99lan.text.language import sentences


def mood_of(total: int) -> str:
    room = LIMIT - 1 - total
    return "danger" if room < 10 else "tense" if room < 30 else "calm"


def tension(board: Board) -> tuple[str, str]:
    """A look for the total, and how much room is left."""
    room, mood = LIMIT - 1 - board.total, mood_of(board.total)
    if room <= 0:
        return mood, say.GONE_OVER() if room else say.NO_ROOM()
    return mood, {"danger": say.LITTLE_ROOM, "tense": say.SOME_ROOM, "calm": say.MUCH_ROOM}[mood](room=room)


def standing_briefly(rules: Rules, standing: Standing) -> str:
    if rules.match == "single" and not standing.out:
        return ""
    if rules.match == "score":
        return (say.POINTS_OUT if standing.out else say.POINTS)(points=standing.score)
    return words.standing_words(rules, standing)


def seat_note(view: SeatView, seat: int) -> str:
    """The one thing most worth knowing about a player."""
    board, player = view.board, view.table.players[seat]
    if player.status == "away":
        return say.AWAY_BOT() if player.stood_in else say.AWAY()
    if player.status == "left":
        return say.LEFT_BOT() if seat in board.still_in else say.LEFT()
    if board.turn == seat and board.owed == 2:
        return say.OWES_TWO()
    if player.status == "bot":
        return words.bot_words(player)
    if seat in (view.you, view.seat_on_show):
        return say.YOU()
    return say.HOST() if player.key == view.table.host else ""


def advice(view: SeatView, how_to_draw: str, how_to_play: str) -> str:
    board = view.board
    if board.phase == "over":
        asking = [player.name for player in view.table.players if player.ready]
        return say.REMATCH_SO_FAR(names=words.all_of(asking)) if asking else ""
    if view.seat is None:
        when = say.SEAT_AT_REMATCH() if board.rules.match == "single" else say.SEAT_AFTER_HAND()
        return sentences(say.WATCHING(), when if view.wants_seat else "")
    if view.shared and not view.hand:
        return ""
    if board.standings[view.seat].out:
        return say.YOU_ARE_OUT()
    if "draw" in view.legal:
        return how_to_draw
    if view.legal and not view.game.safe_moves():
        return say.NOTHING_SAFE()
    if view.legal and board.owed == 2:
        ways = [
            words.card_name(each, board.rules)
            for each in view.game.safe_moves()
            if deflects(board.rules, each, board.total)
        ]
        return say.PASS_TWO_ON(cards=words.one_of(ways)) if ways else say.OWE_TWO()
    if board.result and board.rules.match == "tokens" and not board.standings[view.seat].tokens:
        return say.LAST_LIFE()
    if board.hand_number > 1 or board.result:
        return ""
    return sentences(say.GOAL(), how_to_play if view.legal else "")
