"""The ways to a table: play the computer, host, join and resume. Each gives a seat, or raises UserError."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Literal, Protocol

from ono99lan.errors import TurnedAway, UserError, WrongUsage
from ono99lan.found import Found
from ono99lan.model.choices import SOLO_BOTS, Choices, check_bots, rules_of
from ono99lan.model.commands import RequestSeat
from ono99lan.peer import saved_seats, starting
from ono99lan.peer.peer import Peer
from ono99lan.player.laptop.laptop_seat import LaptopSeat
from ono99lan.player.laptop.phones import PhoneSetup
from ono99lan.player.offers.commands import InvitePhones, companion_name
from ono99lan.player.offers.options import bots_beside, first_match
from ono99lan.player.seat.preferences import Preferences, player_name, table_name
from ono99lan.player.seat.seat import SeatStyle
from ono99lan.store.journal_files import has_journals
from ono99lan.text.errors import NO_TABLE_ADVICE
from ono99lan.text.language import Text, _, sentences, with_semicolons
from ono99lan.text.words import table_at, table_meant

WhenFull = Literal["queue", "watch", "second_table"]


class NearbyTables(Protocol):
    """The tables on this network, kept up to date until it is closed."""

    tables: list[Found]

    @property
    def trouble(self) -> UserError | None: ...
    @property
    def seconds_until_slow(self) -> float: ...
    async def first_reachable(self) -> list[Found]: ...
    async def close(self) -> None: ...


class JoinQuestions:
    """What joining may have to ask. A front end answers those that it can; with no answer, joining fails.

    `remark` is given advice if looking for a table takes long. One that `queues` does so at a full table.
    """

    def __init__(self, remark: Callable[[Text], object] = lambda text: None, queues: bool = False) -> None:
        self.remark, self.queues = remark, queues

    async def which_table(self, tables: Sequence[Found]) -> Found | None:
        return None

    async def code(self, table: Found) -> str | None:
        return None

    async def another_code(self, refusal: UserError) -> str | None:
        return None

    async def when_full(self) -> WhenFull | None:
        return "queue" if self.queues else None


class Menu:
    """`companions` share the keyboard at every table. With no `phone_setup`, no page is ever served."""

    def __init__(
        self,
        preferences: Preferences,
        style: SeatStyle,
        trace: Callable[[str], None] | None = None,
        companions: Sequence[str] = (),
        phone_setup: PhoneSetup | None = None,
    ) -> None:
        self.preferences = preferences
        self.style = style
        self._trace = trace
        if companions:
            style.check_sharing()
        self._companions = [companion_name(each) for each in companions]
        self.solo_companions = list(self._companions)
        self._phone_setup = phone_setup

    def add_solo_companion(self, name: str) -> None:
        self.style.check_sharing()
        check_bots(rules_of(self.preferences.choices), bots=0, people=2 + len(self.solo_companions))
        self.solo_companions.append(companion_name(name))

    def remove_solo_companions(self, *names: str) -> None:
        for name in names:
            self.solo_companions.remove(name)

    @property
    def solo_choices(self) -> Choices:
        choices = self.preferences.choices
        if not self.solo_companions:
            return Choices(bots=choices.bots or SOLO_BOTS).overriding(choices)
        room = bots_beside(len(self.solo_companions), choices).steps[-1]
        return Choices(bots=min(SOLO_BOTS if choices.bots is None else choices.bots, room)).overriding(
            choices
        )

    @property
    def host_choices(self) -> Choices:
        """The bots of a solo game would take friends' seats."""
        return Choices(bots=0).overriding(self.preferences.choices)

    async def solo(self, choices: Choices | None = None, seed: int | None = None) -> LaptopSeat:
        """`choices` go over the preferences, here and in `host`."""
        return await self._solo((choices or Choices()).overriding(self.solo_choices), seed)

    async def first_match(self) -> LaptopSeat:
        """The one that the lesson offers."""
        return await self._solo(first_match(self.preferences.choices))

    def offers_lesson(self) -> bool:
        """Once, on a first start."""
        if self.preferences.choices.offer_lesson is False or has_journals():
            return False
        self.preferences.choose(Choices(offer_lesson=False))
        return True

    async def _solo(self, choices: Choices, seed: int | None = None) -> LaptopSeat:
        setup = self._setup(choices)._replace(companions=len(self.solo_companions))
        table = table_name(choices)
        # Phones that are invited at once come to the lobby, before any card is dealt.
        at_once = self._phone_setup and self._phone_setup.at_once
        peer = starting.host(setup, table) if at_once else starting.solo(setup, table, seed)
        return await self._sit(peer, self.solo_companions)

    async def host(
        self,
        choices: Choices | None = None,
        code: str | None = None,
        headless: bool = False,
        start_at: int | None = None,
    ) -> LaptopSeat:
        choices = (choices or Choices()).overriding(self.host_choices)
        if headless and self._companions:
            raise WrongUsage("headless_with")
        peer = starting.host(self._setup(choices), table_name(choices), code, headless, start_at)
        return await self._sit(peer, self._companions)

    async def display(
        self, choices: Choices | None = None, code: str | None = None, start_at: int | None = None
    ) -> LaptopSeat:
        """Host without playing, as the room's screen, and invite phones at once."""
        seat = await self.host(choices, code, headless=True, start_at=start_at)
        if self._phone_setup and not self._phone_setup.at_once:
            seat.do(InvitePhones())
        return seat

    async def resume(self, name: str | None = None, path: Path | None = None) -> LaptopSeat:
        name = None if name is None else player_name(Choices(name=name))
        seat = await self._sit(starting.resume(self._setup(), name, path), ())
        if not seat.is_headless:
            # Whoever has resumed is at the keyboard, so a new game is for them too.
            self.preferences.use_name(seat.view.own_name)
        return seat

    def was_interrupted(self) -> bool:
        """Whether the last match that was played here can be resumed."""
        return saved_seats.was_interrupted()

    def nearby(self, on_change: Callable[[], None]) -> NearbyTables:
        # Imported late, here and below, so that a solo game pays for no network.
        from ono99lan.peer.nearby import Nearby

        return Nearby(self.preferences.choices.interface, on_change)

    async def look_around(self, seconds: float) -> tuple[list[Found], UserError | None]:
        from ono99lan.peer.nearby import look_around

        return await look_around(self.preferences.choices.interface, seconds)

    async def find(self, target: str, questions: JoinQuestions) -> list[Found]:
        """The tables that a name or an address may mean. With neither, all that there are."""
        from ono99lan.peer.nearby import find

        return await find(
            target or None,
            table_meant(target, self.preferences.language),
            self.preferences.choices.interface,
            lambda: questions.remark(sentences(_("No table yet; still looking."), NO_TABLE_ADVICE)),
        )

    async def join_typed(self, text: str, questions: JoinQuestions, watch: bool = False) -> LaptopSeat:
        """The host's screen shows a whole command, and some will copy all of it."""
        arguments = re.sub(r"(?i)^(ono99lan )?(join )?", "", " ".join(text.split()))
        target, *code = re.split(r" (?:--|[–—]-?)code[ =]", arguments, maxsplit=1)
        return await self.join(await self.find(target, questions), questions, watch, "".join(code) or None)

    async def join(
        self, tables: Sequence[Found], questions: JoinQuestions, watch: bool = False, code: str | None = None
    ) -> LaptopSeat:
        table = tables[0] if len(tables) == 1 else await questions.which_table(tables)
        if table is None:
            raise UserError("several_tables", tables=with_semicolons(map(table_at, tables)))
        if not code and self.needs_code(table, watch):
            code = await questions.code(table)
        listing, instead = table.listing, None
        # In mid-match a full table turns nobody away, and whoever is not asked joins its queue.
        is_full = listing.playing and listing.players >= listing.seats
        if is_full and not watch and not starting.has_place(self._setup(), table):
            instead = await questions.when_full()
        while True:
            try:
                peer = starting.join(self._setup(), table, watch or instead is not None, code)
                seat = await self._sit(peer, () if instead == "second_table" else self._companions)
                break
            except TurnedAway as refusal:
                if refusal.reason == "wrong_code" and (code := await questions.another_code(refusal)):
                    continue
                if refusal.reason != "full" or not (instead := await questions.when_full()):
                    raise
        if instead == "second_table":
            # Only somebody who is at a table is told its rules.
            await seat.close()
            self.preferences.follow(seat.choices)
            return await self.host(code=code)
        if instead == "queue":
            seat.do(RequestSeat())
        return seat

    def needs_code(self, table: Found, watch: bool) -> bool:
        return starting.needs_code(self._setup(), table, watch)

    def _setup(self, choices: Choices | None = None) -> starting.Setup:
        choices = choices or self.preferences.choices
        return starting.Setup(
            choices, player_name(choices), self.style.autoplay, self._trace, len(self._companions)
        )

    async def _sit(self, peer: Peer, companions: Sequence[str]) -> LaptopSeat:
        if peer.carried.companions and not self.style.can_be_shared and not self.style.auto:
            await peer.close()
            raise WrongUsage("with_and_json")
        with_friends = partial(starting.with_friends, self._setup())
        seat = LaptopSeat(peer, self.preferences, self.style, companions, self._phone_setup, with_friends)
        return await seat.arrive()
