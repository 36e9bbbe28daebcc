import pytest

from ono99lan.bots.reasons import reason
from ono99lan.model.notices import Hint
from ono99lan.model.seat_view import SeatView
from ono99lan.model.table import Options, Table
from ono99lan.player.told import Told
from ono99lan.rules.editions import make_rules

MODERN = make_rules("modern")


def hint_for(view, move):
    table = Table(bytes(16), "Kitchen", False, bytes(32), Options(), view.board)
    return Told(Hint(move, reason(view, move)), SeatView(table, view.seat, view.hand)).text


def test_every_hint_is_one_short_sentence(positions):
    for hand in positions(3):
        view = hand.view(hand.board.turn)
        for move in view.safe_moves() or view.legal_moves():
            why = hint_for(view, move).partition(", because ")[2]
            assert 1 < len(why) <= 56
            assert why == why.lower()
            assert why.index(".") == len(why) - 1


@pytest.mark.parametrize(
    ("cards", "total", "options", "why"),
    [
        ("ono 5 6 7", 98, {}, "nothing is safe, so any card loses this hand"),
        ("ono 5 6 7", 98, {"rules": make_rules(match="score")}, "get rid of the most points"),
        ("hold 5 6 7", 98, {}, "it is your only safe move"),
        ("ono 5 6 7", 50, {"rules": make_rules(ono_on_tens=True)}, "get rid of it safely"),
        ("hold 2 6 7", 90, {"owed": 2}, "it passes the two cards on"),
        ("hold 2 6 7", 90, {"owed": 2, "rules": make_rules("computer")}, "it keeps the total at 90"),
        ("double 2 6 7", 90, {}, "the next player then owes two cards"),
        ("-10 2 6 7", 90, {"owed": 2}, "it makes room for your second card"),
        ("-10 2 6 7", 4, {"rules": MODERN}, "it brings the total down to 0"),
        ("-10 2 6 7", 0, {"rules": MODERN}, "it keeps the total at 0"),
        ("reverse 2 6 7", 90, {}, "it keeps the total at 90"),
        ("reverse 2 6 7", 90, {"seats": 3}, "it sends play back the other way"),
        ("7 2 6 7", 90, {}, "it makes 97 and leaves almost no room"),
        ("2 2 6 7", 90, {}, "it makes 92, so no number above 6 fits next"),
        ("7 2 6 7", 10, {}, "big cards are best used while they still fit"),
        ("2 2 6 7", 80, {"owed": 2}, "it leaves more room for your second card"),
        ("3 10 6 7", 78, {}, "it keeps the total down to 81 for now"),
        ("3 2 hold ono", 10, {}, "it saves your rescue cards"),
        ("3 2 2 ono", 10, {}, "it is your biggest number that fits"),
    ],
)
def test_the_reason_for_the_first_card(view_of, cards, total, options, why):
    view = view_of(cards, total, **options)
    assert why in hint_for(view, view.hand[0])


def test_the_hint_to_redraw(view_of):
    view = view_of("ono ono ono ono", 50, rules=MODERN)
    assert hint_for(view, "redraw") == "Hint: redraw, because it swaps your four stuck cards for new ones."
