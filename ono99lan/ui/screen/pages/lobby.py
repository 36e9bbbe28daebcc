"""The lobby: who is seated, how friends get here, the rules to be played, and Start."""

from functools import partial

from ono99lan.model.choices import Choices, rules_of
from ono99lan.model.seat_view import SeatView
from ono99lan.model.series import series_at
from ono99lan.model.table import Series
from ono99lan.player.offers import options
from ono99lan.player.offers.commands import AddCompanion
from ono99lan.player.seat.presentation import Presentation, banner
from ono99lan.text import status, words
from ono99lan.text.cells import fit_name, padded, width
from ono99lan.text.language import Text, _, joined, listed, sentences, with_commas, with_full_stop
from ono99lan.text.series import queue_text
from ono99lan.text.shared import ADD_COMPANION_HELP, INVITE
from ono99lan.ui.screen.dialogs.options_form import draw_form
from ono99lan.ui.screen.dialogs.people import ask_for_companion, open_person
from ono99lan.ui.screen.drawing.banner import draw_footnote
from ono99lan.ui.screen.drawing.plate import draw_emblem
from ono99lan.ui.screen.drawing.series import draw_series
from ono99lan.ui.screen.drawing.side_panel import draw_log, draw_title
from ono99lan.ui.screen.pages.seated import SeatedPage
from ono99lan.ui.screen.seat_display import SeatDisplay
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas, Spot
from ono99lan.ui.screen.toolkit.page import MOVE, Item

_LEAST_NAME = 10


