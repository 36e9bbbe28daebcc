"""The dialog for a question that the table puts by itself, such as who somebody is."""

from functools import partial

from ono99lan.player.offers.spec import Question
from ono99lan.player.seat.seat import Seat
from ono99lan.ui.screen.toolkit.dialogs import ChoiceDialog
from ono99lan.ui.screen.toolkit.page import Item, Screen


class UnaskedDialog(ChoiceDialog):
    """It may open over somebody's typing, so no letter answers it. Esc is a no."""

    def __init__(self, screen: Screen, seat: Seat, question: Question) -> None:
        assert question.on_decline, "somebody is waiting for the answer"
        self._decline = partial(seat.do, question.on_decline)
        answers = [Item(each.label, partial(seat.do, each.command)) for each in question.answers]
        no = Item(question.decline, self._decline)
        items = [no, *answers] if question.cautious else [*answers, no]
        super().__init__(
            screen, question.title, question.text, items, lambda: seat.presentation.question == question
        )

    def on_key(self, key: str) -> None:
        if key != "space":
            super().on_key(key)

    def go_back(self) -> None:
        self.closing(self._decline)()

    def on_click_elsewhere(self, x: int, y: int) -> None:
        """A click that was meant for the table is no answer."""
