"""The changes between a peer's three roles: host, guest, and lost, which is a guest with no host."""

from typing import Literal

from ono99lan.errors import UserError
from ono99lan.model import limits
from ono99lan.model.seat_view import Notice
from ono99lan.table.context import Context
from ono99lan.table.guest.guest import Guest
from ono99lan.table.host.host import Host
from ono99lan.table.links.inbound import Inbound
from ono99lan.table.links.link import LocalLink
from ono99lan.table.links.outbound import Outbound, OutboundLink
from ono99lan.table.succession.election import Election, kinship
from ono99lan.wire import messages as m

_REDIAL_SECONDS = 0.5
_SCOUT_SECONDS = 3
# A branch is joined only after our own host has had this long to answer too.
_BRANCH_SECONDS = 1.5


class Roles:
    """A host has `host`, a lost peer has `election`, and a guest has neither."""

    def __init__(self, context: Context, guest: Guest, door: Inbound, dialler: Outbound) -> None:
        self._context = context
        self.guest = guest
        self._door = door
        self._dialler = dialler
        self.host: Host | None = None
        self.election: Election | None = None
        self.told: m.Role | None = None
        self._local: tuple[LocalLink, LocalLink] | None = None
        self._rival: OutboundLink | None = None

    def advance(self) -> bool:
        """Do what this role does unasked, and say whether anything more may follow."""
        if self.election and self._search(self.election):
            return True
        if self.host:
            self.host.advance()
            if self._scout(self.host):
                return True
        answered = self.pass_local_messages()
        self.guest.act()
        self._tell_role()
        return answered or bool(self._local and self._local[0].sent)

    def go_back(self) -> None:
        context, memory = self._context, self._context.memory
        was_host = context.table.host == context.key and memory.promised == context.log.term
        if was_host and not memory.promise.left and (host := Host.resume(context)):
            self.become_host(host)
        elif context.solo:
            raise UserError("That journal lacks the cards of its last hand. Start a new game: ono99lan solo")
        else:
            self.lose_host(resumed=True)

    def pass_local_messages(self) -> bool:
        """Says whether the host heard anything from its own player."""
        heard = False
        while self.host and self._local and (self._local[0].sent or self._local[1].sent):
            to_host, to_guest = self._local
            if to_guest.sent:
                self.guest.hear(to_host, to_guest.sent.popleft())
                continue
            heard = True
            message = to_host.sent.popleft()
            if isinstance(message, m.Sit):
                self.host.sit(to_guest, message)
            elif visitor := self.host.visitor(to_guest):
                self.host.hear(visitor, message)
        return heard

    def become_host(self, host: Host) -> None:
        self.host, self.election = host, None
        self._dialler.hang_up()
        self._local = LocalLink(self._context), LocalLink(self._context)
        self.guest.sit(self._local[0])

    def lose_host(self, resumed: bool = False, handover: m.Handover | None = None) -> None:
        self.pass_local_messages()
        was_seated = self.guest.seated
        loyal_until = 0 if self.host or handover else self.guest.loyal_until
        if handover:
            self.guest.loyal_until = 0
        self.host = self._local = None
        self.guest.detach()
        self.election = Election(self._context, loyal_until, resumed, handover)
        # At once, for an election may be won in this very step, and guests must know to sit down again.
        self._tell_role()
        if was_seated or resumed:
            self.guest.show(Notice("lost", about="handover" if handover else "resumed" if resumed else ""))

    def _tell_role(self) -> None:
        context, table = self._context, self._context.table
        name: Literal["host", "guest", "lost"] = "host" if self.host else "lost" if self.election else "guest"
        host = table.contact_of(table.host) if name == "guest" else None
        role = m.Role(name, context.memory.promised, table.branches, host)
        if role == self.told:
            return
        self.told = role
        for caller in self._door.admitted():
            caller.send(self.told)

    def _search(self, election: Election) -> bool:
        context = self._context
        for call in self._dialler.calls.values():
            if not call.role or not call.open:
                continue
            kin = kinship(context.table.branches, call.role.branches)
            if call.role.role == "lost" and kin == "same":
                election.answer(call)
            elif call.role.role == "host" and self._may_sit(call, call.role, kin):
                self.sit(call)
                return True
        if won := election.count():
            self.become_host(Host.succeed(context, won))
            return True
        self._dialler.dial(_REDIAL_SECONDS, set())
        return False

    def _may_sit(self, call: OutboundLink, role: m.Role, kin: str) -> bool:
        context = self._context
        if kin == "newer":
            return call.supported or context.due(call.role_at + _BRANCH_SECONDS)
        # A player sits even at an older term, which makes that host call the election that it missed.
        return kin == "same" and (role.term >= context.memory.promised or context.table.knows(context.key))

    def sit(self, call: OutboundLink) -> None:
        self.election = None
        self._dialler.hang_up(but=call)
        self.guest.sit(call)

    def _scout(self, host: Host) -> bool:
        """While voters are missing, ask them whether the match has gone on elsewhere."""
        if not host.absent_voters:
            self._dialler.hang_up()
            return False
        for call in self._dialler.calls.values():
            if not call.role or not call.open:
                continue
            kin = kinship(host.table.branches, call.role.branches)
            later = kin == "same" and 0 < call.role.term - host.scribe.term <= limits.TERM_JUMP
            branch = kin == "newer" and call.role.role == "host"
            if later or (branch and host.may_yield):
                self.lose_host()
                return True
            if branch and not (self._rival and self._rival.key == call.key):
                seat = host.table.seat_of(call.key)
                self.guest.show(
                    Notice("rival", about="Somebody" if seat is None else host.table.players[seat].name)
                )
            if branch:
                self._rival = call
        self._dialler.dial(_SCOUT_SECONDS if host.live else _REDIAL_SECONDS, set(host.scribe.visitors))
        return False

    def take_over(self) -> None:
        context = self._context
        if self.host and not self.host.live:
            self.lose_host()
        if self.election is None:
            raise UserError("The table has a host and can go on, so there is nothing to take over.")
        if not context.table.knows(context.key):
            raise UserError("A watcher cannot take over. Wait for one of the players to.")
        self.election.choose_to_go_on()

    def follow_rival(self) -> None:
        rival = self._rival
        if not (self.host and rival and rival.open and rival.role and rival.role.role == "host"):
            raise UserError("Nobody else is hosting this match, so there is nobody to follow.")
        self.lose_host()
        self.sit(rival)
