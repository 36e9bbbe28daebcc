"""My matches and the stats: what is listed, and resuming, putting away and deleting."""

import shutil
from itertools import pairwise
from pathlib import Path

import pytest

from ono99lan.model import commands as c
from ono99lan.model import notices as n
from ono99lan.model.match_summary import MatchSummary, PlayerSummary
from ono99lan.player.history.match_words import result, who_and_result
from ono99lan.player.history.matches import numbered
from ono99lan.player.history.replay import Recording
from ono99lan.player.history.stats import matches_among, records
from ono99lan.player.offers.commands import Confirmed, OpenToFriends, PutAway
from ono99lan.player.seat.seat import SeatStyle
from ono99lan.rules.board import discarded
from ono99lan.rules.events import Drew, HandEnded, Played
from ono99lan.store.journal_files import journal_files
from tests.support.errors import refused
from tests.support.seats import crash, heard, join, labels, leave_unfinished, my_matches, offers, play_out
from tools.harness.words import english

V1 = Path(__file__).parents[1] / "store" / "v1"


def listed(world):
    return [english(who_and_result(each.summary)) for each in my_matches(world).matches]


def damage(file):
    data = bytearray(file.path.read_bytes())
    data[len(data) // 2] ^= 1
    file.path.write_bytes(data)


@pytest.mark.parametrize(
    "choices", [{}, {"match": "score"}, {"match": "single"}, {"rules": "modern"}], ids=str
)
def test_a_summary_says_what_its_seat_was_told(world, choices):
    seat = play_out(world, **choices)
    [match] = my_matches(world).matches
    table, ends = seat.view.table, [told.change for told in heard(seat, HandEnded)]
    assert match.summary.winners == [table.players[each].name for each in table.board.winners]
    assert [each.hands for each in match.summary.players] == [
        sum(end.hands[at] is not None for end in ends) for at in range(4)
    ]
    assert [each.hands_lost for each in match.summary.players] == [
        sum(end.loser == at or (end.loser is None and end.standings[at].out) for end in ends)
        for at in range(4)
    ]
    assert match.actions == ["review", "replay", "delete"]


def test_the_first_releases_journals_are_listed_under_any_name(world, home):
    (home / "journals").mkdir(parents=True)
    for name in ("solo", "split"):
        shutil.copy(V1 / f"{name}.journal", home / "journals" / f"our {name} match.journal")
    (home / "journals" / "._our solo match.journal").write_bytes(b"\0\5\x16\7")
    (home / "journals" / "empty.journal").touch()
    assert sorted(listed(world)) == ["Ann and Bolt; unfinished, hand 2.", "Ann, Bo and Cy; closed in hand 2."]
    assert my_matches(world).unreadable == []


def test_matches_of_one_seed_and_rematches_are_each_listed(world):
    play_out(world, match="single")
    seat = world.sit(world.menu("Ann", SeatStyle(auto="normal"), pace=0, match="single").solo(seed=1))
    for command in (c.RequestRematch(), c.StartMatch(), c.RequestRematch()):
        world.run(5)
        seat.do(command)
    crash(world, seat)
    matches = my_matches(world)
    assert [each.summary.state for each in matches.matches] == ["finished"] * 3
    assert [english(result(each.summary)) for each in matches.unfinished] == ["not dealt yet"]


def test_two_players_on_one_computer_have_one_match_and_a_seat_each_to_resume(world):
    ann = world.sit(world.menu("Ann", table="Kitchen").host())
    join(world, "Bo")
    ann.do(c.StartMatch())
    world.run(1)
    assert sorted(each.summary.own_name for each in my_matches(world).unfinished) == ["Ann", "Bo"]
    ann.do(Confirmed(c.EndMatch()))
    world.run(1)
    matches = my_matches(world)
    [match] = matches.matches
    with refused("open in another window"):
        matches.delete(match.files)
    assert len(match.files) == len(journal_files()) == 2


def test_a_solo_game_that_was_opened_to_friends_is_one_match(world):
    ann = world.sit(world.menu("Ann", SeatStyle(auto="normal"), pace=0.1).solo(seed=3))
    world.run(100, until=lambda: ann.view.board.hand_number == 3)
    ann.do(OpenToFriends())
    assert world.run(600, until=lambda: ann.view.board.phase == "over")
    hands = ann.view.board.hand_number
    world.run(0.1)
    assert ann.result(ann.view).hands == range(1, hands + 1)
    world.wait_for(ann.close())
    matches = my_matches(world)
    [match] = matches.matches
    assert [*Recording(match.path).losers] == [*range(1, hands + 1)]
    matches.delete(match.files)
    assert (matches.matches, journal_files()) == ([], [])


def test_a_match_that_was_put_away_is_resumed_only_by_choice(world):
    first, second = leave_unfinished(world, "Ann"), leave_unfinished(world, "Bo")
    matches = my_matches(world)
    matches.put_away(match := matches.matches[0])
    assert len(matches.unfinished) == 1 and listed(world)[0].endswith("put away, hand 1.")
    assert world.sit(world.menu(None).resume()).view.hand == first.hand
    again = world.sit(world.menu(None).resume(path=match.path))
    assert again.view.hand == second.hand
    with refused("open in another window"):
        matches.put_away(match)
    with refused("That match is open in another window"):
        world.wait_for(world.menu(None).resume(path=match.path))
    assert world.run(20, until=lambda: again.view.legal)
    again.do(Confirmed(c.PlayCard(again.view.legal[0])))
    assert listed(world)[0].endswith("unfinished, hand 1.")


@pytest.mark.parametrize("was_host", [False, True])
def test_a_match_that_went_on_without_you_is_put_away_and_the_wifi_is_not_blamed(world, was_host):
    if was_host:
        seat = world.sit(world.menu("Ann", table="Kitchen").host())
        others = [world.join(name, host=world.networks[0]) for name in ("Bo", "Cy")]
        seat.do(c.StartMatch())
    else:
        others = [world.host()]
        seat = join(world, "Bo")
        others[0].command("start")
    world.run(1)
    seat.do(PutAway())
    assert "nothing to put away" in seat.told[-1].text and "Put it away" not in labels(offers(seat))
    crash(world, seat)
    for each in others:
        each.kill()
    seat = world.sit(world.menu(None).resume())
    world.run(15)
    said = " ".join([english(seat.presentation.banner.text), *(told.text for told in seat.told)])
    assert "Wi-Fi" not in said and {"Put it away", "Take over"} <= set(labels(offers(seat)))
    seat.do(PutAway())
    world.wait_for(seat.close())
    assert "put away" in english(seat.ending.text) and not seat.ending.failed
    assert listed(world)[0].endswith("put away, hand 1.")
    with refused("no unfinished match"):
        world.wait_for(world.menu(None).resume())


def test_a_match_that_was_ended_before_anyone_lost_a_hand_is_listed_but_is_nobodys_win(world):
    ann = world.sit(world.menu("Ann").solo())
    ann.do(c.BeReady())
    ann.do(Confirmed(c.EndMatch()))
    world.run(1)
    matches = my_matches(world)
    assert ([each.summary.state for each in matches.matches], matches.records()) == (["finished"], [])


def test_a_damaged_journal_hides_no_other(world):
    view = leave_unfinished(world)
    leave_unfinished(world, "Bo")
    damage(broken := journal_files()[0])
    matches = my_matches(world)
    assert (len(matches.matches), [each.file for each in matches.unreadable]) == (1, [broken.name])
    recording = Recording(None)
    assert recording.path == matches.matches[0].path and recording.warning
    seat = world.sit(world.menu(None).resume())
    assert seat.view.hand == view.hand and broken.name in heard(seat, n.Problem)[0].text
    with refused("is damaged"):
        world.wait_for(world.menu(None).resume())
    matches.delete((broken.name,))
    assert not broken.path.exists() and not matches.unreadable


def test_a_fault_of_ours_in_one_journal_is_logged_and_hides_no_other(world, monkeypatch, home):
    play_out(world, match="single")
    leave_unfinished(world)
    monkeypatch.setattr(
        "ono99lan.store.recorded._state", lambda _, table: {"over": "finished"}[table.board.phase]
    )
    matches = my_matches(world)
    assert (len(matches.matches), len(matches.unreadable)) == (1, 1)
    assert "KeyError" in (home / "faults.log").read_text()


@pytest.mark.parametrize("typed", ["2", " 2. ", "#2", "02", "２"])
def test_a_number_is_read_as_it_is_typed(typed):
    assert numbered(["first", "second"], typed) == "second"


@pytest.mark.parametrize("typed", ["", "0", "3", "-1", "many", "9" * 5000])
def test_another_number_is_refused(typed):
    with refused("from 1 to 2"):
        numbered(["first", "second"], typed)


@pytest.mark.parametrize("choices", [{"manual_draw": True, "tokens": 1}, {"rules": "modern"}], ids=str)
def test_a_replay_knows_every_hand_of_a_finished_deal(world, choices):
    seat = play_out(world, **choices)
    steps = [each for each in Recording(None).steps(False) if isinstance(each.told.change, Played | Drew)]
    for step, live in zip(steps, heard(seat, Played | Drew), strict=True):
        if live.view.hand and live.view.board.turn is not None:
            assert sorted(step.hands[0]) == sorted(live.view.hand)
    for before, step in pairwise(steps):
        played = step.told.change
        if step.told.before.board.plays and isinstance(played, Played):
            assert discarded(played.move)[0] in before.hands[played.seat]


def test_a_replay_shows_no_card_of_a_hand_that_can_still_be_played(world):
    leave_unfinished(world)
    recording = Recording(None)
    assert {step.hands for step in recording.steps(False)} == {None}
    with refused("no hand 2. Choose from 1 to 1"):
        recording.check_hand(2)


def match_of(*placed, state="finished"):
    """Each is a name and a place. The names of bots end in a star."""
    players = tuple(
        PlayerSummary(
            name.rstrip("*"),
            name.endswith("*"),
            place,
            place == 1,
            5,
            place,
            level="normal" if "*" in name else None,
            person=name.rstrip("*"),
        )
        for name, place in placed
    )
    return MatchSummary("", 0, b"", 1, "", "classic", False, "", state, 5, 99, players)


def test_the_record_goes_by_name():
    played = [
        match_of(("Zoë", 1), ("Bo", 2), ("Bolt*", 3)),
        match_of(("Zoë", 2), ("Bo", 1), state="unfinished"),
        match_of(("ZOE\u0308", 2), ("bo", 1), ("Bolt", 3)),
        match_of(("zoë", 1), ("Bo", 1)),
        match_of(("Zoë", 1), ("Bolt*", 2)),
    ]
    zoe, bo, bolt, robot = sorted(
        records(matches_among(played, "any", "all"), {}), key=lambda each: (each.is_bot, -each.matches)
    )
    assert zoe[:9] == ("Zoë", "", 4, 3, 0, 20, 5, 1, 2)
    assert bo[:9] == ("Bo", "", 3, 2, 0, 15, 4, 0, 2)
    assert (bolt[:4], robot[:4]) == (("Bolt", "", 1, 0), ("Bolt", "normal", 2, 0))
    assert zoe.against == [("Bo", "", 1, 1), ("Bolt", "", 1, 0), ("Bolt", "normal", 2, 0)]
    assert [len(matches_among(played, each, "all")) for each in ("people", "bots")] == [3, 1]
    assert matches_among(played, "any", "year") == []
