"""What a person has been told so far: the log, the chat, the latest news and the last verdict."""

from collections import deque
from itertools import count

from msgspec import Struct

from ono99lan.model import notices as n
from ono99lan.peer import clock
from ono99lan.player.seat.notices import Tone
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.rules.cards import Move
from ono99lan.rules.events import Dealt, Played, Started
from ono99lan.text.language import Text, _
from ono99lan.text.narration import forgotten_draw

_LOG_LINES = 300
_CHAT_LINES = 30
_NEWS_SECONDS = 8


class LogLine(Struct, frozen=True):
    id: int
    text: Text
    tone: Tone


class Feed:
    """The lines are messages, so the whole log can be told again in another language.

    `hinted` is the card of a hint that still holds. `rings` counts the times that the bell has rung.
    """

    def __init__(self) -> None:
        self.log: deque[LogLine] = deque(maxlen=_LOG_LINES)
        self.chat: deque[LogLine] = deque(maxlen=_CHAT_LINES)
        self.verdict: n.Verdict | None = None
        self.hinted: Move | None = None
        self.rings = 0
        self.news_until = 0.0
        self._news: LogLine | None = None
        self._ids = count(1)
        self._seat_on_show: int | None = None
        self._is_watching = False

    @property
    def news(self) -> LogLine | None:
        return self._news if clock.now() < self.news_until else None

    @property
    def news_lasts(self) -> float:
        return self.news_until - clock.now()

    def announce(self, text: Text, tone: Tone = "important") -> None:
        self._news, self.news_until = LogLine(next(self._ids), text, tone), clock.now() + _NEWS_SECONDS

    def forget_news(self) -> None:
        self._news = self.hinted = None

    def hear(self, update: SeatUpdate) -> None:
        change, view, spec = update.change, update.view, update.spec
        self.rings += update.rings
        if view:
            was, self._seat_on_show = self._seat_on_show, view.seat_on_show
            # A hint or a refusal is about cards that have gone, or that the next player must not see.
            if was != view.seat_on_show or (isinstance(change, Played) and change.seat == view.seat):
                self._news, self.hinted = (
                    self._news if self._news and self._news.tone == "chat" else None,
                    None,
                )
        if isinstance(change, Dealt):
            self.forget_news()
        # A phone joins again each time that it wakes.
        is_again = isinstance(change, n.Joined) and self.log
        if spec.shown in ("log", "log_and_news") and not update.is_quiet and not is_again:
            self.log.append(LogLine(next(self._ids), spec.text, spec.tone))
        if spec.shown in ("news", "log_and_news"):
            self.announce(spec.text, spec.tone)
        # Not by the event, which a phone may have slept through.
        if view and self._is_watching and view.seat is not None:
            self.announce(_("You have a seat now, as {name}.", name=view.table.players[view.seat].name))
            self.rings += 1
        self._is_watching = view.seat is None if view else self._is_watching
        match change:
            case Played() if update.before and (forgot := forgotten_draw(update.before)):
                self.announce(forgot)
            case n.ChatHeard():
                self.chat.append(self.log[-1])
            case n.Hint(advice):
                self.hinted = advice.best
            case n.Verified() | n.Unchecked() | n.Mismatch():
                self.verdict = change
            case Dealt() | Started() | n.HostLost("following"):
                self.verdict = None
