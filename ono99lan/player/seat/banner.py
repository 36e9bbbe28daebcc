"""The seat's next step, in the few words that stand over its cards on a screen or a phone."""

from collections.abc import Callable
from typing import Literal, NamedTuple, assert_never

from ono99lan.model.seat_view import SeatView
from ono99lan.player.offers.next_step import NextStep, unready
from ono99lan.text import screen_table as say
from ono99lan.text.narration import who_won
from ono99lan.text.screen import STARTS_BY_ITSELF, WAITING_FOR_START
from ono99lan.text.words import name_of


class Banner(NamedTuple):
    text: str
    tone: Literal["turn", "won", "calm"] = "calm"


def banner(view: SeatView, step: NextStep, fit: Callable[[str], str] = str) -> Banner:
    """`fit` shortens a name."""
    table, board = view.table, view.board

    def name(seat: int | None) -> str:
        return fit(name_of(table, seat))

    match step:
        case "pass":
            return Banner(say.PASS_TO(name=name(view.pass_to)))
        case "draw":
            return Banner(say.TAKE_A_CARD(), "turn")
        case "play" | "play_two" | "play_second":
            turn = say.YOUR_TURN_BY_STEP[step]()
            return Banner(say.NAMED_TURN(name=name(view.seat), turn=turn) if view.shared else turn, "turn")
        case "await_turn":
            return Banner(say.THEIR_TURN(name=name(board.turn)))
        case "await_away":
            return Banner(say.WAITING_FOR_AWAY(name=name(board.turn)))
        case "deal" | "ready":
            return Banner(say.READY_FOR_NEXT())
        case "await_ready":
            return Banner(say.waiting_for([name(each) for each in unready(view)]))
        case "await_deal":
            return Banner(say.DEALING())
        case "rematch" if view.you in board.winners:
            return Banner(say.YOU_WIN() if len(board.winners) == 1 else say.YOU_SHARE(), "won")
        case "rematch":
            return Banner(who_won(table))
        case "start" | "await_people" | "ready_to_begin" | "await_start":
            host = table.seat_of(table.host)
            return Banner(STARTS_BY_ITSELF() if host is None else WAITING_FOR_START(name=name(host)))
        case _:
            assert_never(step)
