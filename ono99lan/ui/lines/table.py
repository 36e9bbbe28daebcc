"""A seat in the line modes: it prints what the seat is told, and reads typed commands."""

import asyncio
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, assert_never

from ono99lan.errors import UserError
from ono99lan.model import commands as c
from ono99lan.model import notices as n
from ono99lan.model.choices import Choices
from ono99lan.model.seat_view import SeatView
from ono99lan.player.laptop.keyboard import REPEAT_SECONDS
from ono99lan.player.laptop.laptop_seat import Invitation, LaptopSeat
from ono99lan.player.offers import options
from ono99lan.player.offers.card_outcomes import outcomes
from ono99lan.player.offers.commands import Confirmed, Uncover
from ono99lan.player.seat.result import Result, chart_sentences, result_sentences
from ono99lan.player.seat.seat import Ending
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.rules import events as game
from ono99lan.text import lines as say
from ono99lan.text import status
from ono99lan.text.options import option_sentence
from ono99lan.text.rulebook import plain_rulebook
from ono99lan.text.words import name_of, table_title
from ono99lan.ui.lines.console import Console
from ono99lan.ui.lines.json_lines import event_of
from ono99lan.ui.lines.parse_command import Ask, ReviewAsk, parse
from ono99lan.ui.lines.prompts import Prompts, split_text

if TYPE_CHECKING:
    from ono99lan.ui.lines.practice import LinePractice
    from ono99lan.ui.lines.review import LineReviews


def announce(console: Console, told: SeatUpdate, result: Callable[[SeatView], Result]) -> None:
    change, view = told.change, told.view
    event, details = event_of(change)
    if console.as_json:
        console.tell(event, told.text, view, details)
    elif not told.is_quiet:
        more = []
        if view and isinstance(change, game.HandEnded):
            more = status.last_hands(view.table) + status.standings(view)
        elif view and isinstance(change, game.MatchEnded) and view.board.hand_number:
            more = result_sentences(result(view))
        console.tell(event, "\n".join([told.text, *more]))


def options_text(choices: Choices, among: Iterable[options.Option]) -> str:
    shown = [each for each in among if options.applies(each, choices)]
    return "\n".join(option_sentence(each.key, options.value_of(each, choices)) for each in shown)


class LineTable:
    """An `unattended` seat outlives its input, and is told nothing of what to type."""

    def __init__(self, seat: LaptopSeat, console: Console, unattended: bool = False) -> None:
        self._seat = seat
        self._console = console
        self._unattended = unattended
        self._prompts = Prompts(seat, console, unattended)
        self._typed_at = float("-inf")
        self._seat_on_show: int | None = None
        self._reviews: LineReviews | None = None
        self._reviewing: asyncio.Task[None] | None = None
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
        while (line := await self._console.read()) is not None:
            # As a callback, so that a fault of ours is reported and the next line is still read.
            asyncio.get_running_loop().call_soon(self._obey, line)
            await asyncio.sleep(0)
            if self._reviewing and not self._reviewing.done():
                await asyncio.wait([self._reviewing])
        if self._unattended:
            await asyncio.Future()

    def _hear(self, told: SeatUpdate) -> None:
        seat, change, view = self._seat, told.change, told.view
        self._console.be_patient(seat.is_solo)
        if view and view.board.phase != "over":
            self._practice = None
        if view:
            self._hide_cards_no_longer_on_show(view)
        announce(self._console, told, seat.result)
        if view is None:
            return
        if isinstance(change, n.Joined) and view.role == "host" and (invitation := seat.invitation):
            self._invite(view, invitation)
        if not self._practice:
            self._prompts.hear(told)
        if told.rings:
            self._console.ring()
        is_first_deal = isinstance(change, n.Joined | game.Started) and not view.board.hand_number
        if is_first_deal and seat.next_step(view) == "deal" and not seat.style.autoplay.gets_ready:
            # The screen shows the face-down cards first, but here there is nothing to look at.
            seat.do(c.BeReady())

    def _hide_cards_no_longer_on_show(self, view: SeatView) -> None:
        was, self._seat_on_show = self._seat_on_show, view.seat_on_show
        if was not in (None, self._seat_on_show):
            self._console.clear()

    def _invite(self, view: SeatView, invitation: Invitation) -> None:
        addresses, port, code = invitation
        text = (". " if self._console.as_json else "\n").join(
            say.invitation(table_title(view.table.name), addresses, code)
        )
        details = {"address": addresses[0].partition(":")[0], "port": port, "code": code}
        self._console.tell("hosting", text, view, details)

    def _uncover(self, is_repeat: bool) -> None:
        view = self._seat.view
        if view.pass_to is not None and is_repeat:
            self._console.tell("info", say.PASS_TO(name=name_of(view.table, view.pass_to)))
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
        asked = self._prompts.take_question()
        try:
            command = parse(line, seat)
            # Typing the card again means yes too.
            if asked and command in ("yes", asked):
                seat.do(Confirmed(asked))
            elif isinstance(command, str):
                self._console.tell("help" if command == "help" else "info", self._answer(command), seat.view)
                self._prompts.repeat()
            elif isinstance(command, ReviewAsk):
                self._reviewing = asyncio.create_task(self._review(command))
                self._reviewing.add_done_callback(lambda task: task.cancelled() or task.result())
            elif question := seat.do(command):
                self._prompts.ask(command, question)
        except UserError as error:
            self._console.refuse(error, seat.view)
            self._prompts.repeat()

    async def _review(self, ask: ReviewAsk) -> None:
        from ono99lan.ui.lines.review import LineReviews

        self._reviews = self._reviews or LineReviews(self._console)
        try:
            judged = await self._seat.judged()
            if ask.verb == "try":
                self._practice = self._reviews.try_again(judged, ask.rest)
                return
            self._reviews.tell(judged, ask.rest)
        except UserError as error:
            self._console.refuse(error, self._seat.view)
        self._prompts.repeat()

    def _answer(self, ask: Ask) -> str:
        view = self._seat.view
        match ask:
            case "help":
                return say.commands_explained(is_host=view.role == "host")
            case "hand":
                return status.your_hand(view, outcomes(view))
            case "table":
                return "\n".join([*status.the_table(view), *split_text(view)])
            case "chart":
                return "\n".join(chart_sentences(self._seat.result(view), view.board.rules.match))
            case "rules":
                return plain_rulebook(view.board.rules, view.table.options)
            case "set":
                return options_text(self._seat.choices, options.AT_THE_TABLE)
            case "no":
                return say.NOT_DONE()
            case "yes":
                raise UserError("nothing_to_confirm")
            case _:
                assert_never(ask)
