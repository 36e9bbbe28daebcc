"""What to type next, in `--plain`. It is always the last thing said, for a screen reader stops there."""

import asyncio

from ono99lan.model import commands as c
from ono99lan.model import notices as n
from ono99lan.model.events import StatusChanged
from ono99lan.model.seat_view import SeatView
from ono99lan.player.laptop.laptop_seat import LaptopSeat
from ono99lan.player.offers.about_people import next_to_seat
from ono99lan.player.offers.card_outcomes import outcomes
from ono99lan.player.offers.commands import AddCompanion, GiveTotal, SeatCommand
from ono99lan.player.offers.spec import Question
from ono99lan.player.offers.split import split_of
from ono99lan.player.offers.split_words import in_sentences
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.rules.events import HandEnded
from ono99lan.text import status
from ono99lan.text.language import Text, _, in_lines, ngettext, sentences
from ono99lan.text.series import queue_text
from ono99lan.text.shared import PASS_TO
from ono99lan.text.words import all_of, card_name, name_of
from ono99lan.ui.lines.console import Console

_IN_THE_LOBBY = {
    "start": _("Type start when everyone is here, add for a bot, or help."),
    "ready_to_begin": _("Type ready when you want to begin, or help."),
    "await_start": _("Wait for the host to start. For the commands, type: help"),
}


def split_text(view: SeatView) -> list[Text]:
    if (split := split_of(view)) is None:
        return []
    lines = [in_sentences(each.title, each.summary) for each in (split.ours, split.theirs)]
    return [*lines, sentences(split.advice, _("To join them, type: follow") if split.theirs.is_main else "")]


