"""A peer with no host, as a candidate. It is heard over the links that others dialled."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple, assert_never

from ono99lan.model import limits
from ono99lan.model.error_codes import ProtocolError
from ono99lan.model.fields import Signed
from ono99lan.model.split import EntryId
from ono99lan.table.context import Context
from ono99lan.table.history import id_of
from ono99lan.table.links.inbound import Inbound
from ono99lan.table.links.link import Link
from ono99lan.table.links.outbound import OutboundLink
from ono99lan.table.state_machine import StateMachine, Transitions
from ono99lan.table.succession.recovery import whole_hand
from ono99lan.table.succession.voter import Voter
from ono99lan.wire import messages as m

# Time for the other survivors to call in, so that they keep their cards.
_GATHER_SECONDS = 0.6
_HEIR_SECONDS = 1.5
_STAGGER_SECONDS = 0.6
_BALLOT_SECONDS = 1.2
# A candidate that others cannot dial lets those that they can go first.
_HARD_TO_REACH_SECONDS = 3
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
    """We have won, and wait until `ends` for those who were `asked` to show their cards."""

    term: int
    ends: float
    votes: set[bytes]
    cards: dict[bytes, m.Cards]
    asked: list[Link] = field(default_factory=list)

    def take_vote(self, key: bytes) -> None:
        """A late one, whose sender may still prove its cards."""
        self.votes.add(key)

    def ask(self, link: Link) -> None:
        self.asked.append(link)
        link.send(m.Elected(self.term))

    def take_cards(self, key: bytes, cards: m.Cards) -> None:
        self.cards[key] = cards


class Won(NamedTuple):
    """A won election. `is_chosen`: somebody chose to go on, and `branch` is set if there was no majority.

    `cards` is what each key has shown. `host_stays` says that the old host goes on as a guest.
    """

    term: int
    branch: bytes | None
    cards: dict[bytes, m.Cards]
    host_stays: bool
    is_chosen: bool


ElectionPhase = PreVote | Ballot | Collecting | Won
# Back to PreVote is a ballot that failed, or our vote for somebody with a later term.
TRANSITIONS: Transitions = {
    PreVote: (Ballot,),
    Ballot: (Collecting, PreVote),
    Collecting: (Won, PreVote),
    Won: (),
}


class Election:
    def __init__(
        self,
        context: Context,
        inbound: Inbound,
        loyal_until: float,
        resumed: bool,
        handover: m.Handover | None,
    ) -> None:
        self._context = context
        self._inbound = inbound
        self._phases: StateMachine[ElectionPhase] = StateMachine(context, "election", TRANSITIONS, PreVote())
        self.voter = Voter(context, loyal_until)
        self.began = context.now
        self._loyal_until = loyal_until
        self._resumed = resumed
        self._supporters: dict[bytes, tuple[Link, m.Support]] = {}
        self._later_terms: dict[bytes, int] = {}
        self._is_heir = handover is not None and handover.heir == context.key
        # The departing host's backing counts as its vote, in the very next term only.
        self._backed_term = context.log.term + 1 if handover and handover.backed and self._is_heir else None
        wait = _HEIR_SECONDS if handover else _GATHER_SECONDS
        if self._is_heir or (context.table.host == context.key and not handover):
            wait = 0
        self._not_before = max(context.now + wait, loyal_until)
        self._host_stays = handover is not None and handover.stays
        self.is_chosen = False

    def choose_to_go_on(self, alone: bool = False) -> None:
        """A person's `takeover`: stand soon, and start a branch if there is no majority."""
        self.is_chosen = True
        self._not_before = self._context.now + (0 if alone else _GATHER_SECONDS)

    def hold_back(self, seconds: float) -> None:
        self._not_before = max(self._not_before, self._context.now + seconds)

    def give_way(self, candidates: Collection[OutboundLink]) -> OutboundLink | None:
        """Pass a person's choice on to whoever has more of the match and cannot give it to us."""
        if not (self.is_chosen and isinstance(self._phases.state, PreVote)):
            return None
        if not self._context.reached_or_wake(self._not_before):
            return None
        ahead = {link: last for link in candidates if (last := self._last_entry_of(link))}
        furthest = max(ahead, key=ahead.__getitem__, default=None)
        if furthest is None or ahead[furthest] <= id_of(self._context.log.last):
            return None
        self.is_chosen = False
        furthest.send(m.GoOn())
        return furthest

    def _last_entry_of(self, link: OutboundLink) -> EntryId | None:
        """None if we would get it with their vote."""
        if link.key in self._supporters:
            return None
        if link.branch:
            return link.branch.last
        return EntryId(self._later_terms[link.key], 0) if link.key in self._later_terms else None

    def answer(self, link: OutboundLink) -> None:
        """Be a voter for another candidate. A vote for them ends our own bid, and gives them time to win."""
        if self.voter.answer(link):
            if not isinstance(self._phases.state, PreVote):
                self._phases.become(PreVote())
            self.hold_back(2 * _BALLOT_SECONDS)

    def hear(self, link: Link, message: m.Message) -> None:
        table, phase = self._context.table, self._phases.state
        takes_part = table.seat_of(link.key) is not None or link.key in table.voters
        # Anybody who is asked may show cards, such as a headless host that has left or was replaced.
        if not takes_part and not isinstance(message, m.Cards):
            return
        match message:
            case m.Support():
                self._hear_support(link, message)
            case m.Entry(body, signature):
                self._adopt(Signed(body, signature))
            case m.Vote(term) if isinstance(phase, Ballot | Collecting) and term == phase.term:
                phase.take_vote(link.key)
                if isinstance(phase, Collecting):
                    phase.ask(link)
            case m.Cards(term) if isinstance(phase, Collecting) and term == phase.term:
                phase.take_cards(link.key, message)
            case m.GoOn() if not self.is_chosen and table.knows(self._context.key):
                self.choose_to_go_on()

    def _hear_support(self, link: Link, support: m.Support) -> None:
        durable, log = self._context.durable, self._context.log
        if support.promised > durable.promised + limits.TERM_JUMP:
            raise ProtocolError("malformed")
        # Whoever has a later term's log is the better candidate.
        if support.term <= log.term:
            self._supporters[link.key] = link, support
            self._canvass(link, support)
        else:
            self._later_terms[link.key] = support.term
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
        if self.is_chosen:
            # A majority would continue the same branch, where the old host's lease has to run out first.
            turn = max(self._not_before, self._loyal_until if enough else 0)
        elif enough and not self._awaits_host():
            # Candidates stand in turn, so that they seldom split the vote.
            order = [table.host, *table.voters]
            ahead = 0 if self._is_heir else len(self._supporters.keys() & order[: order.index(context.key)])
            turn = self._not_before + ahead * _STAGGER_SECONDS
            if turned := [link.age for link, _ in self._supporters.values() if link.is_turned]:
                turn = max(turn, context.now - max(turned) + _HARD_TO_REACH_SECONDS)
        else:
            return
        if context.reached_or_wake(turn):
            # Whoever has only just resumed cannot vote yet, and a branch should start with their entries.
            seconds = _BALLOT_SECONDS if enough else limits.LOYALTY_SECONDS
            self._phases.become(Ballot(term, context.now + seconds))
            # Standing is our own vote in that term.
            self.voter.vote_for(context.key, term)
            for link, support in self._supporters.values():
                self._canvass(link, support)

    def _count_votes(self, ballot: Ballot) -> None:
        context = self._context
        may_win = self.is_chosen or self._is_majority(ballot.votes, ballot.term)
        if may_win and (self._supporters.keys() <= ballot.votes or context.reached_or_wake(ballot.ends)):
            cards = {context.key: self.voter.cards(ballot.term)}
            collecting = Collecting(ballot.term, context.now + _BALLOT_SECONDS, ballot.votes, cards)
            self._phases.become(collecting)
            for link in self._inbound.admitted():
                if link.key in ballot.votes or self._needs_cards():
                    collecting.ask(link)
        elif context.reached_or_wake(ballot.ends):
            # A random wait, so that two candidates do not split the vote again.
            self._phases.become(PreVote())
            self._not_before = context.now + context.rng.uniform(0.1, _BALLOT_SECONDS)
            context.runtime.wake(self._not_before)

    def _await_cards(self, phase: Collecting) -> None:
        context = self._context
        has_all = all(link.key in phase.cards or not link.open for link in phase.asked)
        if has_all or context.reached_or_wake(phase.ends):
            branch = None if self._is_majority(phase.votes, phase.term) else context.rng.randbytes(16)
            if branch:
                self.voter.take_back_vote(context.key, phase.term)
                context.leave_branch()
            host_stays = self._host_stays or context.table.host in phase.votes
            self._phases.become(Won(phase.term, branch, phase.cards, host_stays, self.is_chosen))

    def _needs_cards(self) -> bool:
        """Whether a hand is in play whose deck we lack. Those who did not vote are then asked too."""
        log, secret = self._context.log, self._context.durable.secret
        return log.table.board.phase == "playing" and not (secret and whole_hand(log, secret))

    def _awaits_host(self) -> bool:
        """After a restart of everything, the host may be only a moment behind, with the deck intact."""
        host = self._context.table.host
        if not self._resumed or host == self._context.key or host in self._supporters:
            return False
        return host in self._context.table.voters or self._needs_cards()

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
