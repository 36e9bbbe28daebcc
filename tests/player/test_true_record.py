"""The record credits whoever played, and a match is what is in its journal."""

import json
import os
import shutil
import time

import pytest

from ono99lan.model import commands as c
from ono99lan.model.choices import Choices
from ono99lan.player.history.matches import MyMatches
from ono99lan.player.history.rating import Ratings
from ono99lan.player.history.replay import Recording
from ono99lan.player.laptop.phone import JoinRequest
from ono99lan.player.learning.review import Review
from ono99lan.player.menu import JoinQuestions
from ono99lan.player.offers.commands import Confirmed, OpenToFriends
from ono99lan.player.seat.seat import SeatStyle
from ono99lan.store.journal_files import journal_files
from tests.support.errors import refused
from tests.support.seats import crash, join
from tools.harness.program import run
from tools.harness.scenes import Room
from tools.harness.words import english


def read(world):
    matches = MyMatches()
    world.wait_for(matches.read())
    world.wait_for(matches.count_mistakes())
    return matches


def is_over(view):
    return view.board.phase == "over"


def lose_on_purpose(world, room):
    while not is_over(view := room.view):
        if view.legal:
            room.phone.do(Confirmed(c.PlayCard(max(view.legal, key=view.game.total_after))))
        elif view.board.phase == "between":
            room.do(c.BeReady())
        world.run(0.1)


@pytest.mark.parametrize("way", ["quits", "vanishes"])
def test_whoever_goes_gets_nothing_for_the_win_of_their_bot(simulated, way):
    room = Room(simulated, ("Ann", "Bo"), tokens=1, level="expert", grace=0)
    room.do(c.StartMatch())
    room.do(c.Quit(), room.phones[1]) if way == "quits" else room.phones[1].sleep()
    simulated.run(1)
    lose_on_purpose(simulated, room)
    simulated.run(1)
    result = room.phone.seat.result(room.view)
    assert room.view.board.winners == (1,)
    assert [(row.name, row.place.has_left) for row in result.rows] == [("Ann", False), ("Bo", True)]
    assert english(room.phone.seat.presentation.banner.text) == "Bo's bot wins the match!"
    assert not any(english(each).startswith("Bo") for each in result.highlights)
    matches = read(simulated)
    assert (matches.matches[0].summary.left, matches.matches[0].summary.winners) == (["Bo"], [])
    ann, bo = matches.records()
    assert (bo.name, bo.wins, bo.left, bo.hands) == ("Bo", 0, 1, 0) and ann.rating > bo.rating
    room.do(c.RequestRematch())
    assert not any(each.wins for each in room.view.table.players)


def test_the_count_of_winners_leaves_out_the_bot_of_somebody_who_left(simulated):
    room = Room(simulated, ("Ann", "Bo", "Cy", "Di", "Ed"), match="single", level="expert")
    room.do(c.StartMatch())
    room.do(c.Quit(), room.phones[4])
    room.play_until(is_over)
    assert 4 in room.view.board.winners
    assert english(room.laptop.presentation.banner.text) == "3 players win the match!"


def test_a_short_stand_in_or_going_home_when_out_changes_nothing(simulated):
    room = Room(simulated, ("Ann", "Bo", "Cy", "Di"), tokens=0, grace=0)
    room.do(c.StartMatch())
    room.phones[1].sleep()
    room.play_until(lambda view: view.board.move > 5)
    room.phones[1].wake(JoinRequest("Bo"))
    room.play_until(lambda view: len(view.board.still_in) == 2)
    out = next(each for each in room.phones[1:] if each.seat.view.seat not in room.view.board.still_in)
    room.do(c.Quit(), out)
    room.play_until(is_over)
    assert room.view.left == frozenset() and read(simulated).matches[0].summary.left == []


def test_a_new_name_in_mid_match_or_after_it_keeps_the_hands_and_choices_made_under_the_old(simulated):
    room = Room(simulated, ("Ann", "Bo"), tokens=2)
    room.do(c.StartMatch())
    room.play_until(lambda view: view.board.hand_number == 2)
    room.do(c.Rename("Annie"))
    room.do(c.Rename("Ann"), room.phones[1])
    room.play_until(is_over)
    hands = room.view.board.hand_number
    for name in ("Annie", "Anna"):
        room.do(c.Rename(name))
        simulated.run(1)
        charted = {
            row.name: len([*filter(None, row.points)]) for row in room.phone.seat.result(room.view).rows
        }
        assert charted == {name: hands, "Ann": hands}
        judged = simulated.wait_for(room.laptop.judged())
        assert {(turn.seat, turn.name) for turn in judged.match.turns} == {(0, name), (1, "Ann")}
        assert len(Review(judged, name).hands) == hands
        assert {each.name: each.hands for each in read(simulated).records()} == charted


