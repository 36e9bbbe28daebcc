"""The records of a journal. `docs/journal.md` has their format, which is frozen."""

from msgspec import Struct
from msgspec.structs import replace

from ono99lan.model.fields import Bytes32, Id, Signed
from ono99lan.wire.messages import DeckPart, Secret


class _Record(Struct, frozen=True, tag_field="kind", omit_defaults=True):
    pass


class Origin(Struct, frozen=True):
    """The journal of the solo game that this table's match of that number goes on from.

    It is known by when it `started`. Release 1.1 gave only its `file`.
    """

    file: str
    match_number: int
    started: int = 0


class Identity(_Record, frozen=True, tag="identity"):
    table: Id
    secret_key: Bytes32
    name: str
    code: str | None = None
    watch: bool = False
    headless: bool = False
    solo: bool = False
    port: int = 0
    start_at: int | None = None
    origin: Origin | None = None


class Visit(Struct, frozen=True):
    """The highest terms that this peer followed and promised on a branch that it has left."""

    branch: Id | None
    followed: int
    promised: int


class Promise(_Record, frozen=True, tag="promise"):
    """No host of a term before this one will be followed. Whoever has `left` does not vote."""

    term: int = 0
    left: bool = False
    visits: tuple[Visit, ...] = ()


class Contribution(_Record, frozen=True, tag="contribution"):
    """This peer's part in a deal. `opened_for` is a digest of the commitments that it was opened against."""

    snapshot: Bytes32  # a digest of the entry that began the deal, whose number another branch may share
    hand: tuple[int, int]  # the match's number, and the hands played in it
    value: Bytes32
    second_try: bool = False
    opened_for: Bytes32 | None = None


class CarriedSeat(Struct, frozen=True):
    name: str
    secret_key: Bytes32


class Mute(Struct, frozen=True, omit_defaults=True):
    """Somebody whose chat the seat `by` hides. Once they have gone, it hides others at their `address`."""

    by: Bytes32
    name: str
    key: Bytes32 | None = None
    address: str | None = None


class Carried(Struct, frozen=True, omit_defaults=True):
    """The others who play through this laptop, the `port` and `invitation` of its page, and every mute.

    `phones` is only read: release 1.1 kept their secrets there, where now it is enough that it `had_phones`.
    """

    companions: tuple[CarriedSeat, ...] = ()
    phones: tuple[CarriedSeat, ...] = ()
    port: int = 0
    invitation: str = ""
    mutes: tuple[Mute, ...] = ()
    had_phones: bool = False
    # The key of each seat that has chosen whether to do its own sums, and the choice.
    sums: tuple[tuple[Bytes32, bool], ...] = ()

    @property
    def has_phones(self) -> bool:
        return self.had_phones or bool(self.phones)

    def with_new_key(self, old: bytes, new: bytes) -> "Carried":
        """Follow a seat to another device, with its choice of sums and the mutes by it and of it."""
        mutes = tuple(
            replace(each, by=new if each.by == old else each.by, key=new if each.key == old else each.key)
            for each in self.mutes
        )
        sums = tuple((new if key == old else key, is_on) for key, is_on in self.sums)
        return replace(self, mutes=mutes, sums=sums)


class Logged(_Record, frozen=True, tag="logged"):
    """Entries that replace any of the same number or later. `receipts` are those of carried seats."""

    entries: tuple[Signed, ...] = ()
    receipt: Signed | None = None
    secret: Secret | None = None
    part: DeckPart | None = None
    carried: Carried | None = None
    receipts: tuple[Signed, ...] = ()


class Chapter(_Record, frozen=True, tag="chapter"):
    """Entries from a snapshot on. Nothing before it is needed to go on playing."""

    match_number: int
    promise: Promise
    entries: tuple[Signed, ...]
    receipt: Signed | None = None
    secret: Secret | None = None
    carried: Carried | None = None
    receipts: tuple[Signed, ...] = ()


class Ended(_Record, frozen=True, tag="ended"):
    """This match is resumed only when it is asked for by name.

    If it was not `closed`, the table went on to another journal. `set_aside` ends a copy of the journal,
    which keeps a branch that this peer has left. After `seat_given` its key is of no more use at the table.
    """

    closed: bool = False
    put_away: bool = False
    set_aside: bool = False
    seat_given: bool = False


PUT_AWAY = Ended(closed=True, put_away=True)
SET_ASIDE = Ended(closed=True, put_away=True, set_aside=True)


Record = Identity | Promise | Contribution | Logged | Chapter | Ended
