"""Every table option, once: the flags, the form on screen and the `set` command are all made from these."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from ono99lan.bots import LEVELS
from ono99lan.model.commands import Command
from ono99lan.model.events import Table
from ono99lan.peer.choices import choices_of, fitting, options_of, rules_of
from ono99lan.rules.editions import EDITIONS
from ono99lan.store.settings import IN_SECONDS, Choices


class Option(NamedTuple):
    """`steps` are the values that the form offers. Any other can be typed."""

    key: str
    label: str
    help: str
    steps: tuple[Any, ...] = (False, True)

    @property
    def flag(self) -> str:
        return "--" + self.key.replace("_", "-")

    @property
    def is_switch(self) -> bool:
        return self.steps[0] is False


RULES = (
    Option(
        "rules",
        "Edition",
        "classic is the 1980s game. In computer, an O'NO 99 card is stuck. In modern, the last one in wins.",
        tuple(EDITIONS),
    ),
    Option(
        "match",
        "Match",
        "tokens: pay one for a lost hand. score: points for cards left in hand. single: one hand.",
        ("tokens", "score", "single"),
    ),
    Option("tokens", "Tokens each", "Fewer tokens make a shorter match.", tuple(range(10))),
    Option(
        "score_limit", "Score limit", "A player over this score is out.", (50, 100, 200, 300, 500, 750, 1000)
    ),
    Option(
        "minus_ten_points", "Minus Ten scores", "What a Minus Ten left in your hand scores.", (-10, 0, 15)
    ),
    Option("ono_on_tens", "O'NO on tens", "While the total ends in 0, an O'NO 99 card plays safely."),
    Option("hold_deflects", "Hold deflects", "A Hold passes a Double Play on to the next player."),
    Option("manual_draw", "Manual draw", "Draw for yourself after playing, or be a card short."),
)
BOTS = Option("bots", "Bots", "How many computer players sit at the table.", tuple(range(8)))
RUNNING = (
    Option("level", "Bot level", "easy makes mistakes, normal plays sensibly, expert counts cards.", LEVELS),
    Option("pace", "Bot pause", "Seconds that a bot waits before it plays.", (0, 0.3, 0.6, 1, 1.5, 2, 3)),
    Option(
        "turn_time",
        "Turn clock",
        "Seconds for a move, after which a bot makes it. 0 is no clock.",
        (0, 5, 10, 15, 20, 30, 60),
    ),
    Option("hints", "Hints", "Whether players may ask which card the expert would play."),
)
GRACE = Option(
    "grace",
    "Wait for the away",
    "Seconds to wait on the turn of someone whose connection dropped, before a bot stands in.",
    (0, 10, 30, 60, 120, 300),
)
PRIVATE = Option("private", "Private", "Only those who know a short code can join or watch.")
AT_THE_TABLE = (*RULES, *RUNNING, GRACE)

QUICK = Choices(match="tokens", tokens=1)


def applies(option: Option, choices: Choices) -> bool:
    rules = rules_of(choices)
    match option.key:
        case "tokens":
            return rules.match == "tokens"
        case "score_limit" | "minus_ten_points":
            return rules.match == "score"
        case "match" | "hold_deflects" | "manual_draw":
            return not rules.box.last_one_wins
    return True


def value_of(option: Option, choices: Choices) -> Any:
    """The value in force, chosen or not."""
    rules = rules_of(choices)
    if option.key == "hold_deflects":
        return rules.hold_deflects
    if option is PRIVATE:
        return bool(choices.private)
    return (
        getattr(choices.over(choices_of(rules, options_of(choices))), option.key) or type(option.steps[0])()
    )


def value_words(option: Option, value: Any) -> str:
    if option.is_switch:
        return "on" if value else "off"
    if option.key in IN_SECONDS:
        return f"{value:g} s" if value else "none"
    return str(value)


def changed(choices: Choices, change: Choices) -> Choices:
    """What went with the old edition alone does not follow into the new one."""
    if change.rules and change.rules != (choices.rules or "classic"):
        choices = replace(
            choices, hold_deflects=None, match=None if choices.rules == "modern" else choices.match
        )
    return fitting(choices, change)


def quick(choices: Choices) -> Choices:
    """The modern edition is one hand anyway."""
    return Choices() if choices.rules == "modern" else QUICK


def choices_at(table: Table) -> Choices:
    return choices_of(table.board.rules, table.options)


def set_command(choices: Choices) -> Command:
    return Command("set", rules=rules_of(choices), options=options_of(choices))
