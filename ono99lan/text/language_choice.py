"""Which language a person gets: the one that they chose, or else their computer's or their browser's."""

import os
import re
import sys
from collections.abc import Iterable

from ono99lan.clean_text import clean
from ono99lan.text.language import ENGLISH, ENGLISH_NAME, OWN_NAME, language_codes, speaking
from ono99lan.text.typed_words import unaccented

# The choice that takes an earlier one back.
SYSTEM = "system"
_LONGEST_NAME = 40


def language_names() -> dict[str, str]:
    """By code, each as it calls itself."""
    names = {}
    for code in language_codes():
        with speaking(code):
            names[code] = OWN_NAME()
    return names


def first_known(tags: Iterable[str]) -> str | None:
    """A tag is such as `es`, `pt_BR.UTF-8` or `zh-Hans-CN`."""
    codes = (re.split(r"[^a-z]", unaccented(tag).strip())[0] for tag in tags)
    return next((each for each in codes if each in language_codes()), None)


def language_meant(typed: str) -> str | None:
    """By its tag, or by its name in itself or in English."""
    if code := first_known([typed]):
        return code
    wanted = unaccented(clean(typed, _LONGEST_NAME)).strip(" .!\"'“”‘’")
    for code in language_codes():
        with speaking(code):
            names = unaccented(OWN_NAME()), unaccented(ENGLISH_NAME())
        if len(wanted) > 1 and any(wanted in (name, name[-len(wanted) :]) for name in names):
            return code
    return None


def language_for(choice: str | None) -> str:
    if choice and choice.strip().lower() != SYSTEM:
        return language_meant(choice) or ENGLISH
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
