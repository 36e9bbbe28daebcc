"""The first menu: the tables nearby, live, and the other ways to a game."""

from collections.abc import Callable, Sequence
from functools import partial

from ono99lan.found import Found
from ono99lan.model import limits
from ono99lan.model.choices import Choices, rules_of
from ono99lan.player.history import match_words
from ono99lan.player.menu import Menu
from ono99lan.player.seat.preferences import player_name
from ono99lan.text import words
from ono99lan.text.cells import fit_name, width
from ono99lan.text.errors import NO_TABLE_ADVICE, error_text
from ono99lan.text.language import _, joined, pgettext
from ono99lan.text.shared import ASK_NAME, LANGUAGE, LANGUAGE_HELP
from ono99lan.ui.screen.dialogs.joining import JoinDialogs
from ono99lan.ui.screen.dialogs.language import open_languages
from ono99lan.ui.screen.dialogs.rules import open_rules
from ono99lan.ui.screen.dialogs.setup import HostSetup, SoloSetup
from ono99lan.ui.screen.drawing.big_digits import figures
from ono99lan.ui.screen.matches_flow import GoTo, MatchesFlow
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas, Press, Spot
from ono99lan.ui.screen.toolkit.page import MOVE, Item, Page, Screen
from ono99lan.ui.screen.toolkit.text_dialog import TextDialog

_ACTIONS_WIDTH = 27
_ADDRESS_CHARS = 120
_FILLING_SECONDS = 1.5
_LESSON_HELP = _("A lesson of three minutes, with real cards.")


