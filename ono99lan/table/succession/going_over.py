"""A peer's way to another line of the match: whether it wants the main one, and which it is heading for."""

from typing import NamedTuple

from ono99lan.errors import UserError
from ono99lan.model.fields import Contact
from ono99lan.model.notices import Declined
from ono99lan.model.split import Rival, summary_of
from ono99lan.table.context import Context
from ono99lan.table.guest.guest import Guest
from ono99lan.table.links.outbound import Outbound

_PREFER_MAIN_SECONDS = 15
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
        self._prefers_main_until = 0.0

    def prefer_main(self, wanted: bool) -> None:
        """`resume` and `join` mean the main line, until the player chooses something on this one."""
        self._prefers_main_until = self._context.now + _PREFER_MAIN_SECONDS if wanted else 0

    def preferred_line(self) -> Rival | None:
        """Not one that is only fuller so far: the rest of our own may be a moment behind us."""
        rivals = self._guest.rivals
        if not rivals or not rivals[0].main or self._context.now >= self._prefers_main_until:
            return None
        main, were_here = rivals[0], summary_of(self._context.table).people_here
        return main if main.majority or (main.summary and main.summary.people_here >= were_here) else None

    def head_for(self, branch: bytes | None, host: Contact) -> None:
        self._outbound.vouch(self._context.key, host)
        self.heading = Heading(branch, self._context.now + _FOLLOW_SECONDS)

    def stop(self) -> None:
        self.heading = None

    def give_up_if_late(self) -> None:
        if self.heading and self._context.reached_or_wake(self.heading.until):
            self.stop()
            self._guest.show(Declined(UserError("rival_unreachable")))
