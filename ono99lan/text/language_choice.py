"""Which language a person gets: the one that they chose, or else their computer's or their browser's."""

import os
import re
import sys
from collections.abc import Iterable

from ono99lan.clean_text import clean
from ono99lan.errors import UserError
from ono99lan.text.language import ENGLISH, Language, language_codes, language_of, pgettext
from ono99lan.text.typed_words import T_, in_english, unaccented

# The choice that takes an earlier one back.
SYSTEM = "system"
_LONGEST_NAME = 40
_OWN_NAME = pgettext("this catalogue's language, as it calls itself", "English")
_ENGLISH_NAME = pgettext("this catalogue's language, in English", "English")
_TYPED_NAMES = (T_("English"), T_("Spanish"), T_("French"), T_("German"), T_("Chinese"))


def language_names() -> dict[str, str]:
    """Name each language as it calls itself, by its code."""
    return {code: language_of(code).render(_OWN_NAME) for code in language_codes()}


def first_known(tags: Iterable[str]) -> Language | None:
    """Find the first tag that we have a language for, such as `es`, `pt_BR.UTF-8` or `zh-Hans-CN`."""
    codes = (re.split(r"[^a-z]", unaccented(tag).strip())[0] for tag in tags)
    return next((language_of(each) for each in codes if each in language_codes()), None)


def _language_meant(typed: str) -> Language | None:
    """Find a language by its tag, or by its name in itself or in English."""
    if known := first_known([typed]):
        return known
    wanted = unaccented(clean(typed, _LONGEST_NAME)).strip(" .!\"'“”‘’")
    for language in map(language_of, language_codes()):
        names = [unaccented(language.render(each)) for each in (_OWN_NAME, _ENGLISH_NAME)]
        if len(wanted) > 1 and any(name.endswith(wanted) for name in names):
            return language
    return None


def read_language(typed: str, language: Language) -> str:
    """Read what follows the typed command `language`, as a code or `SYSTEM`."""
    # Translators: as in "language system", which follows the computer's own.
    if in_english(typed, [T_("system")], language) == SYSTEM:
        return SYSTEM
    if meant := _language_meant(in_english(typed, _TYPED_NAMES, language)):
        return meant.code
    raise UserError("which_language", names=[*language_names().values()])


def language_for(choice: str | None) -> Language:
    if choice and choice.strip().lower() != SYSTEM:
        return _language_meant(choice) or ENGLISH
    return first_known(_system_tags()) or ENGLISH


def _system_tags() -> list[str]:
    """The best liked first. The variables are gettext's own, in its order."""
    tag = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if tag in ("C", "POSIX"):
        return []
    tags = [*os.environ.get("LANGUAGE", "").split(":"), tag]
    # These name an encoding, and no language.
    return [each for each in tags if each and not each.startswith(("C.", "UTF"))] or _desktop_tags()


def _desktop_tags() -> list[str]:
    tags: list[str] = []
    if sys.platform == "win32":
        import ctypes
        import locale

        # The low ten bits are the language, and Python knows each in its first country.
        language = ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF
        tags = [locale.windows_locale.get(0x400 | language, "")]
    elif sys.platform == "darwin":
        import subprocess

        asked = ["/usr/bin/defaults", "read", "-g", "AppleLanguages"]
        tags = re.findall(r"[\w-]+", subprocess.run(asked, capture_output=True, text=True).stdout)
    return tags
