"""All that a seat takes: the table's commands, and those that this laptop settles by itself."""

from msgspec import Struct

from ono99lan.clean_text import clean_name
from ono99lan.errors import WrongUsage
from ono99lan.model import limits
from ono99lan.model.choices import Choices
from ono99lan.model.commands import Person, TableCommand, TurnId
from ono99lan.model.fields import Key
from ono99lan.rules.cards import Move


class SetMute(Struct, frozen=True):
    name: str
    muted: bool


class SetBell(Struct, frozen=True):
    on: bool


class GiveTotal(Struct, frozen=True):
    """The total that somebody says their card makes."""

    move: Move
    turn: TurnId
    total: int = 0


class SetOwnSums(Struct, frozen=True):
    """Whether somebody at this keyboard or phone does the sums, at a table where not everyone does."""

    key: Key
    on: bool


class PlayByTheBook(Struct, frozen=True): ...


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


def companion_name(typed: str) -> str:
    if name := clean_name(typed, limits.NAME_CHARS):
        return name
    raise WrongUsage("no_name")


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


LaptopCommand = (
    AddCompanion | RemoveCompanion | Uncover | OpenToFriends | InvitePhones | PutAway | SetLanguage
)
SeatCommand = (
    TableCommand | LaptopCommand | SetMute | SetBell | ChangeOptions | SetOptions | QuickMatch | PlayAgain
    | ChooseHeir | GiveTotal | SetOwnSums | PlayByTheBook
)  # fmt: skip


class Confirmed(Struct, frozen=True):
    """A command that the player has been asked about, and wants."""

    command: SeatCommand
