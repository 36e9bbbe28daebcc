"""Ways through the full screen that work in any language. Each calls `look(screen)` at every stop."""

import inspect

from ono99lan.errors import UserError
from ono99lan.model import commands as c
from ono99lan.model import notices as n
from ono99lan.model.choices import Choices
from ono99lan.model.table import Options
from ono99lan.player.laptop.phone import JoinRequest
from ono99lan.player.learning.lesson import Lesson
from ono99lan.player.offers.commands import Confirmed
from ono99lan.store.journal_files import journal_files
from ono99lan.text import errors
from ono99lan.text.language import N_
from ono99lan.ui.screen.pages.practice import LessonPage
from ono99lan.wire.fallback_text import REFUSALS
from tests.player.test_lesson import right_moves
from tests.support.languages import translate_tool
from tests.support.seats import leave_unfinished, play_out

_FACTS = {"edition": "computer", "option": "tokens", "name": "Gizmo", "card": "-10", "path": "1.journal"}


def top(screen):
    return screen.app.screen.pages[-1]


def display_of(screen):
    return screen.app.screen.pages[0].display


def open_each(screen, look, *ways):
    """Each way is some keys. What they open is closed again."""
    for keys in ways:
        pages = screen.app.screen.pages
        screen.world.run(1)
        for key in keys.split():
            screen.press(key)
            look(screen)
        assert screen.app.screen.pages != pages, f"{keys} opened nothing:\n{screen.text}"
        screen.app.screen.pages = pages


def every_error():
    for code, sentence in errors.SENTENCES.items():
        if isinstance(sentence, N_):
            names = [each[0] for each in translate_tool()["placeholders"](sentence.english)]
        else:
            names = inspect.signature(sentence).parameters
        yield UserError(code, **{name: _FACTS.get(name, 12) for name in names})


def refuse_everything(screen, look):
    at_a_table = [*every_error()][[*errors.SENTENCES].index("not_connected") :]
    display = display_of(screen)
    for notice in (*map(n.Declined, at_a_table), *map(n.Refusal, REFUSALS)):
        display.seat._notify(notice)
        look(screen, with_help=False)
    display.feed.forget_news()


def play(screen, look, *others, until):
    """By the hints, with the `others` playing their own turns."""
    display = display_of(screen)
    while not until(view := display.view):
        if view.board.phase != "playing" or view.legal:
            look(screen, with_help=False)
        if view.legal:
            move = (
                "draw"
                if "draw" in view.legal
                else max(view.game.safe_moves() or view.legal, key=view.game.total_after)
            )
            display.do(c.RequestHint())
            look(screen, with_help=False)
            display.do(c.DrawCard() if move == "draw" else Confirmed(c.PlayCard(move)))
        elif view.board.phase == "between":
            display.do(c.BeReady())
        for other in others:
            if other.view.legal:
                other.play()
        screen.world.run(0.3)
    look(screen)


def first_menu(world, look):
    ann = world.screen("Ann")
    look(ann)
    world.run(6)
    look(ann)
    open_each(
        ann, look, "h up enter", "n up up up up up up up up up up up enter", "a", "? space", "y", "u", "r"
    )
    ann.press("n", "up", "up", "up", "up", "up", "up", "up", "right")
    look(ann)
    ann.press("esc")
    for key in "ms":
        ann.press(key)
        look(ann)
        ann.press("esc")
    host = world.host(code="tiger lemon 42", bots=7)
    host.command("start")
    world.run(1)
    look(ann)
    ann.press("enter")
    look(ann)
    ann.type("tiger lemon 42")
    ann.press("enter")
    world.run(1)
    look(ann)
    ann.columns = 70
    look(ann)


