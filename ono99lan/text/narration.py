"""What is said of each event in the log, and of the table's clocks and watchers."""

from typing import assert_never

from ono99lan.model import events as e
from ono99lan.model.seat_view import SeatView
from ono99lan.model.table import Options, Table
from ono99lan.rules import events as game
from ono99lan.rules.match import MISSED_POINTS, head_start_points
from ono99lan.rules.moves import deflects
from ono99lan.text.language import Text, _, ngettext, sentences, with_full_stop
from ono99lan.text.said_to_you import HOW_YOUR_HAND_ENDED, said_to_you, you_go_out, you_pay, you_won
from ono99lan.text.series import series_standings, which_match
from ono99lan.text.shared import AWAITING_PLAYERS
from ono99lan.text.words import (
    all_of,
    card_name,
    first_few,
    name_of,
    noted,
    rules_summary,
    seat_wish,
    value_name,
)

_RESHUFFLED = _("The discards are shuffled into a new draw pile.")
_MOST_WINNERS_NAMED = 2


def event_text(
    event: e.ShownEvent,
    before: Table,
    table: Table,
    you: int | None = None,
    left: frozenset[int] = frozenset(),
) -> Text:
    """Say what happened. `table` is as the event left it, and the seat `you` is not called by its name.

    The people of the seats that are `left` have gone, and bots have played for them.
    """
    if you is not None and (text := said_to_you(event, table, you)):
        return text
    match event:
        case game.Started():
            begins, which = (
                _("The match begins: {rules}.", rules=rules_summary(table.board.rules)),
                which_match(table),
            )
            return sentences(begins, which and with_full_stop(which))
        case game.Dealt(turn):
            leads = "" if turn is None else _("{name} leads.", name=name_of(table, turn))
            return sentences(_("Hand {number} is dealt.", number=table.board.hand_number), leads)
        case game.Played():
            return sentences(forgotten_draw(before, you), _played(event, before, table, you))
        case game.Drew(seat, reshuffled):
            return sentences(_("{name} draws.", name=name_of(table, seat)), _RESHUFFLED if reshuffled else "")
        case game.DroppedOut(seat):
            return _("{name} has no card that fits, and drops out.", name=name_of(table, seat))
        case game.HandEnded():
            return sentences(why_it_ended(table, event, you), *_hand_costs(event, table, you))
        case game.MatchEnded(early=early):
            is_yours = you in table.board.winners and not left.intersection(table.board.winners)
            how = _("The host ended the match early.") if early else _all_out(table)
            return sentences(
                how,
                you_won(table) if is_yours else who_won(table, left),
                series_standings(table.series or None),
            )
        case e.RulesChanged():
            changes = sentences(_new_rules(before, table), *_option_changes(before.options, table.options))
            return changes or _("The rules and the options stay as they were.")
        case e.Paused(True, awaited) if awaited:
            return _("The game is paused until everyone is back.")
        case e.Paused(paused):
            return _("The host paused the game.") if paused else _("The game goes on.")
        case e.Rematch():
            return _("Back in the lobby, for a rematch.")
        case e.TookOver():
            return _took_over(event, table)
        case e.OrganiserNamed():
            return _("{name} runs the table now.", name=table.organiser_name or _("Somebody"))
        case _:
            return _of_a_seat(event, before, table)


