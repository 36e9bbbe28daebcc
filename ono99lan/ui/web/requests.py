"""All that a page may send. The host's orders have no place here."""

from typing import Annotated

from msgspec import Meta, Struct

from ono99lan.model.fields import Signed
from ono99lan.rules.cards import Move

Secret = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}$(?!\n)")]
Short = Annotated[str, Meta(max_length=100)]


class FromPhone(Struct, frozen=True, kw_only=True):
    secret: Secret


class Arrival(FromPhone, frozen=True):
    invitation: Short = ""
    name: Short = ""
    watch: bool = False
    receipt: Signed | None = None


class Claim(FromPhone, frozen=True):
    invitation: Short
    name: Short


class Heartbeat(FromPhone, frozen=True):
    tab: Short


class _Command(FromPhone, frozen=True, tag_field="do"):
    pass


class Play(_Command, frozen=True, tag="play"):
    """`turn` is the one that the page showed, so a retry or a late tap plays nothing."""

    card: Move
    turn: Short
    sure: bool = False


class Draw(_Command, frozen=True, tag="draw"): ...


class Ready(_Command, frozen=True, tag="ready"): ...


class Hint(_Command, frozen=True, tag="hint"): ...


class Rematch(_Command, frozen=True, tag="rematch"): ...


class Sit(_Command, frozen=True, tag="sit"): ...


class AskPause(_Command, frozen=True, tag="ask_pause"): ...


class Back(_Command, frozen=True, tag="back"): ...


class Say(_Command, frozen=True, tag="say"):
    text: Annotated[str, Meta(max_length=1000)]


class Mute(_Command, frozen=True, tag="mute"):
    name: Short
    muted: bool


class Leave(_Command, frozen=True, tag="leave"):
    sure: bool = False


Command = Play | Draw | Ready | Hint | Rematch | Sit | AskPause | Back | Say | Mute | Leave
