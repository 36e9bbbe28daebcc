"""Which page is on the screen: from the menu to a table, and back."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import TYPE_CHECKING, Any

from ono99lan.errors import UserError
from ono99lan.model.commands import Quit
from ono99lan.model.played_match import JudgedMatch
from ono99lan.player.history.replay import Recording
from ono99lan.player.laptop.laptop_seat import LaptopSeat
from ono99lan.player.menu import JoinQuestions, Menu
from ono99lan.player.offers.commands import Confirmed
from ono99lan.player.seat.result import result_sentences
from ono99lan.player.seat.seat import Ending
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.rules.events import Played
from ono99lan.text.errors import error_text
from ono99lan.text.language import Text, _, in_lines
from ono99lan.text.narration import who_won
from ono99lan.ui.output import Output
from ono99lan.ui.screen.dialogs.setup import SoloSetup
from ono99lan.ui.screen.pages.lobby import Lobby
from ono99lan.ui.screen.pages.seated import SeatedPage
from ono99lan.ui.screen.pages.table import TablePage
from ono99lan.ui.screen.seat_display import SeatDisplay
from ono99lan.ui.screen.toolkit.app import App
from ono99lan.ui.screen.toolkit.canvas import Press
from ono99lan.ui.screen.toolkit.dialogs import WaitingDialog, tell

if TYPE_CHECKING:
    from ono99lan.player.learning.lesson import Lesson
    from ono99lan.ui.screen.matches_flow import MatchesFlow
    from ono99lan.ui.screen.pages.menu import MenuPage


def _page_for(display: SeatDisplay) -> type[SeatedPage]:
    phase = display.seat.view.board.phase
    if phase == "over" and not display.is_lingering:
        # Imported late, as a long match should not pay for it.
        from ono99lan.ui.screen.pages.ending import EndingPage

        return EndingPage
    if phase == "lobby" and display.seat.is_headless and display.seat.phones:
        from ono99lan.ui.screen.pages.display_lobby import DisplayLobby

        return DisplayLobby
    return Lobby if phase == "lobby" else TablePage


class Navigator:
    def __init__(
        self,
        menu: Menu,
        stopped: asyncio.Event,
        report_fault: Callable[[BaseException], Text],
        output: Output | None = None,
    ) -> None:
        self.app = App(menu.preferences, stopped, report_fault, output)
        self._screen = self.app.screen
        self._menu = menu
        self._stopped = stopped
        self._seat: LaptopSeat | None = None
        self._menu_page: MenuPage | None = None
        self._lesson: Lesson | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._abandonable: set[asyncio.Task[None]] = set()
        self._last_words: Text = ""
        self._failure: UserError | None = None

    async def run(self) -> Text:
        """Run the screen, and return what should stay on the terminal afterwards."""
        if not self._screen.pages:
            self.open_menu().ask_name()
        try:
            await self.app.run()
        finally:
            self._stopped.set()
            self._leave()
            if self._tasks:
                await asyncio.wait(self._tasks)
        if self._failure:
            raise self._failure
        return self._last_words

    def show_fault(self, fault: Text) -> None:
        # A fault that comes again and again must not bury the game in dialogs.
        if len(self._screen.pages) < 3:
            tell(self._screen, fault, _("Sorry"))

    def replay(self, recording: Recording, shows_all: bool = False, hand: int | None = None) -> None:
        from ono99lan.ui.screen.pages.replay import ReplayPage

        self._screen.show(ReplayPage(self._screen, recording, self._screen.stop, shows_all, hand))
        if recording.warning:
            tell(self._screen, error_text(recording.warning))

    def review(self, judged: JudgedMatch, name: str | None, moment: str | None) -> None:
        from ono99lan.ui.screen.pages.review import ReviewPage

        page = ReviewPage(self._screen, judged, name, self._screen.stop)
        self._screen.show(page)
        if moment is not None:
            page.try_again(page.review.decision_meant(moment, self._screen.language()))

    def _open_review(self, judge: Callable[[], Awaitable[JudgedMatch]]) -> None:
        from ono99lan.ui.screen.pages.review import ReviewPage

        async def open_when_judged() -> None:
            self._screen.open(ReviewPage(self._screen, await judge(), None))

        self._go_to(open_when_judged(), _("Going through the match…"))

    def learn(self, leave: Press | None = None) -> None:
        from ono99lan.player.learning.lesson import Lesson
        from ono99lan.ui.screen.pages.practice import LessonPage

        def play() -> None:
            self._go_to(self._menu.first_match())

        first = self._lesson.left_at if self._lesson else 0
        lesson = self._lesson = Lesson(self._menu.preferences.choices)
        self._screen.show(LessonPage(self._screen, lesson, play, leave or self._screen.stop, first))

    def matches(self) -> None:
        self._read_matches().open_list(back=self._screen.stop)

    async def join(self, target: str, watch: bool, code: str | None, questions: JoinQuestions) -> None:
        """For the command `join`, before the screen is up. Where it named one table, a failure is raised."""
        if not target:
            page = self.open_menu()
            self._abandonable.add(self._start(self._join_first_found(page, watch, code)))
            return
        tables, queues = await self._menu.find(target, questions), questions.queues
        is_full = not watch and not queues and tables[0].listing.players >= tables[0].listing.seats
        if len(tables) == 1 and not is_full and (code or not self._menu.needs_code(tables[0], watch)):
            self.sit(await self._menu.join(tables, questions, watch, code))
        else:
            self.open_menu().join(tables, watch, code)

    async def _join_first_found(self, page: "MenuPage", watch: bool, code: str | None) -> None:
        tables = await page.nearby.first_reachable()
        # Whoever has opened a dialog meanwhile has made another plan.
        if self._screen.pages == [page]:
            page.join(tables, watch, code)

    def open_menu(self) -> "MenuPage":
        # Imported late, here and below, so that a command that goes straight to a table pays for no menu.
        from ono99lan.ui.screen.pages.menu import MenuPage

        self._menu_page = MenuPage(self._screen, self._menu, self._go_to, self._read_matches(), self.learn)
        self._screen.show(self._menu_page)
        return self._menu_page

    def _read_matches(self) -> "MatchesFlow":
        from ono99lan.ui.screen.matches_flow import MatchesFlow

        flow = MatchesFlow(self._screen, self._menu, self._go_to, self._open_review)
        self._abandonable.add(self._start(flow.read()))
        return flow

    def _go_to(self, way: Coroutine[Any, Any, LaptopSeat | None], waiting: Text = "") -> None:
        async def go() -> None:
            try:
                seat = await way
            except UserError as error:
                tell(self._screen, error_text(error))
            else:
                self._abandonable.discard(task)
                if seat:
                    self.sit(seat)

        def over(_: object) -> None:
            dialog.close()
            way.close()  # in case it was stopped before it began

        task, dialog = self._start(go()), WaitingDialog(self._screen, waiting or _("Going to the table…"))
        self._abandonable.add(task)
        dialog.open(on_close=task.cancel)
        task.add_done_callback(over)

    def sit(self, seat: LaptopSeat) -> None:
        self._leave()
        self._seat = seat
        display = SeatDisplay(
            self._screen,
            seat,
            self._new_game,
            partial(self._open_review, seat.judged),
            self._turn_page,
        )
        self._screen.show(_page_for(display)(display))
        seat.listen(partial(self._hear, display))
        self._start(self._stay(seat))

    def _hear(self, display: SeatDisplay, told: SeatUpdate) -> None:
        if display.seat is self._seat:
            display.hear(told)
            self._turn_page(display)
            if not isinstance(told.change, Played):
                display.put_question()

    def _turn_page(self, display: SeatDisplay) -> None:
        page = _page_for(display)
        if display.seat is self._seat and not isinstance(self._screen.pages[0], page):
            self._screen.show(page(display), keep_dialogs=True)

    def _new_game(self) -> None:
        SoloSetup(self._screen, self._menu, lambda: self._go_to(self._menu.solo())).open()

    async def _stay(self, seat: LaptopSeat) -> None:
        ending = await seat.ended()
        await seat.close()
        if self._seat is seat:
            self._seat = None
            self._after(seat, ending)

    def _after(self, seat: LaptopSeat, ending: Ending) -> None:
        table, text = seat.view.table, ending.text
        if seat.style.once:
            is_over = table.board.phase == "over"
            self._last_words = (
                in_lines(*result_sentences(seat.result(seat.view)), who_won(table, seat.view.left))
                if is_over
                else text
            )
            self._failure = ending.error if ending.failed else None
            self._stopped.set()
        elif not self._stopped.is_set():
            # Whoever is in a review may finish it.
            reviewing = [page for page in self._screen.pages if page.covers_all]
            self.open_menu()
            for page in reviewing:
                self._screen.open(page)
            if text:
                tell(self._screen, text)

    def _leave(self) -> None:
        """Leave the table or the menu, and whatever was under way there."""
        for task in self._abandonable:
            task.cancel()
        if self._menu_page:
            self._start(self._menu_page.nearby.close())
            self._menu_page = None
        if self._seat:
            self._seat.do(Confirmed(Quit()))

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """The game does not end before this work has."""

        def done(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            self._abandonable.discard(task)
            with contextlib.suppress(asyncio.CancelledError):
                task.result()

        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(done)
        return task