def _of_a_seat(event: e.SeatEvent, before: Table, table: Table) -> Text:
    if isinstance(event, e.Removed):
        return _("The host removed {name}.", name=event.removal.name)
    if isinstance(event, e.Readmitted):
        return _("{name} may join again.", name=event.removal.name)
    name = name_of(table, event.seat)
    match event:
        case e.Seated(head_start=int(points)):
            return _head_start(name, points)
        case e.Seated(player=player) if player.status == "bot":
            return _("{name} ({level} bot) sits down.", name=name, level=value_name(player.level))
        case e.Seated(seat) if table.board.phase == "lobby" and seat < len(before.players):
            return _("{name} takes the seat of {old}.", name=name, old=name_of(before, seat))
        case e.Seated():
            return _("{name} sits down.", name=name)
        case e.Reseated():
            return _("{name}'s seat and cards have moved to another device.", name=name)
        case e.Renamed(seat):
            return _("{old} is now called {name}.", old=name_of(before, seat), name=name)
        case e.Unseated():
            return _("{name} leaves the table.", name=event.name)
        case e.StatusChanged(new_rules=True):
            return _("{name} has to get ready again, for the new rules.", name=name)
        case e.StatusChanged(status="here"):
            return _("{name} is back.", name=name)
        case e.StatusChanged(idle=True):
            return _("The table has stopped waiting for {name}.", name=name)
        case e.StatusChanged(seat) if table.is_asleep(seat):
            return _("{name}'s phone is asleep, or off the Wi-Fi.", name=name)
        case e.StatusChanged(status="away"):
            return _("{name} is away: the connection dropped.", name=name)
        case e.StatusChanged(seat) if table.in_match and seat in table.board.still_in:
            return _("{name} has left. A bot plays that seat.", name=name)
        case e.StatusChanged():
            return _("{name} has left.", name=name)
        case e.StoodIn():
            return _("A bot stands in until {name} is back.", name=name)
        case e.TimedOut():
            return _("{name}'s time ran out, so a bot makes the move.", name=name)
        case e.Readied() if table.board.phase == "over":
            return _("{name} wants a rematch.", name=name)
        case e.Readied():
            return _("{name} is ready.", name=name)
        case e.TokensGiven(tokens=tokens) if table.board.rules.match == "score":
            return _head_start(name, head_start_points(table.board.rules, tokens))
        case e.TokensGiven(tokens=tokens) if tokens < 0:
            return ngettext(
                "The host takes {count} token back from {name}.",
                "The host takes {count} tokens back from {name}.",
                -tokens,
                name=name,
            )
        case e.TokensGiven(tokens=tokens):
            return ngettext(
                "The host gives {name} {count} extra token.",
                "The host gives {name} {count} extra tokens.",
                tokens,
                name=name,
            )
        case e.Retiring(retiring=True):
            return _("The bot in {name}'s seat retires before the next hand.", name=name)
        case e.Retiring():
            return _("The bot in {name}'s seat plays on.", name=name)
        case e.Retired():
            return _("The bot in {name}'s seat retires.", name=name)
        case _:
            assert_never(event)


def _head_start(name: Text, points: int) -> Text:
    if points < 0:
        return ngettext(
            "The host takes back {count} point of {name}'s head start.",
            "The host takes back {count} points of {name}'s head start.",
            -points,
            name=name,
        )
    return ngettext(
        "The host gives {name} a head start: {count} point off their score.",
        "The host gives {name} a head start: {count} points off their score.",
        points,
        name=name,
    )


def _new_rules(before: Table, table: Table) -> Text:
    rules = table.board.rules
    if rules == before.board.rules:
        return ""
    favoured = all_of([each.name for each in table.players if each.extra_tokens])
    is_lost = favoured and rules.match == "single" != before.board.rules.match
    lost = _("A single hand has no head start, so {names} will get none.", names=favoured) if is_lost else ""
    return sentences(_("The rules are now: {rules}.", rules=rules_summary(rules)), lost)


def _option_changes(old: Options, new: Options) -> list[Text]:
    pace = ngettext(
        "Bots now wait {count:g} second before they play.",
        "Bots now wait {count:g} seconds before they play.",
        new.pace_ms / 1000,
    )
    clock = ngettext(
        "A move may now take {count:g} second.", "A move may now take {count:g} seconds.", new.turn_ms / 1000
    )
    grace = ngettext(
        "If somebody's Wi-Fi drops, the table now waits {count:g} second for them.",
        "If somebody's Wi-Fi drops, the table now waits {count:g} seconds for them.",
        new.grace_ms / 1000,
    )
    said = {
        "level": _("The bots' level is now {level}.", level=value_name(new.level)),
        "pace_ms": pace if new.pace_ms else _("Bots now play at once."),
        "turn_ms": clock if new.turn_ms else _("The turn clock is now off."),
        "grace_ms": grace,
        "series": ngettext(
            "The series is now {count} match.", "The series is now {count} matches.", new.series or 0
        )
        if new.series
        else _("There is no series now."),
        "sums": _("Players now work out the total themselves.")
        if new.sums
        else _("The game now works out the total."),
        "hints": _("Hints are now on.") if new.hints else _("Hints are now off."),
    }
    return [text for field, text in said.items() if getattr(old, field) != getattr(new, field)]


