"""The table for a hand of practice: a step of the lesson, or a moment that is tried again."""

from functools import partial

from ono99lan.model.played_match import Decision
from ono99lan.player.learning.lesson import Lesson
from ono99lan.player.learning.practice import Practice, Retry
from ono99lan.player.learning.review import Review
from ono99lan.player.offers.next_step import next_step
from ono99lan.text import actions, screen_table
from ono99lan.text import lesson as say
from ono99lan.text.screen import BACK, NEXT, RULES
from ono99lan.ui.screen.dialogs.rules import open_rules
from ono99lan.ui.screen.drawing.banner import banner_row, draw_banner, draw_news, last_card_banner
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

    def __init__(self, screen: Screen, practice: Practice, wants_motion: bool, leave: Item) -> None:
        super().__init__(screen)
        self.display = PracticeDisplay(screen, practice, wants_motion, lambda: self in screen.pages)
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
        redraw = Item(actions.REDRAW(), partial(self.display.play, "redraw", self._turn_shown), "R")
        return [redraw] if "redraw" in self.display.view.legal else []

    def keys(self) -> list[Item]:
        if self._practice.is_over:
            first, *others = self._ways_on()
            return [first._replace(key="Enter"), Item("", first.press, "Space"), *others]
        playing = [Item(screen_table.PLAY(), None, way) for way in ("1-4", "←→ Enter")]
        return [*(self._redraw() or playing), *self._while_playing()]

    def steady_keys(self) -> list[Item]:
        rules = Item(RULES(), partial(open_rules, self.screen, self.display.view.board.rules), "?")
        return [rules, self._leave, Item("", self._leave.press, "Q")]

    def draw(self, canvas: Canvas, room: Box) -> None:
        display, practice, at = self.display, self._practice, layout(room)
        view = display.view
        draw_page_title(canvas, room.row(0), practice.title, "")
        free = draw_total(canvas, at.side, view.board)
        rows = canvas.paragraph(free, practice.note, "side gold") + 1 if practice.note else 0
        if free.height - rows > 2 and not view.board.result:
            draw_log(canvas, free.row(rows, free.height - rows), display.log.lines)
        if view.board.result and display.last_card_lasts <= 0:
            draw_results(canvas, at.ring, view, view.board.result)
        else:
            self._draw_middle(canvas, at, view)
        if view.board.result and display.last_card_lasts > 0:
            canvas.expires_in(display.last_card_lasts)
        self._draw_below(canvas, at, free)
        draw_carried(canvas, view, display.cards)

    def _banner(self) -> tuple[str, str]:
        practice, view, has_mouse = self._practice, self.display.view, self.screen.has_mouse
        if view.board.result:
            return last_card_banner(view), "alarm"
        if practice.is_over:
            return say.WELL_DONE(), "side calm"
        if view.legal and practice.task:
            return f"►►  {practice.task}  ◄◄", "turn"
        return banner_row(view, next_step(view), has_mouse)

    def _draw_below(self, canvas: Canvas, at: Layout, beside: Box) -> None:
        display, view = self.display, self.display.view
        draw_banner(canvas, at.banner, *self._banner())
        if view.board.phase == "playing":
            draw_hand(canvas, at, view, display.cards)
        buttons = [*self._ways_on(), self._leave] if self._practice.is_over else self._redraw()
        self.buttons(canvas, at.news.row(1), buttons, can_have_focus=False)
        rows = at.news.row(0, 1 if buttons else 2)
        if news := display.news(canvas):
            draw_news(canvas, rows, beside, news.text, news.look)
        elif view.legal and not buttons:
            how = screen_table.DRAG_TO_PLAY() if self.screen.has_mouse else screen_table.PRESS_TO_PLAY()
            canvas.paragraph(rows, how, "felt", "centre")


class RetryPage(_PracticePage):
    def __init__(self, screen: Screen, review: Review, decision: Decision, wants_motion: bool) -> None:
        super().__init__(
            screen, Retry(review, decision), wants_motion, Item(BACK(), partial(screen.close, self), "Esc")
        )
        self._fresh_page = partial(RetryPage, screen, review, decision, wants_motion)

    def _again(self) -> None:
        self.screen.close(self)
        self.screen.open(self._fresh_page())

    def _ways_on(self) -> list[Item]:
        return [Item(say.AGAIN(), self._again, "A")]

    def _while_playing(self) -> list[Item]:
        return [Item(actions.HINT(), self.display.hint, "H"), *self._ways_on()]


class LessonPage(_PracticePage):
    """`play` starts the first match."""

    def __init__(
        self, screen: Screen, lesson: Lesson, wants_motion: bool, play: Press, leave: Press, index: int = 0
    ) -> None:
        super().__init__(screen, lesson.step(index), wants_motion, Item(say.LEAVE(), leave, "Esc"))
        self._lesson, self._index, self._play_match = lesson, index, play
        self._page_at = partial(LessonPage, screen, lesson, wants_motion, play, leave)

    def _go_to(self, index: int) -> None:
        if index < len(self._lesson):
            self.screen.show(self._page_at(index))
            return
        answers = [Item(say.PLAY_IT(), self._play_match, "Y"), Item(say.NOT_NOW(), self._leave.press, "N")]
        ChoiceDialog(self.screen, say.DONE(), self._lesson.offer, answers).open()

    def _ways_on(self) -> list[Item]:
        go_to, index = self._go_to, self._index
        return [Item(NEXT(), partial(go_to, index + 1)), Item(say.AGAIN(), partial(go_to, index), "A")]

    def _while_playing(self) -> list[Item]:
        return [Item(say.SKIP(), partial(self._go_to, self._index + 1), "S")]
