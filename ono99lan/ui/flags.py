"""The command line's commands and flags. Scripts depend on every name here."""

import argparse
import contextlib
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NoReturn

from ono99lan import __version__
from ono99lan.bots import LEVELS
from ono99lan.errors import UserError, WrongUsage
from ono99lan.model.choices import IN_SECONDS, read_choice
from ono99lan.player.offers import options
from ono99lan.rules.editions import EDITIONS
from ono99lan.text import usage
from ono99lan.text.errors import error_text
from ono99lan.text.language import language_codes, with_full_stop


class _Parser(argparse.ArgumentParser):
    def __init__(self, **more: Any) -> None:
        # An abbreviation that works today would break with tomorrow's flag.
        super().__init__(allow_abbrev=False, **more)
        self.add_argument("--language", metavar="|".join(language_codes()), help=usage.LANGUAGE())

    def error(self, message: str) -> NoReturn:
        raise WrongUsage("bad_arguments", mistake=_as_sentence(message), program=self.prog)


def _as_sentence(words: str) -> str:
    return with_full_stop(words[:1].upper() + words[1:].rstrip(".。"))


def _placeholder(english: str) -> str:
    return usage.PLACEHOLDERS[english]()


@contextlib.contextmanager
def _argparse_translated() -> Iterator[None]:
    """It looks its own words up with `_`, which knows nothing of our catalogues."""

    def translated(english: str) -> str:
        return usage.OF_ARGPARSE[english]() if english in usage.OF_ARGPARSE else english

    own, vars(argparse)["_"] = vars(argparse)["_"], translated
    try:
        yield
    finally:
        vars(argparse)["_"] = own


def _setting(key: str, like: str | None = None) -> Callable[[str], Any]:
    def read(text: str) -> Any:
        try:
            return read_choice(like or key, text, called=key)[1]
        except UserError as error:
            raise argparse.ArgumentTypeError(error_text(error)) from None

    return read


def _table_option(parser: argparse.ArgumentParser, option: options.Option) -> None:
    if option.is_switch:
        parser.add_argument(option.flag, action=argparse.BooleanOptionalAction, help=option.help)
        return
    words = isinstance(option.steps[0], str)
    metavar = (
        "|".join(option.steps) if words else _placeholder("SECONDS") if option.key in IN_SECONDS else "N"
    )
    parser.add_argument(option.flag, type=_setting(option.key), metavar=metavar, help=option.help)


def _showing(parser: argparse.ArgumentParser, json_help: str = "") -> None:
    add, switch = parser.add_argument, argparse.BooleanOptionalAction
    add("--plain", action=switch, help=usage.PLAIN())
    add("--json", action="store_true", help=json_help or usage.JSON_LINES())
    add("--ascii", action=switch, help=usage.ASCII())
    add("--mouse", action=switch, help=usage.MOUSE())
    add("--motion", action=switch, help=usage.MOTION())
    add("--bell", action=switch, help=usage.BELL())


def _playing(parser: argparse.ArgumentParser, json_help: str = "") -> None:
    add = parser.add_argument
    add("--name", metavar=_placeholder("NAME"), help=usage.NAME())
    add("--auto", nargs="?", const="normal", type=_setting("auto", "level"), metavar="|".join(LEVELS),
        help=usage.AUTO())  # fmt: skip
    add("--once", action="store_true", help=usage.ONCE())
    add("--trace", action="store_true", help=usage.TRACE())
    add("--phones", action=argparse.BooleanOptionalAction, help=usage.PHONES())
    _showing(parser, json_help)
    _on_the_network(parser)


