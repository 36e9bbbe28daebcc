"""A peer's roles, and every change between them. `protocol/v1/states.md` has the same machine."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import assert_never

from ono99lan.errors import NotSeated, UserError
from ono99lan.model.fields import Contact
from ono99lan.model.notices import HostLost, LossCause
from ono99lan.model.split import Rival
from ono99lan.table.context import Context
from ono99lan.table.effects import Finish
from ono99lan.table.guest.guest import Guest
from ono99lan.table.host.host import Host
from ono99lan.table.host.scout import Scout
from ono99lan.table.links.inbound import Inbound
from ono99lan.table.links.link import Link
from ono99lan.table.links.outbound import Outbound
from ono99lan.table.records import Logged
from ono99lan.table.state_machine import StateMachine, Transitions
from ono99lan.table.succession.election import Election
from ono99lan.table.succession.going_over import GoingOver
from ono99lan.table.succession.recovery import whole_hand
from ono99lan.table.succession.search import Search
from ono99lan.wire import messages as m

_REDIAL_SECONDS = 0.5
# Time to find the branch that our host has gone to, before we elect another.
_LOOK_SECONDS = 3


class Starting:
    """Nothing has been asked of it yet."""


class Joining:
    """It is on its way to one host: dialling, shaking hands, or reading the welcome."""


class Following:
    """It has a host, and that host's log."""


@dataclass
class Electing:
    """It has no host. It sits at one if it finds one, and meanwhile votes and may stand."""

    election: Election
    search: Search
    cause: LossCause


@dataclass
class Hosting:
    """It writes the log. Its own player follows that as any guest does, over a local link."""

    host: Host
    scout: Scout


class Finished:
    """It is done with the table."""


PeerRole = Starting | Joining | Following | Electing | Hosting | Finished
# Every way from one host to another leads through Electing, where the old host's lease is waited out.
TRANSITIONS: Transitions = {
    Starting: (Hosting, Joining, Electing, Finished),
    Joining: (Following, Electing, Finished),
    Following: (Electing, Finished),
    Electing: (Joining, Hosting, Finished),
    Hosting: (Electing, Finished),
    Finished: (),
}


