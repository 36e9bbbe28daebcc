"""Whether a person is improving: how often they make a mistake now, and how often they did."""

from collections.abc import Sequence
from math import sqrt
from typing import Literal, NamedTuple

from ono99lan.text.language import Text, _, ngettext, sentences

TREND_MATCHES = 20
# In standard errors. Chance alone gives a change of this size about once in twenty times.
_CLEAR_CHANGE = 2
_TRENDS = {
    "better": _("That is an improvement."),
    "worse": _("That is more than it was."),
    "steady": _("That is no clear change."),
}


class Period(NamedTuple):
    """Some matches in a row."""

    matches: int
    choices: int
    mistakes: int

    @property
    def rate(self) -> float:
        return 100 * self.mistakes / self.choices


class Trend(NamedTuple):
    lately: Period
    before: Period | None

    @property
    def change(self) -> Literal["better", "worse", "steady"] | None:
        lately, before = self
        if before is None:
            return None
        share = (lately.mistakes + before.mistakes) / (lately.choices + before.choices)
        error = 100 * sqrt(share * (1 - share) * (1 / lately.choices + 1 / before.choices))
        if abs(lately.rate - before.rate) <= _CLEAR_CHANGE * error:
            return "steady"
        return "better" if lately.rate < before.rate else "worse"

    @property
    def text(self) -> Text:
        lately, before = self
        now = ngettext(
            "Mistakes: {rate:.0f}% of choices in the last match.",
            "Mistakes: {rate:.0f}% of choices in the last {count} matches.",
            lately.matches,
            rate=lately.rate,
        )
        if before is None or self.change is None:
            return now
        return sentences(
            now,
            ngettext(
                "In the match before: {rate:.0f}%.",
                "In the {count} before: {rate:.0f}%.",
                before.matches,
                rate=before.rate,
            ),
            _TRENDS[self.change],
        )


def trend_of(newest_first: Sequence[tuple[int, int]]) -> Trend | None:
    """From each match's choices and mistakes. The later half of the matches is set against the earlier."""

    def period(matches: Sequence[tuple[int, int]]) -> Period:
        return Period(len(matches), *map(sum, zip(*matches, strict=True)))

    counted = newest_first[:TREND_MATCHES]
    if len(counted) < 2:
        return Trend(period(counted), None) if counted else None
    half = len(counted) // 2
    return Trend(period(counted[:half]), period(counted[half:]))
