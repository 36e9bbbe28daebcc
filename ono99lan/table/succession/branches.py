"""A match that somebody went on with, without a majority, has branched. Which host should a peer go to?"""

from collections.abc import Sequence
from typing import Literal

from ono99lan.model import limits
from ono99lan.table.context import Context
from ono99lan.table.links.outbound import OutboundLink
from ono99lan.wire import messages as m

# A branch is joined only after our own host has had this long to answer too.
_BRANCH_SECONDS = 1.5


def kinship(ours: Sequence[bytes], theirs: Sequence[bytes]) -> Literal["same", "newer", "other"]:
    """`newer`: theirs is a branch that somebody started from ours."""
    if ours[-1:] == theirs[-1:]:
        return "same"
    return "newer" if not ours or ours[-1] in theirs else "other"


def is_candidate(context: Context, role: m.Role) -> bool:
    return role.role == "lost" and kinship(context.table.branches, role.branches) == "same"


def is_rival(context: Context, role: m.Role) -> bool:
    return role.role == "host" and kinship(context.table.branches, role.branches) == "newer"


def shows_later_term(context: Context, role: m.Role) -> bool:
    """For a host: an election has gone on without it. Terms compare only within one branch."""
    same = kinship(context.table.branches, role.branches) == "same"
    return same and 0 < role.term - context.log.term <= limits.TERM_JUMP


def may_sit(context: Context, link: OutboundLink, role: m.Role, supported: bool) -> bool:
    """For a peer with no host. `supported`: we took part in the election that made this one."""
    if is_rival(context, role):
        return supported or context.reached_or_wake(link.role_at + _BRANCH_SECONDS)
    if role.role != "host" or kinship(context.table.branches, role.branches) != "same":
        return False
    # A player sits even at an older term, which makes that host call the election that it missed.
    return role.term >= context.durable.promised or context.table.knows(context.key)