def forgotten_draw(before: Table, you: int | None) -> Text:
    """For the table just before a card is played, which ends the last player's chance to draw."""
    board = before.board
    if board.may_draw is None:
        return ""
    cost = _("That will cost {points} points.", points=MISSED_POINTS) if board.rules.match == "score" else ""
    if board.may_draw == you:
        return sentences(_("You forgot to draw, and are a card short."), cost)
    return sentences(
        _("{name} forgot to draw, and is a card short.", name=name_of(before, board.may_draw)), cost
    )


def _played(event: game.Played, before: Table, table: Table, you: int | None) -> Text:
    was, name, is_you = before.board, name_of(table, event.seat), event.seat == you
    card = card_name(event.move, was.rules)
    if event.move == "redraw":
        said = [_("You redraw four cards.") if is_you else _("{name} redraws four cards.", name=name)]
    elif was.plays and was.plays[-1].seat == event.seat and was.plays[-1].owed == 2:
        said = [
            _("Then you play {card}.", card=card)
            if is_you
            else _("{name} then plays {card}.", name=name, card=card)
        ]
    else:
        said = [
            _("You play {card}.", card=card) if is_you else _("{name} plays {card}.", name=name, card=card)
        ]
    said.append(_("Total {total}.", total=event.total))
    if event.direction != was.direction:
        said.append(_("Play changes direction."))
    if event.turn is not None and event.owed == 2:
        if event.turn == you:
            said.append(_("You must play two cards."))
        elif was.owed == 2 and deflects(was.rules, event.move, was.total):
            said.append(_("That passes the two cards on to {name}.", name=name_of(table, event.turn)))
        else:
            said.append(_("{name} must play two cards.", name=name_of(table, event.turn)))
    return sentences(*said, _RESHUFFLED if event.reshuffled else "")


def _all_out(table: Table) -> Text:
    if table.board.still_in or table.board.rules.match != "score":
        return ""
    return _("Nobody is left in, so the lowest score of those who played the last hand wins.")


def _goes_out(table: Table, seat: int) -> Text:
    rules, name = table.board.rules, name_of(table, seat)
    if rules.match != "score":
        return _("{name} has no token to pay, and is out.", name=name)
    return ngettext(
        "{name} has {count} point, which is over {limit}, and is out.",
        "{name} has {count} points, which is over {limit}, and is out.",
        table.board.standings[seat].score,
        name=name,
        limit=rules.score_limit,
    )


def _hand_costs(event: game.HandEnded, table: Table, you: int | None) -> list[Text]:
    rules = table.board.rules
    if rules.match == "single":
        return []
    out = [
        you_go_out(table, seat) if seat == you else _goes_out(table, seat)
        for seat, (hand, standing) in enumerate(zip(event.hands, event.standings, strict=False))
        if hand is not None and standing.out
    ]
    if rules.match != "tokens" or event.loser is None or out:
        return out
    name, left = name_of(table, event.loser), event.standings[event.loser].tokens
    if event.loser == you:
        return [you_pay(left)]
    if not left:
        return [_("{name} pays their last token, and is out at the next loss.", name=name)]
    return [
        ngettext(
            "{name} pays a token, and has {count} left.",
            "{name} pays a token, and has {count} left.",
            left,
            name=name,
        )
    ]


