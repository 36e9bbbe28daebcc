"""What the lobby and the table share: the game menu, and what to do when the match cannot go on."""

from ono99lan.model.events import Options
from ono99lan.peer.clock import now
from ono99lan.player import options
from ono99lan.rules.editions import Rules
from ono99lan.store.settings import Choices
from ono99lan.text import words
from ono99lan.text.rulebook import rulebook
from ono99lan.ui.screen.pages.options_form import draw_form
from ono99lan.ui.screen.pages.people_dialogs import Chat, open_people
from ono99lan.ui.screen.seat_display import Sitting
from ono99lan.ui.screen.toolkit.app import Stage
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.dialogs import ChoiceDialog, Dialog, Reader
from ono99lan.ui.screen.toolkit.page import Item, Page

_HOW = "Playing a card"
_WAYS = (
    "Drag it onto the discard pile, or click it twice. Or press its number, 1 to 4, "
    "or choose it with the arrows and press Enter. Under each card is the total that it would make."
)


def open_rules(stage: Stage, rules: Rules, at_table: Options | None = None) -> None:
    title, *lines = rulebook(rules, at_table)
    headings = [line[2:] for line in lines if line.startswith("# ")]
    paragraphs = [*(line.removeprefix("# ") for line in lines), _HOW, _WAYS]
    stage.open(Reader(stage, title[2:], paragraphs, [*headings, _HOW]))


