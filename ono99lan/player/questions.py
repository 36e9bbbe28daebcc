"""What a player is asked before a command that they might regret."""

from typing import NamedTuple

from ono99lan.model import commands as c
from ono99lan.model.seat_view import SeatView
from ono99lan.player.card_outcomes import is_needless_loss
from ono99lan.player.commands import Action, Confirmed, PlayAgain, SeatCommand
from ono99lan.text import actions as say
from ono99lan.text.language import sentences


class Question(NamedTuple):
    """`decline` is the label for doing nothing. If `cautious`, that is the answer to offer first."""

    title: str
    text: str
    answers: list[Action]
    decline: str
    cautious: bool = True


def question_before(command: SeatCommand, view: SeatView, saved: bool) -> Question | None:
    """`saved`: this laptop has a journal that `resume` could go on from."""
    match command:
        case c.PlayCard(move, turn) if turn in (None, view.turn_id) and is_needless_loss(view, move):
            text = say.LOSING_CARD(total=view.game.total_after(move))
            # The answer names this turn, so a late one cannot play the card in another.
            anyway = Action(Confirmed(c.PlayCard(move, view.turn_id)), say.PLAY_ANYWAY())
            return Question(say.LOSING_CARD_TITLE(), text, [anyway], say.KEEP_CARD())
        case c.TakeOver() if view.role == "lost" or view.stalled:
            go_on = Action(Confirmed(command), say.TAKE_OVER())
            return Question(say.TAKE_OVER_TITLE(), say.TAKE_OVER_WARNING(), [go_on], say.KEEP_WAITING())
        case c.EndMatch() | PlayAgain() if view.table.in_match:
            end = Action(Confirmed(command), say.END_ANYWAY())
            return Question(say.END_TITLE(), say.END_WARNING(), [end], say.PLAY_ON())
        case c.Quit():
            return _before_leaving(view, saved)
    return None


def _before_leaving(view: SeatView, saved: bool) -> Question | None:
    hosts, leave = view.role == "host", Confirmed(c.Quit())
    others = [
        each for seat, each in enumerate(view.table.players) if each.status == "here" and seat != view.seat
    ]
    if hosts and others:
        text = say.HANDING_OVER()
        answers = [Action(leave, say.HAND_OVER()), Action(Confirmed(c.CloseTable()), say.CLOSE_TABLE())]
    elif view.table.in_match and view.seat is not None:
        if saved:
            way_back = sentences(say.SAVED() if hosts else "", say.RESUME_LATER())
        else:
            way_back = say.NOT_SAVED() if view.board.hand_number else say.NOT_DEALT()
        text = sentences("" if hosts else say.BOT_PLAYS_ON(), way_back)
        answers = [Action(leave, say.LEAVE())]
    else:
        return None
    return Question(say.LEAVE_TITLE(), text, answers, say.STAY(), cautious=False)
