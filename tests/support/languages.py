"""A made-up language, and a check of every frame for text that does not fit."""

import re
import runpy
import sys
from functools import cache
from gettext import NullTranslations
from pathlib import Path

from ono99lan.model.choices import Choices
from ono99lan.model.table import BOT_NAMES
from ono99lan.player.seat.preferences import player_name
from ono99lan.text.cells import cells, width, wrap
from ono99lan.ui.screen.toolkit.canvas import Canvas
from ono99lan.ui.screen.toolkit.page import Page

TOOLS = Path(__file__).parents[2] / "tools"
MADE_UP = "xx"
_GEORGIAN = {
    ord(each): 0x10D0 + ord(each.lower()) - ord("a") for each in map(chr, range(65, 123)) if each.isalpha()
}
# What is the same in every language: names and codes, and what is typed in a shell.
# Another test's table, under the login name, may be seen nearby.
_PEOPLE = "Ann Bo Cy Di Ed Florentina Gus Hal Ivy Jo Kim Lu Zed"
_NAMES = " ".join([*BOT_NAMES, player_name(Choices()), _PEOPLE, "Kitchen O'NO Aa tiger lemon"])
_FOR_A_SHELL = re.compile(r"ono99lan( [a-z]+)?|\w* ?join \d|--[a-z-]+|\S+\.journal")


class MadeUp(NullTranslations):
    """English in Georgian letters, so that any Latin word is one that was never translated."""

    def gettext(self, message):
        return re.sub(
            r"(\{.*?\}|%\(.*?\).|%[sr])|\w", lambda found: found[1] or found[0].translate(_GEORGIAN), message
        )

    def pgettext(self, _, message):
        return self.gettext(message)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


def english_in(text):
    """A dialog may leave only a part of a name in view."""
    return {word for word in re.findall(r"[A-Za-z]{2,}", _FOR_A_SHELL.sub("", text)) if word not in _NAMES}


@cache
def translate_tool():
    sys.path.append(str(TOOLS))
    return runpy.run_path(str(TOOLS / "translate.py"))


def watch_for_cut_text(monkeypatch):
    """Returns a set, which gains each text that is cut short, written over or left off."""
    cut, written = set(), {}
    plain = {name: getattr(Canvas, name) for name in ("put", "line", "paragraph", "begin_layer")}
    plain |= {name: getattr(Page, name) for name in ("buttons", "status_line")}

    def put(canvas, x, y, text, look):
        text = canvas.render(text)
        if not re.search(r"[^\W\d_]", text):
            # A panel or a card covers what is under it on purpose.
            for column in range(x, x + len(text)) if y in written else ():
                written[y].pop(column, None)
        else:
            row = written.setdefault(y, {})
            places = [column for column, cell in enumerate(cells(text), x) if cell != " "]
            cut.update(f"{row[each]} (under {text})" for each in places if row.get(each, text) != text)
            row.update(dict.fromkeys(places, text))
            if x < 0 or x + width(text.rstrip()) > canvas.box.width:
                cut.add(text)
        return plain["put"](canvas, x, y, text, look)

    def line(canvas, box, text, *more):
        if width(text := canvas.render(text)) > box.width:
            cut.add(f"{text} (in {box.width})")
        plain["line"](canvas, box, text, *more)

    def paragraph(canvas, box, text, *more):
        lines = wrap(text := canvas.render(text), box.width)
        if len(lines) > box.height or lines != wrap(text, box.width, cuts_long_words=False):
            cut.add(f"{text} (in {box.height} rows of {box.width})")
        return plain["paragraph"](canvas, box, text, *more)

    def begin_layer(canvas):
        written.clear()
        plain["begin_layer"](canvas)

    def buttons(page, canvas, row, items, *more, **flags):
        plain["buttons"](page, canvas, row, items, *more, **flags)
        if items and (canvas.spots[-1].box.right > row.right or canvas.spots[-len(items)].box.x < row.x):
            cut.add(f"{[each.label for each in items]} (in {row.width})")

    def status_line(page, canvas, row):
        plain["status_line"](page, canvas, row)
        shown = "".join(cell.char for cell in canvas.rows[row.y])
        # Of the steady keys, the last two lead to all the others.
        wanted = [*page.keys(), *[each for each in page.steady_keys() if each.label][-2:]]
        cut.update(
            f"{each.label!r} (off {shown})"
            for each in wanted
            if canvas.render(each.label) not in shown and not each.is_off
        )
        keys = [each.key.lower() for each in (*page.keys(), *page.steady_keys()) if each.press and each.key]
        assert len(keys) == len(set(keys)), f"two shortcuts collide: {keys}"

    for check in (put, line, paragraph, begin_layer):
        monkeypatch.setattr(Canvas, check.__name__, check)
    for check in (buttons, status_line):
        monkeypatch.setattr(Page, check.__name__, check)
    return cut