def _on_the_network(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--interface", metavar=_placeholder("ADDRESS"), help=usage.INTERFACE())


def _add_flags(command: str, parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    if command == "solo":
        add("--seed", type=int, metavar="N", help=usage.SEED())
    elif command == "host":
        add("--table", metavar=_placeholder("NAME"), help=usage.TABLE())
        add("--code", nargs="?", const="", metavar=_placeholder("CODE"), help=usage.SET_CODE())
        add("--port", type=_setting("port"), metavar="N", help=usage.PORT())
        add("--start-at", type=int, metavar="N", help=usage.START_AT())
        add("--headless", action="store_true", help=usage.HEADLESS())
        _table_option(parser, options.GRACE)
    elif command == "join":
        add("target", nargs="*", metavar=_placeholder("TABLE"), help=usage.TARGET())
        add("--watch", action="store_true", help=usage.WATCH())
        add("--code", metavar=_placeholder("CODE"), help=usage.GIVE_CODE())
    elif command == "list":
        add(
            "--wait",
            type=_setting("wait", "pace"),
            default=2,
            metavar=_placeholder("SECONDS"),
            help=usage.WAIT(),
        )
        add("--json", action="store_true", help=usage.JSON_ARRAY())
    elif command in ("resume", "replay", "review"):
        add("file", nargs="?", metavar=_placeholder("FILE"), help=usage.FILE())
    elif command == "rules":
        add("rules", nargs="?", type=_setting("rules"), metavar="|".join(EDITIONS))
    if command == "replay":
        add("--verify", action="store_true", help=usage.VERIFY())
        add("--all-hands", action="store_true", help=usage.ALL_HANDS())
        add("--from-hand", type=int, metavar="N", help=usage.FROM_HAND())
        _showing(parser)
    elif command == "review":
        add("--name", dest="whose", metavar=_placeholder("NAME"), help=usage.WHOSE_PLAY())
        add("--try", dest="moment", nargs="*", metavar=_placeholder("MOMENT"), help=usage.TRY())
        _showing(parser, usage.JSON_OBJECT())
    elif command == "learn":
        add("--name", metavar=_placeholder("NAME"), help=usage.NAME())
        _table_option(parser, options.EDITION)
        _table_option(parser, options.PACE)
        _showing(parser)
    elif command == "stats":
        add("--plain", action="store_true", default=None, help=argparse.SUPPRESS)
        add("--json", action="store_true", help=usage.JSON_ARRAY())
    elif command in ("list", "doctor"):
        _on_the_network(parser)
    elif command != "rules":
        _playing(parser, usage.JSON_ARRAY() if command == "matches" else "")
    if command in ("solo", "host", "join"):
        add("--with", dest="companions", action="append", metavar=_placeholder("NAME"), help=usage.WITH())
    if command in ("solo", "host"):
        for option in (*options.RULES, options.BOTS, options.LEVEL, *options.RUNNING):
            _table_option(parser, option)


def peek_at_language(argv: Sequence[str]) -> tuple[str | None, bool]:
    """What `--language` gives, and whether there is a `--json`."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    for flag in ("--language", "--json"):
        parser.add_argument(flag, nargs="?", const="")
    given = parser.parse_known_args(_with_plain_dashes(argv))[0]
    return given.language, given.json is not None


@_argparse_translated()
def parse(argv: Sequence[str]) -> argparse.Namespace:
    """Only the parser that is needed is built, which a launch would otherwise wait for."""
    argv = _with_plain_dashes(argv)
    command = argv[0].lower() if argv and not argv[0].startswith("-") else None
    if command == "help":
        command, argv = None, ["--help"]
    if command is None:
        listed = "\n".join(f"  {name:9}{does()}" for name, does in usage.COMMANDS.items())
        parser = _Parser(
            prog="ono99lan",
            usage=usage.SYNOPSIS(),
            description=f"{usage.ABOUT()}\n\n{listed}",
            epilog=usage.MORE(),
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        parser.add_argument(
            "--version", action="version", version=f"ono99lan {__version__}", help=usage.VERSION()
        )
        _playing(parser)
        if misplaced := next(
            (word for word in parser.parse_known_args(argv)[1] if word in usage.COMMANDS), None
        ):
            raise WrongUsage("options_first", command=misplaced)
    elif command in usage.COMMANDS:
        parser = _Parser(prog=f"ono99lan {command}", description=_as_sentence(usage.COMMANDS[command]()))
        _add_flags(command, parser)
    else:
        raise WrongUsage("no_such_command", command=argv[0], commands=tuple(usage.COMMANDS))
    arguments = parser.parse_args(_with_code_joined(list(argv[bool(command) :])))
    arguments.command = command
    return arguments


def _with_plain_dashes(argv: Sequence[str]) -> list[str]:
    """Messages and notes turn the two hyphens of a flag into one long dash."""
    takes_text = ("--name", "--table", "--code", "--with")
    return [
        each if before in takes_text else re.sub(r"^[–—]-?(?=[a-z][a-z-]+(=|$))", "--", each)
        for before, each in zip(["", *argv], argv, strict=False)
    ]


def _with_code_joined(argv: list[str]) -> list[str]:
    """A made code is two words and a number, which people type with no quotes."""
    at = argv.index("--code") + 1 if "--code" in argv else len(argv)
    code = " ".join(argv[at : at + 3])
    return [*argv[:at], code, *argv[at + 3 :]] if re.fullmatch(r"[A-Za-z]+ [A-Za-z]+ \d\d", code) else argv
