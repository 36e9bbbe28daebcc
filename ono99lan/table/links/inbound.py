"""Links that other peers dialled: the listener's side of the handshake, and the limits on who may come in."""

import hmac

from ono99lan.model import limits
from ono99lan.model.error_codes import ProtocolError
from ono99lan.model.fields import Signed
from ono99lan.model.table import listing_of
from ono99lan.rate_limit import RateLimit
from ono99lan.table.context import Context
from ono99lan.table.keys import is_signed
from ono99lan.table.links.link import Link
from ono99lan.table.links.passcode import CodeProof
from ono99lan.wire import messages as m
from ono99lan.wire.fallback_text import CALLER_IS_OLDER, HOST_IS_OLDER


class _Guesses:
    """Slows down guessing at the table's code, from one address and from all."""

    def __init__(self, now: float) -> None:
        self._from_all = RateLimit(limits.GUESS_BURST, 1 / limits.GUESS_SECONDS, now)
        self._from: dict[str, RateLimit] = {}

    def take(self, address: str, now: float) -> bool:
        both = self._limits(address, now)
        return all(each.level(now) >= 1 for each in both) and all(each.take(now) for each in both)

    def give_back(self, address: str, now: float) -> None:
        for each in self._limits(address, now):
            each.give(1)

    def _limits(self, address: str, now: float) -> tuple[RateLimit, RateLimit]:
        burst = limits.GUESS_BURST_PER_ADDRESS
        self._from = {where: each for where, each in self._from.items() if each.level(now) < burst}
        fresh = RateLimit(burst, 1 / limits.GUESS_SECONDS_PER_ADDRESS, now)
        return self._from.setdefault(address, fresh), self._from_all


class InboundLink(Link):
    is_rate_limited = True

    def __init__(
        self, context: Context, number: int, address: str, certificate: bytes, guesses: _Guesses
    ) -> None:
        super().__init__(context, number, address)
        self._certificate = certificate
        self._guesses = guesses
        self._transcript = b""
        self._proof: CodeProof | None = None
        self.claimed = b""

    def shake_hands(self, message: m.Message, hosting: bool) -> bool:
        """Take one step, and say whether the caller has now shown that it may come in as `claimed`."""
        if self._context.durable.log is None:
            self.close("not_hosting")
        elif isinstance(message, m.Hello) and not self._transcript:
            self._greet(message, hosting)
        elif isinstance(message, m.Identify) and self._transcript and not self.claimed:
            return self._identify(message, hosting)
        elif isinstance(message, m.CodeGiven) and self._proof:
            theirs, ours = self._proof.proofs(message.pake)
            if not hmac.compare_digest(theirs, message.proof):
                raise ProtocolError("wrong_code")
            self._proof = None
            self._guesses.give_back(self.address, self._context.now)
            self.send(m.CodeAccepted(ours))
            return True
        else:
            raise ProtocolError("unexpected")
        return False

    def _greet(self, hello: m.Hello, hosting: bool) -> None:
        context = self._context
        common = set(hello.versions) & set(m.VERSIONS)
        if not common:
            is_newer = max(hello.versions, default=0) > max(m.VERSIONS)
            self.close("version", HOST_IS_OLDER if is_newer else CALLER_IS_OLDER)
            return
        nonce = context.rng.randbytes(32)
        # Signing the certificate's hash ties the key to this TLS connection, so nobody can sit in between.
        self._transcript = hello.nonce + nonce + self._certificate
        signature = context.keys.sign("listener", self._transcript).signature
        self.send(m.Greeting(max(common), listing_of(context.table), hosting, nonce, context.key, signature))

    def _identify(self, identify: m.Identify, hosting: bool) -> bool:
        context, table, key = self._context, self._context.table, identify.key
        signed = Signed(self._transcript, identify.signature)
        if key == context.key or not is_signed(key, "caller", table.id, signed):
            raise ProtocolError("bad_signature")
        self.claimed = key
        known, code = table.knows(key), context.durable.identity.code
        if not known and not hosting:
            self.close("not_hosting")
        elif not known and any(key == each.key or self.address == each.address for each in table.removed):
            self.close("removed")
        elif not table.locked or (known and not identify.wants_proof):
            return True
        elif code is None:
            self.close("not_hosting")
        # A guess is paid for before the slow arithmetic, and given back for a right code.
        elif self._guesses.take(self.address, context.now):
            binding = table.id + self._transcript + key + context.key
            self._proof = CodeProof("listener", code, binding, context.rng)
            self.send(m.CodeAsked(self._proof.message))
        else:
            self.close("slow_down")
        return False


class Inbound:
    def __init__(self, context: Context, certificate: bytes) -> None:
        self._context = context
        self._certificate = certificate
        self._guesses = _Guesses(context.now)
        self.links: dict[int, InboundLink] = {}

    def admitted(self) -> list[InboundLink]:
        return [link for link in self.links.values() if link.key and link.open]

    def forget_closed(self) -> None:
        self.links = {number: link for number, link in self.links.items() if link.open}

    def accept(self, number: int, address: str) -> None:
        self._context.trace("link", number, "accepted from", address)
        # The oldest unfinished handshake gives way, so that idle connections cannot keep a friend out.
        waiting = [link for link in self.links.values() if link.open and not link.key]
        from_there = [link for link in waiting if link.address == address]
        if len(from_there) >= limits.HANDSHAKES_PER_ADDRESS:
            from_there[0].close("busy")
        elif len(waiting) >= limits.HANDSHAKES:
            waiting[0].close("busy")
        self.links[number] = InboundLink(self._context, number, address, self._certificate, self._guesses)

    def take(self, outbound: Link) -> InboundLink:
        """A connection that we dialled, turned around."""
        link = InboundLink(self._context, outbound.number, outbound.address, self._certificate, self._guesses)
        link.carry_on_from(outbound)
        self.links[link.number] = link
        return link

    def release(self, link: Link) -> None:
        del self.links[link.number]

    def shake_hands(self, link: InboundLink, message: m.Message, hosting: bool) -> None:
        """One step of the handshake. It is over when the link has a key."""
        if not link.shake_hands(message, hosting):
            return
        others = self.admitted()
        same_key = [other for other in others if other.key == link.claimed]
        if len(same_key) >= limits.CONNECTIONS_PER_KEY:
            min(same_key, key=lambda other: other.heard).close("busy")
        from_there = sum(other.address == link.address for other in others)
        crowded = len(others) >= limits.CONNECTIONS or from_there >= limits.CONNECTIONS_PER_ADDRESS
        if crowded and not self._context.table.knows(link.claimed):
            link.close("busy")
        else:
            link.admit(link.claimed)
