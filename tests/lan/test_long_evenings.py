"""Evenings that go wrong, and the days after, with real processes and real pages."""

import json
import re
import resource
import signal
import time

import pytest

from tests.lan.test_choices import at_one_table, play_to_hand, playing
from tests.lan.test_phones_only import about, play_one_card, taps
from tests.lan.test_released import released  # noqa: F401
from tools.harness.browser import PLAY_BY_ITSELF
from tools.harness.program import make_a_move, statuses, wait_until

pytestmark = pytest.mark.slow

LONG = ("--pace", 0, "--grace", 0, "--tokens", 9)


def listed(laptop):
    return json.loads(laptop.run("matches", "--json").stdout)


def states(laptop):
    return [each["state"] for each in listed(laptop)]


def said(program, words):
    """The first line with these words, once it has come."""
    return wait_until(
        lambda: next((each for each in program.lines if words in each["text"]), None), program._explain
    )


def stop(program, command, *others):
    program.type(command)
    for each in (program, *others):
        assert each.wait_for_exit() == (0, "")


def take_over(program):
    program.until(lambda view: view["role"] == "lost" or view["paused"])
    program.type("takeover")
    program.hear("took_over")


def play_badly(program, until):
    def has_to_move(view):
        return until(view) or view["legal"]

    while not until(view := program.until(has_to_move)):
        program.type(f"play {max(view['legal'], key=lambda card: int(card) if card.isdigit() else 0)}")
        program.until(lambda now, view=view: now["move"] > view["move"] or until(now))


def is_over(view):
    return view["phase"] == "over"


def lock(phone):
    url = phone.page.url
    phone.page.goto("about:blank")
    return lambda: phone.page.goto(url)


def test_three_hands_outlast_a_stale_host_and_its_phone(lan, browser):
    anns, bos = lan.add("Ann", "Bo")
    ann = anns.play("host", "--phones", "--start-at", 3, *LONG)
    phone = browser.phone().join(ann.hear("phones")["url"], "Cy")
    bo = bos.play("join")
    phone.hand()
    bo.until(lambda view: view["hand"])
    unlock = lock(phone)
    ann.kill()
    take_over(bo)
    play_to_hand([bo], 4)
    stop(bo, "adjourn")

    ann = anns.start("resume")
    warning = said(ann, "may have gone on")
    assert "Bo" in warning["text"] and not ann.events("played")
    unlock()
    ann.until(lambda view: statuses(view).count("here") == 2)
    phone.until(lambda: ann.view["legal"] or ann.view["turn"] == 1)
    move = ann.view["move"]
    make_a_move([ann]) if ann.view["legal"] else phone.tap_twice(phone.playable_card())
    ann.until(lambda view: view["move"] > move)
    bo = bos.start("resume")
    at_one_table([ann, bo])
    assert {line["view"]["hand_number"] for line in bo.lines} == {4} and ann.view["hand_number"] == 4
    assert (states(anns), states(bos)) == (["unfinished", "set_aside"], ["unfinished"])
    stop(bo, "adjourn", ann)
    assert anns.start("resume", 2).hear("joined")["view"]["hand_number"] == 1


@pytest.mark.parametrize("last_words", [["quit"], ["rematch", "quit"]], ids="-".join)
def test_a_finished_match_is_not_reopened_at_a_stale_table(lan, last_words):
    ann, bo = playing(lan, "Ann", "Bo", flags=("--grace", 0, "--tokens", 0))
    anns, bos = lan.laptops
    ann.kill()
    take_over(bo)
    play_badly(bo, is_over)
    for line in last_words:
        bo.type(line)
    bo.wait_for_exit()
    [result] = listed(bos)
    ann = anns.start("resume")
    ann.hear("joined")
    bo = bos.play("join")
    assert re.findall(r"(\w+) won it", said(ann, "already ended")["text"]) == result["winners"]
    ann.until(lambda view: view["role"] == "guest")
    assert listed(bos) == [result] and result["finished"]
    assert [each["winners"] for each in listed(anns)] == [result["winners"]]


def test_a_closed_match_is_resumed_with_the_same_cards(lan):
    ann, bo = programs = playing(lan, "Ann", "Bo")
    before = [(each.view["hand"], each.view["move"]) for each in programs]
    stop(ann, "close", bo)
    assert [states(each) for each in lan.laptops] == [["stopped"]] * 2
    assert bo.lines[-1]["text"].endswith("stays in My matches.")
    programs = [each.start("resume", 1) for each in lan.laptops]
    at_one_table(programs)
    assert [(each.view["hand"], each.view["move"]) for each in programs] == before
    make_a_move(programs)


