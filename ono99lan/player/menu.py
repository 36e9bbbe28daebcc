"""The ways to a table: play the computer, host, join and resume. Each gives a seat, or raises UserError."""

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

from ono99lan.errors import TurnedAway, UserError
from ono99lan.model.choices import SOLO_BOTS, Choices
from ono99lan.model.found import Found
from ono99lan.model.table import Table
from ono99lan.peer import saved_seats, starting
from ono99lan.peer.peer import Peer
from ono99lan.player.preferences import Preferences, player_name, table_name
from ono99lan.player.seat import Seat, SeatStyle
from ono99lan.text.lines import still_looking
from ono99lan.text.words import table_at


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

    `remark` is given advice if looking for a table takes long.
    """

    def __init__(self, remark: Callable[[str], object] = lambda _: None) -> None:
        self.remark = remark

    async def which_table(self, tables: Sequence[Found]) -> Found | None:
        return None

    async def code(self, table: Found) -> str | None:
        return None

    async def another_code(self, refusal: UserError) -> str | None:
        return None

    async def watch_instead(self) -> bool:
        return False


class Menu:
    def __init__(
        self, preferences: Preferences, style: SeatStyle, trace: Callable[[str], None] | None = None
    ) -> None:
        self.preferences = preferences
        self.style = style
        self._trace = trace

    @property
    def solo_choices(self) -> Choices:
        choices = self.preferences.choices
        return Choices(bots=choices.bots or SOLO_BOTS).over(choices)

    @property
    def host_choices(self) -> Choices:
        """The bots of a solo game would take friends' seats."""
        return Choices(bots=0).over(self.preferences.choices)

    async def solo(self, choices: Choices | None = None, seed: int | None = None) -> Seat:
        """`choices` go over the preferences, here and in `host`."""
        choices = (choices or Choices()).over(self.solo_choices)
        return await self._sit(starting.solo(self._setup(choices), table_name(choices), seed))

    async def host(
        self,
        choices: Choices | None = None,
        code: str | None = None,
        headless: bool = False,
        start_at: int | None = None,
    ) -> Seat:
        choices = (choices or Choices()).over(self.host_choices)
        return await self._sit(
            starting.host(self._setup(choices), table_name(choices), code, headless, start_at)
        )

    async def resume(self, name: str | None = None, path: Path | None = None) -> Seat:
        name = None if name is None else player_name(Choices(name=name))
        return await self._sit(starting.resume(self._setup(), name, path))

    def unfinished_table(self) -> Table | None:
        """The table that `resume` would go back to, if its journal can be read."""
        with contextlib.suppress(UserError):
            if saved := saved_seats.unfinished(None, None):
                saved.journal.close()
                return saved.durable.log.table if saved.durable.log else None
        return None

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
            target or None, self.preferences.choices.interface, lambda: questions.remark(still_looking())
        )

    async def join_typed(self, text: str, questions: JoinQuestions, watch: bool = False) -> Seat:
        """The host's screen shows a whole command, and some will copy all of it."""
        arguments = " ".join(text.split()).removeprefix("ono99lan ").removeprefix("join ")
        target, _, code = arguments.partition(" --code ")
        return await self.join(await self.find(target, questions), questions, watch, code or None)

    async def join(
        self, tables: Sequence[Found], questions: JoinQuestions, watch: bool = False, code: str | None = None
    ) -> Seat:
        table = tables[0] if len(tables) == 1 else await questions.which_table(tables)
        if table is None:
            raise UserError("several_tables", tables="; ".join(map(table_at, tables)))
        if not code and self.needs_code(table, watch):
            code = await questions.code(table)
        while True:
            try:
                return await self._sit(starting.join(self._setup(), table, watch, code))
            except TurnedAway as refusal:
                if refusal.reason == "wrong_code" and (code := await questions.another_code(refusal)):
                    continue
                if refusal.reason != "full" or not await questions.watch_instead():
                    raise
                watch = True

    def needs_code(self, table: Found, watch: bool) -> bool:
        return starting.needs_code(self._setup(), table, watch)

    def _setup(self, choices: Choices | None = None) -> starting.Setup:
        choices = choices or self.preferences.choices
        return starting.Setup(choices, player_name(choices), self.style.autoplay, self._trace)

    async def _sit(self, peer: Peer) -> Seat:
        return await Seat(peer, peer.node.key, self.preferences, self.style).arrive()
