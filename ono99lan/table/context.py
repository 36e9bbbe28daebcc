"""What the parts of one member share."""

from collections.abc import Sequence
from random import Random

from ono99lan.model.events import Table
from ono99lan.model.fields import Contact, Signed
from ono99lan.table.durable import Chapter, Durable, Logged, Promise, Record
from ono99lan.table.effects import Effect, Write
from ono99lan.table.keys import Keys
from ono99lan.table.log import Log, Step
from ono99lan.wire.messages import Secret

NEVER = float("inf")


class Context:
    def __init__(self, memory: Durable, rng: Random, now: float) -> None:
        identity = memory.identity
        self.memory = memory
        self.rng = rng
        self.now = now
        self.solo = identity.solo
        self.keys = Keys(identity.secret_key, identity.table, identity.solo)
        self.key = self.keys.public
        self.contact = Contact(self.key, (), 0)
        self.effects: list[Effect] = []
        self.wake_at = NEVER

    @property
    def log(self) -> Log:
        assert self.memory.log, "only for a peer that has been at the table"
        return self.memory.log

    @property
    def table(self) -> Table:
        return self.log.table

    def due(self, when: float) -> bool:
        """Whether that time has come. If it has not, the member is woken then."""
        # The margin is for times that went through a sum and a difference.
        if when <= self.now + 1e-6:
            return True
        self.wake_at = min(self.wake_at, when)
        return False

    def write(self, record: Record) -> None:
        self.effects.append(Write(record))

    def promise(self, term: int, left: bool = False) -> None:
        self.memory.promise = Promise(term, left)
        self.write(self.memory.promise)

    def write_steps(
        self, steps: Sequence[Step], receipt: Signed | None = None, secret: Secret | None = None
    ) -> None:
        entries = tuple(step.signed for step in steps)
        if steps and steps[0].is_snapshot:
            self.write(Chapter(steps[0].table.match_number, self.memory.promise, entries, receipt, secret))
        elif steps or receipt:
            self.write(Logged(entries, receipt, secret))
