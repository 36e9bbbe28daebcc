"""The lobby on the room's screen: the code for phones, who has arrived, and the buttons for its keyboard."""

from ono99lan.model.commands import Quit
from ono99lan.model.seat_view import SeatView
from ono99lan.model.series import series_at
from ono99lan.player.offers.commands import InvitePhones
from ono99lan.player.seat.presentation import Presentation
from ono99lan.text.language import Text, _, joined
from ono99lan.text.series import queue_text
from ono99lan.text.words import rules_summary
from ono99lan.ui.screen.drawing.invitation import code_size, draw_code, draw_directions
from ono99lan.ui.screen.drawing.series import draw_series
from ono99lan.ui.screen.drawing.side_panel import draw_title
from ono99lan.ui.screen.pages.lobby import Lobby
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas

_WORDS_WIDTH = 38
_PLAYERS_ROWS = 9


class DisplayLobby(Lobby):
    def draw_seat(self, canvas: Canvas, room: Box, shown: Presentation, view: SeatView) -> None:
        phones = self.seat.phones
        assert phones, "without them it has the usual lobby"
        draw_title(canvas, room.row(0), view, None, self.display.join_command)
        page = room.row(1, room.height - 1).centred(130, 44).inset(1)
        body = page.row(0, page.height - 3)
        size = code_size(canvas, body._replace(width=body.width - _WORDS_WIDTH - 2), phones.link.url)
        if size:
            draw_code(canvas, body._replace(width=size[0]).centred(*size), phones.link.url)
            body = Box(body.x + size[0] + 2, body.y, body.width - size[0] - 2, body.height)
        if (series := series_at(view.table)) and series.played and size:
            # By now most know the way in, so one line of it is enough.
            rest = body.row(-_PLAYERS_ROWS, _PLAYERS_ROWS)
            canvas.line(body, f"{phones.link.place} · {phones.link.in_groups}", "felt gold", "centre")
            draw_series(canvas, body.row(1, body.height - _PLAYERS_ROWS - 2), series)
            series = None
        else:
            rest = draw_directions(canvas, body, phones, bool(size), "felt")
        # A full table of eight takes the row that was left free above it.
        self._draw_players(canvas, Box(rest.x, rest.y - 1, rest.width, rest.height + 1), view, series)
        offers = [each for each in shown.at("button") if not isinstance(each.command, InvitePhones | Quit)]
        self._draw_foot(canvas, page, shown, [*map(self._item, offers)])

    def _idle_text(self, canvas: Canvas, shown: Presentation) -> Text:
        """Tell the room the rules and who starts, for nobody may be at the keyboard to want its help."""
        table = shown.view.table
        who = (
            _("The first phone to join runs the table.")
            if table.organiser_name is None
            else shown.banner.text
        )
        return joined(" · ", [queue_text(shown.view) or rules_summary(table.board.rules), who])
