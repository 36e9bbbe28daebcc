"""The tables on this network, kept up to date, and finding the one that a player named."""

import asyncio
import contextlib
import re
import socket
from collections.abc import Callable
from typing import NamedTuple

from ono99lan.errors import UserError, WrongUsage
from ono99lan.model.clean_text import folded
from ono99lan.net.interfaces import check_pinned, is_address, nearest_first
from ono99lan.net.mdns import Advert
from ono99lan.net.mdns_supervisor import MdnsSupervisor
from ono99lan.net.probe import Unreachable, probe_any
from ono99lan.wire.messages import Listing
from ono99lan.wire.txt import DEFAULT_PORT

HINT_SECONDS = 5
_GIVE_UP_SECONDS = 15
_PROBE_EVERY_SECONDS = 2.5
# A table that neither answers nor has spoken for this long is dead, rather than behind a firewall.
_DEAD_SECONDS = 4
# Hosts answer one question within 120 ms of each other.
OTHERS_SECONDS = 0.15


class Found(NamedTuple):
    """`trouble` is why a table that was found cannot be joined."""

    listing: Listing
    address: str
    port: int
    trouble: str | None = None

    @property
    def where(self) -> str:
        return self.address if self.port == DEFAULT_PORT else f"{self.address}:{self.port}"


