"""All that a person can ask of a table. A command names what it was aimed at, in case that has gone."""

from msgspec import Struct

from ono99lan.model.fields import Key, Name, Word
from ono99lan.model.table import Options
from ono99lan.rules.cards import Card, Move
from ono99lan.rules.editions import Rules

# The match, the hand, the number of the move and the cards held: one chance to play.
TurnId = tuple[int, int, int, tuple[Card, ...]]


class Person(Struct, frozen=True):
    """A bot has no key and not every host tells a watcher's, so those two go by their unique names."""

    name: Name
    key: Key | None = None


class PlayCard(Struct, frozen=True):
    """With no `turn`, it is for the turn in which it is given. `sum_was_right` is None if none was asked."""

    move: Move
    turn: TurnId | None = None
    sum_was_right: bool | None = None


class DrawCard(Struct, frozen=True): ...


class BeReady(Struct, frozen=True): ...


class SendChat(Struct, frozen=True):
    text: str


class RequestRematch(Struct, frozen=True): ...


class RequestSeat(Struct, frozen=True): ...


class ClaimSeat(Struct, frozen=True):
    """Ask for the seat and the cards of a player who is away."""

    person: Person


class Rename(Struct, frozen=True):
    name: str


class RequestPause(Struct, frozen=True): ...


class ComeBack(Struct, frozen=True):
    """Take the seat back from the bot that the host put in it."""


class RequestHint(Struct, frozen=True): ...


class TakeOver(Struct, frozen=True): ...


class FollowRival(Struct, frozen=True):
    """`host` is the key of that branch's host. With none, it is the main branch, or else the next best."""

    host: bytes | None = None


class Quit(Struct, frozen=True):
    """A host may name its `heir`, and so gives the table away for good."""

    heir: Person | None = None


class Adjourn(Struct, frozen=True, tag="adjourn"): ...


class CloseTable(Struct, frozen=True): ...


class StartMatch(Struct, frozen=True, tag="start"): ...


class EndMatch(Struct, frozen=True, tag="end"): ...


class Pause(Struct, frozen=True, tag="pause"): ...


class Unpause(Struct, frozen=True, tag="unpause"): ...


class SkipToResult(Struct, frozen=True, tag="skip"):
    """Bots play the rest of the match at once, for those who are away too."""


class SetRules(Struct, frozen=True, tag="set_rules"):
    rules: Rules
    options: Options


class AddBot(Struct, frozen=True, tag="add_bot"):
    """With no `level`, it gets the table's."""

    level: Word | None = None


class SetBotLevel(Struct, frozen=True, tag="set_level"):
    person: Person
    level: Word | None = None


class Remove(Struct, frozen=True, tag="remove"):
    person: Person


class Readmit(Struct, frozen=True, tag="readmit"):
    person: Person


class GiveTokens(Struct, frozen=True, tag="give"):
    """A negative number takes them back. In a score match, each is a head start in points."""

    person: Person
    tokens: int = 1


class SeatWatcher(Struct, frozen=True, tag="seat"):
    """`instead` is the bot that makes room, if one has to."""

    person: Person
    instead: Person | None = None


class RetireBot(Struct, frozen=True, tag="retire"):
    person: Person


class KeepBot(Struct, frozen=True, tag="keep"):
    person: Person


class StandIn(Struct, frozen=True, tag="stand_in"):
    person: Person


class Nudge(Struct, frozen=True, tag="nudge"):
    person: Person


class Promote(Struct, frozen=True, tag="promote"):
    person: Person


class AnswerClaim(Struct, frozen=True, tag="answer_claim"):
    """Say whether the watcher with the key `claimant` gets this person's seat."""

    person: Person
    is_granted: bool
    claimant: Key


# What any seat may ask of the host.
Request = (
    PlayCard
    | DrawCard
    | BeReady
    | SendChat
    | RequestRematch
    | RequestSeat
    | RequestPause
    | ComeBack
    | ClaimSeat
    | Rename
)
# What `permissions` judges. An order's tag is its name on the wire.
PersonOrder = (
    SetBotLevel
    | Remove
    | Readmit
    | GiveTokens
    | SeatWatcher
    | RetireBot
    | KeepBot
    | StandIn
    | Nudge
    | Promote
    | AnswerClaim
)
Order = StartMatch | EndMatch | Pause | Unpause | SkipToResult | SetRules | AddBot | Adjourn | PersonOrder
LeavingCommand = Quit | CloseTable
TableCommand = Request | RequestHint | TakeOver | FollowRival | LeavingCommand | Order
