"""The menu in the line modes, and the questions that joining asks there."""

from collections.abc import Callable, Sequence

from ono99lan.errors import NotSeated, UserError
from ono99lan.found import Found
from ono99lan.model.choices import Choices, check_bots, rules_of
from ono99lan.player.laptop.laptop_seat import LaptopSeat
from ono99lan.player.menu import JoinQuestions, Menu, WhenFull
from ono99lan.player.offers import options
from ono99lan.player.offers.help import explained, verb_help
from ono99lan.player.seat.preferences import player_name
from ono99lan.text.errors import error_text
from ono99lan.text.language import Language, Text, _, in_lines, sentences
from ono99lan.text.language_choice import read_language
from ono99lan.text.rulebook import plain_rulebook
from ono99lan.text.shared import NOW_SPOKEN
from ono99lan.text.typed_numbers import read_number
from ono99lan.text.typed_words import ALL, TypedLine, Verb, first_word
from ono99lan.text.words import all_of, table_title
from ono99lan.ui.flags import COMMANDS
from ono99lan.ui.lines.console import Console
from ono99lan.ui.lines.json_lines import table_object
from ono99lan.ui.lines.matches import LineMatches
from ono99lan.ui.lines.practice import teach
from ono99lan.ui.lines.reports import tables_listed
from ono99lan.ui.lines.table import LineTable
from ono99lan.ui.lines.table_verbs import REPEAT

_MENU = _(
    "Type join, host, display (to host without playing), new (to play the computer), learn, resume, matches, "
    "review, stats, list, rules, set, name, language, with NAME or quit. "
    "After join or watch you can give a table's number, its name or an address."
)
_WITHOUT_WORDS = (
    Verb("quit", _("leave the game"), also=("exit", "q")),
    Verb("new", COMMANDS["solo"], also=("solo", "new game")),
    Verb("list", COMMANDS["list"]),
    Verb("rules", COMMANDS["rules"]),
    Verb("matches", COMMANDS["matches"]),
    Verb("learn", COMMANDS["learn"]),
    REPEAT,
)
_VERBS = (
    *_WITHOUT_WORDS,
    Verb("host", COMMANDS["host"]),
    Verb("join", COMMANDS["join"]),
    Verb("resume", COMMANDS["resume"]),
    Verb("replay", COMMANDS["replay"]),
    Verb("review", COMMANDS["review"]),
    Verb("stats", COMMANDS["stats"]),
    Verb("display", _("deal without taking a seat, and show the table to the room")),
    Verb("watch", _("watch, and take no seat")),
    Verb("try", _("play a moment again against bots: 1, 2 or 3, or such as move 57")),
    Verb("delete", _("delete a match, by its number in matches"), "N"),
    Verb("put away", _("stop offering to resume a match, by its number in matches"), "N", ("put", "putaway")),
    Verb("name", _("your name at the table"), "NAME"),
    Verb("language", _("change your language; language alone lists them"), "NAME"),
    Verb("with", _("somebody else plays at this keyboard; the command without takes them out"), "NAME"),
    Verb("without"),
    Verb("set", _("hear the options, or change one, such as: set tokens 2"), "[OPTION VALUE]"),
    Verb("merge", _("count the first spelling of a name as the second"), "NAME into NAME"),
    Verb("part", _("count a person's spellings apart again"), "NAME"),
    Verb("help", _("hear the commands, or what one does"), "[COMMAND]", ("?",)),
)


def _numbered(text: str, tables: Sequence[Found], language: Language) -> Found | None:
    return dict(enumerate(tables, 1)).get(read_number(text, language) or 0)


