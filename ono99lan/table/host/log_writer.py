"""The host's pen: it numbers, signs, records and announces each entry, and knows who is listening."""

from msgspec.structs import replace

from ono99lan.model import limits
from ono99lan.model.events import Snapshot, TableEvent
from ono99lan.model.fields import Signed
from ono99lan.rules.events import Dealt, Drew, Played
from ono99lan.rules.hand import Hand
from ono99lan.table.context import Context
from ono99lan.table.links.link import Link, RateLimit
from ono99lan.table.log import Log, Step, next_step
from ono99lan.wire import messages as m
from ono99lan.wire.frames import frame, pack, pack_entry

# A move, a draw and a pong: what a guest may have to send because of one entry.
_CREDIT_PER_MOVE = 3
_PLAYS_IN_A_SNAPSHOT = 100


class Visitor:
    """A peer that has sat down, to play or to watch."""

    def __init__(self, link: Link, sit: m.Sit, name: str) -> None:
        self.link = link
        self.sit = sit
        self.name = name
        self.wants_seat = not sit.watch
        self.welcomed = False
        # Set when the host has promised a seat: the name of who makes room, or "" for a new seat.
        self.promised_seat: str | None = None
        self.chat = RateLimit(limits.CHAT_BURST, limits.CHATS_PER_SECOND, link.context.now)


class LogWriter:
    def __init__(self, context: Context, log: Log, term: int) -> None:
        self._context = context
        self.log = log
        self.term = term
        self.visitors: dict[bytes, Visitor] = {}
        self.hand: Hand | None = None
        self.contribution: bytes | None = None

    def append(self, *events: TableEvent) -> None:
        context, log = self._context, self.log
        last, n = (log.last, log.n + 1) if log.steps else (None, 1)
        signed = context.keys.sign("entry", pack_entry(self.term, n, events))
        step = next_step(last, signed, (self.term, n, events))
        log.add(step)
        if self.hand and step.table.board.phase != "playing":
            self.hand = None
        elif self.hand:
            self.hand.board = step.table.board
        secret = self.secret() if step.moves_cards else None
        context.memory.secret = secret or context.memory.secret
        context.write_steps([step], secret=secret)
        self._announce(step)
        if log.size > limits.SNAPSHOT_AFTER_BYTES and not step.table.dealing:
            self.snapshot()

    def snapshot(self) -> None:
        table = self.log.table
        kept = _PLAYS_IN_A_SNAPSHOT if table.board.phase == "playing" else 1
        board = replace(table.board, plays=table.board.plays[-kept:])
        self.append(Snapshot(replace(table, board=board, dealing=False)))

    def secret(self) -> m.Secret | None:
        if not (hand := self.hand):
            return None
        step = self.log.cards_moved()
        held, pile = tuple(map(tuple, hand.held)), tuple(hand.pile)
        return m.Secret(step.term, step.n, held, pile, hand.seed, hand.reshuffles, self.contribution)

    def welcome(self, visitor: Visitor) -> None:
        visitor.link.send(
            m.Welcome(len(self.log.steps), self._receipt(self.log.table.seat_of(visitor.link.key)))
        )
        for step in self.log.steps:
            visitor.link.send(m.Entry(step.signed.body, step.signed.signature))
        visitor.welcomed = True

    def tell_all(self, message: m.Message) -> None:
        framed = frame(message)
        for visitor in self.visitors.values():
            if visitor.welcomed:
                visitor.link.send(message, framed)

    def _announce(self, step: Step) -> None:
        entry = m.Entry(step.signed.body, step.signed.signature)
        framed = frame(entry)
        players = step.table.players
        changed = {players[seat].key: seat for seat in _changed_hands(step)}
        for key, visitor in self.visitors.items():
            if not visitor.welcomed:
                continue
            if key in changed:
                visitor.link.send(replace(entry, receipt=self._receipt(changed[key])))
            else:
                visitor.link.send(entry, framed)
            if changed:
                visitor.link.credit.give(_CREDIT_PER_MOVE)

    def _receipt(self, seat: int | None) -> Signed | None:
        if seat is None or not self.hand:
            return None
        body = m.ReceiptBody(self.log.term, self.log.n, seat, tuple(self.hand.held[seat]))
        return self._context.keys.sign("receipt", pack(body))


def _changed_hands(step: Step) -> range | list[int]:
    for event in step.events:
        if isinstance(event, Played | Drew):
            return [event.seat]
        if isinstance(event, Dealt | Snapshot):
            return range(len(step.table.players))
    return []
