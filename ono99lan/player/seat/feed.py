"""What a person has been told so far: the log, the chat, the latest news and the last verdict."""

from collections import deque
from itertools import count

from msgspec import Struct

from ono99lan.model import notices as n
from ono99lan.model.events import Seated, TimedOut
from ono99lan.model.seat_view import SeatView
from ono99lan.peer import clock
from ono99lan.player.seat.notices import Tone, chat_words, narrated
from ono99lan.player.seat.sums import OwnSums
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.rules.cards import Move
from ono99lan.rules.events import Dealt, Played, Started
from ono99lan.text.language import Text, _
from ono99lan.text.narration import forgotten_draw

_LOG_LINES = 300
_CHAT_LINES = 50
_NEWS_SECONDS = 8
# Whoever let the clock run out is not looking.
_TIMED_OUT_SECONDS = 60


class LogLine(Struct, frozen=True):
    id: int
    text: Text
    tone: Tone


class ChatLine(Struct, frozen=True):
    id: int
    name: str
    words: Text
    own: bool


class Feed:
    """What a person has been told. Its lines are messages, so the log can be told in another language.

    `hinted` is the card of a hint that still holds. `rings` counts the times that the bell has rung.
    The `sums` are kept here, because a phone keeps its feed while it sleeps, and not its seat.
    """

    def __init__(self) -> None:
        self.log: deque[LogLine] = deque(maxlen=_LOG_LINES)
        self.chat: deque[ChatLine] = deque(maxlen=_CHAT_LINES)
        self.verdict: n.Verdict | None = None
        self.hinted: Move | None = None
        self.rings = 0
        self.sums = OwnSums()
        self.news_until = 0.0
        self._news: LogLine | None = None
        self._hint: LogLine | None = None
        self._ids = count(1)
        self._seat_on_show: int | None = None
        self._is_watching = self._outlasts_the_move = False

    @property
    def news(self) -> LogLine | None:
        """The latest, for a while. A hint stays under it until the card is played."""
        return (self._news if clock.now() < self.news_until else None) or self._hint

    @property
    def news_lasts(self) -> float | None:
        """The seconds until `news` changes by itself, if it will."""
        return self.news_until - clock.now() if clock.now() < self.news_until else None

    def announce(self, text: Text, tone: Tone = "important", seconds: float = _NEWS_SECONDS) -> None:
        """Make it the news. Chat has other places, so it never covers what the game has to say."""
        if tone != "chat" or not self.news or self.news.tone == "chat":
            self._news, self.news_until = LogLine(next(self._ids), text, tone), clock.now() + seconds

    def forget_news(self) -> None:
        self._news = self._hint = self.hinted = None

    def hear(self, update: SeatUpdate) -> None:
        change, view, spec, text = update.change, update.view, update.spec, _as_read(update)
        self.rings += update.rings
        if view:
            self._forget_what_has_lapsed(change, view)
        # A phone joins again each time that it wakes.
        is_again = isinstance(change, n.Joined) and self.log
        if spec.shown in ("log", "log_and_news") and not update.is_quiet and not is_again:
            self.log.append(LogLine(next(self._ids), text, spec.tone))
        if spec.shown in ("news", "log_and_news"):
            self.announce(
                text, spec.tone, _TIMED_OUT_SECONDS if isinstance(change, TimedOut) else _NEWS_SECONDS
            )
        # Not by the event, which a phone may have slept through.
        if view and self._is_watching and view.seat is not None:
            self.announce(_("You have a seat now, as {name}.", name=view.table.players[view.seat].name))
            self.rings += 1
        elif view and self.log and not self._is_watching and view.seat is None and isinstance(change, Seated):
            self.announce(_("You have given your seat to the next in the queue, and joined it yourself."))
        self._is_watching = view.seat is None if view else self._is_watching
        match change:
            case Played() if view and update.before and (forgot := forgotten_draw(update.before, view.you)):
                self.announce(forgot)
            case n.ChatHeard(name, words) if view:
                self.chat.append(ChatLine(self.log[-1].id, name, chat_words(words), name == view.name))
            case n.Hint(advice):
                self._hint, self.hinted = self._news, advice.best
            case n.Verified() | n.Unchecked() | n.Mismatch():
                self.verdict = change
            case Dealt() | Started() | n.HostLost("following"):
                self.verdict = None

    def _forget_what_has_lapsed(self, change: n.TableUpdate, view: SeatView) -> None:
        """Drop a hint or a refusal about cards that have gone, or that the next player must not see."""
        was_on_show, self._seat_on_show = self._seat_on_show, view.seat_on_show
        has_played = isinstance(change, Played) and change.seat == view.seat
        if has_played or was_on_show != view.seat_on_show or isinstance(change, Dealt):
            news, is_chat = self._news, self._news is not None and self._news.tone == "chat"
            self.forget_news()
            if is_chat or self._outlasts_the_move:
                self._news = news
        elif view.board.turn != view.seat or isinstance(change, n.Joined):
            # A bot may have played for a phone while it slept.
            self._hint = self.hinted = None
        if isinstance(change, TimedOut):
            self._outlasts_the_move = change.seat in view.own_seats
        elif has_played or isinstance(change, n.SumChecked):
            self._outlasts_the_move = isinstance(change, n.SumChecked) and not change.is_kept


def _as_read(update: SeatUpdate) -> Text:
    """Give an update's sentence, with "you" for its reader. The line modes keep names, as a record does."""
    change, view = update.change, update.view
    if view and isinstance(change, n.ChatHeard) and change.name == view.name and not view.shared:
        return _("You say: {words}", words=chat_words(change.text))
    if view and update.before and not isinstance(change, n.Notice):
        return narrated(change, update.before, view, view.you)
    return update.text
