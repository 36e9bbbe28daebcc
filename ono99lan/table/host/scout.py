"""A host's own calls: to those who are missing, in case the match has gone on elsewhere, and to its heirs."""

from ono99lan.model import limits
from ono99lan.model.notices import LaptopsMissing, NoHeir
from ono99lan.table.context import Context
from ono99lan.table.guest.guest import Guest
from ono99lan.table.host.heirs import Heirs
from ono99lan.table.host.host import Host
from ono99lan.table.links.inbound import Inbound
from ono99lan.table.links.outbound import Outbound
from ono99lan.table.succession.rivals import RivalWatch

_CALM_SECONDS = 3
_EAGER_SECONDS = 0.5


class Scout:
    def __init__(
        self, context: Context, host: Host, guest: Guest, inbound: Inbound, outbound: Outbound
    ) -> None:
        self._context = context
        self._host = host
        self._guest = guest
        self._inbound = inbound
        self._outbound = outbound
        self.heirs = Heirs(context, host, outbound)
        self.rivals = RivalWatch(context, outbound)
        self.is_looking = False
        self._check_at = 0.0
        self._warned_of_no_heir = False

    @property
    def is_outranked(self) -> bool:
        """Whether an election has gone on without this host. Terms compare only within one branch."""
        log = self._context.log
        return self.is_looking and any(
            role.branch == log.table.branch and 0 < role.term - log.term <= limits.TERM_JUMP
            for _, role in self._outbound.roles()
        )

    def advance(self) -> None:
        if self.heirs.advance():
            self._tell_of_heirs()
        self._look_for_other_hosts()
        table = self._context.table
        missing = self._host.arrivals.missing_laptops if table.in_match or table.is_in_mid_series else ()
        is_news = bool(missing) and not self._guest.missing
        self._guest.note_missing(missing)
        if is_news:
            self._guest.show(LaptopsMissing())

    def _tell_of_heirs(self) -> None:
        heirs = tuple(each.link.key for each in self.heirs.reachable())
        self._guest.note_heirs(heirs)
        if not (heirs or self._warned_of_no_heir or self.heirs.is_finding_out) and self.heirs.present():
            self._warned_of_no_heir = True
            self._guest.show(NoHeir())

    def _look_for_other_hosts(self) -> None:
        context, host = self._context, self._host
        if not (self.is_looking or host.absent_voters or context.now >= self._check_at):
            return
        self._check_at = context.now + _EAGER_SECONDS
        self.is_looking = self._has_reason_to_look()
        if self.is_looking:
            self._outbound.dial(_CALM_SECONDS if host.live else _EAGER_SECONDS, host.attendees.present)
        else:
            self._outbound.hang_up()
        self.rivals.survey(host.attendees.present, hosts=True)
        host.tell_rivals(self.rivals.found)

    def _has_reason_to_look(self) -> bool:
        host, table = self._host, self._context.table
        if host.absent_voters or self.rivals.in_reach():
            return True
        present = {self._context.key, *host.attendees.present}
        missing = {each.key for each in self._outbound.contacts()} - present
        # On a branch the missing are no voters. And a successor that nobody has dialled may be out of reach.
        if table.branches or (host.writer.term > 1 and not host.attendees.remote()):
            return bool(missing)
        # Somebody who left has called, and has not sat down.
        return any(
            link.key in missing and link.age > limits.PING_SECONDS for link in self._inbound.admitted()
        )
