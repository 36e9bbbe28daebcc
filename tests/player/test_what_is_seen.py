"""What matters reaches its player, in every front end that is made from a seat's feed."""

from ono99lan.model import commands as c
from ono99lan.model import notices as n
from ono99lan.player.laptop.phone import JoinRequest
from ono99lan.player.offers.commands import Confirmed, InvitePhones
from ono99lan.text.cells import fit_name, width
from tests.support.seats import crash
from tools.harness.scenes import Room
from tools.harness.simulated import WorldNetwork, hosting
from tools.harness.words import english


def news(phone):
    line = phone.seat.presentation.news
    return english(line.text) if line else ""


def on_turn(world, **choices):
    room = Room(world, ("Ann", "Bo"), **choices)
    room.do(c.StartMatch())
    room.play_until(lambda view: view.legal)
    return room, *room.phones


def test_a_hint_outlasts_chat_and_time_until_its_card_is_played(simulated):
    room, ann, bo = on_turn(simulated)
    room.do(c.RequestHint())
    room.do(c.SendChat("hurry"), bo)
    assert news(ann).startswith("Hint")
    simulated.run(12)
    assert news(ann).startswith("Hint")
    room.do(c.PlayCard(ann.seat.presentation.hinted))
    log = [[english(each.text) for each in phone.seat.presentation.log] for phone in (ann, bo)]
    assert not news(ann) and log[0][-1].startswith("You play") and log[1][-1].startswith("Ann plays")


def test_a_player_is_told_that_the_clock_played_until_they_play_again(simulated):
    room, ann, bo = on_turn(simulated, turn_time=30)
    simulated.run(45)
    assert news(ann) == "Your time ran out, so a bot played your card." and not news(bo)
    room.play_until(lambda view: view.legal)
    room.do(c.PlayCard(room.view.game.safe_moves()[0]))
    assert not news(ann)


def test_a_sleeping_phone_is_named_and_is_told_once_how_to_stay_awake(simulated):
    _, ann, bo = on_turn(simulated)
    for is_first in (True, False):
        ann.sleep()
        simulated.run(1)
        assert english(bo.seat.presentation.banner.text) == "Waiting for Ann, whose phone is asleep"
        ann.wake(JoinRequest("Ann"))
        simulated.run(1)
        assert ("Auto-Lock" in news(ann)) == is_first
        simulated.run(31)


def test_only_a_match_that_was_stopped_is_said_to_be(simulated):
    room, ann, _ = on_turn(simulated, tokens=1)
    for stop in (
        lambda: room.play_until(lambda view: view.board.phase == "over"),
        lambda: (room.play_until(lambda view: view.board.result), room.do(c.EndMatch())),
    ):
        stop()
        simulated.run(1)
        first = english(ann.seat.result(room.view).highlights[0])
        assert ("stopped early" in first) == (room.view.table.match_number == 2)
        room.do(c.RequestRematch())
        room.do(c.StartMatch())


def test_a_nudge_shows_over_a_dialog_on_the_screen(simulated):
    ann, bo = hosting(simulated, "Bo")
    while bo.view.legal:
        bo.play()
        simulated.run(0.1)
    ann.press("?")
    simulated.run(16)
    bo.command(c.Nudge(c.Person("Ann", bo.view.table.players[0].key)))
    ann.see("are you there")
    assert "are you there" in ann.rows[0]


def test_a_lost_port_is_said_and_the_new_code_is_shown(simulated, monkeypatch):
    ann = simulated.sit(simulated.menu("Ann").host())
    ann.do(InvitePhones())
    simulated.run(0.1)
    ann.phones.admit(bytes(32), ann.phones.link.invitation, JoinRequest("Bo"))
    simulated.run(0.1)
    ann.do(Confirmed(c.StartMatch()))
    simulated.run(1)
    crash(simulated, ann)
    listen = WorldNetwork.listen_for_phones
    monkeypatch.setattr(WorldNetwork, "listen_for_phones", lambda self, _: listen(self, 40000))
    monkeypatch.setattr(WorldNetwork, "addresses", ("10.8.0.2", "192.168.1.5"))
    told = simulated.sit(simulated.menu("Ann").resume()).told
    assert any("scan the new code" in each.text for each in told)
    [invited] = [each.text for each in told if isinstance(each.change, n.PhonesInvited)]
    assert "http://10.8.0.2:40000" in invited and "try 192.168.1.5:40000" in invited


def test_names_that_begin_alike_stay_apart_when_they_are_shortened():
    for most in range(6, 12):
        short = {fit_name(each, most) for each in ("Christopher", "Christophine")}
        assert len(short) == 2 and max(map(width, short)) <= most
