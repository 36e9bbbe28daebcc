"""The ways from the first menu to the recorded matches, which are read behind the screen."""

import asyncio
import contextlib
from collections.abc import Coroutine
from pathlib import Path
from typing import Any, Protocol

from ono99lan.player.history.match_words import reading
from ono99lan.player.history.matches import MyMatches
from ono99lan.player.laptop.laptop_seat import LaptopSeat
from ono99lan.player.menu import Menu
from ono99lan.text.language import Text, _
from ono99lan.text.words import all_of
from ono99lan.ui.screen.pages.matches import MatchesPage, OpenReview, choose_what_to_resume
from ono99lan.ui.screen.pages.stats import StatsPage
from ono99lan.ui.screen.toolkit.canvas import Press
from ono99lan.ui.screen.toolkit.page import Screen

# Resume waits this long to learn whether there is more than one match to choose from.
_READING_SECONDS = 1


class GoTo(Protocol):
    """Takes a `way` to a table, which may end at a question instead, and what to say while `waiting`."""

    def __call__(self, way: Coroutine[Any, Any, LaptopSeat | None], waiting: Text = "") -> None: ...


class MatchesFlow:
    def __init__(self, screen: Screen, menu: Menu, go_to: GoTo, review: OpenReview) -> None:
        self._screen, self._menu, self._go_to = screen, menu, go_to
        self._review = review
        self.matches = MyMatches()
        self._wants_trends = False
        self._may_read, self._has_read = asyncio.Event(), asyncio.Event()

    async def read(self) -> None:
        while True:
            await self._may_read.wait()
            await self.matches.read(self._screen.repaint)
            self._may_read.clear()
            self._has_read.set()
            if self._wants_trends:
                self._wants_trends = False
                await self.matches.count_mistakes(self._screen.repaint)

    def begin_reading(self) -> None:
        if not self._has_read.is_set():
            self._may_read.set()

    def _read_again(self) -> None:
        """Another window may have played since."""
        self._has_read.clear()
        self._may_read.set()

    def open_list(self, back: Press) -> None:
        self._read_again()
        self._screen.show(
            MatchesPage(self._screen, self.matches, self._resume_from, self._review, self.open_stats, back)
        )

    def open_stats(self, back: Press) -> None:
        self._wants_trends = True
        self._read_again()
        self._screen.show(StatsPage(self._screen, self.matches, back))

    def resume(self, back: Press) -> None:
        self._go_to(self._resume_or_ask(back))

    def _resume_from(self, path: Path) -> None:
        self._go_to(self._menu.resume(path=path))

    async def _resume_or_ask(self, back: Press) -> LaptopSeat | None:
        self._read_again()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._has_read.wait(), _READING_SECONDS)
        unfinished = self.matches.unfinished
        if self.matches.progress or len(unfinished) > 1:
            choose_what_to_resume(self._screen, self.matches, self._resume_from, lambda: self.open_list(back))
            return None
        return await self._menu.resume(path=unfinished[0].path if unfinished else None)

    @property
    def resume_help(self) -> Text:
        unfinished = self.matches.unfinished
        if len(unfinished) > 1:
            return _("Choose among the unfinished matches.")
        if self.matches.progress:
            return reading(self.matches.progress)
        if unfinished:
            return _("Go back to the match between {names}.", names=all_of(unfinished[0].summary.names))
        return _("There is no unfinished match.")