class Nearby:
    def __init__(self, pinned: str | None, on_change: Callable[[], None] = lambda: None) -> None:
        check_pinned(pinned)
        self._pinned = pinned
        self._on_change = on_change
        self._loop = asyncio.get_running_loop()
        self.began = self._loop.time()
        self.tables: list[Found] = []
        self._found: dict[object, Found] = {}
        self._probes: dict[object, asyncio.Task[None]] = {}
        self._probed_at: dict[object, float] = {}
        self._failed_at: dict[object, float] = {}
        self.radio = MdnsSupervisor(pinned, self._refresh)
        self._timer = self._loop.call_soon(self._poll)

    async def settled(self) -> None:
        """Wait until every table heard of so far has been tried."""
        if self._probes:
            await asyncio.wait(self._probes.values())

    async def close(self) -> None:
        self._timer.cancel()
        for probe in self._probes.values():
            probe.cancel()
        await self.radio.close()

    def _poll(self) -> None:
        self._timer = self._loop.call_later(1, self._poll)
        self._refresh()

    def _refresh(self) -> None:
        now = self._loop.time()
        adverts = {
            (each.listing.id, each.addresses, each.port): each for each in reversed(self.radio.adverts())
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
        self.radio.want(browsing="eager" if any(each.trouble for each in listed) else "calm")
        if listed != self.tables:
            self.tables = listed
            self._on_change()

    async def _probe(self, key: object, advert: Advert) -> None:
        try:
            answer = await probe_any(advert.addresses, advert.port, self._pinned, advert.listing.id)
            self._found[key] = Found(answer.listing, answer.address, advert.port)
            self._failed_at.pop(key, None)
        except UserError as trouble:
            why = str(trouble)
            if isinstance(trouble, Unreachable):
                why = f"{advert.listing.name} was found, but cannot be reached. {_FIREWALL_ADVICE}"
            self._found[key] = Found(advert.listing, nearest_first(advert.addresses)[0], advert.port, why)
            self._failed_at.setdefault(key, self._loop.time())
        finally:
            del self._probes[key]
        self._refresh()


async def look_around(pinned: str | None, seconds: float) -> tuple[list[Found], str | None]:
    """The tables that are there after a wait, and why none could be looked for, if that is so."""
    nearby = Nearby(pinned)
    try:
        await asyncio.sleep(seconds)
        await nearby.settled()
        return nearby.tables, nearby.radio.trouble
    finally:
        await nearby.close()


_FIREWALL_ADVICE = (
    "The host's firewall has to let Python in, and on a Mac the terminal needs Local Network permission. "
    "For the steps, run on both computers: ono99lan doctor"
)
EMPTY_ADVICE = (
    "Is everyone on the same Wi-Fi? Try the address on the host's screen. Some Wi-Fi keeps laptops apart: "
    "a phone's hotspot works. For more help, run: ono99lan doctor"
)


def split_place(target: str) -> tuple[str, int | None]:
    match = re.fullmatch(r"\s*([\w.-]+):([0-9]+)\s*", target, re.ASCII)
    if not match:
        return target.strip(), None
    if not (len(match[2]) < 6 and 0 < int(match[2]) < 65536):
        raise WrongUsage(f"A port is from 1 to 65535, not {match[2]}. Copy it from the host's screen.")
    return match[1], int(match[2])


async def _at(addresses: list[str], port: int | None, pinned: str | None) -> list[Found]:
    answer = await probe_any(addresses, port or DEFAULT_PORT, pinned, None)
    return [Found(answer.listing, answer.address, port or DEFAULT_PORT)]


async def _resolve(name: str, nearby: Nearby) -> list[str]:
    if not name.lower().rstrip(".").endswith(".local"):
        return await _look_up(name)
    while nearby.radio.mdns is None and not nearby.radio.trouble:
        await asyncio.sleep(0.01)
    mdns = nearby.radio.mdns
    return (await mdns.resolve(name, 2) if mdns else []) or await _look_up(name)


async def _look_up(name: str) -> list[str]:
    with contextlib.suppress(OSError, UnicodeError):
        answers = await asyncio.get_running_loop().getaddrinfo(name, None, family=socket.AF_INET)
        return list(dict.fromkeys(str(answer[4][0]) for answer in answers))
    return []


async def find(target: str | None, pinned: str | None, say: Callable[[str], None]) -> list[Found]:
    """The tables that `target` may mean: by address, by computer's name, by table name, or all there are."""
    name, port = split_place(target or "")
    if is_address(name) or name.lower() == "localhost":
        check_pinned(pinned)
        return await _at([name if is_address(name) else "127.0.0.1"], port, pinned)
    changed = asyncio.Event()
    nearby = Nearby(pinned, changed.set)
    resolving = None
    if port or re.fullmatch(r"[\w-]+(\.[\w-]+)+\.?", name, re.ASCII):
        resolving = asyncio.create_task(_resolve(name, nearby))
        resolving.add_done_callback(lambda _: changed.set())
    try:
        return await _watch_for(target, nearby, changed, resolving, say) or await _at(
            resolving.result() if resolving else [], port, pinned
        )
    finally:
        if resolving:
            resolving.cancel()
        await nearby.close()


async def _watch_for(
    target: str | None,
    nearby: Nearby,
    changed: asyncio.Event,
    resolving: asyncio.Task[list[str]] | None,
    say: Callable[[str], None],
) -> list[Found]:
    """Empty if the target turned out to be a computer's name."""
    loop, wanted = asyncio.get_running_loop(), folded(target or "")
    hinted = False

    def matches() -> list[Found]:
        names = (wanted, wanted.removesuffix(".local"))
        named = [each for each in nearby.tables if not wanted or folded(each.listing.name) in names]
        return [each for each in named if not each.trouble] or named

    while True:
        waited = loop.time() - nearby.began
        if matches() and (not matches()[0].trouble or waited > HINT_SECONDS):
            await asyncio.sleep(OTHERS_SECONDS)
            if found := matches():
                return found
        if resolving and resolving.done() and resolving.result():
            return []
        if nearby.radio.trouble and (not resolving or resolving.done()):
            raise UserError(f"{nearby.radio.trouble} Run: ono99lan join ADDRESS")
        if waited > (HINT_SECONDS if wanted and nearby.tables else _GIVE_UP_SECONDS):
            others = ", ".join(each.listing.name for each in nearby.tables)
            called = f" called {target}" if wanted else ""
            raise UserError(
                f"No table{called} was found. " + (f"Choose from: {others}." if others else EMPTY_ADVICE)
            )
        if waited > HINT_SECONDS and not hinted:
            hinted = True
            say(f"No table yet; still looking. {EMPTY_ADVICE}")
        changed.clear()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(changed.wait(), 0.5)
