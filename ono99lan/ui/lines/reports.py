"""The commands that print something and are done."""

import json
import shutil
from collections import Counter
from collections.abc import Sequence

from ono99lan.errors import UserError
from ono99lan.found import Found
from ono99lan.model.notices import Mismatch, Unchecked, Verified
from ono99lan.model.seat_view import SeatView
from ono99lan.player.history.replay import Recording
from ono99lan.rules.cards import AllHands
from ono99lan.rules.editions import Rules
from ono99lan.rules.events import Dealt, Drew, Played
from ono99lan.text import lines as say
from ono99lan.text.errors import error_text
from ono99lan.text.language import sentences
from ono99lan.text.matches import HOLDS
from ono99lan.text.rulebook import rulebook
from ono99lan.text.screen import HANDS_UNKNOWN
from ono99lan.text.words import cards_named, name_of
from ono99lan.ui import terminal
from ono99lan.ui.cells import padded, width, wrap
from ono99lan.ui.lines.console import Console
from ono99lan.ui.lines.json_lines import table_object
from ono99lan.ui.lines.table import announce


def _wrapped(text: str, indent: int = 0, before: str = "") -> str:
    """The first line has `before` in place of the indent."""
    columns = max(min(shutil.get_terminal_size().columns, 100) - 1 - indent, 20)
    return before + f"\n{' ' * indent}".join(wrap(text, columns, cuts_long_words=False))


def print_rules(rules: Rules) -> None:
    sections = [
        "\n".join([each.heading, *(_wrapped(text, 4, "  ") for text in each.paragraphs)])
        for each in rulebook(rules)
    ]
    print("\n\n".join(sections))


def print_tables(tables: Sequence[Found], as_json: bool) -> None:
    if as_json:
        print(json.dumps([table_object(each) for each in tables]))
    else:
        print(say.tables_listed(tables) if tables else _wrapped(say.tables_listed(tables)))


def print_finding(fine: bool, text: str) -> None:
    indent = max(width(say.FINE()), width(say.NOT_FINE())) + 1
    print(_wrapped(text, indent, padded(say.FINE() if fine else say.NOT_FINE(), indent)), flush=True)


def print_terminal_finding() -> None:
    why, (columns, rows) = terminal.why_no_screen(), shutil.get_terminal_size()
    fits = columns >= terminal.LEAST_COLUMNS and rows >= terminal.LEAST_ROWS
    if why is not None:
        text = why or say.NO_TERMINAL()
    elif fits:
        text = say.GOOD_TERMINAL[terminal.needs_ascii(), terminal.wants_colour()](columns=columns, rows=rows)
    else:
        text = say.SMALL_TERMINAL(columns=columns, rows=rows)
    print_finding(why is None and fits, say.TERMINAL(finding=text))


def print_replay(
    console: Console,
    recording: Recording,
    verify: bool = False,
    shows_all: bool = False,
    hand: int | None = None,
) -> None:
    """From that `hand` on, though all are verified."""
    counts: Counter[type] = Counter()
    first, view = 0 if hand is None else recording.check_hand(hand), None
    if recording.warning:
        console.tell("warning", error_text(recording.warning))
    for told, view, hands in recording.steps(verify):
        if console.is_abandoned:
            return
        counts[type(told.change)] += 1
        if view.board.hand_number < first and not isinstance(told.change, Mismatch):
            continue
        announce(console, told, recording.result)
        if shows_all and view.board.phase == "playing" and isinstance(told.change, Dealt | Played | Drew):
            _tell_hands(console, told.change, view, hands)
    if counts[Mismatch]:
        raise UserError("replay_mismatch", path=recording.path)
    if verify:
        console.tell("info", say.replay_checked(counts[Verified], counts[Unchecked]), view)


def _tell_hands(
    console: Console, event: Dealt | Played | Drew, view: SeatView, hands: AllHands | None
) -> None:
    """Everyone's at the deal, and then that of whoever has moved."""
    if hands:
        seats = view.board.still_in if isinstance(event, Dealt) else [event.seat]
        held = [
            HOLDS(name=name_of(view.table, seat), cards=cards_named(hands[seat], view.board.rules))
            for seat in seats
        ]
        console.tell("hands", sentences(*held), view, {"hands": hands})
    elif isinstance(event, Dealt):
        console.tell("info", HANDS_UNKNOWN(), view)
