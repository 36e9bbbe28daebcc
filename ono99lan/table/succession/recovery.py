"""The face-down cards of a hand whose host is gone: as they lay if that can be known, else shuffled anew."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import chain

from ono99lan.model.error_codes import ProtocolError
from ono99lan.model.events import Committed, Opened, TookOver
from ono99lan.model.fields import Signed
from ono99lan.rules.board import discarded
from ono99lan.rules.cards import Card
from ono99lan.rules.events import Dealt, Played
from ono99lan.rules.hand import Hand
from ono99lan.rules.shuffle import shuffled
from ono99lan.table.deal.commitments import DEALER, commitment, deck_seed
from ono99lan.table.deal.parts import contributions_from
from ono99lan.table.deal.replay import Differs, replay
from ono99lan.table.keys import is_signed
from ono99lan.table.log import Log
from ono99lan.wire.frames import read_receipt
from ono99lan.wire.messages import Cards, Secret


def whole_hand(log: Log, secret: Secret) -> Hand | None:
    """The hand as it lay, if the secret is that of the end of this log."""
    board, moved = log.table.board, log.cards_moved()
    if (secret.term, secret.n) != (moved.term, moved.n):
        return None
    cards = Counter(secret.pile) + Counter(card for held in secret.held for card in held)
    if tuple(map(len, secret.held)) != board.cards or cards != board.face_down():
        return None
    return Hand(board, secret.held, secret.pile, secret.seed, secret.reshuffles)


def hand_from_contribution(log: Log, shown: Collection[Cards]) -> tuple[Hand, bytes] | None:
    """The hand as it lay, and the dealer's contribution, if what was shown holds it whole or in parts."""
    committed, opened = log.first(Committed), log.first(Opened)
    if committed is None or opened is None or log.was_reshuffled:
        return None
    whole = [each.secret.contribution for each in shown if each.secret and each.secret.contribution]
    for contribution in chain(whole, contributions_from([each.parts for each in shown], log.digest)):
        if commitment(log.table.id, log.steps[0].n, DEALER, contribution) == committed.dealer:
            try:
                hand = replay(log, deck_seed(contribution, opened.contributions), {})
            except Differs:
                return None
            return (hand, contribution) if hand else None
    return None


def is_hosts_receipt(log: Log, receipt: Signed) -> bool:
    """Whether the host of its entry signed it, or the present host if the log lacks that entry."""
    try:
        body = read_receipt(receipt)
    except ProtocolError:
        return False
    table = (log.at(body.term, body.n) or log.last).table
    return is_signed(table.host, "receipt", table.id, receipt)


def reshuffled_hand(log: Log, shown: Iterable[Cards], seed: bytes) -> tuple[Hand, tuple[int, ...]]:
    """The hand with every proved card in its place, and the seats that were dealt any new one."""
    board = log.table.board
    unseen = board.face_down()
    receipts = [receipt for each in shown for receipt in (each.receipt, *each.carried) if receipt]
    held: list[list[Card]] = []
    for seat in range(len(log.table.players)):
        cards = proved_cards(log, seat, receipts)
        if len(cards) > board.cards[seat] or not Counter(cards) <= unseen:
            cards = []
        unseen -= Counter(cards)
        held.append(cards)
    pile = shuffled(unseen.elements(), seed, 0)
    short = tuple(seat for seat, cards in enumerate(held) if len(cards) < board.cards[seat])
    for seat in short:
        count = board.cards[seat] - len(held[seat])
        held[seat] += pile[:count]
        del pile[:count]
    return Hand(board, held, pile, seed), short


def proved_cards(log: Log, seat: int, receipts: Iterable[Signed]) -> list[Card]:
    """The cards on the seat's latest receipt that counts, less those played since."""
    bodies = (read_receipt(each) for each in receipts if is_hosts_receipt(log, each))
    own = [each for each in bodies if each.seat == seat and log.at(each.term, each.n)]
    if not own:
        return []
    body = max(own, key=lambda each: each.n)
    cards = list(body.cards)
    for event in (event for later in log.after(body.n) for event in later.events):
        if isinstance(event, Dealt) or (isinstance(event, TookOver) and seat in event.redealt):
            return []
        if isinstance(event, Played) and event.seat == seat:
            for card in discarded(event.move):
                if card in cards:
                    cards.remove(card)
    return cards
