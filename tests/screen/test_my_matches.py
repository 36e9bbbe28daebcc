"""My matches, the stats and a replay on the full screen, with care and clumsily."""

import re
from datetime import datetime

import pytest

from ono99lan.store.journal_files import journal_files
from tests.support.seats import leave_unfinished, play_out
from tools.harness.journals import played_at


def test_resume_goes_straight_to_the_only_match_and_offers_a_choice_of_several(simulated):
    leave_unfinished(simulated, "Gran", bots=1)
    ann = simulated.screen("Ann")
    ann.press("r")
    ann.see("Gran's table · Hand 1")
    ann.press("q", "y")
    leave_unfinished(simulated, "Kid", bots=2)
    bo = simulated.screen("Bo")
    bo.click("Resume")
    bo.see(r"Which match\?[^$]*Kid, Bolt, Gizmo")
    bo.click("Gran, Bolt")
    bo.see("Gran's table · Hand 1")


@pytest.mark.parametrize("slip", ["enter", "d", "click"])
def test_no_held_key_or_run_of_clicks_deletes_a_match(simulated, slip):
    play_out(simulated, match="single")
    ann = simulated.screen("Ann")
    ann.click("My matches", "Today")
    if slip == "click":
        x, y = ann.find("Delete")
        simulated.run(1)
        ann.click_at(x, y, times=6)
    else:
        ann.press("down", "down")
        simulated.run(1)
        ann.hold(slip, 3)
    ann.see(r"Delete this match\?")
    assert len(journal_files()) == 1
    simulated.run(2)
    ann.click("Delete it for good")
    ann.see("No match has been played")
    assert journal_files() == []


def test_a_replay_shows_all_hands_goes_to_a_hand_and_comes_back(simulated):
    play_out(simulated, bots=7, tokens=1)
    ann = simulated.screen("Ann")
    ann.click("My matches", "Today", "Replay", "Go to a hand", "Hand 3: ")
    ann.see("Hand 3 is dealt")
    ann.click("All hands")
    card = r"(?:\d+|-10|Hold|Rev|x2|O'NO)"
    assert len(re.findall(rf"[A-Za-z…]+ +{card} +{card} +{card} +{card}", "".join(ann.rows[16:21]))) == 8
    ann.press("end")
    ann.see("the match!|WIN THE MATCH")
    ann.press("home")
    ann.see("The match begins")
    ann.press("esc")
    ann.click("[ Stats ]")
    ann.see(r"Ann +\d+\? +1 +[01] +\d+ of \d+[^$]*Who finished higher")
    ann.click("[ Back ]", "[ Back ]")
    ann.see("Tables nearby")


def test_a_long_list_is_reached_by_keys_and_by_mouse_and_a_damaged_journal_is_last(simulated):
    leave_unfinished(simulated)
    [file] = journal_files()
    for day in range(1, 21):
        played_at(file.path, file.path.with_name(f"{day}.journal"), datetime(2001, 1, day, 12).timestamp())
    file.path.with_name("torn.journal").write_text("{")
    ann = simulated.screen("Ann")
    ann.click("My matches", "[ ▼ ]")
    ann.see("2001-01-01 12:00[^$]*torn.journal +cannot be read")
    ann.press("home", "down", "enter")
    ann.click("Put away")
    ann.see("► 2001-01-20 12:00.*put away")
    ann.press("end", "enter")
    ann.see("is damaged")
    ann.press("d")
    simulated.run(1)
    ann.press("y")
    ann.see("► 2001-01-01")
    assert len(journal_files()) == 21


def test_the_first_frame_comes_before_any_journal_is_read_and_then_the_progress(simulated, monkeypatch):
    for _ in range(3):
        leave_unfinished(simulated)
    run_at_once = simulated.loop.run_in_executor

    def run_slowly(*work):
        done = simulated.loop.create_future()
        simulated.later(1, lambda: done.cancelled() or done.set_result(run_at_once(*work).result()))
        return done

    monkeypatch.setattr(simulated.loop, "run_in_executor", run_slowly)
    ann = simulated.screen("Ann")
    assert "Tables nearby" in ann.text and "Reading" not in ann.text
    ann.see("Reading the saved matches: 1 of 3")
    ann.press("r")
    ann.see(r"Which match\?(?:[^$]*Ann, Bolt){3}", 5)


def test_the_command_opens_the_list_and_esc_leaves_it(start, simulated):
    leave_unfinished(simulated)
    terminal = start("matches")
    terminal.see("unfinished, hand 1")
    terminal.press("esc")
    assert terminal.wait_for_exit() == 0


def test_a_menu_that_was_left_open_finds_what_another_window_has_played(simulated):
    ann = simulated.screen("Ann")
    ann.click("My matches")
    ann.see("No match has been played")
    play_out(simulated, "Bo", match="single")
    ann.click("[ Back ]", "Stats")
    ann.see(r"Bo +\d+\? +1 ")
    leave_unfinished(simulated, "Gran")
    ann.click("[ Back ]", "My matches")
    ann.see(r"Gran, Bolt.*unfinished")
    ann.see(r"Gran's table, classic edition. You are Gran. \d+ moves? so far")


def test_asking_for_all_hands_before_the_deal_goes_on_to_the_deal(simulated):
    play_out(simulated, match="single")
    ann = simulated.screen("Ann")
    ann.click("My matches", "Today", "Replay", "All hands")
    ann.see("Hand 1 is dealt")
