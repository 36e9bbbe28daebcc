"""Keeps every voter supplied with its part of the deck, so that a successor need change no card."""

from collections.abc import Mapping

from ono99lan.table.context import Context
from ono99lan.table.deal.parts import parts_for
from ono99lan.table.host.attendees import Attendees
from ono99lan.table.links.link import Link
from ono99lan.wire import messages as m


class DeckSharing:
    def __init__(self, context: Context, attendees: Attendees) -> None:
        self._context = context
        self._attendees = attendees
        self._shared: object = None
        self._parts: Mapping[bytes, m.DeckPart] = {}

    def share(self, contribution: bytes | None) -> None:
        """Afresh for each deal and each list of voters. `contribution` is the dealer's, if there is one."""
        context, voters = self._context, self._context.table.voters
        if (contribution, voters) == self._shared:
            return
        self._shared, self._parts = (contribution, voters), {}
        if contribution and len(voters) > 1:
            self._parts = parts_for(voters, context.key, contribution, context.log.digest, context.rng)
            for attendee in self._attendees:
                self.give_part(attendee.link)

    def give_part(self, link: Link) -> None:
        if part := self._parts.get(link.key):
            link.send(m.Part(part))
