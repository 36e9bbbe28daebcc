"""What is said of a match that has split. To a player, each of its branches is a table."""

from collections.abc import Iterable, Sequence

from ono99lan.model.seat_view import SeatView
from ono99lan.model.split import Rival, SeatSummary, Summary
from ono99lan.model.table import Table
from ono99lan.text.language import (
    N_,
    P_,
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
GOING_LOSES = N_("You keep your seat there. What was played only here stays in My matches.")
GOING_LOSES_FOR_ALL = N_(
    "The other laptops here are asked to come too. What was played only here stays in My matches."
)
STAY_ADVICE = N_("Stay here, and ask those at the other table to come over.")
LEAVE_MAIN_TITLE = N_("Leave the main table?")
_HEADLESS_HOST = P_("who is waited for", "the host")
SIDE_REMINDER = N_("The match has split, and {name} hosts the main table.")


def ended_there(rival: Rival, table: Table) -> str:
    """How the match at this table has ended at the rival's. It is empty unless it has, and only there."""
    summary = rival.summary
    if summary is None or not table.in_match or summary.matches_finished < table.match_number:
        return ""
    winners = (
        [each.name for each in summary.winners] if summary.matches_finished == table.match_number else []
    )
    ended = _("This match has already ended at {name}'s table.", name=rival.name or SOMEBODY())
    return sentences(ended, won(winners))


def won(winners: Sequence[str]) -> str:
    if not winners:
        return ""
    return ngettext("{names} won it.", "{names} won it.", len(winners), names=all_of(winners))


def laptop_names(table: Table, keys: Iterable[bytes]) -> list[str]:
    """A host with no seat has no name."""
    seats = map(table.seat_of, keys)
    return [_HEADLESS_HOST() if seat is None else table.players[seat].name for seat in seats]


def may_have_gone_on(view: SeatView) -> str:
    names = laptop_names(view.table, view.missing)
    return ngettext(
        "{names}'s laptop is missing. The match may have gone on there, so wait for it if you can.",
        "The laptops of {names} are missing. The match may have gone on there, so wait for them if you can.",
        len(names),
        names=all_of(names),
    )


def who_is_awaited(view: SeatView) -> str:
    """For somebody who has resumed, and found no host."""
    table = view.table
    here = laptop_names(table, (key for key in table.laptops if key not in view.missing))
    awaited = all_of(laptop_names(table, view.missing or [table.host]))
    if len(here) > 1:
        return _("{names} are here. Waiting for {awaited} to resume.", names=all_of(here), awaited=awaited)
    return _("Nobody nearby has this match open. Waiting for {awaited} to resume.", awaited=awaited)


def rival_text(rival: Rival, table: Table) -> str:
    if ended := ended_there(rival, table):
        return ended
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


def in_sentences(title: str, summary: Summary) -> str:
    here = [seat.name for seat in summary.seats if seat.here]
    standings = with_semicolons(
        with_commas([each.name, standing(summary, each)]) for each in summary.seats if each.standing
    )
    return sentences(
        with_full_stop(labelled(title, progress(summary))),
        _("Playing there: {names}.", names=all_of(here)) if here else "",
        _("Standings: {standings}.", standings=standings) if standings else "",
    )
