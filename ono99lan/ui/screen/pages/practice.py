"""The table for a hand of practice: a step of the lesson, or a moment that is tried again."""

from functools import partial

from ono99lan.model.played_match import Decision
from ono99lan.player.learning.lesson import Lesson
from ono99lan.player.learning.practice import Practice, Retry
from ono99lan.player.learning.review import Review
from ono99lan.player.offers.next_step import next_step
from ono99lan.player.seat.presentation import HOW_TO_PLAY, banner
from ono99lan.text.language import Text, _
from ono99lan.ui.screen.dialogs.rules import open_rules
from ono99lan.ui.screen.drawing.banner import (
    banner_row,
    draw_banner,
    draw_news,
    last_card_banner,
    news_look,
    pointed_at,
)
from ono99lan.ui.screen.drawing.hand import draw_carried, draw_hand
from ono99lan.ui.screen.drawing.layout import Layout, layout
from ono99lan.ui.screen.drawing.results import draw_results
from ono99lan.ui.screen.drawing.side_panel import draw_log, draw_page_title, draw_total
from ono99lan.ui.screen.pages.cards import CardsPage
from ono99lan.ui.screen.practice_display import PracticeDisplay
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas, Press
from ono99lan.ui.screen.toolkit.dialogs import ChoiceDialog
from ono99lan.ui.screen.toolkit.page import Item, Screen


class _PracticePage(CardsPage):
    covers_all = True
    display: PracticeDisplay

    def __init__(self, screen: Screen, practice: Practice, leave: Item) -> None:
        super().__init__(screen)
        self.display = PracticeDisplay(screen, practice, lambda: self in screen.pages)
        self._practice, self._leave = practice, leave

    def _ways_on(self) -> list[Item]:
        """Once it is over. The first is for Enter."""
        raise NotImplementedError

    def _while_playing(self) -> list[Item]:
        raise NotImplementedError

    @property
    def _has_cards(self) -> bool:
        return not self._practice.is_over and super()._has_cards

    def _redraw(self) -> list[Item]:
        redraw = Item(_("Redraw"), partial(self.display.play, "redraw", self._turn_shown), "R")
        return [redraw] if "redraw" in self.display.view.legal else []

    def keys(self) -> list[Item]:
        if self._practice.is_over:
            first, *others = self._ways_on()
            return [first._replace(key="Enter"), Item("", first.press, "Space"), *others]
        playing = [Item(_("Play"), None, way) for way in ("1-4", "←→ Enter")]
        return [*(self._redraw() or playing), *self._while_playing()]

    def steady_keys(self) -> list[Item]:
        rules = Item(_("Rules"), partial(open_rules, self.screen, self.display.view.board.rules), "?")
        return [rules, self._leave, Item("", self._leave.press, "Q")]

    def draw(self, canvas: Canvas, room: Box) -> None:
        display, practice, at = self.display, self._practice, layout(room)
        view = display.view
        draw_page_title(canvas, room.row(0), practice.title, "")
        free = draw_total(canvas, at.side, view)
        rows = canvas.paragraph(free, practice.note, "side gold") + 1 if practice.note else 0
        if free.height - rows > 2 and not view.board.result:
            draw_log(canvas, free.row(rows, free.height - rows), display.feed.log)
        if view.board.result and display.last_card_lasts <= 0:
            draw_results(canvas, at.ring, view, view.board.result)
        else:
            self._draw_middle(canvas, at, view)
        if view.board.result and display.last_card_lasts > 0:
            canvas.expires_in(display.last_card_lasts)
        self._draw_below(canvas, at, free)
        draw_carried(canvas, view, display.cards)

    def _banner(self) -> tuple[Text, str]:
        practice, view = self._practice, self.display.view
        if view.board.result:
            return last_card_banner(view), "alarm"
        if practice.is_over:
            return _("Well done!"), "side calm"
        if view.legal and practice.task:
            return pointed_at(practice.task), "turn"
        return banner_row(view, step := next_step(view), banner(view, step, "keys"))

    def _draw_below(self, canvas: Canvas, at: Layout, beside: Box) -> None:
        display, view = self.display, self.display.view
        draw_banner(canvas, at.banner, *self._banner())
        if view.board.phase == "playing":
            draw_hand(canvas, at, view, display.cards)
        buttons = [*self._ways_on(), self._leave] if self._practice.is_over else self._redraw()
        self.buttons(canvas, at.news.row(1), buttons, can_have_focus=False)
        rows = at.news.row(0, 1 if buttons else 2)
        if news := display.feed.news:
            canvas.expires_in(display.feed.news_lasts)
            draw_news(canvas, rows, beside, news.text, news_look(news))
        elif view.legal and not buttons:
            how = HOW_TO_PLAY["mouse" if self.screen.has_mouse else "keys"]
            canvas.paragraph(rows, how, "felt", "centre")


class RetryPage(_PracticePage):
    def __init__(self, screen: Screen, review: Review, decision: Decision) -> None:
        super().__init__(screen, Retry(review, decision), Item(_("Back"), partial(screen.close, self), "Esc"))
        self._fresh_page = partial(RetryPage, screen, review, decision)

    def _again(self) -> None:
        self.screen.close(self)
        self.screen.open(self._fresh_page())

    def _ways_on(self) -> list[Item]:
        return [Item(_("Again"), self._again, "A")]

    def _while_playing(self) -> list[Item]:
        return [Item(_("Hint"), self.display.hint, "H"), *self._ways_on()]


class LessonPage(_PracticePage):
    """`play` starts the first match."""

    def __init__(self, screen: Screen, lesson: Lesson, play: Press, leave: Press, index: int = 0) -> None:
        super().__init__(screen, lesson.step(index), Item(_("Leave"), leave, "Esc"))
        self._lesson, self._index, self._play_match = lesson, index, play
        self._page_at = partial(LessonPage, screen, lesson, play, leave)

    def _go_to(self, index: int) -> None:
        if index < len(self._lesson):
            self.screen.show(self._page_at(index))
            return
        answers = [
            Item(_("Play a first match"), self._play_match, "Y"),
            Item(_("Not now"), self._leave.press, "N"),
        ]
        ChoiceDialog(self.screen, _("That is the whole game"), self._lesson.offer, answers).open()

    def _ways_on(self) -> list[Item]:
        go_to, index = self._go_to, self._index
        return [Item(_("Next"), partial(go_to, index + 1)), Item(_("Again"), partial(go_to, index), "A")]

    def _while_playing(self) -> list[Item]:
        return [Item(_("Skip"), partial(self._go_to, self._index + 1), "S")]
