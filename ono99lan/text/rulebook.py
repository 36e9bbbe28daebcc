"""The rules in force, in words for a child."""

from typing import NamedTuple

from ono99lan.model.table import Options
from ono99lan.rules import match as scoring
from ono99lan.rules.editions import Rules
from ono99lan.text.language import Text, _, in_lines, ngettext, sentences
from ono99lan.text.words import card_name, one_of, rules_summary


class Section(NamedTuple):
    heading: Text
    paragraphs: list[Text]


def rulebook(rules: Rules, options: Options | None = None) -> list[Section]:
    sections = [
        Section(_("O'NO 99: {rules}", rules=rules_summary(rules)), _the_idea(rules)),
        Section(_("The cards"), _the_cards(rules)),
        Section(_("After a {double}", double=card_name("double", rules)), [_double_play(rules)]),
        Section(_("Winning"), _winning(rules)),
    ]
    return [*sections, Section(_("At this table"), _at_this_table(options))] if options else sections


def plain_rulebook(rules: Rules, options: Options | None = None) -> Text:
    return in_lines(*(line for each in rulebook(rules, options) for line in (each.heading, *each.paragraphs)))


def _the_idea(rules: Rules) -> list[Text]:
    if rules.variant.last_one_wins:
        goal = _(
            "The total must stay under 99. If you have no card that keeps it there, you drop out, "
            "and the others play on."
        )
    else:
        goal = _(
            "Keep the total under 99! Whoever makes it 99 or more loses the hand. "
            "So does a player with no card that may be played."
        )
    if rules.manual_draw:
        drawing = _(
            "After you play, draw a card yourself, before the next card is played. "
            "If you forget, you are a card short for the rest of the hand."
        )
    else:
        drawing = _("After you play, you get a new card.")
    return [
        _("You hold four cards. On your turn, play one. It changes the total, which starts at 0."),
        goal,
        drawing,
    ]


def _the_cards(rules: Rules) -> list[Text]:
    variant = rules.variant
    floor = _("The total stops at 0.") if variant.last_one_wins else _("The total may go below 0.")
    return [
        _("{lowest} to 10: adds that number to the total.", lowest=variant.deck[0]),
        sentences(_("Minus Ten: takes 10 off."), floor),
        *([_("Hold: leaves the total as it is.")] if "hold" in variant.deck else []),
        _("Reverse: leaves the total, and turns play around if more than two are playing."),
        _(
            "{double}: leaves the total, and the next player must play two cards.",
            double=card_name("double", rules),
        ),
        _ono(rules),
    ]


def _ono(rules: Rules) -> Text:
    variant, ono = rules.variant, card_name("ono", rules)
    if variant.ono_playable:
        said = [_("{ono}: makes the total 99, so playing it loses.", ono=ono)]
    else:
        said = [_("{ono}: cannot be played.", ono=ono)]
    if rules.ono_on_tens:
        safe = card_name("hold" if "hold" in variant.deck else "0", rules)
        said.append(_("But while the total ends in 0, it plays safely as a {card}.", card=safe))
    if variant.four_onos == "lose":
        said.append(_("Holding all four loses the hand at once."))
    elif variant.four_onos == "redraw":
        said.append(_("With four of them, you may use your turn to redraw all four."))
    else:
        said.append(_("It just takes up room in your hand."))
    return sentences(*said)


def _double_play(rules: Rules) -> Text:
    deflects = {"hold": rules.hold_deflects, "reverse": True, "double": rules.variant.double_deflects}
    debt = _(
        "You owe two cards, one after the other. If your first is a {cards}, "
        "your turn ends and the next player owes the two instead.",
        cards=one_of([card_name(card, rules) for card, does in deflects.items() if does]),
    )
    if rules.variant.double_deflects:
        return debt
    return sentences(debt, _("A {double} cannot be your first.", double=card_name("double", rules)))


def _winning(rules: Rules) -> list[Text]:
    if rules.variant.last_one_wins:
        return [_("The last player left wins.")]
    if rules.match == "single":
        return [_("There is one hand, and everyone but its loser wins.")]
    if rules.match == "tokens":
        start = ngettext(
            "Everyone starts with {count} token.", "Everyone starts with {count} tokens.", rules.tokens
        )
        paying = _("The loser of a hand pays one. Lose with none left, and you are out.")
        return [sentences(start, paying, _("The last player left wins."))]
    points = _(
        "Points are bad. When a hand ends you score the cards that you hold, and its loser scores "
        "{loser} more. Numbers score their value, Minus Ten {minus_ten}, O'NO 99 {ono}, "
        "and the others {action}.",
        loser=scoring.LOSER_POINTS,
        minus_ten=rules.minus_ten_points,
        ono=scoring.ONO_POINTS,
        action=scoring.ACTION_POINTS,
    )
    missed = _("A card that you forgot to draw scores {points}.", points=scoring.MISSED_POINTS)
    return [
        sentences(points, missed) if rules.manual_draw else points,
        _(
            "Over {limit}, you are out. When one player or none is left, the lowest score wins.",
            limit=rules.score_limit,
        ),
    ]


def _at_this_table(options: Options) -> list[Text]:
    clock = ngettext(
        "You have {count:g} second for a move, and then a bot makes it.",
        "You have {count:g} seconds for a move, and then a bot makes it.",
        options.turn_ms / 1000,
    )
    return [
        clock if options.turn_ms else _("There is no turn clock."),
        ngettext(
            "If somebody's connection drops, the table waits {count:g} second on their turn, "
            "and then a bot stands in.",
            "If somebody's connection drops, the table waits {count:g} seconds on their turn, "
            "and then a bot stands in.",
            options.grace_ms / 1000,
        ),
        *([_("After choosing a card, you work out the new total yourself.")] if options.sums else []),
        _("Hints are on.") if options.hints else _("Hints are off."),
        _(
            "After each hand, your computer checks the shuffle and every move. "
            "Verified means that all was fair."
        ),
    ]
