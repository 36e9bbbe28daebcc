"""The three editions as data, and the rules in force at a table."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from ono99lan.errors import WrongUsage
from ono99lan.rules.cards import CARDS, Card, in_order

EditionName = Literal["classic", "computer", "modern"]
Format = Literal["tokens", "score", "single"]

MOST_SEATS = 8
RANGES = {"tokens": (0, 9999), "score_limit": (1, 999_999), "minus_ten_points": (-10, 100)}
_FORMAT_OF = {"tokens": "tokens", "score_limit": "score", "minus_ten_points": "score"}
HOUSE_RULES = ("ono_on_tens", "manual_draw")


class Edition(NamedTuple):
    deck: tuple[Card, ...]
    seats: int
    formats: tuple[Format, ...]
    # 99 cannot be reached and the total stops at 0; whoever cannot play drops out.
    last_one_wins: bool
    ono_playable: bool
    four_onos: Literal["nothing", "lose", "redraw"]
    hold_deflects: bool
    double_deflects: bool


def _deck(counts: dict[Card, int]) -> tuple[Card, ...]:
    return tuple(in_order(card for card, count in counts.items() for _ in range(count)))


_CLASSIC = Edition(
    deck=_deck(
        {**dict.fromkeys(CARDS[2:10], 3), "10": 10, "hold": 4, "reverse": 6, "-10": 4, "double": 2, "ono": 4}
    ),
    seats=MOST_SEATS,
    formats=("tokens", "score", "single"),
    last_one_wins=False,
    ono_playable=True,
    four_onos="nothing",
    hold_deflects=True,
    double_deflects=False,
)
EDITIONS: dict[EditionName, Edition] = {
    "classic": _CLASSIC,
    "computer": _CLASSIC._replace(ono_playable=False, four_onos="lose", hold_deflects=False),
    "modern": Edition(
        deck=_deck(
            {**dict.fromkeys(CARDS[1:10], 6), "0": 8, "10": 10, "reverse": 10, "-10": 10}
            | {"double": 10, "ono": 10}
        ),
        seats=6,
        formats=("single",),
        last_one_wins=True,
        ono_playable=False,
        four_onos="redraw",
        hold_deflects=False,
        double_deflects=True,
    ),
}


class Rules(Struct, frozen=True):
    """An edition, a match format and the house rules. `make_rules` builds one that makes sense."""

    edition: EditionName = "classic"
    match: Format = "tokens"
    tokens: Annotated[int, Meta(ge=RANGES["tokens"][0], le=RANGES["tokens"][1])] = 3
    score_limit: Annotated[int, Meta(ge=RANGES["score_limit"][0], le=RANGES["score_limit"][1])] = 500
    minus_ten_points: int = -10
    hold_deflects: bool = True
    ono_on_tens: bool = False
    manual_draw: bool = False

    @property
    def variant(self) -> Edition:
        return EDITIONS[self.edition]

    def needs(self) -> set[str]:
        """What a peer has to know to play by these rules."""
        return {self.edition, self.match, *(rule for rule in HOUSE_RULES if getattr(self, rule))}


KNOWN_RULES: tuple[str, ...] = (*EDITIONS, *_CLASSIC.formats, *HOUSE_RULES)


def unsuited_options(edition: EditionName, match: Format) -> list[str]:
    """List the options that mean nothing in this edition and format. Forms, defaults and flags go by it."""
    variant = EDITIONS[edition]
    suits = {option: format_ == match for option, format_ in _FORMAT_OF.items()} | {
        "match": len(variant.formats) > 1,
        "hold_deflects": "hold" in variant.deck,
        "manual_draw": not variant.last_one_wins,
    }
    return [option for option in suits if not suits[option]]


def make_rules(
    edition: EditionName = "classic",
    match: Format | None = None,
    *,
    tokens: int | None = None,
    score_limit: int | None = None,
    minus_ten_points: int | None = None,
    hold_deflects: bool | None = None,
    ono_on_tens: bool | None = None,
    manual_draw: bool | None = None,
) -> Rules:
    """Fill in the edition's own choices where one is None, and refuse what makes no sense."""
    if edition not in EDITIONS:
        raise WrongUsage("no_such_edition", edition=edition)
    variant = EDITIONS[edition]
    match = match or variant.formats[0]
    if match not in variant.formats:
        raise WrongUsage("no_such_match", edition=edition, match=match, formats=variant.formats)
    unsuited = unsuited_options(edition, match)
    if manual_draw and "manual_draw" in unsuited:
        raise WrongUsage("no_manual_draw")
    if hold_deflects is not None and "hold_deflects" in unsuited:
        raise WrongUsage("no_hold_card", edition=edition)
    given = {"tokens": tokens, "score_limit": score_limit, "minus_ten_points": minus_ten_points}
    numbers = {key: number for key, number in given.items() if number is not None}
    for key, number in numbers.items():
        if key in unsuited:
            raise WrongUsage("only_in_match_format", option=key, format=_FORMAT_OF[key], match=match)
        least, most = RANGES[key]
        if not least <= number <= most:
            raise WrongUsage("out_of_range", option=key, least=least, most=most, number=number)
    return Rules(
        edition=edition,
        match=match,
        hold_deflects=variant.hold_deflects if hold_deflects is None else hold_deflects,
        ono_on_tens=bool(ono_on_tens),
        manual_draw=bool(manual_draw),
        **numbers,
    )
