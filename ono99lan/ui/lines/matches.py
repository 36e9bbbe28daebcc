"""My matches, as sentences and as JSON."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from ono99lan.errors import UserError
from ono99lan.player.history import match_words
from ono99lan.player.history.matches import Match, MyMatches, numbered
from ono99lan.player.history.replay import Recording
from ono99lan.text.errors import error_text
from ono99lan.text.language import ENGLISH, Text, _, in_lines, joined, sentences
from ono99lan.text.series import series_standings, series_title
from ono99lan.text.typed_numbers import read_number
from ono99lan.text.typed_words import ALL, T_, YES, TypedLine, in_english
from ono99lan.ui.lines.console import Console
from ono99lan.ui.lines.json_lines import series_object
from ono99lan.ui.lines.reports import print_replay
from ono99lan.ui.lines.review import LineReviews
from ono99lan.ui.lines.stats import obey_stats

# A short wait needs no explaining, and a screen reader should not be buried in numbers.
_MANY_JOURNALS = 100
_REPORTS = 10


async def read_matches(
    tell: Callable[[Text], object], warn: Callable[[Text], object] | None = None, with_trends: bool = False
) -> MyMatches:
    """Read every match. `tell` is given the progress of a long reading, and `warn` what could not be read."""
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
    for error in (*(each.error for each in matches.unreadable), matches.warning if with_trends else None):
        if warn and error:
            warn(error_text(error))
    return matches


async def print_matches(console: Console, warn: Callable[[Text], object]) -> None:
    matches = await read_matches(warn, warn)
    how = _(
        "With a match's number, you can run: ono99lan resume NUMBER, ono99lan review NUMBER, "
        "ono99lan replay NUMBER"
    )
    console.print(_listed(matches, how), [*map(_match_object, matches.matches)])


class LineMatches:
    """The menu's commands about matches. A number means the match that had it in the last list."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._matches = MyMatches()
        self._reviews = LineReviews(console)
        self._listed: list[Match] | None = None

    async def _read(self, warns: bool = False, with_trends: bool = False) -> list[Match]:
        tell = self._console.tell
        self._matches = await read_matches(
            partial(tell, "info"), partial(tell, "warning") if warns else None, with_trends
        )
        return self._matches.matches

    async def numbered(self, number: str) -> Match:
        return numbered(await self._read() if self._listed is None else self._listed, number)

    async def obey(self, verb: str, rest: str) -> None:
        console = self._console
        if verb == "matches":
            self._listed = await self._read(warns=True)
            how = _(
                "Type resume, review, replay, put away or delete, and a match's number. "
                "For more: replay 1 all hands from hand 2"
            )
            console.tell(
                "matches",
                _listed(self._matches, how),
                details={"matches": [*map(_match_object, self._listed)]},
            )
        elif verb in ("stats", "merge", "part"):
            await self._read(warns=True, with_trends=True)
            obey_stats(console, self._matches, verb, rest)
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

    async def _review(self, words: str) -> None:
        """Tell the review that some words ask for, such as: 2 Bo all"""
        # Chinese has no space after the number.
        number, _space, rest = re.sub(r"^\d+(?=[\u4e00-\u9fff])", r"\g<0> ", words).partition(" ")
        if read_number(number, ENGLISH) is not None:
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
            console.tell("info", sentences(match_words.delete_warning(match), _("To delete it, type: yes")))
            answer = TypedLine(await console.read() or "", [YES], console.language)
            if not answer.verb or answer.rest:
                console.tell("info", _("Nothing was done."))
                return
        self._matches.delete(match.files)
        console.tell("info", _("The match has been deleted."))


def _listed(matches: MyMatches, advice: Text) -> Text:
    """List the matches by number. Those of a series stand together, under its result."""
    numbers = {each.summary.file: number for number, each in enumerate(matches.matches, 1)}

    def line(match: Match) -> Text:
        return sentences(f"{numbers[match.summary.file]}.", match_words.briefly(match.summary))

    lines = [
        line(each)
        if isinstance(each, Match)
        else joined(
            "\n  ", [series_standings(each.series) or series_title(each.series), *map(line, each.matches)]
        )
        for each in matches.entries
    ]
    return in_lines(*lines, advice) if lines else match_words.NONE_YET


def _match_object(match: Match) -> dict[str, object]:
    summary = match.summary
    return {
        "file": str(match.path.absolute()),
        "started": datetime.fromtimestamp(summary.started // 10**6, UTC).astimezone().isoformat(),
        "table": summary.table,
        "edition": summary.edition,
        "players": summary.names,
        "winners": summary.winners,
        "finished": summary.state == "finished",
        "state": summary.state,
        "left": summary.left,
        "series": series_object(summary.series),
    }
