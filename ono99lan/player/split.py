"""The two lines of a split match as a seat compares them, and the way from one to the other."""

from typing import NamedTuple

from msgspec.structs import replace

from ono99lan.model.commands import FollowRival
from ono99lan.model.seat_view import SeatView
from ono99lan.model.split import Summary, summary_of
from ono99lan.player.commands import Action
from ono99lan.text import split as say
from ono99lan.text.words import SOMEBODY


class LineShown(NamedTuple):
    title: str
    is_main: bool
    summary: Summary | None


class Split(NamedTuple):
    """Of several other lines, `theirs` has the best claim. Going is advised if it is the main one."""

    ours: LineShown
    theirs: LineShown
    advice: str
    go: Action


def split_of(view: SeatView) -> Split | None:
    if not view.rivals:
        return None
    rival, summary = view.rivals[0], summary_of(view.table)
    if view.role == "lost":
        # The log says who was here when we last heard.
        seats = tuple(replace(each, here=seat == view.seat) for seat, each in enumerate(summary.seats))
        summary = replace(summary, seats=seats)
    return Split(
        LineShown(say.THIS_TABLE(), not rival.main, summary),
        LineShown(say.THEIR_TABLE(name=rival.name or SOMEBODY()), rival.main, rival.summary),
        cost_of_going(view) if rival.main else say.STAY_ADVICE(),
        Action(FollowRival(rival.host.key), say.FOLLOW() if rival.main else say.FOLLOW_ANYWAY()),
    )


def cost_of_going(view: SeatView) -> str:
    return say.GOING_LOSES_FOR_ALL() if view.role == "host" and view.others_here else say.GOING_LOSES()
