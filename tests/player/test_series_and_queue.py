"""An evening of twelve people at a table of eight, played to a champion."""

from collections import Counter

import pytest

from ono99lan.model import commands as c
from ono99lan.model.places import places
from ono99lan.model.series import champions, ranking, series_at
from ono99lan.model.table import Options
from ono99lan.player.history.match_words import delete_warning
from ono99lan.player.history.matches import MyMatches, RecordedSeries
from ono99lan.player.laptop.phone import JoinRequest
from ono99lan.player.menu import JoinQuestions
from ono99lan.player.offers.commands import Confirmed
from ono99lan.player.seat.seat import SeatStyle
from ono99lan.store.journal_files import journal_files
from ono99lan.text.series import queue_text
from ono99lan.ui.web.phone_state import phone_state
from tests.support.seats import crash, my_matches
from tools.harness.scenes import Room
from tools.harness.words import english

TWELVE = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kim", "Lu")


def names(people):
    return [each.name for each in people]


def is_over(view):
    return view.board.phase == "over"


@pytest.mark.no_cover
def test_twelve_phones_take_turns_and_the_best_average_is_champion(simulated):
    room = Room(simulated, TWELVE, series=4, tokens=0)
    points, played = Counter(), Counter()
    assert english(queue_text(room.view)) == "In the queue: Ivy, Jo, Kim, Lu."
    for number in range(1, 5):
        assert room.view.runs_table, "Ann runs it, from a seat or from the queue"
        room.do(c.StartMatch())
        room.play_until(is_over)
        view = room.laptop.view
        placed = [view.table.players[each.seat].name for each in places(view.board, view.exits)]
        points.update({name: 7 - at for at, name in enumerate(placed)})
        played.update(placed)
        series, waiting = view.table.series, names(view.queue)
        assert series.played == number and bool(champions(series)) == (number == 4)
        assert {each.name: (each.points, each.matches) for each in series.scores if each.matches} == {
            name: (points[name], played[name]) for name in played
        }
        room.do(c.RequestRematch())
        assert {*names(room.view.table.players)} == {*placed[:4], *waiting}
        assert names(room.view.queue) == placed[:3:-1]
    best = max(points[name] / played[name] for name in played)
    assert {*champions(series)} == {name for name in played if points[name] / played[name] == best}
    assert len(played) == 12 and series_at(room.view.table).played == 0
    matches = MyMatches()
    simulated.wait_for(matches.read())
    [entry] = matches.entries
    assert isinstance(entry, RecordedSeries) and len(entry.matches) == 4 and not entry.open


def test_bots_give_way_first_and_a_sleeping_phone_gets_its_seat_when_it_wakes(simulated):
    room = Room(simulated, TWELVE[:7], bots=1, tokens=0)
    room.do(c.StartMatch())
    asleep, _ = room.admit("Ivy"), room.admit("Jo")
    room.play_until(is_over)
    asleep.sleep()
    simulated.run(1)
    room.do(c.RequestRematch())
    assert {*names(room.view.table.players)} == {*TWELVE[:7], "Jo"}
    assert english(queue_text(room.view)) == "In the queue: Ivy (asleep)."
    asleep.wake(JoinRequest("Ivy"))
    simulated.run(1)
    assert "Ivy" in names(room.view.table.players) and len(room.view.queue) == 1


def laptops(world, count, **choices):
    style = SeatStyle(auto="easy")
    seats = [world.sit(world.menu("Ann", style, pace=0, tokens=0, **choices).host())]
    for name in TWELVE[1:count]:
        menu = world.menu(name, style)
        seats.append(world.sit(menu.join_typed("", JoinQuestions(queues=True))))
    return seats


def play_a_match(world, seat):
    seat.do(Confirmed(c.StartMatch()))
    assert world.run(300, until=lambda: is_over(seat.view))
    world.run(1)


@pytest.mark.parametrize("in_the_lobby", [False, True])
@pytest.mark.parametrize("stop", ["crash", "adjourn", "quit"])
def test_a_series_goes_on_after_a_stop_between_two_matches(simulated, stop, in_the_lobby):
    ann, bo = laptops(simulated, 2, series=2)
    play_a_match(simulated, ann)
    standings = ranking(ann.view.table.series)
    if in_the_lobby:
        ann.do(c.RequestRematch())
        simulated.run(1)
    for seat in (bo, ann) if stop == "quit" else (ann, bo):
        if stop == "crash":
            crash(simulated, seat)
        elif not seat.ending:
            seat.do(Confirmed(c.Adjourn() if stop == "adjourn" else c.Quit()))
            simulated.run(1)
    for seat in (ann, bo):
        simulated.wait_for(seat.close())
    ann, bo = (
        simulated.sit(simulated.menu(name, SeatStyle(auto="easy")).resume(name)) for name in ("Ann", "Bo")
    )
    simulated.run(15)
    if not in_the_lobby:
        ann.do(c.RequestRematch())
        simulated.run(1)
    assert sorted(ranking(series_at(bo.view.table))) == sorted(standings)
    play_a_match(simulated, ann)
    series = bo.view.table.series
    assert series.is_decided and [each.matches for each in series.scores] == [2, 2]


