"""The gettext calls. Every message is a whole sentence or label, with its facts as named placeholders."""

from gettext import NullTranslations

_translations = NullTranslations()


def _(english: str, /, **facts: object) -> str:
    """Players' text comes in only as a fact, so braces in it mean nothing."""
    return _translations.gettext(english).format_map(facts)


def ngettext(one: str, many: str, count: float, /, **facts: object) -> str:
    """The number that picks the form is the fact `count`."""
    # gettext counts in whole numbers. A fraction, such as 1.5 seconds, is taken as a few.
    form = abs(int(count)) if count == int(count) else 2
    return _translations.ngettext(one, many, form).format_map(facts | {"count": count})


class N_:
    """A message that is marked where it is defined, and translated each time that it is called."""

    def __init__(self, english: str) -> None:
        self.english = english

    def __call__(self, **facts: object) -> str:
        return _(self.english, **facts)


def sentences(*each: str) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    return " ".join(filter(None, each))
