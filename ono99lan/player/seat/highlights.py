"""A few things worth remembering about a match. Each is true even if this computer missed some hands."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from ono99lan.model.match_history import CLOSE_CALL, MatchHistory, PastHand
from ono99lan.model.places import left_seats
from ono99lan.model.table import Table
from ono99lan.rules.board import discarded
from ono99lan.rules.match import outcome
from ono99lan.text.language import Text, _, ngettext
from ono99lan.text.words import card_name

_MOST = 3
_LEAST_RUN = 3
_HOT_TOTAL = 90


def highlights(table: Table, history: MatchHistory, lines_taken: int = 0) -> list[Text]:
    """About different people, where there are enough, so that the winner does not get them all."""
    board = table.board
    gone = {table.players[seat].name for seat in left_seats(board, history.exits)}
    every = [(name, text) for name, text in _best_first(table, history) if name not in gone]
    room = _MOST - lines_taken
    if board.winners and outcome(replace(board, phase="between")) is None:
        room = max(room, 1)
        every.insert(0, ("", _("The match was stopped early, so whoever was ahead won.")))
    repeats = {at for at, (name, _text) in enumerate(every) if name and name in dict(every[:at])}
    chosen = sorted(range(len(every)), key=lambda at: at in repeats)[:room]
    return [every[at][1] for at in sorted(chosen)]


def _best_first(table: Table, history: MatchHistory) -> Iterator[tuple[str, Text]]:
    """Each with the name of whoever it is about, if anybody."""
    board = table.board
    winners = [table.players[seat].name for seat in board.winners]
    if len(winners) == 1 and (comeback := _comeback(table, history, winners[0])):
        yield winners[0], comeback
    name, run = _longest_run(history)
    if run == board.hand_number > 1:
        yield name, _("{name} never lost a hand.", name=name)
    elif run >= _LEAST_RUN:
        yield (
            name,
            ngettext(
                "{name} went {count} hand without losing one.",
                "{name} went {count} hands in a row without losing one.",
                run,
                name=name,
            ),
        )
    if history.is_whole(table):
        yield from _counts(table, history)
    hot_runs = [
        len([*run]) for is_hot, run in groupby(each.total >= _HOT_TOTAL for each in board.plays) if is_hot
    ]
    if board.rules.match == "single" and max(hot_runs, default=0) >= _LEAST_RUN:
        yield (
            "",
            ngettext(
                "The total stood at {total} or more for {count} move.",
                "The total stood at {total} or more for {count} moves in a row.",
                max(hot_runs),
                total=_HOT_TOTAL,
            ),
        )
    if board.move:
        yield "", ngettext("The match took {count} move.", "The match took {count} moves.", board.move)
    if board.plays and board.result and board.result.ending == "reached_99":
        yield (
            "",
            _(
                "The last card took the total from {before} to {total}.",
                before=board.plays[-1].total,
                total=board.total,
            ),
        )
    elif board.plays:
        last = board.plays[-1]
        card = card_name(discarded(last.move)[0], board.rules)
        yield (
            "",
            _(
                "The last card was {name}'s {card}, which left the total at {total}.",
                name=table.players[last.seat].name,
                card=card,
                total=board.total,
            ),
        )


def _comeback(table: Table, history: MatchHistory, winner: str) -> Text | None:
    earlier = [
        each for each in history.hands if winner in each.players and each.number < table.board.hand_number
    ]
    if table.board.rules.match == "score":
        behind = [each.number for each in earlier if _is_last_on_score(each, winner)]
        return (
            _("{name} had the worst score after hand {hand}, and still won.", name=winner, hand=behind[-1])
            if behind
            else None
        )
    broke = [
        each for each in earlier if each.players[winner].lost and not each.players[winner].standing.tokens
    ]
    return (
        _("{name} ran out of tokens in hand {hand}, and still won.", name=winner, hand=broke[-1].number)
        if broke
        else None
    )


def _is_last_on_score(hand: PastHand, name: str) -> bool:
    others = [each.standing.score for other, each in hand.players.items() if other != name]
    return all(score < hand.players[name].standing.score for score in others)


def _longest_run(history: MatchHistory) -> tuple[str, int]:
    """Of hands in a row that one player did not lose."""
    best, runs, previous = ("", 0), dict[str, int](), 0
    for hand in history.hands:
        earlier = runs if hand.number == previous + 1 else {}
        runs = {name: earlier.get(name, 0) + 1 for name, each in hand.players.items() if not each.lost}
        best, previous = max(best, *runs.items(), best, key=lambda each: each[1]), hand.number
    return best


def _counts(table: Table, history: MatchHistory) -> Iterator[tuple[str, Text]]:
    close_calls, passes = Counter[str](), Counter[str]()
    for hand in history.hands:
        close_calls += Counter({name: each.close_calls for name, each in hand.players.items()})
        passes += Counter({name: each.passes for name, each in hand.players.items()})
    for name, times in close_calls.most_common(1):
        yield (
            name,
            ngettext(
                "{name} found a safe card with the total at {total} or more.",
                "{name} found {count} safe cards with the total at {total} or more.",
                times,
                name=name,
                total=CLOSE_CALL,
            ),
        )
    for name, times in passes.most_common(1):
        yield (
            name,
            ngettext(
                "{name} dodged a {card}.",
                "On {count} turns, {name} dodged a {card}.",
                times,
                name=name,
                card=card_name("double", table.board.rules),
            ),
        )
    if len(history.hands) > 1:
        longest = max(history.hands, key=lambda hand: hand.moves)
        yield (
            "",
            ngettext(
                "Hand {hand} went on for {count} move.",
                "Hand {hand} went on for {count} moves.",
                longest.moves,
                hand=longest.number,
            ),
        )