@pytest.mark.parametrize("is_replaced", [False, True])
def test_whoever_left_has_the_hands_that_they_played_in_the_stats_and_the_review(simulated, is_replaced):
    room = Room(simulated, ("Ann", "Bo", "Cy"), tokens=2)
    room.do(c.StartMatch())
    room.play_until(lambda view: view.board.hand_number == 2)
    room.do(c.Quit(), room.phones[1])
    if is_replaced:
        room.phones.append(room.admit("Zed"))
        room.do(c.SeatWatcher(c.Person("Zed"), room.person(1)))
    room.play_until(is_over)
    records = {each.name: each for each in read(simulated).records()}
    assert (records["Bo"].hands, records["Bo"].left, "Zed" in records) == (1, 1, is_replaced)
    review = Review(simulated.wait_for(room.laptop.judged()), "Bo")
    assert len(review.hands) == 1 and english(review.verdict).startswith("You left")


@pytest.mark.parametrize("instead", [None, c.Person("Bolt")])
def test_a_match_that_ends_before_a_newcomer_is_dealt_in_does_not_count_for_them(simulated, instead):
    room = Room(simulated, ("Ann", "Bo"), series=3)
    room.do(c.AddBot())
    room.do(c.StartMatch())
    room.admit("Zed")
    room.do(c.SeatWatcher(c.Person("Zed"), instead))
    room.play_until(lambda view: view.board.result)
    room.do(c.EndMatch())
    table = room.view.table
    assert table.players[-1].name == "Zed" and table.players[-1].wins == 0
    placed = {row.name for row in room.phone.seat.result(room.view).rows}
    assert placed == {"Ann", "Bo"} | (set() if instead else {"Bolt"})
    assert placed == {each.name for each in table.series.scores if each.matches}
    assert placed == {each.name for each in read(simulated).records()}


def test_a_laptop_that_missed_a_hand_does_not_give_it_to_whoever_sat_down_after_it(simulated):
    style = SeatStyle(auto="easy")
    ann = simulated.sit(simulated.menu("Ann", style, table="Kitchen", grace=0).host(Choices(bots=1)))
    bo = join(simulated, "Bo", style=style)
    ann.do(c.StartMatch())
    simulated.run(1)
    join(simulated, "Zed", style=style)
    ann.do(c.SeatWatcher(c.Person("Zed"), c.Person("Bolt")))
    crash(simulated, bo)
    assert simulated.run(300, until=lambda: ann.view.board.hand_number == 2)
    bo = join(simulated, "Bo", style=style)
    simulated.run(5)
    simulated.wait_for(bo.read_history(bo.view))
    charted = {row.name: row.points[0] is not None for row in bo.result(bo.view).rows}
    assert charted == {"Ann": True, "Bo": True, "Zed": False}


def test_hinted_moves_are_marked_and_are_no_improvement(simulated):
    room = Room(simulated, ("Ann", "Bo"), tokens=1)
    room.do(c.StartMatch())
    while not is_over(room.view):
        room.play_until(lambda view: view.legal or is_over(view))
        if room.view.legal:
            room.do(c.RequestHint())
            room.do(c.PlayCard(room.phone.seat.presentation.hinted))
    judged = simulated.wait_for(room.laptop.judged())
    assert {each.turn.is_hinted for each in Review(judged, "Ann").decisions} == {True}
    assert {each.turn.is_hinted for each in Review(judged, "Bo").decisions} == {False}
    assert {each.name: each.trend is not None for each in read(simulated).records()} == {
        "Ann": False,
        "Bo": True,
    }


def test_with_hints_off_a_running_match_is_not_graded(simulated):
    room = Room(simulated, ("Ann", "Bo"), hints=False)
    room.do(c.StartMatch())
    room.play_until(lambda view: view.board.hand_number == 2)
    with refused("hints off"):
        simulated.wait_for(Recording(None).judged())
    room.do(c.EndMatch())
    assert simulated.wait_for(Recording(None).judged()).decisions


