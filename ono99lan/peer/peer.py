"""Carries out a node's effects: to the journal first, then to the network, then to the seats."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING

from ono99lan import bots
from ono99lan.errors import UserError
from ono99lan.model.commands import Quit, TableCommand
from ono99lan.model.match_history import MatchHistory
from ono99lan.model.notices import Problem
from ono99lan.model.played_match import JudgedMatch
from ono99lan.model.seat_view import SeatView
from ono99lan.model.table import Table
from ono99lan.peer import clock, replay
from ono99lan.peer.faults import Faults
from ono99lan.rules.cards import Move
from ono99lan.store.journal import Journal
from ono99lan.store.recorded import read_match_history
from ono99lan.table import effects as fx
from ono99lan.table.context import NEVER
from ono99lan.table.match_history import match_history_of
from ono99lan.table.node import Node
from ono99lan.table.records import PUT_AWAY, Carried, Ended, Origin, Record

if TYPE_CHECKING:
    from ono99lan.peer.bot_process import BotProcess
    from ono99lan.peer.network import Network

Listener = Callable[[fx.Show | fx.Finish], None]
_LEAVING_SECONDS = 4


def _moment(table: Table) -> object:
    return table.match_number, table.branch, table.board, [each.name for each in table.players]


def _table_that_is_over(effect: fx.Effect) -> Table | None:
    view = effect.view if isinstance(effect, fx.Show) else None
    return view.table if view and view.board.phase == "over" else None


def _history_at(table: Table, history: MatchHistory, last: Table | None) -> MatchHistory:
    # A rematch may have begun already, in a journal of its own.
    return history if last and last.match_number == table.match_number else MatchHistory()


class Peer:
    """One running laptop. Nothing happens until `begin`, so that a seat hears of everything.

    `first` is the node's first input, and `problems` are what went wrong before there was anybody to tell.
    """

    def __init__(
        self,
        node: Node,
        journal: Journal,
        first: Callable[[float], list[fx.Effect]],
        network: "Network | None" = None,
        problems: tuple[UserError, ...] = (),
        trace: Callable[[str], None] | None = None,
    ) -> None:
        self.node = node
        self.identity = node.context.durable.identity
        self.network = network
        self._journal = journal
        self._first = first
        self._problems = problems
        self._own_bot: BotProcess | None = None
        self._asking: set[asyncio.Task[Move]] = set()
        self._trace = trace
        self._loop = asyncio.get_running_loop()
        self.faults = Faults()
        self._listeners: dict[bytes, Listener] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = NEVER
        self._untold: deque[fx.Show | fx.Finish] = deque()
        self._telling = False
        self._finished = asyncio.Event()
        self.is_put_away = self._leaves_after_the_match = False
        self.inputs = 0
        self._history: tuple[object, MatchHistory] | None = None
        self._history_read: object = None
        self._reading: asyncio.Task[None] | None = None
        self._judged: tuple[object, asyncio.Task[JudgedMatch]] | None = None

    @property
    def has_dealt(self) -> bool:
        """Whether a card was dealt in this match, or in its series. Until then the journal is not kept."""
        log = self.node.context.durable.log
        return log is not None and (log.table.board.hand_number > 0 or log.table.is_in_mid_series)

    @property
    def _is_in_a_later_lobby(self) -> bool:
        """Then the journal is kept, for `join`: somebody may come back to an earlier match of this table."""
        log = self.node.context.durable.log
        return log is not None and log.table.match_number > 1 and not (self.has_dealt or self.identity.solo)

    @property
    def is_saved(self) -> bool:
        """Whether the journal has the whole match. If it is behind, it tries to catch up first."""
        self._journal.write()
        return self.has_dealt and not self._journal.is_behind

    @property
    def is_offline(self) -> bool:
        """Whether this laptop can tell that it has no network, at a table that needs one."""
        log = self.node.context.durable.log
        return bool(self.network and log and self.network.is_cut_off_from(log.table.contacts))

    @property
    def as_origin(self) -> Origin | None:
        path = self._journal.path
        return (
            Origin(path.name, self.node.context.table.match_number, self._journal.started)
            if path and self.is_saved
            else None
        )

    def match_history(self, table: Table) -> MatchHistory:
        """Tell how the match at this table went, by the log alone until `read_history` has finished."""
        if self._history is None or self._history[0] != _moment(table):
            self._history = _moment(table), _history_at(table, *match_history_of([self.node.context.log]))
        return self._history[1]

    def _lacks_history(self, table: Table) -> bool:
        has_more = self._journal.path and not self._journal.is_behind and self._history_read != _moment(table)
        return bool(has_more) and not self.match_history(table).is_whole(table)

    async def read_history(self, table: Table) -> None:
        """Read the earlier hands from the journal, on a thread, and once for all of this laptop's seats."""
        try:
            if self._lacks_history(table) and self._journal.path:
                with contextlib.suppress(UserError):
                    read = await asyncio.to_thread(read_match_history, self._journal.path)
                    self._history = _moment(table), _history_at(table, *read)
        finally:
            self._history_read = _moment(table)

    @property
    def is_reading(self) -> bool:
        """Whether updates are held back, for a match's end is told only when its history has been read."""
        return self._reading is not None and not self._reading.done()

    async def caught_up(self) -> None:
        """Wait until no update is held back."""
        while self._reading and self.is_reading:
            await asyncio.wait([self._reading])

    def _read_history_for(self, effect: fx.Effect) -> None:
        if not self.is_reading and (table := _table_that_is_over(effect)) and self._lacks_history(table):
            self._reading = self._loop.create_task(self.read_history(table))
            self._reading.add_done_callback(lambda _: self._tell())

    async def judged(self, table: Table) -> JudgedMatch:
        """Judge the match that ended at this table, once for all of this laptop's seats."""
        ending, path = _moment(table), self._journal.path
        if table.board.phase != "over":
            raise UserError("review_too_early")
        if path is None or not self.is_saved:
            raise UserError("review_not_saved")
        if self._judged is None or self._judged[0] != ending:
            self._judged = ending, asyncio.create_task(replay.judge(path))
        return await asyncio.shield(self._judged[1])

    def view(self, key: bytes) -> SeatView | None:
        return self.node.view(clock.now(), key)

    def listen(self, key: bytes, listener: Listener) -> None:
        self._listeners[key] = listener

    async def begin(self) -> None:
        if self.network:
            await self.network.begin(self.node, self.feed, self.warn)
        self.feed(self._first)
        for problem in self._problems:
            self.warn(problem)

    def command(self, key: bytes, command: TableCommand) -> None:
        self.feed(self.node.command, key, command)

    @property
    def carried(self) -> Carried:
        return self.node.context.durable.carried

    def remember(self, carried: Carried) -> None:
        if carried != self.carried:
            self.feed(self.node.remember, carried)

    def disconnect(self, key: bytes) -> None:
        self.feed(self.node.disconnect, key)

    def stop(self) -> None:
        """For a solo game that is about to go on at a table with friends. Its seats are told no more."""
        self._listeners.clear()
        self.command(self.node.key, Quit())

    def leave_after_the_match(self) -> None:
        self._leaves_after_the_match = True

    def put_away(self) -> None:
        """Leave, and mark the journal as one that `resume` passes over."""
        self.is_put_away = True
        self.command(self.node.key, Quit())

    async def retire(self) -> None:
        """The match has another journal now, so this one is not to be resumed."""
        self._write([Ended()])
        await self.close()

    def warn(self, error: UserError) -> None:
        self._untold.append(fx.Show(self.node.key, Problem(error), self.view(self.node.key)))
        self._tell()

    async def close(self) -> None:
        """Leave the table, if that has not happened yet, and let the last words get out."""
        if self._own_bot:
            self._own_bot.stop()
        for asking in self._asking:
            asking.cancel()
        try:
            self.command(self.node.key, Quit())
            # A table that is changing hands, or whose heir is still being dialled, takes a moment.
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_LEAVING_SECONDS):
                    await self._finished.wait()
        finally:
            if self._timer:
                self._timer.cancel()
            if self.is_put_away or self._is_in_a_later_lobby:
                self._journal.write([PUT_AWAY])
            ended = self.node.context.durable.ended
            # A key that has been shut out is remembered, so that it is not tried again.
            is_kept = self.has_dealt or self._is_in_a_later_lobby or (ended and ended.seat_given)
            self._journal.close(discard=not is_kept)
            if self.network:
                await self.network.close()
            await self.caught_up()

    def feed(self, step: Callable[..., list[fx.Effect]], *arguments: object) -> None:
        """Give the node one input."""
        self.inputs += 1
        effects = step(clock.now(), *arguments)
        self._wake_at(self.node.wake_at)
        if effects:
            self._carry_out(effects)
        if self.node.finished:
            self._finished.set()
        elif self._leaves_after_the_match and any(
            table and not table.is_in_mid_series for table in map(_table_that_is_over, effects)
        ):
            self._loop.call_soon(self.command, self.node.key, Quit())

    def _carry_out(self, effects: list[fx.Effect]) -> None:
        # Write-ahead: a vote or a move is in the journal before anyone hears of it.
        records = [effect.record for effect in effects if isinstance(effect, fx.Write)]
        if records:
            self.faults.survive(self._write, records)
        if self.network and not self.faults.survive(self.network.apply_effects, effects):
            # Whoever has missed a message has to come back for the whole log.
            self.network.close_links({effect.link for effect in effects if isinstance(effect, fx.Send)})
        for effect in effects:
            if isinstance(effect, (fx.Show, fx.Finish)):
                self._untold.append(effect)
            elif isinstance(effect, fx.Think):
                self._loop.call_soon(self._think, effect)
            elif isinstance(effect, fx.Trace) and self._trace:
                self.faults.survive(self._trace, effect.text)
            elif isinstance(effect, fx.Fault):
                self.faults.report(effect.error)
        self._tell()

    def _write(self, records: list[Record]) -> None:
        if problem := self._journal.write(records):
            self._loop.call_soon(self.warn, problem)

    def _tell(self) -> None:
        # A listener may answer with a command, and what follows from that has to wait its turn.
        if self._telling:
            return
        self._telling = True
        try:
            while self._untold:
                self._read_history_for(self._untold[0])
                if self.is_reading:
                    return
                effect = self._untold.popleft()
                listener = self._listeners.get(effect.key)
                if isinstance(effect, fx.Finish):
                    self._listeners.pop(effect.key, None)
                if listener:
                    self.faults.survive(listener, effect)
        finally:
            self._telling = False

    def _wake_at(self, when: float) -> None:
        """A timer that is too early is left alone: ticking is harmless, and cheaper than moving it."""
        if when < self._timer_at:
            if self._timer:
                self._timer.cancel()
            self._timer, self._timer_at = self._loop.call_later(max(when - clock.now(), 0), self._tick), when

    def _tick(self) -> None:
        self._timer, self._timer_at = None, NEVER
        self.feed(self.node.tick)

    def _think(self, think: fx.Think) -> None:
        if think.asker == "auto" and bots.is_own_bot(think.level):
            self._ask_own_bot(think)
            return
        try:
            move = bots.choose(think.level, think.view, Random(think.seed))
        except Exception as error:
            # The table must not wait for ever on a bot that has a bug.
            self.faults.report(error)
            move = (think.view.safe_moves() or think.view.legal_moves())[0]
        self.feed(self.node.thought, think, move)

    def _ask_own_bot(self, think: fx.Think) -> None:
        from ono99lan.peer.bot_process import BotProcess

        def answered(asking: asyncio.Task[Move]) -> None:
            self._asking.discard(asking)
            if not asking.cancelled():
                self.feed(self.node.thought, think, asking.result())

        self._own_bot = self._own_bot or BotProcess(think.level, self.warn)
        self._asking.add(asking := asyncio.create_task(self._own_bot.move(think)))
        asking.add_done_callback(answered)
