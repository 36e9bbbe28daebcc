"""What the review says."""

from ono99lan.model.played_match import Decision
from ono99lan.rules.cards import Move
from ono99lan.rules.editions import Rules
from ono99lan.rules.events import HandEnded
from ono99lan.text.advice import cost_text, reason_text
from ono99lan.text.language import N_, _, ngettext, sentences
from ono99lan.text.words import card_name, cards_named

REVIEW = N_("Review")
REVIEW_HELP = N_("Was it luck or play? See what each of your choices cost.")
TITLE = N_("Review of {name}'s play")
WHOSE = N_("Whose play?")
WORKING = N_("Going through the match…")
MOMENTS = N_("The moments that mattered")
NO_MOMENTS = N_("None of your choices made a real difference.")
LUCK_AND_PLAY = N_("Luck and play")
COURSE = N_("The course of the match")
AHEAD, BEHIND, HAND, MOMENT = N_("ahead"), N_("behind"), N_("hand"), N_("moment")
TALLY = N_("Real choices: {choices}. Mistakes: {mistakes}.")
NOT_WHOLE = N_("What this computer did not see is left out, and so is a hand that is still in play.")
ANOTHER_PLAYER = N_("Another player")
EVERY_CHOICE = N_("Every choice")
LOOK = N_("Look")
MISTAKES = N_("Mistakes")
CHOICE = N_("Choice {number} of {count}")
TRY_AGAIN = N_("Try it again")
RISK = N_("Risk is your chance of losing the hand.")
TYPE_REVIEW_ALL = N_("To hear every hand and every choice, type: review all")
TYPE_TRY = N_("To play a moment again against bots, type: try 1. For any other choice: try move {move}")
RUN_TRY = N_("To play a moment again against bots, add --try 1. For any other choice, add --try move {move}")

WON_BY_LUCK = N_("You won, more by luck than by play.")
WON_BY_PLAY = N_("You won, more by play than by luck.")
LOST_BY_LUCK = N_("You lost, more by luck than by play.")
LOST_BY_PLAY = N_("You lost, more by play than by luck.")
LOST_THOUGH_AHEAD = N_("You did better than the average, but it was not enough to win.")
LUCK_SO_FAR = N_("So far, luck has counted for more than play.")
PLAY_SO_FAR = N_("So far, play has counted for more than luck.")
NO_HAND_ENDED = N_("No hand of yours has ended, so luck cannot be told from play.")

RETRY_TITLE = N_("Hand {hand} again")
SAME_CARDS = N_("The cards lie as they did, and bots play the other seats.")
FRESH_CARDS = N_("The face-down cards of this hand were never shown, so they are dealt afresh.")
PLAYED_THEN = N_("Last time you played {card}.")
_LOST_NOW = {True: N_("This time you lose the hand."), False: N_("This time you do not lose the hand.")}
_LOST_THEN = {True: N_("In the match you lost it."), False: N_("In the match you did not lose it.")}


def tried_again(rules: Rules, seat: int, now: HandEnded, then: HandEnded | None) -> str:
    if rules.match == "score":
        this = ngettext(
            "This time you take {count} point.", "This time you take {count} points.", now.points[seat]
        )
        that = _("In the match you took {points}.", points=then.points[seat]) if then else ""
    else:
        this, that = _LOST_NOW[now.is_lost_by(seat)](), _LOST_THEN[then.is_lost_by(seat)]() if then else ""
    return sentences(this, that, _("One hand proves little: the best card loses at times too."))


def hands_lost(lost: int, hands: int, share: float) -> str:
    return ngettext(
        "You lost {lost} of {count} hand. An average player would lose {share:.1f}.",
        "You lost {lost} of {count} hands. An average player would lose {share:.1f}.",
        hands, lost=lost, share=share,
    )  # fmt: skip


def points_taken(beyond_average: float) -> str:
    if (points := round(beyond_average)) < 0:
        return ngettext(
            "You took {count} point less than the others' average.",
            "You took {count} points less than the others' average.",
            -points,
        )
    return ngettext(
        "You took {count} point more than the others' average.",
        "You took {count} points more than the others' average.",
        points,
    )


def _amount(amount: float, rules: Rules) -> str:
    if rules.match == "score":
        return ngettext("{count} point", "{count} points", round(abs(amount)))
    return ngettext("{count:g} hand", "{count:g} hands", round(abs(amount), 1) or round(abs(amount), 2))


def own_mistakes(cost: float, rules: Rules) -> str:
    return _("Your mistakes cost you {amount}.", amount=_amount(cost, rules))


def their_mistakes(gain: float, rules: Rules) -> str:
    return _("The others' mistakes saved you {amount}.", amount=_amount(gain, rules))


def luck(gain: float, rules: Rules) -> str:
    if gain < 0:
        return _("Luck cost you {amount}.", amount=_amount(gain, rules))
    return _("Luck saved you {amount}.", amount=_amount(gain, rules))


def hand_account(number: int, lost: bool, own: float, theirs: float, gain: float, rules: Rules) -> str:
    """The parts that round to nothing are left out."""
    least = 0.5 if rules.match == "score" else 0.05
    return sentences(
        _("Hand {hand}: you lost it.", hand=number)
        if lost
        else _("Hand {hand}: you got through.", hand=number),
        own_mistakes(own, rules) if abs(own) >= least else "",
        their_mistakes(theirs, rules) if theirs >= least else "",
        luck(gain, rules),
    )


def where(decision: Decision) -> str:
    board = decision.turn.table.board
    return _("Hand {hand}, total {total}.", hand=board.hand_number, total=board.total)


def position(decision: Decision) -> str:
    turn, board = decision.turn, decision.turn.table.board
    return sentences(
        _("Move {move}.", move=turn.number),
        where(decision),
        _("You owed two cards.") if board.owed == 2 else "",
        cards_held(decision),
    )


def cards_held(decision: Decision) -> str:
    return _("You held {cards}.", cards=cards_named(decision.turn.cards, decision.turn.table.board.rules))


def judgement(decision: Decision) -> str:
    rules = decision.turn.table.board.rules
    card, best = card_name(decision.turn.move, rules), card_name(decision.advice.best, rules)
    if decision.is_mistake:
        return _("You played {card}. The best was {best}.", card=card, best=best)
    if card != best:
        return _("You played {card}, which ties with {best}.", card=card, best=best)
    return _("You played {card}, which was best.", card=card)


def verdict_on(decision: Decision) -> str:
    if decision.is_mistake:
        return _("A mistake")
    return _("The best card") if decision.turn.move == decision.advice.best else _("A tie with the best card")


def why(decision: Decision) -> str:
    """About the card that was played, or after a mistake about the best one."""
    if (comparison := decision.comparison) is None:
        return _("It made no real difference.")
    view = decision.turn.view
    return sentences(reason_text(comparison, view), cost_text(comparison, view))


def cost_label(decision: Decision, move: Move) -> str:
    """A few cells, under a card."""
    advice = decision.advice
    if move not in advice.costs:
        return ""
    if move == advice.best:
        return _("best")
    if move in advice.as_good:
        return _("tie")
    if decision.turn.table.board.rules.match == "score":
        return _("+{cost} pts", cost=round(advice.costs[move]))
    return _("+{cost}% risk", cost=round(advice.costs[move]))
