"""Every table option, once: the flags, the form on screen and the `set` command are all made from these."""

import re
from typing import Any, NamedTuple

from msgspec.structs import replace

from ono99lan.bots import LEVELS
from ono99lan.clean_text import bare, folded
from ono99lan.errors import UserError
from ono99lan.model.choices import (
    IN_SECONDS,
    Choices,
    choices_of,
    options_of,
    read_choice,
    rules_of,
    with_defaults,
)
from ono99lan.model.table import Table
from ono99lan.rules.editions import EDITIONS, unsuited_options
from ono99lan.text import typed_words
from ono99lan.text.language import (
    ENGLISH,
    Language,
    Text,
    _,
    in_lines,
    joined,
    pgettext,
    sentences,
    with_full_stop,
    with_semicolons,
)
from ono99lan.text.typed_numbers import read_number
from ono99lan.text.typed_words import T_, in_english, unaccented
from ono99lan.text.words import typed_option, value_name

_LONGEST_SETTING = 200
_TYPED_VALUES = (
    *typed_words.SWITCHES, *typed_words.LEVELS, T_("classic"), T_("computer"), T_("modern"), T_("tokens"),
    T_("score"), T_("single"),
)  # fmt: skip


class Option(NamedTuple):
    """An option, by its key in `Choices`. `steps` are the values that a form offers. Any can be typed."""

    key: str
    label: Text
    help: Text
    steps: tuple[Any, ...] = (False, True)

    def in_words(self, value: object) -> Text:
        if isinstance(value, bool):
            return pgettext("an option", "on") if value else pgettext("an option", "off")
        if self.key == "series" and not value:
            return pgettext("an option", "off")
        if self.key in IN_SECONDS:
            return _("{seconds:g} s", seconds=value) if value else pgettext("an option, in seconds", "none")
        return value_name(value) if isinstance(value, str) else str(value)


# fmt: off
EDITION = Option("rules", _("Edition"), _(
    "classic is the 1980s game. In computer, an O'NO 99 card is stuck. In modern, the last one in wins."),
    tuple(EDITIONS))
RULES = (
    EDITION,
    Option("match", _("Match"), _(
        "tokens: pay one for a lost hand. score: points for cards left in hand. single: one hand."),
        ("tokens", "score", "single")),
    Option("tokens", _("Tokens each"), _("Fewer tokens make a shorter match."), tuple(range(10))),
    Option("score_limit", _("Score limit"), _("A player over this score is out."),
        (50, 100, 200, 300, 500, 750, 1000)),
    Option("minus_ten_points", _("Minus Ten scores"), _("What a Minus Ten left in your hand scores."),
        (-10, 0, 15)),
    Option("ono_on_tens", _("O'NO on tens"), _("While the total ends in 0, an O'NO 99 card plays safely.")),
    Option("hold_deflects", _("Hold dodges Double"), _("A Hold passes a Double Play on to the next player.")),
    Option("manual_draw", _("Manual draw"), _("Draw for yourself after playing, or be a card short.")),
)
SERIES = Option("series", _("Series"), _(
    "How many matches to play for a champion. Each gives a point for every player that you finish above."),
    (0, 2, 3, 4, 5, 7, 10))
BOTS = Option("bots", _("Bots"), _("How many computer players sit at the table."), tuple(range(8)))
LEVEL = Option("level", _("Bot level"), _("easy makes mistakes, normal plays sensibly, expert counts cards."),
    LEVELS)
PACE = Option("pace", _("Bot pause"), _("Seconds that a bot waits before it plays."),
    (0, 0.3, 0.6, 1, 1.5, 2, 3))
SUMS = Option("sums", _("Do the sums"), _(
    "Players work out each new total, and no card shows what it makes."))
# Those that can still change once the match has begun.
RUNNING = (
    PACE,
    Option("turn_time", _("Turn clock"), _("Seconds for a move, after which a bot makes it. 0 is no clock."),
        (0, 5, 10, 15, 20, 30, 60)),
    Option("hints", _("Hints"), _("Whether players may ask which card the expert would play.")),
    SUMS,
)
GRACE = Option("grace", _("Wait if Wi-Fi drops"), _(
    "Seconds to wait on the turn of someone whose connection dropped, before a bot stands in."),
    (0, 10, 30, 60, 120, 300))
PRIVATE = Option("private", _("Private"), _("Only those who know a short code can join or watch."))
# fmt: on
AT_THE_TABLE = (*RULES, SERIES, LEVEL, *RUNNING, GRACE)
EVERY_OPTION = (*AT_THE_TABLE, BOTS, PRIVATE)
FIRST_MATCH_BOTS = 2
BY_THE_BOOK = Choices(
    rules="classic",
    sums=True,
    manual_draw=True,
    ono_on_tens=False,
    hold_deflects=EDITIONS["classic"].hold_deflects,
)


def bots_beside(companions: int, choices: Choices) -> Option:
    """The number of bots, where others share the keyboard."""
    room = rules_of(choices).variant.seats - 1 - companions
    return BOTS._replace(steps=tuple(range(max(room, 0) + 1))) if companions else BOTS


