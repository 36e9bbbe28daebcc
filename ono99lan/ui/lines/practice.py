"""A hand of practice in the line modes: the lesson, and a moment of a review that is tried again."""

from collections.abc import Callable
from functools import partial

from ono99lan.errors import UserError
from ono99lan.player.learning.lesson import Lesson
from ono99lan.player.learning.practice import Practice
from ono99lan.player.offers.card_outcomes import outcomes
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.text import lesson as say
from ono99lan.text import status
from ono99lan.text.language import sentences, with_full_stop
from ono99lan.text.rulebook import plain_rulebook
from ono99lan.ui.lines.console import Console
from ono99lan.ui.lines.json_lines import event_of
from ono99lan.ui.lines.parse_card import played_card
from ono99lan.ui.lines.parse_verb import verb_meant


class LinePractice:
    """`begin` lays the cards out, and does so again for each new try. `ending` is the last prompt."""

    def __init__(self, console: Console, begin: Callable[[], Practice], ending: str) -> None:
        self._console, self._begin, self._ending = console, begin, ending
        self._start()

    @property
    def is_over(self) -> bool:
        return self._practice.is_over

    def _start(self) -> None:
        self._practice = self._begin()
        self._say(with_full_stop(self._practice.title))
        self._say(self._practice.note)
        self._tell([])

    def _say(self, text: str) -> None:
        self._console.tell("info", text, self._practice.view)

    def _tell(self, news: list[SeatUpdate]) -> None:
        practice = self._practice
        while practice.awaits_a_bot:
            news += practice.move_bot()
        for told in news:
            event, details = event_of(told.change)
            self._console.tell(event, told.text, told.view, details)
        if practice.is_over:
            self._say(practice.note)
        self._prompt()

    def _prompt(self) -> None:
        practice, view = self._practice, self._practice.view
        task = with_full_stop(practice.task) if practice.task else ""
        self._say(
            self._ending if practice.is_over else sentences(status.your_turn(view, outcomes(view)), task)
        )

    def obey(self, line: str) -> bool:
        """Returns False if the player has had enough."""
        practice, verb = self._practice, verb_meant(line)
        if verb == "quit":
            return False
        try:
            if verb == "again":
                self._start()
            elif move := played_card(line):
                self._tell(practice.play(move))
            elif verb == "hint":
                self._tell(practice.hint())
            else:
                self._answer(verb)
        except UserError as error:
            self._console.refuse(error, practice.view)
            self._prompt()
        return True

    def _answer(self, verb: str) -> None:
        view = self._practice.view
        if verb == "rules":
            self._say(plain_rulebook(view.board.rules))
        elif verb == "table":
            self._say("\n".join(status.the_table(view)))
        elif verb not in ("", "hand"):
            raise UserError("only_cards_here")
        self._prompt()

    async def run(self) -> None:
        while (line := await self._console.read()) is not None and self.obey(line):
            pass


async def teach(console: Console, lesson: Lesson) -> bool:
    """Returns whether the learner wants the first match."""
    console.tell("info", say.HOW_TO_TYPE())
    for index in range(len(lesson)):
        step = LinePractice(console, partial(lesson.step, index), say.TYPE_NEXT())
        while True:
            if (line := await console.read()) is None:
                return False
            verb = verb_meant(line)
            if verb in ("skip", "next") or (step.is_over and verb in ("", "yes", "ready", "unpause")):
                break
            if not step.obey(line):
                return False
    console.tell("info", sentences(with_full_stop(say.DONE()), lesson.offer, say.TYPE_YES()))
    # An Enter too many is no answer.
    while (line := await console.read()) is not None and not line.strip():
        console.tell("info", say.TYPE_YES())
    return verb_meant(line or "") in ("yes", "play")