class SeatedPage(Page):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting.stage)
        self.sitting = sitting
        self._asking: ChoiceDialog | None = None

    def common_keys(self) -> list[Item]:
        sitting, (_, way_on) = self.sitting, self.hitch()
        company = [
            Item("Chat", lambda: self.stage.open(Chat(sitting)), "T"),
            Item("Players", lambda: open_people(sitting), "P"),
        ]
        return [
            *([way_on] if way_on else []),
            *company * (not sitting.peer.identity.solo),
            Item("Rules", self._open_rules, "?"),
            Item("Menu", self._open_menu, "Esc"),
            Item("", self._open_menu, "M"),
            Item("", self.leave, "Q"),
        ]

    def hitch(self) -> tuple[str, Item | None]:
        """Why the match is not going on as it should, and what this player can choose to do."""
        sitting, sight = self.sitting, self.sitting.sight
        if self._asking and sight.role != "lost" and not sight.stalled:
            self._asking.close()
            self._asking = None
        take_over = Item("Take over", self._ask_take_over, "O")
        if sitting.rival and sitting.hosts:
            follow = Item("Follow", sitting.order("follow"), "F")
            return f"{sitting.rival} has gone on with this match at another table.", follow
        if sight.role == "lost":
            waiting = sitting.lost_at + words.ADVICE_SECONDS - now()
            if waiting > 0:
                self.stage.repaint_in(waiting)
                return "The host is gone for now. Looking for the table…", None
            text = "Still no host. Check your Wi-Fi, and wait"
            return (f"{text}.", None) if sight.seat is None else (f"{text}, or take over.", take_over)
        if sight.stalled:
            return "Too many players are away. Waiting for them.", take_over if sitting.hosts else None
        if sight.table.paused and sitting.hosts:
            return "PAUSED", Item("Go on", sitting.order("unpause"), "G")
        return "PAUSED by the host" * sight.table.paused, None

    def _ask_take_over(self) -> None:
        text = (
            "You become the host, and bots play for those who are away. If it is your own Wi-Fi that failed, "
            "the others are playing on without you, and the match would split in two."
        )
        items = [Item("Keep waiting", None), Item("Take over", self.sitting.order("takeover"), "Y")]
        self._asking = ChoiceDialog(self.stage, "Go on without the others?", text, items)
        self.stage.open(self._asking)

    def _open_rules(self) -> None:
        table = self.sitting.sight.table
        open_rules(self.stage, table.board.rules, table.options)

    def _open_log(self) -> None:
        reader = Reader(self.stage, "What has happened", [told.text for told in self.sitting.story.log])
        reader.top = 10_000
        self.stage.open(reader)

    def _open_menu(self) -> None:
        self.stage.open(ChoiceDialog(self.stage, "Menu", "", self._menu))

    def _menu(self) -> list[Item]:
        sitting, table = self.sitting, self.sitting.sight.table
        items = [Item("Back to the game", None), Item("New Game", self._new_game, "N")]
        if sitting.hosts and table.board.phase in ("playing", "between"):
            items += [
                Item("Go on", sitting.order("unpause"), "G")
                if table.paused
                else Item("Pause", sitting.order("pause"), "S"),
                Item("Table options", lambda: self.stage.open(RunningOptions(sitting)), "O"),
                Item("End the match now", self._ask_end, "E"),
            ]
        if not sitting.peer.identity.solo:
            items.append(Item("Chat", lambda: self.stage.open(Chat(sitting)), "T"))
        return [
            *items,
            Item("Players", lambda: open_people(sitting), "P"),
            Item("Rules", self._open_rules, "?"),
            Item("What has happened", self._open_log, "W"),
            Item(
                f"Turn the bell {'off' if sitting.preferences.bell else 'on'}",
                sitting.preferences.switch_bell,
                "B",
            ),
            Item("Leave the table", self.leave, "L"),
            Item("Quit", lambda: self.leave(and_quit=True), "Q"),
        ]

    def _ask_end(self) -> None:
        items = [Item("Play on", None), Item("End the match", self.sitting.order("end"), "Y")]
        self.stage.open(ChoiceDialog(self.stage, "End the match now?", "Whoever is ahead wins.", items))

    def _new_game(self) -> None:
        sitting = self.sitting
        if sitting.peer.identity.solo:
            sitting.new_game()
            return

        def again() -> None:
            if sitting.sight.table.board.phase != "over":
                sitting.order("end")()
            sitting.order("rematch")()

        items = [Item("Stay", None)]
        if sitting.hosts and sitting.sight.table.board.phase != "lobby":
            items.append(
                Item("With these players", again, "P", "Ends this match, and goes back to the lobby.")
            )
        items.append(Item("Against the computer", sitting.new_game, "C", "You leave this table."))
        self.stage.open(ChoiceDialog(self.stage, "New Game", "", items))

    def leave(self, and_quit: bool = False) -> None:
        sitting, sight = self.sitting, self.sitting.sight
        others = [
            each
            for seat, each in enumerate(sight.table.players)
            if each.status == "here" and seat != sight.seat
        ]
        in_match = sight.table.board.phase in ("playing", "between")

        def go(close: bool = False) -> None:
            sitting.order("close" if close else "quit")()
            if and_quit:
                self.stage.stop()

        if sitting.hosts and others:
            text = "If you hand the table over, one of the others becomes the host and they play on."
            items = [
                Item("Hand over and leave", go, "Y"),
                Item("Close the table for everyone", lambda: go(True), "C"),
            ]
        elif in_match and sight.seat is not None:
            text = "The match is saved." if sitting.hosts else "A bot plays for you while you are gone."
            text += " Resume, in the menu, brings you back."
            items = [Item("Leave", go, "Y")]
        else:
            go()
            return
        self.stage.open(ChoiceDialog(self.stage, "Leave the table?", text, [*items, Item("Stay", None, "N")]))


def set_option(sitting: Sitting, change: Choices) -> None:
    sitting.peer.command(
        options.set_command(options.changed(options.choices_at(sitting.sight.table), change))
    )


class RunningOptions(Dialog):
    """What the host can still change once the match has begun."""

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting.stage)
        self._sitting = sitting
        self._options = [*options.RUNNING[1:], *[options.GRACE] * (not sitting.peer.identity.solo)]
        self.focus = self._options[0].key

    def keys(self) -> list[Item]:
        return [Item("Move", None, "↑↓"), Item("Change", None, "←→"), Item("Done", self.close, "Esc")]

    def draw(self, canvas: Canvas, room: Box) -> None:
        sitting = self._sitting
        inside = self.panel(canvas, room.centred(52, len(self._options) + 7), "Table options")
        choices = options.choices_at(sitting.sight.table)
        draw_form(
            self, canvas, inside, self._options, choices, lambda change: set_option(sitting, change), "panel"
        )
        self.buttons(canvas, inside.row(-1), [Item("Done", self.close)])
        canvas.paragraph(inside.row(-4, 2), self.focused.help if self.focused else "", "panel dim")
