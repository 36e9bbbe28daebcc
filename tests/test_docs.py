import json
import os
import re
import sys
from pathlib import Path

import pytest

from ono99lan.model.choices import Choices
from ono99lan.store.settings import read_settings
from ono99lan.ui.flags import COMMANDS
from ono99lan.ui.lines.table_verbs import TABLE_VERBS
from tools.harness.program import run

DOCS = Path(__file__).parents[1] / "docs"


def page(name):
    return (DOCS / name).read_text("utf-8")


def example(name, language):
    return re.search(rf"```{language}\n(.*?)```", page(name), re.S)[1]


def examples(name):
    return re.findall(r"```python\n(.*?)```", page(name), re.S)


@pytest.mark.parametrize("rules", [["--manual-draw", "--tokens", 1], ["--rules", "modern"]])
def test_the_example_bot_holds_a_seat(rules):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    bot = [sys.executable, "-c", examples("own-bots.md")[2]]
    ran = run("solo", "--pace", 0, *rules, command=bot, env=os.environ | {"PATH": path})
    assert (ran.returncode, ran.stderr) == (0, "") and ran.stdout.endswith("the match!\n")


def test_the_example_function_plays_in_the_arena_at_a_table_and_step_by_step(tmp_path):
    bot, stepping, _ = examples("own-bots.md")
    (tmp_path / "mine.py").write_text(bot)
    arena, table = (each.split()[1:] for each in example("own-bots.md", "sh").splitlines())
    assert re.search(r"mine.py:choose +\d", run(*arena, "--hands", 20, cwd=tmp_path).stdout)
    played = run(*table, "--match", "single", cwd=tmp_path).stdout
    assert "the match!" in played and "normal bot plays" not in played
    assert re.fullmatch(
        r"Lost by seat [01]\n", run("-c", stepping, command=[sys.executable], cwd=tmp_path).stdout
    )


def test_the_example_front_end_plays_a_match():
    ran = run("-c", example("architecture.md", "python"), command=[sys.executable])
    assert (ran.returncode, ran.stderr) == (0, "") and "Ann plays" in ran.stdout
    assert ran.stdout.endswith("the match!\n")


def test_the_files_that_the_architecture_names_exist():
    files = [
        path.as_posix()
        for folder in ("ono99lan", "tests", "tools")
        for path in (DOCS.parent / folder).rglob("*.py")
    ]
    named = re.findall(r"`([\w/]+\.py)`", page("architecture.md"))
    assert (
        len(named) > 30
        and [each for each in named if not any(file.endswith(f"/{each}") for file in files)] == []
    )


def test_the_example_settings_are_read_and_every_key_is_listed(home):
    home.mkdir()
    (home / "settings.toml").write_text(example("settings.md", "toml"))
    assert read_settings() == Choices(name="Ann", rules="classic", tokens=2, pace=0.5, bell=False)
    assert [key for key in Choices.__struct_fields__ if f"`{key}" not in page("settings.md")] == []


def test_the_example_scenario_runs():
    scenario = example("rules.md", "sh").split("'")[1]
    ran = run(DOCS.parent / "tools" / "scenario.py", command=[sys.executable], typed=scenario)
    assert json.loads(ran.stdout)["total"] == 98


def test_every_flag_and_typed_command_is_in_the_manual():
    manual = "".join(map(page, ("command-line.md", "rules.md", "bots.md"))).replace("\\|", "|")
    helps = "".join(run(command, "--help").stdout for command in ("help", *COMMANDS))
    flags = set(re.findall(r"--(?:no-)?([a-z-]+)", helps))
    assert [flag for flag in flags if not re.search(rf"--(no-)?{flag}\b", manual)] == []
    assert [each for each in COMMANDS if f"`ono99lan {each}" not in manual and f"`{each}" not in manual] == []
    usages = [f"{each.english} {each.arguments}".strip() for each in TABLE_VERBS if each.help]
    assert len(usages) > 40 and [each for each in usages if f"`{each}`" not in manual] == []
