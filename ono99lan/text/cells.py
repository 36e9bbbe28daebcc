"""Text measured in the terminal's cells, so that any script keeps the layout aligned."""

import re
from functools import lru_cache

from wcwidth import clip, wcwidth

# Terminals disagree on how wide a joined, toned or flag emoji is, and agree on its parts.
_EMOJI_GLUE = re.compile(
    "[\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff]|(?<=[\u2190-\u2bff\U0001f000-\U0001faff])\u200d"
)
_HAN, _OPENING, _CLOSING = "\u3040-\u30ff\u3400-\u9fff", "（《「", "。，、；：！？）》」…"
# What a line may begin with: a word, or in Chinese any character. Punctuation stays with it, even after the
# space that French puts before some.
_WORD = re.compile(
    rf"( ?)((?:« |[{_OPENING}])*(?:[{_HAN}]|[^ {_HAN}{_OPENING}{_CLOSING}]+|\S)"
    rf"(?:[{_CLOSING}]| [:;!?»%](?=[ .,]|$)[.,]?)*)"
)
_EMOJI_PARTS = {0xFE0F: None} | {0x1F1E6 + letter: ord("A") + letter for letter in range(26)}


def _is_plain(text: str) -> bool:
    return text.isascii() and text.isprintable()


@lru_cache(maxsize=128)
def cells(text: str) -> tuple[str, ...]:
    """One item a cell. A wide character is followed by an empty one, and marks stay with their letter."""
    if _is_plain(text):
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
    return len(text if _is_plain(text) else cells(text))


def _head(text: str, most: int) -> str:
    return clip("".join(cells(text)), 0, max(most, 0)).rstrip()


def fit(text: str, most: int) -> str:
    if width(text) <= most:
        return text
    return _head(text, most - 1) + "…" if most > 0 else ""


def fit_name(name: str, most: int) -> str:
    """Shorten a name in the middle, so that two which begin alike can still be told apart."""
    if width(name) <= most:
        return name
    number = re.search(r" [0-9]{1,3}$", name)
    end = number[0] if number else tail(name, max(most // 3, 1))
    return fit(name[: len(name) - len(end)], most - width(end)) + end


def tail(text: str, most: int) -> str:
    return "".join(cells(text)[-most:])


def padded(text: str, least: int) -> str:
    return text + " " * (least - width(text))


@lru_cache(maxsize=128)
def wrap(text: str, most: int, cuts_long_words: bool = True) -> tuple[str, ...]:
    lines: list[str] = []
    for space, word in _WORD.findall(" ".join(text.split())):
        if lines and width(lines[-1]) + len(space) + width(word) <= most:
            lines[-1] += space + word
            continue
        word = "".join(cells(word))
        while cuts_long_words and width(word) > most > 1:
            lines.append(_head(word, most))
            word = word[len(lines[-1]) :]
        lines.append(word)
    return tuple(lines)
