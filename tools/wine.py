"""Play on Windows Python under Wine, or run the tests there.

It needs Linux, with wine, wine64, micromamba, xvfb, xdotool and ImageMagick.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from environment import ROOT, enter

FOLDER = Path(ROOT, ".venv-wine")
PYTHON = FOLDER / "python"
# Wine 8 runs no later version of these, nor Python 3.12.
LAST_FOR_WINE = ("cryptography==42.0.5", "numpy<2", "rpds-py==0.18.0")
# These need grimp, uv or an installed game, and Wine 8 runs neither of the first two.
LEFT_OUT = (
    "--ignore=tests/test_structure.py", "--ignore=tests/test_install.py",
    "--deselect=tests/test_docs.py::test_the_example_bot_holds_a_seat",
)  # fmt: skip
QUICK = ("--pace", 0, "--tokens", 1)
AUTO = ("--auto", "--once")
PHONE = """
import json, sys, urllib.request
page, _, invitation = sys.argv[1].partition("#")
get = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
assert b"O'NO 99" in get(page).read()
get(page + "arrive", json.dumps({"secret": "d1" * 32, "invitation": invitation, "name": "Di"}).encode())
"""
# Wine takes the display language from LANG, which Windows itself does not set.
IN_ITS_LANGUAGE = """
import os
from ono99lan.cli import main
for name in ("LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES"):
    os.environ.pop(name, None)
main(["rules"])
"""
# As Windows does it: the console handlers are called on a new thread, and then the process is ended.
CLOSE_THE_WINDOW = """
import ctypes, os, sys, threading, time
from ono99lan.cli import main
def close():
    while not os.path.exists(os.environ["ONO99LAN_HOME"] + "/close"):
        time.sleep(0.1)
    ctypes.windll.kernelbase.CtrlRoutine(ctypes.c_void_p(2))
    os._exit(1)