class Roles:
    def __init__(
        self,
        context: Context,
        guest: Guest,
        inbound: Inbound,
        outbound: Outbound,
        tell_role: Callable[[], None],
    ) -> None:
        self._context = context
        self._guest = guest
        self._inbound = inbound
        self._outbound = outbound
        self._tell_role = tell_role
        self.going_over = GoingOver(context, guest, outbound)
        self._start()
        self.is_restarting = False
        # It doubles each time, so that a link that comes and goes does not keep the table moving.
        self._patience = 1

    def _start(self) -> None:
        self._machine: StateMachine[PeerRole] = StateMachine(self._context, "role", TRANSITIONS, Starting())
        self.role = self._machine.state
        self.host: Host | None = None
        self.election: Election | None = None
        self.finished = False

    def restart(self) -> None:
        """Drop every link, and go on at the next input from what is durable, as after a crash."""
        self._close_links()
        self._guest.detach()
        self.going_over.stop()
        self._start()
        self.is_restarting = True

    def _become(self, role: PeerRole) -> None:
        self._machine.become(role)
        self.is_restarting = False
        self.role = role
        self.host = role.host if isinstance(role, Hosting) else None
        self.election = role.election if isinstance(role, Electing) else None
        self.finished = isinstance(role, Finished)

    def join(self) -> None:
        self._become(Joining())
        self._outbound.dial(0)

    def resume(self) -> None:
        """Go on from the journal, on its own branch."""
        context, durable, table = self._context, self._context.durable, self._context.table
        # A host that has since voted in a later term, or resigned, has to win the table again.
        was_host = table.host == context.key and durable.promised == context.log.term
        if was_host and not durable.promise.left and (host := Host.resume(context)):
            self.host_at(host)
        elif context.solo:
            self.finish(UserError("no_cards_saved"))
        else:
            self.lose_host("resumed")

    def sit(self, link: Link) -> None:
        """Ask the host at the end of this link for a place."""
        if not isinstance(self.role, Joining | Hosting):
            self._become(Joining())
        self._outbound.hang_up(but=link)
        self._guest.sit(link)

    def hear_host(self, link: Link, message: m.Message) -> None:
        context, guest = self._context, self._guest
        if isinstance(message, m.Handover | m.Moving) and guest.seated:
            link.close()
            guest.end_loyalty()
            if isinstance(message, m.Moving):
                self._outbound.vouch(link.key, message.to.host)
                self.lose_host("moved").hold_back(_LOOK_SECONDS)
                return
            if message.secret and whole_hand(context.log, message.secret):
                context.record(Logged(secret=message.secret))
            self.lose_host("promotion" if message.stays else "handover", message)
            return
        guest.hear(link, message)
        if isinstance(self.role, Joining) and guest.seated:
            self._become(Following())
            self.going_over.stop()
            if context.durable.promised > context.log.term and context.table.knows(context.key):
                # Back on a branch where we had voted in a later term. Sitting again calls that election.
                link.close()

    def lose_host(self, cause: LossCause = "silence", handover: m.Handover | None = None) -> Election:
        """For a host, this is stepping down. It owes no loyalty to itself."""
        context, guest, host, was_seated = self._context, self._guest, self.host, self._guest.seated
        guest.detach()
        loyal_until = 0 if host else guest.loyal_until
        election = Election(context, self._inbound, loyal_until, cause == "resumed", handover)
        self._become(Electing(election, Search(context, guest, self._outbound, election), cause))
        if host:
            host.step_down()
            self._outbound.end_probes()
        if host or handover or cause == "moved":
            self._outbound.dial_afresh()
        # At once, for an election may be won in this very step, and guests must know to sit down again.
        self._tell_role()
        if was_seated or cause == "resumed":
            guest.show(HostLost(cause))
        return election

    def hand_over(self, host: Host, heir: bytes) -> None:
        """And stay at the table."""
        self.lose_host("promotion", host.hand_over(heir, stays=True))

    def take_over(self) -> None:
        context, host = self._context, self.host
        # With nobody to gather, a host need not stop being one for a moment.
        alone = host is not None and not host.attendees.remote() and not self._outbound.roles()
        if host and host.is_short_of_voters:
            self.lose_host("going_on")
        if self.election is None:
            raise UserError("nothing_to_take_over")
        if not context.may_take_over:
            raise UserError("cannot_take_over")
        self.going_over.stop()
        self.election.choose_to_go_on(alone)

    def follow_rival(self, host: bytes | None) -> None:
        rival = next((each for each in self._guest.rivals if host in (None, each.host.key)), None)
        if rival is None:
            raise UserError("nobody_to_follow")
        if self._context.carried:
            raise UserError("cannot_follow")
        self._go_to(rival)

    def _go_to(self, rival: Rival) -> None:
        if self.host:
            for attendee in self.host.attendees.remote():
                attendee.link.send(m.Moving(rival))
        else:
            self._guest.resign()
        self._head_for(rival.branch, rival.host)

    def keep_to(self, branch: bytes | None, host: Contact) -> None:
        """A carried seat goes to the branch that its laptop is on."""
        if self.going_over.heading is None and isinstance(self.role, Following | Electing):
            self._guest.resign()
            self._head_for(branch, host)

    def _head_for(self, branch: bytes | None, host: Contact) -> None:
        self.going_over.head_for(branch, host)
        if isinstance(self.role, Electing):
            self._guest.show(HostLost("following"))
        else:
            self.lose_host("following")

    def finish(self, error: UserError | None = None) -> None:
        if self.finished:
            return
        self._become(Finished())
        self._close_links()
        self._context.emit(Finish(self._context.key, error))

    def _close_links(self) -> None:
        for link in (*self._inbound.links.values(), *self._outbound.links.values(), self._guest.link):
            if link:
                link.close()

    def advance(self) -> bool:
        """Do what this role does unasked, and say whether the role changed."""
        link = self._guest.link
        match role := self.role:
            case Starting() if self.is_restarting and self._context.durable.log:
                self.resume()
            case Starting() if self.is_restarting:
                self.join()
            case Starting() | Finished():
                return False
            case Joining() if self._context.durable.log is None:
                if not self._outbound.links and not (link and link.open):
                    self.finish(NotSeated("table_silent"))
                return False
            case Joining() | Following():
                if not (link and link.open):
                    self.lose_host()
            case Electing():
                self._search(role)
            case Hosting():
                self._keep_table(role)
            case _:
                assert_never(role)
        if self.role is not role:
            return True
        self._tell_role()
        return False

    def host_at(self, host: Host) -> None:
        self._become(Hosting(host, Scout(self._context, host, self._guest, self._inbound, self._outbound)))
        self._outbound.hang_up()

    def _search(self, role: Electing) -> None:
        context, search, going_over = self._context, role.search, self.going_over
        going_over.give_up_if_late()
        link = None if going_over.heading else search.advance()
        if not (link or going_over.heading) and (rival := search.rivals.to_join):
            self._head_for(rival.branch, rival.host)
        if going_over.heading:
            link = search.host_on(going_over.heading.branch)
        if link:
            self.sit(link)
        elif not going_over.heading and (won := role.election.advance()):
            self.host_at(Host.succeed(context, won))
        else:
            self._outbound.dial(_REDIAL_SECONDS)

    def _keep_table(self, role: Hosting) -> None:
        host, scout = role.host, role.scout
        if self._context.solo:
            host.advance(gives_way=False)
            return
        host.advance(
            gives_way=self._context.table.is_on_loan and scout.heirs.is_organiser_back(self._patience)
        )
        scout.advance()
        if scout.is_outranked:
            self.lose_host()
        elif rival := scout.rivals.to_join:
            self._go_to(rival)
        elif heir := scout.heirs.better_host(self._patience):
            self._patience *= 2
            self.hand_over(host, heir)
        elif host.must_go_on:
            self.take_over()
