"""What players can choose, with real processes: splitting, firewalls, handing over, and stopping."""

import pytest

from tools.harness.program import make_a_move, statuses, wait_until

FIREWALL = "tcp flags syn / syn,ack"


def seated(lan, *names, firewalled=(), flags=("--grace", 0, "--tokens", 9)):
    laptops = lan.add(*names)
    for laptop in laptops:
        if laptop.name in firewalled:
            laptop.drop(FIREWALL)
    programs = [laptops[0].play("host", "--pace", 0, *flags)]
    programs[0].hear("hosting")
    for laptop in laptops[1:]:
        programs.append(laptop.play("join"))
        programs[-1].hear("joined")
    return programs


def playing(lan, *names, **more):
    programs = seated(lan, *names, **more)
    programs[0].type("start")
    make_a_move(programs)
    return programs


def play_to_hand(programs, number):
    while programs[0].view["hand_number"] < number:
        wait_until(
            lambda: programs[0].view["hand_number"] >= number or any(each.view["legal"] for each in programs)
        )
        make_a_move(programs)


def at_one_table(programs):
    def look():
        views = [each.view for each in programs]
        is_everyone_here = all(
            view and set(statuses(view)) == {"here"} and view["role"] != "lost" for view in views
        )
        return is_everyone_here and len({(view["host"], view["move"], view["paused"]) for view in views}) == 1

    wait_until(look, programs[-1]._explain)


def test_promote_then_adjourn_then_resume_changes_no_card(lan):
    ann, bo, _ = programs = playing(lan, "Ann", "Bo", "Cy")
    before = [(each.view["hand"], each.view["move"]) for each in programs]
    ann.type("promote Bo")
    assert [each.hear("back")["view"]["host"] for each in programs] == [1] * 3
    bo.type("adjourn")
    for program in programs:
        assert program.wait_for_exit() == (0, "") and "stopped for tonight" in program.lines[-1]["text"]
    programs = [laptop.start("resume") for laptop in lan.laptops]
    at_one_table(programs)
    assert [(each.view["hand"], each.view["move"]) for each in programs] == before
    play_to_hand(programs, 2)
    assert all(each.events("verified") for each in programs)


@pytest.mark.parametrize("removes", [True, False])
def test_a_lobby_starts_after_two_guests_vanish(lan, removes):
    ann, *guests = seated(lan, "Ann", "Bo", "Cy")
    for guest in guests:
        guest.kill()
    ann.until(lambda view: statuses(view) == ["here", "away", "away"])
    for name in ("Bo", "Cy") if removes else ():
        ann.type(f"remove {name}")
    di = lan.add("Di")[0].play("join")
    di.hear("joined")
    ann.type("start")
    for _ in range(3):
        make_a_move([ann, di])
