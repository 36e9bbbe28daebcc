"""From a player's choices to a table's rules and options, and back."""

import getpass

from msgspec.structs import replace

from ono99lan.bots import LEVELS
from ono99lan.errors import WrongUsage
from ono99lan.model import limits
from ono99lan.model.clean_text import clean
from ono99lan.model.events import Options
from ono99lan.rules.editions import EDITIONS, Rules, make_rules
from ono99lan.store.settings import Choices

SOLO_BOTS = 3


def fitting(defaults: Choices, chosen: Choices) -> Choices:
    """`chosen` over those defaults that go with it. A default never makes a combination senseless."""
    box = EDITIONS[chosen.rules or defaults.rules or "classic"]
    if defaults.match not in box.formats:
        defaults = replace(defaults, match=None)
    match = chosen.match or defaults.match or box.formats[0]
    unfit = [] if match == "tokens" else ["tokens"]
    unfit += [] if match == "score" else ["score_limit", "minus_ten_points"]
    unfit += ["manual_draw", "hold_deflects"] if box.last_one_wins else []
    bots = min(defaults.bots, box.seats - 1) if defaults.bots else None
    return chosen.over(replace(defaults, bots=bots, **dict.fromkeys(unfit)))


def rules_of(choices: Choices) -> Rules:
    return make_rules(
        choices.rules or "classic",
        choices.match,
        tokens=choices.tokens,
        score_limit=choices.score_limit,
        minus_ten_points=choices.minus_ten_points,
        hold_deflects=choices.hold_deflects,
        ono_on_tens=choices.ono_on_tens,
        manual_draw=choices.manual_draw,
    )


def options_of(choices: Choices) -> Options:
    usual = Options()

    def milliseconds(seconds: float | None, default: int) -> int:
        return default if seconds is None else round(seconds * 1000)

    return Options(
        choices.level or usual.level,
        milliseconds(choices.pace, usual.pace_ms),
        milliseconds(choices.grace, usual.grace_ms),
        milliseconds(choices.turn_time, usual.turn_ms),
        choices.hints is not False,
    )


def choices_of(rules: Rules, options: Options) -> Choices:
    every = Choices(
        rules=rules.edition,
        match=rules.match,
        tokens=rules.tokens,
        score_limit=rules.score_limit,
        minus_ten_points=rules.minus_ten_points,
        hold_deflects=None if rules.hold_deflects == rules.box.hold_deflects else rules.hold_deflects,
        ono_on_tens=rules.ono_on_tens,
        manual_draw=rules.manual_draw,
        level=next((level for level in LEVELS if level == options.level), None),
        pace=options.pace_ms / 1000,
        grace=options.grace_ms / 1000,
        turn_time=options.turn_ms / 1000,
        hints=options.hints,
    )
    return fitting(every, Choices())


def check_bots(rules: Rules, bots: int, people: int, least: int = 0) -> None:
    most = rules.box.seats - people
    if not least <= bots <= most:
        raise WrongUsage(
            f"The {rules.edition} edition seats 2 to {rules.box.seats}, so choose {least} to {most} bots."
        )


def player_name(choices: Choices) -> str:
    try:
        fallback = getpass.getuser().title()
    except (OSError, KeyError, ImportError):
        fallback = ""
    return clean(choices.name or "", limits.NAME_CHARS) or clean(fallback, limits.NAME_CHARS) or "Player"


def table_name(choices: Choices) -> str:
    return clean(choices.table or "", limits.TABLE_NAME_CHARS) or f"{player_name(choices)}'s table"
