"""Keeps a peer's callers told of its role, and of how its branch of the match stands."""

from ono99lan.model.seat_view import RoleName
from ono99lan.table.context import Context
from ono99lan.table.links.inbound import Inbound
from ono99lan.table.links.link import Link
from ono99lan.table.roles import Electing, Hosting, PeerRole
from ono99lan.table.succession.branches import report_branch
from ono99lan.wire import messages as m

_ON_THE_WIRE: dict[type, RoleName] = {Hosting: "host", Electing: "lost"}


class Announcer:
    def __init__(self, context: Context, inbound: Inbound) -> None:
        self._context = context
        self._inbound = inbound
        self._told: m.Role | None = None
        self._told_for: object = None

    def forget(self) -> None:
        """So that everyone is told again."""
        self._told = self._told_for = None

    def tell_role(self, role: PeerRole) -> None:
        durable, table = self._context.durable, self._context.table
        # All that the message depends on. A new host, term or branch comes only with a change of role.
        state = (role, durable.promise, table.contacts)
        if state == self._told_for:
            return
        self._told_for, name = state, _ON_THE_WIRE.get(type(role), "guest")
        contact = table.contact_of(table.host) if name == "guest" else None
        message = m.Role(name, durable.promised, table.branches, contact)
        if message != self._told:
            self._told = message
            for link in self._inbound.admitted():
                self.greet(link, role)

    def greet(self, link: Link, role: PeerRole) -> None:
        if self._told:
            link.send(self._told)
            if self._context.table.knows(link.key):
                self.tell_branch(role, [link])

    def tell_branch(self, role: PeerRole, links: list[Link]) -> None:
        """A host's own guests have its log instead."""
        context = self._context
        if isinstance(role, Hosting):
            links, present = (
                [each for each in links if not role.host.attendee(each)],
                [*role.host.attendees.present],
            )
        elif isinstance(role, Electing):
            present = [context.key]
        else:
            return
        if links:
            branch = report_branch(context.log, present)
            for link in links:
                link.send(branch)
