"""Finding and choosing a table in the line modes."""

from collections.abc import Sequence

from ono99lan.errors import UserError
from ono99lan.peer import starting
from ono99lan.peer.choices import SOLO_BOTS, player_name, rules_of
from ono99lan.peer.nearby import EMPTY_ADVICE, Found, find, look_around
from ono99lan.peer.peer import Peer
from ono99lan.peer.starting import Autoplay
from ono99lan.player import options
from ono99lan.player.preferences import Preferences
from ono99lan.store.settings import Choices
from ono99lan.text import status as telling
from ono99lan.text import words
from ono99lan.text.rulebook import plain_rulebook
from ono99lan.ui.lines import parse_command as typed
from ono99lan.ui.lines.console import Console
from ono99lan.ui.lines.table import LineSeat

_MENU = (
    "Type join, host, new (to play the computer), resume, list, rules, set, name or quit. "
    "After join or watch you can give a table's number, its name or an address."
)
_OPTIONS = (*options.AT_THE_TABLE, options.BOTS, options.PRIVATE)


def tables_listed(tables: Sequence[Found]) -> list[str]:
    return [
        f"{number}. {each.listing.name} at {each.where}: "
        + words.listing_words(each.listing, not each.trouble)
        for number, each in enumerate(tables, 1)
    ]


def _numbered(text: str, tables: Sequence[Found]) -> Found | None:
    numbers = {str(number): table for number, table in enumerate(tables, 1)}
    return numbers.get(text.strip().rstrip("."))


async def choose(console: Console, tables: Sequence[Found], can_ask: bool) -> Found:
    if len(tables) == 1:
        return tables[0]
    if can_ask:
        text = "\n".join([*tables_listed(tables), "Which table? Type its number."])
        details = {"tables": [table_object(each) for each in tables]}
        console.tell("choose", text, details=details)
        while (line := await console.read_or_stop()) is not None and typed.split_verb(line)[0] != "quit":
            if chosen := _numbered(line, tables):
                return chosen
            console.tell("refused", f"Type a number from 1 to {len(tables)}.", details={"code": "command"})
    places = "; ".join(f"{each.listing.name} at {each.where}" for each in tables)
    raise UserError(f"There are several tables: {places}. Choose one with: ono99lan join ADDRESS")


def table_object(found: Found) -> dict[str, object]:
    listing = found.listing
    return {
        "name": listing.name,
        "address": found.address,
        "port": found.port,
        "players": listing.players,
        "locked": listing.locked,
        "reachable": found.trouble is None,
        "seats": listing.seats,
        "edition": listing.edition,
        "playing": listing.playing,
    }


async def ask_code(console: Console, found: Found, choices: Choices) -> str | None:
    if not found.listing.locked or starting.has_seat_at(found, choices):
        return None
    console.tell("code", f"{found.listing.name} is private. Type its code.")
    return (await console.read_or_stop() or "").strip() or None


class LineMenu:
    def __init__(self, console: Console, choices: Choices, manner: Autoplay, once: bool) -> None:
        self._console = console
        self._preferences = Preferences(choices)
        self._manner = manner
        self._once = once
        self._tables: list[Found] = []

    @property
    def _choices(self) -> Choices:
        return self._preferences.choices

    async def run(self) -> None:
        console = self._console
        await self._list()
        console.tell("menu", _MENU)
        while (line := await console.read_or_stop()) is not None:
            verb, rest = typed.split_verb(line)
            if verb in ("quit", "exit", "q"):
                return
            try:
                if verb and (peer := await self._obey(verb, rest)):
                    seat = LineSeat(peer, console, self._once, False, self._preferences.bell)
                    if text := (await seat.play()).text:
                        console.tell("closed", text)
                    if self._once or console.at_end or console.stopped.is_set():
                        return
                    console.tell("menu", _MENU)
            except UserError as trouble:
                console.tell("refused", str(trouble), details={"code": "command"})

    async def _list(self) -> None:
        self._tables, trouble = await look_around(self._choices.interface, 1)
        lines = tables_listed(self._tables) or [trouble or f"No table is open nearby. {EMPTY_ADVICE}"]
        details = {"tables": [table_object(each) for each in self._tables]}
        self._console.tell("tables", "\n".join(lines), details=details)

    async def _obey(self, verb: str, rest: str) -> Peer | None:
        choices, tell = self._choices, self._console.tell
        match verb:
            case "new" | "solo":
                return starting.solo(Choices(bots=choices.bots or SOLO_BOTS).over(choices), self._manner)
            case "host":
                return starting.host(Choices(table=rest or None).over(choices), self._manner)
            case "resume":
                return starting.resume(choices, self._manner)
            case "join" | "watch":
                return await self._join(rest, watch=verb == "watch")
            case "list":
                await self._list()
            case "rules":
                tell("info", plain_rulebook(rules_of(choices)))
            case "name":
                self._preferences.choose(Choices(name=rest or None))
                tell("info", f"Your name is {player_name(self._choices)}.")
            case "set":
                self._preferences.choose(typed.setting(rest, _OPTIONS) if rest else Choices())
                tell("info", "\n".join(telling.the_options(self._choices, _OPTIONS)))
            case _:
                tell("menu", _MENU)
        return None

    async def _join(self, target: str, watch: bool) -> Peer:
        console, choices = self._console, self._choices
        found = _numbered(target, self._tables)
        if found is None:
            looking = find(target or None, choices.interface, lambda text: console.tell("info", text))
            found = await choose(console, await looking, can_ask=True)
        return starting.join(found, choices, self._manner, watch, await ask_code(console, found, choices))
