"""The tables on this network, kept up to date, and finding the one that a player named."""

import asyncio
import contextlib
import re
import socket
from collections.abc import Callable

from ono99lan.addresses import DEFAULT_PORT, is_numeric, read_address, read_place
from ono99lan.clean_text import folded, loosely
from ono99lan.errors import UserError
from ono99lan.found import Found
from ono99lan.net.interfaces import LOOPBACK, check_pinned, nearest_first
from ono99lan.net.mdns import Advert
from ono99lan.net.mdns_supervisor import MdnsSupervisor
from ono99lan.net.probe import Unreachable, probe_any

_ONE_LOOK_SECONDS = 2
_SLOW_SECONDS = 5
_GIVE_UP_SECONDS = 15
_PROBE_EVERY_SECONDS = 2.5
# A table that neither answers nor has spoken for this long is dead, rather than behind a firewall.
_DEAD_SECONDS = 4
# Hosts answer one question within 120 ms of each other.
_OTHERS_SECONDS = 0.15


class Nearby:
    def __init__(self, pinned: str | None, on_change: Callable[[], None] = lambda: None) -> None:
        check_pinned(pinned)
        self._pinned = pinned
        self._on_change = on_change
        self._loop = asyncio.get_running_loop()
        self.changed = asyncio.Event()
        self._began = self._loop.time()
        self.tables: list[Found] = []
        self._found: dict[object, Found] = {}
        self._probes: dict[object, asyncio.Task[None]] = {}
        self._probed_at: dict[object, float] = {}
        self._failed_at: dict[object, float] = {}
        self.supervisor = MdnsSupervisor(pinned, self._refresh)
        self._timer = self._loop.call_soon(self._poll)

    @property
    def trouble(self) -> UserError | None:
        """Why tables cannot be looked for."""
        return self.supervisor.trouble

    @property
    def seconds_looked(self) -> float:
        return self._loop.time() - self._began

    @property
    def seconds_until_slow(self) -> float:
        """After that, an empty list calls for advice."""
        return _SLOW_SECONDS - self.seconds_looked

    async def first_reachable(self) -> list[Found]:
        """Wait for a table that can be joined, and a moment more for any others."""
        while True:
            self.changed.clear()
            if any(not each.trouble for each in self.tables):
                await asyncio.sleep(_OTHERS_SECONDS)
                if tables := [each for each in self.tables if not each.trouble]:
                    return tables
            await self.changed.wait()

    async def settled(self) -> None:
        """Wait until every table heard of so far has been tried."""
        if self._probes:
            await asyncio.wait(self._probes.values())

    async def close(self) -> None:
        self._timer.cancel()
        for probe in self._probes.values():
            probe.cancel()
        await self.supervisor.close()

    def _poll(self) -> None:
        self._timer = self._loop.call_later(1, self._poll)
        self._refresh()

    def _refresh(self) -> None:
        now = self._loop.time()
        adverts = {
            (each.listing.id, each.addresses, each.port): each for each in reversed(self.supervisor.adverts())
        }
        self._found = {key: found for key, found in self._found.items() if key in adverts}
        self._probed_at = {key: at for key, at in self._probed_at.items() if key in adverts}
        tables: dict[bytes, Found] = {}
        for key, advert in adverts.items():
            found = self._found.get(key)
            # A host that was answering has not been asked to speak, so it gets time to be asked.
            silent = min(advert.age, now - self._failed_at.get(key, now) + _DEAD_SECONDS / 2)
            dead = found is not None and found.trouble is not None and silent > _DEAD_SECONDS
            if (
                not dead
                and key not in self._probes
                and now - self._probed_at.get(key, -99) >= _PROBE_EVERY_SECONDS
            ):
                self._probed_at[key] = now
                self._probes[key] = asyncio.create_task(self._probe(key, advert))
            if found and not dead and not (found.trouble and found.listing.id in tables):
                tables[found.listing.id] = found
        self._failed_at = {key: at for key, at in self._failed_at.items() if key in adverts}
        listed = sorted(tables.values(), key=lambda each: (folded(each.listing.name), each.where))
        self.supervisor.want(browsing="eager" if any(each.trouble for each in listed) else "calm")
        if listed != self.tables:
            self.tables = listed
            self.changed.set()
            self._on_change()

    async def _probe(self, key: object, advert: Advert) -> None:
        try:
            answer = await probe_any(advert.addresses, advert.port, self._pinned, advert.listing.id)
            self._found[key] = Found(answer.listing, answer.address, advert.port)
            self._failed_at.pop(key, None)
        except UserError as trouble:
            is_silent = isinstance(trouble, Unreachable)
            why = UserError("found_unreachable", table=advert.listing.name) if is_silent else trouble
            self._found[key] = Found(advert.listing, nearest_first(advert.addresses)[0], advert.port, why)
            self._failed_at.setdefault(key, self._loop.time())
        finally:
            del self._probes[key]
        self._refresh()


