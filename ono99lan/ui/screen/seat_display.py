"""What the screen keeps about one seat, for all its pages, and how it shows what that is told."""

import asyncio
from collections.abc import Callable
from functools import partial

from ono99lan.model import commands as c
from ono99lan.model import notices as n
from ono99lan.model.events import Paused, RulesChanged, TookOver
from ono99lan.model.seat_view import SeatView
from ono99lan.player.laptop.laptop_seat import LaptopSeat
from ono99lan.player.offers.commands import (
    Action,
    ChooseHeir,
    Confirmed,
    InvitePhones,
    OpenToFriends,
    PlayAgain,
    PutAway,
    QuickMatch,
    SeatCommand,
    SetBell,
)
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.rules import events as game
from ono99lan.rules.cards import Move
from ono99lan.text import screen as say
from ono99lan.text.narration import forgotten_draw
from ono99lan.text.screen_table import SEAT_ASKED
from ono99lan.text.split import COMPARE
from ono99lan.text.words import join_command
from ono99lan.ui.screen.dialogs.phones import ClaimDialog, InviteDialog
from ono99lan.ui.screen.dialogs.split import SplitDialog
from ono99lan.ui.screen.event_log import now
from ono99lan.ui.screen.held_cards import HeldCards
from ono99lan.ui.screen.option_draft import OptionDraft
from ono99lan.ui.screen.table_display import LAST_CARD_SECONDS, TableDisplay
from ono99lan.ui.screen.toolkit.canvas import Press, do_nothing
from ono99lan.ui.screen.toolkit.dialogs import ChoiceDialog, tell
from ono99lan.ui.screen.toolkit.page import Item, Screen

_PAUSE_OFFER_SECONDS = 30
# Somebody who has taken this long over a move may have wandered off.
_PATIENCE_SECONDS = 15
_NEVER = float("-inf")
_NEWS_LOOKS: dict[type, str] = {
    **dict.fromkeys(
        (n.Refusal, n.Declined, n.Hint, n.Problem, n.NoHeir, n.GivingWay, n.NoPhoneYet, TookOver), "gold"
    ),
    **dict.fromkeys(
        (n.SeatPromised, n.HeadStartPromised, n.MuteChanged, n.RivalFound, n.RivalGone, n.LanguageChanged),
        "strong",
    ),
    n.ChatHeard: "chat",
    n.AlreadyEnded: "gold",
    n.PauseAsked: "gold",
}
_KEYS: dict[type, str] = {
    c.DrawCard: "D", c.RequestHint: "H", c.BeReady: "R", c.RequestRematch: "R", c.PlayCard: "R",
    c.RequestSeat: "S", c.StartMatch: "S", c.AddBot: "A", QuickMatch: "K", c.Pause: "S", c.Unpause: "G",
    c.EndMatch: "E", PlayAgain: "P", c.TakeOver: "O", SetBell: "B", c.Quit: "L",
    c.Adjourn: "A", InvitePhones: "I", OpenToFriends: "F", c.RequestPause: "S", c.ComeBack: "B",
    c.SkipToResult: "K", PutAway: "A",
}  # fmt: skip


def _answer_key(answer: Action) -> str:
    if isinstance(answer.command, Confirmed):
        command = answer.command.command
        if isinstance(command, c.Quit) and command.heir:
            return ""
        return "S" if isinstance(command, c.Adjourn) else "Y"
    return "H" if isinstance(answer.command, ChooseHeir) else "C"


