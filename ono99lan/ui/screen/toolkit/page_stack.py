"""The page on show and the dialogs over it, with what they may ask of the terminal."""

from collections.abc import Callable
from typing import Generic, TypeVar

P = TypeVar("P")


class PageStack(Generic[P]):
    def __init__(
        self, has_mouse: bool, repaint: Callable[[], None], ring: Callable[[], None], stop: Callable[[], None]
    ) -> None:
        self.has_mouse = has_mouse
        self.repaint = repaint
        self.ring = ring
        self.stop = stop
        self.pages: list[P] = []

    def show(self, page: P, keep_dialogs: bool = False) -> None:
        self.pages = [page, *(self.pages[1:] if keep_dialogs else ())]
        self.repaint()

    def open(self, dialog: P) -> None:
        self.pages = [*self.pages, dialog]
        self.repaint()

    def close(self, dialog: P) -> None:
        self.pages = [page for page in self.pages if page is not dialog]
        self.repaint()
