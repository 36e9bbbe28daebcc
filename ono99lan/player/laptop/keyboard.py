"""Several people at one keyboard: their seats, whose cards are on show, and whom a command is from."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from secrets import token_bytes

from msgspec.structs import replace

from ono99lan.errors import TurnedAway, UserError
from ono99lan.model import commands as c
from ono99lan.model import notices as n
from ono99lan.model.seat_view import SeatView
from ono99lan.peer.peer import Peer
from ono99lan.player.offers.commands import companion_name
from ono99lan.player.seat.seat import RETRY_SECONDS, Ending
from ono99lan.table.effects import Finish, Show
from ono99lan.table.guest.seat_bot import Autoplay
from ono99lan.table.records import CarriedSeat

# The Enter or the click that ends one move may come twice. It must not uncover the next player's cards.
REPEAT_SECONDS = 0.7


class Keyboard:
    """A companion is somebody who shares it with the laptop's own player.

    The table's events reach the screen through that player's seat. `tell` is for what only a companion hears.
    """

    def __init__(self, peer: Peer, autoplay: Autoplay, tell: Callable[[n.Notice], None]) -> None:
        self._peer, self._autoplay, self._tell = peer, autoplay, tell
        self._own = peer.node.key
        self._companions: dict[bytes, CarriedSeat] = {}
        self._uncovered: bytes | None = None

    def seat_everyone(self, names: Sequence[str]) -> None:
        """Those in the journal, and whoever of `names` is not among them. Before the peer begins."""
        saved = self._peer.carried.companions
        new = Counter(names) - Counter(each.name for each in saved)
        for companion in (*saved, *(CarriedSeat(name, token_bytes(32)) for name in new.elements())):
            self._carry(companion)

    def save(self) -> None:
        self._peer.remember(replace(self._peer.carried, companions=tuple(self._companions.values())))

    def add(self, name: str) -> None:
        self._carry(CarriedSeat(companion_name(name), token_bytes(32)))
        self.save()

    def remove(self, key: bytes | None) -> None:
        if key and self._companions.pop(key, None):
            self.save()
            self._peer.command(key, c.Quit())

    def has(self, key: bytes | None) -> bool:
        return key in self._companions

    def _carry(self, companion: CarriedSeat) -> None:
        key = self._peer.node.carry(companion.name, companion.secret_key, self._autoplay)
        self._companions[key] = companion
        self._peer.listen(key, partial(self._hear, companion))

    def _carry_again(self, companion: CarriedSeat) -> None:
        if companion in self._companions.values() and not self._peer.node.finished:
            self._carry(companion)
            self._peer.feed(self._peer.node.tick)

    def _hear(self, companion: CarriedSeat, effect: Show | Finish) -> None:
        if isinstance(effect, Finish):
            self._finish(companion, effect)
        elif isinstance(effect.change, n.Mismatch) and effect.change.discrepancy == "own_cards":
            self._tell(effect.change)
        elif effect.key == self._uncovered or (effect.view and effect.view.runs_table):
            if isinstance(effect.change, n.Hint | n.Refusal | n.Declined):
                self._tell(effect.change)
            elif effect.key == self._uncovered:
                # Their link to the host is their own, so their cards may come after the move that drew them.
                self._tell(n.CardsChanged())

    def _finish(self, companion: CarriedSeat, finish: Finish) -> None:
        error = finish.error
        if Ending(error).is_retryable:
            asyncio.get_running_loop().call_later(RETRY_SECONDS, self._carry_again, companion)
        elif error and error.code == "seat_given":
            self.remove(finish.key)
        elif isinstance(error, TurnedAway) and error.reason in ("full", "no_room_to_watch", "removed"):
            self.remove(finish.key)
            if error.reason != "removed":
                self._tell(n.Declined(UserError("no_seat_for", name=companion.name)))

    def _seats(self, view: SeatView) -> dict[int, bytes]:
        """Empty if there is nobody to hide cards from."""
        if not self._companions or self._autoplay.level:
            return {}
        ours = {self._own, *self._companions}
        return {
            seat: each.key for seat, each in enumerate(view.table.players) if each.key and each.key in ours
        }

    def _seat_on_show(self, view: SeatView, seats: dict[int, bytes]) -> int | None:
        """Cards stay on show until their move is over, or for good if nobody else here is still in."""
        board, seat = view.board, view.table.seat_of(self._uncovered)
        if board.phase != "playing" or seat not in seats or view.table.players[seat].stood_in:
            return None
        is_alone = [each for each in seats if each in board.still_in] == [seat]
        return seat if is_alone or seat in (board.turn, board.may_draw) else None

    def follow(self, view: SeatView) -> None:
        """Called with each view that the laptop's own seat is told."""
        if self._uncovered and self._seat_on_show(view, self._seats(view)) is None:
            self._uncovered = None

    def shown(self, view: SeatView) -> SeatView:
        """The own seat's view, as the people at the keyboard may see it."""
        if not (seats := self._seats(view)):
            return view
        board, shared = view.board, tuple(seats)
        if (seat := self._seat_on_show(view, seats)) is not None:
            theirs = view if seats[seat] == self._own else self._peer.view(seats[seat])
            legal = theirs.legal if theirs and theirs.board == board else ()
            return replace(view, seat=seat, hand=theirs.hand if theirs else (), legal=legal, shared=shared)
        latest = self._peer.view(self._own)
        is_current = latest is not None and latest.board == board
        players = view.table.players
        playing = [each for each in seats if is_current and not players[each].stood_in]
        pass_to = next((each for each in (board.may_draw, board.turn) if each in playing), None)

        def is_not_awaited(seat: int) -> tuple[bool, bool, bool]:
            return (
                view.table.in_match and seat not in board.still_in,
                players[seat].stood_in,
                players[seat].ready,
            )

        seat = min(seats, key=is_not_awaited) if pass_to is None else pass_to
        return replace(view, seat=seat, hand=(), legal=(), shared=shared, pass_to=pass_to)

    def uncover(self, shown: SeatView, seat: int) -> None:
        if seat == shown.pass_to:
            self._uncovered = shown.table.players[seat].key
            self._tell(n.CardsChanged())

    def senders(self, command: c.TableCommand, shown: SeatView) -> list[bytes]:
        """The seats that give this command. Raises UserError if it is about cards that are covered."""
        seats = self._seats(shown)
        if not seats:
            return [self._own]
        match command:
            case c.PlayCard() | c.DrawCard() | c.RequestHint() if shown.is_covered:
                raise UserError("cards_covered")
            case c.PlayCard() | c.DrawCard() | c.RequestHint() | c.SendChat():
                return [self._uncovered or self._own]
            case c.ComeBack():
                return [seats[each] for each in shown.idle_seats]
            case c.BeReady():
                present = [key for seat, key in seats.items() if seat not in shown.idle_seats]
                return sorted(present, key=lambda key: key != self._own)
            case c.RequestRematch():
                return sorted(seats.values(), key=lambda key: key != self._own)
        return [shown.ordering_key or self._own] if isinstance(command, c.Order) else [self._own]
