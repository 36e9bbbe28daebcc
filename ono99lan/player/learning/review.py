"""One person's play in a match: what each choice cost, and how much of the result was luck."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from ono99lan.clean_text import bare, folded, named
from ono99lan.errors import UserError
from ono99lan.model.played_match import Decision, JudgedMatch, PlayedMatch
from ono99lan.model.table import Table
from ono99lan.player.learning import review_words
from ono99lan.player.learning.review_words import Figures
from ono99lan.rules.events import HandEnded
from ono99lan.text.language import Language, Text, _, ngettext, sentences
from ono99lan.text.typed_numbers import read_number
from ono99lan.text.typed_words import T_, in_english

MOMENTS = 3


class Account(NamedTuple):
    """How far the player came out ahead of an even share, in three parts that add up to that.

    They are in hands, or under `score` in points. Above 0 is good.
    """

    own_mistakes: float = 0
    their_mistakes: float = 0
    luck: float = 0

    @property
    def play(self) -> float:
        return self.own_mistakes + self.their_mistakes

    @property
    def ahead(self) -> float:
        return self.play + self.luck


class HandReview(NamedTuple):
    number: int
    lost: bool
    even_share: float
    account: Account


class AdvantagePoint(NamedTuple):
    """How far ahead the player stood after a choice, or at a hand's end. `moment` counts from 1."""

    hand: int
    ahead: float
    moment: int | None = None


def people_in(match: PlayedMatch) -> list[str]:
    """The player whose journal it is comes first."""
    names = [match.own_name, *(turn.name for turn in match.turns if turn.by_person)]
    return [*dict.fromkeys(filter(None, names))]


def _person_meant(match: PlayedMatch, name: str | None) -> str:
    if not (people := people_in(match)):
        raise UserError("nobody_to_review")
    if found := named(name, people) if name else people[0]:
        return found
    raise UserError("whose_review", names=people)


def _by_hand(decisions: Iterable[Decision]) -> defaultdict[int, list[Decision]]:
    hands = defaultdict(list)
    for each in decisions:
        hands[each.turn.table.board.hand_number].append(each)
    return hands


