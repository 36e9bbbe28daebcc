"""The spec of each notice and event: its sentence, its JSON event, its tone, and where it is shown."""

from typing import Any, Literal, NamedTuple, assert_never

from ono99lan.model import events as e
from ono99lan.model import notices as n
from ono99lan.model.seat_view import SeatView
from ono99lan.model.table import Table
from ono99lan.player.offers.split_words import may_have_gone_on, rival_text, who_is_awaited, won
from ono99lan.rules import events as game
from ono99lan.text.advice import hint_text
from ono99lan.text.errors import error_text, refusal_text
from ono99lan.text.language import Language, LazyText, Text, _, in_lines, sentences
from ono99lan.text.narration import clock_text, event_text, watchers_text, winner_names
from ono99lan.text.shared import (
    ARRIVING,
    IPV6_ONLY,
    NAMESAKE_AWAY,
    NO_NETWORK,
    NO_PHONE_YET,
    NOT_ENCRYPTED,
    NOW_SPOKEN,
    PHRASES,
    SEAT_CLAIMED,
)
from ono99lan.text.verdicts import verdict_text
from ono99lan.text.words import all_of, name_of, other_addresses, table_title

Tone = Literal["aside", "move", "result", "important", "warning", "alarm", "chat"]
# `--json` has them all. What is shown `nowhere` can be seen on the table, or need not be known.
# What is for `lines` is said in `--plain`, and the other front ends show it in their own way.
Shown = Literal["nowhere", "lines", "log", "news", "log_and_news"]
LOST: dict[n.LossCause, Text] = {
    "silence": _("The host is not answering. Looking for the table."),
    "handover": _("The host has left, and is handing the table over."),
    "promotion": _("The table is changing hands."),
    "following": _("Going over to the other table of this match."),
    "moved": _("The host has gone over to the other table of this match."),
    "going_on": _("Going on without those who are away."),
    "resumed": _("Looking for your table. If everyone stopped, its host has to resume too."),
}
_STILL_LOST: dict[n.LostAdvice, Text] = {
    "wait": _("Still looking. Check your Wi-Fi, and wait."),
    "take_over": _("Still looking. Check your Wi-Fi and wait, or go on without the others: takeover"),
    "offline": _("This computer is off the network. Reconnect it, and wait: the others may be playing on."),
    "not_found": _("To go on without them, type: takeover. If the match went on without you, type: put away"),
}


class NoticeSpec(NamedTuple):
    """How one update is told. `event` and `details` are its JSON line, and programs depend on them."""

    text: Text
    event: str = "info"
    shown: Shown = "log"
    tone: Tone = "aside"
    details: dict[str, Any] | None = None


def _narrated(language: Language, event: e.ShownEvent, before: Table, view: SeatView, you: int | None) -> str:
    return language.render(event_text(event, before, view.table, you, view.left))


def narrated(event: e.ShownEvent, before: Table, view: SeatView, you: int | None = None) -> Text:
    """Give an event's sentence, which is not put together unless it is shown."""
    return LazyText(_narrated, event, before, view, you)


def event_spec(event: e.ShownEvent, before: Table, view: SeatView) -> NoticeSpec:
    table = view.table
    text, tag = narrated(event, before, view), str(event.__struct_config__.tag)
    details = {"seat": event.seat} if hasattr(event, "seat") else None
    match event:
        case game.Played(seat, move):
            return NoticeSpec(text, tag, "log", "move", {"seat": seat, "card": move})
        case game.DroppedOut():
            return NoticeSpec(text, tag, "log", "move", details)
        case game.HandEnded(ending, loser, hands, points):
            details = {"ending": ending, "loser": loser, "hands": hands, "points": points}
            return NoticeSpec(text, tag, "log", "result", details)
        case game.MatchEnded():
            return NoticeSpec(text, tag, "log", "result")
        case e.TimedOut(seat) if seat in view.own_seats:
            return NoticeSpec(text, tag, "log_and_news", "alarm", details)
        case e.Reseated():
            return NoticeSpec(text, tag, "log_and_news", "important", details)
        case e.TookOver() | e.RulesChanged() if table.in_match or isinstance(event, e.TookOver):
            return NoticeSpec(text, tag, "log_and_news", "important")
    return NoticeSpec(text, tag, "nowhere" if isinstance(event, e.Readied) else "log", details=details)


