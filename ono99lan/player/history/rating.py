"""Ratings from places, so that second of eight counts for more than last."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)

# A newcomer's rating, and the points for each unit of the model's own. They only make round numbers.
FIRST_RATING = 1000
_SCALE = 20


class Ratings(Generic[T]):
    """`over_time` has each player's rating after each of their matches."""

    def __init__(self) -> None:
        # Imported late, for the menu does not need it.
        from openskill.models import PlackettLuce, PlackettLuceRating

        self._model = PlackettLuce()
        self._ratings: dict[T, PlackettLuceRating] = defaultdict(self._model.rating)
        self.over_time: dict[T, list[int]] = defaultdict(list)

    def add_match(self, places: Mapping[T, int]) -> None:
        teams = [[self._ratings[each]] for each in places]
        if len(teams) > 1:
            teams = self._model.rate(teams, ranks=[*places.values()])
        for player, [rating] in zip(places, teams, strict=True):
            self._ratings[player] = rating
            self.over_time[player].append(round(FIRST_RATING + _SCALE * (rating.mu - self._model.mu)))
