"""What the lesson says. A position's words have to fit beside the table at 80 by 24."""

from collections.abc import Sequence
from typing import NamedTuple

from ono99lan.model.table import Table
from ono99lan.rules.editions import Rules
from ono99lan.text.language import N_, Text, _, sentences
from ono99lan.text.words import card_name, one_of


class LessonWords(NamedTuple):
    """`before` teaches, and `after` says what the learner has just seen."""

    title: Text
    task: Text
    before: Text
    after: Text


_TOPICS: dict[str, tuple[N_, N_, N_, N_]] = {
    "total": (
        N_("the total"),
        N_("Play any card"),
        N_("You hold four cards, and play one on each turn. A number card adds to the total."),
        N_("Everyone adds to the same total. You drew a new card, so you still hold four."),
    ),
    "limit": (
        N_("stay under 99"),
        N_("Find your one safe card"),
        N_("The total has to stay under 99. It is 91 now, and only one of your cards is small enough."),
        N_("Your 6 was safe, and {next} had no card that small."),
    ),
    "minus_ten": (
        N_("the {card} card"),
        N_("Play your {card}"),
        N_("At 97, none of your numbers fits. A rescue card saves you: {card} takes 10 off the total."),
        N_("Down to 87. Play big numbers early, and keep your rescue cards for the end."),
    ),
    "hold": (
        N_("the {card} card"),
        N_("Play your {card}"),
        N_("A {card} is a rescue card too. It leaves the total as it is, for the next player to face."),
        N_("You left it at 98, and {next} had no rescue card."),
    ),
    "reverse": (
        N_("the {card} card"),
        N_("Play your {card}"),
        N_("{previous} makes it 98. A {card} leaves the total as it is, and turns play around."),
        N_("You sent the 98 back to {previous}. With two players, a {card} just passes the turn."),
    ),
    "double": (
        N_("the {card} card"),
        N_("Play your {card}"),
        N_("A {card} leaves the total as it is, and the next player has to play two cards."),
        N_("{next} had to play two cards in a row. Near 99, that is hard to survive."),
    ),
    "deflect": (
        N_("passing two cards on"),
        N_("Pass it on with your {card}"),
        N_("Now {previous} makes you play two cards. But if your first is a {card}, you are done."),
        N_("Your turn is over, and somebody else owes the two cards."),
    ),
    "ono_loses": (
        N_("the {ono} card"),
        N_("Try the {ono}, just this once"),
        N_("The {ono} card makes the total 99 at once. This is only practice, so see what happens."),
        N_("O'NO! In a match, keep it and play your other cards. It just takes up room in your hand."),
    ),
    "ono_is_stuck": (
        N_("the {ono} card"),
        N_("Play the one card that you can"),
        N_("An {ono} card cannot be played. It stays in your hand, and leaves you less to choose from."),
        N_("Lucky draw! Whoever holds all four {ono} cards loses the hand at once."),
    ),
    "ono_redraws": (
        N_("the {ono} card"),
        N_("Redraw all four"),
        N_("An {ono} card cannot be played. But with four of them, you may use your turn to redraw."),
        N_("Four new cards. With three or fewer, you would have had to keep them."),
    ),
}


def lesson_words(topic: str, table: Table, right: Sequence[str]) -> LessonWords:
    rules = table.board.rules
    facts = {
        "card": one_of([card_name(each, rules) for each in right]),
        "ono": card_name("ono", rules),
        "next": table.players[1].name,
        "previous": table.players[2].name,
    }
    title, task, before, after = (each(**facts) for each in _TOPICS[topic])
    if topic == "limit":
        after = sentences(after, _what_losing_costs(rules))
    elif topic.startswith("ono") and rules.ono_on_tens:
        after = sentences(after, _("By your house rule, it is safe on a total that ends in 0."))
    return LessonWords(title, task, before, after)


def _what_losing_costs(rules: Rules) -> Text:
    if rules.variant.last_one_wins:
        return _("Whoever cannot play drops out, and the last player left wins.")
    return _("Losing a hand costs a token. Lose with none left, and you are out. The last one left wins.")
