"""All that a seat takes: the table's commands, and those that this laptop settles by itself."""

from typing import NamedTuple

from msgspec import Struct

from ono99lan.model.choices import Choices
from ono99lan.model.commands import TableCommand


class SetMute(Struct, frozen=True):
    name: str
    muted: bool


class SetBell(Struct, frozen=True):
    on: bool


class ChangeOptions(Struct, frozen=True):
    """`remember`: the next table starts from these rules too."""

    change: Choices
    remember: bool = False


class QuickMatch(Struct, frozen=True): ...


class ChooseHeir(Struct, frozen=True):
    """Its question lists those whom a leaving host can give the table to."""


class PlayAgain(Struct, frozen=True):
    """End this match, and go back to the lobby."""


SeatCommand = TableCommand | SetMute | SetBell | ChangeOptions | QuickMatch | PlayAgain | ChooseHeir


class Confirmed(Struct, frozen=True):
    """A command that the player has been asked about, and wants."""

    command: SeatCommand


class Action(NamedTuple):
    """Something that a front end can offer: `command` goes to `Seat.do`."""

    command: SeatCommand | Confirmed
    label: str
    help: str = ""
