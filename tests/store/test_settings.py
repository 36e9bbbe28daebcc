import json

import pytest

from ono99lan.model.choices import Choices
from ono99lan.store.settings import menu_choices, read_remembered, read_settings, remember
from tests.support.errors import refused
from tools.harness.program import run

TEXT = '# Ours\nname = "Zoë"\ntokens = 2\nturn-time = 7.5\nbell = false\n'
CHOSEN = Choices(name="Zoë", tokens=2, turn_time=7.5, bell=False)


@pytest.fixture
def settings(home):
    home.mkdir()
    return home / "settings.toml"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_however_notepad_saves_it_it_reads_the_same(settings, encoding, newline):
    settings.write_text(TEXT, encoding, newline=newline)
    assert read_settings() == CHOSEN


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (b"tokns = 2", "tokns is not a setting; did you mean tokens?"),
        (b"tokens = -1", "tokens must be a whole number from 0"),
        (b'level = "hard"', "level must be one of easy, normal, expert"),
        (b"pace = nan", "pace must be a number of seconds"),
        (b"name = 7", "name must be text"),
        (b'bell = "maybe"', "bell must be true or false"),
        (b"bots = 1\nname = Ann\n", "line 2"),
        (b'bots = 1\nname = "Zo\xeb"', "Line 2"),
        (b"score_limit = 1,000", "score_limit must be a whole number"),
        (b"{\\rtf1\\ansi name = 1}", "Make Plain Text"),
        pytest.param(b"bots = " + b"[" * 5000, "could not be read", id="deep"),
        pytest.param(b"#" * 1_000_001, "limit of 1 MB", id="large"),
    ],
)
def test_a_mistake_is_named_and_the_file_is_kept(settings, text, said):
    settings.write_bytes(text)
    with refused(said, str(settings)):
        read_settings()
    assert settings.read_bytes() == text


@pytest.mark.parametrize(
    ("line", "chosen"),
    [
        ("name = “Ann”", Choices(name="Ann")),
        ('name = "Ann”  # me', Choices(name="Ann")),
        ("name = „Ann“\r", Choices(name="Ann")),
        ("table = ‘Ann’s table’", Choices(table="Ann’s table")),
        ('table = "The “Den”" # “ours”\npace = .3', Choices(table="The “Den”", pace=0.3)),
        ("bots\u00a0=\u00a02\rtokens = 1\u00a0", Choices(bots=2, tokens=1)),
        ("pace = 0,5", Choices(pace=0.5)),
        ("tokens = 02\nbell = False\nhints = on", Choices(tokens=2, bell=False, hints=True)),
        ("minus_ten_points = −10", Choices(minus_ten_points=-10)),
        ('interface = "010.0.0.1"', Choices(interface="10.0.0.1")),
    ],
)
def test_it_is_read_as_people_type_it(settings, line, chosen):
    settings.write_bytes(f"{line}\n".encode())
    assert read_settings() == chosen


def test_flags_win_and_a_default_never_spoils_them(settings):
    settings.write_text(TEXT + "bots = 7\nmanual_draw = true", "utf-8")

    def view(*flags):
        return json.loads(run("solo", "--json", *flags).stdout.splitlines()[0])["view"]

    assert (view()["rules"]["tokens"], view("--tokens", 5)["rules"]["tokens"]) == (2, 5)
    assert view("--rules", "modern")["players"][0]["name"] == "Zoë"


def test_the_menu_remembers_beside_the_settings(settings):
    settings.write_text(TEXT, "utf-8")
    remember(Choices(tokens=9).overriding)
    assert (menu_choices().tokens, menu_choices().name) == (9, "Zoë")
    assert settings.read_text("utf-8") == TEXT


def test_what_version_1_remembered_is_read(settings):
    settings.with_name("remembered.json").write_text('{"version":1,"choices":{"name":"Bo","pace":0.3}}')
    assert read_remembered() == Choices(name="Bo", pace=0.3)


def test_what_a_newer_version_remembered_is_not_overwritten(settings):
    path, text = settings.with_name("remembered.json"), '{"version":2,"choices":{"name":"Bo","felt":"red"}}'
    path.write_text(text)
    remember(Choices(name="Cy").overriding)
    assert (read_remembered(), path.read_text()) == (Choices(name="Bo"), text)
