"""A typed card, by any of its names."""

import re
from functools import cache

from ono99lan.clean_text import bare, folded
from ono99lan.errors import UserError
from ono99lan.rules.cards import MOVES, Move
from ono99lan.rules.editions import EDITIONS, make_rules
from ono99lan.text.language import Language, _
from ono99lan.text.typed_numbers import NUMBER_WORDS
from ono99lan.text.typed_words import ARTICLE, T_, TypedLine, Verb, first_word, in_english, unaccented
from ono99lan.text.words import SHORT_NAMES, card_name

PLAY = Verb(
    "play",
    _("play a card, such as: play 7, play hold, play minus ten. The card alone will do"),
    "CARD",
    ("p",),
)
# In the order of `MOVES`.
CARD_WORDS = (
    *NUMBER_WORDS,
    T_("minus ten", ("minus10", "-ten", "minus", "negativeten", "negative10")),
    T_("hold"),
    T_("reverse", ("rev",)),
    T_("double", ("doubleplay", "play2", "playtwo")),
    T_("ono", ("ono99", "ohno", "ohno99", "99")),
    T_("redraw"),
)  # fmt: skip


def _as_compared(text: str) -> str:
    return re.sub(r"['.!。+_,]|(?<=.)-", "", re.sub(r"[−–]", "-", unaccented(folded(bare(text)))))


@cache
def _cards(language: Language) -> dict[str, Move]:
    """Map every spelling, and every name that a card is shown with, to its move."""
    editions = [make_rules(each) for each in EDITIONS]
    cards = {}
    for move, word in zip(MOVES, CARD_WORDS, strict=True):
        shown = [SHORT_NAMES.get(move, move), *(card_name(move, rules) for rules in editions)]
        for name in (move, word.english, *word.also, *word.spellings(language), *shown):
            cards[_as_compared(language.render(name))] = move
    return cards


def played_card(line: TypedLine, language: Language) -> Move | None:
    """Find the card that a line plays, with or without its verb. Raises UserError for a `play` of none."""
    if line.verb != "play":
        # German puts the verb last.
        forms = line.whole, in_english(line.whole, [PLAY.word], language).removesuffix(" play")
    else:
        # In French, "un" is both an article and a card.
        forms = line.rest, (first_word(line.rest, [ARTICLE], language) or ("", ""))[1]
    move = next(filter(None, (_cards(language).get(_as_compared(each)) for each in forms)), None)
    if move is None and line.verb == "play":
        raise UserError("which_card")
    return move
