"""A recorded match on the table, a step at a time."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from ono99lan.errors import UserError
from ono99lan.model.seat_view import Happening, SeatView
from ono99lan.peer.replay import retell
from ono99lan.rules.events import Dealt, HandEnded
from ono99lan.text.narration import narrate
from ono99lan.ui.screen.drawing.held_cards import HeldCards
from ono99lan.ui.screen.drawing.layout import layout
from ono99lan.ui.screen.drawing.players import draw_ring
from ono99lan.ui.screen.drawing.results import draw_results
from ono99lan.ui.screen.drawing.side_panel import draw_side, draw_title
from ono99lan.ui.screen.event_log import Story
from ono99lan.ui.screen.toolkit.app import Stage
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.page import Item, Page

_LOG_STEPS = 60


def _steps(path: Path) -> Iterator[tuple[Happening, SeatView]]:
    for happening, sight in retell(path, verify=True):
        if sight.table.board.phase != "lobby" and not narrate(happening, sight).quiet:
            yield happening, sight


class Replay(Page):
    """Raises UserError if the journal cannot be read."""

    def __init__(self, stage: Stage, path: Path) -> None:
        super().__init__(stage)
        self._unread = _steps(path)
        self._steps = list(islice(self._unread, 1))
        self._at = 0
        if not self._steps:
            raise UserError(f"No match was begun in {path}. Choose another journal.")

    def keys(self) -> list[Item]:
        return [
            *self._moves(),
            Item("Quit", self.stage.stop, "Q"),
            Item("", self.stage.stop, "Esc"),
        ]

    def _moves(self) -> list[Item]:
        return [
            Item("Hand before", partial(self._skip, -1), "↑"),
            Item("Back", partial(self._step, -1), "←"),
            Item("Next", partial(self._step, 1), "→"),
            Item("Next hand", partial(self._skip, 1), "↓"),
        ]

    def on_key(self, key: str) -> None:
        arrows = {"left": "←", "right": "→", "up": "↑", "down": "↓", "space": "→", "enter": "→"}
        super().on_key(arrows.get(key, key))

    def _step(self, by: int) -> bool:
        if self._at + by == len(self._steps):
            self._steps += islice(self._unread, 1)
        moved = 0 <= self._at + by < len(self._steps)
        self._at += by * moved
        return moved

    def _skip(self, by: int) -> None:
        while self._step(by) and not isinstance(self._steps[self._at][0], Dealt | HandEnded):
            pass

    def draw(self, canvas: Canvas, room: Box) -> None:
        story, at = Story(), layout(room)
        for happening, sight in self._steps[max(self._at - _LOG_STEPS, 0) : self._at + 1]:
            text = story.hear(happening, sight)
        board = sight.table.board
        draw_title(canvas, room.row(0), sight, story.verdict, f"Replay, move {board.move}")
        draw_side(canvas, at.side, sight.table, story.log)
        if board.result or board.phase == "over":
            draw_results(canvas, at.ring, sight)
        else:
            draw_ring(canvas, at, sight)
        if board.phase == "playing" and sight.hand:
            hand = HeldCards()
            hand.hold(sight.hand)
            hand.draw(canvas, at, sight)
        canvas.paragraph(at.banner._replace(height=2), text, "felt strong", "centre")
        self.buttons(canvas, at.news.row(1), self._moves())
