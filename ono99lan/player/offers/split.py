"""The two branches of a split match as a seat compares them, and the way from one to the other."""

from typing import NamedTuple

from msgspec.structs import replace

from ono99lan.model.commands import FollowRival
from ono99lan.model.seat_view import SeatView
from ono99lan.model.split import Summary, summary_of
from ono99lan.player.offers.commands import Action
from ono99lan.text import split as say
from ono99lan.text.words import SOMEBODY


class BranchShown(NamedTuple):
    title: str
    is_main: bool
    summary: Summary


class Split(NamedTuple):
    """Of several other branches, `theirs` has the best claim. Going is advised if it is the main one.

    `ending` says who won, if the match has ended there and not here.
    """

    ours: BranchShown
    theirs: BranchShown
    advice: str
    ending: str
    go: Action


def split_of(view: SeatView) -> Split | None:
    rival, summary = next(iter(view.rivals), None), summary_of(view.table)
    if rival is None or rival.summary is None:
        return None
    if view.role == "lost":
        # The log says who was here when we last heard.
        seats = tuple(replace(each, here=seat == view.seat) for seat, each in enumerate(summary.seats))
        summary = replace(summary, seats=seats)
    return Split(
        BranchShown(say.THIS_TABLE(), not rival.main, summary),
        BranchShown(say.THEIR_TABLE(name=rival.name or SOMEBODY()), rival.main, rival.summary),
        cost_of_going(view) if rival.main else say.STAY_ADVICE(),
        say.ended_there(rival, view.table),
        Action(FollowRival(rival.host.key), say.FOLLOW() if rival.main else say.FOLLOW_ANYWAY()),
    )


def cost_of_going(view: SeatView) -> str:
    has_guests = view.role == "host" and any(each.key in view.table.laptops for each in view.others_here)
    return say.GOING_LOSES_FOR_ALL() if has_guests else say.GOING_LOSES()