@pytest.mark.parametrize("command", ["close", "end"])
def test_a_person_at_a_terminal_is_asked_and_a_pipe_is_not(lan, command):
    [anns] = lan.add("Ann")
    flags = ("host", "--plain", "--bots", 1, "--start-at", 1, "--once")
    terminal = anns.open(*flags)
    terminal.see("Your turn")
    terminal.press(command, "enter")
    terminal.see("type: yes")
    terminal.press("no", "enter", "total?", "enter", command, "enter", "yes", "enter")
    assert terminal.wait_for_exit() == 0
    assert "go ahead" not in anns.run(*flags, typed=f"{command}\n").stdout


def test_the_table_waits_for_locked_phones(lan, browser):
    [anns] = lan.add("Ann")
    ann = anns.play("host", "--phones", "--bots", 1, "--start-at", 3, "--pace", 0.05, "--grace", 0)
    url = ann.hear("phones")["url"]
    phones = [browser.phone().join(url, name) for name in ("Bo", "Cy")]
    for phone in phones:
        phone.hand()
    ann.type("take Ann")
    for name in ("Bo", "Cy", "Bolt"):
        ann.type(f"give {name} 9")
    unlock = [lock(phone) for phone in phones]
    play_badly(ann, lambda view: view["players"][0]["out"])
    assert "Bo and Cy" in said(ann, "Everyone who is still in is away")["text"]
    stood = ann.view["hand_number"], ann.view["move"]
    time.sleep(5)
    assert (ann.view["hand_number"], ann.view["move"]) == stood and ann.view["paused"]
    unlock[0]()
    ann.until(lambda view: not view["paused"])
    lock(phones[0])
    ann.until(lambda view: view["paused"])
    ann.type("skip")
    ann.hear("match_ended")


@pytest.mark.parametrize("makes_room", [True, False])
def test_saved_means_saved(lan, makes_room):
    [anns] = lan.add("Ann")
    ann = anns.play("host", "--bots", 1, "--start-at", 1, *LONG)
    make_a_move([ann])
    ann.until(lambda view: view["legal"])
    [journal] = anns.home.glob("journals/*")
    no_limit = resource.RLIM_INFINITY
    resource.prlimit(ann.process.pid, resource.RLIMIT_FSIZE, (journal.stat().st_size + 50, no_limit))
    for _ in range(2):
        make_a_move([ann])
    before = ann.until(lambda view: view["legal"])
    if makes_room:
        resource.prlimit(ann.process.pid, resource.RLIMIT_FSIZE, (no_limit, no_limit))
    stop(ann, "adjourn")
    assert ("is saved" in ann.lines[-1]["text"], "could not save" in ann.lines[-1]["text"]) == (
        makes_room,
        not makes_room,
    )
    assert (anns.start("resume").hear("joined")["view"]["move"] == before["move"]) == makes_room


def test_ctrl_c_behind_a_shut_lid_changes_no_card(lan):
    ann, bo = programs = playing(lan, "Ann", "Bo", flags=("--tokens", 9))
    anns, bos = lan.laptops
    before = [each.view["hand"] for each in programs]
    time.sleep(1)
    bos.unplug()
    bo.process.send_signal(signal.SIGSTOP)
    time.sleep(2)
    ann.process.send_signal(signal.SIGINT)
    ann.wait_for_exit()
    # With a new address, so that the handover cannot arrive late.
    bos.move_to("10.99.0.77")
    bo.process.send_signal(signal.SIGCONT)
    bos.plug_in()
    at_one_table(programs := [anns.start("resume"), bo])
    assert [each.view["hand"] for each in programs] == before


@pytest.mark.parametrize("names", [("Ann", "Bo"), ("Ann", "Bo", "Cy")], ids=len)
def test_ctrl_c_all_round_changes_no_card(lan, names):
    # A bot plays for whoever has left, and is not to be quick enough for that.
    programs = playing(lan, *names, flags=("--tokens", 9, "--pace", 5))
    before = [each.view["hand"] for each in programs]
    time.sleep(1)
    for each in programs:
        each.process.send_signal(signal.SIGINT)
    for each in programs:
        each.wait_for_exit()
    at_one_table(programs := [each.start("resume") for each in lan.laptops])
    assert [each.view["hand"] for each in programs] == before


