"""Makes what players type, and what other peers send, safe to show."""

import unicodedata

# Persian, the Indic scripts and emoji need the two joiners; other format characters can reorder a screen.
_JOINERS = "\u200c\u200d"
_MOST_MARKS = 4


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


def folded(text: str) -> str:
    """A name as it is compared: whatever its case, spacing or kind of apostrophe."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())
