"""What is said of a choice of cards, in a hint and in the review."""

from ono99lan.bots.advice import Advice, Comparison
from ono99lan.bots.reasons import Reason, rescues
from ono99lan.model.seat_view import SeatView
from ono99lan.rules.cards import LIMIT, NUMBERS
from ono99lan.rules.match import card_points
from ono99lan.text.language import N_, Text, _, ngettext, sentences
from ono99lan.text.words import card_name, one_of

# Each has to fit under the cards at 80 by 24, with the rest of its hint.
REASONS: dict[Reason, N_] = {
    "other_loses": N_("It keeps the total under 99."),
    "redraws": N_("It swaps four stuck cards for new ones."),
    "sheds_ono": N_("At {total} you can get rid of it safely."),
    "deflects": N_("It passes the two cards on."),
    "room_for_second": N_("It leaves {room} for your second card."),
    "keeps_debt": N_("It saves {other} for a tighter spot."),
    "next_owes_two": N_("The next player then owes two cards."),
    "sheds_points": N_("It would score {points} in your hand."),
    "keeps_minus_ten": N_("{other} scores {other_points} if you keep it."),
    "few_can_follow": N_("It makes it harder for the next player."),
    "turns_back": N_("It sends {total} back the other way."),
    "keeps_direction": N_("It sends {total} on, not back."),
    "stops_fitting": N_("The {card} will not fit above {last_fit}."),
    "lowers": N_("It brings the total down to {total}."),
    "still_fits": N_("At {total} your {other} would still fit."),
    "stays_lower": N_("It leaves {total}, not {other_total}."),
    "only_rescue": N_("It saves your only rescue card."),
    "only_number": N_("It is the only number you can play."),
    "saves_rescues": N_("It saves your {rescues} rescue cards."),
    "saves_double": N_("Your {other} can trap them later."),
    "saves_deflector": N_("Your {other} can pass two cards on later."),
    "gives_no_room": N_("It gives the others no more room."),
    "saves_other": N_("It saves your {other} for later."),
}


def reason_text(comparison: Comparison, view: SeatView) -> Text:
    game, rules, better, worse = view.game, view.board.rules, comparison.better, comparison.worse
    total = game.total_after(better)
    return REASONS[comparison.reason](
        card=card_name(better, rules),
        other=card_name(worse, rules),
        total=total,
        other_total=game.total_after(worse),
        room=LIMIT - 1 - total,
        last_fit=LIMIT - 1 - NUMBERS.get(better, 0),
        points=card_points(rules, better),
        other_points=card_points(rules, worse),
        rescues=len(rescues(game)),
    )


def cost_text(comparison: Comparison, view: SeatView) -> Text:
    rules, cost = view.board.rules, round(comparison.cost)
    card = card_name(comparison.worse, rules)
    if rules.match == "score":
        return ngettext(
            "Playing {card} costs {count} point.", "Playing {card} costs {count} points.", cost, card=card
        )
    return _("Playing {card} adds {cost}% risk.", card=card, cost=cost)


def hint_text(advice: Advice, view: SeatView) -> Text:
    rules, safe = view.board.rules, view.game.safe_moves()
    card = card_name(advice.best, rules)
    if advice.best == "redraw":
        return sentences(_("Hint: redraw."), REASONS["redraws"]())
    if view.does_sums:
        # Most reasons give a total away.
        return _("Hint: play {cards}.", cards=card)
    if not safe and not advice.margin:
        return _("Hint: play {card}. Nothing is safe, so it makes no difference.", card=card)
    if len(safe) == 1:
        return _("Hint: play {card}. It is your only safe card.", card=card)
    if not advice.margin:
        cards = one_of([card_name(each, rules) for each in (advice.best, *advice.as_good)])
        return _("Hint: play {cards}. It makes no real difference.", cards=cards)
    # There is no room for the longer names of ties.
    numbers = [each for each in advice.as_good if each.isdecimal() and advice.best.isdecimal()]
    play = _("Hint: play {cards}.", cards=one_of([card, *numbers]))
    return sentences(play, reason_text(advice.margin, view), cost_text(advice.margin, view))
