"""The words over and under your hand: the seat's next step, as the screen puts it."""

from typing import assert_never

from ono99lan.model.seat_view import SeatView
from ono99lan.player.next_step import Step, unready
from ono99lan.text import screen_table as say
from ono99lan.text import words
from ono99lan.text.language import sentences
from ono99lan.text.narration import who_won
from ono99lan.ui.screen.toolkit.cells import fit_name

_NAME_WIDTH = 18
_YOUR_TURN = {"play": say.YOUR_TURN, "play_two": say.YOUR_TURN_TWO, "play_second": say.YOUR_TURN_AGAIN}


def _name(view: SeatView, seat: int | None) -> str:
    return fit_name(words.name_of(view.table, seat), _NAME_WIDTH)


def last_card_banner(view: SeatView) -> str:
    """While the card that ended a hand is still on show."""
    loser = view.board.result.loser if view.board.result else None
    if loser is None:
        return say.HAND_OVER()
    return say.YOU_LOSE() if loser == view.seat else say.THEY_LOSE(name=_name(view, loser))


def banner(view: SeatView, step: Step, has_mouse: bool) -> tuple[str, str]:
    """Its text and its look."""
    board = view.board
    clock = f" {say.CLOCK(seconds=view.seconds_left)}" if view.waiting else ""
    match step:
        case "draw":
            return f"►►  {say.TAKE_A_CARD()}  ◄◄", "turn"
        case "play" | "play_two" | "play_second":
            return f"►►  {_YOUR_TURN[step]()}{clock}  ◄◄", "turn"
        case "await_turn":
            return say.THEIR_TURN(name=_name(view, board.turn)) + clock, "felt"
        case "await_away":
            return say.WAITING_FOR_AWAY(name=_name(view, board.turn)) + clock, "felt"
        case "deal":
            return (say.CLICK_TO_DEAL() if has_mouse else say.PRESS_TO_DEAL()) + clock, "turn"
        case "ready":
            return (say.CLICK_WHEN_READY() if has_mouse else say.PRESS_WHEN_READY()) + clock, "turn"
        case "await_ready":
            first, *others = unready(view)
            text = (
                say.waiting_for_some(len(others) + 1)
                if others
                else say.WAITING_FOR_ONE(name=_name(view, first))
            )
            return text + clock, "felt strong"
        case "rematch" if view.seat in board.winners:
            return say.YOU_WIN() if len(board.winners) == 1 else say.YOU_SHARE(), "turn"
        case "rematch":
            return who_won(view.table), "turn"
        case "await_deal" | "start" | "await_people" | "ready_to_begin" | "await_start":
            return say.DEALING(), "felt strong"
        case _:
            assert_never(step)


def advice(view: SeatView, has_mouse: bool) -> str:
    board = view.board
    if board.phase == "over":
        asking = [player.name for player in view.table.players if player.ready]
        return say.REMATCH_SO_FAR(names=words.all_of(asking)) if asking else ""
    if view.seat is None:
        when = say.SEAT_AT_REMATCH() if board.rules.match == "single" else say.SEAT_AFTER_HAND()
        return sentences(say.WATCHING(), when if view.wants_seat else "")
    if board.standings[view.seat].out:
        return say.YOU_ARE_OUT()
    if "draw" in view.legal:
        return say.CLICK_TO_DRAW() if has_mouse else say.PRESS_TO_DRAW()
    if view.legal and not view.game.safe_moves():
        return say.NOTHING_SAFE()
    if board.result and board.rules.match == "tokens" and not board.standings[view.seat].tokens:
        return say.LAST_LIFE()
    if board.hand_number > 1 or board.result:
        return ""
    how = say.DRAG_TO_PLAY() if has_mouse else say.PRESS_TO_PLAY()
    return sentences(say.GOAL(), how if view.legal else "")
