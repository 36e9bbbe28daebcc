"""What one move does, and whether it may be made. The dealer, the bots and the screen all ask here."""

from collections.abc import Sequence
from typing import Literal

from ono99lan.rules.cards import CARDS, HAND_SIZE, LIMIT, NUMBERS, Card, Move
from ono99lan.rules.editions import Rules

Barred = Literal["not_in_hand", "ono_unplayable", "double_first", "too_high", "no_redraw"]
BarReason = Literal[Barred, "not_playing", "not_your_turn", "no_draw"]


class IllegalMove(Exception):
    def __init__(self, reason: BarReason) -> None:
        super().__init__(reason)
        self.reason = reason


def plays_as(rules: Rules, move: Move, total: int) -> Card:
    """The card whose effect this move has."""
    if move == "redraw":
        return "0"
    if move == "ono" and rules.ono_on_tens and total % 10 == 0:
        return "hold" if "hold" in rules.variant.deck else "0"
    return move


def total_after(rules: Rules, move: Move, total: int) -> int:
    card = plays_as(rules, move, total)
    if card == "ono":
        return LIMIT
    total += NUMBERS.get(card, 0)
    return 0 if total < 0 and rules.variant.last_one_wins else total


def deflects(rules: Rules, move: Move, total: int) -> bool:
    """Whether this move, as the first of two, passes a Double Play on."""
    card = plays_as(rules, move, total)
    if card == "hold":
        return rules.hold_deflects
    return card == "reverse" or (card == "double" and rules.variant.double_deflects)


def goes_again(rules: Rules, move: Move, total: int, owed: int) -> bool:
    """Whether this move is the first of the two cards that its player owes."""
    return owed == 2 and not deflects(rules, move, total)


def owed_after(rules: Rules, move: Move, total: int, owed: int) -> Literal[1, 2]:
    """How many cards are owed by whoever moves next."""
    if goes_again(rules, move, total, owed):
        return 1
    return 2 if owed == 2 or move == "double" else 1


def has_four_onos(held: Sequence[Card]) -> bool:
    return held.count("ono") == HAND_SIZE


def why_barred(rules: Rules, move: Move, held: Sequence[Card], total: int, owed: int) -> Barred | None:
    if move == "redraw":
        return None if has_four_onos(held) and rules.variant.four_onos == "redraw" else "no_redraw"
    if move not in held:
        return "not_in_hand"
    if move == "ono" and not rules.variant.ono_playable and plays_as(rules, move, total) == "ono":
        return "ono_unplayable"
    if move == "double" and owed == 2 and not rules.variant.double_deflects:
        return "double_first"
    if total + NUMBERS.get(move, 0) >= LIMIT and rules.variant.last_one_wins:
        return "too_high"
    return None


def legal_moves(rules: Rules, held: Sequence[Card], total: int, owed: int) -> list[Move]:
    """The distinct moves open to these cards, in the order in which they are held."""
    legal: list[Move] = []
    for card in held:
        if card not in legal and not why_barred(rules, card, held, total, owed):
            legal.append(card)
    if "ono" in held and not why_barred(rules, "redraw", held, total, owed):
        legal.append("redraw")
    return legal


def safe_cards(rules: Rules, total: int, owed: int) -> list[Card]:
    """The cards of the deck that anyone could play now without losing."""
    deck = rules.variant.deck
    playable = [card for card in CARDS if not why_barred(rules, card, deck, total, owed)]
    return [card for card in playable if total_after(rules, card, total) < LIMIT]
