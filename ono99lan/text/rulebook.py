"""The rules in force, in words for a child. A line that starts with `# ` is a heading."""

from ono99lan.model.events import Options
from ono99lan.rules import match as scoring
from ono99lan.rules.editions import Rules
from ono99lan.text.words import card_name, count, listed, rules_summary


def rulebook(rules: Rules, options: Options | None = None) -> list[str]:
    return [
        f"# O'NO 99: {rules_summary(rules)}",
        *_the_idea(rules),
        "# The cards",
        *_the_cards(rules),
        f"# After a {card_name('double', rules)}",
        _double_play(rules),
        "# Winning",
        *_winning(rules),
        *(["# At this table", *_at_this_table(options)] if options else []),
    ]


def plain_rulebook(rules: Rules, options: Options | None = None) -> str:
    return "\n".join(line.removeprefix("# ") for line in rulebook(rules, options))


def _the_idea(rules: Rules) -> list[str]:
    lines = ["You hold four cards. On your turn, play one. It changes the total, which starts at 0."]
    if rules.box.last_one_wins:
        lines.append(
            "The total must stay under 99. If you have no card that keeps it there, you drop out, "
            "and the others play on."
        )
    else:
        lines.append(
            "Keep the total under 99! Whoever makes it 99 or more loses the hand. "
            "So does a player with no card that may be played."
        )
    if rules.manual_draw:
        lines.append(
            "After you play, draw a card yourself, before the next card is played. "
            "If you forget, you are a card short for the rest of the hand."
        )
    else:
        lines.append("After you play, you get a new card.")
    return lines


def _the_cards(rules: Rules) -> list[str]:
    box = rules.box
    floor = "The total stops at 0." if box.last_one_wins else "The total may go below 0."
    return [
        f"{'0' if '0' in box.deck else '2'} to 10: adds that number to the total.",
        f"Minus Ten: takes 10 off. {floor}",
        *(["Hold: leaves the total as it is."] if "hold" in box.deck else []),
        "Reverse: leaves the total, and turns play around if more than two are playing.",
        f"{card_name('double', rules)}: leaves the total, and the next player must play two cards.",
        f"{card_name('ono', rules)}: {_ono(rules)}",
    ]


def _ono(rules: Rules) -> str:
    box = rules.box
    text = "makes the total 99, so playing it loses." if box.ono_playable else "cannot be played."
    if rules.ono_on_tens:
        safe = "Hold" if "hold" in box.deck else "0"
        text += f" But while the total ends in 0, it plays safely as a {safe}."
    if box.four_onos == "lose":
        return f"{text} Holding all four loses the hand at once."
    if box.four_onos == "redraw":
        return f"{text} With four of them, you may use your turn to redraw all four."
    return f"{text} It just takes up room in your hand."


def _double_play(rules: Rules) -> str:
    double = card_name("double", rules)
    passes = ["Hold"] * rules.hold_deflects + ["Reverse"] + [double] * rules.box.double_deflects
    text = (
        f"You owe two cards, one after the other. If your first is a {listed(passes, 'or')}, "
        "your turn ends and the next player owes the two instead."
    )
    return text if rules.box.double_deflects else f"{text} A {double} cannot be your first."


def _winning(rules: Rules) -> list[str]:
    if rules.box.last_one_wins:
        return ["The last player left wins."]
    if rules.match == "single":
        return ["There is one hand, and everyone but its loser wins."]
    if rules.match == "tokens":
        return [
            f"Everyone starts with {count(rules.tokens, 'token')}. The loser of a hand pays one. "
            "Lose with none left, and you are out. The last player left wins."
        ]
    missed = f" A card that you forgot to draw scores {scoring.MISSED_POINTS}." if rules.manual_draw else ""
    return [
        f"Points are bad. When a hand ends you score the cards that you hold, and its loser scores "
        f"{scoring.LOSER_POINTS} more. Numbers score their value, Minus Ten {rules.minus_ten_points}, "
        f"O'NO 99 {scoring.ONO_POINTS}, and the others {scoring.ACTION_POINTS}.{missed}",
        f"Over {rules.score_limit}, you are out. When one player or none is left, the lowest score wins.",
    ]


def _at_this_table(options: Options) -> list[str]:
    clock = f"You have {options.turn_ms / 1000:g} seconds for a move, and then a bot makes it."
    return [
        clock if options.turn_ms else "There is no turn clock.",
        f"If somebody's connection drops, the table waits {options.grace_ms / 1000:g} seconds on their turn, "
        "and then a bot stands in.",
        f"Hints are {'on' if options.hints else 'off'}.",
        "After each hand, your computer checks the shuffle and every move. Verified means that all was fair.",
    ]
