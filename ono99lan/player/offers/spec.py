"""What a command's spec consists of, and the offers and questions that it makes."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Any, Generic, Literal, NamedTuple, TypeVar, cast, get_args

from ono99lan.errors import ErrorCode, UserError
from ono99lan.model.commands import Order, Person, PersonOrder
from ono99lan.model.permissions import is_open_to_all, targets
from ono99lan.player.offers.commands import Confirmed, SeatCommand
from ono99lan.player.offers.situation import Asks, Situation
from ono99lan.text.language import Text
from ono99lan.text.typed_words import TypedLine, Verb

C = TypeVar("C", bound=SeatCommand)
P = TypeVar("P", bound=PersonOrder)
OfferPlace = Literal[
    "hand",  # a card to play
    "step",  # what the table is waiting for
    "button",
    "key",  # on the screen, it has a key and no button
    "always",  # likewise, and it does not come and go
    "menu",
    "settings",  # the end of the menu
    "new_game",
    "presets",  # beside the lobby's options
    "people",  # the list of who is here
    "person",  # the dialog about one of them
]
# A dialog that a front end opens, to get the command's arguments or to explain it first.
OfferDialog = Literal["chat", "options", "language", "person", "split", "invite", "name"]


class Urgency(IntEnum):
    """There is room for few buttons, so only the most urgent are shown."""

    IDLE = 0
    USUAL = 1
    ASKED_FOR = 2
    BEFORE_THE_DEAL = 3
    OWN_MOVE = 4
    WAY_ON = 5


class Offer(NamedTuple):
    """Something that a front end shows. Its `command` goes to `Seat.do`, unless it opens a `dialog`.

    Of its `keys`, which have spaces between them, the first is shown, with the `short_label` if it has one.
    One that `is_off` does nothing, and only keeps its place. One that `is_minor` does not stand out.
    """

    command: SeatCommand | Confirmed
    label: Text
    help: Text = ""
    keys: str = ""
    place: OfferPlace = "button"
    urgency: Urgency = Urgency.USUAL
    dialog: OfferDialog | None = None
    short_label: Text = ""
    is_off: bool = False
    is_minor: bool = False


class Question(NamedTuple):
    """What is asked before a command that might be regretted.

    `decline` is the label for doing nothing. If `cautious`, that is the answer to offer first.
    Somebody is waiting for the answer to one that comes unasked, so declining it sends `on_decline`.
    If it `wants_total`, its one answer is a `GiveTotal`, and the front end puts the number in.
    """

    title: Text
    text: Text
    answers: list[Offer]
    decline: Text
    cautious: bool = True
    on_decline: SeatCommand | None = None
    wants_total: bool = False


def yes(command: SeatCommand, label: Text, help_: Text = "", key: str = "Y") -> Offer:
    """Make the answer that carries a command out."""
    return Offer(Confirmed(command), label, help_, key)


class CommandSpec(Generic[C]):
    """All that the front ends know of the command `C`. For a plain one, the attributes are enough.

    It is offered at its `place` while it `is_open`. Its question is for the seats that `asked_in` names.
    A phone may give any order, and any other command that `is_for_phones`.
    """

    label: Text = ""
    help: Text = ""
    keys = ""
    place: OfferPlace = "menu"
    verbs: tuple[Verb, ...] = ()
    asked_in: tuple[Asks, ...] = ("everything",)
    is_for_host = False
    is_for_phones = False

    def __init__(self) -> None:
        self.kind: Any = get_args(vars(type(self))["__orig_bases__"][0])[0]
        self.id: str = self.kind.__name__
        self.is_order = issubclass(self.kind, Order)
        self.is_for_phones |= self.is_order

    def offer(self, command: C, **changes: Any) -> Offer:
        usual: dict[str, Any] = {
            "label": self.label,
            "help": self.help,
            "keys": self.keys,
            "place": self.place,
        }
        return Offer(command, **(usual | changes))

    def is_open(self, now: Situation) -> bool:
        return self.is_order and now.may_order(self.kind())

    def offers(self, now: Situation) -> Iterable[Offer]:
        return [self.offer(self.kind())] if self.is_open(now) else []

    def offers_about(self, now: Situation, person: Person) -> Iterable[Offer]:
        """Give those for a person's dialog. An order that is not allowed is left out afterwards."""
        return []

    def read(self, line: TypedLine, now: Situation) -> SeatCommand | None:
        """Read a line with one of its verbs, or raise UserError. None leaves it to the verb's next spec."""
        check_no_words(line)
        return cast(C, self.kind())

    def question(self, command: C, now: Situation) -> Question | None:
        return None

    def unasked(self, now: Situation) -> Question | None:
        """Give a question that the table puts to this person by itself, which this command answers."""
        return None


class PersonSpec(CommandSpec[P]):
    """The spec of an order about one person. `nobody` is the error for when there is nobody to name."""

    place: OfferPlace = "person"
    nobody: ErrorCode = "nobody_else"

    def is_open(self, now: Situation) -> bool:
        return False

    def offers_about(self, now: Situation, person: Person) -> Iterable[Offer]:
        return [self.offer(self.kind(person))]

    def read(self, line: TypedLine, now: Situation) -> SeatCommand | None:
        return cast(P, self.kind(self.named(line.rest, now)))

    def candidates(self, name: str, now: Situation) -> list[Person]:
        """List those whom a typed name may mean."""
        return targets(self.kind, now.view.table, now.view.watchers, now.view.ordering_key)

    def named(self, name: str, now: Situation) -> Person:
        if not now.view.table.is_run_by(now.view.ordering_key) and not is_open_to_all(self.kind):
            raise UserError("only_host")
        return now.person_meant(name, self.candidates(name, now), self.nobody)


def check_no_words(line: TypedLine) -> None:
    if line.rest:
        raise UserError("words_after_verb", verb=line.verb_as_typed, words=line.whole[:60].strip())
