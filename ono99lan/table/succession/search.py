"""A peer with no host looks for one to sit at, and meanwhile takes part in the election."""

from ono99lan.model.notices import GivingWay
from ono99lan.model.split import summary_of
from ono99lan.table.context import Context
from ono99lan.table.guest.guest import Guest
from ono99lan.table.links.outbound import Outbound, OutboundLink
from ono99lan.table.succession.branches import matches_finished, report_branch, undoes_nothing
from ono99lan.table.succession.election import Election
from ono99lan.table.succession.rivals import RivalWatch
from ono99lan.wire import messages as m

# An ordinary election is over by then.
_RESULT_SECONDS = 6


class Search:
    def __init__(self, context: Context, guest: Guest, outbound: Outbound, election: Election) -> None:
        self._context = context
        self._guest = guest
        self._outbound = outbound
        self._election = election
        self.rivals = RivalWatch(context, outbound)

    def candidates(self) -> list[OutboundLink]:
        """The others on our branch who have no host."""
        branch = self._context.table.branch
        return [
            link for link, role in self._outbound.roles() if role.role == "lost" and role.branch == branch
        ]

    def host_on(self, branch: bytes | None) -> OutboundLink | None:
        return next((link for link, role in self.rivals.in_reach() if role.branch == branch), None)

    def advance(self) -> OutboundLink | None:
        """Returns a host that carries on our own log, if there is one."""
        context, election, candidates = self._context, self._election, self.candidates()
        for link, role in self._outbound.roles():
            if role.role == "host" and self._carries_on(link, role):
                return link
        for link in candidates:
            election.answer(link)
        if furthest := election.give_way(candidates):
            self._guest.show(GivingWay(context.table.name_of(furthest.key)))
        if not context.carried:
            present = {context.key, *(link.key for link in candidates)}
            self.rivals.survey(present, hosts=False)
            self._guest.note_rivals(self.rivals.found)
            self._guest.note_missing(tuple(key for key in context.table.laptops if key not in present))
            self._pass_the_result_on()
        return None

    def _pass_the_result_on(self) -> None:
        """Host a finished match for those who have not heard how it ended. That needs no majority."""
        context, election = self._context, self._election
        finished = summary_of(context.table).matches_finished
        branches = (link.branch for link, _ in self._outbound.roles() if link.branch)
        if context.table.in_match or election.is_chosen or not context.table.knows(context.key):
            return
        is_news = any(matches_finished(branch) < finished for branch in branches)
        if is_news and context.reached_or_wake(election.began + _RESULT_SECONDS):
            election.choose_to_go_on()

    def _carries_on(self, link: OutboundLink, role: m.Role) -> bool:
        context, table, voter = self._context, self._context.table, self._election.voter
        if role.branch == table.branch:
            # A player sits even at an older term, which makes that host call the election that it missed.
            return role.term >= context.durable.promised or table.knows(context.key)
        if role.branches[-2:-1] != table.branches[-1:]:
            return False
        voter.take_back_vote(link.key, role.term)
        if voter.has_elected(link, role):
            return True
        # Our own host has gone on without a majority.
        return link.key == table.host and bool(
            link.branch and undoes_nothing(report_branch(context.log, ()), link.branch)
        )