def suited(among: tuple[Option, ...], choices: Choices) -> list[Option]:
    rules = rules_of(choices)
    return [each for each in among if each.key not in unsuited_options(rules.edition, rules.match)]


def changeable(table: Table, is_solo: bool = False) -> tuple[Option, ...]:
    """List those that can be changed at this table now, and that matter there."""
    among = AT_THE_TABLE if table.board.phase == "lobby" else (*RUNNING, GRACE)
    may_have_bots = table.board.phase != "lobby" or any(each.is_bot_for_good for each in table.players)
    left_out = (*((GRACE,) if is_solo else ()), *(() if may_have_bots else (LEVEL, PACE)))
    return tuple(each for each in among if each not in left_out)


def value_of(option: Option, choices: Choices) -> Any:
    """The value in force, chosen or not."""
    rules = rules_of(choices)
    if option.key == "hold_deflects":
        return rules.hold_deflects
    if option is PRIVATE:
        return bool(choices.private)
    return (
        getattr(choices.overriding(choices_of(rules, options_of(choices))), option.key)
        or type(option.steps[0])()
    )


def stepped(option: Option, choices: Choices, by: int) -> Choices:
    """The change that moves an option on to its next value, or back."""
    value = value_of(option, choices)
    steps = [*range(1, rules_of(choices).variant.seats)] if option is BOTS else [*option.steps]
    if value not in steps:
        steps = sorted([*steps, value])
    return Choices(**{option.key: steps[(steps.index(value) + by) % len(steps)]})


def changed(choices: Choices, change: Choices) -> Choices:
    """What went with the old edition alone does not follow into the new one."""
    if change.rules and change.rules != (choices.rules or "classic"):
        choices = with_defaults(replace(choices, hold_deflects=None), Choices())
    return with_defaults(choices, change)


def quick(choices: Choices) -> Choices:
    """The modern edition is one hand anyway."""
    return Choices() if choices.rules == "modern" else Choices(match="tokens", tokens=1)


def first_match(choices: Choices) -> Choices:
    """Short and gentle, in the same edition."""
    return with_defaults(
        choices, Choices(bots=FIRST_MATCH_BOTS, level="easy", series=0).overriding(quick(choices))
    )


def _as_compared(option: str) -> str:
    return unaccented(folded(re.sub(r"[-_]", "", bare(option))))


def _by_name(among: tuple[Option, ...], language: Language) -> dict[str, Option]:
    return {
        _as_compared(spoken.render(name)): option
        for spoken in (ENGLISH, language)
        for option in among
        for name in (typed_option(option.key), option.label)
    }


def is_a_question(text: str, among: tuple[Option, ...], language: Language) -> bool:
    """Say whether what follows `set` gives no value, and so only asks."""
    return not text or _as_compared(text) in _by_name(among, language)


def option_stands(option: Option, choices: Choices) -> Text:
    value = option.in_words(value_of(option, choices))
    return _("{option} is {value}.", option=typed_option(option.key), value=value)


def options_text(asked: str, among: tuple[Option, ...], choices: Choices, language: Language) -> Text:
    """Explain the option that was `asked` about, or else say in one line how they all stand."""
    if option := _by_name(among, language).get(_as_compared(asked)):
        return sentences(option_stands(option, choices), option.help)
    values = with_semicolons(
        joined(" ", [typed_option(each.key), each.in_words(value_of(each, choices))])
        for each in suited(among, choices)
    )
    return in_lines(with_full_stop(values), _("For what one does, type set and its name."))


def read_setting(text: str, among: tuple[Option, ...], language: Language) -> Choices:
    """Read an option and its value. Each may be several words, and Chinese has no space between them."""
    text = re.sub("[=＝:：]", " ", text).strip()[:_LONGEST_SETTING]
    names = _by_name(among, language)
    for at in range(len(text) - 1, 0, -1):
        if (text[at] == " " or not text[at - 1].isascii()) and (option := names.get(_as_compared(text[:at]))):
            return _set_to(option, text[at:].strip().rstrip(".。!！"), language)
    raise UserError("which_option", options=[typed_option(option.key) for option in among])


def _set_to(option: Option, typed: str, language: Language) -> Choices:
    called = language.render(typed_option(option.key))
    # Seconds may be typed as they are shown, such as "none".
    for seconds in ("0", *re.findall(r"\d{1,5}(?:[.,]\d\d?)?", typed)) if option.key in IN_SECONDS else ():
        if folded(typed) == folded(language.render(option.in_words(float(seconds.replace(",", "."))))):
            typed = seconds
    if type(option.steps[0]) is int and (number := read_number(typed, language)) is not None:
        typed = str(number)
    if option is SERIES and in_english(typed, typed_words.SWITCHES, language).lower() == "off":
        typed = "0"
    try:
        return Choices(**dict([read_choice(option.key, in_english(typed, _TYPED_VALUES, language), called)]))
    except UserError as error:
        if error.code not in ("not_one_of", "not_true_or_false"):
            raise
        raise UserError("not_one_of", key=called, words=[*map(option.in_words, option.steps)]) from None
