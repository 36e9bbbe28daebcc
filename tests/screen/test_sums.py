"""The number pad on the full screen."""

from ono99lan.model.commands import BeReady
from ono99lan.model.table import Sums
from tools.harness.simulated import hosting


def at_the_table(world):
    ann = world.screen("Ann", pace=5, sums=True)
    seat = world.wait_for(ann.navigator._menu.solo(seed=2))
    ann.navigator.sit(seat)
    seat.do(BeReady())
    ann.see("YOUR TURN")
    world.run(1)
    slots = ann.app.screen.pages[0].display.cards.slots
    key = next(str(at) for at, card in enumerate(slots, 1) if card.isdigit() and str(at) not in slots)
    return ann, seat, key, slots[int(key) - 1]


def test_the_key_that_chose_the_card_is_not_typed_however_long_it_is_held(simulated):
    ann, seat, key, card = at_the_table(simulated)
    assert "makes" not in ann.text
    ann.hold(key, 2)
    ann.see("What is the new total")
    ann.see(r"=  ")
    simulated.run(1)
    ann.press("enter", *card, "enter")
    ann.see(f"Right: {card}!")
    assert seat.view.table.players[0].sums == Sums(1, 1)


def test_it_is_answered_by_mouse_alone(simulated):
    ann, _, key, card = at_the_table(simulated)
    ann.press(key)
    ann.click("[ 5 ]", "[ 5 ]", "[ 7 ]", "[ ← ]")
    ann.see("= 55 ")
    ann.click("[ OK ]")
    ann.see("Try once more")
    ann.click(*(f"[ {digit} ]" for digit in card), "[ OK ]")
    ann.see(f"Right: {card}!")


def test_the_lobby_offers_the_game_by_the_book(simulated):
    [ann] = hosting(simulated, start=False)
    ann.click("1980s, by the book")
    ann.see(r"Manual draw +◄ +on[^$]*Do the sums +◄ +on")
