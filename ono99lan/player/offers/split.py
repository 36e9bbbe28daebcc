"""The two branches of a split match as a seat compares them, and the way from one to the other."""

from typing import NamedTuple

from msgspec.structs import replace

from ono99lan.model.commands import FollowRival
from ono99lan.model.seat_view import SeatView
from ono99lan.model.split import Summary, summary_of
from ono99lan.player.offers import split_words
from ono99lan.player.offers.spec import Offer
from ono99lan.text.language import Text, _

GO_ANYWAY = _("Go over to the other table")


class BranchShown(NamedTuple):
    title: Text
    is_main: bool
    summary: Summary


class Split(NamedTuple):
    """Of several other branches, `theirs` has the best claim. Going is advised if it is the main one.

    `ending` says who won, if the match has ended there and not here.
    """

    ours: BranchShown
    theirs: BranchShown
    advice: Text
    ending: Text
    go: Offer


def split_of(view: SeatView) -> Split | None:
    rival, summary = next(iter(view.rivals), None), summary_of(view.table)
    if rival is None or rival.summary is None:
        return None
    if view.role == "lost":
        # The log says who was here when we last heard.
        seats = tuple(replace(each, here=seat == view.seat) for seat, each in enumerate(summary.seats))
        summary = replace(summary, seats=seats)
    go = FollowRival(rival.host.key)
    return Split(
        BranchShown(_("This table"), not rival.main, summary),
        BranchShown(_("At {name}'s", name=rival.name or _("Somebody")), rival.main, rival.summary),
        cost_of_going(view) if rival.main else _("Stay here, and ask those at the other table to come over."),
        split_words.ended_there(rival, view.table),
        Offer(go, _("Follow to the main table"), keys="F") if rival.main else Offer(go, GO_ANYWAY, keys="G"),
    )


def cost_of_going(view: SeatView) -> Text:
    if view.role == "host" and any(each.key in view.table.laptops for each in view.others_here):
        return _(
            "The other laptops here are asked to come too. What was played only here stays in My matches."
        )
    return _("You keep your seat there. What was played only here stays in My matches.")
