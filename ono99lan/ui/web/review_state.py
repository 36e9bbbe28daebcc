"""A phone's own summary of its play, with every word. `page/types.js` has the same shape."""

from ono99lan.player.learning import review_words
from ono99lan.player.learning.review import Review
from ono99lan.text.language import _, sentences
from ono99lan.text.table_status import mood_of
from ono99lan.ui.web.table_state import PageState, hand_state

_MOST_POINTS = 200


def review_state(review: Review) -> PageState:
    advantage_curve = review.advantage_curve
    step = len(advantage_curve) // _MOST_POINTS + 1
    shown = [
        each
        for place, each in enumerate(advantage_curve, 1)
        if each.moment or (len(advantage_curve) - place) % step == 0
    ]
    return {
        "title": _("Review"),
        "verdict": review.verdict,
        "momentsTitle": _("The moments that mattered") if review.moments else review_words.NO_MOMENTS,
        "moments": [choice_state(review, review.decisions.index(each)) for each in review.moments],
        "choices": len(review.decisions),
        "accountTitle": _("Luck and play"),
        "account": [review.outcome, *(text for text, _amount in review.parts)] if review.hands else [],
        "courseTitle": _("The course of the match"),
        "course": [{"ahead": round(each.ahead, 2), "moment": each.moment} for each in shown],
        "ahead": _("ahead"),
        "behind": _("behind"),
        "notes": sentences(review.tally, "" if review.is_whole else review_words.NOT_WHOLE),
        "risk": "" if review.rules.match == "score" else review_words.RISK,
    }


def choice_state(review: Review, index: int) -> PageState:
    """Lay out one of the player's choices: the cards that they held, and what each would have cost."""
    decision = review.decisions[index]
    turn, cards = decision.turn, hand_state(decision.turn.view)
    played = next((each for each in cards if each["card"] == turn.move), None)
    return {
        "index": index,
        "title": _("Choice {number} of {count}", number=index + 1, count=len(review.decisions)),
        "hand": _("Hand {number}", number=turn.table.board.hand_number),
        "total": turn.table.board.total,
        "mood": mood_of(turn.table.board.total),
        "cards": [
            each
            | {
                "cost": review_words.cost_label(decision, each["card"]),
                "isPlayed": each is played,
                "isBest": each["card"] == decision.advice.best,
            }
            for each in cards
        ],
        "isMistake": decision.is_mistake,
        "verdict": review_words.verdict_on(decision),
        "said": sentences(review_words.position(decision), review_words.judgement(decision)),
        "why": sentences(review_words.judgement(decision), review_words.why(decision)),
    }
