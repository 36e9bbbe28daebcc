"""Who may do what to whom."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from ono99lan.bots import LEVELS
from ono99lan.errors import UserError
from ono99lan.model import commands as c
from ono99lan.model.commands import Person
from ono99lan.model.permissions import bots_for_good, seat_of, targets
from ono99lan.model.seat_view import SeatView
from ono99lan.player.offers.actions import may_order
from ono99lan.player.offers.commands import Action, SetMute
from ono99lan.rules.match import head_start_points
from ono99lan.text import actions as say
from ono99lan.text import status, words
from ono99lan.text.language import with_commas


class Listed(NamedTuple):
    person: Person
    text: str


def everyone(view: SeatView, muted: Collection[str]) -> list[Listed]:
    """The players in the order of their seats, and then the watchers."""
    players = enumerate(view.table.players)
    listed = [Listed(Person(each.name, each.key), status.who(view, seat)) for seat, each in players]
    listed += [
        Listed(Person(each.name), with_commas([each.name, words.wish(each)])) for each in view.watchers
    ]
    return [
        Listed(person, with_commas([text, say.MUTED()]) if person.name in muted else text)
        for person, text in listed
    ]


def waiting_for_a_seat(view: SeatView) -> list[Person]:
    """Those whom this seat could deal in, and has not promised to."""
    unpromised = [each for each in view.watchers if not each.promised]
    try:
        return targets(c.SeatWatcher, view.table, unpromised) if view.role == "host" else []
    except UserError:
        return []


def readmissions(view: SeatView) -> list[Action]:
    removed = targets(c.Readmit, view.table, view.watchers) if view.role == "host" else []
    return [Action(c.Readmit(each), say.READMIT(name=each.name)) for each in removed]


def actions_about(view: SeatView, person: Person, muted: Collection[str]) -> list[Action]:
    """Empty if that person has gone."""
    seat = seat_of(person, view.table)
    offers = _for_a_watcher(view, person) if seat is None else _for_a_player(view, person, seat)
    actions = [Action(order, label, help_) for order, label, help_ in offers if may_order(view, order)]
    chats = person in chatters(view)
    if chats:
        is_muted = person.name in muted
        label = say.UNMUTE() if is_muted else say.MUTE()
        actions.append(Action(SetMute(person.name, not is_muted), label, say.MUTE_HELP()))
    if may_order(view, c.Remove(person)):
        actions.append(Action(c.Remove(person), say.REMOVE(), say.REMOVE_HELP() if chats else ""))
    return actions


def _for_a_watcher(view: SeatView, person: Person) -> Iterator[tuple[c.Order, str, str]]:
    yield c.SeatWatcher(person), say.NEW_SEAT(), say.NEW_SEAT_HELP()
    for bot in bots_for_good(view.table):
        yield c.SeatWatcher(person, bot), say.SEAT_INSTEAD(name=bot.name), ""


def _for_a_player(view: SeatView, person: Person, seat: int) -> Iterator[tuple[c.Order, str, str]]:
    board, player = view.board, view.table.players[seat]
    if seat not in view.own_seats:
        yield c.Nudge(person), say.NUDGE(), say.NUDGE_HELP()
    if view.table.in_match and seat in board.still_in and not player.stood_in:
        if player.status == "here":
            yield c.StandIn(person), say.STAND_IN_FOR_IDLE(), say.STAND_IN_FOR_IDLE_HELP()
        else:
            yield c.StandIn(person), say.STAND_IN(), ""
    if player.retiring:
        yield c.KeepBot(person), say.KEEP(), ""
    else:
        yield c.RetireBot(person), say.RETIRE(), say.RETIRE_HELP()
    for level in LEVELS:
        if level != player.level:
            yield c.SetBotLevel(person, level), say.SET_LEVEL(level=words.value_name(level)), ""
    if board.rules.match == "score":
        points = head_start_points(board.rules, 1)
        yield c.GiveTokens(person), say.give_points(points), say.GIVE_TOKEN_HELP()
        if player.extra_tokens:
            yield c.GiveTokens(person, -1), say.take_points(points), ""
    else:
        yield c.GiveTokens(person), say.GIVE_TOKEN(), say.GIVE_TOKEN_HELP()
        if player.extra_tokens if board.phase == "lobby" else board.standings[seat].tokens:
            yield c.GiveTokens(person, -1), say.TAKE_TOKEN(), ""
    if person.key in view.heirs:
        yield c.Promote(person), say.PROMOTE(), say.PROMOTE_HELP()


def chatters(view: SeatView) -> list[Person]:
    players = [
        each for seat, each in enumerate(view.table.players) if each.key and seat not in view.own_seats
    ]
    return [Person(each.name, each.key) for each in players] + [Person(each.name) for each in view.watchers]
