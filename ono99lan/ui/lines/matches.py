"""My matches and the record, as sentences and as JSON."""

import json
import re
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Literal

from ono99lan.errors import UserError
from ono99lan.player.history.matches import Match, MyMatches, numbered
from ono99lan.player.history.replay import Recording
from ono99lan.player.history.stats import PlayerRecord
from ono99lan.text import matches as say
from ono99lan.text.errors import error_text
from ono99lan.text.language import sentences
from ono99lan.text.lines import NOT_DONE
from ono99lan.text.typed_words import ALL, FROM_HAND, in_english
from ono99lan.ui.lines.console import Console
from ono99lan.ui.lines.parse_verb import first_and_rest, split_verb
from ono99lan.ui.lines.reports import print_replay
from ono99lan.ui.lines.review import LineReviews

# A short wait needs no explaining, and a screen reader should not be buried in numbers.
_MANY_JOURNALS = 100
_REPORTS = 10


async def read_matches(tell: Callable[[str], object], with_trends: bool = False) -> MyMatches:
    """`tell` is given the progress of a long reading."""
    matches, told = MyMatches(), set[int]()

    def tell_progress() -> None:
        progress = matches.progress
        if progress is None or (not told and progress.journals - progress.read < _MANY_JOURNALS):
            return
        if (part := progress.read * _REPORTS // progress.journals) not in told:
            told.add(part)
            tell(say.reading(progress))

    await matches.read(tell_progress)
    if with_trends:
        await matches.count_mistakes()
    return matches


async def print_report(
    report: Literal["matches", "stats"], as_json: bool, warn: Callable[[str], object]
) -> None:
    matches = await read_matches(warn, with_trends=report == "stats")
    for each in matches.unreadable:
        warn(error_text(each.error))
    text, objects = _report(report, matches, say.RUN_WITH_A_NUMBER())
    print(json.dumps(objects) if as_json else text)


class LineMatches:
    """For the menu. A number means the match that had it when they were last listed."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._matches = MyMatches()
        self._reviews = LineReviews(console)
        self._listed: list[Match] | None = None

    async def _read(self, with_trends: bool = False) -> list[Match]:
        self._matches = await read_matches(partial(self._console.tell, "info"), with_trends)
        return self._matches.matches

    async def numbered(self, number: str) -> Match:
        return numbered(await self._read() if self._listed is None else self._listed, number)

    async def obey(self, verb: str, rest: str) -> None:
        console = self._console
        if verb == "matches":
            self._listed = await self._read()
            self._tell("matches")
        elif verb == "stats":
            await self._read(with_trends=True)
            self._tell("stats")
        elif verb == "review":
            await self._review(rest)
        elif verb == "try":
            await self._reviews.try_again(self._reviews.last or await Recording(None).judged(), rest).run()
        elif verb == "replay":
            await self._replay(rest)
        elif verb == "delete":
            await self._delete(await self.numbered(rest))
        else:
            match = await self.numbered(re.sub(r"(?i)away", "", rest))
            self._matches.put_away(match)
            console.tell("info", error_text(UserError("put_away")))

    def _tell(self, report: Literal["matches", "stats"]) -> None:
        for each in self._matches.unreadable:
            self._console.tell("warning", error_text(each.error))
        text, objects = _report(report, self._matches, say.TYPE_A_NUMBER())
        self._console.tell(report, text, details={report: objects})

    async def _review(self, words: str) -> None:
        """Such as: 2 Bo all"""
        number, rest = first_and_rest(words)
        if number.lstrip("#").isdecimal():
            self._reviews.tell(await Recording((await self.numbered(number)).path).judged(), rest)
        else:
            last = self._reviews.last if words else None
            self._reviews.tell(last or await Recording(None).judged(), words)

    async def _replay(self, words: str) -> None:
        """Such as: 2 all hands from hand 3"""
        words, shows_all = re.subn(r"(?i)\ball( hands)?\b", "", in_english(words, (*ALL, *FROM_HAND)))
        number, *hand = re.split(r"(?i)(?:from )?hand (\d{1,6})\b", words, maxsplit=1)
        path = (await self.numbered(number)).path if number.strip() else None
        print_replay(self._console, Recording(path), False, bool(shows_all), int(hand[0]) if hand else None)

    async def _delete(self, match: Match) -> None:
        console = self._console
        if not console.as_json:
            console.tell("info", sentences(say.delete_warning(match.summary), say.TYPE_YES()))
            if split_verb(await console.read() or "") not in (("yes", ""), ("y", "")):
                console.tell("info", NOT_DONE())
                return
        self._matches.delete(match.files)
        console.tell("info", say.DELETED())


def _report(report: str, matches: MyMatches, advice: str) -> tuple[str, list[dict[str, object]]]:
    if report == "stats":
        return "\n".join(map(_record_text, matches.records)) or say.NO_STATS(), [
            *map(_record_object, matches.records)
        ]
    lines = [f"{number}. {say.briefly(each.summary)}" for number, each in enumerate(matches.matches, 1)]
    return "\n".join([*lines, advice]) if lines else say.NONE_YET(), [*map(_match_object, matches.matches)]


def _match_object(match: Match) -> dict[str, object]:
    summary = match.summary
    return {
        "file": str(match.path.absolute()),
        "started": datetime.fromisoformat(summary.started).astimezone().isoformat(),
        "table": summary.table,
        "edition": summary.edition,
        "players": summary.names,
        "winners": summary.winners,
        "finished": summary.state == "finished",
        "state": summary.state,
    }


def _record_text(record: PlayerRecord) -> str:
    own = sentences(
        say.wins(say.player_name(record.name, record.is_bot), record.wins, record.matches),
        say.hands_lost(record.hands_lost, record.hands),
        say.streaks(record.streak, record.best_streak),
    )
    against = [
        say.head_to_head(say.player_name(each.name, each.is_bot), each.above, each.below)
        for each in record.against
    ]
    trend = [record.trend.text] if record.trend else []
    return own if record.is_bot else "\n  ".join([own, *trend, *against])


def _record_object(record: PlayerRecord) -> dict[str, object]:
    return {
        "name": record.name,
        "bot": record.is_bot,
        "matches": record.matches,
        "wins": record.wins,
        "hands": record.hands,
        "hands_lost": record.hands_lost,
        "streak": record.streak,
        "best_streak": record.best_streak,
        "trend": record.trend
        and {
            "lately": record.trend.lately._asdict(),
            "before": record.trend.before and record.trend.before._asdict(),
            "change": record.trend.change,
        },
        "against": [
            {"name": each.name, "bot": each.is_bot, "above": each.above, "below": each.below}
            for each in record.against
        ],
    }
