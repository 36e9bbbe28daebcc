import re


def outcomes(terminal):
    """What the screen says that each of the four cards would do."""
    return re.findall(r"(?:makes|keeps) -?\d+|\d+ LOSES|passes 2 on|not first", terminal.text)


def test_a_hand_by_keys(solo):
    terminal = solo("--bots", 7, "--match", "single")
    assert all(name in terminal.text for name in ("Bolt", "Gizmo", "Sprocket", "Gadget"))
    assert terminal.find("TOTAL") < (20, 0) and terminal.find("TOTAL")[1] == 1
    assert terminal.find("discard")[0] < terminal.find("draw")[0]
    assert b"\a" in terminal.raw
    while terminal.see("YOUR TURN|Rematch")[0] == "YOUR TURN":
        before, said = terminal.text, outcomes(terminal)
        playable = [slot for slot, text in enumerate(said) if text != "not first"]
        terminal.press(str(min(playable, key=lambda slot: "LOSES" in said[slot]) + 1))
        terminal.until(lambda before=before: terminal.text != before)
        if "Enter plays it" in terminal.text:
            terminal.press("enter")
        terminal.unsee("╚══\\[")
    assert "verified" not in terminal.text
    terminal.press("h")
    terminal.see("loses? the hand by taking the total to")
    terminal.press("esc")
    terminal.press("r")
    terminal.see(r"Players: 8 of 8[^$]*1 win")


def test_a_dragged_card_follows_the_pointer_and_plays_only_on_the_discard_pile(solo):
    terminal = solo()
    x, y = terminal.find("[2]")
    pile_x, pile_y = terminal.find("discard")
    face = terminal.rows[y - 2][x - 3 : x + 6]
    terminal.mouse("down", x, y - 2)
    terminal.mouse("drag", 12, 18)
    terminal.see("drop here")
    assert terminal.rows[18][10:17] == face[1:-1] and "[2]" not in terminal.text
    terminal.mouse("up", 12, 18)
    assert terminal.find("[2]") == (x, y) and "You play" not in terminal.text
    terminal.mouse("down", x, y - 2)
    terminal.mouse("drag", pile_x + 2, pile_y - 3)
    terminal.see("let go!")
    terminal.mouse("up", pile_x + 2, pile_y - 3)
    terminal.see("You play")


def test_a_click_deals_and_two_clicks_or_the_arrows_play(start):
    terminal = start("solo", "--name", "Ann", "--pace", 0, "--seed", 1, "--bots", 1)
    terminal.see("Click anywhere")
    terminal.click((5, 20))
    x, y = terminal.find("[2]")
    terminal.click((x, y - 2))
    assert terminal.until(lambda: terminal.find("[2]") == (x, y - 1)) and "You play" not in terminal.text
    terminal.click((x, y - 2))
    terminal.see("You play[^$]*YOUR TURN|YOUR TURN[^$]*You play")
    terminal.press("left", "enter")
    terminal.until(lambda: terminal.text.count("You play") == 2)


def test_a_needless_loss_is_confirmed(solo):
    terminal = solo("--bots", 1, seed=0)  # deals Ann an O'NO 99
    key = str(next(slot for slot, text in enumerate(outcomes(terminal), 1) if "LOSES" in text))
    terminal.press(key, "enter")  # she holds a 2 as well, so the key only lifts the card
    terminal.see("Are you sure")
    terminal.press("enter")
    terminal.unsee("Are you sure")
    assert "YOUR TURN" in terminal.text
    terminal.press("enter", "y")
    terminal.see("You lose the hand")


def test_keys_typed_before_your_turn_play_nothing(start):
    terminal = start("solo", "--name", "Ann", "--pace", 0, "--seed", 1)
    terminal.see("to deal")
    terminal.press("\r2222")
    terminal.see("YOUR TURN")
    terminal.press("h")
    terminal.see("Hint:")
    assert "TOTAL 0" in terminal.text


def test_manual_draw_by_a_click(solo):
    terminal = solo("--manual-draw", "--bots", 1)
    terminal.press("2")
    terminal.click("DRAW!")
    terminal.see("You draw")


def test_the_rules_in_force_and_a_new_game_are_a_key_away(solo):
    terminal = solo("--rules", "computer", "--ono-on-tens")
    terminal.press("?")
    terminal.see("computer edition[^$]*while the total ends in 0")
    terminal.press("esc")
    terminal.click("Menu")
    terminal.click("New Game")
    terminal.see("Edition")


def test_a_match_is_replayed_a_step_at_a_time(start):
    played = start("solo", "--auto", "--once", "--pace", 0, "--match", "single", "--seed", 1)
    assert played.wait_for_exit() == 0 and b"win the match!" in played.raw[-200:]
    terminal = start("replay")
    terminal.see("Replay, move 0")
    terminal.press("down", "right", "right", "left")
    terminal.see(r"Replay, move 1\b")
    terminal.click("Next hand")
    terminal.see("loses the hand")
