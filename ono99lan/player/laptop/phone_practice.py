"""A hand of practice on a phone, between matches: a step of the lesson, or a choice that is tried again."""

from collections.abc import Callable
from itertools import count
from typing import Literal

from msgspec import Struct

from ono99lan.model.choices import Choices, choices_of
from ono99lan.model.commands import PlayCard, RequestHint
from ono99lan.model.seat_view import SeatView
from ono99lan.player.learning.lesson import Lesson
from ono99lan.player.learning.practice import PacedPractice, Practice, Retry
from ono99lan.player.learning.review import Review
from ono99lan.player.offers.next_step import next_step
from ono99lan.player.offers.situation import Situation
from ono99lan.player.seat.feed import Feed
from ono99lan.player.seat.presentation import Banner, Presentation, present
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.text.language import Text, _

_NUMBERS = count(1)


class Practise(Struct, frozen=True):
    """Begin the lesson's step or the review's choice with that `index`. With `nothing`, go back."""

    what: Literal["lesson", "choice", "nothing"]
    index: int = 0


class PhonePractice:
    """One try at a hand. It calls `on_change` after each move. `after` is the next step, or the way back."""

    def __init__(
        self, practice: Practice, asked: Practise, after: Practise, on_change: Callable[[], None]
    ) -> None:
        self.practice, self.asked, self._after, self._on_change = practice, asked, after, on_change
        self.number = next(_NUMBERS)
        self._feed, self._is_stopped = Feed(), False
        self._paced = PacedPractice(practice, self._hear, lambda: not self._is_stopped)

    def _hear(self, update: SeatUpdate) -> None:
        self._feed.hear(update)
        self._on_change()

    def do(self, command: PlayCard | RequestHint) -> None:
        if isinstance(command, PlayCard):
            self._paced.play(command.move, command.turn)
        else:
            self._paced.hint()

    def stop(self) -> None:
        self._is_stopped = True

    @property
    def presentation(self) -> Presentation:
        practice, view = self.practice, self.practice.view
        shown = present(Situation(view, next_step(view), None), self._feed, "")
        banner = shown.banner
        if practice.is_over:
            banner = Banner(_("The hand is over!") if view.board.result else _("Well done!"))
        elif view.legal and practice.task:
            banner = Banner(practice.task, "turn")
        # The lesson says which card to play, so it has no hints.
        wanted = PlayCard if practice.task else PlayCard | RequestHint
        offers = [each for each in shown.offers if isinstance(each.command, wanted)]
        return shown._replace(banner=banner, offers=offers, advice=shown.advice if view.legal else "")

    @property
    def ways_on(self) -> list[tuple[Text, Practise]]:
        """The buttons that lead to more practice, or back. The last is the usual one."""
        if not self.practice.is_over:
            return []
        return [
            (_("Again"), self.asked),
            (_("Done") if self._after.what == "nothing" else _("Next"), self._after),
        ]


def practice_for(
    asked: Practise, view: SeatView, review: Review | None, on_change: Callable[[], None]
) -> PhonePractice | None:
    """Begin what was asked for, under the rules of the table, if there is such a thing."""
    back = Practise("nothing")
    if asked.what == "choice" and review and 0 <= asked.index < len(review.decisions):
        return PhonePractice(Retry(review, review.decisions[asked.index]), asked, back, on_change)
    if asked.what == "lesson":
        at_table = choices_of(view.board.rules, view.table.options)
        lesson = Lesson(Choices(name=view.name, pace=1).overriding(at_table))
        if 0 <= asked.index < len(lesson):
            after = Practise("lesson", asked.index + 1) if asked.index + 1 < len(lesson) else back
            return PhonePractice(lesson.step(asked.index), asked, after, on_change)
    return None
