"""The points of a series: one for each player that you finish above."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from ono99lan.clean_text import folded
from ono99lan.model import limits
from ono99lan.model.places import Place
from ono99lan.model.table import Player, Series, SeriesScore, Table


class SeriesPlace(NamedTuple):
    number: int
    score: SeriesScore


def series_at(table: Table, new_id: bytes = b"") -> Series | None:
    """Give the series as it stands. In a lobby that is the one which the next match will count for."""
    series, wanted = table.series or None, table.options.series or 0
    if table.board.phase != "lobby":
        return series
    if not wanted:
        return None
    if series is None or series.is_decided or not series.played:
        series = Series(new_id, wanted)
    seated = [_score_of(each, series) for each in table.players]
    # A bot that has lost its seat would keep an average that nobody can play against.
    others = [each for each in series.scores if each.key and each.matches]
    return _with_scores(replace(series, matches=max(wanted, series.played + 1)), seated, others)


def scored(series: Series, table: Table, places: list[Place]) -> Series:
    """Add the match that has ended at this table. One that was stopped in its first hand does not count."""
    if not table.board.has_ended_a_hand:
        return series
    played = []
    for place in places:
        score = _score_of(table.players[place.seat], series)
        points = score.points + sum(other.number > place.number for other in places)
        played.append(replace(score, points=points, matches=score.matches + 1))
    return _with_scores(replace(series, played=series.played + 1), played, [*series.scores])


def _is_same(score: SeriesScore, other: SeriesScore | Player) -> bool:
    """A person may take another name, or come back between matches with another key."""
    is_namesake = folded(score.name) == folded(other.name) and (score.key is None) == (other.key is None)
    return is_namesake or score.key == other.key is not None


def _score_of(player: Player, series: Series) -> SeriesScore:
    known = sorted(
        (each for each in series.scores if _is_same(each, player)), key=lambda each: each.key != player.key
    )
    return replace(
        known[0] if known else SeriesScore(player.name, player.key), name=player.name, key=player.key
    )


def _with_scores(series: Series, new: list[SeriesScore], old: list[SeriesScore]) -> Series:
    others = [each for each in old if not any(_is_same(each, score) for score in new)]
    return replace(series, scores=(*new, *others)[: limits.SERIES_SCORES])


def average(score: SeriesScore) -> Fraction:
    return Fraction(score.points, score.matches or 1)


def ranking(series: Series) -> list[SeriesPlace]:
    """List the players by their points for each match, so that sitting one out costs nothing."""
    scores = sorted(series.scores, key=lambda each: (-average(each), -each.matches))
    averages = [*map(average, scores)]
    return [SeriesPlace(averages.index(average(each)) + 1, each) for each in scores]


def standings(series: Series) -> list[SeriesPlace]:
    """Give the ranking without those who have yet to play."""
    return [each for each in ranking(series) if each.score.matches]


def champions(series: Series) -> list[str]:
    return [score.name for number, score in ranking(series) if number == 1 and series.is_decided]
