"""All that a page may send, and the offers that it sends back as commands."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from ono99lan.model.fields import Signed
from ono99lan.player.laptop.phone_practice import Practise
from ono99lan.player.offers.commands import Confirmed, SeatCommand
from ono99lan.player.offers.spec import Offer
from ono99lan.player.offers.specs import PHONES_SPECS

Short = Annotated[str, Meta(max_length=100)]


class FromPhone(Struct, frozen=True, kw_only=True):
    secret: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}$(?!\n)")]


class Arrival(FromPhone, frozen=True):
    invitation: Short = ""
    name: Short = ""
    watch: bool = False
    receipt: Signed | None = None
    tab: Short = ""


class Heartbeat(FromPhone, frozen=True):
    tab: Short


class ChoiceWanted(FromPhone, frozen=True):
    index: int


class Command(FromPhone, frozen=True):
    """A command, by the id of its spec. One that is `sure` has been asked about."""

    do: Short
    arguments: dict[str, Any] = {}
    sure: bool = False

    def read(self) -> SeatCommand | Confirmed | Practise:
        """Raises ValidationError unless it is one that a phone may give, with the right arguments."""
        if self.do == Practise.__name__:
            return msgspec.convert(self.arguments, Practise)
        if self.do not in PHONES_SPECS:
            raise msgspec.ValidationError(self.do)
        command: SeatCommand = msgspec.convert(self.arguments, PHONES_SPECS[self.do].kind)
        return Confirmed(command) if self.sure else command


def command_state(given: SeatCommand | Confirmed | Practise) -> dict[str, object]:
    command = given.command if isinstance(given, Confirmed) else given
    return {"do": type(command).__name__, "arguments": command, "sure": command is not given}


def offer_state(offer: Offer) -> dict[str, object]:
    is_main = offer.place != "key" and not offer.is_minor
    return {
        "label": offer.label,
        "isMain": is_main,
        "dialog": offer.dialog,
        "command": command_state(offer.command),
    }
