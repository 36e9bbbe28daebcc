"""Messages, which are made where they are used and put into a language only when they are shown.

Every message is a whole sentence or label, with its facts as named placeholders.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import NoReturn
from unicodedata import bidirectional

LOCALES = Path(__file__).with_name("locales")
# Chinese puts no space between sentences.
_SPACE_AFTER_WIDE_STOP = re.compile("(?<=[。！？]) ")
_Facts = tuple[tuple[str, object], ...]


class LazyText:
    """Words in no language yet. They come from calling `put_in_words` with a language and the `parts`."""

    __slots__ = ("_recipe", "_rendered")

    def __init__(self, put_in_words: Callable[..., str], *parts: object) -> None:
        self._recipe = put_in_words, parts
        self._rendered: dict[Language, str] = {}

    def in_language(self, language: "Language") -> str:
        if language not in self._rendered:
            put_in_words, parts = self._recipe
            self._rendered[language] = put_in_words(language, *parts)
        return self._rendered[language]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LazyText) and self._recipe == other._recipe

    def __hash__(self) -> int:
        return hash(self._recipe)

    def __repr__(self) -> str:
        return f"LazyText({ENGLISH.render(self)!r})"

    def __str__(self) -> NoReturn:
        raise TypeError(f"{self!r} needs a language")


# A plain string is the same in every language, as a name is. Empty text is always the empty string.
Text = str | LazyText


class Language:
    """One catalogue of translations. `language_of` gives the only one for its code."""

    def __init__(self, code: str, catalogue: NullTranslations) -> None:
        self.code, self.catalogue = code, catalogue

    def render(self, text: Text) -> str:
        return text if isinstance(text, str) else text.in_language(self)


ENGLISH = Language("en", NullTranslations())


@cache
def language_codes() -> tuple[str, ...]:
    return ENGLISH.code, *sorted(each.stem for each in LOCALES.glob("*.mo"))


@cache
def language_of(code: str) -> Language:
    if code == ENGLISH.code:
        return ENGLISH
    with (LOCALES / f"{code}.mo").open("rb") as file:
        return Language(code, GNUTranslations(file))


class _PageLanguage(Language):
    def render(self, text: Text) -> str:
        if not isinstance(text, str):
            return text.in_language(self)
        is_reversed = not text.isascii() and any(bidirectional(char) in ("R", "AL", "AN") for char in text)
        return f"\u2068{text}\u2069" if is_reversed else text


@cache
def for_a_page(language: Language) -> Language:
    """Give the same language, with Hebrew or Arabic names fenced off, or they would reorder a sentence."""
    return _PageLanguage(language.code, language.catalogue)


class _Fraction:
    """A number that is formatted with its language's decimal point."""

    def __init__(self, number: float, language: Language) -> None:
        self._number, self._point = number, language.render(pgettext("decimal point", "."))

    def __format__(self, form: str) -> str:
        return format(self._number, form).replace(".", self._point)


def _filled(language: Language, form: str, facts: _Facts) -> str:
    """Fill in the placeholders. Players' text comes in only as a fact, so braces in it mean nothing."""
    words = {}
    for name, fact in facts:
        if isinstance(fact, LazyText | str):
            fact = language.render(fact)
        words[name] = _Fraction(fact, language) if isinstance(fact, float) else fact
    return form.format_map(words)


def _singular(language: Language, context: str, english: str, facts: _Facts) -> str:
    catalogue = language.catalogue
    return _filled(
        language, catalogue.pgettext(context, english) if context else catalogue.gettext(english), facts
    )


def _plural(language: Language, one: str, many: str, count: float, facts: _Facts) -> str:
    # gettext counts in whole numbers. 1.5 is taken as 0, which is plural except in French.
    form = abs(int(count)) if count == int(count) or abs(count) > 2 else 0
    return _filled(language, language.catalogue.ngettext(one, many, form), (*facts, ("count", count)))


def _(english: str, /, **facts: object) -> Text:
    return LazyText(_singular, "", english, tuple(facts.items()))


def pgettext(context: str, english: str, /, **facts: object) -> Text:
    """Make a message whose English could mean several things. The `context` tells a translator which."""
    return LazyText(_singular, context, english, tuple(facts.items()))


def ngettext(one: str, many: str, count: float, /, **facts: object) -> Text:
    """Make a message with plural forms. The number that picks the form is the fact `count`."""
    return LazyText(_plural, one, many, count, tuple(facts.items()))


class N_:
    """A message that is marked in a table or a constant, and is called with its facts where it is used."""

    def __init__(self, english: str, context: str = "") -> None:
        self.english, self._context = english, context

    def __call__(self, **facts: object) -> Text:
        return pgettext(self._context, self.english, **facts)


def P_(context: str, english: str) -> N_:
    return N_(english, context)


def _joined(language: Language, between: Text, *parts: Text) -> str:
    words = language.render(between).join(map(language.render, parts))
    return _SPACE_AFTER_WIDE_STOP.sub("", words) if between == " " else words


def joined(between: Text, parts: Iterable[Text]) -> Text:
    """Put texts one after another. Empty ones are left out."""
    kept = [each for each in parts if each]
    return LazyText(_joined, between, *kept) if len(kept) > 1 else next(iter(kept), "")


def sentences(*each: Text) -> Text:
    return joined(" ", each)


def in_lines(*each: Text) -> Text:
    return joined("\n", each)


def numbered_lines(lines: Iterable[Text]) -> Text:
    return in_lines(*(sentences(f"{number}.", each) for number, each in enumerate(lines, 1)))


def listed(items: Iterable[Text]) -> Text:
    return joined(pgettext("between names or cards in a list", ", "), items)


def with_commas(facts: Iterable[Text]) -> Text:
    return joined(pgettext("between facts about one thing", ", "), facts)


def with_semicolons(clauses: Iterable[Text]) -> Text:
    return joined(pgettext("between clauses", "; "), clauses)


def with_full_stop(words: Text) -> Text:
    return pgettext("a label that is said as a sentence", "{words}.", words=words)


def _trimmed(language: Language, text: Text) -> str:
    return language.render(text).rstrip()


def labelled(label: Text, words: Text = "") -> Text:
    return LazyText(_trimmed, _("{label}: {words}", label=label, words=words))
