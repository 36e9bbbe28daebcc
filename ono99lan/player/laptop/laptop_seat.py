"""The seat of a laptop's own player, with whoever shares its keyboard and the phones that it carries."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, NamedTuple, Self, assert_never

from ono99lan.errors import UserError
from ono99lan.model import commands as c
from ono99lan.model import notices as n
from ono99lan.model.seat_view import SeatView
from ono99lan.model.table import Table
from ono99lan.peer.peer import Peer
from ono99lan.player.laptop.keyboard import Keyboard
from ono99lan.player.laptop.phones import Phones, PhoneSetup
from ono99lan.player.offers import commands as own
from ono99lan.player.offers.situation import LaptopState
from ono99lan.player.seat.preferences import Preferences
from ono99lan.player.seat.seat import Seat, SeatStyle
from ono99lan.rules.events import Played
from ono99lan.text.shared import INVITE


class Invitation(NamedTuple):
    """`addresses` are what to type after `ono99lan join`, the likeliest first."""

    addresses: list[str]
    port: int
    code: str | None


class LaptopSeat(Seat):
    """The seat of the laptop's own player. Its view is what the people at the keyboard may see.

    With no `phone_setup` it never serves a page. `with_friends` makes the table that a solo game goes on at.
    """

    def __init__(
        self,
        peer: Peer,
        preferences: Preferences,
        style: SeatStyle,
        companions: Sequence[str],
        phone_setup: PhoneSetup | None,
        with_friends: Callable[[Peer], Peer],
    ) -> None:
        super().__init__(peer, peer.node.key, preferences, style)
        self.is_headless = peer.identity.headless
        self._phone_setup, self._with_friends = phone_setup, with_friends
        self._phones: Phones | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._opening = asyncio.Lock()
        self._has_heard_a_move = False
        self._keyboard = Keyboard(peer, style.autoplay, self._notify)
        self._keyboard.seat_everyone(companions)

    async def _begin(self) -> None:
        await self._peer.begin()

    async def arrive(self) -> Self:
        await super().arrive()
        self._keyboard.save()
        if self._phone_setup and self._phone_setup.at_once:
            self.do(own.InvitePhones())
        elif self._phone_setup and self._peer.carried.port:
            self._start(self._phones_here().serve())
        return self

    async def close(self) -> None:
        """Leave, if that has not happened yet. Companions leave too, and phones move to another laptop."""
        try:
            async with self._opening:
                for task in self._tasks:
                    task.cancel()
        finally:
            await self._peer.close()
        if self._phones:
            await self._phones.close()

    @property
    def view(self) -> SeatView:
        return self._shown_as(self._keyboard.shown(super().view))

    @property
    def invitation(self) -> Invitation | None:
        """How friends get here, if this is the laptop that they come to."""
        network = self._peer.network
        if network is None or self.view.role != "host":
            return None
        return Invitation(network.join_addresses(), network.port, self._peer.identity.code)

    @property
    def phones(self) -> Phones | None:
        """None until any are invited."""
        return self._phones

    def _laptop_state(self, view: SeatView) -> LaptopState:
        phones = self._phones
        is_alone = view.stalled or (view.role == "lost" and self._adviser.advice is not None)
        return LaptopState(
            can_serve_phones=self._phone_setup is not None,
            is_left_behind=is_alone and not view.rivals and not self._has_heard_a_move,
            companions=[*self._keyboard.companions(view)],
            stranded=phones.names if phones and not phones.links_elsewhere else [],
        )

    def _send(self, command: c.TableCommand) -> None:
        for key in self._keyboard.senders(command, self.view):
            self._peer.command(key, command)

    def _carry_out_on_laptop(self, command: own.LaptopCommand) -> None:
        match command:
            case own.Uncover(seat):
                self._keyboard.uncover(self.view, seat)
            case own.AddCompanion(name):
                self.style.check_sharing()
                if self.is_headless:
                    raise UserError("headless_with")
                self._keyboard.add(name)
            case own.RemoveCompanion(person):
                self._keyboard.remove(self._keyboard.companions(self.view).get(person))
            case own.OpenToFriends() if not self.is_solo:
                raise UserError("open_already")
            case own.OpenToFriends():
                self._start(self._open_to_friends())
            case own.InvitePhones() if self._phone_setup is None:
                raise UserError("phones_off")
            case own.InvitePhones():
                self._start(self._invite_phones())
            case own.PutAway() if self.view.role != "lost" and not self.view.stalled:
                raise UserError("nothing_to_put_away")
            case own.PutAway():
                self._peer.put_away()
            case own.SetLanguage(choice):
                self._preferences.choose_language(choice)
                self._notify(n.LanguageChanged())
            case _:
                assert_never(command)

    async def _open_to_friends(self) -> None:
        async with self._opening:
            if not self.is_solo or self.ending:
                return
            solo, table = self._peer, self._with_friends(self._peer)
            self._last_view = super().view
            self._adviser.stop()
            solo.stop()
            self._sit_at(table, table.node.key)
            self._keyboard = Keyboard(table, self.style.autoplay, self._notify)
            self._keyboard.seat_everyone(())
            self.feed.announce(INVITE)
            await table.begin()
            await (solo.retire() if table.is_saved else solo.close())

    def _phones_here(self) -> Phones:
        assert self._phone_setup, "checked by each caller"
        self._phones = self._phones or Phones(self._peer, self, self._phone_setup.serve, self._notify)
        return self._phones

    async def _invite_phones(self) -> None:
        await self._open_to_friends()
        if not self.ending:
            await self._phones_here().invite()

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        def done(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            try:
                if not task.cancelled():
                    task.result()
            except UserError as error:
                self._notify(n.Declined(error))

        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(done)

    def _notify(self, notice: n.Notice) -> None:
        if self._last_view and not self.ending:
            self._tell(notice, super().view)

    def _tell(self, change: n.TableUpdate, view: SeatView | None, before: Table | None = None) -> None:
        self._has_heard_a_move |= isinstance(change, Played)
        if isinstance(change, n.PhonesAtTable):
            # This notice comes again for as long as the other laptop has a phone.
            if self._phones or not self._phone_setup:
                return
            self._start(self._phones_here().serve())
        if isinstance(change, n.ChatHeard) and self._phones and view:
            self._phones.keep_chat(change, view)
        if view and not view.shared:
            self._keyboard.follow(view)
            view = self._keyboard.shown(view)
        super()._tell(change, view, before)