threading.Thread(target=close, daemon=True).start()
main(sys.argv[1:])
"""
# Wine 8 accepts the terminal's escapes and then prints them, so the older way of drawing is used.
ON_THE_FULL_SCREEN = """
import sys
import prompt_toolkit.input.win32, prompt_toolkit.output.windows10
prompt_toolkit.output.windows10.is_win_vt100_enabled = lambda: False
prompt_toolkit.input.win32._is_win_vt100_input_enabled = lambda: False
from ono99lan.cli import main
main(sys.argv[1:])
"""


def set_up() -> None:
    if not PYTHON.exists():
        create = ["micromamba", "create", "-qy", "-p", PYTHON, "-c", "conda-forge", "--platform", "win-64"]
        subprocess.run([*create, "python=3.11"], check=True)
    install = [sys.executable, "-m", "uv", "-q", "pip", "install", "--target", FOLDER / "libraries"]
    windows = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", "3.11"]
    wanted = ["-r", Path(ROOT, "pyproject.toml"), "--extra", "dev", *LAST_FOR_WINE]
    subprocess.run([*install, *windows, *wanted], check=True)


def finish(*programs) -> None:
    for program in programs:
        status, errors = program.wait_for_exit()
        assert status == 0 and "Traceback" not in errors, errors
        # A host that resumes before its guest does warns of that.
        warnings = [each for each in program.events("warning") if "is missing" not in each["text"]]
        assert program.events("verified") and not program.events("mismatch") and not warnings, warnings
    last_words = [[line["text"] for line in each.lines[-5:]] for each in programs]
    winners = {tuple(each.view["winners"]) for each in programs}
    assert len(winners) == 1 and all(winners), last_words


def play(linux, windows):
    from tools.harness.program import make_a_move, run

    def start(*arguments):
        return windows.start(*arguments, command=game)

    game = ("wine", PYTHON / "python.exe", "-m", "ono99lan")
    solo = windows.run("solo", "--plain", "--name", "Zoë", *QUICK, *AUTO, command=game)
    assert solo.returncode == 0 and "as Zoë" in solo.stdout and "the match!" in solo.stdout, solo.stderr
    yield "plays solo"
    german = windows.env | {"LANG": "de_DE.UTF-8", "LC_ALL": "de_DE.UTF-8"}
    rules = run("-c", IN_ITS_LANGUAGE, command=(*windows.prefix, "wine", PYTHON / "python.exe"), env=german)
    assert "Die Karten" in rules.stdout, rules
    yield "follows the display language"
    host = start("host", "--start-at", 2, "--code", "owl", *QUICK, *AUTO)
    host.hear("hosting")
    finish(host, linux.play("join", "--code", "owl", *AUTO))
    yield "hosts a private table for a Linux guest"
    host = linux.play("host", "--start-at", 2, *QUICK, *AUTO)
    host.hear("hosting")
    finish(host, start("join", *AUTO))
    yield "joins a Linux host"
    host = start("host", "--start-at", 2, *QUICK)
    host.hear("hosting")
    guest = linux.play("join")
    for _ in range(3):
        make_a_move([host, guest])
    before = host.view
    host.kill()
    guest.kill()
    host, guest = start("resume", *AUTO), linux.start("resume", *AUTO)
    resumed = host.hear("joined")["view"]
    assert [resumed[key] for key in ("move", "hand", "total")] == [
        before[key] for key in ("move", "hand", "total")
    ]
    finish(host, guest)
    yield "resumes from its journal after being killed"
    host = start("host", "--phones")
    linux.run("-c", PHONE, host.hear("phones")["url"], command=[sys.executable], check=True)
    assert host.hear("seated")["view"]["players"][-1]["name"] == "Di"
    yield "serves the page, and seats a phone"
    host.kill()
    closing = ("wine", PYTHON / "python.exe", "-c", CLOSE_THE_WINDOW)
    host = windows.start("host", "--port", 0, command=closing)
    guest = linux.play("join", "{address}:{port}".format(**host.hear("hosting")))
    guest.hear("joined")
    (windows.home / "close").touch()
    host.wait_for_exit()
    assert guest.hear("back")["view"]["role"] == "host"
    assert "left" in " ".join(each["text"] for each in guest.lines), guest.lines
    guest.kill()
    yield "hands its table over when its window is closed"


def play_on_the_full_screen(linux, windows, picture) -> None:
    """Join a Linux host in a console window, and play a hand by its keys. The host sees each card."""

    def on_the_screen(*command):
        subprocess.run([*windows.prefix, *command], env=windows.env, check=True)

    host = linux.play("host", "--start-at", 2, "--pace", 0, "--match", "single", "--auto")
    host.hear("hosting")
    script = windows.home.with_name("full_screen.py")
    script.write_text(ON_THE_FULL_SCREEN)
    console = [*windows.prefix, "wine", "wineconsole", PYTHON / "python.exe", script, "join", "--name", "Zoë"]
    env = {name: value for name, value in windows.env.items() if name != "TERM"}
    with subprocess.Popen(console, env=env, stdin=subprocess.DEVNULL) as window:
        try:
            host.until(lambda view: view["turn"] == 1)
            on_the_screen("xdotool", "mousemove", "100", "100")
            time.sleep(2)
            on_the_screen("import", "-window", "root", picture)
            # A place, Enter for a card that is only lifted, and yes for one that loses.
            for key in [each for place in "1234" for each in (place, "Return", "y")] * 50:
                if host.view["phase"] != "playing":
                    break
                on_the_screen("xdotool", "key", key)
                time.sleep(0.4)
        finally:
            window.kill()
    assert any(each["seat"] == 1 for each in host.events("played")) and host.until(
        lambda view: view["winners"]
    )


def run_tests(windows) -> int:
    pytest = ("wine", PYTHON / "python.exe", "-m", "pytest", "-q", "--cov", "--numprocesses", "2", *LEFT_OUT)
    # Under Wine, Python does not start if its output is a file, so it gets a pipe.
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*windows.prefix, *pytest], cwd=ROOT, env=windows.env, **pipes) as tests:
        for line in tests.stdout:
            print(line.decode(errors="replace").rstrip(), flush=True)
    return tests.returncode


def main() -> None:
    enter("uv", "pytest")
    from tools.harness.lan import Lan

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tests", action="store_true", help="run pytest, as tools/check.py does")
    parser.add_argument("--picture", metavar="FILE", help="save a picture of the full screen there")
    args = parser.parse_args()
    needed = ("wine", "micromamba", "unshare", "ip", "Xvfb", "xdotool", "import")
    if missing := [name for name in needed if not shutil.which(name)]:
        sys.exit(f"This needs {' and '.join(missing)}. Install that, and try again.")
    set_up()
    with tempfile.TemporaryDirectory() as folder:
        lan = Lan(Path(folder))
        linux, windows = lan.add("Linux", "Windows")
        windows.env |= {
            "WINEPREFIX": os.path.join(folder, "wine"),
            "WINEDEBUG": "-all",
            "WINEPATH": f"Z:{PYTHON}/Library/bin",
            "PYTHONPATH": f"Z:{ROOT};Z:{FOLDER}/libraries",
            "ONO99LAN_HOME": f"Z:{windows.home}",
        }
        screen = [
            *windows.prefix,
            "Xvfb",
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-screen",
            "0",
            "1024x768x24",
        ]
        xvfb = subprocess.Popen(screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        try:
            windows.env["DISPLAY"] = f":{xvfb.stdout.readline().strip()}"
            # Wine's services start here, or they would inherit a game's pipes and hold them open.
            os.mkdir(windows.env["WINEPREFIX"])
            for command in (["wineserver", "-p"], ["wine", "winecfg", "-v", "win10"]):
                subprocess.run([*windows.prefix, *command], env=windows.env, stderr=subprocess.DEVNULL)
            if args.tests:
                sys.exit(run_tests(windows))
            for done in play(linux, windows):
                print(f"Windows Python {done}.", flush=True)
            play_on_the_full_screen(linux, windows, os.path.abspath(args.picture or f"{folder}/screen.png"))
            print("Windows Python plays on the full screen.")
        finally:
            subprocess.run([*windows.prefix, "wineserver", "-k"], env=windows.env)
            xvfb.terminate()
            lan.close()


if __name__ == "__main__":
    main()
