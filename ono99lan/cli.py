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
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ono99lan.bots import is_own_bot
from ono99lan.clean_text import clean
from ono99lan.errors import UserError, WrongUsage
from ono99lan.model.choices import Choices, read_choice, rules_of, with_defaults
from ono99lan.player.history.replay import Recording
from ono99lan.player.laptop.laptop_seat import LaptopSeat
from ono99lan.player.laptop.phones import Phones, PhoneSetup, WebPage
from ono99lan.player.menu import JoinQuestions, Menu
from ono99lan.player.seat.preferences import Preferences
from ono99lan.player.seat.seat import SeatStyle
from ono99lan.store.settings import menu_choices, read_remembered, read_settings
from ono99lan.text.errors import error_text, fault_text
from ono99lan.text.language import ENGLISH, Language, Text
from ono99lan.text.language_choice import language_for
from ono99lan.ui import flags, terminal
from ono99lan.ui.lines.console import Console
from ono99lan.ui.output import Output
from ono99lan.ui.signals import listen_for_signals, outliving_the_window

if TYPE_CHECKING:
    from ono99lan.ui.screen.navigator import Navigator


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe its local code page, which lacks most people's letters.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    stopping = threading.Event()
    # A stream that was closed before we began is None.
    output, errors = (Output(stream or io.StringIO(), stopping) for stream in (sys.stdout, sys.stderr))
    status, language, run = 0, ENGLISH, None
    last_words: Text = ""
    try:
        argv = sys.argv[1:] if argv is None else argv
        language = _language(argv)
        arguments = flags.parse(argv, language)
        if arguments.command == "arena":
            status, last_words = _arena(arguments)
        else:
            run = _Run(arguments, language, output, errors, stopping)
            # On Windows' own loop, a client that resets its connection can close the listening socket.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(run.command())
        sys.stdout.flush()
    except UserError as error:
        status, last_words = 2 if isinstance(error, WrongUsage) else 1, error_text(error)
        if traceback := error.facts.get("traceback"):
            errors.write(f"{traceback}\n")
    except BrokenPipeError:
        # Whoever read our output has gone. Python would try to flush it again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        pass
    except Exception as error:
        status, last_words = 1, _report_fault(error)
    output.close()
    if last_words:
        errors.write(clean((run.preferences.language if run else language).render(last_words), 2000) + "\n")
    errors.close()
    return status


def _arena(arguments: argparse.Namespace) -> tuple[int, Text]:
    from ono99lan.ui.lines.arena import print_arena

    try:
        print_arena(arguments)
    except KeyboardInterrupt:
        return 130, error_text(UserError("arena_stopped"))
    return 0, ""


def _report_fault(error: BaseException) -> Text:
    from ono99lan.store.logs import log_fault

    return fault_text(error, log_fault(error))


def _language(argv: Sequence[str]) -> Language:
    """Find the language before the flags are parsed, for the help and any mistake are told in it."""
    choice, as_json = flags.peek_at_language(argv)
    if as_json and not choice:
        return ENGLISH
    # A mistake in the settings is told later, and does not stop `--help`.
    with contextlib.suppress(UserError):
        choice = choice or menu_choices().language
    return language_for(choice or read_remembered().language)


