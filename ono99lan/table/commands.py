"""Carries out one seat's commands. They wait a moment while the table changes hands on purpose."""

from typing import assert_never

from ono99lan.errors import ErrorCode, UserError
from ono99lan.model import commands as c
from ono99lan.model.error_codes import RefusalCode
from ono99lan.model.notices import Declined, HeadStartPromised, SeatPromised
from ono99lan.model.permissions import check_order
from ono99lan.table.context import Context
from ono99lan.table.guest.guest import Guest
from ono99lan.table.guest.seat_bot import SeatBot
from ono99lan.table.leaving import Leaving
from ono99lan.table.links.link import Link
from ono99lan.table.roles import Electing, Hosting, Roles
from ono99lan.wire.fallback_text import refused
from ono99lan.wire.frames import read_order
from ono99lan.wire.messages import GiveOrder

_HOLD_SECONDS = 3
_REFUSALS: dict[ErrorCode, RefusalCode] = {"only_host": "not_allowed", "too_soon": "too_soon"}


class Commands:
    def __init__(self, context: Context, guest: Guest, bot: SeatBot, roles: Roles, leaving: Leaving) -> None:
        self._context = context
        self._guest = guest
        self._bot = bot
        self._roles = roles
        self._leaving = leaving
        self._held: tuple[c.TableCommand, ...] = ()
        self._held_until = 0.0
        self._is_changing_host = False

    def obey(self, command: c.TableCommand) -> None:
        if self._held or self._must_wait(command):
            self._hold(command)
        else:
            self._carry_out(command)

    def advance(self) -> bool:
        """Says whether a command that was held has been carried out."""
        role = self._roles.role
        if isinstance(role, Electing):
            is_recent = self._context.now < role.election.began + _HOLD_SECONDS
            self._is_changing_host = is_recent and role.cause in ("promotion", "going_on")
        elif self._is_changing_host and self._guest.seated:
            self._is_changing_host = isinstance(role, Hosting) and role.host.expects_guests
        if not self._held:
            return False
        if self._must_wait(self._held[0]) and not self._context.reached_or_wake(self._held_until):
            return False
        command, self._held, self._is_changing_host = self._held[0], self._held[1:], False
        self._carry_out(command)
        return True

    def roll_back(self) -> None:
        """What is held may be what meets the bug. Somebody who is on their way out is not kept, though."""
        self._held = tuple(each for each in self._held if each == c.Quit())

    def _hold(self, command: c.TableCommand) -> None:
        if not self._held:
            self._held_until = self._context.now + _HOLD_SECONDS
        self._held += (command,)

    def _must_wait(self, command: c.TableCommand) -> bool:
        role = self._roles.role
        if self._is_changing_host or not isinstance(role, Hosting):
            return self._is_changing_host
        # A guest who has only just sat down has not been dialled yet.
        if isinstance(command, c.Promote) or (
            isinstance(command, c.Quit) and not role.scout.heirs.reachable()
        ):
            return role.scout.heirs.is_finding_out
        return False

    def _carry_out(self, command: c.TableCommand) -> None:
        try:
            if isinstance(command, c.Request):
                self._guest.request(command)
            elif isinstance(command, c.Order):
                self._order(command)
            elif isinstance(command, c.RequestHint):
                self._bot.hint()
            elif isinstance(command, c.TakeOver):
                self._roles.take_over()
            elif isinstance(command, c.FollowRival):
                self._roles.follow_rival(command.host)
            elif isinstance(command, c.LeavingCommand):
                self._leaving.leave(command)
            else:
                assert_never(command)
        except UserError as error:
            self._guest.show(Declined(error))

    def _order(self, order: c.Order) -> None:
        role, context = self._roles.role, self._context
        if isinstance(role, Hosting):
            self._judge(role, order, context.key)
        elif isinstance(order, c.Pause) and not self._guest.seated_view().runs_table:
            check_order(order, context.table, (), context.table.host, 0)
            self._guest.request(c.RequestPause())
            raise UserError("pause_asked")
        else:
            self._guest.send_order(order)
        # The log shows every other order at once.
        if isinstance(order, c.SeatWatcher):
            self._guest.show(SeatPromised(order.person.name))
        elif isinstance(order, c.GiveTokens):
            board = context.table.board
            if board.rules.match == "score" and board.phase == "playing":
                self._guest.show(HeadStartPromised(order.person.name))

    def hear_order(self, link: Link, message: GiveOrder) -> None:
        """Carry out a guest's order at the host, or tell that guest why not."""
        role, order = self._roles.role, read_order(message)
        assert isinstance(role, Hosting), "only a host has attendees"
        if order is None:
            link.send(refused("not_allowed"))
        elif isinstance(order, c.Nudge) and not link.chat_credit.take(self._context.now):
            link.send(refused("too_soon"))
        else:
            try:
                self._judge(role, order, link.key)
            except UserError as error:
                link.send(refused(_REFUSALS.get(error.code, "wrong_time")))

    def _judge(self, role: Hosting, order: c.Order, by: bytes) -> None:
        host, context = role.host, self._context
        host.check(order, by)
        if isinstance(order, c.Adjourn):
            self._leaving.adjourn(role)
        elif isinstance(order, c.Promote) and by == context.key and self._is_at_a_laptop(role, order.person):
            self._leaving.promote(role, order.person)
        elif isinstance(order, c.StartMatch) and host.absent_voters and host.is_short_of_voters:
            # No match is at stake yet, so guests who have vanished do not hold up the next.
            self._roles.take_over()
            self._hold(order)
        else:
            host.order(order, by)

    def _is_at_a_laptop(self, role: Hosting, person: c.Person) -> bool:
        attendee = role.host.attendees.get(person.key)
        return attendee is not None and attendee.sit.port > 0
