"""The menu in the line modes, and the questions that joining asks there."""

from collections.abc import Callable, Sequence

from ono99lan.clean_text import folded
from ono99lan.errors import NotSeated, UserError
from ono99lan.found import Found
from ono99lan.model.choices import Choices, rules_of
from ono99lan.player.laptop.laptop_seat import LaptopSeat
from ono99lan.player.learning.lesson import Lesson
from ono99lan.player.menu import JoinQuestions, Menu
from ono99lan.player.offers import options
from ono99lan.player.seat.preferences import player_name
from ono99lan.text import lines as say
from ono99lan.text.errors import error_text
from ono99lan.text.language import sentences
from ono99lan.text.lesson import TYPE_LEARN
from ono99lan.text.notices import NOW_SPOKEN
from ono99lan.text.rulebook import plain_rulebook
from ono99lan.text.words import all_of, table_title
from ono99lan.ui.lines.console import Console
from ono99lan.ui.lines.json_lines import table_object
from ono99lan.ui.lines.matches import LineMatches
from ono99lan.ui.lines.parse_setting import language_choice, setting
from ono99lan.ui.lines.parse_verb import split_verb, verb_as_typed
from ono99lan.ui.lines.practice import teach
from ono99lan.ui.lines.table import LineTable, options_text

_OPTIONS = (*options.AT_THE_TABLE, options.BOTS, options.PRIVATE)
_QUITS = ("quit", "exit", "q")
_WITHOUT_WORDS = (*_QUITS, "new", "solo", "list", "rules", "matches", "stats", "learn")


def _numbered(text: str, tables: Sequence[Found]) -> Found | None:
    numbers = {str(number): table for number, table in enumerate(tables, 1)}
    return numbers.get(folded(text).rstrip("."))


class LineQuestions(JoinQuestions):
    """A wrong code or a full table ends the try, so that a script's next line is not taken for an answer."""

    def __init__(
        self, console: Console, remark: Callable[[str], None], asks_table: bool, asks_code: bool
    ) -> None:
        super().__init__(remark)
        self._console = console
        self._asks_table = asks_table
        self._asks_code = asks_code

    async def which_table(self, tables: Sequence[Found]) -> Found | None:
        if not self._asks_table:
            return None
        console, details = self._console, {"tables": [table_object(each) for each in tables]}
        console.tell("choose", f"{say.tables_listed(tables)}\n{say.WHICH_TABLE()}", details=details)
        while (line := await console.read()) is not None and split_verb(line) != ("quit", ""):
            if chosen := _numbered(line, tables):
                return chosen
            console.refuse(UserError("which_table", most=len(tables)))
        return None

    async def code(self, table: Found) -> str | None:
        if not self._asks_code:
            return None
        self._console.tell("code", say.TYPE_CODE(table=table_title(table.listing.name)))
        return (await self._console.read() or "").strip() or None


class LineMenu:
    def __init__(self, console: Console, menu: Menu) -> None:
        self._console = console
        self._menu = menu
        self._questions = LineQuestions(console, lambda text: console.tell("info", text), True, True)
        self._tables: list[Found] = []
        self._matches = LineMatches(console)

    async def run(self) -> None:
        console = self._console
        await self._list()
        console.tell("menu", say.MENU())
        if not console.as_json and self._menu.offers_lesson():
            console.tell("info", TYPE_LEARN())
        while (line := await console.read()) is not None:
            verb, rest = split_verb(line)
            if verb in _QUITS and not rest:
                return
            try:
                if rest and verb in _WITHOUT_WORDS and (verb, rest.lower()) != ("new", "game"):
                    raise UserError("words_after_menu_verb", verb=verb_as_typed(line))
                if not verb or not (seat := await self._obey(verb, rest)):
                    continue
                last_words = (await LineTable(seat, console).play()).error
            except NotSeated as error:
                last_words = error
            except UserError as error:
                console.refuse(error)
                continue
            if last_words:
                console.tell("closed", error_text(last_words))
            if self._menu.style.once or console.at_end:
                return
            console.tell("menu", say.MENU())

    async def _list(self) -> None:
        self._tables, trouble = await self._menu.look_around(1)
        text = error_text(trouble) if trouble and not self._tables else say.tables_listed(self._tables)
        self._console.tell("tables", text, details={"tables": [table_object(each) for each in self._tables]})

    async def _obey(self, verb: str, rest: str) -> LaptopSeat | None:
        menu, preferences, tell = self._menu, self._menu.preferences, self._console.tell
        match verb:
            case "new" | "solo":
                return await menu.solo()
            case "host":
                return await menu.host(Choices(table=rest or None))
            case "resume":
                return await menu.resume(path=(await self._matches.numbered(rest)).path if rest else None)
            case "matches" | "stats" | "review" | "try" | "replay" | "put" | "putaway" | "delete":
                await self._matches.obey(verb, rest)
                if verb == "try":
                    tell("menu", say.MENU())
            case "learn":
                if await teach(self._console, Lesson(preferences.choices)):
                    return await menu.first_match()
                tell("menu", say.MENU())
            case "join" | "watch":
                if table := _numbered(rest, self._tables):
                    return await menu.join([table], self._questions, verb == "watch")
                return await menu.join_typed(rest, self._questions, verb == "watch")
            case "list":
                await self._list()
            case "rules":
                tell("info", plain_rulebook(rules_of(preferences.choices)))
            case "name":
                preferences.choose(Choices(name=rest or None))
                tell("info", say.YOUR_NAME(name=player_name(preferences.choices)))
            case "language":
                preferences.choose_language(language_choice(rest))
                tell("menu", sentences(NOW_SPOKEN(), say.MENU()))
            case "with":
                menu.add_solo_companion(rest)
                tell(
                    "info",
                    say.SOLO_PLAYERS(names=all_of([player_name(preferences.choices), *menu.solo_companions])),
                )
            case "without":
                menu.solo_companions.clear()
                tell("menu", say.MENU())
            case "set":
                preferences.choose(setting(rest, _OPTIONS) if rest else Choices())
                tell("info", options_text(preferences.choices, _OPTIONS))
            case _:
                tell("menu", say.MENU())
        return None
