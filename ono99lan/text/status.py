"""How the table stands, in sentences that read well aloud."""

from collections.abc import Sequence

from ono99lan.model.places import places
from ono99lan.model.seat_view import CardOutcome, SeatView
from ono99lan.model.series import series_at
from ono99lan.model.table import Table
from ono99lan.rules.match import head_start_points
from ono99lan.text import words
from ono99lan.text.language import (
    N_,
    Text,
    _,
    labelled,
    ngettext,
    pgettext,
    sentences,
    with_commas,
    with_full_stop,
    with_semicolons,
)
from ono99lan.text.series import queue_text, series_standings

_OUTCOMES = {
    "makes": N_("{card} makes {total}"),
    "keeps": N_("{card} keeps {total}"),
    "deflects": N_("{card} passes the two cards on"),
    "loses": N_("{card} loses"),
    "not_first": N_("{card} cannot be first"),
    "too_high": N_("{card} is too high"),
    "stuck": N_("{card} cannot be played"),
}


def _outcome(outcome: CardOutcome, card: Text) -> Text:
    return card if outcome.kind == "untold" else _OUTCOMES[outcome.kind](card=card, total=outcome.total)


def the_total(view: SeatView) -> Text:
    if view.board.phase != "playing":
        return _("No hand is being played.")
    return _("The total is {total}.", total=view.board.total)


def your_hand(view: SeatView, outcomes: Sequence[CardOutcome]) -> Text:
    board = view.board
    if board.phase != "playing" or view.is_covered:
        return sentences(the_total(view), _("The cards are covered.") if view.is_covered else "")
    cards = with_semicolons(_outcome(each, words.card_name(each.card, board.rules)) for each in outcomes)
    held = _("You hold: {cards}.", cards=cards) if outcomes else _("You hold no cards.")
    return sentences(the_total(view), held)


def turn_briefly(view: SeatView) -> Text:
    return _("Your turn, and you must play two cards.") if view.board.owed == 2 else _("Your turn.")


def your_turn(view: SeatView, outcomes: Sequence[CardOutcome]) -> Text:
    said = [turn_briefly(view)]
    if view.shared:
        said.insert(0, _("These are {name}'s cards.", name=words.name_of(view.table, view.seat)))
    said.append(your_hand(view, outcomes))
    if "redraw" in view.legal:
        said.append(_("You may type: redraw."))
    if seconds := view.table.options.turn_ms / 1000:
        said.append(ngettext("You have {count:g} second.", "You have {count:g} seconds.", seconds))
    return sentences(*said)


def last_hands(table: Table) -> list[Text]:
    result, rules = table.board.result, table.board.rules
    lines = []
    for seat, hand in enumerate(result.hands if result else ()):
        if result is None or not hand:
            continue
        facts = {"name": words.name_of(table, seat), "cards": words.cards_named(hand, rules)}
        if rules.match == "score":
            lines.append(
                ngettext(
                    "{name} held {cards}, for {count} point.",
                    "{name} held {cards}, for {count} points.",
                    result.points[seat],
                    **facts,
                )
            )
        else:
            lines.append(_("{name} held {cards}.", **facts))
    return lines


def standings(view: SeatView) -> list[Text]:
    table, board = view.table, view.board
    if board.rules.match == "single":
        return []
    each = [
        with_commas([table.players[seat].name, words.standing_words(board.rules, board.standings[seat])])
        for seat in (place.seat for place in places(board, view.exits))
    ]
    return [_("Standings: {standings}.", standings=with_semicolons(each))]


def the_table(view: SeatView) -> list[Text]:
    table, board = view.table, view.board
    lines = [with_full_stop(labelled(words.table_title(table.name), words.rules_summary(board.rules)))]
    if board.phase == "lobby" and len(table.players) > 1:
        lines.append(
            _(
                "That is about {moves} moves, {minutes} min.",
                **words.match_size(board.rules, len(table.players)),
            )
        )
    lines += [with_full_stop(who(view, seat)) for seat in range(len(table.players))]
    if view.watchers:
        lines.append(_("Watching: {names}.", names=words.all_of([each.name for each in view.watchers])))
    lines += filter(None, [queue_text(view), series_standings(series_at(table))])
    if board.phase == "playing":
        order = _("Play runs in that order.") if board.direction == 1 else _("Play runs in reverse order.")
        facts = {"total": board.total, "name": words.name_of(table, board.turn)}
        if board.owed == 2:
            turn = _("The total is {total}, and it is {name}'s turn, to play two cards.", **facts)
        else:
            turn = _("The total is {total}, and it is {name}'s turn.", **facts)
        lines.append(sentences(order, turn))
    if table.paused:
        lines.append(_("The game is paused."))
    return lines


def who(view: SeatView, seat: int) -> Text:
    return with_commas([view.table.players[seat].name, *about(view, seat)])


def about(view: SeatView, seat: int, briefly: bool = False) -> list[Text]:
    table, board, player = view.table, view.board, view.table.players[seat]
    facts = [_("you")] if seat == view.you else [_("this keyboard")] if seat in view.shared else []
    if player.key == table.host:
        facts.append(_("host") if briefly else _("the host"))
    elif seat == table.organiser_seat:
        facts.append(_("organiser"))
    if player.status == "bot":
        facts.append(words.bot_words(player.level))
    elif player.status != "here":
        facts.append(_("away") if player.status == "away" else pgettext("has left the table", "left"))
    if board.phase != "lobby":
        facts.append(words.standing_words(board.rules, board.standings[seat]))
    elif player.extra_tokens and board.rules.match == "score":
        points = head_start_points(board.rules, player.extra_tokens)
        facts.append(ngettext("{count} point ahead", "{count} points ahead", points))
    elif player.extra_tokens and board.rules.match == "tokens":
        facts.append(ngettext("{count} extra token", "{count} extra tokens", player.extra_tokens))
    if player.wins:
        facts.append(ngettext("{count} win", "{count} wins", player.wins))
    if player.ready:
        facts.append(_("ready"))
    return facts
