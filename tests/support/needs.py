import os
import shutil

import pytest

# Debian keeps network tools outside an ordinary user's path.
PATH = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin", "/sbin"])


def need(found, reason):
    """Skip on a player's laptop, and fail in CI."""
    if not found:
        (pytest.fail if os.environ.get("ONO99LAN_NO_SKIPS") else pytest.skip)(reason)


def need_programs(*names):
    for name in names:
        need(shutil.which(name, path=PATH), f"{name} is not installed")
