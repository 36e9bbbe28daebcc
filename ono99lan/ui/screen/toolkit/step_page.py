"""A page that is gone through a step at a time."""

from collections.abc import Hashable

from ono99lan.ui.screen.toolkit.page import Page

_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "space": "→", "enter": "→"}


class StepPage(Page):
    """The arrows press the items that have them for keys, and may be held. Space and Enter go forward."""

    def key_target(self, key: str) -> Hashable:
        return None if key in _ARROWS else super().key_target(key)

    def on_key(self, key: str) -> None:
        super().on_key(_ARROWS.get(key, key))
