"""What is said of each notice."""

from typing import assert_never

from ono99lan.model import notices as n
from ono99lan.model.seat_view import SeatView
from ono99lan.text.actions import AWAITING_PLAYERS
from ono99lan.text.advice import hint_text
from ono99lan.text.errors import error_text, refusal_text
from ono99lan.text.language import N_, _, ngettext, sentences, with_note
from ono99lan.text.screen import PHRASES
from ono99lan.text.split import may_have_gone_on, rival_text, who_is_awaited, won
from ono99lan.text.verdicts import verdict_text
from ono99lan.text.words import SOMEBODY, all_of, name_of, table_title, wish

_MOST_WATCHERS_NAMED = 8
NOT_ENCRYPTED = N_("A phone's link is not encrypted, and this computer could see its cards.")
NO_NETWORK = N_("This computer is on no network, so no phone can reach it. Join a Wi-Fi, or a hotspot.")
NO_PHONE_YET = N_(
    "No phone has come yet. Is it on this Wi-Fi, with its mobile data off? "
    "A firewall has to let in TCP port {port}: ono99lan doctor says how."
)
# Translators: name your own language here.
NOW_SPOKEN = N_("The game now speaks English to you.")
SEAT_CLAIMED = N_("A phone asks for {name}'s seat back. Whoever gets it sees {name}'s cards.")
LOST: dict[n.LossCause, N_] = {
    "silence": N_("The host is not answering. Looking for the table."),
    "handover": N_("The host has left, and is handing the table over."),
    "promotion": N_("The table is changing hands."),
    "following": N_("Going over to the other table of this match."),
    "moved": N_("The host has gone over to the other table of this match."),
    "going_on": N_("Going on without those who are away."),
    "resumed": N_("Looking for your table. If everyone stopped, its host has to resume too."),
}
STILL_LOST: dict[n.LostAdvice, N_] = {
    "wait": N_("Still looking. Check your Wi-Fi, and wait."),
    "take_over": N_("Still looking. Check your Wi-Fi and wait, or go on without the others: takeover"),
    "offline": N_("This computer is off the network. Reconnect it, and wait: the others may be playing on."),
    "not_found": N_(
        "To go on without them, type: takeover. If the match went on without you, type: put away"
    ),
}


