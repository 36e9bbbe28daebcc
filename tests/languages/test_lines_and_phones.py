"""Under a made-up language, no English is left in the line modes, or in what a phone is sent."""

import contextlib
import re
import sys

import pytest

from ono99lan.model import commands as c
from ono99lan.text import phone as say
from ono99lan.text import usage
from ono99lan.text.errors import error_text
from ono99lan.text.rulebook import rulebook
from ono99lan.ui import flags
from tests.support.languages import english_in
from tests.support.tours import every_error
from tests.web.test_states import state_of, table, take_a_step
from tools.harness.program import run

IN_MADE_UP = """
import sys
from ono99lan import cli
from ono99lan.text import language
from tests.support.languages import MadeUp
language._catalogue = lambda _: MadeUp()
cli._language = lambda _: "xx"
for line in sys.argv[1:]:
    cli.main([*line.split(), "--name", "Ann"] if line.startswith(("solo", "--")) else line.split())
"""
# The keys of a phone's state whose values are for the page, and not for people.
_FOR_THE_PAGE = {"kind", "phase", "turn", "tone", "mood", "card", "command", "look", "receipt", "hinted"}


def texts_in(value):
    if isinstance(value, dict):
        return texts_in([each for key, each in value.items() if key not in _FOR_THE_PAGE])
    if isinstance(value, list | tuple):
        return [text for each in value for text in texts_in(each)]
    return [value] if isinstance(value, str) else []


def test_in_plain():
    at_a_table = "help hand table rules set chart hint bell 7 ono xx1 add".split()  # noqa: SIM905
    typed = [
        "set",
        "rules",
        "learn",
        "7",
        "",
        "hint",
        *["skip"] * 7,
        "no",
        "new",
        *at_a_table,
        "quit",
        "matches",
    ]
    typed += [
        "stats",
        "review 1 all",
        "review 2 all",
        "try 1",
        "hint",
        "quit",
        "replay 1",
        "replay 2 all hands",
        "delete 1",
        "yes",
        "quit",
    ]
    commands = ["--plain", "doctor", "rules modern", "matches"]
    played = run("-c", IN_MADE_UP, "solo --auto easy --once --pace 0 --tokens 1", command=[sys.executable])
    ran = run("-c", IN_MADE_UP, *commands, command=[sys.executable], typed="\n".join(typed))
    assert ran.stderr == played.stderr == "" and ran.stdout.count("\n") > 500
    assert english_in(re.sub(r"\S*[/\\]\S*|xx1|\(\w+\)", "", ran.stdout + played.stdout)) == set()


def test_in_every_error_and_the_help(made_up, capsys):
    for command in ("help", *usage.COMMANDS):
        with contextlib.suppress(SystemExit):
            flags.parse([command, "--help"])
    # Commands and the values of flags are the same in every language.
    shown = re.sub(rf"(\w+\|)+\w+|(?m:^  ({'|'.join(usage.COMMANDS)}) )", "", capsys.readouterr().out)
    assert len(shown) > 5000 and english_in(shown + " ".join(map(error_text, every_error()))) == set()


@pytest.mark.parametrize("choices", [{"tokens": 1, "manual_draw": True}, {"rules": "modern"}], ids=str)
def test_on_a_phone(simulated, made_up, choices):
    ann, display = table(simulated, table="Kitchen", **choices)
    words = say.page_words()
    texts = texts_in([words["words"], rulebook(ann.view.board.rules), say.how_to_play(), state_of(display)])
    ann.do(c.StartMatch())
    while not state_of(display)["review"]:
        take_a_step(simulated, display)
        texts += texts_in(state_of(display))
    assert english_in(" ".join(set(texts))) == set()
