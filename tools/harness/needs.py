import os
import shutil
import socket
import sys

import pytest

# Debian keeps network tools outside an ordinary user's path.
PATH = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin", "/sbin"])


def need(found, reason):
    """Skip on a player's laptop, and fail in CI."""
    if not found:
        (pytest.fail if os.environ.get("ONO99LAN_NO_SKIPS") else pytest.skip)(reason)


def need_linux(what):
    need(sys.platform == "linux", f"only Linux has {what}")


def need_a_terminal():
    need(sys.platform != "win32", "Windows has no pseudo-terminal that pexpect can hold")


def need_loopback_addresses():
    with socket.socket() as probe:
        try:
            probe.bind(("127.0.0.2", 0))
        except OSError:
            need(False, "127.0.0.1 is the only loopback address here, as on a Mac")


def need_programs(*names):
    for name in names:
        need(shutil.which(name, path=PATH), f"{name} is not installed")
