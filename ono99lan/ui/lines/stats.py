"""The household's record, as a short table or one person's sentences, and as JSON."""

import re

from ono99lan.errors import UserError
from ono99lan.player.history import match_words
from ono99lan.player.history.matches import MyMatches
from ono99lan.player.history.stats import Company, PlayerRecord, Span
from ono99lan.text.language import (
    Text,
    _,
    in_lines,
    labelled,
    listed,
    numbered_lines,
    sentences,
    with_commas,
)
from ono99lan.text.typed_words import T_, in_english
from ono99lan.text.words import noted
from ono99lan.ui.lines.console import Console

_COMPANIES: tuple[Company, ...] = ("people", "bots")
_MOST_RATINGS = 8
# Translators: as in "stats month", and "merge Annie into Ann".
_SPANS, _INTO = (T_("month", ("this month",)), T_("year", ("this year",))), T_("into")


def print_stats(console: Console, matches: MyMatches, name: str, span: Span) -> None:
    how = _("For one person's detail, run: ono99lan stats NAME")
    console.print(*_report(matches, name, span, how))


def obey_stats(console: Console, matches: MyMatches, verb: str, words: str) -> None:
    """Carry out `stats`, `merge` or `part` from the menu."""
    span: Span = "all"
    if verb == "merge":
        matches.merge(*_two_people(matches, in_english(words, [_INTO], console.language)))
    elif verb == "part":
        matches.part(words)
    elif found := re.search(
        r"(?i)\b(month|year)\b\W*$", english := in_english(words, _SPANS, console.language)
    ):
        span, words = "month" if found[1].lower() == "month" else "year", english[: found.start()]
    how = _("For more, type: stats NAME, stats month, stats year, merge NAME into NAME, or part NAME")
    text, objects = _report(matches, words.strip() if verb == "stats" else "", span, how)
    console.tell("stats", text, details={"stats": objects})


def _two_people(matches: MyMatches, words: str) -> tuple[str, str]:
    for between in (r"(?i)\binto\b", "[,，、]", r"\s+"):
        if len(names := re.split(between, words.strip())) == 2:
            return names[0], names[1]
    raise UserError("which_two", names=matches.people)


def _report(matches: MyMatches, name: str, span: Span, how: Text) -> tuple[Text, list[dict[str, object]]]:
    name = name and matches.person_called(name)
    wanted = [
        each for each in matches.records("any", span) if not name or (each.name, each.level) == (name, "")
    ]
    lines, ladders = [], {company: matches.records(company, span) for company in _COMPANIES}
    for company, ladder in ladders.items():
        people = [each for each in ladder if not each.is_bot and name in ("", each.name)]
        title = labelled(
            noted(match_words.COMPANIES[company], "" if span == "all" else match_words.SPANS[span])
        )
        if people:
            lines += [title, _detail(people[0]) if name else numbered_lines(map(_row, people))]
    if name and wanted and wanted[0].trend:
        lines.append(wanted[0].trend.text)
    nothing = match_words.NO_STATS if span == "all" else _("No such match was finished in that time.")
    return in_lines(*lines, "" if name else how) if lines else nothing, [
        _record_object(each, ladders) for each in wanted
    ]


def _row(record: PlayerRecord) -> Text:
    facts = [
        _("rating {rating}", rating=record.rating),
        _("provisional") if record.is_provisional else "",
        _("won {won} of {count}", won=record.wins, count=record.matches),
        _("left {count}", count=record.left) if record.left else "",
        _("sums {right} of {asked}", right=record.sums_right, asked=record.sums) if record.sums else "",
    ]
    return labelled(record.name, with_commas(facts))


def _detail(record: PlayerRecord) -> Text:
    step = -(-len(record.ratings) // _MOST_RATINGS)
    return in_lines(
        _row(record),
        sentences(
            _("Hands lost: {lost} of {hands}.", lost=record.hands_lost, hands=record.hands),
            _("Wins in a row: {now} now, {best} at best.", now=record.streak, best=record.best_streak),
        ),
        _("The rating went: {ratings}.", ratings=listed(map(str, record.ratings[::-step][::-1]))),
        *(
            match_words.head_to_head(match_words.player_name(each.name, each.level), each.above, each.below)
            for each in record.against
        ),
    )


def _record_object(record: PlayerRecord, ladders: dict[Company, list[PlayerRecord]]) -> dict[str, object]:
    """Give the counts of all matches, with the rating among people, or else against bots."""
    own = {
        company: next((each for each in ladder if each[:2] == record[:2]), None)
        for company, ladder in ladders.items()
    }
    rated = own["people"] or own["bots"] or record
    return {
        "name": record.name,
        "bot": record.is_bot,
        "level": record.level or None,
        "rating": rated.rating,
        "provisional": rated.is_provisional,
        "matches": record.matches,
        "wins": record.wins,
        "left": record.left,
        "hands": record.hands,
        "hands_lost": record.hands_lost,
        "sums": record.sums,
        "sums_right": record.sums_right,
        "streak": record.streak,
        "best_streak": record.best_streak,
        "with_people": _ladder_object(own["people"]),
        "against_bots": _ladder_object(own["bots"]),
        "trend": record.trend
        and {
            "lately": record.trend.lately._asdict(),
            "before": record.trend.before and record.trend.before._asdict(),
            "change": record.trend.change,
        },
        "against": [
            {
                "name": each.name,
                "bot": bool(each.level),
                "level": each.level or None,
                "above": each.above,
                "below": each.below,
            }
            for each in record.against
        ],
    }


def _ladder_object(record: PlayerRecord | None) -> dict[str, object] | None:
    return record and {"matches": record.matches, "wins": record.wins, "ratings": record.ratings}
