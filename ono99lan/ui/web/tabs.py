"""The open tabs of one phone, which all show the same seat."""

import asyncio
import secrets

from ono99lan.player.laptop.phone import Phone
from ono99lan.rate_limit import RateLimit
from ono99lan.ui.web.phone_state import ELSEWHERE, LOST
from ono99lan.ui.web.table_state import PageState

TABS = 4
# Less than a host allows a link, so that no phone can have its own dropped.
COMMAND_BURST = 100
COMMANDS_PER_SECOND = 10


class Tab:
    """One open stream. `sent` counts what has gone down it."""

    def __init__(self) -> None:
        self.changed = asyncio.Event()
        self.heard = asyncio.get_running_loop().time()
        self.sent = 0
        self.last_words: PageState | None = None

    def hear(self) -> None:
        self.heard = asyncio.get_running_loop().time()

    def close(self, last_words: PageState) -> None:
        self.last_words = last_words
        self.changed.set()

    def count_event(self) -> int:
        self.sent += 1
        return self.sent


class Tabs:
    """It wakes each tab when the phone changes, and puts the phone to sleep when no tab is left."""

    def __init__(self, phone: Phone) -> None:
        self.phone = phone
        self.by_name: dict[str, Tab] = {}
        self._tickets: dict[str, str] = {}
        self._seen = asyncio.get_running_loop().time()
        self._commands = RateLimit(COMMAND_BURST, COMMANDS_PER_SECOND, self._seen)
        phone.listen(self._wake)

    def _wake(self) -> None:
        for tab in self.by_name.values():
            tab.changed.set()

    def take_command(self) -> bool:
        return self._commands.take(asyncio.get_running_loop().time())

    def expect(self, name: str) -> str:
        """Give the ticket that opens that tab's stream once, so that no secret travels in its address."""
        self._seen, ticket = asyncio.get_running_loop().time(), secrets.token_hex(16)
        self._tickets = dict([*self._tickets.items(), (ticket, name)][-TABS:])
        return ticket

    def take_ticket(self, ticket: str) -> str | None:
        """Give the name of the tab that it is for, if it is one of this phone's."""
        return self._tickets.pop(ticket, None)

    def open(self, name: str) -> Tab:
        if old := self.by_name.pop(name, None):
            old.close(LOST)
        if len(self.by_name) >= TABS:
            self.by_name.pop(next(iter(self.by_name))).close(ELSEWHERE)
        self.by_name[name] = Tab()
        return self.by_name[name]

    def close(self, name: str, tab: Tab) -> None:
        if self.by_name.get(name) is tab:
            del self.by_name[name]
            self._seen = tab.heard if tab.last_words else asyncio.get_running_loop().time()

    def drop_silent(self, silent_since: float, closed_since: float) -> None:
        """Close the tabs that have no heartbeat, for a locked phone leaves its stream open."""
        for tab in self.by_name.values():
            if tab.heard < silent_since:
                tab.close(LOST)
        if not self.by_name and self._seen < closed_since:
            self.phone.sleep()
