"""The words that a player can type in their own language. Each is turned into English, which always works."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from ono99lan.clean_text import bare, clean, folded
from ono99lan.errors import UserError
from ono99lan.text.language import Language, LazyText, Text

TYPED = "typed: every spelling, with commas between. The first is the one that is shown"
_LONGEST_LINE = 1000


class T_(Struct, frozen=True):
    """A word to type. It can `also` be typed as those English words, and as their translations."""

    english: str
    also: tuple[str, ...] = ()

    def spellings(self, language: Language) -> list[str]:
        """List the translations, with the one that is shown first."""
        forms = (language.catalogue.pgettext(TYPED, word) for word in (self.english, *self.also))
        return [each.strip() for form in forms for each in re.split("[,，]", form)]


class Verb(Struct, frozen=True):
    """The first word of a typed command, with its line in `help`. One with no help shares another's line."""

    english: str
    help: Text = ""
    arguments: str = ""
    also: tuple[str, ...] = ()

    @property
    def word(self) -> T_:
        return T_(self.english, self.also)


YES, NO = Verb("yes", also=("y",)), Verb("no", also=("n",))
SWITCHES = (T_("on"), T_("off"))
LEVELS = (T_("easy"), T_("normal"), T_("expert"))
# Translators: as in "play a 7", "play the 7" and "add a bot".
ARTICLE = T_("a", ("an", "the"))
# Translators: as in "seat Ann for Bolt", which means in Bolt's place.
INSTEAD = T_("for", ("instead of",))
# Translators: as in "give 2 tokens to Ann", and whatever else may stand before a person.
TO = T_("to")
# Translators: as in "review all", and "replay 1 all hands", which shows everyone's cards.
ALL = (T_("all"), T_("all hands"))


def unaccented(text: str) -> str:
    """Put text in lower case with no accents, letter for letter, so that a place in it stays the same."""
    return "".join(unicodedata.normalize("NFKD", char.lower())[0] for char in text)


def _whole_word(spelling: str) -> str:
    # Chinese is typed with no spaces.
    if unicodedata.east_asian_width(spelling[-1]) == "W":
        return re.escape(spelling)
    return rf"(?<![^\s/]){re.escape(spelling)}(?![^\s:,.!?。])"


@cache
def _finder(words: tuple[T_, ...], language: Language) -> tuple[re.Pattern[str], dict[str, str]]:
    english = {unaccented(each): word.english for word in words for each in (word.english, *word.also)}
    # A word of the player's own language wins over an English one that is spelt the same.
    english |= {
        unaccented(each): word.english
        for word in words
        for each in word.spellings(language)
        if each not in (word.english, *word.also)
    }
    longest_first = sorted(english, key=len, reverse=True)
    return re.compile(f"({'|'.join(map(_whole_word, longest_first))})[:,.!?。]*"), english


def first_word(text: str, words: Iterable[T_], language: Language) -> tuple[str, str] | None:
    """Find which of `words` the text begins with. Return its English, and the rest of the text."""
    pattern, english = _finder(tuple(words), language)
    found = pattern.match(unaccented(text))
    return (english[found[1]], text[found.end() :].strip()) if found else None


def in_english(text: str, words: Iterable[T_], language: Language) -> str:
    """Return the text with each of `words` in English, and all else as it was typed."""
    pattern, english = _finder(tuple(words), language)
    parts, at = list[str](), 0
    for found in pattern.finditer(unaccented(text)):
        parts += text[at : found.start()], english[found[1]]
        at = found.end()
    return " ".join(" ".join([*parts, text[at:]]).split())


class TypedLine:
    """A line, split into its `verb` and the `rest`. The verb is in English, and empty unless it is known."""

    def __init__(self, line: str, verbs: Iterable[Verb], language: Language) -> None:
        self.whole = clean(line, _LONGEST_LINE).lstrip("/／¡¿")
        known = first_word(self.whole, (each.word for each in verbs), language)
        self.verb, self.rest = known or ("", self.whole.partition(" ")[2])
        if self.verb != "say" and not bare(self.rest):
            self.whole, self.rest = self.whole.removesuffix(self.rest).strip(), ""
        self.verb_as_typed = self.whole.removesuffix(self.rest).strip(" :.!。").lower()[:30]


def read_switch(line: TypedLine, language: Language) -> bool | None:
    """Read the on or off after a verb. It is None if there is nothing after it."""
    switch = folded(in_english(bare(line.rest), SWITCHES, language))
    if switch not in ("", "on", "off"):
        raise UserError("on_or_off", verb=line.verb_as_typed)
    return switch == "on" if switch else None


def as_typed(usage: str) -> LazyText:
    """Translate the words of a command, such as `bell on|off`, as they are typed."""
    return LazyText(_as_typed, usage)


def _as_typed(language: Language, usage: str) -> str:
    return re.sub(r"put away|[a-z]+", lambda word: T_(word[0]).spellings(language)[0], usage)
