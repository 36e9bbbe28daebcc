"""A host's welcome: its whole log, which replaces a guest's own once it has all arrived and been checked."""

from ono99lan.model.error_codes import ProtocolError
from ono99lan.model.fields import Signed
from ono99lan.table.context import Context
from ono99lan.table.links.link import Link, LocalLink
from ono99lan.table.log import Log
from ono99lan.wire import messages as m


class Welcome:
    """The old log is given up only at the end, so that a welcome cut short makes us forget nothing."""

    def __init__(self, context: Context, welcome: m.Welcome) -> None:
        self._context = context
        self._entries = welcome.entries
        self._log: Log | None = None
        self.receipt = welcome.receipt

    def add(self, entry: m.Entry) -> bool:
        """Says whether that was the last."""
        log, signed = self._log, Signed(entry.body, entry.signature)
        step = self._context.next_step(log.last if log else None, signed)
        if log and step.is_snapshot:
            raise ProtocolError("unexpected", "a second snapshot in a welcome")
        self._log = log.plus(step) if log else Log.of([step])
        return len(self._log.steps) == self._entries

    def adopt(self, link: Link) -> int:
        """Make it our log, and return how many of its entries we had."""
        context, durable = self._context, self._context.durable
        log, old = self._log, durable.log
        assert log, "a welcome has at least a snapshot"
        shared = log.shared_with(old) if old else 0
        if (log.table.id, log.table.host) != (durable.identity.table, link.key):
            raise ProtocolError("unexpected", "the log of another table")
        # A promise binds on the branch where it was made: we follow no host that we have voted out.
        if old and old.table.branches == log.table.branches and log.term < durable.promised:
            raise ProtocolError("unexpected", "the log of an older term")
        if not isinstance(link, LocalLink) and not all(step.is_genuine() for step in log.steps[shared:]):
            raise ProtocolError("bad_signature", "an entry with a wrong signature")
        new = log.steps[shared:]
        if old and not new and old.n > log.n:
            # An entry replaces any later ones, so writing the last again cuts our longer log short.
            new = (log.last,)
        if old and old.table.branch != log.table.branch:
            context.leave_branch()
        context.record_steps(new, self.receipt)
        if durable.promise.left or durable.promise.term > log.term:
            context.promise(log.term)
        return shared
