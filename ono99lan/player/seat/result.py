"""How a match ended, for every front end: the places, their chart and the highlights."""

from typing import NamedTuple

from ono99lan.model.match_history import MatchHistory, PastHand
from ono99lan.model.places import Place, places
from ono99lan.model.seat_view import SeatView
from ono99lan.model.table import Table
from ono99lan.player.seat.highlights import highlights
from ono99lan.rules.board import Board
from ono99lan.rules.events import Standing
from ono99lan.text.cells import fit_name
from ono99lan.text.language import (
    Text,
    _,
    joined,
    listed,
    ngettext,
    with_commas,
    with_full_stop,
    with_semicolons,
)
from ono99lan.text.words import standing_in

_MOST_HANDS = 200
_SUMS_IN_A_LINE = 3
_CHART_TITLES = {
    "tokens": _("Tokens after each hand"),
    "score": _("Score after each hand"),
    "single": _("The total, move by move"),
}


class ChartPoint(NamedTuple):
    """The tokens or the score after one hand."""

    value: int
    lost: bool
    out: bool


class Row(NamedTuple):
    """`points` has one for each hand. It is None where that player was not in it, or it was not seen."""

    place: Place
    name: str
    note: Text
    points: list[ChartPoint | None]


class Result(NamedTuple):
    """`hands` are the chart's columns. A single hand has none, and charts its running `totals`.

    The `highlights` begin with the `sums`, which say how many each person got right.
    """

    rows: list[Row]
    chart_title: Text
    hands: range
    totals: list[int]
    highlights: list[Text]
    sums: list[Text]
    has_winner: bool

    @property
    def span(self) -> tuple[int, int]:
        """The values at the foot and at the top of the chart."""
        values = self.totals or [each.value for row in self.rows for each in row.points if each]
        return min([0, *values]), max([1, *values])


def result_of(view: SeatView, history: MatchHistory) -> Result:
    table, board = view.table, view.board
    seen, is_single = {hand.number: hand for hand in history.hands}, board.rules.match == "single"
    hands = range(0) if is_single or not seen else range(min(seen), max(seen) + 1)[-_MOST_HANDS:]
    rows = []
    history = history._replace(exits=max(view.exits, history.exits, key=len))
    for place in places(board, history.exits):
        name = table.players[place.seat].name
        points = [_point(table, seen.get(number), name) for number in hands]
        rows.append(Row(place, name, _place_note(board, place), points))
    totals = [*(each.total for each in board.plays[1:]), board.total] if is_single and board.plays else []
    sums = _sums(table)
    best = highlights(table, history, len(sums))
    return Result(
        rows, _CHART_TITLES[board.rules.match], hands, totals, [*sums, *best], sums, bool(board.winners)
    )


def _sums(table: Table) -> list[Text]:
    each = [
        joined(" ", [fit_name(player.name, 12), f"{sums.right}/{sums.asked}"])
        for player in table.players
        if (sums := player.sums)
    ]
    return [
        _("Sums right: {people}.", people=with_commas(each[at : at + _SUMS_IN_A_LINE]))
        for at in range(0, len(each), _SUMS_IN_A_LINE)
    ]


def _place_note(board: Board, place: Place) -> Text:
    standing, match = board.standings[place.seat], board.rules.match
    if place.has_left:
        return _("left: a bot played on")
    if match == "single":
        if standing.out:
            return _("dropped out")
        if board.result and board.result.loser == place.seat:
            return _("lost the hand")
        return _("stayed under 99") if board.result else _("still in")
    if match == "score" and standing.out and place.out_in and place.seat not in board.winners:
        return ngettext(
            "{count} point, out in hand {hand}",
            "{count} points, out in hand {hand}",
            standing.score,
            hand=place.out_in,
        )
    if match == "score":
        return ngettext("{count} point", "{count} points", standing.score)
    if standing.out:
        return _("out in hand {hand}", hand=place.out_in) if place.out_in else _("out")
    if not standing.tokens:
        return _("the last one in") if len(board.still_in) == 1 else _("still in")
    return ngettext("{count} token left", "{count} tokens left", standing.tokens)


def _point(table: Table, hand: PastHand | None, name: str) -> ChartPoint | None:
    if hand is None or name not in hand.players:
        return None
    standing, lost = hand.players[name][:2]
    return ChartPoint(
        standing.score if table.board.rules.match == "score" else standing.tokens, lost, standing.out
    )


def result_sentences(result: Result) -> list[Text]:
    said = [
        _("Place {number}: {name}, {note}.", number=row.place.number, name=row.name, note=row.note)
        if result.has_winner
        else with_full_stop(with_commas([row.name, row.note]))
        for row in result.rows
    ]
    return [*said, *result.highlights]


def chart_sentences(result: Result, match: str) -> list[Text]:
    if result.totals:
        return [_("The total went: {totals}.", totals=listed(map(str, result.totals)))]
    lines = []
    for column, number in enumerate(result.hands):
        standings = [
            with_commas([row.name, standing_in(match, Standing(point.value, point.value, point.out))])
            for row in result.rows
            if (point := row.points[column])
        ]
        if standings:
            lines.append(
                _("After hand {number}: {standings}.", number=number, standings=with_semicolons(standings))
            )
    return lines or [_("No hand has been played to its end.")]
