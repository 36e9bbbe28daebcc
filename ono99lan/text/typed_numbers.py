"""A whole number as it is typed: in any script's digits, in Chinese numerals, or up to ten in words."""

import re
import unicodedata

from ono99lan.clean_text import bare
from ono99lan.text.language import Language
from ono99lan.text.typed_words import T_, first_word

NUMBER_WORDS = (
    T_("zero"), T_("one"), T_("two"), T_("three"), T_("four"), T_("five"), T_("six"), T_("seven"),
    T_("eight"), T_("nine"), T_("ten"),
)  # fmt: skip
_MINUS = T_("minus")
_CHINESE_DIGITS = str.maketrans("零〇一二两三四五六七八九", "001223456789")


def read_number(typed: str, language: Language) -> int | None:
    text = bare(unicodedata.normalize("NFKC", typed)).lstrip("=+ ")
    if signed := re.fullmatch(r"[-−–负] ?(.+)", text):
        size = _size(signed[1], language)
    elif found := first_word(text, [_MINUS], language):
        size = _size(found[1], language)
    else:
        return _size(text, language)
    return None if size is None else -size


def _size(text: str, language: Language) -> int | None:
    digits = text.translate(_CHINESE_DIGITS)
    if re.fullmatch(r"\d{1,6}", digits):
        return int(digits)
    if digits and (chinese := re.fullmatch(r"(?:(\d)百0?)?(\d?十)?(\d)?", digits)):
        hundreds, tens, units = chinese.groups()
        return 100 * int(hundreds or 0) + 10 * (int(tens[:-1] or 1) if tens else 0) + int(units or 0)
    word, rest = first_word(text, NUMBER_WORDS, language) or ("", "")
    return NUMBER_WORDS.index(T_(word)) if word and not rest else None
