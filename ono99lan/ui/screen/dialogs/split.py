"""The two branches of a split match, side by side."""

from collections.abc import Callable

from ono99lan.player.offers import split_words
from ono99lan.player.offers.spec import Offer
from ono99lan.player.offers.split import BranchShown, split_of
from ono99lan.player.seat.seat import Seat
from ono99lan.text.cells import fit_name, width
from ono99lan.text.language import _, joined, sentences
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas, do_nothing
from ono99lan.ui.screen.toolkit.dialogs import Dialog
from ono99lan.ui.screen.toolkit.page import Item, Screen

_COLUMNS = 76


class SplitDialog(Dialog):
    """It can open by itself, so no button has the focus: an Enter that was meant for a card does nothing."""

    def __init__(self, screen: Screen, seat: Seat, item: Callable[[Offer], Item]) -> None:
        super().__init__(screen)
        self._seat, self._item = seat, item
        self._split = split_of(seat.view)

    def keys(self) -> list[Item]:
        stay = Item(_("Stay here"), self.close, "Esc")
        if self._split is None:
            return [stay]
        go = self._item(self._split.go)
        return [go._replace(press=self.closing(go.press or do_nothing)), stay]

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
        inside = self.panel(canvas, room.centred(_COLUMNS, seats + 11), _("The match has split in two"))
        half = inside.width // 2
        for place, branch in enumerate(branches):
            _draw_branch(canvas, Box(inside.x + place * (half + 1), inside.y, half - 1, seats + 5), branch)
        canvas.paragraph(inside.row(-4, 3), sentences(split.ending, split.advice), "panel", "centre")
        self.buttons(canvas, inside.row(-1), self.keys())


def _draw_branch(canvas: Canvas, box: Box, branch: BranchShown) -> None:
    look = "panel gold" if branch.is_main else "panel"
    canvas.frame(box, look, double=branch.is_main)
    canvas.caption(box.inset(1), branch.title, look, "centre")
    if branch.is_main:
        canvas.caption(box.row(-1), _("the main table"), look, "centre")
    inside = box.inset(2, 1)
    canvas.line(inside, split_words.progress(branch.summary), "panel strong", "centre")
    for place, seat in enumerate(branch.summary.seats):
        row, look = inside.row(place + 2), "panel" if seat.here else "panel dim"
        standing = canvas.render(split_words.standing(branch.summary, seat))
        here = canvas.render(joined("", [" (", _("here"), ")"])) if seat.here else ""
        canvas.line(row, fit_name(seat.name, row.width - width(standing + here) - 1) + here, look)
        canvas.line(row, standing, look, "right")
