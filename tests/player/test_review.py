"""The review: which choices it goes through, its account of luck and play, and trying a moment again."""

import re
import shutil
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ono99lan import bots
from ono99lan.model import commands as c
from ono99lan.model.played_match import JudgedMatch, decisions
from ono99lan.player.history.matches import MyMatches
from ono99lan.player.history.replay import Recording
from ono99lan.player.history.trend import trend_of
from ono99lan.player.learning.practice import Retry
from ono99lan.player.learning.review import Review, people_in
from ono99lan.player.learning.review_words import Figures, verdict
from ono99lan.player.offers.commands import Confirmed, OpenToFriends
from ono99lan.player.seat.seat import SeatStyle
from ono99lan.rules.events import HandEnded, Played
from ono99lan.store.journal_files import journal_files
from ono99lan.text.language import ENGLISH
from tests.support.errors import refused
from tests.support.seats import crash, heard, join, leave_unfinished, my_matches, play_out
from tools.harness.words import english

V1 = Path(__file__).parents[1] / "store" / "v1"
FORMATS = [{"tokens": 1}, {"match": "score", "score_limit": 120}, {"rules": "modern"}, {"manual_draw": True}]


def judged(world, path=None):
    return world.wait_for(Recording(path).judged())


def play_by_hand(world, seats, until, level="easy"):
    """Returns each real choice by the number of its move: its player, their cards and the card."""
    made, rng = {}, Random(1)

    def take_a_turn(seat):
        view = seat.view
        if "draw" in view.legal:
            seat.do(c.DrawCard())
        elif view.legal:
            move = bots.choose(level, view.game, rng)
            if len(view.game.safe_moves()) > 1:
                made[view.board.move + 1] = view.table.players[view.seat].name, sorted(view.hand), move
            seat.do(Confirmed(c.PlayCard(move)))
        elif seat.next_step() in ("deal", "ready"):
            seat.do(c.BeReady())

    while not until():
        for seat in seats:
            take_a_turn(seat)
        world.run(0.2)
    return made


def reviewed(review):
    """As `play_by_hand` gives them."""
    turns = [each.turn for each in review.decisions if each.turn.view.game.safe_moves()]
    return {turn.number: (turn.name, sorted(turn.cards), turn.move) for turn in turns}


def only(name, made):
    return {number: each for number, each in made.items() if each[0] == name}


def is_over(seat):
    return lambda: seat.view.board.phase == "over"


def play_on(practice, choose):
    told = []
    while not practice.is_over:
        told += practice.move_bot() if practice.awaits_a_bot else practice.play(choose(practice.view))
    return [each.change for each in told]


@pytest.mark.parametrize("choices", FORMATS, ids=str)
def test_it_has_every_real_choice_and_its_account_adds_up_to_the_result(world, choices):
    ann = world.sit(world.menu("Ann", pace=0, bots=2, **choices).solo(seed=2))
    with refused("a match that is over"):
        world.wait_for(ann.judged())
    made = play_by_hand(world, [ann], is_over(ann))
    review = Review(world.wait_for(ann.judged()))
    assert reviewed(review) == made and review.is_whole
    ends = [told.change for told in heard(ann, HandEnded) if told.change.hands[0] is not None]
    players = [sum(cards is not None for cards in end.hands) for end in ends]
    if choices.get("match") == "score":
        ahead = sum(
            (sum(e.points) - e.points[0]) / (n - 1) - e.points[0] for e, n in zip(ends, players, strict=True)
        )
    elif choices.get("rules") == "modern":
        ahead = (0 in ann.view.board.winners) - 1 / 3
    else:
        ahead = sum(1 / count - (end.loser == 0) for end, count in zip(ends, players, strict=True))
    assert review.account.ahead == pytest.approx(ahead) == review.advantage_curve[-1].ahead
    costs = sorted((each.cost for each in review.decisions if each.is_mistake), reverse=True)
    assert [each.cost for each in review.moments if each.is_mistake] == costs[:3] != []
    assert -review.account.own_mistakes == pytest.approx(sum(costs) / (1 if "match" in choices else 100))


def test_the_expert_makes_no_mistake_and_is_shown_its_best_choices(world):
    ann = world.sit(world.menu("Ann", pace=0, tokens=1, level="easy").solo(seed=2))
    play_by_hand(world, [ann], is_over(ann), "expert")
    review = Review(judged(world))
    assert {each.cost for each in review.decisions} == {0} == {review.account.own_mistakes}
    assert review.account.their_mistakes > 0
    stakes = [each.advice.margin.cost for each in review.decisions if each.advice.margin]
    assert [each.advice.margin.cost for each in review.moments] == sorted(stakes, reverse=True)[:3]


def test_a_cost_goes_by_what_its_player_could_see(world):
    play_out(world, tokens=1)
    match, everyones = judged(world)
    blind = decisions(turn._replace(dealt=None) for turn in match.turns)
    assert [each.advice for each in blind] == [each.advice for each in everyones]


