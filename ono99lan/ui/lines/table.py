"""A seat in the line modes: it prints what the seat is told, and reads typed commands."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from ono99lan.errors import UserError
from ono99lan.model import notices as n
from ono99lan.model.commands import PlayCard
from ono99lan.model.seat_view import SeatView
from ono99lan.player.laptop.keyboard import REPEAT_SECONDS
from ono99lan.player.laptop.laptop_seat import Invitation, LaptopSeat
from ono99lan.player.offers.commands import Confirmed, GiveTotal, Uncover
from ono99lan.player.offers.typed_cards import played_card
from ono99lan.player.seat.result import Result, chart_sentences, result_sentences
from ono99lan.player.seat.seat import Ending
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.rules import events as game
from ono99lan.text import status
from ono99lan.text.language import _, in_lines, joined, sentences
from ono99lan.text.shared import PASS_TO
from ono99lan.text.typed_numbers import read_number
from ono99lan.text.typed_words import TypedLine
from ono99lan.text.words import all_of, join_command, name_of, table_title
from ono99lan.ui.lines.console import Console
from ono99lan.ui.lines.prompts import Prompts
from ono99lan.ui.lines.table_verbs import TABLE_VERBS, answer, read_line

if TYPE_CHECKING:
    from ono99lan.ui.lines.practice import LinePractice
    from ono99lan.ui.lines.review import LineReviews


def announce(console: Console, told: SeatUpdate, result: Callable[[SeatView], Result]) -> None:
    change, view = told.change, told.view
    if console.as_json:
        console.tell(told.spec.event, told.text, view, told.spec.details)
    elif not told.is_quiet:
        more = []
        if view and isinstance(change, game.HandEnded):
            more = status.last_hands(view.table) + status.standings(view)
        elif view and isinstance(change, game.MatchEnded) and change.winners:
            more = result_sentences(result(view))
        console.tell(told.spec.event, in_lines(told.text, *more))


class LineTable:
    """Plays one seat in lines. An `unattended` seat outlives its input, and is not told what to type."""

    def __init__(self, seat: LaptopSeat, console: Console, unattended: bool = False) -> None:
        self._seat = seat
        self._console = console
        self._unattended = unattended
        self._prompts = Prompts(seat, console, unattended)
        self._typed_at = float("-inf")
        self._seat_on_show: int | None = None
        self._reviews: LineReviews | None = None
        self._reading: asyncio.Task[None] | None = None
        self._practice: LinePractice | None = None

    async def play(self) -> Ending:
        seat = self._seat
        waits: list[asyncio.Task[object]] = [
            asyncio.create_task(self._read()),
            asyncio.create_task(seat.ended()),
        ]
        try:
            seat.listen(self._hear)
            await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in waits:
                task.cancel()
            await seat.close()
        return await seat.ended()

    async def _read(self) -> None:
        while not self._seat.ending and (line := await self._console.read()) is not None:
            # As a callback, so that a fault of ours is reported and the next line is still read.
            asyncio.get_running_loop().call_soon(self._obey, line)
            await asyncio.sleep(0)
            await self._seat.caught_up()
            if self._reading and not self._reading.done():
                await asyncio.wait([self._reading])
        if self._unattended:
            await self._seat.ended()

    def _hear(self, told: SeatUpdate) -> None:
        seat, change, view = self._seat, told.change, told.view
        self._console.be_patient(seat.is_solo)
        if view and view.board.phase != "over":
            self._practice = None
        if view:
            self._hide_cards_no_longer_on_show(view)
        if isinstance(change, n.PhonesInvited) and seat.is_headless:
            self._console.draw_code(change.link.url)
        announce(self._console, told, seat.result)
        if view is None:
            return
        if isinstance(change, n.Joined) and view.role == "host" and (invitation := seat.invitation):
            self._invite(view, invitation)
        if not self._practice:
            self._prompts.hear(told)
        if told.rings:
            self._console.ring()

    def _hide_cards_no_longer_on_show(self, view: SeatView) -> None:
        was, self._seat_on_show = self._seat_on_show, view.seat_on_show
        if was not in (None, self._seat_on_show):
            self._console.clear()

    def _invite(self, view: SeatView, invitation: Invitation) -> None:
        addresses, port, code = invitation
        lines = [
            sentences(
                _("{table} is open.", table=table_title(view.table.name)),
                _("Its code is: {code}.", code=code) if code else "",
                _("Friends on this network type: ono99lan join"),
            ),
            _("If that finds nothing, they type: {command}", command=join_command(addresses[0], code)),
            _("This computer is also at {addresses}.", addresses=all_of(addresses[1:]))
            if addresses[1:]
            else "",
        ]
        text = joined(". " if self._console.as_json else "\n", lines)
        details = {"address": addresses[0].partition(":")[0], "port": port, "code": code}
        self._console.tell("hosting", text, view, details)

    def _uncover(self, is_repeat: bool) -> None:
        view = self._seat.view
        if view.pass_to is not None and is_repeat:
            self._console.tell("info", PASS_TO(name=name_of(view.table, view.pass_to)))
        elif view.pass_to is not None:
            self._seat.do(Uncover(view.pass_to))

    def _obey(self, line: str) -> None:
        before, self._typed_at = self._typed_at, asyncio.get_running_loop().time()
        seat = self._seat
        seat.touch()
        if self._practice:
            if not self._practice.obey(line):
                self._practice = None
                self._prompts.repeat()
            return
        if not line.strip():
            self._uncover(is_repeat=self._console.has_keyboard and self._typed_at - before < REPEAT_SECONDS)
            return
        try:
            if TypedLine(line, TABLE_VERBS, self._console.language).verb == "repeat":
                self._console.repeat(seat.view)
            elif open_sum := self._prompts.open_sum:
                self._answer_sum(open_sum, line)
            else:
                self._carry_out(line)
        except UserError as error:
            self._console.refuse(error, seat.view)
            self._prompts.repeat()

    def _answer_sum(self, open_sum: GiveTotal, line: str) -> None:
        """Take a number as the total, and not as a card. The question stays open through any asking."""
        seat, language = self._seat, self._console.language
        if (total := read_number(line, language)) is not None:
            self._prompts.take_question()
            if again := seat.do(GiveTotal(open_sum.move, open_sum.turn, total)):
                self._prompts.ask(PlayCard(open_sum.move), again)
            return
        typed = TypedLine(line, TABLE_VERBS, language)
        if typed.verb in ("", "yes") and not played_card(typed, language):
            raise UserError("which_total")
        if typed.verb in ("hand", "total", "table", "log", "help", "rules"):
            self._answer(typed)
        else:
            self._carry_out(line)

    def _carry_out(self, line: str) -> None:
        seat, asked = self._seat, self._prompts.take_question()
        command = read_line(line, seat.situation())
        # Typing the command again means yes too.
        is_yes = command.verb == "yes" if isinstance(command, TypedLine) else command == asked
        if asked and is_yes and not (isinstance(asked, PlayCard) and seat.view.does_sums):
            seat.do(Confirmed(asked))
        elif isinstance(command, TypedLine) and command.verb in ("review", "try", "chart"):
            self._reading = asyncio.create_task(self._answer_from_journal(command))
            self._reading.add_done_callback(lambda task: task.cancelled() or task.result())
        elif isinstance(command, TypedLine):
            self._answer(command)
        elif question := seat.do(command):
            self._prompts.ask(command, question)

    async def _answer_from_journal(self, line: TypedLine) -> None:
        from ono99lan.ui.lines.review import LineReviews

        seat, view = self._seat, self._seat.view
        self._reviews = self._reviews or LineReviews(self._console)
        try:
            if line.verb == "try":
                self._practice = self._reviews.try_again(await seat.judged(), line.rest)
                return
            if line.verb == "review":
                self._reviews.tell(await seat.judged(), line.rest)
            else:
                await seat.read_history(view)
                self._console.tell(
                    "info", in_lines(*chart_sentences(seat.result(view), view.board.rules.match)), view
                )
        except UserError as error:
            self._console.refuse(error, seat.view)
        self._prompts.repeat()

    def _answer(self, line: TypedLine) -> None:
        event = "help" if line.verb == "help" else "info"
        self._console.tell(event, answer(line, self._seat), self._seat.view)
        self._prompts.repeat()
