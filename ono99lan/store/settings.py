"""A player's choices: `settings.toml`, which only they write, and what the menu remembers for them."""

import contextlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from ono99lan.errors import UserError
from ono99lan.model.choices import Choices, check_bots, read_choice
from ono99lan.rules.editions import MOST_SEATS, make_rules
from ono99lan.store.folders import home, replace_file

REMEMBERED_VERSION = 1
_MOST_BYTES = 1_000_000
_LONGEST_LINE = 300
_AS_TYPED = r"""(?x) (?P<key>[\w-]+) [ ]=[ ]
    (?: (?!"[^"]*"|'[^']*') [“”„«‘’‚"'] (?P<quoted>.*?) [“”»‘’"']
      | (?P<bare> [−–]\d+ | 0\d+ | \d*,\d+ | \.\d+ | \d+\. | (?i:true|false|on|off|yes|no) ) )
    \s* (?:\#.*)?"""


def settings_path() -> Path:
    return home() / "settings.toml"


def _read_start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_MOST_BYTES + 1)


def _as_toml(line: str) -> str:
    """A line as TextEdit's curly quotes or a person's own spelling left it, and as TOML wants it."""
    # A line from a web page may have spaces that do not break.
    line = re.sub(r"^\s*([\w-]+)\s*=\s*", r"\1 = ", line).rstrip()
    match = re.fullmatch(_AS_TYPED, line) if len(line) < _LONGEST_LINE else None
    if match is None:
        return line
    value = match["bare"] or match["quoted"]
    return f"{match['key']} = {msgspec.json.encode(value).decode()}"


def read_settings() -> Choices:
    path = settings_path()
    try:
        raw = _read_start_of(path)
    except (FileNotFoundError, NotADirectoryError):
        return Choices()
    except OSError as error:
        raise UserError("settings_unreadable", path=path, cause=error.strerror) from None
    if len(raw) > _MOST_BYTES:
        raise UserError("file_too_large", path=path, megabytes=_MOST_BYTES // 1_000_000)
    import tomllib

    import webencodings

    try:
        text = webencodings.decode(raw, "utf-8", "strict")[0]
        try:
            settings = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            settings = tomllib.loads("\n".join(map(_as_toml, re.split(r"\r\n?|\n", text))))
        choices = Choices(**dict(read_choice(key, value) for key, value in settings.items()))
        # Up to a full table of them is cut down to fit, whichever edition is played.
        if choices.bots and choices.bots > MOST_SEATS:
            check_bots(make_rules(choices.rules or "classic"), choices.bots, people=1)
        return choices
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise UserError("settings_not_utf8", path=path, line=line) from None
    except tomllib.TOMLDecodeError as error:
        if text.startswith("{\\rtf"):
            raise UserError("settings_rich_text", path=path) from None
        raise UserError("settings_not_toml", path=path, cause=str(error)) from None
    except (ValueError, RecursionError) as error:
        raise UserError("settings_unreadable", path=path, cause=str(error)) from None
    except UserError as error:
        raise UserError("settings_mistake", path=path, mistake=error) from None


class _Remembered(Struct):
    version: int
    choices: dict[str, Any]


def _remembered_path() -> Path:
    return home() / "remembered.json"


def _read_remembered() -> _Remembered:
    try:
        return msgspec.json.decode(_read_start_of(_remembered_path()), type=_Remembered)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return _Remembered(REMEMBERED_VERSION, {})


def read_remembered() -> Choices:
    """Whatever of it can be read: it is only a convenience."""
    read: dict[str, Any] = {}
    for key, value in _read_remembered().choices.items():
        with contextlib.suppress(UserError):
            read.update([read_choice(key, value)])
    return Choices(**read)


def remember(change: Callable[[Choices], Choices]) -> None:
    if _read_remembered().version > REMEMBERED_VERSION:
        return
    choices = msgspec.to_builtins(change(read_remembered()))
    replace_file(_remembered_path(), msgspec.json.encode(_Remembered(REMEMBERED_VERSION, choices)))


def menu_choices() -> Choices:
    """Both files, with whichever was changed last on top."""
    settings, remembered = read_settings(), read_remembered()
    with contextlib.suppress(OSError):
        if settings_path().stat().st_mtime > _remembered_path().stat().st_mtime:
            return settings.overriding(remembered)
    return remembered.overriding(settings)
