"""`people.json`: the spellings of a name that the stats count as one person."""

import msgspec

from ono99lan.errors import UserError
from ono99lan.store.folders import home, replace_file

VERSION = 1
_FILE_NAME = "people.json"


class _People(msgspec.Struct):
    version: int
    counted_as: dict[str, str] = {}


def read_spellings() -> dict[str, str]:
    """Give the name that each other spelling is counted under. Raises UserError if that cannot be read."""
    path = home() / _FILE_NAME
    try:
        people = msgspec.json.decode(path.read_bytes(), type=_People)
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, RecursionError):
        raise UserError("people_unreadable", path=path) from None
    if people.version != VERSION:
        raise UserError("people_unreadable", path=path)
    return people.counted_as


def save_spellings(counted_as: dict[str, str]) -> None:
    replace_file(home() / _FILE_NAME, msgspec.json.encode(_People(VERSION, counted_as)))
    if read_spellings() != counted_as:
        raise UserError("people_unsaved", folder=home())