def _took_over(event: e.TookOver, table: Table) -> Text:
    redealt = all_of([name_of(table, seat) for seat in event.redealt])
    name, organiser = name_of(table, table.seat_of(event.host)), table.organiser
    waited_for = table.seat_of(organiser) if table.is_on_loan and isinstance(organiser, bytes) else None
    # A pause that the host called outlasts a takeover. One that awaits people ends with it.
    goes_on = table.in_match and not (table.paused and not table.awaited)
    return sentences(
        _("{name} is the host now.", name=name),
        _("The match goes on without those who are away.") if event.branch and goes_on else "",
        "" if waited_for is None else _("{name} gets the table back later.", name=name_of(table, waited_for)),
        "" if event.whole else _("The unseen cards were shuffled anew."),
        _("New cards went to {names}.", names=redealt) if event.redealt else "",
    )


def why_it_ended(table: Table, result: game.HandEnded, you: int | None) -> Text:
    board, name = table.board, name_of(table, result.loser)
    if you is not None and (you in board.still_in if result.loser is None else you == result.loser):
        return HOW_YOUR_HAND_ENDED[result.ending](total=board.total)
    match result.ending:
        case "reached_99":
            return _("{name} loses the hand by taking the total to {total}.", name=name, total=board.total)
        case "no_move":
            return _("{name} loses the hand, with no card that may be played.", name=name)
        case "four_onos":
            return _("{name} loses the hand by holding all four O'NO 99 cards.", name=name)
        case "last_one":
            return _(
                "{name} is the last one left.", name=all_of([name_of(table, seat) for seat in board.still_in])
            )
        case _:
            assert_never(result.ending)


def winner_names(table: Table, left: frozenset[int]) -> list[Text]:
    """Name who won. The people of the seats that are `left` get no credit for what a bot did there."""
    return [
        _("{name}'s bot", name=name_of(table, seat)) if seat in left else name_of(table, seat)
        for seat in table.board.winners
    ]


def who_won(table: Table, left: frozenset[int]) -> Text:
    if not (winners := winner_names(table, left)):
        return _("The match is over, with no winner.")
    return ngettext("{names} wins the match!", "{names} win the match!", len(winners), names=all_of(winners))


def headline(table: Table, left: frozenset[int]) -> Text:
    """Say who won, over a list of the places, which has the names if there are many."""
    count = len({*table.board.winners} - left)
    many = ngettext("{count} player wins the match!", "{count} players win the match!", count)
    return many if count > _MOST_WINNERS_NAMED else who_won(table, left)


def watchers_text(view: SeatView) -> Text:
    if not view.watchers:
        return _("Watching: nobody.")
    names = [noted(each.name, seat_wish(each) if each.wants_seat else "") for each in view.watchers]
    return _("Watching: {names}.", names=all_of(first_few(names)))


def clock_text(was_stalled: bool, view: SeatView) -> Text:
    if view.waiting is None and was_stalled and view.table.paused:
        return _("Enough players are back, and the game is still paused.")
    if view.waiting is None:
        return (
            _("Enough players are back, and the game goes on.") if was_stalled else _("No clock is running.")
        )
    left, name = view.seconds_left, name_of(view.table, view.waiting.seat)
    match view.waiting.kind:
        case "turn":
            return ngettext(
                "{name} has {count} second to play.", "{name} has {count} seconds to play.", left, name=name
            )
        case "grace":
            return ngettext(
                "Waiting {count} second for {name}. Then a bot stands in.",
                "Waiting {count} seconds for {name}. Then a bot stands in.",
                left,
                name=name,
            )
        case "deal":
            return ngettext(
                "The next hand is dealt in {count} second, or when everyone is ready.",
                "The next hand is dealt in {count} seconds, or when everyone is ready.",
                left,
            )
        case "voters":
            return _("Too many players are away, so the game is paused until they are back.")
        case "players":
            return AWAITING_PLAYERS(names=all_of(view.table.still_in_and_away))
        case _:
            assert_never(view.waiting.kind)
