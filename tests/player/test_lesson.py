import pytest

from ono99lan.model import notices as n
from ono99lan.model.choices import Choices
from ono99lan.player.learning.lesson import Lesson
from ono99lan.rules.cards import MOVES
from ono99lan.rules.events import DroppedOut, HandEnded, Played
from ono99lan.store.settings import menu_choices
from tests.support.seats import leave_unfinished
from tools.harness.words import english

TABLES = [
    Choices(),
    Choices(rules="computer"),
    Choices(rules="modern"),
    Choices(
        name="Bolt", match="score", score_limit=50, hold_deflects=False, ono_on_tens=True, manual_draw=True
    ),
]


def bots_move(step):
    told = []
    while step.awaits_a_bot:
        told += step.move_bot()
    return told


def attempt(lesson, index, move):
    """The step after that move, and all that happened from it on."""
    step = lesson.step(index)
    bots_move(step)
    told = step.play(move)
    return step, [each.change for each in told + bots_move(step)]


def right_moves(lesson, index):
    return {move for move in MOVES if attempt(lesson, index, move)[0].is_over}


@pytest.mark.parametrize(
    ("choices", "hold", "deflectors", "ono"),
    [
        *zip(
            TABLES,
            ["hold", "hold", "0", "hold"],
            [{"hold", "reverse"}, {"reverse"}, {"double", "reverse"}, {"reverse"}],
            ["ono", "7", "redraw", "ono"],
            strict=True,
        )
    ],
)
def test_each_step_asks_for_the_card_that_it_teaches_in_this_edition(choices, hold, deflectors, ono):
    lesson = Lesson(choices)
    assert [right_moves(lesson, index) for index in range(len(lesson))] == [
        {"7", "8", "10", "5"}, {"6"}, {"-10"}, {hold}, {"reverse"}, {"double"}, deflectors, {ono},
    ]  # fmt: skip


@pytest.mark.parametrize("choices", TABLES)
def test_what_it_says_has_happened_is_what_the_engine_did(choices):
    lesson = Lesson(choices)
    steps, events = zip(*(attempt(lesson, at, min(right_moves(lesson, at))) for at in range(8)), strict=True)

    def caught(index):
        first = next(each for each in events[index] if isinstance(each, DroppedOut | HandEnded))
        return first.seat if isinstance(first, DroppedOut) else first.loser

    assert [each.seat for each in events[0]] == [0, 1, 2] and len(steps[0].view.hand) == 4
    assert [caught(1), caught(3), caught(4)] == [1, 1, 2]
    assert [events[at][0].total for at in (2, 3, 4)] == [87, 98, 98]
    assert [each.seat for each in events[5] if isinstance(each, Played)] == [0, 1, 1]
    assert steps[6].view.board.owed == 2 and steps[6].view.board.turn != 0
    assert ("house rule" in english(steps[7].note)) == bool(choices.ono_on_tens)
    assert len({each.name for each in steps[0].view.table.players}) == 3


def test_a_wrong_card_is_explained_and_changes_nothing():
    lesson = Lesson(Choices())
    for index, move, said in [
        (1, "9", "would make 100, and lose"),
        (5, "5", "would be allowed"),
        (1, "2", "not hold"),
    ]:
        step = lesson.step(index)
        before, [told] = step.view, step.play(move)
        assert isinstance(told.change, n.Declined | n.Refusal) and said in english(told.text)
        assert step.view == before


@pytest.mark.parametrize("choices", TABLES)
def test_the_first_match_is_short_and_gentle_and_is_not_remembered(world, choices):
    menu = world.menu(
        **{"name": "Ann"} | {key: getattr(choices, key) for key in ("rules", "match", "score_limit")}
    )
    table = world.sit(menu.first_match()).view.table
    assert [each.level for each in table.players] == [None, "easy", "easy"]
    assert table.board.rules.edition == (choices.rules or "classic")
    assert table.board.rules.match == "single" or table.board.rules.tokens == 1
    assert menu_choices() == Choices()


def test_it_is_offered_once_and_not_to_somebody_who_has_played(world, home):
    menu = world.menu("Ann")
    assert [menu.offers_lesson(), menu.offers_lesson()] == [True, False]
    assert menu_choices().offer_lesson is False
    (home / "remembered.json").unlink()
    leave_unfinished(world)
    assert not world.menu("Ann").offers_lesson()


def test_four_stuck_cards_are_told_to_redraw():
    [told] = Lesson(Choices(rules="modern")).step(7).play("ono")
    assert "Redraw instead" in english(told.text)
