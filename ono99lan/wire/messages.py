"""Every message. The peer that dialled is the caller, and the one that answered is the listener."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from ono99lan.model import limits
from ono99lan.model.fields import (
    Addresses,
    Branches,
    Bytes32,
    Chat,
    Contact,
    HasText,
    Id,
    Key,
    Milliseconds,
    Name,
    Port,
    Sentence,
    Signature,
    Signed,
    Word,
)
from ono99lan.model.split import EntryId, Forks, Movers, Rival, Summary
from ono99lan.model.table import Listing, Watcher
from ono99lan.rules.cards import Card, Move
from ono99lan.rules.events import Count, Held, SeatNumber

VERSIONS = (1,)
Pake = Annotated[bytes, Meta(min_length=33, max_length=33)]


class EntryBody(Struct, frozen=True):
    """What the host signs for each step of the log."""

    term: Count
    n: Count
    events: tuple[dict[str, Any], ...]


class ReceiptBody(Struct, frozen=True):
    """What the host signs to say which cards a seat held after entry `n`."""

    term: Count
    n: Count
    seat: SeatNumber
    cards: Held


class Secret(Struct, frozen=True):
    """The face-down cards after entry `n`. `contribution` is None once a hand cannot be checked."""

    term: Count
    n: Count
    held: tuple[Held, ...]
    pile: tuple[Card, ...]
    seed: Bytes32
    reshuffles: Annotated[int, Meta(ge=0, lt=2**24)]
    contribution: Bytes32 | None


class DeckPart(Struct, frozen=True):
    """One point of a sharing of the dealer's contribution, for the deal that `snapshot` began."""

    snapshot: Bytes32
    sharing: Id
    needed: Annotated[int, Meta(ge=1, le=255)]
    x: Annotated[int, Meta(ge=1, le=255)]
    y: Annotated[bytes, Meta(min_length=33, max_length=33)]


DeckParts = Annotated[tuple[DeckPart, ...], Meta(max_length=limits.PARTS)]


class Message(Struct, frozen=True, tag_field="type"):
    pass


class Hello(Message, frozen=True, tag="hello"):
    versions: tuple[Count, ...]
    nonce: Bytes32


class Greeting(Message, frozen=True, tag="greeting"):
    version: Count
    table: Listing
    hosting: bool
    nonce: Bytes32
    key: Key
    signature: Signature


class Identify(Message, frozen=True, tag="identify"):
    key: Key
    signature: Signature
    wants_proof: bool = False


class CodeAsked(Message, frozen=True, tag="code_asked"):
    pake: Pake


class CodeGiven(Message, frozen=True, tag="code_given"):
    pake: Pake
    proof: Bytes32


class CodeAccepted(Message, frozen=True, tag="code_accepted"):
    proof: Bytes32


class Role(Message, frozen=True, tag="role"):
    role: Literal["host", "guest", "lost"]
    term: Count
    branches: Branches
    host: Contact | None

    @property
    def branch(self) -> bytes | None:
        return self.branches[-1] if self.branches else None


class Sit(Message, HasText, frozen=True, tag="sit"):
    name: Name
    knows: tuple[Word, ...]
    watch: bool = False
    addresses: Addresses = ()
    port: Port = 0
    branch: Id | None = None
    promised: Count = 0
    term: Count = 0
    n: Count = 0


class Welcome(Message, frozen=True, tag="welcome"):
    entries: Annotated[int, Meta(ge=1, lt=2**31)]
    receipt: Signed | None
    takes_orders: bool | UnsetType = UNSET


class Entry(Message, frozen=True, tag="entry"):
    body: bytes
    signature: Signature
    receipt: Signed | None = None


class Play(Message, frozen=True, tag="play"):
    term: Count
    move: Count
    card: Move


class Draw(Message, frozen=True, tag="draw"):
    term: Count
    move: Count


class Ready(Message, frozen=True, tag="ready"):
    hand_number: Count


class AskRematch(Message, frozen=True, tag="ask_rematch"):
    pass


class AskSeat(Message, frozen=True, tag="ask_seat"):
    pass


class Claim(Message, frozen=True, tag="claim"):
    key: Key


