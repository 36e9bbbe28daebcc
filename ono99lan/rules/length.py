"""How long a match is, roughly. A test checks the fit against matches between `normal` bots."""

from ono99lan.rules.editions import Rules

_MOVES_A_HAND = 24


def rough_moves(rules: Rules, players: int) -> int:
    players = max(players, 2)
    if rules.variant.last_one_wins:
        return round(28 + 4.5 * players)
    hands = 1.0
    if rules.match == "tokens":
        # All but one lose every token and one more hand, and the winner loses a few too.
        hands = (players - 1) * (rules.tokens + 1) + 0.55 * rules.tokens
    elif rules.match == "score":
        hands = max(rules.score_limit / (27 + 46 / players) + 0.5, 1)
    return round(hands * _MOVES_A_HAND)
