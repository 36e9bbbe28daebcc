"""Turns a connection around, so that a peer behind a firewall can be a listener on a link that it dialled."""

from ono99lan.table.context import Context
from ono99lan.table.links.inbound import Inbound, InboundLink
from ono99lan.table.links.link import Link
from ono99lan.table.links.outbound import Outbound, OutboundLink
from ono99lan.wire import messages as m

# By then the other would have dialled us, if it could.
_ONE_WAY_SECONDS = 3.5


class Turning:
    def __init__(self, context: Context, inbound: Inbound, outbound: Outbound) -> None:
        self._context = context
        self._inbound = inbound
        self._outbound = outbound
        self._one_way_since: dict[OutboundLink, float] = {}
        self._offered: set[OutboundLink] = set()

    def offer(self, to: tuple[str, ...]) -> None:
        """To each listener of these roles that has no link of its own to us."""
        now, callers = self._context.now, {link.key for link in self._inbound.admitted()}
        one_way = [
            link
            for link, role in self._outbound.roles()
            if role.role in to and link.key not in callers and not link.is_turned
        ]
        self._one_way_since = {link: self._one_way_since.get(link, now) for link in one_way}
        for link, since in self._one_way_since.items():
            if now - since >= _ONE_WAY_SECONDS:
                self._one_way_since[link] = now
                self._offered = {link, *(each for each in self._offered if each.open)}
                link.send(m.TurnAround())

    def has_offered(self, link: OutboundLink) -> bool:
        return link in self._offered

    def accept(self, link: InboundLink) -> None:
        if (
            not link.is_turned
            and self._context.table.knows(link.key)
            and not self._outbound.has_link_to(link.key)
        ):
            link.send(m.TurnAround())
            self._inbound.release(link)
            self._outbound.take(link)

    def complete(self, link: OutboundLink) -> Link:
        """The listener has agreed."""
        self._outbound.release(link)
        return self._inbound.take(link)
