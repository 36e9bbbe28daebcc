"""The commands of a player in a match: cards, hints, getting ready, and asking for a seat."""

from collections.abc import Iterator

from ono99lan.model import commands as c
from ono99lan.player.offers.card_outcomes import is_needless_loss
from ono99lan.player.offers.commands import SeatCommand, Uncover
from ono99lan.player.offers.situation import Situation
from ono99lan.player.offers.spec import CommandSpec, Offer, Question, Urgency, yes
from ono99lan.player.offers.sums import sum_question
from ono99lan.player.offers.typed_cards import PLAY, played_card
from ono99lan.text.language import _, pgettext
from ono99lan.text.shared import JOIN_THE_QUEUE
from ono99lan.text.typed_words import TypedLine, Verb
from ono99lan.text.words import all_of, card_name


class PlayCardSpec(CommandSpec[c.PlayCard]):
    place = "hand"
    verbs = (PLAY, Verb("redraw", _("swap four O'NO 99 cards, in the modern edition")))
    asked_in = ("everything", "endings", "cards")
    is_for_phones = True

    def offers(self, now: Situation) -> Iterator[Offer]:
        view = now.view
        for move in view.legal:
            if move == "redraw":
                yield Offer(c.PlayCard(move, view.turn_id), _("Redraw"), keys="R", urgency=Urgency.OWN_MOVE)
            elif move != "draw":
                label = _("Play {card}", card=card_name(move, view.board.rules))
                yield self.offer(c.PlayCard(move, view.turn_id), label=label)

    def read(self, line: TypedLine, now: Situation) -> SeatCommand | None:
        move = played_card(line, now.language)
        return c.PlayCard(move) if move else None

    def question(self, command: c.PlayCard, now: Situation) -> Question | None:
        view, move = now.view, command.move
        if command.turn not in (None, view.turn_id):
            return None
        if view.does_sums:
            return sum_question(move, now)
        if not is_needless_loss(view, move):
            return None
        total = view.game.total_after(move)
        text = _("That card makes {total} and loses the hand. You hold a safe card.", total=total)
        # The answer names this turn, so a late one cannot play the card in another.
        anyway = yes(c.PlayCard(move, view.turn_id), _("Play it anyway"))
        return Question(_("Are you sure?"), text, [anyway], pgettext("the card", "Keep it"))


class UncoverSpec(CommandSpec[Uncover]):
    def offers(self, now: Situation) -> Iterator[Offer]:
        if now.view.pass_to is not None:
            yield Offer(Uncover(now.view.pass_to), _("Show my cards"), keys="Enter", place="step")


class DrawCardSpec(CommandSpec[c.DrawCard]):
    label, keys, place = _("Draw"), "D Space", "step"
    verbs = (Verb("draw", _("take your card, under manual draw")),)
    is_for_phones = True

    def is_open(self, now: Situation) -> bool:
        return "draw" in now.view.legal


class RequestHintSpec(CommandSpec[c.RequestHint]):
    label, keys, place = _("Hint"), "H", "key"
    verbs = (Verb("hint", _("ask which card the expert would play")),)
    is_for_phones = True

    def is_open(self, now: Situation) -> bool:
        return now.view.table.options.hints and any(move != "draw" for move in now.view.legal)


class BeReadySpec(CommandSpec[c.BeReady]):
    label, keys, place = pgettext("button: I am ready", "Ready"), "Enter Space", "step"
    verbs = (Verb("ready", _("be ready for the next hand"), also=("deal",)),)
    is_for_phones = True

    def offers(self, now: Situation) -> Iterator[Offer]:
        view = now.view
        if now.step in ("deal", "ready") and view.role != "lost":
            yield self.offer(c.BeReady(), label=_("Deal") if now.step == "deal" else self.label)
        elif view.board.phase == "lobby" and view.seat is not None and not now.runs_table:
            help_ = _("Tell the others that you want to begin.")
            yield Offer(c.BeReady(), self.label, help_, "R", is_off=not _may_get_ready(now))


class RequestRematchSpec(CommandSpec[c.RequestRematch]):
    label, keys, place = _("Rematch"), "R", "button"
    verbs = (Verb("rematch", _("play again")),)
    is_for_phones = True

    def offers(self, now: Situation) -> Iterator[Offer]:
        if now.view.board.phase == "over":
            label = _("Next match") if now.view.table.is_in_mid_series else self.label
            yield self.offer(
                c.RequestRematch(), label=label, is_off=not (now.runs_table or _may_get_ready(now))
            )


def _may_get_ready(now: Situation) -> bool:
    view = now.view
    return view.role != "lost" and view.seat is not None and not view.table.players[view.seat].ready


class RequestSeatSpec(CommandSpec[c.RequestSeat]):
    label, keys, place = _("Ask for a seat"), "S", "button"
    verbs = (Verb("sit", _("ask for a seat, if you are watching")),)
    is_for_phones = True

    def offers(self, now: Situation) -> Iterator[Offer]:
        view = now.view
        is_open = view.role == "guest" and not view.wants_seat
        if view.seat is None and not now.is_host and (is_open or view.board.phase == "lobby"):
            label = self.label if view.table.has_room else JOIN_THE_QUEUE
            yield self.offer(c.RequestSeat(), label=label, is_off=not is_open, is_minor=True)


class ComeBackSpec(CommandSpec[c.ComeBack]):
    label, keys, place = _("I am back"), "B", "button"
    verbs = (Verb("back", _("take your seat back from a bot that the host put in it")),)
    is_for_phones = True

    def offers(self, now: Situation) -> Iterator[Offer]:
        view = now.view
        if view.table.in_match and (idle := [view.table.players[seat].name for seat in view.idle_seats]):
            label = _("Back now: {names}", names=all_of(idle)) if view.shared else self.label
            yield self.offer(c.ComeBack(), label=label)
