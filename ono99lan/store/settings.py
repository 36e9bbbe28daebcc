"""A player's choices: `settings.toml`, which only they write, and what the menu remembers for them."""

import codecs
import contextlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from ono99lan.errors import UserError
from ono99lan.model.choices import Choices, read_choice
from ono99lan.store.folders import home, make_private

REMEMBERED_VERSION = 1


def settings_path() -> Path:
    return home() / "settings.toml"


def read_settings() -> Choices:
    path = settings_path()
    try:
        raw = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return Choices()
    except OSError as error:
        raise UserError("settings_unreadable", path=path, cause=error.strerror) from None
    import tomllib

    try:
        text = raw.decode("utf-16" if raw[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig")
        return Choices(**dict(read_choice(key, value) for key, value in tomllib.loads(text).items()))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise UserError("settings_not_utf8", path=path, line=line) from None
    except tomllib.TOMLDecodeError as error:
        raise UserError("settings_not_toml", path=path, cause=str(error)) from None
    except ValueError as error:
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
        return msgspec.json.decode(_remembered_path().read_bytes(), type=_Remembered)
    except (OSError, ValueError, msgspec.DecodeError):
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