def lobby(world, look):
    ann, code = world.screen("Ann"), "tiger lemon 42"
    ann.navigator.sit(world.wait_for(world.menu("Ann", table="Kitchen").host(code=code)))
    look(ann)
    display = display_of(ann)
    bo = world.join("Bo", host=world.networks[-1], code=code)
    world.join("Cy", host=world.networks[-1], code=code, watch=True)
    bo.command("ready")
    ann.press("a")
    display.do(c.GiveTokens([*display.seat.people()][1]))
    look(ann)
    open_each(ann, look, "p down enter", "p down down enter", "t", "esc n", "q h")
    refuse_everything(ann, look)
    for change in (Choices(match="score"), Choices(rules="modern")):
        display.options.change(change)
        world.run(1)
        look(ann)
    ann.press("i")
    look(ann)
    [phones] = world.serving
    world.run(61)
    look(ann)
    phone = phones.admit(bytes(32), phones.link.invitation, JoinRequest("Di"))
    world.run(1)
    look(ann)
    phone.sleep()
    world.run(1)
    other = phones.admit(bytes([1]) * 32, phones.link.invitation, JoinRequest("Di"))
    world.run(1)
    other.do(other.seat.presentation.question.answers[0].command)
    look(ann)


def rooms_screen(world, look):
    room = world.screen("Ann", table="Kitchen", pace=0)
    room.press("d", "s")
    look(room)
    [phones] = world.serving
    world.run(61)
    look(room)
    phones.admit(bytes(32), phones.link.invitation, JoinRequest(""))
    look(room)
    di = phones.admit(bytes(32), phones.link.invitation, JoinRequest("Di"))
    world.run(10)
    for _ in range(7):
        di.do(c.AddBot())
    look(room)
    open_each(room, look, "o", "p enter")
    di.do(c.StartMatch())
    world.run(1)
    look(room)


def series_of_twelve(world, look):
    room = world.screen("Ann", table="Kitchen", pace=0, match="single", series=2)
    room.press("d", "s")
    [phones] = world.serving
    names = ("Ann", "Bo", "Cy", "Di", "Ed", "Florentina", "Gus", "Hal", "Ivy", "Jo", "Kim", "Lu")
    people = [
        phones.admit(bytes([at]) * 32, phones.link.invitation, JoinRequest(name))
        for at, name in enumerate(names)
    ]
    world.run(1)
    visitor = world.screen("Zed")
    world.run(1)
    open_each(visitor, look, "enter")
    for _ in range(2):
        look(room)
        people[0].do(Confirmed(c.StartMatch()))
        while people[0].seat.view.board.phase != "over":
            for each in (each for each in people if each.seat.view.legal):
                each.do(Confirmed(c.PlayCard(each.seat.view.legal[0])))
            world.run(0.1)
        world.run(1)
        look(room)
        people[0].do(c.RequestRematch())
        world.run(1)
    ann = world.screen("Ann")
    open_each(ann, look, "m enter")
    ann.press("s")
    world.run(1)
    open_each(ann, look, "t t m")


def doing_sums(world, look):
    ann = world.screen("Ann", pace=0, match="single", sums=True)
    seat = world.wait_for(ann.navigator._menu.solo(seed=2))
    ann.navigator.sit(seat)
    seat.do(c.BeReady())
    while world.run(5, until=lambda: seat.view.legal):
        look(ann)
        display_of(ann).play(max(seat.view.legal, key=seat.view.game.total_after), seat.view.turn_id)
        for _ in range(2):
            look(ann)
            world.run(1)
            ann.press("-", "5", "0", "enter")
        look(ann)
        if seat.view.legal:
            seat.do(Confirmed(c.PlayCard(max(seat.view.legal, key=seat.view.game.total_after))))
    look(ann)
    open_each(ann, look, "v l")


def back_on_another_laptop(world, look):
    ann, bo = world.host(), world.join("Bo")
    ann.command("add")
    ann.command("start")
    bo.command("quit")
    again = world.screen("Bo")
    world.run(1)
    again.press("enter")
    world.run(1)
    look(again)
    again.press("enter")
    look(again)
    ann.command("allow Bo")
    look(again)
    open_each(again, look, "esc y")


