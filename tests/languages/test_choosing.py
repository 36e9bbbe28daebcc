"""Whose language it is, and how it is chosen."""

import ctypes
import json
import os
import re
import subprocess
from types import SimpleNamespace

import pytest

from ono99lan import cli
from ono99lan.model.choices import Choices
from ono99lan.player.menu import JoinQuestions
from ono99lan.store.settings import remember
from ono99lan.text import language_choice as languages
from ono99lan.text.language import _, language_of
from ono99lan.text.language_choice import language_for
from ono99lan.wire.fallback_text import REFUSALS
from tests.web.test_states import send, state_of, table
from tools.harness.program import Program, run
from tools.harness.simulated import hosting

VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


@pytest.fixture
def system(monkeypatch):
    def system(platform="linux", **variables):
        monkeypatch.setattr(languages, "sys", SimpleNamespace(platform=platform))
        for name in VARIABLES:
            monkeypatch.setenv(name, variables.get(name, ""))

    return system


def said_in(code, english, **facts):
    return language_of(code).render(_(english, **facts))


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({}, "en"),
        ({"LANG": "es_MX.UTF-8"}, "es"),
        ({"LANG": "de_DE@euro"}, "de"),
        ({"LANG": "zh_TW.UTF-8"}, "zh"),
        ({"LANG": "pt_BR.UTF-8"}, "en"),
        ({"LANG": "de_DE.UTF-8", "LC_MESSAGES": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "ca_ES.UTF-8", "LANGUAGE": "ca:es:en"}, "es"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "de", "LC_ALL": "C"}, "en"),
    ],
)
def test_it_follows_the_system(system, variables, code):
    system(**variables)
    assert language_for(None).code == language_for("System").code == code


@pytest.mark.parametrize(("number", "code"), [(0x0804, "zh"), (0x580A, "es"), (0x0C0C, "fr"), (0x0411, "en")])
def test_windows_is_asked_for_its_display_language(system, monkeypatch, number, code):
    system("win32")
    kernel32 = SimpleNamespace(GetUserDefaultUILanguage=lambda: number)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    assert language_for(None).code == code


@pytest.mark.parametrize(
    ("listed", "code"),
    [('(\n    "zh-Hans-CN",\n    en\n)\n', "zh"), ("(\n    nl,\n    de\n)", "de"), ("", "en")],
)
def test_a_mac_is_asked_for_its_languages(system, monkeypatch, listed, code):
    system("darwin", LANG="C.UTF-8")
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: SimpleNamespace(stdout=listed))
    assert language_for(None).code == code


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("ES", "es"),
        ("fr-CA", "fr"),
        ("espanol", "es"),
        ("Espan\u0303ol", "es"),
        ("“German”", "de"),
        ("中文", "zh"),
        ("tlh", "en"),
        ("../es", "en"),
        ("ish", "en"),
    ],
)
def test_a_choice_is_read_as_people_spell_it_and_an_unknown_one_gives_english(system, typed, code):
    system(LANG="de_DE.UTF-8")
    assert language_for(typed).code == code


def test_the_flag_beats_the_files_which_beat_the_system_and_json_stays_english(system, home):
    system(LANG="de_DE.UTF-8")
    assert cli._language(["solo"]).code == "de"
    remember(lambda _: Choices(language="zh"))
    assert cli._language(["solo"]).code == "zh"
    (home / "remembered.json").unlink()
    (home / "settings.toml").write_text('language = "es"')
    given = ([], ["solo", "--json"], ["solo", "—language", "fr"], ["--json", "--language=fr"], ["--language"])
    assert [cli._language(each).code for each in given] == ["es", "en", "fr", "fr", "es"]
    (home / "settings.toml").write_text("language = ")
    assert cli._language(["--help"]).code == "de"


def test_the_menu_changes_it_and_a_wrong_choice_is_undone_with_the_same_keys(simulated, home):
    ann = simulated.screen("Ann")
    ann.click("Language", "简")
    ann.see(said_in("zh", "Tables nearby"))
    assert json.loads((home / "remembered.json").read_bytes())["choices"]["language"] == "zh"
    ann.press("u", "enter")
    ann.see(said_in("zh", "Tables nearby"))
    ann.press("u", "up", "enter")
    ann.see("Tables nearby")


def test_at_a_table_it_changes_the_whole_log_and_nothing_for_the_others(simulated):
    ann, bo = hosting(simulated, "Bo")
    for _line in range(20):
        bo.command("say Hi!")
        simulated.run(1)
    before = bo.view.table
    ann.click("Menu", "Language", "Deutsch")
    ann.see("Runde 1")
    ann.press("m", "w", "pageup", "pageup")
    ann.see(said_in("de", "{name} sits down.", name="Bo"))
    assert not re.search("dealt|says|seated", ann.text) and bo.view.table == before


def test_a_phone_and_its_laptop_are_told_the_same_in_their_own_languages(simulated):
    ann, page = table(simulated, language="de")
    send(page, {"do": "SendChat", "arguments": {"text": "Good luck!"}})
    simulated.run(1)

    def said(code):
        return said_in(code, "{name} says: {words}", name="Bo", words=said_in(code, "Good luck!"))

    assert ann.situation().language.render(ann.presentation.log[-1].text) == said("de")
    assert state_of(page, language_of("zh"))["chat"][-1]["words"] == said_in("zh", "Good luck!")


def test_nobody_gets_a_refusal_or_a_notice_in_the_hosts_language():
    french = os.environ | {"LANGUAGE": "fr"}
    host = Program("host", "--port", 0, "--name", "Ann", "--language", "de", "--start-at", 3, env=french)
    programs = [host]
    try:
        place = "{address}:{port}".format(**host.hear("hosting"))
        for name, flags in (("Bo", ["--language", "es"]), ("Cy", [])):
            programs.append(Program("join", place, "--name", name, *flags, env=french))
            programs[-1].hear("joined")
        host.until(lambda view: view["hand"])
        host.type("pause")
        for code, program in zip(("de", "es", "en"), programs, strict=True):
            assert program.hear("paused")["text"] == said_in(code, "The host paused the game.")
            program.type("7")
            refusal = program.hear("refused")
            assert refusal["text"] == said_in(code, REFUSALS[refusal["code"]])
        host.type("Tisch schließen")
        closed = ("The host closed the table.", "The unfinished match stays in My matches.")
        assert programs[1].hear("closed")["text"] == " ".join(said_in("es", each) for each in closed)
    finally:
        for program in programs:
            program.kill()


def test_a_mistake_in_the_flags_is_told_in_the_language():
    ran = run("solo", "--language", "es", "--colour")
    assert ran.returncode == 2 and said_in("es", "unrecognized arguments: %s")[1:] % "--colour" in ran.stderr


def test_a_tables_usual_name_is_shown_and_typed_in_each_language_and_travels_in_english(simulated):
    ann = simulated.sit(simulated.menu("Ann", language="de").host())
    bo = simulated.sit(simulated.menu("Bo", language="es").join_typed("mesa de ann", JoinQuestions()))
    assert ann.view.table.name == "Ann's table" and "Mesa de Ann" in language_of("es").render(
        bo.feed.log[0].text
    )


def test_a_name_that_only_looks_like_the_usual_one_is_kept_and_found(simulated):
    ann = simulated.sit(simulated.menu("Ann", table="Mesa de Navidad", language="es").host())
    bo = simulated.sit(simulated.menu("Bo", language="es").join_typed("Mesa de Navidad", JoinQuestions()))
    assert ann.view.table.name == bo.view.table.name == "Mesa de Navidad"
