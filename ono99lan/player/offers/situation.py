"""All that decides what a person is offered, and what their typed words mean."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from ono99lan.clean_text import bare, loosely, named
from ono99lan.errors import ErrorCode, UserError
from ono99lan.model.commands import Order, Person
from ono99lan.model.notices import LostAdvice
from ono99lan.model.seat_view import SeatView
from ono99lan.player.offers.next_step import Blocker, NextStep
from ono99lan.rules.cards import Move
from ono99lan.text.language import ENGLISH, Language
from ono99lan.text.typed_words import TO, first_word

Asks = Literal["everything", "endings", "cards", "nothing"]
Controls = Literal["mouse", "keys", "touch"]
_MOST_NAMES = 12


class LaptopState(NamedTuple):
    """What only the laptop's own player has a say in.

    `is_left_behind`: the match may have gone on without this laptop, and ended.
    The `stranded` have no other laptop to go to.
    """

    can_serve_phones: bool
    is_left_behind: bool
    companions: list[Person]
    stranded: list[str]


class Situation(NamedTuple):
    """One seat at one moment. A phone has no `laptop`.

    `names_seen` has every name that has been at the table, by its folded form.
    `missed_sums` counts the wrong totals that were given for each card, on this turn.
    """

    view: SeatView
    step: NextStep
    blocker: Blocker | None
    lost_advice: LostAdvice | None = None
    laptop: LaptopState | None = None
    language: Language = ENGLISH
    controls: Controls = "touch"
    asks: Asks = "everything"
    bell: bool = True
    muted: frozenset[str] = frozenset()
    names_seen: Mapping[str, str] = {}
    is_solo: bool = False
    is_saved: bool = False
    is_skipping: bool = False
    is_pause_wanted: bool = False
    missed_sums: Mapping[Move, int] = {}

    @property
    def is_host(self) -> bool:
        return self.view.role == "host"

    @property
    def runs_table(self) -> bool:
        return self.view.runs_table

    def may_order(self, order: Order) -> bool:
        return self.view.may_order(order)

    def person_meant(self, name: str, people: Sequence[Person], if_none: ErrorCode) -> Person:
        """Find one of the people by a name or its start, or else the only one. Raises UserError if unsure."""
        # Spanish and French put a word before a person, as in "dar a Inés". A name may begin with it too.
        for typed in (name, (first_word(name, [TO], self.language) or ("", name))[1]):
            if whole := named(typed, [*dict.fromkeys(each.name for each in people)]):
                return [each for each in people if each.name == whole][-1]
            wanted = loosely(bare(typed))
            if begun := [each for each in people if loosely(each.name).startswith(wanted)]:
                break
        if not people:
            raise UserError(if_none)
        # Once Dan has gone, "Dan" is still his name, and not the start of Daniela's.
        if begun and (gone := named(typed, [*self.names_seen.values()])):
            raise UserError("person_gone", name=gone)
        if len(begun) == 1:
            return begun[0]
        names = [each.name for each in people[:_MOST_NAMES]]
        raise UserError("which_bot" if if_none == "no_bot" else "which_person", names=names)
