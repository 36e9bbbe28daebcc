"""The title bar, and the left of the table: the total, its gauge, the direction and the log."""

import re
from collections.abc import Reversible

from ono99lan.model.notices import Mismatch, Unchecked, Verdict, Verified
from ono99lan.model.seat_view import SeatView
from ono99lan.player.seat.feed import LogLine
from ono99lan.rules.cards import LIMIT
from ono99lan.text import table_status, words
from ono99lan.text.cells import fit_name, width, wrap
from ono99lan.text.language import Text, _, joined, ngettext
from ono99lan.text.series import queue_text, which_match
from ono99lan.ui.screen.drawing.big_digits import largest
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas

_GAME = "O'NO 99"
_VERDICTS = {Verified: _("√ verified"), Unchecked: _("unchecked"), Mismatch: _("MISMATCH!")}
_LOG_LOOKS = {"move": "", "result": "gold", "warning": "tense", "alarm": "danger", "chat": "chat"}


def draw_page_title(canvas: Canvas, row: Box, title: Text, corner: Text) -> None:
    canvas.fill(row, "bar")
    x = canvas.put(row.x + 1, row.y, _GAME, "bar gold") + 2
    canvas.line(Box(x, row.y, _title_room(row, canvas.render(corner))), title, "bar")
    canvas.line(row.inset(1), corner, "bar", "right")


def _title_room(row: Box, corner: str) -> int:
    return row.width - len(_GAME) - width(corner) - 6


def draw_title(canvas: Canvas, row: Box, view: SeatView, verdict: Verdict | None, corner: Text) -> None:
    board = view.board
    facts = [_("Hand {number}", number=board.hand_number)] if board.hand_number else []
    facts += filter(None, [which_match(view.table)])
    if verdict and board.phase != "lobby":
        facts.append(_VERDICTS[type(verdict)])
    if queue_text(view):
        facts.append(ngettext("{count} in the queue", "{count} in the queue", len(view.queue)))
    elif view.watchers:
        facts.append(ngettext("{count} watching", "{count} watching", len(view.watchers)))
    shown = [canvas.render(fact) for fact in facts]
    while width(" · ".join(shown)) > _title_room(row, canvas.render(corner)) and len(shown) > 1:
        shown.pop(0)
    after = "".join(f" · {fact}" for fact in shown)
    # A private table's invitation is long, and the name is the first to make room for it.
    spare = _title_room(row, canvas.render(corner)) - width(after)
    title = (
        fit_name(canvas.render(words.table_title(view.table.name)), spare) + after
        if spare >= 6
        else after[3:]
    )
    draw_page_title(canvas, row, title, corner)


def draw_side(canvas: Canvas, box: Box, view: SeatView, log: Reversible[LogLine]) -> Box:
    """Returns the log's room."""
    free = draw_total(canvas, box, view)
    draw_log(canvas, free, log)
    return free


def draw_total(canvas: Canvas, box: Box, view: SeatView) -> Box:
    """Returns the room that is left below it."""
    inside, board = box.inset(1), view.board
    canvas.fill(box, "side")
    mood, room = table_status.mood_of(board.total), table_status.tension(view)
    rows = (
        10 if box.height >= 38 and inside.width >= 44 else 8 if box.height >= 30 and inside.width >= 33 else 5
    )
    canvas.line(inside, _("TOTAL {total}", total=board.total), "side strong", "centre")
    total = largest(str(board.total), inside.width, rows, canvas.ascii_for is not None)
    for number, line in enumerate(total, 1 + (rows - len(total)) // 2):
        canvas.line(inside.row(number), line, f"side {mood}", "centre")
    gauge = inside.row(rows + 2)
    columns = gauge.width - 3
    filled = min(max(board.total, 0) * columns // LIMIT, columns)
    x = canvas.put(gauge.x, gauge.y, "█" * filled, f"side {mood}")
    canvas.put(x, gauge.y, "░" * (columns - filled) + f" {LIMIT}", "side dim")
    canvas.line(inside.row(rows + 3), room, f"side {mood} strong", "centre")
    way = ("►", _("Clockwise"), "►") if board.direction == 1 else ("◄", _("Anticlockwise"), "◄")
    canvas.line(inside.row(rows + 4), joined(" ", way), "side", "centre")
    rule = box.row(rows + 5)
    if board.owed == 2:
        canvas.fill(rule, "alarm")
        canvas.line(
            rule,
            _("{card}: 2 cards", card=canvas.render(words.card_name("double", board.rules)).upper()),
            "alarm",
            "centre",
        )
    else:
        canvas.fill(rule, "side dim", "─")
    return inside.row(rows + 6, inside.height - rows - 6)


def _wrapped(text: str, most: int) -> tuple[str, ...]:
    """After its first sentence if that costs no row, so that a total stays with its word."""
    first, *rest = re.split(r"(?<=\. )|(?<=。)", text, maxsplit=1)
    whole, broken = wrap(text, most), wrap(first, most) + wrap("".join(rest), most)
    return broken if len(broken) <= len(whole) else whole


def draw_log(canvas: Canvas, box: Box, log: Reversible[LogLine]) -> None:
    """The newest is last, and stands out."""
    lines: list[tuple[str, str]] = []
    for line in reversed(log):
        first, *rest = _wrapped(canvas.render(line.text), box.width - 1) or ("",)
        look = f"side {_LOG_LOOKS.get(line.tone, 'dim')} {'' if lines else 'strong'}"
        if lines and len(lines) + 1 + len(rest) > box.height:
            break
        lines[:0] = [(first, look), *((f" {each}", look) for each in rest)]
    for number, (text, look) in enumerate(lines[: box.height]):
        canvas.line(box.row(number), text, " ".join(look.split()))
