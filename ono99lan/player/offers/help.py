"""The help for typed commands: those that matter now, one of them in full, or all."""

import re
from collections.abc import Iterable
from itertools import takewhile

from ono99lan.errors import UserError
from ono99lan.model.permissions import is_open_to_all
from ono99lan.player.offers.situation import Situation
from ono99lan.player.offers.specs import SPECS, VERBS, open_offers
from ono99lan.text.language import (
    ENGLISH,
    Language,
    LazyText,
    Text,
    _,
    in_lines,
    labelled,
    listed,
    with_full_stop,
)
from ono99lan.text.typed_words import ALL, TypedLine, Verb, as_typed, first_word

_ASKED_IN = {
    "lobby": ("table", "set", "rules"),
    "playing": ("play", "hand", "total", "log", "repeat", "table", "rules"),
    "between": ("table", "log", "repeat", "rules"),
    "over": ("review", "chart", "table"),
}


def help_text(wanted: str, other_verbs: tuple[Verb, ...], now: Situation) -> Text:
    """Answer `help` at a table. `other_verbs` are the front end's own."""
    if first_word(wanted, ALL, now.language):
        return explained(_every_verb(other_verbs, now.runs_table))
    if wanted:
        return verb_help(wanted, (*other_verbs, *VERBS), now.language)
    offers = (each for each in open_offers(now) if each.place != "settings" and not each.is_off)
    offered = [verb.english for each in offers for verb in _verbs_of(each.command)[:1]]
    verbs = dict.fromkeys([*_ASKED_IN[now.view.board.phase], *offered])
    return in_lines(
        _("Now you can type: {verbs}.", verbs=listed(map(as_typed, verbs))),
        _("For what one does, type help and its name. For every command, type: help all"),
    )


def _verbs_of(command: object) -> tuple[Verb, ...]:
    return SPECS[type(command)].verbs if type(command) in SPECS else ()


def verb_help(wanted: str, verbs: tuple[Verb, ...], language: Language) -> Text:
    """Explain one command. One that shares another's line has that line."""
    line = TypedLine(wanted, verbs, language)
    if not line.verb:
        raise UserError("no_such_verb", verb=line.verb_as_typed)
    own = [each for each in verbs if each.english == line.verb and each.help]
    # The line that it shares comes just before it.
    before = takewhile(lambda each: each.english != line.verb, verbs)
    shared = [each for each in before if re.search(rf"\b{line.verb}\b", ENGLISH.render(each.help))]
    return explained(own or shared[-1:]) if own or shared else _("That answers a question.")


def _every_verb(other_verbs: tuple[Verb, ...], runs_table: bool) -> Iterable[Verb]:
    """List them with the orders last."""
    for_all, for_host = list[Verb](), list[Verb]()
    for spec in SPECS.values():
        is_reserved = spec.is_for_host or (spec.is_order and not is_open_to_all(spec.kind))
        (for_host if is_reserved else for_all).extend(spec.verbs)
    every = (*for_all, *other_verbs, *(for_host if runs_table else ()))
    # Where a verb means more from the host, that meaning is told.
    return {(each.english, each.arguments): each for each in every if each.help}.values()


def explained(verbs: Iterable[Verb]) -> Text:
    return in_lines(*(with_full_stop(labelled(LazyText(_usage, each), each.help)) for each in verbs))


def _usage(language: Language, verb: Verb) -> str:
    names = [_("CARD"), _("NAME"), _("TEXT"), _("LEVEL"), _("BOT"), _("OPTION"), _("VALUE"), _("COMMAND")]
    placeholders = {ENGLISH.render(each): language.render(each) for each in names}
    usage = language.render(as_typed(f"{verb.english} {verb.arguments}".strip()))
    return re.sub("[A-Z]{2,}", lambda word: placeholders[word[0]], usage)
