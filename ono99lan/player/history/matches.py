"""My matches: every match that is recorded on this computer, and what can be done with one."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ono99lan.clean_text import folded
from ono99lan.errors import UserError
from ono99lan.model.match_summary import MatchSummary
from ono99lan.model.played_match import decisions
from ono99lan.peer import clock, saved_seats
from ono99lan.player.history.stats import PlayerRecord, lacking_mistakes, records
from ono99lan.store.index import Index
from ono99lan.store.journal import JournalFile, damaged, delete_journals, journal_files, journal_folder
from ono99lan.store.logs import log_fault
from ono99lan.store.recorded import read_played_match, summarise

_SAVE_SECONDS = 5
_TELL_SECONDS = 0.25
_STILL_OPEN = ("unfinished", "put_away")
MatchAction = Literal["resume", "review", "replay", "put_away", "delete"]


class Match(NamedTuple):
    """It has several `files` if it began as a solo game, or had two players on this computer."""

    summary: MatchSummary
    files: tuple[str, ...]

    @property
    def path(self) -> Path:
        return journal_folder() / self.summary.file

    @property
    def actions(self) -> list[MatchAction]:
        summary = self.summary
        is_open: dict[MatchAction, bool] = {
            "resume": summary.can_go_on,
            "review": summary.move > 0,
            "replay": summary.hand_number > 0,
            "put_away": summary.state == "unfinished",
            "delete": True,
        }
        return [action for action in is_open if is_open[action]]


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
        made = decisions(turn for turn in read_played_match(file.path).turns if turn.by_person)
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
    groups: dict[object, list[MatchSummary]] = defaultdict(list)
    for each in summaries.values():
        # Solo games from one seed have the same table.
        stands_alone = each.is_solo or each.can_go_on
        result = each.table_id, each.match_number, each.move, *each.winners
        if each.file not in continued or each.state in _STILL_OPEN:
            groups[each.file if stands_alone else result].append(each)
    matches = []
    for group in groups.values():
        best = max(group, key=lambda each: (_hands_seen(each), not each.was_set_aside))
        earlier = [summaries[name] for each in group if (name := each.goes_on_from or "") in summaries]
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
    numbers = {str(at): each for at, each in enumerate(matches, 1)}
    if match := numbers.get(folded(number).lstrip("#0").rstrip(".")):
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
        self._records: list[PlayerRecord] | None = None

    async def read(self, on_change: Callable[[], object] = lambda: None) -> None:
        """If it is cancelled, the index keeps what has been read."""
        files, self._index, self._summaries = await asyncio.to_thread(_read_index)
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
            for done, file in enumerate(lacking):
                self.progress = Progress(done, len(lacking))
                on_change()
                mistakes = await asyncio.to_thread(_count_mistakes, file)
                if summary := self._summaries.get(file.name):
                    self._note(file, replace(summary, mistakes=mistakes))
        finally:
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
        self.progress, self._records = progress, None
        self.matches = [each for each in every if each.summary.hand_number]
        self.unfinished = [each for each in every if each.summary.state == "unfinished"]

    def _save(self) -> None:
        if self._index:
            self._index.save()

    @property
    def records(self) -> list[PlayerRecord]:
        if self._records is None:
            self._records = records(each.summary for each in self.matches)
        return self._records

    def put_away(self, match: Match) -> None:
        if not match.summary.can_go_on:
            raise UserError("nothing_to_resume_in", path=match.path)
        saved_seats.put_away(match.path)
        if match.summary.state == "unfinished":
            self._summaries[match.summary.file] = replace(match.summary, state="put_away")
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
