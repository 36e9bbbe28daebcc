"""The review, as sentences and as JSON."""

import re
from functools import partial
from typing import Literal, NamedTuple

from ono99lan.clean_text import bare
from ono99lan.model.played_match import Decision, JudgedMatch
from ono99lan.player.learning import review_words
from ono99lan.player.learning.practice import Retry
from ono99lan.player.learning.review import Review
from ono99lan.text.language import N_, Text, _, in_lines, labelled, numbered_lines, sentences, with_full_stop
from ono99lan.text.typed_words import ALL, T_, in_english
from ono99lan.ui.lines.console import Console
from ono99lan.ui.lines.practice import LinePractice


class _WaysOn(NamedTuple):
    """How to get more, in a shell or at a prompt."""

    try_moment: Text
    try_move: N_
    more: Text


_IN_A_SHELL = _WaysOn(
    _("To play a moment again against bots, add --try 1."),
    N_("To play any choice again, give its move, as in: --try move {move}"),
    _("For luck and play, and every choice, add --all."),
)
_AT_A_PROMPT = _WaysOn(
    _("To play a moment again against bots, type: try 1"),
    N_("To play any choice again, give its move, as in: try move {move}"),
    _("For luck and play, type: review luck. For every choice too: review all"),
)
# Translators: as in "review luck".
_LUCK = T_("luck")
Detail = Literal["moments", "luck", "all"]


async def run_review(
    console: Console, judged: JudgedMatch, name: str | None, moment: str | None, is_full: bool
) -> None:
    """Print the review for the command `review`, or play one of its moments again."""
    review = Review(judged, name)
    if moment is not None:
        await _try_again(console, review, moment).run()
        return
    console.print(_review_text(review, _IN_A_SHELL, "all" if is_full else "moments"), _review_object(review))


class LineReviews:
    """Tells reviews, for the menu and the table. `try` is about the review that was told last."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._last: tuple[JudgedMatch, Review] | None = None

    @property
    def last(self) -> JudgedMatch | None:
        return self._last[0] if self._last else None

    def tell(self, judged: JudgedMatch, words: str) -> None:
        """Tell a review. `words` may give a name, and `luck` or `all`, which alone keep the person."""
        words = bare(in_english(words, (*ALL, _LUCK), self._console.language))
        more = re.search(r"(?i)(?:^| )(?:(all)(?: hands)?|luck)$", words)
        name = words[: more.start()] if more else words
        if more and not name and self._last and self._last[0] is judged:
            name = self._last[1].name
        review = Review(judged, name)
        self._last = judged, review
        text = _review_text(review, _AT_A_PROMPT, "moments" if not more else "all" if more[1] else "luck")
        self._console.tell("review", text, details=_review_object(review))

    def try_again(self, judged: JudgedMatch, which: str) -> LinePractice:
        review = self._last[1] if self._last and self._last[0] is judged else Review(judged)
        return _try_again(self._console, review, which)


def _try_again(console: Console, review: Review, which: str) -> LinePractice:
    return LinePractice(
        console,
        partial(Retry, review, review.decision_meant(which, console.language)),
        _("Type again to try once more, or quit to stop trying."),
    )


def _decision_text(decision: Decision) -> Text:
    return sentences(
        review_words.position(decision), review_words.judgement(decision), review_words.why(decision)
    )


def _review_text(review: Review, ways_on: _WaysOn, detail: Detail) -> Text:
    lines = [sentences(with_full_stop(_("Review of {name}'s play", name=review.name)), review.verdict)]
    if detail != "luck":
        lines += [labelled(_("The moments that mattered")) if review.moments else review_words.NO_MOMENTS]
        lines.append(numbered_lines(map(_decision_text, review.moments)))
        lines.append(review_words.RISK if review.moments and review.rules.match != "score" else "")
    if detail != "moments" and review.hands:
        lines.append(sentences(review.outcome, *(text for text, _amount in review.parts)))
    lines.append(
        sentences(
            "" if detail == "moments" else review.tally, "" if review.is_whole else review_words.NOT_WHOLE
        )
    )
    if detail == "all" and review.hands:
        lines += [labelled(_("The course of the match")), *review.hand_sentences]
    if detail == "all" and review.decisions:
        # By now the verdict has scrolled away.
        lines += [labelled(_("Every choice")), *map(_decision_text, review.decisions), review.verdict]
        lines.append(ways_on.try_move(move=review.decisions[0].turn.number))
    if detail == "moments" and (review.hands or review.decisions):
        lines += [ways_on.more, ways_on.try_moment if review.moments else ""]
    return in_lines(*lines)


def _review_object(review: Review) -> dict[str, object]:
    def rounded(account: dict[str, float]) -> dict[str, float]:
        return {part: round(amount, 3) for part, amount in account.items()}

    return {
        "name": review.name,
        "unit": "points" if review.rules.match == "score" else "risk",
        "whole": review.is_whole,
        **rounded(review.account._asdict()),
        "hands": [
            {"hand": each.number, "lost": each.lost, **rounded(each.account._asdict())}
            for each in review.hands
        ],
        "moments": [each.turn.number for each in review.moments],
        "moves": [
            {
                "hand": each.turn.table.board.hand_number,
                "move": each.turn.number,
                "total": each.turn.table.board.total,
                "held": each.turn.cards,
                "card": each.turn.move,
                "best": each.advice.best,
                "cost": each.cost,
                "mistake": each.is_mistake,
                "hinted": each.turn.is_hinted,
            }
            for each in review.decisions
        ],
    }
