"""The English sentence that travels with each code, for a peer that has no words of its own for it."""

from ono99lan.model.error_codes import GoodbyeCode, RefusalCode
from ono99lan.wire.messages import Goodbye, Refused, Said, Say


def N_(english: str) -> str:
    """Marks a sentence for gettext. `text/` shows these same sentences, translated."""
    return english


REFUSALS: dict[str, str] = {
    "not_in_hand": N_("You do not hold that card. Choose one of your own."),
    "ono_unplayable": N_("In this edition an O'NO 99 card is stuck in your hand. Play another card."),
    "double_first": N_("A Double Play cannot be the first of your two cards. Play another card first."),
    "too_high": N_("That card would make 99 or more, which this edition does not allow. Play another card."),
    "no_redraw": N_("You can only redraw in the modern edition, with four O'NO 99 cards. Play a card."),
    "not_playing": N_("No hand is being played right now. Wait for the deal."),
    "not_your_turn": N_("It is not your turn. Wait until it is."),
    "no_draw": N_("You have no card to draw right now."),
    "stale": N_("The table had moved on when that arrived. Look again, and make your move."),
    "paused": N_("The game is paused. Wait for the host to go on."),
    "no_seat": N_("You are watching, so you cannot do that. Ask for a seat with: sit"),
    "wrong_time": N_("That cannot be done at this point of the match."),
    "chat_too_fast": N_("You are chatting too fast. Wait a moment, and say it again."),
    "fault": N_("The host's game met a fault of its own. If you had just done something, do it again."),
    "not_allowed": N_("Only the host, or whoever runs the table, can do that. Ask them in the chat."),
    "too_soon": N_("It is too soon for that. Give them a little longer, and try again."),
    "seat_not_free": N_("That player is here, or somebody else has asked for their seat. Ask at the table."),
    "claim_denied": N_("You were not given that seat. Ask whoever runs the table."),
}
GOODBYES: dict[str, str] = {
    "malformed": N_("A message could not be read. Install the newest ono99lan on both computers."),
    "too_big": N_("A message was over the size limit. Install the newest ono99lan on both computers."),
    "unexpected": N_("A message came at the wrong time. Install the newest ono99lan on both computers."),
    "unsupported": N_("A message needs a newer ono99lan. The computer that received it has to upgrade."),
    "too_fast": N_("Messages came too fast. Join again, and send fewer."),
    "too_slow": N_("The other side was silent for too long. Check the Wi-Fi, and try again."),
    "busy": N_("The table has too many connections right now. Try again in a moment."),
    "bad_signature": N_("A signature was wrong, so somebody may be in between. Try another network."),
    "version": N_("The two games have no protocol version in common."),
    "unknown_rule": N_("This table plays a rule that your ono99lan does not know. You have to upgrade."),
    "not_hosting": N_("That computer is not hosting the table. Run: ono99lan list"),
    "wrong_code": N_("That is not the table's code. Ask the host for it, and try again."),
    "slow_down": N_("Too many wrong codes have been tried. Wait a minute, and try again."),
    "full": N_("The table is full. Wait for a seat with --queue, or watch with --watch."),
    "no_room_to_watch": N_("The table has as many watchers as it can take. Try again later."),
    "removed": N_("The host removed you from this table. Only the host can undo that."),
    "replaced": N_("Your seat was taken back from another window or computer. Play on there."),
    "closed": N_("The host closed the table."),
}
ADJOURNED = N_("The host has stopped for tonight, and the match is saved. To go on, everyone chooses Resume.")
SEAT_GIVEN = N_("Your seat has been given to another device. Play on there, or join again as somebody new.")
HOST_IS_OLDER = N_("The two games have no protocol version in common. The host has to upgrade ono99lan.")
CALLER_IS_OLDER = N_("The two games have no protocol version in common. You have to upgrade ono99lan.")
_PAUSE_PLEASE = N_("Can we pause, please?")
_ARE_YOU_THERE = N_("{name}, are you there?")


def refused(code: RefusalCode) -> Refused:
    return Refused(code, REFUSALS[code])


def goodbye(code: GoodbyeCode, text: str = "", branch: bytes | None = None) -> Goodbye:
    return Goodbye(code, text or GOODBYES[code], branch)


def pause_request() -> Say:
    return Say(_PAUSE_PLEASE, "pause")


def nudge(by: str, name: str, seat: int) -> Said:
    return Said(by, _ARE_YOU_THERE.format(name=name), "nudge", seat)


def adjourned(branch: bytes | None) -> Goodbye:
    """Its code makes a guest stop dialling, and keep its seat."""
    return Goodbye("replaced", ADJOURNED, branch, adjourned=True)


def seat_given(branch: bytes | None) -> Goodbye:
    return Goodbye("replaced", SEAT_GIVEN, branch, seat_given=True)
