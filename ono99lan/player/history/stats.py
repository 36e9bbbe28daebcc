"""The household's record, by person, from the matches that were finished."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Literal, NamedTuple

from ono99lan.clean_text import folded
from ono99lan.model.match_summary import MatchSummary, PlayerSummary
from ono99lan.player.history.rating import Ratings
from ono99lan.player.history.trend import TREND_MATCHES, Trend, trend_of

Company = Literal["any", "people", "bots"]
Span = Literal["all", "year", "month"]
# A rating from fewer matches than this is provisional.
_ENOUGH_MATCHES = 5


class Who(NamedTuple):
    """A name as it is compared. A bot has a `level`, and is another opponent at another."""

    name: str
    level: str = ""


class HeadToHead(NamedTuple):
    """How often a player was placed above this one, and below."""

    name: str
    level: str
    above: int
    below: int


class PlayerRecord(NamedTuple):
    """One player's record. A streak is of matches won in a row, and `ratings` has one after each match."""

    name: str
    level: str
    matches: int
    wins: int
    left: int
    hands: int
    hands_lost: int
    streak: int
    best_streak: int
    against: list[HeadToHead]
    trend: Trend | None
    ratings: list[int]
    sums_right: int
    sums: int

    @property
    def is_bot(self) -> bool:
        return bool(self.level)

    @property
    def rating(self) -> int:
        return self.ratings[-1]

    @property
    def is_provisional(self) -> bool:
        return self.matches < _ENOUGH_MATCHES


def _counts(match: MatchSummary) -> bool:
    """A match that was ended in its first hand has winners, though nobody did anything to win it."""
    had_a_hand = match.hand_number > 1 or any(each.hands for each in match.players)
    return match.state == "finished" and had_a_hand


def matches_among(newest_first: Iterable[MatchSummary], company: Company, span: Span) -> list[MatchSummary]:
    """Pick those that count: with other people or against bots alone, and in this month or year."""
    today = datetime.now()
    since = (
        0
        if span == "all"
        else datetime(today.year, today.month if span == "month" else 1, 1).timestamp() * 1e6
    )

    def fits(match: MatchSummary) -> bool:
        has_people = sum(not each.is_bot for each in match.players) > 1
        return match.started >= since and company in ("any", "people" if has_people else "bots")

    return [each for each in newest_first if _counts(each) and fits(each)]


def lacking_mistakes(newest_first: Iterable[MatchSummary]) -> list[MatchSummary]:
    """List the matches that some person's trend goes by, and whose mistakes have not been counted."""
    played, lacking = Counter[str](), []
    for match in filter(_counts, newest_first):
        people = [each.person for each in match.players if not each.is_bot]
        played.update(people)
        if match.mistakes is None and any(played[who] <= TREND_MATCHES for who in people):
            lacking.append(match)
    return lacking


def records(newest_first: list[MatchSummary], counted_as: Mapping[str, str]) -> list[PlayerRecord]:
    """Rank the players by rating, with people first and the provisional after the rest.

    A name is spelt as it last was, unless it is `counted_as` another.
    """
    spelt: dict[Who, str] = {}
    known: dict[tuple[str, str | None], Who] = {}
    results: dict[Who, list[PlayerSummary]] = defaultdict(list)
    above: dict[Who, Counter[Who]] = defaultdict(Counter)
    met: dict[Who, Counter[Who]] = defaultdict(Counter)
    counted: dict[Who, list[tuple[int, int]]] = defaultdict(list)

    def who(player: PlayerSummary) -> Who:
        if (key := (player.person, player.level)) not in known:
            name = player.person if player.is_bot else counted_as.get(folded(player.person), player.person)
            known[key] = Who(folded(name), (player.level or "normal") if player.is_bot else "")
            spelt.setdefault(known[key], name)
        return known[key]

    tables = [
        {who(each): each for each in sorted(match.players, key=lambda each: -each.place)}
        for match in newest_first
    ]
    for match, players in zip(newest_first, tables, strict=True):
        for one, player in players.items():
            results[one].append(player)
            met[one].update(other for other in players if other != one)
            above[one].update(other for other, each in players.items() if player.place < each.place)
            if match.mistakes and player.name in match.mistakes:
                counted[one].append(match.mistakes[player.name])
    ratings = Ratings[Who]()
    for players in reversed(tables):
        ratings.add_match({one: each.place for one, each in players.items()})

    def record(one: Who) -> PlayerRecord:
        own, streaks = results[one], _streaks(results[one])
        others = sorted(met[one], key=lambda other: (bool(other.level), -met[one][other], other))
        return PlayerRecord(
            spelt[one],
            one.level,
            matches=len(own),
            wins=sum(streaks),
            left=sum(each.has_left for each in own),
            hands=sum(each.hands for each in own),
            hands_lost=sum(each.hands_lost for each in own),
            streak=streaks[0],
            best_streak=max(streaks),
            against=[
                HeadToHead(spelt[other], other.level, above[one][other], above[other][one])
                for other in others
            ],
            trend=trend_of(counted[one]),
            ratings=ratings.over_time[one],
            sums_right=sum(each.sums_right for each in own),
            sums=sum(each.sums for each in own),
        )

    return sorted(
        map(record, results), key=lambda each: (each.is_bot, each.is_provisional, -each.rating, each.name)
    )


def _streaks(results: list[PlayerSummary]) -> list[int]:
    """Each match that was not won begins another."""
    streaks = [0]
    for each in results:
        if each.won:
            streaks[-1] += 1
        else:
            streaks.append(0)
    return streaks
