"""What the table is waiting for, as one seat should hear it. A front end only puts it into its own words."""

from typing import Literal, NamedTuple

from ono99lan.model import commands as c
from ono99lan.model.notices import LostAdvice
from ono99lan.model.seat_view import SeatView
from ono99lan.player.offers.commands import Action
from ono99lan.rules.match import outcome
from ono99lan.text import actions as say
from ono99lan.text.split import FOLLOW, SIDE_REMINDER, who_is_awaited
from ono99lan.text.words import SOMEBODY, all_of

LobbyStep = Literal["start", "await_people", "ready_to_begin", "await_start"]
HandStep = Literal["pass", "draw", "play", "play_two", "play_second", "await_turn", "await_away"]
BetweenStep = Literal["deal", "ready", "await_ready", "await_deal"]
NextStep = Literal[LobbyStep, HandStep, BetweenStep, "rematch"]


def next_step(view: SeatView, solo: bool = False, start_at: int | None = None) -> NextStep:
    """`start_at` is the number of people that this laptop was told to start with."""
    phase = view.board.phase
    if phase == "lobby":
        return _in_lobby(view, start_at)
    if phase == "playing":
        return _in_hand(view)
    return _between_hands(view, solo) if phase == "between" else "rematch"


def _in_lobby(view: SeatView, start_at: int | None) -> LobbyStep:
    if start_at is not None and view.table.match_number == 1:
        return "await_people"
    if view.role == "host":
        return "start"
    is_headless = view.table.seat_of(view.table.host) is None
    return "ready_to_begin" if is_headless and view.seat is not None else "await_start"


def _in_hand(view: SeatView) -> HandStep:
    board = view.board
    if view.pass_to is not None:
        return "pass"
    if "draw" in view.legal:
        return "draw"
    if board.turn is None or board.turn != view.seat:
        is_away = board.turn is not None and view.table.players[board.turn].status == "away"
        return "await_away" if is_away and view.waiting else "await_turn"
    if board.owed == 2:
        return "play_two"
    last = board.plays[-1] if board.plays else None
    return "play_second" if last and last.seat == view.seat and last.owed == 2 else "play"


def _between_hands(view: SeatView, solo: bool) -> BetweenStep:
    board, waited_for = view.board, unready(view)
    # At a table with others, the first hand is dealt at once.
    if not waited_for or outcome(board) is not None or not (board.hand_number or solo):
        return "await_deal"
    if view.seat not in waited_for:
        return "await_ready"
    people = sum(player.key is not None for player in view.table.players)
    return "deal" if people == len(view.own_seats) else "ready"


def unready(view: SeatView) -> list[int]:
    """The seats that the next deal waits for."""
    players = view.table.players
    return [
        seat for seat in view.board.still_in if players[seat].status == "here" and not players[seat].ready
    ]


def holding_up(view: SeatView) -> list[int]:
    """The seats at other keyboards whose person is connected, and is being waited for."""
    if view.stalled:
        return []
    board = view.board
    awaited = unready(view) if board.phase == "between" and board.result else [board.turn]
    players = view.table.players
    return [
        seat
        for seat in awaited
        if seat is not None and seat not in view.own_seats and players[seat].status == "here"
    ]


def come_back(view: SeatView) -> Action:
    names = all_of([view.table.players[seat].name for seat in view.idle_seats])
    return Action(c.ComeBack(), say.THEY_ARE_BACK(names=names) if view.shared else say.I_AM_BACK())


class Blocker(NamedTuple):
    """Why the match is not going on as it should, and what this player can choose to do about it."""

    text: str
    action: Action | None = None


def blocker(view: SeatView, advice: LostAdvice | None) -> Blocker | None:
    """While there is no host, `advice` is None until it is time for any."""
    hosts, take_over = view.role == "host", Action(c.TakeOver(), say.TAKE_OVER())
    if view.role == "lost" or view.stalled:
        if main := view.main_branch:
            return Blocker(
                SIDE_REMINDER(name=main.name or SOMEBODY()), Action(c.FollowRival(main.host.key), FOLLOW())
            )
        if advice == "offline":
            return Blocker(say.OFFLINE())
        if view.stalled:
            return Blocker(say.STALLED(), take_over if hosts else None)
        if advice == "not_found":
            return Blocker(who_is_awaited(view), None if view.seat is None else take_over)
        if advice == "take_over":
            return Blocker(say.STILL_NO_HOST_TAKE_OVER(), take_over)
        return Blocker(say.STILL_NO_HOST() if advice else say.HOST_GONE())
    if view.table.paused:
        text = say.PAUSED() if hosts else say.PAUSED_BY_HOST()
        if view.table.away:
            text = say.PAUSED_FOR(names=all_of(view.table.away))
        return Blocker(text, Action(c.Unpause(), say.UNPAUSE()) if hosts else None)
    if view.awaits_players and view.table.still_in_and_away:
        way_on = Action(c.SkipToResult(), say.SKIP(), say.SKIP_HELP()) if hosts else None
        text = say.AWAITING_PLAYERS(names=all_of(view.table.still_in_and_away))
        return Blocker(text, come_back(view) if view.is_idle else way_on)
    if view.is_idle and view.table.in_match:
        return Blocker(say.BOT_PLAYS_FOR_YOU(), come_back(view))
    return None
