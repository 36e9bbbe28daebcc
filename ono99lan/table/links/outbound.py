"""Links that this peer dials: to whoever may have the table, making sure of who answers."""

import hmac
from collections.abc import Collection

from ono99lan.errors import NotSeated
from ono99lan.model.error_codes import ProtocolError
from ono99lan.model.fields import Contact, Signed
from ono99lan.table.context import Context
from ono99lan.table.effects import Connect
from ono99lan.table.history import history_of
from ono99lan.table.keys import is_signed
from ono99lan.table.links.link import Link
from ono99lan.table.links.passcode import CodeProof
from ono99lan.table.log import Log
from ono99lan.wire import messages as m

Endpoint = tuple[str, int]
_MOST_LEADS = 32


class WrongListener(NotSeated):
    """Whoever answered is not to be joined."""


class OutboundLink(Link):
    """`role` is what the listener last said of itself. It changed `role_changes` times.

    A probe only finds out whether anybody answers there.
    """

    def __init__(self, context: Context, number: int, place: Endpoint, is_probe: bool = False) -> None:
        super().__init__(context, number, place[0])
        self.place = place
        self.greeting: m.Greeting | None = None
        self.role: m.Role | None = None
        self.branch: m.Line | None = None
        self.is_probe = is_probe
        self.role_changes = 0
        self._nonce = self._certificate = b""
        self._expected_proof: bytes | None = None
        self._must_prove = False

    def connected(self, certificate: bytes) -> None:
        self._certificate, self._nonce = certificate, self._context.rng.randbytes(32)
        self.send(m.Hello(m.VERSIONS, self._nonce))

    def note_role(self, role: m.Role) -> None:
        if self.role is None or (self.role.role, self.role.branch) != (role.role, role.branch):
            self.role_changes += 1
            self.branch = None
        self.role = role

    def note_branch(self, branch: m.Line) -> None:
        if self.role and self.role.branches == branch.branches:
            self.branch = branch

    def shake_hands(self, message: m.Message, vouched: Collection[bytes]) -> bytes | None:
        """Take one step. The last returns the listener's key."""
        context, greeting = self._context, self.greeting
        code = context.durable.identity.code
        if isinstance(message, m.Greeting) and not greeting:
            self._identify(message, vouched)
        elif isinstance(message, m.CodeAsked) and greeting and code and not self._expected_proof:
            binding = greeting.table.id + self._transcript(greeting) + context.key + greeting.key
            proof = CodeProof("caller", code, binding, context.rng)
            ours, self._expected_proof = proof.proofs(message.pake)
            self.send(m.CodeGiven(proof.message, ours))
        elif isinstance(message, m.CodeAccepted) and self._expected_proof:
            self._must_prove = not hmac.compare_digest(self._expected_proof, message.proof)
        elif not (isinstance(message, m.Role) and greeting):
            raise ProtocolError("unexpected", "a message out of place in the handshake")
        elif self._must_prove:
            raise WrongListener("host_lacks_code")
        else:
            return greeting.key
        return None

    def _transcript(self, greeting: m.Greeting) -> bytes:
        return self._nonce + greeting.nonce + self._certificate

    def _identify(self, greeting: m.Greeting, vouched: Collection[bytes]) -> None:
        context, durable, transcript = self._context, self._context.durable, self._transcript(greeting)
        if greeting.version not in m.VERSIONS:
            raise ProtocolError("version", "a version that was not on offer")
        if greeting.table.id != durable.identity.table or greeting.key == context.key:
            raise WrongListener("other_table", address=self.address, port=self.place[1])
        if not is_signed(greeting.key, "listener", greeting.table.id, Signed(transcript, greeting.signature)):
            raise ProtocolError("bad_signature", "a wrong signature")
        if durable.log:
            trusted = {*vouched, *(each.key for each in _contacts(durable.log))}
            if not durable.log.table.knows(greeting.key) and greeting.key not in trusted:
                raise WrongListener("impostor", address=self.address)
        elif greeting.table.locked and not durable.identity.code:
            raise WrongListener("code_needed")
        elif durable.identity.code and not greeting.table.locked:
            raise WrongListener("table_has_no_code")
        self.greeting = greeting
        # A newcomer knows no keys yet, so only the code can show that this is the right table.
        self._must_prove = durable.log is None and greeting.table.locked
        signature = context.keys.sign("caller", transcript).signature
        self.send(m.Identify(context.key, signature, self._must_prove))


