"""What is said of a match that has split. To a player, each of its lines is a table."""

from ono99lan.model.split import Rival, SeatSummary, Summary
from ono99lan.text.language import (
    N_,
    _,
    labelled,
    ngettext,
    sentences,
    with_commas,
    with_full_stop,
    with_semicolons,
)
from ono99lan.text.words import SOMEBODY, all_of, standing_in

TITLE = N_("The match has split in two")
THIS_TABLE = N_("This table")
THEIR_TABLE = N_("At {name}'s")
MAIN = N_("the main table")
HERE = N_("here")
FOLLOW = N_("Follow to the main table")
FOLLOW_ANYWAY = N_("Go over to the other table")
STAY = N_("Stay here")
COMPARE = N_("Other table")
GOING_LOSES = N_("You keep your seat there. What was played only here is given up.")
GOING_LOSES_FOR_ALL = N_(
    "Everyone here comes along, to their own seats. What was played only here is given up."
)
STAY_ADVICE = N_("Stay here, and ask those at the other table to come over.")
LEAVE_MAIN_TITLE = N_("Leave the main table?")
UNKNOWN = N_("An older ono99lan hosts it, and does not say how it stands.")
SIDE_REMINDER = N_("The match has split, and {name} hosts the main table.")


def rival_text(rival: Rival) -> str:
    name = rival.name or SOMEBODY()
    if rival.main:
        return _(
            "This match is also going on with {name} as its host, and that is the main table.", name=name
        )
    return _("This match is also going on with {name} as its host. Yours is the main table.", name=name)


def progress(summary: Summary) -> str:
    if summary.phase == "lobby":
        return _("In the lobby")
    if summary.phase == "over":
        return _("Over, after hand {hand}", hand=summary.hand_number)
    return ngettext(
        "Hand {hand}, after {count} move",
        "Hand {hand}, after {count} moves",
        summary.move,
        hand=summary.hand_number,
    )


def standing(summary: Summary, seat: SeatSummary) -> str:
    return standing_in(summary.match, seat.standing) if seat.standing else ""


def in_sentences(title: str, summary: Summary | None) -> str:
    if summary is None:
        return labelled(title, UNKNOWN())
    here = [seat.name for seat in summary.seats if seat.here]
    standings = with_semicolons(
        with_commas([each.name, standing(summary, each)]) for each in summary.seats if each.standing
    )
    return sentences(
        with_full_stop(labelled(title, progress(summary))),
        _("Playing there: {names}.", names=all_of(here)) if here else "",
        _("Standings: {standings}.", standings=standings) if standings else "",
    )
