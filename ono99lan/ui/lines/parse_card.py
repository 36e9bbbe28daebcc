"""A typed card, by any of its names."""

import re
from functools import cache

from ono99lan.clean_text import folded
from ono99lan.errors import UserError
from ono99lan.rules.cards import MOVES, Move
from ono99lan.rules.editions import EDITIONS, make_rules
from ono99lan.text import typed_words
from ono99lan.text.language import spoken
from ono99lan.text.screen_table import SHORT_NAMES
from ono99lan.text.typed_words import first_word, in_english, unaccented
from ono99lan.text.words import card_name
from ono99lan.ui.lines.parse_verb import split_verb, verb_meant

_SPELLINGS: dict[Move, tuple[str, ...]] = {
    "-10": ("minus10", "-ten", "minus", "negativeten", "negative10"),
    "reverse": ("rev",),
    "double": ("doubleplay", "play2", "playtwo"),
    "ono": ("ono99", "ohno", "ohno99", "99"),
}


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


def played_card(line: str) -> Move | None:
    """Raises UserError for a `play` of no card."""
    if verb_meant(line) != "play":
        # German puts the verb last.
        return card_meant(line) or card_meant(in_english(line, (typed_words.PLAY,)).removesuffix(" play"))
    # In French, "un" is both an article and a card.
    card = split_verb(line)[1]
    if move := card_meant(card) or card_meant(_without_article(card)):
        return move
    raise UserError("which_card")


def _without_article(text: str) -> str:
    article = first_word(text, typed_words.ARTICLES)
    return article[1] if article else re.sub(r"(?i)^(an?|the) ", "", text)
