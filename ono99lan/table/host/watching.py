"""Those at a host who have no seat: their names, the queue for a seat, and the seats that they claim."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec import UNSET

from ono99lan.model import limits
from ono99lan.model.permissions import claimable
from ono99lan.model.table import Player, Watcher
from ono99lan.table.context import Context
from ono99lan.table.host.attendees import Attendees

# A phone does not listen, and its screen sleeps while it waits. Its place is kept for this long.
PHONE_SECONDS = 3600


class Visitor(NamedTuple):
    """Somebody with no seat. `name` is free at the table, and `wish` is the one that they asked for."""

    key: bytes
    name: str
    wish: str
    wants_seat: bool
    address: str | None = None
    is_phone: bool = False
    claims: bytes | None = None
    asleep_since: float | None = None
    wins: int = 0
    extra_tokens: int = 0

    @property
    def as_player(self) -> Player:
        return Player(self.name, self.key, "here", wins=self.wins, extra_tokens=self.extra_tokens)


class Watching:
    """The visitors, in the order in which they came. A phone that wants a seat stays while it sleeps."""

    def __init__(self, context: Context, attendees: Attendees) -> None:
        self._context = context
        self._attendees = attendees
        self._visitors: Mapping[bytes, Visitor] = {}
        # The queue is in the log, so it outlasts a crash, a change of host and a night.
        for player in (context.table.queue or ()) if context.durable.log else ():
            self.queue_up(player)

    def queue_up(self, player: Player) -> None:
        """Put a player who has no seat at the end of the queue, where they stay even if they are away."""
        if player.key:
            self.remove(player.key)
            visitor = Visitor(player.key, player.name, player.name, wants_seat=True, is_phone=True)
            self.put(visitor._replace(wins=player.wins, extra_tokens=player.extra_tokens))

    def queue(self) -> list[Visitor]:
        return [each for each in self if each.wants_seat and not each.claims]

    def __iter__(self) -> Iterator[Visitor]:
        return iter(self._visitors.values())

    def get(self, key: bytes | None) -> Visitor | None:
        return self._visitors.get(key or b"")

    def put(self, visitor: Visitor) -> None:
        self._visitors = {**self._visitors, visitor.key: visitor}

    def remove(self, key: bytes) -> None:
        self._visitors = {other: each for other, each in self._visitors.items() if other != key}

    def guests(self) -> list[Visitor]:
        """List all but a host that wants no seat, which is not a watcher."""
        return [each for each in self if each.key != self._context.key or each.wants_seat]

    def awake(self) -> list[Visitor]:
        return [each for each in self if each.key in self._attendees.present]

    def follow_links(self) -> None:
        """Forget those who have gone, unless they are queued phones or players, and any lapsed claim."""
        now, present = self._context.now, self._attendees.present
        free = {each.key for each in claimable(self._context.table)}
        for each in self:
            if each.key not in present and each.asleep_since is None:
                self.put(each._replace(asleep_since=now, claims=None))
            elif each.claims and each.claims not in free:
                self.put(each._replace(claims=None))
        gone = [each for each in self if each.key not in present and each.wants_seat]
        queued = [each for each in gone if each.is_phone or self._context.table.contact_of(each.key)]
        kept = [each.key for each in queued if now - (each.asleep_since or 0) < PHONE_SECONDS]
        stay = {*present, *kept[: limits.SLEEPING_WATCHERS]}
        self._visitors = {key: each for key, each in self._visitors.items() if key in stay}

    def watchers(self) -> tuple[Watcher, ...]:
        """List the guests among them, as everyone is told of them."""
        promised = {each.key for each in self._context.table.pledges or () if each.is_of_a_seat}
        return tuple(
            Watcher(
                each.name,
                each.wants_seat,
                each.key in promised,
                each.key,
                each.address or UNSET,
                away=each.key not in self._attendees.present or UNSET,
                claims=each.claims or UNSET,
            )
            for each in self.guests()
        )
