"""The page on show and the dialogs over it, with what they may ask of the terminal."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from ono99lan.text.language import Language, Text

P = TypeVar("P")


@dataclass
class PageStack(Generic[P]):
    """The pages, with the topmost last. `now` is the clock that their timers run on."""

    has_mouse: bool
    has_motion: bool
    language: Callable[[], Language]
    now: Callable[[], float]
    repaint: Callable[[], None]
    ring: Callable[[], None]
    stop: Callable[[], None]
    pages: list[P] = field(default_factory=list)

    def render(self, text: Text) -> str:
        return self.language().render(text)

    def show(self, page: P, keep_dialogs: bool = False) -> None:
        self.pages = [page, *(self.pages[1:] if keep_dialogs else ())]
        self.repaint()

    def open(self, dialog: P) -> None:
        self.pages = [*self.pages, dialog]
        self.repaint()

    def close(self, dialog: P) -> None:
        self.pages = [page for page in self.pages if page is not dialog]
        self.repaint()
