"""Double clicks, held keys, and things that change just before they are pressed."""

import re

import pytest

from ono99lan.model import commands as c
from ono99lan.model.table import Options
from ono99lan.ui.screen.held_cards import HeldCards
from tools.harness.simulated import Screen, hosting, visiting


def solo(world, seed, **choices):
    menu = world.menu("Ann", bots=1, **choices)
    ann = Screen(world, menu)
    world.screens.append(ann)
    ann.navigator.sit(world.wait_for(menu.solo(seed=seed)))
    ann.see("to deal")
    ann.press("enter")
    ann.see("YOUR TURN")
    return ann


def played(screen):
    view = screen.app.screen.pages[0].seat.view
    return [each.move for each in view.board.plays if each.seat == view.seat]


def holding(world, *cards):
    """With these cards on the screen, and a list of those that it asks to play."""
    ann, asked = solo(world, 4), []
    display = ann.app.screen.pages[0].display
    display.cards = HeldCards()
    display.cards.hold(cards)
    display.do = lambda command: asked.append(command.move)
    return ann, asked


def test_a_double_click_on_any_part_of_ready_moves_no_button(simulated):
    host = simulated.host()
    bo = visiting(simulated)
    x, y = bo.find("Ready◄")
    leave = bo.find("[ Leave ]")
    bo.click_at(x + 3, y, times=2)
    simulated.run(1)
    bo.click_at(x + 3, y)
    assert [each.ready for each in host.view.table.players] == [False, True]
    assert bo.find("[ Leave ]") == leave and "Leave the table?" not in bo.text


def test_the_hosts_buttons_and_the_status_line_keep_their_places(simulated):
    [ann] = hosting(simulated, start=False)
    places = [ann.find(each) for each in ("[ Leave ]", "Esc Menu", "? Rules")]
    for _ in range(7):
        ann.click("Add a bot")
    ann.see("8 of 8")
    assert [ann.find(each) for each in ("[ Leave ]", "Esc Menu", "? Rules")] == places
    ann.press("s")
    ann.see("TOTAL")
    assert ann.find("Esc Menu") == places[1]


@pytest.mark.parametrize("wait", [0.1, 2])
def test_a_click_for_a_card_that_has_gone_presses_nothing(simulated, wait):
    host = simulated.host(options=Options(pace_ms=0))
    bo = visiting(simulated)
    host.command("start")
    x, y = bo.find("[3]")
    bo.click_at(x, y - 2)
    host.command(c.EndMatch())
    simulated.run(wait)
    for across in range(-3, 6):
        for up in range(5):
            bo.click_at(x + across, y - up)
    assert [(each.status, each.ready) for each in host.view.table.players][1] == ("here", False)
    assert "[ Rematch ]" in bo.text and "Leave the table?" not in bo.text


def test_leaving_a_lobby_asks_and_a_double_click_does_not_answer(simulated):
    host = simulated.host()
    bo = visiting(simulated)
    bo.click_at(*bo.find("Leave ]"), times=2)
    bo.see("Leave the table\\?")
    bo.press("enter")
    assert len(host.view.table.players) == 2 and "Leave the table?" not in bo.text


def test_a_persons_dialog_closes_when_they_go_and_their_row_stays(simulated):
    ann, dan, daniela = hosting(simulated, "Dan", "Daniela", start=False)
    ann.press("p")
    x, y = ann.find("║   Dan ")
    dan.command("quit")
    simulated.join("Ed", host=simulated.networks[0])
    assert [ann.find(f"║   {each}") for each in ("(Dan)", "Daniela", "Ed")] == [
        (x, y + at) for at in range(3)
    ]
    ann.click_at(x + 5, y)
    ann.see("Who is here")
    ann.click_at(x + 5, y + 1)
    remove = ann.find("Remove from")
    ann.mouse("MOUSE_MOVE", *remove)
    daniela.command("quit")
    ann.click_at(*remove)
    assert "Remove" not in ann.text and "Players: 2 of 8" in ann.text


def test_removing_somebody_asks_first(simulated):
    ann, dan = hosting(simulated, "Dan", start=False)
    ann.click("Dan  ", "Remove from")
    ann.see(r"Remove Dan\?")
    ann.press("enter")
    assert len(dan.view.table.players) == 2 and "Players: 2 of 8" in ann.text


def test_a_table_that_is_found_later_moves_no_other_and_takes_no_enter(simulated):
    bo = simulated.screen("Bo")
    simulated.host()
    place = bo.find("Kitchen")
    bo.hit("enter")
    simulated.run(2)
    assert "Tables nearby" in bo.text
    hosting(simulated, start=False)
    bo.see("Ann's table")
    assert bo.find("Kitchen") == place