class Lobby(SeatedPage):
    def __init__(self, display: SeatDisplay) -> None:
        super().__init__(display)
        self.focus = self._explained = next((item.name for item in self.keys()), None)

    def keys(self) -> list[Item]:
        return [
            *self.shortcuts("button", "key"),
            *(each._replace(label="") for each in self.items("presets")),
        ]

    def steady_keys(self) -> list[Item]:
        return [Item(MOVE, None, "←↑↓→"), *super().steady_keys()]

    def update(self, room: Box) -> None:
        # Whoever moves the focus wants its help, which the news would cover.
        if self.focus != self._explained:
            self._explained = self.focus
            self.seat.feed.forget_news()

    def draw_seat(self, canvas: Canvas, room: Box, shown: Presentation, view: SeatView) -> None:
        draw_title(canvas, room.row(0), view, None, _("Lobby"))
        page = room.row(1, room.height - 1).centred(110, 34).inset(1)
        self._draw_invitation(canvas, page.row(0, 2), view)
        body = page.row(2, page.height - 5)
        left = body._replace(width=body.width // 2 - 2)
        right = Box(left.right + 1, body.y, body.width - left.width - 1, body.height)
        self._draw_players(canvas, left, view, series_at(view.table))
        self._draw_rules(canvas, right, view)
        self._draw_foot(canvas, page, shown, self.items("button"))

    def _draw_foot(self, canvas: Canvas, page: Box, shown: Presentation, buttons: list[Item]) -> None:
        self.buttons(canvas, page.row(-1), buttons)
        # The log has the chat.
        news = shown.news.text if shown.news and shown.news.tone != "chat" else shown.reminder
        if text := shown.banner.text if shown.is_blocked else news:
            draw_footnote(canvas, page.row(-3, 2), text, "felt gold")
        else:
            canvas.paragraph(page.row(-3, 2), self._idle_text(canvas, shown), "felt", "centre")

    def _idle_text(self, canvas: Canvas, shown: Presentation) -> Text:
        return self.focused_help(canvas)

    def _draw_invitation(self, canvas: Canvas, box: Box, view: SeatView) -> None:
        if invitation := self.seat.invitation:
            first = sentences(
                INVITE, _("The code is: {code}", code=invitation.code) if invitation.code else ""
            )
            command, others = self.display.join_command, listed(invitation.addresses[1:])
            line = (
                _("Or they type: {command} (or {others})", command=command, others=others)
                if others
                else _("Or they type: {command}", command=command)
            )
            canvas.line(box.row(1), line, "felt gold", "centre")
        elif self.shown.step == "start":
            first = _("Change whatever you like, and start.")
        else:
            first = banner(view, "await_start", "keys").text
        canvas.line(box, first, "felt strong", "centre")

    def _draw_players(self, canvas: Canvas, box: Box, view: SeatView, series: Series | None) -> None:
        """Draw the players, and under them the standings of the `series`, or else the log."""
        players = view.table.players
        title = _("Players: {players} of {seats}", players=len(players), seats=view.board.rules.variant.seats)
        inside = canvas.titled_frame(box, title)
        for seat, (person, text) in enumerate(
            [*self.seat.people().items()][: min(len(players), inside.height)]
        ):
            row = inside.row(seat)
            look = self.list_row(
                canvas,
                Spot(row, partial(open_person, self.display, person), person, with_full_stop(text)),
                "side",
            )
            _draw_player(canvas, row, view, seat, look)
        can_share = view.table.has_room and not self.seat.is_headless
        if can_share:
            row = inside.row(len(players))
            look = self.list_row(canvas, Spot(row, self._share, "share", ADD_COMPANION_HELP), "side")
            canvas.line(
                row.inset(2),
                joined(" ", ["+", _("Share this keyboard")]),
                "side dim" if look == "side" else look,
            )
        rule = max(len(players) + can_share, 4)
        if (queue := queue_text(view)) and rule < inside.height:
            rule += canvas.paragraph(
                inside.row(rule, min(inside.height - rule, 2)).inset(1), queue, "side gold"
            )
        if series and series.played and rule + 1 < inside.height:
            draw_series(canvas, box.row(rule + 1, box.height - rule - 1), series)
        elif rule + 1 < inside.height:
            canvas.fill(inside.row(rule), "side dim", "─")
            draw_log(canvas, inside.row(rule + 1, inside.height - rule - 1).inset(1), self.shown.log)

    def _draw_rules(self, canvas: Canvas, box: Box, view: SeatView) -> None:
        canvas.titled_frame(box, _("Rules"))
        inside, choices = box.inset(1, 1), self.display.options.choices
        among = options.changeable(view.table, self.seat.is_solo)
        change = self.display.options.change if view.runs_table else None
        draw_form(self, canvas, inside, among, choices, change, "side")
        self.buttons(canvas, box.row(-1), self.items("presets"))
        chosen = rules_of(choices)
        formats = chosen.variant.formats
        if len(options.suited(among, choices)) + len(formats) > inside.height:
            formats = (chosen.match,)
        names = max(canvas.width_of(words.value_name(each)) for each in formats)
        for number, match in enumerate(formats):
            rules = rules_of(options.changed(choices, Choices(match=match)))
            length = _(
                "about {moves} moves, {minutes} min", **words.match_size(rules, len(view.table.players))
            )
            mark, look = ("●", "side calm") if match == chosen.match else (" ", "side dim")
            canvas.line(
                inside.row(number - len(formats)),
                f"{mark} {padded(canvas.render(words.value_name(match)), names)} {canvas.render(length)}",
                look,
            )

    def _share(self) -> None:
        ask_for_companion(self.screen, lambda name: self.display.do(AddCompanion(name)))


def _draw_player(canvas: Canvas, row: Box, view: SeatView, seat: int, look: str) -> None:
    """Draw a name, and as many whole facts as fit. The first go first, and the help has them all."""
    name, facts = view.table.players[seat].name, status.about(view, seat, briefly=True)
    room = row.width - 5
    while facts and canvas.width_of(with_commas(facts)) > room - min(width(name), _LEAST_NAME):
        facts.pop(0)
    x = draw_emblem(canvas, row.x + 1, row.y, seat) + 1
    canvas.put(x, row.y, fit_name(name, room - canvas.width_of(with_commas(facts))), f"{look} strong")
    canvas.line(row.inset(1), with_commas(facts), "side dim" if look == "side" else look, "right")
