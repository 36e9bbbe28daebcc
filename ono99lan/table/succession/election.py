"""Who may host: a host's hold on its voters, and the election of the next one when it is gone."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from ono99lan.model import limits
from ono99lan.model.events import Table
from ono99lan.model.fields import Signed
from ono99lan.table.context import Context
from ono99lan.table.links.link import Link
from ono99lan.table.links.outbound import OutboundLink
from ono99lan.table.log import next_step
from ono99lan.wire import messages as m
from ono99lan.wire.error_codes import ProtocolError

# Time for the other survivors to call in, so that they keep their cards.
_GATHER_SECONDS = 0.6
_HEIR_SECONDS = 1.5
_STAGGER_SECONDS = 0.6
_BALLOT_SECONDS = 1.2


def kinship(ours: Sequence[bytes], theirs: Sequence[bytes]) -> Literal["same", "newer", "other"]:
    """`newer`: theirs is a branch that somebody started from ours."""
    if ours[-1:] == theirs[-1:]:
        return "same"
    return "newer" if not ours or ours[-1] in theirs else "other"


class Lease:
    """A host's knowledge that nobody else can have been elected, and of how far the voters have its log."""

    def __init__(self, host: bytes, n: int) -> None:
        self._host = host
        self._answered: dict[bytes, float] = {}
        self._has: dict[bytes, int] = {}
        # Until this entry is safe, the voters of before the last change count as well.
        self._change: int | None = n

    def answered(self, key: bytes, pinged_at: float, n: int) -> None:
        self._answered[key] = max(pinged_at, self._answered.get(key, pinged_at))
        self._has[key] = n

    def changed_at(self, n: int) -> None:
        self._change = n

    def is_settled(self, table: Table) -> bool:
        if self._change is not None and self.is_safe(table, self._change):
            self._change = None
        return self._change is None

    def is_safe(self, table: Table, n: int) -> bool:
        """Whether any successor is bound to have entry `n`."""
        return self._half(table, [key for key, has in self._has.items() if has >= n])

    def holds(self, table: Table, now: float) -> bool:
        return self._half(
            table, [key for key, at in self._answered.items() if now - at < limits.LEASE_SECONDS]
        )

    def _half(self, table: Table, keys: list[bytes]) -> bool:
        present = {self._host, *keys}
        lists = (table.voters,) if self._change is None else (table.voters, table.former_voters)
        return all(2 * len(present.intersection(voters)) >= len(voters) for voters in lists)


class Won(NamedTuple):
    term: int
    branch: bytes | None
    receipts: dict[bytes, Signed]


