"""The command line's commands and flags. Scripts depend on every name here."""

import argparse
import contextlib
import re
from argparse import BooleanOptionalAction
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NoReturn

from ono99lan import __version__
from ono99lan.bots import LEVELS, is_own_bot
from ono99lan.errors import UserError, WrongUsage
from ono99lan.model.choices import IN_SECONDS, read_choice
from ono99lan.player.offers import options
from ono99lan.rules.editions import EDITIONS
from ono99lan.text.errors import error_text
from ono99lan.text.language import N_, Language, Text, _, language_codes, with_full_stop

COMMANDS = {
    "learn": _("learn the game in three minutes"),
    "solo": _("play against the computer"),
    "host": _("open a table for friends on this network"),
    "join": _("join a table"),
    "list": _("print the tables nearby"),
    "resume": _("go back to the latest unfinished match"),
    "replay": _("step through a recorded match"),
    "review": _("go through your choices in a match, and tell luck from play"),
    "matches": _("list the matches played here, to resume, replay or delete one"),
    "stats": _("print the record of those matches, by player"),
    "rules": _("print the rules"),
    "arena": _("play bots against each other, your own too, and say how often each loses"),
    "doctor": _("find out why laptops cannot see each other"),
}
_MOST_GAMES = 10**9
# All that argparse says by itself here, as it spells it. These are marked only to be translated.
_OF_ARGPARSE = (
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("unrecognized arguments: %s"),
    N_("expected one argument"),
    N_("not allowed with argument %s"),
    N_("the following arguments are required: %s"),
    N_("ignored explicit argument %r"),
    N_("invalid %(type)s value: %(value)r"),
)


class _Parser(argparse.ArgumentParser):
    def __init__(self, language: Language, **more: Any) -> None:
        # An abbreviation that works today would break with tomorrow's flag.
        super().__init__(allow_abbrev=False, **more)
        self._language = language
        help_ = _("your language; by default this computer's, and English with --json")
        self.add("--language", help_, "|".join(language_codes()))

    def add(self, flag: str, help_: Text, value: Text = "", among: Any = None, **more: Any) -> None:
        """Add a flag. It is a switch, unless there is a word that stands for its `value`.

        `among` is a group of flags that rule each other out.
        """
        usual: dict[str, Any] = (
            {"metavar": self._language.render(value)} if value else {"action": "store_true"}
        )
        (among or self).add_argument(flag, help=self._language.render(help_) or None, **usual | more)

    def add_option(self, option: options.Option) -> None:
        flag, first = "--" + option.key.replace("_", "-"), option.steps[0]
        if first is False:
            self.add(flag, option.help, action=BooleanOptionalAction)
            return
        value = "|".join(option.steps) if isinstance(first, str) else "N"
        self.add(
            flag,
            option.help,
            _("SECONDS") if option.key in IN_SECONDS else value,
            type=self.reader(option.key),
        )

    def reader(self, key: str, like: str | None = None) -> Callable[[str], Any]:
        def read(text: str) -> Any:
            try:
                return read_choice(like or key, text, called=key)[1]
            except UserError as error:
                raise self.refusal(error) from None

        return read

    def refusal(self, error: UserError) -> argparse.ArgumentTypeError:
        return argparse.ArgumentTypeError(self._language.render(error_text(error)))

    def error(self, message: str) -> NoReturn:
        raise WrongUsage("bad_arguments", mistake=_as_sentence(message), program=self.prog)


def _as_sentence(words: str) -> Text:
    return with_full_stop(words[:1].upper() + words[1:].rstrip(".。"))


@contextlib.contextmanager
def _argparse_in(language: Language) -> Iterator[None]:
    """Lend argparse a catalogue. It looks its own words up with `_`, and has no other way to take one."""
    own, vars(argparse)["_"] = vars(argparse)["_"], language.catalogue.gettext
    try:
        yield
    finally:
        vars(argparse)["_"] = own


