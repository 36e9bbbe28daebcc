"""What is said of a match that has split. To a player, each of its branches is a table."""

from collections.abc import Iterable, Sequence

from ono99lan.model.seat_view import SeatView
from ono99lan.model.split import Rival, SeatSummary, Summary
from ono99lan.model.table import Table
from ono99lan.text.language import (
    Text,
    _,
    labelled,
    ngettext,
    pgettext,
    sentences,
    with_commas,
    with_full_stop,
    with_semicolons,
)
from ono99lan.text.words import all_of, standing_in


def side_reminder(main: Rival) -> Text:
    return _("The match has split, and {name} hosts the main table.", name=main.name or _("Somebody"))


def ended_there(rival: Rival, table: Table) -> Text:
    """How the match at this table has ended at the rival's. It is empty unless it has, and only there."""
    summary = rival.summary
    if summary is None or not table.in_match or summary.matches_finished < table.match_number:
        return ""
    winners = (
        [each.name for each in summary.winners] if summary.matches_finished == table.match_number else []
    )
    ended = _("This match has already ended at {name}'s table.", name=rival.name or _("Somebody"))
    return sentences(ended, won(winners))


def won(winners: Sequence[Text]) -> Text:
    if not winners:
        return ""
    return ngettext("{names} won it.", "{names} won it.", len(winners), names=all_of(winners))


def laptop_names(table: Table, keys: Iterable[bytes]) -> list[Text]:
    """A host with no seat has no name."""
    return [table.name_of(key) or pgettext("who is waited for", "the host") for key in keys]


def may_have_gone_on(view: SeatView) -> Text:
    names = laptop_names(view.table, view.missing)
    return ngettext(
        "{names}'s laptop is missing. The match may have gone on there, so wait for it if you can.",
        "The laptops of {names} are missing. The match may have gone on there, so wait for them if you can.",
        len(names),
        names=all_of(names),
    )


def who_is_awaited(view: SeatView) -> Text:
    """For somebody who has resumed, and found no host."""
    table = view.table
    here = laptop_names(table, (key for key in table.laptops if key not in view.missing))
    awaited = all_of(laptop_names(table, view.missing or [table.host]))
    if len(here) > 1:
        return _("{names} are here. Waiting for {awaited} to resume.", names=all_of(here), awaited=awaited)
    return _("Nobody nearby has this match open. Waiting for {awaited} to resume.", awaited=awaited)


def rival_text(rival: Rival, table: Table) -> Text:
    if ended := ended_there(rival, table):
        return ended
    name = rival.name or _("Somebody")
    if rival.main:
        return _(
            "This match is also going on with {name} as its host, and that is the main table.", name=name
        )
    return _("This match is also going on with {name} as its host. Yours is the main table.", name=name)


def progress(summary: Summary) -> Text:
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


def standing(summary: Summary, seat: SeatSummary) -> Text:
    return standing_in(summary.match, seat.standing) if seat.standing else ""


def in_sentences(title: Text, summary: Summary) -> Text:
    here = [seat.name for seat in summary.seats if seat.here]
    standings = with_semicolons(
        with_commas([each.name, standing(summary, each)]) for each in summary.seats if each.standing
    )
    return sentences(
        with_full_stop(labelled(title, progress(summary))),
        _("Playing there: {names}.", names=all_of(here)) if here else "",
        _("Standings: {standings}.", standings=standings) if standings else "",
    )
