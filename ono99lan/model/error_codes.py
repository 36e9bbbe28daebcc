"""The codes that a peer is turned down with. `protocol/v1/errors.md` explains each."""

from typing import Literal

from ono99lan.rules.moves import BarReason

RefusalCode = Literal[
    BarReason,
    "stale",
    "paused",
    "no_seat",
    "wrong_time",
    "chat_too_fast",
    "fault",
    "not_allowed",
    "too_soon",
    "seat_not_free",
    "claim_denied",
]
GoodbyeCode = Literal[
    "malformed",
    "too_big",
    "unexpected",
    "unsupported",
    "too_fast",
    "too_slow",
    "busy",
    "bad_signature",
    "version",
    "unknown_rule",
    "not_hosting",
    "wrong_code",
    "slow_down",
    "full",
    "no_room_to_watch",
    "removed",
    "replaced",
    "closed",
]
# After one of these from its host, a guest does not call again.
FINAL_GOODBYES = ("version", "unknown_rule", "wrong_code", "full", "removed", "replaced", "closed")


class ProtocolError(Exception):
    """The other peer broke the protocol. It is told the code and dropped. `detail` is for the trace."""

    def __init__(self, code: GoodbyeCode, detail: str = "") -> None:
        super().__init__(detail or code)
        self.code: GoodbyeCode = code