@pytest.mark.parametrize("pace", [0, 1])
@pytest.mark.parametrize(("key", "card"), [("1", "6"), ("2", "3"), ("é", "3"), ("３", "10")])
@pytest.mark.no_cover
def test_a_held_key_plays_one_card(simulated, key, card, pace):
    ann = solo(simulated, 4, pace=pace)  # deals her 6, 3, 10 and 7
    ann.hold(key, 4)
    if "Enter plays it" in ann.text:
        ann.hold("enter", 4)
    simulated.run(2)
    assert played(ann) == [card]


@pytest.mark.parametrize("talk", ["back in 2 min", "give me 2 more", "ok 4"])
def test_a_sentence_typed_with_the_chat_closed_plays_and_ends_nothing(simulated, talk):
    ann, bo = hosting(simulated, "Bo", pace=0)
    if bo.view.legal:
        bo.play()
    ann.see("YOUR TURN")
    for char in talk:
        ann.hit("space" if char == " " else char, gap=0.2)
    ann.hit("enter")
    simulated.run(2)
    assert bo.finish is None and bo.view.board.phase == "playing" and played(ann) == []


def test_more_clicks_do_not_play_the_card_that_was_drawn(simulated):
    ann = solo(simulated, 4, pace=0)
    x, y = ann.find("[1]")
    for _ in range(6):
        ann.click_at(x, y - 2)
        simulated.run(0.25)
    assert played(ann) == ["6"]
    simulated.run(1)
    ann.click_at(x, y - 2, times=2)
    assert len(played(ann)) == 2


def test_a_held_key_goes_through_one_dialog_and_seats_no_crowd(simulated):
    ann = simulated.screen("Ann", offer_lesson=False)
    ann.hold("enter", 3)
    ann.see("Host a table")
    ann.press("enter")
    ann.see("Lobby")
    ann.hold("a", 3)
    assert int(re.search(r"Players: (\d)", ann.text)[1]) <= 3


@pytest.mark.parametrize(
    ("cards", "keys", "at_once", "after_enter"),
    [
        (("5", "9", "2", "hold"), "2", [], ["9"]),
        (("5", "9", "2", "hold"), "9", [], ["9"]),
        (("5", "2", "2", "hold"), "2", ["2"], None),
        (("5", "9", "3", "hold"), "2", ["9"], None),
        (("5", "9", "10", "hold"), "1", ["5"], None),
        (("5", "9", "10", "hold"), "10", [], ["10"]),
        (("5", "9", "10", "-10"), "-10", [], ["-10"]),
        (("5", "9", "8", "hold"), "'", [], ["hold"]),
        (("5", "9", "8", "hold"), "&", ["5"], None),
        (("5", "9", "8", "hold"), "è'", ["hold"], None),
    ],
)
def test_a_key_that_could_mean_two_cards_plays_neither(simulated, cards, keys, at_once, after_enter):
    ann, asked = holding(simulated, *cards)
    ann.type(keys)
    simulated.run(2)
    assert asked == at_once
    if after_enter:
        assert "Enter" in "".join(ann.rows[-3:-1])
        ann.press("enter")
        assert asked == after_enter


@pytest.mark.parametrize(
    ("key", "shown"), [("р", "Hint:"), ("Р", "Hint:"), ("ｈ", "Hint:"), ("？", "You hold four")]
)
def test_a_shortcut_works_on_any_keyboard(simulated, key, shown):
    ann = solo(simulated, 4)
    ann.press(key)
    ann.see(shown)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        (["word-backspace", "x"], "one two x"),
        (["word-left", "word-left", "word-delete", "x"], "one x three"),
        (["home", "word-right", "end-delete"], "one"),
        (["word-left", "start-backspace", "end", "é"], "threeé"),
        (["home", "word-backspace", "delete", "right", "backspace"], "e two three"),
        (["esc", "t", "р"], "one two threeр"),
    ],
)
def test_a_field_has_the_usual_keys_and_keeps_what_was_typed(simulated, keys, said):
    ann, _ = hosting(simulated, "Bo", start=False)
    ann.press("t")
    ann.type("one two three")
    ann.press(*keys, "enter")
    ann.see(f"You say: {said}  ")


def test_a_space_in_a_full_field_deletes_nothing(simulated):
    name = "Abcdefghijklmnopqrstuvwx"
    ann = simulated.screen(name)
    ann.press("y", "space", "home", "space", "enter", "y")
    ann.see(f"> {name} ")


def test_an_empty_field_gets_a_sentence(simulated):
    ann = simulated.screen("Ann")
    ann.press("a", "enter")
    ann.see("Type something first")
