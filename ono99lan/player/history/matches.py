"""My matches: every match that is recorded on this computer, and what can be done with one."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ono99lan.clean_text import folded, named
from ono99lan.errors import UserError
from ono99lan.model.match_summary import MatchSummary
from ono99lan.model.played_match import decisions
from ono99lan.model.table import Series
from ono99lan.peer import clock, saved_seats
from ono99lan.player.history.stats import (
    Company,
    PlayerRecord,
    Span,
    lacking_mistakes,
    matches_among,
    records,
)
from ono99lan.store.index import Index
from ono99lan.store.journal import damaged, delete_journals
from ono99lan.store.journal_files import JournalFile, journal_files, journal_folder
from ono99lan.store.logs import log_fault
from ono99lan.store.people import read_spellings, save_spellings
from ono99lan.store.recorded import read_played_match, summarise
from ono99lan.text.language import ENGLISH
from ono99lan.text.typed_numbers import read_number

_SAVE_SECONDS = 5
_TELL_SECONDS = 0.25
_MOST_NAMES = 12
_RECENT_SECONDS = 7 * 24 * 3600
_STILL_OPEN = ("unfinished", "put_away")
MatchAction = Literal["resume", "review", "replay", "put_away", "delete"]


class Match(NamedTuple):
    """It has several `files` if it began as a solo game, or had two players on this computer.

    `lobby` is where its series stopped, if that was before the next match was dealt.
    """

    summary: MatchSummary
    files: tuple[str, ...]
    lobby: MatchSummary | None = None

    @property
    def path(self) -> Path:
        return journal_folder() / self.summary.file

    @property
    def latest(self) -> MatchSummary:
        return self.lobby or self.summary

    @property
    def resume_path(self) -> Path:
        return journal_folder() / self.latest.file

    @property
    def actions(self) -> list[MatchAction]:
        summary = self.summary
        is_open: dict[MatchAction, bool] = {
            "resume": self.latest.can_resume,
            "review": summary.move > 0,
            "replay": summary.hand_number > 0,
            "put_away": self.latest.is_open,
            "delete": True,
        }
        return [action for action in is_open if is_open[action]]


class RecordedSeries(NamedTuple):
    """The `matches` of one series, with the latest first."""

    matches: list[Match]

    @property
    def open(self) -> Match | None:
        """The one to resume it by, if it can go on."""
        return next((each for each in self.matches if each.latest.can_resume), None)

    @property
    def series(self) -> Series:
        series = self.matches[0].summary.series
        assert series, "only such matches are gathered"
        return series


def with_series(newest_first: list[Match]) -> list[Match | RecordedSeries]:
    groups: list[list[Match]] = []
    by_id: dict[bytes, list[Match]] = {}
    for match in newest_first:
        series = match.summary.series
        # Solo series from one seed have the same id, so the last match of one begins another group.
        if series and series.id in by_id and not (series.is_decided and match.summary.is_solo):
            by_id[series.id].append(match)
            continue
        groups.append([match])
        if series:
            by_id[series.id] = groups[-1]
    return [RecordedSeries(group) if group[0].summary.series else group[0] for group in groups]


class Unreadable(NamedTuple):
    file: str
    error: UserError


class Progress(NamedTuple):
    read: int
    journals: int


def _read_index() -> tuple[list[JournalFile], Index, dict[str, MatchSummary]]:
    index = Index(files := journal_files())
    return files, index, {each.name: summary for each in files if (summary := index.summary(each))}


def _summarise(file: JournalFile) -> MatchSummary | UserError | None:
    try:
        return summarise(file)
    except UserError as error:
        # Nobody chose this file, so the advice to choose another would puzzle.
        return damaged(file.path) if error.code == "not_a_journal" else error
    except Exception as error:
        # A fault of ours must cost no more than the journal that met it.
        log_fault(error)
        return damaged(file.path)


def _count_mistakes(file: JournalFile) -> dict[str, tuple[int, int]]:
    try:
        turns = read_played_match(file.path).turns
        # A slip costs less against easy bots, and playing them must not pass for an improvement.
        made = decisions(
            (each for each in turns if each.by_person and not each.is_hinted), allows_for_easy_bots=False
        )
    except UserError:
        return {}
    except Exception as error:
        log_fault(error)
        return {}
    choices = Counter(each.turn.name for each in made)
    mistakes = Counter(each.turn.name for each in made if each.is_mistake)
    return {name: (choices[name], mistakes[name]) for name in choices}


def _as_matches(summaries: dict[str, MatchSummary]) -> list[Match]:
    """The newest first. The journals that have the same result are listed as one match."""
    continued = {each.goes_on_from for each in summaries.values()}
    by_start = {each.started: each for each in summaries.values() if each.is_solo}
    groups: dict[object, list[MatchSummary]] = defaultdict(list)
    for each in summaries.values():
        if not (each.is_solo and each.started in continued) or each.state in _STILL_OPEN:
            groups[_identity(each)].append(each)
    matches = []
    for group in groups.values():
        best = max(
            group, key=lambda each: (_hands_seen(each), not each.was_set_aside, each.move, not each.is_open)
        )
        earlier = [
            by_start[start] for start in {each.goes_on_from or 0 for each in group} if start in by_start
        ]
        journals = [*group, *(each for each in earlier if each.state not in _STILL_OPEN)]
        started = min(each.started for each in journals)
        matches.append(Match(replace(best, started=started), tuple(each.file for each in journals)))
    # A branch that was set aside began when its match did, and stands below it.
    matches.sort(key=lambda each: (each.summary.started, not each.summary.was_set_aside), reverse=True)
    outranked = _outranked([each.summary for each in matches if not each.summary.is_solo])
    return [
        each._replace(summary=replace(each.summary, state="set_aside", is_outranked=True))
        if each.summary.file in outranked
        else each
        for each in matches
    ]


def _dealt_matches(every: list[Match]) -> list[Match]:
    """List those in which a card was dealt. The lobby that a series stopped in goes with its last match."""

    def point_in_series(match: Match) -> object:
        series = match.summary.series
        return series and (series.id, series.played, match.summary.own_key)

    undealt = [each for each in reversed(every) if not each.summary.hand_number and each.summary.can_go_on]
    lobbies, matches = {point_in_series(each): each for each in undealt if each.summary.series}, []
    for match in every:
        if match.summary.hand_number:
            lobby = lobbies.pop(point_in_series(match), None)
            matches.append(Match(match.summary, match.files + lobby.files, lobby.summary) if lobby else match)
    return matches


def _identity(summary: MatchSummary) -> object:
    """Give what the journals of one match have in common, such as a copy, or two players' on one computer."""
    match = summary.table_id, summary.match_number
    # Solo games from one seed have the same table, and differ only in when they started.
    if summary.is_solo and summary.has_times:
        return *match, summary.started
    if summary.can_go_on:
        return *match, summary.move, summary.branch, summary.own_key, summary.state
    return *match, summary.move, *summary.winning_seats


