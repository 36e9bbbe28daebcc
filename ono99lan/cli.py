"""Arguments and wiring, and the one place where an error becomes a sentence and an exit status."""

import argparse
import asyncio
import contextlib
import importlib
import io
import os
import socket
import sys
import threading
from collections.abc import Callable, Coroutine, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from ono99lan.clean_text import clean
from ono99lan.errors import UserError, WrongUsage
from ono99lan.model.choices import Choices, read_choice, rules_of, with_defaults
from ono99lan.model.played_match import JudgedMatch
from ono99lan.player.history.replay import Recording
from ono99lan.player.laptop.laptop_seat import LaptopSeat
from ono99lan.player.laptop.phones import Phones, PhoneSetup, WebPage
from ono99lan.player.menu import JoinQuestions, Menu
from ono99lan.player.seat.preferences import Preferences
from ono99lan.player.seat.seat import SeatStyle
from ono99lan.store.fault_log import log_fault
from ono99lan.store.settings import menu_choices, read_remembered, read_settings
from ono99lan.text.errors import error_text, fault_text
from ono99lan.text.language import ENGLISH, speak
from ono99lan.text.language_choice import language_for
from ono99lan.ui import flags, terminal
from ono99lan.ui.output import Output
from ono99lan.ui.signals import listen_for_signals, outliving_the_window

if TYPE_CHECKING:
    from ono99lan.ui.lines.console import Console

T = TypeVar("T")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe its local code page, which lacks most people's letters.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    stopping = threading.Event()
    # A stream that was closed before we began is None.
    output, errors = (Output(stream or io.StringIO(), stopping) for stream in (sys.stdout, sys.stderr))
    status, last_words = 0, ""
    try:
        argv = sys.argv[1:] if argv is None else argv
        speak(_language(argv))
        run = _Run(flags.parse(argv), output, errors, stopping)
        # On Windows' own loop, a client that resets its connection can close the listening socket.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(run.command())
        sys.stdout.flush()
    except UserError as error:
        status, last_words = 2 if isinstance(error, WrongUsage) else 1, clean(error_text(error), 2000)
    except BrokenPipeError:
        # Whoever read our output has gone. Python would try to flush it again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (KeyboardInterrupt, _Stopped):
        pass
    except Exception as error:
        status, last_words = 1, _report_fault(error)
    output.close()
    if last_words:
        errors.write(f"{last_words}\n")
    errors.close()
    return status


def _report_fault(error: BaseException) -> str:
    return fault_text(error, log_fault(error))


class _Stopped(Exception):
    pass


def _language(argv: Sequence[str]) -> str:
    """Before the flags are parsed, for the help and any mistake in them are told in it."""
    choice, as_json = flags.peek_at_language(argv)
    if as_json and not choice:
        return ENGLISH
    # A mistake in the settings is told later, and does not stop `--help`.
    with contextlib.suppress(UserError):
        choice = choice or menu_choices().language
    return language_for(choice or read_remembered().language)


def _choices(arguments: argparse.Namespace) -> Choices:
    """Flags win over the environment, and that over the files. The menu and the lesson recall most."""
    given = {key: value for key, value in vars(arguments).items() if key in Choices.__struct_fields__}
    interface = given.get("interface") or os.environ.get("ONO99LAN_INTERFACE")
    given["interface"] = read_choice("interface", interface)[1] if interface else None
    if arguments.command in (None, "learn"):
        return with_defaults(menu_choices(), Choices(**given))
    remembered = read_remembered()
    defaults = read_settings().overriding(Choices(name=remembered.name, bell=remembered.bell))
    return with_defaults(defaults, Choices(**given))


async def _serve_page(phones: Phones, listener: socket.socket) -> WebPage:
    # Imported only now, and on a thread: a slow laptop takes seconds over it, and the table must go on.
    await asyncio.to_thread(importlib.import_module, "ono99lan.ui.web.server")
    from ono99lan.ui.web.server import PageServer

    return await PageServer(phones).start(listener)


