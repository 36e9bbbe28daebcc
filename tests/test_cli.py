import signal
import subprocess
import sys

import pytest

from ono99lan import __version__, cli
from ono99lan.ui.lines import reports
from tools.harness.program import GAME, run


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("slo", 2, "no command called slo"),
        ("--name Ann solo", 2, "Options go after the command"),
        ("solo --bots 0", 2, "choose 1 to 7 bots"),
        ("solo --pace fast", 2, "number of seconds"),
        ("solo --rules modern --match score", 2, "no score match"),
        ("solo --plain --json", 2, "Choose one"),
        ("solo --with Bo --json", 2, "cannot be shared"),
        ("host --with Bo --headless", 2, "nobody at its keyboard"),
        ("solo --with=", 2, "needs a name"),
        ("solo --with Bo --bots 7", 2, "choose 0 to 6 bots"),
        ("solo" + " --with Bo" * 8, 2, "seats 8 at most"),
        ("host --start-at 9", 2, "room for 8"),
        ("host --code !!!", 2, "letters or digits"),
        ("host --interface nowhere", 1, "no address nowhere"),
        ("join 127.0.0.1:99999", 2, "A port is from 1"),
        ("resume", 1, "no unfinished match"),
        ("replay", 1, "No match has been recorded"),
        ("replay missing.journal", 1, "could not be read"),
    ],
)
def test_a_mistake_is_one_sentence_and_a_status(line, status, said):
    ran = run(*line.split())
    assert (ran.returncode, ran.stderr.count("\n")) == (status, 1)
    assert said in ran.stderr


def test_version_and_rules():
    assert run("--version").stdout == f"ono99lan {__version__}\n"
    assert "redraw" in run("rules", "Modern").stdout and "redraw" not in run("rules").stdout


def test_our_own_fault_goes_to_a_file(home, monkeypatch, capsys):
    monkeypatch.setattr(reports, "print_rules", lambda *_: 1 / 0)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    assert cli.main(["rules"]) == 1
    assert capsys.readouterr().err.endswith(f"{home / 'faults.log'}\n")
    assert "ZeroDivisionError" in (home / "faults.log").read_text()


def test_a_reader_that_goes_away_ends_the_game_quietly():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
    game = subprocess.Popen([*GAME, "solo", "--auto", "--pace", "0", "--tokens", "9999"], **pipes)
    game.stdout.readline()
    game.stdout.close()
    assert (game.stderr.read(), game.wait()) == (b"", 0)


def test_a_solo_game_loads_no_network_or_cryptography():
    ran = run("-X", "importtime", *GAME[1:], "solo", command=[sys.executable])
    assert "ono99lan.table.host" in ran.stderr
    assert [
        name for name in ("zeroconf", "cryptography", "nacl", "spake2", "ifaddr") if name in ran.stderr
    ] == []


def test_a_program_that_calls_main_gets_the_output_in_streams_of_its_own():
    script = """
import contextlib, io, sys
from ono99lan.cli import main
sys.stderr = None
with contextlib.redirect_stdout(io.StringIO()) as lines:
    statuses = main("solo --auto --once --pace 0 --match single".split()), main(["resume"])
print(statuses, "the match!" in lines.getvalue())
"""
    assert run("-c", script, command=[sys.executable]).stdout == "(0, 1) True\n"
