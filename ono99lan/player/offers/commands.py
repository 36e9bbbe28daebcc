"""All that a seat takes: the table's commands, and those that this laptop settles by itself."""

from typing import NamedTuple

from msgspec import Struct

from ono99lan.model.choices import Choices
from ono99lan.model.commands import Person, TableCommand


class SetMute(Struct, frozen=True):
    name: str
    muted: bool


class SetBell(Struct, frozen=True):
    on: bool


class ChangeOptions(Struct, frozen=True):
    change: Choices


class SetOptions(Struct, frozen=True):
    """All of them at once. `remember`: the next table starts from these too."""

    choices: Choices
    remember: bool = False


class QuickMatch(Struct, frozen=True): ...


class ChooseHeir(Struct, frozen=True):
    """Its question lists those whom a leaving host can give the table to."""


class PlayAgain(Struct, frozen=True):
    """End this match, and go back to the lobby."""


class AddCompanion(Struct, frozen=True):
    """Somebody else plays at this keyboard."""

    name: str


class RemoveCompanion(Struct, frozen=True):
    person: Person


class Uncover(Struct, frozen=True):
    """The keyboard has been passed to the player in this seat."""

    seat: int


class OpenToFriends(Struct, frozen=True):
    """A solo game goes on as a table on the network."""


class InvitePhones(Struct, frozen=True): ...


class SetLanguage(Struct, frozen=True):
    choice: str


class PutAway(Struct, frozen=True):
    """Leave a match whose other players cannot be found, and no longer offer to resume it."""


class AnswerClaim(Struct, frozen=True):
    """Whether the phone that claims this person's seat gets it."""

    person: Person
    is_granted: bool


LaptopCommand = (
    AddCompanion
    | RemoveCompanion
    | Uncover
    | OpenToFriends
    | InvitePhones
    | AnswerClaim
    | PutAway
    | SetLanguage
)
SeatCommand = (
    TableCommand | LaptopCommand | SetMute | SetBell | ChangeOptions | SetOptions | QuickMatch | PlayAgain
    | ChooseHeir
)  # fmt: skip


class Confirmed(Struct, frozen=True):
    """A command that the player has been asked about, and wants."""

    command: SeatCommand


class Action(NamedTuple):
    """Something that a front end can offer: `command` goes to `Seat.do`."""

    command: SeatCommand | Confirmed
    label: str
    help: str = ""
