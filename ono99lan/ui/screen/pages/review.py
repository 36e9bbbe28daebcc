"""The review's first page: the verdict, and the moments that mattered."""

from functools import partial

from ono99lan.model.played_match import Decision, JudgedMatch
from ono99lan.player.learning import review_words
from ono99lan.player.learning.review import Review, people_in
from ono99lan.text.cells import fit_name, wrap
from ono99lan.text.language import _, sentences
from ono99lan.ui.screen.drawing.side_panel import draw_page_title
from ono99lan.ui.screen.pages.decision import DecisionPage
from ono99lan.ui.screen.pages.luck import LuckPage
from ono99lan.ui.screen.pages.practice import RetryPage
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas, Press, Spot
from ono99lan.ui.screen.toolkit.dialogs import ChoiceDialog
from ono99lan.ui.screen.toolkit.page import Item, Page, Screen


class ReviewPage(Page):
    """It and its pages lie over the page that it was opened from. `leave` is for when there is none."""

    covers_all = True

    def __init__(
        self,
        screen: Screen,
        judged: JudgedMatch,
        name: str | None,
        leave: Press | None = None,
    ) -> None:
        super().__init__(screen)
        self._judged = judged
        self._leave = leave or partial(screen.close, self)
        self._show(name)

    def _show(self, name: str | None) -> None:
        self.review = Review(self._judged, name)
        self.focus = 1 if self.review.moments else "Esc"

    def try_again(self, decision: Decision) -> None:
        self.screen.open(RetryPage(self.screen, self.review, decision))

    def _look_at(self, decision: Decision) -> None:
        self.screen.open(DecisionPage(self.screen, self.review, decision, self.try_again))

    def _choose_person(self) -> None:
        people = [Item(name, partial(self._show, name)) for name in people_in(self._judged.match)]
        ChoiceDialog(self.screen, _("Whose play?"), "", people).open()

    def _buttons(self) -> list[Item]:
        review, items = self.review, []
        if review.hands:
            items.append(
                Item(_("Luck and play"), partial(self.screen.open, LuckPage(self.screen, review)), "L")
            )
        if review.decisions:
            items.append(Item(_("Every choice"), partial(self._look_at, review.decisions[0]), "E"))
        if len(people_in(self._judged.match)) > 1:
            items.append(Item(_("Another player"), self._choose_person, "P"))
        return [*items, Item(_("Back"), self._leave, "Esc")]

    def keys(self) -> list[Item]:
        moments = dict(enumerate(self.review.moments, 1))
        items = [Item("", partial(self._look_at, each), str(number)) for number, each in moments.items()]
        if isinstance(self.focus, int):
            again = Item(_("Try it again"), partial(self.try_again, moments[self.focus]), "T")
            items += [Item(_("Look"), None, "Enter"), again]
        return [*items, *self._buttons(), Item("", self._leave, "Q")]

    def draw(self, canvas: Canvas, room: Box) -> None:
        review = self.review
        draw_page_title(canvas, room.row(0), _("Review of {name}'s play", name=fit_name(review.name, 24)), "")
        page = room.row(1, room.height - 1).inset(1).centred(110, 36)
        told = [_moment_lines(canvas, each, page.width - 5) for each in review.moments]
        rows = max(sum(map(len, told)) + len(told) - 1, 1) + 2
        page = page.centred(page.width, rows + 6)
        canvas.fill(page.row(0), "turn")
        canvas.line(page, review.verdict, "turn", "centre")
        self._draw_moments(canvas, page.row(2, page.height - 6), told)
        if not review.is_whole:
            canvas.paragraph(page.row(-4, 2), review_words.NOT_WHOLE, "felt", "centre")
        self.buttons(canvas, page.row(-1), self._buttons())

    def _draw_moments(self, canvas: Canvas, frame: Box, told: list[list[tuple[str, str]]]) -> None:
        review, inside = self.review, canvas.titled_frame(frame, _("The moments that mattered"))
        if not review.moments:
            canvas.line(inside, review_words.NO_MOMENTS, "side", "centre")
        elif review.rules.match != "score":
            canvas.caption(frame.row(-1).inset(2), review_words.RISK, "side dim", "right")
        top = 0
        for number, (moment, lines) in enumerate(zip(review.moments, told, strict=True), 1):
            box, top = inside.row(top, len(lines)), top + len(lines) + 1
            look = self.list_row(canvas, Spot(box, partial(self._look_at, moment), number), "side")
            canvas.put(box.x + 1, box.y, str(number), "side gold" if look == "side" else look)
            for y, (text, weight) in enumerate(lines, box.y):
                canvas.put(box.x + 3, y, text, f"{look} {weight}".strip())


def _moment_lines(canvas: Canvas, moment: Decision, columns: int) -> list[tuple[str, str]]:
    """Wrap what is said of a moment, and give each line with its weight."""
    what = wrap(canvas.render(sentences(review_words.where(moment), review_words.judgement(moment))), columns)
    return [
        *((line, "strong") for line in what),
        *((line, "") for line in wrap(canvas.render(review_words.why(moment)), columns)),
    ]
