"""Every table option, once: the flags, the form on screen and the `set` command are all made from these."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from ono99lan.bots import LEVELS
from ono99lan.model.choices import Choices, choices_of, options_of, rules_of, with_defaults
from ono99lan.rules.editions import EDITIONS
from ono99lan.text.options import WORDS


class Option(NamedTuple):
    """`steps` are the values that the form offers. Any other can be typed."""

    key: str
    steps: tuple[Any, ...] = (False, True)

    @property
    def label(self) -> str:
        return WORDS[self.key][0]()

    @property
    def help(self) -> str:
        return WORDS[self.key][1]()

    @property
    def flag(self) -> str:
        return "--" + self.key.replace("_", "-")

    @property
    def is_switch(self) -> bool:
        return self.steps[0] is False


EDITION = Option("rules", tuple(EDITIONS))
RULES = (
    EDITION,
    Option("match", ("tokens", "score", "single")),
    Option("tokens", tuple(range(10))),
    Option("score_limit", (50, 100, 200, 300, 500, 750, 1000)),
    Option("minus_ten_points", (-10, 0, 15)),
    Option("ono_on_tens"),
    Option("hold_deflects"),
    Option("manual_draw"),
)
BOTS = Option("bots", tuple(range(8)))
LEVEL = Option("level", LEVELS)
PACE = Option("pace", (0, 0.3, 0.6, 1, 1.5, 2, 3))
# Those that can still change once the match has begun.
RUNNING = (
    PACE,
    Option("turn_time", (0, 5, 10, 15, 20, 30, 60)),
    Option("hints"),
)
GRACE = Option("grace", (0, 10, 30, 60, 120, 300))
PRIVATE = Option("private")
AT_THE_TABLE = (*RULES, LEVEL, *RUNNING, GRACE)
FIRST_MATCH_BOTS = 2


def bots_beside(companions: int, choices: Choices) -> Option:
    """The number of bots, where others share the keyboard."""
    room = rules_of(choices).variant.seats - 1 - companions
    return Option("bots", tuple(range(max(room, 0) + 1))) if companions else BOTS


def applies(option: Option, choices: Choices) -> bool:
    rules = rules_of(choices)
    match option.key:
        case "tokens":
            return rules.match == "tokens"
        case "score_limit" | "minus_ten_points":
            return rules.match == "score"
        case "match" | "hold_deflects" | "manual_draw":
            return not rules.variant.last_one_wins
    return True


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
        choices = replace(
            choices, hold_deflects=None, match=None if choices.rules == "modern" else choices.match
        )
    return with_defaults(choices, change)


def quick(choices: Choices) -> Choices:
    """The modern edition is one hand anyway."""
    return Choices() if choices.rules == "modern" else Choices(match="tokens", tokens=1)


def first_match(choices: Choices) -> Choices:
    """Short and gentle, in the same edition."""
    return with_defaults(choices, Choices(bots=FIRST_MATCH_BOTS, level="easy").overriding(quick(choices)))
