"""Makes what players type, and what other peers send, safe to show."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import product

# Persian, the Indic scripts and emoji need the two joiners; other format characters can reorder a screen.
_JOINERS = "\u200c\u200d"
_MOST_MARKS = 4
# Unicode counts these as letters or symbols, and they show as nothing: Hangul's fillers, and blank Braille.
_BLANKS = re.compile("[\u115f\u1160\u3164\uffa0\u2800\U0001d159]")
# Joiners, and marks that only choose how the character before them is drawn.
_UNSEEN = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Cyrillic and Greek letters that look like Latin ones, at least as capitals.
_LOOKALIKES = str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχ’", "abekmhopctyxijsabezhikmnoptyx'")


def clean(text: str, most: int) -> str:
    """One line of at most `most` characters, with no control or bidi character."""
    kept = []
    marks = 0
    for char in text:
        category = unicodedata.category(char)
        marks = marks + 1 if category in ("Mn", "Me", "Cf") else 0
        if char.isspace():
            kept.append(" ")
        elif marks <= _MOST_MARKS and (category not in ("Cc", "Cf", "Cs") or char in _JOINERS):
            kept.append(char)
    line = " ".join(unicodedata.normalize("NFC", "".join(kept)).split())[:most].strip()
    return line if line.strip(_JOINERS + " ") else ""


def clean_name(text: str, most: int) -> str:
    """Empty if it would show nothing. A name that is in a log already stays as every other peer has it."""
    name = clean(_BLANKS.sub(" ", text), most)
    return name if folded(name) else ""


def folded(text: str) -> str:
    """A name as it is compared: whatever its case and spacing, and by how it looks."""
    seen = _UNSEEN.sub("", _BLANKS.sub("", text))
    return "".join(unicodedata.normalize("NFKC", seen).casefold().translate(_LOOKALIKES).split())


def loosely(name: str) -> str:
    """A name as it may be typed by somebody whose keyboard, or patience, has no accents."""
    return "".join(
        char for char in unicodedata.normalize("NFKD", folded(name)) if not unicodedata.combining(char)
    )


def bare(typed: str) -> str:
    """Take off the quotes and the punctuation that any language may put round a name or a number."""
    return typed.strip(" \"'“”„‘’‚«»‹›「」『』()（）.,:;!?¡¿。，、：；！？．#＃")


def named(typed: str, names: Sequence[str]) -> str | None:
    """Find the name that was typed. It may lack its accents, unless that makes it somebody else's."""
    for form, compared in product((typed, bare(typed)), (folded, loosely)):
        if len(found := [each for each in names if compared(each) == compared(form)]) == 1:
            return found[0]
    return None
