"""The host's running of a match: deals, turns, bots, and the clocks that keep anyone from holding it up."""

from hashlib import sha256

from ono99lan.model import limits
from ono99lan.model.events import Revealed, StoodIn, TimedOut
from ono99lan.model.seat_view import Waiting
from ono99lan.rules.cards import Move
from ono99lan.rules.events import HandEnded, HandEvent
from ono99lan.rules.hand import Hand
from ono99lan.table.context import Context
from ono99lan.table.deal.commitments import Deal
from ono99lan.table.effects import Think
from ono99lan.table.host.log_writer import LogWriter
from ono99lan.wire import messages as m

# In bots' pauses: the least time that a result stays up, and the time when nobody is there to say ready.
_RESULT_PACES = 2
_UNATTENDED_PACES = 5


class Dealer:
    """Its times are table time, which stands still while the table is paused or stalled."""

    def __init__(self, context: Context, scribe: LogWriter) -> None:
        self._context = context
        self._scribe = scribe
        self.time = 0.0
        self.waiting: Waiting | None = None
        self.deal: Deal | None = None
        self._since: dict[str, float] = {}
        self._moment: object = None
        self._held: Move | None = None
        self._thinking = False

    def between_hands(self) -> bool:
        """Take one step toward the next hand, and say whether there was one to take."""
        self._notice_moment()
        return self._go_on_dealing(self.deal) if self.deal else self._await_ready()

    def in_hand(self, hand: Hand) -> bool:
        """Take one step of the hand, and say whether there was one to take."""
        self._notice_moment()
        table, board = self._scribe.log.table, hand.board
        seat, drawer = board.turn, board.may_draw
        assert seat is not None
        if drawer is not None and drawer != seat and table.players[drawer].status != "here":
            self._tell(hand.draw(drawer))
            return True
        if self._held is not None:
            if drawer not in (None, seat) and not self._passed("turn", limits.DRAW_SECONDS):
                return False
            self._tell(hand.play(seat, self._held))
            return True
        player, options = table.players[seat], table.options
        if player.status != "away":
            self._since.pop("grace", None)
        if player.status in ("bot", "left") or player.stood_in:
            return self._ask_bot(hand, seat, options.pace_ms / 1000)
        if "timed out" in self._since:
            return self._ask_bot(hand, seat, 0)
        if options.turn_ms and self._counts_down("turn", options.turn_ms / 1000, seat):
            self._since["timed out"] = self.time
            self._scribe.append(TimedOut(seat))
            return True
        if player.status == "away" and self._counts_down("grace", options.grace_ms / 1000, seat):
            self._scribe.append(StoodIn(seat))
            return True
        return False

    def hold(self, move: Move) -> bool:
        """Take the checked move of the seat on turn, unless one is waiting already."""
        self._notice_moment()
        taken = self._held is None
        self._held = self._held or move
        return taken

    def draw(self, hand: Hand, seat: int) -> None:
        self._tell(hand.draw(seat))

    def thought(self, think: Think, move: Move) -> None:
        self._thinking = False
        hand, seat = self._scribe.hand, think.view.seat
        if hand is None or seat is None or seat != hand.board.turn or hand.view(seat).hand != think.view.hand:
            return
        player = self._scribe.log.table.players[seat]
        # Somebody who came back while the bot thought makes their own move.
        wanted = player.status != "here" or "timed out" in self._since
        if wanted and hand.board.move == think.view.board.move and move in hand.view(seat).legal_moves():
            self.hold(move)

    def _ask_bot(self, hand: Hand, seat: int, pause: float) -> bool:
        if hand.board.may_draw == seat:
            self._tell(hand.draw(seat))
            return True
        if not self._thinking and self._passed("turn", pause):
            self._thinking = True
            table = self._scribe.log.table
            # From the deck and the move alone, so that a seed repeats a match whatever its timing.
            seed = int.from_bytes(sha256(b"bot %d " % hand.board.move + hand.seed).digest()[:8], "big")
            level = table.players[seat].level or table.options.level
            self._context.effects.append(Think("host", level, hand.view(seat), seed))
        return False

    def _await_ready(self) -> bool:
        context, table = self._context, self._scribe.log.table
        board = table.board
        people = [table.players[seat] for seat in board.still_in if table.players[seat].status == "here"]
        ready = sum(person.ready for person in people)
        if board.hand_number or context.solo:
            if ready < len(people) and not (
                2 * ready >= len(people) and self._counts_down("deal", limits.COUNTDOWN_SECONDS, None)
            ):
                return False
            paces = _RESULT_PACES if people else _UNATTENDED_PACES
            if board.hand_number and not self._passed("turn", paces * table.options.pace_ms / 1000):
                return False
        self._scribe.snapshot()
        number = self._scribe.log.n
        asked = []
        for seat, player in enumerate(table.players):
            if visitor := self._scribe.visitors.get(player.key or b""):
                visitor.link.send(m.Contribute(number))
                asked.append(seat)
        until = self.time + limits.CONTRIBUTION_SECONDS
        self.deal = Deal(table.id, number, context.rng.randbytes(32), asked, until)
        return True

    def _go_on_dealing(self, deal: Deal) -> bool:
        scribe = self._scribe
        players = scribe.log.table.players
        if any(players[seat].key in scribe.visitors for seat in deal.awaited) and not self._due(deal.until):
            return False
        if not deal.published:
            scribe.append(deal.publish(self.time + limits.CONTRIBUTION_SECONDS))
            return True
        opened, seed = deal.finish()
        self.deal, scribe.contribution = None, deal.contribution
        scribe.hand, events = Hand.deal(scribe.log.table.board, seed)
        scribe.append(opened, *self.with_reveal(events))
        return True

    def with_reveal(self, events: list[HandEvent]) -> list[HandEvent | Revealed]:
        contribution = self._scribe.contribution
        ended = bool(events) and isinstance(events[-1], HandEnded)
        return [*events, Revealed(contribution)] if ended and contribution else [*events]

    def _tell(self, events: list[HandEvent]) -> None:
        self._scribe.append(*self.with_reveal(events))

    def _notice_moment(self) -> None:
        table = self._scribe.log.table
        moment = (
            table.match_number,
            table.board.hand_number,
            table.board.phase,
            table.board.move,
            table.board.turn,
        )
        if moment != self._moment:
            self._moment, self._since, self._held = moment, {"turn": self.time}, None

    def _due(self, until: float) -> bool:
        return self._context.due(self._context.now + until - self.time)

    def _passed(self, clock: str, seconds: float) -> bool:
        return self._due(self._since.setdefault(clock, self.time) + seconds)

    def _counts_down(self, clock: str, seconds: float, seat: int | None) -> bool:
        """Like `_passed`, for a clock that everyone sees."""
        if self._passed(clock, seconds):
            return True
        until = self._since[clock] + seconds
        if self.waiting is None or until < self.waiting.until:
            self.waiting = Waiting(clock, seat, until)
        return False
