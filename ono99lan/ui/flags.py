"""The command line's commands and flags. Scripts depend on every name here."""

import argparse
import re
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from ono99lan import __version__
from ono99lan.bots import LEVELS
from ono99lan.errors import WrongUsage
from ono99lan.player import options
from ono99lan.rules.editions import EDITIONS
from ono99lan.store.settings import IN_SECONDS, choice

_COMMANDS = {
    "solo": "play against the computer",
    "host": "open a table for friends on this network",
    "join": "join a table",
    "list": "print the tables nearby",
    "resume": "go back to the latest unfinished match",
    "replay": "step through a recorded match",
    "rules": "print the rules",
    "doctor": "find out why laptops cannot see each other",
}


class _Parser(argparse.ArgumentParser):
    def __init__(self, **more: Any) -> None:
        # An abbreviation that works today would break with tomorrow's flag.
        super().__init__(allow_abbrev=False, **more)

    def error(self, message: str) -> NoReturn:
        raise WrongUsage(f"{message[:1].upper()}{message[1:].rstrip('.')}. For help, run: {self.prog} --help")


def _setting(key: str, like: str | None = None) -> Callable[[str], Any]:
    def read(text: str) -> Any:
        try:
            return choice(like or key, text)[1]
        except ValueError as error:
            raise argparse.ArgumentTypeError(f"it{str(error).removeprefix(like or key)}") from None

    return read


def _table_option(parser: argparse.ArgumentParser, option: options.Option) -> None:
    if option.is_switch:
        parser.add_argument(option.flag, action=argparse.BooleanOptionalAction, help=option.help)
        return
    words = isinstance(option.steps[0], str)
    metavar = "|".join(option.steps) if words else "SECONDS" if option.key in IN_SECONDS else "N"
    parser.add_argument(option.flag, type=_setting(option.key), metavar=metavar, help=option.help)


def _showing(parser: argparse.ArgumentParser) -> None:
    add, switch = parser.add_argument, argparse.BooleanOptionalAction
    add("--plain", action=switch, help="print sentences and read typed commands, with no full screen")
    add("--json", action="store_true", help="print one JSON object a line, and read typed commands")
    add("--ascii", action=switch, help="draw with ASCII characters alone")
    add("--mouse", action=switch, help="use the mouse (the default)")
    add("--bell", action=switch, help="ring on your turn (the default)")


def _playing(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--name", help="your name at the table")
    add("--auto", nargs="?", const="normal", type=_setting("auto", "level"), metavar="|".join(LEVELS),
        help="let a bot play your seat")  # fmt: skip
    add("--once", action="store_true", help="leave when the match is over")
    _showing(parser)
    _on_the_network(parser)


def _on_the_network(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--interface", metavar="ADDRESS", help="use this address of this computer alone")


def _add_flags(command: str, parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    if command == "solo":
        add("--seed", type=int, metavar="N", help="repeat a match")
    elif command == "host":
        add("--table", metavar="NAME", help="the table's name")
        add("--code", nargs="?", const="", help="make the table private, with this code or a new one")
        add("--port", type=_setting("port"), metavar="N", help="the TCP port (29999)")
        add("--start-at", type=int, metavar="N", help="start once N people are seated")
        add("--headless", action="store_true", help="deal without taking a seat, and print lines")
        _table_option(parser, options.GRACE)
    elif command == "join":
        add("target", nargs="*", metavar="TABLE", help="a table's name, ADDRESS[:PORT] or name.local")
        add("--watch", action="store_true", help="watch, and take no seat")
        add("--code", help="the code of a private table")
    elif command == "list":
        add(
            "--wait", type=_setting("wait", "pace"), default=2, metavar="SECONDS", help="how long to look (2)"
        )
        add("--json", action="store_true", help="print one JSON array")
    elif command in ("resume", "replay"):
        add("file", nargs="?", metavar="FILE", help="a journal; the latest by default")
    elif command == "rules":
        add("rules", nargs="?", type=_setting("rules"), metavar="|".join(EDITIONS))
    if command == "replay":
        add("--verify", action="store_true", help="check every deal and move, and exit 1 on a mismatch")
        _showing(parser)
    elif command in ("list", "doctor"):
        _on_the_network(parser)
    elif command != "rules":
        _playing(parser)
    for option in (*options.RULES, options.BOTS, *options.RUNNING) if command in ("solo", "host") else ():
        _table_option(parser, option)


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """Only the parser that is needed is built, which a launch would otherwise wait for."""
    command = argv[0].lower() if argv and not argv[0].startswith("-") else None
    if command == "help":
        command, argv = None, ["--help"]
    if command is None:
        listed = "\n".join(f"  {name:8}{does}" for name, does in _COMMANDS.items())
        parser = _Parser(
            prog="ono99lan",
            usage="ono99lan [COMMAND] [OPTIONS]",
            description=f"O'NO 99 for friends on one network. With no command, the menu opens.\n\n{listed}",
            epilog="For a command's own options, run: ono99lan COMMAND --help",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        parser.add_argument("--version", action="version", version=f"ono99lan {__version__}")
        _playing(parser)
        if misplaced := next((word for word in parser.parse_known_args(argv)[1] if word in _COMMANDS), None):
            raise WrongUsage(f"Options go after the command. Start with: ono99lan {misplaced}")
    elif command in _COMMANDS:
        parser = _Parser(prog=f"ono99lan {command}", description=_COMMANDS[command].capitalize() + ".")
        _add_flags(command, parser)
    else:
        raise WrongUsage(f"There is no command called {argv[0]}. Choose from: {', '.join(_COMMANDS)}.")
    arguments = parser.parse_args(_with_code_joined(list(argv[bool(command) :])))
    arguments.command = command
    return arguments


def _with_code_joined(argv: list[str]) -> list[str]:
    """A made code is two words and a number, which people type with no quotes."""
    at = argv.index("--code") + 1 if "--code" in argv else len(argv)
    code = " ".join(argv[at : at + 3])
    return [*argv[:at], code, *argv[at + 3 :]] if re.fullmatch(r"[A-Za-z]+ [A-Za-z]+ \d\d", code) else argv
