"""A peer's roles, and every change between them. `protocol/v1/states.md` has the same machine."""

from dataclasses import dataclass
from typing import assert_never

from ono99lan.errors import NotSeated, UserError
from ono99lan.model.notices import HostLost, LossCause, RivalFound
from ono99lan.model.seat_view import RoleName
from ono99lan.model.table import Table
from ono99lan.table.context import Context
from ono99lan.table.effects import Finish
from ono99lan.table.guest.guest import Guest
from ono99lan.table.host.host import Host
from ono99lan.table.links.inbound import Inbound
from ono99lan.table.links.link import Link
from ono99lan.table.links.outbound import Outbound, OutboundLink
from ono99lan.table.records import Ended, Logged
from ono99lan.table.state_machine import StateMachine, Transitions
from ono99lan.table.succession import branches
from ono99lan.table.succession.election import Election
from ono99lan.table.succession.recovery import whole_hand
from ono99lan.wire import messages as m

_REDIAL_SECONDS = 0.5
_SCOUT_SECONDS = 3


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


@dataclass
class Hosting:
    """It writes the log. Its own player follows that as any guest does, over a local link."""

    host: Host


class Finished:
    """It is done with the table."""


Role = Starting | Joining | Following | Electing | Hosting | Finished
# Every way from one host to another leads through Electing, where the old host's lease is waited out.
TRANSITIONS: Transitions = {
    Starting: (Hosting, Joining, Electing, Finished),
    Joining: (Following, Electing, Finished),
    Following: (Electing, Finished),
    Electing: (Joining, Hosting, Finished),
    Hosting: (Electing, Finished),
    Finished: (),
}
_ON_THE_WIRE: dict[type, RoleName] = {Hosting: "host", Electing: "lost"}