def _contacts(log: Log) -> list[Contact]:
    """List them with those from before a change of host, who may have no seat and host another branch."""
    earlier = [each for each in history_of(log).parted if not log.table.contact_of(each.key)]
    return [each for each in (*log.table.contacts, *earlier) if not log.table.has_removed(each.key)]


class Outbound:
    """`neighbour` is the key of this laptop's own player, whom a seat that it carries never dials."""

    def __init__(self, context: Context, neighbour: bytes) -> None:
        self._context = context
        self._neighbour = neighbour
        self.links: dict[int, OutboundLink] = {}
        # Places heard of from mDNS, from other peers and from the player, the newest last.
        self._leads: dict[Endpoint, None] = {}
        self._vouched: dict[bytes, bytes] = {}
        self._not_before: dict[Endpoint, float] = {}

    def roles(self) -> list[tuple[OutboundLink, m.Role]]:
        """Everyone who has answered, with what they say they are."""
        return [(link, link.role) for link in self._calls() if link.role]

    def _calls(self) -> list[OutboundLink]:
        return [link for link in self.links.values() if link.open and not link.is_probe]

    def contacts(self) -> list[Contact]:
        log = self._context.durable.log
        return _contacts(log) if log else []

    def forget_closed(self) -> None:
        self.links = {number: link for number, link in self.links.items() if link.open}

    def add_lead(self, place: Endpoint) -> None:
        self._leads.pop(place, None)
        self._leads[place] = None
        if len(self._leads) > _MOST_LEADS:
            del self._leads[next(iter(self._leads))]

    def dial(self, pause: float, but_not: Collection[bytes] = ()) -> None:
        """Try every place with no link to it, at most once in `pause` seconds."""
        context, links = self._context, self._calls()
        skipped = {self._neighbour, *but_not, *(link.key for link in links)}
        places = dict(self._leads)
        for contact in self.contacts():
            for place in ((address, contact.port) for address in contact.addresses):
                if contact.key in skipped:
                    places.pop(place, None)
                else:
                    places[place] = None
        for link in links:
            places.pop(link.place, None)
        self._not_before = {place: when for place, when in self._not_before.items() if when > context.now}
        for place in places:
            if context.reached_or_wake(self._not_before.get(place, 0)):
                self._not_before[place] = context.now + pause
                self._connect(place)

    def dial_afresh(self) -> None:
        """Without the pause that earlier tries have earned."""
        self._not_before = {}

    def probe(self, place: Endpoint) -> OutboundLink:
        return self._connect(place, is_probe=True)

    def _connect(self, place: Endpoint, is_probe: bool = False) -> OutboundLink:
        context = self._context
        number = next(context.runtime.outbound_numbers)
        self.links[number] = OutboundLink(context, number, place, is_probe)
        context.trace("link", number, "probes" if is_probe else "dials", *place)
        context.emit(Connect(number, *place))
        return self.links[number]

    def take(self, inbound: Link) -> OutboundLink:
        """A connection that another dialled, turned around. There is no port at which to dial it again."""
        link = self.links[inbound.number] = OutboundLink(self._context, inbound.number, (inbound.address, 0))
        link.carry_on_from(inbound)
        return link

    def release(self, link: Link) -> None:
        del self.links[link.number]

    def has_link_to(self, key: bytes) -> bool:
        return any(link.key == key for link in self._calls())

    def hang_up(self, but: Link | None = None) -> None:
        for link in self._calls():
            if link is not but:
                link.close()

    def end_probes(self) -> None:
        for link in self.links.values():
            if link.is_probe:
                link.close()

    def shake_hands(self, link: OutboundLink, message: m.Message) -> None:
        """One step of the handshake. It is over when the link has a key."""
        if key := link.shake_hands(message, self._vouched.values()):
            if self.has_link_to(key) and not link.is_probe:
                link.close()
            else:
                link.admit(key)

    def note_role(self, link: OutboundLink, role: m.Role) -> None:
        link.note_role(role)
        if role.host and not link.is_probe:
            self.vouch(link.key, role.host)

    def vouch(self, witness: bytes, host: Contact) -> None:
        """A peer that we know names a host, who may have come to the table after we last saw it."""
        self._vouched[witness] = host.key
        for address in host.addresses:
            self.add_lead((address, host.port))
