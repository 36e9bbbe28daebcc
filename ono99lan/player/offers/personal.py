"""The commands that are each person's own affair: chat, mutes, the bell and the language."""

from collections.abc import Iterator

from ono99lan.errors import UserError
from ono99lan.model.commands import Person, SendChat
from ono99lan.model.seat_view import SeatView
from ono99lan.player.offers.commands import SeatCommand, SetBell, SetLanguage, SetMute
from ono99lan.player.offers.situation import Situation
from ono99lan.player.offers.spec import CommandSpec, Offer
from ono99lan.text.language import _
from ono99lan.text.language_choice import read_language
from ono99lan.text.shared import LANGUAGE, LANGUAGE_HELP
from ono99lan.text.typed_words import TypedLine, Verb, read_switch


def chatters(view: SeatView) -> list[Person]:
    """List the people at other keyboards and phones."""
    players = [
        each for seat, each in enumerate(view.table.players) if each.key and seat not in view.own_seats
    ]
    return [Person(each.name, each.key) for each in players] + [Person(each.name) for each in view.watchers]


class SendChatSpec(CommandSpec[SendChat]):
    label, keys = _("Chat"), "T"
    verbs = (Verb("say", _("chat"), "TEXT", ("chat",)),)
    is_for_phones = True

    def offers(self, now: Situation) -> list[Offer]:
        places = () if now.is_solo else ("menu", "always")
        return [self.offer(SendChat(""), place=each, dialog="chat") for each in places]

    def read(self, line: TypedLine, now: Situation) -> SeatCommand:
        if not line.rest:
            raise UserError("nothing_to_say")
        return SendChat(line.rest)


class SetMuteSpec(CommandSpec[SetMute]):
    help, place = _("Hides their chat, for you alone."), "person"
    verbs = (Verb("mute", _("hide somebody's chat; unmute NAME shows it again"), "NAME"), Verb("unmute"))
    is_for_phones = True

    def offers_about(self, now: Situation, person: Person) -> Iterator[Offer]:
        if person in chatters(now.view):
            is_muted = person.name in now.muted
            yield self.offer(SetMute(person.name, not is_muted), label=_("Unmute") if is_muted else _("Mute"))

    def read(self, line: TypedLine, now: Situation) -> SeatCommand:
        return SetMute(
            now.person_meant(line.rest, chatters(now.view), "nobody_else").name, line.verb == "mute"
        )


class SetBellSpec(CommandSpec[SetBell]):
    keys, place = "B", "settings"
    verbs = (Verb("bell", _("ring on your turn, or not"), "on|off"),)

    def offers(self, now: Situation) -> Iterator[Offer]:
        yield self.offer(
            SetBell(not now.bell), label=_("Turn the bell off") if now.bell else _("Turn the bell on")
        )

    def read(self, line: TypedLine, now: Situation) -> SeatCommand:
        switch = read_switch(line, now.language)
        return SetBell(not now.bell if switch is None else switch)


class SetLanguageSpec(CommandSpec[SetLanguage]):
    # Its key is the same in every language, so a wrong choice can be undone blind.
    label, help, keys, place = LANGUAGE, LANGUAGE_HELP, "U", "settings"
    verbs = (Verb("language", _("change your language; language alone lists them"), "NAME"),)

    def offers(self, now: Situation) -> Iterator[Offer]:
        yield self.offer(SetLanguage(now.language.code), dialog="language")

    def read(self, line: TypedLine, now: Situation) -> SeatCommand:
        return SetLanguage(read_language(line.rest, now.language))
