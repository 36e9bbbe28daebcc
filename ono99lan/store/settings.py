"""A player's choices: `settings.toml`, which only they write, and what the menu remembers for them."""

import codecs
import contextlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, get_args

import msgspec
from msgspec import Meta, Struct

from ono99lan.bots import LEVELS, Level
from ono99lan.errors import UserError
from ono99lan.rules.editions import EDITIONS, MOST_SEATS, RANGES, EditionName, Format
from ono99lan.store.folders import home, make_private

REMEMBERED_VERSION = 1
Seconds = Annotated[float, Meta(ge=0, le=86_400)]


class Choices(Struct, frozen=True, omit_defaults=True):
    """Named as the flags are. None is no choice."""

    name: str | None = None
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
    bell: bool | None = None
    ascii: bool | None = None
    mouse: bool | None = None
    plain: bool | None = None
    interface: str | None = None
    port: int | None = None

    def over(self, other: "Choices") -> "Choices":
        return msgspec.structs.replace(other, **msgspec.to_builtins(self))


_WORDS: dict[str, tuple[str, ...]] = {"rules": tuple(EDITIONS), "match": get_args(Format), "level": LEVELS}
_RANGES = RANGES | {"bots": (0, MOST_SEATS), "port": (0, 65535)}
IN_SECONDS = ("pace", "turn_time", "grace")
_TEXTS = ("name", "table", "interface")
_YES_NO = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def choice(key: str, value: Any) -> tuple[str, Any]:
    """One setting as a person may spell it, or ValueError with what it should have been."""
    field = "_".join(key.lower().replace("-", " ").split())
    if field not in Choices.__struct_fields__:
        from difflib import get_close_matches

        near = get_close_matches(field, Choices.__struct_fields__, 1)
        raise ValueError(
            f"{key} is not a setting" + (f"; did you mean {near[0]}?" if near else "; take it out.")
        )
    if isinstance(value, str) and field not in _TEXTS:
        value = value.strip().lower()
        value = _YES_NO.get(value, value)
    with contextlib.suppress(msgspec.ValidationError):
        read = getattr(msgspec.convert({field: value}, Choices, strict=False), field)
        if read is not None and (field not in _RANGES or _RANGES[field][0] <= read <= _RANGES[field][1]):
            return field, read
    raise ValueError(f"{key} must be {_expected(field)}.")


def _expected(field: str) -> str:
    if field in _WORDS:
        return "one of " + ", ".join(_WORDS[field])
    if field in _RANGES:
        return "a whole number from {} to {}".format(*_RANGES[field])
    return (
        "a number of seconds, 0 or more"
        if field in IN_SECONDS
        else "text in quotes"
        if field in _TEXTS
        else "true or false"
    )


def settings_path() -> Path:
    return home() / "settings.toml"


def read_settings() -> Choices:
    path = settings_path()
    try:
        raw = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return Choices()
    except OSError as error:
        raise UserError(
            f"{path} could not be read ({error.strerror}). Fix that, or move the file away."
        ) from None
    import tomllib

    try:
        text = raw.decode("utf-16" if raw[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig")
        return Choices(**dict(choice(key, value) for key, value in tomllib.loads(text).items()))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise UserError(
            f"Line {line} of {path} is not UTF-8 text. Save the file again, choosing UTF-8."
        ) from None
    except tomllib.TOMLDecodeError as error:
        raise UserError(f'{path} has a mistake: {error}. Each line should look like: name = "Ann"') from None
    except ValueError as error:
        raise UserError(f"In {path}, {error}") from None


class _Remembered(Struct):
    version: int
    choices: dict[str, Any]


def _remembered_path() -> Path:
    return home() / "remembered.json"


def _read_remembered() -> _Remembered:
    try:
        return msgspec.json.decode(_remembered_path().read_bytes(), type=_Remembered)
    except (OSError, ValueError, msgspec.DecodeError):
        return _Remembered(REMEMBERED_VERSION, {})


def read_remembered() -> Choices:
    """Whatever of it can be read: it is only a convenience."""
    read: dict[str, Any] = {}
    for key, value in _read_remembered().choices.items():
        with contextlib.suppress(ValueError):
            read.update([choice(key, value)])
    return Choices(**read)


def remember(change: Callable[[Choices], Choices]) -> None:
    if _read_remembered().version > REMEMBERED_VERSION:
        return
    path = _remembered_path()
    draft = path.with_suffix(f".{os.getpid()}")
    with contextlib.suppress(OSError):
        make_private(home())
        choices = msgspec.to_builtins(change(read_remembered()))
        draft.write_bytes(msgspec.json.encode(_Remembered(REMEMBERED_VERSION, choices)))
        draft.replace(path)


def menu_choices() -> Choices:
    """Both files, with whichever was changed last on top."""
    settings, remembered = read_settings(), read_remembered()
    with contextlib.suppress(OSError):
        if settings_path().stat().st_mtime > _remembered_path().stat().st_mtime:
            return settings.over(remembered)
    return remembered.over(settings)
