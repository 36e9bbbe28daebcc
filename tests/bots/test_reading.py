from collections import Counter
from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from ono99lan.bots import choose
from ono99lan.bots.guess import guesses
from ono99lan.bots.reading import FIRST_TRUST, read
from ono99lan.rules.cards import MOVES, in_order
from ono99lan.rules.editions import make_rules


def usually_held(view, card):
    return sum(guess.hands[1][card] for guess in islice(guesses(view, Random(0)), 400)) / 400


def test_a_guess_holds_every_unseen_card_once(positions):
    for hand in positions(1):
        board = hand.board
        view = hand.view(board.turn)
        guess = next(guesses(view, Random(0)))
        held = [Counter(cards) for cards in guess.hands]
        assert held.pop(view.seat) == Counter(view.hand)
        assert sum(held, Counter(guess.pile)) == view.unseen()
        others = [seat for seat in range(len(board.cards)) if seat != view.seat]
        assert [cards.total() for cards in held] == [board.cards[s] + (s == board.may_draw) for s in others]


def test_whoever_plays_a_small_number_probably_holds_no_ten(view_of):
    after_a_nine = view_of("2 3 hold ono", 95, plays=[("9", 89)])
    after_a_five = view_of("2 3 hold ono", 95, plays=[("5", 40)])
    assert usually_held(after_a_five, "10") < 0.6 * usually_held(after_a_nine, "10")


def test_whoever_plays_a_special_card_early_probably_holds_more(view_of):
    early = view_of("2 3 4 5", 95, plays=[("10", 0), ("10", 20), ("hold", 40)])
    late = view_of("2 3 4 5", 95, plays=[("10", 0), ("10", 20), ("hold", 98)])
    assert usually_held(early, "reverse") > 1.5 * usually_held(late, "reverse")


def test_the_card_drawn_last_could_be_anything(view_of):
    oldest, *_, newest = read(view_of("2 3 hold ono", 60, plays=[("5", 40)]), 1).places
    assert oldest["10"] < 0.05 * oldest["4"]
    assert newest["10"] == newest["4"]


def test_trust_follows_how_greedy_the_plays_look(view_of):
    def trust(moves):
        return read(view_of("2 3 4 5", 80, plays=[(move, 30) for move in moves.split()]), 1).trust

    assert trust("") == pytest.approx(FIRST_TRUST)
    assert trust("10 10 9 8 7") > 0.95
    assert trust("-10 10 reverse 9 2 10") < 0.1


def test_a_redraw_wipes_out_what_was_known(view_of):
    view = view_of("2 3 4 5", 80, plays=[("1", 30), ("redraw", 40)], rules=make_rules("modern"))
    assert all(set(odds.values()) == {1.0} for odds in read(view, 1).places)


@pytest.mark.parametrize("edition", ["classic", "computer", "modern"])
def test_an_impossible_history_still_gets_a_move(edition, view_of, hasty):
    rng, rules = Random(edition), make_rules(edition)
    deck = in_order(rules.box.deck)
    for unseen in (0, 1, 3, 6, 20, 40) * 3:
        plays = [(rng.choice(MOVES), rng.randrange(-30, 110)) for _ in range(rng.randrange(30))]
        discards = tuple(rng.sample(deck, len(deck) - unseen))
        view = view_of("1 hold -10 ono", 91, seats=3, plays=plays, rules=rules, discards=discards)
        assert choose("expert", view, rng) in view.safe_moves()


def test_a_player_with_no_cards_left_is_guessed_to_hold_none(view_of):
    view = view_of("2 hold", 95)
    view = replace(view, board=replace(view.board, cards=(2, 0)))
    assert not any(next(guesses(view, Random(0))).hands[1].values())
