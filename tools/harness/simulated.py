"""The real menu, seats and pages, in this process, on the world's clock and network."""

import asyncio
import contextlib
import re
from random import Random
from types import SimpleNamespace

from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Point
from prompt_toolkit.input import DummyInput
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import DummyOutput

from ono99lan.model.choices import Choices
from ono99lan.model.table import listing_of
from ono99lan.net.mdns import Advert
from ono99lan.net.probe import Answer, Unreachable
from ono99lan.peer import clock, nearby, starting
from ono99lan.player.laptop.keyboard import REPEAT_SECONDS
from ono99lan.player.laptop.phones import PhoneSetup
from ono99lan.player.menu import Menu
from ono99lan.player.seat.preferences import Preferences
from ono99lan.player.seat.seat import SeatStyle
from ono99lan.table import effects as fx
from ono99lan.ui.screen.navigator import Navigator
from ono99lan.ui.screen.toolkit.slip_guard import NEW_SECONDS
from tools.harness.words import heard
from tools.harness.world import PORT, Laptop, World


class WorldLoop(asyncio.BaseEventLoop):
    """Its callbacks go into the world's queue, so `world.run` runs them and no test sleeps."""

    def __init__(self, world):
        super().__init__()
        self.world, self.faults = world, []

    @contextlib.contextmanager
    def running(self):
        asyncio._set_running_loop(self)
        try:
            yield self
        finally:
            asyncio._set_running_loop(None)
            self.close()

    def time(self):
        return self.world.now

    def call_at(self, when, callback, *arguments, context=None):
        handle = asyncio.TimerHandle(when, callback, arguments, self, context)
        self.world.later(when - self.world.now, lambda: handle.cancelled() or handle._run())
        return handle

    def call_soon(self, callback, *arguments, context=None):
        return self.call_at(self.world.now, callback, *arguments, context=context)

    def run_in_executor(self, executor, function, *arguments):
        future = self.create_future()
        future.set_result(function(*arguments))
        return future

    def call_exception_handler(self, context):
        self.faults.append(context)


class WorldNetwork(Laptop):
    """Stands in for a peer's sockets, and is one more laptop to the world."""

    port = PORT
    offline = is_on_ipv6_only = False

    @property
    def addresses(self):
        return (self.address,)

    async def begin(self, node, feed, warn):
        self.node, self.key, self.feed = node, node.key, feed
        node.listens_at((self.address,), PORT)

    def do(self, name, *arguments):
        if self.node:
            self.feed(getattr(self.node, name), *arguments)

    def join_addresses(self):
        return [self.address]

    def listen_for_phones(self, port):
        return SimpleNamespace(getsockname=lambda: (self.address, port))

    def is_cut_off_from(self, _):
        return self.offline

    def close_links(self, links):
        self.apply_effects([fx.Close(link) for link in links])

    def apply_effects(self, effects):
        for effect in effects:
            if self.node and isinstance(effect, fx.Send | fx.Close | fx.Connect):
                super().carry_out(effect)

    async def close(self):
        self.kill()


class WorldMdns:
    trouble = mdns = None

    def __init__(self, world):
        self.world = world

    def adverts(self):
        hosts = [each for each in self.world.laptops if each.hosts and self.world.advertises]
        return [Advert(listing_of(each.node.context.table), (each.address,), PORT, 0) for each in hosts]

    def want(self, browsing):
        pass

    async def close(self):
        pass


class Bells(DummyOutput):
    rung = 0

    def bell(self):
        self.rung += 1


