"""What the table is waiting for, as one seat should hear it. A front end only puts it into its own words."""

from typing import Literal, NamedTuple

from ono99lan.model import commands as c
from ono99lan.model.notices import LostAdvice
from ono99lan.model.patience import unready
from ono99lan.model.seat_view import SeatView
from ono99lan.player.offers.split_words import side_reminder, who_is_awaited
from ono99lan.rules.match import outcome
from ono99lan.text.language import Text, _
from ono99lan.text.shared import AWAITING_PLAYERS
from ono99lan.text.words import all_of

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
    if view.runs_table:
        return "start"
    return "ready_to_begin" if view.table.organiser_name is None and view.seat is not None else "await_start"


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
    board, waited_for = view.board, unready(view.table)
    # At a table with others, the first hand is dealt at once.
    if not waited_for or outcome(board) is not None or not (board.hand_number or solo):
        return "await_deal"
    if view.seat not in waited_for:
        return "await_ready"
    people = sum(player.key is not None for player in view.table.players)
    return "deal" if people == len(view.own_seats) else "ready"


class Blocker(NamedTuple):
    """Why the match is not going on as it should. `way_on` is the command that this player could give."""

    text: Text
    way_on: type | None = None


def blocker(view: SeatView, advice: LostAdvice | None) -> Blocker | None:
    """Say what holds the match up. While there is no host, `advice` is None until it is time for any."""
    hosts, runs = view.role == "host", view.runs_table
    if view.role == "lost" or view.stalled:
        if main := view.main_branch:
            return Blocker(side_reminder(main), c.FollowRival)
        if advice == "offline":
            return Blocker(_("This computer is off the network. Reconnect, and wait."))
        if view.stalled:
            return Blocker(_("Too many players are away. Waiting for them."), c.TakeOver if hosts else None)
        if advice == "not_found":
            return Blocker(who_is_awaited(view), c.TakeOver if view.may_take_over else None)
        if advice == "take_over":
            return Blocker(_("Still no host. Check your Wi-Fi, and wait, or take over."), c.TakeOver)
        if advice:
            return Blocker(_("Still no host. Check your Wi-Fi, and wait."))
        return Blocker(_("The host is gone for now. Looking for the table…"))
    if view.table.paused:
        text = _("PAUSED") if runs else _("PAUSED by the host")
        if view.table.away:
            text = _("PAUSED, waiting for {names}", names=all_of(view.table.away))
        return Blocker(text, c.Unpause if runs else None)
    if view.awaits_players and view.table.still_in_and_away:
        text = AWAITING_PLAYERS(names=all_of(view.table.still_in_and_away))
        return Blocker(text, c.ComeBack if view.is_idle else c.SkipToResult if runs else None)
    if view.is_idle and view.table.in_match:
        return Blocker(_("A bot is playing for you, until you are back."), c.ComeBack)
    return None
