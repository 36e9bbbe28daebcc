"""The phones that one laptop carries: inviting them, letting them in, and serving their page."""

import asyncio
import hmac
import secrets
import socket
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from ono99lan.addresses import PHONE_PORT, PhoneLink
from ono99lan.clean_text import clean_name, folded
from ono99lan.errors import UserError
from ono99lan.model import limits
from ono99lan.model import notices as n
from ono99lan.model.seat_view import SeatView
from ono99lan.peer.peer import Peer
from ono99lan.player.laptop.entrance import Entrance
from ono99lan.player.laptop.phone import JoinRequest, Phone
from ono99lan.player.seat.feed import Feed
from ono99lan.player.seat.seat import Seat, SeatStyle
from ono99lan.table.keys import Keys
from ono99lan.text.language import Text
from ono99lan.text.shared import IPV6_ONLY, NO_NETWORK

MOST_PHONES = 24
# With none that look alike, for a television has no camera and the invitation is typed there.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_INVITATION_CHARS = 8
_ADVICE_SECONDS = 60


class WebPage(Protocol):
    async def close(self) -> None: ...


ServePage = Callable[["Phones", socket.socket], Awaitable[WebPage]]


class PhoneSetup(NamedTuple):
    """`serve` starts the front end for phones on a listening socket. `at_once`: invite them unasked."""

    serve: ServePage
    at_once: bool = False


class Phones:
    """A phone is known by its secret, which is its seat's private key. So any laptop can carry it.

    `own` is the seat of the laptop's own player, and `tell` reaches that player.
    """

    def __init__(self, peer: Peer, own: Seat, serve: ServePage, tell: Callable[[n.Notice], None]) -> None:
        assert peer.network, "a solo game is opened to friends first"
        self._peer, self._network, self._serve, self._tell = peer, peer.network, serve, tell
        self.own = own
        self._entrance = Entrance(partial(peer.feed, peer.node.note_entrance))
        self._invitation = peer.carried.invitation or "".join(
            secrets.choice(_LETTERS) for _ in range(_INVITATION_CHARS)
        )
        self._port = 0
        self._page: WebPage | None = None
        self._starting = asyncio.Lock()
        self._advice: asyncio.TimerHandle | None = None
        self._phones: dict[bytes, Phone] = {}
        self.is_unreached = False

    @property
    def link(self) -> PhoneLink:
        return self.links[0]

    @property
    def links(self) -> list[PhoneLink]:
        """One for each address of this laptop. The likeliest is first, but it may be a VPN's."""
        return [PhoneLink(each, self._port, self._invitation) for each in self._network.addresses]

    @property
    def why_unreachable(self) -> Text:
        """Empty if this laptop is on a network that a phone could be on."""
        return IPV6_ONLY if self._network.is_on_ipv6_only else NO_NETWORK if self.link.is_loopback else ""

    @property
    def links_elsewhere(self) -> list[PhoneLink]:
        """Where a phone can go if this laptop does."""
        return self._peer.node.own.phone_pages.elsewhere

    @property
    def names(self) -> list[str]:
        """Of those who are awake."""
        views = [each.seat.view for each in self._phones.values() if each.seat]
        return [view.table.players[view.seat].name for view in views if view.seat is not None]

    async def serve(self) -> None:
        """Serve on the port that it had before, where its phones are looking. If that is lost, say so."""
        async with self._starting:
            if self._page is None:
                was = self._peer.carried
                listener = self._network.listen_for_phones(was.port or PHONE_PORT)
                self._port = listener.getsockname()[1]
                # Other laptops are told at once. A phone that comes before the server is up waits for it.
                carried = replace(self._peer.carried, port=self._port, invitation=self._invitation)
                self._peer.remember(carried)
                try:
                    self._page = await self._serve(self, listener)
                except BaseException:
                    listener.close()
                    raise
                if was.has_phones and was.port != self._port:
                    self._tell(n.Problem(UserError("phones_moved")))
                    self._show_invitation()

    async def invite(self) -> None:
        await self.serve()
        if self._advice is None and not self._phones:
            self._advice = asyncio.get_running_loop().call_later(_ADVICE_SECONDS, self._advise)
        self._show_invitation()

    def _show_invitation(self) -> None:
        self._tell(n.PhonesInvited(self.link, tuple(self.links[1:]), self._network.is_on_ipv6_only))

    def _advise(self) -> None:
        self.is_unreached = True
        self._tell(n.NoPhoneYet(self._port))

    def accept_invitation(self, given: str) -> bool:
        """In any case, and with any spaces. A right one shows that phones can reach this laptop."""
        typed = "".join(filter(str.isalnum, folded(given)))
        if not hmac.compare_digest(typed.encode(), self._invitation.encode()):
            return False
        self.is_unreached = False
        if self._advice:
            self._advice.cancel()
        return True

    def phone(self, secret: bytes) -> Phone | None:
        return self._phones.get(secret)

    def knows(self, phone: Phone) -> bool:
        return phone in self._phones.values()

    def admit(self, secret: bytes, invitation: str, request: JoinRequest) -> Phone | None:
        """None if it has still to give a name. Raises UserError if it may not come in."""
        if self.own.ending:
            raise UserError("not_connected")
        table, key = self.own.view.table, self._key(secret)
        seat, is_invited = table.seat_of(key), self.accept_invitation(invitation)
        name = clean_name(request.name, limits.NAME_CHARS) if seat is None else table.players[seat].name
        if (seat is None and not is_invited) or (secret not in self._phones and self._peer.view(key)):
            raise UserError("not_invited")
        if not name:
            self._entrance.note(secret)
            return None
        if secret not in self._phones:
            self._make_room(is_seated=seat is not None)
            self._phones[secret] = Phone(self.own, partial(self._sit, secret))
        self._phones[secret].wake(request._replace(name=name))
        return self._phones[secret]

    def _key(self, secret: bytes) -> bytes:
        return Keys(secret, self._peer.identity.table).public

    def _make_room(self, is_seated: bool) -> None:
        if len(self._phones) >= MOST_PHONES:
            self._phones = {secret: each for secret, each in self._phones.items() if each.is_awake}
        # Whoever has a seat is let in regardless, or watchers could keep a player out.
        if len(self._phones) >= MOST_PHONES and not is_seated:
            raise UserError("too_many_phones", most=MOST_PHONES)

    async def _sit(self, secret: bytes, request: JoinRequest, feed: Feed) -> Seat:
        seat = await self.own.carry(request.name, secret, SeatStyle(), request.watch, request.receipt, feed)
        self._entrance.forget(secret)
        self._peer.remember(replace(self._peer.carried, had_phones=True))
        return seat

    def keep_chat(self, chat: n.ChatHeard, view: SeatView) -> None:
        for phone in self._phones.values():
            phone.keep_chat(chat, view)

    async def close(self) -> None:
        """After the laptop has left the table, which has ended every phone's stay."""
        if self._advice:
            self._advice.cancel()
        self._entrance.close()
        if self._page:
            await self._page.close()
            self._page = None
