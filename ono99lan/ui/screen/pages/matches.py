"""My matches: the list, and the dialogs for resuming, putting away and deleting one."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from ono99lan.model.played_match import JudgedMatch
from ono99lan.model.series import ranking
from ono99lan.player.history import match_words
from ono99lan.player.history.matches import Match, MatchAction, MyMatches, RecordedSeries, Unreadable
from ono99lan.player.history.replay import Recording
from ono99lan.player.learning.review_words import REVIEW_HELP
from ono99lan.text.cells import fit, padded
from ono99lan.text.errors import error_text
from ono99lan.text.language import Text, _, labelled, listed, pgettext, sentences
from ono99lan.text.series import series_standings, series_title
from ono99lan.ui.screen.drawing.side_panel import draw_page_title
from ono99lan.ui.screen.pages.replay import ReplayPage
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas, Press, Spot
from ono99lan.ui.screen.toolkit.dialogs import ChoiceDialog
from ono99lan.ui.screen.toolkit.list_page import ListPage
from ono99lan.ui.screen.toolkit.page import MOVE, Item, Screen

_LOOKS = {"finished": "side", "unfinished": "side gold"}
_WHEN_WIDTH = 18
_LABEL_WIDTH = 60
OpenReview = Callable[[Callable[[], Awaitable[JudgedMatch]]], None]


def choose_what_to_resume(
    screen: Screen, matches: MyMatches, resume: Callable[[Path], None], open_list: Press
) -> None:
    def items() -> list[Item]:
        unfinished = [
            Item(
                fit(
                    padded(screen.render(match_words.when(each.summary)), _WHEN_WIDTH)
                    + screen.render(match_words.to_resume(each.summary)),
                    _LABEL_WIDTH,
                ),
                partial(resume, each.path),
                help=match_words.how_far(each.summary),
                name=each.summary.file,
            )
            for each in matches.unfinished
        ]
        return [
            *unfinished,
            Item(_("My matches"), open_list, "M", match_words.reading(matches.progress) or match_words.HELP),
        ]

    ChoiceDialog(screen, _("Which match?"), "", items).open()


def _file_of(entry: Match | RecordedSeries | Unreadable) -> str:
    first = entry.matches[-1] if isinstance(entry, RecordedSeries) else entry
    return first.summary.file if isinstance(first, Match) else first.file


def _list_frame(room: Box) -> Box:
    return room.row(1, room.height - 4).inset(1).centred(120, 42)


class MatchesPage(ListPage):
    def __init__(
        self,
        screen: Screen,
        matches: MyMatches,
        resume: Callable[[Path], None],
        review: OpenReview,
        open_stats: Callable[[Press], None],
        back: Press,
    ) -> None:
        super().__init__(screen)
        self._matches, self._resume, self._back = matches, resume, back
        self._review, self._open_stats = review, open_stats
        self._listed: list[Match | RecordedSeries | Unreadable] = []

    def _buttons(self) -> list[Item]:
        return [
            Item(_("Stats"), partial(self._open_stats, self._come_back), "S"),
            Item(_("Back"), self._back, "Esc"),
        ]

    def keys(self) -> list[Item]:
        moving = (
            [
                Item(MOVE, None, "↑↓"),
                Item(_("Choose"), None, "Enter"),
            ]
            if self._listed
            else []
        )
        return [*moving, *self._buttons(), Item("", self._back, "Q")]

    def _come_back(self) -> None:
        self.screen.show(self)

    def _open(self, match: Match) -> None:
        def replay() -> None:
            self.screen.show(ReplayPage(self.screen, Recording(match.path), self._come_back))

        put_away = partial(self._matches.put_away, match)
        delete = partial(self._ask_to_delete, match.files, match_words.delete_warning(match))
        every: dict[MatchAction, Item] = {
            "resume": Item(
                _("Resume"), partial(self._resume, match.resume_path), "R", _("Go on from where it stopped.")
            ),
            "review": Item(
                _("Review"), partial(self._review, Recording(match.path).judged), "V", REVIEW_HELP
            ),
            "replay": Item(_("Replay"), replay, "W", _("Watch it again, move by move.")),
            "put_away": Item(
                _("Put away"), put_away, "A", _("It stays in this list, and Resume no longer offers it.")
            ),
            "delete": Item(_("Delete"), delete, "D", _("Remove it from this computer, and from the stats.")),
        }
        items = [every[each] for each in match.actions]
        text = sentences(match_words.who_and_result(match.summary), match_words.details(match.summary))
        ChoiceDialog(
            self.screen, match_words.when(match.summary), text, [*items, Item(_("Back"), None)]
        ).open()

    def _open_series(self, recorded: RecordedSeries) -> None:
        items = [
            Item(
                labelled(match_words.when(each.summary), match_words.result(each.summary)),
                partial(self._open, each),
                name=each.summary.file,
            )
            for each in recorded.matches
        ]
        if recorded.open:
            items.insert(0, Item(_("Resume"), partial(self._resume, recorded.open.resume_path), "R"))
        ChoiceDialog(
            self.screen, _("Series"), series_standings(recorded.series), [*items, Item(_("Back"), None)]
        ).open()

    def _open_unreadable(self, journal: Unreadable) -> None:
        delete = partial(
            self._ask_to_delete,
            (journal.file,),
            _("The file {file} will be gone for good.", file=journal.file),
        )
        items = [Item(_("Back"), None), Item(_("Delete"), delete, "D")]
        ChoiceDialog(self.screen, "", error_text(journal.error), items).open()

    def _ask_to_delete(self, files: tuple[str, ...], warning: Text) -> None:
        delete = Item(_("Delete it for good"), partial(self._matches.delete, files), "Y")
        ChoiceDialog(
            self.screen,
            _("Delete this match?"),
            warning,
            [Item(pgettext("the match", "Keep it"), None, "N"), delete],
        ).open()

    def update(self, room: Box) -> None:
        self._listed = [*self._matches.entries, *self._matches.unreadable]
        self.show_rows([*map(_file_of, self._listed)], _list_frame(room).height - 3)

    def draw(self, canvas: Canvas, room: Box) -> None:
        draw_page_title(canvas, room.row(0), _("My matches"), match_words.reading(self._matches.progress))
        frame = _list_frame(room)
        canvas.frame(frame, "side")
        inside = frame.inset(1, 1)
        if self._listed:
            _draw_columns(canvas, inside, (_("When"), _("Players"), _("Result")), "side gold", "side gold")
        elif not self._matches.progress:
            canvas.paragraph(inside.centred(60, 2), match_words.NONE_YET, "side", "centre")
        for number, at in enumerate(self.in_view, 1):
            self._draw_row(canvas, inside.row(number), self._listed[at])
        self.draw_scroll_marks(canvas, frame)
        canvas.paragraph(frame.row(frame.height, 2), self.focused_help(canvas), "felt", "centre")
        self.buttons(canvas, frame.row(frame.height + 2), self._buttons(), can_have_focus=False)

    def _draw_row(self, canvas: Canvas, row: Box, entry: Match | RecordedSeries | Unreadable) -> None:
        if isinstance(entry, RecordedSeries):
            first, names = (
                entry.matches[-1].summary,
                listed(each.score.name for each in ranking(entry.series)),
            )
            spot = Spot(row, partial(self._open_series, entry), _file_of(entry), series_title(entry.series))
            texts = (
                match_words.when(first),
                labelled(_("Series"), names),
                match_words.series_result(entry.series),
            )
            result_look = "side gold" if entry.open else "side"
        elif isinstance(entry, Match):
            summary = entry.summary
            spot = Spot(row, partial(self._open, entry), summary.file, match_words.details(summary))
            texts, result_look = (
                (match_words.when(summary), listed(summary.names), match_words.result(summary)),
                _LOOKS.get(summary.state, "side dim"),
            )
        else:
            spot = Spot(row, partial(self._open_unreadable, entry), entry.file)
            texts, result_look = ("", entry.file, _("cannot be read")), "side danger"
        look = self.list_row(canvas, spot, "side")
        _draw_columns(canvas, row, texts, look, result_look if look == "side" else look)


def _draw_columns(
    canvas: Canvas, row: Box, texts: tuple[Text, Text, Text], look: str, last_look: str
) -> None:
    when, players, result = texts
    result_width = row.width * 3 // 10
    canvas.line(Box(row.x + 2, row.y, _WHEN_WIDTH), when, look)
    # A long list of names is cut short here. Choosing the row shows them all.
    names = Box(row.x + 2 + _WHEN_WIDTH, row.y, row.width - _WHEN_WIDTH - result_width - 4)
    canvas.line(names, fit(canvas.render(players), names.width), look)
    canvas.line(Box(row.right - result_width, row.y, result_width), result, last_look)
