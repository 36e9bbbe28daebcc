"""The bot at a guest's side: it gives hints, and plays the seat when nobody is at the keys."""

from typing import NamedTuple

from ono99lan.bots.advice import advise
from ono99lan.errors import UserError
from ono99lan.model import commands as c
from ono99lan.model.notices import Hint
from ono99lan.rules.cards import Move
from ono99lan.table.context import Context
from ono99lan.table.effects import Think
from ono99lan.table.guest.guest import Guest
from ono99lan.wire.messages import TookHint


class Autoplay(NamedTuple):
    """`level` is that of the bot which plays the seat, if one does."""

    level: str | None = None
    always_ready: bool = False

    @property
    def gets_ready(self) -> bool:
        return self.always_ready or self.level is not None


class SeatBot:
    def __init__(self, context: Context, guest: Guest, autoplay: Autoplay) -> None:
        self._context = context
        self._guest = guest
        self._level, self._gets_ready = autoplay.level, autoplay.gets_ready
        self._seed = context.rng.getrandbits(64)
        self._thinking = False

    def act(self) -> bool:
        """Say whether the host was asked for anything."""
        context, guest = self._context, self._guest
        if not guest.seated or not self._gets_ready:
            return False
        table = context.table
        seat, board = table.seat_of(context.key), table.board
        # Saying ready would take the seat back from a bot that the host has put in it.
        is_awaited = (
            board.phase == "between" and seat in board.still_in and table.players[seat].status == "here"
        )
        if is_awaited and "ready" not in guest.unanswered:
            guest.request(c.BeReady())
            return True
        if not self._level or seat is None or seat not in (board.turn, board.may_draw):
            return False
        view = guest.seated_view()
        if "draw" in view.legal:
            if context.reached_or_wake(guest.moved_at):
                guest.request(c.DrawCard())
                return True
        # Between the two cards of a Double Play, the card that is on its way may be the one to play.
        elif view.legal and not self._thinking and "draw" not in guest.unanswered:
            self._thinking = context.reached_or_wake(guest.moved_at + table.options.pace_ms / 1000)
            if self._thinking:
                context.emit(Think(context.key, "auto", self._level, view.game, self._seed + view.board.move))
        return False

    def roll_back(self) -> None:
        self._thinking = False

    def hint(self) -> None:
        view = self._guest.seated_view()
        if not view.table.options.hints:
            raise UserError("hints_off")
        if not view.game.legal_moves():
            raise UserError("hint_out_of_turn")
        self._guest.show(Hint(advise(view.game, view.table.easy_bots)))
        if self._guest.link:
            self._guest.link.send(TookHint(view.board.move))

    def thought(self, think: Think, move: Move) -> None:
        self._thinking = False
        view = self._guest.view(self._context.now)
        if view and view.board.move == think.view.board.move and move in view.legal:
            self._guest.request(c.PlayCard(move))
