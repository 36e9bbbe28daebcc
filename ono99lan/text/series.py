"""What is said of a series, and of the queue for a seat."""

from ono99lan.model.seat_view import SeatView
from ono99lan.model.series import SeriesPlace, average, champions, series_at, standings
from ono99lan.model.table import Series, Table
from ono99lan.text.language import Text, _, listed, ngettext, sentences, with_commas, with_semicolons
from ono99lan.text.words import all_of, first_few, noted


def which_match(table: Table) -> Text:
    """Say which match of its series this is, if it is in one."""
    if not (series := series_at(table)):
        return ""
    number = series.played if table.board.phase == "over" else series.played + 1
    return _("Match {number} of {count}", number=max(number, 1), count=series.matches)


def series_title(series: Series) -> Text:
    if series.is_decided:
        return _("Final standings")
    return _("Series: {played} of {count} played", played=series.played, count=series.matches)


def who_is_champion(series: Series) -> Text:
    if not (names := champions(series)):
        return ""
    if len(names) > 2:
        return ngettext("{count} player is the champion!", "{count} players share the title!", len(names))
    return ngettext("{names} is the champion!", "{names} are the champions!", len(names), names=all_of(names))


def series_points(series: Series, place: SeriesPlace) -> Text:
    """Give somebody's points. If some have played fewer matches, the average is what counts."""
    score = place.score
    if all(each.matches == score.matches for each in series.scores if each.matches):
        return str(score.points)
    return _(
        "{average:.1f} ({points} in {count})",
        average=float(average(score)),
        points=score.points,
        count=score.matches,
    )


def series_standings(series: Series | None) -> Text:
    """Tell how a series stands, once it has had a match."""
    if series is None or not series.played:
        return ""
    places = with_semicolons(
        with_commas([each.score.name, series_points(series, each)]) for each in standings(series)
    )
    return sentences(
        _("{title}. Points: {places}.", title=series_title(series), places=places), who_is_champion(series)
    )


def queue_text(view: SeatView) -> Text:
    """Name those who wait for a seat at a full table, in their order."""
    if view.table.has_room or not view.queue:
        return ""
    names = [noted(each.name, _("asleep") if each.away else "") for each in view.queue]
    return _("In the queue: {names}.", names=listed(first_few(names)))


def place_in_queue(view: SeatView, name: str) -> int | None:
    names = [] if view.table.has_room else [each.name for each in view.queue]
    return names.index(name) + 1 if name in names else None