@pytest.mark.no_cover
def test_the_series_and_the_queue_outlast_their_host_who_queues_like_anybody(simulated):
    ann, *guests = laptops(simulated, 9, series=9)
    assert names(ann.view.queue) == ["Ivy"]
    for _ in range(8):
        play_a_match(simulated, ann)
        ann.do(c.RequestRematch())
        simulated.run(1)
        if ann.view.seat is None:
            break
    assert names(guests[0].view.queue) == ["Ann"] and "Waiting for Ann" in english(
        guests[0].presentation.banner.text
    )
    ann.do(c.StartMatch())
    simulated.run(0.01)
    played = ann.view.table.series.played
    crash(simulated, ann)
    assert simulated.run(300, until=lambda: is_over(guests[0].view) and guests[0].view.role != "lost")
    simulated.run(10)
    assert guests[0].view.table.series.played == played + 1 and names(guests[0].view.queue) == ["Ann"]


def test_a_laptop_at_a_full_table_can_open_a_second_with_its_rules(simulated):
    room = Room(simulated, TWELVE[:8], rules="computer", tokens=2, series=3, turn_time=20)
    screen = simulated.screen("Zed")
    screen.click("Maximiliana")
    screen.click("Open a second table")
    screen.see("Players: 1 of 8")
    table = screen.app.screen.pages[0].display.view.table
    assert (table.board.rules, table.options) == (room.view.board.rules, room.view.table.options)
    assert not room.view.watchers


def test_points_follow_somebody_who_takes_a_new_name_and_then_a_new_device(simulated):
    ann, bo = simulated.host("Ann"), simulated.join("Bo")
    ann.command(c.SetRules(ann.view.board.rules, Options(series=2)))
    ann.command("start")
    bo.command("name Bob")
    bo.command("quit")
    simulated.join("Bob").command("claim Bob")
    ann.command("allow Bob")
    table = ann.view.table
    assert table.former_keys and table.players[1].name == "Bob"
    assert [each.key for each in table.series.scores] == [each.key for each in table.players]


@pytest.mark.parametrize("in_the_lobby", [False, True])
@pytest.mark.parametrize("stop", [c.Adjourn(), c.CloseTable()], ids=str)
def test_a_stopped_series_is_resumed_put_away_and_deleted_by_its_last_match(simulated, stop, in_the_lobby):
    [ann] = laptops(simulated, 1, series=3)
    ann.do(c.AddBot())
    play_a_match(simulated, ann)
    if in_the_lobby:
        ann.do(c.RequestRematch())
    ann.do(Confirmed(stop))
    simulated.wait_for(ann.close())
    matches = my_matches(simulated)
    [match] = matches.matches
    assert matches.entries[0].open == match and bool(matches.unfinished) == (stop == c.Adjourn())
    matches.put_away(match)
    assert matches.unfinished == my_matches(simulated).unfinished == []
    ann = simulated.sit(simulated.menu("Ann").resume(path=match.resume_path))
    assert (ann.view.table.series.played, ann.view.board.phase) == (1, "lobby" if in_the_lobby else "over")
    simulated.wait_for(ann.close())
    assert "series could not go on" in english(delete_warning(match))
    matches.delete(match.files)
    assert not journal_files()


def test_a_series_knows_a_person_whatever_the_case_of_their_name(simulated):
    room = Room(simulated, TWELVE[:2], series=3, tokens=0)
    room.do(c.StartMatch())
    room.play_until(is_over)
    room.do(c.RequestRematch())
    room.do(c.Quit(), room.phones[1])
    room.admit("bo")
    assert [(each.name, each.matches) for each in series_at(room.view.table).scores] == [
        ("Ann", 1),
        ("bo", 1),
    ]


def test_a_false_start_has_no_winner_and_is_in_no_series(simulated):
    room = Room(simulated, TWELVE[:2], series=3)
    room.do(c.StartMatch())
    assert "nobody wins" in english(room.phone.seat.question(c.EndMatch()).text)
    room.do(c.EndMatch())
    assert [each.wins for each in room.view.table.players] == [0, 0]
    [match] = my_matches(simulated).entries
    assert (match.summary.winners, match.summary.series) == ([], None)


def test_the_standings_have_a_new_name_at_once_and_the_last_match_is_not_hurried_past(simulated):
    room = Room(simulated, TWELVE[:2], series=2, tokens=0)
    room.do(c.StartMatch())
    assert room.phone.seat.presentation.at("new_game")
    room.play_until(is_over)
    room.do(c.Rename("Annie"))
    assert sorted(names(room.view.table.series.scores)) == ["Annie", "Bo"]
    room.do(c.RequestRematch())
    room.do(c.StartMatch())
    assert not room.phone.seat.presentation.at("new_game")


def test_a_phone_waits_for_a_series_that_was_stopped_at_the_end_of_a_match(simulated):
    room = Room(simulated, TWELVE[:2], series=2, tokens=0)
    room.do(c.StartMatch())
    room.play_until(is_over)
    room.do(c.Adjourn())
    assert {phone_state(each, room.laptop)["kind"] for each in room.phones} == {"adjourned"}
