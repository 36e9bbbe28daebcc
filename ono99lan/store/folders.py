"""Where a player's files are."""

import os
from pathlib import Path


def home() -> Path:
    """One folder for settings, journals and logs, so that a player has one place to look."""
    if chosen := os.environ.get("ONO99LAN_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("ono99lan", appauthor=False)


def make_private(folder: Path) -> None:
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)
