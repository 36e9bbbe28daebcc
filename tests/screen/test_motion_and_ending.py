"""The table's chips, symbols and motion, and the ending, at every size."""

import re
from itertools import product

import pytest
from msgspec.structs import replace

from ono99lan.model import commands as c
from ono99lan.model.table import Sums
from ono99lan.player.offers.commands import Confirmed
from ono99lan.player.seat.result import ChartPoint, Result, Row
from ono99lan.player.seat.seat import SeatStyle
from ono99lan.text.language import ENGLISH
from ono99lan.ui.emblems import EMBLEMS
from ono99lan.ui.screen.drawing.chart import draw_standings_chart
from ono99lan.ui.screen.drawing.symbols import symbol
from ono99lan.ui.screen.toolkit.canvas import Canvas
from tools.harness.words import english

SIZES = [(80, 24), (120, 30), (200, 50)]


def solo(world, seed=2, auto=None, **choices):
    screen = world.screen("Ann", style=SeatStyle(auto=auto, always_ready=True), **choices)
    seat = world.wait_for(screen.navigator._menu.solo(seed=seed))
    screen.navigator.sit(seat)
    return screen, seat


def play_safely(screen, seat):
    cards = screen.app.screen.pages[0].display.cards
    while cards.chosen is None or cards.slots[cards.chosen] not in seat.view.game.safe_moves():
        screen.hit("right", gap=0.001)
    screen.hit("enter", gap=0.001)


def text_at(screen, size):
    return "\n".join("".join(cell.char for cell in row) for row in screen.app.paint(*size).rows)


@pytest.mark.parametrize("whole_cells", [False, True])
def test_each_special_card_has_its_own_symbol_which_grows_with_the_card(whole_cells):
    cards, rooms = ("-10", "hold", "reverse", "double", "ono"), ((7, 3), (11, 5), (15, 9))
    pictures = [[symbol(card, *room, whole_cells) for card in cards] for room in rooms]
    assert [len(set(each)) for each in pictures] == [5, 5, 5]
    assert [{len(picture) for picture in each} for each in pictures] == [{3}, {5}, {7}]


def test_a_seat_shows_a_chip_for_each_token_and_the_card_that_it_last_played(simulated):
    screen, seat = solo(simulated, bots=1, tokens=2)
    assert simulated.run(20, until=lambda: seat.view.legal)
    play_safely(screen, seat)
    assert simulated.run(20, until=lambda: seat.view.legal and len(seat.view.board.plays) > 1)
    last = [each.move for each in seat.view.board.plays if each.seat == 1][-1]
    name = {"hold": "Hold", "reverse": "Rev", "double": "x2"}.get(last, last)
    assert re.search(rf"Bolt.*\n.*(▐▌){{4}} +{name} ", screen.text)
    assert [re.findall("●+", text_at(screen, size)) for size in SIZES] == [["●●", "●●"]] * 3


@pytest.mark.parametrize(
    ("choices", "moves"),
    [({"motion": True}, True), ({"motion": False}, False), ({"motion": True, "pace": 0}, False)],
)
def test_a_card_flies_only_if_there_is_motion_and_the_screen_is_soon_still(simulated, choices, moves):
    screen, seat = solo(simulated, **choices)
    assert simulated.run(20, until=lambda: seat.view.legal)
    play_safely(screen, seat)
    frames = set()
    for _ in range(6):
        frames.add(screen.text)
        simulated.run(0.04)
    assert (len(frames) > 3) == moves
    assert simulated.run(20, until=lambda: seat.view.legal)
    simulated.run(1)
    assert screen.app.paint(80, 24).lasts > 1


def test_a_key_plays_at_once_while_another_card_is_in_the_air(simulated):
    screen, seat = solo(simulated, motion=True, bots=1)
    assert simulated.run(20, until=lambda: seat.view.legal)
    play_safely(screen, seat)
    assert simulated.run(20, until=lambda: seat.view.legal and seat.view.board.plays[-1].seat == 1)
    move = seat.view.board.move
    assert screen.app.paint(80, 24).lasts < 0.1
    play_safely(screen, seat)
    assert seat.view.board.move == move + 1


def test_a_reverse_a_double_play_and_going_over_are_each_a_moment(simulated):
    screen, _ = solo(simulated, 3, "normal", motion=True, tokens=1)
    display, ribbons = screen.app.screen.pages[0].display, {}
    while len(ribbons) < 3:
        before = display.move
        assert simulated.run(60, until=lambda before=before: display.move not in (None, before))
        played = display.move.played
        kind = "over" if played.total >= 99 else "two" if played.owed == 2 else played.move
        if kind in ("over", "two", "reverse"):
            simulated.run(0.5)
            ribbons[kind] = screen.text
    assert (
        "REVERSE" in ribbons["reverse"]
        and "PLAY TWO" in ribbons["two"]
        and re.search(r"O'NO! \d", ribbons["over"])
    )


@pytest.mark.parametrize(
    "choices",
    [{"bots": 1, "match": "single"}, {"bots": 7, "match": "score"}, {"tokens": 1}, {"rules": "modern"}],
    ids=str,
)
def test_the_ending_has_every_place_and_highlight_whole_at_every_size(simulated, choices):
    screen, seat = solo(simulated, auto="normal", pace=0, **choices)
    assert simulated.run(600, until=lambda: seat.view.board.phase == "over")
    result = seat.result(seat.view)
    for size in SIZES:
        text = text_at(screen, size)
        wanted = [
            *(f"{row.place.number}. {EMBLEMS[row.place.seat].sign} {row.name}" for row in result.rows),
            *map(english, result.highlights),
            "[ Rematch ]",
        ]
        found = [text.find(each) for each in wanted]
        assert found[0] > 0 and found == sorted(found) and "TOTAL" not in text
        assert english(result.chart_title) in text and all(english(row.note) in text for row in result.rows)


@pytest.mark.parametrize(("most", "height"), [*product((3, 4, 6), (1, 2, 3))])
def test_the_chart_gives_no_two_numbers_of_tokens_the_same_bar(most, height):
    points = [ChartPoint(tokens, False, False) for tokens in range(1, most + 1)]
    row, canvas = Row(None, "Ann", "", points), Canvas(4 * most, height, None, ENGLISH)
    draw_standings_chart(canvas, canvas.box, Result([row], "", range(most), [], [], [], True), row, False)
    bars = [
        "".join(line[4 * at].char for line in canvas.rows[:-1]).strip() + canvas.rows[-1][4 * at].style
        for at in range(most)
    ]
    figures = "".join(cell.char for cell in canvas.rows[-1]).split()
    assert figures == [str(each.value) for each in points] and len({*bars}) in (1, most)


def test_a_full_table_of_sums_still_says_that_it_was_stopped_early(simulated):
    _, seat = solo(simulated, auto="normal", pace=0, bots=7)
    assert simulated.run(600, until=lambda: seat.view.board.hand_number > 1)
    seat.do(Confirmed(c.EndMatch()))
    simulated.run(1)
    assert seat.view.board.winners
    players = tuple(replace(each, sums=Sums(1, 2)) for each in seat.view.table.players)
    view = replace(seat.view, table=replace(seat.view.table, players=players))
    said = [*map(english, seat.result(view).highlights)]
    assert len(said) == 4 and "stopped early" in said[-1]
