"""What a member asks the outside world to do, in order."""

from typing import Literal

from msgspec import Struct

from ono99lan.model.seat_view import Happening, SeatView
from ono99lan.rules.view import View
from ono99lan.table.durable import Record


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

    asker: Literal["host", "auto", "hint"]
    level: str
    view: View
    seed: int


class Show(Struct):
    happening: Happening
    sight: SeatView | None


class Finish(Struct):
    """This peer is done with the table. `code` is a goodbye's, if one was the cause."""

    text: str = ""
    failed: bool = False
    code: str = ""


Effect = Write | Send | Connect | Close | Think | Show | Finish
