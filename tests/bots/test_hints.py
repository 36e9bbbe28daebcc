from collections import Counter
from random import Random

import pytest

from ono99lan.bots import choose
from ono99lan.bots.advice import advise, compare, least_mistake
from ono99lan.model.notices import Hint
from ono99lan.model.seat_view import SeatView
from ono99lan.model.table import Options, Table
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.rules.editions import make_rules
from ono99lan.text.advice import reason_text
from ono99lan.text.cells import wrap
from ono99lan.ui.screen.drawing.layout import layout
from ono99lan.ui.screen.toolkit.canvas import Box
from tools.harness.words import english

MODERN, SCORE, TENS = make_rules("modern"), make_rules(match="score"), make_rules(ono_on_tens=True)


def seated(view):
    return SeatView(
        Table(bytes(16), "Kitchen", False, bytes(32), Options(), view.board), view.seat, view.hand
    )


def hint_for(view):
    return english(SeatUpdate(Hint(advise(view)), seated(view)).text)


@pytest.mark.no_cover
def test_a_hint_is_the_experts_move_and_fits_under_the_cards(positions):
    room, reasons = layout(Box(0, 0, 80, 23)).news, Counter()
    for hand in positions(6):
        view = hand.view(hand.board.turn)
        advice = advise(view)
        assert advice.best == choose("expert", view, Random(0))
        assert set(advice.costs) == set(view.legal_moves())
        assert min(advice.costs.values()) == advice.costs[advice.best] == 0
        assert all(advice.costs[each] < least_mistake(view.board.rules) for each in advice.as_good)
        assert len(wrap(hint_for(view), room.width)) <= room.height, hint_for(view)
        reasons[advice.margin and advice.margin.reason] += 1
    assert max(count for reason, count in reasons.items() if reason) < reasons.total() / 3


@pytest.mark.parametrize(
    ("cards", "total", "options", "why"),
    [
        ("2 10 6 7", 90, {}, "It keeps the total under 99."),
        ("ono 5 6 7", 98, {"rules": SCORE}, "It would score 20 in your hand."),
        ("hold 2 6 7", 20, {"rules": SCORE}, "It would score 15 in your hand."),
        ("2 -10 6 7", 20, {"rules": SCORE}, "Minus Ten scores -10 if you keep it."),
        ("ono 5 6 7", 50, {"rules": TENS}, "At 50 you can get rid of it safely."),
        ("hold 2 6 7", 90, {"owed": 2}, "It passes the two cards on."),
        ("hold 2 6 7", 90, {"owed": 2, "rules": make_rules("computer")}, "It leaves 8 for your second card."),
        ("2 hold 6 7", 50, {"owed": 2}, "It saves Hold for a tighter spot."),
        ("double 2 6 7", 90, {}, "The next player then owes two cards."),
        # Sixteen rescue cards fit on 98, and eleven small numbers more on 93.
        ("7 2 6 7", 91, {}, "It makes it harder for the next player."),
        ("reverse hold 6 7", 97, {"seats": 3}, "It sends 97 back the other way."),
        ("hold reverse 6 7", 97, {"seats": 3}, "It sends 97 on, not back."),
        ("hold reverse 6 7", 97, {}, "Your Reverse can pass two cards on later."),
        ("reverse hold 6 7", 97, {"rules": make_rules("computer")}, "It saves your Hold for later."),
        ("7 2 6 7", 10, {}, "The 7 will not fit above 91."),
        ("-10 2 6 7", 4, {"rules": MODERN}, "It brings the total down to 0."),
        ("-10 hold 6 7", 95, {}, "It brings the total down to 85."),
        ("2 7 6 7", 86, {}, "At 88 your 7 would still fit."),
        ("3 10 6 7", 70, {}, "It leaves 73, not 80."),
        ("3 hold 6 7", 10, {}, "It saves your only rescue card."),
        ("3 hold ono -10", 10, {}, "It is the only number you can play."),
        ("3 hold 2 -10", 10, {}, "It saves your 2 rescue cards."),
        ("hold double ono ono", 50, {}, "Your Double Play can trap them later."),
        ("hold -10 ono ono", 50, {}, "It gives the others no more room."),
    ],
)
def test_the_reason_to_play_the_first_card_and_not_the_second(view_of, cards, total, options, why):
    view = view_of(cards, total, **options)
    assert english(reason_text(compare(view, *view.hand[:2], 5), seated(view))) == why


@pytest.mark.parametrize(
    ("cards", "total", "options", "hint"),
    [
        ("10 10 6 7", 98, {}, "Hint: play 10. Nothing is safe, so it makes no difference."),
        ("hold 5 6 7", 98, {}, "Hint: play Hold. It is your only safe card."),
        ("ono ono ono ono", 50, {"rules": MODERN}, "Hint: redraw. It swaps four stuck cards for new ones."),
        (
            "ono 5 5 5",
            98,
            {"rules": SCORE},
            "Hint: play O'NO 99. It would score 20 in your hand. Playing 5 costs 15 points.",
        ),
    ],
)
def test_a_hint_with_little_to_choose(view_of, cards, total, options, hint):
    assert hint_for(view_of(cards, total, **options)) == hint


def test_a_hint_says_what_the_choice_is_worth_or_that_it_is_worth_nothing(view_of):
    view = view_of("10 hold 10 10", 70)
    worth = round(advise(view).costs["hold"])
    assert worth >= 2
    assert (
        hint_for(view) == f"Hint: play 10. It saves your only rescue card. Playing Hold adds {worth}% risk."
    )
    assert hint_for(view_of("7 6 ono ono", 10)).endswith("It makes no real difference.")


def test_a_needless_losing_card_costs_all_the_chance_that_was_left(view_of):
    advice = advise(view_of("hold 10 10 10", 95))
    assert advice.costs["10"] == pytest.approx(100 - advice.risk, abs=0.1)


@pytest.mark.no_cover
def test_each_easy_bot_that_is_still_in_lowers_a_risk_and_changes_no_best_card(positions):
    compared = 0
    for hand in positions(1):
        view = hand.view(hand.board.turn)
        others = [seat for seat in view.board.still_in if seat != view.seat]
        none, one, every = (advise(view, tuple(easy)) for easy in ([], others[:1], others))
        assert none.best == one.best == every.best and advise(view, (view.seat,)) == none
        if view.board.rules.match == "score":
            assert none == every
        elif 1 < none.risk < 99:
            assert every.risk <= one.risk < none.risk
            compared += 1
    assert compared or view.board.rules.match == "score"