def test_a_companion_and_a_locked_phone_keep_their_cards_in_the_next_days_takeover(lan, browser):
    anns, bos = lan.add("Ann", "Bo")
    ann = anns.play("host", "--start-at", 4)
    ann.hear("hosting")
    bo = bos.open("join", "--plain", "--name", "Bo", "--with", "Cy", "--phones", size=(200, 60))
    phone = browser.phone().join(bo.see(r"http://\S+")[0], "Di")
    hand = phone.hand()
    unlock = lock(phone)
    stop(ann, "adjourn")
    bo.wait_for_exit()
    bo = bos.open("resume", "--plain", size=(200, 60))
    bo.see("Waiting for Ann to resume")
    bo.press("takeover", "enter")
    bo.see(r"New cards went to Ann\.")
    unlock()
    assert phone.hand() == hand and "paused" not in bo.text.partition("is the host now")[2].lower()


def test_no_live_card_is_shown_after_playing_alone_and_following_back(lan):
    ann, *rest = playing(lan, "Ann", "Bo", "Cy")
    anns = lan.laptops[0]
    anns.unplug()
    take_over(ann)
    play_to_hand([ann], 2)
    anns.plug_in()
    ann.hear("rival")
    ann.type("follow")
    at_one_table([ann, *rest])
    assert states(anns) == ["unfinished", "set_aside"]
    for number in (1, 2):
        lines = map(json.loads, anns.run("replay", number, "--all-hands", "--json").stdout.splitlines())
        first_hand = [each for each in lines if each["view"]["hand_number"] == 1]
        shown = [(*each["view"]["hand"], *filter(None, each.get("hands", ()))) for each in first_hand]
        assert shown and not any(shown)
        assert json.loads(anns.run("review", number, "--json").stdout)["moves"] == []


def test_guests_who_resume_first_are_told_who_is_awaited(lan):
    ann, *guests = playing(lan, "Ann", "Bo", "Cy")
    stop(ann, "adjourn", *guests)
    bo, cy = guests = [each.start("resume") for each in lan.laptops[1:]]
    for guest in guests:
        said(guest, "Bo and Cy are here. Waiting for Ann to resume.")
    take_over(bo)
    for guest in guests:
        guest.until(lambda view: view["role"] != "lost" and not view["paused"])
    make_a_move([bo, cy])


@pytest.mark.parametrize("how", ["crash", "promote"])
def test_a_promised_seat_outlasts_its_host(lan, how):
    ann, bo = playing(lan, "Ann", "Bo", flags=("--tokens", 9))
    cy = lan.add("Cy")[0].play("join")
    cy.hear("joined")
    ann.type("seat Cy")
    said(ann, "will be dealt in")
    if how == "crash":
        ann.kill()
        ann = lan.laptops[0].start("resume")
    else:
        ann.type("promote Bo")
    cy.hear("back")
    at_one_table([ann, bo, cy])
    play_to_hand([ann, bo], 2)
    cy.until(lambda view: view["seat"] == 2)


def test_whoever_left_early_is_told_who_won(lan):
    ann, bo = playing(lan, "Ann", "Bo", flags=("--tokens", 0))
    anns, bos = lan.laptops
    stop(bo, "quit")
    play_badly(ann, is_over)
    ann.type("rematch")
    ann.until(lambda view: view["phase"] == "lobby")
    # What the bot won in his seat is not his.
    winners = listed(anns)[0]["winners"]
    said(bos.start("resume"), "Ann won it" if winners else "Bo's bot won it")
    assert [(each["state"], each["winners"]) for each in listed(bos)] == [("finished", winners)]
    assert bos.run("replay", 1, "--verify").returncode == 0


