"""A phone that has forgotten its secret asks for its seat back, and the laptop's player says yes or no."""

import asyncio
from collections.abc import Callable
from typing import Literal, NamedTuple

from ono99lan.model.commands import Person
from ono99lan.model.notices import Notice, SeatClaimed

# A phone keeps asking while it waits.
_LAPSE_SECONDS = 8


class _Claim(NamedTuple):
    claimant: bytes
    until: float
    is_granted: bool | None = None


class SeatClaims:
    """`away` gives the seats that can be claimed, each with its secret."""

    def __init__(self, away: Callable[[], dict[Person, bytes]], tell: Callable[[Notice], None]) -> None:
        self._away, self._tell = away, tell
        self._claims: dict[Person, _Claim] = {}

    def names_on_offer(self) -> list[str]:
        return [each.name for each in self._away()]

    def unanswered(self) -> list[Person]:
        if not self._claims:
            return []
        now, away = asyncio.get_running_loop().time(), self._away()
        claims = self._claims.items()
        return [who for who, each in claims if each.is_granted is None and now < each.until and who in away]

    def ask(self, name: str, claimant: bytes) -> bytes | Literal["wait", "no"]:
        """The seat's secret, once that is agreed. A yes is for the phone that was asked about alone."""
        now, away = asyncio.get_running_loop().time(), self._away()
        self._claims = {who: each for who, each in self._claims.items() if now < each.until and who in away}
        person = next((each for each in away if each.name == name), None)
        if person is None:
            return "no"
        claim = self._claims.get(person)
        if claim and (claim.claimant != claimant or claim.is_granted is False):
            return "no"
        if claim and claim.is_granted:
            return away[person]
        self._claims[person] = _Claim(claimant, now + _LAPSE_SECONDS)
        if claim is None:
            self._tell(SeatClaimed(person))
        return "wait"

    def answer(self, person: Person, is_granted: bool) -> None:
        if person in self.unanswered():
            self._claims[person] = self._claims[person]._replace(is_granted=is_granted)
