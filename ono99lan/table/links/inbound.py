"""The listener's side of the handshake, and the limits on who may come in."""

import hmac

from ono99lan.model import limits
from ono99lan.model.events import Table
from ono99lan.model.fields import Signed
from ono99lan.table.context import Context
from ono99lan.table.keys import is_signed
from ono99lan.table.links.link import Link, RateLimit
from ono99lan.table.links.passcode import CodeProof
from ono99lan.wire import messages as m
from ono99lan.wire.error_codes import ProtocolError


def listing(table: Table) -> m.Listing:
    board = table.board
    players = len(table.players)
    return m.Listing(
        table.id, table.name, players, board.rules.box.seats, board.rules.edition, table.locked,
        playing=board.phase != "lobby",
    )  # fmt: skip


class InboundLink(Link):
    """A link that another peer dialled."""

    transcript = b""
    claimed = b""
    proof: CodeProof | None = None


class Inbound:
    def __init__(self, context: Context, certificate: bytes) -> None:
        self._context = context
        self._certificate = certificate
        self.callers: dict[int, InboundLink] = {}
        self._guesses = RateLimit(limits.GUESS_BURST, 1 / limits.GUESS_SECONDS, context.now)
        self._guesses_from: dict[str, RateLimit] = {}

    def admitted(self) -> list[InboundLink]:
        return [caller for caller in self.callers.values() if caller.key and caller.open]

    def accept(self, number: int, address: str) -> None:
        # The oldest unfinished handshake gives way, so that idle connections cannot keep a friend out.
        waiting = [caller for caller in self.callers.values() if caller.open and not caller.key]
        from_there = [caller for caller in waiting if caller.address == address]
        if len(from_there) >= limits.HANDSHAKES_PER_ADDRESS:
            from_there[0].close("busy")
        elif len(waiting) >= limits.HANDSHAKES:
            waiting[0].close("busy")
        self.callers[number] = InboundLink(self._context, number, address)

    def answer(self, caller: InboundLink, message: m.Message, hosting: bool) -> None:
        """One step of the handshake. It is over when the caller has a key."""
        if self._context.memory.log is None:
            caller.close("not_hosting")
        elif isinstance(message, m.Hello) and not caller.transcript:
            self._greet(caller, message, hosting)
        elif isinstance(message, m.Identify) and caller.transcript and not caller.claimed:
            self._identify(caller, message, hosting)
        elif isinstance(message, m.CodeGiven) and caller.proof:
            theirs, ours = caller.proof.proofs(message.pake)
            if not hmac.compare_digest(theirs, message.proof):
                raise ProtocolError("wrong_code")
            for bucket in self._guess_buckets(caller.address):
                bucket.give(1)
            caller.send(m.CodeAccepted(ours))
            self._admit(caller)
        else:
            raise ProtocolError("unexpected")

    def _greet(self, caller: InboundLink, hello: m.Hello, hosting: bool) -> None:
        context = self._context
        common = set(hello.versions) & set(m.VERSIONS)
        if not common:
            who = "The host has" if max(hello.versions, default=0) > max(m.VERSIONS) else "You have"
            caller.close("version", f"{who} to upgrade ono99lan.")
            return
        nonce = context.rng.randbytes(32)
        caller.transcript = hello.nonce + nonce + self._certificate
        signature = context.keys.sign("listener", caller.transcript).signature
        caller.send(m.Greeting(max(common), listing(context.table), hosting, nonce, context.key, signature))

    def _identify(self, caller: InboundLink, identify: m.Identify, hosting: bool) -> None:
        context, table, key = self._context, self._context.table, identify.key
        if key == context.key or not is_signed(
            key, "caller", table.id, Signed(caller.transcript, identify.signature)
        ):
            raise ProtocolError("bad_signature")
        caller.claimed = key
        known, code = table.knows(key), context.memory.identity.code
        if not known and not hosting:
            caller.close("not_hosting")
        elif not known and any(key == each.key or caller.address == each.address for each in table.removed):
            caller.close("removed")
        elif not table.locked or (known and not identify.wants_proof):
            self._admit(caller)
        elif code is None:
            caller.close("not_hosting")
        elif all(bucket.level(context.now) >= 1 for bucket in self._guess_buckets(caller.address)):
            # Paid before the slow arithmetic, and given back for a right code.
            for bucket in self._guess_buckets(caller.address):
                bucket.take(context.now)
            binding = table.id + caller.transcript + key + context.key
            caller.proof = CodeProof("listener", code, binding, context.rng)
            caller.send(m.CodeAsked(caller.proof.message))
        else:
            caller.close("slow_down")

    def _guess_buckets(self, address: str) -> tuple[RateLimit, RateLimit]:
        now, burst = self._context.now, limits.GUESS_BURST_PER_ADDRESS
        self._guesses_from = {each: b for each, b in self._guesses_from.items() if b.level(now) < burst}
        fresh = RateLimit(burst, 1 / limits.GUESS_SECONDS_PER_ADDRESS, now)
        return self._guesses_from.setdefault(address, fresh), self._guesses

    def _admit(self, caller: InboundLink) -> None:
        others = self.admitted()
        same_key = [other for other in others if other.key == caller.claimed]
        if len(same_key) >= limits.CONNECTIONS_PER_KEY:
            min(same_key, key=lambda other: other.heard).close("busy")
        from_there = sum(other.address == caller.address for other in others)
        crowded = len(others) >= limits.CONNECTIONS or from_there >= limits.CONNECTIONS_PER_ADDRESS
        if crowded and not self._context.table.knows(caller.claimed):
            caller.close("busy")
        else:
            caller.proof = None
            caller.admit(caller.claimed)
