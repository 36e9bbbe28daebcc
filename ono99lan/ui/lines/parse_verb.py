"""The first word of a typed line, in any language."""

import unicodedata

from ono99lan.clean_text import clean
from ono99lan.text import typed_words
from ono99lan.text.typed_words import first_word

ALIASES = {
    "?": "help", "q": "quit", "exit": "quit", "leave": "quit", "chat": "say", "deal": "ready", "y": "yes",
    "n": "no", "cards": "hand", "look": "table", "who": "table", "standings": "table", "kick": "remove",
    "bot": "add", "addbot": "add", "resume": "unpause", "continue": "unpause", "options": "set", "p": "play",
    "phone": "phones", "invite": "phones",
}  # fmt: skip
LONGEST_VERB = 30


def first_and_rest(line: str) -> tuple[str, str]:
    word, _, rest = clean(line, 1000).partition(" ")
    return unicodedata.normalize("NFKC", word).lower().lstrip("/").rstrip(":.!。"), rest


def split_verb(line: str) -> tuple[str, str]:
    """The verb is given in English, whichever language it was typed in."""
    if own := first_word(clean(line, 1000).lstrip("/¡"), typed_words.VERBS):
        return own[0].replace(" ", ""), own[1]
    return first_and_rest(line)


def verb_as_typed(line: str) -> str:
    return clean(line, 1000).removesuffix(split_verb(line)[1]).strip(" /:.!。").lower()[:LONGEST_VERB]


def verb_meant(line: str) -> str:
    verb = split_verb(line)[0]
    return ALIASES.get(verb, verb)
