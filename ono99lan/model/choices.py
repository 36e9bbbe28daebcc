"""A player's choices, as they spell them, and from those to a table's rules and options and back."""

import contextlib
import re
import unicodedata
from typing import Annotated, Any, get_args

import msgspec
from msgspec import UNSET, Meta, Struct
from msgspec.structs import replace

from ono99lan.addresses import read_address
from ono99lan.bots import LEVELS, Level
from ono99lan.errors import UserError, WrongUsage
from ono99lan.model.table import Options
from ono99lan.rules.editions import (
    EDITIONS,
    RANGES,
    EditionName,
    Format,
    Rules,
    make_rules,
    unsuited_options,
)

SOLO_BOTS = 3
Seconds = Annotated[float, Meta(ge=0, le=86_400)]


class Choices(Struct, frozen=True, omit_defaults=True):
    """Named as the flags are. None is no choice."""

    name: str | None = None
    language: str | None = None
    table: str | None = None
    private: bool | None = None
    rules: EditionName | None = None
    match: Format | None = None
    tokens: int | None = None
    score_limit: int | None = None
    minus_ten_points: int | None = None
    hold_deflects: bool | None = None
    ono_on_tens: bool | None = None
    manual_draw: bool | None = None
    bots: int | None = None
    level: Level | None = None
    pace: Seconds | None = None
    turn_time: Seconds | None = None
    grace: Seconds | None = None
    hints: bool | None = None
    series: int | None = None
    sums: bool | None = None
    bell: bool | None = None
    ascii: bool | None = None
    mouse: bool | None = None
    motion: bool | None = None
    plain: bool | None = None
    phones: bool | None = None
    offer_lesson: bool | None = None
    interface: str | None = None
    port: int | None = None

    def overriding(self, other: "Choices") -> "Choices":
        return msgspec.structs.replace(other, **msgspec.to_builtins(self))


_WORDS: dict[str, tuple[str, ...]] = {"rules": tuple(EDITIONS), "match": get_args(Format), "level": LEVELS}
_RANGES = RANGES | {"bots": (0, 999_999_999), "port": (0, 65535), "series": (0, 99)}
IN_SECONDS = ("pace", "turn_time", "grace")
_TEXTS = ("name", "language", "table", "interface")
_AROUND = " \t\r\n“”‘’"
_YES_NO = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def read_choice(key: str, value: Any, called: str = "") -> tuple[str, Any]:
    """One setting as a person may spell it. The UserError for a wrong one names it `called`, or `key`."""
    field = "_".join(key.lower().replace("-", " ").split())
    if field not in Choices.__struct_fields__:
        from difflib import get_close_matches

        if near := get_close_matches(field, Choices.__struct_fields__, 1):
            raise UserError("misspelt_setting", key=key, near=near[0])
        raise UserError("not_a_setting", key=key)
    if isinstance(value, str) and field not in _TEXTS:
        value = unicodedata.normalize("NFKC", value).strip(_AROUND).lower()
        value = _YES_NO.get(value, _number(value, field in IN_SECONDS))
    elif isinstance(value, str) and field == "interface":
        value = read_address(value) or value
    with contextlib.suppress(msgspec.ValidationError):
        read = getattr(msgspec.convert({field: value}, Choices, strict=False), field)
        if read is not None and (field not in _RANGES or _RANGES[field][0] <= read <= _RANGES[field][1]):
            return field, read
    raise _wrong_value(field, called or key)


def _number(text: str, in_seconds: bool) -> float | str:
    """Or the text, if it is none. A comma before three digits may mark thousands, so that is not read."""
    text = re.sub(r"^[−–]", "-", text)
    if re.fullmatch(r"[+-]?\d{1,9}", text):
        return int(text)
    seconds = re.fullmatch(r"\+?(\d{1,9}\.?|\d{0,9}(?:\.\d+|,\d\d?)) ?(?:s|secs?|seconds?)?", text)
    return float(seconds[1].replace(",", ".")) if seconds and in_seconds else text


def _wrong_value(field: str, key: str) -> UserError:
    if field in _WORDS:
        return UserError("not_one_of", key=key, words=_WORDS[field])
    # Too many bots are refused later, when the edition and the people are known.
    if field == "bots":
        return UserError("not_a_bot_count", key=key)
    if field in _RANGES:
        return UserError("not_a_whole_number", key=key, least=_RANGES[field][0], most=_RANGES[field][1])
    if field in IN_SECONDS:
        return UserError("not_seconds", key=key)
    return UserError("not_text", key=key) if field in _TEXTS else UserError("not_true_or_false", key=key)


def with_defaults(defaults: Choices, chosen: Choices) -> Choices:
    """Fill `chosen` in with those defaults that go with it. A default never makes a combination senseless."""
    variant = EDITIONS[edition := chosen.rules or defaults.rules or "classic"]
    if defaults.match not in variant.formats:
        defaults = replace(defaults, match=None)
    unfit = unsuited_options(edition, chosen.match or defaults.match or variant.formats[0])
    bots = min(defaults.bots, variant.seats - 1) if defaults.bots else None
    return chosen.overriding(replace(defaults, bots=bots, **dict.fromkeys(unfit)))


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
        choices.series or UNSET,
        choices.sums or UNSET,
    )


def choices_of(rules: Rules, options: Options) -> Choices:
    every = Choices(
        rules=rules.edition,
        match=rules.match,
        tokens=rules.tokens,
        score_limit=rules.score_limit,
        minus_ten_points=rules.minus_ten_points,
        hold_deflects=None if rules.hold_deflects == rules.variant.hold_deflects else rules.hold_deflects,
        ono_on_tens=rules.ono_on_tens,
        manual_draw=rules.manual_draw,
        level=next((level for level in LEVELS if level == options.level), None),
        pace=options.pace_ms / 1000,
        grace=options.grace_ms / 1000,
        turn_time=options.turn_ms / 1000,
        hints=options.hints,
        series=options.series or None,
        sums=bool(options.sums),
    )
    return with_defaults(every, Choices())


def check_bots(rules: Rules, bots: int, people: int, least: int = 0) -> None:
    most = rules.variant.seats - people
    if most < 0:
        raise WrongUsage("too_many_players", edition=rules.edition, most=rules.variant.seats)
    if not least <= bots <= most:
        raise WrongUsage(
            "bot_count", edition=rules.edition, seats=rules.variant.seats, least=least, most=most
        )
