"""The host's running of a match: deals, turns, bots, and the clocks that keep anyone from holding it up."""

from collections.abc import Mapping, Sequence
from typing import Literal

from ono99lan.bots import move_seed
from ono99lan.model import limits
from ono99lan.model.events import Revealed, StoodIn, TableEvent, TimedOut
from ono99lan.model.seat_view import ClockKind, Waiting
from ono99lan.rules.cards import Move
from ono99lan.rules.events import HandEnded
from ono99lan.rules.hand import Hand
from ono99lan.table.context import Context
from ono99lan.table.deal.commitments import Deal
from ono99lan.table.effects import Think
from ono99lan.table.host.attendees import Attendees
from ono99lan.table.host.log_writer import LogWriter
from ono99lan.wire import messages as m

# In bots' pauses: the least time that a result stays up, and the time when nobody is there to say ready.
_RESULT_PACES = 2
_UNATTENDED_PACES = 5
_AWAITING_PLAYERS = Waiting("players", None, 0)


class Dealer:
    """Its times are table time, which stands still while the table is paused or stalled."""

    def __init__(self, context: Context, writer: LogWriter, attendees: Attendees) -> None:
        self._context = context
        self._writer = writer
        self._attendees = attendees
        self.time = 0.0
        self.waiting: Waiting | None = None
        self.deal: Deal | None = None
        self._since: Mapping[ClockKind | Literal["timed_out"], float] = {}
        self._turn: object = None
        self._held: Move | None = None
        self._thinking = False
        self._skipped_match: int | None = None

    @property
    def contribution(self) -> bytes | None:
        """The dealer's, to the deal or the hand that is under way."""
        if self.deal:
            return self.deal.contribution
        return self._writer.contribution if self._writer.hand else None

    @property
    def _pace(self) -> float:
        """A bot's pause, in seconds."""
        return 0 if self._is_skipping else self._context.table.options.pace_ms / 1000

    @property
    def _is_skipping(self) -> bool:
        return self._skipped_match == self._context.table.match_number

    @property
    def holds_a_move(self) -> bool:
        return self._held is not None

    def skip_to_result(self) -> None:
        self._skipped_match = self._context.table.match_number

    def pass_time(self, seconds: float) -> None:
        self.time += seconds

    def hide_clock(self) -> None:
        """A step that still waits for a clock shows it again."""
        self.waiting = None

    def abandon_deal(self) -> None:
        self.deal = None

    def roll_back(self) -> None:
        """The move that was waiting may be what meets the bug, and a bot's answer may have been lost."""
        self._held, self._thinking = None, False

    def between_hands(self) -> bool:
        """Take one step toward the next hand, and say whether there was one to take."""
        self._restart_clocks_on_new_turn()
        if self._waits_for_players():
            return False
        return self._go_on_dealing(self.deal) if self.deal else self._await_ready()

    def in_hand(self, hand: Hand) -> bool:
        """Take one step of the hand, and say whether there was one to take."""
        self._restart_clocks_on_new_turn()
        table, board = self._context.table, hand.board
        seat, drawer = board.turn, board.may_draw
        assert seat is not None
        if drawer is not None and drawer != seat and table.players[drawer].status != "here":
            self.draw(hand, drawer)
            return True
        if self._held is not None:
            if drawer not in (None, seat) and not self._wait("turn", limits.DRAW_SECONDS):
                return False
            after = hand.copy()
            self._log_cards(after, after.play(seat, self._held), self._writer.contribution)
            # The bot that plays when the clock runs out does not forget to draw.
            if "timed_out" in self._since and after.board.may_draw == seat:
                self.draw(after, seat)
            return True
        if self._waits_for_players():
            return False
        player, options = table.players[seat], table.options
        if player.status != "away" and "grace" in self._since:
            self._since = {clock: since for clock, since in self._since.items() if clock != "grace"}
        if player.is_bot_for_good or player.stood_in or self._is_skipping:
            return self._ask_bot(hand, seat, self._pace)
        if "timed_out" in self._since:
            return self._ask_bot(hand, seat, 0)
        if options.turn_ms and self._count_down("turn", options.turn_ms / 1000, seat):
            self._since = {**self._since, "timed_out": self.time}
            self._writer.append(TimedOut(seat))
            return True
        if player.status == "away" and self._count_down("grace", options.grace_ms / 1000, seat):
            self._writer.append(StoodIn(seat))
            return True
        return False

    def hold(self, move: Move) -> bool:
        """Take the checked move of the seat on turn, unless one is waiting already.

        It is played by `in_hand`, which runs only while the host has its lease.
        """
        self._restart_clocks_on_new_turn()
        taken = self._held is None
        self._held = self._held or move
        return taken

    def draw(self, hand: Hand, seat: int) -> None:
        after = hand.copy()
        self._log_cards(after, after.draw(seat), self._writer.contribution)

    def hear(self, seat: int, message: m.Commit | m.Open) -> None:
        if self.deal and self.deal.number == message.deal:
            if isinstance(message, m.Commit):
                self.deal = self.deal.with_commitment(seat, message.commitment)
            else:
                self.deal = self.deal.with_contribution(seat, message.contribution)

    def thought(self, think: Think, move: Move) -> None:
        self._thinking = False
        hand, seat = self._writer.hand, think.view.seat
        if hand is None or seat is None or seat != hand.board.turn or hand.view(seat).hand != think.view.hand:
            return
        # Somebody who came back while the bot thought makes their own move.
        wanted = self._context.table.players[seat].status != "here" or "timed_out" in self._since
        if wanted and hand.board.move == think.view.board.move and move in hand.view(seat).legal_moves():
            self.hold(move)

    def _waits_for_players(self) -> bool:
        """Bots do not play for people who are away, unless a person who is still in is there to play with."""
        table = self._context.table
        if not table.is_unattended:
            # Whoever comes back, or is dealt in, ends a skip.
            self._skipped_match = None
            return False
        # Somebody who is out has asked a bot to play for one who is idle, and wants to see the match go on.
        is_idle = any(self._attendees.get(table.players[seat].key) for seat in table.board.still_in)
        is_watched = any(each.status == "here" for each in table.players)
        if self._is_skipping or not table.still_in_and_away or (is_idle and is_watched):
            return False
        self._since, self.waiting = {"turn": self.time}, _AWAITING_PLAYERS
        return True

    def _ask_bot(self, hand: Hand, seat: int, pause: float) -> bool:
        if hand.board.may_draw == seat:
            self.draw(hand, seat)
            return True
        if not self._thinking and self._wait("turn", pause):
            self._thinking = True
            context, table = self._context, self._context.table
            level = table.players[seat].level or table.options.level
            context.emit(Think(context.key, "host", level, hand.view(seat), move_seed(hand)))
        return False

    def _await_ready(self) -> bool:
        context, table = self._context, self._context.table
        board = table.board
        people = [table.players[seat] for seat in board.still_in if table.players[seat].status == "here"]
        ready = sum(person.ready for person in people)
        if board.hand_number or context.solo:
            if ready < len(people) and not (
                2 * ready >= len(people) and self._count_down("deal", limits.COUNTDOWN_SECONDS, None)
            ):
                return False
            paces = _RESULT_PACES if people else _UNATTENDED_PACES
            if board.hand_number and not self._wait("turn", paces * self._pace):
                return False
        self._writer.snapshot()
        attendees = [self._attendees.get(player.key) for player in table.players]
        asked = {seat: attendee for seat, attendee in enumerate(attendees) if attendee}
        until = self.time + limits.CONTRIBUTION_SECONDS
        self.deal = Deal(table.id, context.log.n, context.rng.randbytes(32), frozenset(asked), until)
        number = self.deal.number
        for attendee in asked.values():
            attendee.link.send(m.Contribute(number))
        return True

    def _go_on_dealing(self, deal: Deal) -> bool:
        table, writer = self._context.table, self._writer
        awaited = any(self._attendees.get(table.players[seat].key) for seat in deal.awaited)
        if awaited and not self._wait_until(deal.until):
            return False
        if not deal.published:
            self.deal, committed = deal.publish(self.time + limits.CONTRIBUTION_SECONDS)
            writer.append(committed)
            return True
        self.deal = None
        opened, seed = deal.finish()
        hand, events = Hand.deal(table.board, seed)
        self._log_cards(hand, [opened, *events], deal.contribution)
        return True

    def _log_cards(self, hand: Hand, events: Sequence[TableEvent], contribution: bytes | None) -> None:
        """`hand` is as these events leave it. The dealer's `contribution` is revealed when it ends."""
        self._writer.keep_hand(hand, contribution)
        if contribution and isinstance(events[-1], HandEnded):
            events = [*events, Revealed(contribution)]
        self._writer.append(*events)

    def _restart_clocks_on_new_turn(self) -> None:
        table = self._context.table
        board = table.board
        turn = (table.match_number, board.hand_number, board.phase, board.move, board.turn)
        if turn != self._turn:
            self._turn, self._since, self._held = turn, {"turn": self.time}, None

    def _wait_until(self, until: float) -> bool:
        """Like the two below, it says whether the wait is over, and sets a timer if not."""
        return self._context.reached_or_wake(self._context.now + until - self.time)

    def _wait(self, clock: ClockKind, seconds: float) -> bool:
        if clock not in self._since:
            self._since = {**self._since, clock: self.time}
        return self._wait_until(self._since[clock] + seconds)

    def _count_down(self, clock: ClockKind, seconds: float, seat: int | None) -> bool:
        """A wait that everyone sees."""
        if self._wait(clock, seconds):
            return True
        until = self._since[clock] + seconds
        if self.waiting is None or until < self.waiting.until:
            self.waiting = Waiting(clock, seat, until)
        return False
