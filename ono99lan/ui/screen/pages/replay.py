"""A recorded match on the table, a step at a time."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from ono99lan.errors import UserError
from ono99lan.player.history.match_words import hand_briefly
from ono99lan.player.history.replay import Recording, ReplayStep
from ono99lan.player.seat.feed import Feed
from ono99lan.rules.events import Dealt, HandEnded, MatchEnded
from ono99lan.text.language import _, pgettext
from ono99lan.text.shared import HANDS_UNKNOWN
from ono99lan.ui.screen.drawing.all_hands import draw_all_hands
from ono99lan.ui.screen.drawing.ending import draw_ending
from ono99lan.ui.screen.drawing.hand import draw_hand
from ono99lan.ui.screen.drawing.layout import Layout, layout
from ono99lan.ui.screen.drawing.players import draw_players
from ono99lan.ui.screen.drawing.results import draw_results
from ono99lan.ui.screen.drawing.side_panel import draw_side, draw_title
from ono99lan.ui.screen.held_cards import HeldCards
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas, Press
from ono99lan.ui.screen.toolkit.dialogs import ChoiceDialog
from ono99lan.ui.screen.toolkit.page import Item, Screen
from ono99lan.ui.screen.toolkit.step_page import StepPage

_LOG_STEPS = 60


class ReplayPage(StepPage):
    """Raises UserError if the journal cannot be read."""

    def __init__(
        self,
        screen: Screen,
        recording: Recording,
        leave: Press,
        shows_all: bool = False,
        hand: int | None = None,
    ) -> None:
        super().__init__(screen)
        self._recording, self._leave, self._shows_all = recording, leave, shows_all
        every = recording.steps(verify=True)
        self._unread = (each for each in every if each.view.board.phase != "lobby" and not each.told.is_quiet)
        self._steps = list(islice(self._unread, 1))
        self._at = 0
        if not self._steps:
            raise UserError("nothing_recorded_in", path=recording.path)
        if hand is not None:
            self._go_to_hand(recording.check_hand(hand))
        elif shows_all:
            self._go_to_hand(1)

    def keys(self) -> list[Item]:
        show = _("Your hand") if self._shows_all else _("All hands")
        return [
            *(each._replace(label="") for each in self._moves()),
            Item(pgettext("one card played", "Move"), None, "←→"),
            Item(_("Hand"), None, "↑↓"),
            Item(_("Go to a hand"), self._choose_hand, "G"),
            Item(show, self._turn_cards_over, "A"),
            Item("", partial(self._go_to_hand, 0), "Home"),
            Item("", self._go_to_end, "End"),
        ]

    def steady_keys(self) -> list[Item]:
        return [Item(_("Close"), self._leave, "Esc"), Item("", self._leave, "Q")]

    def _moves(self) -> list[Item]:
        return [
            Item(_("Hand before"), partial(self._skip, -1), "↑"),
            Item(pgettext("to the move before", "Back"), partial(self._step, -1), "←"),
            Item(_("Next"), partial(self._step, 1), "→"),
            Item(_("Next hand"), partial(self._skip, 1), "↓"),
        ]

    def _turn_cards_over(self) -> None:
        self._shows_all = not self._shows_all
        if not self._steps[self._at].view.board.hand_number:
            self._go_to_hand(1)  # before the deal there are no cards to show

    def _choose_hand(self) -> None:
        hands = [
            Item(hand_briefly(number, losers), partial(self._go_to_hand, number))
            for number, losers in self._recording.losers.items()
        ]
        ChoiceDialog(
            self.screen, _("Go to a hand"), "", [*hands, Item(_("The end"), self._go_to_end, "E")]
        ).open()

    def _step(self, by: int) -> bool:
        if self._at + by == len(self._steps):
            self._steps += islice(self._unread, 1)
        moved = 0 <= self._at + by < len(self._steps)
        if moved:
            self._at += by
        return moved

    def _step_until(self, by: int, has_arrived: Callable[[ReplayStep], bool]) -> None:
        while self._step(by) and not has_arrived(self._steps[self._at]):
            pass

    def _skip(self, by: int) -> None:
        self._step_until(by, lambda step: isinstance(step.told.change, Dealt | HandEnded | MatchEnded))

    def _go_to_hand(self, number: int) -> None:
        self._at = 0
        if self._steps[0].view.board.hand_number < number:
            self._step_until(1, lambda step: step.view.board.hand_number >= number)

    def _go_to_end(self) -> None:
        self._step_until(1, lambda _: False)

    def draw(self, canvas: Canvas, room: Box) -> None:
        feed, at, step = Feed(), layout(room), self._steps[self._at]
        for each in self._steps[max(self._at - _LOG_STEPS, 0) : self._at + 1]:
            feed.hear(each.told)
        view = step.view
        draw_title(canvas, room.row(0), view, feed.verdict, _("Replay, move {move}", move=view.board.move))
        if view.board.phase == "over":
            draw_ending(canvas, room.row(1, room.height - 2), view, self._recording.result(view))
        else:
            draw_side(canvas, at.side, view, feed.log)
            self._draw_table(canvas, at, step)
        self.buttons(canvas, at.news.row(1), self._moves())

    def _draw_table(self, canvas: Canvas, at: Layout, step: ReplayStep) -> None:
        view = step.view
        if view.board.result:
            draw_results(canvas, at.ring, view, view.board.result)
        else:
            draw_players(canvas, at, view)
        canvas.paragraph(at.banner._replace(height=2), step.told.text, "felt strong", "centre")
        if view.board.phase != "playing":
            return
        if self._shows_all and step.hands:
            draw_all_hands(canvas, at.hand_room._replace(height=at.hand_room.height + 1), view, step.hands)
            return
        if self._shows_all:
            canvas.line(at.news, HANDS_UNKNOWN, "felt gold", "centre")
        if view.hand:
            cards = HeldCards()
            cards.hold(view.hand)
            draw_hand(canvas, at, view, cards)
