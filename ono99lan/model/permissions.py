"""Which orders are open at a table, and against whom. A seat offers by these, and the host judges by them."""

from collections.abc import Sequence
from typing import assert_never

from ono99lan.errors import UserError
from ono99lan.model import commands as c
from ono99lan.model.commands import Person
from ono99lan.model.table import Table, Watcher

_MOST_TOKENS = 99


def check_order(order: c.Order, table: Table, watchers: Sequence[Watcher]) -> None:
    """Raises UserError unless the host may give this order now."""
    board, in_lobby = table.board, table.board.phase == "lobby"
    match order:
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
        case c.SetRules(rules):
            if rules != board.rules and not in_lobby:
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
            _check_person_order(order, table, watchers)


def _check_person_order(order: c.PersonOrder, table: Table, watchers: Sequence[Watcher]) -> None:
    if isinstance(order, c.Remove) and table.is_on_loan and order.person.key == table.organiser:
        raise UserError("organiser_stays", name=order.person.name)
    if order.person not in targets(type(order), table, watchers):
        raise UserError("person_gone", name=order.person.name)
    if isinstance(order, c.GiveTokens) and not 0 < abs(order.tokens) <= _MOST_TOKENS:
        raise UserError("token_count", most=_MOST_TOKENS)
    if isinstance(order, c.SeatWatcher):
        if order.instead is None and not table.has_room:
            raise UserError("table_full")
        if order.instead and order.instead not in bots_for_good(table):
            raise UserError("person_gone", name=order.instead.name)


def targets(kind: type[c.PersonOrder], table: Table, watchers: Sequence[Watcher]) -> list[Person]:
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
        others = [each for each in players if each.key != table.host]
        removable = [each for each in others if (not table.has_removed(each.key) if each.key else in_lobby)]
        return [Person(each.name, each.key) for each in removable] + [Person(each.name) for each in watchers]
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
        found += [each for each in playing if each.status == "here" and each.key != table.host]
    elif issubclass(kind, (c.Nudge, c.Promote)):
        found = [each for each in players if each.status == "here" and each.key != table.host]
    else:
        assert_never(kind)
    return [Person(each.name, each.key) for each in found]


def bots_for_good(table: Table) -> list[Person]:
    """Those whose seat a late arrival may take."""
    return [Person(each.name, each.key) for each in table.players if each.is_bot_for_good]


def seat_of(person: Person, table: Table) -> int | None:
    people = [Person(each.name, each.key) for each in table.players]
    return people.index(person) if person in people else None


def _need_match(table: Table) -> None:
    if not table.in_match:
        raise UserError("no_match_on")
