"""The lobby: who is seated, how friends get here, the rules to be played, and Start."""

from functools import partial

from ono99lan.model.seat_view import SeatView
from ono99lan.peer.choices import rules_of
from ono99lan.player import options
from ono99lan.store.settings import Choices
from ono99lan.table.host.seating import has_room
from ono99lan.text import status as telling
from ono99lan.text import words
from ono99lan.ui.screen.drawing.side_panel import draw_log, draw_title
from ono99lan.ui.screen.pages.options_form import draw_form
from ono99lan.ui.screen.pages.people_dialogs import open_person
from ono99lan.ui.screen.pages.table_menu import SeatedPage, set_option
from ono99lan.ui.screen.seat_display import Sitting
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.cells import fit_name, width
from ono99lan.ui.screen.toolkit.page import Item, Spot


class Lobby(SeatedPage):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self.focus = self._explained = next((item.label for item in self._actions()), None)

    def _actions(self) -> list[Item]:
        sitting, sight = self.sitting, self.sitting.sight
        table = sight.table
        if sitting.hosts:
            start = "Deal the first hand." if len(table.players) > 1 else "Wait for a friend, or add a bot."
            items = [Item("Start", sitting.order("start"), "S", start)]
            if has_room(table):
                bot = f"Seat a computer player, at the level {table.options.level}."
                items.append(Item("Add a bot", sitting.order("add_bot"), "A", bot))
            if not table.board.rules.box.last_one_wins:
                quick = partial(set_option, sitting, options.QUICK)
                items.append(
                    Item("Quick match", quick, "K", "One token each, so your second loss puts you out.")
                )
            return items
        if sight.seat is None:
            return [Item("Ask for a seat", sitting.order("sit"), "S")]
        ready = Item("Ready", sitting.order("ready"), "R", "Tell the others that you want to begin.")
        return [] if table.players[sight.seat].ready else [ready]

    def keys(self) -> list[Item]:
        short = {"Add a bot": "Bot", "Quick match": "Quick"}
        actions = [item._replace(label=short.get(item.label, item.label)) for item in self._actions()]
        return [*actions, *self.common_keys()[:-4], Item("Move", None, "←↑↓→"), *self.common_keys()[-4:]]

    def draw(self, canvas: Canvas, room: Box) -> None:
        sitting, sight = self.sitting, self.sitting.sight
        draw_title(canvas, room.row(0), sight, "", "Lobby")
        page = room.row(1, room.height - 1).centred(110, 34).inset(1)
        self._draw_invitation(canvas, page.row(0, 2), sight)
        body = page.row(2, page.height - 5)
        left = body._replace(width=body.width // 2 - 2)
        right = Box(left.right + 1, body.y, body.width - left.width - 1, body.height)
        self._draw_players(canvas, left, sight)
        self._draw_rules(canvas, right, sight)
        hitch, way_on = self.hitch()
        self.buttons(
            canvas, page.row(-1), [way_on] if way_on else [*self._actions(), Item("Leave", self.leave)]
        )
        if self.focus != self._explained:
            self._explained = self.focus
            sitting.forget_news()
        news, focused = sitting.news(), self.focused
        news = news if news and news.look != "chat" else None  # the log has it
        if hitch or news:
            canvas.paragraph(
                page.row(-3, 2), news.text if news and not hitch else hitch, "felt gold", "centre"
            )
        elif focused:
            canvas.paragraph(page.row(-3, 2), focused.help, "felt", "centre")

    def _draw_invitation(self, canvas: Canvas, box: Box, sight: SeatView) -> None:
        table, code = sight.table, self.sitting.peer.identity.code
        if invitation := self.sitting.invitation:
            first = "Friends start ono99lan and pick this table." + (f" The code is: {code}" if code else "")
            second = f"Or they type: {invitation}"
        elif self.sitting.hosts:
            first, second = "Change whatever you like, and start.", ""
        elif table.seat_of(table.host) is None:
            first, second = "The match starts when enough players are here and ready.", ""
        else:
            first, second = f"Waiting for {words.name_of(table, table.seat_of(table.host))} to start.", ""
        canvas.line(box, first, "felt strong", "centre")
        canvas.line(box.row(1), second, "felt gold", "centre")

    def _draw_players(self, canvas: Canvas, box: Box, sight: SeatView) -> None:
        table = sight.table
        canvas.frame(box, "side")
        canvas.line(
            box, f" Players: {len(table.players)} of {table.board.rules.box.seats} ", "side gold", "centre"
        )
        inside = box.inset(1, 1)
        for seat, player in enumerate(table.players):
            row, about = inside.row(seat), telling.who(sight, seat)
            spot = Spot(row, partial(open_person, self.sitting, player.name), f"seat {seat}", f"{about}.")
            look = self.list_row(canvas, spot, "side")
            facts = about.removeprefix(player.name).removeprefix(", ").replace("the host", "host")
            name = fit_name(player.name, max(row.width - 4 - width(facts), 12))
            x = canvas.put(row.x + 2, row.y, name, f"{look} strong") + 1
            canvas.line(
                Box(x, row.y, row.right - x - 1), facts, "side dim" if look == "side" else look, "right"
            )
        rule = max(len(table.players), 4)
        canvas.fill(inside.row(rule), "side dim", "─")
        draw_log(canvas, inside.row(rule + 1, inside.height - rule - 1).inset(1), self.sitting.story.log)

    def _draw_rules(self, canvas: Canvas, box: Box, sight: SeatView) -> None:
        sitting, table = self.sitting, sight.table
        canvas.frame(box, "side")
        canvas.line(box, " Rules ", "side gold", "centre")
        inside, choices = box.inset(1, 1), options.choices_at(table)
        among = [
            each
            for each in options.AT_THE_TABLE
            if each is not options.GRACE or not sitting.peer.identity.solo
        ]
        draw_form(self, canvas, inside, among, choices, self._change if sitting.hosts else None, "side")
        formats = table.board.rules.box.formats
        for number, match in enumerate(formats):
            rules = rules_of(options.changed(choices, Choices(match=match)))
            chosen = match == table.board.rules.match
            text = f"{'●' if chosen else ' '} {match:6} {words.length_words(rules, len(table.players))}"
            canvas.line(inside.row(number - len(formats)), text, "side calm" if chosen else "side dim")

    def _change(self, change: Choices) -> None:
        set_option(self.sitting, change)
        self.sitting.preferences.follow(options.choices_at(self.sitting.sight.table))
