"""What is said of recorded matches, and of the household's record."""

from datetime import date, datetime

from ono99lan.model.match_summary import MatchSummary
from ono99lan.model.series import champions
from ono99lan.model.table import Series
from ono99lan.player.history.matches import Match
from ono99lan.text.language import Text, _, labelled, listed, ngettext, sentences, with_commas
from ono99lan.text.series import series_standings, series_title
from ono99lan.text.words import all_of, bot_words, noted, table_title, value_name

HELP = _("Resume, review, replay or delete any match that was played here.")
NONE_YET = _("No match has been played on this computer yet.")
NO_STATS = _("No match has been finished on this computer yet.")

COMPANIES = {"people": _("With people"), "bots": _("Against bots alone")}
SPANS = {"all": _("All time"), "year": _("This year"), "month": _("This month")}
PROVISIONAL = _("A rating with ? is provisional: it comes from few matches.")


def reading(progress: tuple[int, int] | None) -> Text:
    if progress is None or not progress[1]:
        return ""
    return _("Reading the saved matches: {read} of {journals}.", read=progress[0], journals=progress[1])


def when(summary: MatchSummary) -> Text:
    started = datetime.fromtimestamp(summary.started / 1e6)
    time, days = f"{started:%H:%M}", (date.today() - started.date()).days
    if days in (0, 1):
        return _("Yesterday {time}", time=time) if days else _("Today {time}", time=time)
    return f"{started.date()} {time}"


def result(summary: MatchSummary) -> Text:
    if summary.state == "finished" and (winners := summary.winners):
        return ngettext("{names} won", "{names} won", len(winners), names=all_of(winners))
    if summary.state == "finished":
        return _("a bot won") if summary.won_without else _("no winner")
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


def who_and_result(summary: MatchSummary) -> Text:
    left = _("Left early: {names}.", names=all_of(summary.left)) if summary.left else ""
    return sentences(_("{names}; {result}.", names=all_of(summary.names), result=result(summary)), left)


def series_result(series: Series) -> Text:
    if len(names := champions(series)) > 2:
        return _("a tie")
    if names:
        return ngettext("{names} won", "{names} won", len(names), names=all_of(names))
    return _("{played} of {count} played", played=series.played, count=series.matches)


def to_resume(summary: MatchSummary) -> Text:
    """A table with no deal is not in My matches, so it should not pass for a match."""
    names = listed(summary.names)
    if summary.series and summary.series.played:
        return labelled(series_title(summary.series), names)
    return names if summary.hand_number else _("Not dealt yet: {names}", names=names)


def briefly(summary: MatchSummary) -> Text:
    return labelled(when(summary), who_and_result(summary))


def details(summary: MatchSummary) -> Text:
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


def how_far(summary: MatchSummary) -> Text:
    if standings := series_standings(summary.series):
        return standings
    if not summary.hand_number:
        return sentences(details(summary), _("No card has been dealt yet."))
    return sentences(details(summary), _("It stopped in hand {hand}.", hand=summary.hand_number))


def hand_briefly(number: int, losers: list[str]) -> Text:
    if not losers:
        return _("Hand {hand}", hand=number)
    return ngettext(
        "Hand {hand}: {names} lost",
        "Hand {hand}: {names} lost",
        len(losers),
        hand=number,
        names=all_of(losers),
    )


def delete_warning(match: Match) -> Text:
    summary, series = match.summary, match.summary.series
    lost = _("It could never be replayed again, and would leave the stats.")
    if summary.can_go_on:
        lost = _("It could never be resumed or replayed again.")
    elif summary.is_outranked:
        lost = _("It could never be replayed again.")
    ends_series = series and series.played and match.latest.can_resume
    return sentences(briefly(summary), lost, _("Its series could not go on.") if ends_series else "")


def player_name(name: str, level: str) -> Text:
    return noted(name, level and bot_words(level))


def head_to_head(name: Text, above: int, below: int) -> Text:
    if above > below:
        return _("Ahead of {name}, {above} to {below}.", name=name, above=above, below=below)
    if above < below:
        return _("Behind {name}, {above} to {below}.", name=name, above=above, below=below)
    return _("Level with {name}, {above} each.", name=name, above=above)
