"""The questions that joining a table asks, as dialogs."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from ono99lan.addresses import CODE_CHARS
from ono99lan.errors import UserError
from ono99lan.found import Found
from ono99lan.player.menu import JoinQuestions, WhenFull
from ono99lan.text.errors import error_text
from ono99lan.text.language import Text, _
from ono99lan.text.shared import JOIN_THE_QUEUE
from ono99lan.text.words import listing_words, table_at, table_title
from ono99lan.ui.screen.toolkit.dialogs import ChoiceDialog, Dialog
from ono99lan.ui.screen.toolkit.page import Item, Screen
from ono99lan.ui.screen.toolkit.text_dialog import TextDialog

T = TypeVar("T")


class JoinDialogs(JoinQuestions):
    """Closing one with no answer cancels the join."""

    def __init__(self, screen: Screen) -> None:
        super().__init__()
        self._screen = screen

    async def which_table(self, tables: Sequence[Found]) -> Found:
        def dialog(answer: Callable[[Found], None]) -> Dialog:
            items = [Item(table_at(each), partial(answer, each), help=listing_words(each)) for each in tables]
            return ChoiceDialog(self._screen, _("Which table?"), "", items)

        return await _answer_to(dialog)

    async def code(self, table: Found) -> str:
        return await self._ask_code(
            _("{table} is private. Ask its host for the code.", table=table_title(table.listing.name))
        )

    async def another_code(self, refusal: UserError) -> str:
        return await self._ask_code(error_text(refusal))

    async def _ask_code(self, ask: Text) -> str:
        return await _answer_to(partial(TextDialog, self._screen, _("The table's code"), ask, CODE_CHARS))

    async def when_full(self) -> WhenFull:
        def dialog(answer: Callable[[WhenFull], None]) -> Dialog:
            items = [
                Item(
                    JOIN_THE_QUEUE,
                    partial(answer, "queue"),
                    "J",
                    _("You watch, and get a seat when your turn comes."),
                ),
                Item(
                    _("Open a second table"),
                    partial(answer, "second_table"),
                    "O",
                    _("You host it, with the same rules."),
                ),
                Item(_("Watch"), partial(answer, "watch"), "W"),
                Item(_("Back"), None),
            ]
            return ChoiceDialog(self._screen, _("The table is full"), "", items)

        return await _answer_to(dialog)


async def _answer_to(dialog: Callable[[Callable[[T], None]], Dialog]) -> T:
    loop = asyncio.get_running_loop()
    answer: asyncio.Future[T] = loop.create_future()
    # A dialog closes just before it gives its answer, so the cancelling waits until after that.
    dialog(answer.set_result).open(on_close=lambda: loop.call_soon(answer.cancel))
    return await answer