async def look_around(pinned: str | None, seconds: float) -> tuple[list[Found], UserError | None]:
    """The tables that are there after a wait, and why none could be looked for, if that is so."""
    nearby = Nearby(pinned)
    try:
        await asyncio.sleep(seconds)
        await nearby.settled()
        return nearby.tables, nearby.trouble
    finally:
        await nearby.close()


async def _at(addresses: list[str], port: int | None, pinned: str | None) -> list[Found]:
    answer = await probe_any(addresses, port or DEFAULT_PORT, pinned, None)
    return [Found(answer.listing, answer.address, port or DEFAULT_PORT)]


async def _resolve(name: str, nearby: Nearby) -> list[str]:
    if not name.lower().rstrip(".").endswith(".local"):
        return await _look_up(name)
    while nearby.supervisor.mdns is None and not nearby.trouble:
        await asyncio.sleep(0.01)
    mdns = nearby.supervisor.mdns
    return (await mdns.resolve(name, 2) if mdns else []) or await _look_up(name)


async def _look_up(name: str) -> list[str]:
    with contextlib.suppress(OSError, UnicodeError):
        answers = await asyncio.get_running_loop().getaddrinfo(name, None, family=socket.AF_INET)
        return list(dict.fromkeys(str(answer[4][0]) for answer in answers))
    return []


async def find(
    target: str | None, alias: str, pinned: str | None, on_slow: Callable[[], object]
) -> list[Found]:
    """The tables that `target` may mean: by address, by computer's name, by table name, or all there are.

    `alias` is another name that the table may go by.
    """
    name, port = read_place(target or "")
    if address := LOOPBACK if name.lower() == "localhost" else read_address(name):
        check_pinned(pinned)
        return await _at([address], port, pinned)
    nearby = Nearby(pinned)
    resolving = None
    if not is_numeric(name) and (port or re.fullmatch(r"[\w-]+(\.[\w-]+)+\.?", name, re.ASCII)):
        resolving = asyncio.create_task(_resolve(name, nearby))
        resolving.add_done_callback(lambda _: nearby.changed.set())
    try:
        tables = await _watch_for(target, alias, nearby, resolving, on_slow)
        return tables or await _at(resolving.result() if resolving else [], port, pinned)
    finally:
        if resolving:
            resolving.cancel()
        await nearby.close()


async def _watch_for(
    target: str | None,
    alias: str,
    nearby: Nearby,
    resolving: asyncio.Task[list[str]] | None,
    on_slow: Callable[[], object],
) -> list[Found]:
    """Empty if the target turned out to be a computer's name."""
    wanted, hinted, place = loosely(target or ""), False, read_place(target or "").host
    is_bad_address = is_numeric(place) and not place.isdecimal()

    def matches() -> list[Found]:
        names = (wanted, loosely(alias), loosely(place), wanted.removesuffix(".local"))
        named = [each for each in nearby.tables if not wanted or loosely(each.listing.name) in names]
        return [each for each in named if not each.trouble] or named

    while True:
        is_slow = nearby.seconds_until_slow < 0
        if matches() and (not matches()[0].trouble or is_slow):
            await asyncio.sleep(_OTHERS_SECONDS)
            if found := matches():
                return found
        if resolving and resolving.done() and resolving.result():
            return []
        # A table may be called 25.12, so it is looked for first.
        if is_bad_address and not matches() and nearby.seconds_looked > _ONE_LOOK_SECONDS:
            raise UserError("bad_address", address=place)
        if nearby.trouble and (not resolving or resolving.done()):
            raise UserError("no_mdns_to_join", trouble=nearby.trouble)
        if is_slow and wanted and nearby.tables:
            raise UserError(
                "other_tables_only", name=target, others=[each.listing.name for each in nearby.tables]
            )
        if nearby.seconds_looked > _GIVE_UP_SECONDS:
            raise UserError("no_table_called", name=target) if wanted else UserError("no_table")
        if is_slow and not hinted:
            hinted = True
            on_slow()
        nearby.changed.clear()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(0.5):
                await nearby.changed.wait()
