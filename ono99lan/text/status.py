"""How the table stands, in sentences that read well aloud."""

from ono99lan.model.events import Table
from ono99lan.model.seat_view import SeatView
from ono99lan.player import options
from ono99lan.rules.cards import LIMIT, Card
from ono99lan.store.settings import Choices
from ono99lan.text import words


def your_hand(sight: SeatView) -> str:
    board = sight.table.board
    if board.phase != "playing":
        return "No hand is being played."
    total = f"The total is {board.total}."
    if not sight.hand:
        return f"{total} You hold no cards."
    return f"{total} You hold: {'; '.join(_would_make(sight, card) for card in sight.hand)}."


def _would_make(sight: SeatView, card: Card) -> str:
    board, after = sight.table.board, sight.view.total_after(card)
    name = words.card_name(card, board.rules)
    if barred := words.why_barred_now(sight, card):
        return f"{name} {_BARRED.get(barred, 'cannot be played')}"
    if after >= LIMIT:
        return f"{name} loses"
    return f"{name} {'keeps' if after == board.total else 'makes'} {after}"


_BARRED = {"double_first": "cannot be first", "too_high": "is too high"}


def your_turn(sight: SeatView) -> str:
    owes = ", and you owe two cards" if sight.table.board.owed == 2 else ""
    clock = sight.table.options.turn_ms
    return (
        f"Your turn{owes}. {your_hand(sight)}"
        + " You may type: redraw." * ("redraw" in sight.legal)
        + (f" You have {clock / 1000:g} seconds." if clock else "")
    )


def last_hands(table: Table) -> list[str]:
    result, rules = table.board.result, table.board.rules
    lines = []
    for seat, hand in enumerate(result.hands if result else ()):
        if result and hand is not None:
            points = f", for {words.count(result.points[seat], 'point')}" if rules.match == "score" else ""
            lines.append(f"{words.name_of(table, seat)} held {words.cards_named(hand, rules)}{points}.")
    return lines


def standings(table: Table) -> list[str]:
    board = table.board
    if board.rules.match == "single":
        return []
    each = [
        f"{table.players[seat].name}, {words.standing_words(board.rules, board.standings[seat])}"
        for seat in words.ranking(table)
    ]
    return [f"Standings: {'; '.join(each)}."]


def the_table(sight: SeatView) -> list[str]:
    table, board = sight.table, sight.table.board
    lines = [f"{table.name}: {words.rules_summary(board.rules)}."]
    if board.phase == "lobby" and len(table.players) > 1:
        lines.append(f"That is {words.length_words(board.rules, len(table.players))}.")
    lines += [f"{who(sight, seat)}." for seat in range(len(table.players))]
    if sight.watchers:
        lines.append(f"Watching: {words.listed([each.name for each in sight.watchers])}.")
    if board.phase == "playing":
        way = "in that order" if board.direction == 1 else "in reverse order"
        owes = ", owing two cards" if board.owed == 2 else ""
        lines.append(
            f"Play runs {way}. The total is {board.total}, "
            f"and it is {words.name_of(table, board.turn)}'s turn{owes}."
        )
    return lines + ["The game is paused."] * table.paused


def who(sight: SeatView, seat: int) -> str:
    table, board, player = sight.table, sight.table.board, sight.table.players[seat]
    facts = [player.name, *["you"] * (seat == sight.seat), *["the host"] * (player.key == table.host)]
    if player.status != "here":
        facts.append(f"{player.level} bot" if player.status == "bot" else player.status)
    if board.phase != "lobby":
        facts.append(words.standing_words(board.rules, board.standings[seat]))
    elif player.extra_tokens:
        facts.append(words.count(player.extra_tokens, "extra token"))
    facts += [words.count(player.wins, "win")] * bool(player.wins) + ["ready"] * player.ready
    return ", ".join(facts)


def the_options(choices: Choices, among: tuple[options.Option, ...]) -> list[str]:
    return [
        f"{each.key.replace('_', ' ')} is {options.value_words(each, options.value_of(each, choices))}. "
        f"{each.help}"
        for each in among
        if options.applies(each, choices)
    ]
