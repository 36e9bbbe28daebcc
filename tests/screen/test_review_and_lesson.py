import re

import pytest

from ono99lan.model import commands as c
from ono99lan.model.choices import Choices
from ono99lan.player.learning.lesson import Lesson
from ono99lan.store.journal_files import journal_files
from ono99lan.ui.screen.pages.practice import LessonPage
from tests.player.test_lesson import TABLES, right_moves
from tests.support.seats import play_out
from tools.harness.simulated import visiting
from tools.harness.words import english


def play_card(screen, move):
    cards = screen.app.screen.pages[-1].display.cards
    if move == "redraw":
        screen.click("[ Redraw ]")
        return
    screen.see("►►")
    while cards.chosen is None or cards.slots[cards.chosen] != move:
        screen.press("right")
    screen.press("enter")


def side_text(screen):
    return " ".join(" ".join(row[:24] for row in screen.rows[12:23]).split())


@pytest.mark.parametrize("edition", ["classic", "computer", "modern"])
def test_a_newcomer_goes_from_the_offer_through_the_lesson_to_a_first_match(simulated, edition):
    ann, lesson = simulated.screen("Ann", rules=edition, motion=True), Lesson(Choices(rules=edition))
    ann.click("New to O'NO 99?")
    for index in range(len(lesson)):
        ann.see(f"Lesson {index + 1} of 8")
        play_card(ann, min(right_moves(lesson, index)))
        ann.see(r"\[ Next \]", 5)
        simulated.run(2)
        ann.press("enter")
    ann.see("That is the whole game")
    assert journal_files() == []
    ann.click("Play a first match")
    ann.see("to deal")


@pytest.mark.parametrize("choices", TABLES)
def test_no_word_of_the_lesson_is_cut_off(simulated, choices):
    ann, lesson = simulated.screen("Ann"), Lesson(choices)
    for index in range(len(lesson)):
        ann.app.screen.show(page := LessonPage(ann.app.screen, lesson, print, print, index))
        step = page.display.practice
        ann.see(re.escape(english(step.task)))
        assert english(step.note) in side_text(ann) and english(step.title) in ann.rows[0]
        page.display.play(min(right_moves(lesson, index)), step.view.turn_id)
        ann.see(r"\[ Next \]", 5)
        assert english(step.note) in side_text(ann)


def test_a_clumsy_learner_loses_nothing_and_can_leave_at_any_moment(simulated):
    ann = simulated.screen("Ann")
    ann.press("l", "s")
    ann.see("Lesson 2 of 8")
    ann.press("4")
    ann.see("The 9 would make 100, and lose")
    ann.press("3")
    ann.see(r"\[ Next \]")
    simulated.run(2)
    ann.hold("enter", 3)
    ann.see("Lesson 3 of 8")
    ann.see("TOTAL 97")
    ann.press("s", "s", "esc")
    simulated.run(5)
    ann.see("Tables nearby")
    assert "New to" not in ann.text and "Learn to play" in ann.text
    ann.press("l")
    ann.see("Lesson 5 of 8")


@pytest.mark.parametrize("choices", [{}, {"match": "score"}, {"rules": "modern", "bots": 5}], ids=str)
def test_the_review_from_my_matches_and_a_moment_tried_again(simulated, choices):
    play_out(simulated, auto="easy", **choices)
    ann = simulated.screen("Ann")
    ann.click("My matches", "Today", "Review")
    ann.see("The moments that mattered")
    review = ann.app.screen.pages[-1].review
    assert english(review.verdict) in ann.text and "…" not in ann.text
    ann.press("l")
    assert all(english(text) in ann.text for text in (review.outcome, *dict(review.parts)))
    assert "…" not in ann.text
    ann.press("esc", "e")
    for number in range(1, len(review.decisions) + 1):
        assert f"Choice {number} of" in ann.text and "…" not in ann.text
        ann.press("right")
    ann.press("esc", "1")
    ann.see("A mistake")
    ann.click("Try it again")
    ann.see("YOUR TURN")
    first = ann.text
    while "[ Again ]" not in ann.text:
        if "YOUR TURN" in ann.text:
            ann.press("h", "r" if "Redraw" in ann.text else "enter")
        simulated.run(0.5)
    ann.see("This time you")
    ann.click("[ Again ]")
    assert ann.text == first
    ann.press("esc", "esc", "esc")
    ann.see("My matches")


def ended_table(simulated):
    host = simulated.host(name="Ann", auto="normal", ready=True)
    bo = visiting(simulated)
    host.command("start")
    bo.see("YOUR TURN", 10)
    bo.press("h", "enter")
    simulated.run(2)
    host.command(c.EndMatch())
    bo.click("Review")
    bo.see("Review of Bo's play")
    return host, bo


def test_a_review_at_the_ending_outlasts_chat_and_the_table(simulated):
    host, bo = ended_table(simulated)
    host.command(c.SendChat("Good game"))
    simulated.run(1)
    host.command(c.CloseTable())
    bo.see("closed the table")
    bo.press("enter")
    bo.see("Review of Bo's play")
    bo.press("esc")
    bo.see("Tables nearby")


def test_a_review_does_not_hide_a_rematch(simulated):
    host, bo = ended_table(simulated)
    bo.click("Another player", "Ann")
    bo.see("Review of Ann's play")
    host.command(c.RequestRematch())
    simulated.run(1)
    host.command("start")
    bo.see("TOTAL")
    assert "Review" not in bo.text


def test_the_stats_show_the_trend(simulated):
    for seed, level in enumerate(["easy", "expert"]):
        play_out(simulated, seed=seed, auto=level, tokens=1)
    ann = simulated.screen("Ann")
    ann.click("My matches", "Stats")
    ann.see(r"Mistakes: 0% of choices in the last match\.(.|\n)*improvement")