def test_this_computers_player_is_one_person_whoever_sat_down_first(simulated, monkeypatch, tmp_path):
    style = SeatStyle(auto="easy", once=True)
    won = []
    for home_hosts in (True, False, False):
        seats = {}
        for is_home in (home_hosts, not home_hosts):
            monkeypatch.setenv("ONO99LAN_HOME", str(tmp_path / str(is_home)))
            menu = simulated.menu("Ann", style, pace=0, tokens=0)
            seats[is_home] = simulated.sit(menu.join_typed("", JoinQuestions()) if seats else menu.host())
        seats[home_hosts].do(c.StartMatch())
        assert simulated.run(300, until=lambda seats=seats: all(each.ending for each in seats.values()))
        won.append(seats[True].view.seat in seats[True].view.board.winners)
        for seat in seats.values():
            simulated.wait_for(seat.close())
    monkeypatch.setenv("ONO99LAN_HOME", str(tmp_path / "True"))
    assert {each.name: each.wins for each in read(simulated).records()} == {
        "Ann": sum(won),
        "Ann 2": 3 - sum(won),
    }


def solo(name, *flags, **env):
    flags = ("--auto", "--once", "--pace", 0, "--tokens", 0, "--name", name, *flags)
    assert run("solo", *flags, env=os.environ | env).returncode == 0


def report(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def test_spellings_merge_and_part_levels_differ_and_bots_alone_are_kept_apart(home):
    solo("Annie", "--bots", 1, "--level", "easy")
    solo("Inés", "--bots", 1, "--level", "expert")
    journals = {each: each.read_bytes() for each in home.glob("journals/*")}
    apart = report("stats")
    assert {(each["name"], each["level"]) for each in apart} == {
        ("Annie", None), ("Inés", None), ("Bolt", "easy"), ("Bolt", "expert"),
    }  # fmt: skip
    assert all(each["with_people"] is None and each["against_bots"] and each["provisional"] for each in apart)
    assert ("Inés", 2) in [
        (each["name"], each["matches"]) for each in report("stats", "--merge", "annie", "ines")
    ]
    assert len(run("stats", "--month").stdout.splitlines()) == 3 and "Bolt" in run("stats", "Annie").stdout
    assert report("stats", "--part", "Inés") == apart
    assert journals == {each: each.read_bytes() for each in home.glob("journals/*")}
    (home / "people.json").write_text('{"version": 9}')
    refusal = run("stats", "--merge", "Annie", "Inés")
    assert refusal.returncode == 1 and "newer" in refusal.stderr and "9" in (home / "people.json").read_text()


def test_a_copy_a_new_name_a_date_and_the_clocks_change_nothing(home):
    solo("Ann", "--seed", 1, TZ="Asia/Tokyo")
    solo("Bo", "--seed", 1, TZ="America/Lima")
    before = [{key: value for key, value in each.items() if key != "file"} for each in report("matches")]
    assert [each["players"][0] for each in before] == ["Bo", "Ann"]
    older = journal_files()[-1].path
    shutil.copy(older, older.with_name("29990101-000000-copy.journal"))
    os.utime(older.rename(older.with_name("best game.journal")), (time.time() + 999,) * 2)
    assert [
        {key: value for key, value in each.items() if key != "file"} for each in report("matches")
    ] == before
    assert report("review")["name"] == "Bo" and {
        each["matches"] for each in report("stats") if not each["bot"]
    } == {1}


def test_renamed_journals_are_still_one_match_and_a_stale_copy_is_not_resumed(simulated):
    ann = simulated.sit(simulated.menu("Ann", SeatStyle(auto="easy"), tokens=0).solo())
    simulated.run(10)
    ann.do(OpenToFriends())
    simulated.run(2)
    shutil.copy(journal_files()[0].path, journal_files()[0].path.with_name("stale.journal"))
    assert simulated.run(600, until=lambda: is_over(ann.view))
    simulated.wait_for(ann.close())
    for number, file in enumerate(journal_files()):
        file.path.rename(file.path.with_name(f"{number}.journal"))
    matches = read(simulated)
    assert [each.summary.state for each in matches.matches if not each.summary.is_outranked] == ["finished"]
    assert sum(each.hands_lost for each in matches.matches[0].summary.players) == 3 and not matches.unfinished
    with refused("no unfinished match"):
        simulated.wait_for(simulated.menu("Ann").resume())


def test_second_of_eight_is_rated_above_last():
    ratings = Ratings()
    ratings.add_match({place: place for place in range(1, 9)})
    after = [ratings.over_time[place][-1] for place in range(1, 9)]
    assert after == sorted(set(after), reverse=True) and after[1] > 1000 > after[-1]


def test_the_menu_opens_on_an_unfinished_match(simulated):
    ann = simulated.sit(simulated.menu("Ann", SeatStyle(auto="easy")).solo())
    simulated.run(5)
    crash(simulated, ann)
    simulated.screen("Ann").see("► ?Resume")
