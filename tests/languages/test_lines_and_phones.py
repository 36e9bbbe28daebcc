"""Under a made-up language, no English is left in the line modes, or in what a phone is sent."""

import contextlib
import re
import sys

import msgspec
import pytest

from ono99lan.model import commands as c
from ono99lan.text.errors import error_text
from ono99lan.text.language import sentences
from ono99lan.text.rulebook import rulebook
from ono99lan.ui import flags
from ono99lan.ui.web.table_state import people_state
from ono99lan.ui.web.words import HOW_TO_TAP, page_words
from tests.support.languages import english_in
from tests.support.tours import every_error
from tests.web.test_states import state_of, table, take_a_step
from tools.harness.program import run

IN_MADE_UP = """
import sys
from ono99lan import cli
from ono99lan.player.learning import lesson
from ono99lan.player.seat import preferences
from ono99lan.text.language import Language
from tests.support.languages import MadeUp
made_up = Language("xx", MadeUp())
cli._language = preferences.language_for = lesson.language_for = lambda _: made_up
for line in sys.argv[1:]:
    cli.main([*line.split(), "--name", "Ann"] if line.startswith(("solo", "--")) else line.split())
"""
# The keys of a phone's state whose values are for the page, and not for people.
_FOR_THE_PAGE = {
    "kind",
    "phase",
    "turn",
    "tone",
    "mood",
    "card",
    "command",
    "look",
    "receipt",
    "hinted",
    "language",
    "dialog",
    "onDecline",
}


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
    for command in ("help", *flags.COMMANDS):
        with contextlib.suppress(SystemExit):
            flags.parse([command, "--help"], made_up)
    # Commands and the values of flags are the same in every language.
    shown = re.sub(rf"(\w+\|\s*)+[\w.:]+|(?m:^  ({'|'.join(flags.COMMANDS)}) )", "", capsys.readouterr().out)
    assert (
        len(shown) > 5000
        and english_in(shown + made_up.render(sentences(*map(error_text, every_error())))) == set()
    )


@pytest.mark.parametrize("choices", [{"tokens": 1, "manual_draw": True}, {"rules": "modern"}], ids=str)
def test_on_a_phone(simulated, made_up, choices):
    ann, page = table(simulated, table="Kitchen", **choices)
    fixed = [
        page_words(made_up)["words"],
        rulebook(ann.view.board.rules),
        HOW_TO_TAP,
        people_state(page[0].seat),
    ]
    texts = texts_in([msgspec.to_builtins(fixed, enc_hook=made_up.render), state_of(page, made_up)])
    ann.do(c.StartMatch())
    while not state_of(page)["review"]:
        take_a_step(simulated, page)
        texts += texts_in(state_of(page, made_up))
    assert english_in(" ".join(set(texts))) == set()