def _showing(parser: _Parser, json_help: Text = "") -> None:
    add, switch = parser.add, BooleanOptionalAction
    add("--plain", _("print sentences and read typed commands, with no full screen"), action=switch)
    add("--json", json_help or _("print one JSON object a line, and read typed commands"))
    add("--ascii", _("draw with ASCII characters alone"), action=switch)
    add("--mouse", _("use the mouse (the default)"), action=switch)
    add("--motion", _("let cards fly, and confetti fall (the default)"), action=switch)
    add("--bell", _("ring on your turn (the default)"), action=switch)


def _playing(parser: _Parser, json_help: Text = "") -> None:
    def level(text: str) -> Any:
        return text if is_own_bot(text) else parser.reader("auto", "level")(text)

    add, bots = parser.add, "|".join([*LEVELS, "FILE.py:FUNCTION"])
    add("--name", _("your name at the table"), _("NAME"))
    add("--auto", _("let a bot play your seat"), bots, nargs="?", const="normal", type=level)
    add("--once", _("leave when the match is over"))
    add("--trace", _("write links, roles and message types to trace.log, in the game's folder"))
    phones = _("invite phones at once; or never serve their page from this computer")
    add("--phones", phones, action=BooleanOptionalAction)
    _showing(parser, json_help)
    _on_the_network(parser)


def _on_the_network(parser: _Parser) -> None:
    parser.add("--interface", _("use this address of this computer alone"), _("ADDRESS"))


def _arena(parser: _Parser) -> None:
    from ono99lan.bots.arena import PLAYERS

    def count(text: str) -> int:
        if text.isdecimal() and len(text) < 12 and 1 <= int(text) <= _MOST_GAMES:
            return int(text)
        raise parser.refusal(UserError("not_a_count", most=_MOST_GAMES))

    add, length = parser.add, parser.add_mutually_exclusive_group()
    add(
        "names",
        _("2 to 8 of: {players}", players="|".join([*PLAYERS, "FILE.py:FUNCTION"])),
        _("BOT"),
        nargs="+",
    )
    add("--hands", _("play N separate hands (1000)"), "N", type=count, among=length)
    add("--matches", _("play N whole matches instead"), "N", type=count, among=length)
    add("--seed", _("the same seed gives the same result (0)"), "N", type=int, default=0)
    add("--jobs", _("use at most N cores"), "N", type=count)
    add("--time", _("also say how long decisions take"))
    add("--json", _("print one JSON object"))
    for option in options.RULES:
        parser.add_option(option)


