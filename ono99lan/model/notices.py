"""What a seat is told that is not in the log. `player/seat/notices.py` has their specs."""

from typing import Literal

from msgspec import Struct

from ono99lan.addresses import PhoneLink
from ono99lan.bots.advice import Advice
from ono99lan.errors import UserError
from ono99lan.model.commands import Person
from ono99lan.model.events import ShownEvent
from ono99lan.model.split import Rival
from ono99lan.model.table import Table

LossCause = Literal["silence", "handover", "promotion", "resumed", "following", "moved", "going_on"]
LostAdvice = Literal["wait", "take_over", "offline", "not_found"]
Doubt = Literal[
    "stopped", "reshuffled", "no_deal", "not_revealed", "part_missing", "own_part_missing", "dealt_twice",
    "missed", "deal_abandoned",
]  # fmt: skip
Discrepancy = Literal[
    "standings", "winner", "commitments_changed", "dealer_changed", "parts_out_of_order", "part_changed",
    "played_before_deal", "own_cards", "card_not_dealt", "card_not_allowed", "draw_not_allowed", "total",
    "cards_shown", "result", "sequel", "signature",
]  # fmt: skip


class Joined(Struct, frozen=True): ...


class Rejoined(Struct, frozen=True): ...


class HostLost(Struct, frozen=True):
    cause: LossCause


class StillLost(Struct, frozen=True):
    """The host has been gone for long enough that the player should be told what to do."""

    advice: LostAdvice


class RivalFound(Struct, frozen=True):
    """The match goes on along another branch too. Of several, this is the one with the best claim."""

    rival: Rival


class GivingWay(Struct, frozen=True):
    """This player chose to take over, and another computer is better placed to."""

    name: str | None


class NoHeir(Struct, frozen=True):
    """No guest can be dialled, so nobody could take over from this host."""


class LaptopsMissing(Struct, frozen=True):
    """A host is back without those in its view's `missing`, who may have gone on with the match."""


class AlreadyEnded(Struct, frozen=True):
    """The match that this player has come back to is over. `left` are the seats whose people left it."""

    table: Table
    left: frozenset[int]


class RivalGone(Struct, frozen=True): ...


class Refusal(Struct, frozen=True):
    """By the protocol's code. `text` is the host's own sentence, for a code from a later release."""

    code: str
    text: str = ""


class Declined(Struct, frozen=True):
    """This laptop would not carry out a command."""

    error: UserError


class Problem(Struct, frozen=True):
    """Something went wrong, and play goes on."""

    error: UserError


class SumChecked(Struct, frozen=True):
    """A card makes this `total`. One that `is_kept` would lose, and stays in the hand."""

    total: int
    was_right: bool
    is_kept: bool


class OwnSumsChanged(Struct, frozen=True):
    on: bool


class ChatHeard(Struct, frozen=True):
    name: str
    text: str


class PauseAsked(Struct, frozen=True):
    name: str


class Nudged(Struct, frozen=True):
    """Somebody called `name` wants the attention of this seat."""

    name: str
    seat: int


class HeadStartPromised(Struct, frozen=True):
    name: str


class ClockChanged(Struct, frozen=True):
    was_stalled: bool


class WatchersChanged(Struct, frozen=True): ...


class EntranceChanged(Struct, frozen=True): ...


class SeatPromised(Struct, frozen=True):
    name: str


class MuteChanged(Struct, frozen=True):
    name: str
    muted: bool


class BellChanged(Struct, frozen=True):
    on: bool


class LanguageChanged(Struct, frozen=True): ...


class PhonesInvited(Struct, frozen=True):
    """`others` are the links at this laptop's other addresses."""

    link: PhoneLink
    others: tuple[PhoneLink, ...] = ()
    is_on_ipv6_only: bool = False


class PhonesAtTable(Struct, frozen=True):
    """Another laptop carries a phone, which may have to come to this one."""


class NoPhoneYet(Struct, frozen=True):
    """Phones were invited a while ago, and none has reached this laptop."""

    port: int


class SeatClaimed(Struct, frozen=True):
    """A watcher says that this person's seat is their own, and this seat may answer."""

    person: Person


class NamesakeAway(Struct, frozen=True):
    """This newcomer has the name of a player who is away, and may be them."""

    person: Person


class CardsChanged(Struct, frozen=True):
    """At a shared keyboard, what is on show has changed with no event."""


class Hint(Struct, frozen=True):
    advice: Advice


class Verified(Struct, frozen=True):
    hand_number: int


class Unchecked(Struct, frozen=True):
    hand_number: int
    doubt: Doubt


class Mismatch(Struct, frozen=True):
    """`facts` are the names, cards and numbers that differed."""

    hand_number: int
    discrepancy: Discrepancy
    facts: dict[str, object] = {}


Verdict = Verified | Unchecked | Mismatch
Notice = (
    Joined | Rejoined | HostLost | StillLost | RivalFound | RivalGone | Refusal | Declined | Problem
    | ClockChanged | WatchersChanged | SeatPromised | MuteChanged | BellChanged | Hint | GivingWay | NoHeir
    | PhonesInvited | PhonesAtTable | NoPhoneYet | SeatClaimed | CardsChanged | PauseAsked | Nudged
    | HeadStartPromised | LanguageChanged | LaptopsMissing | AlreadyEnded | ChatHeard | NamesakeAway
    | EntranceChanged | SumChecked | OwnSumsChanged | Verdict
)  # fmt: skip
TableUpdate = ShownEvent | Notice
