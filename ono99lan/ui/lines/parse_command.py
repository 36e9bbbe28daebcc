"""Typed commands, forgiving of case, spaces and natural spellings."""

import re
import unicodedata
from difflib import get_close_matches
from functools import cache
from typing import Literal, NamedTuple

from ono99lan.bots import LEVELS
from ono99lan.errors import UserError
from ono99lan.model import commands as c
from ono99lan.model.choices import IN_SECONDS, Choices, read_choice
from ono99lan.model.clean_text import clean, folded
from ono99lan.model.table import Table
from ono99lan.player import options
from ono99lan.player.commands import (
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
from ono99lan.player.languages import SYSTEM, language_meant, language_names
from ono99lan.player.laptop_seat import LaptopSeat
from ono99lan.player.typed_names import TypedNames
from ono99lan.rules.cards import MOVES, Move
from ono99lan.rules.editions import EDITIONS, make_rules
from ono99lan.text import typed_words
from ono99lan.text.language import spoken
from ono99lan.text.options import WORDS, typed_option, value_words
from ono99lan.text.screen_table import SHORT_NAMES
from ono99lan.text.typed_words import as_typed, first_word, in_english, unaccented
from ono99lan.text.words import card_name

_SPELLINGS: dict[Move, tuple[str, ...]] = {
    "-10": ("minus10", "-ten", "minus", "negativeten", "negative10"),
    "reverse": ("rev",),
    "double": ("doubleplay", "play2", "playtwo"),
    "ono": ("ono99", "ohno", "ohno99", "99"),
}

_ALIASES = {
    "?": "help", "q": "quit", "exit": "quit", "leave": "quit", "chat": "say", "deal": "ready", "y": "yes",
    "n": "no", "cards": "hand", "look": "table", "who": "table", "standings": "table", "kick": "remove",
    "bot": "add", "addbot": "add", "resume": "unpause", "continue": "unpause", "options": "set", "p": "play",
    "phone": "phones", "invite": "phones",
}  # fmt: skip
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

_RELEASED_LABELS = {"waitfortheaway": "grace"}
_MOST_QUOTED = 60
_LONGEST_VERB = 30
_LONGEST_SETTING = 200


def _card_as_compared(text: str) -> str:
    return re.sub(r"['.!。+_,]|(?<=.)-", "", re.sub(r"[−–]", "-", unaccented(folded(text))))


@cache
def _cards(language: str) -> dict[str, Move]:
    """By every spelling, and every name that a card is shown with."""
    editions = [make_rules(each) for each in EDITIONS]
    cards = {}
    for move, word in zip(MOVES, typed_words.CARDS, strict=True):
        shown = [card_name(move, rules) for rules in editions]
        shown += [SHORT_NAMES[move]()] if move in SHORT_NAMES else []
        for name in (move, word.english, *word.spellings, *_SPELLINGS.get(move, ()), *shown):
            cards[_card_as_compared(name)] = move
    return cards


def card_meant(text: str) -> Move | None:
    return _cards(spoken()).get(_card_as_compared(text))


def first_and_rest(line: str) -> tuple[str, str]:
    word, _, rest = clean(line, 1000).partition(" ")
    return unicodedata.normalize("NFKC", word).lower().lstrip("/").rstrip(":.!。"), rest


def split_verb(line: str) -> tuple[str, str]:
    """The verb is given in English, whichever language it was typed in."""
    if own := first_word(clean(line, 1000).lstrip("/¡"), typed_words.VERBS):
        return own[0].replace(" ", ""), own[1]
    return first_and_rest(line)


def verb_as_typed(line: str) -> str:
    return clean(line, 1000).removesuffix(split_verb(line)[1]).strip(" /:.!。").lower()[:_LONGEST_VERB]


def language_choice(typed: str) -> str:
    if in_english(typed, typed_words.SYSTEM).lower().rstrip(".") == SYSTEM:
        return SYSTEM
    if code := language_meant(in_english(typed, typed_words.LANGUAGES)):
        return code
    raise UserError("which_language", names=[*language_names().values()])


def verb_meant(line: str) -> str:
    verb = split_verb(line)[0]
    return _ALIASES.get(verb, verb)


def played_card(line: str) -> Move | None:
    """Raises UserError for a `play` of no card."""
    if verb_meant(line) != "play":
        # German puts the verb last.
        return card_meant(line) or card_meant(in_english(line, typed_words.VERBS[:1]).removesuffix(" play"))
    # In French, "un" is both an article and a card.
    card = split_verb(line)[1]
    if move := card_meant(card) or card_meant(_without_article(card)):
        return move
    raise UserError("which_card")


def _without_article(text: str) -> str:
    article = first_word(text, typed_words.ARTICLES)
    return article[1] if article else re.sub(r"(?i)^(an?|the) ", "", text)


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
    verb = _ALIASES.get(verb, verb)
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
    return table.in_match and (table.has_only_bots_in or not table.away)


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
        raise UserError("misspelt_verb", verb=verb[:_LONGEST_VERB], near=near[0])
    raise UserError("no_such_verb", verb=verb[:_LONGEST_VERB])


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


def _as_compared(option: str) -> str:
    return unaccented(folded(re.sub(r"[-_]", "", option)))


def setting(text: str, among: tuple[options.Option, ...]) -> Choices:
    """The option and its value may each be several words, and in Chinese have no space between them."""
    text = text.replace("=", " ").strip()[:_LONGEST_SETTING]
    names = {
        _as_compared(name): option
        for option in among
        for name in (option.key, typed_option(option.key), option.label, WORDS[option.key][0].english)
    }
    for at in range(len(text) - 1, 0, -1):
        key = _as_compared(text[:at])
        if (text[at] == " " or not text[at - 1].isascii()) and (
            option := names.get(_RELEASED_LABELS.get(key, key))
        ):
            return _set_to(option, text[at:].strip())
    raise UserError("which_option", options=[typed_option(option.key) for option in among])


def _set_to(option: options.Option, typed: str) -> Choices:
    called = typed_option(option.key)
    # Seconds may be typed as they are shown, such as "none".
    for seconds in ("0", *re.findall(r"\d{1,5}(?:[.,]\d\d?)?", typed)) if option.key in IN_SECONDS else ():
        if folded(typed) == folded(value_words(option.key, float(seconds.replace(",", ".")))):
            typed = seconds
    try:
        return Choices(**dict([read_choice(option.key, in_english(typed, typed_words.VALUES), called)]))
    except UserError as error:
        if error.code not in ("not_one_of", "not_true_or_false"):
            raise
        words = [value_words(option.key, each) for each in option.steps]
        raise UserError("not_one_of", key=called, words=words) from None
