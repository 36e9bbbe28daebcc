"""Arguments and wiring, and the one place where an error becomes a sentence and an exit status."""

import argparse
import asyncio
import contextlib
import io
import os
import signal
import sys
from collections.abc import Callable, Coroutine, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from ono99lan.errors import UserError, WrongUsage
from ono99lan.model.clean_text import clean
from ono99lan.peer import starting
from ono99lan.peer.choices import fitting, rules_of
from ono99lan.peer.peer import Peer
from ono99lan.store.faults import log_fault
from ono99lan.store.settings import Choices, menu_choices, read_remembered, read_settings
from ono99lan.ui import flags, terminal

if TYPE_CHECKING:
    from ono99lan.ui.lines.console import Console

T = TypeVar("T")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        run = _Run(flags.parse(sys.argv[1:] if argv is None else argv))
        # On Windows' own loop, a client that resets its connection can close the listening socket.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(run.command())
        sys.stdout.flush()
    except UserError as trouble:
        _say(clean(str(trouble), 2000))
        return 2 if isinstance(trouble, WrongUsage) else 1
    except BrokenPipeError:
        # Whoever read our output has gone. Python would try to flush it again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (KeyboardInterrupt, _Stopped):
        pass
    except Exception as error:
        _say(log_fault(error))
        return 1
    return 0


def _say(text: str) -> None:
    with contextlib.suppress(OSError):
        print(text, file=sys.stderr, flush=True)


class _Stopped(Exception):
    pass


def _choices(arguments: argparse.Namespace) -> Choices:
    """Flags win over the environment, and that over the files. Only the menu recalls more than a name."""
    given = {key: value for key, value in vars(arguments).items() if key in Choices.__struct_fields__}
    given["interface"] = given.get("interface") or os.environ.get("ONO99LAN_INTERFACE") or None
    if arguments.command is None:
        return fitting(menu_choices(), Choices(**given))
    remembered = read_remembered()
    defaults = read_settings().over(Choices(name=remembered.name, bell=remembered.bell))
    return fitting(defaults, Choices(**given))


class _Run:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self._arguments = arguments
        self._choices = _choices(arguments)
        self._stopped = asyncio.Event()
        self._json = self._flag("json")
        if self._json and self._flag("plain"):
            raise WrongUsage("--plain and --json cannot be used together. Choose one.")
        self._manner = starting.Autoplay(getattr(arguments, "auto", None), always_ready=self._json)
        self._on_fault: Callable[[str], None] = _say

    def _flag(self, name: str) -> bool:
        return bool(getattr(self._arguments, name, False))

    async def command(self) -> None:
        self._listen_for_signals()
        asyncio.get_running_loop().set_exception_handler(self._fault)
        if self._arguments.command in ("rules", "list", "doctor"):
            await self._errand()
        elif self._has_screen():
            await self._on_screen()
        else:
            await self._in_lines()

    def _listen_for_signals(self) -> None:
        loop = asyncio.get_running_loop()

        def stop(*_: object) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(self._stopped.set)

        def stir() -> None:
            loop.call_later(0.3, stir)

        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            number = getattr(signal, name, None)
            # Whoever used nohup wants the table to stay.
            if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
                signal.signal(number, stop)
        if sys.platform == "win32":
            stir()  # a signal does not wake its loop

    def _fault(self, _: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        error = context.get("exception")
        # What a socket reports is the network's doing, and its link is closed in the ordinary way.
        if error is not None and not isinstance(error, OSError):
            self._on_fault(log_fault(error))

    async def _unless_stopped(self, work: Coroutine[Any, Any, T]) -> T:
        working, stopping = asyncio.create_task(work), asyncio.create_task(self._stopped.wait())
        await asyncio.wait((working, stopping), return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if working.cancel():
            raise _Stopped
        return working.result()

    def _has_screen(self) -> bool:
        if self._json or self._choices.plain or self._flag("headless") or self._flag("verify"):
            return False
        why = terminal.why_no_screen()
        if why:
            _say(why)
        return why is None

    async def _errand(self) -> None:
        from ono99lan.ui.lines import reports as errands

        arguments, choices = self._arguments, self._choices
        if arguments.command == "rules":
            errands.print_rules(rules_of(choices))
        elif arguments.command == "list":
            await self._unless_stopped(errands.print_tables(choices.interface, arguments.wait, self._json))
        else:
            await self._unless_stopped(errands.print_findings(choices.interface, choices.port))

    def _own_table(self) -> Peer:
        arguments, choices, manner = self._arguments, self._choices, self._manner
        if arguments.command == "solo":
            return starting.solo(choices, manner, arguments.seed)
        if arguments.command == "host":
            return starting.host(choices, manner, arguments.code, arguments.headless, arguments.start_at)
        return starting.resume(choices, manner, arguments.name, arguments.file and Path(arguments.file))

    def _journal(self) -> Path:
        from ono99lan.peer.replay import latest_match

        return Path(self._arguments.file) if self._arguments.file else latest_match()

    async def _on_screen(self) -> None:
        from ono99lan.ui.screen.navigator import Game

        arguments = self._arguments
        game = Game(self._choices, self._manner, self._flag("once"), self._stopped)
        if arguments.command == "replay":
            game.replay(self._journal())
        elif arguments.command == "join":
            from ono99lan.peer.nearby import find

            tables = None
            if arguments.target:
                looking = find(" ".join(arguments.target), self._choices.interface, _say)
                tables = await self._unless_stopped(looking)
            game.join_one_of(tables, arguments.watch, arguments.code)
        elif arguments.command:
            game.sit_at(self._own_table(), game.fail)
        self._on_fault = game.report
        try:
            last_words = await game.run()
        finally:
            self._on_fault = _say
        if last_words:
            print(last_words)

    async def _in_lines(self) -> None:
        from ono99lan.ui.lines.console import Console
        from ono99lan.ui.lines.table import LineSeat

        console, command = Console(self._json, self._stopped), self._arguments.command
        if command == "replay":
            from ono99lan.ui.lines.reports import print_replay

            print_replay(console, self._journal(), self._arguments.verify)
        elif command is None:
            from ono99lan.ui.lines.menu import LineMenu

            await LineMenu(console, self._choices, self._manner, self._flag("once")).run()
        else:
            peer = await self._join(console) if command == "join" else self._own_table()
            unattended = self._flag("auto") or peer.identity.headless
            seat = LineSeat(peer, console, self._flag("once"), unattended, self._choices.bell is not False)
            finish = await seat.play()
            if finish.failed:
                raise UserError(finish.text)
            if finish.text:
                console.tell("closed", finish.text, seat.last_sight)

    async def _join(self, console: "Console") -> Peer:
        from ono99lan.peer.nearby import find
        from ono99lan.ui.lines.menu import ask_code, choose

        arguments, choices = self._arguments, self._choices
        looking = find(" ".join(arguments.target) or None, choices.interface, _say)
        can_ask = not self._flag("auto")
        found = await choose(console, await self._unless_stopped(looking), can_ask)
        code = arguments.code
        if code is None and can_ask and not self._json:
            code = await ask_code(console, found, choices)
        return starting.join(found, choices, self._manner, arguments.watch, code)
