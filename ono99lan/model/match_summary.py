"""A recorded match in brief, as My matches lists it and the record counts it."""

import re
from typing import Literal

from msgspec import Struct

from ono99lan.clean_text import folded
from ono99lan.model.match_history import MatchHistory
from ono99lan.model.places import Place, places
from ono99lan.model.table import Player, Series, Table

# One that has `stopped` has no result: its table was closed.
# One that is `set_aside` is a branch that was left, and counts in no stats.
MatchState = Literal["finished", "unfinished", "put_away", "set_aside", "stopped"]


class PlayerSummary(Struct, frozen=True, array_like=True):
    """How one player did. `hands` are those that this computer saw them play to the end.

    `person` is the name that the stats know them by, which differs only where two people share one.
    """

    name: str
    is_bot: bool
    place: int = 0
    won: bool = False
    hands: int = 0
    hands_lost: int = 0
    level: str | None = None
    has_left: bool = False
    person: str = ""
    sums_right: int = 0
    sums: int = 0


class MatchSummary(Struct, frozen=True):
    """One journal's match. `started` is in microseconds since 1970, and tells one journal from another.

    `goes_on_from` is that of the solo game that it began as.
    """

    file: str
    started: int
    table_id: bytes
    match_number: int
    table: str
    edition: str
    is_solo: bool
    own_name: str
    state: MatchState
    hand_number: int
    move: int
    players: tuple[PlayerSummary, ...]
    goes_on_from: int | None = None
    # For each person, the real choices and the mistakes among them. None until they have been counted.
    mistakes: dict[str, tuple[int, int]] | None = None
    # Together these tell two journals of one seat on one branch.
    branch: bytes | None = None
    own_key: bytes | None = None
    was_set_aside: bool = False
    # Another journal has the result that counts, or more of this branch. So it is only for replaying.
    is_outranked: bool = False
    # False for a journal of release 1.1, whose `started` is only what its name says.
    has_times: bool = True
    series: Series | None = None
    # The match is over, and the table had not gone on to the next of its series.
    awaits_next_match: bool = False
    # Those who had left, and whose seats won without them.
    won_without: tuple[str, ...] = ()
    # Its table was closed, or it was put away, so it is resumed only when it is asked for.
    is_closed: bool = False

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.players]

    @property
    def winners(self) -> list[str]:
        return [each.name for each in self.players if each.won]

    @property
    def winning_seats(self) -> list[str]:
        """The names in the seats that won, whoever played them."""
        return [each.name for each in self.players if each.won or each.name in self.won_without]

    @property
    def left(self) -> list[str]:
        return [each.name for each in self.players if each.has_left]

    @property
    def can_go_on(self) -> bool:
        return self.state != "finished" and not self.is_outranked

    @property
    def can_resume(self) -> bool:
        """Whether the match can go on, or else its series."""
        return self.can_go_on or (self.awaits_next_match and not self.is_outranked)

    @property
    def is_open(self) -> bool:
        """Whether Resume offers it unasked."""
        is_series_open = self.awaits_next_match and not self.is_outranked and not self.is_closed
        return self.state == "unfinished" or is_series_open


def players_of(
    table: Table, history: MatchHistory, own_key: bytes, own_name: str
) -> tuple[PlayerSummary, ...]:
    """Sum up each player, in the order of their seats. The journal is that of `own_key`."""
    # A lobby has no places.
    placed = places(table.board, history.exits) or [
        Place(0, seat, None) for seat in range(len(table.players))
    ]
    rows = [(table.players[place.seat], place) for place in sorted(placed, key=lambda each: each.seat)]
    # Whoever has left, and whose seat a newcomer has taken, is placed below all the seats.
    played = (name for hand in history.hands for name, each in hand.players.items() if each.is_here)
    replaced = [name for name in dict.fromkeys(played) if all(each.name != name for each in table.players)]
    rows += [
        (Player(name, b"", "left"), Place(len(placed) + 1, -1, None, has_left=True)) for name in replaced
    ]
    people, players = _people(table, own_key, own_name), []
    for player, place in rows:
        hands = [hand.players[player.name] for hand in history.hands if player.name in hand.players]
        hands = [each for each in hands if each.is_here or not place.has_left]
        players.append(
            PlayerSummary(
                player.name,
                is_bot=player.key is None,
                place=place.number,
                won=place.seat in table.board.winners and not place.has_left,
                hands=len(hands),
                hands_lost=sum(each.lost for each in hands),
                level=player.level,
                has_left=place.has_left,
                person=people.get(folded(player.name), player.name),
                sums_right=player.sums.right if player.sums else 0,
                sums=player.sums.asked if player.sums else 0,
            )
        )
    return tuple(players)


def _people(table: Table, own_key: bytes, own_name: str) -> dict[str, str]:
    """Swap two names if the host put a number after ours, because somebody else of that name came first."""
    seat = table.seat_of(own_key)
    numbered = None if seat is None else re.fullmatch(r"(.+) \d+", table.players[seat].name)
    if (
        numbered
        and folded(own_name) != folded(numbered[0])
        and folded(own_name).startswith(folded(numbered[1]))
    ):
        return {folded(numbered[0]): own_name, folded(own_name): numbered[0]}
    return {}
