"""What the parts of a node share."""

from collections.abc import Sequence
from itertools import count
from random import Random

from msgspec.structs import replace

from ono99lan.model import limits
from ono99lan.model.fields import Contact, Signed
from ono99lan.model.patience import progress_of
from ono99lan.model.table import Table
from ono99lan.table.durable import Durable
from ono99lan.table.effects import Close, Connect, Effect, Trace, Write
from ono99lan.table.keys import keys_of
from ono99lan.table.log import Log, Step, StepCache
from ono99lan.table.records import Carried, Chapter, Logged, Promise, Record, Visit
from ono99lan.wire.messages import Secret

NEVER = float("inf")


class Runtime:
    """One for the laptop: the time of the input in hand, and the effects that it has had so far."""

    def __init__(self, rng: Random, now: float, tracing: bool) -> None:
        self.rng = rng
        self.now = now
        self.tracing = tracing
        self.effects: list[Effect] = []
        self.wake_at = NEVER
        self._has_closed_links = False
        self.steps = StepCache()
        self.waiting_since = now
        self._progress: object = None
        # Negative, so as never to meet the number of an accepted link.
        self.outbound_numbers = count(-1, -1)

    def begin_input(self, now: float) -> None:
        self.now, self.wake_at, self.effects = now, NEVER, []

    def cancel_effects(self) -> None:
        """All but links that were opened or closed, which their owners have noted."""
        self.effects = [each for each in self.effects if isinstance(each, Connect | Close | Trace)]

    def note_progress(self, table: Table) -> None:
        """Restart the wait if the table has moved on. All seats share it, so a phone's sleep does not."""
        if (progress := progress_of(table)) != self._progress:
            self._progress, self.waiting_since = progress, self.now

    def note_closed_link(self) -> None:
        self._has_closed_links = True

    def take_closed_links(self) -> bool:
        """Whether any link has closed since this was last asked."""
        had, self._has_closed_links = self._has_closed_links, False
        return had

    def emit(self, effect: Effect) -> None:
        self.effects.append(effect)

    def wake(self, when: float) -> None:
        """Ask for a `tick` by then. It has to be asked for again at every input."""
        self.wake_at = min(self.wake_at, when)

    def reached_or_wake(self, when: float) -> bool:
        # The margin is for times that went through a sum and a difference.
        if when <= self.now + 1e-6:
            return True
        self.wake(when)
        return False


class Context:
    """What the parts of one seat share. A `carried` seat has no journal.

    `laptop` is the context of the laptop's own player, whose journal keeps every seat's receipts.
    """

    def __init__(self, runtime: Runtime, durable: Durable, laptop: "Context | None" = None) -> None:
        identity = durable.identity
        self.runtime = runtime
        self.durable = durable
        self.laptop = laptop or self
        self.carried = laptop is not None
        self.solo = identity.solo
        self.keys = keys_of(identity)
        self.key = self.keys.public
        self.contact = Contact(self.key, (), 0)
        self.rng = runtime.rng
        self.next_step = runtime.steps.next_step
        self.emit = runtime.emit
        self.reached_or_wake = runtime.reached_or_wake

    @property
    def now(self) -> float:
        return self.runtime.now

    @property
    def log(self) -> Log:
        assert self.durable.log, "only for a peer that has been at the table"
        return self.durable.log

    @property
    def may_take_over(self) -> bool:
        """A headless host that was replaced has no place in the table, but its phones may need it again."""
        return not self.carried and (self.table.knows(self.key) or self.durable.identity.headless)

    @property
    def table(self) -> Table:
        assert self.durable.log, "only for a peer that has been at the table"
        return self.durable.log.table

    def listen_at(self, addresses: tuple[str, ...], port: int) -> None:
        self.contact = Contact(self.key, addresses[: limits.ADDRESSES], port)

    def trace(self, *words: object) -> None:
        if self.runtime.tracing:
            self.emit(Trace(" ".join(map(str, ("carried", *words) if self.carried else words))))

    def record(self, record: Record, steps: Sequence[Step] = ()) -> None:
        """Write-ahead: the effect goes before any message that rests on it."""
        self.durable.apply(record, steps)
        if not self.carried:
            self.emit(Write(record))
            if steps:
                self.runtime.note_progress(self.table)

    def promise(self, term: int, left: bool = False) -> None:
        self.record(Promise(term, left, self.durable.promise.visits))

    def leave_branch(self) -> None:
        """Before our log becomes that of another."""
        promise, visit = self.durable.promise, Visit(self.table.branch, self.log.term, self.durable.promised)
        others = [each for each in promise.visits if each.branch != visit.branch]
        self.record(replace(promise, visits=(*others, visit)[-limits.BRANCHES :]))

    def record_steps(
        self, steps: Sequence[Step], receipt: Signed | None = None, secret: Secret | None = None
    ) -> None:
        entries = tuple([step.signed for step in steps])
        if steps and steps[0].is_snapshot:
            match_number, durable = steps[0].table.match_number, self.durable
            carried = None if durable.carried == Carried() else durable.carried
            # A carried seat has a link of its own, so its receipt for this hand may have come first.
            ahead = tuple(each for each, body in durable.carried_receipts.items() if body.n >= steps[0].n)
            self.record(
                Chapter(match_number, durable.promise, entries, receipt, secret, carried, ahead), steps
            )
        elif steps or receipt:
            self.record(Logged(entries, receipt, secret), steps)
        if receipt and self.carried and not self.laptop.solo:
            self.laptop.record(Logged(receipts=(receipt,)))
