"""The review's choices, one at a time, each on the table as its player saw it."""

from collections.abc import Callable
from functools import partial

from ono99lan.model.played_match import Decision
from ono99lan.player.learning import review_words
from ono99lan.player.learning.review import Review
from ono99lan.text.language import _, pgettext, sentences
from ono99lan.ui.screen.drawing.banner import draw_banner
from ono99lan.ui.screen.drawing.hand import draw_hand
from ono99lan.ui.screen.drawing.layout import layout
from ono99lan.ui.screen.drawing.players import draw_players
from ono99lan.ui.screen.drawing.side_panel import draw_title, draw_total
from ono99lan.ui.screen.held_cards import HeldCards
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.page import Item, Screen
from ono99lan.ui.screen.toolkit.step_page import StepPage


class DecisionPage(StepPage):
    covers_all = True

    def __init__(
        self, screen: Screen, review: Review, first: Decision, try_again: Callable[[Decision], None]
    ) -> None:
        super().__init__(screen)
        self._decisions, self._try_again = review.decisions, try_again
        self._at = review.decisions.index(first)

    def _step(self, by: int, to_a_mistake: bool = False) -> None:
        places = range(self._at + by, len(self._decisions) if by > 0 else -1, by)
        self._at = next((at for at in places if self._decisions[at].is_mistake or not to_a_mistake), self._at)

    def _buttons(self) -> list[Item]:
        return [
            Item(pgettext("to the move before", "Back"), partial(self._step, -1), "←"),
            Item(_("Next"), partial(self._step, 1), "→"),
            Item(_("Try it again"), lambda: self._try_again(self._decisions[self._at]), "T"),
            Item(_("Close"), partial(self.screen.close, self), "Esc"),
        ]

    def keys(self) -> list[Item]:
        back, forward, *others = self._buttons()
        return [
            Item(pgettext("one card played", "Move"), None, "←→"),
            Item(_("Mistakes"), None, "↑↓"),
            *others,
            back._replace(label=""),
            forward._replace(label=""),
            Item("", partial(self._step, -1, True), "↑"),
            Item("", partial(self._step, 1, True), "↓"),
            Item("", partial(self.screen.close, self), "Q"),
        ]

    def draw(self, canvas: Canvas, room: Box) -> None:
        decision, at = self._decisions[self._at], layout(room)
        view = decision.turn.view
        draw_title(
            canvas,
            room.row(0),
            view,
            None,
            _("Choice {number} of {count}", number=self._at + 1, count=len(self._decisions)),
        )
        free = draw_total(canvas, at.side, view)
        rows = canvas.paragraph(
            free, sentences(review_words.judgement(decision), review_words.why(decision)), "side strong"
        )
        if view.board.rules.match != "score":
            canvas.paragraph(free.row(rows + 1, free.height - rows - 1), review_words.RISK, "side dim")
        draw_players(canvas, at, view)
        draw_banner(
            canvas,
            at.banner,
            review_words.verdict_on(decision),
            "alarm" if decision.is_mistake else "side calm",
        )
        cards = HeldCards()
        cards.hold(view.hand)
        cards.choose_card(decision.turn.move)
        draw_hand(canvas, at, view, cards)
        for place, card in zip(at.hand, cards.slots, strict=True):
            label = review_words.cost_label(decision, card) if card else ""
            look = "felt gold" if card == decision.advice.best else "felt"
            canvas.line(Box(place.x - 1, at.news.y, place.width + 2), label, look, "centre")
        self.buttons(canvas, at.news.row(1), self._buttons(), can_have_focus=False)
