"""The commands that print something and are done."""

import json
import shutil
import textwrap
from collections import Counter
from pathlib import Path

from ono99lan.errors import UserError
from ono99lan.model.seat_view import Notice
from ono99lan.peer.replay import retell
from ono99lan.rules.editions import Rules
from ono99lan.text import words
from ono99lan.text.rulebook import rulebook
from ono99lan.ui import terminal
from ono99lan.ui.lines.console import Console
from ono99lan.ui.lines.table import announce


def _wrapped(text: str, indent: str = "") -> str:
    width = min(shutil.get_terminal_size().columns, 100) - 1
    return textwrap.fill(text, max(width, 20), subsequent_indent=indent, break_on_hyphens=False)


def print_rules(rules: Rules) -> None:
    for index, line in enumerate(rulebook(rules)):
        print("\n" * bool(index) + line[2:] if line.startswith("# ") else _wrapped(f"  {line}", "    "))


async def print_tables(pinned: str | None, seconds: float, as_json: bool) -> None:
    from ono99lan.peer.nearby import EMPTY_ADVICE, look_around
    from ono99lan.ui.lines.menu import table_object, tables_listed

    tables, trouble = await look_around(pinned, seconds)
    if trouble:
        raise UserError(trouble)
    if as_json:
        print(json.dumps([table_object(each) for each in tables]))
    else:
        print("\n".join(tables_listed(tables)) or _wrapped(f"No table is open nearby. {EMPTY_ADVICE}"))


async def print_findings(pinned: str | None, port: int | None) -> None:
    from ono99lan.peer.doctor import Finding, examine

    def show(finding: Finding) -> None:
        mark = "ok   " if finding.fine else "CHECK"
        print(_wrapped(f"{mark} {finding.topic}: {finding.text}", " " * 6), flush=True)

    show(Finding("Terminal", *_terminal()))
    async for finding in examine(pinned, port):
        show(finding)


def _terminal() -> tuple[bool, str]:
    if (why := terminal.why_no_screen()) is not None:
        return False, why or "There is none here, so the game would print plain sentences."
    columns, rows = shutil.get_terminal_size()
    if columns < 80 or rows < 24:
        return False, f"It is {columns} by {rows}. Make the window at least 80 by 24, or use --plain."
    drawing = "ASCII characters" if terminal.needs_ascii() else "line characters"
    colour = "in colour" if terminal.wants_colour() else "with no colour"
    return True, f"It is {columns} by {rows}, and the table is drawn in {drawing}, {colour}."


def print_replay(console: Console, path: Path, verify: bool) -> None:
    verdicts: Counter[str] = Counter()
    sight = None
    for happening, sight in retell(path, verify):
        if console.stopped.is_set():
            return
        announce(console, happening, sight)
        if isinstance(happening, Notice):
            verdicts[happening.kind] += 1
    if verdicts["mismatch"]:
        raise UserError(f"The match in {path} does not check out. The warnings above say what differed.")
    if verify:
        text = f"{words.count(verdicts['verified'], 'hand')} verified, {verdicts['unchecked']} unchecked."
        console.tell("info", f"No mismatch was found: {text}", sight)
