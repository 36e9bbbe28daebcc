"""Tells a key or a click that was meant from one that was aimed at something which has gone.

A target is whatever a page says that the input would act on. Only whether two are equal matters here.
"""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from ono99lan.player.laptop.keyboard import REPEAT_SECONDS
from ono99lan.ui.screen.toolkit.page import Page

# As long as a slow double click, and as it takes to see that something has changed.
NEW_SECONDS = 0.5
# Terminals never say that a key was let go. A held one comes again after a pause, and then this fast.
_HELD_GAP_SECONDS = 0.2
_FASTER_THAN_FINGERS = 0.1
_TYPING_GAP_SECONDS = 0.4
_LONGEST_RUN_SECONDS = 1.5
_FAR_CELLS = 8
_NEVER = float("-inf")


class _KeyRun(NamedTuple):
    """One key, coming again and again. `target` is that of its first press."""

    key: str
    target: Hashable
    began: float
    last: float


class SlipGuard:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.pointer: tuple[int, int] | None = None
        self._pointed_at: Hashable = None
        self._changed_under = (0, 0)
        self._changed_at = self._quiet_until = _NEVER
        self._focus: Hashable = None
        self._focus_changed_at = _NEVER
        self._new_focus: Hashable = None
        self._has_acted = True
        self._run = _KeyRun("", None, _NEVER, _NEVER)
        self._is_talking = False

    def note_focus(self, target: Hashable, has_dialog: bool) -> None:
        """Note what Enter would press, at each frame."""
        # Where Enter did nothing, nobody was aiming with it, though a dialog still has to be read.
        if target != self._focus and not self._has_acted and (self._focus or has_dialog):
            self._focus_changed_at, self._new_focus = self._clock(), None if has_dialog else target
        self._focus, self._has_acted = target, False

    def note_under_pointer(self, target: Hashable) -> None:
        """Note what lies under a pointer that stands still."""
        if self.pointer and target != self._pointed_at:
            self._pointed_at, self._changed_under, self._changed_at = target, self.pointer, self._clock()
            self._quiet_until = self._changed_at + NEW_SECONDS

    def note_pointer(self, x: int, y: int, target: Hashable) -> None:
        """Whoever moves on to something else has seen it. A hand that shakes by one cell has not moved."""
        was_x, was_y = self._changed_under
        cells = max(abs(x - was_x), abs(y - was_y))
        if cells > _FAR_CELLS or (cells > 1 and target != self._pointed_at):
            self._quiet_until = _NEVER
        self.pointer, self._pointed_at = (x, y), target

    def note_action(self) -> None:
        """What changes by the next frame is the player's own doing."""
        self._has_acted = True

    def lets_click(self) -> bool:
        """A click that is ignored prolongs the moment, so that a whole run of them is."""
        if (now := self._clock()) >= self._quiet_until:
            return True
        self._quiet_until = min(now + NEW_SECONDS, self._changed_at + _LONGEST_RUN_SECONDS)
        return False

    def lets_key(self, key: str, page: Page) -> bool:
        target, now = page.key_target(key), self._clock()
        if not page.takes_text:
            self._follow_talk(key, target, now)
        is_talk = self._is_talking and not page.takes_text
        is_held = self._is_held(key, target, now)
        presses_focus = key in ("enter", "space") and target is not None
        return not (is_talk or is_held or (presses_focus and self._is_new(page.focus_target(), now)))

    def _is_new(self, focus: Hashable, now: float) -> bool:
        """Whoever has moved the focus on has seen it. In a new dialog, that arrow was a slip too."""
        return now < self._focus_changed_at + NEW_SECONDS and self._new_focus in (None, focus)

    def _follow_talk(self, key: str, target: Hashable, now: float) -> None:
        """A letter that does nothing begins a sentence, typed with the chat closed, and no shortcut."""
        goes_on = now < self._run.last + _TYPING_GAP_SECONDS and (len(key) == 1 or key in ("space", "enter"))
        begins = len(key) == 1 and key.isalpha() and target is None and key != self._run.key
        self._is_talking = begins or (self._is_talking and goes_on)

    def _is_held(self, key: str, target: Hashable, now: float) -> bool:
        """A key with no `target`, such as an arrow or a letter in a field, may always repeat."""
        run, gap = self._run, now - self._run.last
        # Two quick presses of Esc are the usual way out of two dialogs.
        is_early = key != "esc" and now < run.began + REPEAT_SECONDS
        is_again = key == run.key and (is_early or gap < _HELD_GAP_SECONDS)
        self._run = run._replace(last=now) if is_again else _KeyRun(key, target, now, now)
        if target is None or not is_again:
            return False
        is_too_fast = gap < _FASTER_THAN_FINGERS and now > run.began + _HELD_GAP_SECONDS
        return is_too_fast or (target != run.target and key != "esc")
