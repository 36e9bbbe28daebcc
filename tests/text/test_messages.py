"""Every sentence is in `text/`, whole, marked for gettext, and given the facts that it names."""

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
from ono99lan.rules.editions import make_rules
from ono99lan.text import advice, doctor, errors, language, lines, notices, verdicts
from ono99lan.text.language import N_, ngettext
from ono99lan.text.rulebook import plain_rulebook
from ono99lan.text.typed_words import TYPED
from tests.support.source import nodes

MARKS = ("_", "N_", "P_", "T_", "ngettext")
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
    uses = [node.value for path, node in nodes() if isinstance(node, ast.Constant) and path[:5] != "text/"]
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
        sentence = errors.SENTENCES[code]
        is_marked = isinstance(sentence, N_)
        assert set(facts) == (
            placeholders(sentence.english) if is_marked else set(inspect.signature(sentence).parameters)
        )
        assert "{" not in errors.error_text(UserError(code, **facts))


def test_a_marked_message_is_given_the_facts_that_it_names():
    for path, node in calls("_", "ngettext"):
        given = {each.arg for each in node.keywords}
        messages = [each.value for each in node.args if isinstance(each, ast.Constant)]
        # What is given as **facts cannot be read from here.
        for message in messages if None not in given else ():
            assert placeholders(message) - {"count"} == given, f"{path}: {message}"


def test_only_text_and_the_wires_fallback_hold_messages():
    assert {path for path, _ in calls(*MARKS) if path[:5] != "text/"} == {"wire/fallback_text.py"}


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
        # Its own report, which is for developers too.
        if path != "bots/arena.py" and node.value != TYPED
    }
    assert phrases == set()


class Shouting(NullTranslations):
    """A language in capitals, which has a third plural form."""

    def gettext(self, message):
        return re.sub(r"\{.*?\}|(\w+)", lambda word: word[0].upper() if word[1] else word[0], message)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many) + ("²" if count == 2 else "")


def test_a_translation_reaches_constants_plurals_and_the_hosts_codes(monkeypatch):
    monkeypatch.setattr(language, "_catalogue", lambda _: Shouting())
    assert lines.TYPE_CODE(table="{Den}") == "{Den} IS PRIVATE. TYPE ITS CODE."
    assert "STARTS WITH 2 TOKENS.²" in plain_rulebook(make_rules(tokens=2))
    assert errors.refusal_text("paused", "Le jeu est en pause.").startswith("THE GAME IS PAUSED")
    assert errors.error_text(TurnedAway("closed", "Fini.")) == "THE HOST CLOSED THE TABLE."


@pytest.mark.parametrize(
    ("count", "said"), [(0, "0 tokens"), (1, "1 token"), (-1, "-1 token"), (1.5, "1.5 tokens")]
)
def test_plurals(count, said):
    assert ngettext("{count} token", "{count} tokens", count) == said


def test_a_code_from_a_later_release_gets_the_hosts_own_words():
    assert errors.refusal_text("no_jokers", "Not {that}.") == "Not {that}."
    assert errors.error_text(TurnedAway("bedtime", "It is {late}.")) == "It is {late}."
    assert "(bedtime)" in errors.error_text(TurnedAway("bedtime", ""))


def test_an_error_inside_another_and_a_list_are_put_into_words():
    inner = UserError("no_such_address", address="x", known=["10.0.0.1", "10.0.0.2"])
    assert doctor.finding_text(Finding("no_mdns", False, {"trouble": inner})).startswith(
        "Port 5353: This computer has no address x. For the interface, choose from: 10.0.0.1, 10.0.0.2. "
    )
    assert errors.fault_text(KeyError(), Path("log")).endswith(
        "(KeyError). Please report it, with the file log"
    )


def test_the_list_of_tables():
    listing = Listing(bytes(16), "Den", 2, 8, "classic", locked=True, playing=True)
    tables = [Found(listing, "10.0.0.1", 29999), Found(listing, "10.0.0.2", 5, UserError("no_table"))]
    assert lines.tables_listed(tables).splitlines() == [
        "1. Den at 10.0.0.1: 2/8 players, classic, private, in play",
        "2. Den at 10.0.0.2:5: 2/8 players, classic, private, in play, found but not reachable",
    ]
    assert lines.tables_listed([]).startswith("No table is open nearby. Is everyone")
