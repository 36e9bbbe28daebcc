"""What the menu's choices do. It listens for tables for as long as the menu is open."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from ono99lan.errors import UserError
from ono99lan.model import limits
from ono99lan.peer import starting
from ono99lan.peer.choices import player_name, rules_of
from ono99lan.peer.nearby import OTHERS_SECONDS, Found, Nearby, find
from ono99lan.store.settings import Choices
from ono99lan.table.effects import Finish
from ono99lan.text import words
from ono99lan.ui.screen.pages.menu import Menu
from ono99lan.ui.screen.pages.setup import HostSetup
from ono99lan.ui.screen.pages.table_menu import open_rules
from ono99lan.ui.screen.toolkit.dialogs import ChoiceDialog, TextDialog
from ono99lan.ui.screen.toolkit.page import Item

if TYPE_CHECKING:
    from ono99lan.ui.screen.navigator import Game

_LONGEST = 60


class Foyer:
    def __init__(self, game: "Game") -> None:
        self._game, self._stage, self._preferences = game, game.stage, game.preferences
        self._nearby = Nearby(self._choices.interface, self._tables_changed)
        self._wish: tuple[bool, str | None] | None = None
        self._busy: asyncio.Task[None] | None = None
        self._unfinished = starting.unfinished_table()
        self._address = ""
        unfinished = self._unfinished.id if self._unfinished else None
        self._stage.show(Menu(self._stage, self._nearby, self._actions, self._join, unfinished))

    @property
    def _choices(self) -> Choices:
        return self._preferences.choices

    async def close(self) -> None:
        if self._busy:
            self._busy.cancel()
        await self._nearby.close()

    def _actions(self) -> list[Item]:
        game, stage, table = self._game, self._stage, self._unfinished
        resume = "There is no unfinished match."
        if table:
            resume = f"Go back to the match between {words.listed([each.name for each in table.players])}."
        bell = self._preferences.bell
        return [
            Item("Host", lambda: stage.open(HostSetup(stage, self._preferences, self._host)), "H",
                 "Open a table for friends on this Wi-Fi."),
            Item("New Game", game.new_game, "N", "Play against the computer."),
            Item("Resume", self._resume, "R", resume),
            Item("Join by address", self._ask_address, "A", "For a table that is not in the list."),
            Item("Rules", lambda: open_rules(stage, rules_of(self._choices)), "?", "Learn the game."),
            Item("Your name", self._rename, "Y", f"You are {player_name(self._choices)}."),
            Item("Bell: on" if bell else "Bell: off", self._preferences.switch_bell,
                 "B",                 "The bell rings when it is your turn."),
            Item("Quit", stage.stop, "Q", "Leave the game."),
        ]  # fmt: skip

    def ask_name(self) -> None:
        # Whoever has a match to go back to has a name there, and may be in a hurry.
        if not self._choices.name and not self._unfinished:
            self._rename()

    def _rename(self) -> None:
        def named(name: str) -> None:
            self._preferences.choose(Choices(name=name))

        ask, name = "What should the other players call you?", player_name(self._choices)
        self._stage.open(TextDialog(self._stage, "Welcome to O'NO 99", ask, limits.NAME_CHARS, named, name))

    def _host(self, choices: Choices) -> None:
        self._game.sit_at(starting.host(choices, self._game.manner))

    def _resume(self) -> None:
        self._game.sit_at(starting.resume(self._choices, self._game.manner))

    def _ask_address(self) -> None:
        def look_for(text: str) -> None:
            self._address = text
            # The host's screen shows a whole command, and some will copy all of it.
            target, _, code = (
                text.removeprefix("ono99lan").strip().removeprefix("join ").partition(" --code ")
            )
            self._busy = asyncio.create_task(self._look_for(target, code or None))

        ask = "Type the address from the host's screen, such as 192.168.1.20."
        self._stage.open(
            TextDialog(self._stage, "Join by address", ask, 2 * _LONGEST, look_for, self._address)
        )

    async def _look_for(self, target: str, code: str | None) -> None:
        waiting = ChoiceDialog(self._stage, "", f"Looking for {target}…", [Item("Stop", None)])
        self._stage.open(waiting)
        try:
            tables = await find(target, self._choices.interface, lambda _: None)
            if waiting in self._stage.pages:
                waiting.close()
                self.join_one_of(tables, False, code)
        except UserError as trouble:
            self._stage.tell(str(trouble))
        finally:
            waiting.close()

    def join_one_of(self, tables: Sequence[Found] | None, watch: bool, code: str | None) -> None:
        if tables is None:
            self._wish = watch, code
        elif len(tables) == 1:
            self._join(tables[0], watch, code)
        else:
            items = [
                Item(
                    f"{each.listing.name} at {each.where}",
                    partial(self._join, each, watch, code),
                    help=words.listing_words(each.listing, not each.trouble),
                )
                for each in tables
            ]
            self._stage.open(ChoiceDialog(self._stage, "Which table?", "", items))

    def _tables_changed(self) -> None:
        self._stage.repaint()
        if self._wish and not self._busy and any(not each.trouble for each in self._nearby.tables):
            self._busy = asyncio.create_task(self._join_the_only_table(*self._wish))

    async def _join_the_only_table(self, watch: bool, code: str | None) -> None:
        await asyncio.sleep(OTHERS_SECONDS)
        tables = [each for each in self._nearby.tables if not each.trouble]
        # Whoever has opened a dialog meanwhile has made another plan.
        if tables and len(self._stage.pages) == 1:
            try:
                self.join_one_of(tables, watch, code)
            except UserError as trouble:
                self._stage.tell(str(trouble))

    def _join(self, table: Found, watch: bool, code: str | None = None) -> None:
        if (
            table.listing.locked
            and not code
            and not table.trouble
            and not starting.has_seat_at(table, self._choices)
        ):
            self._ask_code(table, watch, f"{table.listing.name} is private. Ask its host for the code.")
            return

        def turned_away(finish: Finish) -> bool:
            if finish.code == "wrong_code":
                self._ask_code(table, watch, finish.text)
            elif finish.code == "full":
                items = [Item("Watch", partial(self._join, table, True, code), "W"), Item("Back", None)]
                self._stage.open(
                    ChoiceDialog(
                        self._stage,
                        "The table is full",
                        "You can watch, or ask the host to make room.",
                        items,
                    )
                )
            return finish.code in ("wrong_code", "full")

        self._game.sit_at(starting.join(table, self._choices, self._game.manner, watch, code), turned_away)

    def _ask_code(self, table: Found, watch: bool, ask: str) -> None:
        self._stage.open(
            TextDialog(self._stage, "The table's code", ask, _LONGEST, partial(self._join, table, watch))
        )
