"""Watches the other branches that a host, or a peer with no host, has dialled."""

from collections.abc import Collection

from ono99lan.model import limits
from ono99lan.model.fields import Contact
from ono99lan.model.split import Rival
from ono99lan.table.context import Context
from ono99lan.table.links.outbound import Outbound, OutboundLink
from ono99lan.table.succession import branches
from ono99lan.wire.messages import Line, Role

# A branch tells of itself once a second, and our own host needs as long to answer.
_STEADY_SECONDS = 1.5


class RivalWatch:
    """`found` has the main branch first, if that is not ours. `to_join` is one that we go to unasked."""

    def __init__(self, context: Context, outbound: Outbound) -> None:
        self._context = context
        self._outbound = outbound
        self.found: tuple[Rival, ...] = ()
        self.to_join: Rival | None = None
        self._verdict: object = None
        self._since = 0.0

    def forget(self) -> None:
        self.found, self.to_join, self._verdict = (), None, None

    def in_reach(self) -> list[tuple[OutboundLink, Role]]:
        durable, branch = self._context.durable, self._context.table.branch
        return [
            (link, role)
            for link, role in self._outbound.roles()
            # A host of an earlier term than we once followed there lacks entries that we helped to commit.
            if role.role == "host" and role.branch != branch and role.term >= durable.followed_on(role.branch)
        ]

    def survey(self, present: Collection[bytes], hosts: bool) -> None:
        """`present` are the keys of those on our own branch."""
        context = self._context
        theirs = [(link, link.branch) for link, _ in self.in_reach() if link.branch and link.branch.summary]
        if not theirs:
            self.forget()
            return
        ours = branches.report_branch(context.log, present)
        reports = branches.ranked([ours, *(branch for _, branch in theirs)])
        theirs.sort(key=lambda pair: reports.index(pair[1]))
        (link, best), is_main = theirs[0], reports[0] is not ours
        self.to_join = None
        if (verdict := (link.key, is_main)) != self._verdict:
            self._verdict, self._since = verdict, context.now
        if not context.reached_or_wake(self._since + _STEADY_SECONDS):
            return
        self.found = tuple(self._rival(link, branch, reports) for link, branch in theirs[: limits.RIVALS])
        if hosts:
            # A table that has most of its laptops stays, or any player could take it by claiming a branch.
            is_whole = branches.has_majority(ours, [ours]) and not branches.has_branched_from(ours, best)
            wants_to_go = is_main and not is_whole
        else:
            # Any table is better than none, unless enough of us are here to elect a host.
            wants_to_go = is_main or not branches.has_majority(ours, reports)
        if wants_to_go and branches.may_go_unasked(context.log, ours, best):
            self.to_join = self.found[0]

    def _rival(self, link: OutboundLink, branch: Line, reports: list[Line]) -> Rival:
        port = link.place[1]
        return Rival(
            Contact(link.key, (link.address,) if port else (), port),
            branch.branches[-1] if branch.branches else None,
            self._context.table.name_of(link.key),
            main=branch is reports[0],
            majority=branches.has_majority(branch, reports),
            summary=branch.summary,
        )
