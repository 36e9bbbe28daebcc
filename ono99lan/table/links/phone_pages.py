"""Asks the table's other laptops to serve the phones' page too, so that a phone has somewhere to go."""

from ono99lan.addresses import PhoneLink
from ono99lan.model.fields import Contact
from ono99lan.model.notices import PhonesAtTable
from ono99lan.table.context import Context
from ono99lan.table.guest.guest import Guest
from ono99lan.table.links.link import Link
from ono99lan.table.links.outbound import Outbound, OutboundLink
from ono99lan.wire import messages as m

# A laptop that serves no page never answers.
_ANSWER_SECONDS = 4
_ASK_AGAIN_SECONDS = 60
_RETRY_SECONDS = 2
_RETRIES = 3


class PhonePages:
    """It dials each laptop itself, and so finds an address at which a phone can reach that laptop."""

    def __init__(self, context: Context, guest: Guest, outbound: Outbound) -> None:
        self._context = context
        self._guest = guest
        self._outbound = outbound
        self._found: dict[tuple[bytes, str], PhoneLink] = {}
        self._askers: dict[bytes, Link] = {}
        self._probes: dict[OutboundLink, bytes] = {}
        self._asked: set[OutboundLink] = set()
        # When to ask each laptop next, and how often it has been asked.
        self._due: dict[Contact, tuple[float, int]] = {}

    @property
    def elsewhere(self) -> list[PhoneLink]:
        return [link for (key, _), link in self._found.items() if self._context.table.knows(key)]

    def hear_question(self, link: Link) -> None:
        self._askers[link.key] = link
        self._guest.show(PhonesAtTable())

    def hear_answer(self, link: OutboundLink, page: m.PhonePage) -> None:
        if link in self._asked:
            self._found[link.key, link.address] = PhoneLink(link.address, page.port, page.invitation)
            link.close()

    def advance(self) -> None:
        carried = self._context.durable.carried
        if self._askers and carried.port:
            for link in self._askers.values():
                link.send(m.PhonePage(carried.port, carried.invitation))
            self._askers = {}
        elif self._askers:
            self._askers = {key: link for key, link in self._askers.items() if link.open}
        if carried.has_phones and self._guest.seated:
            self._dial()
        for probe, key in list(self._probes.items()):
            if not probe.open or probe.age >= _ANSWER_SECONDS:
                probe.close()
                del self._probes[probe]
                self._asked.discard(probe)
            elif probe.key == key and probe not in self._asked:
                self._asked.add(probe)
                probe.send(m.AskPhonePage())

    def _dial(self) -> None:
        context, table = self._context, self._context.table
        here = {table.host, *(each.key for each in table.players if each.status == "here")} - {context.key}
        # Whoever has been away is asked afresh, for their game may have started again.
        self._due = {each: self._due.get(each, (0, 0)) for each in table.contacts if each.key in here}
        for contact, (at, tries) in self._due.items():
            if context.now < at or contact.key in self._probes.values():
                continue
            has_answered = any(key == contact.key for key, _ in self._found)
            is_settled = has_answered or tries >= _RETRIES
            self._due[contact] = (
                context.now + (_ASK_AGAIN_SECONDS if is_settled else _RETRY_SECONDS),
                tries + 1,
            )
            for address in contact.addresses:
                self._probes[self._outbound.probe((address, contact.port))] = contact.key
