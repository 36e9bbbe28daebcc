"""The caller's side: dialling whoever may have the table, and making sure of who answers."""

import hmac

from ono99lan.model.fields import Contact, Signed
from ono99lan.table.context import Context
from ono99lan.table.effects import Connect
from ono99lan.table.keys import is_signed
from ono99lan.table.links.link import Link
from ono99lan.table.links.passcode import CodeProof
from ono99lan.wire import messages as m
from ono99lan.wire.error_codes import ProtocolError

Place = tuple[str, int]
_MOST_LEADS = 32


class Unwelcome(Exception):
    """Whoever answered is not to be joined, for the reason in this sentence."""

    def __init__(self, text: str, code: str = "") -> None:
        super().__init__(text)
        self.code = code


class OutboundLink(Link):
    """A link that this peer dialled."""

    place: Place
    nonce = b""
    certificate = b""
    greeting: m.Greeting | None = None
    expected_proof: bytes | None = None
    must_prove = False
    role: m.Role | None = None
    role_at = 0.0
    supported = False
    canvass: m.Canvass | None = None


class Outbound:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.calls: dict[int, OutboundLink] = {}
        # Places heard of from mDNS, from other peers and from the player, the newest last.
        self._leads: dict[Place, None] = {}
        self._vouched: dict[bytes, bytes] = {}
        self._not_before: dict[Place, float] = {}
        self._last_number = 0

    def add_lead(self, place: Place) -> None:
        self._leads.pop(place, None)
        self._leads[place] = None
        if len(self._leads) > _MOST_LEADS:
            del self._leads[next(iter(self._leads))]

    def vouch(self, by: bytes, host: Contact) -> None:
        """A peer that we know names its host, who may have come to the table after we last saw it."""
        self._vouched[by] = host.key
        for address in host.addresses:
            self.add_lead((address, host.port))

    def dial(self, pause: float, but_not: set[bytes]) -> None:
        """Try every place with no call under way, at most once in `pause` seconds."""
        context, log = self._context, self._context.memory.log
        calls = [call for call in self.calls.values() if call.open]
        skipped = {context.key, *but_not, *(call.key for call in calls)}
        places = dict(self._leads)
        for contact in log.table.contacts if log else ():
            for place in ((address, contact.port) for address in contact.addresses):
                if contact.key in skipped:
                    places.pop(place, None)
                else:
                    places[place] = None
        for call in calls:
            places.pop(call.place, None)
        self._not_before = {place: when for place, when in self._not_before.items() if when > context.now}
        for place in places:
            if context.due(self._not_before.get(place, 0)):
                self._not_before[place] = context.now + pause
                # Negative, so as never to meet the number of an accepted link.
                self._last_number -= 1
                call = self.calls[self._last_number] = OutboundLink(context, self._last_number, place[0])
                call.place = place
                context.effects.append(Connect(call.number, *place))

    def hang_up(self, but: Link | None = None) -> None:
        for call in self.calls.values():
            if call is not but:
                call.close()

    def connected(self, call: OutboundLink, certificate: bytes) -> None:
        call.certificate, call.nonce = certificate, self._context.rng.randbytes(32)
        call.send(m.Hello(m.VERSIONS, call.nonce))

    def answer(self, call: OutboundLink, message: m.Message) -> None:
        """One step of the handshake. It is over when the call has a key."""
        context, greeting = self._context, call.greeting
        code = context.memory.identity.code
        if isinstance(message, m.Greeting) and not greeting:
            self._identify(call, message)
        elif isinstance(message, m.CodeAsked) and greeting and code and not call.expected_proof:
            transcript = call.nonce + greeting.nonce + call.certificate
            binding = greeting.table.id + transcript + context.key + greeting.key
            proof = CodeProof("caller", code, binding, context.rng)
            ours, call.expected_proof = proof.proofs(message.pake)
            call.send(m.CodeGiven(proof.message, ours))
        elif isinstance(message, m.CodeAccepted) and call.expected_proof:
            call.must_prove = not hmac.compare_digest(call.expected_proof, message.proof)
        elif not (isinstance(message, m.Role) and greeting):
            raise ProtocolError("unexpected", "a message out of place in the handshake")
        elif call.must_prove:
            raise Unwelcome(
                "That host does not know the code, so it is not the table you want. Ask your host."
            )
        elif any(other.open and other.key == greeting.key for other in self.calls.values()):
            call.close()
        else:
            call.admit(greeting.key)

    def _identify(self, call: OutboundLink, greeting: m.Greeting) -> None:
        context, memory = self._context, self._context.memory
        transcript = call.nonce + greeting.nonce + call.certificate
        if greeting.version not in m.VERSIONS:
            raise ProtocolError("version", "a version that was not on offer")
        if greeting.table.id != memory.identity.table or greeting.key == context.key:
            raise Unwelcome("Another table is at that address now. Look again with: ono99lan list")
        if not is_signed(greeting.key, "listener", greeting.table.id, Signed(transcript, greeting.signature)):
            raise ProtocolError("bad_signature", "a wrong signature")
        if memory.log:
            if not memory.log.table.knows(greeting.key) and greeting.key not in self._vouched.values():
                raise Unwelcome(
                    f"A computer at {call.address} claims to have this table, but nobody from the table "
                    "vouches for it, so it was not joined.",
                    "impostor",
                )
        elif greeting.table.locked and not memory.identity.code:
            raise Unwelcome(
                "That table is private. Ask the host for the code, and add --code CODE.", "wrong_code"
            )
        elif memory.identity.code and not greeting.table.locked:
            raise Unwelcome(
                "That table has no code, so it may not be the one you want. If it is, leave out --code."
            )
        call.greeting = greeting
        call.must_prove = memory.log is None and greeting.table.locked
        call.send(m.Identify(context.key, context.keys.sign("caller", transcript).signature, call.must_prove))
