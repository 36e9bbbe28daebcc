"""Several people at one keyboard: their seats, whose cards are on show, and whom a command is from."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from secrets import token_bytes

from msgspec.structs import replace

from ono99lan.errors import TurnedAway, UserError
from ono99lan.model import commands as c
from ono99lan.model import notices as n
from ono99lan.model.events import Renamed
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
        # Those who have just been named. Each may be a player who is away, come back on this laptop.
        self._newcomers: set[bytes] = set()
        # Those who have asked for such a player's seat, and whether the host has listed the claim yet.
        self._claims: dict[bytes, bool] = {}

    def seat_everyone(self, names: Sequence[str]) -> None:
        """Those in the journal, and whoever of `names` is not among them. Before the peer begins."""
        saved = self._peer.carried.companions
        new = Counter(names) - Counter(each.name for each in saved)
        for companion in saved:
            self._carry(companion)
        self._newcomers = {self._carry(CarriedSeat(name, token_bytes(32))) for name in new.elements()}

    def save(self) -> None:
        self._peer.remember(replace(self._peer.carried, companions=tuple(self._companions.values())))

    def add(self, name: str) -> None:
        self._newcomers.add(self._carry(CarriedSeat(companion_name(name), token_bytes(32))))
        self.save()

    def remove(self, key: bytes | None) -> None:
        if key and self._companions.pop(key, None):
            self.save()
            self._peer.command(key, c.Quit())

    def companions(self, view: SeatView) -> dict[c.Person, bytes]:
        """Give the key of each, whether they are seated or waiting."""
        keys = {c.Person(each.name, each.key): each.key for each in view.table.players}
        keys |= {c.Person(each.name): each.key or None for each in view.watchers}
        return {person: key for person, key in keys.items() if key and key in self._companions}

    def _carry(self, companion: CarriedSeat, queues: bool = False) -> bytes:
        key = self._peer.node.carry(companion.name, companion.secret_key, self._autoplay, watch=queues)
        self._companions[key] = companion
        self._peer.listen(key, self._hear)
        return key

    def _carry_again(self, key: bytes, queues: bool = False) -> None:
        if key in self._companions and not self._peer.node.finished:
            self._carry(self._companions[key], queues)
            self._peer.feed(self._peer.node.tick)

    def _hear(self, effect: Show | Finish) -> None:
        if effect.key not in self._companions:
            return
        if isinstance(effect, Finish):
            self._finish(effect.key, effect.error)
        elif isinstance(effect.change, n.Joined) and effect.view:
            self._ask_for_a_seat(effect.key, effect.view)
        elif effect.key in self._claims and effect.view:
            self._follow_claim(effect.key, effect.change, effect.view)
        elif isinstance(effect.change, Renamed) and effect.view and effect.change.seat == effect.view.seat:
            self._companions[effect.key] = replace(self._companions[effect.key], name=effect.change.name)
            self.save()
        elif isinstance(effect.change, n.Mismatch) and effect.change.discrepancy == "own_cards":
            self._tell(effect.change)
        elif effect.key == self._uncovered or (effect.view and effect.view.runs_table):
            if isinstance(effect.change, n.Hint | n.Refusal | n.Declined):
                self._tell(effect.change)
            elif effect.key == self._uncovered:
                # Their link to the host is their own, so their cards may come after the move that drew them.
                self._tell(n.CardsChanged())

    def _ask_for_a_seat(self, key: bytes, view: SeatView) -> None:
        """Ask for them, since only a seated companion is ever passed the keyboard."""
        if key in self._newcomers and view.namesake:
            self._claims[key] = False
            self._peer.command(key, c.ClaimSeat(view.namesake))
        elif not view.wants_seat:
            self._peer.command(key, c.RequestSeat())
        self._newcomers.discard(key)

    def _follow_claim(self, key: bytes, change: n.TableUpdate, view: SeatView) -> None:
        """Take them out again if they do not get the seat, or the next match would deal in a double."""
        watcher = view.as_watcher
        if self._claims[key] and view.seat is not None:
            del self._claims[key]
        elif isinstance(change, n.Rejoined):
            self._claims[key] = False
        elif isinstance(change, n.Refusal) or (self._claims[key] and watcher and not watcher.claims):
            del self._claims[key]
            self.remove(key)
            self._tell(change if isinstance(change, n.Refusal) else n.Refusal("seat_not_free"))
        elif watcher and watcher.claims:
            self._claims[key] = True

    def _finish(self, key: bytes, error: UserError | None) -> None:
        loop = asyncio.get_running_loop()
        reason = error.reason if isinstance(error, TurnedAway) else error and error.code
        if Ending(error).is_retryable:
            loop.call_later(RETRY_SECONDS, self._carry_again, key)
        elif reason == "full":
            loop.call_soon(self._carry_again, key, True)
        elif reason == "no_room_to_watch":
            self._tell(n.Declined(UserError("no_seat_for", name=self._companions[key].name)))
            self.remove(key)
        elif reason in ("seat_given", "removed"):
            self.remove(key)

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
            hand, name = theirs.hand if theirs else (), view.table.players[seat].name
            return replace(view, seat=seat, hand=hand, legal=legal, shared=shared, own_name=name)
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
            case c.PlayCard() | c.DrawCard() | c.RequestHint() | c.SendChat() | c.Rename():
                return [self._uncovered or self._own]
            case c.ComeBack():
                return [seats[each] for each in shown.idle_seats]
            case c.BeReady():
                present = [key for seat, key in seats.items() if seat not in shown.idle_seats]
                return sorted(present, key=lambda key: key != self._own)
            case c.RequestRematch() if shown.runs_table:
                return [shown.ordering_key or self._own]
            case c.RequestRematch():
                return sorted(seats.values(), key=lambda key: key != self._own)
        return [shown.ordering_key or self._own] if isinstance(command, c.Order) else [self._own]
