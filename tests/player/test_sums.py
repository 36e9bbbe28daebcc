"""Working out the total yourself: the tries, what is hidden, who is asked, and the count."""

import shutil
from pathlib import Path

import pytest

from ono99lan.model import commands as c
from ono99lan.model import notices as n
from ono99lan.model.table import Sums
from ono99lan.player.laptop.phone import JoinRequest
from ono99lan.player.offers.card_outcomes import is_needless_loss, outcomes
from ono99lan.player.offers.commands import GiveTotal, PlayByTheBook, SetOwnSums
from ono99lan.player.seat.seat import SeatStyle
from ono99lan.text import status, table_status
from tests.support.seats import crash, heard, join, my_matches, play_out
from tools.harness.scenes import Room
from tools.harness.words import english


def on_turn(world, **choices):
    seat = world.sit(world.menu("Ann", **{"pace": 0, "sums": True} | choices).solo(seed=2))
    seat.do(c.BeReady())
    assert world.run(5, until=lambda: seat.view.legal)
    return seat


def answer(world, seat, card, off_by=0):
    view = seat.view
    question = seat.do(GiveTotal(card, view.turn_id, view.game.total_after(card) + off_by))
    world.run(0.2)
    return question


def own_sums(seat):
    return seat.view.table.players[seat.view.seat].sums


def play_until(world, seat, test):
    deadline = world.now + 900
    while not test(seat.view):
        view = seat.view
        if view.legal:
            answer(world, seat, max(view.game.safe_moves() or view.legal, key=view.game.total_after))
        elif seat.next_step() in ("deal", "ready"):
            seat.do(c.BeReady())
        assert not world.run(0.2, until=lambda: world.now > deadline)


@pytest.mark.parametrize(("answers", "right"), [([0], 1), ([1, 0], 1), ([1, -1], 0)])
def test_there_are_two_tries_and_then_the_card_is_played(world, answers, right):
    seat = on_turn(world)
    card, total = seat.view.legal[0], seat.view.game.total_after(seat.view.legal[0])
    assert seat.do(c.PlayCard(card)).wants_total and seat.view.board.move == 0
    for off_by in answers[:-1]:
        assert "once more" in english(answer(world, seat, card, off_by).text) and seat.view.board.move == 0
    assert answer(world, seat, card, answers[-1]) is None
    assert seat.view.board.plays[0].move == card and own_sums(seat) == Sums(right, 1)
    assert english(seat.presentation.news.text) == (f"Right: {total}!" if right else f"It makes {total}.")


def test_backing_out_gives_no_more_tries_and_a_late_answer_does_nothing(world):
    seat = on_turn(world)
    card, turn = seat.view.legal[0], seat.view.turn_id
    answer(world, seat, card, 1)
    assert "once more" in english(seat.do(c.PlayCard(card)).text)
    answer(world, seat, card, 1)
    move = seat.view.board.move
    assert seat.do(GiveTotal(card, turn, 0)) is None
    assert (seat.view.board.move, own_sums(seat)) == (move, Sums(0, 1))


@pytest.mark.parametrize("answers", [[-10, -10], [-10, 0], [0]])
def test_a_wrong_sum_never_costs_the_hand_and_a_right_one_is_not_questioned(world, answers):
    seat = on_turn(world)
    play_until(world, seat, lambda view: any(is_needless_loss(view, each) for each in view.legal))
    view = seat.view
    card = next(each for each in view.legal if is_needless_loss(view, each))
    assert "lose" not in english(seat.do(c.PlayCard(card)).text)
    for off_by in answers:
        answer(world, seat, card, off_by)
    if answers != [0]:
        assert seat.view.turn_id == view.turn_id and heard(seat, n.SumChecked)[-1].change.is_kept
        assert seat.do(c.PlayCard(card)) is None
        world.run(0.1)
    assert seat.view.board.result.loser == 0


@pytest.mark.parametrize("rules", ["classic", "modern"])
def test_nothing_shows_an_outcome_or_warns(world, rules):
    seat = on_turn(world, rules=rules)
    play_until(world, seat, lambda view: view.legal and view.board.total > 90)
    view = seat.view
    seat.do(c.RequestHint())
    assert {each.kind for each in outcomes(view)} <= {"untold", "stuck", "not_first"}
    assert "makes" not in english(status.your_hand(view, outcomes(view)))
    assert english(table_status.tension(view)) == "Stay under 99"
    assert english(seat.presentation.news.text).count(".") == 1


def test_programs_are_not_asked(world):
    assert not own_sums(play_out(world, sums=True, match="single"))
    seat = on_turn(world, style=SeatStyle(asks="nothing"))
    assert seat.do(c.PlayCard(seat.view.legal[0])) is None and not seat.view.does_sums


def test_the_ending_and_the_stats_count_them_and_a_rematch_starts_again(world):
    seat = on_turn(world, match="single")
    for _ in range(2):
        answer(world, seat, min(seat.view.legal, key=seat.view.game.total_after), 1)
    play_until(world, seat, lambda view: view.board.phase == "over")
    right, asked = own_sums(seat).right, own_sums(seat).asked
    assert right == asked - 1 == sum(each.seat == 0 for each in seat.view.board.plays) - 1
    assert english(seat.result(seat.view).highlights[0]) == f"Sums right: Ann {right}/{asked}."
    seat.do(c.RequestRematch())
    world.run(1)
    assert not own_sums(seat)
    record = my_matches(world).records("any", "all")[0]
    assert (record.name, record.sums_right, record.sums) == ("Ann", right, asked)


def test_one_guest_does_them_alone_and_goes_on_after_a_crash(world):
    ann = world.sit(world.menu("Ann", table="Kitchen", pace=0).host())
    bo = join(world, "Bo", style=SeatStyle(sums=True))
    ann.do(c.StartMatch())
    assert world.run(5, until=lambda: ann.view.legal or bo.view.legal)
    if ann.view.legal:
        assert ann.do(c.PlayCard(min(ann.view.legal, key=ann.view.game.total_after))) is None
    assert world.run(5, until=lambda: bo.view.legal)
    answer(world, bo, min(bo.view.legal, key=bo.view.game.total_after))
    assert ann.view.table.players[1].sums == Sums(1, 1) and not ann.view.does_sums
    crash(world, bo)
    assert world.sit(world.menu("Bo").resume("Bo")).view.does_sums


def test_a_phones_choice_outlasts_its_sleep_and_its_organiser_can_play_by_the_book(world):
    room = Room(world, ("Ann", "Bo"), rules="modern")
    bo = room.phones[1]
    room.do(SetOwnSums(bo.seat.view.key, True), bo)
    bo.sleep()
    world.run(1)
    bo.wake(JoinRequest("Bo"))
    world.run(1)
    assert bo.seat.view.does_sums and not room.view.does_sums
    room.do(PlayByTheBook())
    rules = room.view.board.rules
    assert (rules.edition, rules.manual_draw, room.view.does_sums) == ("classic", True, True)


def test_a_saved_choice_of_sums_is_read(world, tmp_path):
    path = Path(shutil.copy(Path(__file__).parents[1] / "store" / "v1" / "sums.journal", tmp_path))
    seat = world.sit(world.menu("Ann").resume(path=path))
    assert seat.view.sum_seats == (0,) and not own_sums(seat)
