"""The menu lists whatever is nearby, so it is tested on a network of its own."""

import signal


def test_a_newcomer_starts_leaves_and_resumes_a_game_by_mouse_alone(lan):
    [laptop] = lan.add("Ann")
    menu = laptop.open()
    menu.see("What should the other players call you")
    # The first dialog has no letters to click. Your name, in the menu, has.
    for place in ("OK", "Your name"):
        menu.click(place)
    x, y = menu.find("a b c d")
    for letter in (1, 14):
        menu.click((x + 2 * letter, y))
    for place in ("OK", "New Game", "Start"):
        menu.click(place)
    menu.see("Click anywhere")
    menu.click((5, 20))
    menu.see("YOUR TURN")
    cards = menu.rows[15:21]
    for place in ("Menu", "Leave the table", "Leave  ", "Resume  "):
        menu.click(place)
    menu.see("YOUR TURN")
    assert [row[24:] for row in menu.rows[15:21]] == [row[24:] for row in cards]
    again = laptop.open()
    again.see("Tables nearby")
    again.press("y")
    again.see("> bo")


def test_the_arrows_reach_every_table_and_a_code_is_asked_for(lan):
    ann, bo, cy = lan.add("Ann", "Bo", "Cy")
    ann.play("host").hear("hosting")
    host = bo.play("host", "--code", "owl 7")
    menu = cy.open("--name", "Cy")
    menu.see(r"Ann's table[^$]*Bo's table[^$]*private")
    menu.press("down", "enter")
    menu.see("Bo's table is private")
    menu.press("owl 8\r")
    menu.see("not the table's code")
    menu.press("OWL7\r")
    menu.see("Waiting for Bo to start")
    host.type("close")
    menu.see("The host closed the table")


def test_a_host_pauses_seats_a_late_arrival_and_removes_somebody(lan):
    ann, bo, cy = lan.add("Ann", "Bo", "Cy")
    host = ann.open("--name", "Ann")
    host.click("Host  ")
    host.click("Open the")
    host.see(f"ono99lan join {ann.address}")
    guest = bo.play("join")
    host.see("Players: 2 of 8")
    host.press("ks")
    assert [each["tokens"] for each in guest.hear("dealt")["view"]["players"]] == [1, 1]
    host.see("TOTAL")
    host.press("ms")
    assert guest.hear("paused")["view"]["paused"]
    late = cy.open("join", "--name", "Cy")
    host.see("1 watching")
    host.press("p")
    for place in ("Cy, wants a seat", "Give them a new seat"):
        host.click(place)
    late.see("next hand")
    host.press("p")
    for place in ("Bo, 1 token", "Remove from"):
        host.click(place)
    host.see("Remove Bo")
    host.press("y")
    assert guest.wait_for_exit()[0] == 1
    host.press("p")
    host.click("Let Bo back in")
    assert bo.play("join").hear("joined")["view"]["seat"] == 1


def test_the_other_player_at_a_table_of_two_is_offered_a_takeover(lan):
    ann, bo = lan.add("Ann", "Bo")
    host = ann.play("host", "--start-at", 2)
    guest = bo.open("join", "--name", "Bo")
    guest.see(r"\[4\]")
    host.kill()
    guest.see("Still no host")
    guest.press("o")
    guest.see("Go on without the others")
    host = ann.start("resume")
    guest.unsee("Go on without the others")
    host.kill()
    guest.see("Still no host")
    guest.press("oy")
    guest.see("Bo is the host now")


def test_ctrl_c_stops_the_menus_search_for_a_table(lan):
    menu = lan.add("Ann")[0].start()
    menu.hear("menu")
    menu.type("join No Such Table")
    assert "still looking" in menu.hear("info")["text"]
    menu.process.send_signal(signal.SIGINT)
    # A search that ran on to its end would be refused.
    assert (menu.wait_for_exit(), menu.events("refused")) == ((0, ""), [])
