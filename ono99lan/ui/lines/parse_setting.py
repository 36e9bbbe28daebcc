"""A typed option with its value, and a typed language."""

import re

from ono99lan.clean_text import folded
from ono99lan.errors import UserError
from ono99lan.model.choices import IN_SECONDS, Choices, read_choice
from ono99lan.player.offers import options
from ono99lan.text import typed_words
from ono99lan.text.language_choice import SYSTEM, language_meant, language_names
from ono99lan.text.options import WORDS, typed_option, value_words
from ono99lan.text.typed_words import in_english, unaccented

_LONGEST_SETTING = 200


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
        if (text[at] == " " or not text[at - 1].isascii()) and (option := names.get(_as_compared(text[:at]))):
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


def language_choice(typed: str) -> str:
    if in_english(typed, typed_words.SYSTEM).lower().rstrip(".") == SYSTEM:
        return SYSTEM
    if code := language_meant(in_english(typed, typed_words.LANGUAGES)):
        return code
    raise UserError("which_language", names=[*language_names().values()])