def test_a_needless_losing_card_is_the_first_moment(world):
    ann = world.sit(world.menu("Ann", pace=0, match="single", bots=1).solo(seed=5))

    def can_lose():
        view = ann.view.game
        return view.safe_moves() and set(view.legal_moves()) - set(view.safe_moves())

    play_by_hand(world, [ann], can_lose, "expert")
    ann.do(Confirmed(c.PlayCard(card := min(can_lose()))))
    world.run(1)
    review = Review(judged(world))
    assert (review.moments[0].turn.move, review.moments[0].comparison.reason) == (card, "other_loses")


@pytest.mark.parametrize("guests", [["Bo"], ["Bo", "Cy"]], ids=["reshuffled", "whole"])
def test_a_match_that_changed_host(world, guests):
    ann = world.sit(world.menu("Ann", table="Kitchen", pace=0, tokens=1, grace=0).host())
    others = [join(world, name) for name in guests]
    bo = others[0]
    ann.do(c.StartMatch())
    made = play_by_hand(world, [ann, *others], lambda: bo.view.board.move >= 7)
    crash(world, ann)
    world.run(20)
    if len(guests) == 1:
        bo.do(Confirmed(c.TakeOver()))
    made |= play_by_hand(world, others, is_over(bo))
    match = world.wait_for(bo.judged())
    review = Review(match)
    assert reviewed(review) == only("Bo", made) and review.is_whole
    # A stand-in's moves are not hers, and her cards are lost with a deck that was reshuffled.
    hers = Review(match, " ANN ")
    assert reviewed(hers) == (only("Ann", made) if len(guests) > 1 else {})
    assert hers.is_whole == (len(guests) > 1)
    retry = Retry(review, review.decisions[0])
    assert ("dealt afresh" in english(retry.note)) == (len(guests) == 1)
    assert retry.view.hand == review.decisions[0].turn.cards
    assert isinstance(play_on(retry, lambda view: view.legal[0])[-1], HandEnded)


def test_moves_on_a_line_that_was_left_are_not_reviewed(world):
    ann = world.sit(world.menu("Ann", table="Kitchen", pace=0, tokens=1, grace=0).host())
    bo, cy = join(world, "Bo"), join(world, "Cy")
    ann.do(c.StartMatch())
    made = play_by_hand(world, [ann, bo, cy], lambda: ann.view.board.move >= 4)
    world.isolate(world.networks[2])
    world.run(20)
    cy.do(Confirmed(c.TakeOver()))
    assert play_by_hand(world, [cy], lambda: cy.view.board.hand_number >= 2)
    made |= play_by_hand(world, [ann, bo], lambda: ann.view.board.move >= 12)
    world.heal()
    assert world.run(60, until=lambda: cy.view.rivals)
    cy.do(Confirmed(c.FollowRival()))
    world.run(10)
    made |= play_by_hand(world, [ann, bo, cy], is_over(cy))
    assert reviewed(Review(world.wait_for(cy.judged()))) == only("Cy", made)


def test_a_move_that_the_clock_made_is_nobodys_choice(world):
    ann = world.sit(world.menu("Ann", pace=0, match="single", turn_time=5).solo(seed=2))
    ann.do(c.BeReady())
    world.run(12)
    assert sum(told.change.seat == 0 for told in heard(ann, Played)) == 2
    made = play_by_hand(world, [ann], is_over(ann))
    assert reviewed(Review(judged(world))) == made


def test_a_solo_game_that_was_opened_to_friends_and_a_companion_in_it(world):
    menu = world.menu("Ann", SeatStyle(auto="easy"), companions=["Bo"], pace=0.1, tokens=1, bots=1)
    ann = world.sit(menu.solo(seed=3))
    world.run(100, until=lambda: ann.view.board.hand_number == 2 and ann.view.board.plays[3:])
    ann.do(OpenToFriends())
    assert world.run(600, until=is_over(ann))
    match = world.wait_for(ann.judged())
    assert people_in(match.match) == ["Ann", "Bo"] and len(match.match.turns) == ann.view.board.move
    assert Review(match).is_whole and len(Review(match, "bo").decisions) > 5
    with refused("Choose from: Ann, Bo"):
        Review(match, "Bolt")


@pytest.mark.parametrize("name", ["solo", "host", "guest", "split"])
def test_the_first_releases_journals(world, tmp_path, name):
    path = Path(shutil.copy(V1 / f"{name}.journal", tmp_path))
    review = Review(judged(world, path))
    views = [step.view for step in Recording(path).steps(verify=False)]
    seen = {(view.board.move + 1, tuple(sorted(view.hand))) for view in views}
    assert len(review.decisions) > 2
    assert {(each.turn.number, tuple(sorted(each.turn.cards))) for each in review.decisions} <= seen


def test_a_match_with_nothing_in_it_yet(world):
    leave_unfinished(world)
    review = Review(match := judged(world))
    assert (review.decisions, review.hands, review.advantage_curve) == ([], [], [])
    assert "No hand of yours has ended" in english(review.verdict)
    with refused("no choice to try again"):
        review.decision_meant("1", ENGLISH)
    with refused("Only bots played"):
        Review(JudgedMatch(match.match._replace(own_name=None), []))


