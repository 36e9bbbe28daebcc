"""What to type next, in `--plain`. It is always the last thing said, for a screen reader stops there."""

import asyncio
from typing import assert_never

from ono99lan.model import commands as c
from ono99lan.model import notices as n
from ono99lan.model.events import StatusChanged
from ono99lan.model.seat_view import SeatView
from ono99lan.player.laptop.laptop_seat import LaptopSeat
from ono99lan.player.offers import people
from ono99lan.player.offers.actions import may_order
from ono99lan.player.offers.card_outcomes import outcomes
from ono99lan.player.offers.commands import AddCompanion, PutAway, SeatCommand
from ono99lan.player.offers.questions import Question
from ono99lan.player.offers.split import split_of
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.rules.events import HandEnded
from ono99lan.text import lines as say
from ono99lan.text import status
from ono99lan.text.language import sentences
from ono99lan.text.split import in_sentences
from ono99lan.text.words import all_of, card_name, name_of
from ono99lan.ui.lines.console import Console


def split_text(view: SeatView) -> list[str]:
    if (split := split_of(view)) is None:
        return []
    lines = [in_sentences(each.title, each.summary) for each in (split.ours, split.theirs)]
    return [*lines, sentences(split.advice, say.TYPE_FOLLOW() if split.theirs.is_main else "")]


class Prompts:
    """An `unattended` seat is prompted only where it needs a person."""

    def __init__(self, seat: LaptopSeat, console: Console, unattended: bool) -> None:
        self._seat, self._console, self._unattended = seat, console, unattended
        self._asked: tuple[SeatCommand, Question] | None = None
        self._advice: list[str] = []
        self._occasion: object = None
        self._is_due = self._is_covered = self._has_taught = False

    def hear(self, told: SeatUpdate) -> None:
        view = told.view
        needs_a_person = view and (view.board.phase == "lobby" or isinstance(told.change, n.SeatClaimed))
        if view and (needs_a_person or not self._unattended):
            if advice := self._advice_on(told, view):
                self._advice.append(advice)
            self._is_covered |= not told.is_quiet
            self._say_soon()

    def repeat(self) -> None:
        """Something else has been said since."""
        self._is_covered = True
        if not self._unattended:
            self._say_soon()

    def ask(self, command: SeatCommand, question: Question) -> None:
        self._asked = command, question
        title = "" if isinstance(command, c.PlayCard | AddCompanion) else question.title
        self._console.tell("info", sentences(title, question.text, _how_to_answer(command)))

    def take_question(self) -> SeatCommand | None:
        """The command that a yes would confirm. A question about a turn that has passed has lapsed."""
        command, self._asked = self._open_question(), None
        return command

    def _open_question(self) -> SeatCommand | None:
        asked = self._asked
        return asked[0] if asked and self._seat.question(asked[0]) == asked[1] else None

    def _say_soon(self) -> None:
        """Once all that follows from one input has been told."""
        if self._console.as_json:
            self._advice.clear()
        elif not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_soon(self._say)

    def _say(self) -> None:
        lines, self._advice = [*dict.fromkeys(self._advice)], []
        is_covered, self._is_due, self._is_covered = self._is_covered, False, False
        if self._seat.ending:
            return
        view = self._seat.view
        occasion = view.turn_id, view.board.phase, view.legal, view.pass_to, view.is_idle
        is_new = occasion != self._occasion
        if asked := self._open_question():
            lines += [_how_to_answer(asked)] if is_covered else []
        elif (is_new or is_covered) and (prompt := self._prompt(view, is_new)):
            self._occasion = occasion
            lines.append(prompt)
        for line in lines:
            self._console.tell("info", line)

    def _advice_on(self, told: SeatUpdate, view: SeatView) -> str | None:
        blocker = self._seat.blocker(view)
        way_on = blocker.action.command if blocker and blocker.action else None
        match told.change, way_on:
            case n.RivalFound(), _:
                return "\n".join(split_text(view))
            case n.ClockChanged(), c.TakeOver():
                may_put_away = any(each.command == PutAway() for each in self._seat.actions())
                return "\n".join([say.TYPE_TAKEOVER(), *([say.TYPE_PUT_AWAY()] if may_put_away else [])])
            case n.ClockChanged(), c.SkipToResult():
                return say.TYPE_SKIP_THE_AWAY()
            case StatusChanged() | n.ClockChanged(was_stalled=True), c.Unpause() if view.table.away:
                return say.TYPE_UNPAUSE(names=all_of(view.table.away))
            case n.WatchersChanged(), _ if waiting := people.waiting_for_a_seat(view):
                return say.TYPE_SEAT(name=waiting[0].name)
            case n.SeatClaimed(person), _:
                return say.TYPE_ALLOW(name=person.name)
            case n.PauseAsked(), _ if may_order(view, c.Pause()):
                return say.TYPE_PAUSE()
            case n.Joined(), _ if view.table.in_match:
                return "\n".join(status.the_table(view))
            case HandEnded(), _ if len(view.board.still_in) > 1 and not told.skipped:
                has_only_bots = may_order(view, c.SkipToResult()) and not view.table.still_in_and_away
                return say.TYPE_SKIP() if has_only_bots else None
        return None

    def _prompt(self, view: SeatView, is_new: bool) -> str | None:
        """In full if the occasion `is_new`."""
        seat = self._seat
        if view.role == "lost" or (self._unattended and view.board.phase != "lobby"):
            return None
        if view.is_idle and view.table.in_match:
            return say.TYPE_BACK() if is_new or view.board.phase == "between" else None
        match step := seat.next_step(view):
            case "pass":
                return say.PASS_TO(name=name_of(view.table, view.pass_to))
            case "draw":
                return say.TYPE_DRAW()
            case "play" | "play_two" | "play_second" if view.legal:
                return self._your_turn(view) if is_new else status.turn_briefly(view)
            case "deal" | "ready" if view.board.result:
                return say.TYPE_READY()
            case "rematch":
                return None if seat.style.once else say.TYPE_REMATCH()
            case "await_people":
                return say.starts_at(seat.start_at or 0)
            case "start" | "ready_to_begin" | "await_start":
                advice = {"start": say.TYPE_START, "ready_to_begin": say.TYPE_READY_TO_BEGIN}
                return "\n".join(
                    [*(status.the_table(view) if is_new else ()), advice.get(step, say.WAIT_FOR_START)()]
                )
            case "play" | "play_two" | "play_second" | "deal" | "ready":
                return None
            case "await_turn" | "await_away" | "await_ready" | "await_deal":
                return None
            case _:
                assert_never(step)

    def _your_turn(self, view: SeatView) -> str:
        has_taught, self._has_taught = self._has_taught, True
        example = card_name((view.game.safe_moves() or view.legal)[0], view.board.rules)
        return sentences(
            status.your_turn(view, outcomes(view)), "" if has_taught else say.TYPE_A_CARD(card=example)
        )


def _how_to_answer(command: SeatCommand) -> str:
    if isinstance(command, c.PlayCard):
        return say.TYPE_YES()
    return say.TYPE_YES_OR_SAY() if isinstance(command, AddCompanion) else say.TYPE_YES_TO_GO_AHEAD()