def hosted_match(world, look):
    ann = world.screen("Ann", table="Kitchen", tokens=1, turn_time=60, pace=0)
    ann.press("h", "s")
    bo, cy = (world.join(name, host=world.networks[-1], ready=True) for name in ("Bo", "Cy"))
    ann.press("a", "s")
    world.join("Di", host=world.networks[-1])
    look(ann)
    open_each(
        ann,
        look,
        "esc o",
        "esc e",
        "esc a",
        "esc w",
        "esc u",
        "q c",
        "p down enter",
        "p down down down down enter",
    )
    refuse_everything(ann, look)
    play(ann, look, bo, cy, until=lambda view: view.board.turn == 1)
    world.run(16)
    look(ann)
    bo.command("pause")
    look(ann)
    ann.press("s")
    look(ann)
    ann.press("g")
    cy.kill()
    world.run(6)
    look(ann)
    display_of(ann).do(c.StandIn([*display_of(ann).seat.people()][2]))
    play(ann, look, bo, until=lambda view: view.board.result)
    bo.command("quit")
    world.run(7)
    look(ann)
    display_of(ann).do(Confirmed(c.EndMatch()))
    world.run(2)
    look(ann)


def guest_in_a_split(world, look):
    ann = world.host(options=Options(pace_ms=0, grace_ms=0))
    bo = world.screen("Bo")
    world.run(1)
    bo.press("enter")
    world.run(1)
    network = world.networks[-1]
    look(bo)
    world.join("Cy")
    ann.command("start")
    open_each(bo, look, "esc", "q")
    ann.command(c.StandIn(c.Person("Bo", ann.view.table.players[1].key)))
    look(bo)
    bo.press("1")
    world.isolate(network)
    for seconds in (5, 7):
        world.run(seconds)
        look(bo)
    bo.press("o")
    look(bo)
    bo.press("y")
    play(bo, look, until=lambda view: view.board.move > 3)
    world.heal()
    world.run(10)
    look(bo)
    bo.press("esc")
    world.run(10)
    look(bo)


def _solo(world, look, **choices):
    ann = world.screen("Ann", pace=0, **choices)
    ann.press("n", "s")
    play(ann, look, until=lambda view: view.board.phase == "over" or view.board.standings[0].out)
    world.run(1)
    ann.press("k")
    assert world.run(60, until=lambda: display_of(ann).view.board.phase == "over")
    look(ann)
    open_each(ann, look, "h", "v 1 t")


def score_match(world, look):
    _solo(world, look, match="score", score_limit=50, manual_draw=True, bots=7)


def modern_match(world, look):
    _solo(world, look, rules="modern")


def shared_keyboard(world, look):
    ann = world.screen("Ann")
    open_each(ann, look, "n down down enter")
    ann.navigator.sit(world.wait_for(world.menu("Ann", companions=["Bo"], motion=True, bots=0).solo()))
    for _ in range(2):
        look(ann)
        ann.press("enter")
    look(ann)
    ann.press("enter")
    look(ann)
    open_each(ann, look, "esc p down enter", "q")


def lesson(world, look):
    ann = world.screen("Ann")
    for edition, steps in (("classic", range(8)), ("computer", [7]), ("modern", [1, 3, 5, 6, 7])):
        course = Lesson(Choices(name="Ann", rules=edition, ono_on_tens=True))
        for index in steps:
            ann.app.screen.show(page := LessonPage(ann.app.screen, course, print, print, index))
            world.run(2)
            look(ann)
            page.display.play(min(right_moves(course, index)), page.display.view.turn_id)
            for seconds in (0.5, 5):
                world.run(seconds)
                look(ann)
    ann.press("enter")
    look(ann)


def recorded_matches(world, look):
    for seed in (1, 2):
        play_out(world, seed=seed, auto="easy", tokens=1, bots=2)
    for name in ("Bo", "Cy"):
        leave_unfinished(world, name)
    journal_files()[0].path.with_name("1.journal").write_bytes(b"{")
    ann = world.screen("Ann")
    open_each(ann, look, "r")
    ann.press("s")
    world.run(1)
    look(ann)
    ann.press("esc", "m")
    look(ann)
    open_each(ann, look, "enter d")
    ann.press("end", "up")
    open_each(ann, look, "enter v e down down down t")
    ann.press("enter", "w")
    for key in ("right", "a", "g", "e"):
        ann.press(key)
        look(ann)


TOURS = (
    first_menu, lobby, hosted_match, guest_in_a_split, score_match, modern_match, shared_keyboard, lesson,
    recorded_matches, rooms_screen, series_of_twelve, doing_sums, back_on_another_laptop,
)  # fmt: skip
