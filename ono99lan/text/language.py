"""The gettext calls. Every message is a whole sentence or label, with its facts as named placeholders."""

import contextlib
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

ENGLISH = "en"
LOCALES = Path(__file__).with_name("locales")
# Chinese puts no space between sentences.
_SPACE_AFTER_WIDE_STOP = re.compile("(?<=[。！？]) ")

_spoken = ENGLISH


@cache
def language_codes() -> tuple[str, ...]:
    return ENGLISH, *sorted(each.stem for each in LOCALES.glob("*.mo"))


@cache
def _catalogue(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    with (LOCALES / f"{code}.mo").open("rb") as file:
        return GNUTranslations(file)


def spoken() -> str:
    return _spoken


def speak(code: str) -> None:
    """From now on. This is the language of the laptop's own player."""
    global _spoken
    _spoken = code


@contextlib.contextmanager
def speaking(code: str) -> Iterator[None]:
    """For a phone's words. The block must not await or give a command, either of which may tell others."""
    own = _spoken
    speak(code)
    try:
        yield
    finally:
        speak(own)


class _Fraction(float):
    def __format__(self, form: str) -> str:
        return format(float(self), form).replace(".", _DECIMAL_POINT())


def _filled(message: str, facts: Mapping[str, object]) -> str:
    """Players' text comes in only as a fact, so braces in it mean nothing."""
    return message.format_map(
        {name: _Fraction(fact) if isinstance(fact, float) else fact for name, fact in facts.items()}
    )


def _(english: str, /, **facts: object) -> str:
    return _filled(_catalogue(_spoken).gettext(english), facts)


def ngettext(one: str, many: str, count: float, /, **facts: object) -> str:
    """The number that picks the form is the fact `count`."""
    # gettext counts in whole numbers. 1.5 is taken as 0, which is plural except in French.
    form = abs(int(count)) if count == int(count) or abs(count) > 2 else 0
    return _filled(_catalogue(_spoken).ngettext(one, many, form), facts | {"count": count})


class N_:
    """A message that is marked where it is defined, and translated each time that it is called."""

    def __init__(self, english: str) -> None:
        self.english = english

    def __call__(self, **facts: object) -> str:
        return _(self.english, **facts)


class P_(N_):
    """One whose English could mean several things. The `context` tells a translator which."""

    def __init__(self, context: str, english: str) -> None:
        super().__init__(english)
        self._context = context

    def __call__(self, **facts: object) -> str:
        return _filled(_catalogue(_spoken).pgettext(self._context, self.english), facts)


OWN_NAME = P_("this catalogue's language, as it calls itself", "English")
ENGLISH_NAME = P_("this catalogue's language, in English", "English")
_DECIMAL_POINT = P_("decimal point", ".")
_BETWEEN_ITEMS = P_("between names or cards in a list", ", ")
_BETWEEN_FACTS = P_("between facts about one thing", ", ")
_BETWEEN_CLAUSES = P_("between clauses", "; ")
_SENTENCE = P_("a label that is said as a sentence", "{words}.")
_LABELLED = N_("{label}: {words}")
_NOTED = N_("{words} ({note})")


def sentences(*each: str) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    return _SPACE_AFTER_WIDE_STOP.sub("", " ".join(filter(None, each)))


def listed(items: Iterable[str]) -> str:
    return _BETWEEN_ITEMS().join(items)


def with_commas(facts: Iterable[str]) -> str:
    return _BETWEEN_FACTS().join(facts)


def with_semicolons(clauses: Iterable[str]) -> str:
    return _BETWEEN_CLAUSES().join(clauses)


def with_full_stop(words: str) -> str:
    return _SENTENCE(words=words)


def labelled(label: str, words: str = "") -> str:
    return _LABELLED(label=label, words=words).rstrip()


def with_note(words: str, note: str) -> str:
    return _NOTED(words=words, note=note)
