"""The ladder: a row for each player, and for the one in focus their rating over time and who beats them."""

from functools import partial

from ono99lan.player.history import match_words
from ono99lan.player.history.matches import MyMatches
from ono99lan.player.history.rating import FIRST_RATING
from ono99lan.player.history.stats import Company, HeadToHead, PlayerRecord, Span
from ono99lan.text.cells import fit_name
from ono99lan.text.errors import error_text
from ono99lan.text.language import Text, _, joined, sentences
from ono99lan.text.words import sums_right
from ono99lan.ui.screen.drawing.chart import draw_ratings_chart
from ono99lan.ui.screen.drawing.side_panel import draw_page_title
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas, Press, Spot, do_nothing
from ono99lan.ui.screen.toolkit.dialogs import ChoiceDialog
from ono99lan.ui.screen.toolkit.list_page import ListPage
from ono99lan.ui.screen.toolkit.page import MOVE, Item, Screen

_COLUMNS = (_("Rating"), _("Matches"), _("Wins"), _("Hands lost"), _("Streak"))
_LEAST_WIDTHS = (5, 4, 4, 11, 5)
_NAME_WIDTH = 22
_NEXT_SPAN: dict[Span, Span] = {"all": "year", "year": "month", "month": "all"}


def _name(canvas: Canvas, player: PlayerRecord | HeadToHead, most: int) -> str:
    return fit_name(canvas.render(match_words.player_name(player.name, player.level)), most)


