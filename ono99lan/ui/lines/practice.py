"""A hand of practice in the line modes: the lesson, and a moment of a review that is tried again."""

from collections.abc import Callable
from functools import partial

from ono99lan.errors import UserError
from ono99lan.model.choices import Choices
from ono99lan.player.learning.lesson import Lesson
from ono99lan.player.learning.practice import Practice
from ono99lan.player.offers.card_outcomes import outcomes
from ono99lan.player.offers.typed_cards import played_card
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.text import status
from ono99lan.text.language import Text, _, in_lines, sentences, with_full_stop
from ono99lan.text.rulebook import plain_rulebook
from ono99lan.text.typed_words import TypedLine, Verb
from ono99lan.ui.lines.console import Console
from ono99lan.ui.lines.table_verbs import TABLE_VERBS

_VERBS = (*TABLE_VERBS, Verb("again"), Verb("next"))


class LinePractice:
    """One hand of practice. `begin` lays the cards out for each try, and `ending` is the last prompt."""

    def __init__(self, console: Console, begin: Callable[[], Practice], ending: Text) -> None:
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

    def _say(self, text: Text) -> None:
        self._console.tell("info", text, self._practice.view)

    def _tell(self, news: list[SeatUpdate]) -> None:
        practice = self._practice
        while practice.awaits_a_bot:
            news += practice.move_bot()
        for told in news:
            self._console.tell(told.spec.event, told.text, told.view, told.spec.details)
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
        """Carry out a typed line. Returns False if the player has had enough."""
        practice, typed = self._practice, TypedLine(line, _VERBS, self._console.language)
        verb = typed.verb
        if verb == "quit":
            return False
        try:
            if verb == "repeat":
                self._console.repeat(practice.view)
            elif verb == "again":
                self._start()
            elif move := played_card(typed, self._console.language):
                self._tell(practice.play(move))
            elif verb == "hint":
                self._tell(practice.hint())
            else:
                self._answer(verb or typed.whole)
        except UserError as error:
            self._console.refuse(error, practice.view)
            self._prompt()
        return True

    def _answer(self, verb: str) -> None:
        view = self._practice.view
        if verb == "rules":
            self._say(plain_rulebook(view.board.rules))
        elif verb == "table":
            self._say(in_lines(*status.the_table(view)))
        elif verb == "total":
            self._say(status.the_total(view))
        elif verb not in ("", "hand"):
            raise UserError("only_cards_here")
        self._prompt()

    async def run(self) -> None:
        while (line := await self._console.read()) is not None and self.obey(line):
            pass


async def teach(console: Console, choices: Choices) -> bool:
    """Give the lesson, and return whether the learner wants the first match."""
    lesson = Lesson(choices)
    console.tell(
        "info", _("Type a card's name to play it. At any time you can type hand, rules, skip, again or quit.")
    )
    for index in range(len(lesson)):
        step = LinePractice(console, partial(lesson.step, index), _("Press Enter to go on."))
        while True:
            if (line := await console.read()) is None:
                return False
            verb = TypedLine(line, _VERBS, console.language).verb or line.strip()
            if verb in ("skip", "next") or (step.is_over and verb in ("", "yes", "ready", "unpause")):
                break
            if not step.obey(line):
                return False
    console.tell(
        "info", sentences(with_full_stop(_("That is the whole game")), lesson.offer, _("Type yes or no."))
    )
    # An Enter too many is no answer.
    while (line := await console.read()) is not None and not line.strip():
        console.tell("info", _("Type yes or no."))
    return TypedLine(line or "", _VERBS, console.language).verb in ("yes", "play")