@pytest.mark.parametrize("choices", FORMATS, ids=str)
def test_the_same_cards_played_again_give_the_same_hand_and_another_card_is_taken(world, choices):
    ann = world.sit(world.menu("Ann", pace=0, bots=2, **choices).solo(seed=2))
    play_by_hand(world, [ann], is_over(ann))
    review = Review(match := judged(world))
    moment, moves = review.moments[0], {turn.number: turn.move for turn in match.match.turns}
    journals = [each.size for each in journal_files()]
    retry = Retry(review, moment)
    assert "lie as they did" in english(retry.note)
    end = play_on(retry, lambda view: moves[view.board.move + 1])[-1]
    assert end == match.match.ends[moment.turn.table.board.hand_number].board.result
    now, then, _ = english(retry.note).split(". ")
    if "match" in choices:
        assert now.split()[4] == then.split()[-1] == str(end.points[0])
    else:
        assert (" not " in now) == (" not " in then) != end.is_lost_by(0)
    again = Retry(review, moment)
    assert again.hint()[0].change.advice == moment.advice
    assert again.play(moment.advice.best)[0].change.move == moment.advice.best != moment.turn.move
    assert [each.size for each in journal_files()] == journals


def test_a_moment_as_people_type_it(world):
    play_out(world, tokens=1)
    review = Review(judged(world))
    last = review.decisions[-1]
    for typed, meant in {"": 0, "again": 0, "2": 1, "Moment 3.": 2, "#2": 1}.items():
        assert review.decision_meant(typed, ENGLISH) == review.moments[meant]
    assert (
        review.decision_meant(f"Move {last.turn.number}", ENGLISH)
        == review.decision_meant(str(last.turn.number), ENGLISH)
        == last
    )
    with refused(f"such as: move {review.decisions[0].turn.number}"):
        review.decision_meant("move 99999", ENGLISH)


def test_the_record_shows_who_is_improving_and_the_index_keeps_the_counts(world, monkeypatch):
    for seed, level in enumerate(["easy", "easy", "expert", "expert"]):
        play_out(world, seed=seed, auto=level, tokens=0)
    matches = my_matches(world)
    assert matches.records()[0].trend is None
    world.wait_for(matches.count_mistakes())
    ann, *others = matches.records()
    assert (ann.trend.lately.mistakes, ann.trend.change) == (0, "better")
    assert english(ann.trend.text).startswith(
        "Mistakes: 0% of choices in the last 2 matches. In the 2 before: "
    )
    assert {each.trend for each in others} == {None}
    monkeypatch.setattr("ono99lan.player.history.matches.read_played_match", None)
    again = MyMatches()
    world.wait_for(again.read())
    world.wait_for(again.count_mistakes())
    assert again.records()[0].trend == ann.trend


@pytest.mark.parametrize(
    ("matches", "change"),
    [
        ([(50, 5)], None),
        ([(50, 5), (50, 8)], "steady"),
        ([(50, 0), (50, 0)], "steady"),
        ([(50, 20), (50, 5)], "worse"),
        ([(50, 5)] * 10 + [(50, 9)] * 10, "better"),
        ([(50, 5)] * 20 + [(50, 40)] * 10, "steady"),
    ],
)
def test_a_trend_is_claimed_only_beyond_chance(matches, change):
    assert trend_of(matches).change == change


@pytest.mark.parametrize("choices", FORMATS, ids=str)
@pytest.mark.parametrize("seed", range(4, 8))
def test_the_verdict_follows_from_figures_that_add_up_as_they_are_shown(world, seed, choices):
    play_out(world, seed=seed, auto="easy", **choices)
    review = Review(judged(world))
    outcome, play, luck = (english(each) for each in (review.outcome, *(text for text, _ in review.parts)))

    def gain(sentence):
        amount = float((re.findall(r"\d+(?:\.\d)?", sentence) or [0])[0])
        return -amount if re.search("cost|more than", sentence) else amount

    if review.rules.match == "score":
        ahead, by_play = gain(outcome), gain(play)
    else:
        lost, hands, average = map(float, re.findall(r"\d+(?:\.\d)?", outcome))
        ahead, by_play = average - lost, round(average - gain(play), 1)
        assert 0 <= gain(play) <= hands and -gain(luck) <= lost
    assert by_play + gain(luck) == pytest.approx(ahead)
    verdict = english(review.verdict)
    assert "by luck than" not in verdict or abs(gain(luck)) > abs(by_play)
    assert "by play than" not in verdict or abs(by_play) > abs(gain(luck))


@settings(derandomize=True)
@given(st.integers(0, 100), st.integers(0, 100), st.integers(0, 10), st.sampled_from([True, False, None]))
def test_a_verdict_names_the_larger_part_and_that_part_points_to_the_result(average, expected, lost, has_won):
    figures = Figures(average / 10, expected / 10, lost)
    if named := re.search(r"more by (luck|play)|(luck|play) has counted", english(verdict(figures, has_won))):
        part, other = (figures.luck, figures.play)[:: 1 if "luck" in named[0] else -1]
        assert abs(part) > abs(other) and has_won in (None, part > 0)
