"""`matches`, `stats` and a replay's flags, from the command line and from the menu in the line modes."""

import json
import shutil
from datetime import datetime
from pathlib import Path

import pytest

from tests.support.seats import leave_unfinished, play_out
from tools.harness.program import run


@pytest.fixture
def winner(simulated):
    """Of the earlier of two matches. The later one is Bo's, and unfinished."""
    table = play_out(simulated, "Zoë", bots=1, tokens=1).view.table
    leave_unfinished(simulated, "Bo", bots=1)
    return table.players[table.board.winners[0]].name


def test_with_no_match_there_is_an_empty_array_or_a_sentence(home):
    for command in ("matches", "stats"):
        assert run(command, "--json").stdout == "[]\n" and "No match has been" in run(command).stdout
    assert not home.exists()


def test_the_json_has_the_promised_keys_and_damage_is_told_apart_from_it(winner, home):
    (home / "journals" / "notes.journal").write_text("milk, eggs")
    ran = run("matches", "--json")
    later, earlier = json.loads(ran.stdout)
    assert ran.returncode == 0 and "notes.journal is damaged" in ran.stderr
    assert datetime.fromisoformat(earlier.pop("started")).tzinfo and Path(earlier.pop("file")).is_file()
    assert earlier == {
        "table": "Zoë's table", "edition": "classic", "players": ["Zoë", "Bolt"], "winners": [winner],
        "finished": True, "state": "finished", "left": [], "series": None,
    }  # fmt: skip
    assert (later["winners"], later["finished"]) == ([], False)
    zoe, bolt = json.loads(run("stats", "--json").stdout)
    assert (zoe["name"], zoe["matches"], zoe["wins"], bolt["bot"]) == ("Zoë", 1, int(winner == "Zoë"), True)
    assert zoe["against"] == [
        {"name": "Bolt", "bot": True, "level": "normal", "above": zoe["wins"], "below": bolt["wins"]}
    ]


def test_a_match_is_replayed_and_resumed_by_its_number(winner):
    assert "2. Today" in (listed := run("matches").stdout) and f"Zoë and Bolt; {winner} won." in listed
    lines = run("replay", 2, "--all-hands", "--from-hand", 2).stdout.splitlines()
    assert lines[0].startswith("Hand 2 is dealt") and lines[1].count(" holds ") == 2
    assert "may still be in play" in run("replay", 1, "--all-hands").stdout
    assert "Bo" in run("resume", 1, typed="table\n").stdout
    for wrong in (["replay", 3], ["replay", 2, "--from-hand", 40], ["resume", 2]):
        ran = run(*wrong)
        assert (ran.returncode, ran.stdout, ran.stderr.count("\n")) == (1, "", 1)


def test_the_menu_does_it_all_and_a_number_keeps_its_match(winner, home):
    typed = [
        "matches", "stats", "replay 2 all hands from hand 2", "delete", "delete 1", "no", "put away 2",
        "Put away 1", "resume", "delete 1", "yes", "delete 1", "yes", "matches",
    ]  # fmt: skip
    said = run("--plain", typed="\n".join(typed) + "\n").stdout
    for sentence in (
        "2. Today", "1. Zoë: rating", "Bolt holds", "from 1 to 2", "never be resumed", "Nothing was done.",
        "no unfinished match in", "has been put away", "no unfinished match to resume", "has been deleted",
        "1. Today",
    ):  # fmt: skip
        assert sentence in said
        said = said.partition(sentence)[2]
    assert f"{winner} won" in said and len([*home.glob("journals/*")]) == 1


def test_a_long_first_reading_tells_its_progress_once(winner, home):
    first = min(home.glob("journals/*"), key=lambda path: path.stat().st_size)
    for number in range(120):
        shutil.copy(first, first.with_name(f"{number}.journal"))
    assert "Reading the saved matches: 0 of 122." in run("stats").stderr and run("stats").stderr == ""


def test_the_menus_help_has_every_command(home):
    said = run("--plain", typed="help all\n").stdout
    assert all(f"{each}:" in said for each in ("merge NAME into NAME", "put away N", "replay"))


def test_a_match_number_needs_no_space_in_chinese(winner):
    spaced, joined = (
        run("--plain", "--language", "zh", typed=f"复盘2{gap}运气\n").stdout for gap in (" ", "")
    )
    assert "运气" in joined and joined == spaced
