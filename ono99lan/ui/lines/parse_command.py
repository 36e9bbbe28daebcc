"""Typed commands, forgiving of case, spaces and natural spellings."""

import re
from difflib import get_close_matches
from typing import Literal, NamedTuple

from ono99lan.bots import LEVELS
from ono99lan.clean_text import clean, folded
from ono99lan.errors import UserError
from ono99lan.model import commands as c
from ono99lan.model.table import Table
from ono99lan.player.laptop.laptop_seat import LaptopSeat
from ono99lan.player.offers import options
from ono99lan.player.offers.commands import (
    AddCompanion,
    AnswerClaim,
    ChangeOptions,
    InvitePhones,
    OpenToFriends,
    PutAway,
    QuickMatch,
    RemoveCompanion,
    SeatCommand,
    SetBell,
    SetLanguage,
    SetMute,
)
from ono99lan.player.offers.typed_names import TypedNames
from ono99lan.text import typed_words
from ono99lan.text.typed_words import as_typed, in_english
from ono99lan.ui.lines.parse_card import played_card
from ono99lan.ui.lines.parse_setting import language_choice, setting
from ono99lan.ui.lines.parse_verb import ALIASES, LONGEST_VERB, split_verb, verb_as_typed

Ask = Literal["help", "hand", "table", "chart", "rules", "set", "yes", "no"]
_ASKS: dict[str, Ask] = {each: each for each in ("help", "hand", "table", "chart", "rules", "yes", "no")}
_BARE: dict[str, SeatCommand] = {
    "draw": c.DrawCard(), "ready": c.BeReady(), "hint": c.RequestHint(), "sit": c.RequestSeat(),
    "rematch": c.RequestRematch(), "takeover": c.TakeOver(), "follow": c.FollowRival(), "quit": c.Quit(),
    "start": c.StartMatch(), "pause": c.Pause(), "unpause": c.Unpause(), "end": c.EndMatch(),
    "close": c.CloseTable(), "adjourn": c.Adjourn(), "quick": QuickMatch(), "phones": InvitePhones(),
    "open": OpenToFriends(), "back": c.ComeBack(), "putaway": PutAway(),
}  # fmt: skip
_NameOnly = c.StandIn | c.Nudge | c.RetireBot | c.KeepBot | c.Remove | c.Readmit | c.Promote
_ABOUT_SOMEBODY: dict[str, type[_NameOnly]] = {
    "skip": c.StandIn, "retire": c.RetireBot, "keep": c.KeepBot, "remove": c.Remove, "undo": c.Readmit,
    "promote": c.Promote, "nudge": c.Nudge,
}  # fmt: skip
_WITH_ARGUMENTS = (
    "play", "say", "add", "set", "give", "take", "seat", "mute", "unmute", "bell", "with", "without", "allow",
    "deny", "review", "try", "language",
)  # fmt: skip

_MOST_QUOTED = 60


class ReviewAsk(NamedTuple):
    verb: str
    rest: str


def parse(line: str, seat: LaptopSeat) -> SeatCommand | Ask | ReviewAsk:
    """An `Ask` is answered with sentences, and changes nothing. Raises UserError for what makes no sense."""
    verb, rest = split_verb(line)
    if folded(verb + rest).rstrip(".!") in (
        "takeover",
        "addbot",
        "addabot",
        "quickmatch",
        "putaway",
        "putitaway",
    ):
        verb, rest = {"take": "takeover", "put": "putaway"}.get(verb, verb), ""
    verb = ALIASES.get(verb, verb)
    if move := played_card(line):
        return c.PlayCard(move)
    if verb in ("review", "try"):
        return ReviewAsk(verb, rest)
    if rest and (verb in _ASKS or verb in _BARE):
        raise UserError("words_after_verb", verb=verb_as_typed(line), words=clean(line, _MOST_QUOTED))
    if verb in _ASKS:
        return _ASKS[verb]
    if verb == "skip" and _means_the_result(rest, seat.view.table):
        return c.SkipToResult()
    if verb == "pause" and seat.view.table.paused:
        return c.Unpause()
    if verb in _BARE:
        return _BARE[verb]
    names = TypedNames(seat.view, seat.names_seen)
    if kind := _ABOUT_SOMEBODY.get(verb):
        return kind(names.target(kind, rest))
    return _with_arguments(verb, rest, seat, names)


def _means_the_result(rest: str, table: Table) -> bool:
    """A bare `skip` is also for the one player who is away."""
    if rest:
        return folded(rest).rstrip(".!") in ("totheresult", "toresult", "totheend", "toend")
    return table.in_match and (table.is_unattended or not table.away)


def _with_arguments(verb: str, rest: str, seat: LaptopSeat, names: TypedNames) -> SeatCommand | Ask:
    match verb:
        case "say" if rest:
            return c.SendChat(rest)
        case "say":
            raise UserError("nothing_to_say")
        case "mute" | "unmute":
            return SetMute(names.chatter(rest).name, verb == "mute")
        case "with":
            return AddCompanion(rest)
        case "without":
            return RemoveCompanion(names.among(seat.companions(), rest, "no_companion"))
        case "allow" | "deny":
            return AnswerClaim(names.among(seat.claims(), rest, "no_claim"), verb == "allow")
        case "bell":
            if (switch := folded(in_english(rest, typed_words.SWITCHES)).rstrip(".!")) in ("", "on", "off"):
                return SetBell(switch == "on" if rest else not seat.bell)
            raise UserError("bell_on_or_off")
        case "language":
            return SetLanguage(language_choice(rest))
        case "set":
            return ChangeOptions(setting(rest, options.AT_THE_TABLE)) if rest else "set"
        case "add":
            rest, instead = _and_instead(rest)
            rest = in_english(rest, (*typed_words.LEVELS, *typed_words.ARTICLES, *typed_words.BOT))
            level = " ".join(word for word in rest.lower().split() if word not in ("a", "an", "bot")) or None
            if level and level not in LEVELS:
                raise UserError("bad_level", levels=LEVELS)
            if instead:
                return c.SetBotLevel(names.target(c.SetBotLevel, instead), level)
            return c.AddBot(level)
        case "give" | "take":
            name, number = _name_and_number(rest, seat.view.table)
            return c.GiveTokens(names.target(c.GiveTokens, name), number if verb == "give" else -number)
        case "seat":
            name, instead = _and_instead(rest)
            return c.SeatWatcher(names.target(c.SeatWatcher, name), names.bot_making_room(instead))
    if verb in (each.english for each in typed_words.VERBS):
        verb = as_typed(verb)
    verbs = [*_ASKS, *_BARE, *_ABOUT_SOMEBODY, *_WITH_ARGUMENTS]
    if near := get_close_matches(verb, [*map(as_typed, verbs)], 1):
        raise UserError("misspelt_verb", verb=verb[:LONGEST_VERB], near=near[0])
    raise UserError("no_such_verb", verb=verb[:LONGEST_VERB])


def _and_instead(rest: str) -> tuple[str, str]:
    first, *instead = re.split(
        r"(?i)(?:^| )(?:for|instead of) ", in_english(rest, typed_words.INSTEAD), maxsplit=1
    )
    return first, "".join(instead)


def _name_and_number(rest: str, table: Table) -> tuple[str, int]:
    # "Ann 2" may be a player's whole name.
    if any(folded(player.name) == folded(rest) for player in table.players):
        return rest, 1
    match = re.fullmatch(
        r"(?i)(.*?)(?: (?:(-?[0-9]{1,6})|an?))?(?: tokens?)?", in_english(rest, typed_words.TOKENS)
    )
    assert match
    return match[1], int(match[2] or 1)
