"""Every sentence is whole, marked for gettext, and given the facts that it names."""

import ast
import inspect
import re
from gettext import NullTranslations
from pathlib import Path
from string import Formatter
from typing import get_args

import pytest

from ono99lan.bots.reasons import Reason
from ono99lan.errors import ErrorCode, TurnedAway, UserError
from ono99lan.found import Found
from ono99lan.model.notices import Discrepancy, Doubt, LossCause
from ono99lan.model.table import Listing
from ono99lan.peer.doctor import Finding, FindingCode
from ono99lan.player.seat import notices
from ono99lan.rules.editions import make_rules
from ono99lan.text import advice, doctor, errors, verdicts
from ono99lan.text.language import N_, Language, _, ngettext
from ono99lan.text.rulebook import plain_rulebook
from ono99lan.text.shared import SEAT_CLAIMED
from ono99lan.text.typed_words import TYPED
from ono99lan.text.words import TYPED_OPTION
from ono99lan.ui.lines.reports import tables_listed
from tests.support.source import nodes
from tools.harness.words import english

MARKS = ("_", "N_", "P_", "T_", "Verb", "ngettext", "pgettext")
WORDING = ("text/errors.py", "text/doctor.py", "text/verdicts.py", "text/advice.py", "player/seat/notices.py")
ERRORS = ("UserError", "WrongUsage", "NotSeated", "WrongListener", "Unreachable")


def calls(*names):
    return [
        (path, node)
        for path, node in nodes()
        if isinstance(node, ast.Call) and ast.unparse(node.func) in names
    ]


def placeholders(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name}


@pytest.mark.parametrize(
    ("codes", "sentences"),
    [
        (ErrorCode, errors.SENTENCES),
        (FindingCode, doctor.FINDINGS),
        (Doubt, verdicts.DOUBTS),
        (Discrepancy, verdicts.DISCREPANCIES),
        (Reason, advice.REASONS),
        (LossCause, notices.LOST),
    ],
    ids=lambda each: next(iter(each)) if isinstance(each, dict) else "",
)
def test_every_code_has_its_sentence_and_is_used(codes, sentences):
    assert set(get_args(codes)) == set(sentences)
    uses = [node.value for path, node in nodes() if isinstance(node, ast.Constant) and path not in WORDING]
    # Once is its definition.
    assert [code for code in sentences if uses.count(code) < 2] == []


def test_every_error_is_raised_with_the_facts_that_its_sentence_names():
    raised = [node for _, node in calls(*ERRORS) if isinstance(node.args[0], ast.Constant)]
    assert len(raised) > 80
    for node in raised:
        code, facts = (
            node.args[0].value,
            {each.arg: "tokens" if each.arg == "option" else 2 for each in node.keywords},
        )
        # It is printed under the sentence.
        facts.pop("traceback", None)
        sentence = errors.SENTENCES[code]
        is_marked = isinstance(sentence, N_)
        assert set(facts) == (
            placeholders(sentence.english) if is_marked else set(inspect.signature(sentence).parameters)
        )
        assert "{" not in english(errors.error_text(UserError(code, **facts)))


def test_each_call_gives_the_facts_that_its_message_names():
    templates = {
        (path, node.targets[0].id): node.value.args[0].value
        for path, node in nodes()
        if isinstance(node, ast.Assign) and ast.unparse(node.value).startswith("N_(")
    }
    shared = {name: message for (path, name), message in templates.items() if name.isupper()}
    checked = 0
    for path, node in calls("_", "pgettext", "ngettext", *(name for _path, name in templates)):
        name, given = ast.unparse(node.func), {each.arg for each in node.keywords}
        messages = [each.value for each in node.args if isinstance(each, ast.Constant)]
        if name not in MARKS:
            messages = [templates.get((path, name)) or shared[name]]
        # What is given as **facts cannot be read from here.
        for message in messages[name == "pgettext" :] if None not in given else ():
            assert placeholders(message) - ({"count"} if name == "ngettext" else set()) == given, (
                f"{path}: {message}"
            )
            checked += 1
    assert checked > 900


