"""My matches: the list, and the dialogs for resuming, putting away and deleting one."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from ono99lan.model.played_match import JudgedMatch
from ono99lan.player.history.matches import Match, MatchAction, MyMatches, Unreadable
from ono99lan.player.history.replay import Recording
from ono99lan.text import matches as say
from ono99lan.text.errors import error_text
from ono99lan.text.language import listed, sentences
from ono99lan.text.screen import BACK, CHOOSE, MOVE
from ono99lan.ui.cells import fit, padded
from ono99lan.ui.screen.drawing.side_panel import draw_page_title
from ono99lan.ui.screen.pages.replay import ReplayPage
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas, Press, Spot
from ono99lan.ui.screen.toolkit.dialogs import ChoiceDialog
from ono99lan.ui.screen.toolkit.list_page import ListPage
from ono99lan.ui.screen.toolkit.page import Item, Screen

_KEYS: dict[MatchAction, str] = {"resume": "R", "review": "V", "replay": "W", "put_away": "A", "delete": "D"}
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
                fit(padded(say.when(each.summary), _WHEN_WIDTH) + say.to_resume(each.summary), _LABEL_WIDTH),
                partial(resume, each.path),
                help=say.how_far(each.summary),
                name=each.summary.file,
            )
            for each in matches.unfinished
        ]
        return [*unfinished, Item(say.TITLE(), open_list, "M", say.reading(matches.progress) or say.HELP())]

    ChoiceDialog(screen, say.WHICH_TO_RESUME(), "", items).open()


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
        self._listed: list[Match | Unreadable] = []

    def _buttons(self) -> list[Item]:
        return [
            Item(say.STATS(), partial(self._open_stats, self._come_back), "S"),
            Item(BACK(), self._back, "Esc"),
        ]

    def keys(self) -> list[Item]:
        moving = [Item(MOVE(), None, "↑↓"), Item(CHOOSE(), None, "Enter")] if self._listed else []
        return [*moving, *self._buttons(), Item("", self._back, "Q")]

    def _come_back(self) -> None:
        self.screen.show(self)

    def _open(self, match: Match) -> None:
        presses: dict[MatchAction, Press] = {
            "resume": partial(self._resume, match.path),
            "review": partial(self._review, Recording(match.path).judged),
            "replay": lambda: self.screen.show(
                ReplayPage(self.screen, Recording(match.path), self._come_back)
            ),
            "put_away": partial(self._matches.put_away, match),
            "delete": partial(self._ask_to_delete, match.files, say.delete_warning(match.summary)),
        }
        items = [
            Item(say.ACTIONS[each](), presses[each], _KEYS[each], say.ACTION_HELP[each]())
            for each in match.actions
        ]
        text = sentences(say.who_and_result(match.summary), say.details(match.summary))
        ChoiceDialog(self.screen, say.when(match.summary), text, [*items, Item(BACK(), None)]).open()

    def _open_unreadable(self, journal: Unreadable) -> None:
        delete = partial(self._ask_to_delete, (journal.file,), say.DELETE_FILE(file=journal.file))
        items = [Item(BACK(), None), Item(say.ACTIONS["delete"](), delete, _KEYS["delete"])]
        ChoiceDialog(self.screen, "", error_text(journal.error), items).open()

    def _ask_to_delete(self, files: tuple[str, ...], warning: str) -> None:
        delete = Item(say.DELETE_ANYWAY(), partial(self._matches.delete, files), "Y")
        ChoiceDialog(self.screen, say.DELETE_TITLE(), warning, [Item(say.KEEP(), None, "N"), delete]).open()

    def update(self, room: Box) -> None:
        self._listed = [*self._matches.matches, *self._matches.unreadable]
        names = [each.summary.file if isinstance(each, Match) else each.file for each in self._listed]
        self.show_rows(names, _list_frame(room).height - 3)

    def draw(self, canvas: Canvas, room: Box) -> None:
        draw_page_title(canvas, room.row(0), say.TITLE(), say.reading(self._matches.progress))
        frame = _list_frame(room)
        canvas.frame(frame, "side")
        inside = frame.inset(1, 1)
        if self._listed:
            _draw_columns(canvas, inside, (say.WHEN(), say.PLAYERS(), say.RESULT()), "side gold", "side gold")
        elif not self._matches.progress:
            canvas.paragraph(inside.centred(60, 2), say.NONE_YET(), "side", "centre")
        for number, at in enumerate(self.in_view, 1):
            self._draw_row(canvas, inside.row(number), self._listed[at])
        self.draw_scroll_marks(canvas, frame)
        canvas.paragraph(frame.row(frame.height, 2), self.focused_help(canvas), "felt", "centre")
        self.buttons(canvas, frame.row(frame.height + 2), self._buttons(), can_have_focus=False)

    def _draw_row(self, canvas: Canvas, row: Box, entry: Match | Unreadable) -> None:
        if isinstance(entry, Match):
            summary = entry.summary
            spot = Spot(row, partial(self._open, entry), summary.file, say.details(summary))
            texts, result_look = (
                (say.when(summary), listed(summary.names), say.result(summary)),
                _LOOKS.get(summary.state, "side dim"),
            )
        else:
            spot = Spot(row, partial(self._open_unreadable, entry), entry.file)
            texts, result_look = ("", entry.file, say.UNREADABLE()), "side danger"
        look = self.list_row(canvas, spot, "side")
        _draw_columns(canvas, row, texts, look, result_look if look == "side" else look)


def _draw_columns(canvas: Canvas, row: Box, texts: tuple[str, str, str], look: str, last_look: str) -> None:
    when, players, result = texts
    result_width = row.width * 3 // 10
    canvas.line(Box(row.x + 2, row.y, _WHEN_WIDTH), when, look)
    canvas.line(
        Box(row.x + 2 + _WHEN_WIDTH, row.y, row.width - _WHEN_WIDTH - result_width - 4), players, look
    )
    canvas.line(Box(row.right - result_width, row.y, result_width), result, last_look)