class AskName(Message, HasText, frozen=True, tag="ask_name"):
    name: Name


class GiveOrder(Message, frozen=True, tag="order"):
    order: dict[str, Any]


class AtEntrance(Message, frozen=True, tag="entrance"):
    """Whether somebody is on their way in: at that laptop from a guest, and at any from the host."""

    arriving: bool


class Back(Message, frozen=True, tag="back"):
    pass


class TookHint(Message, frozen=True, tag="took_hint"):
    move: Count


class DidSum(Message, frozen=True, tag="did_sum"):
    move: Count
    right: bool


class Say(Message, HasText, frozen=True, tag="say"):
    """With `asks`, the text is only for a peer that does not know that word."""

    text: Chat
    asks: Word | UnsetType = UNSET


class Said(Message, HasText, frozen=True, tag="said"):
    name: Name
    text: Chat
    asks: Word | UnsetType = UNSET
    seat: SeatNumber | UnsetType = UNSET


class Watchers(Message, frozen=True, tag="watchers"):
    watchers: tuple[Watcher, ...]


class Clock(Message, frozen=True, tag="clock"):
    """What the table waits for: `none`, `turn`, `grace`, `deal`, `voters` or `players`."""

    kind: Word
    seat: SeatNumber | None = None
    ms: Milliseconds = 0


class Contribute(Message, frozen=True, tag="contribute"):
    deal: Count


class Commit(Message, frozen=True, tag="commit"):
    deal: Count
    commitment: Bytes32


class Open(Message, frozen=True, tag="open"):
    deal: Count
    contribution: Bytes32


class Part(Message, frozen=True, tag="part"):
    part: DeckPart


class Ping(Message, frozen=True, tag="ping"):
    token: Count


class Pong(Message, frozen=True, tag="pong"):
    token: Count
    n: Count = 0


class Leave(Message, frozen=True, tag="leave"):
    pass


class Refused(Message, HasText, frozen=True, tag="refused"):
    """A request is turned down, and the link stays."""

    code: Word
    text: Sentence


class Goodbye(Message, HasText, frozen=True, tag="goodbye", omit_defaults=True):
    """The link is about to close, and this is why."""

    code: Word
    text: Sentence
    branch: Id | None = None
    adjourned: bool = False
    seat_given: bool = False


class Handover(Message, frozen=True, tag="handover", omit_defaults=True):
    heir: Key
    backed: bool
    secret: Secret | None
    stays: bool = False


class Support(Message, frozen=True, tag="support"):
    promised: Count
    term: Count


class Canvass(Message, frozen=True, tag="canvass"):
    new_term: Count
    term: Count
    n: Count


class Vote(Message, frozen=True, tag="vote"):
    new_term: Count


class Elected(Message, frozen=True, tag="elected"):
    new_term: Count


class Cards(Message, frozen=True, tag="cards", omit_defaults=True):
    """All that a laptop knows of the face-down cards. `carried` are the receipts of its other seats."""

    new_term: Count
    receipt: Signed | None
    parts: DeckParts = ()
    carried: Annotated[tuple[Signed, ...], Meta(max_length=limits.RECEIPTS)] = ()
    secret: Secret | None = None


class GoOn(Message, frozen=True, tag="go_on"):
    pass


class TurnAround(Message, frozen=True, tag="turn_around"):
    pass


class AskPhonePage(Message, frozen=True, tag="ask_phone_page"):
    pass


class PhonePage(Message, frozen=True, tag="phone_page"):
    port: Port
    invitation: Word


class Line(Message, frozen=True, tag="line", omit_defaults=True):
    """How the listener's branch of the match stands."""

    branches: Branches
    forks: Forks
    last: EntryId
    moved: EntryId
    voters: tuple[Key, ...]
    present: tuple[Key, ...]
    summary: Summary | None
    moves: Count = 0
    movers: Movers = ()


class Rivals(Message, frozen=True, tag="rivals"):
    rivals: Annotated[tuple[Rival, ...], Meta(max_length=limits.RIVALS)]


class Moving(Message, frozen=True, tag="moving"):
    to: Rival
