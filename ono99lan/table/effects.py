"""What a node asks the outside world to do, in order. A `key` says which of its seats is meant."""

from typing import Literal

from msgspec import Struct

from ono99lan.errors import UserError
from ono99lan.model.notices import TableUpdate
from ono99lan.model.seat_view import SeatView
from ono99lan.model.table import Table
from ono99lan.rules.view import View
from ono99lan.table.records import Record


class Write(Struct):
    record: Record


class Send(Struct):
    link: int
    data: bytes


class Connect(Struct):
    link: int
    address: str
    port: int


class Close(Struct):
    link: int


class Think(Struct):
    """Ask a bot, and hand this back with its answer."""

    key: bytes
    asker: Literal["host", "auto"]
    level: str
    view: View
    seed: int


class Show(Struct):
    """`before` is the table just before an event."""

    key: bytes
    change: TableUpdate
    view: SeatView | None
    before: Table | None = None


class Finish(Struct):
    """This seat is done with the table. There is no `error` if its player chose that."""

    key: bytes
    error: UserError | None


class Trace(Struct):
    """A line for whoever is looking for a fault. It never holds a card, a key, a name or chat."""

    text: str


class Fault(Struct):
    """A bug of ours. The input that met it has been undone."""

    error: Exception


Effect = Fault | Write | Send | Connect | Close | Think | Show | Finish | Trace