class Prompts:
    """Says what to type next. An `unattended` seat is prompted only where it needs a person."""

    def __init__(self, seat: LaptopSeat, console: Console, unattended: bool) -> None:
        self._seat, self._console, self._unattended = seat, console, unattended
        self._asked: tuple[SeatCommand, Question] | None = None
        self._advice: list[Text] = []
        self._occasion: object = None
        self._is_due = self._is_covered = self._has_taught = False

    def hear(self, told: SeatUpdate) -> None:
        view = told.view
        needs_a_person = view and (
            view.board.phase == "lobby" or isinstance(told.change, n.SeatClaimed | n.NamesakeAway)
        )
        if view and (needs_a_person or not self._unattended):
            if advice := self._advice_on(told, view):
                self._advice.append(advice)
            self._is_covered |= not told.is_quiet
            self._say_soon()

    def repeat(self) -> None:
        """Prompt again, for something else has been said since."""
        self._is_covered = True
        if not self._unattended:
            self._say_soon()

    def ask(self, command: SeatCommand, question: Question) -> None:
        self._asked = command, question
        title = "" if isinstance(command, c.PlayCard | AddCompanion) else question.title
        self._console.tell("info", sentences(title, question.text, _how_to_answer(command, question)))

    @property
    def open_sum(self) -> GiveTotal | None:
        """The answer that a typed number would give, if a total is being asked for."""
        answer = self._asked[1].answers[0].command if self._asked and self._open_question() else None
        return answer if isinstance(answer, GiveTotal) else None

    def take_question(self) -> SeatCommand | None:
        """The command that a yes would confirm. A question about a turn that has passed has lapsed."""
        command, self._asked = self._open_question(), None
        return command

    def _open_question(self) -> SeatCommand | None:
        asked = self._asked
        return asked[0] if asked and self._seat.question(asked[0]) == asked[1] else None

    def _say_soon(self) -> None:
        """Prompt once all that follows from one input has been told."""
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
        if self._asked and self._open_question():
            lines += [_how_to_answer(*self._asked)] if is_covered else []
        elif (is_new or is_covered) and (prompt := self._prompt(view, is_new)):
            self._occasion = occasion
            lines.append(prompt)
        for line in lines:
            self._console.tell("info", line)

    def _advice_on(self, told: SeatUpdate, view: SeatView) -> Text | None:
        now = self._seat.situation(view)
        way_on = now.blocker and now.blocker.way_on
        match told.change:
            case n.RivalFound():
                return in_lines(*split_text(view))
            case n.ClockChanged() if way_on is c.TakeOver:
                put_away = _("If the match went on without you, type: put away")
                is_left_behind = now.laptop and now.laptop.is_left_behind
                return in_lines(
                    _("Wait for them, or go on without them: takeover"), put_away if is_left_behind else ""
                )
            case n.ClockChanged() if way_on is c.SkipToResult:
                return _("To let bots play the rest of the match instead, type: skip")
            case StatusChanged() | n.ClockChanged(was_stalled=True) if (
                way_on is c.Unpause and view.table.away
            ):
                return _(
                    "The game is paused. Wait for {names}, or type: unpause", names=all_of(view.table.away)
                )
            case n.WatchersChanged() if waiting := next_to_seat(now):
                return _("To deal them in at the next hand, type: seat {name}", name=waiting.name)
            case n.SeatClaimed(person):
                return _("If that is {name}, type: allow {name}", name=person.name)
            case n.NamesakeAway(person):
                return _("If that is you, type: claim {name}", name=person.name)
            case n.PauseAsked() if now.may_order(c.Pause()):
                return _("To agree, type: pause")
            case n.Joined() if view.table.in_match:
                return in_lines(*status.the_table(view))
            case HandEnded() if len(view.board.still_in) > 1 and not told.skipped:
                has_only_bots = now.may_order(c.SkipToResult()) and not view.table.still_in_and_away
                return (
                    _("Only bots are left in. To go straight to the result, type: skip")
                    if has_only_bots
                    else None
                )
        return None

    def _prompt(self, view: SeatView, is_new: bool) -> Text | None:
        """Say what to type, in full if the occasion `is_new`."""
        seat = self._seat
        if view.role == "lost" or (self._unattended and view.board.phase != "lobby"):
            return None
        if view.is_idle and view.table.in_match:
            return (
                _("A bot is playing for you. Press Enter to play again.")
                if is_new or view.board.phase == "between"
                else None
            )
        match step := seat.next_step(view):
            case "pass":
                return PASS_TO(name=name_of(view.table, view.pass_to))
            case "draw":
                return _("Take your card. Type: draw")
            case "play" | "play_two" | "play_second" if view.legal:
                return self._your_turn(view) if is_new else status.turn_briefly(view)
            case "deal" | "ready" if view.board.result:
                return _("Type ready for the next hand.")
            case "rematch" if view.table.is_in_mid_series and not seat.style.once:
                return sentences(
                    queue_text(view), _("Type rematch for the next match of the series, or review.")
                )
            case "rematch":
                return (
                    None
                    if seat.style.once
                    else _(
                        "Type rematch to play again, review to tell luck from play, chart to hear it "
                        "hand by hand, or quit."
                    )
                )
            case "await_people":
                return ngettext(
                    "The match starts once {count} person is seated.",
                    "The match starts once {count} people are seated.",
                    seat.start_at or 0,
                )
            case "start" | "ready_to_begin" | "await_start":
                return in_lines(*(status.the_table(view) if is_new else ()), _IN_THE_LOBBY[step])
        return None

    def _your_turn(self, view: SeatView) -> Text:
        has_taught, self._has_taught = self._has_taught, True
        safe = [] if view.does_sums else view.game.safe_moves()
        example = card_name((safe or view.legal)[0], view.board.rules)
        return sentences(
            status.your_turn(view, outcomes(view)),
            "" if has_taught else _("To play a card, type its name, such as: {card}", card=example),
        )


def _how_to_answer(command: SeatCommand, question: Question) -> Text:
    if question.wants_total:
        return question.title
    if isinstance(command, c.PlayCard):
        return _("Type yes to play it anyway, or play another.")
    return (
        _("If so, type: yes. To chat, begin with say.")
        if isinstance(command, AddCompanion)
        else _("To go ahead, type: yes")
    )
