"""What is said of recorded matches, and of the household's record."""

from datetime import date, datetime

from ono99lan.model.match_summary import MatchSummary
from ono99lan.text.language import N_, P_, _, labelled, listed, ngettext, sentences, with_commas
from ono99lan.text.review import REVIEW, REVIEW_HELP
from ono99lan.text.words import all_of, table_title, value_name

TITLE = N_("My matches")
HELP = N_("Resume, review, replay or delete any match that was played here.")
NONE_YET = N_("No match has been played on this computer yet.")
WHICH_TO_RESUME = N_("Which match?")
WHEN, PLAYERS, RESULT = N_("When"), N_("Players"), N_("Result")
UNREADABLE = N_("cannot be read")
ACTIONS = {
    "resume": N_("Resume"),
    "review": REVIEW,
    "replay": N_("Replay"),
    "put_away": N_("Put away"),
    "delete": N_("Delete"),
}
ACTION_HELP = {
    "resume": N_("Go on from where it stopped."),
    "review": REVIEW_HELP,
    "replay": N_("Watch it again, move by move."),
    "put_away": N_("It stays in this list, and Resume no longer offers it."),
    "delete": N_("Remove it from this computer, and from the stats."),
}
DELETE_TITLE = N_("Delete this match?")
DELETE_FILE = N_("The file {file} will be gone for good.")
DELETE_ANYWAY = N_("Delete it for good")
KEEP = P_("the match", "Keep it")
DELETED = N_("The match has been deleted.")
TYPE_YES = N_("To delete it, type: yes")
TYPE_A_NUMBER = N_(
    "Type resume, review, replay, put away or delete, and a match's number. "
    "For more: replay 1 all hands from hand 2"
)
RUN_WITH_A_NUMBER = N_(
    "With a match's number, you can run: ono99lan resume NUMBER, ono99lan review NUMBER, "
    "ono99lan replay NUMBER"
)
HOLDS = N_("{name} holds {cards}.")

STATS = N_("Stats")
STATS_HELP = N_("Matches, wins and streaks, who beats whom, and who is improving.")
NO_STATS = N_("No match has been finished on this computer yet.")
COLUMNS = (N_("Matches"), N_("Wins"), N_("Hands lost"), N_("Streak"), N_("Best streak"))
OUT_OF = N_("{count} of {most}")
AGAINST = N_("Who finished higher")


def reading(progress: tuple[int, int] | None) -> str:
    if progress is None or not progress[1]:
        return ""
    return _("Reading the saved matches: {read} of {journals}.", read=progress[0], journals=progress[1])


def when(summary: MatchSummary) -> str:
    started = datetime.fromisoformat(summary.started)
    time, days = f"{started:%H:%M}", (date.today() - started.date()).days
    if days in (0, 1):
        return _("Yesterday {time}", time=time) if days else _("Today {time}", time=time)
    return f"{started.date()} {time}"


def result(summary: MatchSummary) -> str:
    if summary.state == "finished" and (winners := summary.winners):
        return ngettext("{names} won", "{names} won", len(winners), names=all_of(winners))
    if summary.state == "finished":
        return _("no winner")
    if summary.is_outranked and (winners := summary.winners):
        return ngettext(
            "set aside, {names} won", "set aside, {names} won", len(winners), names=all_of(winners)
        )
    if summary.state == "set_aside":
        return _("set aside, hand {hand}", hand=summary.hand_number)
    if not summary.hand_number:
        return _("not dealt yet")
    if summary.state == "unfinished":
        return _("unfinished, hand {hand}", hand=summary.hand_number)
    if summary.state == "put_away":
        return _("put away, hand {hand}", hand=summary.hand_number)
    return _("closed in hand {hand}", hand=summary.hand_number)


def who_and_result(summary: MatchSummary) -> str:
    return _("{names}; {result}.", names=all_of(summary.names), result=result(summary))


def to_resume(summary: MatchSummary) -> str:
    """A table with no deal is not in My matches, so it should not pass for a match."""
    names = listed(summary.names)
    return names if summary.hand_number else _("Not dealt yet: {names}", names=names)


def briefly(summary: MatchSummary) -> str:
    return labelled(when(summary), who_and_result(summary))


def details(summary: MatchSummary) -> str:
    table = _(
        "{table}, {edition} edition.", table=table_title(summary.table), edition=value_name(summary.edition)
    )
    if summary.state == "set_aside":
        table = sentences(table, _("The match split, and this side of it counts in no stats."))
    if summary.can_go_on:
        moves = ngettext("{count} move so far.", "{count} moves so far.", summary.move)
        return sentences(table, _("You are {name}.", name=summary.own_name), moves)
    if summary.state != "finished":
        return table
    placed = sorted(summary.players, key=lambda each: each.place)
    places = with_commas(f"{each.place}. {each.name}" for each in placed)
    hands = ngettext("{count} hand.", "{count} hands.", summary.hand_number)
    return sentences(table, hands, _("Places: {places}.", places=places) if summary.winners else "")


def how_far(summary: MatchSummary) -> str:
    if not summary.hand_number:
        return sentences(details(summary), _("No card has been dealt yet."))
    return sentences(details(summary), _("It stopped in hand {hand}.", hand=summary.hand_number))


def hand_briefly(number: int, losers: list[str]) -> str:
    if not losers:
        return _("Hand {hand}", hand=number)
    return ngettext(
        "Hand {hand}: {names} lost",
        "Hand {hand}: {names} lost",
        len(losers),
        hand=number,
        names=all_of(losers),
    )


def delete_warning(summary: MatchSummary) -> str:
    if summary.can_go_on:
        return sentences(briefly(summary), _("It could never be resumed or replayed again."))
    if summary.is_outranked:
        return sentences(briefly(summary), _("It could never be replayed again."))
    return sentences(briefly(summary), _("It could never be replayed again, and would leave the stats."))


def player_name(name: str, is_bot: bool) -> str:
    return _("{name} (bot)", name=name) if is_bot else name


def wins(name: str, won: int, matches: int) -> str:
    return ngettext(
        "{name} has won {won} of {count} match.", "{name} has won {won} of {count} matches.", matches,
        name=name, won=won,
    )  # fmt: skip


def hands_lost(lost: int, hands: int) -> str:
    return _("Hands lost: {lost} of {hands}.", lost=lost, hands=hands)


def streaks(now: int, best: int) -> str:
    return _("Wins in a row: {now} now, {best} at best.", now=now, best=best)


def head_to_head(name: str, above: int, below: int) -> str:
    if above > below:
        return _("Ahead of {name}, {above} to {below}.", name=name, above=above, below=below)
    if above < below:
        return _("Behind {name}, {above} to {below}.", name=name, above=above, below=below)
    return _("Level with {name}, {above} each.", name=name, above=above)


TRENDS = {
    "better": N_("That is an improvement."),
    "worse": N_("That is more than it was."),
    "steady": N_("That is no clear change."),
}


def mistakes_made(rate: float, matches: int) -> str:
    return ngettext(
        "Mistakes: {rate:.0f}% of choices in the last match.",
        "Mistakes: {rate:.0f}% of choices in the last {count} matches.",
        matches, rate=rate,
    )  # fmt: skip


def mistakes_before(rate: float, matches: int) -> str:
    return ngettext(
        "In the match before: {rate:.0f}%.", "In the {count} before: {rate:.0f}%.", matches, rate=rate
    )
