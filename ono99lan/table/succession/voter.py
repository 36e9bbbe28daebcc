"""A peer with no host, as a voter. It votes over the links that it dialled."""

from ono99lan.model import limits
from ono99lan.table.context import Context
from ono99lan.table.links.outbound import OutboundLink
from ono99lan.wire import messages as m


class Voter:
    def __init__(self, context: Context, loyal_until: float) -> None:
        self._context = context
        self._loyal_until = loyal_until
        # By link: how often its role had changed when we last gave it our support.
        self._supported: dict[OutboundLink, int] = {}
        self._canvasses: dict[OutboundLink, m.Canvass] = {}
        self._voted_for: tuple[bytes, int] | None = None
        self._counted_by: tuple[bytes, int] | None = None
        self._promised_before = 0

    def has_elected(self, link: OutboundLink, role: m.Role) -> bool:
        """If so, that host has every entry of ours."""
        return self._counted_by == (link.key, role.term)

    def vote_for(self, key: bytes, term: int) -> None:
        durable = self._context.durable
        self._voted_for, self._promised_before = (key, term), durable.promised
        self._context.promise(term, durable.promise.left)

    def take_back_vote(self, key: bytes, term: int) -> None:
        """That bid has ended in a branch, so on this one nobody relies on our vote."""
        if self._voted_for == (key, term):
            self._voted_for = None
            self._context.promise(self._promised_before, self._context.durable.promise.left)

    def hear(self, link: OutboundLink, message: m.Canvass | m.Elected) -> None:
        if isinstance(message, m.Canvass):
            self._canvasses[link] = message
        # Only the winner is shown our cards, so that a candidate who loses has seen nobody's hand.
        elif self._may_have_won(link, message.new_term):
            if self._voted_for == (link.key, message.new_term):
                self._counted_by = self._voted_for
            link.send(self.cards(message.new_term))

    def _may_have_won(self, link: OutboundLink, term: int) -> bool:
        """With our vote or without it: we may have left, or have resumed too lately to vote."""
        log, role = self._context.log, link.role
        return role is not None and (role.role, role.branch) == ("lost", log.table.branch) and term > log.term

    def cards(self, term: int) -> m.Cards:
        durable = self._context.durable
        carried = tuple(durable.carried_receipts)[-limits.RECEIPTS :]
        return m.Cards(term, durable.receipt, durable.parts, carried, durable.secret)

    def answer(self, link: OutboundLink) -> bool:
        """Support a peer that has no host either, and vote for it if it has asked. Says whether we voted."""
        context, durable, log = self._context, self._context.durable, self._context.log
        left = durable.promise.left
        plays = log.table.seat_of(context.key) is not None or context.key in log.table.voters
        if not (log.table.host == context.key if left else plays):
            return False
        if self._supported.get(link) != link.role_changes:
            self._supported = {each: changes for each, changes in self._supported.items() if each.open}
            self._supported[link] = link.role_changes
            link.send(m.Support(durable.promised, log.term))
        if link not in self._canvasses:
            return False
        # The old host's lease may rest on us until then. If it is the one asking, it has given that up.
        if link.key != log.table.host and not context.reached_or_wake(self._loyal_until):
            return False
        asked = self._canvasses.pop(link)
        if left:
            # A host whose leaving reached nobody has no vote, but can show that none is needed from it.
            self._send_entries(link, asked)
            return False
        # One vote a term, and none for a log that lacks a term that ours has.
        if not 0 < asked.new_term - durable.promised <= limits.TERM_JUMP or asked.term < log.term:
            link.send(m.Support(durable.promised, log.term))
            return False
        self.vote_for(link.key, asked.new_term)
        # Leader completeness: the entries go first, so the winner has all that any of its voters had.
        self._send_entries(link, asked)
        link.send(m.Vote(asked.new_term))
        return True

    def _send_entries(self, link: OutboundLink, asked: m.Canvass) -> None:
        log = self._context.log
        for step in log.after(asked.n) if asked.term == log.term else ():
            link.send(m.Entry(step.signed.body, step.signed.signature))
