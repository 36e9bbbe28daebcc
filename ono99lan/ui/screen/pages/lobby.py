"""The lobby: who is seated, how friends get here, the rules to be played, and Start."""

from functools import partial

from ono99lan.model import commands as c
from ono99lan.model.choices import Choices, rules_of
from ono99lan.model.seat_view import SeatView
from ono99lan.player.offers import options
from ono99lan.player.offers.commands import Action, AddCompanion, InvitePhones, QuickMatch
from ono99lan.text import screen as say
from ono99lan.text import status, words
from ono99lan.text.actions import (
    ADD_BOT,
    ADD_COMPANION,
    ADD_COMPANION_HELP,
    ASK_FOR_SEAT,
    QUICK,
    READY,
    START,
)
from ono99lan.text.language import N_, listed, sentences, with_commas, with_full_stop
from ono99lan.ui.cells import fit_name, padded, width
from ono99lan.ui.screen.dialogs.options_form import draw_form
from ono99lan.ui.screen.dialogs.people import ask_for_companion, open_person
from ono99lan.ui.screen.drawing.banner import draw_footnote
from ono99lan.ui.screen.drawing.side_panel import draw_log, draw_title
from ono99lan.ui.screen.pages.seated import SeatedPage
from ono99lan.ui.screen.seat_display import SeatDisplay
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas, Spot
from ono99lan.ui.screen.toolkit.page import Item

_SHORT_LABELS: dict[object, N_] = {c.AddBot: say.BOT_KEY, QuickMatch: say.QUICK_KEY}


class Lobby(SeatedPage):
    def __init__(self, display: SeatDisplay) -> None:
        super().__init__(display)
        self.focus = self._explained = next((item.name for item in self._actions()), None)

    def _actions(self) -> list[Item]:
        """One that is not open at the moment keeps its place."""
        view = self.seat.view
        if view.role == "host":
            wanted = [
                Action(c.StartMatch(), START()),
                Action(c.AddBot(), ADD_BOT()),
                Action(QuickMatch(), QUICK()),
            ]
        elif view.seat is None:
            wanted = [Action(c.RequestSeat(), ASK_FOR_SEAT())]
        else:
            wanted = [Action(c.BeReady(), READY())]
        return [*map(self.display.item_or_off, wanted)]

    def keys(self) -> list[Item]:
        actions = [
            item._replace(label=short()) if (short := _SHORT_LABELS.get(type(item.name))) else item
            for item in self._actions()
        ]
        return [*actions, *self.ways_on()]

    def steady_keys(self) -> list[Item]:
        return [Item(say.MOVE(), None, "←↑↓→"), *super().steady_keys()]

    def update(self, room: Box) -> None:
        # Whoever moves the focus wants its help, which the news would cover.
        if self.focus != self._explained:
            self._explained = self.focus
            self.display.forget_news()

    def draw(self, canvas: Canvas, room: Box) -> None:
        view = self.seat.view
        draw_title(canvas, room.row(0), view, None, say.LOBBY())
        page = room.row(1, room.height - 1).centred(110, 34).inset(1)
        self._draw_invitation(canvas, page.row(0, 2), view)
        body = page.row(2, page.height - 5)
        left = body._replace(width=body.width // 2 - 2)
        right = Box(left.right + 1, body.y, body.width - left.width - 1, body.height)
        self._draw_players(canvas, left, view)
        self._draw_rules(canvas, right, view)
        blocker, way_on = self.blocker()
        self.buttons(
            canvas,
            page.row(-1),
            way_on or [*self._actions(), *self.display.items(InvitePhones), *self.display.items(c.Quit)],
        )
        news = self.display.news(canvas)
        # The log has the chat.
        if text := blocker or (news.text if news and news.look != "chat" else self.seat.reminder()):
            draw_footnote(canvas, page.row(-3, 2), text, "felt gold")
        else:
            canvas.paragraph(page.row(-3, 2), self.focused_help(canvas), "felt", "centre")

    def _draw_invitation(self, canvas: Canvas, box: Box, view: SeatView) -> None:
        host = view.table.seat_of(view.table.host)
        if invitation := self.seat.invitation:
            first = sentences(say.INVITE(), say.INVITE_CODE(code=invitation.code) if invitation.code else "")
            command, others = self.display.join_command, listed(invitation.addresses[1:])
            line = (
                say.INVITE_COMMAND_OR(command=command, others=others)
                if others
                else say.INVITE_COMMAND(command=command)
            )
            canvas.line(box.row(1), line, "felt gold", "centre")
        elif self.seat.next_step(view) == "start":
            first = say.START_WHEN_READY()
        elif host is None:
            first = say.STARTS_BY_ITSELF()
        else:
            first = say.WAITING_FOR_START(name=words.name_of(view.table, host))
        canvas.line(box, first, "felt strong", "centre")

    def _draw_players(self, canvas: Canvas, box: Box, view: SeatView) -> None:
        players = view.table.players
        title = say.PLAYERS_SEATED(players=len(players), seats=view.board.rules.variant.seats)
        canvas.frame(box, "side")
        canvas.line(box, f" {title} ", "side gold", "centre")
        inside = box.inset(1, 1)
        for seat, (person, text) in enumerate(self.seat.people()[: len(players)]):
            row = inside.row(seat)
            look = self.list_row(
                canvas,
                Spot(row, partial(open_person, self.display, person), person, with_full_stop(text)),
                "side",
            )
            facts = with_commas(status.about(view, seat, briefly=True))
            name = fit_name(person.name, max(row.width - 4 - width(facts), 12))
            x = canvas.put(row.x + 2, row.y, name, f"{look} strong") + 1
            canvas.line(
                Box(x, row.y, row.right - x - 1), facts, "side dim" if look == "side" else look, "right"
            )
        if view.table.has_room:
            row = inside.row(len(players))
            look = self.list_row(canvas, Spot(row, self._share, "share", ADD_COMPANION_HELP()), "side")
            canvas.line(row.inset(2), f"+ {ADD_COMPANION()}", "side dim" if look == "side" else look)
        rule = max(len(players) + view.table.has_room, 4)
        canvas.fill(inside.row(rule), "side dim", "─")
        draw_log(canvas, inside.row(rule + 1, inside.height - rule - 1).inset(1), self.display.log.lines)

    def _draw_rules(self, canvas: Canvas, box: Box, view: SeatView) -> None:
        canvas.frame(box, "side")
        canvas.line(box, f" {say.RULES()} ", "side gold", "centre")
        inside, choices = box.inset(1, 1), self.display.options.choices
        among = [each for each in options.AT_THE_TABLE if each is not options.GRACE or not self.seat.is_solo]
        change = self.display.options.change if view.role == "host" else None
        draw_form(self, canvas, inside, among, choices, change, "side")
        chosen = rules_of(choices)
        formats = chosen.variant.formats
        names = max(width(words.value_name(each)) for each in formats)
        for number, match in enumerate(formats):
            rules = rules_of(options.changed(choices, Choices(match=match)))
            length = say.LENGTH(**words.match_size(rules, len(view.table.players)))
            mark, look = ("●", "side calm") if match == chosen.match else (" ", "side dim")
            canvas.line(
                inside.row(number - len(formats)),
                f"{mark} {padded(words.value_name(match), names)} {length}",
                look,
            )

    def _share(self) -> None:
        ask_for_companion(self.screen, lambda name: self.display.do(AddCompanion(name)))
