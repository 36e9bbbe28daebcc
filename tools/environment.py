"""Makes the virtual environment that the tools run in. Old Pythons must be able to parse this file."""

import glob
import hashlib
import os
import subprocess
import sys

ROOT = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
FOLDER = os.path.join(ROOT, ".venv")
PYTHON = os.path.join(FOLDER, "Scripts", "python.exe") if os.name == "nt" else FOLDER + "/bin/python"


def require_python():
    if sys.version_info < (3, 11):
        sys.exit(
            "ono99lan needs Python 3.11 or later, and this is Python %d.%d. "
            "Install a newer one from python.org, or follow the README's steps without Python."
            % sys.version_info[:2]
        )


def prepare(extra=None):
    """Return the environment's Python, installing first if pyproject.toml has changed.

    `extra` is one of its sets of optional libraries.
    """
    require_python()
    with open(os.path.join(ROOT, "pyproject.toml"), "rb") as project:
        wanted = hashlib.sha256(project.read() + os.fsencode(ROOT)).hexdigest()
    stamp = os.path.join(FOLDER, "%s-%s" % (extra or "play", wanted[:16]))
    if os.path.exists(PYTHON) and os.path.exists(stamp):
        return PYTHON
    sys.stderr.write("Setting up in .venv. This happens once and takes a moment...\n")
    pip = [PYTHON, "-m", "pip", "--disable-pip-version-check"]
    if not (os.path.exists(PYTHON) and _works(pip + ["--version"], quiet=True)) and not _works(
        [sys.executable, "-m", "venv", "--clear", FOLDER]
    ):
        sys.exit("Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    if not _works(pip + ["install", "-q", "--prefer-binary", "-e", ROOT + ("[%s]" % extra if extra else "")]):
        sys.exit("The libraries could not be installed. Check the internet connection, and try again.")
    link_by_relative_path(FOLDER, ROOT)
    for kind in (extra or "play", "play"):
        open(os.path.join(FOLDER, "%s-%s" % (kind, wanted[:16])), "w").close()
    return PYTHON


def link_by_relative_path(folder, root):
    """pip writes the project's path in UTF-8, and Python 3.11 reads it in Windows' local code page."""
    for link in glob.glob(
        os.path.join(glob.escape(folder), "[Ll]ib", "**", "*ono99lan*.pth"), recursive=True
    ):
        with open(link, "w") as file:
            file.write(os.path.relpath(root, os.path.dirname(link)) + "\n")


def _works(command, quiet=False):
    # Standard input and output may be a bot's pipes, and are not for the installer.
    output = subprocess.DEVNULL if quiet else sys.stderr
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output) == 0


def become(command):
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no exec, and sends Ctrl-C to both processes: the child deals with it.
    import signal

    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def enter(*modules, extra="dev"):
    """Go on if this Python has the game's libraries and `modules`; else start again in .venv."""
    require_python()
    from importlib.util import find_spec

    sys.path.insert(0, ROOT)
    if not all(map(find_spec, ("msgspec", "msgpack", "nacl", "zeroconf", "prompt_toolkit") + modules)):
        become([prepare(extra if modules else None)] + sys.argv)
