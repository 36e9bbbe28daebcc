"""The digits at the table. 1 to 4 are the places of your cards, but some people type a card's own number."""

import asyncio
from collections.abc import Callable

from ono99lan.model.commands import TurnId
from ono99lan.rules.cards import HAND_SIZE, MOVES, Card
from ono99lan.text.language import _
from ono99lan.text.words import card_name
from ono99lan.ui.screen.table_display import TableDisplay
from ono99lan.ui.screen.toolkit.keyboard_layouts import PERHAPS_DIGITS

_PLACES = [str(slot + 1) for slot in range(HAND_SIZE)]
CARD_KEYS = (*"0123456789-", *PERHAPS_DIGITS)
# How long the 0 of a 10 may take to follow its 1.
_NEXT_DIGIT_SECONDS = 0.6


class CardKeys:
    def __init__(self, display: TableDisplay, play: Callable[[int, TurnId], None]) -> None:
        self._display, self._play = display, play
        self._typed, self._typed_at = "", float("-inf")

    def press(self, key: str, turn: TurnId) -> None:
        slots = self._display.cards.slots
        typed = self._with_earlier_digits(key)
        place = PERHAPS_DIGITS.get(typed, typed)
        slot = _PLACES.index(place) if place in _PLACES else None
        number = "-10" if typed.startswith("-") else typed
        numbered = next((card for card in slots if card == number), None)
        if slot is None or slots[slot] is None:
            self._lift(slots.index(numbered) if numbered else None)
        elif numbered and slots[slot] != numbered:
            self._lift(slot, other=numbered)
        elif typed != place:
            self._lift(slot)
        elif typed == "1" and "10" in slots and slots[slot] != "10":
            self._display.cards.choose(slot)
            asyncio.get_running_loop().call_later(
                _NEXT_DIGIT_SECONDS, self._play_unless_more_came, slot, turn
            )
        else:
            self._play(slot, turn)

    def _with_earlier_digits(self, key: str) -> str:
        longer = self._typed + key
        goes_on = self._display.screen.now() < self._typed_at + _NEXT_DIGIT_SECONDS and any(
            each.startswith(longer) for each in MOVES
        )
        self._typed, self._typed_at = longer if goes_on else key, self._display.screen.now()
        return self._typed

    def _play_unless_more_came(self, slot: int, turn: TurnId) -> None:
        display = self._display
        if self._typed == "1" and display.cards.chosen == slot and display.takes_cards:
            self._play(slot, turn)
            display.screen.repaint()

    def _lift(self, slot: int | None, other: Card | None = None) -> None:
        display = self._display
        display.cards.choose(slot)
        if slot is not None and (card := display.cards.slots[slot]):
            name = card_name(card, display.view.board.rules)
            if other:
                place = display.cards.slots.index(other) + 1
                display.feed.announce(
                    _(
                        "[{key}] is the {card}, and Enter plays it. Your {key} is at [{place}].",
                        card=name,
                        key=other,
                        place=place,
                    )
                )
            else:
                display.feed.announce(_("Press Enter to play the {card}.", card=name))
