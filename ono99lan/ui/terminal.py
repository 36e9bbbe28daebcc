"""What this terminal can do."""

import os
import sys

from ono99lan.text import lines as say

LEAST_COLUMNS, LEAST_ROWS = 80, 24


def has_keyboard() -> bool:
    """Whether a person types the input, which is not so of a pipe."""
    return bool(sys.stdin) and sys.stdin.isatty()


def why_no_screen() -> str | None:
    """None if the full screen can be drawn. Empty for a pipe, where nobody expects one."""
    if not (sys.stdin and sys.stdout and sys.stdin.isatty() and sys.stdout.isatty()):
        in_git_bash = sys.platform == "win32" and "MSYSTEM" in os.environ and "TERM" in os.environ
        return say.GIT_BASH() if in_git_bash else ""
    if os.environ.get("TERM", "").lower() in ("dumb", "unknown"):
        return say.DUMB_TERMINAL()
    if sys.platform == "win32":
        from prompt_toolkit.output import create_output
        from prompt_toolkit.output.win32 import NoConsoleScreenBufferError

        try:
            create_output()
        except NoConsoleScreenBufferError:
            return say.OLD_CONSOLE()
    return None


def needs_ascii() -> bool:
    try:
        "█▀┌●►→■".encode(sys.stdout.encoding or "ascii")
    except (UnicodeError, LookupError):
        return True
    # Python writes UTF-8 under the C locale, though whoever set it that firmly may not be able to show it.
    return sys.platform != "win32" and os.environ.get("LC_ALL") in ("C", "POSIX")


def wants_colour() -> bool:
    return not os.environ.get("NO_COLOR")
