"""All that a person can ask of their own peer."""

from typing import Literal, get_args

from msgspec import Struct

from ono99lan.model.events import Options
from ono99lan.rules.cards import Move
from ono99lan.rules.editions import Rules

Order = Literal[
    "start", "add_bot", "remove", "undo", "set", "pause", "unpause", "end", "give", "seat", "retire", "keep",
    "skip",
]  # fmt: skip
Verb = Literal[
    "play", "draw", "ready", "say", "rematch", "sit", "hint", "takeover", "follow", "quit", "close", Order
]
ORDERS = get_args(Order)


class Command(Struct, frozen=True):
    """`text` is what is said, a bot's level or somebody's name; `instead` names a bot that makes room."""

    verb: Verb
    text: str = ""
    move: Move | None = None
    number: int = 1
    instead: str = ""
    rules: Rules | None = None
    options: Options | None = None