class LineQuestions(JoinQuestions):
    """Asks in lines. A wrong code ends the try, or a script's next line would answer."""

    def __init__(
        self,
        console: Console,
        remark: Callable[[Text], None],
        asks_table: bool,
        asks_code: bool,
        queues: bool = False,
    ) -> None:
        super().__init__(remark, queues)
        self._console = console
        self._asks_table = asks_table
        self._asks_code = asks_code

    async def which_table(self, tables: Sequence[Found]) -> Found | None:
        if not self._asks_table:
            return None
        console, details = self._console, {"tables": [table_object(each) for each in tables]}
        console.tell(
            "choose", in_lines(tables_listed(tables), _("Which table? Type its number.")), details=details
        )
        while (line := await console.read()) is not None:
            if TypedLine(line, _VERBS, console.language).verb == "quit":
                break
            if chosen := _numbered(line, tables, console.language):
                return chosen
            console.refuse(UserError("which_table", most=len(tables)))
        return None

    async def when_full(self) -> WhenFull | None:
        console = self._console
        if self.queues or not self._asks_code or console.as_json or not console.has_keyboard:
            return await super().when_full()
        console.tell(
            "info",
            _(
                "The table is full. Type sit to join the queue, watch to look on, "
                "or host to open a second table."
            ),
        )
        answers: dict[str, WhenFull] = {"sit": "queue", "watch": "watch", "host": "second_table"}
        return answers.get(
            TypedLine(await console.read() or "", [*map(Verb, answers)], console.language).verb
        )

    async def code(self, table: Found) -> str | None:
        if not self._asks_code:
            return None
        self._console.tell(
            "code", _("{table} is private. Type its code.", table=table_title(table.listing.name))
        )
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
        console.tell("menu", _MENU)
        if not console.as_json and self._menu.was_interrupted():
            console.tell("info", _("Your last match is unfinished. To go back to it, type: resume"))
        if not console.as_json and self._menu.offers_lesson():
            console.tell("info", _("New to O'NO 99? To learn it in three minutes, type: learn"))
        while (line := await console.read()) is not None:
            typed = TypedLine(line, _VERBS, console.language)
            verb, rest = typed.verb, typed.rest
            if verb == "quit" and not rest:
                return
            try:
                if rest and any(verb == each.english for each in _WITHOUT_WORDS):
                    raise UserError("words_after_menu_verb", verb=typed.verb_as_typed)
                if not typed.whole or not (seat := await self._obey(verb, rest)):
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
            console.tell("menu", _MENU)

    async def _list(self) -> None:
        self._tables, trouble = await self._menu.look_around(1)
        text = error_text(trouble) if trouble and not self._tables else tables_listed(self._tables)
        self._console.tell("tables", text, details={"tables": [table_object(each) for each in self._tables]})

    async def _obey(self, verb: str, rest: str) -> LaptopSeat | None:
        menu, preferences, tell = self._menu, self._menu.preferences, self._console.tell
        match verb:
            case "new":
                return await menu.solo()
            case "host":
                return await menu.host(Choices(table=rest or None))
            case "display":
                return await menu.display(Choices(table=rest or None))
            case "resume":
                return await menu.resume(
                    path=(await self._matches.numbered(rest)).resume_path if rest else None
                )
            case "matches" | "stats" | "review" | "try" | "replay" | "put away" | "delete" | "merge" | "part":
                await self._matches.obey(verb, rest)
                if verb == "try":
                    tell("menu", _MENU)
            case "learn":
                if await teach(self._console, preferences.choices):
                    return await menu.first_match()
                tell("menu", _MENU)
            case "join" | "watch":
                if table := _numbered(rest, self._tables, preferences.language):
                    return await menu.join([table], self._questions, verb == "watch")
                return await menu.join_typed(rest, self._questions, verb == "watch")
            case "list":
                await self._list()
            case "rules":
                tell("info", plain_rulebook(rules_of(preferences.choices)))
            case "name":
                preferences.choose(Choices(name=rest or None))
                tell("info", _("Your name is {name}.", name=player_name(preferences.choices)))
            case "language":
                preferences.choose_language(read_language(rest, preferences.language))
                tell("menu", sentences(NOW_SPOKEN, _MENU))
            case "with":
                menu.add_solo_companion(rest)
                tell(
                    "info",
                    _(
                        "A new game is for {names}. To play alone again, type: without",
                        names=all_of([player_name(preferences.choices), *menu.solo_companions]),
                    ),
                )
            case "without":
                menu.remove_solo_companions(*menu.solo_companions)
                tell("menu", _MENU)
            case "set" if options.is_a_question(rest, options.EVERY_OPTION, preferences.language):
                text = options.options_text(
                    rest, options.EVERY_OPTION, preferences.choices, preferences.language
                )
                tell("info", text)
            case "set":
                self._set(options.read_setting(rest, options.EVERY_OPTION, preferences.language))
            case "help" if first_word(rest, ALL, preferences.language):
                tell("help", explained(each for each in _VERBS if each.help))
            case "help" if rest:
                tell("help", verb_help(rest, _VERBS, preferences.language))
            case "repeat":
                self._console.repeat()
            case _:
                tell("menu", _MENU)
        return None

    def _set(self, change: Choices) -> None:
        preferences = self._menu.preferences
        if change.bots:
            check_bots(
                rules_of(preferences.choices), change.bots, 1 + len(self._menu.solo_companions), least=1
            )
        preferences.choose(change)
        [option] = [each for each in options.EVERY_OPTION if getattr(change, each.key) is not None]
        self._console.tell("info", options.option_stands(option, preferences.choices))
