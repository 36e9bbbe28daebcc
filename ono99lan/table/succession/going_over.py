"""The other branch of the match that a peer is heading for, until it sits there or gives up."""

from typing import NamedTuple

from ono99lan.errors import UserError
from ono99lan.model.fields import Contact
from ono99lan.model.notices import Declined
from ono99lan.table.context import Context
from ono99lan.table.guest.guest import Guest
from ono99lan.table.links.outbound import Outbound

# Enough for a host behind a firewall to call us.
_FOLLOW_SECONDS = 12


class Heading(NamedTuple):
    branch: bytes | None
    until: float


class GoingOver:
    def __init__(self, context: Context, guest: Guest, outbound: Outbound) -> None:
        self._context = context
        self._guest = guest
        self._outbound = outbound
        self.heading: Heading | None = None

    def head_for(self, branch: bytes | None, host: Contact) -> None:
        self._outbound.vouch(self._context.key, host)
        self.heading = Heading(branch, self._context.now + _FOLLOW_SECONDS)

    def stop(self) -> None:
        self.heading = None

    def give_up_if_late(self) -> None:
        if self.heading and self._context.reached_or_wake(self.heading.until):
            self.stop()
            self._guest.show(Declined(UserError("rival_unreachable")))
