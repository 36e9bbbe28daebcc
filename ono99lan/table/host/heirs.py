"""Finds out which guests can be dialled, so that the table goes only where the others can follow."""

from ono99lan.model import limits
from ono99lan.table.context import NEVER, Context
from ono99lan.table.host.attendees import Attendee
from ono99lan.table.host.host import Host
from ono99lan.table.links.outbound import Outbound, OutboundLink

# A firewall can change its mind, as when its question is answered, and a probe can be lost.
_PROBE_SECONDS = 30
_RETRY_SECONDS = 5
_STEADY_SECONDS = 10
_TURNED_SECONDS = 1


class Heirs:
    def __init__(self, context: Context, host: Host, outbound: Outbound) -> None:
        self._context = context
        self._host = host
        self._attendees = host.attendees
        self._outbound = outbound
        self._probes: dict[Attendee, OutboundLink] = {}
        self._answers: dict[Attendee, bool] = {}
        self._next_probe: dict[Attendee, float] = {}
        self._seen: object = None
        self._due = NEVER
        self._has_turned_link = False

    def present(self) -> list[Attendee]:
        """The other voters who are here, in the order in which they should inherit."""
        context, table = self._context, self._context.table
        voters = sorted(table.voters, key=lambda key: key != table.organiser)
        attendees = (self._attendees.get(key) for key in voters if key != context.key)
        return [each for each in attendees if each]

    def reachable(self) -> list[Attendee]:
        return [each for each in self.present() if self._answers.get(each)]

    @property
    def is_finding_out(self) -> bool:
        return any(each not in self._answers for each in self._next_probe)

    def is_organiser_back(self, patience: float) -> bool:
        """For long enough to be trusted with the table. `patience` multiplies that time."""
        context = self._context
        organiser = next(
            (each for each in self.reachable() if each.link.key == context.table.organiser), None
        )
        return (
            organiser is not None
            and context.now >= organiser.sat_at + _STEADY_SECONDS * patience
            and context.now - organiser.link.heard < 2 * limits.PING_SECONDS
            and self._host.may_hand_over_and_stay
        )

    def better_host(self, patience: float) -> bytes | None:
        """Somebody who should have the table now."""
        context, host = self._context, self._host
        if context.table.is_on_loan and host.is_at_rest and self.is_organiser_back(patience):
            return self.reachable()[0].link.key
        if self._has_turned_link and host.may_hand_over_and_stay:
            # They could not dial us, so nor can a newcomer.
            for heir in self.reachable():
                if heir.link.is_turned and context.now >= heir.sat_at + _TURNED_SECONDS * patience:
                    return heir.link.key
        return None

    def advance(self) -> bool:
        """Says whether anything may have changed."""
        context, seen = self._context, (self._attendees.changes, self._context.table.voters)
        if seen == self._seen and not self._probes and context.now < self._due:
            return False
        self._seen = seen
        self._has_turned_link = any(each.link.is_turned for each in self._attendees)
        self._hear_answers()
        listening = [each for each in self._attendees.remote() if each.sit.port]
        seated = [each for each in listening if context.table.knows(each.link.key)]
        self._answers = {each: self._answers[each] for each in seated if each in self._answers}
        self._next_probe = {each: self._next_probe.get(each, context.now) for each in seated}
        for attendee, at in self._next_probe.items():
            # A guest turns every caller away until it has read its welcome.
            if context.now >= at and attendee in self._attendees.with_log and attendee not in self._probes:
                self._probes[attendee] = self._outbound.probe((attendee.link.address, attendee.sit.port))
        self._due = min(self._next_probe.values(), default=NEVER)
        return True

    def _hear_answers(self) -> None:
        for attendee, probe in list(self._probes.items()):
            if probe.key or not probe.open:
                answered = self._answers[attendee] = probe.key == attendee.link.key
                self._next_probe[attendee] = self._context.now + (
                    _PROBE_SECONDS if answered else _RETRY_SECONDS
                )
                del self._probes[attendee]
                probe.close()
