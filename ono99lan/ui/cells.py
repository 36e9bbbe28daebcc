"""Text measured in the terminal's cells, so that any script keeps the layout aligned."""

import re
from functools import lru_cache

from wcwidth import wcwidth

# Terminals disagree on how wide a joined, toned or flag emoji is, and agree on its parts.
_EMOJI_GLUE = re.compile(
    "[\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff]|(?<=[\u2190-\u2bff\U0001f000-\U0001faff])\u200d"
)
_EMOJI_PARTS = {0xFE0F: None} | {0x1F1E6 + letter: ord("A") + letter for letter in range(26)}


@lru_cache(maxsize=384)
def cells(text: str) -> tuple[str, ...]:
    """One item a cell. A wide character is followed by an empty one, and marks stay with their letter."""
    if text.isascii() and text.isprintable():
        return tuple(text)
    found: list[str] = []
    for char in _EMOJI_GLUE.sub("", text.translate(_EMOJI_PARTS)):
        size = wcwidth(char)
        if size > 0:
            found += (char, "")[:size]
        elif size == 0 and found and char != "\0":
            found[-1 if found[-1] else -2] += char
    return tuple(found)


def width(text: str) -> int:
    return len(cells(text))


def _head(text: str, most: int) -> str:
    parts = cells(text)
    splits_a_wide_one = most < len(parts) and not parts[most]
    return "".join(parts[: max(most - splits_a_wide_one, 0)])


def fit(text: str, most: int) -> str:
    if width(text) <= most:
        return text
    return _head(text, most - 1).rstrip() + "…" if most > 0 else ""


def fit_name(name: str, most: int) -> str:
    """Keeps the number that tells two players of one name apart."""
    number = re.search(r" [0-9]{1,3}$", name)
    return fit(name[: number.start()], most - len(number[0])) + number[0] if number else fit(name, most)


def tail(text: str, most: int) -> str:
    return "".join(cells(text)[-most:])


@lru_cache(maxsize=128)
def wrap(text: str, most: int) -> tuple[str, ...]:
    lines: list[str] = []
    for word in text.split():
        if lines and width(lines[-1]) + 1 + width(word) <= most:
            lines[-1] += f" {word}"
            continue
        word = "".join(cells(word))
        while width(word) > most > 1:
            lines.append(_head(word, most))
            word = word[len(lines[-1]) :]
        lines.append(word)
    return tuple(lines)