class Screen:
    """The whole full-screen game, from its first menu, at 80 by 24."""

    columns = 80
    _last_key = "", 0

    def __init__(self, world, menu):
        self.world, self.stopped, self.bells = world, asyncio.Event(), Bells()
        with create_app_session(DummyInput(), self.bells):
            self.navigator = Navigator(menu, self.stopped, self._fault)
        self.app = self.navigator.app
        self.app.run = self.stopped.wait
        self.running = world.loop.create_task(self.navigator.run())
        world.run(0.05)

    def _fault(self, error):
        raise error

    @property
    def rows(self):
        return ["".join(cell.char or "\0" for cell in row) for row in self.app.paint(self.columns, 24).rows]

    @property
    def text(self):
        return "\n".join(self.rows).replace("\0", "")

    def _until(self, test, seconds):
        for _ in range(round(seconds * 10) + 1):
            if result := test():
                return result
            self.world.run(0.1)
        raise AssertionError(f"The screen never came to that:\n{self.text}")

    def see(self, pattern, seconds=3):
        return self._until(lambda: re.search(pattern, self.text), seconds)

    def unsee(self, pattern, seconds=3):
        self._until(lambda: not re.search(pattern, self.text), seconds)

    def hit(self, key, times=1, gap=0.05):
        """With no time to look at the screen first."""
        for _ in range(times):
            self.app.paint(self.columns, 24)
            self.app.on_key(key)
            self._last_key = key, self.world.now
            self.world.run(gap)

    def hold(self, key, seconds):
        self.hit(key, gap=0.5)
        self.hit(key, round((seconds - 0.5) / 0.03), 0.03)

    def press(self, *keys):
        for key in keys:
            self.app.paint(self.columns, 24)
            is_again = key == self._last_key[0] and self.world.now < self._last_key[1] + REPEAT_SECONDS
            if key == "enter" or (is_again and len(key) == 1):
                self.world.run(REPEAT_SECONDS + 0.01)
            self.hit(key)

    def type(self, text):
        for char in text:
            self.hit("space" if char == " " else char)

    def find(self, text):
        self.see(re.escape(text))
        return next((row.index(text), y) for y, row in enumerate(self.rows) if text in row)

    def mouse(self, kind, x, y):
        button = MouseButton.NONE if kind == "MOUSE_MOVE" else MouseButton.LEFT
        self.app.paint(self.columns, 24)
        self.app.on_mouse(MouseEvent(Point(x, y), MouseEventType[kind], button, frozenset()))

    def click_at(self, x, y, times=1):
        """With the pointer standing still."""
        for _ in range(times):
            self.mouse("MOUSE_DOWN", x, y)
            self.mouse("MOUSE_UP", x, y)
            self.world.run(0.05)

    def click(self, *texts):
        for text in texts:
            x, y = self.find(text)
            self.mouse("MOUSE_MOVE", x, y)
            if not self.app._guard.lets_click():
                self.world.run(NEW_SECONDS + 0.01)
            self.click_at(x, y)


class SimulatedWorld(World):
    """`networks` has the laptop under each real peer, the latest last."""

    def __init__(self, monkeypatch, seed=1):
        super().__init__(seed)
        self.loop, self.screens, self.seats, self.networks = WorldLoop(self), [], [], []
        self.advertises, self.serving = True, []
        monkeypatch.setattr(clock, "now", self.loop.time)
        monkeypatch.setattr(starting, "SystemRandom", lambda: Random(self.rng.random()))
        monkeypatch.setattr(starting, "open_network", self._open_network)
        monkeypatch.setattr(nearby, "MdnsSupervisor", lambda *_: WorldMdns(self))
        monkeypatch.setattr(nearby, "probe_any", self._probe)
        asyncio._set_running_loop(self.loop)

    def _open_network(self, pinned, port):
        self.networks.append(WorldNetwork(self, "peer"))
        return self.networks[-1]

    async def _probe(self, addresses, port, pinned, table):
        await asyncio.sleep(0.01)
        for each in self.laptops:
            if each.hosts and each.address in addresses:
                return Answer(each.address, listing_of(each.node.context.table))
        raise Unreachable("connection_refused", address=addresses[0], port=port)

    async def _serve(self, phones, listener):
        """A test stands in for the page, and calls `phones` itself."""
        self.serving.append(phones)

        async def close():
            self.serving.remove(phones)

        return SimpleNamespace(close=close)

    def menu(self, name, style=None, companions=(), **choices):
        phones = choices.get("phones")
        setup = None if phones is False else PhoneSetup(self._serve, bool(phones))
        return Menu(
            Preferences(Choices(name=name, **{"motion": False} | choices)),
            style or SeatStyle(),
            None,
            companions,
            setup,
        )

    def screen(self, name, **choices):
        self.screens.append(Screen(self, self.menu(name, **choices)))
        return self.screens[-1]

    def wait_for(self, work):
        task = self.loop.create_task(work)
        assert self.run(30, until=task.done), "it never finished"
        return task.result()

    def sit(self, way):
        """The seat that this way to a table gives, with all that it is told in `seat.told`."""
        seat = self.wait_for(way)
        seat.told = []
        seat.listen(lambda update: seat.told.append(heard(update)))
        self.seats.append(seat)
        self.run(0.1)
        return seat

    def close(self):
        try:
            for seat in self.seats:
                self.wait_for(seat.close())
            for screen in self.screens:
                screen.stopped.set()
                assert self.run(5, until=screen.running.done)
                screen.running.result()
        finally:
            asyncio._set_running_loop(None)
            self.loop.close()
        assert self.loop.faults == []


def hosting(world, *guests, start=True, **choices):
    """Ann's screen, and the laptops of her guests."""
    ann = world.screen("Ann", **choices)
    ann.click("Host  ", "Open the table")
    ann.see("Lobby")
    laptops = [world.join(name, host=world.networks[-1]) for name in guests]
    if start:
        ann.click("Start")
        ann.see("TOTAL 0")
    return ann, *laptops


def visiting(world, how="Kitchen"):
    screen = world.screen("Bo")
    screen.click(how)
    screen.see("Lobby|TOTAL")
    return screen
