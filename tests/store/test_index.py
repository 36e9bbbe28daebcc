"""The index is a cache: whatever becomes of it, the journals decide."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from ono99lan.model import commands as c
from ono99lan.player.history import matches
from ono99lan.player.offers.commands import Confirmed
from ono99lan.store.journal import Journal
from ono99lan.store.journal_files import journal_files
from tests.support.errors import refused
from tests.support.seats import leave_unfinished, my_matches, play_out
from tools.harness.program import run

V1 = Path(__file__).parent / "v1"


@pytest.fixture
def reads(monkeypatch):
    """The names of the journals that are read whole."""
    names, summarise = [], matches.summarise
    monkeypatch.setattr(matches, "summarise", lambda file: names.append(file.name) or summarise(file))
    return names


def test_only_a_journal_that_has_changed_is_read_again(simulated, reads):
    play_out(simulated, match="single")
    leave_unfinished(simulated)
    assert my_matches(simulated).matches == my_matches(simulated).matches and len(reads) == 2
    seat = simulated.sit(simulated.menu("Ann").resume())
    seat.do(Confirmed(c.EndMatch()))
    assert not my_matches(simulated).unfinished and reads[2:] == [journal_files()[0].name]
    journal_files()[1].path.unlink()
    assert len(my_matches(simulated).matches) == 1


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: b"\xff\xfe" + data,
        lambda data: b"[" * 100_000,
        lambda data: data.replace(b"Bolt", b"Bold"),
        lambda data: data.replace(b"true", b"false"),
        lambda data: data.replace(b'"version":1', b'"version":2'),
    ],
)
def test_a_damaged_or_newer_index_is_made_again(simulated, home, spoil):
    leave_unfinished(simulated)
    truth, index = my_matches(simulated).matches, home / "index.json"
    whole = index.read_bytes()
    index.write_bytes(spoil(whole))
    assert my_matches(simulated).matches == truth and index.read_bytes() == whole


def test_an_index_that_cannot_be_written_is_done_without(simulated, home):
    leave_unfinished(simulated)
    (home / "index.json").mkdir()
    assert len(my_matches(simulated).matches) == 1
    assert sorted(each.name for each in home.iterdir()) == ["index.json", "journals"]


def test_resume_opens_a_finished_journal_only_once(simulated, monkeypatch):
    play_out(simulated, match="single")
    opened, reclaim = [], Journal.reclaim
    monkeypatch.setattr(Journal, "reclaim", lambda path: opened.append(path) or reclaim(path))
    for _ in range(2):
        with refused("no unfinished match"):
            simulated.wait_for(simulated.menu("Ann").resume())
    assert len(opened) == len(my_matches(simulated).matches) == 1


def test_a_reading_that_is_stopped_keeps_what_it_has_read(simulated, reads):
    for _ in range(3):
        leave_unfinished(simulated)
    reading, summarise = simulated.loop.create_task(matches.MyMatches().read()), matches.summarise

    def stop_at_the_second(file):
        if len(reads) == 1:
            reading.cancel()
        return summarise(file)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(matches, "summarise", stop_at_the_second)
        simulated.run(1)
    assert len(my_matches(simulated).matches) == 3 and reads.count(reads[0]) == 1


@pytest.mark.parametrize(("version", "read"), [("v1", ["solo.journal"]), ("v2", [])])
def test_version_1_is_rebuilt_and_version_2_is_read(simulated, home, reads, version, read):
    (home / "journals").mkdir(parents=True)
    os.utime(shutil.copy(V1 / "solo.journal", home / "journals"), (1_700_000_000, 1_700_000_000))
    shutil.copy(V1.with_name(version) / "index.json", home)
    [match] = my_matches(simulated).matches
    assert (match.summary.names, reads) == (["Ann", "Bolt"], read)


def test_a_journal_that_was_opened_to_friends_and_put_away_is_read(simulated, home):
    shutil.copytree(V1 / "opened", home / "journals")
    [match] = my_matches(simulated).matches
    assert (match.summary.state, len(match.files), match.summary.players[0].hands) == ("put_away", 2, 1)


def test_a_series_with_its_times_and_the_merged_names_are_read(simulated, home):
    shutil.copytree(V1 / "series", home / "journals")
    shutil.copy(V1 / "people.json", home)
    matches = my_matches(simulated)
    [entry] = matches.entries
    assert (len(entry.matches), entry.series.is_decided, matches.people) == (2, True, ["Ann"])
    assert all(each.summary.has_times for each in entry.matches)


def test_several_games_can_index_at_once(home):
    run("solo", "--auto", "--once", "--pace", 0, "--match", "single")
    [file] = journal_files()
    for number in range(40):
        shutil.copy(file.path, file.path.with_name(f"{number}.journal"))
    with ThreadPoolExecutor(3) as pool:
        outputs = {(each.returncode, each.stdout, each.stderr) for each in pool.map(run, ["matches"] * 3)}
    assert [(status, text.count(" won"), errors) for status, text, errors in outputs] == [(0, 1, "")]
    assert len(json.loads((home / "index.json").read_bytes())["journals"]) == 41
