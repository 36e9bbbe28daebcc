"""Which orders are open at a table, and against whom. A seat offers by these, and the host judges by them."""

from collections.abc import Sequence
from typing import assert_never

from ono99lan.clean_text import folded
from ono99lan.errors import UserError
from ono99lan.model import commands as c
from ono99lan.model import limits
from ono99lan.model.choices import choices_of, rules_of
from ono99lan.model.commands import Person
from ono99lan.model.patience import awaits_the_start, holding_up
from ono99lan.model.table import Table, Watcher

_MOST_TOKENS = 99


# How long the table has to have waited before any seated player may give one of these orders.
_OPEN_TO_ALL_AFTER = {
    c.Nudge: limits.NUDGE_SECONDS,
    c.StandIn: limits.PATIENCE_SECONDS,
    c.StartMatch: limits.PATIENCE_SECONDS,
}


def check_order(
    order: c.Order, table: Table, watchers: Sequence[Watcher], by: bytes | None, waited: float
) -> None:
    """Raise UserError unless the key `by` may give this order, when the table has `waited` so long."""
    if not table.is_run_by(by):
        _check_open_to_all(order, table, by, waited)
    board, in_lobby = table.board, table.board.phase == "lobby"
    match order:
        case c.Adjourn():
            # With nothing to resume it closes the table, which only the host may do.
            if by != table.host and not table.has_match_at_stake:
                raise UserError("no_match_on")
        case c.StartMatch():
            if not in_lobby:
                raise UserError("start_in_lobby")
            if len(table.players) < 2:
                raise UserError("too_few_players")
        case c.AddBot():
            if not in_lobby:
                raise UserError("bots_in_lobby")
            if not table.has_room:
                raise UserError("table_full")
        case c.SetRules(rules, options):
            if rules_of(choices_of(rules, options)) != rules:
                raise UserError("rules_in_lobby")
            if (rules, options.series) != (board.rules, table.options.series) and not in_lobby:
                raise UserError("rules_in_lobby")
            if len(table.players) > rules.variant.seats:
                raise UserError("too_many_players", edition=rules.edition, most=rules.variant.seats)
        case c.EndMatch() | c.Pause() | c.Unpause():
            _need_match(table)
            if isinstance(order, c.Pause) and table.paused:
                raise UserError("already_paused")
            if isinstance(order, c.Unpause) and not table.paused:
                raise UserError("not_paused")
        case c.SkipToResult():
            _need_match(table)
            if not table.is_unattended:
                raise UserError("people_still_in")
            if table.paused:
                raise UserError("already_paused")
        case _:
            _check_person_order(order, table, watchers, by)


def is_open_to_all(kind: type) -> bool:
    """Say whether such an order can ever come from a player who does not run the table."""
    return kind in _OPEN_TO_ALL_AFTER or kind is c.AnswerClaim


def _check_open_to_all(order: c.Order, table: Table, by: bytes | None, waited: float) -> None:
    """Let a player who does not run the table do what keeps it from being stuck behind one person."""
    seat = table.seat_of(by)
    if seat is None or not is_open_to_all(type(order)):
        raise UserError("only_host")
    if isinstance(order, c.AnswerClaim):
        # A host with no seat may have nobody at its keyboard.
        runners = [each for each in table.players if each.status == "here" and table.is_run_by(each.key)]
        if runners and order.person.key != table.organiser:
            raise UserError("only_host")
        return
    if isinstance(order, c.Nudge | c.StandIn):
        is_stuck = seat_of(order.person, table) in holding_up(table)
    else:
        is_stuck = awaits_the_start(table)
    if not is_stuck:
        raise UserError("only_host")
    if waited < _OPEN_TO_ALL_AFTER[type(order)]:
        raise UserError("too_soon")