def test_an_organisers_phone_outlasts_a_reload_and_deals_with_everyone(lan, browser):
    [laptop] = lan.add("Room")
    room = laptop.start("host", "--headless", "--phones", "--pace", 0, "--tokens", 9)
    link = room.hear("phones")["url"]
    ann = browser.phone().join(link, "Ann")
    ann.see("You run this table")
    twin = browser.phone().join(link, "Ann")
    twin.see("Ann 2")
    assert twin.page.evaluate("localStorage['ono99lan/1/name']") == '"Ann"'
    ann.page.reload()
    ann.tap("Players")
    about(ann, "Ann 2")
    ann.tap("Nudge them")
    twin.see("are you there")
    ann.tap("Start")

    def on_turn():
        return next(
            (each for each in (ann, twin) if each.page.locator("#table[data-tone=turn]").count()), None
        )

    while ann.until(on_turn) is not twin:
        play_one_card([ann, twin])
    taps(ann, "Nudge Ann 2", "Let a bot play")
    twin.see("A bot is playing for you")
    late = browser.phone().join(link, "Cy")
    late.see("You are watching")
    while ann.until(lambda: on_turn() or ann.page.locator("#table[data-phase=between]").count()) is ann:
        move = room.view["move"]
        ann.tap_twice(ann.card("loses") if not ann.safe_card().count() else ann.safe_card())
        room.until(lambda view, move=move: view["move"] > move and view["turn"] != 1)
        ann.page.wait_for_selector(f"#table[data-move='{room.view['move']}']")
    taps(ann, "Seat a friend", "Give them a new seat")
    late.see("You have a seat now")
    taps(ann, "Menu", "Players")
    about(ann, "Cy")
    taps(ann, "Remove from the table", "Remove from the table")
    late.see("removed you")
    taps(ann, "Menu", "Let Cy back in")
    room.hear("readmitted")


def test_last_nights_page_leaves_tonights_invitation_alone(lan, browser):
    [laptop] = lan.add("Ann")
    first = laptop.play("host", "--phones")
    old = browser.phone().join(first.hear("phones")["url"], "Bo")
    old.see("Waiting for Ann")
    unlock = lock(old)
    stop(first, "close")
    link = laptop.play("host", "--phones").hear("phones")["url"]
    new = old.another_tab().join(link, "Bo")
    new.see("Waiting for Ann")
    unlock()
    old.see("has ended")
    new.page.goto(link.partition("#")[0])
    new.see("Waiting for Ann")


def test_twelve_people_play_a_series_to_a_champion(lan, browser, released):  # noqa: F811
    room_laptop, bos, cys = lan.add("Room", "Bo", "Cy")
    flags = ("--series", 3, "--match", "single", "--pace", 0)
    room = room_laptop.start("host", "--headless", "--phones", *flags)
    link = room.hear("phones")["url"]
    ann = browser.phone().join(link, "Ann")
    ann.see("You run this table")
    bo = bos.start("join", "--auto", "--name", "Bo", command=released)
    bo.hear("joined")
    names = ("Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kim", "Lu")
    phones = [ann, *(browser.phone().join(link, name) for name in names)]
    room.until(lambda view: len(view["queue"]) == 3)
    cy = cys.play("join", "--queue", "--auto")
    waiting = room.until(lambda view: len(view["queue"]) == 4)["queue"]
    for phone in phones:
        phone.page.evaluate(PLAY_BY_ITSELF)
    second = room.until(lambda view: view["series"]["played"] == 1 and view["phase"] == "playing")
    assert {*waiting} <= {each["name"] for each in second["players"]}
    ann.until(lambda: room.view["series"]["played"] == 3)
    standings = next(
        line["view"]["series"]["standings"] for line in room.lines if line["view"]["series"]["played"] == 3
    )
    assert len(standings) == 12 and sum(each["matches"] for each in standings) == 24
    assert all(each["matches"] for each in standings)
    for laptop in (room, cy):
        assert re.search("champion|share the title", said(laptop, "Final standings")["text"])
    assert not bo.events("mismatch")


def test_a_child_does_the_sums_on_a_phone(lan, browser):
    [laptop] = lan.add("Room")
    room = laptop.start("host", "--headless", "--phones", "--pace", 0, "--bots", 1, "--match", "single")
    ann = browser.phone().join(room.hear("phones")["url"], "Ann")
    taps(ann, "Menu", "Do my own sums", "Start")
    asked = 0
    while ann.until(lambda: ann.page.locator("#table[data-tone=turn], #table[data-phase=over]").count()):
        if is_over(room.view):
            break
        assert not any(ann.page.locator(".held-card[data-kind=untold] .outcome").all_inner_texts())
        held = ann.page.locator(".held-card[data-kind=untold]").first
        card, total, move = held.get_attribute("data-card"), room.view["total"], room.view["move"]
        total = 99 if card == "ono" else total + (int(card) if card[-1].isdigit() else 0)
        ann.tap_twice(held)
        for answer in (total,) if asked else (500, 501):
            ann.see("once more" if answer == 501 else "What is the new total", "dialog")
            for key in (*str(answer).replace("-", "−"), "OK"):
                ann.page.locator("dialog").get_by_role("button", name=key, exact=True).tap()
        asked += 1
        ann.until(lambda move=move: int(ann.page.get_attribute("#table", "data-move")) > move)
        time.sleep(0.3)
    ann.see(f"Sums right: Ann {asked - 1}/{asked}")


