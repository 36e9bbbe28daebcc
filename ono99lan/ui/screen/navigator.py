"""An evening on the screen: from the menu to a table, and back."""

import asyncio
import contextlib
from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ono99lan.errors import UserError
from ono99lan.model.seat_view import Happening, SeatView
from ono99lan.peer import starting
from ono99lan.peer.peer import Peer
from ono99lan.player.preferences import Preferences
from ono99lan.store.settings import Choices
from ono99lan.table.effects import Finish
from ono99lan.text import status as telling
from ono99lan.text import words
from ono99lan.ui.screen.pages.lobby import Lobby
from ono99lan.ui.screen.pages.setup import SoloSetup
from ono99lan.ui.screen.pages.table import TablePage
from ono99lan.ui.screen.seat_display import Sitting
from ono99lan.ui.screen.toolkit.app import Stage
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.page import Action, Item, Page

if TYPE_CHECKING:
    from ono99lan.peer.nearby import Found
    from ono99lan.ui.screen.pages.menu_flow import Foyer

# Says whether it has dealt with a table that would not have us.
TurnedAway = Callable[[Finish], bool]


class _Knocking(Page):
    def __init__(self, stage: Stage, give_up: Action) -> None:
        super().__init__(stage)
        self._give_up = give_up

    def keys(self) -> list[Item]:
        return [Item("Back", self._give_up, "Esc")]

    def draw(self, canvas: Canvas, room: Box) -> None:
        canvas.line(room.centred(room.width, 1), "Going to the table…", "felt strong", "centre")


class Game:
    def __init__(
        self, choices: Choices, manner: starting.Autoplay, once: bool, stopped: asyncio.Event
    ) -> None:
        self.stage = Stage(choices, stopped)
        self.preferences = Preferences(choices)
        self.manner = manner
        self._once = once
        self._stopped = stopped
        self._sitting: Sitting | None = None
        self._foyer: Foyer | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._last_words = ""
        self._failure: UserError | None = None

    async def run(self) -> str:
        """Returns what should stay on the terminal afterwards."""
        if not self.stage.pages:
            self._open_menu().ask_name()
        try:
            await self.stage.run()
        finally:
            self._stopped.set()
            self._close_menu()
            if self._sitting:
                self._sitting.order("quit")()
            if self._tasks:
                await asyncio.wait(self._tasks)
        if self._failure:
            raise self._failure
        return self._last_words

    def report(self, fault: str) -> None:
        # A fault that comes again and again must not bury the game in dialogs.
        if len(self.stage.pages) < 3:
            self.stage.tell(fault, "Sorry")

    def replay(self, path: Path) -> None:
        from ono99lan.ui.screen.pages.replay import Replay

        self.stage.show(Replay(self.stage, path))

    def join_one_of(self, tables: "Sequence[Found] | None", watch: bool, code: str | None) -> None:
        """With no `tables`, the only one that there turns out to be."""
        if tables and len(tables) == 1 and (code or not tables[0].listing.locked):
            peer = starting.join(tables[0], self.preferences.choices, self.manner, watch, code)
            self.sit_at(peer, self.fail)
        else:
            self._open_menu().join_one_of(tables, watch, code)

    def fail(self, finish: Finish) -> bool:
        """Ends the program with the reason, as a command that named its table should."""
        self._failure = UserError(finish.text)
        self._stopped.set()
        return True

    def new_game(self) -> None:
        setup = SoloSetup(
            self.stage, self.preferences, lambda choices: self.sit_at(starting.solo(choices, self.manner))
        )
        self.stage.open(setup)

    def sit_at(self, peer: Peer, turned_away: TurnedAway = lambda _: False) -> None:
        old, self._sitting = self._sitting, Sitting(self.stage, peer, self.preferences, self.new_game)
        if old:
            old.order("quit")()
        self._close_menu()
        self.stage.show(_Knocking(self.stage, self._sitting.order("quit")))
        self.start(self._attend(self._sitting, turned_away))

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        """The game does not end before this work has."""

        def done(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            with contextlib.suppress(asyncio.CancelledError):
                task.result()

        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(done)

    async def _attend(self, sitting: Sitting, turned_away: TurnedAway) -> None:
        peer, finish = sitting.peer, Finish()
        try:
            await peer.begin(partial(self._hear, sitting))
            finish = await peer.finished
        except UserError as trouble:
            finish = Finish(str(trouble), failed=True)
        finally:
            await peer.close()
            if self._sitting is sitting:
                self._sitting = None
                self._after(finish, peer.sight, turned_away)

    def _hear(self, sitting: Sitting, happening: Happening, sight: SeatView | None) -> None:
        if sitting is not self._sitting:
            return
        sitting.hear(happening, sight)
        if sight:
            phase = sitting.sight.table.board.phase
            page = Lobby if phase == "lobby" else TablePage
            if not isinstance(self.stage.pages[0], page):
                self.stage.show(page(sitting), keep_dialogs=True)
            if phase == "over" and self._once:
                sitting.peer.leave_at_the_end()

    def _after(self, finish: Finish, sight: SeatView | None, turned_away: TurnedAway) -> None:
        if sight and sight.table.board.phase == "over" and self._once:
            self._last_words = "\n".join([*telling.standings(sight.table), words.who_won(sight.table)])
        if self._stopped.is_set():
            return
        if self._once and (sight or not finish.failed):
            self._last_words = self._last_words or finish.text
            self._failure = UserError(finish.text) if finish.failed else None
            self._stopped.set()
            return
        self._open_menu()
        if finish.text and not (sight is None and turned_away(finish)):
            self.stage.tell(finish.text)

    def _open_menu(self) -> "Foyer":
        from ono99lan.ui.screen.pages.menu_flow import Foyer

        self._foyer = Foyer(self)
        return self._foyer

    def _close_menu(self) -> None:
        if self._foyer:
            self.start(self._foyer.close())
            self._foyer = None
