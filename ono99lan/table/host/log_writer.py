"""Numbers, signs, records and announces each entry, with the face-down cards that go with it."""

from msgspec import UNSET
from msgspec.structs import replace

from ono99lan.model import limits
from ono99lan.model.events import Rematch, Reseated, SeriesChanged, Snapshot, TableEvent
from ono99lan.model.fields import Signed
from ono99lan.model.fold import fold
from ono99lan.model.places import absent_among, exits_after, left_seats, out_among, places
from ono99lan.model.series import scored, series_at
from ono99lan.rules.events import Dealt, Drew, MatchEnded, Played, Started
from ono99lan.rules.hand import Hand
from ono99lan.table.context import Context
from ono99lan.table.history import history_of, results_of
from ono99lan.table.host.attendees import Attendees
from ono99lan.table.links.link import Link
from ono99lan.table.log import Step
from ono99lan.table.match_history import exits_of
from ono99lan.wire import messages as m
from ono99lan.wire.frames import frame, pack, pack_entry

# A move, a draw and a pong: what a guest may have to send because of one entry.
_CREDIT_PER_MOVE = 3
_PLAYS_IN_A_SNAPSHOT = 100


class LogWriter:
    """`contribution` is the dealer's own part of the shuffle, or None for a hand that cannot be checked.

    A checkpoint may hold `hand`, so a move is made on a copy of it.
    """

    def __init__(self, context: Context, attendees: Attendees, term: int) -> None:
        self._context = context
        self._attendees = attendees
        self.term = term
        self.hand: Hand | None = None
        self.contribution: bytes | None = None

    def keep_hand(self, hand: Hand, contribution: bytes | None) -> None:
        self.hand, self.contribution = hand, contribution

    def append(self, *events: TableEvent) -> None:
        context, log = self._context, self._context.durable.log
        last, n = (log.last, log.n + 1) if log else (None, 1)
        signed = context.keys.sign("entry", pack_entry(self.term, n, events))
        # Read back as a guest would read it, so that nothing is recorded that they would refuse.
        step = context.next_step(last, signed)
        if self.hand and step.table.board.phase != "playing":
            self.hand = None
        elif self.hand and self.hand.board != step.table.board:
            self.hand = self.hand.copy()
            self.hand.take_board(step.table.board)
        context.record_steps([step], secret=self._secret_after(step) if step.moves_cards else None)
        self._announce(step)
        if context.log.size > limits.SNAPSHOT_AFTER_BYTES and not step.table.dealing:
            self.snapshot()

    def snapshot(self) -> None:
        self.append(self._snapshot(results_of(self._context.log)))

    def start_match(self, started: Started) -> None:
        context, table = self._context, self._context.table
        series = series_at(table, context.rng.randbytes(16) if table.options.series else b"")
        self.append(*([SeriesChanged(series)] if series or table.series else []), started)

    def end_match(self, winners: tuple[int, ...], early: bool) -> None:
        """End it, with its points in the same entry if it is one of a series."""
        ended, log = MatchEnded(winners, early), self._context.log
        if not log.table.series:
            self.append(ended)
            return
        table = fold(log.table, ended)
        placed = places(table.board, exits_after(exits_of(log), ended, table))
        self.append(SeriesChanged(scored(log.table.series, table, placed)), ended)

    def rematch(self) -> None:
        """Go back to the lobby. The result is kept in the log if some laptop is not here to see it."""
        context, results = self._context, results_of(self._context.log)
        if any(each.key not in self._attendees.present for each in context.table.contacts):
            last = pack_entry(self.term, context.log.n, [self._snapshot(())])
            results = (*results, context.keys.sign("entry", last))[-limits.RESULTS :]
        board = context.table.board
        won_by_a_bot = left_seats(board, exits_of(context.log)).intersection(board.winners)
        self.append(Rematch())
        # The fold has counted a win for each seat that won, whoever played it.
        snapshot = self._snapshot(results)
        players = tuple(
            replace(each, wins=max(each.wins - 1, 0)) if seat in won_by_a_bot else each
            for seat, each in enumerate(snapshot.table.players)
        )
        self.append(replace(snapshot, table=replace(snapshot.table, players=players)))

    def _snapshot(self, results: tuple[Signed, ...]) -> Snapshot:
        table = self._context.table
        kept = _PLAYS_IN_A_SNAPSHOT if table.board.phase == "playing" else 1
        board = replace(table.board, plays=table.board.plays[-kept:])
        exits = exits_of(self._context.log) if table.board.standings else ()
        history = None if self._context.solo else history_of(self._context.log)
        return Snapshot(
            replace(table, board=board, dealing=False),
            history,
            out_among(exits),
            results,
            (*absent_among(exits),) if board.standings else UNSET,
        )

    def secret(self) -> m.Secret | None:
        return self._secret_after(self._context.log.cards_moved())

    def _secret_after(self, step: Step) -> m.Secret | None:
        if not (hand := self.hand):
            return None
        held, pile = tuple(map(tuple, hand.held)), tuple(hand.pile)
        return m.Secret(step.term, step.n, held, pile, hand.seed, hand.reshuffles, self.contribution)

    def welcome(self, link: Link) -> None:
        log = self._context.log
        link.send(m.Welcome(len(log.steps), self._receipt(log.table.seat_of(link.key)), takes_orders=True))
        for step in log.steps:
            link.send(m.Entry(step.signed.body, step.signed.signature))

    def _announce(self, step: Step) -> None:
        entry = m.Entry(step.signed.body, step.signed.signature)
        framed = frame(entry)
        changed = {step.table.players[seat].key: seat for seat in _changed_hands(step)}
        # Whoever moved knows the move already, so the others hear first.
        for attendee in self._attendees:
            if attendee.link.key not in changed:
                attendee.link.send(entry, framed)
            if changed:
                attendee.link.credit.give(_CREDIT_PER_MOVE)
        for key, seat in changed.items():
            if holder := self._attendees.get(key):
                holder.link.send(m.Entry(entry.body, entry.signature, self._receipt(seat)))

    def _receipt(self, seat: int | None) -> Signed | None:
        """Signed, so that the seat can prove its cards to a successor."""
        if seat is None or not self.hand:
            return None
        log = self._context.log
        body = m.ReceiptBody(log.term, log.n, seat, tuple(self.hand.held[seat]))
        return self._context.keys.sign("receipt", pack(body))


def _changed_hands(step: Step) -> range | list[int]:
    for event in step.events:
        if isinstance(event, (Played, Drew, Reseated)):
            return [event.seat]
        if isinstance(event, (Dealt, Snapshot)):
            return range(len(step.table.players))
    return []
