"""A few things worth remembering about a match. Each is true even if this computer missed some hands."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from ono99lan.model.match_history import CLOSE_CALL, MatchHistory, PastHand
from ono99lan.model.table import Table
from ono99lan.rules.board import discarded
from ono99lan.text import result as say
from ono99lan.text.words import card_name

_MOST = 3
_LEAST_RUN = 3
_HOT_TOTAL = 90


def highlights(table: Table, history: MatchHistory) -> list[str]:
    """About different people, where there are enough, so that the winner does not get them all."""
    every = [*_best_first(table, history)]
    repeats = {at for at, (name, _) in enumerate(every) if name and name in dict(every[:at])}
    chosen = sorted(range(len(every)), key=lambda at: at in repeats)[:_MOST]
    return [every[at][1] for at in sorted(chosen)]


def _best_first(table: Table, history: MatchHistory) -> Iterator[tuple[str, str]]:
    """Each with the name of whoever it is about, if anybody."""
    board = table.board
    winners = [table.players[seat].name for seat in board.winners]
    if len(winners) == 1 and (comeback := _comeback(table, history, winners[0])):
        yield winners[0], comeback
    name, run = _longest_run(history)
    if run == board.hand_number > 1:
        yield name, say.NEVER_LOST(name=name)
    elif run >= _LEAST_RUN:
        yield name, say.run_without_loss(name, run)
    if history.is_whole(table):
        yield from _counts(table, history)
    hot_runs = [
        len([*run]) for is_hot, run in groupby(each.total >= _HOT_TOTAL for each in board.plays) if is_hot
    ]
    if board.rules.match == "single" and max(hot_runs, default=0) >= _LEAST_RUN:
        yield "", say.hot_run(max(hot_runs), _HOT_TOTAL)
    if board.move:
        yield "", say.length(board.move)
    if board.plays and board.result and board.result.ending == "reached_99":
        yield "", say.LAST_TOTAL(before=board.plays[-1].total, total=board.total)
    elif board.plays:
        last = board.plays[-1]
        card = card_name(discarded(last.move)[0], board.rules)
        yield "", say.LAST_CARD(name=table.players[last.seat].name, card=card, total=board.total)


def _comeback(table: Table, history: MatchHistory, winner: str) -> str | None:
    earlier = [
        each for each in history.hands if winner in each.players and each.number < table.board.hand_number
    ]
    if table.board.rules.match == "score":
        behind = [each.number for each in earlier if _is_last_on_score(each, winner)]
        return say.WON_FROM_LAST(name=winner, hand=behind[-1]) if behind else None
    broke = [
        each for each in earlier if each.players[winner].lost and not each.players[winner].standing.tokens
    ]
    return say.WON_WITH_NO_TOKEN(name=winner, hand=broke[-1].number) if broke else None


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


def _counts(table: Table, history: MatchHistory) -> Iterator[tuple[str, str]]:
    close_calls, passes = Counter[str](), Counter[str]()
    for hand in history.hands:
        close_calls += Counter({name: each.close_calls for name, each in hand.players.items()})
        passes += Counter({name: each.passes for name, each in hand.players.items()})
    for name, times in close_calls.most_common(1):
        yield name, say.close_calls(name, times, CLOSE_CALL)
    for name, times in passes.most_common(1):
        yield name, say.passes(name, times, card_name("double", table.board.rules))
    if len(history.hands) > 1:
        longest = max(history.hands, key=lambda hand: hand.moves)
        yield "", say.long_hand(longest.number, longest.moves)
