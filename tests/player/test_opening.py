"""A solo game is opened to friends."""

import pytest

from ono99lan.model import commands as c
from ono99lan.model import notices as n
from ono99lan.player.history.replay import Recording
from ono99lan.player.offers.commands import Confirmed, InvitePhones, OpenToFriends
from ono99lan.store.journal_files import journal_files
from tests.support.errors import refused
from tests.support.seats import crash, heard, join, labels, offers, statuses


def solo(world, **choices):
    return world.sit(world.menu("Ann", table="Kitchen", bots=2, pace=0, **choices).solo(seed=1))


def test_in_mid_hand_no_card_changes_and_a_friend_is_dealt_in_at_the_next(world):
    ann = solo(world)
    ann.do(c.BeReady())
    ann.do(c.PlayCard(ann.view.game.safe_moves()[0]))
    world.run(1)
    before = ann.view
    for _ in range(2):
        ann.do(OpenToFriends())
    world.run(1)
    assert (ann.view.board, ann.view.hand, ann.view.legal) == (before.board, before.hand, before.legal)
    assert len(world.networks) == 1 and "Open to friends" not in labels(offers(ann))
    bo = join(world, "Bo")
    ann.do(c.SeatWatcher(c.Person("Bo")))
    while ann.view.board.hand_number == 1:
        ann.do(Confirmed(c.PlayCard(ann.view.legal[0])) if ann.view.legal else c.BeReady())
        bo.do(c.BeReady())
        world.run(0.5)
    assert len(bo.view.hand) == 4 and not heard(ann, n.Mismatch) and not heard(bo, n.Mismatch)
    told = [each.told for file in journal_files() for each in Recording(file.path).steps(verify=True)]
    assert told and not any(isinstance(each.change, n.Mismatch) for each in told)


def test_only_the_open_table_is_resumed(world):
    ann = solo(world)
    ann.do(c.BeReady())
    ann.do(OpenToFriends())
    world.run(1)
    hand = ann.view.hand
    crash(world, ann)
    ann = world.sit(world.menu("Ann").resume())
    assert (ann.is_solo, ann.view.hand) == (False, hand)
    with refused("no unfinished match"):
        world.wait_for(world.menu("Ann").resume())


@pytest.mark.parametrize("phones", [None, True])
def test_before_the_first_deal_friends_come_to_a_lobby(world, phones):
    ann = solo(world, companions=["Cy"], phones=phones, private=True)
    if not phones:
        ann.do(InvitePhones())
    world.run(1)
    assert (ann.view.board.phase, list(statuses(ann))) == ("lobby", ["Ann", "Cy", "Bolt", "Gizmo"])
    assert ann.invitation.code and len(heard(ann, n.PhonesInvited)) == 1
    ann.do(OpenToFriends())
    assert "open to friends already" in ann.told[-1].text
