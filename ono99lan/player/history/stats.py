"""The household's record, by name, from the matches that were finished."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ono99lan.clean_text import folded
from ono99lan.model.match_summary import MatchSummary, PlayerSummary
from ono99lan.player.history.trend import TREND_MATCHES, Trend, trend_of

# A name as it is compared, and whether it is a bot's.
_Who = tuple[str, bool]


class HeadToHead(NamedTuple):
    """How often a player was placed above this one, and below."""

    name: str
    is_bot: bool
    above: int
    below: int


class PlayerRecord(NamedTuple):
    """A streak is of matches won in a row."""

    name: str
    is_bot: bool
    matches: int
    wins: int
    hands: int
    hands_lost: int
    streak: int
    best_streak: int
    against: list[HeadToHead]
    trend: Trend | None


def _who(player: PlayerSummary) -> _Who:
    return folded(player.name), player.is_bot


def _counts(match: MatchSummary) -> bool:
    """A match that was ended in its first hand has winners, though nobody did anything to win it."""
    had_a_hand = match.hand_number > 1 or any(each.hands for each in match.players)
    return match.state == "finished" and had_a_hand


def lacking_mistakes(newest_first: Iterable[MatchSummary]) -> list[MatchSummary]:
    """The matches that some person's trend goes by, and whose mistakes have not been counted."""
    played, lacking = Counter[_Who](), []
    for match in filter(_counts, newest_first):
        people = [_who(each) for each in match.players if not each.is_bot]
        played.update(people)
        if match.mistakes is None and any(played[who] <= TREND_MATCHES for who in people):
            lacking.append(match)
    return lacking


def records(newest_first: Iterable[MatchSummary]) -> list[PlayerRecord]:
    """People come before bots, and the most wins first. A name is spelt as it last was."""
    results: dict[_Who, list[PlayerSummary]] = defaultdict(list)
    above: dict[_Who, Counter[_Who]] = defaultdict(Counter)
    met: dict[_Who, Counter[_Who]] = defaultdict(Counter)
    counted: dict[_Who, list[tuple[int, int]]] = defaultdict(list)
    for match in filter(_counts, newest_first):
        for name, mistakes in (match.mistakes or {}).items():
            counted[folded(name), False].append(mistakes)
        players = {_who(each): each for each in match.players}
        for who, player in players.items():
            results[who].append(player)
            met[who].update(other for other in players if other != who)
            above[who].update(other for other, each in players.items() if player.place < each.place)

    def record(who: _Who) -> PlayerRecord:
        own, streaks = results[who], _streaks(results[who])
        others = sorted(met[who], key=lambda other: (other[1], -met[who][other], other))
        return PlayerRecord(
            own[0].name,
            own[0].is_bot,
            matches=len(own),
            wins=sum(streaks),
            hands=sum(each.hands for each in own),
            hands_lost=sum(each.hands_lost for each in own),
            streak=streaks[0],
            best_streak=max(streaks),
            against=[
                HeadToHead(results[other][0].name, other[1], above[who][other], above[other][who])
                for other in others
            ],
            trend=trend_of(counted[who]),
        )

    return sorted(map(record, results), key=lambda each: (each.is_bot, -each.wins, each.matches, each.name))


def _streaks(results: list[PlayerSummary]) -> list[int]:
    """Each match that was not won begins another."""
    streaks = [0]
    for each in results:
        if each.won:
            streaks[-1] += 1
        else:
            streaks.append(0)
    return streaks