def _add_flags(command: str, parser: _Parser) -> None:
    add, json_array = parser.add, _("print one JSON array")
    if command == "solo":
        add("--seed", _("repeat a match"), "N", type=int)
    elif command == "host":
        add("--table", _("the table's name"), _("NAME"))
        add(
            "--code", _("make the table private, with this code or a new one"), _("CODE"), nargs="?", const=""
        )
        add("--port", _("the TCP port (29999)"), "N", type=parser.reader("port"))
        add("--start-at", _("start once N people are seated"), "N", type=int)
        add("--headless", _("deal without taking a seat, and print lines"))
        add("--display", _("deal without taking a seat, and show the table to the room"))
        parser.add_option(options.GRACE)
    elif command == "join":
        add("target", _("a table's name, ADDRESS[:PORT] or name.local"), _("TABLE"), nargs="*")
        add("--watch", _("watch, and take no seat"))
        add("--sums", _("work out each new total yourself"), dest="own_sums")
        add("--queue", _("if the table is full, watch and wait for a seat"))
        add("--code", _("the code of a private table"), _("CODE"))
    elif command == "list":
        add("--wait", _("how long to look (2)"), _("SECONDS"), type=parser.reader("wait", "pace"), default=2)
        add("--json", json_array)
    elif command in ("resume", "replay", "review"):
        which = _("a journal, or a match's number in ono99lan matches; the latest by default")
        add("file", which, _("FILE"), nargs="?")
    elif command == "rules":
        add("rules", "", "|".join(EDITIONS), nargs="?", type=parser.reader("rules"))
    if command == "replay":
        add("--verify", _("check every deal and move, and exit 1 on a mismatch"))
        add("--all-hands", _("show everyone's cards"))
        add("--from-hand", _("begin at this hand"), "N", type=int)
        _showing(parser)
    elif command == "review":
        add("--name", _("whose play to review; your own by default"), _("NAME"), dest="whose")
        add("--all", _("print luck and play, every hand and every choice too"))
        again = _("play a moment again against bots: 1, 2 or 3, or such as move 57")
        add("--try", again, _("MOMENT"), dest="moment", nargs="*")
        _showing(parser, _("print one JSON object"))
    elif command == "learn":
        add("--name", _("your name at the table"), _("NAME"))
        parser.add_option(options.EDITION)
        parser.add_option(options.PACE)
        _showing(parser)
    elif command == "stats":
        add("person", _("tell all about one person"), _("NAME"), nargs="*")
        add("--month", _("count only this month"))
        add("--year", _("count only this year"))
        add("--merge", _("count the first spelling of a name as the second"), _("NAME"), nargs=2)
        add("--part", _("count a person's spellings apart again"), _("NAME"))
        add("--plain", argparse.SUPPRESS, default=None)
        add("--json", json_array)
    elif command in ("list", "doctor"):
        _on_the_network(parser)
    elif command == "arena":
        _arena(parser)
    elif command != "rules":
        _playing(parser, json_array if command == "matches" else "")
    if command in ("solo", "host", "join"):
        somebody = _("somebody else plays at this keyboard; it can be repeated")
        add("--with", somebody, _("NAME"), dest="companions", action="append")
    if command in ("solo", "host"):
        for option in (*options.RULES, options.SERIES, options.BOTS, options.LEVEL, *options.RUNNING):
            parser.add_option(option)


def peek_at_language(argv: Sequence[str]) -> tuple[str | None, bool]:
    """Return what `--language` gives, and whether there is a `--json`."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    for flag in ("--language", "--json"):
        parser.add_argument(flag, nargs="?", const="")
    given = parser.parse_known_args(_with_plain_dashes(argv))[0]
    return given.language, given.json is not None


def parse(argv: Sequence[str], language: Language) -> argparse.Namespace:
    """Read the arguments. Only the parser that is needed is built, for a launch would wait for the rest."""
    argv = _with_plain_dashes(argv)
    command = argv[0].lower() if argv and not argv[0].startswith("-") else None
    if command == "help":
        command, argv = None, ["--help"]
    with _argparse_in(language):
        if command is None:
            parser = _menu_parser(language)
            if misplaced := next(
                (word for word in parser.parse_known_args(argv)[1] if word in COMMANDS), None
            ):
                raise WrongUsage("options_first", command=misplaced)
        elif command in COMMANDS:
            does = language.render(_as_sentence(language.render(COMMANDS[command])))
            _add_flags(command, parser := _Parser(language, prog=f"ono99lan {command}", description=does))
        else:
            raise WrongUsage("no_such_command", command=argv[0], commands=tuple(COMMANDS))
        read = parser.parse_intermixed_args if command == "arena" else parser.parse_args
        return read(_with_code_joined(argv[bool(command) :]), argparse.Namespace(command=command))


def _menu_parser(language: Language) -> _Parser:
    about = language.render(_("O'NO 99 for friends on one network. With no command, the menu opens."))
    commands = "\n".join(f"  {name:9}{language.render(does)}" for name, does in COMMANDS.items())
    parser = _Parser(
        language,
        prog="ono99lan",
        usage=language.render(_("ono99lan [COMMAND] [OPTIONS]")),
        description=f"{about}\n\n{commands}",
        epilog=language.render(_("For a command's own options, run: ono99lan COMMAND --help")),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add("--version", _("print the version"), action="version", version=f"ono99lan {__version__}")
    _playing(parser)
    return parser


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