def _check_person_order(
    order: c.PersonOrder, table: Table, watchers: Sequence[Watcher], by: bytes | None
) -> None:
    if isinstance(order, c.Remove) and table.is_on_loan and order.person.key == table.organiser:
        raise UserError("organiser_stays", name=order.person.name)
    # Whoever only minds the table cannot give away the organiser's claim to it, though they can pass it on.
    is_minded = table.is_on_loan and by != table.organiser
    if isinstance(order, c.Promote) and is_minded and not table.contact_of(order.person.key or b""):
        raise UserError("only_host")
    if order.person not in targets(type(order), table, watchers, by):
        raise UserError("person_gone", name=order.person.name)
    if isinstance(order, c.AnswerClaim) and order.claimant != claimant_of(order.person, watchers):
        raise UserError("no_claim")
    if isinstance(order, c.GiveTokens) and not 0 < abs(order.tokens) <= _MOST_TOKENS:
        raise UserError("token_count", most=_MOST_TOKENS)
    if isinstance(order, c.SeatWatcher):
        if order.instead is None and not table.has_room:
            raise UserError("table_full")
        if order.instead and order.instead not in bots_for_good(table):
            raise UserError("person_gone", name=order.instead.name)


def targets(
    kind: type[c.PersonOrder], table: Table, watchers: Sequence[Watcher], by: bytes | None
) -> list[Person]:
    """Everyone whom such an order may name. Raises UserError if this is no time for one."""
    board, players, in_lobby = table.board, table.players, table.board.phase == "lobby"
    if issubclass(kind, c.Readmit):
        return [Person(each.name, each.key) for each in table.removed]
    if issubclass(kind, c.SeatWatcher):
        _need_match(table)
        if board.rules.match == "single":
            raise UserError("single_hand")
        return [Person(each.name) for each in watchers if each.wants_seat]
    if issubclass(kind, c.Remove):
        others = [each for each in players if each.key not in (table.host, by)]
        removable = [each for each in others if (not table.has_removed(each.key) if each.key else in_lobby)]
        watching = [Person(each.name) for each in watchers if each.key not in (table.host, by)]
        return [Person(each.name, each.key) for each in removable] + watching
    if issubclass(kind, c.AnswerClaim):
        return [each for each in claimable(table) if claimant_of(each, watchers)]
    if issubclass(kind, c.SetBotLevel):
        if not in_lobby:
            raise UserError("bots_in_lobby")
        found = [each for each in players if each.status == "bot"]
    elif issubclass(kind, c.GiveTokens):
        if board.rules.match == "single" or board.phase == "over":
            raise UserError("no_head_start")
        found = list(players) if in_lobby else [players[seat] for seat in board.still_in]
    elif issubclass(kind, (c.RetireBot, c.KeepBot)):
        _need_match(table)
        found = [players[seat] for seat in board.still_in if players[seat].status == "left"]
    elif issubclass(kind, c.StandIn):
        found = [each for each in players if each.status == "away"]
        playing = [players[seat] for seat in board.still_in if table.in_match]
        found += [each for each in playing if each.status == "here" and each.key != by]
    elif issubclass(kind, (c.Nudge, c.Promote)):
        found = [each for each in players if each.status == "here" and each.key != by]
    else:
        assert_never(kind)
    return [Person(each.name, each.key) for each in found]


def claimable(table: Table) -> list[Person]:
    """List those whose seat somebody on another device may ask for."""
    gone = [each for each in table.players if each.status in ("away", "left") and each.key != table.host]
    return [Person(each.name, each.key) for each in gone if each.key and not table.has_removed(each.key)]


def namesake(name: str, table: Table) -> Person | None:
    """Find the away player whom somebody who arrives under that name may be."""
    return next((each for each in claimable(table) if folded(each.name) == folded(name)), None)


def claimant_of(person: Person, watchers: Sequence[Watcher]) -> bytes | None:
    return next((each.key or None for each in watchers if each.claims and each.claims == person.key), None)


def bots_for_good(table: Table) -> list[Person]:
    """Those whose seat a late arrival may take."""
    return [Person(each.name, each.key) for each in table.players if each.is_bot_for_good]


def seat_of(person: Person, table: Table) -> int | None:
    people = [Person(each.name, each.key) for each in table.players]
    return people.index(person) if person in people else None


def _need_match(table: Table) -> None:
    if not table.in_match:
        raise UserError("no_match_on")