def notice_text(notice: n.Notice, view: SeatView | None) -> str:
    if isinstance(notice, n.Declined | n.Problem):
        return error_text(notice.error)
    assert view, "only an error can come before there is a table"
    table, title = view.table, table_title(view.table.name)
    match notice:
        case n.Joined() if len(view.shared) > 1:
            names = all_of([name_of(table, seat) for seat in view.shared])
            return _("{names} are seated at {table}.", table=title, names=names)
        case n.Joined() if view.seat is not None:
            return _("You are seated at {table}, as {name}.", table=title, name=name_of(table, view.seat))
        case n.Joined() if view.role == "host":
            return _("You are dealing at {table}.", table=title)
        case n.Joined():
            return _("You are watching at {table}.", table=title)
        case n.Rejoined():
            return _("You are back at the table.")
        case n.HostLost(cause):
            return LOST[cause]()
        case n.StillLost("not_found"):
            return sentences(who_is_awaited(view), STILL_LOST["not_found"]())
        case n.LaptopsMissing():
            return may_have_gone_on(view)
        case n.AlreadyEnded(winners):
            return sentences(_("The match that you were in has ended."), won(winners))
        case n.StillLost(advice):
            return STILL_LOST[advice]()
        case n.GivingWay(name):
            return _(
                "{name}'s computer has more of this match, so it takes over. If it does not, ask them.",
                name=name or SOMEBODY(),
            )
        case n.NoHeir():
            return _(
                "No other player's computer can be reached, so nobody can take over from you. "
                "If you leave, the match waits until you resume it."
            )
        case n.RivalFound(rival):
            return rival_text(rival, table)
        case n.RivalGone():
            return _("The other table of this match has gone.")
        case n.Refusal(code, text):
            return refusal_text(code, text)
        case n.ChatHeard(name, text):
            return _("{name} says: {words}", name=name, words=_chat(text))
        case n.PauseAsked(name):
            return _("{name} asks for a pause.", name=name)
        case n.Nudged(name, seat) if seat in view.own_seats:
            return _("{you}, are you there? {name} is waiting for you.", name=name, you=name_of(table, seat))
        case n.Nudged(name, seat):
            return _("{name} nudges {other}.", name=name, other=name_of(table, seat))
        case n.HeadStartPromised(name):
            return _("{name}'s head start changes when this hand is over.", name=name)
        case n.ClockChanged(was_stalled):
            return _clock(was_stalled, view)
        case n.WatchersChanged():
            return _watchers(view)
        case n.SeatPromised(name):
            return _("{name} will be dealt in at the next hand.", name=name)
        case n.MuteChanged(name, muted=True):
            return _("You will not see what {name} says.", name=name)
        case n.MuteChanged(name):
            return _("You will see what {name} says.", name=name)
        case n.BellChanged(on):
            return _("The bell is on.") if on else _("The bell is off.")
        case n.LanguageChanged():
            return NOW_SPOKEN()
        case n.PhonesInvited(link):
            no_network = NO_NETWORK() if link.is_loopback else ""
            return sentences(
                no_network, NOT_ENCRYPTED(), _("On a phone on this Wi-Fi, open: {url}", url=link.url)
            )
        case n.PhonesAtTable():
            return _("A phone is at the table. It can play through this computer if its own goes.")
        case n.NoPhoneYet(port):
            return NO_PHONE_YET(port=port)
        case n.SeatClaimed(person):
            return SEAT_CLAIMED(name=person.name)
        case n.CardsChanged():
            return _("The cards on show have changed.")
        case n.Hint(expert):
            return hint_text(expert, view)
        case n.Verified() | n.Unchecked() | n.Mismatch():
            return verdict_text(notice, view.board.rules)
        case _:
            assert_never(notice)


def _chat(words: str) -> str:
    """A ready-made phrase travels in English, so that each person can read it in their own language."""
    return next((each() for each in PHRASES if each.english == words), words)


def _watchers(view: SeatView) -> str:
    if not view.watchers:
        return _("Watching: nobody.")
    names = [with_note(each.name, wish(each)) if each.wants_seat else each.name for each in view.watchers]
    if (more := len(names) - _MOST_WATCHERS_NAMED) > 0:
        names[_MOST_WATCHERS_NAMED:] = [ngettext("{count} more", "{count} more", more)]
    return _("Watching: {names}.", names=all_of(names))


def _clock(was_stalled: bool, view: SeatView) -> str:
    if view.waiting is None and was_stalled and view.table.paused:
        return _("Enough players are back, and the game is still paused.")
    if view.waiting is None:
        return (
            _("Enough players are back, and the game goes on.") if was_stalled else _("No clock is running.")
        )
    left, name = view.seconds_left, name_of(view.table, view.waiting.seat)
    match view.waiting.kind:
        case "turn":
            return ngettext(
                "{name} has {count} second to play.", "{name} has {count} seconds to play.", left, name=name
            )
        case "grace":
            return ngettext(
                "Waiting {count} second for {name}. Then a bot stands in.",
                "Waiting {count} seconds for {name}. Then a bot stands in.",
                left,
                name=name,
            )
        case "deal":
            return ngettext(
                "The next hand is dealt in {count} second, or when everyone is ready.",
                "The next hand is dealt in {count} seconds, or when everyone is ready.",
                left,
            )
        case "voters":
            return _("Too many players are away, so the game is paused until they are back.")
        case "players":
            return AWAITING_PLAYERS(names=all_of(view.table.still_in_and_away))
        case _:
            assert_never(view.waiting.kind)
