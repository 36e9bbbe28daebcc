"""The ways to give up a table or a seat: quitting, adjourning, closing, and passing the table on."""

from ono99lan.errors import UserError
from ono99lan.model import commands as c
from ono99lan.model.events import Paused
from ono99lan.model.notices import NoHeir
from ono99lan.table.context import Context
from ono99lan.table.guest.guest import Guest
from ono99lan.table.links.inbound import Inbound
from ono99lan.table.links.link import Link
from ono99lan.table.records import Ended
from ono99lan.table.roles import Hosting, Roles
from ono99lan.wire.fallback_text import adjourned


class Leaving:
    def __init__(self, context: Context, guest: Guest, inbound: Inbound, roles: Roles) -> None:
        self._context = context
        self._guest = guest
        self._inbound = inbound
        self._roles = roles

    def leave(self, command: c.LeavingCommand) -> None:
        role = self._roles.role
        if not isinstance(role, Hosting):
            if isinstance(command, c.CloseTable):
                raise UserError("only_host_closes")
            self._guest.resign()
            self._roles.finish()
        elif isinstance(command, c.Quit):
            self._quit(role, command.heir)
        else:
            self._close(role)

    def promote(self, role: Hosting, person: c.Person) -> None:
        if not role.host.may_hand_over_and_stay:
            raise UserError("too_few_to_hand_over")
        heir = self._checked_heir(role, person)
        role.host.order(c.Promote(person), self._context.key)
        self._roles.hand_over(role.host, heir)

    def _checked_heir(self, role: Hosting, person: c.Person) -> bytes:
        role.host.check(c.Promote(person), self._context.key)
        if person.key not in [each.link.key for each in role.scout.heirs.reachable()]:
            raise UserError("cannot_be_reached", name=person.name)
        assert person.key
        return person.key

    def _quit(self, role: Hosting, chosen: c.Person | None) -> None:
        heirs = role.scout.heirs
        if chosen:
            heir, table = self._checked_heir(role, chosen), self._context.table
            # A phone that runs the table goes on running it.
            if table.organiser_seat == table.seat_of(table.host):
                role.host.order(c.Promote(chosen), self._context.key)
            role.host.hand_over(heir, stays=False)
        elif reachable := heirs.reachable():
            role.host.hand_over(reachable[0].link.key, stays=False)
        elif not self._context.table.in_match and not self._context.table.is_in_mid_series:
            self._close(role)
        elif heirs.present():
            # A match that nobody can take over stays ours to resume, and its guests wait for that.
            self._guest.show(NoHeir())
        self._roles.finish()

    def _pause_for_everyone(self, role: Hosting) -> None:
        """Keep a bot from playing for whoever is the last to come back. A phone may be asleep now."""
        table = self._context.table
        has_guests = role.host.attendees.remote() or self._context.durable.carried.has_phones
        if table.has_match_at_stake and table.in_match and not table.paused and has_guests:
            here = tuple(
                each.key
                for each in table.players
                if each.key
                and (each.status == "here" or (each.status == "away" and not table.contact_of(each.key)))
            )
            role.host.writer.append(Paused(True, here))

    def adjourn(self, role: Hosting) -> None:
        if not self._context.table.has_match_at_stake:
            self._close(role)
            return
        self._pause_for_everyone(role)
        for link in self._everyone(role):
            link.send(adjourned(self._context.table.branch))
        self._roles.finish(None if self._context.solo else UserError("adjourned"))

    def _close(self, role: Hosting) -> None:
        self._pause_for_everyone(role)
        self._context.record(Ended(closed=True))
        for link in self._everyone(role):
            link.close("closed")
        self._roles.finish()

    def _everyone(self, role: Hosting) -> list[Link]:
        """All callers, and the seats that this laptop carries."""
        links = [each.link for each in role.host.attendees]
        carried = [each for each in links if not each.address and each.key != self._context.key]
        return [*self._inbound.admitted(), *carried]
