"""Carries out a member's effects: to the journal first, then to the network, then to the player."""

import asyncio
from collections import deque
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING

from ono99lan import bots
from ono99lan.model.commands import Command
from ono99lan.model.seat_view import Happening, Notice, SeatView
from ono99lan.peer.clock import now
from ono99lan.rules.cards import Move
from ono99lan.store.journal import Journal
from ono99lan.table import effects as fx
from ono99lan.table.context import NEVER
from ono99lan.table.node import Node

if TYPE_CHECKING:
    from ono99lan.peer.network import Network

Listener = Callable[[Happening, SeatView | None], None]
_RETRY_SECONDS = 0.5


class Peer:
    """Nothing happens until `begin`, so that a UI hears of everything."""

    def __init__(
        self,
        member: Node,
        journal: Journal,
        first: Callable[[float], list[fx.Effect]],
        network: "Network | None" = None,
    ) -> None:
        self.member = member
        self.identity = member.context.memory.identity
        self._journal = journal
        self._first = first
        self._network = network
        self._loop = asyncio.get_running_loop()
        self.finished: asyncio.Future[fx.Finish] = self._loop.create_future()
        self._listener: Listener = lambda *_: None
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = NEVER
        self._shows: deque[fx.Show] = deque()
        self._showing = False
        # What went wrong before there was anybody to tell.
        self.warnings: list[str] = []

    @property
    def sight(self) -> SeatView | None:
        return self.member.guest.sight()

    @property
    def always_ready(self) -> bool:
        return self.member.guest.always_ready

    @property
    def join_addresses(self) -> list[str]:
        """What to type after `ono99lan join` to reach this peer, the likeliest first."""
        return self._network.join_addresses() if self._network else []

    @property
    def port(self) -> int | None:
        return self._network.port if self._network else None

    async def begin(self, listener: Listener) -> None:
        self._listener = listener
        if self._network:
            await self._network.begin(self)
        self.take(self._first)
        for text in self.warnings:
            self.warn(text)

    def command(self, command: Command) -> None:
        self.take(self.member.command, command)

    def leave_at_the_end(self) -> None:
        """Leave once all that has happened has been told."""
        self._loop.call_soon(self.command, Command("quit"))

    def warn(self, text: str) -> None:
        self._show([fx.Show(Notice("warning", text), self.sight)])

    async def close(self) -> None:
        """Leave the table, if that has not happened yet, and let the last words get out."""
        self.command(Command("quit"))
        if self._timer:
            self._timer.cancel()
        log = self.member.context.memory.log
        self._journal.close(discard=log is None or not log.table.board.hand_number)
        if self._network:
            await self._network.close()

    def take(self, step: Callable[..., list[fx.Effect]], *arguments: object) -> None:
        """Give the member one input."""
        try:
            effects = step(now(), *arguments)
        except Exception:
            # The loop's handler reports our bug. The table gets another chance.
            self._wake_at(now() + _RETRY_SECONDS)
            raise
        self._wake_at(self.member.wake_at)
        if effects:
            self._carry_out(effects)

    def _carry_out(self, effects: list[fx.Effect]) -> None:
        records = [effect.record for effect in effects if isinstance(effect, fx.Write)]
        warning = self._journal.write(records) if records else None
        if self._network:
            self._network.carry_out(effects)
        shows = []
        for effect in effects:
            if isinstance(effect, fx.Show):
                shows.append(effect)
            elif isinstance(effect, fx.Think):
                self._think(effect)
            elif isinstance(effect, fx.Finish):
                self.finished.set_result(effect)
        self._show(shows)
        if warning:
            self.warn(warning)

    def _show(self, shows: list[fx.Show]) -> None:
        # A listener may answer with a command, and what follows from that has to wait its turn.
        self._shows += shows
        if self._showing:
            return
        self._showing = True
        try:
            while self._shows:
                show = self._shows.popleft()
                self._listener(show.happening, show.sight)
        finally:
            self._showing = False

    def _wake_at(self, when: float) -> None:
        """A timer that is too early is left alone: ticking is harmless, and cheaper than moving it."""
        if when < self._timer_at:
            if self._timer:
                self._timer.cancel()
            self._timer, self._timer_at = self._loop.call_later(max(when - now(), 0), self._tick), when

    def _tick(self) -> None:
        self._timer, self._timer_at = None, NEVER
        self.take(self.member.tick)

    def _think(self, think: fx.Think) -> None:
        level: bots.Level = next((level for level in bots.LEVELS if level == think.level), "normal")

        def decide() -> tuple[Move, str]:
            rng = Random(think.seed)
            return (
                bots.hint(think.view, rng)
                if think.asker == "hint"
                else (bots.choose(level, think.view, rng), "")
            )

        if level == "expert":
            thinking = self._loop.run_in_executor(None, decide)
            thinking.add_done_callback(lambda done: self.take(self.member.thought, think, *done.result()))
        else:
            self._loop.call_soon(lambda: self.take(self.member.thought, think, *decide()))
