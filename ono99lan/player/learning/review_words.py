"""What the review says."""

from typing import NamedTuple

from ono99lan.model.played_match import Decision
from ono99lan.rules.cards import Move
from ono99lan.rules.editions import Rules
from ono99lan.rules.events import HandEnded
from ono99lan.text.advice import cost_text, reason_text
from ono99lan.text.language import N_, Text, _, ngettext, sentences
from ono99lan.text.words import card_name, cards_named

REVIEW_HELP = _("Was it luck or play? See what each of your choices cost.")
NO_MOMENTS = _("None of your choices made a real difference.")
NOT_WHOLE = _("What this computer did not see is left out, and so is a hand that is still in play.")
RISK = _("Risk is your chance of losing the hand.")


_LOST_NOW = {True: N_("This time you lose the hand."), False: N_("This time you do not lose the hand.")}
_LOST_THEN = {True: N_("In the match you lost it."), False: N_("In the match you did not lose it.")}


class Figures(NamedTuple):
    """The hands lost, or the points beyond the others' average, rounded as they are shown.

    They are those of an `average` player, those `expected` of this play, and the `actual` ones.
    """

    average: float
    expected: float
    actual: int

    @property
    def play(self) -> float:
        return round(self.average - self.expected, 1)

    @property
    def luck(self) -> float:
        return round(self.expected - self.actual, 1)


def tried_again(rules: Rules, seat: int, now: HandEnded, then: HandEnded | None) -> Text:
    if rules.match == "score":
        this = ngettext(
            "This time you take {count} point.", "This time you take {count} points.", now.points[seat]
        )
        that = _("In the match you took {points}.", points=then.points[seat]) if then else ""
    else:
        this, that = _LOST_NOW[now.is_lost_by(seat)](), _LOST_THEN[then.is_lost_by(seat)]() if then else ""
    return sentences(this, that, _("One hand proves little: the best card loses at times too."))


def points_taken(points: int) -> Text:
    if points < 0:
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


def _amount(amount: float, rules: Rules) -> Text:
    if rules.match == "score":
        return ngettext("{count} point", "{count} points", round(abs(amount)))
    return ngettext("{count:g} hand", "{count:g} hands", abs(amount))


def play(figures: Figures, rules: Rules) -> Text:
    if rules.match != "score":
        return _("The way you played, you could expect to lose {hands:.1f}.", hands=figures.expected)
    if figures.play < 0:
        return _("Your play cost you {amount}.", amount=_amount(figures.play, rules))
    return _("Your play saved you {amount}.", amount=_amount(figures.play, rules))


def luck(gain: float, rules: Rules) -> Text:
    if not gain:
        return _("Luck made no difference.")
    if gain < 0:
        return _("Luck cost you {amount}.", amount=_amount(gain, rules))
    return _("Luck saved you {amount}.", amount=_amount(gain, rules))


def verdict(figures: Figures, has_won: bool | None) -> Text:
    """Name the part that did more to bring the result about. An unfinished match has None for `has_won`."""
    play_, luck_, ahead = figures.play, figures.luck, figures.average - figures.actual
    if has_won and ahead < 0:
        return _("You won, though you did worse than the average.")
    if has_won is False and ahead > 0:
        return _("You did better than the average, but it was not enough to win.")
    if abs(play_) == abs(luck_):
        result = "" if has_won is None else _("You won.") if has_won else _("You lost.")
        return sentences(result, _("Luck and play counted for the same."))
    is_luck = abs(luck_) > abs(play_)
    if has_won is None:
        by_luck, by_play = (
            _("So far, luck has counted for more than play."),
            _("So far, play has counted for more than luck."),
        )
    elif has_won:
        by_luck, by_play = _("You won, more by luck than by play."), _("You won, more by play than by luck.")
    else:
        by_luck, by_play = (
            _("You lost, more by luck than by play."),
            _("You lost, more by play than by luck."),
        )
    return by_luck if is_luck else by_play


def hand_account(number: int, lost: bool, mistakes: int) -> Text:
    return sentences(
        _("Hand {hand}: you lost it.", hand=number)
        if lost
        else _("Hand {hand}: you got through.", hand=number),
        _("Mistakes: {count}.", count=mistakes) if mistakes else "",
    )


def where(decision: Decision) -> Text:
    board = decision.turn.table.board
    return _("Hand {hand}, total {total}.", hand=board.hand_number, total=board.total)


def position(decision: Decision) -> Text:
    turn, board = decision.turn, decision.turn.table.board
    return sentences(
        _("Move {move}.", move=turn.number),
        where(decision),
        _("You owed two cards.") if board.owed == 2 else "",
        cards_held(decision),
    )


def cards_held(decision: Decision) -> Text:
    return _("You held {cards}.", cards=cards_named(decision.turn.cards, decision.turn.table.board.rules))


def judgement(decision: Decision) -> Text:
    return sentences(_judgement(decision), _("You had a hint.") if decision.turn.is_hinted else "")


def _judgement(decision: Decision) -> Text:
    rules = decision.turn.table.board.rules
    card, best = card_name(decision.turn.move, rules), card_name(decision.advice.best, rules)
    if decision.is_mistake:
        return _("You played {card}. The best was {best}.", card=card, best=best)
    if card != best:
        return _("You played {card}, which ties with {best}.", card=card, best=best)
    return _("You played {card}, which was best.", card=card)


def verdict_on(decision: Decision) -> Text:
    if decision.is_mistake:
        return _("A mistake")
    return _("The best card") if decision.turn.move == decision.advice.best else _("A tie with the best card")


def why(decision: Decision) -> Text:
    """About the card that was played, or after a mistake about the best one."""
    if (comparison := decision.comparison) is None:
        return _("It made no real difference.")
    view = decision.turn.view
    return sentences(reason_text(comparison, view), cost_text(comparison, view))


def cost_label(decision: Decision, move: Move) -> Text:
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