def _outranked(newest_first: list[MatchSummary]) -> set[str]:
    """The journals that are only kept to be replayed.

    Of a match's results, that of the branch which this computer went to last counts. And a seat is resumed
    from the journal that has most of its branch.
    """
    results: dict[object, MatchSummary] = {}
    seats: dict[object, MatchSummary] = {}
    outranked = set()
    for each in sorted(newest_first, key=lambda each: each.was_set_aside):
        match = each.table_id, each.match_number
        if each.state == "finished" and results.setdefault(match, each) is not each:
            outranked.add(each.file)
    for each in sorted(newest_first, key=lambda each: (each.can_go_on, -each.move, each.was_set_aside)):
        seat = each.table_id, each.match_number, each.branch, each.own_key or each.file
        if seats.setdefault(seat, each) is not each and each.can_go_on:
            outranked.add(each.file)
    return outranked


def _hands_seen(summary: MatchSummary) -> int:
    return sum(each.hands for each in summary.players)


def numbered(matches: list[Match], number: str) -> Match:
    """By its place in the list, as that is typed."""
    numbers = dict(enumerate(matches, 1))
    if match := numbers.get(read_number(number, ENGLISH) or 0):
        return match
    raise UserError("which_match", most=len(numbers)) if numbers else UserError("nothing_recorded")


