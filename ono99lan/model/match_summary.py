"""A recorded match in brief, as My matches lists it and the record counts it."""

from typing import Literal

from msgspec import Struct

from ono99lan.model.match_history import MatchHistory
from ono99lan.model.places import places
from ono99lan.model.table import Table

# One that has `stopped` has no result: its table was closed.
# One that is `set_aside` is a branch that was left, and counts in no stats.
MatchState = Literal["finished", "unfinished", "put_away", "set_aside", "stopped"]


class PlayerSummary(Struct, frozen=True, array_like=True):
    """`hands` are those that this computer saw them play to the end."""

    name: str
    is_bot: bool
    place: int = 0
    won: bool = False
    hands: int = 0
    hands_lost: int = 0


class MatchSummary(Struct, frozen=True):
    """`started` is local time, in ISO 8601. `goes_on_from` is the file of the solo game that it began as."""

    file: str
    started: str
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
    goes_on_from: str | None = None
    # For each person, the real choices and the mistakes among them. None until they have been counted.
    mistakes: dict[str, tuple[int, int]] | None = None
    # Together these tell two journals of one seat on one branch.
    branch: bytes | None = None
    own_key: bytes | None = None
    was_set_aside: bool = False
    # Another journal has the result that counts, or more of this branch. So it is only for replaying.
    is_outranked: bool = False

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.players]

    @property
    def winners(self) -> list[str]:
        return [each.name for each in self.players if each.won]

    @property
    def can_go_on(self) -> bool:
        return self.state != "finished" and not self.is_outranked


def players_of(table: Table, match_history: MatchHistory) -> tuple[PlayerSummary, ...]:
    """In their seats' order."""
    place_of = {each.seat: each.number for each in places(table.board, match_history.exits)}
    players = []
    for seat, player in enumerate(table.players):
        hands = [hand.players[player.name] for hand in match_history.hands if player.name in hand.players]
        players.append(
            PlayerSummary(
                player.name,
                is_bot=player.key is None,
                place=place_of.get(seat, 0),
                won=seat in table.board.winners,
                hands=len(hands),
                hands_lost=sum(each.lost for each in hands),
            )
        )
    return tuple(players)
