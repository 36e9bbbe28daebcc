"""The codes that a peer is turned down with, and the sentence that goes with each."""

from typing import Literal

from ono99lan.rules.moves import REASONS, Reason
from ono99lan.wire.messages import Goodbye, Refused

RefusalCode = Literal[Reason, "stale", "paused", "no_seat", "wrong_time", "chat_too_fast"]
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

_TABLE_REFUSALS: dict[RefusalCode, str] = {
    "stale": "The table had moved on when that arrived. Look again, and make your move.",
    "paused": "The game is paused. Wait for the host to go on.",
    "no_seat": "You are watching, so you cannot do that. Ask for a seat with: sit",
    "wrong_time": "That cannot be done at this point of the match.",
    "chat_too_fast": "You are chatting too fast. Wait a moment, and say it again.",
}
REFUSALS: dict[str, str] = {str(code): text for code, text in (*REASONS.items(), *_TABLE_REFUSALS.items())}

_UPGRADE = "Install the newest ono99lan on both computers."
GOODBYES: dict[GoodbyeCode, str] = {
    "malformed": f"A message could not be read. {_UPGRADE}",
    "too_big": f"A message was over the size limit. {_UPGRADE}",
    "unexpected": f"A message came at the wrong time. {_UPGRADE}",
    "unsupported": "A message needs a newer ono99lan. The computer that received it has to upgrade.",
    "too_fast": "Messages came too fast. Join again, and send fewer.",
    "too_slow": "The other side was silent for too long. Check the Wi-Fi, and try again.",
    "busy": "The table has too many connections right now. Try again in a moment.",
    "bad_signature": "A signature was wrong, so somebody may be in between. Try another network.",
    "version": "The two games have no protocol version in common.",
    "unknown_rule": "This table plays a rule that your ono99lan does not know. You have to upgrade.",
    "not_hosting": "That computer is not hosting the table. Run: ono99lan list",
    "wrong_code": "That is not the table's code. Ask the host for it, and try again.",
    "slow_down": "Too many wrong codes have been tried. Wait a minute, and try again.",
    "full": "The table is full. Ask the host to make room, or watch with --watch.",
    "no_room_to_watch": "The table has as many watchers as it can take. Try again later.",
    "removed": "The host removed you from this table. Only the host can undo that.",
    "replaced": "Your seat was taken back from another window or computer. Play on there.",
    "closed": "The host closed the table.",
}
# After one of these from its host, a guest does not call again.
FINAL_GOODBYES = ("version", "unknown_rule", "wrong_code", "full", "removed", "replaced", "closed")


class ProtocolError(Exception):
    """The other peer broke the protocol. It is told the code and dropped."""

    def __init__(self, code: GoodbyeCode, detail: str = "") -> None:
        super().__init__(detail or code)
        self.code: GoodbyeCode = code


def refused(code: RefusalCode) -> Refused:
    return Refused(code, REFUSALS[code])


def goodbye(code: GoodbyeCode, more: str = "") -> Goodbye:
    return Goodbye(code, f"{GOODBYES[code]} {more}")
