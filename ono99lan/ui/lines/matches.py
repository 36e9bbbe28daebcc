"""My matches and the record, as sentences and as JSON."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Literal

from ono99lan.errors import UserError
from ono99lan.player.history import match_words
from ono99lan.player.history.matches import Match, MyMatches, numbered
from ono99lan.player.history.replay import Recording
from ono99lan.player.history.stats import PlayerRecord
from ono99lan.text.errors import error_text
from ono99lan.text.language import Text, _, in_lines, joined, ngettext, numbered_lines, sentences
from ono99lan.text.typed_words import ALL, T_, YES, TypedLine, in_english
from ono99lan.ui.lines.console import Console
from ono99lan.ui.lines.reports import print_replay
from ono99lan.ui.lines.review import LineReviews

# A short wait needs no explaining, and a screen reader should not be buried in numbers.
_MANY_JOURNALS = 100
_REPORTS = 10


async def read_matches(tell: Callable[[Text], object], with_trends: bool = False) -> MyMatches:
    """Read every match. `tell` is given the progress of a long reading."""
    matches, told = MyMatches(), set[int]()

    def tell_progress() -> None:
        progress = matches.progress
        if progress is None or (not told and progress.journals - progress.read < _MANY_JOURNALS):
            return
        if (part := progress.read * _REPORTS // progress.journals) not in told:
            told.add(part)
            tell(match_words.reading(progress))

    await matches.read(tell_progress)
    if with_trends:
        await matches.count_mistakes()
    return matches


async def print_report(
    console: Console, report: Literal["matches", "stats"], warn: Callable[[Text], object]
) -> None:
    matches = await read_matches(warn, with_trends=report == "stats")
    for each in matches.unreadable:
        warn(error_text(each.error))
    text, objects = _report(
        report,
        matches,
        _(
            "With a match's number, you can run: ono99lan resume NUMBER, ono99lan review NUMBER, "
            "ono99lan replay NUMBER"
        ),
    )
    console.print(text, objects)


class LineMatches:
    """The menu's commands about matches. A number means the match that had it in the last list."""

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
        text, objects = _report(
            report,
            self._matches,
            _(
                "Type resume, review, replay, put away or delete, and a match's number. "
                "For more: replay 1 all hands from hand 2"
            ),
        )
        self._console.tell(report, text, details={report: objects})

    async def _review(self, words: str) -> None:
        """Tell the review that some words ask for, such as: 2 Bo all"""
        number, _space, rest = words.partition(" ")
        if number.strip("#.").isdecimal():
            self._reviews.tell(await Recording((await self.numbered(number)).path).judged(), rest)
        else:
            last = self._reviews.last if words else None
            self._reviews.tell(last or await Recording(None).judged(), words)

    async def _replay(self, words: str) -> None:
        """Tell the replay that some words ask for, such as: 2 all hands from hand 3"""
        # Translators: as in "replay 1 from hand 2".
        words = in_english(words, (*ALL, T_("from hand")), self._console.language)
        words, shows_all = re.subn(r"(?i)\ball( hands)?\b", "", words)
        number, *hand = re.split(r"(?i)(?:from )?hand (\d{1,6})\b", words, maxsplit=1)
        path = (await self.numbered(number)).path if number.strip() else None
        print_replay(self._console, Recording(path), False, bool(shows_all), int(hand[0]) if hand else None)

    async def _delete(self, match: Match) -> None:
        console = self._console
        if not console.as_json:
            console.tell(
                "info", sentences(match_words.delete_warning(match.summary), _("To delete it, type: yes"))
            )
            answer = TypedLine(await console.read() or "", [YES], console.language)
            if not answer.verb or answer.rest:
                console.tell("info", _("Nothing was done."))
                return
        self._matches.delete(match.files)
        console.tell("info", _("The match has been deleted."))


def _report(report: str, matches: MyMatches, advice: Text) -> tuple[Text, list[dict[str, object]]]:
    if report == "stats":
        text = in_lines(*map(_record_text, matches.records)) or match_words.NO_STATS
        return text, [*map(_record_object, matches.records)]
    lines = numbered_lines(match_words.briefly(each.summary) for each in matches.matches)
    return in_lines(lines, advice) if lines else match_words.NONE_YET, [*map(_match_object, matches.matches)]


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


def _record_text(record: PlayerRecord) -> Text:
    own = sentences(
        ngettext(
            "{name} has won {won} of {count} match.",
            "{name} has won {won} of {count} matches.",
            record.matches,
            name=match_words.player_name(record.name, record.is_bot),
            won=record.wins,
        ),
        _("Hands lost: {lost} of {hands}.", lost=record.hands_lost, hands=record.hands),
        _("Wins in a row: {now} now, {best} at best.", now=record.streak, best=record.best_streak),
    )
    against = [
        match_words.head_to_head(match_words.player_name(each.name, each.is_bot), each.above, each.below)
        for each in record.against
    ]
    trend = [record.trend.text] if record.trend else []
    return own if record.is_bot else joined("\n  ", [own, *trend, *against])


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