def notice_spec(notice: n.Notice, view: SeatView | None) -> NoticeSpec:
    if isinstance(notice, n.Declined):
        return NoticeSpec(error_text(notice.error), "refused", "news", "important", {"code": "command"})
    if isinstance(notice, n.Problem):
        text = in_lines(error_text(notice.error), str(notice.error.facts.get("traceback", "")))
        return NoticeSpec(text, "warning", "log_and_news", "warning")
    assert view, "only an error can come before there is a table"
    match notice:
        case n.Joined():
            return NoticeSpec(_joined(view), "joined")
        case n.Rejoined():
            return NoticeSpec(
                _("You are back at the table."), "back", "nowhere" if view.role == "host" else "log"
            )
        case n.HostLost(cause):
            return NoticeSpec(LOST[cause], "lost", tone="warning")
        case n.StillLost(advice):
            awaited = who_is_awaited(view) if advice == "not_found" else ""
            is_only_watching = advice == "not_found" and not view.may_take_over
            way_on = _STILL_LOST["wait" if is_only_watching else advice]
            return NoticeSpec(sentences(awaited, way_on), shown="lines")
        case n.LaptopsMissing():
            return NoticeSpec(may_have_gone_on(view), "warning")
        case n.AlreadyEnded(table, left):
            text = sentences(_("The match that you were in has ended."), won(winner_names(table, left)))
            return NoticeSpec(text, "info", "log_and_news", "important")
        case n.GivingWay(name):
            text = _(
                "{name}'s computer has more of this match, so it takes over. If it does not, ask them.",
                name=name or _("Somebody"),
            )
            return NoticeSpec(text, "info", "log_and_news", "important")
        case n.NoHeir():
            text = _(
                "No other player's computer can be reached, so nobody can take over from you. "
                "If you leave, the match waits until you resume it."
            )
            return NoticeSpec(text, "warning", "log_and_news", "important")
        case n.RivalFound(rival):
            details: dict[str, Any] = {"name": rival.name or _("Somebody"), "main": rival.main}
            return NoticeSpec(rival_text(rival, view.table), "rival", "log_and_news", details=details)
        case n.RivalGone():
            return NoticeSpec(_("The other table of this match has gone."), shown="log_and_news")
        case n.Refusal(code, hosts_text):
            return NoticeSpec(refusal_text(code, hosts_text), "refused", "news", "important", {"code": code})
        case n.ChatHeard(name, words):
            text = _("{name} says: {words}", name=name, words=chat_words(words))
            return NoticeSpec(text, "said", "log_and_news", "chat", {"name": name, "words": words})
        case n.PauseAsked(name):
            text = _("{name} asks for a pause.", name=name)
            return NoticeSpec(text, "pause_asked", "log_and_news", "important", {"name": name})
        case n.Nudged(name, seat) if seat in view.own_seats:
            text = _(
                "{you}, are you there? {name} is waiting for you.", name=name, you=name_of(view.table, seat)
            )
            return NoticeSpec(text, "nudged", "log_and_news", "alarm", {"seat": seat})
        case n.Nudged(name, seat):
            text = _("{name} nudges {other}.", name=name, other=name_of(view.table, seat))
            return NoticeSpec(text, "nudged", details={"seat": seat})
        case n.HeadStartPromised(name):
            text = _("{name}'s head start changes when this hand is over.", name=name)
            return NoticeSpec(text, shown="log_and_news")
        case n.SeatPromised(name):
            return NoticeSpec(_("{name} will be dealt in at the next hand.", name=name), shown="log_and_news")
        case n.ClockChanged(was_stalled):
            # All at one keyboard get ready together, so nobody is waited for.
            is_moot = view.shared and not view.others_here and view.board.phase == "between"
            is_usual = view.waiting.kind == "turn" if view.waiting else not was_stalled
            return NoticeSpec(
                clock_text(was_stalled, view), "clock", "nowhere" if is_moot or is_usual else "lines"
            )
        case n.WatchersChanged():
            return NoticeSpec(watchers_text(view), "watchers")
        case n.MuteChanged(name, muted=True):
            return NoticeSpec(_("You will not see what {name} says.", name=name), shown="news")
        case n.MuteChanged(name):
            return NoticeSpec(_("You will see what {name} says.", name=name), shown="news")
        case n.SumChecked(total, was_right, is_kept):
            said = _("Right: {total}!", total=total) if was_right else _("It makes {total}.", total=total)
            kept = _("That would lose, so you may choose again.") if is_kept else ""
            return NoticeSpec(sentences(said, kept), shown="news", tone="important")
        case n.OwnSumsChanged(on):
            text = _("You now work out the total yourself.") if on else _("The game now works out the total.")
            return NoticeSpec(text, shown="news")
        case n.BellChanged(on):
            return NoticeSpec(_("The bell is on.") if on else _("The bell is off."), shown="lines")
        case n.LanguageChanged():
            return NoticeSpec(NOW_SPOKEN, shown="news")
        case n.PhonesInvited(link, others, is_on_ipv6_only):
            where = _("On a phone on this Wi-Fi, open: {url}", url=link.url)
            typed = _(
                "If you type the address, it is {place}, and the invitation is {invitation}.",
                place=link.place,
                invitation=link.in_groups,
            )
            trouble = IPV6_ONLY if is_on_ipv6_only else NO_NETWORK if link.is_loopback else ""
            # The link has a line of its own, so that a terminal does not break it.
            text = in_lines(sentences(trouble, NOT_ENCRYPTED, typed, other_addresses(others)), where)
            return NoticeSpec(text, "phones", "lines", details={"url": link.url})
        case n.PhonesAtTable():
            return NoticeSpec(
                _("A phone is at the table. It can play through this computer if its own goes.")
            )
        case n.NoPhoneYet(port):
            return NoticeSpec(NO_PHONE_YET(port=port), "warning", "log_and_news", "important")
        case n.SeatClaimed(person):
            return NoticeSpec(SEAT_CLAIMED(name=person.name), "claim", "lines", details={"name": person.name})
        case n.NamesakeAway(person):
            return NoticeSpec(
                NAMESAKE_AWAY(name=person.name), "namesake", "lines", details={"name": person.name}
            )
        case n.EntranceChanged():
            text = ARRIVING if view.is_arriving else _("Nobody else is on their way in.")
            return NoticeSpec(
                text, shown="lines" if view.is_arriving and view.board.phase == "lobby" else "nowhere"
            )
        case n.CardsChanged():
            return NoticeSpec(_("The cards on show have changed."), shown="nowhere")
        case n.Hint(expert):
            details = {"card": expert.best, "costs": expert.costs}
            return NoticeSpec(hint_text(expert, view), "hint", "news", "important", details)
        case n.Verified():
            return NoticeSpec(verdict_text(notice, view.board.rules), "verified", "lines")
        case n.Unchecked():
            return NoticeSpec(verdict_text(notice, view.board.rules), "unchecked")
        case n.Mismatch():
            return NoticeSpec(verdict_text(notice, view.board.rules), "mismatch", "log_and_news", "alarm")
        case _:
            assert_never(notice)


def chat_words(words: str) -> Text:
    """Give what somebody said. A ready-made phrase is read in the reader's own language."""
    return next((each() for each in PHRASES if each.english == words), words)


def _joined(view: SeatView) -> Text:
    table, title = view.table, table_title(view.table.name)
    if len(view.shared) > 1:
        names = all_of([name_of(table, seat) for seat in view.shared])
        return _("{names} are seated at {table}.", table=title, names=names)
    if view.seat is not None:
        return _("You are seated at {table}, as {name}.", table=title, name=name_of(table, view.seat))
    if view.role == "host":
        return _("You are dealing at {table}.", table=title)
    return _("You are watching at {table}.", table=title)
