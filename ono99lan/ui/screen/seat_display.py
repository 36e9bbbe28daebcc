"""What the screen keeps about one seat, for all its pages, and the dialogs that its updates open."""

import asyncio
from collections.abc import Callable
from functools import partial

from ono99lan.model import commands as c
from ono99lan.model import notices as n
from ono99lan.model.seat_view import SeatView
from ono99lan.player.laptop.laptop_seat import LaptopSeat
from ono99lan.player.offers.commands import Confirmed, GiveTotal, SeatCommand
from ono99lan.player.offers.spec import Offer, Question
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.rules import events as game
from ono99lan.rules.cards import Move
from ono99lan.text.language import _
from ono99lan.text.words import join_command
from ono99lan.ui.screen.dialogs.phones import InviteDialog
from ono99lan.ui.screen.dialogs.split import SplitDialog
from ono99lan.ui.screen.dialogs.total import TotalDialog
from ono99lan.ui.screen.dialogs.unasked import UnaskedDialog
from ono99lan.ui.screen.held_cards import HeldCards
from ono99lan.ui.screen.option_draft import OptionDraft
from ono99lan.ui.screen.table_display import LAST_CARD_SECONDS, TableDisplay
from ono99lan.ui.screen.toolkit.canvas import Press, do_nothing
from ono99lan.ui.screen.toolkit.dialogs import ChoiceDialog, tell
from ono99lan.ui.screen.toolkit.page import Item, Page, Screen


class SeatDisplay(TableDisplay):
    def __init__(
        self,
        screen: Screen,
        seat: LaptopSeat,
        new_game: Callable[[], None],
        open_review: Callable[[], None],
        turn_page: Callable[["SeatDisplay"], None],
    ) -> None:
        super().__init__(screen, seat.feed)
        self.seat, self.new_game, self._turn_page = seat, new_game, turn_page
        self.open_review = open_review
        self._linger: asyncio.TimerHandle | None = None
        self.options = OptionDraft(seat, screen.repaint)
        self._unsent_chat = ""
        self._question: Question | None = None
        self._seat_on_show: int | None = None

    @property
    def view(self) -> SeatView:
        return self.seat.presentation.view

    @property
    def takes_cards(self) -> bool:
        return len(self.screen.pages) == 1

    def play(self, move: Move, turn: c.TurnId) -> None:
        self.do(c.PlayCard(move, turn))

    @property
    def join_command(self) -> str:
        invitation = self.seat.invitation if self.view.role == "host" else None
        return join_command(invitation.addresses[0], invitation.code) if invitation else ""

    def item(self, offer: Offer, then: Press = do_nothing) -> Item:
        press, key = partial(self.do, offer.command, then), offer.keys.partition(" ")[0]
        item = Item(offer.label, press, key, offer.help, offer.command)
        return item.turned_off() if offer.is_off else item

    def _open_pages(self, kind: type) -> list[Page]:
        return [page for page in self.screen.pages if isinstance(page, kind)]

    def compare_branches(self) -> None:
        if not self._open_pages(SplitDialog):
            SplitDialog(self.screen, self.seat, self.item).open()

    def do(self, command: SeatCommand | Confirmed, then: Press = do_nothing) -> None:
        """Give the seat a command, with a dialog for any question that it asks. `then` follows a yes."""
        self.options.send()
        question = self.seat.do(command)
        if question is None or isinstance(command, Confirmed):
            then()
            return
        if question.wants_total:
            self._ask_for_total(question)
            return
        answers, decline = (
            [self.item(each, then) for each in question.answers],
            Item(question.decline, None, "N"),
        )
        items = [decline, *answers] if question.cautious else [*answers, decline]
        ChoiceDialog(
            self.screen, question.title, question.text, items, lambda: self.seat.question(command) == question
        ).open()

    def _ask_for_total(self, question: Question) -> None:
        answer = question.answers[0].command
        assert isinstance(answer, GiveTotal)
        TotalDialog(
            self.screen,
            question,
            lambda total: self.do(GiveTotal(answer.move, answer.turn, total)),
            lambda: self.seat.question(c.PlayCard(answer.move, answer.turn)) == question,
        ).open()

    @property
    def is_lingering(self) -> bool:
        """Whether the card that ended a hand is still on show."""
        return self._linger is not None and self.view.board.phase != "playing"

    def stop_lingering(self) -> None:
        if self._linger:
            self._linger.cancel()
        self._linger = None
        self._turn_page(self)
        self.screen.repaint()

    def swap_unsent_chat(self, text: str) -> str:
        """Keep what was typed in the chat, and return what was kept before."""
        kept, self._unsent_chat = self._unsent_chat, text
        return kept

    def has_motion(self, view: SeatView) -> bool:
        return super().has_motion(view) and not self.seat.is_skipping(view)

    def hear(self, told: SeatUpdate) -> None:
        view = told.view
        if view and view.seat_on_show != self._seat_on_show:
            # A lifted card would tell the next person at the keyboard about it.
            self._seat_on_show, self.cards = view.seat_on_show, HeldCards()
        match told.change:
            case game.HandEnded() if view and view.table.options.pace_ms and not told.skipped:
                seconds = min(LAST_CARD_SECONDS, view.table.options.pace_ms / 500)
                self._linger = asyncio.get_running_loop().call_later(seconds, self.stop_lingering)
            case n.Mismatch():
                tell(self.screen, told.text, _("This hand does not check out"))
            case n.PhonesInvited() if self.seat.is_headless and self.view.board.phase == "lobby":
                pass  # that lobby shows the code
            case n.PhonesInvited() if self.seat.phones and not self._open_pages(InviteDialog):
                InviteDialog(self.screen, self.seat.phones).open()
            case game.Started():
                for page in self._open_pages(InviteDialog):
                    self.screen.close(page)
                # A review must not hide a rematch.
                if any(page.covers_all for page in self.screen.pages):
                    self.screen.show(self.screen.pages[0])
            # Not over a dialog, where somebody may be typing its key.
            case n.RivalFound(rival) if rival.main and len(self.screen.pages) == 1:
                self.compare_branches()
        super().hear(told)

    def put_question(self) -> None:
        """Open the table's own question, once for as long as it stands."""
        question, was = self.seat.presentation.question, self._question
        self._question = question
        if question and question != was:
            UnaskedDialog(self.screen, self.seat, question).open()
