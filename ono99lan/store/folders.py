"""Where a player's files are."""

import contextlib
import os
import sys
from pathlib import Path


def home() -> Path:
    """One folder for settings, journals and logs, so that a player has one place to look."""
    if chosen := os.environ.get("ONO99LAN_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("ono99lan", appauthor=False)


def make_private(folder: Path) -> None:
    # On Windows it is private already, and that mode would lock its owner out after a run as administrator.
    mode = 0o777 if sys.platform == "win32" else 0o700
    home().mkdir(mode, parents=True, exist_ok=True)
    folder.mkdir(mode, exist_ok=True)


def replace_file(path: Path, data: bytes) -> None:
    """For a file that the game can do without. A reader sees all of the old one, or all of the new."""
    draft = path.with_suffix(f".{os.getpid()}")
    with contextlib.suppress(OSError):
        make_private(home())
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
