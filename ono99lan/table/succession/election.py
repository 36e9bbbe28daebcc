"""A peer with no host, as a candidate. It is heard over the links that others dialled."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple, assert_never

from ono99lan.model import limits
from ono99lan.model.error_codes import ProtocolError
from ono99lan.model.fields import Signed
from ono99lan.table.context import Context
from ono99lan.table.links.link import Link
from ono99lan.table.links.outbound import OutboundLink
from ono99lan.table.state_machine import StateMachine, Transitions
from ono99lan.table.succession.voter import Voter
from ono99lan.wire import messages as m

# Time for the other survivors to call in, so that they keep their cards.
_GATHER_SECONDS = 0.6
_HEIR_SECONDS = 1.5
_STAGGER_SECONDS = 0.6
_BALLOT_SECONDS = 1.2
# Enough for a voter to send a whole log, in the shortest entries.
_LOG_CREDIT = limits.LOG_BYTES / 64


class PreVote:
    """No term is raised until a majority supports us, so a guest whose own Wi-Fi failed disturbs nobody."""


@dataclass
class Ballot:
    """We stand for `term`, and count votes until `ends`."""

    term: int
    ends: float
    votes: set[bytes] = field(default_factory=set)

    def take_vote(self, key: bytes) -> None:
        self.votes.add(key)


@dataclass
class Collecting:
    """We have won, and wait until `ends` for the voters to prove their cards."""

    term: int
    ends: float
    votes: set[bytes]
    cards: dict[bytes, m.Cards]

    def take_vote(self, key: bytes) -> None:
        """A late one, whose sender may still prove its cards."""
        self.votes.add(key)

    def take_cards(self, key: bytes, cards: m.Cards) -> None:
        self.cards[key] = cards


class Won(NamedTuple):
    """`branch` is set if a person chose to go on with no majority."""

    term: int
    branch: bytes | None
    receipts: dict[bytes, Signed]
    parts: list[m.DeckParts]


Phase = PreVote | Ballot | Collecting | Won
# Back to PreVote is a ballot that failed, or our vote for somebody with a later term.
TRANSITIONS: Transitions = {
    PreVote: (Ballot,),
    Ballot: (Collecting, PreVote),
    Collecting: (Won, PreVote),
    Won: (),
}


class Election:
    def __init__(
        self, context: Context, loyal_until: float, resumed: bool, handover: m.Handover | None
    ) -> None:
        self._context = context
        self._phases: StateMachine[Phase] = StateMachine(context, "election", TRANSITIONS, PreVote())
        self.voter = Voter(context, loyal_until)
        self.began = context.now
        self._loyal_until = loyal_until
        self._resumed = resumed
        self._supporters: dict[bytes, tuple[Link, m.Support]] = {}
        self._is_heir = handover is not None and handover.heir == context.key
        # The departing host's backing counts as its vote, in the very next term only.
        self._backed_term = context.log.term + 1 if handover and handover.backed and self._is_heir else None
        wait = _HEIR_SECONDS if handover else _GATHER_SECONDS
        if self._is_heir or context.table.host == context.key:
            wait = 0
        self._not_before = max(context.now + wait, loyal_until)
        self._chosen = False

    def choose_to_go_on(self) -> None:
        """A person's `takeover`: stand at once, and start a branch if there is no majority."""
        self._chosen = True
        self._not_before = self._context.now + _GATHER_SECONDS

    def answer(self, link: OutboundLink) -> None:
        """Be a voter for another candidate. A vote for them ends our own bid, and gives them time to win."""
        if self.voter.answer(link):
            if not isinstance(self._phases.state, PreVote):
                self._phases.become(PreVote())
            self._not_before = max(self._not_before, self._context.now + 2 * _BALLOT_SECONDS)

    def hear(self, link: Link, message: m.Message) -> None:
        table, phase = self._context.table, self._phases.state
        if table.seat_of(link.key) is None and link.key not in table.voters:
            return
        match message:
            case m.Support():
                self._hear_support(link, message)
            case m.Entry(body, signature):
                self._adopt(Signed(body, signature))
            case m.Vote(term) if isinstance(phase, Ballot | Collecting) and term == phase.term:
                phase.take_vote(link.key)
                if isinstance(phase, Collecting):
                    link.send(m.Elected(term))
            case m.Cards(term) if isinstance(phase, Collecting) and term == phase.term:
                phase.take_cards(link.key, message)

    def _hear_support(self, link: Link, support: m.Support) -> None:
        durable, log = self._context.durable, self._context.log
        if support.promised > durable.promised + limits.TERM_JUMP:
            raise ProtocolError("malformed")
        # Whoever has a later term's log is the better candidate.
        if support.term <= log.term:
            self._supporters[link.key] = link, support
            self._canvass(link, support)
        if durable.promise.left and link.key == log.table.host:
            # Term 0 is no bid: it asks a host who has left for its last entries.
            link.credit.give(_LOG_CREDIT, beyond_burst=True)
            link.send(m.Canvass(0, log.term, log.n))

    def advance(self) -> Won | None:
        context, voters = self._context, self._context.table.voters
        if context.durable.promise.left and context.key in voters and context.table.host not in voters:
            # The host left before it heard that we had, so nobody can have counted on our not voting.
            context.promise(context.durable.promised)
        self._supporters = {key: pair for key, pair in self._supporters.items() if pair[0].open}
        while True:
            match phase := self._phases.state:
                case PreVote():
                    self._consider_standing()
                case Ballot():
                    self._count_votes(phase)
                case Collecting():
                    self._await_cards(phase)
                case Won():
                    return phase
                case _:
                    assert_never(phase)
            if self._phases.state is phase:
                return None

    def _consider_standing(self) -> None:
        context, table = self._context, self._context.table
        term = max([context.durable.promised, *(each.promised for _, each in self._supporters.values())]) + 1
        enough = self._is_majority(self._supporters, term)
        if self._chosen:
            # A majority would continue the same branch, where the old host's lease has to run out first.
            turn = max(self._not_before, self._loyal_until if enough else 0)
        elif enough and not self._awaits_host():
            # Candidates stand in turn, so that they seldom split the vote.
            order = [table.host, *table.voters]
            ahead = 0 if self._is_heir else len(self._supporters.keys() & order[: order.index(context.key)])
            turn = self._not_before + ahead * _STAGGER_SECONDS
        else:
            return
        if context.reached_or_wake(turn):
            self._phases.become(Ballot(term, context.now + _BALLOT_SECONDS))
            # Standing is our own vote in that term.
            context.promise(term, context.durable.promise.left)
            for link, support in self._supporters.values():
                self._canvass(link, support)

    def _count_votes(self, ballot: Ballot) -> None:
        context = self._context
        may_win = self._chosen or self._is_majority(ballot.votes, ballot.term)
        if may_win and (self._supporters.keys() <= ballot.votes or context.reached_or_wake(ballot.ends)):
            cards = {context.key: self.voter.cards(ballot.term)}
            self._phases.become(Collecting(ballot.term, context.now + _BALLOT_SECONDS, ballot.votes, cards))
            for key, (link, _) in self._supporters.items():
                if key in ballot.votes:
                    link.send(m.Elected(ballot.term))
        elif context.reached_or_wake(ballot.ends):
            # A random wait, so that two candidates do not split the vote again.
            self._phases.become(PreVote())
            self._not_before = context.now + context.rng.uniform(0.1, _BALLOT_SECONDS)
            context.runtime.wake(self._not_before)

    def _await_cards(self, phase: Collecting) -> None:
        context = self._context
        if self._supporters.keys() & phase.votes <= phase.cards.keys() or context.reached_or_wake(phase.ends):
            branch = None if self._is_majority(phase.votes, phase.term) else context.rng.randbytes(16)
            receipts = {key: each.receipt for key, each in phase.cards.items() if each.receipt}
            parts = [each.parts for each in phase.cards.values()]
            self._phases.become(Won(phase.term, branch, receipts, parts))

    def _awaits_host(self) -> bool:
        """After a restart of everything, the host may be only a moment behind, with the deck intact."""
        host = self._context.table.host
        is_voter = host in self._context.table.voters
        return self._resumed and is_voter and host != self._context.key and host not in self._supporters

    def _is_majority(self, others: Collection[bytes], term: int) -> bool:
        """More than half, which meets every half that a lease or a safe entry rests on."""
        context, voters = self._context, self._context.table.voters
        if context.durable.promise.left or context.key not in voters:
            return False
        count, seats = len({context.key, *others}.intersection(voters)), len(voters)
        if term == self._backed_term:
            count, seats = count + 1, seats + 1
        return 2 * count > seats

    def _canvass(self, link: Link, support: m.Support) -> None:
        log, phase = self._context.log, self._phases.state
        if (
            isinstance(phase, Ballot | Collecting)
            and link.key not in phase.votes
            and support.promised < phase.term
        ):
            link.credit.give(_LOG_CREDIT, beyond_burst=True)
            link.send(m.Canvass(phase.term, log.term, log.n))

    def _adopt(self, signed: Signed) -> None:
        """Take our last host's next entry, or a later snapshot, that reached a voter but not us."""
        context, log = self._context, self._context.log
        for last in (log.last, None):
            try:
                step = context.next_step(last, signed)
            except ProtocolError:
                continue
            ours = (step.term, step.table.host, step.table.id) == (log.term, log.table.host, log.table.id)
            if ours and step.n > log.n and step.is_genuine():
                context.record_steps([step])
            return
