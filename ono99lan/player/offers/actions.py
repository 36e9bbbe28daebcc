"""The actions that are open to a seat now, apart from those about one person."""

from collections.abc import Iterator

from ono99lan.errors import UserError
from ono99lan.model import commands as c
from ono99lan.model.permissions import check_order
from ono99lan.model.seat_view import SeatView
from ono99lan.player.offers.commands import Action, PlayAgain, QuickMatch, Uncover
from ono99lan.player.offers.next_step import NextStep, come_back
from ono99lan.player.offers.split import split_of
from ono99lan.text import actions as say
from ono99lan.text.words import card_name, value_name


def may_order(view: SeatView, order: c.Order) -> bool:
    try:
        check_order(order, view.table, view.watchers)
    except UserError:
        return False
    return view.role == "host"


def open_actions(view: SeatView, step: NextStep) -> Iterator[Action]:
    if view.pass_to is not None:
        yield Action(Uncover(view.pass_to), say.UNCOVER())
    if split := split_of(view):
        yield split.go
    if view.role == "lost":
        return
    yield from _moves(view)
    table, phase = view.table, view.board.phase
    is_unready = view.seat is not None and not table.players[view.seat].ready
    if step == "deal":
        yield Action(c.BeReady(), say.DEAL())
    elif step == "ready":
        yield Action(c.BeReady(), say.READY())
    elif phase == "lobby" and is_unready and view.role == "guest":
        yield Action(c.BeReady(), say.READY(), say.READY_HELP())
    elif phase == "over" and (is_unready or view.role == "host"):
        yield Action(c.RequestRematch(), say.REMATCH())
    if view.seat is None and not view.wants_seat and view.role == "guest":
        yield Action(c.RequestSeat(), say.ASK_FOR_SEAT())
    if view.idle_seats:
        yield come_back(view)
    if view.role == "host":
        yield from _orders(view)
    elif table.in_match and not table.paused and view.seat is not None:
        yield Action(c.RequestPause(), say.ASK_FOR_PAUSE(), say.ASK_FOR_PAUSE_HELP())


def _moves(view: SeatView) -> Iterator[Action]:
    for move in view.legal:
        if move == "draw":
            yield Action(c.DrawCard(), say.DRAW())
        else:
            label = say.REDRAW() if move == "redraw" else say.PLAY(card=card_name(move, view.board.rules))
            yield Action(c.PlayCard(move, view.turn_id), label)
    if view.table.options.hints and any(move != "draw" for move in view.legal):
        yield Action(c.RequestHint(), say.HINT())


def _orders(view: SeatView) -> Iterator[Action]:
    table = view.table
    if view.board.phase == "lobby":
        # Offered too early as well, so that it keeps its place and says what is missing.
        start = c.StartMatch()
        yield Action(
            start, say.START(), say.START_HELP() if may_order(view, start) else say.START_ALONE_HELP()
        )
        if may_order(view, c.AddBot()):
            yield Action(c.AddBot(), say.ADD_BOT(), say.ADD_BOT_HELP(level=value_name(table.options.level)))
        if "tokens" in view.board.rules.variant.formats:
            yield Action(QuickMatch(), say.QUICK(), say.QUICK_HELP())
        return
    if table.in_match:
        yield Action(c.Unpause(), say.UNPAUSE()) if table.paused else Action(c.Pause(), say.PAUSE())
        yield Action(c.EndMatch(), say.END())
        if may_order(view, c.SkipToResult()):
            yield Action(c.SkipToResult(), say.SKIP(), say.SKIP_HELP())
        if view.others_here and view.board.hand_number:
            yield Action(c.Adjourn(), say.ADJOURN(), say.ADJOURN_HELP())
    yield Action(PlayAgain(), say.PLAY_AGAIN(), say.PLAY_AGAIN_HELP())
