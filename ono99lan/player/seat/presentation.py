"""All that a seat shows at one moment. The screen and the phones' page only lay it out."""

from typing import Literal, NamedTuple, assert_never

from ono99lan.model.notices import Verdict, Verified
from ono99lan.model.patience import unready
from ono99lan.model.seat_view import SeatView
from ono99lan.model.series import champions
from ono99lan.player.offers.next_step import NextStep
from ono99lan.player.offers.situation import Controls, Situation
from ono99lan.player.offers.spec import Offer, OfferPlace, Question
from ono99lan.player.offers.specs import open_offers, unasked_question
from ono99lan.player.seat.feed import ChatLine, Feed, LogLine
from ono99lan.rules.cards import Move
from ono99lan.rules.moves import deflects
from ono99lan.text.language import Text, _, ngettext, sentences
from ono99lan.text.narration import headline
from ono99lan.text.series import place_in_queue, queue_text, who_is_champion
from ono99lan.text.shared import ARRIVING
from ono99lan.text.words import all_of, card_name, name_of, one_of, sums_right

HOW_TO_PLAY = {
    "mouse": _("Drag one to the discard pile, or press 1 to 4."),
    "keys": _("Press 1 to 4."),
    "touch": _("Tap a card twice, or drag it onto the pile."),
}
_HOW_TO_DRAW = {
    "mouse": _("Click the draw pile or press D, before the next card is played."),
    "keys": _("Press D, before the next card is played."),
    "touch": _("Tap the draw pile, before the next card is played."),
}
_HOW_TO_GO_ON = {
    ("deal", "mouse"): _("Click anywhere or press Enter to deal"),
    ("deal", "keys"): _("Press Enter to deal"),
    ("ready", "mouse"): _("Click anywhere or press Enter when ready"),
    ("ready", "keys"): _("Press Enter when ready"),
}
_YOUR_TURN = {
    "play": _("YOUR TURN"),
    "play_two": _("YOUR TURN: play TWO cards"),
    "play_second": _("YOUR TURN: one more card"),
}
_GOAL = _("Play a card each turn, and keep the total under 99.")


class Banner(NamedTuple):
    """The few words that stand over a player's cards."""

    text: Text
    tone: Literal["turn", "won", "calm", "alarm"] = "calm"


class Presentation(NamedTuple):
    """What a seat shows. The banner `is_blocked` if it says why the match is not going on.

    The `reminder` matters more than the `advice`, and the `news` more than either.
    The `question` is one that the table puts by itself, and that somebody is waiting to have answered.
    """

    view: SeatView
    step: NextStep
    banner: Banner
    is_blocked: bool
    reminder: Text
    advice: Text
    news: LogLine | None
    offers: list[Offer]
    log: tuple[LogLine, ...]
    chat: tuple[ChatLine, ...]
    verdict: Verdict | None
    hinted: Move | None
    rings: int
    question: Question | None

    def at(self, *places: OfferPlace) -> list[Offer]:
        return [each for each in self.offers if each.place in places]


def present(now: Situation, feed: Feed, reminder: Text) -> Presentation:
    view, blocker = now.view, now.blocker
    if now.is_skipping and not blocker:
        words = Banner(_("Skipping to the result…"))
    else:
        words = Banner(blocker.text, "alarm") if blocker else banner(view, now.step, now.controls)
    if view.is_idle and view.table.in_match:
        reminder = _("Press any key to play again.") if now.laptop else _("Tap anywhere to play again.")
    elif blocker:
        reminder = ""
    if view.as_watcher and view.as_watcher.claims:
        name = name_of(view.table, view.table.seat_of(view.as_watcher.claims))
        reminder = _("You have asked for {name}'s seat. Somebody at the table has to say yes.", name=name)
    elif view.is_arriving and view.board.phase == "lobby":
        reminder = reminder or ARRIVING
    advice = "" if blocker else _advice(view, now.controls)
    return Presentation(
        view,
        now.step,
        words,
        bool(blocker),
        reminder,
        advice,
        feed.news,
        open_offers(now),
        (*feed.log,),
        (*feed.chat,),
        # With no other person's game to doubt, only trouble is worth a word.
        None if now.is_solo and isinstance(feed.verdict, Verified) else feed.verdict,
        feed.hinted,
        feed.rings,
        unasked_question(now),
    )