class SeatDisplay(TableDisplay):
    def __init__(
        self,
        screen: Screen,
        seat: LaptopSeat,
        new_game: Callable[[], None],
        open_review: Callable[[], None],
        turn_page: Callable[["SeatDisplay"], None],
        wants_motion: bool,
    ) -> None:
        super().__init__(screen, wants_motion)
        self.seat, self.new_game, self._turn_page = seat, new_game, turn_page
        self.open_review = open_review
        self._linger: asyncio.TimerHandle | None = None
        self.options = OptionDraft(seat, screen.repaint)
        self._unsent_chat = ""
        self._seat_on_show: int | None = None
        self._was_solo = seat.is_solo
        self._pause_asked_at = _NEVER
        self._awaited: tuple[object, float] = None, now()

    @property
    def view(self) -> SeatView:
        return self.seat.view

    @property
    def takes_cards(self) -> bool:
        return len(self.screen.pages) == 1

    def play(self, move: Move, turn: c.TurnId) -> None:
        self.do(c.PlayCard(move, turn))

    @property
    def join_command(self) -> str:
        invitation = self.seat.invitation
        return join_command(invitation.addresses[0], invitation.code) if invitation else ""

    def item(self, action: Action) -> Item:
        command = action.command
        if isinstance(command, c.FollowRival):
            return Item(COMPARE(), self.compare_branches, "F", name=c.FollowRival)
        return Item(
            action.label, partial(self.do, command), _KEYS.get(type(command), ""), action.help, command
        )

    def item_or_off(self, action: Action) -> Item:
        return next(iter(self.items(type(action.command))), None) or self.item(action).turned_off()

    def _is_open(self, kind: type) -> bool:
        return any(isinstance(page, kind) for page in self.screen.pages)

    def _close(self, kind: type) -> None:
        for page in self.screen.pages:
            if isinstance(page, kind):
                self.screen.close(page)

    def compare_branches(self) -> None:
        if not self._is_open(SplitDialog):
            SplitDialog(self.screen, self.seat, self.do).open()

    def items(self, *kinds: type) -> list[Item]:
        """The actions of these kinds that are open now."""
        return [self.item(each) for each in self.seat.actions() if isinstance(each.command, kinds)]

    def do(self, command: SeatCommand | Confirmed, then: Press = do_nothing) -> None:
        """Give the seat a command, with a dialog for any question that it asks. `then` follows a yes."""
        self.options.send()
        question = self.seat.do(command)
        if question is None or isinstance(command, Confirmed):
            if isinstance(command, c.RequestSeat):
                self.announce(SEAT_ASKED())
            then()
            return
        answers = [
            Item(each.label, partial(self.do, each.command, then), _answer_key(each), each.help, each.command)
            for each in question.answers
        ]
        decline = Item(question.decline, None, "N")
        items = [decline, *answers] if question.cautious else [*answers, decline]
        ChoiceDialog(
            self.screen, question.title, question.text, items, lambda: self.seat.question(command) == question
        ).open()

    @property
    def is_lingering(self) -> bool:
        """Whether the card that ended a hand is still on show."""
        return self._linger is not None and self.seat.view.board.phase != "playing"

    def stop_lingering(self) -> None:
        if self._linger:
            self._linger.cancel()
        self._linger = None
        self._turn_page(self)
        self.screen.repaint()

    @property
    def pause_offer_lasts(self) -> float:
        """In seconds, after somebody has asked for one."""
        return self._pause_asked_at + _PAUSE_OFFER_SECONDS - now()

    @property
    def patience_lasts(self) -> float:
        """The seconds until the host is offered a nudge."""
        return self._awaited[1] + _PATIENCE_SECONDS - now()

    def keep_unsent_chat(self, text: str) -> None:
        self._unsent_chat = text

    def take_unsent_chat(self) -> str:
        text, self._unsent_chat = self._unsent_chat, ""
        return text

    def _forget_cards_no_longer_on_show(self, view: SeatView) -> None:
        """A hint, a refusal or a lifted card would tell the next person at the keyboard about them."""
        was, self._seat_on_show = self._seat_on_show, view.seat_on_show
        if was != self._seat_on_show:
            self.cards = HeldCards()
            self._news = self._news if self._news and self._news.look == "chat" else None

    def has_motion(self, view: SeatView) -> bool:
        return super().has_motion(view) and not self.seat.is_skipping(view)

    def hear(self, told: SeatUpdate) -> None:
        change, view = told.change, told.view
        self.log.hear(told)
        if view:
            self._forget_cards_no_longer_on_show(view)
        if look := _NEWS_LOOKS.get(type(change)):
            self.announce(told.text, look)
        match change:
            case RulesChanged() if view and view.table.in_match:
                self.announce(told.text)
            case n.Nudged(seat=seat) if view and seat in view.own_seats:
                self.announce(told.text, "alarm")
            case n.PauseAsked():
                self._pause_asked_at = now()
            case game.HandEnded() if view and view.table.options.pace_ms and not told.skipped:
                seconds = min(LAST_CARD_SECONDS, view.table.options.pace_ms / 500)
                self._linger = asyncio.get_running_loop().call_later(seconds, self.stop_lingering)
            case Paused():
                self._pause_asked_at = _NEVER
            case n.Hint(advice):
                self.cards.choose_card(advice.best)
            case n.Mismatch():
                tell(self.screen, told.text, say.MISMATCH_TITLE())
            case n.PhonesInvited() if self.seat.phones and not self._is_open(InviteDialog):
                InviteDialog(self.screen, self.seat.phones).open()
            case n.Joined() if self._was_solo and not self.seat.is_solo:
                self.announce(say.INVITE())
            case game.Started():
                self._close(InviteDialog)
                # A review must not hide a rematch.
                if any(page.covers_all for page in self.screen.pages):
                    self.screen.show(self.screen.pages[0])
            case n.SeatClaimed(person):
                ClaimDialog(self.screen, self.seat, person).open()
            # Not over a dialog, where somebody may be typing its key.
            case n.RivalFound(rival) if rival.main and len(self.screen.pages) == 1:
                self.compare_branches()
            case game.Dealt():
                self.cards, self._news, self.move = HeldCards(), None, None
            case game.Played() if view:
                self._show_move(change, view)
                if told.before and (forgot := forgotten_draw(told.before)):
                    self.announce(forgot)
        if view:
            self.cards.hold(view.hand)
            if (moment := (view.board.phase, view.board.move, view.table.paused)) != self._awaited[0]:
                self._awaited = moment, now()
        if told.rings:
            self.screen.ring()
        self.screen.repaint()
