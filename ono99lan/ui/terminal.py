"""What this terminal can do."""

import os
import shutil
import sys

from ono99lan.text.language import N_, Text, _

LEAST_COLUMNS, LEAST_ROWS = 80, 24
# The code pages of Japanese, Chinese and Korean consoles, which draw line characters two cells wide.
_WIDE_LINES = (932, 936, 949, 950)
# By whether it is in ASCII, and whether it is in colour.
_GOOD_TERMINAL = {
    (False, True): N_("It is {columns} by {rows}, and the table is drawn in line characters, in colour."),
    (False, False): N_(
        "It is {columns} by {rows}, and the table is drawn in line characters, with no colour."
    ),
    (True, True): N_("It is {columns} by {rows}, and the table is drawn in ASCII characters, in colour."),
    (True, False): N_(
        "It is {columns} by {rows}, and the table is drawn in ASCII characters, with no colour."
    ),
}


def has_keyboard() -> bool:
    """Whether a person types the input, which is not so of a pipe."""
    return bool(sys.stdin) and sys.stdin.isatty()


def why_no_screen() -> Text | None:
    """Say why the full screen cannot be drawn, if it cannot. It is empty for a pipe."""
    if not (sys.stdin and sys.stdout and sys.stdin.isatty() and sys.stdout.isatty()):
        in_git_bash = sys.platform == "win32" and "MSYSTEM" in os.environ and "TERM" in os.environ
        return _("For the full screen, use Windows Terminal rather than Git Bash.") if in_git_bash else ""
    if os.environ.get("TERM", "").lower() in ("dumb", "unknown"):
        return _("This terminal cannot draw the table. For the full screen, use another one.")
    if sys.platform == "win32":
        from prompt_toolkit.output import create_output
        from prompt_toolkit.output.win32 import NoConsoleScreenBufferError

        try:
            create_output()
        except NoConsoleScreenBufferError:
            return _("This console cannot draw the table. For the full screen, use Windows Terminal.")
    return None


def needs_ascii() -> bool:
    try:
        "█▀┌●►→■".encode(sys.stdout.encoding or "ascii")
    except (UnicodeError, LookupError):
        return True
    if sys.platform == "win32":
        import ctypes

        # Windows Terminal draws them one cell wide in any language.
        return "WT_SESSION" not in os.environ and ctypes.windll.kernel32.GetConsoleOutputCP() in _WIDE_LINES
    # Python writes UTF-8 under the C locale, though whoever set it that firmly may not be able to show it.
    return os.environ.get("LC_ALL") in ("C", "POSIX")


def wants_colour() -> bool:
    return not os.environ.get("NO_COLOR")


def finding() -> tuple[bool, Text]:
    """Say for `doctor` whether this terminal is fine, and why."""
    why, (columns, rows) = why_no_screen(), shutil.get_terminal_size()
    fits = columns >= LEAST_COLUMNS and rows >= LEAST_ROWS
    too_small = N_("It is {columns} by {rows}. Make the window at least 80 by 24, or use --plain.")
    text: Text = (_GOOD_TERMINAL[needs_ascii(), wants_colour()] if fits else too_small)(
        columns=columns, rows=rows
    )
    if why is not None:
        text = why or _("There is none here, so the game would print plain sentences.")
    return why is None and fits, _("Terminal: {finding}", finding=text)
