from random import Random

import pytest

from ono99lan.bots import choose, reading
from ono99lan.bots.advice import advise
from ono99lan.rules.cards import CARDS, MOVES, in_order
from ono99lan.rules.editions import make_rules


def read(view):
    unseen = view.unseen()
    return reading.read(view, 1, reading.shares(unseen[card] for card in CARDS))


def usually_held(view, card):
    return read(view).expected()[CARDS.index(card)]


def test_a_card_that_has_all_been_seen_is_in_no_hand(view_of):
    view = view_of("double double 3 4", 60, plays=[("hold", 40)])
    assert usually_held(view, "double") == 0
    assert sum(read(view).expected()) == pytest.approx(4)


def test_whoever_plays_a_small_number_probably_holds_no_ten(view_of):
    after_a_nine = view_of("2 3 hold ono", 95, plays=[("9", 89)])
    after_a_five = view_of("2 3 hold ono", 95, plays=[("5", 40)])
    assert usually_held(after_a_five, "10") < 0.6 * usually_held(after_a_nine, "10")


def test_whoever_plays_a_special_card_early_probably_holds_more(view_of):
    early = view_of("2 3 4 5", 95, plays=[("10", 0), ("10", 20), ("hold", 40)])
    late = view_of("2 3 4 5", 95, plays=[("10", 0), ("10", 20), ("hold", 98)])
    assert usually_held(early, "reverse") > 1.5 * usually_held(late, "reverse")


def test_the_card_drawn_last_could_be_anything(view_of):
    view = view_of("2 3 hold ono", 60, plays=[("5", 40)])
    oldest, *_, newest = (dict(zip(CARDS, place, strict=True)) for place in read(view).places)
    assert oldest["10"] < 0.1 * oldest["4"]
    assert newest["10"] == pytest.approx(10 / view.unseen().total())


def test_greed_follows_how_greedy_the_plays_look(view_of):
    def greed(moves):
        return read(view_of("2 3 4 5", 80, plays=[(move, 30) for move in moves.split()])).greed

    assert greed("") == 0
    assert greed("10 10 9 8 7") > 0.2
    assert greed("-10 10 reverse 9 2 10") < -0.5


def test_a_redraw_wipes_out_what_was_known(view_of):
    view = view_of("2 3 4 5", 80, plays=[("1", 30), ("redraw", 40)], rules=make_rules("modern"))
    assert len(set(read(view).places)) == 1


@pytest.mark.parametrize("edition", ["classic", "computer", "modern"])
def test_an_impossible_history_still_gets_a_move(edition, view_of):
    rng, rules = Random(edition), make_rules(edition)
    deck = in_order(rules.variant.deck)
    for unseen in (0, 1, 3, 6, 20, 40) * 3:
        plays = [(rng.choice(MOVES), rng.randrange(-30, 110)) for _ in range(rng.randrange(30))]
        discards = tuple(rng.sample(deck, len(deck) - unseen))
        view = view_of("1 hold -10 ono", 91, seats=3, plays=plays, rules=rules, discards=discards)
        assert choose("expert", view, rng) in view.safe_moves()
        assert advise(view).best in view.safe_moves()


def test_a_player_with_no_cards_left_holds_none(view_of):
    assert not any(read(view_of("2 hold", 95, cards=(2, 0))).expected())
