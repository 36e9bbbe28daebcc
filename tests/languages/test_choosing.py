"""Whose language it is, and how it is chosen."""

import ctypes
import json
import os
import subprocess
from types import SimpleNamespace

import pytest

from ono99lan import cli
from ono99lan.model import commands as c
from ono99lan.model.choices import Choices
from ono99lan.player.laptop.phone import JoinRequest
from ono99lan.player.menu import JoinQuestions
from ono99lan.store.settings import remember
from ono99lan.text import language_choice as languages
from ono99lan.text import screen as say
from ono99lan.text.language import _, speak, speaking, spoken
from ono99lan.text.language_choice import language_for
from ono99lan.ui.web.phone_display import PhoneDisplay
from ono99lan.ui.web.requests import Leave, Say
from ono99lan.wire.fallback_text import REFUSALS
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
    with speaking(code):
        return _(english, **facts)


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
    assert language_for(None) == language_for("System") == code


@pytest.mark.parametrize(("number", "code"), [(0x0804, "zh"), (0x580A, "es"), (0x0C0C, "fr"), (0x0411, "en")])
def test_windows_is_asked_for_its_display_language(system, monkeypatch, number, code):
    system("win32")
    kernel32 = SimpleNamespace(GetUserDefaultUILanguage=lambda: number)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    assert language_for(None) == code


@pytest.mark.parametrize(
    ("listed", "code"),
    [('(\n    "zh-Hans-CN",\n    en\n)\n', "zh"), ("(\n    nl,\n    de\n)", "de"), ("", "en")],
)
def test_a_mac_is_asked_for_its_languages(system, monkeypatch, listed, code):
    system("darwin", LANG="C.UTF-8")
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: SimpleNamespace(stdout=listed))
    assert language_for(None) == code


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
    assert language_for(typed) == code


def test_the_flag_beats_the_files_which_beat_the_system_and_json_stays_english(system, home):
    system(LANG="de_DE.UTF-8")
    assert cli._language(["solo"]) == "de"
    remember(lambda _: Choices(language="zh"))
    assert cli._language(["solo"]) == "zh"
    (home / "remembered.json").unlink()
    (home / "settings.toml").write_text('language = "es"')
    given = ([], ["solo", "--json"], ["solo", "—language", "fr"], ["--json", "--language=fr"], ["--language"])
    assert [*map(cli._language, given)] == ["es", "en", "fr", "fr", "es"]
    (home / "settings.toml").write_text("language = ")
    assert cli._language(["--help"]) == "de"


def test_the_menu_changes_it_and_a_wrong_choice_is_undone_with_the_same_keys(simulated, home):
    ann = simulated.screen("Ann")
    ann.click("Language", "简")
    ann.see(said_in("zh", "Tables nearby"))
    assert json.loads((home / "remembered.json").read_bytes())["choices"]["language"] == "zh"
    ann.press("u", "enter")
    assert spoken() == "zh"
    ann.press("u", "up", "enter")
    ann.see("Tables nearby")


def test_at_a_table_it_changes_the_log_too_and_nothing_for_the_others(simulated):
    ann, bo = hosting(simulated, "Bo")
    table = bo.view.table
    ann.click("Menu", "Language", "Deutsch")
    ann.see("Runde 1")
    assert "dealt" not in ann.text and bo.view.table == table


def test_a_phones_command_tells_its_laptop_in_the_laptops_language(simulated):
    speak("de")
    ann = simulated.sit(simulated.menu("Ann", phones=True).host())
    heard = []
    ann.listen(lambda told: heard.append(told.text))
    display = PhoneDisplay(
        ann.phones, ann.phones.admit(bytes(32), ann.phones.link.invitation, JoinRequest("Bo"))
    )
    simulated.run(1)
    display.obey(Say("Good luck!", secret=""), "zh")
    ann.do(c.SendChat(say.PHRASES[0].english))
    simulated.run(1)
    assert said_in("de", "{name} says: {words}", name="Bo", words=said_in("de", "Good luck!")) in heard
    assert display.obey(Leave(secret=""), "zh")["question"]["no"] == said_in("zh", "Stay")
    with speaking("zh"):
        assert display.state()["log"][-1]["text"].endswith(_("Hi!"))
    assert spoken() == "de"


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
    speak("de")
    ann = simulated.sit(simulated.menu("Ann").host())
    speak("es")
    bo = simulated.sit(simulated.menu("Bo").join_typed("mesa de ann", JoinQuestions()))
    assert ann.view.table.name == "Ann's table" and "Mesa de Ann" in bo.told[0].text


def test_a_name_that_only_looks_like_the_usual_one_is_kept_and_found(simulated):
    speak("es")
    ann = simulated.sit(simulated.menu("Ann", table="Mesa de Navidad").host())
    bo = simulated.sit(simulated.menu("Bo").join_typed("Mesa de Navidad", JoinQuestions()))
    assert ann.view.table.name == bo.view.table.name == "Mesa de Navidad"