def test_a_lone_branch_rewinds_nobody_and_its_player_has_three_ways_back(lan):
    *main, di = playing(lan, "Ann", "Bo", "Cy", "Di")
    anns, *_, dis = lan.laptops

    def branch_off():
        dis.unplug()
        assert "off the network" in di.hear("info")["text"]
        di.type("takeover")
        di.until(lambda view: view["role"] == "host")
        make_a_move([di])
        dis.plug_in()
        assert di.hear("rival")["main"]

    branch_off()
    play_to_hand(main, 4)
    assert [each.hear("rival")["name"] for each in main] == ["Di"] * 3
    anns.unplug()
    for guest in main[1:]:
        guest.hear("lost")
        assert not guest.hear("rival")["main"]
    anns.plug_in()
    di.hear("rival")
    di.type("follow")
    at_one_table([*main, di])
    for way in ("resume", "join"):
        branch_off()
        di.type("quit")
        assert di.wait_for_exit() == (0, "")
        di = dis.play(way)
        assert di.hear("rival")["main"] and di.view["role"] == "host"
        di.type("follow")
        at_one_table([*main, di])
    for program in main:
        moves = [line["view"]["move"] for line in program.lines]
        assert moves == sorted(moves) and program.view["hand_number"] >= 4


def test_the_table_goes_past_a_firewall_and_back_to_its_organiser(lan):
    ann, bo, cy = playing(lan, "Ann", "Bo", "Cy", firewalled=["Bo"])
    ann.type("promote Bo")
    assert "firewall" in ann.hear("refused")["text"]
    ann.type("quit")
    assert [each.hear("back")["view"]["host"] for each in (bo, cy)] == [2, 2]
    ann = lan.laptops[0].start("resume")
    at_one_table([ann, bo, cy])
    cy.type("end")
    ann.until(lambda view: view["role"] == "host")
    at_one_table([ann, bo, cy])


def test_a_table_of_two_with_a_firewall_can_always_be_got_back_to(lan):
    ann, bo = playing(lan, "Ann", "Bo", firewalled=["Bo"])
    assert "nobody can take over" in ann.hear("warning")["text"]
    ann.type("quit")
    assert ann.wait_for_exit() == (0, "")
    ann = lan.laptops[0].start("resume")
    bo.hear("back")
    make_a_move([ann, bo])
    ann.kill()
    bo.hear("lost")
    bo.type("takeover")
    bo.hear("back")
    for _ in range(3):
        make_a_move([bo])
    move, ann = bo.view["move"], lan.laptops[0].start("resume")
    at_one_table([ann, bo])
    assert ann.view["move"] >= move


def test_a_series_by_the_book_on_phones_with_a_pause_a_removal_and_a_night(lan, browser):
    [laptop] = lan.add("Room")
    room = laptop.start("host", "--headless", "--phones", "--pace", 0, "--series", 2, "--tokens", 0)
    link = room.hear("phones")["url"]
    ann, bo, _ = phones = [browser.phone().join(link, name) for name in ("Ann", "Bo", "Cy")]
    ann.tap("Players")
    about(ann, "Cy")
    taps(ann, "Remove from the table", "Remove from the table", "Players", "Let Cy back in", "Close")
    said(room, "Cy may join again")
    taps(ann, "Table options", "1980s, by the book", "Close")
    said(room, "manual draw")
    room.type("start")
    on_turn = ann.until(
        lambda: next((each for each in phones if each.page.locator("#table[data-tone=turn]").count()), None)
    )
    on_turn.tap_twice(on_turn.page.locator("[data-card]").first)
    on_turn.see("What is the new total", "dialog")
    room.type("pause")
    on_turn.until(lambda: not on_turn.page.locator("dialog[open]").count())
    for line in ("unpause", "set sums off", "set turn time 0.01"):
        room.type(line)
    room.until(lambda view: view["phase"] == "over")
    stop(room, "adjourn")
    bo.see("this page takes you back")
    room = laptop.start("resume")
    room.until(lambda view: statuses(view) == ["here", "here"])