def banner(view: SeatView, step: NextStep, controls: Controls) -> Banner:
    table, board = view.table, view.board
    match step:
        case "pass":
            return Banner(_("Pass to {name}", name=name_of(table, view.pass_to)))
        case "draw":
            return Banner(_("TAKE A CARD from the draw pile"), "turn")
        case "play" | "play_two" | "play_second":
            named = _("{name}: {turn}", name=name_of(table, view.seat), turn=_YOUR_TURN[step])
            return Banner(named if view.shared else _YOUR_TURN[step], "turn")
        case "await_turn":
            return Banner(_("{name}'s turn", name=name_of(table, board.turn)))
        case "await_away" if board.turn is not None and table.is_asleep(board.turn):
            return Banner(_("Waiting for {name}, whose phone is asleep", name=name_of(table, board.turn)))
        case "await_away":
            return Banner(_("Waiting for {name}, who is away", name=name_of(table, board.turn)))
        case "deal" | "ready":
            return Banner(_HOW_TO_GO_ON.get((step, controls), _("Ready for the next hand?")))
        case "await_ready" if len(seats := unready(table)) == 1:
            return Banner(_("Waiting for {name} to be ready", name=name_of(table, seats[0])))
        case "await_ready":
            many = len(unready(table))
            return Banner(
                ngettext(
                    "Waiting for {count} player to be ready", "Waiting for {count} players to be ready", many
                )
            )
        case "await_deal":
            return Banner(_("Dealing…"))
        case "rematch" if table.series and table.series.is_decided:
            return Banner(
                who_is_champion(table.series), "won" if view.name in champions(table.series) else "calm"
            )
        case "rematch" if view.you in board.winners and view.you not in view.left:
            return Banner(
                _("YOU WIN THE MATCH!") if len(board.winners) == 1 else _("YOU SHARE THE WIN!"), "won"
            )
        case "rematch":
            return Banner(headline(table, view.left))
        case "start" if view.seat is not None or view.wants_seat:
            return Banner(_("You run this table. Start when everyone is here."))
        case "start" | "await_people" | "ready_to_begin" | "await_start":
            if table.organiser_name is None or step == "await_people":
                return Banner(_("The match starts when enough players are here and ready."))
            # The host can start too.
            stand_in = table.name_of(table.host) if table.organiser_name in table.away else None
            return Banner(_("Waiting for {name} to start.", name=stand_in or table.organiser_name))
        case _:
            assert_never(step)


def _is_promised_a_seat(view: SeatView) -> bool:
    return view.as_watcher is not None and view.as_watcher.promised


def _advice(view: SeatView, controls: Controls) -> Text:
    board, queue = view.board, queue_text(view)
    if view.seat is None and not view.wants_seat and (controls == "touch" or view.role == "host"):
        # It is the room's screen, and nobody in particular is reading.
        return "" if board.phase == "playing" else queue
    if view.seat is None and (place := place_in_queue(view, view.name)) and not _is_promised_a_seat(view):
        return sentences(_("You are number {place} in the queue for the next match.", place=place), queue)
    if board.phase == "lobby":
        return queue or (_("You are watching.") if view.seat is None else _GOAL)
    if board.phase == "over":
        if asking := all_of([player.name for player in view.table.players if player.ready]):
            return _("A rematch needs the host, or most players. So far: {names}.", names=asking)
        # On a phone, the standings of a series take the place of everyone's sums.
        sums = view.table.series and view.you is not None and view.table.players[view.you].sums
        return sums_right(sums.right, sums.asked) if sums and controls == "touch" else queue
    if view.seat is None:
        when = _("The host can deal you in when this hand is over.")
        if board.rules.match == "single":
            when = _("You get a seat at the rematch.")
        elif _is_promised_a_seat(view) or (view.table.organiser_name is None and view.table.has_room):
            when = _("You will be dealt in at the next hand.")
        return sentences(_("You are watching."), when if view.wants_seat else "")
    if view.shared and not view.hand:
        return ""
    if board.standings[view.seat].out:
        return _("You are out. Stay and see who wins!")
    if "draw" in view.legal:
        return _HOW_TO_DRAW[controls]
    if view.legal and not view.game.safe_moves() and not view.does_sums:
        return _("No card is safe, but you have to play one.")
    if view.legal and board.owed == 2:
        ways = [each for each in view.game.safe_moves() if deflects(board.rules, each, board.total)]
        if cards := one_of([card_name(each, board.rules) for each in ways]):
            return _("Play two cards, or pass them on to the next player with your {cards}.", cards=cards)
        return _("Play two cards, one after the other.")
    if board.result and board.rules.match == "tokens" and not board.standings[view.seat].tokens:
        return _("No token left: you are in until you lose again.")
    if board.hand_number > 1 or board.result:
        return ""
    return sentences(_GOAL, HOW_TO_PLAY[controls] if view.legal else "")
