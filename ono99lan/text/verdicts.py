"""What is said of the check of a hand."""

from typing import assert_never

from ono99lan.model.notices import Discrepancy, Doubt, Mismatch, Unchecked, Verdict, Verified
from ono99lan.rules.editions import Rules
from ono99lan.text.language import N_, Text, _, sentences
from ono99lan.text.words import card_name, cards_named

DOUBTS: dict[Doubt, N_] = {
    "stopped": N_("Hand {hand} is unchecked: the host stopped it before its end."),
    "reshuffled": N_("Hand {hand} is unchecked: the unseen cards were shuffled anew when the host changed."),
    "no_deal": N_("Hand {hand} is unchecked: its deal is not on record."),
    "not_revealed": N_("Hand {hand} is unchecked: the host did not reveal its part of the shuffle."),
    "part_missing": N_("Hand {hand} is unchecked: somebody's part of the shuffle never arrived."),
    "own_part_missing": N_("Hand {hand} is unchecked: your part of the shuffle was not in it."),
    "dealt_twice": N_("Hand {hand} is unchecked: the host began its deal twice."),
    "missed": N_("Hand {hand} is unchecked: it ended while you were away."),
    "deal_abandoned": N_("The host abandoned a deal, so the next hand will be unchecked."),
}
DISCREPANCIES: dict[Discrepancy, N_] = {
    "standings": N_("Warning: the host changed the standings or the rules between two hands."),
    "winner": N_("Warning: the winner that the host named is not the one that the hands gave."),
    "commitments_changed": N_(
        "Warning: in hand {hand}, the host changed the commitments "
        "after it had seen your part of the shuffle."
    ),
    "dealer_changed": N_(
        "Warning: in hand {hand}, the host changed its part of the shuffle after committing to it."
    ),
    "parts_out_of_order": N_(
        "Warning: in hand {hand}, the host listed the parts of the shuffle twice, or out of order."
    ),
    "part_changed": N_(
        "Warning: in hand {hand}, a contribution in the shuffle is not the one that was committed to."
    ),
    "played_before_deal": N_("Warning: in hand {hand}, cards were played before the deal."),
    "own_cards": N_("Warning: in hand {hand}, you were given {told}, but the deck gives you {due}."),
    "card_not_dealt": N_("Warning: in hand {hand}, {name} played {card}, but the deck never gave them it."),
    "card_not_allowed": N_("Warning: in hand {hand}, {name} played {card}, but the rules do not allow it."),
    "draw_not_allowed": N_("Warning: in hand {hand}, {name} drew, but the rules do not allow it."),
    "total": N_("Warning: in hand {hand}, {name}'s {card} made {due}, but the host said {told}."),
    "cards_shown": N_("Warning: in hand {hand}, {name} held {told}, but the deck gives {due}."),
    "result": N_("Warning: in hand {hand}, the loser, the tokens or the points are not what the rules give."),
    "sequel": N_("Warning: in hand {hand}, what followed move {move} is not what the rules give."),
    "signature": N_("Warning: entry {entry} was not signed by the host as it stands."),
}


def verdict_text(verdict: Verdict, rules: Rules) -> Text:
    match verdict:
        case Verified(hand):
            return _("Hand {hand} verified: a fair deal, played by the rules.", hand=hand)
        case Unchecked(hand, doubt):
            return DOUBTS[doubt](hand=hand)
        case Mismatch(hand, discrepancy, facts):
            shown = {key: _fact(key, fact, rules) for key, fact in facts.items()}
            # A wrong signature is found in a journal, which anybody may have changed.
            blame = "" if discrepancy == "signature" else _("The host's game is broken, or is cheating.")
            return sentences(DISCREPANCIES[discrepancy](hand=hand, **shown), blame)
        case _:
            assert_never(verdict)


def _fact(key: str, fact: object, rules: Rules) -> object:
    if isinstance(fact, tuple):
        return cards_named(fact, rules)
    return card_name(str(fact), rules) if key == "card" else fact
