"""The two branches of a split match, side by side."""

from collections.abc import Callable
from functools import partial

from ono99lan.player.offers.commands import Confirmed, SeatCommand
from ono99lan.player.offers.split import BranchShown, split_of
from ono99lan.player.seat.seat import Seat
from ono99lan.text import split as say
from ono99lan.text.language import sentences
from ono99lan.ui.cells import fit_name, width
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.dialogs import Dialog
from ono99lan.ui.screen.toolkit.page import Item, Screen

_COLUMNS = 76


class SplitDialog(Dialog):
    """It can open by itself, so no button has the focus: an Enter that was meant for a card does nothing."""

    def __init__(self, screen: Screen, seat: Seat, do: Callable[[SeatCommand | Confirmed], None]) -> None:
        super().__init__(screen)
        self._seat, self._do = seat, do
        self._split = split_of(seat.view)

    def keys(self) -> list[Item]:
        stay = Item(say.STAY(), self.close, "Esc")
        if self._split is None:
            return [stay]
        go, key = self._split.go, "F" if self._split.theirs.is_main else "G"
        return [Item(go.label, self.closing(partial(self._do, go.command)), key), stay]

    def on_click_elsewhere(self, x: int, y: int) -> None:
        pass

    def update(self, room: Box) -> None:
        self._split = split_of(self._seat.view)
        if self._split is None:
            self.close()

    def draw(self, canvas: Canvas, room: Box) -> None:
        if (split := self._split) is None:
            return
        # Standings change with no word to this seat.
        canvas.expires_in(1)
        branches = (split.ours, split.theirs)
        seats = max(len(each.summary.seats) for each in branches)
        inside = self.panel(canvas, room.centred(_COLUMNS, seats + 11), say.TITLE())
        half = inside.width // 2
        for place, branch in enumerate(branches):
            _draw_branch(canvas, Box(inside.x + place * (half + 1), inside.y, half - 1, seats + 5), branch)
        canvas.paragraph(inside.row(-4, 3), sentences(split.ending, split.advice), "panel", "centre")
        self.buttons(canvas, inside.row(-1), self.keys())


def _draw_branch(canvas: Canvas, box: Box, branch: BranchShown) -> None:
    look = "panel gold" if branch.is_main else "panel"
    canvas.frame(box, look, double=branch.is_main)
    canvas.line(box.inset(1), f" {branch.title} ", look, "centre")
    if branch.is_main:
        canvas.line(box.row(-1), f" {say.MAIN()} ", look, "centre")
    inside = box.inset(2, 1)
    canvas.line(inside, say.progress(branch.summary), "panel strong", "centre")
    for place, seat in enumerate(branch.summary.seats):
        row, look = inside.row(place + 2), "panel" if seat.here else "panel dim"
        standing = say.standing(branch.summary, seat)
        here = f" ({say.HERE()})" if seat.here else ""
        canvas.line(row, fit_name(seat.name, row.width - width(standing + here) - 1) + here, look)
        canvas.line(row, standing, look, "right")
