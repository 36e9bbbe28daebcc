"""A host's welcome: its whole log, which replaces a guest's own once it has all arrived and been checked."""

from ono99lan.model.error_codes import ProtocolError
from ono99lan.model.fields import Signed
from ono99lan.table.context import Context
from ono99lan.table.history import result_of
from ono99lan.table.links.link import Link, LocalLink
from ono99lan.table.log import Log, Step
from ono99lan.table.records import SET_ASIDE
from ono99lan.table.succession.branches import report_branch, undoes_nothing
from ono99lan.wire import messages as m


def _missed_result(old: Log, new: Log) -> Step | None:
    result = result_of(new, old.table.match_number)
    if result is None or result.table.match_number >= new.table.match_number:
        return None
    known, board = old.table.board, result.table.board
    return None if (known.phase, known.move, known.winners) == ("over", board.move, board.winners) else result


def _is_worth_keeping(old: Log, new: Log) -> bool:
    """Whether the branch that is left may have a result of its own, or moves that a person made."""
    board = old.table.board
    if board.phase == "over":
        return (board.move, board.winners) != (new.table.board.move, new.table.board.winners)
    return board.hand_number > 0 and not undoes_nothing(report_branch(old, ()), report_branch(new, ()))


class IncomingWelcome:
    """The old log is given up only at the end, so that a welcome cut short makes us forget nothing."""

    def __init__(self, context: Context, welcome: m.Welcome) -> None:
        self._context = context
        self._entries = welcome.entries
        self._log: Log | None = None
        self.receipt = welcome.receipt
        # How the match that we were in has ended, once a welcome to a later one has been adopted.
        self.missed_result: Step | None = None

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
            if _is_worth_keeping(old, log):
                context.record(SET_ASIDE)
            context.leave_branch()
        if old and (result := _missed_result(old, log)):
            context.record_steps([result])
            self.missed_result = result
        context.record_steps(new, self.receipt)
        if durable.promise.left or durable.promise.term > log.term:
            context.promise(log.term)
        return shared
