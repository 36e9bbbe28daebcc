"""What the lobby and the table share: their common keys, and the menu behind Esc."""

from functools import partial

from ono99lan.model import commands as c
from ono99lan.player.offers import options
from ono99lan.player.offers.commands import (
    InvitePhones,
    OpenToFriends,
    PlayAgain,
    PutAway,
    SetBell,
    SetLanguage,
)
from ono99lan.text import screen as say
from ono99lan.text.actions import STAY
from ono99lan.ui.screen.dialogs.language import language_item
from ono99lan.ui.screen.dialogs.options_form import draw_form
from ono99lan.ui.screen.dialogs.people import ChatDialog, open_people
from ono99lan.ui.screen.dialogs.rules import open_rules
from ono99lan.ui.screen.seat_display import SeatDisplay
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.dialogs import ChoiceDialog, Dialog, Reader
from ono99lan.ui.screen.toolkit.page import Item, Page


class SeatedPage(Page):
    display: SeatDisplay

    def __init__(self, display: SeatDisplay) -> None:
        super().__init__(display.screen)
        self.display = display
        self.seat = display.seat

    def touched(self) -> None:
        self.seat.touch()

    def blocker(self) -> tuple[str, list[Item]]:
        """Why the match is not going on, if it is not, and the way on, if there is one."""
        blocker = self.seat.blocker()
        if blocker is None:
            return "", []
        way_on = [self.display.item(blocker.action)] if blocker.action else []
        return blocker.text, [*way_on, *self.display.items(PutAway)]

    def ways_on(self) -> list[Item]:
        way_on = self.blocker()[1]
        if self.seat.view.rivals:
            way_on += [each for each in self.display.items(c.FollowRival)[:1] if each not in way_on]
        return way_on

    def steady_keys(self) -> list[Item]:
        menu = ChoiceDialog(self.screen, say.MENU(), "", self._menu).open
        leave = partial(self.display.do, c.Quit())
        company = [] if self.seat.is_solo else [*self._phones(), self._players(), self._chat()]
        unlisted = [Item("", menu, "M"), Item("", leave, "Q")]
        return [*company, self._rules(), Item(say.MENU(), menu, "Esc"), *unlisted]

    def _chat(self) -> Item:
        return Item(say.CHAT(), lambda: ChatDialog(self.display).open(), "T")

    def _players(self) -> Item:
        return Item(say.PLAYERS(), partial(open_people, self.display), "P")

    def _phones(self) -> list[Item]:
        return [each._replace(label=say.PHONES_KEY()) for each in self.display.items(InvitePhones)]

    def _rules(self) -> Item:
        table = self.seat.view.table
        return Item(say.RULES(), partial(open_rules, self.screen, table.board.rules, table.options), "?")

    def _open_log(self) -> None:
        Reader(
            self.screen, say.LOG(), [(line.text, False) for line in self.display.log.lines], at_end=True
        ).open()

    def _menu(self) -> list[Item]:
        display = self.display
        items = [Item(say.BACK_TO_GAME(), None), Item(say.NEW_GAME(), self._new_game, "N")]
        if ending := display.items(c.EndMatch):
            running = Item(
                say.TABLE_OPTIONS(), lambda: RunningOptions(display).open(display.options.send), "O"
            )
            items += [*display.items(c.Pause, c.Unpause), running, *ending, *display.items(c.Adjourn)]
        items += display.items(c.RequestPause)
        items += [each._replace(key="") for each in display.items(c.TakeOver)]
        items += [*display.items(InvitePhones), *display.items(OpenToFriends)]
        if not self.seat.is_solo:
            items.append(self._chat())
        return [
            *items,
            self._players(),
            self._rules(),
            Item(say.LOG(), self._open_log, "W"),
            *display.items(SetBell),
            language_item(self.screen, lambda choice: display.do(SetLanguage(choice))),
            Item(say.LEAVE_TABLE(), partial(display.do, c.Quit()), "L"),
            Item(say.QUIT(), partial(display.do, c.Quit(), self.screen.stop), "Q"),
        ]

    def _new_game(self) -> None:
        display = self.display
        if self.seat.is_solo:
            display.new_game()
            return
        solo = Item(say.AGAINST_COMPUTER(), display.new_game, "C", say.AGAINST_COMPUTER_HELP())
        ChoiceDialog(
            self.screen, say.NEW_GAME(), "", [Item(STAY(), None), *display.items(PlayAgain), solo]
        ).open()


class RunningOptions(Dialog):
    """What the host can still change once the match has begun."""

    def __init__(self, display: SeatDisplay) -> None:
        super().__init__(display.screen)
        self._display = display
        self._options = options.RUNNING if display.seat.is_solo else (*options.RUNNING, options.GRACE)
        self.focus = self._options[0].key

    def keys(self) -> list[Item]:
        return [
            Item(say.MOVE(), None, "↑↓"),
            Item(say.CHANGE(), None, "←→"),
            Item(say.DONE(), self.close, "Esc"),
        ]

    def draw(self, canvas: Canvas, room: Box) -> None:
        draft = self._display.options
        inside = self.panel(canvas, room.centred(52, len(self._options) + 7), say.TABLE_OPTIONS())
        draw_form(self, canvas, inside, self._options, draft.choices, draft.change, "panel")
        self.buttons(canvas, inside.row(-1), [Item(say.DONE(), self.close)])
        canvas.paragraph(inside.row(-4, 3), self.focused_help(canvas), "panel dim")
