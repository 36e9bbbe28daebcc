"""What every page has: spots to click or to reach with the arrows, and keys that the status line shows."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ono99lan.text.cells import width
from ono99lan.text.language import Text, pgettext
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas, Press, Spot, do_nothing
from ono99lan.ui.screen.toolkit.page_stack import PageStack

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_KEY_NAMES = {
    "Enter": pgettext("key", "Enter"),
    "Esc": pgettext("key", "Esc"),
    "Space": pgettext("key", "Space"),
}
MOVE = pgettext("go from one item to another", "Move")
Screen = PageStack["Page"]


class Item(NamedTuple):
    """Something to do, as a button, a row of a menu or a key on the status line.

    The focus stays with its `name`, else its key, else its place, whatever becomes of its label.
    One that `is_off` does nothing, and only keeps the others in their places.
    """

    label: Text
    press: Press | None
    key: str = ""
    help: Text = ""
    name: Hashable = None
    is_off: bool = False

    def turned_off(self) -> "Item":
        return self._replace(press=None, help="", is_off=True)

    def spot(self, box: Box, place: int) -> Spot:
        name = self.name or self.key or f"item {place}"
        return Spot(box, self.press or do_nothing, name, self.help, label=self.label)


class Page:
    """For each frame it is told to `update`, then to `draw`, and then what was `drawn`."""

    takes_text = False
    # Opened over another page, it takes the whole window.
    covers_all = False

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.focus: Hashable = None
        self.spots: list[Spot] = []
        self._pressed: Hashable = None

    def update(self, room: Box) -> None:
        """Settle whatever depends on the time or the window, so that drawing need change nothing."""

    def draw(self, canvas: Canvas, room: Box) -> None:
        raise NotImplementedError

    def draw_over_dialogs(self, canvas: Canvas, room: Box) -> None:
        """Draw what must be seen even while another page is open above this one."""

    def drawn(self, spots: list[Spot]) -> None:
        self.spots = spots

    def keys(self) -> list[Item]:
        """The keys that work now. One with no label is left off the status line."""
        raise NotImplementedError

    def steady_keys(self) -> list[Item]:
        """More keys, which do not come and go. They stand on the right, where the others cannot push them."""
        return []

    def focused_help(self, canvas: Canvas) -> Text:
        return next((spot.help for spot in canvas.spots if spot.name and spot.name == self.focus), "")

    @property
    def focused(self) -> Spot | None:
        return next((spot for spot in self.spots if spot.name and spot.name == self.focus), None)

    def _item_for(self, key: str) -> Item | None:
        items = (*self.keys(), *self.steady_keys())
        return next((item for item in items if item.press and item.key.lower() == key.lower()), None)

    def key_target(self, key: str) -> Hashable:
        """What a key would act on. None if it would do nothing, or does no harm when it is held."""
        if item := self._item_for(key):
            return self, item.name, item.label
        return (self, self.focused.target) if self.focused and key in ("enter", "space") else None

    def focus_target(self) -> Hashable:
        return self.key_target("enter")

    def click_target(self, x: int, y: int) -> Hashable:
        spot = self.spot_at(x, y)
        return self, spot and spot.target

    def on_key(self, key: str) -> None:
        focused = self.focused
        if (item := self._item_for(key)) and item.press:
            item.press()
        elif focused and key in ("enter", "space"):
            focused.press()
        elif focused and focused.adjust and key in ("left", "right"):
            focused.adjust(_ARROWS[key][0])
        elif key in _ARROWS or key in ("tab", "backtab"):
            self._move_focus(key)

    def touched(self) -> None:
        """After any key or click, even one that went to a dialog over this page."""

    def on_paste(self, text: str) -> None:
        """Pasted text is never a run of keys, which could play cards."""

    def on_scroll(self, rows: int) -> None:
        self.on_key("down" if rows > 0 else "up")

    def on_down(self, x: int, y: int) -> None:
        self._pressed = self.click_target(x, y)

    def on_move(self, x: int, y: int, held: bool) -> bool:
        """Says whether the page has to be drawn again."""
        spot = self.spot_at(x, y)
        if spot is None or spot.name in (None, self.focus):
            return False
        self.focus = spot.name
        return True

    def on_up(self, x: int, y: int) -> None:
        pressed, self._pressed, spot = self._pressed, None, self.spot_at(x, y)
        if pressed != self.click_target(x, y):
            return
        if spot:
            self.focus = spot.name or self.focus
            spot.press()
        else:
            self.on_click_elsewhere(x, y)

    def on_click_elsewhere(self, x: int, y: int) -> None:
        """A click on no spot."""

    def spot_at(self, x: int, y: int) -> Spot | None:
        return next((spot for spot in reversed(self.spots) if spot.box.holds(x, y)), None)

    def _move_focus(self, key: str) -> None:
        spots, here = [spot for spot in self.spots if spot.name], self.focused
        if here is None:
            self.focus = spots[0].name if spots else None
            return
        backward = key in ("left", "up", "backtab")
        in_order = spots[(spots.index(here) + (-1 if backward else 1)) % len(spots)]
        across, down = _ARROWS.get(key, (0, 0))

        def gap(spot: Spot) -> tuple[int, int]:
            columns = max(spot.box.x - here.box.right + 1, here.box.x - spot.box.right + 1, 0)
            return columns + 8 * abs(spot.box.y - here.box.y), spot.box.x

        ahead = [
            spot
            for spot in spots
            if (spot.box.y - here.box.y) * down > 0
            or (spot.box.y == here.box.y and (spot.box.x - here.box.x) * across > 0)
        ]
        self.focus = min(ahead, key=gap, default=in_order).name

    def buttons(self, canvas: Canvas, row: Box, items: Sequence[Item], can_have_focus: bool = True) -> None:
        """A row of buttons, centred."""
        labels = sum(canvas.width_of(item.label) for item in items)
        # Long labels go without their brackets' spaces.
        edges = 4 if labels + 5 * len(items) - 1 <= row.width else 2
        x = row.x + (row.width - labels - (edges + 1) * len(items) + 1) // 2
        for place, item in enumerate(items):
            spot = item.spot(Box(x, row.y, canvas.width_of(item.label) + edges), place)
            canvas.add_spot(spot if can_have_focus else spot._replace(name=None))
            has_focus, outer = spot.name == self.focus, "  " if item.is_off else "[]"
            inner = "►◄" if has_focus else "  " if edges == 4 else outer
            text = f"{inner[0]}{canvas.render(item.label)}{inner[1]}"
            look = "side dim" if item.is_off else "focus" if has_focus else "button"
            x = canvas.put(x, row.y, f"{outer[0]}{text}{outer[1]}" if edges == 4 else text, look) + 1

    def list_row(self, canvas: Canvas, spot: Spot, surface: str) -> str:
        """Marks the row if it has the focus, and returns the look for its text."""
        canvas.add_spot(spot)
        if spot.name != self.focus:
            canvas.fill(spot.box, surface)
            return surface
        canvas.fill(spot.box, "focus")
        canvas.put(spot.box.x, spot.box.y, "►", "focus")
        return "focus"

    def status_line(self, canvas: Canvas, row: Box) -> None:
        canvas.fill(row, "bar")
        passing, steady = (
            [(_key_name(canvas, item.key), canvas.render(item.label), item) for item in items if item.label]
            for items in (self.keys(), self.steady_keys())
        )
        while _width_of([*passing, *steady]) > row.width:
            # The last two are the rules and the menu, which has everything.
            if len(steady) > 2:
                del steady[0]
            else:
                del passing[-1]
        for x, items in ((row.x + 1, passing), (row.right + 1 - _width_of(steady), steady)):
            for key, label, item in items:
                end = x + width(key + label) + 1
                if not item.is_off:
                    canvas.put(canvas.put(x, row.y, key, "bar gold"), row.y, f" {label}", "bar")
                if item.press:
                    canvas.add_spot(Spot(Box(x, row.y, end - x), item.press, label=item.label))
                x = end + 2


def _key_name(canvas: Canvas, keys: str) -> str:
    return " ".join(canvas.render(_KEY_NAMES.get(each, each)) for each in keys.split())


def _width_of(keys: Sequence[tuple[str, str, Item]]) -> int:
    return sum(width(key + label) + 3 for key, label, _item in keys)