class Election:
    """A peer that has lost its host, as candidate and as voter.

    A voter's call is its support: a term is raised only once a majority has called, so that a guest whose
    own Wi-Fi failed neither crowns itself nor disturbs the table when it comes back.
    """

    def __init__(
        self, context: Context, loyal_until: float, resumed: bool, handover: m.Handover | None
    ) -> None:
        self._context = context
        self.began = context.now
        self._loyal_until = loyal_until
        self._resumed = resumed
        self._supporters: dict[bytes, tuple[Link, m.Support]] = {}
        self._votes: set[bytes] = set()
        # Asked for only once elected, so that a candidate who loses has seen nobody's hand.
        self._cards: dict[bytes, Signed | None] | None = None
        self._voted_for: tuple[bytes, int] | None = None
        self._term: int | None = None
        self._ballot_ends = 0.0
        self._heir = handover is not None and handover.heir == context.key
        # The departing host's blessing counts as its vote, in the very next term only.
        self._backed_term = context.log.term + 1 if handover and handover.backed and self._heir else None
        first = self._heir or context.table.host == context.key
        wait = 0 if first else _HEIR_SECONDS if handover else _GATHER_SECONDS
        self._not_before = max(context.now + wait, loyal_until)
        self._chosen = False

    def choose_to_go_on(self) -> None:
        """A person's `takeover`: stand at once, and start a branch if there is no majority."""
        self._chosen = True
        self._not_before = self._context.now + _GATHER_SECONDS

    def hear(self, link: Link, message: m.Message) -> None:
        """A message from a peer that called us."""
        context = self._context
        if context.table.seat_of(link.key) is None and link.key not in context.table.voters:
            return
        match message:
            case m.Support(promised, term):
                if promised > context.memory.promised + limits.TERM_JUMP:
                    raise ProtocolError("malformed")
                # Whoever has a later term's log is the better candidate.
                if term <= context.log.term:
                    self._supporters[link.key] = link, message
                    self._canvass(link)
                if context.memory.promise.left and link.key == context.table.host:
                    # Not a bid: a host who has left answers with its last entries.
                    link.credit.give(limits.LOG_BYTES / 64, beyond_burst=True)
                    link.send(m.Canvass(0, context.log.term, context.log.n))
            case m.Entry(body, signature):
                self._adopt(Signed(body, signature))
            case m.Vote(new_term) if new_term == self._term:
                self._votes.add(link.key)
                if self._cards is not None:
                    link.send(m.Elected(new_term))
            case m.Cards(new_term, receipt) if new_term == self._term and self._cards is not None:
                self._cards[link.key] = receipt

    def answer(self, call: OutboundLink) -> None:
        """Support a lost peer that we called, and vote for it if it has asked."""
        context, memory, log = self._context, self._context.memory, self._context.log
        left = memory.promise.left
        plays = log.table.seat_of(context.key) is not None or context.key in log.table.voters
        if not (log.table.host == context.key if left else plays):
            return
        if not call.supported:
            call.supported = True
            call.send(m.Support(memory.promised, log.term))
        asked = call.canvass
        if asked is None or not (call.key == log.table.host or context.due(self._loyal_until)):
            return
        call.canvass = None
        if left:
            # A host whose leaving reached nobody has no vote, but can show that none is needed from it.
            self._send_entries(call, asked)
            return
        if (
            not memory.promised < asked.new_term <= memory.promised + limits.TERM_JUMP
            or asked.term < log.term
        ):
            call.send(m.Support(memory.promised, log.term))
            return
        context.promise(asked.new_term)
        self._term, self._voted_for = None, (call.key, asked.new_term)
        self._not_before = max(self._not_before, context.now + 2 * _BALLOT_SECONDS)
        self._send_entries(call, asked)
        call.send(m.Vote(asked.new_term))

    def _send_entries(self, call: OutboundLink, asked: m.Canvass) -> None:
        log = self._context.log
        for step in log.after(asked.n) if asked.term == log.term else ():
            call.send(m.Entry(step.signed.body, step.signed.signature))

    def show_cards(self, call: OutboundLink, term: int) -> None:
        if self._voted_for == (call.key, term):
            call.send(m.Cards(term, self._context.memory.receipt))

    def count(self) -> Won | None:
        context = self._context
        voters = context.table.voters
        if context.memory.promise.left and context.key in voters and context.table.host not in voters:
            # The host left before it heard that we had, so nobody can have counted on our not voting.
            context.promise(context.memory.promised)
        self._supporters = {key: pair for key, pair in self._supporters.items() if pair[0].open}
        if self._term is None:
            self._consider_standing()
        if self._term is None:
            return None
        elected = self._enough(self._votes, self._term)
        if self._cards is None:
            self._close_ballot(self._term, elected)
        if self._cards is None or self._term is None:
            return None
        if self._supporters.keys() & self._votes <= self._cards.keys() or context.due(self._ballot_ends):
            receipts = {key: receipt for key, receipt in self._cards.items() if receipt}
            return Won(self._term, None if elected else context.rng.randbytes(16), receipts)
        return None

    def _close_ballot(self, term: int, elected: bool) -> None:
        context = self._context
        everyone = self._supporters.keys() <= self._votes
        if (elected or self._chosen) and (everyone or context.due(self._ballot_ends)):
            self._cards = {context.key: context.memory.receipt}
            self._ballot_ends = context.now + _BALLOT_SECONDS
            for key, (link, _) in self._supporters.items():
                if key in self._votes:
                    link.send(m.Elected(term))
        elif context.due(self._ballot_ends):
            self._term = None
            self._not_before = context.now + context.rng.uniform(0.1, _BALLOT_SECONDS)
            context.due(self._not_before)

    def _consider_standing(self) -> None:
        context, table = self._context, self._context.table
        term = max([context.memory.promised, *(each.promised for _, each in self._supporters.values())]) + 1
        if self._chosen:
            enough = self._enough(self._supporters, term)
            if not context.due(max(self._not_before, self._loyal_until if enough else 0)):
                return
        elif not (self._may_stand() and self._enough(self._supporters, term)):
            return
        else:
            order = [table.host, *table.voters]
            ahead = 0 if self._heir else len(self._supporters.keys() & order[: order.index(context.key)])
            if not context.due(self._not_before + ahead * _STAGGER_SECONDS):
                return
        self._term, self._votes, self._cards = term, set(), None
        self._ballot_ends = context.now + _BALLOT_SECONDS
        context.promise(term, context.memory.promise.left)
        for link, _ in self._supporters.values():
            self._canvass(link)

    def _may_stand(self) -> bool:
        context, table = self._context, self._context.table
        if context.memory.promise.left or context.key not in table.voters:
            return False
        # After a restart of everything, the host may be only a moment behind, with the deck intact.
        awaits_host = self._resumed and table.host in table.voters and table.host != context.key
        return not awaits_host or table.host in self._supporters

    def _enough(self, others: Collection[bytes], term: int) -> bool:
        context, voters = self._context, self._context.table.voters
        if context.memory.promise.left or context.key not in voters:
            return False
        count = len({context.key, *others}.intersection(voters))
        return 2 * count + (term == self._backed_term) > len(voters)

    def _canvass(self, link: Link) -> None:
        log = self._context.log
        if (
            self._term is not None
            and link.key not in self._votes
            and self._supporters[link.key][1].promised < self._term
        ):
            link.credit.give(limits.LOG_BYTES / 64, beyond_burst=True)
            link.send(m.Canvass(self._term, log.term, log.n))

    def _adopt(self, signed: Signed) -> None:
        """Take an entry of our last host's that reached a voter but not us."""
        context, log = self._context, self._context.log
        for last in (log.last, None):
            try:
                step = next_step(last, signed)
            except ProtocolError:
                continue
            same_host = (step.term, step.table.host, step.table.id) == (
                log.term,
                log.table.host,
                log.table.id,
            )
            if same_host and step.n > log.n and step.is_genuine():
                log.add(step)
                context.write_steps([step])
            return
