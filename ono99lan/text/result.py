"""What is said when a match is over: its places, its chart and its highlights."""

from ono99lan.model.places import Place
from ono99lan.rules.board import Board
from ono99lan.text.language import N_, _, ngettext

OUT = N_("out")
CHART_TITLES = {
    "tokens": N_("Tokens after each hand"),
    "score": N_("Score after each hand"),
    "single": N_("The total, move by move"),
}
PLACE = N_("Place {number}: {name}, {note}.")
HAND_STANDINGS = N_("After hand {number}: {standings}.")
TOTALS = N_("The total went: {totals}.")
NO_CHART = N_("No hand has been played to its end.")
LAST_HAND = N_("Last hand")

NEVER_LOST = N_("{name} never lost a hand.")
WON_FROM_LAST = N_("{name} had the worst score after hand {hand}, and still won.")
WON_WITH_NO_TOKEN = N_("{name} ran out of tokens in hand {hand}, and still won.")
LAST_CARD = N_("The last card was {name}'s {card}, which left the total at {total}.")
LAST_TOTAL = N_("The last card took the total from {before} to {total}.")


def place_note(board: Board, place: Place) -> str:
    standing, match = board.standings[place.seat], board.rules.match
    if match == "single":
        if standing.out:
            return _("dropped out")
        if board.result and board.result.loser == place.seat:
            return _("lost the hand")
        return _("stayed under 99") if board.result else _("still in")
    if match == "score" and standing.out and place.out_in and place.seat not in board.winners:
        return ngettext(
            "{count} point, out in hand {hand}",
            "{count} points, out in hand {hand}",
            standing.score,
            hand=place.out_in,
        )
    if match == "score":
        return ngettext("{count} point", "{count} points", standing.score)
    if standing.out:
        return _("out in hand {hand}", hand=place.out_in) if place.out_in else OUT()
    if not standing.tokens:
        return _("the last one in") if len(board.still_in) == 1 else _("still in")
    return ngettext("{count} token left", "{count} tokens left", standing.tokens)


def run_without_loss(name: str, hands: int) -> str:
    return ngettext(
        "{name} went {count} hand without losing one.",
        "{name} went {count} hands in a row without losing one.",
        hands,
        name=name,
    )


def close_calls(name: str, times: int, total: int) -> str:
    return ngettext(
        "{name} found a safe card with the total at {total} or more.",
        "{name} found {count} safe cards with the total at {total} or more.",
        times,
        name=name,
        total=total,
    )


def passes(name: str, times: int, card: str) -> str:
    return ngettext(
        "{name} dodged a {card}.", "On {count} turns, {name} dodged a {card}.", times, name=name, card=card
    )


def long_hand(number: int, moves: int) -> str:
    return ngettext(
        "Hand {hand} went on for {count} move.", "Hand {hand} went on for {count} moves.", moves, hand=number
    )


def hot_run(moves: int, total: int) -> str:
    return ngettext(
        "The total stood at {total} or more for {count} move.",
        "The total stood at {total} or more for {count} moves in a row.",
        moves,
        total=total,
    )


def length(moves: int) -> str:
    return ngettext("The match took {count} move.", "The match took {count} moves.", moves)
