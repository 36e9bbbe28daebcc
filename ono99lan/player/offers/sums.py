"""The commands of those who work out the total themselves."""

from collections.abc import Iterator

from ono99lan.errors import UserError
from ono99lan.model.commands import Person
from ono99lan.player.offers.commands import GiveTotal, PlayByTheBook, SeatCommand, SetOwnSums
from ono99lan.player.offers.situation import Situation
from ono99lan.player.offers.spec import CommandSpec, Offer, Question
from ono99lan.rules.cards import Move
from ono99lan.text.language import _, sentences
from ono99lan.text.typed_words import TypedLine, Verb, read_switch
from ono99lan.text.words import card_name


def sum_question(move: Move, now: Situation) -> Question | None:
    """Ask for the total that a card makes, unless its player has had their tries at it."""
    view, misses = now.view, now.missed_sums.get(move, 0)
    if move == "redraw" or move not in view.legal or misses > 1:
        return None
    card = card_name(move, view.board.rules)
    text = sentences(
        _("Not quite. Try once more.") if misses else "",
        _("The total is {total}, and you play {card}.", total=view.board.total, card=card),
    )
    answer = Offer(GiveTotal(move, view.turn_id), _("OK"))
    return Question(_("What is the new total?"), text, [answer], _("Back"), wants_total=True)


class GiveTotalSpec(CommandSpec[GiveTotal]):
    is_for_phones = True


class SetOwnSumsSpec(CommandSpec[SetOwnSums]):
    help, keys = _("For one player: no card shows what it makes, and they say the new total."), "M"
    verbs = (Verb("sums", _("work out the totals yourself, or not"), "on|off"),)
    is_for_phones = True

    def offers(self, now: Situation) -> Iterator[Offer]:
        view = now.view
        if view.you is not None and (key := view.table.players[view.you].key) and not view.table.options.sums:
            label = _("Stop doing my sums") if view.does_sums else _("Do my own sums")
            yield self.offer(SetOwnSums(key, not view.does_sums), label=label, place="settings")

    def offers_about(self, now: Situation, person: Person) -> Iterator[Offer]:
        view = now.view
        seat = view.table.seat_of(person.key)
        if person.key and seat in view.shared and not view.table.options.sums:
            is_on = seat in view.sum_seats
            label = _("Stop asking them for sums") if is_on else _("Let them do the sums")
            yield self.offer(SetOwnSums(person.key, not is_on), label=label, place="person")

    def read(self, line: TypedLine, now: Situation) -> SeatCommand:
        view, switch = now.view, read_switch(line, now.language)
        if view.table.options.sums:
            raise UserError("sums_for_all")
        if view.seat is None or not (key := view.table.players[view.seat].key):
            raise UserError("sums_need_a_seat")
        return SetOwnSums(key, not view.does_sums if switch is None else switch)


class PlayByTheBookSpec(CommandSpec[PlayByTheBook]):
    label, keys = _("1980s, by the book"), "8"
    help = _("The classic edition, in which you say each new total and draw your own cards.")
    verbs = (Verb("book", _("play the 1980s game by the book, with sums and manual draw")),)
    is_for_host = is_for_phones = True

    def offers(self, now: Situation) -> Iterator[Offer]:
        if now.view.board.phase == "lobby" and now.runs_table:
            yield self.offer(PlayByTheBook(), place="presets")
