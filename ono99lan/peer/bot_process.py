"""Asks a bot of somebody's own for moves at a real table, which nothing that it does can hold up."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from random import Random

from ono99lan import bots, own_bot
from ono99lan.errors import UserError
from ono99lan.rules.cards import Move
from ono99lan.table.effects import Think
from ono99lan.workers import worker_pool

ANSWER_SECONDS = 10


class BotProcess:
    """Runs it in a process of its own. `warn` is told of each kind of failure once."""

    def __init__(self, name: str, warn: Callable[[UserError], None]) -> None:
        self._name, self._warn = name, warn
        self._pool = worker_pool(1)
        self._is_stopped = False
        self._told: set[object] = set()

    async def move(self, think: Think) -> Move:
        """Give its move, or a normal bot's if it fails."""
        try:
            if not self._is_stopped:
                return await asyncio.wait_for(self._ask(think), ANSWER_SECONDS)
        except TimeoutError:
            self.stop()
            self._tell(UserError("bot_too_slow", name=self._name, seconds=ANSWER_SECONDS))
        except UserError as failure:
            self._tell(failure)
        return bots.choose("normal", think.view, Random(think.seed))

    async def _ask(self, think: Think) -> Move:
        answer: Future[Move] = Future()
        # Once it is running, giving up on it does not cancel it under the pool's feet.
        answer.set_running_or_notify_cancel()
        question = self._name, think.view, Random(think.seed)
        self._pool.apply_async(own_bot.ask, question, {}, answer.set_result, answer.set_exception)
        return await asyncio.wrap_future(answer)

    def _tell(self, failure: UserError) -> None:
        traceback = str(failure.facts.get("traceback", ""))
        # Its last line may differ at every move, as when it names a card.
        if (kind := (failure.code, traceback.rpartition("\n")[0])) not in self._told:
            self._told.add(kind)
            self._warn(UserError("bot_stood_in", failure=failure, traceback=traceback))

    def stop(self) -> None:
        self._is_stopped = True
        self._pool.terminate()