class _Run:
    def __init__(
        self, arguments: argparse.Namespace, output: Output, errors: Output, stopping: threading.Event
    ) -> None:
        self._arguments = arguments
        self._output, self._errors, self._stopping = output, errors, stopping
        self._choices = _choices(arguments)
        self._stopped = asyncio.Event()
        self._json = self._flag("json")
        if self._json and self._flag("plain"):
            raise WrongUsage("plain_and_json")
        self._on_fault: Callable[[str], None] = self._say

    def _say(self, text: str) -> None:
        self._errors.write(f"{text}\n")

    def _flag(self, name: str) -> bool:
        return bool(getattr(self._arguments, name, False))

    async def command(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._loop.set_exception_handler(self._fault)
        self._output.when_broken(self._stop)
        listen_for_signals(self._stop)
        with outliving_the_window(self._stop):
            if self._arguments.command in ("rules", "list", "doctor", "stats"):
                await self._unless_stopped(self._report())
            elif self._has_screen():
                await self._on_screen()
            elif self._arguments.command == "matches":
                await self._unless_stopped(self._report())
            else:
                await self._unless_stopped(self._in_lines())

    def _stop(self) -> None:
        """From any thread, or a signal handler."""
        self._stopping.set()
        with contextlib.suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self._stopped.set)

    def _fault(self, _: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        error = context.get("exception")
        # What a socket reports is the network's doing, and its link is closed in the ordinary way.
        if error is not None and not isinstance(error, OSError):
            self._on_fault(_report_fault(error))

    async def _unless_stopped(self, work: Coroutine[Any, Any, T]) -> T:
        """Ctrl-C or a signal cancels the work, whatever it is waiting for. A seat still says its goodbyes."""
        working, stopping = asyncio.create_task(work), asyncio.create_task(self._stopped.wait())
        await asyncio.wait((working, stopping), return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if working.cancel():
            await asyncio.wait([working])
            raise _Stopped
        return working.result()

    def _has_screen(self) -> bool:
        if self._json or self._choices.plain or self._flag("headless") or self._flag("verify"):
            return False
        why = terminal.why_no_screen()
        if why:
            self._say(why)
        return why is None

    def _menu(self, on_screen: bool = False) -> Menu:
        style = SeatStyle(auto=getattr(self._arguments, "auto", None), once=self._flag("once"))
        if self._json:
            style = style._replace(asks="nothing", always_ready=True)
        elif not on_screen:
            style = style._replace(asks="endings" if terminal.has_keyboard() else "cards")
        trace = None
        if self._flag("trace"):
            from ono99lan.store.trace import TraceFile

            trace = TraceFile().write
        companions, phones = getattr(self._arguments, "companions", None) or [], self._choices.phones
        phone_setup = None if phones is False else PhoneSetup(_serve_page, at_once=bool(phones))
        return Menu(Preferences(self._choices), style, trace, companions, phone_setup)

    async def _file(self) -> Path | None:
        typed = self._arguments.file
        if typed and typed.isdecimal() and not Path(typed).exists():
            from ono99lan.player.history.matches import numbered
            from ono99lan.ui.lines.matches import read_matches

            return numbered((await self._unless_stopped(read_matches(self._say))).matches, typed).path
        return Path(typed) if typed else None

    async def _judged(self) -> JudgedMatch:
        recording = Recording(await self._file())
        if recording.warning:
            self._say(error_text(recording.warning))
        return await self._unless_stopped(recording.judged())

    @property
    def _moment(self) -> str | None:
        words = self._arguments.moment
        return None if words is None else " ".join(words)

    async def _review_in_lines(self, console: "Console") -> None:
        from ono99lan.player.learning.review import Review
        from ono99lan.ui.lines.review import print_review, try_again

        review = Review(await self._judged(), self._arguments.whose)
        if self._moment is None:
            print_review(review, self._json)
        else:
            await try_again(console, review, self._moment).run()

    async def _report(self) -> None:
        from ono99lan.ui.lines import reports

        arguments, choices = self._arguments, self._choices
        if arguments.command == "rules":
            reports.print_rules(rules_of(choices))
        elif arguments.command == "list":
            tables, trouble = await self._menu().look_around(arguments.wait)
            if trouble:
                raise trouble
            reports.print_tables(tables, self._json)
        elif arguments.command in ("matches", "stats"):
            from ono99lan.ui.lines.matches import print_report

            await print_report(arguments.command, self._json, self._say)
        else:
            from ono99lan.peer.doctor import examine
            from ono99lan.text.doctor import finding_text

            reports.print_terminal_finding()
            async for finding in examine(choices.interface, choices.port):
                reports.print_finding(finding.fine, finding_text(finding))

    async def _own_table(self, menu: Menu) -> LaptopSeat:
        arguments = self._arguments
        if arguments.command == "solo":
            return await menu.solo(self._choices, arguments.seed)
        if arguments.command == "host":
            return await menu.host(self._choices, arguments.code, arguments.headless, arguments.start_at)
        return await menu.resume(arguments.name, await self._file())

    async def _on_screen(self) -> None:
        from ono99lan.ui.screen.navigator import Navigator

        arguments, menu = self._arguments, self._menu(on_screen=True)
        navigator = Navigator(menu, self._stopped, _report_fault, self._output)
        if arguments.command == "replay":
            navigator.replay(Recording(await self._file()), arguments.all_hands, arguments.from_hand)
        elif arguments.command == "review":
            navigator.review(await self._judged(), arguments.whose, self._moment)
        elif arguments.command == "learn":
            navigator.learn()
        elif arguments.command == "matches":
            navigator.matches()
        elif arguments.command == "join":
            target = " ".join(arguments.target)
            await self._unless_stopped(
                navigator.join(target, arguments.watch, arguments.code, JoinQuestions(self._say))
            )
        elif arguments.command:
            navigator.sit(await self._own_table(menu))
        self._on_fault = navigator.show_fault
        try:
            last_words = await navigator.run()
        finally:
            self._on_fault = self._say
        if last_words:
            self._output.write(f"{last_words}\n")

    async def _in_lines(self) -> None:
        from ono99lan.ui.lines.console import Console
        from ono99lan.ui.lines.menu import LineMenu, LineQuestions
        from ono99lan.ui.lines.table import LineTable

        arguments, menu = self._arguments, self._menu()
        console = Console(self._json, self._output)
        if arguments.command == "replay":
            from ono99lan.ui.lines.reports import print_replay

            recording = Recording(await self._file())
            print_replay(console, recording, arguments.verify, arguments.all_hands, arguments.from_hand)
            return
        if arguments.command == "review":
            await self._review_in_lines(console)
            return
        if arguments.command is None:
            await LineMenu(console, menu).run()
            return
        if arguments.command == "learn":
            from ono99lan.player.learning.lesson import Lesson
            from ono99lan.ui.lines.practice import teach

            if not await teach(console, Lesson(self._choices)):
                return
            seat = await menu.first_match()
        elif arguments.command == "join":
            attended = not self._flag("auto")
            questions = LineQuestions(
                console, self._say, asks_table=attended, asks_code=attended and not self._json
            )
            tables = await menu.find(" ".join(arguments.target), questions)
            seat = await menu.join(tables, questions, arguments.watch, arguments.code)
        else:
            seat = await self._own_table(menu)
        ending = await LineTable(seat, console, unattended=self._flag("auto") or seat.is_headless).play()
        if ending.error and ending.failed:
            raise ending.error
        if ending.text:
            console.tell("closed", ending.text, seat.view)
