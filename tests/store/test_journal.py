import errno
import os
import shutil
import stat
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from ono99lan.rules.editions import make_rules
from ono99lan.store.journal import Journal, read_journal
from ono99lan.store.journal_files import journal_files
from ono99lan.table.records import Ended, Promise
from ono99lan.text.errors import error_text
from tests.support.errors import refused
from tools.harness.program import Program, run
from tools.harness.words import english
from tools.harness.world import World

V1 = Path(__file__).parent / "v1"


@pytest.fixture(scope="module")
def laptop():
    world = World(2)
    host, _ = world.table(2, auto="easy", rules=make_rules(tokens=1))
    world.run(60, until=lambda: host.board.hand_number == 2 and host.board.total > 30)
    return host


@pytest.fixture
def path(laptop):
    journal = Journal(laptop.identity)
    assert journal.write(laptop.records) is None
    journal.close()
    return journal.path


def recall(path):
    journal, durable = Journal.reclaim(path)
    journal.close()
    return durable


def test_a_journal_gives_back_what_was_known(laptop, path):
    assert list(read_journal(path)) == [laptop.identity, *laptop.records]
    durable = recall(path)
    assert (durable.log.table, durable.hand) == (laptop.view.table, laptop.view.hand)
    assert durable.secret == laptop.node.host.writer.secret()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_it_is_its_owners_alone(path):
    assert [stat.S_IMODE(each.stat().st_mode) for each in (path, path.parent)] == [0o600, 0o700]


def test_only_one_peer_has_it_at_a_time(path):
    journal, _ = Journal.reclaim(path)
    assert Journal.reclaim(path) is None
    journal.close()
    assert recall(path).log


def test_a_record_torn_anywhere_is_dropped_and_written_over(laptop, path):
    whole = path.read_bytes()
    for end in range(whole.rindex(b"\n", 0, -1) + 1, len(whole), 17):
        path.write_bytes(whole[:end])
        journal, _ = Journal.reclaim(path)
        journal.write([Promise(5)])
        journal.close()
        assert list(read_journal(path))[1:] == [*laptop.records[:-1], Promise(5)]


def test_damage_anywhere_is_a_sentence_and_the_file_is_untouched(path):
    whole = path.read_bytes()
    for at in range(0, len(whole) - 1, 211):
        damaged = whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]
        path.write_bytes(damaged)
        for read in (recall, lambda path: list(read_journal(path))):
            with refused("left as it is"):
                read(path)
        assert path.read_bytes() == damaged


@pytest.mark.parametrize("command", ["resume", "replay"])
def test_a_newer_journal_asks_for_an_upgrade(path, command):
    newer = path.read_bytes().replace(b'"version":1', b'"version":2')
    path.write_bytes(newer)
    ran = run(command)
    assert (ran.returncode, path.read_bytes()) == (1, newer)
    assert "Upgrade" in ran.stderr


def test_a_full_disk_warns_once_and_nothing_is_lost_once_there_is_room(laptop, monkeypatch):
    records, write = laptop.records, os.write

    def half_and_fail(descriptor, data):
        write(descriptor, data[: len(data) // 2])
        raise OSError(errno.ENOSPC, "No space left on device")

    journal = Journal(laptop.identity)
    journal.write(records[:20])
    with monkeypatch.context() as patch:
        patch.setattr(os, "write", half_and_fail)
        warnings = [journal.write([record]) for record in records[20:25]]
    assert "No space left" in english(error_text(warnings[0])) and warnings[1:] == [None] * 4
    for record in records[25:]:
        journal.write([record])
    journal.close()
    assert list(read_journal(journal.path))[1:] == records


def test_with_nowhere_to_write_play_goes_on(home):
    home.write_text("a file where the folder should be")
    ran = run("solo", "--auto", "--once", "--pace", 0, "--match", "single")
    assert (ran.returncode, ran.stdout.count("cannot be saved")) == (0, 1)
    assert "the match!" in ran.stdout


def test_a_killed_solo_game_goes_on_from_the_same_move():
    game = Program("solo", "--pace", 0, "--seed", 1)
    game.type(f"play {game.until(lambda view: view['legal'])['hand'][0]}")
    before = game.until(lambda view: view["move"] and view["legal"])
    game.kill()
    again = Program("resume")
    assert again.until(lambda view: view["legal"]) == before
    again.kill()


def test_each_match_has_its_own_journal():
    game = Program("solo", "--auto", "--pace", 0, "--match", "single")
    game.hear("match_ended")
    game.type("rematch")
    game.type("start")
    game.hear("match_ended")
    game.kill()
    assert [recall(file.path).ended for file in journal_files()] == [None, Ended()]


@pytest.mark.parametrize("name", ["solo", "host", "guest", "split"])
def test_journals_of_version_1_verify(name):
    ran = run("replay", V1 / f"{name}.journal", "--verify")
    assert (ran.returncode, ran.stderr) == (0, "")
    assert ran.stdout.endswith("1 hand verified, 0 unchecked.\n")


def test_journals_of_version_1_resume(tmp_path):
    copies = [shutil.copy(V1 / f"{name}.journal", tmp_path) for name in ("solo", "host", "guest")]
    programs = [Program("resume", copy, "--auto", "--once") for copy in copies]
    assert [each.wait_for_exit() for each in programs] == [(0, "")] * 3
    assert [each.lines[-1]["view"]["phase"] for each in programs] == ["over"] * 3
    assert all(each.events("verified") for each in programs)


def test_the_keys_that_version_1_has_gained_are_read(tmp_path):
    durable = recall(Path(shutil.copy(V1 / "split.journal", tmp_path)))
    assert [(each.followed, each.promised) for each in durable.promise.visits] == [(1, 1), (2, 2)]
    assert ([each.needed for each in durable.parts], durable.ended) == ([2], Ended(closed=True))


def test_verify_catches_a_rewritten_journal(laptop):
    records = list(laptop.records)
    at = next(
        at
        for at, each in enumerate(records)
        if any(b"played" in e.body for e in getattr(each, "entries", ()))
    )
    [entry] = records[at].entries
    forged = replace(entry, body=entry.body.replace(b"direction\x01", b"direction\xff"))
    records[at] = replace(records[at], entries=(forged,))
    journal = Journal(laptop.identity)
    journal.write(records)
    ran = run("replay", "--verify")
    assert ran.returncode == 1 and "not signed by the host" in ran.stdout