def test_no_function_hides_the_underscore_that_it_calls():
    for path, node in nodes():
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            uses = {
                type(each.ctx) for each in ast.walk(node) if isinstance(each, ast.Name) and each.id == "_"
            }
            assert uses != {ast.Load, ast.Store}, f"{path}: {node.name}"


def test_a_message_cannot_be_shown_without_a_language():
    with pytest.raises(TypeError, match="needs a language"):
        f"{_('Your turn.')}"


def test_no_phrase_lies_unmarked():
    """Except what only a developer reads: docstrings, assertions, and the details in a trace."""
    hidden = [node for _, node in calls(*MARKS, "ProtocolError", "self.context.trace", "self._context.trace")]
    hidden += [node for _, node in nodes() if isinstance(node, ast.Assert)]
    hidden += [
        node for _, node in nodes() if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    ]
    seen = {id(inner) for node in hidden for inner in ast.walk(node)}
    phrases = {
        f"{path}: {node.value}"
        for path, node in nodes()
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and id(node) not in seen
        if re.search(r"\b[A-Z][a-z]+ [a-z]+\b|\b[a-z]{2,} [a-z]{2,}[.!?:]", node.value)
        # The arena's report and the API's errors are for programmers too.
        if path not in ("bots/arena.py", "api.py") and node.value not in (TYPED, TYPED_OPTION)
    }
    assert phrases == set()


class Shouting(NullTranslations):
    """A language in capitals, which has a third plural form."""

    def gettext(self, message):
        return re.sub(r"\{.*?\}|(\w+)", lambda word: word[0].upper() if word[1] else word[0], message)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many) + ("²" if count == 2 else "")


def test_a_translation_reaches_constants_plurals_and_the_hosts_codes():
    shout = Language("xx", Shouting()).render
    assert shout(SEAT_CLAIMED(name="{Den}")).startswith("SOMEBODY ASKS FOR {Den}'S SEAT")
    assert "STARTS WITH 2 TOKENS.²" in shout(plain_rulebook(make_rules(tokens=2)))
    assert shout(errors.refusal_text("paused", "Le jeu est en pause.")).startswith("THE GAME IS PAUSED")
    assert shout(errors.error_text(TurnedAway("closed", "Fini."))) == "THE HOST CLOSED THE TABLE."


@pytest.mark.parametrize(
    ("count", "said"), [(0, "0 tokens"), (1, "1 token"), (-1, "-1 token"), (1.5, "1.5 tokens")]
)
def test_plurals(count, said):
    assert english(ngettext("{count} token", "{count} tokens", count)) == said


def test_a_code_from_a_later_release_gets_the_hosts_own_words():
    assert errors.refusal_text("no_jokers", "Not {that}.") == "Not {that}."
    assert english(errors.error_text(TurnedAway("bedtime", "It is {late}."))) == "It is {late}."
    assert "(bedtime)" in english(errors.error_text(TurnedAway("bedtime", "")))


def test_an_error_inside_another_and_a_list_are_put_into_words():
    inner = UserError("no_such_address", address="x", known=["10.0.0.1", "10.0.0.2"])
    assert english(doctor.finding_text(Finding("no_mdns", False, {"trouble": inner}))).startswith(
        "Port 5353: This computer has no address x. For the interface, choose from: 10.0.0.1, 10.0.0.2. "
    )
    assert english(errors.fault_text(KeyError(), Path("log"))).endswith(
        "(KeyError). Please report it, with the file log"
    )


def test_the_list_of_tables():
    listing = Listing(bytes(16), "Den", 2, 8, "classic", locked=True, playing=True)
    tables = [Found(listing, "10.0.0.1", 29999), Found(listing, "10.0.0.2", 5, UserError("no_table"))]
    assert english(tables_listed(tables)).splitlines() == [
        "1. Den at 10.0.0.1: 2/8 players, classic, private, in play",
        "2. Den at 10.0.0.2:5: 2/8 players, classic, private, in play, found but not reachable",
    ]
    assert english(tables_listed([])).startswith("No table is open nearby. Is everyone")
