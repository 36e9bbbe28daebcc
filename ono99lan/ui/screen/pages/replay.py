"""A recorded match on the table, a step at a time."""

from functools import partial
from itertools import islice

from ono99lan.errors import UserError
from ono99lan.player.replay import Recording
from ono99lan.rules.events import Dealt, HandEnded
from ono99lan.text import screen as say
from ono99lan.ui.screen.drawing.hand import draw_hand
from ono99lan.ui.screen.drawing.layout import layout
from ono99lan.ui.screen.drawing.players import draw_players
from ono99lan.ui.screen.drawing.results import draw_results
from ono99lan.ui.screen.drawing.side_panel import draw_side, draw_title
from ono99lan.ui.screen.event_log import EventLog
from ono99lan.ui.screen.held_cards import HeldCards
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.page import Item, Page, Screen

_LOG_STEPS = 60


class ReplayPage(Page):
    """Raises UserError if the journal cannot be read."""

    def __init__(self, screen: Screen, recording: Recording) -> None:
        super().__init__(screen)
        every = recording.retell(verify=True)
        self._unread = (
            told for told in every if told.view and told.view.board.phase != "lobby" and not told.is_quiet
        )
        self._steps = list(islice(self._unread, 1))
        self._at = 0
        if not self._steps:
            raise UserError("nothing_recorded_in", path=recording.path)

    def keys(self) -> list[Item]:
        return [*self._moves(), Item(say.QUIT(), self.screen.stop, "Q"), Item("", self.screen.stop, "Esc")]

    def _moves(self) -> list[Item]:
        return [
            Item(say.HAND_BEFORE(), partial(self._skip, -1), "↑"),
            Item(say.BACK(), partial(self._step, -1), "←"),
            Item(say.NEXT(), partial(self._step, 1), "→"),
            Item(say.NEXT_HAND(), partial(self._skip, 1), "↓"),
        ]

    def on_key(self, key: str) -> None:
        arrows = {"left": "←", "right": "→", "up": "↑", "down": "↓", "space": "→", "enter": "→"}
        super().on_key(arrows.get(key, key))

    def _step(self, by: int) -> bool:
        if self._at + by == len(self._steps):
            self._steps += islice(self._unread, 1)
        moved = 0 <= self._at + by < len(self._steps)
        if moved:
            self._at += by
        return moved

    def _skip(self, by: int) -> None:
        while self._step(by) and not isinstance(self._steps[self._at].happening, Dealt | HandEnded):
            pass

    def draw(self, canvas: Canvas, room: Box) -> None:
        log, at, told = EventLog(), layout(room), self._steps[self._at]
        for each in self._steps[max(self._at - _LOG_STEPS, 0) : self._at + 1]:
            log.hear(each)
        view = told.view
        assert view, "steps with no table were left out"
        draw_title(canvas, room.row(0), view, log.verdict, say.REPLAY(move=view.board.move))
        draw_side(canvas, at.side, view.table, log.lines)
        if view.board.result:
            draw_results(canvas, at.ring, view, view.board.result)
        else:
            draw_players(canvas, at, view)
        if view.board.phase == "playing" and view.hand:
            cards = HeldCards()
            cards.hold(view.hand)
            draw_hand(canvas, at, view, cards)
        canvas.paragraph(at.banner._replace(height=2), told.text, "felt strong", "centre")
        self.buttons(canvas, at.news.row(1), self._moves())
