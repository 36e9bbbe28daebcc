"""The words that a player can type in their own language. Each is turned into English, which always works."""

import re
import unicodedata
from functools import cache

from ono99lan.text.language import P_, spoken

TYPED = "typed: every spelling, with commas between. The first is the one that is shown"


class T_(P_):
    def __init__(self, english: str) -> None:
        super().__init__(TYPED, english)

    @property
    def spellings(self) -> list[str]:
        return [each.strip() for each in re.split("[,，]", self())]


Words = tuple[T_, ...]

PLAY = T_("play")
# fmt: off
VERBS = (
    PLAY, T_("draw"), T_("ready"), T_("hint"), T_("hand"), T_("table"), T_("chart"), T_("review"),
    T_("try"), T_("rules"), T_("say"), T_("mute"), T_("unmute"), T_("bell"), T_("language"), T_("pause"),
    T_("unpause"), T_("back"), T_("sit"), T_("rematch"), T_("takeover"), T_("put away"), T_("follow"),
    T_("phones"), T_("allow"), T_("deny"), T_("with"), T_("without"), T_("quit"), T_("help"), T_("yes"),
    T_("no"),
    # The host's.
    T_("start"), T_("add"), T_("open"), T_("quick"), T_("set"), T_("end"), T_("give"), T_("take"), T_("seat"),
    T_("nudge"), T_("skip"), T_("retire"), T_("keep"), T_("remove"), T_("undo"), T_("promote"), T_("adjourn"),
    T_("close"),
    # The menu's, and the lesson's.
    T_("join"), T_("watch"), T_("host"), T_("new"), T_("learn"), T_("resume"), T_("matches"), T_("stats"),
    T_("replay"), T_("delete"), T_("list"), T_("name"), T_("again"), T_("next"),
)
CARDS = (
    T_("zero"), T_("one"), T_("two"), T_("three"), T_("four"), T_("five"), T_("six"), T_("seven"),
    T_("eight"), T_("nine"), T_("ten"), T_("minus ten"), T_("hold"), T_("reverse"), T_("double"), T_("ono"),
    T_("redraw"),
)
SWITCHES = (T_("on"), T_("off"))
LEVELS = (T_("easy"), T_("normal"), T_("expert"))
VALUES = (
    *SWITCHES, *LEVELS, T_("classic"), T_("computer"), T_("modern"), T_("tokens"), T_("score"), T_("single"),
)
# fmt: on
# Translators: as in "play a 7", "play the 7" and "add a bot".
ARTICLES = (T_("a"),)
# Translators: as in "seat Ann for Bolt", which means in Bolt's place.
INSTEAD = (T_("for"),)
# Translators: as in "give Ann 2 tokens".
TOKENS = (T_("token"),)
BOT = (T_("bot"),)
# Translators: as in "review all", and "replay 1 all hands", which shows everyone's cards.
ALL = (T_("all"), T_("all hands"))
# Translators: as in "replay 1 from hand 2".
FROM_HAND = (T_("from hand"),)
# Translators: as in "try move 57".
MOVE = (T_("move"),)
# Translators: as in "language system", which follows the computer's own.
SYSTEM = (T_("system"),)
LANGUAGES = (T_("English"), T_("Spanish"), T_("French"), T_("German"), T_("Chinese"))


def unaccented(text: str) -> str:
    """In lower case, and letter for letter, so that a place in it is the same place in `text`."""
    return "".join(unicodedata.normalize("NFKD", char.lower())[0] for char in text)


def _whole_word(spelling: str) -> str:
    # Chinese is typed with no spaces.
    if unicodedata.east_asian_width(spelling[-1]) == "W":
        return re.escape(spelling)
    return rf"(?<![^\s/]){re.escape(spelling)}(?![^\s:.!?])"


@cache
def _finder(words: Words, language: str) -> tuple[re.Pattern[str], dict[str, str]]:
    english = {
        unaccented(spelling): word.english
        for word in words
        for spelling in word.spellings
        if spelling != word.english
    }
    longest_first = sorted(english, key=len, reverse=True)
    return re.compile(f"({'|'.join(map(_whole_word, longest_first)) or '(?!)'})[:.!?。]*"), english


def first_word(text: str, words: Words) -> tuple[str, str] | None:
    """The English for the one of `words` that `text` begins with, and the rest of the text."""
    pattern, english = _finder(words, spoken())
    found = pattern.match(unaccented(text))
    return (english[found[1]], text[found.end() :].strip()) if found else None


def in_english(text: str, words: Words) -> str:
    """With each of `words` in English, and all else as it was typed."""
    pattern, english = _finder(words, spoken())
    parts, at = list[str](), 0
    for found in pattern.finditer(unaccented(text)):
        parts += text[at : found.start()], english[found[1]]
        at = found.end()
    return " ".join(" ".join([*parts, text[at:]]).split())


def as_typed(usage: str) -> str:
    """A command's English words, such as `bell on|off`, as they are typed in this language."""
    shown = {each.english: each.spellings[0] for each in (*VERBS, *CARDS, *SWITCHES, *INSTEAD, *ALL)}
    return re.sub(r"put away|[a-z]+", lambda word: shown.get(word[0], word[0]), usage)