class StatsPage(ListPage):
    """It opens on the matches with people, if there are any."""

    def __init__(self, screen: Screen, matches: MyMatches, back: Press) -> None:
        super().__init__(screen)
        self._matches, self._back = matches, back
        self._records: list[PlayerRecord] = []
        self._chosen: Company | None = None
        self._span: Span = "all"

    @property
    def _company(self) -> Company:
        return self._chosen or ("people" if self._matches.records("people") else "bots")

    def _switch_company(self) -> None:
        self._chosen = "bots" if self._company == "people" else "people"

    def _switch_span(self) -> None:
        self._span = _NEXT_SPAN[self._span]

    def _choose_spelling(self, name: str) -> None:
        matches = self._matches
        items = [Item(each, partial(matches.merge, each, name)) for each in matches.people if each != name]
        if matches.spellings_of(name):
            items.insert(0, Item(_("Count their spellings apart again"), partial(matches.part, name), "P"))
        text = _("Which other name is also {name}? It can be undone here.", name=name)
        ChoiceDialog(self.screen, _("Merge"), text, [Item(_("Back"), None), *items]).open()

    def _buttons(self) -> list[Item]:
        person = next(
            (each.name for each in self._records if each[:2] == self.focus and not each.is_bot), None
        )
        merge = Item(_("Merge"), partial(self._choose_spelling, person or ""), "M")
        return [
            Item(
                match_words.COMPANIES["bots" if self._company == "people" else "people"],
                self._switch_company,
                "B",
            ),
            Item(match_words.SPANS[_NEXT_SPAN[self._span]], self._switch_span, "T"),
            merge if person else merge.turned_off(),
            Item(_("Back"), self._back, "Esc"),
        ]

    def keys(self) -> list[Item]:
        moving = [Item(MOVE, None, "↑↓")] if self._records else []
        return [*self._buttons(), *moving, Item("", self._back, "Q")]

    def _frames(self, room: Box) -> tuple[Box, Box]:
        players = len(self._records)
        page = room.row(1, room.height - 4).inset(1).centred(96, max(2 * players + 4, 14))
        upper = min(players + 3, (page.height + 3) // 2) if players else page.height
        return page.row(0, upper), page.row(upper, page.height - upper)

    def update(self, room: Box) -> None:
        # Rating thousands of matches takes too long to do again after each few that are read.
        is_reading = self._matches.progress is not None and not self._matches.is_counting_mistakes
        self._records = self._records if is_reading else self._matches.records(self._company, self._span)
        self.show_rows([each[:2] for each in self._records], self._frames(room)[0].height - 3)

    def draw(self, canvas: Canvas, room: Box) -> None:
        matches, (upper, lower) = self._matches, self._frames(room)
        draw_page_title(canvas, room.row(0), _("Stats"), match_words.reading(matches.progress))
        self.buttons(canvas, room.row(-1), self._buttons(), can_have_focus=False)
        title = joined(" · ", [match_words.COMPANIES[self._company], match_words.SPANS[self._span]])
        inside = canvas.titled_frame(upper, title)
        if self._records:
            _draw_row(canvas, inside, "", [*_COLUMNS], "side gold")
        elif not matches.progress:
            nothing = (
                _("No such match was finished in that time.") if matches.records() else match_words.NO_STATS
            )
            canvas.paragraph(inside.centred(60, 2), nothing, "side", "centre")
        if any(each.is_provisional for each in self._records):
            canvas.caption(
                upper.row(-1).inset(2)._replace(width=upper.width - 10), match_words.PROVISIONAL, "side dim"
            )
        for number, at in enumerate(self.in_view, 1):
            record, row = self._records[at], inside.row(number)
            look = self.list_row(canvas, Spot(row, do_nothing, record[:2]), "side")
            _draw_row(canvas, row, _name(canvas, record, _NAME_WIDTH), _figures(record), look)
            if look == "focus":
                _draw_detail(canvas, lower, record)
                more = error_text(matches.warning) if matches.warning else _more_about(record)
                canvas.paragraph(lower.row(lower.height, 2).inset(1), more, "felt strong", "centre")
        self.draw_scroll_marks(canvas, upper)


def _figures(record: PlayerRecord) -> list[Text]:
    return [
        f"{record.rating}{'?' if record.is_provisional else ' '}",
        str(record.matches),
        str(record.wins),
        _("{count} of {most}", count=record.hands_lost, most=record.hands),
        str(record.streak),
    ]


def _more_about(record: PlayerRecord) -> Text:
    return sentences(
        sums_right(record.sums_right, record.sums) if record.sums else "",
        _("Best streak: {count}.", count=record.best_streak),
        _("Matches left early: {count}.", count=record.left) if record.left else "",
        record.trend.text if record.trend else "",
    )


def _draw_row(canvas: Canvas, row: Box, name: str, figures: list[Text], look: str) -> None:
    widths = [
        max(canvas.width_of(each), least) + 2 for each, least in zip(_COLUMNS, _LEAST_WIDTHS, strict=True)
    ]
    x = row.right - 1 - sum(widths)
    canvas.put(row.x + 2, row.y, fit_name(name, x - row.x - 2), f"{look} strong")
    for text, columns in zip(figures, widths, strict=True):
        canvas.line(Box(x + 1, row.y, columns - 1), text, look, "right")
        x += columns


def _draw_detail(canvas: Canvas, box: Box, record: PlayerRecord) -> None:
    left = box._replace(width=box.width * 2 // 5)
    draw_ratings_chart(canvas, canvas.titled_frame(left, _("Rating")), [FIRST_RATING, *record.ratings])
    frame = Box(left.right, box.y, box.width - left.width, box.height)
    inside = canvas.titled_frame(frame, _("Who finished higher")).inset(1)
    # Each has a bar that the two share by how often each was higher.
    for number, other in enumerate(record.against[: inside.height]):
        row = inside.row(number)
        bar = Box(row.x + 4, row.y, row.width - _NAME_WIDTH - 9)
        canvas.put(row.x, row.y, f"{other.above:3}", "side gold")
        canvas.put(bar.right + 1, row.y, f"{other.below:<3} {_name(canvas, other, _NAME_WIDTH)}", "side chat")
        if decided := other.above + other.below:
            canvas.fill(bar, "side chat", "─")
            canvas.fill(bar._replace(width=round(bar.width * other.above / decided)), "side gold", "■")
