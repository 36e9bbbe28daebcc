"""The household's record: a row for each player, and how the one in focus has done against the others."""

from ono99lan.player.history import match_words
from ono99lan.player.history.matches import MyMatches
from ono99lan.player.history.stats import HeadToHead, PlayerRecord
from ono99lan.text.cells import fit_name
from ono99lan.text.language import Text, _
from ono99lan.ui.screen.drawing.side_panel import draw_page_title
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas, Press, Spot, do_nothing
from ono99lan.ui.screen.toolkit.list_page import ListPage
from ono99lan.ui.screen.toolkit.page import MOVE, Item, Screen

_COLUMNS = (_("Matches"), _("Wins"), _("Hands lost"), _("Streak"), _("Best streak"))
_LEAST_WIDTHS = (4, 4, 13, 3, 3)
_NAME_WIDTH = 20


def _name(canvas: Canvas, player: PlayerRecord | HeadToHead) -> str:
    return fit_name(canvas.render(match_words.player_name(player.name, player.is_bot)), _NAME_WIDTH)


class StatsPage(ListPage):
    def __init__(self, screen: Screen, matches: MyMatches, back: Press) -> None:
        super().__init__(screen)
        self._matches, self._back = matches, back
        self._records: list[PlayerRecord] = []

    def keys(self) -> list[Item]:
        moving = [Item(MOVE, None, "↑↓")] if self._records else []
        return [*moving, Item(_("Back"), self._back, "Esc"), Item("", self._back, "Q")]

    def _frames(self, room: Box) -> tuple[Box, Box]:
        players = len(self._records)
        page = room.row(1, room.height - 4).inset(1).centred(90, max(2 * players + 4, 8))
        upper = min(players + 3, (page.height + 2) // 2) if players else page.height
        return page.row(0, upper), page.row(upper, page.height - upper)

    def update(self, room: Box) -> None:
        self._records = self._matches.records
        self.show_rows([(each.name, each.is_bot) for each in self._records], self._frames(room)[0].height - 3)

    def draw(self, canvas: Canvas, room: Box) -> None:
        draw_page_title(canvas, room.row(0), _("Stats"), match_words.reading(self._matches.progress))
        upper, lower = self._frames(room)
        canvas.frame(upper, "side")
        inside = upper.inset(1, 1)
        if self._records:
            _draw_row(canvas, inside, "", [*_COLUMNS], "side gold")
        elif not self._matches.progress:
            canvas.paragraph(inside.centred(60, 2), match_words.NO_STATS, "side", "centre")
        for number, at in enumerate(self.in_view, 1):
            record, row = self._records[at], inside.row(number)
            look = self.list_row(canvas, Spot(row, do_nothing, (record.name, record.is_bot)), "side")
            lost = _("{count} of {most}", count=record.hands_lost, most=record.hands)
            figures = (record.matches, record.wins, canvas.render(lost), record.streak, record.best_streak)
            _draw_row(canvas, row, _name(canvas, record), [*map(str, figures)], look)
            if look == "focus":
                _draw_against(canvas, lower, record)
                trend = record.trend.text if record.trend else ""
                canvas.paragraph(lower.row(lower.height, 2).inset(6), trend, "felt strong", "centre")
        self.draw_scroll_marks(canvas, upper)
        self.buttons(canvas, room.row(-1), [Item(_("Back"), self._back)], can_have_focus=False)


def _draw_row(canvas: Canvas, row: Box, name: str, figures: list[Text], look: str) -> None:
    canvas.put(row.x + 2, row.y, name, f"{look} strong")
    widths = [
        max(canvas.width_of(each), least) + 2 for each, least in zip(_COLUMNS, _LEAST_WIDTHS, strict=True)
    ]
    x = row.right - 1 - sum(widths)
    for text, columns in zip(figures, widths, strict=True):
        canvas.line(Box(x + 1, row.y, columns - 1), text, look, "right")
        x += columns


def _draw_against(canvas: Canvas, frame: Box, record: PlayerRecord) -> None:
    """Those whom they have met most, each with a bar that the two share by how often each was higher."""
    canvas.titled_frame(frame, _("Who finished higher"))
    inside = frame.inset(2, 1)
    for number, other in enumerate(record.against[: inside.height]):
        row = inside.row(number)
        bar = row.inset(_NAME_WIDTH + 6)
        left, right = (
            Box(row.x, row.y, bar.x - row.x - 1),
            Box(bar.right + 1, row.y, row.right - bar.right - 1),
        )
        canvas.line(left, f"{_name(canvas, record)} {other.above:3}", "side gold", "right")
        canvas.line(right, f"{other.below:<3} {_name(canvas, other)}", "side chat")
        if decided := other.above + other.below:
            canvas.fill(bar, "side chat", "─")
            canvas.fill(bar._replace(width=round(bar.width * other.above / decided)), "side gold", "■")
