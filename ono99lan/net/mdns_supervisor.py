"""Keeps mDNS in step with the network, through sleep, a new lease and a busy port."""

import asyncio
from collections.abc import Callable

from ono99lan.errors import UserError
from ono99lan.net.interfaces import own_addresses
from ono99lan.net.mdns import Advert, Mdns

_POLL_SECONDS = 1
_ASK_EVERY = {"eager": 1.0, "calm": 8.0}


class MdnsSupervisor:
    """Set what is wanted, and it is brought about in the background. `on_change` says to look again."""

    def __init__(self, pinned: str | None, on_change: Callable[[], None]) -> None:
        self._pinned = pinned
        self._on_change = on_change
        self.addresses = own_addresses(pinned)
        self.trouble: UserError | None = None
        self.mdns: Mdns | None = None
        self._wanted: tuple[dict[str, str] | None, int, str | None] = (None, 0, None)
        self._asked_at = asyncio.get_running_loop().time()
        self._stir = asyncio.Event()
        self._task = asyncio.create_task(self._run())

    def want(self, txt: dict[str, str] | None = None, port: int = 0, browsing: str | None = None) -> None:
        """`browsing` is `eager`, `calm` or None."""
        if self._wanted != (txt, port, browsing):
            self._wanted = txt, port, browsing
            self._stir.set()

    def adverts(self) -> list[Advert]:
        return self.mdns.adverts() if self.mdns else []

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        await self._switch_off()

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            self._stir.clear()
            try:
                await self._bring_about(loop.time())
            except Exception as error:
                # Or the table could never be found again.
                loop.call_exception_handler({"message": "fault", "exception": error})
            timer = loop.call_later(_POLL_SECONDS, self._stir.set)
            await self._stir.wait()
            timer.cancel()

    async def _bring_about(self, now: float) -> None:
        addresses = own_addresses(self._pinned)
        if addresses != self.addresses:
            self.addresses = addresses
            self._on_change()
            await self._switch_off()
        txt, port, browsing = self._wanted
        if not txt and not browsing:
            await self._switch_off()
        elif mdns := self.mdns or self._switch_on():
            await mdns.browse(browsing is not None)
            await mdns.advertise(txt, port)
            if browsing and now - self._asked_at >= _ASK_EVERY[browsing]:
                self._asked_at = now
                mdns.ask()

    def _switch_on(self) -> Mdns | None:
        was = self.trouble
        try:
            self.mdns, self.trouble = Mdns(self.addresses, self._on_change), None
        except OSError as error:
            self.trouble = UserError("no_mdns", cause=error.strerror)
        if (self.trouble is None) != (was is None):
            self._on_change()
        return self.mdns

    async def _switch_off(self) -> None:
        mdns, self.mdns = self.mdns, None
        if mdns:
            await mdns.close()