def _choices(arguments: argparse.Namespace, language: Language) -> Choices:
    """Put the flags over the environment, and that over the files. The menu and the lesson recall most."""
    given = {key: value for key, value in vars(arguments).items() if key in Choices.__struct_fields__}
    interface = given.get("interface") or os.environ.get("ONO99LAN_INTERFACE")
    given |= {
        "interface": read_choice("interface", interface)[1] if interface else None,
        "language": language.code,
    }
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
    """One command. Each imports what it alone needs, so that no launch waits for the rest."""

    def __init__(
        self,
        arguments: argparse.Namespace,
        language: Language,
        output: Output,
        errors: Output,
        stopping: threading.Event,
    ) -> None:
        self._arguments = arguments
        self._output, self._errors, self._stopping = output, errors, stopping
        self._choices = _choices(arguments, language)
        self.preferences = Preferences(self._choices)
        self._stopped = asyncio.Event()
        self._json = self._flag("json")
        if self._json and self._flag("plain"):
            raise WrongUsage("plain_and_json")
        if is_own_bot(auto := getattr(arguments, "auto", None) or ""):
            from ono99lan.own_bot import load

            # A mistake in it is told before any seat is taken.
            load(auto)
        self._console = Console(self._json, output, self.preferences)
        self._navigator: Navigator | None = None

    def _warn(self, text: Text) -> None:
        self._errors.write(f"{self._console.render(text)}\n")

    def _flag(self, name: str) -> bool:
        return bool(getattr(self._arguments, name, False))

    async def command(self) -> None:
        commands = {
            None: self._first_menu, "learn": self._learn, "solo": self._solo, "host": self._host,
            "join": self._join, "list": self._list, "resume": self._resume, "replay": self._replay,
            "review": self._review, "matches": self._matches, "stats": self._stats, "rules": self._rules,
            "doctor": self._doctor,
        }  # fmt: skip
        self._loop = asyncio.get_running_loop()
        self._loop.set_exception_handler(self._fault)
        self._output.when_broken(self._stop)
        listen_for_signals(self._stop)
        with outliving_the_window(self._stop):
            if self._has_screen:
                from ono99lan.ui.screen.navigator import Navigator

                self._navigator = Navigator(self._menu, self._stopped, _report_fault, self._output)
            # Ctrl-C or a signal cancels the work, whatever it is waiting for. A seat still says its goodbyes.
            working = asyncio.create_task(commands[self._arguments.command]())
            stopping = asyncio.create_task(self._stopped.wait())
            await asyncio.wait((working, stopping), return_when=asyncio.FIRST_COMPLETED)
            stopping.cancel()
            if working.cancel():
                await asyncio.wait([working])
                return
            working.result()
            if self._navigator and (last_words := await self._navigator.run()):
                self._console.tell("info", last_words)

    def _stop(self) -> None:
        """Ask the command to stop. It may be called from any thread, or a signal handler."""
        self._stopping.set()
        with contextlib.suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self._stopped.set)

    def _fault(self, _: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        error = context.get("exception")
        # What a socket reports is the network's doing, and its link is closed in the ordinary way.
        if error is not None and not isinstance(error, OSError):
            shows_screen = self._navigator if not self._stopped.is_set() else None
            (shows_screen.show_fault if shows_screen else self._warn)(_report_fault(error))

    @cached_property
    def _has_screen(self) -> bool:
        only_prints = self._arguments.command in ("rules", "list", "doctor", "stats") or self._flag("verify")
        if only_prints or self._json or self._choices.plain or self._flag("headless"):
            return False
        if why := terminal.why_no_screen():
            self._warn(why)
        return why is None

    @cached_property
    def _menu(self) -> Menu:
        style = SeatStyle(auto=getattr(self._arguments, "auto", None), once=self._flag("once"))
        if self._arguments.command == "join":
            style = style._replace(sums=self._flag("own_sums"))
        if self._json:
            style = style._replace(asks="nothing", always_ready=True)
        elif not self._has_screen:
            style = style._replace(asks="endings" if terminal.has_keyboard() else "cards", deals_at_once=True)
        trace = None
        if self._flag("trace"):
            from ono99lan.store.logs import open_trace

            trace = open_trace().write
        companions, phones = getattr(self._arguments, "companions", None) or [], self._choices.phones
        phone_setup = None if phones is False else PhoneSetup(_serve_page, at_once=bool(phones))
        return Menu(self.preferences, style, trace, companions, phone_setup)

    async def _file(self) -> Path | None:
        typed = self._arguments.file
        if typed and typed.isdecimal() and not Path(typed).exists():
            from ono99lan.player.history.matches import numbered
            from ono99lan.ui.lines.matches import read_matches

            match = numbered((await read_matches(self._warn)).matches, typed)
            return match.resume_path if self._arguments.command == "resume" else match.path
        return Path(typed) if typed else None

    async def _sit(self, seat: LaptopSeat) -> None:
        if self._navigator:
            self._navigator.sit(seat)
            return
        from ono99lan.ui.lines.table import LineTable

        ending = await LineTable(
            seat, self._console, unattended=self._flag("auto") or seat.is_headless
        ).play()
        if ending.error and ending.failed:
            raise ending.error
        if ending.text:
            self._console.tell("closed", ending.text, seat.view)

    async def _first_menu(self) -> None:
        if not self._navigator:
            from ono99lan.ui.lines.menu import LineMenu

            await LineMenu(self._console, self._menu).run()

    async def _solo(self) -> None:
        await self._sit(await self._menu.solo(self._choices, self._arguments.seed))

    async def _host(self) -> None:
        given, menu = self._arguments, self._menu
        if given.display:
            await self._sit(await menu.display(self._choices, given.code, given.start_at))
        else:
            await self._sit(await menu.host(self._choices, given.code, given.headless, given.start_at))

    async def _resume(self) -> None:
        await self._sit(await self._menu.resume(self._arguments.name, await self._file()))

    async def _join(self) -> None:
        target, watch, code = " ".join(self._arguments.target), self._arguments.watch, self._arguments.code
        if self._navigator:
            await self._navigator.join(target, watch, code, JoinQuestions(self._warn, self._flag("queue")))
            return
        from ono99lan.ui.lines.menu import LineQuestions

        attended = not self._flag("auto")
        questions = LineQuestions(
            self._console, self._warn, attended, attended and not self._json, self._flag("queue")
        )
        await self._sit(
            await self._menu.join(await self._menu.find(target, questions), questions, watch, code)
        )

    async def _learn(self) -> None:
        if self._navigator:
            self._navigator.learn()
            return
        from ono99lan.ui.lines.practice import teach

        if await teach(self._console, self._choices):
            await self._sit(await self._menu.first_match())

    async def _replay(self) -> None:
        given, recording = self._arguments, Recording(await self._file())
        if self._navigator:
            self._navigator.replay(recording, given.all_hands, given.from_hand)
            return
        from ono99lan.ui.lines.reports import print_replay

        print_replay(self._console, recording, given.verify, given.all_hands, given.from_hand)

    async def _review(self) -> None:
        given, recording = self._arguments, Recording(await self._file())
        if recording.warning:
            self._warn(error_text(recording.warning))
        judged, moment = await recording.judged(), None if given.moment is None else " ".join(given.moment)
        if self._navigator:
            self._navigator.review(judged, given.whose, moment)
            return
        from ono99lan.ui.lines.review import run_review

        await run_review(self._console, judged, given.whose, moment, given.all)

    async def _matches(self) -> None:
        if self._navigator:
            self._navigator.matches()
            return
        from ono99lan.ui.lines.matches import print_matches

        await print_matches(self._console, self._warn)

    async def _stats(self) -> None:
        from ono99lan.ui.lines.matches import read_matches
        from ono99lan.ui.lines.stats import print_stats

        given, matches = self._arguments, await read_matches(self._warn, self._warn, with_trends=True)
        if given.merge:
            matches.merge(*given.merge)
        if given.part:
            matches.part(given.part)
        print_stats(
            self._console,
            matches,
            " ".join(given.person),
            "month" if given.month else "year" if given.year else "all",
        )

    async def _rules(self) -> None:
        from ono99lan.ui.lines.reports import print_rules

        print_rules(self._console, rules_of(self._choices))

    async def _list(self) -> None:
        from ono99lan.ui.lines.reports import print_tables

        tables, trouble = await self._menu.look_around(self._arguments.wait)
        if trouble:
            raise trouble
        print_tables(self._console, tables)

    async def _doctor(self) -> None:
        from ono99lan.peer.doctor import examine
        from ono99lan.text.doctor import finding_text
        from ono99lan.ui.lines.reports import print_finding

        print_finding(self._console, *terminal.finding())
        async for finding in examine(self._choices.interface, self._choices.port):
            print_finding(self._console, finding.fine, finding_text(finding))