class MyMatches:
    """Empty until it is read. Its lists grow meanwhile, the latest journals first."""

    def __init__(self) -> None:
        self.matches: list[Match] = []
        self.unfinished: list[Match] = []
        self.unreadable: list[Unreadable] = []
        self.progress: Progress | None = Progress(0, 0)
        self._summaries: dict[str, MatchSummary] = {}
        self._files: dict[str, JournalFile] = {}
        self._index: Index | None = None
        self._records: dict[tuple[Company, Span], list[PlayerRecord]] = {}
        self._counted_as: dict[str, str] = {}
        self.warning: UserError | None = None
        self.is_counting_mistakes = False

    async def read(self, on_change: Callable[[], object] = lambda: None) -> None:
        """If it is cancelled, the index keeps what has been read."""
        files, self._index, self._summaries = await asyncio.to_thread(_read_index)
        self._read_spellings()
        self.unreadable, self._files = [], {each.name: each for each in files}
        unread = [each for each in files if each.name not in self._summaries]
        told_at = saved_at = clock.now()
        self._sort(Progress(len(files) - len(unread), len(files)))
        on_change()
        try:
            for done, file in enumerate(unread, len(files) - len(unread) + 1):
                self._note(file, await asyncio.to_thread(_summarise, file))
                if (now := clock.now()) > told_at + _TELL_SECONDS:
                    self._sort(Progress(done, len(files)))
                    on_change()
                    told_at = now
                if now > saved_at + _SAVE_SECONDS:
                    self._save()
                    saved_at = now
        finally:
            self._save()
        # Matches that began in the same second stand in the order of their journals.
        self._summaries = {
            each.name: self._summaries[each.name] for each in files if each.name in self._summaries
        }
        self._sort(None)
        on_change()

    async def count_mistakes(self, on_change: Callable[[], object] = lambda: None) -> None:
        """For the trends in `records`, once the matches are read. The index keeps the counts."""
        lacking = [self._files[each.file] for each in lacking_mistakes(each.summary for each in self.matches)]
        try:
            self.is_counting_mistakes = True
            for done, file in enumerate(lacking):
                self.progress = Progress(done, len(lacking))
                on_change()
                mistakes = await asyncio.to_thread(_count_mistakes, file)
                if summary := self._summaries.get(file.name):
                    self._note(file, replace(summary, mistakes=mistakes))
        finally:
            self.is_counting_mistakes = False
            self._save()
        self._sort(None)
        on_change()

    def _note(self, file: JournalFile, found: MatchSummary | UserError | None) -> None:
        if isinstance(found, UserError):
            self.unreadable.append(Unreadable(file.name, found))
        elif found and self._index:
            self._summaries[file.name] = found
            self._index.note(file, found)

    def _sort(self, progress: Progress | None) -> None:
        every = _as_matches(self._summaries)
        self.progress, self._records = progress, {}
        self.matches = _dealt_matches(every)
        self.unfinished = [each for each in every if each.summary.is_open]

    def _save(self) -> None:
        if self._index:
            self._index.save()

    @property
    def has_recent_unfinished(self) -> bool:
        """Whether the latest journal of all can be resumed, or any that was played in the last week."""
        files = [
            self._files[each.summary.file] for each in self.unfinished if each.summary.file in self._files
        ]
        latest = next(iter(self._files.values()), None)
        return any(each is latest or each.played > (time.time() - _RECENT_SECONDS) * 1e6 for each in files)

    @property
    def entries(self) -> list[Match | RecordedSeries]:
        """The matches, with those of each series gathered into one entry."""
        return with_series(self.matches)

    def records(self, company: Company = "any", span: Span = "all") -> list[PlayerRecord]:
        if (company, span) not in self._records:
            counted = matches_among((each.summary for each in self.matches), company, span)
            self._records[company, span] = records(counted, self._counted_as) if counted else []
        return self._records[company, span]

    def _read_spellings(self) -> None:
        try:
            self._counted_as, self.warning = read_spellings(), None
        except UserError as error:
            self._counted_as, self.warning = {}, error

    @property
    def people(self) -> list[str]:
        return [each.name for each in self.records() if not each.is_bot]

    def person_called(self, name: str) -> str:
        """Find a person in the stats by any of their spellings. Raises UserError if there is none."""
        wanted = self._counted_as.get(folded(name), name)
        if found := named(wanted, self.people):
            return found
        raise UserError("whose_stats", names=self.people[:_MOST_NAMES])

    def spellings_of(self, name: str) -> list[str]:
        """List the other spellings that are counted as this person, as names are compared."""
        return [each for each, kept in self._counted_as.items() if folded(kept) == folded(name)]

    def merge(self, spelling: str, into: str) -> None:
        """Count one person's matches as another's. No journal is changed."""
        spelling, into = self.person_called(spelling), self.person_called(into)
        if spelling == into:
            raise UserError("which_two", names=self.people[:_MOST_NAMES])
        self._count_as(
            read_spellings() | dict.fromkeys([folded(spelling), *self.spellings_of(spelling)], into)
        )

    def part(self, name: str) -> None:
        if not (spellings := self.spellings_of(name := self.person_called(name))):
            raise UserError("nothing_to_part", name=name)
        self._count_as({each: kept for each, kept in read_spellings().items() if each not in spellings})

    def _count_as(self, counted_as: dict[str, str]) -> None:
        save_spellings(counted_as)
        self._counted_as, self._records = counted_as, {}

    def put_away(self, match: Match) -> None:
        if "resume" not in match.actions:
            raise UserError("nothing_to_resume_in", path=match.path)
        saved_seats.put_away(match.resume_path)
        latest = match.latest
        state = "put_away" if latest.state == "unfinished" else latest.state
        self._summaries[latest.file] = replace(latest, state=state, is_closed=True)
        self._sort(self.progress)

    def delete(self, files: tuple[str, ...]) -> None:
        delete_journals([journal_folder() / each for each in files])
        for name in files:
            self._summaries.pop(name, None)
            if self._index:
                self._index.forget(name)
        self.unreadable = [each for each in self.unreadable if each.file not in files]
        self._save()
        self._sort(self.progress)