class Roles:
    """`neighbours` are the contexts of all this laptop's seats. `told` is the role that callers know."""

    def __init__(
        self, context: Context, guest: Guest, inbound: Inbound, outbound: Outbound, neighbours: list[Context]
    ) -> None:
        self._context = context
        self._guest = guest
        self._inbound = inbound
        self._outbound = outbound
        self._neighbours = neighbours
        self._start()
        self.is_restarting = False

    def _start(self) -> None:
        self._machine: StateMachine[Role] = StateMachine(self._context, "role", TRANSITIONS, Starting())
        self.role = self._machine.state
        self.host: Host | None = None
        self.election: Election | None = None
        self.finished = False
        self.told: m.Role | None = None
        self._told_for: object = None

    def restart(self) -> None:
        """Drop every link, and go on at the next input from what is durable, as after a crash."""
        self._close_links()
        self._guest.detach()
        self._start()
        self.is_restarting = True

    def _become(self, role: Role) -> None:
        self._machine.become(role)
        self.is_restarting = False
        self.role = role
        self.host = role.host if isinstance(role, Hosting) else None
        self.election = role.election if isinstance(role, Electing) else None
        self.finished = isinstance(role, Finished)

    def open(self, table: Table) -> None:
        self._become_host(Host.open(self._context, table))

    def join(self) -> None:
        self._become(Joining())
        self._outbound.dial(0)

    def resume(self) -> None:
        context, durable = self._context, self._context.durable
        # A host that has since voted in a later term, or resigned, has to win the table again.
        was_host = context.table.host == context.key and durable.promised == context.log.term
        if was_host and not durable.promise.left and (host := Host.resume(context)):
            self._become_host(host)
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
        if isinstance(message, m.Handover) and self._guest.seated:
            link.close()
            if message.secret and whole_hand(self._context.log, message.secret):
                self._context.record(Logged(secret=message.secret))
            self._guest.end_loyalty()
            self.lose_host("handover", message)
            return
        self._guest.hear(link, message)
        if isinstance(self.role, Joining) and self._guest.seated:
            self._become(Following())

    def lose_host(self, cause: LossCause = "silence", handover: m.Handover | None = None) -> None:
        """For a host, this is stepping down. It owes no loyalty to itself."""
        guest, host, was_seated = self._guest, self.host, self._guest.seated
        guest.detach()
        election = Election(self._context, 0 if host else guest.loyal_until, cause == "resumed", handover)
        self._become(Electing(election))
        if host:
            host.step_down()
        # At once, for an election may be won in this very step, and guests must know to sit down again.
        self._tell_role()
        if was_seated or cause == "resumed":
            guest.show(HostLost(cause))

    def take_over(self) -> None:
        context = self._context
        if self.host and not self.host.live:
            self.lose_host()
        if self.election is None:
            raise UserError("nothing_to_take_over")
        if context.carried or not context.table.knows(context.key):
            raise UserError("cannot_take_over")
        self.election.choose_to_go_on()

    def follow_rival(self) -> None:
        rival = self._rival() if self.host else None
        if rival is None:
            raise UserError("nobody_to_follow")
        self.lose_host()
        self.sit(rival)

    def quit(self, close: bool) -> None:
        context, host, guest = self._context, self.host, self._guest
        if close and host is None:
            raise UserError("only_host_closes")
        if host and (close or not host.hand_over()):
            # A match that nobody can take over stays ours to resume, and its guests wait for that.
            if close or not context.table.in_match:
                context.record(Ended())
                for link in self._inbound.admitted():
                    link.close("closed")
        elif guest.link and guest.seated and not host:
            # The promise not to vote is what lets the host drop us from the voters at once.
            context.promise(context.durable.promised, left=True)
            guest.link.send(m.Leave())
        self.finish()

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
            case Starting() if self.is_restarting:
                self.resume() if self._context.durable.log else self.join()
            case Starting() | Finished():
                return False
            case Joining() if self._context.durable.log is None:
                if not self._outbound.links and not (link and link.open):
                    self.finish(NotSeated("table_silent"))
                return False
            case Joining() | Following():
                if not (link and link.open):
                    self.lose_host()
            case Electing(election):
                self._search(election)
            case Hosting(host):
                host.advance()
                self._scout(host)
            case _:
                assert_never(role)
        if self.role is not role:
            return True
        self._tell_role()
        return False

    def _become_host(self, host: Host) -> None:
        self._become(Hosting(host))
        self._outbound.hang_up()

    def tell_role_again(self) -> None:
        self.told = self._told_for = None
        self._tell_role()

    def _tell_role(self) -> None:
        durable, table = self._context.durable, self._context.table
        # All that the message depends on. A new host, term or branch comes only with a change of role.
        state = (self.role, durable.promise, table.contacts)
        if state == self._told_for:
            return
        self._told_for, name = state, _ON_THE_WIRE.get(type(self.role), "guest")
        contact = table.contact_of(table.host) if name == "guest" else None
        role = m.Role(name, durable.promised, table.branches, contact)
        if role != self.told:
            self.told = role
            for link in self._inbound.admitted():
                link.send(role)

    def _search(self, election: Election) -> None:
        context = self._context
        for link, role in self._outbound.roles():
            if branches.is_candidate(context, role):
                election.answer(link)
            elif branches.may_sit(context, link, role, election.voter.has_supported(link)):
                self.sit(link)
                return
        if won := election.advance():
            # The seats that we carry have no link to show their cards on, and need none.
            here = {each.key: each.durable.receipt for each in self._neighbours if each.durable.receipt}
            self._become_host(Host.succeed(context, won._replace(receipts=won.receipts | here)))
        else:
            self._outbound.dial(_REDIAL_SECONDS)

    def _scout(self, host: Host) -> None:
        """While voters are missing, ask them whether the match has gone on elsewhere."""
        context, table = self._context, self._context.table
        if not host.absent_voters:
            self._outbound.hang_up()
            self._guest.note_rival(None)
            return
        rival = self._rival()
        outranked = any(branches.shows_later_term(context, role) for _, role in self._outbound.roles())
        if outranked or (rival and host.may_yield):
            self.lose_host()
            return
        seat = table.seat_of(rival.key) if rival else None
        name = None if seat is None else table.players[seat].name
        self._guest.note_rival(RivalFound(name) if rival else None)
        self._outbound.dial(_SCOUT_SECONDS if host.live else _REDIAL_SECONDS, host.attendees.present)

    def _rival(self) -> OutboundLink | None:
        return next(
            (link for link, role in self._outbound.roles() if branches.is_rival(self._context, role)), None
        )