class Review:
    """With no `name`, it is of the first of `people_in` the match. Raises UserError if there is none such."""

    def __init__(self, judged: JudgedMatch, name: str | None = None) -> None:
        match, everyones = judged
        name = self.name = _person_meant(match, name)
        self.table, self.rules = match.table, match.table.board.rules
        # A cost is in percent of a hand, or in points.
        self._unit = 1 if self.rules.match == "score" else 100
        self.decisions = [each for each in everyones if each.turn.name == name and each.turn.by_person]
        self._own = _by_hand(self.decisions)
        self._their_mistakes = _by_hand(
            each for each in everyones if each.turn.name != name and each.is_mistake
        )
        self._ends = match.ends
        # Somebody whose seat has gone to a newcomer has none at the end.
        self._has_left = self._seat_at(self.table) in (None, *match.left)
        self.hands = [hand for end in match.ends.values() if (hand := self._hand(end))]
        self.account = Account(*map(sum, zip(*(each.account for each in self.hands), strict=True)))
        lacks_cards = any(each.name == name and each.by_person and not each.cards for each in match.turns)
        self.is_whole = not lacks_cards and len(match.turns) == self.table.board.move

    @cached_property
    def moments(self) -> list[Decision]:
        """The dearest mistakes. If there are too few, the unaided right choices that had most at stake."""
        own = [each for each in self.decisions if each.is_mistake or not each.turn.is_hinted]
        at_stake = [(each, comparison.cost) for each in own if (comparison := each.comparison)]
        at_stake.sort(key=lambda pair: (pair[0].is_mistake, pair[1]), reverse=True)
        return [decision for decision, _cost in at_stake[:MOMENTS]]

    def _seat_at(self, table: Table) -> int | None:
        return next((seat for seat, each in enumerate(table.players) if each.name == self.name), None)

    def _even_share(self, players: int) -> float:
        if self.rules.match == "score":
            return 0
        return (players - 1) / players if self.rules.variant.last_one_wins else 1 / players

    def _hand(self, end: Table) -> HandReview | None:
        board, result, seat = end.board, end.board.result, self._seat_at(end)
        if result is None or seat is None or not board.played_last_hand(seat):
            return None
        if self._has_left and end.players[seat].status != "here":
            return None
        lost = result.is_lost_by(seat)
        loss, share = float(lost), self._even_share(sum(each is not None for each in result.hands))
        if self.rules.match == "score":
            loss = result.points_over_others(seat)
        own = -sum(each.cost for each in self._own[board.hand_number] if each.is_mistake) / self._unit
        # What a mistake throws away is shared by all the others who are still in.
        theirs = sum(
            each.cost / (len(still_in) - 1) / self._unit
            for each in self._their_mistakes[board.hand_number]
            if seat in (still_in := each.turn.table.board.still_in)
        )
        return HandReview(board.hand_number, lost, share, Account(own, theirs, share - loss - own - theirs))

    @cached_property
    def advantage_curve(self) -> list[AdvantagePoint]:
        """Within a hand it follows the expert's guess at how that would end."""
        moments = {each.turn.number: place for place, each in enumerate(self.moments, 1)}
        hands = {each.number: each for each in self.hands}
        points, so_far = [], 0.0
        for number in sorted({*hands, *self._own}):
            for each in self._own[number]:
                board = each.turn.table.board
                share = self._even_share(sum(cards > 0 for cards in board.cards))
                ahead = so_far + share - (each.advice.risk + each.cost) / self._unit
                points.append(AdvantagePoint(number, ahead, moments.get(each.turn.number)))
            if number in hands:
                so_far += hands[number].account.ahead
                points.append(AdvantagePoint(number, so_far))
        return points

    @property
    def hand_sentences(self) -> list[Text]:
        return [
            review_words.hand_account(
                each.number, each.lost, sum(choice.is_mistake for choice in self._own[each.number])
            )
            for each in self.hands
        ]

    @cached_property
    def figures(self) -> Figures:
        """The account as it is shown. The verdict and every sentence go by these alone."""
        if self.rules.match == "score":
            taken = round(-self.account.ahead)
            return Figures(0, round(-self.account.play), taken)
        share = sum(each.even_share for each in self.hands)
        # Costs are estimates, and many of them can add up to more hands than were played.
        expected = min(max(share - self.account.play, 0), len(self.hands))
        return Figures(round(share, 1), round(expected, 1), sum(each.lost for each in self.hands))

    @property
    def verdict(self) -> Text:
        seat, winners = self._seat_at(self.table), self.table.board.winners
        if not self.hands:
            return _("No hand of yours has ended, so luck cannot be told from play.")
        if self._has_left:
            return _("You left before the end, and a bot played on.")
        return review_words.verdict(self.figures, seat in winners if winners else None)

    @property
    def outcome(self) -> Text:
        """What the parts explain."""
        figures = self.figures
        if self.rules.match == "score":
            return review_words.points_taken(figures.actual)
        return ngettext(
            "You lost {lost} of {count} hand. An average player would lose {share:.1f}.",
            "You lost {lost} of {count} hands. An average player would lose {share:.1f}.",
            len(self.hands),
            lost=figures.actual,
            share=figures.average,
        )

    @property
    def parts(self) -> list[tuple[Text, float]]:
        """Play and luck, each with its sentence."""
        figures = self.figures
        return [
            (review_words.play(figures, self.rules), figures.play),
            (review_words.luck(figures.luck, self.rules), figures.luck),
        ]

    @property
    def tally(self) -> Text:
        mistakes, hinted = (
            sum(each.is_mistake for each in self.decisions),
            sum(each.turn.is_hinted for each in self.decisions),
        )
        tally = _(
            "Real choices: {choices}. Mistakes: {mistakes}.", choices=len(self.decisions), mistakes=mistakes
        )
        return sentences(tally, _("Hints: {count}.", count=hinted) if hinted else "")

    def ending_of(self, hand: int) -> HandEnded | None:
        """None if that hand was not seen to end."""
        return self._ends[hand].board.result if hand in self._ends else None

    def decision_meant(self, typed: str, language: Language) -> Decision:
        """By its place among the moments, as in `2`, or by its move, as in `move 57`."""
        if not self.decisions:
            raise UserError("no_moment")
        by_name = {f"move{each.turn.number}": each for each in self.decisions}
        by_name |= {str(place): each for place, each in enumerate(self.moments, 1)}
        # Translators: as in "try move 57".
        typed = in_english(typed, [T_("move")], language)
        wanted = re.sub(r"again|moment|it|[#.]", "", folded(bare(typed))) or "1"
        # Chinese puts the word for a move round its number.
        wanted = re.sub(r"^\D?(\d+)move$", r"move\1", wanted)
        wanted = str(read_number(wanted, language) or wanted)
        if found := by_name.get(wanted) or by_name.get(f"move{wanted}"):
            return found
        if wanted == "1":
            return self.decisions[0]
        raise UserError("which_moment", move=self.decisions[0].turn.number)