class MenuPage(Page):
    """It listens for tables until `nearby` is closed."""

    def __init__(
        self, screen: Screen, menu: Menu, go_to: GoTo, flow: MatchesFlow, learn: Callable[[Press], None]
    ) -> None:
        super().__init__(screen)
        self._learn = partial(learn, partial(screen.show, self))
        self._offers_lesson = menu.offers_lesson()
        self._menu, self._go_to = menu, go_to
        self.nearby = menu.nearby(screen.repaint)
        self._flow, self._matches = flow, flow.matches
        self._address = ""
        self._first = 0
        self._steered = False
        self._order_found: list[bytes] = []
        self._opened_at = self.screen.now()

    def ask_name(self) -> None:
        # Whoever has a match to go back to has a name there, and may be in a hurry.
        if not self._menu.preferences.choices.name and not self._menu.was_interrupted():
            self._rename(is_first_start=True)

    def drawn(self, spots: list[Spot]) -> None:
        super().drawn(spots)
        # Not before the first frame, which must not wait for it.
        self._flow.begin_reading()

    def join(self, tables: Sequence[Found], watch: bool, code: str | None = None) -> None:
        self._go_to(self._menu.join(tables, JoinDialogs(self.screen), watch, code))

    def _actions(self) -> list[Item]:
        screen, menu, preferences = self.screen, self._menu, self._menu.preferences
        flow, back = self._flow, partial(screen.show, self)
        host = HostSetup(screen, menu, lambda: self._go_to(menu.host()))
        display = HostSetup(screen, menu, lambda: self._go_to(menu.display()))
        solo = SoloSetup(screen, menu, lambda: self._go_to(menu.solo()))
        bell = partial(preferences.choose, Choices(bell=not preferences.bell))
        return [
            Item(
                pgettext("open a table", "Host"), host.open, "H", _("Open a table for friends on this Wi-Fi.")
            ),
            Item(
                _("Host without playing"),
                display.open,
                "D",
                _("This screen shows the table to the room, and everyone plays on a phone."),
            ),
            Item(_("New Game"), solo.open, "N", _("Play against the computer.")),
            Item(_("Resume"), partial(flow.resume, back), "R", flow.resume_help),
            Item(_("My matches"), partial(flow.open_list, back), "M", match_words.HELP),
            Item(
                _("Stats"),
                partial(flow.open_stats, back),
                "S",
                _("Matches, wins and streaks, who beats whom, and who is improving."),
            ),
            Item(_("Join by address"), self._ask_address, "A", _("For a table that is not in the list.")),
            Item(_("Learn to play"), self._begin_lesson, "L", _LESSON_HELP),
            Item(
                _("Rules"),
                lambda: open_rules(screen, rules_of(preferences.choices)),
                "?",
                _("Learn the game."),
            ),
            Item(
                _("Your name"), self._rename, "Y", _("You are {name}.", name=player_name(preferences.choices))
            ),
            Item(
                _("Bell: on") if preferences.bell else _("Bell: off"),
                bell,
                "B",
                _("The bell rings when it is your turn."),
            ),
            Item(LANGUAGE, partial(open_languages, screen, preferences.choose_language), "U", LANGUAGE_HELP),
            Item(_("Quit"), screen.stop, "Q", _("Leave the game.")),
        ]

    def _begin_lesson(self) -> None:
        self._offers_lesson = False
        self._learn()

    def _rename(self, is_first_start: bool = False) -> None:
        preferences = self._menu.preferences

        def named(name: str) -> None:
            preferences.choose(Choices(name=name))

        old = player_name(preferences.choices)
        title = _("Welcome to O'NO 99")
        # Letters to click would be the first thing that a newcomer sees. Whoever needs them has Your name.
        TextDialog(self.screen, title, ASK_NAME, limits.NAME_CHARS, named, old, not is_first_start).open()

    def _ask_address(self) -> None:
        def look_for(text: str) -> None:
            self._address = text
            self._go_to(
                self._menu.join_typed(text, JoinDialogs(self.screen)), _("Looking for {target}…", target=text)
            )

        TextDialog(
            self.screen,
            _("Join by address"),
            _("Type the address from the host's screen, such as 192.168.1.20."),
            _ADDRESS_CHARS,
            look_for,
            self._address,
        ).open()

    def keys(self) -> list[Item]:
        table = next((each for each in self.nearby.tables if each.listing.id == self.focus), None)
        watch = [Item(_("Watch"), partial(self.join, [table], True), "W")] if table else []
        enter = Item(_("Join") if table else _("Choose"), None, "Enter")
        return [Item(MOVE, None, "←↑↓→"), enter, *watch]

    def steady_keys(self) -> list[Item]:
        return [item if item.key in "?Q" else item._replace(label="") for item in self._actions()]

    def on_key(self, key: str) -> None:
        self._steered |= key in ("up", "down", "left", "right", "tab", "backtab")
        spot, first = self.focused, next((each for each in self.spots if each.name), None)
        if key in ("left", "right") and spot and first:
            others = [each for each in self.spots if each.name and each.box.x != spot.box.x]
            self.focus = others[0].name if others else self.focus
        else:
            super().on_key({"up": "backtab", "down": "tab"}.get(key, key))

    def on_move(self, x: int, y: int, held: bool) -> bool:
        moved = super().on_move(x, y, held)
        self._steered |= moved
        return moved

    def update(self, room: Box) -> None:
        # Once the list has been seen, a new table goes last, where it moves no other.
        ids = [each.listing.id for each in self.nearby.tables]
        seen = (
            self._order_found
            if self._steered or self.screen.now() > self._opened_at + _FILLING_SECONDS
            else []
        )
        self._order_found = [each for each in dict.fromkeys([*seen, *ids]) if each in ids]
        # A table that is open may be the one that the match goes on at, so it stays first.
        last_night = self._matches.has_recent_unfinished
        names = [
            *self._order_found,
            *(["R"] if last_night else []),
            *(["lesson"] if self._offers_lesson else []),
            *(each.key for each in self._actions()),
            "more",
        ]
        if not self._steered or self.focus not in names:
            self.focus = names[0]

    def draw(self, canvas: Canvas, room: Box) -> None:
        tables = sorted(self.nearby.tables, key=lambda each: self._order_found.index(each.listing.id))
        actions = self._actions()
        page = room.centred(110, 34).inset(1)
        top = 1 if page.height > 23 else 0
        for number, line in enumerate(figures("O'NO 99", 2), top):
            canvas.line(page.row(number), line, "felt gold", "centre")
        body = page.row(top + 6, page.height - top - 8)
        left = body._replace(width=body.width - _ACTIONS_WIDTH - 1)
        if self._offers_lesson:
            self._draw_lesson_offer(canvas, left.row(-3, 3))
            left = left._replace(height=left.height - 3)
        self._draw_tables(canvas, left, tables)
        if reading := match_words.reading(self._matches.progress):
            canvas.caption(left.row(-1), reading, "side dim", "centre")
        right = Box(left.right + 1, body.y, _ACTIONS_WIDTH, body.height)
        canvas.frame(right, "side")
        apart = 2 if 2 * len(actions) < right.height else 1
        for number, item in enumerate(actions):
            row = right.inset(1, 1).row(number * apart + (apart == 1 and len(actions) + 2 < right.height))
            look = self.list_row(canvas, item.spot(row, number), "side")
            canvas.line(Box(row.x + 2, row.y, row.width - 5), item.label, f"{look} strong")
            canvas.line(row.inset(1), item.key, "side gold" if look == "side" else look, "right")
        canvas.paragraph(page.row(-2, 2), self.focused_help(canvas), "felt", "centre")

    def _draw_lesson_offer(self, canvas: Canvas, box: Box) -> None:
        canvas.frame(box, "side gold", double=True)
        row = box.inset(1, 1)
        look = self.list_row(canvas, Spot(row, self._begin_lesson, "lesson", _LESSON_HELP), "side")
        look = "side gold" if look == "side" else look
        canvas.line(row.inset(2), _("New to O'NO 99? Learn it in three minutes."), look)
        canvas.line(row.inset(1), "L", look, "right")

    def _draw_tables(self, canvas: Canvas, box: Box, tables: Sequence[Found]) -> None:
        inside = canvas.titled_frame(box, _("Tables nearby"))
        if not tables:
            self._draw_no_tables(canvas, inside.inset(2, 1))
            return
        most = inside.height // 2
        first = self._first if self._first < len(tables) and len(tables) > most else 0
        for number, table in enumerate(tables[first : first + most]):
            self._draw_table(canvas, inside.row(2 * number, 2), table)
        if len(tables) > most:
            more = Spot(box.row(-1).centred(24, 1), partial(self._turn_to, first + most), "more")
            canvas.line(
                more.box,
                _("More of the {tables}…", tables=len(tables)),
                self.list_row(canvas, more, "button"),
                "centre",
            )

    def _turn_to(self, first: int) -> None:
        self._first = first

    def _draw_table(self, canvas: Canvas, box: Box, table: Found) -> None:
        listing = table.listing
        if table.trouble:
            does = error_text(table.trouble)
        elif any(each.summary.table_id == listing.id for each in self._matches.unfinished):
            does = _("Go back to your match at this table.")
        else:
            does = (
                _("Watch, until the host gives you a seat.")
                if listing.playing
                else _("Take a seat at this table.")
            )
        look = self.list_row(canvas, Spot(box, partial(self.join, [table], False), listing.id, does), "side")
        dim, top, facts = "side dim" if look == "side" else look, box.row(0).inset(2), box.row(1).inset(2)
        canvas.line(
            top,
            fit_name(canvas.render(words.table_title(listing.name)), top.width - width(table.where) - 1),
            f"{look} strong",
        )
        canvas.line(top, table.where, dim, "right")
        if table.trouble:
            canvas.line(facts, _("found but not reachable"), "side tense" if look == "side" else look)
            return
        about, watch = (
            canvas.render(words.listing_words(table)),
            canvas.render(joined("", ["[", _("Watch"), "]"])),
        )
        # The status line says what the key does.
        watch = watch if width(f"{about} {watch}") <= facts.width else "[W]"
        canvas.line(facts, about, dim)
        canvas.line(facts, watch, dim, "right")
        button = Box(facts.right - width(watch), facts.y, width(watch))
        canvas.add_spot(Spot(button, partial(self.join, [table], True), label=table.where))

    def _draw_no_tables(self, canvas: Canvas, box: Box) -> None:
        rows = canvas.paragraph(
            box, _("Looking for tables… One shows up here as soon as a friend hosts it."), "side"
        )
        below = box.row(rows + 1, box.height - rows)
        if self.nearby.trouble:
            canvas.paragraph(below, error_text(self.nearby.trouble), "side tense")
        elif (seconds := self.nearby.seconds_until_slow) > 0:
            canvas.expires_in(seconds)
        else:
            canvas.paragraph(below, NO_TABLE_ADVICE, "side dim")
