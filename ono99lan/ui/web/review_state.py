"""A phone's own summary of its play, with every word. `page/types.js` has the same shape."""

from ono99lan.player.learning import review_words
from ono99lan.player.learning.review import Review
from ono99lan.text.language import _, sentences
from ono99lan.ui.web.table_state import PageState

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
        "moments": [
            {
                "what": sentences(review_words.where(each), review_words.cards_held(each)),
                "why": sentences(review_words.judgement(each), review_words.why(each)),
            }
            for each in review.moments
        ],
        "accountTitle": _("Luck and play"),
        "account": [review.outcome, *(text for text, _amount in review.parts)] if review.hands else [],
        "courseTitle": _("The course of the match"),
        "course": [{"ahead": round(each.ahead, 2), "moment": each.moment} for each in shown],
        "ahead": _("ahead"),
        "behind": _("behind"),
        "notes": sentences(
            review.tally,
            "" if review.is_whole else review_words.NOT_WHOLE,
            review_words.RISK if review.moments and review.rules.match != "score" else "",
        ),
    }
