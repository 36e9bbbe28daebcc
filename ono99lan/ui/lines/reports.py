"""The commands that print something and are done."""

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
from ono99lan.text.cells import padded, width, wrap
from ono99lan.text.errors import NO_TABLE_ADVICE, error_text
from ono99lan.text.language import Text, _, in_lines, labelled, ngettext, numbered_lines, sentences
from ono99lan.text.rulebook import rulebook
from ono99lan.text.shared import HANDS_UNKNOWN
from ono99lan.text.words import cards_named, listing_words, name_of, table_at
from ono99lan.ui.lines.console import Console
from ono99lan.ui.lines.json_lines import table_object
from ono99lan.ui.lines.table import announce


def _wrapped(console: Console, text: Text, indent: int = 0, before: str = "") -> str:
    """Wrap text to the terminal. The first line has `before` in place of the indent."""
    columns = max(min(shutil.get_terminal_size().columns, 100) - 1 - indent, 20)
    return before + f"\n{' ' * indent}".join(wrap(console.render(text), columns, cuts_long_words=False))


def print_rules(console: Console, rules: Rules) -> None:
    sections = [
        in_lines(each.heading, *(_wrapped(console, text, 4, "  ") for text in each.paragraphs))
        for each in rulebook(rules)
    ]
    print("\n\n".join(map(console.render, sections)))


def tables_listed(tables: Sequence[Found]) -> Text:
    lines = numbered_lines(labelled(table_at(each), listing_words(each)) for each in tables)
    return lines or sentences(_("No table is open nearby."), NO_TABLE_ADVICE)


def print_tables(console: Console, tables: Sequence[Found]) -> None:
    text = tables_listed(tables)
    console.print(text if tables else _wrapped(console, text), [*map(table_object, tables)])


def print_finding(console: Console, fine: bool, text: Text) -> None:
    good, bad = console.render(_("ok")), console.render(_("CHECK"))
    indent = max(width(good), width(bad)) + 1
    print(_wrapped(console, text, indent, padded(good if fine else bad, indent)), flush=True)


def print_replay(
    console: Console,
    recording: Recording,
    verify: bool = False,
    shows_all: bool = False,
    hand: int | None = None,
) -> None:
    """Tell a match from that `hand` on, though all are verified."""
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
        console.tell(
            "info",
            ngettext(
                "No mismatch was found: {count} hand verified, {unchecked} unchecked.",
                "No mismatch was found: {count} hands verified, {unchecked} unchecked.",
                counts[Verified],
                unchecked=counts[Unchecked],
            ),
            view,
        )


def _tell_hands(
    console: Console, event: Dealt | Played | Drew, view: SeatView, hands: AllHands | None
) -> None:
    """Tell everyone's cards at the deal, and then that of whoever has moved."""
    if hands:
        seats = view.board.still_in if isinstance(event, Dealt) else [event.seat]
        held = [
            _(
                "{name} holds {cards}.",
                name=name_of(view.table, seat),
                cards=cards_named(hands[seat], view.board.rules),
            )
            for seat in seats
        ]
        console.tell("hands", sentences(*held), view, {"hands": hands})
    elif isinstance(event, Dealt):
        console.tell("info", HANDS_UNKNOWN, view)
