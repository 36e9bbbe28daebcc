"""What a seat is advised to do, as the time passes with no host."""

import asyncio
from collections.abc import Callable

from ono99lan.model import notices as n
from ono99lan.model.seat_view import SeatView
from ono99lan.peer.peer import Peer

# A handover or an election is usually over by then, and nobody need be asked to take over.
_ADVICE_SECONDS = 6
_POLL_SECONDS = 1


class LostHostAdviser:
    """It calls `tell` when the `advice` changes. Only a laptop's own seat `is_own`, and can have resumed."""

    def __init__(
        self, peer: Peer, is_own: bool, view: Callable[[], SeatView], tell: Callable[[n.Notice], None]
    ) -> None:
        self._peer, self._is_own, self._view, self._tell = peer, is_own, view, tell
        self.advice: n.LostAdvice | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._is_resuming = False
        self._told_missing: tuple[bytes, ...] = ()

    def hear(self, change: n.TableUpdate, view: SeatView) -> None:
        if isinstance(change, n.Joined | n.Rejoined | n.HostLost):
            self._is_resuming = change == n.HostLost("resumed")
        elif not isinstance(change, n.ClockChanged):
            return
        self.stop()
        if isinstance(change, n.HostLost) or (isinstance(change, n.ClockChanged) and view.stalled):
            self._advise_later(_ADVICE_SECONDS)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self.advice = None

    def _advise_later(self, seconds: int) -> None:
        self._timer = asyncio.get_running_loop().call_later(
            _POLL_SECONDS, self._advise, seconds - _POLL_SECONDS
        )

    def _advise(self, seconds_left: int) -> None:
        """Say at once that this laptop is off the network. Once it is back, the wait begins again."""
        view, was, is_offline = self._view(), self.advice, self._peer.is_offline
        self._advise_later(_ADVICE_SECONDS if is_offline else seconds_left)
        self.advice = "offline" if is_offline else None
        if not is_offline and seconds_left <= 0 and view.role == "lost" and not view.main_branch:
            self.advice = "take_over" if view.may_take_over else "wait"
            if self._is_own and self._is_resuming:
                self.advice = "not_found"
        is_news = self.advice != was or (self.advice == "not_found" and view.missing != self._told_missing)
        if self.advice and is_news:
            self._told_missing = view.missing
            self._tell(n.StillLost(self.advice))
