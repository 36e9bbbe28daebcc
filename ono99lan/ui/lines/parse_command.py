"""Typed commands, forgiving of case, spaces and natural spellings."""

import re
from difflib import get_close_matches
from typing import NamedTuple, cast

from ono99lan.bots import LEVELS
from ono99lan.errors import UserError
from ono99lan.model.clean_text import clean, folded
from ono99lan.model.commands import Command, Verb
from ono99lan.model.events import Table
from ono99lan.player import options
from ono99lan.rules.cards import MOVES, Move
from ono99lan.store.settings import Choices, choice

_NUMBERS = "zero one two three four five six seven eight nine ten".split()  # noqa: SIM905
_SPELLINGS: dict[Move, tuple[str, ...]] = {
    "-10": ("minusten", "minus10", "-ten", "minus", "negativeten", "negative10"),
    "reverse": ("rev",),
    "double": ("doubleplay", "play2", "playtwo"),
    "ono": ("ono99", "ohno", "ohno99", "99"),
}
_CARDS: dict[str, Move] = {
    **{str(move): move for move in MOVES},
    **dict(zip(_NUMBERS, MOVES, strict=False)),
    **{spelling: move for move, spellings in _SPELLINGS.items() for spelling in spellings},
}

EVERYONE = {
    "play CARD": "play a card, such as: play 7, play hold, play minus ten. The card alone will do",
    "redraw": "swap four O'NO 99 cards, in the modern edition",
    "draw": "take your card, under manual draw",
    "ready": "be ready for the next hand",
    "hint": "ask which card the expert would play",
    "hand": "hear your cards and the total",
    "table": "hear who is at the table, and how they stand",
    "rules": "hear the rules in force",
    "say TEXT": "chat",
    "mute NAME": "hide somebody's chat; unmute NAME shows it again",
    "bell on|off": "ring on your turn, or not",
    "sit": "ask for a seat, if you are watching",
    "rematch": "play again",
    "takeover": "go on as the host, when the host or too many players are gone",
    "follow": "give up your table for the one where the match has gone on",
    "quit": "leave the table",
}
HOST = {
    "start": "start the match",
    "add [LEVEL] [for BOT]": "add a bot, or change one: easy, normal or expert",
    "quick": "make it a quick match",
    "set [OPTION VALUE]": "hear the options, or change one, such as: set tokens 2",
    "pause": "stop every clock; unpause goes on",
    "end": "end the match now, with standings",
    "give NAME [N]": "give somebody extra tokens; take NAME takes one back",
    "seat NAME [for BOT]": "deal a watcher in at the next hand",
    "skip NAME": "let a bot stand in at once for somebody who is away",
    "retire NAME": "retire the bot in the seat of somebody who left; keep NAME keeps it",
    "remove NAME": "remove a player, a watcher or a bot; undo lets them back",
    "close": "close the table for everyone",
}
_ALIASES = {
    "?": "help", "q": "quit", "exit": "quit", "leave": "quit", "chat": "say", "deal": "ready", "y": "yes",
    "n": "no", "cards": "hand", "look": "table", "who": "table", "standings": "table", "kick": "remove",
    "bot": "add", "addbot": "add", "resume": "unpause", "continue": "unpause", "options": "set", "p": "play",
}  # fmt: skip
_LOCAL = ("help", "hand", "table", "rules", "mute", "unmute", "bell", "yes", "no")
_BARE = (
    "draw", "ready", "hint", "sit", "rematch", "takeover", "follow", "quit", "start", "pause", "unpause",
    "end", "close",
)  # fmt: skip
_ABOUT_SOMEBODY = ("skip", "retire", "keep", "remove", "undo")
_VERBS = (*_LOCAL, *_BARE, *_ABOUT_SOMEBODY, "play", "say", "add", "quick", "set", "give", "take", "seat")


class Ask(NamedTuple):
    """A command that this computer answers by itself."""

    verb: str
    text: str = ""


def card_meant(text: str) -> Move | None:
    spelt = re.sub(r"[−–]", "-", folded(text))
    return _CARDS.get(re.sub(r"['.!+_,]|(?<=.)-", "", spelt))


def split_verb(line: str) -> tuple[str, str]:
    verb, _, rest = clean(line, 1000).partition(" ")
    return verb.lower().lstrip("/").rstrip(":.!"), rest


def parse(line: str, table: Table) -> Command | Ask:
    """Raises UserError with a sentence for what makes no sense."""
    verb, rest = split_verb(line)
    if folded(verb + rest) in ("takeover", "addbot", "addabot", "quickmatch"):
        verb, rest = {"take": "takeover"}.get(verb, verb), ""
    verb = _ALIASES.get(verb, verb)
    if verb == "play":
        if move := card_meant(re.sub(r"(?i)^(an?|the) ", "", rest)):
            return Command("play", move=move)
        raise UserError("Say which card: a number, minus ten, hold, reverse, double or ono.")
    if move := card_meant(line):
        return Command("play", move=move)
    if verb in _LOCAL or (verb == "set" and not rest):
        return Ask(verb, rest)
    if verb == "pause" and table.paused:
        return Command("unpause")
    if verb in _BARE or verb in _ABOUT_SOMEBODY:
        return Command(cast(Verb, verb), rest)
    return _with_arguments(verb, rest, table)


def _with_arguments(verb: str, rest: str, table: Table) -> Command:
    match verb:
        case "say" if rest:
            return Command("say", rest)
        case "say":
            raise UserError("Put your words after it, such as: say good luck")
        case "add":
            rest, instead = _and_instead(rest)
            level = " ".join(word for word in rest.lower().split() if word not in ("a", "an", "bot"))
            if level and level not in LEVELS:
                raise UserError(f"A bot's level is one of {', '.join(LEVELS)}.")
            return Command("add_bot", level, instead=instead)
        case "give" | "take":
            name, number = _name_and_number(rest, table)
            return Command("give", name, number=number if verb == "give" else -number)
        case "seat":
            name, instead = _and_instead(rest)
            return Command("seat", name, instead=instead)
        case "quick" | "set":
            now = options.choices_at(table)
            change = options.quick(now) if verb == "quick" else setting(rest, options.AT_THE_TABLE)
            return options.set_command(options.changed(now, change))
    near = get_close_matches(verb, _VERBS, 1)
    raise UserError(
        f"There is no command called {verb[:30]}. " + (f"Did you mean {near[0]}?" if near else "Type: help")
    )


def _and_instead(rest: str) -> tuple[str, str]:
    first, *instead = re.split(r"(?i)(?:^| )(?:for|instead of) ", rest, maxsplit=1)
    return first, "".join(instead)


def _name_and_number(rest: str, table: Table) -> tuple[str, int]:
    # "Ann 2" may be a player's whole name.
    if any(folded(player.name) == folded(rest) for player in table.players):
        return rest, 1
    match = re.fullmatch(r"(?i)(.*?)(?: (?:(-?[0-9]{1,6})|an?))?(?: tokens?)?", rest)
    assert match
    return match[1], int(match[2] or 1)


def setting(text: str, among: tuple[options.Option, ...]) -> Choices:
    key, _, value = text.replace("=", " ").strip().rpartition(" ")
    for option in among:
        if folded(re.sub(r"[-_]", "", key)) in (option.key.replace("_", ""), folded(option.label)):
            try:
                return Choices(**dict([choice(option.key, value)]))
            except ValueError as error:
                raise UserError(f"The option {error}") from None
    names = ", ".join(option.key.replace("_", " ") for option in among)
    raise UserError(f"Give an option and its value, such as: set tokens 2. The options are: {names}.")
